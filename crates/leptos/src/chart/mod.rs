//! The chart beside the board: the diagram of the running machine, and the inspector under it.

mod inspector;
mod marks;
mod source;

use inspector::Inspector;
use leptos::html::Div;
use leptos::prelude::*;
use source::{Part, Source};
use turnchart_machine::Outline;
use turnchart_protocol::{Job, Written};
use turnchart_ui::widgets::Button;
use turnchart_ui::{Diagram, Marks, browser};

use crate::session::Session;

#[component]
pub(crate) fn LiveChart(session: Session, edited: Option<String>) -> impl IntoView {
    let Session { listing, outline, .. } = session;
    let source = Source::new(listing, edited.is_some());
    // Every decision has the same bot's turn inside it. Folded, the game's own flow fits the panel.
    let bots_turns: Vec<usize> = outline.with_value(|outline| {
        let turns = outline
            .state_ids()
            .filter(|&state| matches!(outline.state_name(state), "AiTurn" | "WithBots"));
        turns.map(|state| state.index()).collect()
    });
    let (folded, frame) = (RwSignal::new(bots_turns.clone()), NodeRef::<Div>::new());
    let (picture, fault) = (RwSignal::new(String::new()), RwSignal::new(None::<String>));
    Effect::new(move || {
        let (game, edited, folded) = (listing.name().to_owned(), edited.clone(), folded.get());
        let is_drawn = edited.is_none() && folded == bots_turns && !listing.diagram.is_empty();
        // The board is painted first.
        browser::after(0, move || {
            if is_drawn {
                return picture.set(listing.diagram.to_owned());
            }
            // A picture that is too tall is easier to follow than one that is too wide.
            let size = |own: web_sys::HtmlDivElement| {
                (own.client_width() as u16, 2 * own.client_height() as u16)
            };
            let frame = frame.get_untracked().map(size).unwrap_or_default();
            let show = move |drawn: Result<Written, String>| {
                fault.set(drawn.as_ref().err().cloned());
                drawn.into_iter().for_each(|(svg, _)| picture.set(svg));
            };
            listing.run(&Job::Draw { game, edited, folded, frame }, Box::new(show));
        });
    });
    let failure = move |why: String| {
        view! {
            <div class="ui-banner">
                <p>"The chart cannot be drawn: " {why} "."</p>
                <Button label="Draw it again" on_press=move || folded.notify() />
            </div>
        }
    };
    let marks = Memo::new(move |_| marks::marks(session));
    view! {
        <section class="ui-chart" aria-label="Chart" on:click=move |event| Part::under(&event).into_iter().for_each(|part| source.show(part))>
            <p class="ui-path">{move || paths(&outline.read_value(), &marks.read())}</p>
            {move || fault.get().map(failure)}
            <Diagram picture marks folded frame follows=true />
            <Inspector session source />
        </section>
        {source.dialog()}
    }
}

/// The innermost active states, each with those around it.
fn paths(outline: &Outline, Marks { active, .. }: &Marks) -> String {
    let holds_another =
        |state| active.iter().any(|&other| outline.lineage(other).nth(1) == Some(state));
    let leaves = active.iter().filter(|&&state| !holds_another(state));
    leaves.map(|&leaf| outline.path(leaf).replace('.', " › ")).collect::<Vec<_>>().join(", ")
}
