//! The choices that start a match.

use std::collections::BTreeMap;

use turnchart_machine::Rng;

use crate::{Definition, HUMAN, Options, Seat, Seats, TimeControl};

// Options that the table answers, for any game.
const PLAYERS: &str = "players";
const CLOCK: &str = "clock";
const KEY: &str = "table.key";

/// What a match starts from. With its tokens, this is the whole game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setup {
    /// The options that were chosen; the rest have their defaults. Beside the game's own there are
    /// `clock`, and in a game with a choice of seats `players`.
    pub options: BTreeMap<String, String>,
    /// The seed of all chance, unless there is a [key](Self::key).
    pub seed: u64,
    /// For each seat, `human` or a bot's name. If it is empty, all are people's.
    pub seats: Vec<String>,
}

impl Setup {
    /// This set-up with an option chosen.
    pub fn option(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.options.insert(name.into(), value.into());
        self
    }

    /// This set-up with another seed.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// This set-up with all chance drawn from a key, which unlike a seed cannot be found by trying.
    pub fn key(self, key: [u8; 32]) -> Self {
        self.option(KEY, hex::encode(key))
    }

    /// This set-up with other players.
    pub fn seats(self, seats: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { seats: seats.into_iter().map(Into::into).collect(), ..self }
    }

    /// Whether a bot has this seat.
    pub fn is_bot(&self, seat: Seat) -> bool {
        self.seats.get(seat.index()).is_some_and(|name| name != HUMAN)
    }
}

/// Why a match cannot start.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SetupError(pub(crate) String);

/// A set-up that has been checked.
pub(crate) struct Checked {
    /// With a name for every seat, and their number among the options if it is not the usual one.
    pub setup: Setup,
    pub options: Options,
    pub clock: Option<TimeControl>,
    pub rng: Rng,
}

impl Definition {
    /// The option that takes a [`TimeControl`]: `clock`, unless the game has its own of that name.
    pub fn clock_option(&self) -> &'static str {
        let is_taken = self.options().iter().any(|option| option.name.eq_ignore_ascii_case(CLOCK));
        if is_taken { "table.clock" } else { CLOCK }
    }

    /// Whether an option's value would tell of a secret: the key, an option that is marked so, or
    /// in a game with secrets one that takes any text.
    pub fn is_secret_option(&self, name: &str) -> bool {
        let is_named = |own: &str| own.eq_ignore_ascii_case(name.trim());
        let own = self.options().iter().find(|option| is_named(option.name));
        is_named(KEY)
            || own.is_some_and(|own| own.secret || self.has_secrets() && own.choices.is_empty())
    }

    /// What anyone may know of a set-up, and what another deal of the same game starts from.
    pub fn without_secrets(&self, setup: &Setup) -> Setup {
        let mut public = setup.clone().seed(0);
        public.options.retain(|name, _| !self.is_secret_option(name));
        public
    }

    /// A set-up with its defaults spelt out, so that a save outlives a change of them.
    pub fn with_defaults(&self, setup: &Setup) -> Setup {
        let defaults = self
            .options()
            .iter()
            .filter_map(|own| Some((own.name, own.choices.first()?.0.to_owned())));
        let players = (!self.seat_counts().is_empty()).then(|| (PLAYERS, self.seats().to_string()));
        let is_chosen =
            |name: &str| setup.options.keys().any(|own| own.trim().eq_ignore_ascii_case(name));
        let missing = defaults.chain(players).filter(|(name, _)| !is_chosen(name));
        missing.fold(setup.clone(), |setup, (name, value)| setup.option(name, value))
    }

    /// The options of a set-up, as [`Game::setup`](crate::Game::setup) is given them.
    pub fn options_of(&self, setup: &Setup) -> Result<Options, SetupError> {
        self.check(setup.clone()).map(|checked| checked.options).map_err(SetupError)
    }

    pub(crate) fn check(&self, mut setup: Setup) -> Result<Checked, String> {
        let mut own = setup.options.clone();
        let mut take = |name: &str| {
            let key = own.keys().find(|key| key.trim().eq_ignore_ascii_case(name))?.clone();
            own.remove(&key)
        };
        let clock = take(self.clock_option()).filter(|text| !matches!(text.trim(), "" | "none"));
        let rng = match take(KEY) {
            None => Rng::new(setup.seed),
            Some(key) => Rng::keyed(
                hex::FromHex::from_hex(key.trim()).map_err(|_| "a key is 64 hexadecimal digits")?,
            ),
        };
        let players = if self.seat_counts().is_empty() { None } else { take(PLAYERS) };
        let mut options = Options::new(self.options(), &own)?;
        options.seats = self.count_seats(players.as_deref(), setup.seats.len())?;
        if players.is_none() && options.seats != self.seats() {
            setup = setup.option(PLAYERS, options.seats.to_string());
        }
        setup.seats.resize(options.seats.into(), HUMAN.to_owned());
        for name in &mut setup.seats {
            self.player(name).map_err(|unknown| unknown.0)?.clone_into(name);
        }
        Ok(Checked { setup, options, clock: clock.map(|text| text.parse()).transpose()?, rng })
    }

    /// The option `players`, or else the number of seats that were named, or else the usual number.
    fn count_seats(&self, players: Option<&str>, named: usize) -> Result<u8, String> {
        let (name, usual) = (self.name(), [self.seats()]);
        let counts = if self.seat_counts().is_empty() { &usual } else { self.seat_counts() };
        if self.seat_counts().iter().any(|count| !(1..=Seats::MOST).contains(count)) {
            return Err(format!("{name}'s `SEAT_COUNTS` must be from 1 to {}", Seats::MOST));
        }
        let wanted = match players {
            Some(text) => text.trim().to_owned(),
            None if named > 0 => named.to_string(),
            None => return Ok(self.seats()),
        };
        let Some(seats) = wanted.parse().ok().filter(|seats| counts.contains(seats)) else {
            let counts: Vec<String> = counts.iter().map(u8::to_string).collect();
            return Err(match players {
                Some(_) => {
                    format!("the option `players` is {}, not `{wanted:.60}`", counts.join(" or "))
                }
                None => format!("{name} has {} seats, not {wanted}", counts.join(" or ")),
            });
        };
        if named > 0 && named != usize::from(seats) {
            return Err(format!("the option `players` is {seats}, but {named} seats are named"));
        }
        Ok(seats)
    }
}
