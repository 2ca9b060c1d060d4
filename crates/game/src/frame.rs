//! All that one viewer may know of a match.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use turnchart_machine::{EventId, Outline, StateId};

use crate::{
    Ending, Entry, Game, HUMAN, Match, Offer, Outcome, Seat, Seats, Standing, Step, Token, reading,
};

/// All that one viewer may know now. A page, a terminal and a socket get this and nothing else.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Frame {
    /// Grows with every change to the game.
    pub rev: u64,
    /// The viewer's seat; none for an onlooker.
    pub seat: Option<Seat>,
    /// The number of tokens played.
    pub ply: usize,
    /// Where `log` starts. The viewer has what lies before that.
    pub from: usize,
    /// The tokens as this viewer may read them, those that can be redone too.
    pub log: Vec<String>,
    /// For each of those, its seat and its event's number.
    log_events: Vec<(Option<Seat>, Option<u32>)>,
    /// The seats that may move.
    pub to_act: Vec<Seat>,
    /// The lowest of those, or while the game waits the seat that it names; none after the end.
    pub turn: Option<Seat>,
    /// This viewer's legal tokens.
    pub legal: Vec<String>,
    /// Their events' numbers, each with how many tokens in a row have it.
    legal_events: Vec<(u32, usize)>,
    /// Whether there are too many moves to list, so that `legal` is a sample.
    #[serde(skip_serializing_if = "is_default")]
    pub open_ended: bool,
    /// The game's view, as JSON.
    pub view: Box<RawValue>,
    /// The active leaves' paths.
    pub state: Vec<String>,
    /// How the game ended, as other programs read it.
    pub result: Option<GameResult>,
    /// How it ended, as the game says it.
    #[serde(skip_serializing_if = "is_default")]
    pub outcome: Option<Outcome>,
    /// How that came about.
    #[serde(skip_serializing_if = "is_default")]
    pub ending: Option<Ending>,
    /// By seat, in a game that has them.
    #[serde(skip_serializing_if = "is_default")]
    pub standings: Vec<Standing>,
    /// For each seat, `human` or a bot's name.
    pub players: Vec<String>,
    /// The options that were chosen, but for those that tell a secret.
    #[serde(skip_serializing_if = "is_default")]
    pub options: BTreeMap<String, String>,
    /// The seats whose bots are thinking.
    #[serde(skip_serializing_if = "is_default")]
    pub thinking: Vec<Seat>,
    /// Whether a bot has failed, and can be asked again.
    #[serde(skip_serializing_if = "is_default")]
    pub may_retry: bool,
    /// Why the game cannot go on by itself.
    #[serde(skip_serializing_if = "is_default")]
    pub failure: Option<String>,
    /// The clocks, if there are any.
    #[serde(skip_serializing_if = "is_default")]
    pub clocks: Option<ClockFaces>,
    /// The offer that stands.
    #[serde(skip_serializing_if = "is_default")]
    pub offer: Option<Offer>,
    /// Whether this viewer could offer a draw.
    #[serde(skip_serializing_if = "is_default")]
    pub may_offer_draw: bool,
    /// Whether this viewer could undo, or at a table of several devices ask to.
    #[serde(skip_serializing_if = "is_default")]
    pub may_undo: bool,
    /// The person who must take a shared device before the game goes on.
    #[serde(skip_serializing_if = "is_default")]
    pub covered_for: Option<Seat>,
    /// What the chart did for the latest tokens, where the referee keeps a journal.
    #[serde(skip_serializing_if = "is_default")]
    pub steps: Vec<Step>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// `{"winner":0}`, `{"draw":true}` or `{"winners":[0,2]}`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum GameResult {
    /// A sole first place.
    Winner(Seat),
    /// A first place that rivals share.
    Draw(bool),
    /// The winners of a game of teams, or of one with no rivals.
    Winners(Seats),
}

