//! Alpha-beta: iterative deepening, a principal variation, a transposition table, and less depth
//! for late moves.

mod position;
mod table;

use turnchart_game::{Clock, Proof, Thought};
use turnchart_machine::Rng;

use position::{LABELS, Ranked};
pub use position::{Moves, Searchable};
use table::{Entry, Table};

/// A win at once. One that is further away scores a point less for each decision.
const WIN: i32 = 30_000;
/// Scores beyond this are proved.
const PROVED: i32 = WIN - 1_000;
const DEEPEST: u8 = 100;
const NO_LABEL: u16 = u16::MAX;

/// The best move that looking at most `depth` decisions ahead finds in the time, unless there is none.
///
/// `earlier` has the keys of the positions that the game has been through. The first decision is
/// searched whatever the clock says, and `rng` chooses among equal moves.
pub fn search<S: Searchable>(
    root: &S,
    earlier: &[u64],
    depth: u8,
    clock: &Clock<'_>,
    rng: &mut Rng,
) -> Option<Thought<S::Move>> {
    let mut moves = Moves { stack: Vec::new(), is_partial: false };
    root.moves(u8::MAX, &mut moves);
    rng.shuffle(&mut moves.stack);
    moves.stack.sort_by_key(|ranked| -ranked.promise);
    let is_partial = moves.is_partial;
    let mut children: Vec<(S::Move, S)> = (moves.stack.drain(..))
        .filter_map(|Ranked { choice, .. }| Some((choice, root.after(choice)?)))
        .collect();
    let mut searcher = Searcher {
        clock,
        table: Table::new(clock, depth),
        moves,
        history: vec![[0; 2]; LABELS],
        killers: [[NO_LABEL; 2]; 256],
        line: earlier.iter().copied().chain([root.key()]).collect(),
        nodes: 0,
        guesses: 0,
        may_stop: false,
    };
    let mut thought = Thought::new(children.first()?.0);
    for depth in 1..=depth.clamp(1, DEEPEST) {
        searcher.guesses = is_partial.into();
        let (score, is_finished) = searcher.root(root, &mut children, depth);
        // The table forgets, so a deeper search may miss the proof that an earlier one found.
        if thought.proof.is_some() && score.is_none_or(|score| score.abs() < PROVED) {
            break;
        }
        thought.choice = children[0].0;
        let Some(score) = score.filter(|&score| is_finished || score > -PROVED) else { break };
        thought = thought.expecting(share(score));
        if score > PROVED {
            thought = thought.proved(Proof::Win);
        } else if score < -PROVED && !is_partial {
            thought = thought.proved(Proof::Loss);
        } else if is_finished && searcher.guesses == 0 {
            thought = thought.proved(Proof::Draw);
        }
        // A win found past the depth, in the table, may not be the shortest, and so make no progress.
        let is_settled = thought.proof == Some(Proof::Draw) || WIN - score.abs() <= depth.into();
        if !is_finished || is_settled {
            break;
        }
        searcher.may_stop = true;
    }
    Some(thought.counted(searcher.nodes))
}

/// The share of a win that a score stands for: 66% at 100, 85% at 300, 98% at 1,000.
fn share(score: i32) -> f32 {
    0.5 + 0.5 * score as f32 / ((score * score + 300 * 300) as f32).sqrt()
}

struct Searcher<'a, M> {
    clock: &'a Clock<'a>,
    table: Table,
    moves: Moves<M>,
    /// For each label and side, how often it has refuted a move lately.
    history: Vec<[i16; 2]>,
    /// For each ply, the last two labels that did.
    killers: [[u16; 2]; 256],
    /// The keys of the positions that led here.
    line: Vec<u64>,
    nodes: u64,
    /// How often a line has ended before the game did.
    guesses: u64,
    may_stop: bool,
}

/// The scores between which the exact one matters.
#[derive(Clone, Copy)]
struct Window(i32, i32);

