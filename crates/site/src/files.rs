//! A site's files, in memory and on a disk.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use axum::body::Bytes;
use walkdir::{DirEntry, WalkDir};

use crate::{Context, Error};

/// Each file's path in the site, and its content.
pub(crate) type Files = BTreeMap<String, Bytes>;

/// The folder of a game's own pictures and sounds, in its project and in its site.
pub(crate) const ASSETS: &str = "assets";

/// The folder of one version's binaries.
pub(crate) fn version_folder(hash: u64) -> String {
    format!("{ASSETS}/{hash:016x}/")
}

/// The files in and below `folder`, each with `prefix` before its path. Hidden ones are left out,
/// and so are the binaries of a site that was built into its own project.
pub(crate) fn read(folder: &Path, prefix: &str) -> Result<Files, Error> {
    let is_wanted = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let is_version = entry.depth() == 1 && name.len() == 16 && entry.file_type().is_dir();
        !(name.starts_with('.') || is_version && u64::from_str_radix(&name, 16).is_ok())
    };
    let mut files = Files::new();
    for entry in WalkDir::new(folder).follow_links(true).into_iter().filter_entry(is_wanted) {
        let entry = entry.context(format_args!("read {}", folder.display()))?;
        if entry.file_type().is_file() {
            let path = entry.path();
            let parts = path.strip_prefix(folder).unwrap_or(path).iter();
            let name = parts.map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/");
            let bytes = fs::read(path).context(format_args!("read {}", path.display()))?;
            files.insert(format!("{prefix}{name}"), bytes.into());
        }
    }
    Ok(files)
}

/// `assets/` comes first in the order of names, so a page is never there before what it loads.
pub(crate) fn write(folder: &Path, files: &Files) -> Result<(), Error> {
    files.iter().try_for_each(|(name, bytes)| write_one(&folder.join(name), bytes))
}

pub(crate) fn write_one(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let written = path.parent().map_or(Ok(()), fs::create_dir_all);
    let written = written.and_then(|()| turnchart_file::replace(path, bytes));
    written.context(format_args!("write {}", path.display()))
}

pub(crate) fn clear(folder: &Path) -> Result<(), Error> {
    let cleared = if folder.exists() { fs::remove_dir_all(folder) } else { Ok(()) };
    cleared.context(format_args!("clear {}", folder.display()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_is_read_at_every_depth_without_hidden_files_or_an_earlier_build() {
        let folder = tempfile::tempdir().unwrap();
        let built = version_folder(7) + "page.js";
        for name in ["assets/a.png", "assets/snippets/x/inline0.js", "assets/.DS_Store", &built] {
            write_one(&folder.path().join(name), b"").unwrap();
        }
        let files = read(&folder.path().join(ASSETS), "in/").unwrap();
        assert!(files.keys().eq(["in/a.png", "in/snippets/x/inline0.js"]), "{files:?}");
    }
}
