//! Empty databases.

use std::io::{BufRead, BufReader};
use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU32, Ordering};

use tempfile::TempDir;

/// Runs PostgreSQL until standard input is closed, which it is however this process ends.
const CLUSTER: &str = r#"set -e
PATH=$1:$PATH; cd /; data=$(mktemp -d)
trap 'pg_ctl stop -s -D "$data" -m immediate; rm -rf "$data"' EXIT
initdb -N -A trust -E UTF8 --no-locale -U trial "$data" >/dev/null
pg_ctl start -s -w -t 300 -D "$data" -l "$data/log" -o "-h 127.0.0.1 -p $2 -k '' -N 200" </dev/null
head -n 1 "$data/postmaster.pid"
cat >/dev/null"#;

struct Cluster {
    programs: PathBuf,
    port: u16,
    pid: String,
    _shell: Child,
}

fn output(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).trim().to_owned()
}

static POSTGRES: LazyLock<Cluster> = LazyLock::new(|| {
    let programs = output(Command::new("pg_config").arg("--bindir"));
    let free = TcpListener::bind("127.0.0.1:0").and_then(|listener| listener.local_addr());
    let port = free.expect("a free port").port();
    // PostgreSQL refuses to run as root.
    let is_root = output(Command::new("id").arg("-u")) == "0";
    let user: &[&str] = if is_root { &["runuser", "-u", "postgres", "--"] } else { &[] };
    let mut shell = Command::new("env");
    shell.args(user).args(["sh", "-c", CLUSTER, "sh", &programs, &port.to_string()]);
    let mut shell = shell.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().expect("a shell");
    let pid = shell.stdout.take().and_then(|out| BufReader::new(out).lines().next()?.ok());
    Cluster { programs: programs.into(), port, pid: pid.expect("PostgreSQL starts"), _shell: shell }
});

/// The ids of the processes of this program's PostgreSQL, on Linux.
pub fn postgres_processes() -> Vec<u32> {
    let children = std::fs::read_to_string(format!("/proc/{0}/task/{0}/children", POSTGRES.pid));
    children.unwrap_or_default().split_whitespace().flat_map(str::parse).collect()
}

fn psql(url: &str, sql: &str) -> String {
    output(Command::new(POSTGRES.programs.join("psql")).args(["-XAtq", "-c", sql, url]))
}

/// A database of its own, and a folder beside it.
pub struct Data {
    /// What `--data` is given.
    pub name: String,
    folder: TempDir,
}

impl Data {
    /// An SQLite file that does not exist yet.
    pub fn sqlite() -> Self {
        let folder = TempDir::new().expect("a folder");
        Self { name: folder.path().join("games.sqlite").display().to_string(), folder }
    }

    /// A new database in a PostgreSQL that this program starts.
    pub fn postgres() -> Self {
        static COUNT: AtomicU32 = AtomicU32::new(0);
        let url = |name: &str| format!("postgres://trial@127.0.0.1:{}/{name}", POSTGRES.port);
        let name = format!("games{}", COUNT.fetch_add(1, Ordering::Relaxed));
        psql(&url("postgres"), &format!("CREATE DATABASE {name}"));
        Self { name: url(&name), ..Self::sqlite() }
    }

    /// The folder.
    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// Runs SQL and gives its rows, if this is PostgreSQL.
    pub fn psql(&self, sql: &str) -> Option<String> {
        self.name.starts_with("postgres://").then(|| psql(&self.name, sql))
    }
}
