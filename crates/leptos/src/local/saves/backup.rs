//! All saved games as one file: the line `turnchart saves 1`, and then each save on a line.

use leptos::prelude::*;
use turnchart_chart::{limits, text};
use turnchart_ui::widgets::{Button, Field};
use turnchart_ui::{Store, browser};
use wasm_bindgen::prelude::*;
use web_sys::{Event, FileReader, HtmlInputElement};

use super::format::Save;
use super::{shelf, shelved};

const HEAD: &str = "turnchart saves ";
const FORMAT: u32 = 1;
const FILE: &str = "saved-games.txt";

/// The saves in a file, and the numbers of the lines that are damaged.
fn parse(text: &str) -> Result<(Vec<Save>, Vec<usize>), &'static str> {
    let mut lines = text.lines().map(str::trim).zip(1..).filter(|(line, _)| !line.is_empty());
    match lines.next().and_then(|(line, _)| line.strip_prefix(HEAD)?.parse::<u32>().ok()) {
        None => {
            return Err(
                "This is no file of saved games. One game is opened with Open, beside its board.",
            );
        }
        Some(format) if format > FORMAT => {
            return Err("A newer version of this site wrote it; reload the page.");
        }
        Some(_) => {}
    }
    let (mut saves, mut damaged) = (Vec::new(), Vec::new());
    for (line, number) in lines {
        Save::parse(line).map_or_else(|_| damaged.push(number), |save| saves.push(save));
    }
    Ok((saves, damaged))
}

fn games(count: usize) -> String {
    format!("{count} game{}", if count == 1 { "" } else { "s" })
}

fn export() -> String {
    // A damaged save goes along as it is: it may be all that is left of a game.
    let saves: Vec<String> =
        shelved().iter().filter_map(|own| Store::Lasting.get(&own.key)).collect();
    let text = saves.iter().fold(format!("{HEAD}{FORMAT}\n"), |text, save| text + save + "\n");
    match saves.len() {
        0 => "There are no saved games yet.".to_owned(),
        count if browser::download(FILE, text.as_bytes()).is_ok() => {
            format!("Saved {} as {FILE}.", games(count))
        }
        _ => "The browser would not save the file.".to_owned(),
    }
}

/// Adds the games that are not here yet, and replaces none.
fn import(text: &str) -> Result<String, &'static str> {
    let (mut saves, damaged) = parse(text)?;
    let (all, here): (_, Vec<Save>) =
        (saves.len(), shelved().into_iter().filter_map(|own| own.save.ok()).collect());
    saves.retain(|save| !here.iter().any(|own| own.link.continues(&save.link)));
    let is_stored =
        |save: &&Save| Store::Lasting.set(&shelf::new_key(&save.link.game), &save.to_string());
    let added = saves.iter().filter(is_stored).count();
    shelf::changed();
    let more = [
        (all > saves.len()).then(|| format!(" Here already: {}.", all - saves.len())),
        (added < saves.len())
            .then(|| format!(" The browser has no room for {} more.", saves.len() - added)),
        damaged
            .first()
            .map(|line| format!(" Damaged, and left out: {}, from line {line}.", damaged.len())),
    ];
    Ok(more.into_iter().flatten().fold(format!("Added {}.", games(added)), |all, part| all + &part))
}

/// The part of Settings that takes all saved games out of this browser, or into it.
#[component]
pub(crate) fn Backup() -> impl IntoView {
    let said = RwSignal::new(None::<String>);
    let chosen = move |event: Event| {
        let input = event_target::<HtmlInputElement>(&event);
        let (file, reader) = (input.files()?.get(0)?, FileReader::new().ok()?);
        // So that the same file can be chosen again.
        input.set_value("");
        if file.size() > limits::BYTES as f64 {
            return said
                .try_set(Some(format!("{}: {}.", file.name(), text::TextError::TooLarge)))
                .map(drop);
        }
        let own = reader.clone();
        let read = Closure::once_into_js(move || {
            let text = own.result().ok().and_then(|text| text.as_string());
            let done = text.ok_or("The file cannot be read.").and_then(|text| import(&text));
            said.try_set(Some(done.unwrap_or_else(str::to_owned)));
        });
        reader.set_onloadend(Some(read.unchecked_ref()));
        reader.read_as_text(&file).ok()
    };
    view! {
        <section class="ui-account">
            <h3>"Saved games"</h3>
            <Button label="Export all saved games" on_press=move || said.set(Some(export())) />
            <Field label="Import saved games"><input type="file" on:change=move |event| _ = chosen(event) /></Field>
            <p class="ui-advice" role="alert">{move || said.get()}</p>
        </section>
    }
}

#[cfg(test)]
mod tests {
    use super::parse;

    const FORMAT_1: &str = "turnchart saves 1\r\n\
        turnchart 1 1798156800000 1 2 #/quarto?seats=human,owl&seed=7&lines=quadri&moves=TDRH+a1\r\n\
        \r\nturnch\r\n\
        turnchart 1 1798156900000 1 1 #/merels?seats=human,human&seed=0&draws=on&moves=d2\r\n";

    #[test]
    fn a_file_of_format_1_reads_whole_and_a_damaged_line_costs_only_itself() {
        let (saves, damaged) = parse(FORMAT_1).unwrap();
        let games: Vec<_> =
            saves.iter().map(|save| (&*save.link.game, save.link.tokens.len())).collect();
        assert_eq!((games, damaged), (vec![("quarto", 2), ("merels", 1)], vec![4]));
    }

    #[test]
    fn another_file_and_a_newer_format_are_named() {
        assert!(parse("1. d2 f4").unwrap_err().contains("no file of saved games"));
        assert!(parse("turnchart saves 2").unwrap_err().contains("newer"));
    }
}
