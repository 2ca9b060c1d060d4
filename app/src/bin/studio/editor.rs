//! The editor: a plain text area, over a copy of its text that has colours, line numbers and marks.

use std::fmt::Write;

use leptos::web_sys::{Event, HtmlTextAreaElement};
use turnchart::prelude::*;
use turnchart::web::internal::{El, effect, el, escaped};
use wasm_bindgen::JsCast;

use crate::reading::Problem;

/// Past this many bytes there is no copy, which would be slow to keep up.
const LARGEST_COLOURED: usize = 60_000;

/// Splits a line into runs, each with its class. The three formats quote and comment alike enough.
fn runs(line: &str) -> Vec<(&'static str, &str)> {
    let (mut runs, mut rest) = (Vec::new(), line);
    while let Some(first) = rest.chars().next() {
        let word = rest
            .find(|letter: char| !letter.is_alphanumeric() && letter != '_')
            .unwrap_or(rest.len());
        let (class, length) = match first {
            '/' | '<' if rest.starts_with("//") || rest.starts_with("<!--") => {
                ("comment", rest.len())
            }
            '"' => {
                let mut is_escaped = false;
                let closes = |letter: char| {
                    !std::mem::replace(&mut is_escaped, letter == '\\') && letter == '"'
                };
                ("string", rest[1..].find(closes).map_or(rest.len(), |end| end + 2))
            }
            _ if word > 0 && rest[word..].starts_with([':', '=']) => ("key", word),
            _ => ("", word.max(first.len_utf8())),
        };
        runs.push((class, &rest[..length]));
        rest = &rest[length..];
    }
    runs
}

fn coloured(text: &str, problems: &[Problem]) -> String {
    let mut html = String::new();
    for (number, line) in (1..).zip(text.split('\n')) {
        let here =
            problems.iter().find(|problem| problem.place.is_some_and(|(line, _)| line == number));
        let _ = write!(html, "<div class='{}'>", here.map_or("", severity));
        for (class, run) in runs(line) {
            let run = escaped(run);
            let _ = if class.is_empty() {
                html.write_str(&run)
            } else {
                write!(html, "<span class='{class}'>{run}</span>")
            };
        }
        html += "\n</div>";
    }
    html
}

fn severity(problem: &Problem) -> &'static str {
    if problem.is_error { "error" } else { "warning" }
}

/// A place as a text area counts it, in UTF-16 units from the start.
fn offset(text: &str, (line, column): (usize, usize)) -> u32 {
    let mut lines = text.split_inclusive('\n');
    let before: usize = lines.by_ref().take(line - 1).map(|line| line.encode_utf16().count()).sum();
    (before
        + lines
            .next()
            .unwrap_or_default()
            .chars()
            .take(column - 1)
            .map(char::len_utf16)
            .sum::<usize>()) as u32
}

fn item(problem: &Problem, area: &El) -> El {
    let (place, area) = (problem.place, area.unchecked_ref::<HtmlTextAreaElement>().clone());
    let go = move |_: Event| {
        if let Some(at) = place.map(|place| offset(&area.value(), place)) {
            let _ = area.set_selection_range(at, at).and_then(|()| area.focus());
        }
    };
    let place = place.map(|(line, column)| format!(" at {line}:{column}")).unwrap_or_default();
    let button = el("button")
        .add(el("b").text(&format!("{}{place}: ", severity(problem))))
        .text(&problem.message)
        .add(el("small").text(&problem.hint));
    el("li").set("class", severity(problem)).add(button.on("click", go))
}

/// The text, and the list of its problems.
pub fn editor(text: RwSignal<String>, problems: RwSignal<Vec<Problem>>) -> [El; 2] {
    let is_plain = move || text.read().len() > LARGEST_COLOURED;
    let (copy, area) = (el("pre").set("aria-hidden", "true"), el("textarea").edits(text));
    let area = area
        .set("aria-label", "The chart’s text")
        .set("spellcheck", "false")
        .set("autocapitalize", "none");
    let layers =
        el("div").flag("class", "studio-plain", is_plain).add(copy.clone()).add(area.clone());
    effect(move || {
        copy.set_inner_html(&if is_plain() {
            String::new()
        } else {
            coloured(&text.read(), &problems.read())
        })
    });
    let list = move || match &problems.read()[..] {
        [] => Some(el("p").text("No problems.")),
        all => Some(all.iter().map(|problem| item(problem, &area)).fold(el("ul"), El::add)),
    };
    [el("div.studio-code").add(layers), el("div.studio-problems").set("role", "status").slot(list)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_in_the_text_stays_text() {
        let html = coloured("id: \"<img src=x>&\\\"\" // <b>", &[]);
        assert!(!html.contains("<img") && !html.contains("<b>"), "{html}");
        assert!(html.contains("<span class='string'>\"&lt;img src=x>&amp;\\\"\"</span>"), "{html}");
    }

    #[test]
    fn a_place_after_an_emoji_is_counted_as_a_text_area_does() {
        assert_eq!(offset("🎲\né🎲x", (2, 3)), 6);
    }
}
