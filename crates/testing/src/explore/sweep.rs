//! Finds what only a long run of unlikely moves leads to, such as seven captures in nine turns.
//!
//! Games go forward side by side, a token at a time. Those in which each seat has taken each
//! transition equally often are one kind, and only the kinds that random play would reach
//! least often go on.

use std::collections::BTreeMap;

use turnchart_game::Match;
use turnchart_machine::{Rng, Trace};

use super::steer::legal;
use crate::Coverage;

/// How many games go on, and of how many kinds.
const GAMES: usize = 180;
const KINDS: usize = 6;
/// How many of a position's moves are tried.
const MOVES: usize = 24;
/// How many are tried in all.
const TRIES: usize = 100_000;

/// For each seat and transition that has been taken, how often.
type Kind = BTreeMap<(usize, usize), u32>;

/// The games of one kind, each with the tokens that led to it.
#[derive(Default)]
struct Group {
    games: Vec<(Match, Vec<String>)>,
    /// How likely random play is to give one.
    chance: f64,
}

/// Tokens from `start`, of which the last takes a transition that is not `known`.
pub(super) fn opening(start: Match, known: &Coverage, rng: &mut Rng) -> Option<Vec<String>> {
    start.outline().transition_ids().find(|&id| !known.has_transition(id))?;
    let mut groups = vec![(Kind::new(), Group { games: vec![(start, Vec::new())], chance: 1.0 })];
    let mut tries = 0;
    while !groups.is_empty() && tries < TRIES {
        let mut steps = Vec::new();
        for (kind, group) in &groups {
            let games = &group.games[..group.games.len().min(GAMES / groups.len())];
            for way in games {
                let mut tokens = legal(&way.0);
                tokens.extend(way.0.next_wait_token());
                rng.shuffle(&mut tokens);
                tokens.truncate(MOVES);
                let chance = group.chance / (games.len() * tokens.len()) as f64;
                steps.extend(tokens.into_iter().map(|token| (kind, way, token, chance)));
            }
        }
        rng.shuffle(&mut steps);
        tries += steps.len();
        let mut next = BTreeMap::<Kind, Group>::new();
        for (kind, (game, tokens), token, chance) in steps {
            let (mut kind, mut fork, seat) =
                (kind.clone(), game.fork(), game.seat().unwrap_or_default());
            fork.apply(&token).ok()?;
            let way = || [&tokens[..], std::slice::from_ref(&token)].concat();
            for trace in fork.take_traces() {
                let Trace::Transition(id) = trace else { continue };
                if !known.has_transition(id) {
                    return Some(way());
                }
                *kind.entry((seat.index(), id.index())).or_default() += 1;
            }
            if fork.outcome().is_none() {
                let group = next.entry(kind).or_default();
                group.chance += chance;
                group.games.extend((group.games.len() < GAMES).then(|| (fork, way())));
            }
        }
        groups = next.into_iter().collect();
        groups.sort_by(|(_, one), (_, other)| one.chance.total_cmp(&other.chance));
        groups.truncate(KINDS);
    }
    None
}
