//! Starting and stopping.

use std::io;
use std::net::SocketAddr;
use std::pin::Pin;
use std::sync::Arc;
use std::time::Duration;

use axum::serve::ListenerExt;
use tokio::net::{TcpListener, TcpSocket};
use tokio::runtime::{Builder, Runtime};
use turnchart_ai::Playable;

use crate::hub::Hub;
use crate::{Config, Error, api};

/// How long the sockets have to say goodbye.
const FAREWELL: Duration = Duration::from_secs(3);
/// After a restart, every player connects at once.
const BACKLOG: u32 = 4_096;

type Stop = Pin<Box<dyn Future<Output = ()> + Send>>;

/// A server that has its port and its database.
pub struct Host {
    listener: TcpListener,
    address: SocketAddr,
    hub: Arc<Hub>,
    stop: Stop,
    runtime: Runtime,
}

impl Host {
    /// Takes the port, and makes or migrates the database's tables. Its log goes to standard error
    /// as lines of JSON, unless the program has a subscriber of `tracing` already.
    pub fn open(games: &[Playable], config: Config) -> Result<Self, Error> {
        let logs = tracing_subscriber::fmt().json().flatten_event(true).with_target(false);
        let _ = logs.log_internal_errors(false).with_writer(io::stderr).try_init();
        // Each socket is an open file, and the usual soft limit is 1,024.
        let _ = rlimit::increase_nofile_limit(u64::MAX);
        if let Some(site) = config.site.as_ref().filter(|site| !site.join("index.html").is_file()) {
            return Err(Error(format!("{} is no site: it has no index.html", site.display())));
        }
        let runtime = Builder::new_current_thread().enable_all().build().map_err(Error::of)?;
        let _inside = runtime.enter();
        let listener = listen(config.address).map_err(|error| match error.kind() {
            io::ErrorKind::AddrInUse => Error(format!(
                "port {} is taken; choose another with --port",
                config.address.port()
            )),
            _ => Error::of(error).doing(format_args!("listen on {}", config.address)),
        })?;
        let address = listener.local_addr().map_err(Error::of)?;
        let stop = stop_signal().map_err(Error::of)?;
        let hub = runtime.block_on(Hub::open(games, config))?;
        Ok(Self { listener, address, hub, stop, runtime })
    }

    /// Its address, such as `http://127.0.0.1:8080`.
    pub fn url(&self) -> String {
        format!("http://{}", self.address)
    }

    /// Serves until SIGTERM or Ctrl-C. Then it stores what it has begun to, and closes its sockets.
    pub fn run(self) -> Result<(), Error> {
        let Self { listener, address, hub, stop, runtime } = self;
        tracing::info!(%address, "started");
        let stopped = runtime.block_on(async move {
            let listener = listener.tap_io(|stream| _ = stream.set_nodelay(true));
            let api = api::routes(hub.clone()).into_make_service_with_connect_info::<SocketAddr>();
            tokio::select! {
                served = axum::serve(listener, api) => served.map_err(Error::of)?,
                () = stop => {}
            }
            let _ = tokio::time::timeout(FAREWELL, async {
                while hub.metrics.tables.get() + hub.metrics.sockets.get() > 0 {
                    hub.close_tables();
                    tokio::time::sleep(Duration::from_millis(20)).await;
                }
            })
            .await;
            hub.uptime.beat(&hub.store).await
        });
        runtime.shutdown_timeout(FAREWELL);
        tracing::info!("stopped");
        stopped
    }
}

fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

#[cfg(unix)]
fn stop_signal() -> io::Result<Stop> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut term, mut int) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    Ok(Box::pin(async move {
        tokio::select! { _ = term.recv() => {}, _ = int.recv() => {} }
    }))
}

#[cfg(not(unix))]
fn stop_signal() -> io::Result<Stop> {
    Ok(Box::pin(async { _ = tokio::signal::ctrl_c().await }))
}
