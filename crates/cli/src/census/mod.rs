//! `census`: how many full boards are draws, in Quarto and in Quadri.

mod quadri;
mod quarto;

use serde_json::Value;
use turnchart::cli::{Failure, OptionArgs, output};
use turnchart::game::Script;
use turnchart::prelude::*;
use turnchart_quadri::Quadri;
use turnchart_quarto::Quarto;

/// Count the drawn full boards of Quarto or Quadri
///
/// It gives their number, their share of all full boards, how many differ up to symmetry, and one of
/// them. The counts are exact, for any set of winning lines. Quadri's boards of 32 and 64 cells are
/// too large to count, so there it only looks for one draw.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  turnchart census quarto
  turnchart census quarto --option lines=a1b1c1d1,a1a4d1d4 --json
  turnchart census quadri --option board=2x2x2
  turnchart census quadri --option board=4x4x4 --option share=2 --script > draw.ron")]
pub(crate) struct Args {
    /// The game's name: quarto or quadri
    game: String,
    #[command(flatten)]
    options: OptionArgs,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Print only a drawn game, as a script
    #[arg(long, conflicts_with = "json")]
    script: bool,
}

/// What was found out about a game.
struct Findings {
    text: String,
    json: Value,
    /// The tokens of a drawn game.
    draw: Option<Vec<String>>,
}

impl Args {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let setup = self.options.setup();
        if setup
            .options
            .keys()
            .any(|name| name.trim().eq_ignore_ascii_case(GameOption::POSITION.name))
        {
            return Err(Failure::input(
                "a census starts from the empty board, not from a position",
            ));
        }
        let (definition, findings) = match &*self.game.trim().to_lowercase() {
            Quarto::NAME => (Definition::of::<Quarto>(), quarto::census(&start(&setup)?)),
            Quadri::NAME => (Definition::of::<Quadri>(), quadri::census(&start(&setup)?)),
            _ => {
                return Err(format!(
                    "there is no census of `{:.60}`, only of quarto and quadri",
                    self.game
                )
                .into());
            }
        };
        let Findings { text, mut json, draw } = findings;
        let mut game = Match::new(definition, setup)?;
        game.apply_all(draw.iter().flatten().map(String::as_str))
            .map_err(|(_, refused)| refused)?;
        let script = draw.map(|_| Script::of(&game).to_string());
        if self.script {
            return output::text(script.ok_or("no drawn game was found")?);
        }
        json["script"] = script.into();
        if self.json { output::line(json) } else { output::text(text) }
    }
}

fn start<G: Game>(setup: &Setup) -> Result<G, String> {
    G::setup(&Options::new(G::OPTIONS, &setup.options)?, &mut Rng::default())
}

fn table<'a>(rows: impl IntoIterator<Item = (&'a str, String)>) -> String {
    rows.into_iter().map(|(name, value)| format!("{name:18}{value}\n")).collect()
}

/// All full boards, the drawn ones, their classes, and the symmetries of the board and the pieces.
fn counts([boards, drawn, classes, of_board, of_pieces]: [u64; 5]) -> String {
    table([
        ("Full boards", grouped(boards)),
        ("Drawn", format!("{} ({})", grouped(drawn), percent(drawn as f64 / boards as f64))),
        ("Up to symmetry", grouped(classes)),
        ("Board symmetries", grouped(of_board)),
        ("Piece symmetries", grouped(of_pieces)),
    ])
}

/// One square layer of pieces, given rank by rank from `a1`.
fn layer(pieces: &[String]) -> String {
    let (side, width) = (pieces.len().isqrt().max(1), pieces.first().map_or(0, String::len));
    let files: String = ('a'..).take(side).map(|file| format!(" {file:width$}")).collect();
    let ranks = pieces.chunks(side).enumerate().rev();
    let ranks: String =
        ranks.map(|(rank, row)| format!("{}  {}\n", rank + 1, row.join(" "))).collect();
    format!("  {}\n{ranks}", files.trim_end())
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
