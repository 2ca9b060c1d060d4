//! A position of any game on any back end, spoken to in tokens.

use std::any::Any;

use turnchart_machine::{
    Agenda, Compiled, Configuration, Endless, EventId, Machine, Notation, Outline, Program,
    Refusal, Rng, Runs, StateId, Trigger, WaitId,
};

use crate::host::{Context, MatchHost, RESIGN};
use crate::reading::kind_of;
use crate::{Entry, Game, Options, Outcome, Picture, Position, Seal, Seat, Seats, Standings, View};

/// Why a token was not played.
pub(crate) enum Failure {
    /// Nothing has changed.
    Refused(Refusal),
    /// It is no move of this game, for these reasons.
    Unreadable(Vec<String>),
    /// The position is no longer sound.
    Endless(Endless),
}

/// A move that was played.
pub(crate) struct Played {
    pub kind: EventId,
    pub token: String,
    pub seal: Option<Seal>,
}

pub(crate) trait AnyPosition: Send + Sync {
    fn clone_box(&self) -> Box<dyn AnyPosition>;
    fn rules(&self) -> &dyn Any;
    fn outline(&self) -> &Outline;
    fn leaves(&self) -> Vec<StateId>;
    fn expects(&self, event: EventId) -> bool;
    fn save(&self) -> Configuration;
    fn seat(&self) -> Seat;
    fn acting_together(&self) -> Seats;
    fn act_as(&mut self, seat: Seat);
    fn outcome(&self) -> Option<Outcome>;
    fn standings(&self) -> Option<Standings>;
    fn text(&self) -> Option<String>;
    fn agenda(&self) -> &Agenda;
    fn timing(&mut self) -> (&mut Agenda, &Outline);
    fn next_own_wait(&self) -> Option<(WaitId, Trigger)>;
    fn end_wait(&mut self, wait: WaitId);
    /// Each legal move's kind and token.
    fn legal(&self) -> Vec<(EventId, String)>;
    fn legal_count(&self) -> usize;
    fn is_open_ended(&self) -> bool;
    /// Fills a `Vec` of the game's moves.
    fn legal_moves(&self, moves: &mut dyn Any);
    /// The candidates of every kind, expected or not.
    fn every_candidate(&self) -> Vec<String>;
    fn play(&mut self, text: &str, context: &mut Context) -> Result<Played, Failure>;
    fn resign(&mut self, seat: Seat, context: &mut Context) -> Result<(), Failure>;
    fn signal(&mut self, trigger: Trigger, context: &mut Context) -> Result<bool, Endless>;
    fn view_json(&self, seat: Option<Seat>) -> Result<String, String>;
    fn draw(&self, seat: Option<Seat>, last: Option<&Entry>) -> Picture;
    fn invariants(&self) -> Result<(), String>;
    /// Replaces the table with one that is imagined from a view, and the active states too, if
    /// their paths are given.
    fn imagine(
        &mut self,
        view: &str,
        states: Option<&[String]>,
        rng: &mut Rng,
    ) -> Result<(), String>;
    #[cfg(not(target_family = "wasm"))]
    fn perft(&self, depth: usize, rng: &Rng) -> Result<u64, Endless>;
}

pub(crate) fn start<G: Game, P>(
    program: P,
    options: &Options,
    context: &mut Context,
) -> Result<Box<dyn AnyPosition>, String>
where
    P: Runs<G, Event = G::Move> + Send + Sync + 'static,
{
    let mut rules = G::setup(options, &mut context.rng)?;
    let mut agenda = Agenda::default();
    let host = &mut MatchHost { context, agenda: &mut agenda, outline: program.outline() };
    let machine =
        Machine::start(program.clone(), &mut rules, host).map_err(|endless| endless.to_string())?;
    let mut position = Position { rules, machine, agenda };
    position.turn_to_lowest();
    Ok(Box::new(position))
}

impl<G: Game, P: Runs<G, Event = G::Move>> Position<G, P> {
    fn legal_list(&self) -> Vec<G::Move> {
        let mut moves = Vec::with_capacity(32);
        self.legal(&mut moves);
        moves
    }

