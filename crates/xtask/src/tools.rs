//! Finds, installs and runs the programs that the tasks need.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use cargo_metadata::MetadataCommand;

use crate::Result;

/// The oldest Node that Playwright runs on, and the one that is installed in place of an older.
const NODE: (u32, &str) = (20, "node@20.20.2");

/// The checkout.
pub fn root() -> PathBuf {
    let own = std::env::var_os("CARGO_MANIFEST_DIR")
        .map_or(env!("CARGO_MANIFEST_DIR").into(), PathBuf::from);
    own.ancestors().nth(2).map_or(own.clone(), Path::to_owned)
}

/// The folder that Cargo builds into.
pub fn target_dir() -> PathBuf {
    static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
        // Cargo has just built this program from the same files, and says so itself if they go bad.
        let metadata = MetadataCommand::new().no_deps().current_dir(root()).exec();
        metadata.map_or_else(|_| root().join("target"), |found| found.target_directory.into())
    });
    FOLDER.clone()
}

/// A command line, split at spaces, to run in the checkout.
pub fn command(line: &str) -> Command {
    let mut words = line.split(' ');
    let program = words.next().unwrap_or_default();
    let mut command = Command::new(on_path(&[program]).unwrap_or_else(|| program.into()));
    command.args(words).current_dir(root());
    command
}

/// Runs a command to its end, and fails if it does.
pub fn run(command: &mut Command) -> Result {
    let words = std::iter::once(command.get_program()).chain(command.get_args());
    let line = words.map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ");
    eprintln!("$ {line}");
    let status = command.status().map_err(|error| format!("cannot run `{line}`: {error}"))?;
    if status.success() { Ok(()) } else { Err(format!("`{line}` failed").into()) }
}

fn on_path(names: &[&str]) -> Option<PathBuf> {
    names.iter().find_map(|name| which::which(name).ok())
}

/// The first of `names` on PATH. If there is none, Debian's `package` is installed where that can
/// be done without asking.
pub fn program(names: &[&str], package: &str) -> Result<PathBuf> {
    if on_path(names).is_none() && on_path(&["apt-get"]).is_some() {
        let install = |sudo: &str| {
            run(&mut command(&format!("{sudo}apt-get update -qq")))?;
            run(command(&format!("{sudo}apt-get install -qq -y {package}"))
                .env("DEBIAN_FRONTEND", "noninteractive"))
        };
        // If neither way works, the message below says what to do.
        let _ = install("").or_else(|_| install("sudo -n "));
    }
    on_path(names).ok_or_else(|| {
        format!("`{}` is not on PATH; install it, with `sudo apt-get install {package}` or your system's equal", names[0]).into()
    })
}

/// PostgreSQL's programs, with which the host's tests start a database of their own.
pub fn postgres() -> Result {
    // Debian keeps `initdb` off PATH, and has `pg_config` in a package without the server too.
    program(&["initdb", "pg_createcluster"], "postgresql").map(drop)
}

/// The browser: the one that `CHROMIUM` names, or one that is installed.
pub fn chromium() -> Result<PathBuf> {
    if let Some(path) = std::env::var_os("CHROMIUM").map(PathBuf::from) {
        return if path.is_file() {
            Ok(path)
        } else {
            Err(format!("CHROMIUM names {}, which is no file", path.display()).into())
        };
    }
    let mac = Path::new("/Applications/Google Chrome.app/Contents/MacOS/Google Chrome");
    if mac.is_file() {
        return Ok(mac.to_owned());
    }
    program(&["chromium", "chromium-browser", "google-chrome"], "chromium")
        .map_err(|error| format!("{error}, or set CHROMIUM to the browser's path").into())
}

/// WebKit with its driver and a screen for it, and Firefox, whose path is given.
pub fn other_browsers() -> Result<PathBuf> {
    program(&["WebKitWebDriver"], "webkit2gtk-driver")?;
    program(&["xvfb-run"], "xvfb")?;
    program(&["xauth"], "xauth")?;
    program(&["firefox", "firefox-esr"], "firefox-esr")
}

/// `npm` with these arguments, in a folder of the checkout, whose packages are installed first if need be.
pub fn npm(folder: &str, arguments: &str) -> Result<Command> {
    program(&["npm"], "npm")?;
    let (folder, path) = (root().join(folder), path_with_node()?);
    let npm = |arguments: &str| {
        let mut npm = command(&format!("npm {arguments}"));
        npm.current_dir(&folder).env("PATH", &path);
        npm
    };
    let modified =
        |file: &str| folder.join(file).metadata().and_then(|metadata| metadata.modified()).ok();
    if modified("node_modules/.package-lock.json") < modified("package-lock.json") {
        run(npm("ci --no-audit --no-fund").stdout(std::io::stderr()))?;
    }
    Ok(npm(arguments))
}

/// PATH, with a Node on it that is new enough. If the system's is not, as on Debian 12, one is
/// installed under `target/`.
fn path_with_node() -> Result<OsString> {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let version =
        command("node --version").output().map(|output| output.stdout).unwrap_or_default();
    let version = String::from_utf8_lossy(&version);
    let major =
        version.trim_start_matches('v').split('.').next().and_then(|text| text.parse().ok());
    if major >= Some(NODE.0) {
        return Ok(path);
    }
    let folder = target_dir().join("node");
    let programs = folder.join("node_modules/node/bin");
    if which::which_in("node", Some(&programs), root()).is_err() {
        let mut install = command("npm install --no-audit --no-fund --prefix");
        run(install.arg(&folder).arg(NODE.1).stdout(std::io::stderr()))?;
    }
    Ok(std::env::join_paths([programs].into_iter().chain(std::env::split_paths(&path)))?)
}

/// Python with these arguments, in a folder of the checkout. It runs in a virtual environment under
/// `target/`, which is first given that folder's `requirements-PURPOSE.txt` if need be.
pub fn python(folder: &str, purpose: &str, arguments: &str) -> Result<Command> {
    let (folder, venv) = (root().join(folder), target_dir().join(format!("venv-{purpose}")));
    let (wanted, installed) =
        (folder.join(format!("requirements-{purpose}.txt")), venv.join("installed.txt"));
    let own = |arguments: &str| {
        let mut python =
            Command::new(venv.join(if cfg!(windows) { "Scripts/python" } else { "bin/python" }));
        python.args(arguments.split(' ')).current_dir(&folder);
        python
    };
    if std::fs::read(&installed).ok() != Some(std::fs::read(&wanted)?) {
        let system = program(&["python3", "python"], "python3-venv")?;
        run(Command::new(system)
            .args(["-m", "venv", "--clear"])
            .arg(&venv)
            .stdout(std::io::stderr()))?;
        run(own("-m pip install --quiet --disable-pip-version-check -r")
            .arg(&wanted)
            .stdout(std::io::stderr()))?;
        std::fs::copy(&wanted, &installed)?;
    }
    Ok(own(arguments))
}
