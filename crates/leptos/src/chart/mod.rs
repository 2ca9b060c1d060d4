//! The chart beside the board: the diagram of the running machine, and the inspector under it.

mod diagram;
mod inspector;
mod marks;
mod viewport;

pub use diagram::diagram;
pub use inspector::trace_line;
use leptos::html::Section;
use leptos::prelude::*;
pub use marks::Marks;
use turnchart_worker::Job;

use crate::session::{Notice, Session};
use crate::widgets::{Button, live, text};
use crate::{browser, journal, workers};

pub(crate) fn panel(session: Session, edited: Option<String>) -> AnyView {
    let (node, folded) = (NodeRef::<Section>::new(), RwSignal::new(Vec::new()));
    let (picture, fault) = (RwSignal::new(String::new()), RwSignal::new(None));
    Effect::new(move || {
        let Some(frame) = node.get().and_then(|node| browser::all(&node, ".ui-diagram").pop())
        else {
            return;
        };
        let frame = (frame.client_width() as u16, frame.client_height() as u16);
        let game = session.listing.name().to_owned();
        fault.set(None);
        workers::write(
            &Job::Draw { game, edited: edited.clone(), folded: folded.get(), frame },
            move |drawn| match drawn {
                Ok((svg, _)) => picture.set(svg),
                Err(why) => fault.set(Some(format!("The chart cannot be drawn: {why}."))),
            },
        );
    });
    let marks = Memo::new(move |_| marks(session));
    let path = text(move || {
        let (game, marks) = (session.game.read(), marks.read());
        let outline = game.outline();
        let has_active_child =
            |state| marks.active.iter().any(|&other| outline.lineage(other).nth(1) == Some(state));
        let leaves = marks.active.iter().filter(|&&state| !has_active_child(state));
        leaves.map(|&leaf| outline.path(leaf).replace('.', " › ")).collect::<Vec<_>>().join(", ")
    });
    let failure = live(move || {
        let (words, again) =
            (fault.get()?, Button::new("Draw it again").on(move || folded.notify()));
        Some(view! { <div class="ui-banner"><p>{words}</p>{again}</div> }.into_any())
    });
    view! {
        <section class="ui-chart" aria-label="Chart" node_ref=node>
            <p class="ui-path">{path}</p>
            {failure}
            {diagram(picture.into(), marks.into(), folded)}
            {inspector::inspector(session)}
        </section>
    }
    .into_any()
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
