//! The form for a new game: who sits where, and the game's options.

use leptos::prelude::*;
use turnchart_game::{Definition, GameOption, HUMAN, Match, Seat, Setup};
use turnchart_worker::Link;

use super::Screen;
use crate::dom::{El, effect, el};
use crate::page::Listing;
use crate::preferences::{Choice, PACE, THINKING};
use crate::session::is_in;
use crate::widgets::{Button, field, select};

/// Stands in an open option's list for any value that is none of its choices.
const OWN: &str = "\u{2026}";

pub(crate) fn preference(choice: &Choice) -> El {
    select(choice.title, choice.values, choice.signal())
}

pub(super) fn form(Screen { session, start, sheet, .. }: Screen) -> El {
    let (listing, definition) = (session.listing, session.listing.definition);
    let now = listing.redealt(session.game.read_untracked().setup().clone());
    let seats: Vec<_> = now.seats.iter().cloned().map(RwSignal::new).collect();
    let value = |option: &GameOption| {
        let chosen = now.options.get(option.name).map(String::as_str);
        RwSignal::new(chosen.unwrap_or(default(option)).to_owned())
    };
    let options: Vec<_> =
        definition.options().iter().map(|option| (option, value(option))).collect();
    let seat_fields = Seat::all(definition.seats())
        .zip(&seats)
        .map(|(seat, &player)| seat_field(definition, seat, player));
    let option_fields = options.iter().map(|&(option, value)| option_field(listing, option, value));
    let fields: Vec<El> = seat_fields
        .chain(option_fields)
        .chain([preference(&PACE), preference(&THINKING)])
        .collect();

    let fault = RwSignal::new(String::new());
    let players = move || seats.iter().map(GetUntracked::get_untracked).collect::<Vec<String>>();
    let chosen = players.clone();
    let begin = move || {
        let mut setup = Setup::default().seats(chosen());
        for (option, value) in &options {
            if *value.read_untracked() != default(option) {
                setup = setup.option(option.name, value.get_untracked());
            }
        }
        match Match::new(definition, setup.clone()) {
            Ok(_) => start.run((Link::fresh(listing.name(), setup), Vec::new())),
            Err(why) => fault.set(format!("The game cannot start: {why}.")),
        }
    };
    let reseat = move || {
        session.change(&mut |game| {
            for (seat, player) in Seat::all(definition.seats()).zip(players()) {
                // Each is one of the game's own list.
                let _ = game.hand_over(seat, &player);
            }
            if is_in(game, "AiTurn.Failed") {
                game.retry();
            }
        });
        sheet.set(None);
    };
    let is_running =
        session.game.with_untracked(|game| game.outcome().is_none() && !game.log().is_empty());
    let actions = el("div.ui-actions")
        .maybe(is_running.then(|| Button::new("Play on with these players").on(reseat)))
        .add(Button::new("Start").primary().on(begin));
    el("div.ui-body")
        .add(fields.into_iter().fold(el("div.ui-fields"), El::add))
        .add(el("p.ui-alert").set("role", "alert").says(move || fault.get()))
        .add(actions)
}

fn default(option: &GameOption) -> &'static str {
    option.choices.first().map_or("", |(value, _)| value)
}

fn seat_field(definition: Definition, seat: Seat, player: RwSignal<String>) -> El {
    let mut players = vec![(HUMAN, "A person")];
    players.extend(definition.bots().map(|bot| (bot.name, bot.title)));
    let about = move || {
        definition.bot(&player.read()).map_or("Plays on this device.", |bot| bot.about).to_owned()
    };
    el("div").add(select(&seat.label(), &players, player)).add(el("small").says(about))
}

fn option_field(
    listing: &'static Listing,
    option: &'static GameOption,
    value: RwSignal<String>,
) -> El {
    let typed = move || {
        field(option.title, el("input").set("type", "text").set("spellcheck", "false").edits(value))
    };
    if option.choices.is_empty() {
        return typed();
    }
    let is_choice = option.choices.iter().any(|(choice, _)| *value.read() == *choice);
    let listed = RwSignal::new(if is_choice { value.get() } else { OWN.to_owned() });
    effect(move || {
        if *listed.read() != OWN {
            value.set(listed.get());
        }
    });
    let mut choices = option.choices.to_vec();
    choices.extend(option.open.then_some((OWN, "Your own…")));
    let editor = listing.editors.iter().find(|(name, _)| *name == option.name);
    let own = move || editor.map_or_else(typed, |(_, editor)| el("div").view(editor(value)));
    let wide = el(if option.open { "div.ui-wide" } else { "div" });
    wide.add(select(option.title, &choices, listed))
        .slot(move || (*listed.read() == OWN).then(|| untrack(own)))
}
