use rules::{Column, Event, MyGame};
use turnchart::prelude::*;

fn main() {
    App::new("My Game").game(Page::new(board)).mount();
}

fn board(table: Table<MyGame>) -> impl IntoView {
    view! {
        <svg viewBox="0 0 740 690">
            <rect y=10 width=740 height=680 rx=36 fill="var(--board-side)" />
            <rect width=740 height=680 rx=36 fill="var(--board)" />
            {Column::ALL.map(|name| column(table, name))}
        </svg>
    }
}

fn column(table: Table<MyGame>, name: Column) -> impl IntoView {
    let play = Event::Drop(name);
    let discs = table.watch(move |game| game.columns[name.index()].clone());
    let owners = move || discs.get().into_iter().map(|seat| format!(", {}", seat.label()));
    let label = move || format!("Column {name}{}", owners().collect::<String>());
    let glow = move || if table.pointed() == Some(play) { "var(--cell)" } else { "transparent" };
    let hole = move |row: usize| {
        let (y, seat) = (570 - 100 * row, Memo::new(move |_| discs.read().get(row).copied()));
        let is_latest = move || table.latest() == [play] && discs.read().len() == row + 1;
        let mark = move || view! { <circle cy=y r=13 fill="var(--latest)" stroke="black" /> };
        view! {
            <circle cy=y r=42 fill="var(--board-side)" opacity=0.45 />
            {move || seat.get().map(|seat| disc(seat, y))}
            {move || is_latest().then(mark)}
        }
    };
    view! {
        <g transform=format!("translate({} 0)", 70 + 100 * name.index())>
            <Target table play label>
                <rect x=-50 y=18 width=100 height=648 rx=50 fill=glow />
                {(0..6).map(hole).collect_view()}
                <text y=649 font-size=28 text-anchor="middle" fill="var(--board-line)">
                    {name.to_string()}
                </text>
            </Target>
        </g>
    }
}

fn disc(seat: Seat, y: usize) -> impl IntoView {
    view! {
        <g class=format!("arrive seat-{seat}") style=format!("--from: 0 -{y}px") fill="var(--seat)">
            <circle cy=y r=41 stroke="var(--outline)" stroke-width=2 />
            <circle cy=y r=27 stroke="var(--board)" stroke-width=3 />
        </g>
    }
}
