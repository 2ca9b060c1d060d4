//! The Merels board.

use turnchart::prelude::*;
use turnchart_merels::{Merels, Move, Point, Removal, Step};

use crate::shapes::{classes, drawn, fixed, group, live, name_plate, patch, player};

const PITCH: i32 = 82;

fn place(point: Point) -> (i32, i32) {
    (60 + PITCH * i32::from(point.file()), 596 - PITCH * i32::from(point.rank()))
}

fn man(seat: Seat) -> String {
    let shade = if seat.index() == 0 { "light" } else { "dark" };
    format!(
        "<g class='piece {shade}'><circle class='shadow' cx='2' cy='5' r='30'/><circle class='side' r='29'/>\
         <circle class='top' r='20'/></g>"
    )
}

/// The board and its lines, with the letters and numbers of its points.
fn slab(is_cover: bool) -> String {
    let mut shapes = "<rect class='slab' x='2' y='58' width='596' height='596' rx='20'/>\
        <path class='rule' d='M60 104h492v492H60zM142 186h328v328H142zM224 268h164v164H224z\
        M306 104v164M306 432v164M60 350h164M388 350h164'/>"
        .to_owned();
    for index in (0..7u8).filter(|_| !is_cover) {
        let along = PITCH * i32::from(index);
        shapes += &format!(
            "<text class='coordinate' x='{}' y='646'>{}</text>",
            60 + along,
            char::from(b'a' + index)
        );
        shapes +=
            &format!("<text class='coordinate' x='15' y='{}'>{}</text>", 602 - along, index + 1);
    }
    shapes
}

pub fn board(table: Table<Merels>) -> impl IntoView {
    let lifted = RwSignal::new(None);
    // A hint for a step lifts its man, so that its target shows.
    let mut seen = (Vec::new(), None);
    Effect::new(move || {
        let now = (table.latest(), table.hint());
        if now != seen {
            lifted.set(now.1.and_then(step).map(|step| step.from));
            seen = now;
        }
    });
    view! {
        <svg class="merels" viewBox=if table.is_cover() { "0 56 600 600" } else { "0 0 600 712" }>
            {fixed(slab(table.is_cover()))}
            {Point::all().map(|point| target(table, lifted, point)).collect_view()}
            {Point::all().map(|point| standing(table, lifted, point)).collect_view()}
            {(!table.is_cover()).then(|| Seat::all(2).map(|seat| hand(table, seat)).collect_view())}
            <Carried table>{drawn(move || table.seat().map(man).unwrap_or_default())}</Carried>
        </svg>
    }
}

fn step(play: Move) -> Option<Step> {
    match play {
        Move::Slide(step) | Move::Fly(step) => Some(step),
        _ => None,
    }
}

fn target(table: Table<Merels>, lifted: RwSignal<Option<Point>>, point: Point) -> AnyView {
    let (on, (x, y)) = (table.watch(move |game| game.man_on(point)), place(point));
    let in_mill = table.watch(move |game| game.in_closed_mill(point));
    let moving = move |from, to| {
        if table.is_in("Fly") {
            Move::Fly(Step { from, to })
        } else {
            Move::Slide(Step { from, to })
        }
    };
    let plays = Signal::derive(move || match () {
        () if table.is_in("Remove") => Some(Move::Remove(Removal(point))),
        () if table.is_in("Place") => Some(Move::Place(point)),
        () => lifted.get().filter(|_| on.get() != table.seat()).map(|from| moving(from, point)),
    });
    let offered = Signal::derive(move || {
        on.get().is_some()
            && table.legal().into_iter().filter_map(step).any(|step| step.from == point)
    });
    let on_press = Callback::new(move |()| {
        if offered.get_untracked() {
            lifted.update(|lifted| *lifted = (*lifted != Some(point)).then_some(point));
        } else if on.get_untracked().is_some() {
            // The chart says why this man cannot go even to the nearest point.
            let distance =
                |to: &Point| to.file().abs_diff(point.file()) + to.rank().abs_diff(point.rank());
            let in_line = |to: &Point| (to.file() == point.file()) != (to.rank() == point.rank());
            let nearest = Point::all().filter(in_line).min_by_key(distance);
            table.play(untrack(|| moving(point, nearest.unwrap_or(point))));
        }
    });
    let on_lift = Callback::new(move |()| {
        if offered.get_untracked() {
            lifted.set(Some(point));
        }
        offered.get_untracked()
    });
    let label = move || {
        let what = on.get().map_or("empty", |seat| ["white man", "black man"][seat.index()]);
        let notes =
            [(", lifted", lifted.get() == Some(point)), (", in the closed mill", in_mill.get())];
        format!("{point}, {what}{}", classes(&notes))
    };
    let marks = drawn(move || {
        let is_left = |play| step(play).is_some_and(|step| step.from == point);
        let latest = table.latest();
        let mark = match () {
            () if latest.contains(&Move::Remove(Removal(point))) => {
                "<path class='taken' d='M-15-15l30 30m0-30l-30 30'/>"
            }
            () if latest.into_iter().any(is_left) => "<circle class='left' r='20'/>",
            () => "",
        };
        format!("<g transform='translate({x} {y})'>{mark}<circle class='point' r='10'/></g>")
    });
    view! {
        <Target table label plays offered on_press on_lift>{patch(x - 39, y - 39, 78, 78, 39)}{marks}</Target>
    }
    .into_any()
}

