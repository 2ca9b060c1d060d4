//! What a script can expect of a match.

use std::fmt;

use serde_json::Value;
use turnchart_chart::text;
use turnchart_machine::StateId;

use super::run::Miss;
use super::step::Legal;
use turnchart_game::{Match, Outcome, Seat, Token};

pub(super) fn state(game: &Match, path: &str) -> Result<(), Miss> {
    let outline = game.outline();
    let mut active = game.leaves().into_iter().flat_map(|leaf| outline.lineage(leaf));
    if active.any(|state| has_path(game, state, path)) {
        return Ok(());
    }
    known_state(game, path)?;
    Err(Miss::compare("the game is in another state", path, game.states().join(", ")))
}

fn has_path(game: &Match, state: StateId, path: &str) -> bool {
    let outline = game.outline();
    let mut below_root = outline.lineage(state).take_while(|&state| state != StateId::ROOT);
    let rest = below_root.try_fold(Some(path), |rest, state| {
        let rest = rest?.strip_suffix(outline.state_name(state))?;
        if rest.is_empty() { Some(None) } else { rest.strip_suffix('.').map(Some) }
    });
    rest == Some(None)
}

fn known_state(game: &Match, path: &str) -> Result<(), Miss> {
    let outline = game.outline();
    let paths: Vec<String> = outline.state_ids().skip(1).map(|state| outline.path(state)).collect();
    if paths.iter().any(|known| known == path) {
        return Ok(());
    }
    let paths = || paths.iter().map(String::as_str);
    let longer = paths().find(|known| known.ends_with(&format!(".{path}")));
    let hint = longer.or_else(|| text::nearest(path, paths())).unwrap_or_default();
    let message = format!("the chart has no state `{path:.80}`; did you mean `{hint}`?");
    Err(Miss::compare(message, path, game.states().join(", ")))
}

pub(super) fn seat(game: &Match, seat: Seat) -> Result<(), Miss> {
    let actual = match game.seat() {
        Some(actual) if actual == seat => return Ok(()),
        Some(actual) => format!("seat {actual}"),
        None => "nobody: the game is over".to_owned(),
    };
    Err(Miss::compare("another seat is to act", format!("seat {seat}"), actual))
}

pub(super) fn outcome(game: &Match, outcome: Outcome) -> Result<(), Miss> {
    let spell = |outcome: Outcome| match outcome {
        Outcome::Won(seat) => format!("Won({seat})"),
        other => format!("{other:?}"),
    };
    if game.outcome() == Some(outcome) {
        return Ok(());
    }
    let actual = game.outcome().map_or("none: the game is not over".to_owned(), spell);
    Err(Miss::compare("the outcome differs", spell(outcome), actual))
}

pub(super) fn legal(game: &Match, expected: &Legal) -> Result<(), Miss> {
    match expected {
        Legal::Count(count) if *count == game.legal_count() as u64 => Ok(()),
        Legal::Count(count) => {
            let actual = game.legal();
            let actual = format!("{} {}", actual.len(), some_of(&actual));
            Err(Miss::compare("the number of legal moves differs", count, actual))
        }
        Legal::Exactly(tokens) => {
            let actual = game.legal();
            let expected: Vec<String> =
                tokens.iter().map(|token| printed(game, game.seat(), token)).collect();
            let only_in = |one: &[String], other: &[String]| -> Vec<String> {
                one.iter().filter(|token| !other.contains(token)).cloned().collect()
            };
            let (illegal, unlisted) = (only_in(&expected, &actual), only_in(&actual, &expected));
            if illegal.is_empty() && unlisted.is_empty() {
                return Ok(());
            }
            let (illegal, unlisted) = (some_of(&illegal), some_of(&unlisted));
            let message =
                format!("the legal moves differ: not legal {illegal}, not listed {unlisted}");
            Err(Miss::compare(message, some_of(&expected), some_of(&actual)))
        }
    }
}

