//! Building and serving a site from a program of one's own.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::path::PathBuf;

use turnchart_site::{Binary, Error, Preview, Server, Site, Watcher};

use crate::Result;

fn get(url: &str, path: &str) -> Result<String> {
    let host = url.trim_start_matches("http://").trim_end_matches('/');
    let (mut stream, mut answer) = (TcpStream::connect(host)?, String::new());
    write!(stream, "GET /{path} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n")?;
    stream.read_to_string(&mut answer)?;
    Ok(answer)
}

#[test]
fn a_folder_is_served_and_watched() -> Result {
    let folder = tempfile::tempdir()?;
    let mut watcher = Watcher::new(folder.path());
    std::fs::write(folder.path().join("index.html"), "A game")?;
    watcher.wait();

    Server::check_free(0)?;
    let (server, root) = (Server::bind(0)?, folder.path().to_owned());
    let url: String = server.url();
    std::thread::spawn(move || server.serve(&root));
    assert!(get(&url, "")?.ends_with("A game"));
    assert!(get(&url, "missing")?.starts_with("HTTP/1.1 404"));
    Ok(())
}

#[test]
fn a_preview_is_served_while_it_is_borrowed() -> Result {
    let (server, preview) = (Server::bind(0)?, Preview::default());
    let url = server.url();
    preview.fail("It is broken");
    std::thread::spawn(move || {
        std::thread::scope(|scope| drop(scope.spawn(|| server.serve_preview(&preview))));
    });
    assert!(get(&url, "preview.json")?.contains("It is broken"));
    Ok(())
}

#[test]
fn a_site_is_refused_before_anything_is_compiled_or_lost() -> Result {
    let folder = tempfile::tempdir()?;
    let empty = Site::new(folder.path(), "Empty");
    let built: std::result::Result<PathBuf, Error> = empty.build();
    assert!(built.is_err() && Preview::default().build(&empty).is_err());

    let page = Binary::page("page").package("game").feature("web").profile("dev");
    let site = empty.clone().binary(page).binary(Binary::worker("worker"));
    std::fs::write(folder.path().join("index.html"), "Mine")?;
    assert!(site.build_into(folder.path()).unwrap_err().to_string().contains("index.html"));
    Ok(())
}
