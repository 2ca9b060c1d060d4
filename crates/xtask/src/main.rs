//! `cargo xtask`: sets up what is missing, then serves, tests, builds or measures the checkout.

mod app;
mod bench;
mod conformance;
mod install;
mod new_game;
mod test;
mod tools;

use std::process::ExitCode;

use clap::Parser;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Serves, tests, builds and measures turnchart. Each command sets up what it needs.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build the app and serve it on 127.0.0.1
    Serve {
        /// The port; 0 takes any that is free
        #[arg(long, default_value_t = 8080)]
        port: u16,
        /// Build without optimising, which is quicker after an edit to the page
        #[arg(long)]
        dev: bool,
        /// Build as `dist` does: the page is smaller and quicker, and the wait much longer
        #[arg(long, conflicts_with = "dev")]
        release: bool,
    },
    /// Write the static site to target/site
    Dist {
        /// Build without optimising, which is quicker after an edit to the page
        #[arg(long)]
        dev: bool,
    },
    /// Run every test, the browser's too
    Test {
        /// Only start a new game with the command that was last built, test it and play it
        #[arg(long)]
        new_game: bool,
    },
    /// Run the slow checks of installing the command, and of a new game under Trunk
    TestInstall {
        /// Which to run; all if none is named
        #[arg(value_name = "WAY")]
        ways: Vec<install::Way>,
    },
    /// Run rustfmt, clippy and the linters of the other languages
    Lint,
    /// Measure beside the peers
    Bench {
        /// What to measure, such as `engine` or `browser`; everything if none is named
        #[arg(value_name = "SUBJECT")]
        subjects: Vec<String>,
        /// Print one JSON object
        #[arg(long)]
        json: bool,
    },
    /// Compile each machine in a case file with `chart!`, and compare its trace
    Conformance {
        /// JSON lines of {"name", "machine", "steps"}, or with "source" for "machine"
        file: std::path::PathBuf,
    },
}

fn main() -> ExitCode {
    let done = match Task::parse() {
        Task::Serve { port, dev: true, .. } => app::serve(port, Some("dev")),
        Task::Serve { port, release: true, .. } => app::serve(port, None),
        Task::Serve { port, .. } => app::serve(port, Some("wasm-quick")),
        Task::Dist { dev } => app::build(dev).map(|site| println!("{}", site.display())),
        Task::Test { new_game: false } => test::test(),
        Task::Test { new_game: true } => new_game::test(),
        Task::TestInstall { ways } => install::check(&ways),
        Task::Bench { subjects, json } => bench::measure(&subjects, json),
        Task::Conformance { file } => conformance::check(&file),
        Task::Lint => test::lint(),
    };
    done.map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
