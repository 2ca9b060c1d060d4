//! The pieces off the board: the pool, and each player's piece to play.

use turnchart::prelude::*;
use turnchart_quarto::{Move, Piece, Quarto};

use super::camera::Camera;
use super::piece::{self, Look};
use crate::shapes::{classes, drawn, fixed, group, live, marked, patch};

#[derive(Clone, Copy)]
pub struct Supply {
    table: Table<Quarto>,
    look: Memo<Look>,
    /// The piece that was last picked up to be dragged.
    lifted: RwSignal<Option<Piece>>,
}

/// Where the piece in a seat's tray stands.
pub fn tray_foot(seat: Seat) -> (f32, f32) {
    (if seat.index() == 0 { 56.0 } else { 544.0 }, 56.0)
}

/// The middle of a piece's place in the pool: the light ones above the dark, the tall ones to the left.
fn pool_place(piece: Piece) -> (i32, i32) {
    let bits = [piece.is_tall(), piece.is_round(), piece.is_hollow()].map(|has| i32::from(!has));
    (48 + 72 * (4 * bits[0] + 2 * bits[1] + bits[2]), if piece.is_dark() { 734 } else { 642 })
}

/// A piece off the board, around the origin.
fn shelved(piece: Piece, look: Look) -> String {
    let place =
        if matches!(look, Look::Solid(_)) { "translate(0 26) scale(.7)" } else { "scale(.8)" };
    format!("<g transform='{place}'>{}</g>", piece::markup(piece, look))
}

impl Supply {
    pub fn new(table: Table<Quarto>, look: Memo<Look>) -> Self {
        Self { table, look, lifted: RwSignal::new(None) }
    }

    fn name(self, piece: Piece) -> String {
        piece::name(piece, self.look.get_untracked() == Look::Quadri)
    }

    pub fn trays(self) -> AnyView {
        Seat::all(2).map(|seat| self.tray(seat)).collect_view().into_any()
    }

    fn tray(self, seat: Seat) -> AnyView {
        let Self { table, look, lifted } = self;
        let held = table.watch(move |game| game.held().filter(|_| game.seat() == seat));
        let (x, y) = tray_foot(seat);
        let (x, y, is_left) = (x as i32, y as i32, seat.index() == 0);
        let label = move || {
            let what = held.get().map_or("none".to_owned(), |own| self.name(own));
            format!("{}’s piece to play: {what}", seat.label())
        };
        let words = drawn(move || {
            let (at, side) = if is_left { (x + 54, "start") } else { (x - 54, "end") };
            let who = table.occupant(seat).unwrap_or_default();
            let top = if who.is_empty() { 50 } else { 37 };
            let line = |class, y, words: &str| {
                format!(
                    "<text class='{class}' x='{at}' y='{y}' text-anchor='{side}'>{words}</text>"
                )
            };
            line("name", top, &seat.label())
                + &line("note", top + 25, who)
                + &line("note", if who.is_empty() { 77 } else { 87 }, "Piece to play")
        });
        let piece = drawn(move || {
            let look = if let Look::Solid(camera) = look.get() {
                Look::Solid(camera.lowered())
            } else {
                look.get()
            };
            let empty = || "<circle class='empty' r='30'/>".to_owned();
            held.get().map_or_else(empty, |own| shelved(own, look))
        });
        let style = live(move || {
            let (from_x, from_y) = held.get().map_or((x, y), pool_place);
            format!(
                "transform:translate({x}px,{y}px) scale(1.06);--from:{}px {}px",
                from_x - x,
                from_y - y
            )
        });
        let on_lift = Callback::new(move |()| {
            lifted.set(held.get_untracked());
            held.get_untracked().is_some() && untrack(|| table.may_move())
        });
        // A piece from the pool is dropped here to hand it over.
        let on_press = Callback::new(move |()| {
            let give = lifted.get_untracked().map(Move::Select);
            let is_dropped = |&give: &Move| untrack(|| table.is_carrying() && table.is_legal(give));
            give.filter(is_dropped).map(|give| table.play(give));
        });
        let tray = view! {
            <Target table label on_lift on_press class="tray">
                {patch(if is_left { 2 } else { 338 }, 2, 260, 106, 16)}
                {words}
                {group(live(move || classes(&[("arrive", held.get().is_some() && table.is_live())])), style, piece)}
            </Target>
        };
        marked("acting", move || table.seat() == Some(seat), tray.into_any())
    }

    pub fn pool(self) -> AnyView {
        let Self { table, look, lifted } = self;
        let look = Memo::new(move |_| {
            if let Look::Solid(_) = look.get() { Look::Solid(Camera::SHELF) } else { look.get() }
        });
        let place = move |piece: Piece| {
            let (is_here, (x, y)) =
                (table.watch(move |game| game.pool().any(|own| own == piece)), pool_place(piece));
            let label = move || {
                format!(
                    "{piece}, {}{}",
                    self.name(piece),
                    if is_here.get() { "" } else { ", gone" }
                )
            };
            let on_lift = Callback::new(move |()| {
                lifted.set(Some(piece));
                untrack(|| table.is_legal(Move::Select(piece)))
            });
            let shapes = drawn(move || {
                let shapes = if is_here.get() {
                    shelved(piece, look.get())
                } else {
                    "<circle class='gone' r='4'/>".to_owned()
                };
                format!("<g transform='translate({x} {y})'>{shapes}</g>")
            });
            view! {
                <Target table label play=Move::Select(piece) on_lift no_drop=true class="spare">{patch(x - 35, y - 45, 70, 90, 12)}{shapes}</Target>
            }
        };
        let is_asked = move || table.may_move() && table.is_in("SelectPiece");
        let shelf = fixed(
            "<rect class='shelf' x='2' y='592' width='596' height='190' rx='16'/>".to_owned(),
        );
        let places = (shelf, Piece::all().map(place).collect_view()).into_any();
        marked("acting", is_asked, places)
    }

    pub fn lifted(self) -> AnyView {
        drawn(move || {
            self.lifted.get().map(|own| piece::markup(own, self.look.get())).unwrap_or_default()
        })
    }
}
