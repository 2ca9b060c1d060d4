//! Steps and fields that pass, and check nothing or not what they say.

use std::collections::HashSet;
use std::fmt;

use ron::value::RawValue;
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use turnchart_game::{Definition, Token};

use super::read::ron;
use super::step::Legal;
use super::{Script, ScriptError, Step};

/// Each warning costs a pass over the text, to find its line.
const MOST: usize = 100;

impl Script {
    /// What in the script checks nothing, or not what it seems to. It passes all the same.
    pub fn warnings(&self, definition: Definition) -> Vec<ScriptError> {
        let Some(skeleton) = self.skeleton() else { return Vec::new() };
        let whole = [
            self.steps.is_empty().then(|| "it has no steps, so it checks nothing".to_owned()),
            definition.version_warning(self.rules),
        ];
        let options = skeleton.options.and_then(|raw| {
            let names = fields(raw).into_iter().map(|(name, _)| name.trim().to_lowercase());
            let name = repeated(names)?;
            Some((raw, format!("the option `{name:.60}` is given twice, and only one counts")))
        });
        let steps = self.steps.iter().zip(skeleton.steps);
        let steps = steps.filter_map(|(step, raw)| Some((raw, idle(step, raw, &definition)?)));
        let located = options.into_iter().chain(steps).take(MOST);
        let located =
            located.map(|(raw, why)| self.error(Some(self.line_at(raw.trim().get_ron())), why));
        whole.into_iter().flatten().map(|why| self.error(None, why)).chain(located).collect()
    }
}

fn idle(step: &Step, raw: &RawValue, definition: &Definition) -> Option<String> {
    let is_blank = |text: &str| text.trim().is_empty();
    let written = || fields(raw).into_iter();
    let said = |words: &str| Some(words.to_owned());
    match step {
        Step::Play(tokens) | Step::BotMoves { plays: Some(tokens), .. } if is_blank(tokens) => {
            said("it plays nothing")
        }
        Step::BotMoves { times: 0, plays: None, .. } | Step::Undo(0) => said("it does nothing"),
        Step::BotMoves { times, plays: Some(_), .. }
            if *times != step.tokens() && written().any(|(name, _)| name == "times") =>
        {
            said("`times` has no effect beside `plays`")
        }
        Step::Reject { reason: Some(reason), .. } if is_blank(reason) => {
            said("`reason` is empty, so any reason passes")
        }
        Step::Reject { play, reason: None } => match Token::parse(play) {
            Token::Move(_, text) if !definition.is_token(text) => Some(format!(
                "`{play:.60}` is no move of this game, so it is always refused; if that is meant, add `reason: \"not a move\"`"
            )),
            _ => None,
        },
        Step::Expect { legal: Some(Legal::Exactly(tokens)), .. }
            if let Some(token) = repeated(tokens.iter().map(|own| own.to_lowercase())) =>
        {
            Some(format!("`legal` lists `{token:.60}` twice"))
        }
        Step::Expect { .. } if written().next().is_none() => said("`Expect()` checks nothing"),
        Step::Expect { .. } => {
            let is_void = |name: &str, value: &str| {
                value == "None" || name == "through" && !value.contains('"')
            };
            let (name, value) =
                written().find(|(name, value)| is_void(name, value.trim().get_ron()))?;
            let hint = if name == "outcome" { "; `seat` checks that the game goes on" } else { "" };
            Some(format!("`{name}: {}` checks nothing{hint}", value.trim().get_ron()))
        }
        Step::ExpectView { .. } => repeated_key(raw)
            .map(|key| format!("`has` gives `{key:.60}` twice, and only the last is checked")),
        _ => None,
    }
}

fn repeated(names: impl IntoIterator<Item = String>) -> Option<String> {
    let mut seen = HashSet::new();
    names.into_iter().find(|name| !seen.insert(name.clone()))
}

/// A key that one map has twice, at any depth.
fn repeated_key(raw: &RawValue) -> Option<String> {
    let (keys, values): (Vec<_>, Vec<_>) = fields(raw).into_iter().unzip();
    let items: Vec<&RawValue> = ron().from_str(raw.get_ron()).unwrap_or_default();
    repeated(keys).or_else(|| values.into_iter().chain(items).find_map(repeated_key))
}

/// The entries of a map or of a step, as they are written. Anything else has none.
fn fields(raw: &RawValue) -> Vec<(String, &RawValue)> {
    ron().from_str(raw.get_ron()).map(|Fields(all)| all).unwrap_or_default()
}

struct Fields<'a>(Vec<(String, &'a RawValue)>);

impl<'de> Deserialize<'de> for Fields<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Fields(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Fields<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("fields")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect::<Result<_, _>>().map(Self)
    }
}
