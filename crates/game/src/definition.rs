//! A game as a value, and the choices that start a match of it.

use std::any::Any;
use std::collections::BTreeMap;

use turnchart_chart::{Chart, Report, Source};
use turnchart_machine::{Compiled, Outline, Program};

use crate::desk::Desk;
use crate::erased::{self, AnyPosition};
use crate::{BotInfo, Entry, Game, GameOption, HUMAN, MoveList, Options, Picture, Seat, View};

type Started = Result<Box<dyn AnyPosition>, String>;

/// A [`Game`] without its types, so that games can be listed and chosen by name.
#[derive(Clone, Copy)]
pub struct Definition {
    name: &'static str,
    seats: u8,
    options: &'static [GameOption],
    own_bots: &'static [BotInfo],
    has_secrets: bool,
    evaluates: bool,
    sources: &'static [(&'static str, &'static str)],
    outline: fn() -> &'static Outline,
    pub(crate) reads: fn(&str) -> bool,
    pub(crate) spell: fn(&str) -> String,
    pub(crate) read_list: fn(&mut MoveList) -> Result<(), String>,
    pub(crate) draw: fn(&dyn Any, Option<Seat>, Option<&Entry>) -> Picture,
    pub(crate) invariants: fn(&dyn Any) -> Result<(), String>,
    pub(crate) start: fn(&Options, &mut Desk) -> Started,
}

impl Definition {
    /// The definition of `G`.
    pub const fn of<G: Game>() -> Self {
        Self {
            sources: G::Chart::SOURCES,
            read_list: G::read_list,
            draw: erased::draw::<G>,
            invariants: erased::invariants::<G>,
            ..Self::for_page::<G>()
        }
    }

    /// Only what it takes to play `G`. A page leaves the rest to its worker, and does not load it.
    #[doc(hidden)]
    pub const fn for_page<G: Game>() -> Self {
        Self {
            name: G::NAME,
            seats: G::SEATS,
            options: G::OPTIONS,
            own_bots: G::BOTS,
            has_secrets: G::View::SECRET,
            evaluates: const { G::EVALUATION.is_some() },
            sources: &[],
            outline: || Box::leak(Box::new(G::Chart::default())).outline(),
            reads: erased::reads::<G>,
            spell: G::spell,
            read_list: |_| Ok(()),
            draw: |_, _, _| Picture::default(),
            invariants: |_| Ok(()),
            start: |options, desk| erased::start::<G, _>(G::Chart::default(), options, desk),
        }
    }

    /// Its name in scripts, links and commands.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Its name for people: its chart's `id`.
    pub fn title(&self) -> &'static str {
        (self.outline)().id()
    }

    /// How many play.
    pub fn seats(&self) -> u8 {
        self.seats
    }

    /// The options that it offers.
    pub fn options(&self) -> &'static [GameOption] {
        self.options
    }

    /// Whether seats know different things.
    pub fn has_secrets(&self) -> bool {
        self.has_secrets
    }

    /// The bots that can take a seat: the levels from the weakest, then its own, then the rest.
    pub fn bots(&self) -> impl Iterator<Item = &'static BotInfo> + use<> {
        let evaluating = if self.evaluates { BotInfo::EVALUATING } else { &[] };
        let own = self.own_bots;
        let all =
            move || BotInfo::LEVELS.iter().chain(own).chain(BotInfo::GENERIC).chain(evaluating);
        all()
            .enumerate()
            .filter(move |&(index, bot)| all().take(index).all(|earlier| earlier.name != bot.name))
            .map(move |(_, bot)| own.iter().find(|own| own.name == bot.name).unwrap_or(bot))
    }

    /// The bot of this name, in any letter case, or an error that lists those that there are.
    pub fn bot(&self, name: &str) -> Result<&'static BotInfo, SetupError> {
        self.bots().find(|bot| bot.name.eq_ignore_ascii_case(name.trim())).ok_or_else(|| {
            let names: Vec<&str> = self.bots().map(|bot| bot.name).collect();
            SetupError(format!("unknown bot `{name}`; {} has {}", self.name, names.join(", ")))
        })
    }

    /// The name and text of its chart's file, then of the files that it includes.
    pub fn sources(&self) -> &'static [(&'static str, &'static str)] {
        self.sources
    }

    /// Its chart, read again.
    pub fn chart(&self) -> Result<Chart, Report> {
        self.edited_chart(self.sources.first().map_or("", |(_, text)| text))
    }

    /// An edited text of its chart, which may include what its own does.
    #[doc(hidden)]
    pub fn edited_chart(&self, text: &str) -> Result<Chart, Report> {
        let sources: Vec<Source> =
            self.sources.iter().map(|(name, text)| Source::new(*name, text)).collect();
        Chart::parse_with(self.sources.first().map_or("", |(name, _)| name), text, &sources)
    }

    /// `seats` with one known name for each seat.
    pub(crate) fn fill_seats(&self, seats: &[String]) -> Result<Vec<String>, SetupError> {
        let count = usize::from(self.seats);
        if seats.is_empty() {
            return Ok(vec![HUMAN.to_owned(); count]);
        }
        if seats.len() != count {
            return Err(SetupError(format!(
                "{} has {count} seats, not {}",
                self.name,
                seats.len()
            )));
        }
        seats.iter().map(|name| self.player(name).map(str::to_owned)).collect()
    }

    /// `human` or a bot's name, as it is printed.
    pub(crate) fn player(&self, name: &str) -> Result<&'static str, SetupError> {
        if name.trim().eq_ignore_ascii_case(HUMAN) { Ok(HUMAN) } else { Ok(self.bot(name)?.name) }
    }
}

/// What a match starts from. With its tokens, this is the whole game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setup {
    /// The options that were chosen; the rest have their defaults.
    pub options: BTreeMap<String, String>,
    /// The seed of all chance.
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
