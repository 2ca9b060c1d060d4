//! A whole game in the fragment of a URL: `#/quarto?seats=human,owl&seed=7&moves=TDRH+a1`.

use std::fmt;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use crate::{Definition, Match, Setup};

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'-')
    .remove(b'_')
    .remove(b'.')
    .remove(b',')
    .remove(b':')
    .remove(b'@')
    .remove(b'/');

/// The part that holds the version of the game's rules, unless that is 1.
const RULES: &str = "table.rules";

/// A whole game as the fragment of a URL. It displays as that fragment.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Link {
    /// The game's name.
    pub game: String,
    /// What it starts from.
    pub setup: Setup,
    /// The tokens played.
    pub tokens: Vec<String>,
    /// The version of the rules that they were played under, unless that is 1.
    rules: Option<u32>,
    /// Whether it names a seed. A link with neither seed nor moves asks for a fresh deal.
    pub seeded: bool,
    /// The parts that could not be read.
    faults: Vec<String>,
}

impl Link {
    /// A game that has not begun, with a fresh deal.
    pub fn fresh(game: &str, setup: Setup) -> Self {
        Self { game: game.to_owned(), setup, ..Self::default() }
    }

    /// A match up to the move that it stands at.
    pub fn of(game: &Match) -> Self {
        let tokens = game.log().iter().map(|entry| entry.token.clone()).collect();
        let rules = Some(game.definition().version()).filter(|&version| version != 1);
        Self {
            tokens,
            rules,
            seeded: true,
            ..Self::fresh(game.definition().name(), game.setup().clone())
        }
    }

    /// Reads what it can of a fragment, or of a whole URL. [`open`](Self::open) tells of the rest.
    pub fn parse(url: &str) -> Self {
        let fragment = url.trim().split_once('#').map_or(url, |(_, fragment)| fragment);
        let (path, query) = fragment.split_once('?').unwrap_or((fragment, ""));
        let decode = |text: &str| percent_decode_str(text).decode_utf8_lossy().into_owned();
        let mut link = Self::fresh(&path.trim_matches('/').to_ascii_lowercase(), Setup::default());
        for part in query.split('&').filter(|part| !part.is_empty()) {
            let (name, value) = part.split_once('=').unwrap_or((part, ""));
            let value = decode(&value.replace('+', " "));
            match decode(name).to_ascii_lowercase().as_str() {
                "moves" => link.tokens.extend(value.split_whitespace().map(str::to_owned)),
                "seats" => link.setup.seats = value.split(',').map(str::to_owned).collect(),
                "seed" => match value.trim().parse() {
                    Ok(seed) => (link.setup.seed, link.seeded) = (seed, true),
                    Err(_) => {
                        link.faults.push(format!("The seed `{value}` is not a whole number."))
                    }
                },
                RULES if let Ok(version) = value.trim().parse() => link.rules = Some(version),
                name => drop(link.setup.options.insert(name.to_owned(), value)),
            }
        }
        link
    }

    /// The match as far as the link is sound, and a sentence for each part that is not. It fails
    /// only for a game that cannot start with its own defaults.
    pub fn open(&self, definition: Definition) -> Result<(Match, Vec<String>), String> {
        let mut faults = self.faults.clone();
        faults.extend(
            definition.version_warning(self.rules.unwrap_or(1)).filter(|_| !self.tokens.is_empty()),
        );
        let start = |setup: Setup| Match::new(definition, setup);
        let mut game = match start(self.setup.clone()) {
            Ok(game) => game,
            Err(_) => {
                let mut sound = Setup::default().seed(self.setup.seed);
                let mut keep = |change: &dyn Fn(Setup) -> Setup| match start(change(sound.clone()))
                {
                    Ok(_) => sound = change(sound.clone()),
                    Err(why) => faults.push(format!("Left out: {why}.")),
                };
                keep(&|setup| setup.seats(&self.setup.seats));
                for (name, value) in &self.setup.options {
                    keep(&|setup| setup.option(name, value));
                }
                start(sound).map_err(|why| why.to_string())?
            }
        };
        for (index, token) in self.tokens.iter().enumerate() {
            if let Err(refused) = game.apply(token) {
                let (number, all) = (index + 1, self.tokens.len());
                faults.push(format!("It breaks at move {number} of {all}: {refused}."));
                break;
            }
        }
        Ok((game, faults))
    }

    /// Whether this is the same game as `earlier`, at the same move or further on.
    pub fn continues(&self, earlier: &Self) -> bool {
        (&self.game, &self.setup) == (&earlier.game, &earlier.setup)
            && self.tokens.starts_with(&earlier.tokens)
    }
}

impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let escaped = |text: &str| utf8_percent_encode(text, ESCAPED).to_string();
        write!(f, "#/{}", self.game)?;
        let mut separator = '?';
        let mut part = |name: &str, value: String| {
            if value.is_empty() {
                return Ok(());
            }
            write!(f, "{}{name}={value}", std::mem::replace(&mut separator, '&'))
        };
        part("seats", escaped(&self.setup.seats.join(",")))?;
        if self.seeded {
            part("seed", self.setup.seed.to_string())?;
        }
        for (name, value) in &self.setup.options {
            part(&escaped(name), escaped(value))?;
        }
        part(RULES, self.rules.map(|version| version.to_string()).unwrap_or_default())?;
        // Last, so that a link that was cut short loses only its latest moves.
        part("moves", self.tokens.iter().map(|token| escaped(token)).collect::<Vec<_>>().join("+"))
    }
}
