//! Writing to the standard streams and to files. Unlike `println!`, nothing here panics, and no
//! control character in a name reaches the terminal.

use std::fmt::Display;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::Path;

use turnchart_chart::Report;

use crate::{Failure, saves};

/// Writes a result to standard output, and flushes it. If the reader has gone, the error ends the
/// command quietly.
pub fn text(text: impl Display) -> Result<(), Failure> {
    styled(printable(&text.to_string()))
}

/// [`text`], and a line break.
pub fn line(line: impl Display) -> Result<(), Failure> {
    text(format_args!("{line}\n"))
}

/// [`text`], with escape sequences that are meant. What stands between them is [`printable`] already.
pub(crate) fn styled(text: impl Display) -> Result<(), Failure> {
    let mut out = io::stdout().lock();
    let written = out.write_all(text.to_string().as_bytes()).and_then(|()| out.flush());
    written.map_err(|error| match error.kind() {
        ErrorKind::BrokenPipe => Failure::closed_pipe(),
        _ => Failure::input(format_args!("cannot write to standard output: {error}")),
    })
}

/// Writes a line to standard error.
pub fn note(message: impl Display) {
    styled_note(&printable(&message.to_string()));
}

/// Writes a chart's mistakes to standard error, in colour if that is a terminal.
pub(crate) fn report(report: &Report) {
    let plain = report.render(false) + "\n";
    let has_colour = io::stderr().is_terminal() && !anstyle_query::no_color();
    // Once it is coloured, an escape in a file's name cannot be told from those that are meant.
    if has_colour && !plain.contains(is_obeyed) {
        styled_note(&(report.render(true) + "\n"));
    } else {
        note(plain);
    }
}

fn styled_note(message: &str) {
    // There is nowhere left to report a failure to.
    let _ = writeln!(io::stderr(), "{message}");
}

/// Whether a terminal would take this character for an order.
pub(crate) fn is_obeyed(character: char) -> bool {
    character.is_control() && !matches!(character, '\n' | '\t')
}

/// `text`, with each such character spelled out. The spelling is JSON's, so JSON keeps its meaning.
pub(crate) fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        match is_obeyed(character) {
            true => shown += &format!("\\u{:04x}", u32::from(character)),
            false => shown.push(character),
        }
    }
    shown
}

/// Writes a result to a file, or without one to standard output. It never replaces a saved game.
pub fn to(file: Option<&Path>, content: &str) -> Result<(), Failure> {
    match named(file) {
        Some(path) if saves::game_in(path).is_some() => {
            Err(Failure::file(path, "it is a saved game, and would be lost; choose another name"))
        }
        Some(path) => Ok(replace(path, content)?),
        None => text(content),
    }
}

/// The file, unless it is `-`, which stands for standard output.
pub(crate) fn named(file: Option<&Path>) -> Option<&Path> {
    file.filter(|&file| file != Path::new("-"))
}

/// Replaces a file, whole or not at all.
pub(crate) fn replace(file: &Path, content: &str) -> Result<(), String> {
    turnchart_file::replace(file, content.as_bytes())
        .map_err(|error| format!("{}: cannot write it: {error}", file.display()))
}
