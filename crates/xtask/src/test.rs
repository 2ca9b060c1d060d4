//! All tests, and all lints.

use crate::bench::{OPENSPIEL, PEERS};
use crate::tools::{self, command, npm, python, run};
use crate::{Result, app, conformance, new_game};

pub const BROWSER_TESTS: &str = "app/e2e";

pub fn test() -> Result {
    let chromium = tools::chromium()?;
    let firefox = cfg!(target_os = "linux").then(tools::other_browsers).transpose()?;
    tools::postgres()?;
    run(&mut command("cargo test --workspace"))?;
    conformance::check(&tools::root().join("crates/chart/tests/cases/charts-full.jsonl"))?;
    let turnchart = tools::target_dir().join("debug/turnchart");
    tools::program(&["dot"], "graphviz")?;
    run(npm(PEERS, "test")?.env("TURNCHART", &turnchart))?;
    let site = app::build(false)?;
    run(npm(BROWSER_TESTS, "test")?
        .envs(firefox.map(|path| ("FIREFOX", path)))
        .env("CHROMIUM", chromium)
        .env("SITE", site)
        .env("TURNCHART", turnchart))?;
    new_game::test()
}

pub fn lint() -> Result {
    run(&mut command("cargo fmt --all --check"))?;
    run(&mut command("cargo clippy --workspace --all-targets -- -D warnings"))?;
    run(&mut command("rustup target add wasm32-unknown-unknown"))?;
    run(&mut command(
        "cargo clippy --target wasm32-unknown-unknown --package turnchart-app \
         --package turnchart-app-worker --package turnchart-app-tools --package turnchart-app-reader \
         --package released-0-1 --no-default-features \
         --features released-0-1/web -- -D warnings",
    ))?;
    tools::program(&["shellcheck"], "shellcheck")?;
    run(&mut command("shellcheck .ci/run"))?;
    for linter in ["ruff check --no-cache", "ruff format --check --no-cache"] {
        run(&mut python(OPENSPIEL, "lint", &format!("-m {linter}"))?)?;
    }
    let cache = tools::target_dir().join("mypy");
    run(python(OPENSPIEL, "lint", "-m mypy .")?.env("MYPY_CACHE_DIR", cache))?;
    run(&mut npm(PEERS, "run lint")?)?;
    run(&mut npm(BROWSER_TESTS, "run lint")?)
}
