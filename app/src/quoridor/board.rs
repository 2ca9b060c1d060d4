//! The Quoridor board, turned so that the viewer's pawn starts at the bottom.

use turnchart::prelude::*;
use turnchart_quoridor::{Fence, Move, Quoridor, Square};

use crate::shapes::{drawn, fixed, group, live, marked, name_plate, patch, player, spoken};

const PITCH: i32 = 62;
/// Half of a square's side.
const HALF: i32 = 25;

/// The middle of a square, from the middle of the board.
fn place(square: Square) -> (i32, i32) {
    (PITCH * (i32::from(square.file()) - 4), PITCH * (4 - i32::from(square.rank())))
}

pub fn name(fence: Fence) -> String {
    format!(
        "{} fence at {}",
        if fence.is_vertical() { "vertical" } else { "horizontal" },
        fence.square()
    )
}

/// The left, top, width and height of a fence.
fn outline(fence: Fence) -> (i32, i32, i32, i32) {
    let (x, y) = place(fence.square());
    let (width, height) =
        if fence.is_vertical() { (14, PITCH + 2 * HALF) } else { (PITCH + 2 * HALF, 14) };
    (x + (PITCH - width) / 2, y - (PITCH + height) / 2, width, height)
}

fn plank(fence: Fence, class: &str) -> String {
    let (x, y, width, height) = outline(fence);
    format!(
        "<rect class='fence {class}' x='{x}' y='{y}' width='{width}' height='{height}' rx='4'/>"
    )
}

fn pawn(seat: Seat) -> String {
    let shade = if seat.index() == 0 { "light" } else { "dark" };
    // The arrow points to its goal.
    format!(
        "<g class='piece {shade}'><circle class='shadow' r='24'/><circle class='side' r='21'/><circle class='top' r='15'/>\
         <path class='aim' transform='rotate({})' d='M-7 3l7-7 7 7'/></g>",
        180 * seat.index()
    )
}

fn slab() -> String {
    let tile = |square: Square| {
        let (x, y) = place(square);
        let class = if square.rank().is_multiple_of(8) { "cell goal" } else { "cell" };
        format!(
            "<rect class='{class}' x='{}' y='{}' width='50' height='50' rx='6'/>",
            x - HALF,
            y - HALF
        )
    };
    "<rect class='slab' x='-298' y='-298' width='596' height='596' rx='20'/>".to_owned()
        + &Square::all().map(tile).collect::<String>()
}

fn coordinates(is_flipped: bool) -> String {
    let pair = |index: u8| {
        let along = PITCH * (i32::from(index) - 4) * if is_flipped { -1 } else { 1 };
        format!(
            "<text class='coordinate' x='{}' y='647'>{}</text><text class='coordinate' x='15' y='{}'>{}</text>",
            300 + along,
            char::from(b'a' + index),
            362 - along,
            index + 1
        )
    };
    (0..9).map(pair).collect()
}

pub fn board(table: Table<Quoridor>) -> impl IntoView {
    let is_flipped = Memo::new(move |_| table.viewer() == Some(Seat::new(1)));
    // Which of the two was last picked up.
    let has_fence = RwSignal::new(false);
    let fences = move || table.view().fences();
    let latest = move || table.latest().pop().filter(|_| !table.is_cover());
    let is_latest = move |fence| latest() == Some(Move::Fence(fence));
    let planks = move |new: bool| {
        let class = if new { "arrive came" } else { "" };
        drawn(move || {
            fences().filter(|&own| is_latest(own) == new).map(|own| plank(own, class)).collect()
        })
    };
    let hinted = drawn(move || {
        if let Some(Move::Fence(fence)) = table.hint() {
            plank(fence, "hinted")
        } else {
            String::new()
        }
    });
    let turned = live(move || {
        format!("translate(300 356) rotate({})", if is_flipped.get() { 180 } else { 0 })
    });
    let class = live(move || {
        match (table.is_carrying(), has_fence.get()) {
            (false, _) => "quoridor",
            (true, false) => "quoridor with-pawn",
            (true, true) => "quoridor with-fence",
        }
        .to_owned()
    });
    let carried = drawn(move || match table.seat() {
        Some(seat) if !has_fence.get() => pawn(seat),
        _ => "<rect class='fence' x='-5' y='-19' width='10' height='38' rx='3'/>".to_owned(),
    });
    view! {
        <svg class=class viewBox=if table.is_cover() { "0 56 600 600" } else { "0 0 600 712" }>
            <g transform=turned>
                {fixed(slab())}
                {table.is_live().then(|| Fence::all().map(|fence| groove(table, fence)).collect_view())}
                {(!table.is_cover()).then(|| Square::all().map(|square| tile(table, square, has_fence)).collect_view())}
                {planks(false)}
                {planks(true)}
                {hinted}
                {preview(table)}
                {Seat::all(2).map(|seat| standing(table, seat)).collect_view()}
            </g>
            {(!table.is_cover()).then(|| (
                drawn(move || coordinates(is_flipped.get())),
                Seat::all(2).map(|seat| supply(table, seat, is_flipped, has_fence)).collect_view(),
            ))}
            <Carried table>{carried}</Carried>
        </svg>
    }
}

