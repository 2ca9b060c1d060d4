//! The pieces on the board, as bitboards.

use std::collections::BTreeMap;

use turnchart::prelude::*;

use crate::{Piece, Square, bits};

/// It is stored as a map from squares to pieces, which is what a reader of a view expects.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "BTreeMap<Square, Piece>", from = "BTreeMap<Square, Piece>")]
pub(crate) struct Board {
    pub filled: u16,
    /// For each attribute, the squares whose piece has its bit set.
    pub attributes: [u16; 4],
}

impl Board {
    #[inline]
    pub fn put(&mut self, square: Square, piece: Piece) {
        self.filled |= square.bit();
        for (attribute, squares) in self.attributes.iter_mut().enumerate() {
            *squares |= u16::from(piece.0 >> attribute & 1) << square.0;
        }
    }

    pub fn get(&self, square: Square) -> Option<Piece> {
        let bit = |attribute: usize| {
            u8::from(self.attributes[attribute] & square.bit() != 0) << attribute
        };
        (self.filled & square.bit() != 0).then(|| Piece((0..4).map(bit).sum()))
    }

    #[inline]
    pub fn free(&self) -> impl Iterator<Item = Square> + use<> {
        bits(!self.filled).map(Square)
    }

    /// Whether `line` is full of pieces that share an attribute.
    #[inline]
    pub fn completes(&self, line: u16) -> bool {
        self.filled & line == line
            && self.attributes.iter().any(|&squares| squares & line == line || squares & line == 0)
    }

    /// Whether putting `piece` on `square` would complete one of `lines`.
    pub fn wins_with(mut self, square: Square, piece: Piece, lines: &[u16]) -> bool {
        self.put(square, piece);
        lines.iter().any(|&line| line & square.bit() != 0 && self.completes(line))
    }
}

impl From<Board> for BTreeMap<Square, Piece> {
    fn from(board: Board) -> Self {
        let mut pieces = Self::new();
        pieces.extend(Square::all().filter_map(|square| Some((square, board.get(square)?))));
        pieces
    }
}

impl From<BTreeMap<Square, Piece>> for Board {
    fn from(pieces: BTreeMap<Square, Piece>) -> Self {
        let mut board = Self::default();
        pieces.into_iter().for_each(|(square, piece)| board.put(square, piece));
        board
    }
}
