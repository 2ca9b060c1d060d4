//! Each replay script as a test of its own.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use libtest_mimic::{Arguments, Trial};
use turnchart_ai::Playable;
use turnchart_testing::{Script, ScriptError};

/// Makes each script in a folder a named test. The folder, `replays` unless another is given, is
/// read when the tests run, so a new script needs no change to any Rust.
///
/// It is the one line of `tests/replays.rs`:
///
/// ```text
/// turnchart::replay_tests!(my_game::MyGame);
/// ```
///
/// Give that test `harness = false` in `Cargo.toml`. Without that the scripts still run, as one test.
#[macro_export]
macro_rules! replay_tests {
    ($game:ty) => {
        $crate::replay_tests!($game, "replays");
    };
    ($game:ty, $folder:literal) => {
        const GAME: $crate::ai::Playable = $crate::ai::Playable::of::<$game>();

        fn main() -> ::std::process::ExitCode {
            $crate::testing::each_script(GAME, $folder)
        }

        #[test]
        fn every_replay_script_passes() {
            $crate::testing::all_scripts(GAME, $folder)
        }
    };
}

fn run(game: Playable, path: &Path) -> Result<(), ScriptError> {
    let script = Script::load(path)?;
    script.warnings(game.definition()).iter().for_each(|warning| eprintln!("warning: {warning}"));
    script.run(game.definition(), &|question| game.think(question)).map(drop)
}

/// cargo runs a test in its package's folder, so `folder` is found from there.
pub fn each_script(game: Playable, folder: &str) -> ExitCode {
    let trial = |path: PathBuf| {
        let name = path.strip_prefix(folder).unwrap_or(&path).with_extension("");
        let parts: Vec<_> = name.iter().map(|part| part.to_string_lossy()).collect();
        Trial::test(format!("replay::{}", parts.join("::")), move || Ok(run(game, &path)?))
    };
    let trials = match Script::find(Path::new(folder)) {
        Ok(paths) => paths.into_iter().map(trial).collect(),
        Err(error) => vec![Trial::test("replay", || Err(error.into()))],
    };
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

#[track_caller]
pub fn all_scripts(game: Playable, folder: &str) {
    let errors = match Script::find(Path::new(folder)) {
        Ok(paths) => paths.iter().filter_map(|path| run(game, path).err()).collect(),
        Err(error) => vec![error],
    };
    let errors: Vec<String> = errors.iter().map(ToString::to_string).collect();
    assert!(errors.is_empty(), "{}", errors.join("\n\n"));
}
