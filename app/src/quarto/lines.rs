//! Picking a set of winning lines on a small board.

use turnchart::prelude::*;
use turnchart_quarto::{Lines, Square};

use crate::shapes::{classes, live};

/// The lines of a value of the option; none if it does not read.
pub fn read(value: &str) -> Vec<[Square; 4]> {
    value.parse::<Lines>().map(|lines| lines.iter().collect()).unwrap_or_default()
}

fn spelt([a, b, c, d]: &[Square; 4]) -> String {
    format!("{a}{b}{c}{d}")
}

fn in_words([a, b, c, d]: [Square; 4]) -> String {
    format!("{a}, {b}, {c}, {d}")
}

pub fn editor(value: RwSignal<String>) -> impl IntoView {
    let picked = RwSignal::new(Vec::new());
    // The line that was last picked or pressed, and what became of it.
    let latest = RwSignal::new(None);
    let change = move |line: [Square; 4], is_wanted: bool| {
        let mut all = read(&value.read_untracked());
        let news = match (all.contains(&line), is_wanted) {
            (true, true) => "Already in",
            (false, true) => {
                all.push(line);
                "Added"
            }
            (_, false) => {
                all.retain(|own| *own != line);
                "Removed"
            }
        };
        value.set(all.iter().map(spelt).collect::<Vec<_>>().join(","));
        latest.set(Some((line, news)));
    };
    let pick = move |square: Square| {
        let mut picked = picked.write();
        match picked.iter().position(|&own| own == square) {
            Some(index) => drop(picked.remove(index)),
            None => picked.push(square),
        }
        if let [a, b, c, d] = picked[..] {
            picked.clear();
            read(&spelt(&[a, b, c, d])).into_iter().for_each(|line| change(line, true));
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
        let label = format!("Remove the line {}", in_words(line));
        let class =
            live(move || classes(&[("latest", latest.get().is_some_and(|(own, _)| own == line))]));
        view! { <button type="button" class=class title=label.clone() aria-label=label inner_html=picture on:click=move |_| change(line, false) /> }
    };
    let status = move || {
        let news = match latest.get() {
            Some((line, news)) => format!("{news}: {}.", in_words(line)),
            None => "Pick four squares to add a line.".to_owned(),
        };
        format!("{news} Lines that win: {}.", read(&value.read()).len())
    };
    view! {
        <div class="lines">
            <div class="lines-board" role="group" aria-label="Squares of a new line">{Square::all().map(square).collect_view()}</div>
            <div>
                <small role="status">{live(status)}</small>
                <div class="lines-chosen">
                    {move || read(&value.read()).into_iter().map(|line| chosen(line).into_any()).collect_view()}
                    <button type="button" on:click=move |_| { value.set(String::new()); latest.set(None) }>"Remove all"</button>
                </div>
            </div>
        </div>
    }
}
