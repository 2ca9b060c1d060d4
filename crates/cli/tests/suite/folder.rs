//! A temporary folder in which the command runs.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_turnchart");

/// A path in the checkout.
pub fn checkout(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

/// The text of a file in the checkout.
pub fn shipped(path: &str) -> String {
    std::fs::read_to_string(checkout(path)).expect(path).replace('\r', "")
}

pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().expect("a temporary folder"))
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        let file = self.path().join(name);
        std::fs::create_dir_all(file.parent().expect("a folder")).expect("the folder is made");
        std::fs::write(file, content).expect("the file is written");
        self
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path().join(name)).expect(name)
    }

    /// As in a shell, leading words such as `NO_COLOR=1` set the environment.
    pub fn spawn(&self, line: &str) -> Child {
        let mut command = Command::new(BINARY);
        for name in ["NO_COLOR", "CLICOLOR_FORCE", "COLORTERM", "TERM"] {
            command.env_remove(name);
        }
        let settings = line.split(' ').map_while(|word| word.split_once('='));
        command.args(line.split(' ').skip(settings.clone().count())).envs(settings);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command.current_dir(&self.0).spawn().expect("the command starts")
    }

    /// The exit status, standard output and standard error.
    pub fn run(&self, line: &str, input: impl AsRef<[u8]>) -> (i32, String, String) {
        let mut child = self.spawn(line);
        let (mut pipe, input) = (child.stdin.take().expect("a pipe"), input.as_ref());
        let output = std::thread::scope(|scope| {
            // A command that fails may never read its input.
            scope.spawn(move || pipe.write_all(input));
            child.wait_with_output().expect("the command ends")
        });
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into());
        (output.status.code().unwrap_or(-1), out, err)
    }
}

/// The tokens that a script's text plays.
pub fn tokens(script: &str) -> String {
    let plays = script.split("Play(\"").skip(1).filter_map(|rest| rest.split('"').next());
    plays.collect::<Vec<_>>().join(" ")
}

#[track_caller]
pub fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "`{part}` is not in:\n{text}");
    }
}