fn standing(table: Table<Merels>, lifted: RwSignal<Option<Point>>, point: Point) -> AnyView {
    let (on, (x, y)) = (table.watch(move |game| game.man_on(point)), place(point));
    let in_mill = table.watch(move |game| game.in_closed_mill(point));
    // Where the man came from, if it has just come.
    let origin = move || {
        table.latest().into_iter().find_map(|play| match play {
            Move::Place(own) if own == point => Some((x, y - 50)),
            other => step(other).filter(|step| step.to == point).map(|step| place(step.from)),
        })
    };
    let class = live(move || {
        let has_arrived = origin().is_some() && table.is_live();
        classes(&[
            ("standing", true),
            ("arrive", has_arrived),
            ("lifted", lifted.get() == Some(point)),
        ])
    });
    let style = live(move || {
        let (from_x, from_y) = origin().unwrap_or((x, y));
        format!("transform:translate({x}px,{y}px);--from:{}px {}px", from_x - x, from_y - y)
    });
    let shapes = drawn(move || {
        let Some(seat) = on.get() else { return String::new() };
        let (under, over) = match () {
            () if in_mill.get() => (
                "<circle class='mill' r='37'/>",
                "<path class='star' d='M0-13l4 9 9 4-9 4-4 9-4-9-9-4 9-4z'/>",
            ),
            () if table.is_legal(Move::Remove(Removal(point))) => {
                ("<circle class='prey' r='36'/>", "")
            }
            () if origin().is_some() && !table.is_cover() => ("<circle class='came' r='34'/>", ""),
            () => ("", ""),
        };
        format!("{under}{}{over}", man(seat))
    });
    group(class, style, shapes)
}

/// A seat's name, and its men in hand, which can be dragged to the board.
fn hand(table: Table<Merels>, seat: Seat) -> AnyView {
    let counts = move || (table.view().in_hand(seat), table.view().lost(seat));
    let y = if seat.index() == 0 { 684 } else { 28 };
    let note = move || match counts() {
        (0, 6) => "3 men, flying".to_owned(),
        (0, lost) => format!("{} men", 9 - lost),
        (in_hand, _) => format!("{in_hand} in hand"),
    };
    let shapes = drawn(move || {
        let in_hand = i32::from(counts().0);
        let men = (0..in_hand).map(|index| {
            format!(
                "<g transform='translate({} {y}) scale(.6)'>{}</g>",
                572 - 17 * index,
                man(seat)
            )
        });
        let words = format!(
            "<text class='note end' x='{}' y='{}'>{}</text>",
            if in_hand > 0 { 562 - 17 * in_hand } else { 590 },
            y + 7,
            note()
        );
        name_plate(&player(table, seat), table.seat() == Some(seat), y)
            + &words
            + &men.collect::<String>()
    });
    let on_lift = Callback::new(move |()| {
        untrack(|| table.may_move() && table.is_in("Place") && table.seat() == Some(seat))
    });
    let label =
        move || format!("{}, {}: {}", seat.label(), ["white", "black"][seat.index()], note());
    view! { <Target table label on_lift>{patch(2, y - 25, 596, 50, 12)}{shapes}</Target> }
        .into_any()
}