/// A token may be spelt in more ways than one, and playing it for a seat tells how it is printed.
pub(super) fn printed(game: &Match, seat: Option<Seat>, token: &str) -> String {
    let (mut trial, own) = (game.fork(), Token::parse(token).or_by(seat.unwrap_or_default()));
    let played =
        trial.apply(&own.to_string()).ok().filter(|()| own.seat() == seat).and(trial.log().last());
    match played.map(|entry| Token::parse(&entry.token)) {
        Some(Token::Move(_, text)) => text.to_owned(),
        _ => token.to_owned(),
    }
}

/// Compares a list that a script gives by seat.
pub(super) fn list<T: PartialEq + fmt::Display>(
    what: &str,
    expected: &[T],
    actual: &[T],
) -> Result<(), Miss> {
    let spell =
        |list: &[T]| format!("[{}]", list.iter().map(T::to_string).collect::<Vec<_>>().join(", "));
    if expected == actual {
        return Ok(());
    }
    Err(Miss::compare(format!("{what} differ"), spell(expected), spell(actual)))
}

pub(super) fn log(game: &Match, seat: Option<Seat>, ends: &str) -> Result<(), Miss> {
    known_seat(game, seat)?;
    let expected: Vec<&str> = ends.split_whitespace().collect();
    let from = game.log().len().saturating_sub(expected.len());
    let actual: Vec<String> =
        game.readings(seat, from).take(expected.len()).map(|entry| entry.token).collect();
    if actual.join(" ").eq_ignore_ascii_case(&expected.join(" ")) {
        return Ok(());
    }
    Err(Miss::compare("the log reads otherwise", expected.join(" "), actual.join(" ")))
}

fn known_seat(game: &Match, seat: Option<Seat>) -> Result<(), Miss> {
    let last = game.seats().len().saturating_sub(1);
    if seat.is_some_and(|seat| seat.index() > last) {
        return Err(format!("the seats are 0 to {last}").into());
    }
    Ok(())
}

fn some_of(tokens: &[String]) -> String {
    const SHOWN: usize = 24;
    let more = if tokens.len() > SHOWN { " …" } else { "" };
    format!("[{}{more}]", tokens[..tokens.len().min(SHOWN)].join(" "))
}

pub(super) fn through(game: &Match, paths: &[String], entered: &[StateId]) -> Result<(), Miss> {
    let mut rest = entered.iter();
    let Some(missed) = paths.iter().find(|path| !rest.any(|&state| has_path(game, state, path)))
    else {
        return Ok(());
    };
    known_state(game, missed)?;
    let actual: Vec<String> = entered.iter().map(|&state| game.outline().path(state)).collect();
    let message = format!("the last step did not pass through `{missed}` in that order");
    Err(Miss::compare(message, some_of(paths), some_of(&actual)))
}

pub(super) fn view(game: &Match, seat: Option<Seat>, has: &Value) -> Result<(), Miss> {
    known_seat(game, seat)?;
    let view: Value = serde_json::from_str(&game.view_json(seat)?).map_err(Miss::from_error)?;
    part_of(has, &view, "view")
}

/// A map may leave out keys, at any depth. All else must be equal.
fn part_of(part: &Value, whole: &Value, path: &str) -> Result<(), Miss> {
    match (part, whole) {
        (Value::Object(part), Value::Object(fields)) if !part.is_empty() => {
            part.iter().try_for_each(|(key, value)| match fields.get(key) {
                Some(field) => part_of(value, field, &format!("{path}.{key}")),
                None => Err(Miss::compare(format!("`{path}` has no `{key}`"), value, whole)),
            })
        }
        (Value::Array(part), Value::Array(items)) if part.len() == items.len() => {
            let mut pairs = part.iter().zip(items).enumerate();
            pairs.try_for_each(|(at, (part, item))| part_of(part, item, &format!("{path}[{at}]")))
        }
        _ if part == whole => Ok(()),
        _ => Err(Miss::compare(format!("`{path}` differs"), part, whole)),
    }
}