impl From<GameResult> for Outcome {
    fn from(result: GameResult) -> Self {
        match result {
            GameResult::Winner(seat) => Self::Won(seat),
            GameResult::Draw(_) => Self::Drawn,
            GameResult::Winners(seats) => Self::Winners(seats),
        }
    }
}

/// What the clocks showed when a frame was made.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ClockFaces {
    /// Each seat's time.
    pub left_ms: Vec<u64>,
    /// The seats whose time runs.
    pub running: Vec<Seat>,
}

impl ClockFaces {
    /// A seat's time, so many milliseconds after the frame was made.
    pub fn left_after(&self, seat: Seat, ms: u64) -> u64 {
        let left = self.left_ms.get(seat.index()).copied().unwrap_or(0);
        if self.running.contains(&seat) { left.saturating_sub(ms) } else { left }
    }

    /// That time as a clock shows it: `2d 3h`, `1:05:00`, `4:59`, and in the last ten seconds `0:09.4`.
    pub fn face(&self, seat: Seat, ms: u64) -> String {
        let left = self.left_after(seat, ms);
        let (hours, minutes, seconds) = (left / 3_600_000, left / 60_000 % 60, left / 1_000 % 60);
        match left {
            ..10_000 => format!("0:{seconds:02}.{}", left / 100 % 10),
            10_000..3_600_000 => format!("{minutes}:{seconds:02}"),
            3_600_000..86_400_000 => format!("{hours}:{minutes:02}:{seconds:02}"),
            _ => format!("{}d {}h", hours / 24, hours % 24),
        }
    }
}

impl Match {
    /// How the game ended, for a table of any size: a lone seat that has not won has lost.
    pub fn result(&self) -> Option<GameResult> {
        self.outcome().map(|outcome| match outcome {
            _ if self.seats().len() == 1 => {
                GameResult::Winners(self.seats().filter(|&seat| outcome.is_won_by(seat)).collect())
            }
            Outcome::Won(seat) => GameResult::Winner(seat),
            Outcome::Drawn => GameResult::Draw(true),
            Outcome::Winners(seats) => GameResult::Winners(seats),
        })
    }

    /// What a seat or an onlooker may know, with the log from the token `from` on, and the legal
    /// moves of `mover`. A referee adds what it keeps itself, and decides who the mover is.
    pub fn frame(&self, viewer: Option<Seat>, mover: Option<Seat>, from: usize) -> Frame {
        let (log, log_events) = (self.readings(viewer, from))
            .map(|entry| (entry.token, (entry.seat, entry.kind.map(|kind| kind.0))))
            .unzip();
        let legal =
            mover.map(|seat| self.deciding(seat, |position| position.legal())).unwrap_or_default();
        let runs = legal.chunk_by(|one, next| one.0 == next.0);
        let view = self
            .view_json(viewer)
            .and_then(|json| RawValue::from_string(json).map_err(|error| error.to_string()));
        let last = self.log().last().map(|entry| Token::parse(&entry.token));
        Frame {
            seat: viewer,
            ply: self.ply,
            from: from.min(self.ply),
            log,
            log_events,
            to_act: if self.is_waiting() { Vec::new() } else { self.to_act() },
            turn: self.seat(),
            open_ended: !legal.is_empty() && self.is_open_ended(),
            legal_events: runs.map(|run| (run[0].0.0, run.len())).collect(),
            legal: legal.into_iter().map(|(_, token)| token).collect(),
            failure: view.as_ref().err().cloned(),
            view: view.unwrap_or_default(),
            state: self.states(),
            result: self.result(),
            outcome: self.outcome(),
            ending: self.outcome().map(|_| last.map_or(Ending::Rules, Token::ending)),
            standings: self.standings().map(|all| all.places().to_vec()).unwrap_or_default(),
            players: self.setup.seats.clone(),
            options: self.definition().without_secrets(&self.setup).options,
            thinking: self.tickets().iter().map(|ticket| ticket.seat()).collect(),
            may_retry: self.has_failed_bot(),
            ..Frame::default()
        }
    }
}

