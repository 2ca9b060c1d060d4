//! The pieces off the board in Quarto and Quadri: the pool, and each player's piece to play.

use std::fmt::Display;

use turnchart::prelude::*;

use crate::shapes::{classes, drawn, fixed, group, live, marked, patch};

/// The pool's rectangle, and the size of one place in it.
pub struct Shelf {
    pub corner: (i32, i32),
    pub size: (i32, i32),
    pub place: (i32, i32),
}

/// A game's pieces: where they wait, and their markup around the origin.
pub trait Stock: Copy + Send + Sync + 'static {
    type Game: Game<View = Self::Game>;
    type Piece: Copy + PartialEq + Display + Send + Sync + 'static;

    fn shelf(self) -> Shelf;
    /// Each piece, and the middle of its place in the pool.
    fn places(self) -> Vec<(Self::Piece, (i32, i32))>;
    fn held(game: &Self::Game) -> Option<Self::Piece>;
    fn is_in_pool(game: &Self::Game, piece: Self::Piece) -> bool;
    fn select(piece: Self::Piece) -> <Self::Game as Game>::Move;
    fn name(self, piece: Self::Piece) -> String;
    fn in_pool(self, piece: Self::Piece) -> String;
    fn in_tray(self, piece: Self::Piece) -> String;
    fn carried(self, piece: Self::Piece) -> String;
}

pub struct Supply<S: Stock> {
    table: Table<S::Game>,
    stock: S,
    /// The piece that was last picked up to be dragged.
    lifted: RwSignal<Option<S::Piece>>,
}

impl<S: Stock> Clone for Supply<S> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<S: Stock> Copy for Supply<S> {}

/// Where the piece in a seat's tray stands.
pub fn tray_foot(seat: Seat) -> (f32, f32) {
    (if seat.index() == 0 { 56.0 } else { 544.0 }, 56.0)
}

impl<S: Stock> Supply<S> {
    pub fn new(table: Table<S::Game>, stock: S) -> Self {
        Self { table, stock, lifted: RwSignal::new(None) }
    }

    pub fn trays(self) -> AnyView {
        Seat::all(2).map(|seat| self.tray(seat)).collect_view().into_any()
    }

    fn tray(self, seat: Seat) -> AnyView {
        let Self { table, stock, lifted } = self;
        let held = table.watch(move |game| S::held(game).filter(|_| game.seat() == seat));
        let (x, y) = tray_foot(seat);
        let (x, y, is_left) = (x as i32, y as i32, seat.index() == 0);
        let label = move || {
            let what = held.get().map_or("none".to_owned(), |own| stock.name(own));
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
            let empty = || "<circle class='empty' r='30'/>".to_owned();
            held.get().map_or_else(empty, |own| stock.in_tray(own))
        });
        let style = live(move || {
            let from = stock.places().into_iter().find(|&(own, _)| Some(own) == held.get());
            let (from_x, from_y) = from.map_or((x, y), |(_, place)| place);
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
            let give = lifted.get_untracked().map(S::select);
            let is_dropped = |&give: &_| untrack(|| table.is_carrying() && table.is_legal(give));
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
        let Self { table, stock, lifted } = self;
        let Shelf { corner: (left, top), size: (width, height), place: (wide, high) } =
            stock.shelf();
        let place = move |(piece, (x, y)): (S::Piece, (i32, i32))| {
            let is_here = table.watch(move |game| S::is_in_pool(game, piece));
            let label = move || {
                format!(
                    "{piece}, {}{}",
                    stock.name(piece),
                    if is_here.get() { "" } else { ", gone" }
                )
            };
            let on_lift = Callback::new(move |()| {
                lifted.set(Some(piece));
                untrack(|| table.is_legal(S::select(piece)))
            });
            let shapes = drawn(move || {
                let shapes = if is_here.get() {
                    stock.in_pool(piece)
                } else {
                    "<circle class='gone' r='4'/>".to_owned()
                };
                format!("<g transform='translate({x} {y})'>{shapes}</g>")
            });
            view! {
                <Target table label play=S::select(piece) on_lift no_drop=true class="spare">{patch(x - wide / 2, y - high / 2, wide, high, 12)}{shapes}</Target>
            }
        };
        let is_asked = move || table.may_move() && table.is_in("SelectPiece");
        let shelf = fixed(format!(
            "<rect class='shelf' x='{left}' y='{top}' width='{width}' height='{height}' rx='16'/>"
        ));
        marked(
            "acting",
            is_asked,
            (shelf, stock.places().into_iter().map(place).collect_view()).into_any(),
        )
    }

    pub fn lifted(self) -> AnyView {
        drawn(move || self.lifted.get().map(|own| self.stock.carried(own)).unwrap_or_default())
    }
}
