//! While an author's game is served: the way from the live chart to the lines of its file.

use leptos::html::Ol;
use leptos::prelude::*;
use turnchart_game::Line;
use turnchart_protocol::{Job, Places};
use turnchart_ui::browser;
use turnchart_ui::widgets::{Dialog, anew};

use crate::page::Listing;
use crate::screen::follow_current;

/// A state or a transition, by its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Part {
    State(usize),
    Transition(usize),
}

impl Part {
    /// What wrote the line `at` of a step. An event belongs to what answered it, and an action to
    /// what was last left, taken or entered.
    pub fn of(lines: &[Line], at: usize) -> Option<Self> {
        let own = |line: &Line| match *line {
            Line::Guard(id, ..) | Line::Blocked(id) | Line::Transition(id) => {
                Some(Self::Transition(id))
            }
            Line::Exit(id) | Line::Enter(id) => Some(Self::State(id)),
            _ => None,
        };
        match lines.get(at)? {
            Line::Event(_) => {
                lines[at..].iter().filter_map(own).find(|own| matches!(own, Self::Transition(_)))
            }
            _ => lines[..=at].iter().rev().find_map(own),
        }
    }

    /// What was clicked in the diagram.
    pub fn under(event: &web_sys::Event) -> Option<Self> {
        let transition = browser::number(event, "data-transition-id").map(Self::Transition);
        let part = transition.or_else(|| browser::number(event, "data-state-id").map(Self::State));
        part.filter(|_| {
            browser::source(event, "[data-fold]").is_none() && !turnchart_ui::drag::was_dragged()
        })
    }
}

#[derive(Clone, Copy)]
pub(super) struct Source {
    listing: &'static Listing,
    places: RwSignal<Places>,
    shown: RwSignal<Option<(usize, usize)>>,
}

impl Source {
    /// It knows no place unless this is the game's own chart, and the page is one that `serve` reloads.
    pub fn new(listing: &'static Listing, is_edited: bool) -> Self {
        let places = RwSignal::new(Places::default());
        if !is_edited
            && matches!(document().query_selector("script[src^='preview.js']"), Ok(Some(_)))
        {
            let keep = move |found: Result<Places, String>| places.set(found.unwrap_or_default());
            listing.run(&Job::Locate { game: listing.name().to_owned() }, Box::new(keep));
        }
        Self { listing, places, shown: RwSignal::new(None) }
    }

    fn place(self, part: Part) -> Option<(usize, usize)> {
        match part {
            Part::State(id) => self.places.read().states.get(id).copied(),
            Part::Transition(id) => self.places.read().transitions.get(id).copied(),
        }
    }

    /// `chart.ron:12`, and the file's text.
    fn file(self, (file, line): (usize, usize)) -> Option<(String, &'static str)> {
        let (name, text) = self.listing.definition.sources().get(file)?;
        Some((format!("{}:{line}", name.trim_start_matches("<built-in>/")), text))
    }

    pub fn show(self, part: Part) {
        self.shown.set(untrack(|| self.place(part)));
    }

    /// A button that shows a part's line.
    pub fn link(self, part: Part) -> Option<AnyView> {
        let (name, _) = self.file(self.place(part)?)?;
        Some(view! { <button class="ui-place" tabindex="-1" on:click=move |_| self.show(part)>{name}</button> }.into_any())
    }

    pub fn dialog(self) -> impl IntoView {
        anew(move || {
            let (place, list) = (self.shown.get()?, NodeRef::<Ol>::new());
            let (title, text) = self.file(place)?;
            follow_current(list, || ());
            let line = |(text, number)| view! { <li aria-current=(number == place.1).then_some("true")>{text}</li> };
            let lines = text.lines().zip(1..).map(line).collect_view();
            Some(view! {
                <Dialog title on_close=move || self.shown.set(None)>
                    <ol class="ui-source" tabindex="0" node_ref=list>{lines}</ol>
                </Dialog>
            })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_line_of_a_step_leads_to_what_wrote_it() {
        let action = || Line::Action(String::new());
        let lines = [
            Line::Event(String::new()),
            Line::Exit(1),
            action(),
            Line::Transition(7),
            action(),
            Line::Enter(2),
            action(),
        ];
        let (left, taken, entered) = (Part::State(1), Part::Transition(7), Part::State(2));
        let parts: Vec<Part> = (0..lines.len()).filter_map(|at| Part::of(&lines, at)).collect();
        assert_eq!(parts, [taken, left, left, taken, taken, entered, entered]);
    }
}
