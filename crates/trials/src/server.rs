//! A running `host`, and its HTTP.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::Duration;

use serde_json::{Value, json};

use crate::Data;

/// Long enough for a machine that is busy with other things.
const PATIENCE: Duration = Duration::from_secs(60);

/// It is killed when this is dropped.
pub struct Server {
    process: Child,
    /// Its port on 127.0.0.1.
    pub port: u16,
}

pub(crate) fn connect(port: u16) -> std::io::Result<TcpStream> {
    let stream = TcpStream::connect((Ipv4Addr::LOCALHOST, port))?;
    stream.set_read_timeout(Some(PATIENCE))?;
    stream.set_nodelay(true)?;
    Ok(stream)
}

impl Server {
    /// Starts `program host`, which logs to the file `log` in the data's folder.
    pub fn start(program: &Path, data: &Data, flags: &[&str]) -> Self {
        let log = data.folder().join("log");
        let mut host = Command::new(program);
        host.args(["host", "--port", "0", "--data", &data.name]).args(flags).stdout(Stdio::piped());
        host.stderr(File::options().create(true).append(true).open(&log).expect("a log"));
        let mut process = host.spawn().expect("the host runs");
        let first = process.stdout.take().and_then(|out| BufReader::new(out).lines().next()?.ok());
        let port = first.and_then(|line| line.strip_prefix("http://127.0.0.1:")?.parse().ok());
        let failed = || panic!("no address: {}", std::fs::read_to_string(log).unwrap_or_default());
        Self { process, port: port.unwrap_or_else(failed) }
    }

    /// Its process's id.
    pub fn pid(&self) -> u32 {
        self.process.id()
    }

    /// Sends it SIGTERM, and waits for its end.
    pub fn stop(mut self) -> ExitStatus {
        let kill = Command::new("sh").args(["-c", &format!("kill {}", self.pid())]).status();
        kill.and_then(|_| self.process.wait()).expect("the host stops")
    }

    /// The status and the body of the answer to a line such as `GET /api/me`. Each of `headers`
    /// ends its line.
    pub fn call(&self, line: &str, headers: &str, body: &str) -> (u16, String) {
        let (port, length, mut answer) = (self.port, body.len(), String::new());
        let request = format!(
            "{line} HTTP/1.0\r\nHost: 127.0.0.1:{port}\r\nContent-Length: {length}\r\n{headers}\r\n{body}"
        );
        let mut stream = connect(port).expect("a connection");
        stream.write_all(request.as_bytes()).expect("a request");
        // A server that refuses a body may reset the connection after its answer.
        let _ = stream.read_to_string(&mut answer);
        let (head, body) = answer.split_once("\r\n\r\n").expect("an answer");
        (head[9..12].parse().expect("a status"), body.to_owned())
    }

    /// [`call`](Self::call) as a player, with JSON both ways.
    pub fn ask(&self, line: &str, token: &str, body: Value) -> (u16, Value) {
        let headers = format!("Authorization: Bearer {token}\r\n");
        let (status, text) = self.call(line, &headers, &body.to_string());
        (status, serde_json::from_str(&text).unwrap_or_else(|_| panic!("{status}: {text}")))
    }

    fn make(&self, line: &str, token: &str, body: Value, field: &str) -> String {
        let (_, answer) = self.ask(line, token, body);
        answer[field].as_str().unwrap_or_else(|| panic!("{line}: {answer}")).to_owned()
    }

    /// A new player's token.
    pub fn player(&self, name: &str) -> String {
        self.make("POST /api/players", "", json!({ "name": name }), "token")
    }

    /// A new table's id.
    pub fn open(&self, token: &str, table: Value) -> String {
        self.make("POST /api/tables", token, table, "table")
    }

    /// The answer to joining a table.
    pub fn join(&self, table: &str, token: &str) -> Value {
        self.ask(&format!("POST /api/tables/{table}/join"), token, json!({})).1
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}
