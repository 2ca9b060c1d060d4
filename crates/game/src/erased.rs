//! A position of any game on any back end, spoken to in tokens.

use std::any::Any;

use turnchart_machine::generated::Numbered;
use turnchart_machine::{
    Agenda, Compiled, Configuration, Endless, EventId, Machine, Notation, Outline, Program,
    Refusal, Runs, StateId, Trigger, WaitId,
};

use crate::desk::{Desk, Lent};
use crate::{Entry, Game, Options, Outcome, Picture, Position, Seat, View};

const RESIGN: &str = "Resign";

/// What a token was read as.
pub(crate) enum Reading<'a> {
    Move(&'a str),
    Resign(Seat),
}

/// Why a token was not played.
pub(crate) enum Failure {
    /// Nothing has changed.
    Refused(Refusal),
    /// It is no move of this game, for these reasons.
    Unreadable(Vec<String>),
    /// The position is no longer sound.
    Endless(Endless),
}

/// A move's kind in the compiled chart, and its token.
pub(crate) type Played = (EventId, String);

pub(crate) trait AnyPosition: Send + Sync {
    fn clone_box(&self) -> Box<dyn AnyPosition>;
    fn rules(&self) -> &dyn Any;
    fn outline(&self) -> &Outline;
    fn leaves(&self) -> Vec<StateId>;
    fn save(&self) -> Configuration;
    fn seat(&self) -> Seat;
    fn outcome(&self) -> Option<Outcome>;
    fn agenda(&self) -> &Agenda;
    fn timing(&mut self) -> (&mut Agenda, &Outline);
    fn next_own_wait(&self) -> Option<(WaitId, Trigger)>;
    fn end_wait(&mut self, wait: WaitId);
    fn legal(&self) -> Vec<String>;
    fn legal_count(&self) -> usize;
    /// A legal move that does not read back as itself from its token.
    fn misread(&self) -> Option<String>;
    /// Fills a `Vec` of the game's moves.
    fn legal_moves(&self, moves: &mut dyn Any);
    /// The candidates of every kind, expected or not.
    fn every_candidate(&self) -> Vec<String>;
    fn play(&mut self, token: Reading<'_>, desk: &mut Desk) -> Result<Played, Failure>;
    fn signal(&mut self, trigger: Trigger, desk: &mut Desk) -> Result<bool, Endless>;
    fn view_json(&self, seat: Option<Seat>) -> Result<String, String>;
    #[cfg(not(target_family = "wasm"))]
    fn perft(&self, depth: usize, rng: &turnchart_machine::Rng) -> Result<u64, Endless>;
}

/// Whether `token` is the notation of a move of any kind, legal or not.
pub(crate) fn reads<G: Game>(token: &str) -> bool {
    let resign = G::Chart::default().outline().event(RESIGN);
    let mut kinds = (0..G::Chart::KINDS.len()).map(EventId::new);
    kinds.any(|kind| Some(kind) != resign && G::Move::read(kind, token).is_some())
}

pub(crate) fn start<G: Game, P>(
    program: P,
    options: &Options,
    desk: &mut Desk,
) -> Result<Box<dyn AnyPosition>, String>
where
    P: Runs<G, Event = G::Move> + Send + Sync + 'static,
{
    let mut rules = G::setup(options, &mut desk.rng)?;
    let mut agenda = Agenda::default();
    let host = &mut Lent { desk, agenda: &mut agenda, outline: program.outline() };
    let machine =
        Machine::start(program.clone(), &mut rules, host).map_err(|endless| endless.to_string())?;
    Ok(Box::new(Position { rules, machine, agenda }))
}

impl<G: Game, P: Runs<G, Event = G::Move>> Position<G, P> {
    /// Two kinds may share a notation, so the one that is legal now wins, then one that is expected.
    fn read(&self, token: &str) -> Result<(G::Move, bool), Failure> {
        let resign = G::Chart::default().outline().event(RESIGN);
        let read =
            |kind: EventId| (Some(kind) != resign).then(|| G::Move::read(kind, token)).flatten();
        let mut candidates = Vec::with_capacity(32);
        let mut readings =
            self.expected_kinds().filter_map(|kind| Some((kind, read(kind)?))).peekable();
        let mut first = None;
        while let Some((kind, reading)) = readings.next() {
            candidates.clear();
            self.rules.candidates(G::Chart::KINDS[kind.index()], &mut candidates);
            let is_candidate = candidates.contains(&reading);
            if is_candidate && (readings.peek().is_none() || self.admits(reading).is_ok()) {
                return Ok((reading, true));
            }
            first = first.or(Some((reading, is_candidate)));
        }
        let kinds =
            || (0..G::Chart::KINDS.len()).map(EventId::new).filter(|&kind| Some(kind) != resign);
        first.or_else(|| Some((kinds().find_map(read)?, false))).ok_or_else(|| {
            let explain =
                |kind| (Some(kind) != resign).then(|| G::Move::explain(kind, token)).flatten();
            let expected: Vec<String> = self.expected_kinds().filter_map(explain).collect();
            Failure::Unreadable(if expected.is_empty() {
                kinds().filter_map(explain).collect()
            } else {
                expected
            })
        })
    }
}

impl<G: Game, P> AnyPosition for Position<G, P>
where
    P: Runs<G, Event = G::Move> + Send + Sync + 'static,
{
    fn clone_box(&self) -> Box<dyn AnyPosition> {
        Box::new(self.clone())
    }

    fn rules(&self) -> &dyn Any {
        &self.rules
    }

    fn outline(&self) -> &Outline {
        self.machine.outline()
    }

    fn leaves(&self) -> Vec<StateId> {
        self.machine.leaves().collect()
    }

    fn save(&self) -> Configuration {
        self.machine.save()
    }

    fn seat(&self) -> Seat {
        self.rules.seat()
    }

    fn outcome(&self) -> Option<Outcome> {
        Position::outcome(self)
    }

    fn agenda(&self) -> &Agenda {
        &self.agenda
    }

    fn timing(&mut self) -> (&mut Agenda, &Outline) {
        (&mut self.agenda, self.machine.outline())
    }

    fn next_own_wait(&self) -> Option<(WaitId, Trigger)> {
        Position::next_own_wait(self)
    }

    fn end_wait(&mut self, wait: WaitId) {
        Position::end_wait(self, wait);
    }

    fn legal(&self) -> Vec<String> {
        let mut moves = Vec::new();
        Position::legal(self, &mut moves);
        moves.iter().map(ToString::to_string).collect()
    }

    fn legal_count(&self) -> usize {
        let mut moves = Vec::with_capacity(32);
        Position::legal(self, &mut moves);
        moves.len()
    }

    fn misread(&self) -> Option<String> {
        let mut moves = Vec::new();
        Position::legal(self, &mut moves);
        let reads_as = |token: &str, own| self.read(token).is_ok_and(|(read, _)| read == own);
        moves.into_iter().find_map(|own| {
            let token = own.to_string();
            let is_word = !token.is_empty() && !token.contains(char::is_whitespace);
            (!is_word || !reads_as(&token, own)).then_some(token)
        })
    }

    fn legal_moves(&self, moves: &mut dyn Any) {
        if let Some(moves) = moves.downcast_mut() {
            Position::legal(self, moves);
        }
    }

    fn every_candidate(&self) -> Vec<String> {
        let mut moves = Vec::new();
        G::Chart::KINDS.iter().for_each(|&kind| self.rules.candidates(kind, &mut moves));
        moves.iter().map(ToString::to_string).collect()
    }

    fn play(&mut self, token: Reading<'_>, desk: &mut Desk) -> Result<Played, Failure> {
        let (chosen, is_candidate) = match token {
            Reading::Move(token) => self.read(token)?,
            Reading::Resign(seat) => {
                let kind = G::Chart::default().outline().event(RESIGN);
                let resignation = kind.and_then(|kind| G::Move::read(kind, &seat.to_string()));
                (
                    resignation.ok_or(Failure::Refused(Refusal::Guard(
                        "nobody can resign in this game",
                    )))?,
                    true,
                )
            }
        };
        let program = self.machine.program().clone();
        let host = &mut Lent { desk, agenda: &mut self.agenda, outline: program.outline() };
        if !is_candidate {
            // The guards may well have a better reason than "it is not in the list".
            let refusal = self.machine.admits(chosen, &self.rules, host).err();
            return Err(Failure::Refused(
                refusal.unwrap_or(Refusal::Guard("it is not a legal move")),
            ));
        }
        self.machine
            .try_send(chosen, &mut self.rules, host)
            .map_err(Failure::Endless)?
            .map_err(Failure::Refused)?;
        Ok((G::Chart::event_id(&chosen), chosen.to_string()))
    }

    fn signal(&mut self, trigger: Trigger, desk: &mut Desk) -> Result<bool, Endless> {
        let program = self.machine.program().clone();
        let host = &mut Lent { desk, agenda: &mut self.agenda, outline: program.outline() };
        self.machine.signal(trigger, &mut self.rules, host)
    }

    fn view_json(&self, seat: Option<Seat>) -> Result<String, String> {
        let view = G::View::of(&self.rules, seat);
        serde_json::to_string(&view)
            .map_err(|error| format!("the view cannot be written as JSON: {error}"))
    }

    #[cfg(not(target_family = "wasm"))]
    fn perft(&self, depth: usize, rng: &turnchart_machine::Rng) -> Result<u64, Endless> {
        Position::perft(self, depth, rng)
    }
}

pub(crate) fn draw<G: Game>(rules: &dyn Any, seat: Option<Seat>, last: Option<&Entry>) -> Picture {
    let view = rules.downcast_ref::<G>().map(|rules| G::View::of(rules, seat));
    view.map(|view| G::draw(&view, last.and_then(Entry::as_move::<G>))).unwrap_or_default()
}

pub(crate) fn invariants<G: Game>(rules: &dyn Any) -> Result<(), String> {
    rules.downcast_ref::<G>().map_or(Ok(()), G::invariants)
}
