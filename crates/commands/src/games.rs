//! Finding a game by its name.

use turnchart_ai::Playable;

use crate::Failure;

/// The games that this binary knows.
#[derive(Clone, Copy)]
pub(crate) struct Games<'a>(pub &'a [Playable]);

impl Games<'_> {
    /// The game of this name, in any letter case, or an error that lists those that there are.
    pub fn named(self, name: &str) -> Result<Playable, String> {
        let mut games = self.0.iter().copied();
        games.find(|game| game.definition().name().eq_ignore_ascii_case(name.trim())).ok_or_else(
            || {
                let hint = self.variant(name).unwrap_or_default();
                format!(
                    "unknown game `{name:.60}`; the games are {}{hint}",
                    self.names().join(", ")
                )
            },
        )
    }

    /// A hint, if `name` is known as a choice of some game's option.
    fn variant(self, name: &str) -> Option<String> {
        self.0.iter().map(Playable::definition).find_map(|game| {
            let (option, choice) = game.options().iter().find_map(|option| {
                let mut choices = option.choices.iter().map(|&(choice, _)| choice);
                Some((option.name, choices.find(|choice| choice.eq_ignore_ascii_case(name))?))
            })?;
            Some(format!(" (`{choice}` is {} with the option {option}={choice})", game.name()))
        })
    }

    /// The game that the argument GAME names. It may be left out if there is only one.
    pub fn find(self, name: Option<&str>) -> Result<Playable, Failure> {
        match name {
            Some(name) => Ok(self.named(name)?),
            None => self.only().map_err(Failure::usage),
        }
    }

    /// The one game, or an error that asks for a name.
    pub fn only(self) -> Result<Playable, String> {
        match self.0 {
            [game] => Ok(*game),
            _ => Err(format!("name a game: {}", self.names().join(", "))),
        }
    }

    pub fn names(self) -> Vec<&'static str> {
        self.0.iter().map(|game| game.definition().name()).collect()
    }
}
