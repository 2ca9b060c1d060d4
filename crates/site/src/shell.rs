//! The files around the wasm: the page, and what makes it an installable app.

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use serde_json::json;

use crate::files::Files;

const ICON: &str = include_str!("../assets/icon.svg");
/// Text that only a page of this crate's has.
pub(crate) const MARK: &str = r#"<meta name="turnchart-assets""#;
/// What would not stand for itself in the path of an address.
const RESERVED: &AsciiSet = &CONTROLS.add(b' ').add(b'#').add(b'%').add(b'?').add(b'\\');

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// `page` is the binary that starts at once, `assets` the folder of the binaries, and `cached` all other files.
pub(crate) fn files<'a>(
    title: &str,
    page: &str,
    assets: &str,
    cached: impl IntoIterator<Item = &'a str>,
) -> Files {
    let index = include_str!("../assets/index.html")
        .replace("{assets}", assets)
        .replace("{page}", &escape(page))
        .replace("{title}", &escape(title));
    let manifest = json!({
        "name": title,
        "short_name": title,
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": "#f5efe4",
        "theme_color": "#2b2119",
        "icons": [{ "src": "icon.svg", "sizes": "any", "type": "image/svg+xml" }],
    });
    let cached = ["./", "icon.svg", "manifest.webmanifest"].into_iter().chain(cached);
    let cached: Vec<_> =
        cached.map(|name| utf8_percent_encode(name, RESERVED).to_string()).collect();
    let offline = include_str!("../assets/offline.js")
        .replace("'{version}'", &json!(assets).to_string())
        .replace("['{files}']", &json!(cached).to_string());
    let files = [
        ("icon.svg", ICON.to_owned()),
        ("manifest.webmanifest", manifest.to_string()),
        ("offline.js", offline),
        ("index.html", index),
    ];
    files.into_iter().map(|(name, text)| (name.to_owned(), text.into())).collect()
}
