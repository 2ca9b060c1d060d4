//! How the explorer chooses its next step.

use turnchart_machine::{Rng, Trace, TransitionId};

use crate::Coverage;
use crate::script::{Step, catch_panic};
use turnchart_game::{HUMAN, Match, Seat, Token};

/// How many moves are tried out before one is chosen.
const TRIED: usize = 16;

/// One game's habit. Uniform play alone seldom reaches a draw, a repetition, or a rare kind of move.
#[derive(Clone, Copy, PartialEq)]
enum Habit {
    Uniform,
    /// Puts off the end.
    Lingering,
    /// Plays again what it has played lately.
    Repeating,
    /// Takes the transitions that it has taken least.
    Curious,
    /// Takes the transitions that it has taken most.
    Settled,
}

pub(super) struct Steering {
    rng: Rng,
    habit: Habit,
    pub known: Coverage,
    /// How often this game has chosen each transition.
    counts: Vec<usize>,
}

/// What trying a token showed.
struct Trial {
    token: String,
    taken: Vec<TransitionId>,
    ends: bool,
    /// Whether it takes a new transition or meets a fault.
    is_find: bool,
}

/// The legal tokens of every seat to act, each with its seat where there are several.
pub(super) fn legal(game: &Match) -> Vec<String> {
    let seats = game.to_act();
    let own = |seat: Seat| {
        let named = (seats.len() > 1).then_some(seat);
        game.legal_for(seat).into_iter().map(move |token| Token::Move(named, &token).to_string())
    };
    seats.iter().copied().flat_map(own).collect()
}

impl Steering {
    pub fn new(mut rng: Rng, known: &Coverage) -> Self {
        use Habit::{Curious, Lingering, Repeating, Settled, Uniform};
        let habit = rng.pick(&[Uniform, Uniform, Lingering, Repeating, Curious, Settled]);
        Self {
            habit: habit.copied().unwrap_or(Uniform),
            rng,
            known: known.clone(),
            counts: Vec::new(),
        }
    }

    pub fn choose(&mut self, game: &Match) -> Vec<Step> {
        if let Some(tour) = self.bot_tour(game) {
            return tour;
        }
        let mut tokens = legal(game);
        tokens.extend(game.next_wait_token());
        self.rng.shuffle(&mut tokens);
        if self.habit == Habit::Repeating && self.rng.below(8) > 0 {
            let lately = &game.log()[game.log().len().saturating_sub(8)..];
            tokens.sort_by_key(|token| lately.iter().all(|entry| entry.token != *token));
        }
        let is_open = game.outline().transition_ids().any(|id| !self.known.has_transition(id));
        let tried = if is_open || self.habit != Habit::Uniform { TRIED } else { 1 };
        let mut trials: Vec<Trial> =
            tokens.into_iter().take(tried).map(|token| self.attempt(game, token)).collect();
        // Resigning would end most games early, so it is only for where it leads somewhere new.
        let resignation =
            (is_open && !game.is_waiting()).then(|| self.attempt(game, "resign".to_owned()));
        trials.extend(resignation.filter(|trial| trial.is_find && !trial.taken.is_empty()));
        self.counts.resize(game.outline().transition_ids().len(), 0);
        let strays = self.rng.below(8) == 0;
        let rank = |trial: &Trial| {
            let rarest = trial.taken.iter().map(|id| self.counts[id.index()]).min().unwrap_or(0);
            let liking = match self.habit {
                Habit::Lingering => usize::from(trial.ends),
                Habit::Curious if !strays => rarest,
                Habit::Settled if !strays => usize::MAX - rarest,
                _ => 0,
            };
            (!trial.is_find, liking)
        };
        // A game that is not stuck has a token to try.
        let Some(chosen) = trials.into_iter().min_by_key(rank) else { return vec![Step::Wait(0)] };
        chosen.taken.iter().for_each(|id| self.counts[id.index()] += 1);
        vec![Step::Play(chosen.token)]
    }

    fn attempt(&self, game: &Match, token: String) -> Trial {
        let mut fork = game.fork();
        let sound = catch_panic(|| fork.apply(&token).is_ok() && fork.invariants().is_ok());
        let taken: Vec<TransitionId> = (fork.take_traces().into_iter())
            .filter_map(|trace| if let Trace::Transition(id) = trace { Some(id) } else { None })
            .collect();
        let is_find = sound != Ok(true) || taken.iter().any(|&id| !self.known.has_transition(id));
        Trial { token, taken, ends: is_find || fork.outcome().is_some(), is_find }
    }

    /// The steps that take the turn through a bot's states and back, where those are new.
    fn bot_tour(&self, game: &Match) -> Option<Vec<Step>> {
        let outline = game.outline();
        let leaves = game.leaves();
        let is_new = |id: TransitionId| {
            let (source, _) = outline.transition_ends(id);
            leaves.contains(&source)
                && matches!(outline.state_name(source), "HumanTurn" | "People")
                && !self.known.has_transition(id)
        };
        let seat = game.seat().filter(|_| outline.transition_ids().any(is_new))?;
        let hand_over = |to: &str| Step::HandOver { seat, to: to.to_owned() };
        let tour = vec![hand_over("random"), Step::BotFails, Step::Retry, hand_over(HUMAN)];
        // A chart may have a `HumanTurn` of its own making, or a timer that comes first.
        let mut trial =
            crate::script::Runner::new(game.clone(), &crate::script::no_bots, None, false);
        tour.iter().all(|step| trial.step(step).is_ok()).then_some(tour)
    }
}
