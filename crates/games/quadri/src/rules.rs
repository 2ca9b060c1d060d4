//! What the names in `quarto.ron` mean in Quadri.

use turnchart::game::Policy;
use turnchart::prelude::*;
use turnchart_charts::quarto::{Chart, Event, Kind, Rules};

use crate::board::Board;
use crate::stored::Stored;
use crate::{Cell, Four, Piece, Size, bots, notation, terminal};

/// A decision: select a piece, or place it.
pub type Move = Event<Piece, Cell, Seat>;

/// The board, the pool, and the piece that has been handed over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Stored", try_from = "Stored")]
pub struct Quadri {
    pub(crate) board: Board,
    /// One bit for each piece that can still be selected.
    pub(crate) pool: u64,
    pub(crate) held: Option<Piece>,
    pub(crate) seat: Seat,
    pub(crate) winner: Option<Seat>,
}

impl Quadri {
    pub(crate) fn new(size: Size, share: u8) -> Self {
        let board = Board::empty(size, share);
        Self { board, pool: size.every_piece(), held: None, seat: Seat::new(1), winner: None }
    }

    /// The board's size.
    pub fn size(&self) -> Size {
        self.board.size
    }

    /// How many attributes a four must have in common.
    pub fn share(&self) -> u8 {
        self.board.share
    }

    /// The piece on a cell.
    pub fn piece_on(&self, cell: Cell) -> Option<Piece> {
        self.board.get(cell)
    }

    /// The pieces that can still be selected.
    #[inline]
    pub fn pool(&self) -> impl Iterator<Item = Piece> + use<> {
        self.size().pieces_in(self.pool)
    }

    /// The piece that the seat to act must place.
    pub fn held(&self) -> Option<Piece> {
        self.held
    }

    /// The fours that have won. One piece may complete several.
    pub fn winning_fours(&self) -> impl Iterator<Item = Four> {
        self.board.won().filter_map(|four| {
            let mut placed = self.board.placed().filter(|(cell, _)| four & cell.bit() != 0);
            let all = [placed.next()?, placed.next()?, placed.next()?, placed.next()?];
            Some(Four { cells: all.map(|own| own.0), pieces: all.map(|own| own.1) })
        })
    }
}

impl Rules for Quadri {
    type Piece = Piece;
    type Square = Cell;
    type Seat = Seat;

    #[inline]
    fn in_pool(&self, piece: Piece) -> Verdict {
        self.size().has_piece(piece)?;
        require(self.pool & piece.bit() != 0, "that piece is already on the board")
    }

    #[inline]
    fn square_free(&self, cell: Cell) -> Verdict {
        self.size().has_cell(cell)?;
        require(self.board.filled & cell.bit() == 0, "that cell is taken")
    }

    #[inline]
    fn line_made(&self) -> Verdict {
        require(self.board.won().next().is_some(), "no four has enough in common")
    }

    #[inline]
    fn board_full(&self) -> Verdict {
        require(self.board.free() == 0, "a cell is free")
    }

    fn piece_held(&self) -> Verdict {
        require(self.held.is_some(), "no piece has been selected")
    }

    #[inline]
    fn hand_over(&mut self, piece: Piece) {
        (self.pool, self.held, self.seat) =
            (self.pool & !piece.bit(), Some(piece), self.seat.other());
    }

    #[inline]
    fn put_piece(&mut self, cell: Cell) {
        self.held.take().into_iter().for_each(|piece| self.board.put(cell, piece));
    }

    fn concede(&mut self, seat: Seat) {
        self.winner = Some(seat.other());
    }

    fn award_win(&mut self) {
        self.winner = Some(self.seat);
    }
}

impl Game for Quadri {
    type Chart = Chart;
    type Move = Move;
    type View = Self;

    const NAME: &'static str = "quadri";
    const TITLE: Option<&'static str> = Some("Quadri");
    const OPTIONS: &'static [GameOption] = &[
        GameOption::new(
            "board",
            "Board",
            &[
                ("4x4", "4×4, with four attributes"),
                ("2x2x2", "2×2×2, with three"),
                ("4x4x2", "4×4×2, with five"),
                ("4x4x4", "4×4×4, with six"),
            ],
        ),
        GameOption::new(
            "share",
            "A four must share",
            &[("1", "One attribute"), ("2", "Two attributes")],
        ),
        GameOption::POSITION,
    ];
    const BOTS: &'static [BotInfo] = bots::ALL;
    const PLAYOUT_POLICY: Option<Policy<Self>> = Some(bots::wise_move);

    fn setup(options: &Options, _: &mut Rng) -> Result<Self, String> {
        let share = if options.get("share") == "2" { 2 } else { 1 };
        let mut game = Self::new(options.get("board").parse()?, share);
        if let Some(text) = Some(options.get("position")).filter(|text| !text.is_empty()) {
            game.arrange(text).map_err(|why| format!("the position cannot be played: {why}"))?;
        }
        Ok(game)
    }

    fn write_position(&self) -> Option<String> {
        Some(self.line())
    }

    #[inline]
    fn seat(&self) -> Seat {
        self.seat
    }

    #[inline]
    fn candidates(&self, kind: Kind, moves: &mut Vec<Move>) {
        match kind {
            Kind::Select => moves.extend(self.pool().map(Event::Select)),
            Kind::Place => moves.extend(self.size().cells_in(self.board.free()).map(Event::Place)),
            Kind::Resign | Kind::Retry => {}
        }
    }

    fn outcome(&self) -> Outcome {
        self.winner.into()
    }

    fn draw(view: &Self, last: Option<Move>) -> Picture {
        terminal::draw(view, last)
    }

    fn spell(word: &str) -> String {
        notation::spell(word)
    }

    fn invariants(&self) -> Result<(), String> {
        let pieces =
            self.board.placed().map(|(_, piece)| piece).chain(self.held).chain(self.pool());
        let all: u128 = pieces.map(|piece| u128::from(piece.bit())).sum();
        Ok(require(all == self.size().every_piece().into(), "each piece is in exactly one place")?)
    }

    fn bot(name: &str) -> Option<Box<dyn Bot<Self>>> {
        bots::named(name)
    }
}
