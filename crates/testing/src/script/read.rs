//! Reads a script, and finds a step in its text.

use std::collections::BTreeMap;

use ron::error::SpannedError;
use ron::extensions::Extensions;
use ron::value::RawValue;
use serde::Deserialize;
use turnchart_chart::{Source, limits, text};

use super::{FORMAT, Script, ScriptError, Step};
use turnchart_game::{Definition, Setup};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Replay {
    format: u32,
    game: String,
    #[serde(default)]
    rules: Option<u32>,
    #[serde(default)]
    options: BTreeMap<String, String>,
    #[serde(default)]
    seed: u64,
    #[serde(default)]
    seats: Vec<String>,
    #[serde(default)]
    time_left_ms: Vec<u64>,
    steps: Vec<Step>,
}

/// What can be read of a script of any format: each field that is asked for, as a slice of the text.
#[derive(Deserialize)]
#[serde(rename = "Replay")]
pub(super) struct Skeleton<'a> {
    format: u32,
    #[serde(borrow, default)]
    game: Option<&'a RawValue>,
    #[serde(borrow, default)]
    pub options: Option<&'a RawValue>,
    #[serde(borrow, default)]
    seats: Option<&'a RawValue>,
    #[serde(borrow, default)]
    pub steps: Vec<&'a RawValue>,
}

pub(super) fn ron() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

impl Script {
    /// Reads a script. `name` is its file's, for messages.
    pub fn parse(name: &str, text: &str) -> Result<Self, ScriptError> {
        let whole = |message: String| ScriptError::new(name, None, message);
        if text.len() > limits::BYTES {
            return Err(whole(text::TextError::TooLarge.to_string()));
        }
        let source = Source::new(name, text);
        let replay: Replay = ron().from_str(&source.text).map_err(|error| {
            // A newer format's fields are unknown here, and that is not its author's mistake.
            let format = ron().from_str::<Skeleton<'_>>(&source.text).map(|script| script.format);
            format.ok().and_then(wrong_format).map_or_else(|| explain(&source, &error), whole)
        })?;
        let Replay { format, game, rules, options, seed, seats, time_left_ms, steps } = replay;
        if let Some(message) = wrong_format(format) {
            return Err(whole(message));
        }
        if steps.iter().map(Step::tokens).fold(0, usize::saturating_add) > limits::TOKENS {
            return Err(whole("it has more than the limit of 100,000 tokens".to_owned()));
        }
        let mut setup = Setup::default().seed(seed).seats(seats);
        setup.options = options;
        let script = Self { game, rules: rules.unwrap_or(1), setup, time_left_ms, steps, source };
        match script.steps.iter().enumerate().find_map(|(at, step)| Some((at, flaw(step)?))) {
            Some((at, flaw)) => Err(script.error(script.line_of(at, 0), flaw)),
            None => Ok(script),
        }
    }

    /// Whether `text` sets out to be a script, and so is no move list.
    pub fn is_script(text: &str) -> bool {
        text.lines().any(|line| {
            let rest = line.trim_start_matches(['\u{FEFF}', ' ', '\t']).strip_prefix("Replay");
            rest.is_some_and(|rest| rest.trim_start().starts_with('('))
        })
    }

    /// An error about the game that this script names, such as that there is no such game.
    pub fn game_error(&self, message: impl std::fmt::Display) -> ScriptError {
        let line =
            self.skeleton().and_then(|script| Some(self.line_at(script.game?.trim().get_ron())));
        self.error(line, message)
    }

    /// An error in starting the match, at the seats if they are wrong and else at the options.
    pub(super) fn setup_error(&self, definition: &Definition, message: String) -> ScriptError {
        let is_seats = definition
            .options_of(&Setup::default().seats(&self.setup.seats))
            .is_err_and(|why| why.to_string() == message);
        let field = self.skeleton().and_then(|all| if is_seats { all.seats } else { all.options });
        self.error(field.map(|field| self.line_at(field.trim().get_ron())), message)
    }

    pub(super) fn error(
        &self,
        line: Option<usize>,
        message: impl std::fmt::Display,
    ) -> ScriptError {
        ScriptError::new(&self.source.name, line, message)
    }

    /// The line of a step, or in a `Play` the line of its token number `token`.
    pub(super) fn line_of(&self, step: usize, token: usize) -> Option<usize> {
        let text = self.skeleton()?.steps.get(step)?.trim().get_ron();
        let tokens = text.split_once('"').filter(|_| matches!(self.steps[step], Step::Play(_)));
        let mut words = tokens.into_iter().flat_map(|(_, tokens)| tokens.split_whitespace());
        Some(self.line_at(words.nth(token).unwrap_or(text)))
    }

    pub(super) fn skeleton(&self) -> Option<Skeleton<'_>> {
        ron().from_str(&self.source.text).ok()
    }

    pub(super) fn line_at(&self, slice: &str) -> usize {
        self.source.locate(slice.as_ptr().addr() - self.source.text.as_ptr().addr()).0
    }
}

fn wrong_format(format: u32) -> Option<String> {
    match format {
        FORMAT => None,
        0 => Some("there is no format 0: formats count from 1".to_owned()),
        _ => Some(format!(
            "this script has format {format}, which is newer than this turnchart's {FORMAT}; \
             update turnchart to read it"
        )),
    }
}

/// Why a step would pass whatever the game does.
fn flaw(step: &Step) -> Option<&'static str> {
    match step {
        Step::Reject { play, .. } if play.split_whitespace().count() != 1 => {
            Some("`Reject` takes one token; `Play` those that lead up to it")
        }
        Step::ExpectView { has, .. } if has.as_object().is_some_and(|has| has.is_empty()) => {
            Some("`has` is empty, so it checks nothing")
        }
        Step::ExpectLog { ends, .. } if ends.trim().is_empty() => {
            Some("`ends` is empty, so it checks nothing")
        }
        _ => None,
    }
}

fn explain(source: &Source, error: &SpannedError) -> ScriptError {
    let unknown = |what: &str, found: &str, known: &[&str]| {
        let nearest = text::nearest(found, known.iter().copied()).unwrap_or_default();
        format!(
            "unknown {what} `{found:.60}`; did you mean `{nearest}`? It may be {}",
            known.join(", ")
        )
    };
    let message = match &error.code {
        ron::Error::NoSuchStructField { expected, found, .. } => unknown("field", found, expected),
        ron::Error::NoSuchEnumVariant { expected, found, outer } => {
            let is_step = outer.as_deref() == Some("Step");
            unknown(if is_step { "step" } else { "outcome" }, found, expected)
        }
        ron::Error::ExpectedDifferentStructName { .. } | ron::Error::ExpectedNamedStructLike(_) => {
            r#"this is no replay script, which reads `Replay(format: 1, game: "name", steps: [Play("…")])`; `import` makes one of a move list"#.to_owned()
        }
        ron::Error::MissingStructField { field, outer } => {
            format!("`{}` lacks the field `{field}`", outer.as_deref().unwrap_or("this"))
        }
        ron::Error::DuplicateStructField { field, .. } => format!("`{field}` is given twice"),
        ron::Error::ExpectedString => r#"expected text in straight double quotes, "like this""#.into(),
        ron::Error::ExpectedIdentifier => "expected a name, such as a step's or a field's".into(),
        ron::Error::ExceededRecursionLimit => "it is nested deeper than the limit".into(),
        other => {
            let mut message = other.to_string();
            message.get_mut(..1).into_iter().for_each(str::make_ascii_lowercase);
            message
        }
    };
    let at = error.span.end;
    ScriptError::new(&source.name, Some(at.line), message).quoting(&source.text, at.col)
}
