//! The slow checks, each outside the checkout: installing the command, and building with Trunk.

use std::fs;
use std::path::{Path, PathBuf};

use crate::Result;
use crate::new_game::{browser_tests, check_native, expect, within};
use crate::tools::{self, command, run};

/// What a check installs, or builds with.
#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Way {
    /// `cargo install --git`, from the last commit
    Git,
    /// `cargo install`, from the output of `cargo package`
    Packages,
    /// `trunk build`, with the Trunk that is on PATH
    Trunk,
}

pub fn check(ways: &[Way]) -> Result {
    let ways = if ways.is_empty() { <Way as clap::ValueEnum>::value_variants() } else { ways };
    ways.iter().try_for_each(|way| {
        let folder = tempfile::tempdir()?;
        match way {
            Way::Git => from_git(folder.path()),
            Way::Packages => from_packages(folder.path()),
            Way::Trunk => with_trunk(folder.path()),
        }
    })
}

fn from_git(folder: &Path) -> Result {
    let url = format!("file://{}", tools::root().display());
    let install = "install --debug --locked --root . turnchart-cli --git";
    run(within(folder, "cargo", install).arg(&url))?;
    let turnchart = check_installed(folder)?;
    run(&mut within(folder, turnchart, "new from-git"))?;
    let project = folder.join("from-git");
    if !fs::read_to_string(project.join("Cargo.toml"))?.contains("git = \"file://") {
        return Err(format!("the project does not depend on {url}").into());
    }
    check_native(&project)
}

fn from_packages(folder: &Path) -> Result {
    let packages = tools::target_dir().join("package");
    run(&mut command("cargo package --workspace --allow-dirty --no-verify"))?;
    // The crates are in no registry, so each is patched in from its package.
    let version = env!("CARGO_PKG_VERSION");
    let mut patches = "[patch.crates-io]\n".to_owned();
    for entry in packages.read_dir()? {
        let file = entry?.file_name().to_string_lossy().into_owned();
        if let Some(name) = file.strip_suffix(&format!("-{version}.crate")) {
            run(within(folder, "tar", "-xzmf").arg(packages.join(&file)))?;
            patches += &format!("{name}.path = {:?}\n", folder.join(format!("{name}-{version}")));
        }
    }
    fs::create_dir(folder.join(".cargo"))?;
    fs::write(folder.join(".cargo/config.toml"), patches)?;
    let install = format!("install --debug --root . --path turnchart-cli-{version}");
    run(within(folder, "cargo", &install).env("CARGO_PROFILE_DEV_DEBUG", "false"))?;

    let turnchart = check_installed(folder)?;
    let asked = within(folder, &turnchart, "new from-packages").output()?;
    if asked.status.success() || !String::from_utf8_lossy(&asked.stderr).contains("--framework") {
        return Err("`new` does not ask for --framework".into());
    }
    let new = format!("new from-packages --framework turnchart-{version}");
    run(&mut within(folder, &turnchart, &new))?;
    let project = folder.join("from-packages");
    fs::copy(tools::root().join("Cargo.lock"), project.join("Cargo.lock"))?;
    // This also compiles the crates that only a page needs, and the files that they include.
    run(&mut within(&project, "cargo", "check --all-features --all-targets"))
}

/// The command that was installed in `folder` plays, replays and exports a built-in game.
fn check_installed(folder: &Path) -> Result<PathBuf> {
    let turnchart = folder.join("bin/turnchart");
    let win = "TDRH\na1\nTDRF\nb1\nTDQH\nc1\nTDQF\nd1\n";
    expect(&mut within(folder, &turnchart, "play quarto --save game.ron"), win, "Player 2 wins")?;
    expect(&mut within(folder, &turnchart, "replay game.ron"), "", "1 passed, 0 failed")?;
    expect(&mut within(folder, &turnchart, "export merels --to svg"), "", "data-path=")?;
    Ok(turnchart)
}

fn with_trunk(folder: &Path) -> Result {
    let project = folder.join("four-up");
    // After the other checks, the command in the target folder may be the one built from a package.
    let mut new = command("cargo run --package turnchart-cli -- new --framework");
    run(new.arg(tools::root()).arg(&project))?;
    run(&mut within(&project, "trunk", "build --public-url ./"))?;
    run(browser_tests(&project, "@static")?.env("SITE", project.join("dist")))
}
