//! The project that `serve` and `build` are run in.

use std::path::{Path, PathBuf};

use cargo_metadata::{Error, MetadataCommand, Package};
use turnchart::chart::Chart;
use turnchart::cli::output;
use turnchart_site::{Binary, Hosting, Site};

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
    let title = package.metadata["turnchart"]["title"].as_str().unwrap_or(&package.name);
    let binaries =
        [Binary::page("page").feature("web"), Binary::worker("worker").feature("worker")];
    let binaries = binaries.map(|binary| if optimised { binary } else { binary.profile("dev") });
    Ok(binaries.into_iter().fold(Site::new(root, title), Site::binary))
}

/// A profile in which only the game and its bots are optimised. It has a folder of its own, so the
/// page's build never waits for the host's.
const QUICK_HOST: [&str; 7] = [
    "--profile=hosting",
    r#"--config=profile.hosting.inherits="dev""#,
    "--config=profile.hosting.opt-level=2",
    "--config=profile.hosting.debug-assertions=false",
    r#"--config=profile.hosting.package."*".opt-level=0"#,
    "--config=profile.hosting.package.turnchart-ai.opt-level=2",
    "--config=profile.hosting.package.turnchart-machine.opt-level=1",
];

/// The project's own command as a host, if it has the feature `host`.
pub fn hosting(root: &Path, optimised: bool) -> Result<Option<Hosting>, String> {
    let package = package(root)?;
    let mut arguments =
        vec!["--features=host", "--bin", package.default_run.as_deref().unwrap_or(&package.name)];
    arguments.extend(if optimised { &["--release"][..] } else { &QUICK_HOST });
    Ok(package.features.contains_key("host").then(|| Hosting::new(root, &arguments)))
}

fn package(root: &Path) -> Result<Package, String> {
    let metadata = MetadataCommand::new().no_deps().current_dir(root).exec();
    let metadata = metadata.map_err(|error| match error {
        Error::CargoMetadata { stderr } => stderr.trim().trim_start_matches("error: ").to_owned(),
        other => other.to_string(),
    })?;
    let manifest = root.join("Cargo.toml");
    let is_game = |package: &Package| {
        let has = |name| package.targets.iter().any(|target| target.name == name);
        package.manifest_path == manifest && has("page") && has("worker")
    };
    metadata.packages.into_iter().find(is_game).ok_or_else(|| {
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
