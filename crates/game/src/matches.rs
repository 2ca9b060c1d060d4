//! A match: a position, who plays it, and the log that it can be rebuilt from.

use std::sync::Arc;

use turnchart_chart::{Chart, limits};
use turnchart_machine::{
    Endless, EventId, Interpreter, Notation, Outline, Refusal, Rng, StateId, Trace,
};

use crate::desk::Desk;
use crate::erased::{self, AnyPosition, Failure, Reading};
use crate::turns::Ticket;
use crate::{Definition, Game, Options, Outcome, Picture, Seat, Setup, SetupError, View};

/// Undo replays from the nearest copy of the position; one is kept for this many tokens.
const CHECKPOINT_EVERY: usize = 64;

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
    log: Vec<Entry>,
    ply: usize,
    checkpoints: Vec<(Arc<dyn AnyPosition>, Rng)>,
    /// Changes whenever the position is replaced, so that no earlier ticket fits.
    pub(crate) epoch: u64,
}

/// One token in the log.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The token, as the game prints it.
    pub token: String,
    /// Who played it; nobody, for the end of one of the game's own timers or invocations.
    pub seat: Option<Seat>,
    /// None for a resignation too.
    pub(crate) kind: Option<EventId>,
}

impl Entry {
    /// The token as a move of `G`, unless it is a resignation or a timer.
    pub fn as_move<G: Game>(&self) -> Option<G::Move> {
        G::Move::read(self.kind?, &self.token)
    }
}

/// A token that was not played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{token}` is refused: {reason}")]
#[non_exhaustive]
pub struct Refused {
    /// The token, cut short if it is very long.
    pub token: String,
    /// Why.
    pub reason: String,
}

