//! Past a sealed move, the seats no longer know the same. Each then has its own place in the tree,
//! which it reaches by the moves as it reads them, and chooses there.

use turnchart_game::{Seat, Seats};

use super::tree::{Node, Tree};

/// The seat of a node that stands for any sealed move. It is never chosen, only passed through.
const UNREAD: Seat = Seat::new(u8::MAX);

/// The node that each seat believes the game to be at.
pub(super) struct Beliefs {
    nodes: [usize; Seats::MOST as usize],
    seats: usize,
}

impl Beliefs {
    pub fn shared(node: usize, seats: u8) -> Self {
        Self { nodes: [node; _], seats: seats.min(Seats::MOST).into() }
    }

    pub fn of(&self, seat: Seat) -> usize {
        self.nodes[seat.index() % self.nodes.len()]
    }

    /// Takes every seat past the move of the node `played`, and adds the nodes that they come to to
    /// `path`. With no room for those, it adds only that one, and tells so.
    pub fn follow<M: Copy + PartialEq>(
        &mut self,
        tree: &mut Tree<M>,
        played: usize,
        is_sealed: bool,
        path: &mut Vec<usize>,
    ) -> bool {
        let Node { choice, seat: mover, .. } = tree.nodes[played];
        let read_by = |side: usize| if is_sealed && side != mover.index() { UNREAD } else { mover };
        let find = |tree: &Tree<M>, parent: usize, seat: Seat| {
            let is_it =
                |node: &Node<M>| node.seat == seat && (seat == UNREAD || node.choice == choice);
            tree.nodes[parent].children().find(|&child| is_it(&tree.nodes[child]))
        };
        // Adopting a child may move its siblings, so all are adopted before any is noted.
        let fits = (0..self.seats).all(|side| {
            let (parent, seat) = (self.nodes[side], read_by(side));
            find(tree, parent, seat)
                .or_else(|| tree.adopt(parent, Node::new(choice, seat)))
                .is_some()
        });
        let start = path.len();
        for side in (0..self.seats).filter(|&side| fits || side == mover.index()) {
            let Some(child) = find(tree, self.nodes[side], read_by(side)) else { continue };
            self.nodes[side] = child;
            if !path[start..].contains(&child) {
                path.push(child);
            }
        }
        fits
    }
}
