//! Draws each shipped chart as the page first shows it, so that playing fetches no code for layout.

use std::error::Error;
use std::path::Path;

use turnchart_chart::Chart;
use turnchart_diagram::{Options, draw};

const CHARTS: &str = "../charts";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={CHARTS}");
    let out = std::env::var("OUT_DIR")?;
    for entry in std::fs::read_dir(CHARTS)? {
        let path = entry?.path();
        let Some(name) =
            path.file_name().filter(|_| path.extension().is_some_and(|own| own == "ron"))
        else {
            continue;
        };
        let chart = Chart::load(&path)?;
        let bots_turns =
            chart.state_ids().filter(|&state| matches!(&*chart[state].name, "AiTurn" | "WithBots"));
        let options = bots_turns.fold(Options::new().embedded().frame(480, 800), Options::fold);
        std::fs::write(Path::new(&out).join(name).with_extension("svg"), draw(&chart, &options))?;
    }
    Ok(())
}
