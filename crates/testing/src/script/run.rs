//! Runs a script's steps on a match.

use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

use turnchart_machine::{StateId, Trace};

use super::{Script, ScriptError, Step, expect};
use crate::{Coverage, Record};
use turnchart_game::{Answer, Budget, Definition, Match, Question, Ticket, Token};

/// Answers a bot's question, for the step `BotMoves`.
pub type Thinker<'a> = &'a dyn Fn(&Question) -> Result<Answer, String>;

/// For steps among which no bot moves.
pub(crate) fn no_bots(_: &Question) -> Result<Answer, String> {
    Err("no bot can think here".to_owned())
}

/// Why a step failed.
pub(crate) struct Miss {
    pub message: String,
    /// Expected beside actual, if there is such a pair.
    comparison: String,
    /// Whether a token was refused, so that the game is as it was.
    pub is_refusal: bool,
}

impl Miss {
    pub(super) fn compare(
        what: impl Into<String>,
        expected: impl Display,
        actual: impl Display,
    ) -> Self {
        let comparison = format!("expected: {expected}\nactual:   {actual}\n");
        Self { message: what.into(), comparison, is_refusal: false }
    }

    pub(super) fn from_error(error: impl Display) -> Self {
        error.to_string().into()
    }
}

impl From<String> for Miss {
    fn from(message: String) -> Self {
        Self { message, comparison: String::new(), is_refusal: false }
    }
}

/// Runs a game's own code, and gives its panic as an error.
pub(crate) fn catch_panic<T>(run: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(run)).map_err(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message");
        format!("the game panicked: {text}")
    })
}

impl Script {
    /// Runs the script on its game, and gives the match as the last step left it.
    ///
    /// Beside what the script expects, the game's invariants must hold after every token, it must
    /// not panic, and it must not end up stuck.
    pub fn run(&self, definition: Definition, think: Thinker<'_>) -> Result<Match, ScriptError> {
        self.run_on(self.start(definition)?, think, None)
    }

    /// The match that the script starts from.
    pub fn start(&self, definition: Definition) -> Result<Match, ScriptError> {
        if !definition.name().eq_ignore_ascii_case(self.game.trim()) {
            let (named, own) = (&self.game, definition.name());
            return Err(self.game_error(format_args!("this script is for {named:.60}, not {own}")));
        }
        let started = catch_panic(|| Match::new(definition, self.setup.clone()));
        let started = started.and_then(|started| started.map_err(|error| error.to_string()));
        started.map_err(|message| self.setup_error(&definition, message))
    }

    /// As [`run`](Self::run), on a match that has just been started from the script's
    /// [set-up](Self::setup), on any chart. What it reaches is added to `coverage`.
    pub fn run_on(
        &self,
        game: Match,
        think: Thinker<'_>,
        coverage: Option<&mut Coverage>,
    ) -> Result<Match, ScriptError> {
        let asks_the_way =
            |step: &Step| matches!(step, Step::Expect { through, .. } if !through.is_empty());
        let watches = coverage.is_some() || self.steps.iter().any(asks_the_way);
        let mut runner = Runner::new(game, think, coverage, watches);
        for (at, step) in self.steps.iter().enumerate() {
            runner.step(step).map_err(|miss| self.failure(at, &runner, miss))?;
        }
        let last = self.steps.len().saturating_sub(1);
        runner.check_alive().map_err(|miss| self.failure(last, &runner, miss))?;
        Ok(runner.game)
    }

    /// The script's set-up and tokens, to go on playing or to step through. An expectation that
    /// fails gives only a note, so that a failing test can be looked into. No bot thinks: the
    /// record ends, with a note, at a `BotMoves` that does not say what it `plays`.
    pub fn open(&self, definition: Definition) -> Result<Record, ScriptError> {
        match self.open_sound_part(definition)? {
            (record, None) => Ok(record),
            (_, Some(fault)) => Err(fault),
        }
    }

