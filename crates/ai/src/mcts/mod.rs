//! Monte Carlo tree search through a game's chart, with uniform playouts or the game's own.
//!
//! While nothing is hidden and no move has drawn on chance, a node is one position: its moves are
//! listed once, and wins and losses are proved. Past that, a node is all positions that its moves
//! can lead to, and each visit chooses among the moves that are legal in the deal at hand.
//!
//! In a game with standings each seat plays for its reward, which an outcome does not settle, so
//! only a win in one is proved there.

mod guidance;
mod playout;
mod reward;
mod sealed;
mod tree;

use turnchart_game::{Clock, Game, Outcome, Position, Proof, Seen, Thought, View};
use turnchart_machine::{Rng, Runs};

pub(crate) use guidance::Guidance;
use reward::{Rewards, even_share};
use sealed::Beliefs;
use tree::{Node, Tree, curiosity};

const ROOT: usize = 0;
/// A move is taken without search if it wins at once in this many deals.
const DEALS: usize = 64;

pub(crate) fn think<G: Game, P: Runs<G, Event = G::Move>>(
    seen: &Seen<G, P>,
    guidance: Guidance,
    clock: &Clock<'_>,
    rng: &mut Rng,
) -> Option<Thought<G::Move>> {
    let legal = seen.legal();
    if let Some(win) = legal.iter().find_map(|&choice| win_at_once(seen, choice, rng)) {
        return Some(win);
    }
    let (any, seat) = (*rng.pick(&legal)?, seen.imagine(rng).seat());
    let tree = Tree::new(Node::new(any, seat), clock.room_for::<Node<G::Move>>());
    let mut search =
        Search::<G> { tree, path: Vec::new(), moves: legal, was_sealed: false, guidance, rng };
    let mut iterations = 0;
    while iterations < u32::MAX.into()
        && search.tree.nodes[ROOT].proof.is_none()
        && !clock.is_spent(iterations)
    {
        search.simulate(seen);
        iterations += 1;
    }

    let root = &search.tree.nodes[ROOT];
    let children = search.tree.nodes[root.children()].iter();
    let tried = children.filter(|child| child.visits > 0 && child.seat == seat);
    let best = tried.max_by_key(|child| {
        let keeps_proof = root.proof.is_some() && child.proof == root.proof;
        (keeps_proof, !child.is_lost(), child.visits, child.mean.to_bits())
    });
    let thought = best.map_or(Thought::new(any), |best| {
        // A few lucky games say little: start from a few even ones.
        let (games, even) = (best.visits as f32, even_share(seen.seats()));
        Thought::new(best.choice).expecting((best.mean * games + even * 8.0) / (games + 8.0))
    });
    Some(match root.proof {
        Some(outcome) => thought.proved(Proof::of(outcome, seat)).counted(iterations),
        None => thought.counted(iterations),
    })
}

fn win_at_once<G: Game, P: Runs<G, Event = G::Move>>(
    seen: &Seen<G, P>,
    choice: G::Move,
    rng: &mut Rng,
) -> Option<Thought<G::Move>> {
    for _ in 0..DEALS {
        let mut position = seen.imagine(rng);
        let (seat, before) = (position.seat(), rng.clone());
        position.play(choice, rng).ok()?;
        let outcome = position.outcome().filter(|outcome| outcome.is_won_by(seat))?;
        (Rewards::new(&position, outcome, seen.seats()).of(seat) >= 1.0).then_some(())?;
        if !G::View::SECRET && *rng == before {
            return Some(Thought::new(choice).proved(Proof::Win).counted(1));
        }
    }
    Some(Thought::new(choice).expecting(1.0).counted(DEALS as u64))
}

struct Search<'a, G: Game> {
    tree: Tree<G::Move>,
    path: Vec<usize>,
    moves: Vec<G::Move>,
    /// Whether the move that was played last was sealed.
    was_sealed: bool,
    guidance: Guidance,
    rng: &'a mut Rng,
}

/// The child that a step went to, and whether its move drew on chance.
type Step = Option<(usize, bool)>;

