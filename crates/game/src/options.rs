//! A game's options: those that it offers, and those that were chosen.

use std::collections::BTreeMap;

/// An option that a game offers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameOption {
    /// Its name in scripts, links and `--option`.
    pub name: &'static str,
    /// Its name for people.
    pub title: &'static str,
    /// Each value and what it means. The first is the default.
    pub choices: &'static [(&'static str, &'static str)],
    /// Whether other values are handed to [`Game::setup`](crate::Game::setup), which checks them.
    pub open: bool,
    /// Whether its value tells of a secret, as a fixed deal does.
    pub secret: bool,
}

impl GameOption {
    /// The option `position`: a line of text to start from, as
    /// [`Game::write_position`](crate::Game::write_position) gives it. `setup` refuses one that
    /// cannot occur.
    pub const POSITION: Self = Self::new("position", "Start from a position", &[]);

    /// An option that takes one of `choices`, or with none, any text.
    pub const fn new(
        name: &'static str,
        title: &'static str,
        choices: &'static [(&'static str, &'static str)],
    ) -> Self {
        Self { name, title, choices, open: choices.is_empty(), secret: false }
    }

    /// Lets the option take values beside its choices.
    pub const fn open(self) -> Self {
        Self { open: true, ..self }
    }

    /// Keeps the option out of frames, rematches and online games.
    pub const fn secret(self) -> Self {
        Self { secret: true, ..self }
    }
}

/// The options that a game is set up with: checked against those that it offers, defaults filled in.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options {
    values: Vec<(&'static str, String)>,
    pub(crate) seats: u8,
}

impl Options {
    /// Checks `chosen` against `offered`. Names and choices are read in any letter case.
    pub fn new(offered: &[GameOption], chosen: &BTreeMap<String, String>) -> Result<Self, String> {
        let mut values = Vec::new();
        for (name, value) in chosen {
            let Some(option) =
                offered.iter().find(|option| option.name.eq_ignore_ascii_case(name.trim()))
            else {
                let names: Vec<&str> = offered.iter().map(|option| option.name).collect();
                let known = if names.is_empty() { "none".to_owned() } else { names.join(", ") };
                return Err(format!("unknown option `{name}`; this game has {known}"));
            };
            let choices = || option.choices.iter().map(|(choice, _)| *choice);
            let value = match choices().find(|choice| choice.eq_ignore_ascii_case(value.trim())) {
                Some(choice) => choice,
                None if option.open => value.trim(),
                None => {
                    let choices = choices().collect::<Vec<_>>().join(" or ");
                    return Err(format!("the option `{name}` is {choices}, not `{value}`"));
                }
            };
            values.push((option.name, value.to_owned()));
        }
        let defaults = offered
            .iter()
            .filter_map(|option| Some((option.name, option.choices.first()?.0.to_owned())));
        values.extend(defaults);
        Ok(Self { values, seats: 0 })
    }

    /// How many play in this match.
    pub fn seats(&self) -> u8 {
        self.seats
    }

    /// An option's value or its default; empty if it has neither.
    pub fn get(&self, name: &str) -> &str {
        self.values.iter().find(|(own, _)| *own == name).map_or("", |(_, value)| value)
    }
}
