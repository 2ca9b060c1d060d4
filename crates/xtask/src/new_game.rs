//! Starts a game as a new user would, tests it, and plays it in the browser.

use std::path::Path;
use std::process::{Command, Stdio};

use crate::Result;
use crate::test::BROWSER_TESTS;
use crate::tools::{self, npm, run};

/// A program to run in `folder`. It builds into the checkout's target folder, where Leptos is built.
pub fn within(folder: &Path, program: impl AsRef<Path>, arguments: &str) -> Command {
    let mut command = Command::new(program.as_ref());
    command.args(arguments.split_whitespace()).current_dir(folder);
    command.env("CARGO_TARGET_DIR", tools::target_dir());
    command
}

/// Runs a command on `input`, and fails unless it succeeds and prints `wanted`.
pub fn expect(command: &mut Command, input: &str, wanted: &str) -> Result {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    if let Some(mut pipe) = child.stdin.take() {
        std::io::Write::write_all(&mut pipe, input.as_bytes())?;
    }
    let output = child.wait_with_output()?;
    let text = String::from_utf8_lossy(&output.stdout);
    if output.status.success() && text.contains(wanted) {
        return Ok(());
    }
    Err(format!("{command:?} should succeed and print `{wanted}`, but printed:\n{text}").into())
}

/// A project's tests pass, and its binary has every command.
pub fn check_native(project: &Path) -> Result {
    expect(&mut within(project, "cargo", "test"), "", "replay::win ... ok")?;
    let binary = tools::target_dir().join("debug").join(project.file_name().unwrap_or_default());
    [
        ("play", "a\nb\na\nb\na\nb\na\n", "Player 1 wins"),
        ("replay replays", "", "1 passed, 0 failed"),
        ("explore --games 10", "", "no faults"),
        ("arena --bots casual,random --games 2 --json", "", "\"wins\""),
        ("engine", "new\nperft 2\n", "\"count\":49"),
    ]
    .into_iter()
    .try_for_each(|(line, input, wanted)| {
        expect(&mut within(project, &binary, line), input, wanted)
    })
}

/// The browser tests of a new game whose titles match `pattern`.
pub fn browser_tests(project: &Path, pattern: &str) -> Result<Command> {
    let mut tests = npm(BROWSER_TESTS, &format!("run test:new-game -- --grep {pattern}"))?;
    tests.env("CHROMIUM", tools::chromium()?).env("PROJECT", project);
    tests.env("CARGO_TARGET_DIR", tools::target_dir());
    Ok(tests)
}

pub fn test() -> Result {
    let turnchart = &tools::target_dir().join("debug/turnchart");
    let folder = tempfile::tempdir()?;
    let start = |name: &str| {
        run(within(folder.path(), turnchart, "new").arg(name)).map(|()| folder.path().join(name))
    };
    // Linking wasm leaves a core idle. The browser's test edits its project, so there are two.
    let (native, served) = (start("four_down")?, start("four-up")?);
    std::thread::scope(|scope| {
        let native = scope.spawn(|| check_native(&native).map_err(|error| error.to_string()));
        run(browser_tests(&served, "@serve")?.env("TURNCHART", turnchart))?;
        Ok(native.join().map_err(|_| "the check of a new game panicked")??)
    })
}