    /// As [`open`](Self::open), but a step that fails ends the record, and is given beside it.
    pub fn open_sound_part(
        &self,
        definition: Definition,
    ) -> Result<(Record, Option<ScriptError>), ScriptError> {
        let mut runner = Runner::new(self.start(definition)?, &no_bots, None, false);
        runner.checks_invariants = false;
        let (mut notes, mut fault) = (Vec::from_iter(definition.version_warning(self.rules)), None);
        let line = |at| self.line_of(at, 0).unwrap_or_default();
        for (at, step) in self.steps.iter().enumerate() {
            let done = match step {
                Step::BotMoves { plays: Some(tokens), .. } => {
                    tokens.split_whitespace().try_for_each(|token| runner.play_for_bot(token))
                }
                Step::BotMoves { .. } => {
                    notes
                        .push(format!("Opened up to line {}, where a bot is to choose.", line(at)));
                    break;
                }
                Step::Expect { through, .. } if through.is_empty() && notes.is_empty() => {
                    notes.extend(runner.step(step).err().map(|miss| {
                        format!(
                            "This game may have been saved under other rules: at line {}, {}.",
                            line(at),
                            miss.message
                        )
                    }));
                    continue;
                }
                _ if step.is_check() => continue,
                _ => runner.step(step),
            };
            if let Err(miss) = done {
                let warned = notes
                    .iter()
                    .fold(miss.message.clone(), |why, note| format!("{why}\nnote: {note}"));
                fault = Some(self.failure(at, &runner, Miss { message: warned, ..miss }));
                break;
            }
        }
        Ok((
            Record { time_left_ms: self.time_left_ms.clone(), ..Record::of(&runner.game, notes) },
            fault,
        ))
    }

    fn failure(&self, step: usize, runner: &Runner<'_>, miss: Miss) -> ScriptError {
        self.error(self.line_of(step, runner.token), miss.message)
            .showing(&miss.comparison, &runner.game)
    }
}

/// A match that steps are run on.
pub(crate) struct Runner<'a> {
    pub game: Match,
    think: Thinker<'a>,
    pub coverage: Option<&'a mut Coverage>,
    /// Whether the inspection stream is read, which takes time.
    watches: bool,
    checks_invariants: bool,
    /// The states that the last step to change anything entered.
    entered: Vec<StateId>,
    /// How far a `Play` has come.
    token: usize,
}

impl<'a> Runner<'a> {
    pub fn new(
        game: Match,
        think: Thinker<'a>,
        coverage: Option<&'a mut Coverage>,
        watches: bool,
    ) -> Self {
        let entered = Vec::new();
        let mut runner =
            Self { game, think, coverage, watches, checks_invariants: true, entered, token: 0 };
        runner.watch();
        runner
    }

    pub fn step(&mut self, step: &Step) -> Result<(), Miss> {
        self.token = 0;
        if !step.is_check() {
            self.entered.clear();
        }
        catch_panic(|| self.dispatch(step))?
    }

    /// Fails if the game is not over and nothing can move it on.
    pub fn check_alive(&self) -> Result<(), Miss> {
        catch_panic(|| self.check_invariants())??;
        if catch_panic(|| self.game.is_stuck())? {
            let states = self.game.states().join(", ");
            let message =
                format!("the game is stuck in {states}: it is not over, and no move is legal");
            return Err(message.into());
        }
        Ok(())
    }

    fn dispatch(&mut self, step: &Step) -> Result<(), Miss> {
        let game = &mut self.game;
        match step {
            Step::Play(tokens) => return self.play(tokens),
            Step::Reject { play, reason } => return self.reject(play, reason.as_deref()),
            Step::Expect { state, seat, legal, outcome, to_act, scores, ranks, through } => {
                state.iter().try_for_each(|path| expect::state(game, path))?;
                seat.iter().try_for_each(|&seat| expect::seat(game, seat))?;
                legal.iter().try_for_each(|legal| expect::legal(game, legal))?;
                outcome.iter().try_for_each(|&outcome| expect::outcome(game, outcome))?;
                to_act.iter().try_for_each(|seats| {
                    expect::list("the seats to act", seats, &game.to_act())
                })?;
                let standings = || {
                    game.standings()
                        .map(|all| all.places().to_vec())
                        .unwrap_or_default()
                        .into_iter()
                };
                let actual = || standings().map(|place| place.score).collect::<Vec<_>>();
                scores
                    .iter()
                    .try_for_each(|scores| expect::list("the scores", scores, &actual()))?;
                let actual = || standings().map(|place| place.rank).collect::<Vec<_>>();
                ranks.iter().try_for_each(|ranks| expect::list("the ranks", ranks, &actual()))?;
                return expect::through(game, through, &self.entered);
            }
            Step::ExpectView { seat, has } => return expect::view(game, *seat, has),
            Step::ExpectLog { seat, ends } => return expect::log(game, *seat, ends),
            Step::BotMoves { iterations, plays: Some(tokens), .. } => {
                let mut tokens = tokens.split_whitespace();
                return tokens.try_for_each(|token| self.bot_moves(*iterations, Some(token)));
            }
            Step::BotMoves { iterations, times, plays: None } => {
                return (0..*times).try_for_each(|_| self.bot_moves(*iterations, None));
            }
            Step::Wait(ms) => game.advance(*ms).map_err(Miss::from_error)?,
            Step::BotFails => {
                let ticket = self.invoked_bot()?;
                self.game.fail(ticket);
            }
            Step::Retry if game.retry() => {}
            Step::Retry => return Err("no bot has failed, so none can retry".to_owned().into()),
            Step::HandOver { seat, to } => game.hand_over(*seat, to).map_err(Miss::from_error)?,
            Step::Undo(tokens) => {
                let played = game.log().len();
                let too_many = || format!("cannot undo {tokens} tokens, with {played} played");
                game.seek(played.checked_sub(*tokens).ok_or_else(too_many)?);
                game.forget_undone();
                // Going back replays the log, which reaches nothing.
                self.discard_traces();
            }
        }
        self.changed()
    }

