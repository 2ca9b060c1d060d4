//! A file of weights. It is RON, and also a Rust expression that a game can `include!`.

use std::path::Path;

use serde::de::IgnoredAny;
use turnchart_ai::Playable;
use turnchart_game::Weight;

use crate::Failure;

const FORMAT: u32 = 1;

type Row = (String, (i32, i32), i32);

/// The tunable bot of this name, or else the game's first, with the weights that it ships with.
pub(crate) fn of(
    playable: Playable,
    bot: Option<&str>,
) -> Result<(&'static str, &'static [Weight]), Failure> {
    let (tunings, game) = (playable.tunings(), playable.definition().name());
    let is_meant = |name: &str| bot.is_none_or(|bot| name.eq_ignore_ascii_case(bot.trim()));
    tunings.iter().copied().find(|(name, _)| is_meant(name)).ok_or_else(|| {
        let names: Vec<&str> = tunings.iter().map(|&(name, _)| name).collect();
        Failure::input(match bot.filter(|_| !names.is_empty()) {
            Some(bot) => format!(
                "`{bot:.60}` has no weights; in {game}, {} can be tuned",
                names.join(" and ")
            ),
            None => format!("{game} names no weights; a game lists them in `Game::TUNINGS`"),
        })
    })
}

fn rows(text: &str) -> Result<Vec<Row>, String> {
    const FORM: &str = r#"it is no file of weights, as in (1, [("name", (least, most), value)])"#;
    match ron::from_str(text) {
        Ok((FORMAT, IgnoredAny)) | Err(_) => {}
        Ok((format, _)) => {
            return Err(format!("it has format {format}, and this turnchart reads {FORMAT}"));
        }
    }
    ron::from_str(text).map(|(_, rows): (u32, _)| rows).map_err(|error| format!("{FORM}: {error}"))
}

/// A file's value for each of the `shipped` weights, in their order.
pub(crate) fn read(file: &Path, shipped: &[Weight]) -> Result<Vec<i32>, Failure> {
    let text = turnchart_chart::text::read(file).map_err(|error| Failure::file(file, error))?;
    let rows = rows(&text).map_err(|why| Failure::file(file, why))?;
    let value = |&(name, (least, most), _): &Weight| match rows
        .iter()
        .filter(|row| row.0 == name)
        .collect::<Vec<_>>()[..]
    {
        [&(_, _, value)] if (least..=most).contains(&value) => Ok(value),
        [(_, _, value)] => Err(format!("`{name}` is from {least} to {most}, not {value}")),
        [] => Err(format!("the weight `{name}` is missing")),
        _ => Err(format!("the weight `{name}` is there twice")),
    };
    let values = match rows.iter().find(|row| shipped.iter().all(|weight| weight.0 != row.0)) {
        Some((name, ..)) => Err(format!("this bot has no weight `{name:.60}`")),
        None => shipped.iter().map(value).collect(),
    };
    values.map_err(|why| Failure::file(file, why))
}

/// The text of a file with these values, under the lines of a comment.
pub(crate) fn write(comment: &str, shipped: &[Weight], values: &[i32]) -> String {
    let comment: String = comment.lines().map(|line| format!("// {line}\n")).collect();
    let row = |((name, range, _), value): (&Weight, &i32)| {
        format!("    ({name:?}, {range:?}, {value}),\n")
    };
    format!(
        "{comment}(/* format */ {FORMAT}, [\n{}])\n",
        shipped.iter().zip(values).map(row).collect::<String>()
    )
}
