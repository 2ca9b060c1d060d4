//! Online play beside a preview. The host is the game's own binary, in a process of its own, and
//! the preview's server passes `/api/` on to it.

use std::io::{BufRead, BufReader};
use std::net::Ipv4Addr;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use axum::body::Body;
use axum::extract::Request;
use axum::http::StatusCode;
use axum::response::Response;
use cargo_metadata::Message;
use hyper_util::rt::TokioIo;
use tokio::net::TcpStream;

use crate::{Context, Error, cargo};

/// A native binary that has the subcommand `host`.
#[derive(Debug)]
pub struct Hosting {
    root: PathBuf,
    arguments: Vec<String>,
    running: Option<Child>,
}

impl Hosting {
    /// The one binary that `cargo build` makes in `root` with these arguments.
    pub fn new(root: impl Into<PathBuf>, arguments: &[&str]) -> Self {
        let arguments = arguments.iter().map(|&argument| argument.to_owned()).collect();
        Self { root: root.into(), arguments, running: None }
    }

    /// Builds it, and gives its file.
    pub fn build(&self) -> Result<PathBuf, Error> {
        let mut command = cargo::cargo(&self.root);
        command.args(["build", "--message-format=json-render-diagnostics"]).args(&self.arguments);
        let output = command.stderr(Stdio::inherit()).output().context("run cargo")?;
        let built = Message::parse_stream(&*output.stdout).find_map(|message| match message {
            Ok(Message::CompilerArtifact(artifact)) => artifact.executable,
            _ => None,
        });
        let built = built.filter(|_| output.status.success()).map(PathBuf::from);
        built.ok_or_else(|| Error("the host does not compile".to_owned()))
    }

    /// Builds it and runs it, in place of the one that ran, and gives its port. A browser keeps a
    /// player's token for one address, so the site on each port has its own games.
    pub(crate) fn restart(&mut self, site_port: u16) -> Result<u16, Error> {
        if let Some(mut earlier) = self.running.take() {
            earlier.kill().and_then(|()| earlier.wait()).context("stop the host")?;
        }
        let folder = cargo::target_dir(&self.root)?.join("tables");
        std::fs::create_dir_all(&folder).context(format_args!("make {}", folder.display()))?;
        let mut host = Command::new(self.build()?);
        host.args(["host", "--port", "0", "--with-parent", "--data"]);
        host.arg(folder.join(format!("{site_port}.sqlite")));
        let host = host.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let out = self.running.insert(host.context("run the host")?).stdout.take();
        let address = out.and_then(|out| BufReader::new(out).lines().next()?.ok());
        let port = address.and_then(|address| address.rsplit_once(':')?.1.parse().ok());
        port.ok_or_else(|| Error("the host did not start".to_owned()))
    }
}

/// Passes a request on to a port of this machine, and a socket that it opens too.
pub(crate) async fn forward(port: u16, mut request: Request) -> Result<Response, Error> {
    let doing = "reach the host";
    let stream = TcpStream::connect((Ipv4Addr::LOCALHOST, port)).await.context(doing)?;
    stream.set_nodelay(true).context(doing)?;
    let (mut sender, connection) =
        hyper::client::conn::http1::handshake(TokioIo::new(stream)).await.context(doing)?;
    tokio::spawn(connection.with_upgrades());
    let client = hyper::upgrade::on(&mut request);
    let mut response = sender.send_request(request).await.context(doing)?;
    if response.status() == StatusCode::SWITCHING_PROTOCOLS {
        let host = hyper::upgrade::on(&mut response);
        tokio::spawn(async move {
            if let (Ok(client), Ok(host)) = (client.await, host.await) {
                let (mut client, mut host) = (TokioIo::new(client), TokioIo::new(host));
                let _ = tokio::io::copy_bidirectional(&mut client, &mut host).await;
            }
        });
    }
    Ok(response.map(Body::new))
}
