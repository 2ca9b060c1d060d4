//! What alpha-beta asks of a position.

use turnchart_game::Proof;

/// A position of two sides that [`search`](crate::search) can look ahead from.
pub trait Searchable: Sized {
    /// One decision.
    type Move: Copy;

    /// How far the score seldom falls in one decision. With this, a position near the leaves that
    /// is so much better than it needs to be is searched no further.
    const MARGIN: Option<i32> = None;

    /// Which side decides next.
    fn side(&self) -> bool;

    /// How the game has ended for that side, if it has.
    fn result(&self) -> Option<Proof>;

    /// Adds the moves to try, with `depth` decisions left to search. At `u8::MAX` it should add all.
    fn moves(&self, depth: u8, moves: &mut Moves<Self::Move>);

    /// The position after one of those moves, unless it turns out to be illegal.
    fn after(&self, choice: Self::Move) -> Option<Self>;

    /// How well the side to decide stands: 0 is even, 100 a clear step ahead, and at most 20,000.
    fn score(&self) -> i32;

    /// A number that no other position has. Coming back to a position counts as a draw.
    fn key(&self) -> u64;

    /// A number for what the key leaves out and the result may yet turn on, such as a count of
    /// moves that is about to draw the game.
    fn circumstances(&self) -> u64 {
        0
    }

    /// Whether the next decision belongs to the last one, so that the search must not stop between them.
    fn is_mid_turn(&self) -> bool {
        false
    }

    /// What a draw is worth to the side to decide. Below zero, that side plays on in an even position.
    fn draw_score(&self) -> i32 {
        0
    }
}

/// How many different labels the search keeps a history for.
pub(super) const LABELS: usize = 2_048;

#[derive(Clone, Copy)]
pub(super) struct Ranked<M> {
    pub choice: M,
    pub label: u16,
    pub promise: i32,
}

/// The moves that a [`Searchable`] offers.
pub struct Moves<M> {
    /// Those of the positions above come first.
    pub(super) stack: Vec<Ranked<M>>,
    pub(super) is_partial: bool,
}

impl<M> Moves<M> {
    /// Adds a move. `label`, below 2,048, names it across positions, so that a move that was good
    /// elsewhere is tried early. So is one with more `promise`, in the units of the score.
    #[inline]
    pub fn add(&mut self, choice: M, label: usize, promise: i32) {
        self.stack.push(Ranked { choice, label: (label % LABELS) as u16, promise });
    }

    /// Says that legal moves were left out, so that no loss or draw is taken as proved.
    #[inline]
    pub fn leave_out_the_rest(&mut self) {
        self.is_partial = true;
    }
}
