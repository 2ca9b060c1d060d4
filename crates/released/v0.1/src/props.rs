//! A board that uses what the tutorial's does not.

use rules::{Event, Horse, MyGame, SeatView};
use turnchart::prelude::*;

fn main() {
    let page = Page::new(board)
        .opponent("club")
        .cover("A race with secret bets.", "seed=3&moves=blue")
        .variant("Late", "The race is under way.", "seed=3&moves=blue+green")
        .rule("Spur", "A horse runs as far as the die shows.", "seed=3")
        .words(|play: Event<Horse>, view: &SeatView| format!("{play}, {}", view.race.die))
        .editor("track", |value: RwSignal<String>| view! { <output>{value}</output> })
        .solved();
    App::new("Stable").intro("Races", "One game, for now.").game(page).mount();
}

fn board(table: Table<MyGame>) -> impl IntoView {
    let red = Event::Spur(Horse::Red);
    let turned: RwSignal<String> = turnchart::web::remembered("turned");
    let facts = move || {
        let view: SeatView = table.view();
        let moves: [Vec<Event<Horse>>; 2] = [table.legal(), table.latest()];
        let marks: [Option<Event<Horse>>; 2] = [table.hint(), table.pointed()];
        let seats: [Option<Seat>; 2] = [table.seat(), table.viewer()];
        let occupant: Option<&'static str> = table.occupant(Seat::new(1));
        let outcome: Option<Outcome> = table.outcome();
        let flags: [bool; 4] =
            [table.is_legal(red), table.is_carrying(), table.is_live(), table.is_cover()];
        let counts = (view.race.die, moves.map(|list| list.len()), marks.map(|one| one.is_some()));
        format!("{counts:?} {seats:?} {occupant:?} {outcome:?} {flags:?}")
    };
    let turn = move |press| {
        turnchart::web::drag(&press, move |x: f32, y: f32| turned.set(format!("{x} {y}")));
    };
    view! {
        <svg viewBox="0 0 100 100" on:pointerdown=turn>
            <text>{facts}</text>
            <Target table label="Red" play=red two_taps=true no_drop=true class="red">
                <rect width=10 height=10 />
            </Target>
            <Target
                table
                label="Red again"
                twin=true
                on_press=Callback::new(move |()| turned.set(table.play(red).to_string()))
                on_lift=Callback::new(|()| true)
                offered=Signal::derive(move || table.may_move())
                selected=Signal::derive(move || turned.get().is_empty())
            >
                <rect x=10 width=10 height=10 />
            </Target>
            <Carried table>
                <circle r=5 />
            </Carried>
        </svg>
    }
}
