//! A game's rules, illustrated by its own board.

use std::collections::BTreeSet;

use leptos::prelude::*;

use crate::session::{Role, Session};

const KEYS: &str = "Tab reaches the board, where the arrow keys move and Enter plays. Anywhere \
    else, the left and right arrows, Home and End step through the game.";

fn section(title: &str, words: &str, figure: Option<AnyView>) -> AnyView {
    view! { <section>{figure}<div><h3>{title.to_owned()}</h3><p>{words.to_owned()}</p></div></section> }.into_any()
}

#[component]
pub(super) fn Rules(session: Session) -> impl IntoView {
    let (listing, chosen) = (session.listing, session.frame.read_untracked().options.clone());
    let options = listing.definition.options().iter().filter_map(|option| {
        let value = chosen.get(option.name)?;
        let choice = option.choices.iter().find(|(own, _)| own == value);
        Some(section(
            &format!("{}, in this game", option.title),
            choice.map_or(value, |(_, words)| words),
            None,
        ))
    });
    // The rules that are shown with this game's own options come first, and replace their namesakes.
    let mut rules: Vec<_> =
        listing.rules.iter().map(|rule| (rule, listing.link(rule.position))).collect();
    rules.sort_by_key(|(_, link)| {
        !link.setup.options.iter().any(|(name, value)| chosen.get(name) == Some(value))
    });
    let mut titles = BTreeSet::new();
    rules.retain(|(rule, _)| titles.insert(rule.title));
    let rules = rules.iter().map(|(rule, link)| {
        section(rule.title, rule.text, Some(listing.picture(link, Role::Figure)))
    });
    let outline = session.outline.get_value();
    let is_told = |&state: &_| listing.rules.is_empty() && !outline.description(state).is_empty();
    let states = outline
        .state_ids()
        .filter(is_told)
        .map(|state| section(outline.state_name(state), outline.description(state), None));
    let sections: Vec<AnyView> =
        options.chain(rules).chain(states).chain([section("By keyboard", KEYS, None)]).collect();
    view! { <div class="ui-rules">{sections}</div> }
}
