//! A game's screen: the board, the panel beside it, and the chart. It reads frames alone; a game on
//! this device and an online one each put their own controls into it.

mod moves;
mod players;
mod rules;
mod setup;
mod status;
mod tools;
mod typed;

use leptos::html::{Div, Ol};
use leptos::prelude::*;
use moves::Moves;
use players::Players;
pub(crate) use setup::{SetupForm, Venue};
use status::{Cover, Status};
pub(crate) use tools::{Opens, Resign, SharedTools, Tools};
use turnchart_protocol::Presence;
use turnchart_ui::{browser, remembered};
use typed::TypedMove;

use crate::board::Board;
use crate::chart::LiveChart;
use crate::session::Session;

/// The token that lost a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Blunder {
    /// How many tokens were played before it.
    pub ply: usize,
    /// What should have been played.
    pub better: String,
    /// What that was for, as the start of a sentence: "To draw".
    pub instead: &'static str,
    pub text: String,
}

#[component]
pub(crate) fn Screen(
    session: Session,
    /// The one thing that the player most likely wants next, beside the status.
    offers: AnyView,
    /// The buttons at the top of the panel.
    tools: AnyView,
    /// What lies over the board.
    #[prop(optional)]
    overlay: Option<AnyView>,
    /// What ends the panel.
    #[prop(optional)]
    below: Option<AnyView>,
    #[prop(optional)] blunder: RwSignal<Option<Blunder>>,
    /// By seat, at an online table.
    #[prop(optional, into)]
    presence: Signal<Vec<Presence>>,
    /// The chart's text, unless it is the game's own.
    #[prop(optional_no_strip)]
    edited: Option<String>,
) -> impl IntoView {
    let (frame, board, chart) = (session.frame, NodeRef::<Div>::new(), remembered("chart"));
    if let Err(why) = (session.listing.check)(&frame.read_untracked()) {
        return view! { <p class="ui-banner" role="alert">"This game cannot be shown: " {why} ". Reload the page."</p> }.into_any();
    }
    let shows_chart = Memo::new(move |_| chart.read().is_empty());
    let chart =
        move || shows_chart.get().then(|| view! { <LiveChart session edited=edited.clone() /> });
    view! {
        <div
            class=format!("ui-table game-{}", session.listing.name())
            data-state=move || frame.read().state.join(" ")
            data-moves=move || frame.read().ply
        >
            <Status session blunder offers />
            <div class="ui-stage">
                <Board session board />
                <Cover session board />
                {overlay}
            </div>
            <div class="ui-column">
                <Players session presence />
                <div class="ui-side">
                    {tools}
                    <Moves session blunder />
                    <TypedMove session />
                    {below}
                </div>
            </div>
            {chart}
        </div>
    }
    .into_any()
}

/// Keeps a list's current item in sight, and in focus if the list has it, whenever `changed` has.
pub(crate) fn follow_current(list: NodeRef<Ol>, changed: impl Fn() + 'static) {
    Effect::new(move || {
        let Some(list) = list.get() else { return };
        changed();
        // The item that had the focus may be gone by the next frame.
        let has_focus = list.matches(":focus-within") == Ok(true);
        request_animation_frame(move || {
            if has_focus {
                browser::all(&list, "[aria-current]").pop().inspect(browser::focus);
            }
            browser::reveal_current(&list);
        });
    });
}