    fn send(
        &mut self,
        play: G::Move,
        is_offered: bool,
        context: &mut Context,
    ) -> Result<(), Failure> {
        let program = self.machine.program().clone();
        let host = &mut MatchHost { context, agenda: &mut self.agenda, outline: program.outline() };
        let sent = if is_offered {
            self.machine.try_send(play, &mut self.rules, host).map_err(Failure::Endless)?
        } else {
            // The guards may well have a better reason than "it is not in the list".
            let admitted = self.machine.admits(play, &self.rules, host);
            admitted.and(Err(Refusal::Guard("it is not a legal move")))
        };
        sent.map(|()| self.turn_to_lowest()).map_err(Failure::Refused)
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

    fn expects(&self, event: EventId) -> bool {
        self.machine.expected_events().any(|own| own == event)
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

    fn acting_together(&self) -> Seats {
        Position::acting_together(self)
    }

    fn act_as(&mut self, seat: Seat) {
        self.rules.act_as(seat);
    }

    fn standings(&self) -> Option<Standings> {
        self.rules.standings()
    }

    fn text(&self) -> Option<String> {
        self.rules.write_position()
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

    fn legal(&self) -> Vec<(EventId, String)> {
        self.legal_list().into_iter().map(|play| (kind_of::<G>(&play), self.token(play))).collect()
    }

    fn legal_count(&self) -> usize {
        self.legal_list().len()
    }

    fn is_open_ended(&self) -> bool {
        Position::is_open_ended(self)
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

    fn play(&mut self, text: &str, context: &mut Context) -> Result<Played, Failure> {
        let (play, is_offered) = self.read(text).map_err(Failure::Unreadable)?;
        let seal = is_offered.then(|| self.rules.seal_for(play)).flatten();
        let played = Played { kind: kind_of::<G>(&play), token: self.token(play), seal };
        self.send(play, is_offered, context).map(|()| played)
    }

    fn resign(&mut self, seat: Seat, context: &mut Context) -> Result<(), Failure> {
        let kind = G::Chart::default().outline().event(RESIGN);
        let resignation = kind.and_then(|kind| G::Move::read(kind, &seat.to_string()));
        let nobody = Failure::Refused(Refusal::Guard("nobody can resign in this game"));
        self.send(resignation.ok_or(nobody)?, true, context)
    }

    fn signal(&mut self, trigger: Trigger, context: &mut Context) -> Result<bool, Endless> {
        let program = self.machine.program().clone();
        let host = &mut MatchHost { context, agenda: &mut self.agenda, outline: program.outline() };
        self.machine.signal(trigger, &mut self.rules, host).inspect(|_| self.turn_to_lowest())
    }

    fn view_json(&self, seat: Option<Seat>) -> Result<String, String> {
        let view = G::View::of(&self.rules, seat);
        serde_json::to_string(&view)
            .map_err(|error| format!("the view cannot be written as JSON: {error}"))
    }

    fn draw(&self, seat: Option<Seat>, last: Option<&Entry>) -> Picture {
        G::draw(&G::View::of(&self.rules, seat), last.and_then(Entry::as_move::<G>))
    }

    fn invariants(&self) -> Result<(), String> {
        self.rules.invariants()
    }

    fn imagine(
        &mut self,
        view: &str,
        states: Option<&[String]>,
        rng: &mut Rng,
    ) -> Result<(), String> {
        self.rules = crate::view::read::<G>(view)?.imagine(rng);
        if let Some(states) = states {
            let (program, saved) =
                (self.machine.program().clone(), self.machine.save().with_active(states));
            self.machine = Machine::restore(program, &saved).map_err(|error| error.to_string())?;
            self.agenda = Agenda::default();
        }
        self.turn_to_lowest();
        Ok(())
    }

    #[cfg(not(target_family = "wasm"))]
    fn perft(&self, depth: usize, rng: &Rng) -> Result<u64, Endless> {
        Position::perft(self, depth, rng)
    }
}
