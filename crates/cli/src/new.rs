//! `new`: a small working game, for its author to change.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use turnchart::cli::{Failure, output};

use crate::framework::Framework;
use crate::name;

macro_rules! template {
    ($name:literal) => {
        template!($name, $name)
    };
    ($name:literal, $source:literal) => {
        ($name, include_str!(concat!("../template/", $source)))
    };
}

/// The game in them is called `my-game`. Cargo would package none of the first three by its own name.
const FILES: [(&str, &str); 14] = [
    template!(".cargo/config.toml", "cargo-config.toml"),
    template!("Cargo.toml", "Cargo.toml.in"),
    template!(".gitignore", "gitignore"),
    template!("README.md"),
    template!("chart.ron"),
    template!("index.html"),
    template!("replays/win.ron"),
    template!("rustfmt.toml"),
    template!("src/board.rs"),
    template!("src/main.rs"),
    template!("src/rules.rs"),
    template!("src/worker.rs"),
    template!("tests/replays.rs"),
    template!("tests/rules.rs"),
];

/// Start a game of your own
///
/// It is a Cargo project with a chart, its rules, an SVG board and tests, and it plays at once.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  turnchart new dark-horse
  turnchart new games/dark-horse --framework ../checkout")]
pub struct Args {
    /// The folder to write, new or empty. Its name is the game's
    name: PathBuf,
    /// The framework's checkout, or its git URL with an optional #COMMIT [default: where this
    /// command was installed from]
    #[arg(long, value_name = "PATH|URL")]
    framework: Option<String>,
}

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        let folder = &self.name;
        let name = project_name(folder)?;
        require_empty(folder)?;
        let framework = self.framework.as_deref().map_or_else(Framework::own, Framework::parse)?;
        let files = FILES.map(|(path, text)| (path, fill(text, &name, &framework)));
        let lock_file = framework.lock_file().map(|text| ("Cargo.lock", text));
        for (path, text) in files.into_iter().chain(lock_file) {
            let path = folder.join(path);
            write(&path, &text)
                .map_err(|error| Failure::file(&path, format_args!("cannot write it: {error}")))?;
        }
        output::line(format_args!(
            "Started {} in {}. There, `turnchart serve` plays it and `cargo test` tests it.",
            name::title(&name),
            folder.display()
        ))
    }
}

fn project_name(folder: &Path) -> Result<String, String> {
    // `.` has no name until it is resolved.
    let resolved = folder.canonicalize().unwrap_or_default();
    let name = folder.file_name().or(resolved.file_name()).unwrap_or_default().to_string_lossy();
    name::check(&name).map_err(|why| {
        format!("`{:.80}` is no valid crate name: {why}", name.escape_debug().to_string())
    })?;
    Ok(name.into_owned())
}

fn require_empty(folder: &Path) -> Result<(), Failure> {
    let why = match folder.read_dir().map(|mut entries| entries.next()) {
        Ok(None) => return Ok(()),
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
        Ok(Some(_)) => "the folder already holds files; choose a new or an empty one".to_owned(),
        Err(_) if folder.is_file() => "there is a file of that name".to_owned(),
        Err(error) => format!("cannot use it as a folder: {error}"),
    };
    Err(Failure::file(folder, why))
}

fn fill(text: &str, name: &str, framework: &Framework) -> String {
    // Split first, so that nothing in the name or the path is taken for a blank.
    let (title, name) = (name::title(name), name.to_ascii_lowercase());
    let named = |part: &str| part.replace("my-game", &name).replace("My Game", &title);
    text.split("FRAMEWORK").map(named).collect::<Vec<_>>().join(&framework.dependency())
}

fn write(path: &Path, text: &str) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    turnchart_file::replace(path, text.as_bytes())
}