    fn play(&mut self, tokens: &str) -> Result<(), Miss> {
        for (at, token) in tokens.split_whitespace().enumerate() {
            self.token = at;
            let number = self.game.log().len() + 1;
            self.game.apply(token).map_err(|refused| Miss {
                is_refusal: true,
                ..format!("move {number}: {refused}").into()
            })?;
            self.changed()?;
        }
        Ok(())
    }

    /// Where several seats may move, a bot's bare token is the lowest bot's.
    fn play_for_bot(&mut self, token: &str) -> Result<(), Miss> {
        let seats = self.game.to_act();
        let bot = seats.iter().find(|&&seat| seats.len() > 1 && self.game.setup().is_bot(seat));
        self.step(&Step::Play(
            bot.map_or(token.to_owned(), |&seat| Token::parse(token).or_by(seat).to_string()),
        ))
    }

    fn reject(&mut self, token: &str, part: Option<&str>) -> Result<(), Miss> {
        let number = self.game.log().len() + 1;
        let Err(refused) = self.game.apply(token) else {
            let message = format!("move {number}: `{token}` should have been refused");
            return Err(Miss::compare(message, "a refusal", "it was played"));
        };
        self.discard_traces();
        match part.filter(|part| !refused.reason.to_lowercase().contains(&part.to_lowercase())) {
            Some(part) => {
                let message =
                    format!("move {number}: `{}` is refused for another reason", refused.token);
                Err(Miss::compare(message, part, refused.reason))
            }
            None => Ok(()),
        }
    }

    fn invoked_bot(&mut self) -> Result<Ticket, Miss> {
        let ticket = self.game.skip_pause().map_err(Miss::from_error)?;
        ticket.ok_or_else(|| {
            Miss::from(match self.game.seat() {
                None => "no bot is to act: the game is over".to_owned(),
                Some(seat) if self.game.setup().is_bot(seat) => {
                    self.game.missing_turn().unwrap_or_else(|| {
                        format!(
                            "the chart does not invoke seat {seat}'s bot; after `BotFails`, `Retry`"
                        )
                    })
                }
                Some(seat) => {
                    format!("seat {seat} is a person's; name a bot in `seats` or `HandOver`")
                }
            })
        })
    }

    fn bot_moves(&mut self, iterations: u64, expected: Option<&str>) -> Result<(), Miss> {
        let first = self.invoked_bot()?;
        let named = expected.and_then(|token| Token::parse(token).seat());
        let ticket =
            self.game.tickets().into_iter().find(|own| Some(own.seat()) == named).unwrap_or(first);
        let mut question = self.game.question_for(
            ticket.seat(),
            None,
            Budget::default().iterations(iterations),
        )?;
        question.seed = self.game.scripted_seed(ticket.seat());
        let (bot, number) = (&question.bot, self.game.log().len() + 1);
        let choice = (self.think)(&question).map_err(|why| format!("{bot} failed: {why}"))?.choice;
        let printed = |token: &str| expect::printed(&self.game, Some(ticket.seat()), token);
        let is_choice =
            |token: &str| token.eq_ignore_ascii_case(&choice) || printed(token) == printed(&choice);
        if let Some(expected) = expected.filter(|token| !is_choice(token)) {
            return Err(Miss::compare(
                format!("move {number}: {bot} chose another"),
                expected,
                choice,
            ));
        }
        let played = self.game.answer(ticket, &choice);
        played.map_err(|refused| format!("move {number}: {bot}'s {refused}"))?;
        self.changed()
    }

    fn changed(&mut self) -> Result<(), Miss> {
        self.watch();
        self.check_invariants()
    }

    fn check_invariants(&self) -> Result<(), Miss> {
        let checked = if self.checks_invariants { self.game.invariants() } else { Ok(()) };
        checked.map_err(|broken| format!("an invariant is broken: {broken}").into())
    }

    fn watch(&mut self) {
        if !self.watches {
            return;
        }
        for trace in self.game.take_traces() {
            if let Trace::Enter(state) = trace {
                self.entered.push(state);
            }
            if let Some(coverage) = &mut self.coverage {
                coverage.record(trace);
            }
        }
    }

    fn discard_traces(&mut self) {
        if self.watches {
            self.game.take_traces();
        }
    }
}
