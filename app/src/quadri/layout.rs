//! Where the layers and the pool go in the picture, which is 600 wide and has the trays at its top.

use turnchart_quadri::{Move, Piece, Quadri, Size};

use crate::supply::{Shelf, Stock};
use crate::tile;

const TOP: i32 = 114;
/// Between the edge of the pool and its places.
const MARGIN: i32 = 6;

#[derive(Clone, Copy, PartialEq)]
pub struct Layout {
    pub size: Size,
    /// How many layers lie side by side.
    pub abreast: u8,
    /// The width and the height that the layers may take.
    pub stage: (i32, i32),
    /// The pool's columns, and the side of one place.
    columns: i32,
    pitch: i32,
}

impl Layout {
    /// A high stack has the pool beside it.
    pub fn of(size: Size, is_flat: bool) -> Self {
        let (abreast, stage, columns, pitch) = match size.attributes() {
            3 => (1, (600, 574), 8, 73),
            4 => (1, (600, 502), 8, 73),
            5 => (1, (484, 796), 2, 49),
            _ if is_flat => (2, (600, 554), 13, 45),
            _ => (1, (386, 796), 4, 49),
        };
        Self { size, abreast, stage, columns, pitch }
    }

    pub fn is_high(self) -> bool {
        self.size.attributes() > 4
    }

    pub fn height(self) -> i32 {
        if self.is_high() { 912 } else { 784 }
    }

    pub fn middle(self) -> (i32, i32) {
        (self.stage.0 / 2, TOP + self.stage.1 / 2)
    }
}

pub fn scaled(piece: Piece, percent: i32) -> String {
    format!("<g transform='scale({percent}e-2)'>{}</g>", tile::markup(piece.traits()))
}

impl Stock for Layout {
    type Game = Quadri;
    type Piece = Piece;

    fn shelf(self) -> Shelf {
        let rows = ((1 << self.size.attributes()) + self.columns - 1) / self.columns;
        let size = (self.columns * self.pitch + 2 * MARGIN, rows * self.pitch + 2 * MARGIN);
        Shelf {
            corner: (598 - size.0, self.height() - 2 - size.1),
            size,
            place: (self.pitch, self.pitch),
        }
    }

    fn places(self) -> Vec<(Piece, (i32, i32))> {
        let (left, top) = self.shelf().corner;
        let along = |start: i32, count: i32| start + MARGIN + self.pitch * count + self.pitch / 2;
        let place = |at: i32| (along(left, at % self.columns), along(top, at / self.columns));
        self.size.pieces().zip((0..).map(place)).collect()
    }

    fn held(game: &Quadri) -> Option<Piece> {
        game.held()
    }

    fn is_in_pool(game: &Quadri, piece: Piece) -> bool {
        game.pool().any(|own| own == piece)
    }

    fn select(piece: Piece) -> Move {
        Move::Select(piece)
    }

    fn name(self, piece: Piece) -> String {
        super::name(piece)
    }

    fn in_pool(self, piece: Piece) -> String {
        scaled(piece, self.pitch * 11 / 10)
    }

    fn in_tray(self, piece: Piece) -> String {
        scaled(piece, 95)
    }

    fn carried(self, piece: Piece) -> String {
        scaled(piece, 70)
    }
}