impl<G: Game> Search<'_, G> {
    fn simulate<P: Runs<G, Event = G::Move>>(&mut self, seen: &Seen<G, P>) {
        let mut position = self.guidance.deal(seen, self.rng);
        let (mut node, mut is_certain) = (ROOT, !G::View::SECRET);
        let mut beliefs = None;
        self.path.clear();
        self.path.push(ROOT);
        let outcome = loop {
            if let Some(outcome) = self.tree.nodes[node].proof.or(position.outcome()) {
                if is_certain && position.standings().is_none() {
                    self.prove(outcome);
                }
                break outcome;
            }
            let step = if node != ROOT
                && self.tree.nodes[node].visits < self.guidance.playouts_at_leaf::<G>()
            {
                None
            } else if is_certain {
                self.step_certain(node, &mut position)
            } else {
                self.step_uncertain(node, &mut position)
            };
            let Some((child, drew)) = step else {
                break self.guidance.play_out(&mut position, &mut self.moves, self.rng);
            };
            if G::View::SECRET && (self.was_sealed || beliefs.is_some()) {
                let beliefs = beliefs.get_or_insert_with(|| Beliefs::shared(node, seen.seats()));
                if !beliefs.follow(&mut self.tree, child, self.was_sealed, &mut self.path) {
                    break self.guidance.play_out(&mut position, &mut self.moves, self.rng);
                }
                node = beliefs.of(position.seat());
                continue;
            }
            (node, is_certain) = (child, is_certain && !drew);
            self.path.push(node);
        };
        let rewards = Rewards::new(&position, outcome, seen.seats());
        for &index in &self.path {
            let node = &mut self.tree.nodes[index];
            node.record(rewards.of(node.seat));
        }
    }

    /// Marks the path's end, and as many nodes above it as that settles.
    fn prove(&mut self, outcome: Outcome) {
        let mut proof = Some(outcome);
        for (height, &index) in self.path.iter().rev().enumerate() {
            if height > 0 {
                proof = self.tree.deduce(index);
            }
            if proof.is_none() {
                break;
            }
            self.tree.nodes[index].proof = proof;
        }
    }

    /// A chart that never comes to rest refuses the move here, as it does in a match.
    #[inline]
    fn play<P: Runs<G, Event = G::Move>>(
        &mut self,
        child: usize,
        position: &mut Position<G, P>,
    ) -> Step {
        let (before, choice) = (self.rng.clone(), self.tree.nodes[child].choice);
        self.was_sealed = G::View::SECRET && position.rules().seal_for(choice).is_some();
        let played = position.play(choice, self.rng) == Ok(true);
        played.then(|| (child, *self.rng != before))
    }

    fn step_certain<P: Runs<G, Event = G::Move>>(
        &mut self,
        node: usize,
        position: &mut Position<G, P>,
    ) -> Step {
        if self.tree.nodes[node].children().is_empty() {
            // A candidate's guards are asked only when its turn comes; for most it never does.
            position.candidates(&mut self.moves);
            if !self.tree.expand(node, &self.moves, position.seat()) {
                return None;
            }
        }
        loop {
            let parent = &self.tree.nodes[node];
            let untried =
                parent.children().start + usize::from(parent.tried)..parent.children().end;
            if untried.is_empty() {
                break;
            }
            self.tree.nodes.swap(untried.start, untried.start + self.rng.below(untried.len()));
            if let Some(step) = self.play(untried.start, position) {
                self.tree.nodes[node].tried += 1;
                return Some(step);
            }
            self.tree.remove(node, untried.start);
        }
        let parent = &self.tree.nodes[node];
        let (curiosity, children) = (curiosity(parent.visits), parent.children());
        let mut best = (None, f32::MIN);
        for (index, child) in children.clone().zip(&self.tree.nodes[children]) {
            let bound = if child.is_lost() { -1.0 } else { child.bound(curiosity) };
            if bound > best.1 {
                best = (Some(index), bound);
            }
        }
        self.play(best.0?, position)
    }

    fn step_uncertain<P: Runs<G, Event = G::Move>>(
        &mut self,
        node: usize,
        position: &mut Position<G, P>,
    ) -> Step {
        position.legal(&mut self.moves);
        let (seat, children) = (position.seat(), self.tree.nodes[node].children());
        let mut best = (None, f32::MIN);
        for (index, child) in children.clone().zip(&mut self.tree.nodes[children]) {
            let legal = self.moves.iter().position(|&choice| choice == child.choice);
            if let Some(at) = legal.filter(|_| child.seat == seat) {
                self.moves.swap_remove(at);
                child.offers += 1;
                let bound = child.bound(curiosity(child.offers));
                if bound > best.1 {
                    best = (Some(index), bound);
                }
            }
        }
        let untried = self.rng.pick(&self.moves);
        let adopted = untried.and_then(|&choice| self.tree.adopt(node, Node::new(choice, seat)));
        self.play(adopted.or(best.0)?, position)
    }
}
