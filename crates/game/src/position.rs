//! A game's rules and its machine: all that search needs, and nothing about who is playing.

use turnchart_chart::limits;
use turnchart_machine::{
    Agenda, Compiled, Effect, Endless, EventId, Host, Machine, Program, Refusal, Rng, Runs,
    Trigger, WaitId,
};

use crate::host::{GOES_ON, TOGETHER, has_tag, is_bots};
use crate::{Game, Options, Outcome, Seat, Seats, Standings};

/// A moment in a game. `P` is the back end: the game's compiled chart, or an interpreter bound to it.
///
/// No time passes here. Where the chart waits and no seat has a move, the wait ends at once.
#[derive(Clone)]
pub struct Position<G: Game, P: Runs<G, Event = G::Move> = <G as Game>::Chart> {
    pub(crate) rules: G,
    pub(crate) machine: Machine<P>,
    pub(crate) agenda: Agenda,
}

/// The host in search. To it no seat is a bot's, which costs nothing.
pub(crate) struct SearchHost<'a> {
    pub rng: &'a mut Rng,
    pub agenda: &'a mut Agenda,
}

impl<G> Host<G> for SearchHost<'_> {
    #[inline]
    fn rng(&mut self) -> &mut Rng {
        self.rng
    }

    fn effect(&mut self, effect: Effect) {
        self.agenda.apply(effect);
    }
}

impl<G: Game> Position<G> {
    /// The start of a game, on its compiled chart.
    pub fn start(options: &Options, rng: &mut Rng) -> Result<Self, String> {
        let mut options = options.clone();
        options.seats = if options.seats == 0 { G::SEATS } else { options.seats };
        let mut rules = G::setup(&options, rng)?;
        let mut agenda = Agenda::default();
        let machine = Machine::start(
            G::Chart::default(),
            &mut rules,
            &mut SearchHost { rng, agenda: &mut agenda },
        );
        let mut position =
            Self { rules, machine: machine.map_err(|endless| endless.to_string())?, agenda };
        position.turn_to_lowest();
        position.skip_waiting(rng).map_err(|endless| endless.to_string())?;
        Ok(position)
    }
}

impl<G: Game, P: Runs<G, Event = G::Move>> Position<G, P> {
    /// What is on the table.
    #[inline]
    pub fn rules(&self) -> &G {
        &self.rules
    }

    /// The active states.
    #[inline]
    pub fn machine(&self) -> &Machine<P> {
        &self.machine
    }

    /// The seat that decides next. Where several may, search lets them choose from the lowest up.
    #[inline]
    pub fn seat(&self) -> Seat {
        self.rules.seat()
    }

    /// The seats that may move, in a state that includes `together.ron`; elsewhere none.
    #[inline]
    pub fn acting_together(&self) -> Seats {
        // A game that has no such state gives none, and the optimiser drops the rest.
        let seats = self.rules.seats_to_act();
        if !seats.is_empty() && self.machine.has_tag(TOGETHER) { seats } else { Seats::NONE }
    }

    /// After each step, so that the order in which seats moved leaves no mark.
    #[inline]
    pub(crate) fn turn_to_lowest(&mut self) {
        if let Some(lowest) = self.acting_together().iter().next() {
            self.rules.act_as(lowest);
        }
    }

    /// How the game ended, once an active leaf is final.
    #[inline]
    pub fn outcome(&self) -> Option<Outcome> {
        self.is_over().then(|| self.rules.outcome())
    }

    /// The scores and ranks so far, in a game that has them.
    #[inline]
    pub fn standings(&self) -> Option<Standings> {
        self.rules.standings()
    }

    #[inline]
    fn is_over(&self) -> bool {
        self.machine.is_at_final() && !goes_on(self.machine.clone())
    }

    /// The compiled chart's ids of the events that the active states have transitions for.
    #[inline]
    pub(crate) fn expected_kinds(&self) -> impl Iterator<Item = EventId> {
        self.machine
            .expected_events()
            .filter_map(|event| self.machine.program().compiled_event(event))
    }

    /// Fills `moves` with the candidates for the events that the active states expect.
    #[inline(always)]
    pub fn candidates(&self, moves: &mut Vec<G::Move>) {
        moves.clear();
        if !self.is_over() {
            for kind in self.expected_kinds() {
                self.rules.candidates(G::Chart::KINDS[kind.index()], moves);
            }
        }
    }

    /// Whether the chart takes a candidate, or why not.
    #[inline]
    pub fn admits(&self, candidate: G::Move) -> Result<(), Refusal> {
        self.machine.admits(candidate, &self.rules, &mut Rng::default())
    }

