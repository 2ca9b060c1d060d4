//! Builds and serves the app.

use std::path::PathBuf;

use turnchart_site::{Binary, Hosting, Preview, Server, Site};

use crate::{Result, tools};

/// The app, with every binary built in `profile`, or without one each in that which it ships in.
fn site(profile: Option<&str>) -> Site {
    let binaries = [
        Binary::page("app").package("turnchart-app"),
        Binary::worker("worker").package("turnchart-app-worker"),
        Binary::worker("tools").package("turnchart-app-tools").profile("wasm-release").later(),
        Binary::page("studio").package("turnchart-app").later(),
        Binary::page("reader").package("turnchart-app-reader").on_demand(),
    ];
    let binaries = binaries.map(|binary| profile.into_iter().fold(binary, Binary::profile));
    binaries.into_iter().fold(Site::new(tools::root(), "turnchart"), Site::binary)
}

pub fn build(dev: bool) -> Result<PathBuf> {
    Ok(site(dev.then_some("dev")).build()?)
}

/// Opens the port at once, with a page that shows the build and then loads the game. The
/// host is built last, so that the first game does not wait for it.
pub fn serve(port: u16, profile: Option<&str>) -> Result {
    let (server, preview) = (Server::bind(port)?, Preview::default());
    let (url, port, shown) = (server.url(), server.port(), preview.clone());
    preview.expect_host();
    eprintln!("Building. {url} shows how far it has come.");
    let serving = std::thread::spawn(move || server.serve_preview(&shown));
    preview.build_once(&site(profile), || println!("Play at {url}"))?;
    eprintln!("Building the host, for online play.");
    let profile = if profile.is_some() { "hosting" } else { "release" };
    let mut host = Hosting::new(tools::root(), &["-p", "turnchart-app-host", "--profile", profile]);
    match preview.host(&mut host, port) {
        Ok(()) => eprintln!("All of it is built. Reload {url} to play online."),
        Err(error) => eprintln!("There is no online play: {error}"),
    }
    let _ = serving.join();
    Err("the server has stopped".into())
}
