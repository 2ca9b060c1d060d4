//! Notices changes to a project's files.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use walkdir::{DirEntry, WalkDir};

use crate::files::ASSETS;

const INTERVAL: Duration = Duration::from_millis(150);
/// Not every file, or a log of the build that is kept in the project would set off the next.
const ENDINGS: [&str; 10] =
    ["rs", "ron", "toml", "css", "svg", "png", "json", "scxml", "html", "js"];

type Listing = Vec<(PathBuf, Option<SystemTime>, u64)>;

/// Watches a project's sources. It polls, which also works on shared and mounted folders.
pub struct Watcher {
    root: PathBuf,
    seen: Listing,
}

impl Watcher {
    /// Starts to watch a folder, without its hidden files and what is built in it.
    pub fn new(root: &Path) -> Self {
        Self { root: root.to_owned(), seen: list(root) }
    }

    /// Returns once the files differ from what they were at the last return, and have come to rest.
    pub fn wait(&mut self) {
        while !self.has_changed() {
            std::thread::sleep(INTERVAL);
        }
        // An editor may save in several steps.
        std::thread::sleep(INTERVAL);
        self.has_changed();
    }

    fn has_changed(&mut self) -> bool {
        let before = std::mem::replace(&mut self.seen, list(&self.root));
        before != self.seen
    }
}

fn list(root: &Path) -> Listing {
    let entries = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter();
    let sources =
        entries.filter_entry(|entry| entry.depth() == 0 || is_source(root, entry)).flatten();
    let stamp = |entry: DirEntry| {
        let file = entry.metadata().ok().filter(|metadata| metadata.is_file())?;
        Some((entry.into_path(), file.modified().ok(), file.len()))
    };
    sources.filter_map(stamp).collect()
}

fn is_source(root: &Path, entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    if name.starts_with('.') {
        false
    } else if entry.path().starts_with(root.join(ASSETS)) {
        true
    } else if entry.file_type().is_dir() {
        !matches!(&*name, "target" | "dist" | "node_modules")
            && !entry.path().join("CACHEDIR.TAG").exists()
    } else {
        name.rsplit_once('.').is_some_and(|(_, ending)| ENDINGS.contains(&ending))
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_source_that_is_written_or_removed_is_a_change_and_what_a_build_writes_is_none() {
        let root = tempfile::tempdir().unwrap();
        let mut watcher = Watcher::new(root.path());
        let mut write = |name: &str, text: &str| {
            let path = root.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
            watcher.has_changed()
        };
        assert!(write("src/rules.rs", "") && write("src/rules.rs", "fn main() {}"));
        assert!(write("assets/win.ogg", ""));
        for name in ["target/a.rs", "out/CACHEDIR.TAG", "out/a.rs", "serve.log", "src/.#a.rs"] {
            assert!(!write(name, ""), "{name}");
        }
        fs::remove_file(root.path().join("src/rules.rs")).unwrap();
        assert!(watcher.has_changed());
    }
}
