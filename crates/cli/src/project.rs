//! The project that `serve` and `build` are run in.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use turnchart::chart::Chart;
use turnchart::cli::output;
use turnchart_site::{Binary, Site};

/// The folder of the nearest `Cargo.toml`, from the current one up.
pub fn root() -> Result<PathBuf, String> {
    let here =
        std::env::current_dir().map_err(|error| format!("cannot read this folder: {error}"))?;
    let root = here.ancestors().find(|folder| folder.join("Cargo.toml").is_file());
    root.map(Path::to_owned).ok_or_else(|| {
        format!("{} is in no project; `turnchart new NAME` starts one", here.display())
    })
}

/// The project's site. Without `optimised` it is large and its bots are slow, but it builds soon.
pub fn site(root: &Path, optimised: bool) -> Result<Site, String> {
    let package = package(root)?;
    let title = package["metadata"]["turnchart"]["title"].as_str().or(package["name"].as_str());
    let binaries =
        [Binary::page("page").feature("web"), Binary::worker("worker").feature("worker")];
    let binaries = binaries.map(|binary| if optimised { binary } else { binary.profile("dev") });
    Ok(binaries.into_iter().fold(Site::new(root, title.unwrap_or_default()), Site::binary))
}

fn package(root: &Path) -> Result<Value, String> {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    cargo.args(["metadata", "--no-deps", "--format-version=1", "--color=never"]).current_dir(root);
    let answer = cargo.output().map_err(|error| format!("cannot run cargo: {error}"))?;
    let metadata: Value = serde_json::from_slice(&answer.stdout).map_err(|_| {
        String::from_utf8_lossy(&answer.stderr).trim().trim_start_matches("error: ").to_owned()
    })?;
    let manifest = root.join("Cargo.toml");
    let is_game = |package: &&Value| {
        let targets = package["targets"].as_array().into_iter().flatten();
        let has = |name| targets.clone().any(|target| target["name"] == name);
        package["manifest_path"].as_str().map(Path::new) == Some(&manifest)
            && has("page")
            && has("worker")
    };
    metadata["packages"].as_array().into_iter().flatten().find(is_game).cloned().ok_or_else(|| {
        format!(
            "{} is not a game's: it needs the binaries `page` and `worker`, as `turnchart new` writes them",
            manifest.display()
        )
    })
}

/// Prints the warnings about `chart.ron`, and gives its errors. The compiler would find those too,
/// but later, and among all that follows from them.
pub fn check_chart(root: &Path) -> Result<(), String> {
    let file = root.join("chart.ron");
    if !file.is_file() {
        return Ok(());
    }
    let here = std::env::current_dir().unwrap_or_default();
    let chart = Chart::load(file.strip_prefix(here).unwrap_or(&file));
    let warnings =
        chart.map_err(|report| format!("the chart has mistakes\n\n{report}"))?.warnings();
    if !warnings.diagnostics().is_empty() {
        output::note(warnings);
    }
    Ok(())
}