/// The best of a position's moves. Without a label, it had none.
struct Best {
    score: i32,
    label: u16,
    is_partial: bool,
}

impl<M: Copy> Searcher<'_, M> {
    /// Brings the best child to the front. Gives its score, and whether all children were searched.
    fn root<S: Searchable<Move = M>>(
        &mut self,
        root: &S,
        children: &mut [(M, S)],
        depth: u8,
    ) -> (Option<i32>, bool) {
        let mut best = None;
        for index in 0..children.len() {
            let window = Window(best.unwrap_or(-WIN), WIN);
            let Some(score) = self.try_move(root, &children[index].1, index, depth, 0, window)
            else {
                return (best, false);
            };
            if best.is_none_or(|best| score > best) {
                best = Some(score);
                children[..=index].rotate_right(1);
            }
        }
        (best, true)
    }

    /// The score of the move to `next`, which is the parent's `tried`th; none once time is up.
    #[inline(always)]
    fn try_move<S: Searchable<Move = M>>(
        &mut self,
        parent: &S,
        next: &S,
        tried: usize,
        depth: u8,
        ply: u8,
        Window(alpha, beta): Window,
    ) -> Option<i32> {
        let is_same_side = next.side() == parent.side();
        let full = if next.is_mid_turn() { depth } else { depth - 1 };
        let mut look = |depth, beta: i32| {
            if is_same_side {
                self.visit(next, depth, ply + 1, Window(alpha, beta))
            } else {
                self.visit(next, depth, ply + 1, Window(-beta, -alpha)).map(|score| -score)
            }
        };
        if tried == 0 {
            return look(full, beta);
        }
        let is_late = tried >= 3 && depth >= 3 && !next.is_mid_turn() && alpha > -PROVED;
        if is_late {
            let less = (tried.ilog2() * (depth.ilog2() + 1) / 4).max(1) as u8;
            let score = look(full.saturating_sub(less).max(1), alpha + 1)?;
            if score <= alpha {
                return Some(score);
            }
        }
        let score = look(full, alpha + 1)?;
        if score > alpha && score < beta { look(full, beta) } else { Some(score) }
    }

    fn visit<S: Searchable<Move = M>>(
        &mut self,
        position: &S,
        depth: u8,
        ply: u8,
        Window(floor, beta): Window,
    ) -> Option<i32> {
        self.nodes += 1;
        if let Some(result) = position.result() {
            let win = WIN - i32::from(ply);
            return Some([-win, position.draw_score(), win][result as usize]);
        }
        if depth == 0 || ply >= 2 * DEEPEST {
            self.guesses += 1;
            return Some(position.score());
        }
        if self.may_stop && self.clock.is_spent(self.nodes) {
            return None;
        }
        let key = position.key();
        if self.line.contains(&key) {
            self.guesses += 1;
            return Some(position.draw_score());
        }
        // The table counts a win's distance from its position, and the search from the root.
        let distance = |score: i32| i32::from(ply) * (score / PROVED);
        let table_key = key ^ position.circumstances();
        let known = self.table.get(table_key);
        if let Some(entry) = known.filter(|entry| entry.is_whole || entry.depth >= depth) {
            let score = i32::from(entry.score) - distance(entry.score.into());
            if (entry.is_floor || score <= floor) && (entry.is_ceiling || score >= beta) {
                self.guesses += u64::from(!entry.is_whole);
                return Some(score);
            }
        }

        let is_shallow = depth <= 3 && beta == floor + 1 && beta.abs() < PROVED;
        if let Some(margin) = S::MARGIN.filter(|_| is_shallow && !position.is_mid_turn()) {
            let least = position.score() - margin * i32::from(depth);
            if least >= beta {
                self.guesses += 1;
                return Some(least);
            }
        }

        let (guesses, first) = (self.guesses, known.map_or(NO_LABEL, |entry| entry.best));
        self.line.push(key);
        let mut found = self.try_moves(position, depth, depth, ply, first, Window(floor, beta))?;
        if found.is_partial && found.score < -PROVED {
            // One of the moves that were left out may be the only defence.
            found = self.try_moves(position, u8::MAX, depth, ply, first, Window(floor, beta))?;
        }
        self.line.pop();
        self.guesses += u64::from(found.is_partial || found.label == NO_LABEL);
        if found.label == NO_LABEL {
            return Some(position.score());
        }
        let best = if found.is_partial { found.score.max(1 - PROVED) } else { found.score };
        let entry = Entry {
            score: (best + distance(best)) as i16,
            best: if best > floor { found.label } else { first },
            depth,
            is_floor: best > floor,
            is_ceiling: best < beta,
            is_whole: self.guesses == guesses,
        };
        self.table.put(table_key, entry);
        Some(best)
    }

    /// Searches, to `depth`, the moves that the position offers for `breadth`.
    #[inline]
    fn try_moves<S: Searchable<Move = M>>(
        &mut self,
        position: &S,
        breadth: u8,
        depth: u8,
        ply: u8,
        first: u16,
        Window(floor, beta): Window,
    ) -> Option<Best> {
        let start = self.moves.stack.len();
        self.moves.is_partial = false;
        position.moves(breadth, &mut self.moves);
        self.rank(start, position.side(), ply, first);
        let mut best = Best { score: -WIN, label: NO_LABEL, is_partial: self.moves.is_partial };
        let mut tried = 0;
        for index in start..self.moves.stack.len() {
            let Ranked { choice, label, .. } = self.take_next(index, depth > 1 || tried < 4);
            let Some(next) = position.after(choice) else { continue };
            let window = Window(floor.max(best.score), beta);
            let score = self.try_move(position, &next, tried, depth, ply, window)?;
            tried += 1;
            if score > best.score {
                (best.score, best.label) = (score, label);
                if score >= beta {
                    self.reward(start..index, label, position.side(), depth, ply);
                    break;
                }
            }
        }
        self.moves.stack.truncate(start);
        Some(best)
    }

    #[inline]
    fn rank(&mut self, start: usize, side: bool, ply: u8, first: u16) {
        let [killer, former] = self.killers[usize::from(ply)];
        for Ranked { label, promise, .. } in &mut self.moves.stack[start..] {
            *promise += i32::from(self.history[usize::from(*label)][usize::from(side)] >> 6)
                + i32::from(*label == first) * WIN * 4
                + i32::from(*label == killer) * 90
                + i32::from(*label == former) * 60;
        }
    }

    /// Sorts as it goes, since most positions are settled by their first moves.
    #[inline]
    fn take_next(&mut self, index: usize, is_worth_sorting: bool) -> Ranked<M> {
        let rest = &mut self.moves.stack[index..];
        if is_worth_sorting {
            let mut top = (0, rest[0].promise);
            for (at, ranked) in rest.iter().enumerate() {
                if ranked.promise > top.1 {
                    top = (at, ranked.promise);
                }
            }
            rest.swap(0, top.0);
        }
        rest[0]
    }

    /// Notes that `label` refuted a move, and that those tried before it did not.
    #[inline]
    fn reward(
        &mut self,
        failed: std::ops::Range<usize>,
        label: u16,
        side: bool,
        depth: u8,
        ply: u8,
    ) {
        let killers = &mut self.killers[usize::from(ply)];
        if killers[0] != label {
            *killers = [label, killers[0]];
        }
        let weight = (i32::from(depth).pow(2) * 16).min(1_024);
        let failures = self.moves.stack[failed].iter().map(|ranked| (ranked.label, -weight));
        for (label, change) in failures.chain([(label, weight)]) {
            let count = &mut self.history[usize::from(label)][usize::from(side)];
            *count += (change - i32::from(*count) * weight / 4_096) as i16;
        }
    }
}
