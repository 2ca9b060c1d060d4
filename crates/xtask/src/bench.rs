//! Runs `crates/bench` in a release build, then its peers, and prints the figures.

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::test::BROWSER_TESTS;
use crate::tools::{self, command, npm, python};
use crate::{Result, app};

/// The Node project that runs other people's software beside ours.
pub const PEERS: &str = "crates/xtask/peers";

/// The same for OpenSpiel, in Python.
pub const OPENSPIEL: &str = "crates/xtask/peers/openspiel";

/// The subject that is measured in Chromium, and not by `crates/bench`.
const BROWSER: &str = "browser";

/// The subject that is measured by loading the command's servers.
const HOST: &str = "host";

type Figures = Vec<(String, f64)>;

pub fn measure(subjects: &[String], json: bool) -> Result {
    let ours = || command("cargo run --quiet --release --package turnchart-bench --");
    eprintln!("building the measurements in release mode");
    let native: Vec<_> =
        subjects.iter().filter(|subject| ![BROWSER, HOST].contains(&subject.as_str())).collect();
    let mut figures = Figures::new();
    if subjects.is_empty() || !native.is_empty() {
        figures = read(&output(ours().args(native), "")?)?;
    }
    let is_wanted = |name| subjects.is_empty() || subjects.iter().any(|subject| subject == name);
    if is_wanted("engine") {
        eprintln!("measuring XState");
        let job = output(ours().arg("--xstate-job"), "")?;
        let peer = read(&output(&mut npm(PEERS, "run --silent bench")?, &job)?)?;
        beside_xstate(&mut figures, peer, "events", "rate")?;
    }
    if is_wanted("actors") {
        eprintln!("measuring XState's actors");
        let peer = read(&output(&mut npm(PEERS, "run --silent bench-actors")?, "")?)?;
        beside_xstate(&mut figures, peer, "messages", "message_rate")?;
    }
    if is_wanted("search") {
        eprintln!("measuring OpenSpiel");
        let peer = output(&mut python(OPENSPIEL, "bench", "bench.py")?, "")?;
        beside_openspiel(&mut figures, &read(&peer)?)?;
    }
    if is_wanted(HOST) {
        figures.extend(under_load()?);
    }
    if is_wanted(BROWSER) {
        figures.extend(in_browser()?);
    }
    let mut out = std::io::stdout().lock();
    if json {
        let fields = figures
            .iter()
            .map(|(name, value)| format!("  {}: {}", Value::from(&**name), Value::from(*value)));
        return Ok(writeln!(out, "{{\n{}\n}}", fields.collect::<Vec<_>>().join(",\n"))?);
    }
    let width = figures.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
    Ok(figures
        .iter()
        .try_for_each(|(name, value)| writeln!(out, "{name:width$}  {:>13}", show(*value)))?)
}

/// The host's figures, then boardgame.io's, and SQLite's over those.
fn under_load() -> Result<Figures> {
    tools::postgres()?;
    tools::run(&mut command("cargo build --quiet --release --package turnchart-cli"))?;
    eprintln!("measuring the host");
    let mut load = command(
        "cargo run --quiet --release --package turnchart-trials --no-default-features --bin trial-load",
    );
    let mut figures = read(&output(load.arg(tools::target_dir().join("release/turnchart")), "")?)?;
    eprintln!("measuring boardgame.io");
    let peer = read(&output(&mut npm(PEERS, "run --silent bench-boardgame")?, "")?)?;
    figures.extend(peer.iter().cloned());
    for figure in ["moves_per_cpu_s", "idle_table_kib"] {
        let ours = figures[find(&figures, &format!("host_sqlite_{figure}"))?].1;
        let theirs = peer[find(&peer, &format!("boardgame_{figure}"))?].1;
        figures.push((format!("host_{figure}_over_boardgame"), ours / theirs));
    }
    Ok(figures)
}

fn in_browser() -> Result<Figures> {
    let (chromium, site) = (tools::chromium()?, app::build(false)?);
    tools::run(&mut command("cargo build --quiet --release --package turnchart-cli"))?;
    eprintln!("measuring the app in Chromium");
    let mut bench = npm(BROWSER_TESTS, "run --silent bench")?;
    bench.env("TURNCHART", tools::target_dir().join("release/turnchart"));
    read(&output(bench.env("CHROMIUM", chromium).env("SITE", site), "")?)
}

/// Puts XState's rate of `what`, and ours over it under the name `rate`, after ours.
fn beside_xstate(figures: &mut Figures, mut peer: Figures, what: &str, rate: &str) -> Result {
    let xstate = peer[find(&peer, &format!("xstate_{what}_per_s"))?].1;
    for back_end in ["compiled", "interpreted"] {
        let ours = figures[find(figures, &format!("{back_end}_{what}_per_s"))?].1;
        peer.push((format!("{back_end}_{rate}_over_xstate"), ours / xstate));
    }
    let after = find(figures, &format!("interpreted_{what}_per_s"))? + 1;
    figures.splice(after..after, peer);
    Ok(())
}

/// Puts OpenSpiel's rate, and ours over it, after ours for each game.
fn beside_openspiel(figures: &mut Figures, peer: &Figures) -> Result {
    for game in ["merels", "quoridor"] {
        let ours = find(figures, &format!("mcts_{game}_simulations_per_s"))?;
        let theirs = peer[find(peer, &format!("openspiel_{game}_simulations_per_s"))?].clone();
        let ratio = (format!("mcts_{game}_rate_over_openspiel"), figures[ours].1 / theirs.1);
        figures.splice(ours + 1..ours + 1, [theirs, ratio]);
    }
    Ok(())
}

fn find(figures: &Figures, name: &str) -> Result<usize> {
    Ok(figures
        .iter()
        .position(|(own, _)| own == name)
        .ok_or(format!("`{name}` was not measured"))?)
}

fn output(command: &mut Command, input: &str) -> Result<String> {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    child.stdin.take().ok_or("no pipe to the measurement")?.write_all(input.as_bytes())?;
    let output = child.wait_with_output()?;
    if output.status.success() {
        Ok(String::from_utf8(output.stdout)?)
    } else {
        Err("a measurement failed".into())
    }
}

/// One `{"name": …, "value": …}` a line.
fn read(lines: &str) -> Result<Figures> {
    let figure = |line: &str| {
        let figure: Value = serde_json::from_str(line)?;
        let both = figure["name"].as_str().map(str::to_owned).zip(figure["value"].as_f64());
        Ok(both.ok_or(format!("`{line}` is not a figure"))?)
    };
    lines.lines().map(figure).collect()
}

/// Small figures with two decimals, large ones with their thousands apart.
fn show(value: f64) -> String {
    if value < 1_000.0 {
        return format!("{value:.2}");
    }
    let digits = format!("{value:.0}");
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    groups.collect::<Vec<_>>().join(",")
}
