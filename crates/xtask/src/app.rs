//! Builds and serves the app.

use std::path::PathBuf;

use turnchart_site::{Binary, Server, Site};

use crate::{Result, tools};

pub fn build(dev: bool) -> Result<PathBuf> {
    let binaries = [
        Binary::page("app").package("turnchart-app"),
        Binary::page("studio").package("turnchart-app"),
        Binary::worker("worker").package("turnchart-app-worker"),
    ];
    let binaries = binaries.map(|binary| if dev { binary.profile("dev") } else { binary });
    Ok(binaries.into_iter().fold(Site::new(tools::root(), "turnchart"), Site::binary).build()?)
}

pub fn serve(port: u16, dev: bool) -> Result {
    // Say that the port is taken before the build, but hold it only once there is something to serve.
    Server::check_free(port)?;
    let site = build(dev)?;
    let server = Server::bind(port)?;
    println!("Play at {}", server.url());
    server.serve(&site);
    Ok(())
}
