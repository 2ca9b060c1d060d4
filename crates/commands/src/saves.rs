//! Saved games on a disk. One may replace another of the same game, and nothing else.

use std::path::Path;

use turnchart_testing::Script;

use crate::output;

/// Saves a game, unless that would lose some other file.
pub(crate) fn write(file: &Path, script: &Script) -> Result<(), String> {
    check_replaceable(file, script.game())?;
    write_again(file, script)
}

/// Saves a game where [`write`] has saved it before.
pub(crate) fn write_again(file: &Path, script: &Script) -> Result<(), String> {
    output::replace(file, &script.to_string())
}

/// The name of the game that is saved in this file, if one is.
pub(crate) fn game_in(file: &Path) -> Option<String> {
    let script = holds_content(file).then(|| Script::load(file))?;
    Some(script.ok()?.game().trim().to_owned())
}

fn holds_content(file: &Path) -> bool {
    let is_filled = file.metadata().is_ok_and(|found| found.is_file() && found.len() > 0);
    is_filled && !turnchart_file::is_stream(file)
}

fn check_replaceable(file: &Path, game: &str) -> Result<(), String> {
    let what = match game_in(file) {
        Some(saved) if !saved.eq_ignore_ascii_case(game) => format!("a saved game of {saved:.60}"),
        None if holds_content(file) => "no saved game".to_owned(),
        _ => return Ok(()),
    };
    Err(format!("{} exists and is {what}; choose another name", file.display()))
}
