//! A match: a position, who plays it, and the log that it can be rebuilt from.

use std::sync::Arc;

use turnchart_chart::Chart;
use turnchart_machine::{Interpreter, Outline, Rng, StateId, Trace};

use crate::definition::Started;
use crate::erased::{self, AnyPosition};
use crate::host::Context;
use crate::setup::Checked;
use crate::{
    Definition, Entry, Game, Options, Outcome, Picture, Ruling, Seat, Seats, Setup, SetupError,
    Standings, Ticket, TimeControl, View,
};

type Start = Arc<dyn Fn(&Options, &mut Context) -> Started + Send + Sync>;

/// A game in play, of any [`Game`] on either back end. A refused token changes nothing.
pub struct Match {
    definition: Definition,
    start: Start,
    /// The chart's text, unless it is the compiled one.
    pub(crate) edited: Option<Arc<str>>,
    pub(crate) setup: Setup,
    clock: Option<TimeControl>,
    has_chance: bool,
    pub(crate) position: Box<dyn AnyPosition>,
    pub(crate) context: Context,
    /// The tokens played, then those that were undone.
    pub(crate) log: Vec<Entry>,
    pub(crate) ply: usize,
    pub(crate) checkpoints: Vec<(Arc<dyn AnyPosition>, Rng)>,
    /// Whether a seat has changed hands, so that a checkpoint may be in the wrong kind of turn.
    pub(crate) reseated: bool,
    /// Changes whenever the position is replaced, so that no earlier ticket fits.
    pub(crate) epoch: u64,
}

impl Match {
    /// Starts a match on the game's compiled chart.
    pub fn new(definition: Definition, setup: Setup) -> Result<Self, SetupError> {
        Self::begin(definition, Arc::new(definition.start), setup, None)
    }

    /// Starts a match of `G` on another chart, through the interpreter and `G`'s guards and actions.
    pub fn on_chart<G: Game>(chart: Chart, setup: Setup) -> Result<Self, SetupError> {
        let edited = chart.sources().first().map(|source| source.text.as_str().into());
        let program =
            Interpreter::<G::Chart>::bind(chart).map_err(|error| SetupError(error.to_string()))?;
        let start = move |options: &Options, context: &mut Context| {
            erased::start::<G, _>(program.clone(), options, context)
        };
        Ok(Self { edited, ..Self::begin(Definition::of::<G>(), Arc::new(start), setup, None)? })
    }

    /// Starts a new match of the same game on the same chart.
    pub fn restart(&self, setup: Setup) -> Result<Self, SetupError> {
        let begun =
            Self::begin(self.definition, Arc::clone(&self.start), setup, self.context.pace)?;
        Ok(Self { edited: self.edited.clone(), ..begun })
    }

    fn begin(
        definition: Definition,
        start: Start,
        setup: Setup,
        pace: Option<u32>,
    ) -> Result<Self, SetupError> {
        let Checked { setup, options, clock, rng } = definition.check(setup).map_err(SetupError)?;
        let bots = Seat::all(options.seats()).map(|seat| setup.is_bot(seat)).collect();
        let mut context = Context {
            rng: rng.clone(),
            bots,
            pace,
            traces: Some(Vec::new()),
            ..Context::default()
        };
        let position = start(&options, &mut context).map_err(SetupError)?;
        Ok(Self {
            definition,
            start,
            edited: None,
            setup,
            clock,
            has_chance: position.outline().has_chance || context.rng != rng,
            checkpoints: vec![(position.clone_box().into(), context.rng.clone())],
            position,
            context,
            log: Vec::new(),
            ply: 0,
            reseated: false,
            epoch: Ticket::new_epoch(),
        })
    }

