//! A game's rules, illustrated by its own board.

use leptos::prelude::*;

use crate::page::Passage;
use crate::session::{Role, Session};

const KEYS: &str = "Tab reaches the board, where the arrow keys move and Enter plays. Anywhere \
    else, the left and right arrows, Home and End step through the game.";

pub(super) fn rules(Session { listing, game, .. }: Session) -> AnyView {
    let game = game.read_untracked();
    let section = |title: &str, words: &str, figure: Option<AnyView>| {
        view! { <section>{figure}<div><h3>{title.to_owned()}</h3><p>{words.to_owned()}</p></div></section> }
    };
    let illustrated = |rule: &Passage| {
        section(
            rule.title,
            rule.text,
            Some(listing.picture(&listing.link(rule.position), Role::Figure)),
        )
    };
    let mut sections: Vec<_> = listing.rules.iter().map(illustrated).collect();
    if sections.is_empty() {
        let outline = game.outline();
        let described = outline.state_ids().filter(|&state| !outline.description(state).is_empty());
        sections.extend(
            described
                .map(|state| section(outline.state_name(state), outline.description(state), None)),
        );
    }
    sections.push(section("By keyboard", KEYS, None));
    view! { <div class="ui-rules">{sections}</div> }.into_any()
}
