//! A match: a position, who plays it, and the log that it can be rebuilt from.

use std::sync::Arc;

use turnchart_chart::Chart;
use turnchart_machine::{Interpreter, Outline, Rng, StateId, Trace};

use crate::desk::Desk;
use crate::erased::{self, AnyPosition};
use crate::turns::Ticket;
use crate::{Definition, Entry, Game, Options, Outcome, Picture, Seat, Setup, SetupError, View};

type Start = Arc<dyn Fn(&Options, &mut Desk) -> Result<Box<dyn AnyPosition>, String> + Send + Sync>;

/// A game in play, of any [`Game`] on either back end. A refused token changes nothing.
pub struct Match {
    definition: Definition,
    start: Start,
    /// The chart's text, unless it is the compiled one.
    pub(crate) edited: Option<Arc<str>>,
    pub(crate) setup: Setup,
    pub(crate) position: Box<dyn AnyPosition>,
    pub(crate) desk: Desk,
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
        let start = move |options: &Options, desk: &mut Desk| {
            erased::start::<G, _>(program.clone(), options, desk)
        };
        Ok(Self { edited, ..Self::begin(Definition::of::<G>(), Arc::new(start), setup, None)? })
    }

    /// Starts a new match of the same game on the same chart.
    pub fn restart(&self, setup: Setup) -> Result<Self, SetupError> {
        let begun = Self::begin(self.definition, Arc::clone(&self.start), setup, self.desk.pace)?;
        Ok(Self { edited: self.edited.clone(), ..begun })
    }

    fn begin(
        definition: Definition,
        start: Start,
        mut setup: Setup,
        pace: Option<u32>,
    ) -> Result<Self, SetupError> {
        let options = Options::new(definition.options(), &setup.options).map_err(SetupError)?;
        setup.seats = definition.fill_seats(&setup.seats)?;
        let bots = Seat::all(definition.seats()).map(|seat| setup.is_bot(seat)).collect();
        let mut desk = Desk {
            rng: Rng::new(setup.seed),
            bots,
            pace,
            traces: Some(Vec::new()),
            watched: false,
        };
        let position = start(&options, &mut desk).map_err(SetupError)?;
        let checkpoints = vec![(position.clone_box().into(), desk.rng.clone())];
        Ok(Self {
            definition,
            start,
            edited: None,
            setup,
            position,
            desk,
            log: Vec::new(),
            ply: 0,
            checkpoints,
            reseated: false,
            epoch: Ticket::new_epoch(),
        })
    }

    /// A copy without the log, to try a [`step`](Self::step) on. Its traces are kept.
    pub(crate) fn fork(&self) -> Self {
        let (bots, rng) = (self.desk.bots.clone(), self.desk.rng.clone());
        Self {
            start: Arc::clone(&self.start),
            setup: self.setup.clone(),
            position: self.position.clone_box(),
            desk: Desk { rng, bots, pace: None, traces: Some(Vec::new()), watched: true },
            log: Vec::new(),
            ply: 0,
            checkpoints: self.checkpoints[..1].to_vec(),
            edited: None,
            ..*self
        }
    }

    /// The game.
    pub fn definition(&self) -> &Definition {
        &self.definition
    }

    /// What it started from, with a name for every seat.
    pub fn setup(&self) -> &Setup {
        &self.setup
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
        let active = self.leaves().into_iter().flat_map(|leaf| outline.lineage(leaf));
        active
            .map(|state| outline.description(state))
            .find(|text| !text.is_empty())
            .unwrap_or_default()
    }

    /// The seat that decides next; none once the game is over.
    pub fn seat(&self) -> Option<Seat> {
        self.outcome().is_none().then(|| self.position.seat())
    }

    /// How the game ended, once it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.position.outcome()
    }

    /// The legal moves' tokens, in the order of the game's candidates.
    pub fn legal(&self) -> Vec<String> {
        self.position.legal()
    }

    /// The legal moves, if this is a match of `G`.
    pub fn legal_moves<G: Game>(&self) -> Vec<G::Move> {
        let mut moves: Vec<G::Move> = Vec::new();
        self.position.legal_moves(&mut moves);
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
        (self.definition.draw)(self.position.rules(), seat, self.log().last())
    }

    /// Checks what the game says must always hold.
    pub fn invariants(&self) -> Result<(), String> {
        (self.definition.invariants)(self.position.rules())
    }

    /// Counts the sequences of `depth` tokens from here, through the chart.
    #[cfg(not(target_family = "wasm"))]
    pub fn perft(&self, depth: usize) -> Result<u64, turnchart_machine::Endless> {
        self.position.perft(depth, &self.desk.rng)
    }

    /// The inspection stream since this was last called, refused tokens' guards included. It must
    /// be called before the first token for the stream to be kept, and then often enough to drain it.
    pub fn take_traces(&mut self) -> Vec<Trace> {
        self.desk.watched = true;
        self.desk.traces.replace(Vec::new()).unwrap_or_default()
    }

    /// As [`take_traces`](Self::take_traces), but the buffer is kept.
    pub(crate) fn drain_traces(&mut self) -> impl Iterator<Item = Trace> {
        self.desk.watched = true;
        self.desk.traces.get_or_insert_default().drain(..)
    }
}

impl Clone for Match {
    /// A match of its own: the tickets of the one do not fit the other.
    fn clone(&self) -> Self {
        Self {
            definition: self.definition,
            start: Arc::clone(&self.start),
            edited: self.edited.clone(),
            setup: self.setup.clone(),
            position: self.position.clone_box(),
            desk: self.desk.clone(),
            log: self.log.clone(),
            ply: self.ply,
            checkpoints: self.checkpoints.clone(),
            reseated: self.reseated,
            epoch: Ticket::new_epoch(),
        }
    }
}