impl Frame {
    /// Puts before its log what it lacks of an earlier frame's, so that it starts where that did.
    pub fn complete_from(&mut self, earlier: &Self) {
        let kept = self.from.saturating_sub(earlier.from).min(earlier.log.len());
        self.log.splice(..0, earlier.log[..kept].iter().cloned());
        self.log_events.splice(..0, earlier.log_events.iter().take(kept).copied());
        self.from -= kept;
    }

    /// The log's entries, from the token [`from`](Self::from) on.
    pub fn entries(&self) -> impl DoubleEndedIterator<Item = Entry> + ExactSizeIterator {
        let both = self.log.iter().zip(&self.log_events);
        both.map(|(token, &(seat, kind))| Entry::new(token.clone(), seat, kind.map(EventId)))
    }

    /// The view, if this is a frame of `G`.
    pub fn view_of<G: Game>(&self) -> Result<G::View, String> {
        crate::view::read::<G>(self.view.get())
    }

    /// The legal moves of `G`, each with its token.
    pub fn legal_moves<G: Game>(&self) -> impl Iterator<Item = (G::Move, &str)> {
        let kinds = self
            .legal_events
            .iter()
            .flat_map(|&(kind, count)| std::iter::repeat_n(EventId(kind), count));
        kinds
            .zip(&self.legal)
            .filter_map(|(kind, token)| Some((reading::read_as::<G>(kind, token)?, token.as_str())))
    }

    /// The move of `G` that a token stands for: a legal one, or else the first that it reads as.
    pub fn read_move<G: Game>(&self, token: &str) -> Option<G::Move> {
        let legal = self.legal_moves::<G>().find(|&(_, own)| own == token).map(|(play, _)| play);
        legal.or_else(|| reading::kinds::<G>().find_map(|kind| reading::read_as::<G>(kind, token)))
    }

    /// The token for a move of `G`, legal or not, that is taken for no other.
    pub fn token_of<G: Game>(&self, play: G::Move) -> String {
        let text = play.to_string();
        let is_taken = self.legal.iter().position(|own| *own == text).is_some_and(|at| {
            let mut kinds = self
                .legal_events
                .iter()
                .flat_map(|&(kind, count)| std::iter::repeat_n(kind, count));
            kinds.nth(at) != Some(reading::kind_of::<G>(&play).0)
        });
        if is_taken || reading::is_misleading::<G>(&text) {
            reading::qualified::<G>(play)
        } else {
            text
        }
    }

    /// Every seat.
    pub fn seats(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        Seat::all(self.players.len() as u8)
    }

    /// Whether a bot has a seat.
    pub fn is_bot(&self, seat: Seat) -> bool {
        self.players.get(seat.index()).is_some_and(|name| name != HUMAN)
    }

    /// Whether it stands before the end of its log. No time passes there, so no bot moves.
    pub fn is_rewound(&self) -> bool {
        self.ply < self.from + self.log.len()
    }

    /// Whether a state is active, given by its name or by a part of its path: `Moving.Fly`.
    pub fn is_in(&self, state: &str) -> bool {
        let state = format!(".{state}.");
        self.state.iter().any(|path| format!(".{path}.").contains(&state))
    }

    /// The active states, and those around them, each leaf before its ancestors.
    pub fn active(&self, outline: &Outline) -> Vec<StateId> {
        let is_leaf = |state: &StateId| {
            let mut named =
                self.state.iter().filter(|path| path.ends_with(outline.state_name(*state)));
            named.any(|path| *path == outline.path(*state))
        };
        outline.state_ids().filter(is_leaf).flat_map(|leaf| outline.lineage(leaf)).collect()
    }

    /// The description of the innermost active state that has one.
    pub fn prompt<'a>(&self, outline: &'a Outline) -> &'a str {
        let is_charts = matches!(self.ending, None | Some(Ending::Rules | Ending::Resignation(_)));
        let mut texts = self.active(outline).into_iter().map(|state| outline.description(state));
        texts.find(|text| is_charts && !text.is_empty()).unwrap_or_default()
    }
}
