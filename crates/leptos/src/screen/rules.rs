//! A game's rules, illustrated by its own board.

use leptos::prelude::*;

use crate::dom::{El, el};
use crate::session::{Role, Session};

const KEYS: &str = "Tab reaches the board, where the arrow keys move and Enter plays. Anywhere \
    else, the left and right arrows, Home and End step through the game.";

fn section(title: &str, words: &str, figure: Option<El>) -> El {
    el("section").maybe(figure).add(el("div").add(el("h3").text(title)).add(el("p").text(words)))
}

pub(super) fn rules(Session { listing, game, .. }: Session) -> El {
    let (game, mut rules) = (game.read(), el("div.ui-rules"));
    let chosen = listing.redealt(game.setup().clone()).options;
    for option in listing.definition.options() {
        if let Some(value) = chosen.get(option.name) {
            let choice = option.choices.iter().find(|(own, _)| own == value);
            let words = choice.map_or(value.as_str(), |(_, words)| words);
            rules = rules.add(section(&format!("{}, in this game", option.title), words, None));
        }
    }
    for rule in &listing.rules {
        let figure = listing.picture(&listing.link(rule.position), Role::Figure);
        rules = rules.add(section(rule.title, rule.text, Some(figure)));
    }
    let outline = game.outline();
    let is_told = |&state: &_| listing.rules.is_empty() && !outline.description(state).is_empty();
    for state in outline.state_ids().filter(is_told) {
        rules = rules.add(section(outline.state_name(state), outline.description(state), None));
    }
    rules.add(section("By keyboard", KEYS, None))
}
