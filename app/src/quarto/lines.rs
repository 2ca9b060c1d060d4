//! Picking a set of winning lines on a small board.

use turnchart::prelude::*;
use turnchart_quarto::{Lines, Square};

use crate::shapes::live;

fn lines(value: &str) -> Vec<[Square; 4]> {
    value.parse::<Lines>().map(|lines| lines.iter().collect()).unwrap_or_default()
}

fn spelt([a, b, c, d]: &[Square; 4]) -> String {
    format!("{a}{b}{c}{d}")
}

pub fn editor(value: RwSignal<String>) -> impl IntoView {
    let picked = RwSignal::new(Vec::new());
    let toggle = move |line: [Square; 4]| {
        let mut all = lines(&value.read_untracked());
        match all.iter().position(|own| own.iter().all(|square| line.contains(square))) {
            Some(index) => drop(all.remove(index)),
            None => all.push(line),
        }
        value.set(all.iter().map(spelt).collect::<Vec<_>>().join(","));
    };
    let pick = move |square: Square| {
        let mut picked = picked.write();
        match picked.iter().position(|&own| own == square) {
            Some(index) => drop(picked.remove(index)),
            None => picked.push(square),
        }
        if let [a, b, c, d] = picked[..] {
            picked.clear();
            toggle([a, b, c, d]);
        }
    };
    let square = move |square: Square| {
        let place = format!("grid-area:{}/{}", 4 - square.rank(), square.file() + 1);
        let pressed = live(move || picked.read().contains(&square).to_string());
        view! { <button type="button" style=place aria-pressed=pressed on:click=move |_| pick(square)>{square.to_string()}</button> }
    };
    let chosen = move |line: [Square; 4]| {
        let dot = |own: Square| {
            let radius = if line.contains(&own) { 4 } else { 1 };
            format!(
                "<circle cx='{}' cy='{}' r='{radius}'/>",
                5 + 10 * own.file(),
                35 - 10 * own.rank()
            )
        };
        let picture = format!(
            "<svg viewBox='0 0 40 40'>{}</svg>",
            Square::all().map(dot).collect::<String>()
        );
        let label = format!("Remove the line {}", spelt(&line));
        view! { <button type="button" title=label.clone() aria-label=label inner_html=picture on:click=move |_| toggle(line) /> }
    };
    view! {
        <div class="lines">
            <div class="lines-board" role="group" aria-label="Squares of a new line">{Square::all().map(square).collect_view()}</div>
            <div>
                <small role="status">{live(move || format!("Pick four squares to add a line; press a line to remove it. Lines: {}.", lines(&value.read()).len()))}</small>
                <div class="lines-chosen">
                    {move || lines(&value.read()).into_iter().map(|line| chosen(line).into_any()).collect_view()}
                    <button type="button" on:click=move |_| value.set(String::new())>"Clear"</button>
                </div>
            </div>
        </div>
    }
}
