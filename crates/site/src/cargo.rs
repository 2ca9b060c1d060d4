//! Compiles a site's binaries to wasm.

use std::io::{self, BufRead, BufReader, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};

use cargo_metadata::MetadataCommand;

use crate::{Context, Error};

const TARGET: &str = "wasm32-unknown-unknown";

/// It is given each line of Cargo's messages, without colours.
pub(crate) type Log<'a> = &'a dyn Fn(&str);

/// How the lines of a [`Log`] start that tell of progress.
pub(crate) const STEPS: [&str; 3] = ["  Downloaded ", "   Compiling ", BINDING];
pub(crate) const BINDING: &str = "     Binding ";

/// One wasm binary of a site. The site holds it as `NAME.js`, with `NAME_loader.js` to start it.
#[derive(Clone, Debug)]
pub struct Binary {
    pub(crate) name: String,
    pub(crate) is_later: bool,
    pub(crate) is_on_demand: bool,
    profile: String,
    package: Option<String>,
    features: Vec<String>,
}

impl Binary {
    /// A binary that runs in the page, built with the profile `wasm-release`. The first one starts at once.
    pub fn page(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            is_later: false,
            is_on_demand: false,
            profile: "wasm-release".to_owned(),
            package: None,
            features: Vec::new(),
        }
    }

    /// A binary that runs in a Web Worker, built with the profile `wasm-worker`.
    pub fn worker(name: &str) -> Self {
        Self::page(name).profile("wasm-worker")
    }

    /// Builds it with another Cargo profile.
    pub fn profile(self, profile: &str) -> Self {
        Self { profile: profile.to_owned(), ..self }
    }

    /// Names the package that it is in, for a workspace.
    pub fn package(self, package: &str) -> Self {
        Self { package: Some(package.to_owned()), ..self }
    }

    /// Builds it with a Cargo feature.
    pub fn feature(mut self, feature: &str) -> Self {
        self.features.push(feature.to_owned());
        self
    }

    /// Says that a game can start without it. A [`Preview`](crate::Preview) builds it while the
    /// page is already being played, and a request for it waits until then.
    pub fn later(self) -> Self {
        Self { is_later: true, ..self }
    }

    /// As [`later`](Self::later), and a browser fetches it only when the page asks for it, not to
    /// have it offline.
    pub fn on_demand(self) -> Self {
        Self { is_on_demand: true, ..self.later() }
    }

    /// Whether one run of Cargo can build both.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        (&self.profile, &self.features, self.package.is_some(), self.is_on_demand)
            == (&other.profile, &other.features, other.package.is_some(), other.is_on_demand)
    }

    /// Where Cargo leaves it.
    pub(crate) fn wasm(&self, target_dir: &Path) -> PathBuf {
        let folder = if self.profile == "dev" { "debug" } else { &self.profile };
        target_dir.join(TARGET).join(folder).join(&self.name).with_extension("wasm")
    }
}

/// Compiles binaries that are [alike](Binary::is_like). Cargo chooses features for the packages of
/// all of `alike`, so no dependency is compiled again for those that follow. Its messages go to
/// standard error and `log`.
pub(crate) fn compile(
    root: &Path,
    batch: &[&Binary],
    alike: &[&Binary],
    log: Option<Log<'_>>,
) -> Result<(), Error> {
    let Some(Binary { profile, features, .. }) = batch.first() else { return Ok(()) };
    let packages = alike.iter().filter_map(|binary| binary.package.as_deref());
    let mut command = cargo(root);
    command.args(["build", "--target", TARGET, "--profile", profile]);
    command.args(batch.iter().flat_map(|binary| ["--bin", &binary.name]));
    command.args(packages.flat_map(|package| ["--package", package]));
    command.args(features.iter().flat_map(|feature| ["--features", feature]));
    let status = match log {
        Some(log) => run_logged(command, log),
        None => command.status(),
    };
    if status.context("run cargo")?.success() {
        return Ok(());
    }
    let names: Vec<&str> = batch.iter().map(|binary| binary.name.as_str()).collect();
    Err(Error(format!("`{}` does not compile", names.join("` or `"))))
}

fn run_logged(mut command: Command, log: Log<'_>) -> io::Result<ExitStatus> {
    if io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none() {
        command.arg("--color=always");
    }
    let mut child = command.stderr(Stdio::piped()).spawn()?;
    let lines = child.stderr.take().into_iter().flat_map(|pipe| BufReader::new(pipe).split(b'\n'));
    for line in lines.map_while(Result::ok) {
        let line = String::from_utf8_lossy(&line);
        // The build goes on even if nobody reads its messages.
        let _ = writeln!(io::stderr(), "{line}");
        log(&anstream::adapter::strip_str(&line).to_string());
    }
    child.wait()
}

pub(crate) fn cargo(root: &Path) -> Command {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    // Under `cargo run` these describe the caller, and build scripts that watch them would run again.
    let inherited = std::env::vars_os().map(|(name, _)| name);
    for name in
        inherited.filter(|name| name.to_str().is_some_and(|name| name.starts_with("CARGO_PKG_")))
    {
        command.env_remove(name);
    }
    command.current_dir(root);
    command
}

pub(crate) fn target_dir(root: &Path) -> Result<PathBuf, Error> {
    let metadata = MetadataCommand::new().no_deps().current_dir(root).exec();
    Ok(metadata.context("read the project")?.target_directory.into())
}

/// Installs Rust's wasm target, unless it is there.
pub(crate) fn ensure_target(root: &Path) -> Result<(), Error> {
    let mut rustc = Command::new("rustc");
    let output = rustc
        .args(["--print", "target-libdir", "--target", TARGET])
        .current_dir(root)
        .output()
        .context("run rustc")?;
    if Path::new(String::from_utf8_lossy(&output.stdout).trim()).is_dir() {
        return Ok(());
    }
    let added = Command::new("rustup")
        .args(["target", "add", TARGET])
        .current_dir(root)
        .stdout(Stdio::null())
        .status();
    if added.is_ok_and(|status| status.success()) {
        return Ok(());
    }
    Err(Error(format!(
        "Rust's {TARGET} target is missing, and `rustup target add {TARGET}` did not install it"
    )))
}
