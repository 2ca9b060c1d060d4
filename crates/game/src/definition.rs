//! A game as a value.

use turnchart_chart::{Chart, Report, Source};
use turnchart_machine::{Compiled, Outline, Program};

use crate::erased::{self, AnyPosition};
use crate::host::Context;
use crate::{BotInfo, Game, GameOption, HUMAN, MoveList, Options, SetupError, View, reading};

pub(crate) type Started = Result<Box<dyn AnyPosition>, String>;

/// A [`Game`] without its types, so that games can be listed and chosen by name.
#[derive(Clone, Copy)]
pub struct Definition {
    name: &'static str,
    aliases: &'static [&'static str],
    version: u32,
    seats: u8,
    title: Option<&'static str>,
    seat_counts: &'static [u8],
    options: &'static [GameOption],
    own_bots: &'static [BotInfo],
    has_secrets: bool,
    evaluates: bool,
    sources: &'static [(&'static str, &'static str)],
    outline: fn() -> &'static Outline,
    pub(crate) reads: fn(&str) -> bool,
    pub(crate) spell: fn(&str) -> String,
    pub(crate) read_list: fn(&mut MoveList) -> Result<(), String>,
    pub(crate) start: fn(&Options, &mut Context) -> Started,
}

impl Definition {
    /// The definition of `G`.
    pub const fn of<G: Game>() -> Self {
        Self {
            name: G::NAME,
            aliases: G::ALIASES,
            version: G::RULES_VERSION,
            seats: G::SEATS,
            title: G::TITLE,
            seat_counts: G::SEAT_COUNTS,
            options: G::OPTIONS,
            own_bots: G::BOTS,
            has_secrets: G::View::SECRET,
            evaluates: const { G::EVALUATION.is_some() },
            sources: G::Chart::SOURCES,
            outline: || Box::leak(Box::new(G::Chart::default())).outline(),
            reads: reading::reads::<G>,
            spell: G::spell,
            read_list: G::read_list,
            start: |options, context| erased::start::<G, _>(G::Chart::default(), options, context),
        }
    }

    /// Its name in scripts, links and commands.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Its other names.
    pub fn aliases(&self) -> &'static [&'static str] {
        self.aliases
    }

    /// Its name for people: its own, or else its chart's `id`.
    pub fn title(&self) -> &'static str {
        self.title.unwrap_or_else(|| self.outline().id())
    }

    /// The names behind its compiled chart's ids.
    pub fn outline(&self) -> &'static Outline {
        (self.outline)()
    }

    /// The version of its rules.
    pub fn version(&self) -> u32 {
        self.version
    }

    /// A warning for what was saved under another version of the rules.
    pub fn version_warning(&self, saved: u32) -> Option<String> {
        (saved != self.version).then(|| {
            format!(
                "This game was saved under other rules: version {saved}, where {} now has {}. \
                 It may not be the game that was played.",
                self.name, self.version
            )
        })
    }

    /// How many play, unless another number is chosen.
    pub fn seats(&self) -> u8 {
        self.seats
    }

    /// The numbers of seats that the option `players` may choose; none, if it is always the same.
    pub fn seat_counts(&self) -> &'static [u8] {
        self.seat_counts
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
    pub fn edited_chart(&self, text: &str) -> Result<Chart, Report> {
        let sources: Vec<Source> =
            self.sources.iter().map(|(name, text)| Source::new(*name, text)).collect();
        Chart::parse_with(self.sources.first().map_or("", |(name, _)| name), text, &sources)
    }

    /// `human` or a bot's name, as it is printed.
    pub(crate) fn player(&self, name: &str) -> Result<&'static str, SetupError> {
        if name.trim().eq_ignore_ascii_case(HUMAN) { Ok(HUMAN) } else { Ok(self.bot(name)?.name) }
    }
}