    /// Fills `moves` with the legal moves.
    #[inline]
    pub fn legal(&self, moves: &mut Vec<G::Move>) {
        self.candidates(moves);
        moves.retain(|&candidate| self.admits(candidate).is_ok());
    }

    /// Plays a candidate if the chart takes it, and tells whether it did.
    #[inline]
    pub fn play(&mut self, candidate: G::Move, rng: &mut Rng) -> Result<bool, Endless> {
        self.play_inline(candidate, rng)
    }

    /// A playout has its own copy of the chart's step, and makes no call for a move.
    #[inline(always)]
    fn play_inline(&mut self, candidate: G::Move, rng: &mut Rng) -> Result<bool, Endless> {
        let host = &mut SearchHost { rng, agenda: &mut self.agenda };
        let played = self.machine.try_send(candidate, &mut self.rules, host)?.is_ok();
        if played {
            self.turn_to_lowest();
            if !self.agenda.pending().is_empty() {
                self.skip_waiting(rng)?;
            }
        }
        Ok(played)
    }

    /// Plays one of the legal moves, each as likely as any other, unless there is none.
    /// `scratch` only saves allocations.
    #[inline(always)]
    pub fn play_random(
        &mut self,
        scratch: &mut Vec<G::Move>,
        rng: &mut Rng,
    ) -> Result<Option<G::Move>, Endless> {
        self.candidates(scratch);
        while !scratch.is_empty() {
            let index = rng.below(scratch.len());
            if self.play_inline(scratch[index], rng)? {
                return Ok(Some(scratch[index]));
            }
            scratch.swap_remove(index);
        }
        Ok(None)
    }

    /// Counts the sequences of `depth` moves from here.
    pub fn perft(&self, depth: usize, rng: &Rng) -> Result<u64, Endless> {
        self.count(&mut vec![Vec::new(); depth], rng)
    }

    fn count(&self, lists: &mut [Vec<G::Move>], rng: &Rng) -> Result<u64, Endless> {
        let Some((moves, deeper)) = lists.split_first_mut() else { return Ok(1) };
        self.candidates(moves);
        if deeper.is_empty() {
            return Ok(
                moves.iter().filter(|&&candidate| self.admits(candidate).is_ok()).count() as u64
            );
        }
        let mut total = 0;
        for &candidate in &*moves {
            let (mut next, mut rng) = (self.clone(), rng.clone());
            if next.play(candidate, &mut rng)? {
                total += next.count(deeper, &rng)?;
            }
        }
        Ok(total)
    }

    /// How the game's own next wait will end: an invocation, or else the earliest timer.
    pub(crate) fn next_own_wait(&self) -> Option<(WaitId, Trigger)> {
        let outline = self.machine.outline();
        let own = self.agenda.pending().iter().filter(|pending| !is_bots(outline, pending.wait));
        let wait = own.min_by_key(|pending| pending.ms_left).filter(|_| !self.is_over())?.wait;
        let succeeds = outline.invocation_src(wait).is_none_or(|src| self.rules.invoke(src));
        Some((wait, if succeeds { Trigger::Finished(wait) } else { Trigger::Failed(wait) }))
    }

    /// Takes a wait off the agenda, after bringing time to the moment at which it is due.
    pub(crate) fn end_wait(&mut self, wait: WaitId) {
        let due = self
            .agenda
            .pending()
            .iter()
            .find(|pending| pending.wait == wait)
            .and_then(|pending| pending.ms_left);
        self.agenda.elapse(due.unwrap_or(0).into());
        self.agenda.end(wait);
    }

    #[cold]
    pub(crate) fn skip_waiting(&mut self, rng: &mut Rng) -> Result<(), Endless> {
        let mut moves = Vec::new();
        for _ in 0..limits::ROUNDS {
            let Some((wait, trigger)) = self.next_own_wait() else { break };
            self.legal(&mut moves);
            if !moves.is_empty() {
                break;
            }
            self.end_wait(wait);
            self.machine.signal(
                trigger,
                &mut self.rules,
                &mut SearchHost { rng, agenda: &mut self.agenda },
            )?;
            self.turn_to_lowest();
        }
        Ok(())
    }
}

/// Whether the final states that are active end no more than their regions.
#[cold]
fn goes_on<P: Program>(machine: Machine<P>) -> bool {
    !machine.is_done()
        && machine.final_leaves().all(|leaf| has_tag(machine.outline(), leaf, GOES_ON))
}
