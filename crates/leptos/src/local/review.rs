//! After a game: a graph of the master's judgement, its turning points, and a way to try again.

use leptos::prelude::*;
use turnchart_game::{Answer, Budget, Command, Match, Seat};
use turnchart_ui::widgets::{Button, anew};
use web_sys::{Element, MouseEvent};

use super::Local;
use super::advice::ADVISER;
use super::verdicts::{self, Verdict};
use crate::session::Session;

/// The time for a whole game, and the least and the most for one position.
const ALL_MS: u32 = 15_000;
const EACH_MS: (u32, u32) = (60, 500);

/// It shows from the end of a game until that is played on otherwise.
#[component]
pub(super) fn Review(local: Local) -> impl IntoView {
    let ended = Memo::new_with_compare(
        move |earlier: Option<&Option<Match>>| {
            let referee = local.referee.read();
            let (game, earlier) = (referee.game(), earlier.and_then(Option::as_ref));
            let is_same = |earlier: &&Match| earlier.log() == game.full_log();
            earlier.filter(is_same).or(game.outcome().map(|_| game)).cloned()
        },
        |one, other| {
            one.and_then(Option::as_ref).map(Match::log)
                != other.and_then(Option::as_ref).map(Match::log)
        },
    );
    anew(move || {
        let (game, is_wanted) = (StoredValue::new(ended.get()?), RwSignal::new(false));
        let body = move || match is_wanted.get() {
            true => untrack(|| view! { <Graph session=local.session game /> }).into_any(),
            false => {
                view! { <Button label="Review the game" on_press=move || is_wanted.set(true) /> }
                    .into_any()
            }
        };
        Some(view! { <section class="ui-review" aria-label="Review">{anew(body)}</section> })
    })
}

/// Asks the master about one decision after another. Gives the verdicts so far, and a line on the work.
fn judge(
    session: Session,
    game: StoredValue<Match>,
    subject: Seat,
) -> (RwSignal<Vec<Verdict>>, RwSignal<Option<String>>) {
    let (all, progress, next) = (RwSignal::new(Vec::new()), RwSignal::new(None), RwSignal::new(0));
    let (decisions, mut position) =
        (verdicts::decisions(&game.read_value(), subject), game.get_value());
    let budget =
        Budget::default().ms((ALL_MS / decisions.len().max(1) as u32).clamp(EACH_MS.0, EACH_MS.1));
    Effect::new(move || {
        let at: usize = next.get();
        let Some(&(ply, seat)) = decisions.get(at) else {
            all.write().extend(verdicts::last(&game.read_value(), subject));
            return progress.set(None);
        };
        progress.set(Some(format!("Judging {} of {}…", at + 1, decisions.len())));
        position.seek(ply);
        let note = move |answer: Result<Answer, String>| match answer {
            Ok(Answer { chance, .. }) => {
                let is_own = seat == subject;
                let verdict = |chance| Verdict {
                    ply,
                    is_own,
                    chance: if is_own { chance } else { 100 - chance },
                };
                all.write().extend(chance.map(verdict));
                next.set(at + 1);
            }
            Err(why) => progress.set(Some(format!("The review has stopped: {why}."))),
        };
        match position.question_for(seat, Some(ADVISER), budget) {
            Ok(question) => session.listing.think(question, Box::new(note)),
            Err(why) => note(Err(why)),
        }
    });
    (all, progress)
}

#[component]
fn Graph(session: Session, game: StoredValue<Match>) -> impl IntoView {
    let subject = verdicts::subject(&game.read_value());
    let (length, (all, progress)) = (game.read_value().log().len(), judge(session, game, subject));
    let turns = Memo::new(move |_| verdicts::turning_points(&all.read()));
    let across = move |ply: usize| ply * 1_000 / length.max(1);
    let line = move || {
        let point = |own: &Verdict| format!("{},{} ", across(own.ply), 100 - own.chance);
        all.read().iter().map(point).collect::<String>()
    };
    let area = move || {
        let [first, last] = all
            .with(|all| [all.first(), all.last()].map(|own| across(own.map_or(0, |own| own.ply))));
        format!("{first},100 {}{last},100", line())
    };
    let dots = move || {
        let dot = |[own, _]: &[Verdict; 2]| format!("M{},{}h0", across(own.ply), 100 - own.chance);
        turns.read().iter().map(dot).collect::<String>()
    };
    let point_at = move |event: MouseEvent| {
        let width = event_target::<Element>(&event).client_width().max(1) as usize;
        session.seek((event.offset_x().max(0) as usize * length + width / 2) / width);
    };
    let turn = move |[before, after]: [Verdict; 2]| {
        let entry = game.read_value().log()[before.ply].clone();
        let (ply, seat) = (before.ply, entry.seat.unwrap_or_default());
        view! {
            <li class=format!("seat-{seat}")>
                <button aria-current=move || (session.frame.read().ply == ply).then_some("step") on:click=move |_| session.seek(ply)>
                    <i role="img" aria-label=seat.label()></i>
                    <span>{format!("{}. {}", ply + 1, session.listing.mark(&entry))}</span>
                    <small>{format!("{}% → {}%", before.chance, after.chance)}</small>
                </button>
            </li>
        }
    };
    let whose = match session.occupant(subject) {
        Some("You") => "Your".to_owned(),
        _ => format!("{}’s", subject.label()),
    };
    let caption = move || {
        let steady = if turns.read().is_empty() { " No single move turned it." } else { "" };
        progress
            .get()
            .unwrap_or_else(|| format!("{whose} chances, as the master saw them.{steady}"))
    };
    let again = move || _ = session.send(Command::PlayOn);
    let is_back = Signal::derive(move || session.frame.read().is_rewound());
    view! {
        <div class="ui-graph" on:click=point_at>
            <svg viewBox="0 0 1000 100" preserveAspectRatio="none" role="img" aria-label="Graph of the chances over the moves">
                <polygon points=area />
                <path class="ui-even" d="M0,50H1000" />
                <polyline points=line />
                <path class="ui-here" d=move || format!("M{},0V100", across(session.frame.read().ply)) />
                <path class="ui-turns" d=dots />
            </svg>
        </div>
        <small role="status">{caption}</small>
        <ol aria-label="Turning points"><For each=move || turns.get() key=|[before, _]| before.ply children=turn /></ol>
        <Button label="Try again from here" enabled=is_back on_press=again />
    }
}
