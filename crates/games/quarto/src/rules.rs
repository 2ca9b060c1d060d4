//! What the names in `quarto.ron` mean.

use std::collections::BTreeSet;

use turnchart::prelude::*;
use turnchart_charts::quarto::{Chart, Event, Kind, Rules};

use crate::board::Board;
use crate::{Lines, Piece, Square, bits, bots, lines, terminal};

/// A decision: select a piece, or place it.
pub type Move = Event<Piece, Square, Seat>;

/// The board, the pool, and the piece that has been handed over.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Quarto {
    pub(crate) board: Board,
    /// One bit for each piece that can still be selected.
    #[serde(with = "crate::piece::listed")]
    pub(crate) pool: u16,
    pub(crate) held: Option<Piece>,
    pub(crate) lines: Lines,
    seat: Seat,
    winner: Option<Seat>,
}

impl Quarto {
    /// The piece on a square.
    pub fn piece_on(&self, square: Square) -> Option<Piece> {
        self.board.get(square)
    }

    /// The pieces that can still be selected.
    #[inline]
    pub fn pool(&self) -> impl Iterator<Item = Piece> + use<> {
        bits(self.pool).map(Piece)
    }

    /// The piece that the seat to act must place.
    pub fn held(&self) -> Option<Piece> {
        self.held
    }

    /// The lines that win.
    pub fn lines(&self) -> &Lines {
        &self.lines
    }

    /// The move that the bot `master` makes in a game that is not over, with its proof.
    pub fn solve(&self, clock: &Clock<'_>, rng: &mut Rng) -> Option<Thought<Move>> {
        crate::solver::think(self, clock, rng)
    }

    /// The lines whose four pieces share an attribute.
    pub fn completed_lines(&self) -> impl Iterator<Item = [Square; 4]> {
        self.lines
            .masks()
            .iter()
            .filter(|&&line| self.board.completes(line))
            .map(|&line| lines::squares(line))
    }
}

impl Rules for Quarto {
    type Piece = Piece;
    type Square = Square;
    type Seat = Seat;

    #[inline]
    fn in_pool(&self, piece: Piece) -> Verdict {
        require(self.pool >> piece.0 & 1 == 1, "that piece is already on the board")
    }

    #[inline]
    fn square_free(&self, square: Square) -> Verdict {
        require(self.board.filled & square.bit() == 0, "that square is taken")
    }

    #[inline]
    fn line_made(&self) -> Verdict {
        require(
            self.lines.masks().iter().any(|&line| self.board.completes(line)),
            "no line shares an attribute",
        )
    }

    #[inline]
    fn board_full(&self) -> Verdict {
        require(self.board.filled == u16::MAX, "a square is free")
    }

    fn piece_held(&self) -> Verdict {
        require(self.held.is_some(), "no piece has been selected")
    }

    #[inline]
    fn hand_over(&mut self, piece: Piece) {
        self.pool &= !(1 << piece.0);
        self.held = Some(piece);
        self.seat = self.seat.other();
    }

    #[inline]
    fn put_piece(&mut self, square: Square) {
        if let Some(piece) = self.held.take() {
            self.board.put(square, piece);
        }
    }

    fn concede(&mut self, seat: Seat) {
        self.winner = Some(seat.other());
    }

    fn award_win(&mut self) {
        self.winner = Some(self.seat);
    }
}

impl Game for Quarto {
    type Chart = Chart;
    type Move = Move;
    type View = Self;

    const NAME: &'static str = "quarto";
    const OPTIONS: &'static [GameOption] = &[
        GameOption::new(
            "lines",
            "Winning lines",
            &[
                ("classic", "Rows, columns and diagonals"),
                ("squares", "Those, and 2×2 blocks"),
                ("quadri", "Quadri: those, and the corners of any square"),
            ],
        )
        .open(),
        GameOption::POSITION,
    ];
    const BOTS: &'static [BotInfo] = bots::ALL;

    fn setup(options: &Options, _: &mut Rng) -> Result<Self, String> {
        let lines = options.get("lines").parse()?;
        let mut game = Self {
            board: Board::default(),
            pool: u16::MAX,
            held: None,
            lines,
            seat: Seat::new(1),
            winner: None,
        };
        match options.get("position") {
            "" => {}
            text => {
                game.arrange(text).map_err(|why| format!("the position cannot be played: {why}"))?
            }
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
            Kind::Place => moves.extend(self.board.free().map(Event::Place)),
            Kind::Resign | Kind::Retry => {}
        }
    }

    fn outcome(&self) -> Outcome {
        self.winner.into()
    }

    fn draw(view: &Self, last: Option<Move>) -> Picture {
        terminal::draw(view, last)
    }

    /// People join a piece to its square, as in `TDRH-a1`, and name its attributes in any order.
    fn spell(word: &str) -> String {
        let letters = |text: &str| text.to_ascii_uppercase().chars().collect::<BTreeSet<_>>();
        let (name, rest) = word.split_at_checked(4).unwrap_or_default();
        let piece = Piece::all().find(|piece| letters(&piece.to_string()) == letters(name));
        let square = rest.trim_start_matches(['-', '>', '→', '@', ':', '/']);
        piece.map_or_else(|| word.to_owned(), |piece| format!("{piece} {square}"))
    }

    fn invariants(&self) -> Result<(), String> {
        let pieces = Square::all()
            .filter_map(|square| self.piece_on(square))
            .chain(self.held)
            .chain(self.pool());
        let (count, seen) =
            pieces.fold((0, 0u16), |(count, seen), piece| (count + 1, seen | 1 << piece.0));
        Ok(require(count == 16 && seen == u16::MAX, "each piece is in exactly one place")?)
    }

    fn bot(name: &str) -> Option<Box<dyn Bot<Self>>> {
        bots::named(name)
    }
}