/// A fence is placed from the groove beside its first square. Each stretch of groove takes the
/// pointer in a diamond, and the diamonds fill the board, so that a finger always finds one.
fn groove(table: Table<Quoridor>, fence: Fence) -> AnyView {
    let ((x, y), square) = (place(fence.square()), fence.square());
    let (step_x, step_y, is_last) = if fence.is_vertical() {
        (0, -PITCH, square.rank() == 7)
    } else {
        (PITCH, 0, square.file() == 7)
    };
    let (x, y) = if fence.is_vertical() { (x + PITCH / 2, y) } else { (x, y - PITCH / 2) };
    let is_placed = table.watch(move |game| game.fences().any(|own| own == fence));
    let target = move |x: i32, y: i32, twin: bool| {
        let label = move || {
            format!("{fence}, {}{}", name(fence), if is_placed.get() { ", placed" } else { "" })
        };
        view! {
            <Target table label play=Move::Fence(fence) two_taps=true twin class="groove">
                <path class="patch" d=format!("M{x} {}l31 31-31 31-31-31z", y - 31) />
            </Target>
        }
    };
    (target(x, y, false), is_last.then(|| target(x + step_x, y + step_y, true))).into_any()
}

/// The fence that is pointed at. On a touch screen, all of it takes the second tap.
fn preview(table: Table<Quoridor>) -> AnyView {
    let fence = move || match table.pointed() {
        Some(Move::Fence(fence)) if table.may_move() => Some(fence),
        _ => None,
    };
    let shape = drawn(move || {
        let class =
            |fence| if table.is_legal(Move::Fence(fence)) { "preview" } else { "preview barred" };
        fence().map(|fence| plank(fence, class(fence))).unwrap_or_default()
    });
    view! { <Target table label="" plays=Signal::derive(move || fence().map(Move::Fence)) twin=true no_drop=true>{shape}</Target> }.into_any()
}

fn tile(table: Table<Quoridor>, square: Square, has_fence: RwSignal<bool>) -> AnyView {
    let on = table.watch(move |game| Seat::all(2).find(|&seat| game.pawn(seat) == square));
    let (x, y) = place(square);
    let label = move || {
        on.get()
            .map_or_else(|| square.to_string(), |seat| format!("{square}, {}’s pawn", seat.label()))
    };
    let is_own = move || on.get().is_some() && on.get() == table.seat();
    let plays = Signal::derive(move || (!is_own()).then_some(Move::Step(square)));
    let on_lift = Callback::new(move |()| {
        has_fence.set(false);
        untrack(|| is_own() && table.may_move())
    });
    let tile = view! {
        <Target table label plays on_lift class="square">
            {patch(x - HALF, y - HALF, 2 * HALF, 2 * HALF, 6)}
            <circle class="spot" cx=x cy=y r="17" />
        </Target>
    };
    marked("taken", move || on.get().is_some(), tile.into_any())
}

fn standing(table: Table<Quoridor>, seat: Seat) -> AnyView {
    let at = move || place(table.view().pawn(seat));
    let style = live(move || format!("transform:translate({}px,{}px)", at().0, at().1));
    group(live(|| "standing pawn".to_owned()), style, fixed(pawn(seat)))
}

/// A seat's name, and the fences that it has left, which can be dragged to the board.
fn supply(
    table: Table<Quoridor>,
    seat: Seat,
    is_flipped: Memo<bool>,
    has_fence: RwSignal<bool>,
) -> AnyView {
    let left = move || i32::from(table.view().fences_left(seat));
    let note = move || format!("{} fence{}", left(), if left() == 1 { "" } else { "s" });
    let shapes = drawn(move || {
        let y = if (seat.index() == 0) != is_flipped.get() { 684 } else { 28 };
        let planks = (0..left()).map(|index| {
            format!(
                "<rect class='fence' x='{}' y='{}' width='9' height='38' rx='3'/>",
                584 - 15 * index,
                y - 19
            )
        });
        let words = format!(
            "<text class='note end' x='{}' y='{}'>{}</text>",
            588 - 15 * left(),
            y + 7,
            note()
        );
        format!("<rect class='patch stack' x='430' y='{}' width='170' height='52'/>", y - 26)
            + &name_plate(&player(table, seat), table.seat() == Some(seat), y)
            + &words
            + &planks.collect::<String>()
    });
    let on_lift = Callback::new(move |()| {
        has_fence.set(true);
        untrack(|| table.may_move() && table.seat() == Some(seat) && left() > 0)
    });
    let shapes = view! { <Target table label="" on_lift twin=true no_drop=true class="supply">{shapes}</Target> };
    (shapes, spoken(move || format!("{} has {} left", seat.label(), note()))).into_any()
}
