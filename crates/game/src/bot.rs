//! What a bot is asked, and what it answers. The generic bots are in the `ai` crate.

use serde::{Deserialize, Serialize};
use turnchart_machine::{Agenda, Configuration, Effect, Machine, Rng, Runs, Trigger, WaitId};

use crate::position::SearchHost;
use crate::{Budget, Clock, Game, Outcome, Position, Seat, View};

/// A bot's name and how people are told of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BotInfo {
    /// Its name in seats, links and commands.
    pub name: &'static str,
    /// Its name for people.
    pub title: &'static str,
    /// How it plays, in a line.
    pub about: &'static str,
}

impl BotInfo {
    /// The levels that every game has, from the weakest.
    pub const LEVELS: &[Self] = &[
        Self::new("beginner", "Beginner", "Takes a win that it sees, and overlooks most of yours."),
        Self::new("casual", "Casual", "Looks a move or two ahead, and slips now and then."),
        Self::new("club", "Club player", "Sees short tactics, but not deep plans."),
        Self::new("expert", "Expert", "Searches in earnest, and punishes mistakes."),
        Self::new("master", "Master", "The strongest there is for this game."),
    ];
    /// The other bots that every game has.
    pub(crate) const GENERIC: &[Self] = &[
        Self::new("random", "Random", "Plays any legal move."),
        Self::new("mcts", "Monte Carlo", "Plays out random games, and follows those that go well."),
    ];
    /// What a game gains with an evaluation.
    pub(crate) const EVALUATING: &[Self] =
        &[Self::new("alphabeta", "Alpha-beta", "Looks as far ahead as its time allows.")];

    /// A bot's name, its name for people, and how it plays.
    pub const fn new(name: &'static str, title: &'static str, about: &'static str) -> Self {
        Self { name, title, about }
    }

    /// Whether the framework provides this bot, and not the game's author.
    pub fn is_generic(&self) -> bool {
        let generic = [Self::LEVELS, Self::GENERIC, Self::EVALUATING];
        generic.into_iter().flatten().any(|bot| bot.name == self.name)
    }
}

/// A game's own opponent.
pub trait Bot<G: Game> {
    /// Chooses a move for the seat to act, unless it has none.
    fn think(
        &mut self,
        seen: &Seen<G>,
        clock: &Clock<'_>,
        rng: &mut Rng,
    ) -> Option<Thought<G::Move>>;
}

/// A game as the seat to act sees it.
pub struct Seen<G: Game, P: Runs<G, Event = G::Move> = <G as Game>::Chart> {
    view: G::View,
    machine: Machine<P>,
    agenda: Agenda,
    seat: Seat,
    seats: u8,
}

impl<G: Game, P: Runs<G, Event = G::Move>> Seen<G, P> {
    /// Reads what a question holds, for the chart that it was asked on.
    pub fn new(program: P, question: &Question) -> Result<Self, String> {
        let view = crate::view::read::<G>(&question.view)?;
        let mut machine =
            Machine::restore(program, &question.machine).map_err(|error| error.to_string())?;
        let mut agenda = Agenda::default();
        for &(wait, ms_left) in question
            .waits
            .iter()
            .filter(|(wait, _)| (*wait as usize) < machine.outline().waits.len())
        {
            agenda.apply(
                ms_left.map_or(Effect::Invoke(WaitId(wait)), |ms| {
                    Effect::StartTimer(WaitId(wait), ms)
                }),
            );
        }
        // In search no seat is a bot's, so the chart leaves the bot's turn.
        let rng = &mut Rng::default();
        let rules = &mut view.imagine(rng);
        machine
            .signal(Trigger::Always, rules, &mut SearchHost { rng, agenda: &mut agenda })
            .map_err(|endless| endless.to_string())?;
        let (seat, seats) = question.seat.unwrap_or((rules.seat(), G::SEATS));
        Ok(Self { view, machine, agenda, seat, seats })
    }

    /// What the seat knows.
    pub fn view(&self) -> &G::View {
        &self.view
    }

    /// The seat that is asked.
    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// How many play in this match.
    pub fn seats(&self) -> u8 {
        self.seats
    }

    /// A position that would look like this, with this seat to act. In a game without secrets it
    /// is the real one.
    #[inline]
    pub fn imagine(&self, rng: &mut Rng) -> Position<G, P> {
        let mut rules = self.view.imagine(rng);
        rules.act_as(self.seat);
        Position { rules, machine: self.machine.clone(), agenda: self.agenda.clone() }
    }

    /// A thought, with its move as the token that reads as that move here.
    pub fn answer(&self, thought: Thought<G::Move>) -> Answer {
        thought.map(|choice| self.imagine(&mut Rng::default()).token(choice))
    }

    /// The legal moves.
    pub fn legal(&self) -> Vec<G::Move> {
        let mut moves = Vec::new();
        self.imagine(&mut Rng::default()).legal(&mut moves);
        moves
    }
}

/// What perfect play leads to, for the seat to act.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Proof {
    /// It loses.
    Loss,
    /// It draws.
    Draw,
    /// It wins.
    Win,
}

impl Proof {
    /// What an outcome is to a seat.
    #[inline]
    pub fn of(outcome: Outcome, seat: Seat) -> Self {
        match outcome {
            Outcome::Drawn => Self::Draw,
            _ if outcome.is_won_by(seat) => Self::Win,
            _ => Self::Loss,
        }
    }
}

/// A bot's choice, and what it found out on the way.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Thought<M> {
    /// The move.
    pub choice: M,
    /// How many simulations or positions it took.
    pub iterations: u64,
    /// The position's value, if it was proved.
    pub proof: Option<Proof>,
    /// The seat's expected score in percent, a draw counting half, if the bot has an opinion.
    pub chance: Option<u8>,
}

impl<M> Thought<M> {
    /// A move that took no search.
    pub fn new(choice: M) -> Self {
        Self { choice, iterations: 0, proof: None, chance: None }
    }

    /// This thought, after so many simulations or positions.
    pub fn counted(self, iterations: u64) -> Self {
        Self { iterations, ..self }
    }

    /// This thought, expecting this share of a win, from 0 to 1. Only a proof gives 0 or 100 percent.
    pub fn expecting(self, share: f32) -> Self {
        Self { chance: Some((share * 100.0 + 0.5).clamp(1.0, 99.0) as u8), ..self }
    }

    /// This thought, with the position's value proved.
    pub fn proved(self, proof: Proof) -> Self {
        Self { proof: Some(proof), chance: Some(proof as u8 * 50), ..self }
    }

    /// The same thought, with its move in another form.
    pub fn map<N>(self, convert: impl FnOnce(M) -> N) -> Thought<N> {
        Thought {
            choice: convert(self.choice),
            iterations: self.iterations,
            proof: self.proof,
            chance: self.chance,
        }
    }
}

/// All that a bot is told, in a form that can be sent to another thread or a worker.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Question {
    /// The game's name.
    pub game: String,
    /// The bot's name.
    pub bot: String,
    /// What it may spend.
    pub budget: Budget,
    /// The seed of its own choices.
    pub seed: u64,
    /// The chart's text, if the match runs on an edited one.
    pub chart: Option<String>,
    /// The seat that is asked, and how many there are.
    #[serde(default)]
    pub(crate) seat: Option<(Seat, u8)>,
    pub(crate) view: String,
    pub(crate) machine: Configuration,
    pub(crate) waits: Vec<(u32, Option<u32>)>,
}

/// A bot's thought, with its move as a token.
pub type Answer = Thought<String>;
