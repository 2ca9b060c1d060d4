//! The chart beside the board: the diagram of the running machine, and the inspector under it.

mod diagram;
mod inspector;
mod marks;
mod viewport;

pub use diagram::diagram;
pub use inspector::trace_line;
use leptos::prelude::*;
pub use marks::Marks;
use turnchart_machine::Outline;
use turnchart_worker::Job;

use crate::dom::{El, effect, el};
use crate::session::{Notice, Session};
use crate::widgets::Button;
use crate::{browser, journal, workers};

pub(crate) fn panel(session: Session, edited: Option<String>) -> El {
    // Every decision has the same bot's turn inside it. Folded, the game's own flow fits the panel.
    let bots_turns = |outline: &Outline| {
        let turns = outline.state_ids().filter(|&state| outline.state_name(state) == "AiTurn");
        turns.map(|state| state.index()).collect()
    };
    let folded = RwSignal::new(session.game.with_untracked(|game| bots_turns(game.outline())));
    let (picture, fault) = (RwSignal::new(String::new()), RwSignal::new(String::new()));
    let diagram = diagram(picture, Box::new(move || marks(session)), folded, true);
    let frame = diagram.clone();
    effect(move || {
        let (game, edited) = (session.listing.name().to_owned(), edited.clone());
        let (folded, frame) = (folded.get(), frame.clone());
        // The board is painted first.
        browser::after(0, move || {
            // A picture that is too tall is easier to follow than one that is too wide.
            let frame = (frame.client_width() as u16, 2 * frame.client_height() as u16);
            workers::write(&Job::Draw { game, edited, folded, frame }, move |drawn| {
                fault.set(drawn.as_ref().err().cloned().unwrap_or_default());
                drawn.into_iter().for_each(|(svg, _)| picture.set(svg));
            });
        });
    });
    let failure = move || {
        let words = Some(fault.get()).filter(|why| !why.is_empty())?;
        let banner =
            el("div.ui-banner").add(el("p").text(&format!("The chart cannot be drawn: {words}.")));
        Some(banner.add(Button::new("Draw it again").on(move || folded.notify())))
    };
    el("section.ui-chart")
        .set("aria-label", "Chart")
        .add(el("p.ui-path").says(move || paths(session.game.read().outline(), &marks(session))))
        .slot(failure)
        .add(diagram)
        .add(inspector::inspector(session))
}

/// The innermost active states, each with those around it.
fn paths(outline: &Outline, Marks { active, .. }: &Marks) -> String {
    let holds_another =
        |state| active.iter().any(|&other| outline.lineage(other).nth(1) == Some(state));
    let leaves = active.iter().filter(|&&state| !holds_another(state));
    leaves.map(|&leaf| outline.path(leaf).replace('.', " › ")).collect::<Vec<_>>().join(", ")
}

fn marks(session: Session) -> Marks {
    let (game, journal, aside) =
        (session.game.read(), session.journal.read(), session.aside.read());
    let chosen = aside.moment.and_then(|(ply, line)| Some((journal.step(ply)?, line)));
    match (chosen, &aside.notice) {
        (Some((step, line)), _) => {
            Marks::at(&step.before, step.traces.get(..=line).unwrap_or_default())
        }
        (None, Some(Notice::Refusal(_, traces))) => Marks::refusal(journal::active(&game), traces),
        (None, _) => {
            let traces = journal.step(game.log().len()).map(|step| &step.traces[..]);
            Marks::after(journal::active(&game), traces.unwrap_or_default())
        }
    }
}