    /// A match that starts where this one stands, to try tokens on. It costs the same however long
    /// the log is, and its [traces](Self::take_traces) are kept.
    pub fn fork(&self) -> Self {
        let (rng, bots) = (self.context.rng.clone(), self.context.bots.clone());
        Self {
            start: Arc::clone(&self.start),
            edited: self.edited.clone(),
            setup: self.setup.clone(),
            position: self.position.clone_box(),
            checkpoints: vec![(self.position.clone_box().into(), rng.clone())],
            context: Context { rng, bots, traces: Some(Vec::new()), watched: true, ..self.context },
            log: Vec::new(),
            ply: 0,
            epoch: Ticket::new_epoch(),
            ..*self
        }
    }

    /// A [fork](Self::fork) in which all that a viewer cannot see is dealt anew, and chance to come.
    pub fn redealt(&self, viewer: Option<Seat>, seed: u64) -> Result<Self, String> {
        let mut twin = self.fork();
        twin.context.rng = Rng::new(seed);
        twin.position.imagine(&self.view_json(viewer)?, None, &mut twin.context.rng)?;
        Ok(twin.fork())
    }

    /// The game.
    pub fn definition(&self) -> &Definition {
        &self.definition
    }

    /// What it started from, with a name for every seat.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// Its seats.
    pub fn seats(
        &self,
    ) -> impl DoubleEndedIterator<Item = Seat> + ExactSizeIterator + Clone + use<> {
        Seat::all(self.setup.seats.len() as u8)
    }

    /// The time that each seat has, if it is played with clocks. The referee keeps them.
    pub fn time_control(&self) -> Option<TimeControl> {
        self.clock
    }

    /// Whether the game draws on chance, so that its seed tells what is to come.
    pub fn has_chance(&self) -> bool {
        self.has_chance
    }

    /// The names behind the chart's ids.
    pub fn outline(&self) -> &Outline {
        self.position.outline()
    }

    /// The active leaves, in document order.
    pub fn leaves(&self) -> Vec<StateId> {
        self.position.leaves()
    }

    /// The active leaves' paths.
    pub fn states(&self) -> Vec<String> {
        self.leaves().into_iter().map(|leaf| self.outline().path(leaf)).collect()
    }

    /// The description of the innermost active state that has one.
    pub fn prompt(&self) -> &str {
        let outline = self.outline();
        let leaves = self.leaves().into_iter().filter(|_| self.context.ruling.is_none());
        let mut texts =
            leaves.flat_map(|leaf| outline.lineage(leaf)).map(|state| outline.description(state));
        texts.find(|text| !text.is_empty()).unwrap_or_default()
    }

    /// The seat that decides next, or the lowest of several; none once the game is over.
    pub fn seat(&self) -> Option<Seat> {
        self.outcome().is_none().then(|| self.position.seat())
    }

    /// Every seat that may move, from the lowest.
    pub fn to_act(&self) -> Vec<Seat> {
        let together = self.position.acting_together();
        match self.seat() {
            Some(_) if !together.is_empty() => together.into(),
            seat => seat.into_iter().collect(),
        }
    }

    /// How the game ended, once it has.
    pub fn outcome(&self) -> Option<Outcome> {
        Some(match (self.context.ruling, self.forfeiter()) {
            (None, _) => return self.position.outcome(),
            (_, None) => Outcome::Drawn,
            (_, Some(seat)) => match self.standings() {
                Some(standings) => standings.outcome(),
                None if self.seats().len() == 2 => Outcome::Won(seat.other()),
                None => Outcome::Winners(Seats::NONE),
            },
        })
    }

    /// The scores and ranks so far, in a game that has them, or once one of many seats has given up.
    pub fn standings(&self) -> Option<Standings> {
        let Some(seat) = self.forfeiter() else { return self.position.standings() };
        let level =
            || (self.seats().len() > 2).then(|| Standings::highest_wins(self.seats().map(|_| 0)));
        self.position.standings().or_else(level).map(|standings| standings.forfeited_by(seat))
    }

    fn forfeiter(&self) -> Option<Seat> {
        if let Ruling::Flag(seat) | Ruling::Left(seat) = self.context.ruling? {
            Some(seat)
        } else {
            None
        }
    }

