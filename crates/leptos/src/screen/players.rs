//! Who plays, with their scores and clocks.

use std::time::Duration;

use leptos::prelude::*;
use turnchart_game::Seat;
use turnchart_protocol::{Occupant, Presence};
use turnchart_ui::browser;

use crate::session::Session;

/// A clock with less than this is urgent.
const LOW_MS: u64 = 20_000;

/// The milliseconds since the clocks were read, for as long as any runs.
fn stopwatch(session: Session) -> Signal<u64> {
    let clocks = Memo::new(move |_| session.frame.read().clocks.clone());
    let read_at = Memo::new(move |_| clocks.with(|_| browser::now()));
    let now = RwSignal::new(0.0);
    Effect::new(move || {
        read_at.track();
        if clocks.read().as_ref().is_some_and(|clocks| !clocks.running.is_empty())
            && let Ok(timer) = set_interval_with_handle(
                move || now.set(browser::now()),
                Duration::from_millis(100),
            )
        {
            on_cleanup(move || timer.clear());
        }
    });
    Signal::derive(move || (now.get() - read_at.get()).max(0.0) as u64)
}

/// The score table. A game on one device has it only with scores or clocks.
#[component]
pub(super) fn Players(session: Session, presence: Signal<Vec<Presence>>) -> impl IntoView {
    let (frame, elapsed) = (session.frame, stopwatch(session));
    let is_needed = Memo::new(move |_| {
        frame.with(|frame| !frame.standings.is_empty() || frame.clocks.is_some())
            || !presence.read().is_empty()
    });
    let row = move |seat: Seat| {
        let standing = Memo::new(move |_| frame.read().standings.get(seat.index()).copied());
        let present = move || presence.read().get(seat.index()).cloned();
        let name = move || match present().map(|own| own.occupant) {
            Some(Occupant::Open) => "Open seat".to_owned(),
            // Three bots of one level differ by their seats' numbers.
            _ if frame
                .read()
                .seats()
                .any(|other| other != seat && session.name(other) == session.name(seat)) =>
            {
                format!("{} {}", session.name(seat), seat.index() + 1)
            }
            _ => session.name(seat),
        };
        let signal = move || {
            let own = present().filter(|own| matches!(own.occupant, Occupant::Person(_)))?;
            let (class, words) = if own.connected {
                ("ui-signal ui-connected", "connected")
            } else {
                ("ui-signal", "away")
            };
            Some(view! { <span class=class role="img" aria-label=words title=words></span> })
        };
        let team = move || {
            Some(view! { <small class="ui-team">"Team " {standing.get()?.team? + 1}</small> })
        };
        let rank = move || {
            let rank = standing.get().filter(|_| frame.read().result.is_some())?.rank;
            let ending = ["st", "nd", "rd"].get(usize::from(rank).wrapping_sub(1)).unwrap_or(&"th");
            Some(view! { <small class="ui-rank">{format!("{rank}{ending}")}</small> })
        };
        let score =
            move || Some(view! { <b class="ui-score" title="Score">{standing.get()?.score}</b> });
        let clock = move || {
            let (frame, ms) = (frame.read(), elapsed.get());
            let clocks = frame.clocks.as_ref()?;
            let (runs, is_low) =
                (clocks.running.contains(&seat), clocks.left_after(seat, ms) < LOW_MS);
            Some(
                view! { <span class="ui-clock" class:ui-running=runs class:ui-low=is_low role="timer">{clocks.face(seat, ms)}</span> },
            )
        };
        view! {
            <li class=format!("seat-{seat}") class:ui-acting=move || frame.read().to_act.contains(&seat)>
                <i></i>
                <span class="ui-name">{name}</span>
                {signal}
                {team}
                <span class="ui-figures">{rank}{score}{clock}</span>
            </li>
        }
    };
    move || {
        let rows = || frame.read_untracked().seats().map(row).collect_view();
        is_needed.get().then(|| view! { <ul class="ui-players" aria-label="Players">{rows()}</ul> })
    }
}