impl Refused {
    pub(crate) fn new(token: &str, reason: impl Into<String>) -> Self {
        let cut = token.floor_char_boundary(60);
        let token =
            if cut < token.len() { format!("{}…", &token[..cut]) } else { token.to_owned() };
        Self { token, reason: reason.into() }
    }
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
            epoch: Ticket::new_epoch(),
        })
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
        self.position.draw(
            seat,
            self.log().last().and_then(|entry| Some((entry.kind?, entry.token.as_str()))),
        )
    }

    /// Checks what the game says must always hold.
    pub fn invariants(&self) -> Result<(), String> {
        self.position.invariants()
    }

    /// Counts the sequences of `depth` tokens from here, through the chart.
    pub fn perft(&self, depth: usize) -> Result<u64, Endless> {
        self.position.perft(depth, &self.desk.rng)
    }

    /// The tokens that led here.
    pub fn log(&self) -> &[Entry] {
        &self.log[..self.ply]
    }

    /// The [log](Self::log), followed by the tokens that were undone and can be redone.
    pub fn full_log(&self) -> &[Entry] {
        &self.log
    }

    /// The inspection stream since this was last called, refused tokens' guards included. It must
    /// be called before the first token for the stream to be kept, and then often enough to drain it.
    pub fn take_traces(&mut self) -> Vec<Trace> {
        self.desk.watched = true;
        self.desk.traces.replace(Vec::new()).unwrap_or_default()
    }

    /// Plays a token for a person in `seat`. It is refused if the seat is a bot's, or not the one to act.
    pub fn play(&mut self, seat: Seat, token: &str) -> Result<(), Refused> {
        let refuse = |reason: String| Err(Refused::new(token, reason));
        let (acting, verb) = match self.resigning(token)? {
            Some(resigning) => (Some(resigning), "resign"),
            None => (self.seat(), "move"),
        };
        match acting {
            _ if token.starts_with('@') => {
                refuse("only time and the game itself end a wait".to_owned())
            }
            Some(acting) if self.setup.is_bot(acting) => {
                refuse(format!("a bot has to {verb} for {}", acting.label()))
            }
            Some(acting) if acting != seat => {
                refuse(format!("it is for {} to {verb}", acting.label()))
            }
            _ => self.apply(token),
        }
    }

    /// Plays a token for whoever is to act, as when a log is replayed.
    pub fn apply(&mut self, token: &str) -> Result<(), Refused> {
        let token = token.trim();
        if self.ply >= limits::TOKENS {
            return Err(Refused::new(token, "the game has reached the limit of 100,000 tokens"));
        }
        if self.outcome().is_some() {
            return Err(Refused::new(token, "the game is over"));
        }
        if !token.starts_with('@') && self.is_waiting() {
            return self.all_or_nothing(|game| {
                game.skip_waiting().map_err(|endless| Refused::new(token, endless.to_string()))?;
                game.apply_now(token)
            });
        }
        self.apply_now(token)
    }

    /// Plays all of the tokens, or none. A refusal comes with its token's position among them.
    pub fn apply_all<'a>(
        &mut self,
        tokens: impl IntoIterator<Item = &'a str>,
    ) -> Result<(), (usize, Refused)> {
        self.all_or_nothing(|game| {
            tokens.into_iter().enumerate().try_for_each(|(index, token)| {
                game.apply(token).map_err(|refused| (index, refused))
            })
        })
    }

    fn all_or_nothing<E>(
        &mut self,
        change: impl FnOnce(&mut Self) -> Result<(), E>,
    ) -> Result<(), E> {
        let (position, rng, ply) = (self.position.clone_box(), self.desk.rng.clone(), self.ply);
        let undone = self.log[ply..].to_vec();
        change(self).inspect_err(|_| {
            (self.position, self.desk.rng, self.ply) = (position, rng, ply);
            self.forget_undone();
            self.log.extend(undone);
        })
    }

    fn apply_now(&mut self, token: &str) -> Result<(), Refused> {
        let entry = self.step(token)?;
        self.append(entry);
        Ok(())
    }

    /// Plays a token without logging it.
    fn step(&mut self, token: &str) -> Result<Entry, Refused> {
        self.desk.traces.take_if(|_| !self.desk.watched);
        let seat = self.position.seat();
        let played = if token.starts_with('@') {
            self.end_logged_wait(token)
        } else if let Some(seat) = self.resigning(token)? {
            let entry = Entry { token: format!("resign:{seat}"), seat: Some(seat), kind: None };
            self.position.play(Reading::Resign(seat), &mut self.desk).map(|_| entry)
        } else {
            let played = self.position.play(Reading::Move(token), &mut self.desk);
            played.map(|(kind, token)| Entry { token, seat: Some(seat), kind: Some(kind) })
        };
        played.map_err(|failure| Refused::new(token, self.explain(failure)))
    }

    fn explain(&mut self, failure: Failure) -> String {
        match failure {
            Failure::Refused(Refusal::Guard(reason)) => reason.to_owned(),
            Failure::Refused(_) => {
                format!("it is not the time for that. {}", self.prompt()).trim_end().to_owned()
            }
            Failure::Unreadable(mut reasons) => {
                reasons.dedup();
                format!("it is not a move: {}", reasons.join("; "))
                    .trim_end_matches([':', ' '])
                    .to_owned()
            }
            Failure::Endless(endless) => {
                self.seek(self.ply);
                endless.to_string()
            }
        }
    }

    /// The seat that `token` resigns for, if it is `resign` or `resign:N`.
    pub(crate) fn resigning(&self, token: &str) -> Result<Option<Seat>, Refused> {
        let (word, number) = token
            .trim()
            .split_once(':')
            .map_or((token.trim(), None), |(word, seat)| (word, Some(seat)));
        if !word.eq_ignore_ascii_case("resign") {
            return Ok(None);
        }
        let last = self.setup.seats.len().saturating_sub(1);
        let seat = number.map_or(Some(self.position.seat()), |number| number.parse().ok());
        let seat = seat.filter(|seat| seat.index() <= last);
        seat.map(Some).ok_or_else(|| Refused::new(token, format!("the seats are 0 to {last}")))
    }

    /// Logs a token. What was undone can still be redone if the token is the same as before.
    pub(crate) fn append(&mut self, entry: Entry) {
        if self.log.get(self.ply) != Some(&entry) {
            self.forget_undone();
            self.log.push(entry);
        }
        self.count_token();
    }

    fn count_token(&mut self) {
        self.ply += 1;
        if self.ply == self.checkpoints.len() * CHECKPOINT_EVERY {
            self.checkpoints.push((self.position.clone_box().into(), self.desk.rng.clone()));
        }
    }

    /// Drops the tokens that were undone.
    pub fn forget_undone(&mut self) {
        self.log.truncate(self.ply);
        self.checkpoints.truncate(self.ply / CHECKPOINT_EVERY + 1);
    }

    /// Goes to the moment after `ply` tokens of the [full log](Self::full_log), with chance as it
    /// was then. The inspection stream gets the last of those tokens.
    pub fn seek(&mut self, ply: usize) {
        let ply = ply.min(self.log.len());
        let nearest = (ply.saturating_sub(1) / CHECKPOINT_EVERY).min(self.checkpoints.len() - 1);
        let (position, rng) = &self.checkpoints[nearest];
        (self.position, self.desk.rng, self.ply) =
            (position.clone_box(), rng.clone(), nearest * CHECKPOINT_EVERY);
        self.epoch = Ticket::new_epoch();
        let mut traces = self.desk.traces.take();
        while self.ply < ply {
            if self.ply + 1 == ply {
                self.desk.traces = traces.take();
            }
            // A logged token fails only in a game that is not a function of its log.
            if self.step(&self.log[self.ply].token.clone()).is_err() {
                break;
            }
            self.count_token();
        }
        self.desk.traces = self.desk.traces.take().or(traces);
    }

    /// Takes back one token, also after the end. Tells whether there was one.
    pub fn undo(&mut self) -> bool {
        self.ply.checked_sub(1).map(|ply| self.seek(ply)).is_some()
    }

    /// Where undo takes a person: to just before the last decision that a person made.
    pub fn last_decision(&self) -> Option<usize> {
        self.log().iter().rposition(|entry| entry.seat.is_some_and(|seat| !self.setup.is_bot(seat)))
    }

    /// Where redo takes a person: to the next decision that is a person's, or to the log's end.
    pub fn next_decision(&self) -> Option<usize> {
        let later = self.log.get(self.ply + 1..)?;
        Some(
            self.ply
                + 1
                + later
                    .iter()
                    .take_while(|entry| entry.seat.is_none_or(|seat| self.setup.is_bot(seat)))
                    .count(),
        )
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
            epoch: Ticket::new_epoch(),
        }
    }
}
