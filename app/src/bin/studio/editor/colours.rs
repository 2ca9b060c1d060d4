//! The coloured copy of the text, with its line numbers and the marks of its problems.

use std::collections::HashMap;

use leptos::prelude::*;

use crate::reading::Problem;

/// Splits a line into runs, each with its class. The three formats quote and comment alike enough.
fn runs(line: &str) -> Vec<(&'static str, &str)> {
    let (mut runs, mut rest) = (Vec::<(_, &str)>::new(), line);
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
            _ if first.is_alphanumeric() => ("word", word),
            _ => ("", word.max(first.len_utf8())),
        };
        let start = line.len() - rest.len();
        match runs.last_mut() {
            Some((own, run)) if *own == class => *run = &line[start - run.len()..start + length],
            _ => runs.push((class, &rest[..length])),
        }
        rest = &rest[length..];
    }
    runs
}

/// A line's text and class, and how many lines above it are just like it.
type Line = (String, &'static str, usize);

fn lines(text: &str, problems: &[Problem]) -> Vec<Line> {
    let mut seen = HashMap::new();
    let line = |(number, line)| {
        let is_here = |problem: &&Problem| problem.place.is_some_and(|(own, _)| own == number);
        let class = problems.iter().find(is_here).map_or("", Problem::severity);
        let above = seen.entry((line, class)).and_modify(|count| *count += 1).or_insert(0);
        (str::to_owned(line), class, *above)
    };
    (1..).zip(text.split('\n')).map(line).collect()
}

/// Only the lines that change are made anew.
#[component]
pub fn Colours(text: Signal<String>, problems: RwSignal<Vec<Problem>>) -> impl IntoView {
    let run =
        |(class, run): (&'static str, &str)| view! { <span class=class>{run.to_owned()}</span> };
    let line = move |(line, class, _): Line| {
        view! { <div class=class>{runs(&line).into_iter().map(run).collect_view()}</div> }
    };
    view! {
        <pre aria-hidden="true">
            <For each=move || lines(&text.read(), &problems.read()) key=Line::clone children=line />
        </pre>
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_line_is_split_into_keys_strings_words_and_a_comment() {
        let expected = [
            ("key", "id"),
            ("", ": "),
            ("string", r#""a\"//""#),
            ("", ", "),
            ("word", "Final"),
            ("comment", "// <b>"),
        ];
        assert_eq!(super::runs(r#"id: "a\"//", Final// <b>"#), expected);
    }
}
