//! The search tree, in one block of memory that never grows.

use std::ops::Range;

use turnchart_game::{Outcome, Proof, Seat};

/// How much an untried move's uncertainty weighs against a tried one's mean.
const EXPLORATION: f32 = 0.7;

/// A move, and how the games that went through it ended.
#[derive(Clone, Copy)]
pub(super) struct Node<M> {
    pub choice: M,
    /// Who plays it.
    pub seat: Seat,
    /// How the game ends from here with perfect play.
    pub proof: Option<Outcome>,
    pub visits: u32,
    /// The seat's mean score.
    pub mean: f32,
    /// One over the square root of `visits`.
    doubt: f32,
    /// Past chance or a secret, how often the move was legal when its parent was reached.
    pub offers: u32,
    first_child: u32,
    children: u16,
    /// The children that have been played come first.
    pub tried: u16,
}

impl<M> Node<M> {
    #[inline]
    pub fn new(choice: M, seat: Seat) -> Self {
        let (mean, doubt) = (0.0, 0.0);
        let (visits, offers, first_child, children, tried) = (0, 0, 0, 0, 0);
        Self {
            choice,
            seat,
            proof: None,
            visits,
            mean,
            doubt,
            offers,
            first_child,
            children,
            tried,
        }
    }

    #[inline]
    pub fn children(&self) -> Range<usize> {
        self.first_child as usize..self.first_child as usize + usize::from(self.children)
    }

    #[inline]
    pub fn record(&mut self, score: f32) {
        self.visits += 1;
        let share = 1.0 / self.visits as f32;
        self.mean += (score - self.mean) * share;
        self.doubt = share.sqrt();
    }

    /// The upper confidence bound, given the [`curiosity`] at its parent.
    #[inline]
    pub fn bound(&self, curiosity: f32) -> f32 {
        self.mean + curiosity * self.doubt
    }

    #[inline]
    pub fn is_lost(&self) -> bool {
        self.proof.is_some_and(|outcome| Proof::of(outcome, self.seat) == Proof::Loss)
    }
}

/// The weight of doubt after so many choices. The logarithm is read off the float's bits, which is
/// close enough, and unlike `ln` the same on every platform.
#[inline]
pub(super) fn curiosity(choices: u32) -> f32 {
    let log2 = (choices.max(1) as f32).to_bits() as f32 / (1 << 23) as f32 - 127.0;
    EXPLORATION * (log2 * std::f32::consts::LN_2).sqrt()
}

/// The root is node 0. A node's children lie side by side.
pub(super) struct Tree<M> {
    pub nodes: Vec<Node<M>>,
}

impl<M: Copy> Tree<M> {
    /// The memory is reserved at once, so that it is never copied; only what is used is touched.
    pub fn new(root: Node<M>, mut room: usize) -> Self {
        let mut nodes = Vec::new();
        while nodes.try_reserve_exact(room.max(1_024)).is_err() && room > 0 {
            room /= 2;
        }
        nodes.push(root);
        Self { nodes }
    }

    fn has_room(&self, more: usize) -> bool {
        more <= usize::from(u16::MAX) && self.nodes.len() + more <= self.nodes.capacity()
    }

    /// Gives a leaf its children, if they fit.
    pub fn expand(&mut self, parent: usize, moves: &[M], seat: Seat) -> bool {
        if moves.is_empty() || !self.has_room(moves.len()) {
            return false;
        }
        self.nodes[parent].first_child = self.nodes.len() as u32;
        self.nodes[parent].children = moves.len() as u16;
        self.nodes.extend(moves.iter().map(|&choice| Node::new(choice, seat)));
        true
    }

    /// Drops a child that was never played.
    pub fn remove(&mut self, parent: usize, child: usize) {
        self.nodes[child] = self.nodes[self.nodes[parent].children().end - 1];
        self.nodes[parent].children -= 1;
    }

    /// Adds one child, if it fits. The children move to twice the space whenever theirs is full.
    pub fn adopt(&mut self, parent: usize, child: Node<M>) -> Option<usize> {
        let old = self.nodes[parent].children();
        if old.is_empty() || old.len().is_power_of_two() {
            let (start, space) = (self.nodes.len(), (old.len() * 2).max(1));
            if !self.has_room(space) {
                return None;
            }
            self.nodes.extend_from_within(old);
            self.nodes.resize(start + space, child);
            self.nodes[parent].first_child = start as u32;
        }
        let index = self.nodes[parent].children().end;
        self.nodes[index] = child;
        self.nodes[parent].children += 1;
        Some(index)
    }

    /// What the children prove about their parent, whose position is certain.
    pub fn deduce(&self, parent: usize) -> Option<Outcome> {
        let children = &self.nodes[self.nodes[parent].children()];
        let first = children.first()?;
        let mut proofs = children.iter().filter_map(|child| child.proof);
        if let Some(win) = proofs.clone().find(|outcome| outcome.is_won_by(first.seat)) {
            Some(win)
        } else if children.iter().any(|child| child.proof.is_none()) {
            None
        } else if proofs.any(|outcome| outcome == Outcome::Drawn) {
            Some(Outcome::Drawn)
        } else {
            // A seat that only chooses who else wins might choose any of them.
            first.proof.filter(|_| children.iter().all(|child| child.proof == first.proof))
        }
    }
}
