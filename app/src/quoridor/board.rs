//! The Quoridor board, turned so that the viewer's pawn starts at the bottom.

use turnchart::prelude::*;
use turnchart_quoridor::{Fence, Move, Quoridor, Square};
use wasm_bindgen::JsCast;

use super::supply::supply;
use crate::shapes::{drawn, fixed, group, live, marked, patch};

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

/// How many quarter turns clockwise a seat starts from the bottom of the unturned board.
pub(super) fn quarters(seat: Seat, seats: u8) -> usize {
    seat.index() * 4 / usize::from(seats)
}

/// A pawn whose arrow points to its goal, so many quarter turns clockwise from the top.
pub(super) fn pawn(seat: Seat, quarters: usize) -> String {
    let shade = ["light", "dark", "tinted seat-2", "tinted seat-3"][seat.index() % 4];
    format!(
        "<g class='piece {shade}'><circle class='shadow' r='24'/><circle class='side' r='21'/><circle class='top' r='15'/>\
         <path class='aim' transform='rotate({})' d='M-7 3l7-7 7 7'/></g>",
        90 * quarters
    )
}

fn slab(seats: u8) -> String {
    let tile = |square: Square| {
        let (x, y) = place(square);
        let is_goal =
            square.rank().is_multiple_of(8) || seats == 4 && square.file().is_multiple_of(8);
        format!(
            "<rect class='{}' x='{}' y='{}' width='50' height='50' rx='6'/>",
            if is_goal { "cell goal" } else { "cell" },
            x - HALF,
            y - HALF
        )
    };
    "<rect class='slab' x='-298' y='-298' width='596' height='596' rx='20'/>".to_owned()
        + &Square::all().map(tile).collect::<String>()
}

fn coordinates(turned: usize) -> String {
    let pair = |index: u8| {
        let along = PITCH * (i32::from(index) - 4);
        let mut names = [char::from(b'a' + index), char::from(b'1' + index)];
        names.rotate_left(turned % 2);
        let (right, up) = [(1, 1), (-1, 1), (-1, -1), (1, -1)][turned % 4];
        format!(
            "<text class='coordinate' x='{}' y='647'>{}</text><text class='coordinate' x='15' y='{}'>{}</text>",
            300 + along * right,
            names[0],
            362 - along * up,
            names[1]
        )
    };
    (0..9).map(pair).collect()
}

pub fn board(table: Table<Quoridor>) -> impl IntoView {
    let seats = untrack(|| table.view().seats());
    let turned = Memo::new(move |_| quarters(table.viewer().unwrap_or_default(), seats));
    keep_focus_with_pawn(table);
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
    let transform =
        live(move || format!("translate(300 356) rotate({})", (4 - turned.get()) % 4 * 90));
    let class = live(move || {
        match (table.is_carrying(), has_fence.get()) {
            (false, _) => "quoridor",
            (true, false) => "quoridor with-pawn",
            (true, true) => "quoridor with-fence",
        }
        .to_owned()
    });
    let carried = drawn(move || match table.seat() {
        Some(seat) if !has_fence.get() => pawn(seat, 4 + quarters(seat, seats) - turned.get()),
        _ => "<rect class='fence' x='-5' y='-19' width='10' height='38' rx='3'/>".to_owned(),
    });
    view! {
        <svg class=class viewBox=if table.is_cover() { "0 56 600 600" } else { "0 0 600 712" }>
            <g transform=transform>
                {fixed(slab(seats))}
                {table.is_live().then(|| Fence::all().map(|fence| groove(table, fence)).collect_view())}
                {(!table.is_cover()).then(|| Square::all().map(|square| tile(table, square, has_fence)).collect_view())}
                {planks(false)}
                {planks(true)}
                {hinted}
                {preview(table)}
                {Seat::all(seats).map(|seat| standing(table, seat, seats)).collect_view()}
            </g>
            {(!table.is_cover()).then(|| (
                drawn(move || coordinates(turned.get())),
                Seat::all(seats).map(|seat| supply(table, seat, seats, turned, has_fence)).collect_view(),
            ))}
            {(seats == 4 && table.is_live()).then(|| pass(table))}
            <Carried table>{carried}</Carried>
        </svg>
    }
}

/// Someone who plays by keyboard finds the focus on their pawn, if it was on a square.
fn keep_focus_with_pawn(table: Table<Quoridor>) {
    Effect::new(move |_| {
        let seat = table.seat().filter(|_| table.is_live() && table.may_move())?;
        let own = format!(".square[aria-label^='{}']", table.view().pawn(seat));
        let focused = document().query_selector(".quoridor .square:focus").ok()??;
        let own = focused.closest("svg").ok()??.query_selector(&own).ok()??;
        own.unchecked_into::<web_sys::HtmlElement>().focus().ok()
    });
}

/// It shows only to a player who has no other move.
fn pass(table: Table<Quoridor>) -> AnyView {
    let words = fixed("<text x='300' y='365'>No move: pass</text>".to_owned());
    view! { <Target table label="Pass" play=Move::Step(Square::PASS) class="pass">{patch(190, 324, 220, 64, 32)}{words}</Target> }.into_any()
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
    let on =
        table.watch(move |game| Seat::all(game.seats()).find(|&seat| game.pawn(seat) == square));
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
    let offered = Signal::derive(move || is_own() && table.may_move());
    let tile = view! {
        <Target table label plays offered on_lift class="square">
            {patch(x - HALF, y - HALF, 2 * HALF, 2 * HALF, 6)}
            <circle class="spot" cx=x cy=y r="17" />
            <circle class="reach" cx=x cy=y r="21" />
        </Target>
    };
    marked("taken", move || on.get().is_some(), tile.into_any())
}

fn standing(table: Table<Quoridor>, seat: Seat, seats: u8) -> AnyView {
    let at = move || place(table.view().pawn(seat));
    let style = live(move || format!("transform:translate({}px,{}px)", at().0, at().1));
    group(live(|| "standing pawn".to_owned()), style, fixed(pawn(seat, quarters(seat, seats))))
}
