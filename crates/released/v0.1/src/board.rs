use rules::{Event, HOME, Horse, MyGame};
use turnchart::prelude::*;

const HEAD: &str =
    "M22 27h-44c-2-26 4-46 22-52l4-9 5 10c7 5 13 15 19 23l-6 8-15-7c2 10 12 14 15 27z";

fn main() {
    let page = Page::new(board).style(include_str!("board.css"));
    App::new("Dark Horse").game(page).mount();
}

fn board(table: Table<MyGame>) -> impl IntoView {
    let die = table.watch(|view| view.race.die);
    view! {
        <svg viewBox="0 0 640 640">
            <g class="die" role="img" aria-label=move || format!("The die shows {}", die.get())>
                <rect x=280 y=4 width=80 height=80 rx=16 />
                <text x=320 y=63>{die}</text>
            </g>
            <rect class="turf" y=100 width=640 height=540 rx=20 />
            {Horse::ALL.map(|horse| lane(table, horse))}
        </svg>
    }
}

fn lane(table: Table<MyGame>, horse: Horse) -> impl IntoView {
    let steps = table.watch(move |view| view.race.steps[horse.index()]);
    let bet = table.watch(move |view| {
        let backer = Seat::all(2).find(|seat| view.bets[seat.index()] == Some(horse));
        backer.map(|seat| format!(" · {}’s bet", seat.label())).unwrap_or_default()
    });
    let plays = Signal::derive(move || {
        Some(if table.is_in("Rein") { Event::Rein(horse) } else { Event::Spur(horse) })
    });
    let label = move || format!("{horse}{}, step {} of {HOME}", bet.get(), steps.get());
    let x = |step: usize| 56 + 44 * step;
    view! {
        <g transform=format!("translate(0 {})", 112 + 104 * horse.index())>
            <Target table plays label>
                <rect class="lane" x=12 width=616 height=98 rx=12 />
                <text x=26 y=26>{horse.to_string()} {bet}</text>
                {(0..HOME).map(|step| view! { <circle cx=x(step) cy=70 r=4 /> }).collect_view()}
                <path class="post" d=format!("M{} 9v80", x(HOME)) />
                <path
                    class=format!("horse {horse}")
                    style=move || format!("translate: {}px 68px", x(steps.get()))
                    d=HEAD
                />
            </Target>
        </g>
    }
}
