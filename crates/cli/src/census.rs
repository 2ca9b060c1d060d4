//! `census`: how many of Quarto's full boards are draws.

use serde_json::json;
use turnchart::cli::{Failure, OptionArgs, output};
use turnchart::prelude::*;
use turnchart_quarto::{Census, Lines, Quarto};

/// Count Quarto's drawn full boards
///
/// It gives their number, their share of all full boards, how many differ up to symmetry, and one of
/// them. The counts are exact, for any set of winning lines.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  turnchart census quarto
  turnchart census quarto --option lines=quadri --json
  turnchart census quarto --option lines=a1b1c1d1,a1a4d1d4")]
pub(crate) struct Args {
    /// The game's name: quarto
    game: String,
    #[command(flatten)]
    options: OptionArgs,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Args {
    pub(crate) fn run(self) -> Result<(), Failure> {
        if !self.game.trim().eq_ignore_ascii_case(Quarto::NAME) {
            return Err(format!("there is no census of `{:.60}`, only of quarto", self.game).into());
        }
        let options = Options::new(Quarto::OPTIONS, &self.options.setup().options)?;
        let lines: Lines = options.get("lines").parse()?;
        let census = Census::of(&lines);
        if !self.json {
            return output::text(report(&lines, &census));
        }
        output::line(json!({
            "lines": lines,
            "boards": Census::BOARDS,
            "drawn": census.drawn,
            "share": census.share(),
            "classes": census.classes,
            "board_symmetries": census.board_symmetries,
            "piece_symmetries": Census::PIECE_SYMMETRIES,
            "example": census.example,
        }))
    }
}

fn report(lines: &Lines, census: &Census) -> String {
    let rows = [
        ("Lines", lines.to_string()),
        ("Full boards", grouped(Census::BOARDS)),
        ("Drawn", format!("{} ({})", grouped(census.drawn), percent(census.share()))),
        ("Up to symmetry", grouped(census.classes)),
        ("Board symmetries", grouped(census.board_symmetries)),
        ("Piece symmetries", grouped(Census::PIECE_SYMMETRIES)),
    ];
    let mut text: String = rows.map(|(name, value)| format!("{name:18}{value}\n")).concat();
    if let Some(pieces) = census.example {
        text += "\nOne of the draws:\n   a    b    c    d\n";
        for (rank, row) in pieces.chunks(4).enumerate().rev() {
            let row: Vec<String> = row.iter().map(ToString::to_string).collect();
            text += &format!("{}  {}\n", rank + 1, row.join(" "));
        }
    }
    text
}

/// With three significant digits, however small the share.
fn percent(share: f64) -> String {
    let decimals = if share > 0.0 { -share.log10().floor() as usize } else { 0 };
    format!("{:.decimals$}%", share * 100.0)
}

fn grouped(number: u64) -> String {
    match number {
        ..1_000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1_000), number % 1_000),
    }
}