    /// Looks at the position as the decision of `seat`, if that seat is to act.
    pub(crate) fn deciding<T: Default>(
        &self,
        seat: Seat,
        look: impl FnOnce(&dyn AnyPosition) -> T,
    ) -> T {
        if self.seat() == Some(seat) {
            return look(&*self.position);
        }
        if !self.to_act().contains(&seat) {
            return T::default();
        }
        let mut position = self.position.clone_box();
        position.act_as(seat);
        look(&*position)
    }

    /// The legal moves' tokens for [the seat to act](Self::seat), in the order of the game's candidates.
    pub fn legal(&self) -> Vec<String> {
        self.legal_for(self.position.seat())
    }

    /// A seat's legal tokens; none unless it is to act.
    pub fn legal_for(&self, seat: Seat) -> Vec<String> {
        self.deciding(seat, |position| {
            position.legal().into_iter().map(|(_, token)| token).collect()
        })
    }

    /// How many [legal](Self::legal) moves there are.
    pub fn legal_count(&self) -> usize {
        self.deciding(self.position.seat(), |position| position.legal_count())
    }

    /// Whether there are too many moves to list, so that the [legal](Self::legal) ones are a sample.
    pub fn is_open_ended(&self) -> bool {
        self.outcome().is_none() && self.position.is_open_ended()
    }

    /// The legal moves, if this is a match of `G`.
    pub fn legal_moves<G: Game>(&self) -> Vec<G::Move> {
        let mut moves: Vec<G::Move> = Vec::new();
        self.deciding(self.position.seat(), |position| position.legal_moves(&mut moves));
        moves
    }

    /// The tokens of the candidates of every kind, legal or not.
    pub fn candidates(&self) -> Vec<String> {
        self.position.every_candidate()
    }

    /// What a seat, or with none an onlooker, may know, if this is a match of `G`.
    pub fn view<G: Game>(&self, seat: Option<Seat>) -> Option<G::View> {
        self.position.rules().downcast_ref::<G>().map(|rules| G::View::of(rules, seat))
    }

    /// The [view](Self::view) as JSON.
    pub fn view_json(&self, seat: Option<Seat>) -> Result<String, String> {
        self.position.view_json(seat)
    }

    /// The board in text, as a seat or an onlooker sees it.
    pub fn draw(&self, seat: Option<Seat>) -> Picture {
        let last = self.ply.checked_sub(1).and_then(|last| self.readings(seat, last).next());
        self.position.draw(seat, last.as_ref())
    }

    /// The table as a value for the option `position`, in a game that has one, until it is over.
    pub fn position(&self) -> Option<String> {
        self.position.text().filter(|_| self.outcome().is_none())
    }

    /// Checks what the game says must always hold.
    pub fn invariants(&self) -> Result<(), String> {
        self.position.invariants()
    }

    /// Counts the sequences of `depth` tokens from here, through the chart.
    #[cfg(not(target_family = "wasm"))]
    pub fn perft(&self, depth: usize) -> Result<u64, turnchart_machine::Endless> {
        match self.context.ruling {
            Some(_) => Ok(u64::from(depth == 0)),
            None => self.position.perft(depth, &self.context.rng),
        }
    }

    /// The inspection stream since this was last called, refused tokens' guards included. It must
    /// be called before the first token for the stream to be kept, and then often enough to drain it.
    pub fn take_traces(&mut self) -> Vec<Trace> {
        self.context.watched = true;
        self.context.traces.replace(Vec::new()).unwrap_or_default()
    }
}

impl Clone for Match {
    /// A match of its own: the tickets of the one do not fit the other.
    fn clone(&self) -> Self {
        Self {
            context: self.context.clone(),
            log: self.log.clone(),
            ply: self.ply,
            checkpoints: self.checkpoints.clone(),
            ..self.fork()
        }
    }
}
