//! The form for a new game: how many play, who sits where, the clock and the game's options.

use leptos::prelude::*;
use turnchart_game::{BotInfo, GameOption, HUMAN, Match, Seat, Setup};
use turnchart_protocol::{ME, OPEN};
use turnchart_ui::widgets::{Field, Select, anew};

use crate::page::Listing;
use crate::preferences::choices;

/// Stands in an open option's list for any value that is none of its choices.
const OWN: &str = "\u{2026}";

const CLOCK: GameOption = GameOption::new(
    "clock",
    "Clock",
    &[
        ("none", "No clock"),
        ("1+0", "1 minute"),
        ("3+2", "3 minutes, 2 seconds a turn"),
        ("5+3", "5 minutes, 3 seconds a turn"),
        ("10+5", "10 minutes, 5 seconds a turn"),
        ("30+20", "30 minutes, 20 seconds a turn"),
    ],
)
.open();

/// Where the people of a game sit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Venue {
    Device,
    /// On this device, and on an edited chart, which a game's own bots do not know.
    Trial,
    Online,
}

/// What has been chosen so far.
#[derive(Clone, Copy)]
pub(crate) struct SetupForm {
    listing: &'static Listing,
    venue: Venue,
    count: RwSignal<String>,
    seats: StoredValue<Vec<RwSignal<String>>>,
    options: StoredValue<Vec<(&'static str, &'static GameOption, RwSignal<String>)>>,
}

fn default(option: &GameOption) -> &'static str {
    option.choices.first().map_or("", |(value, _)| value)
}

impl SetupForm {
    /// A form that starts from `from`. Seats that it does not name get `spare`.
    pub fn new(listing: &'static Listing, venue: Venue, from: &Setup, spare: &str) -> Self {
        let definition = listing.definition;
        let most = definition.seat_counts().iter().copied().fold(definition.seats(), u8::max);
        let seat = |seat: Seat| {
            RwSignal::new(from.seats.get(seat.index()).map_or(spare, String::as_str).to_owned())
        };
        let own = definition.options().iter().map(|option| (option.name, option));
        let own =
            own.filter(|(name, _)| venue != Venue::Online || !definition.is_secret_option(name));
        let option = |(name, option): (&'static str, &'static GameOption)| {
            (
                name,
                option,
                RwSignal::new(
                    from.options.get(name).map_or(default(option), String::as_str).to_owned(),
                ),
            )
        };
        Self {
            listing,
            venue,
            count: RwSignal::new(from.seats.len().to_string()),
            seats: StoredValue::new(Seat::all(most).map(seat).collect()),
            options: StoredValue::new(
                [(definition.clock_option(), &CLOCK)].into_iter().chain(own).map(option).collect(),
            ),
        }
    }

    /// Who has each seat.
    pub fn players(self) -> Vec<String> {
        self.seats
            .read_value()
            .iter()
            .take(self.count.read().parse().unwrap_or(0))
            .map(Get::get)
            .collect()
    }

    /// The players, and the options that are not at their defaults.
    pub fn setup(self) -> Setup {
        let options = self
            .options
            .get_value()
            .into_iter()
            .filter(|(_, option, value)| *value.read() != default(option));
        let setup = options
            .fold(Setup::default(), |setup, (name, _, value)| setup.option(name, value.get()));
        let (players, usual) = (self.players(), usize::from(self.listing.definition.seats()));
        if players.len() == usual {
            setup
        } else {
            setup.option("players", players.len().to_string())
        }
        .seats(players)
    }

    /// The [set-up](Self::setup), or why no game can start from it.
    pub fn checked(self) -> Result<Setup, String> {
        let setup = untrack(|| self.setup());
        let people =
            setup.seats.iter().map(|name| if [ME, OPEN].contains(&&**name) { HUMAN } else { name });
        let game = Match::new(self.listing.definition, setup.clone().seats(people));
        game.map(|_| setup).map_err(|why| format!("The game cannot start: {why}."))
    }

    pub fn fields(self) -> impl IntoView {
        let counts = self.listing.definition.seat_counts();
        let choices: Vec<_> =
            counts.iter().map(|count| (count.to_string(), count.to_string())).collect();
        let count = (counts.len() > 1).then(|| view! { <div class="ui-wide"><Select label="Number of players" choices value=self.count /></div> });
        let seats = move || {
            let seats =
                Seat::all(self.count.read().parse().unwrap_or(0)).zip(self.seats.get_value());
            seats.map(|(seat, player)| self.seat_field(seat, player)).collect_view()
        };
        let options = self
            .options
            .get_value()
            .into_iter()
            .map(|(_, option, value)| option_field(self.listing, option, value));
        view! { {count} {anew(seats)} {options.collect_view()} }
    }

    fn seat_field(self, seat: Seat, player: RwSignal<String>) -> impl IntoView {
        let definition = self.listing.definition;
        let mut players = match self.venue {
            Venue::Device | Venue::Trial => vec![(HUMAN, "A person")],
            Venue::Online => vec![(ME, "You"), (OPEN, "A friend")],
        };
        let plays = |bot: &&BotInfo| self.venue != Venue::Trial || bot.is_generic();
        players.extend(definition.bots().filter(plays).map(|bot| (bot.name, bot.title)));
        let about = move || match definition.bot(&player.read()) {
            Ok(bot) => bot.about,
            Err(_) if *player.read() == OPEN => "Joins by a link.",
            Err(_) => "Plays on this device.",
        };
        view! { <div><Select label=seat.label() choices=choices(&players) value=player /><small>{about}</small></div> }
    }
}

fn option_field(
    listing: &'static Listing,
    option: &'static GameOption,
    value: RwSignal<String>,
) -> AnyView {
    let typed = move || {
        let label = if option.choices.is_empty() {
            option.title.to_owned()
        } else {
            format!("{}: your own", option.title)
        };
        view! { <Field label><input type="text" spellcheck="false" bind:value=value /></Field> }
            .into_any()
    };
    if option.choices.is_empty() {
        return typed();
    }
    let is_choice = option.choices.iter().any(|(choice, _)| *value.read_untracked() == *choice);
    let listed = RwSignal::new(if is_choice { value.get_untracked() } else { OWN.to_owned() });
    let is_own = Memo::new(move |_| *listed.read() == OWN);
    Effect::new(move || {
        if !is_own.get() {
            value.set(listed.get());
        }
    });
    let mut all = option.choices.to_vec();
    all.extend(option.open.then_some((OWN, "Your own…")));
    let editor = listing.editors.iter().find(|(name, _)| *name == option.name);
    let own = move || {
        editor.map_or_else(typed, |(_, editor)| view! { <div>{editor(value)}</div> }.into_any())
    };
    view! {
        <div class=if editor.is_some() { "ui-wide" } else { "ui-option" }>
            <Select label=option.title choices=choices(&all) value=listed />
            {anew(move || is_own.get().then(|| untrack(own)))}
        </div>
    }
    .into_any()
}
