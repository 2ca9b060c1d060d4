//! Scripts on a disk.

use std::path::{Path, PathBuf};
use std::{fs, io};

use turnchart_chart::text;

use super::{Script, ScriptError};

impl Script {
    /// Reads a script's file, in UTF-8 or UTF-16.
    pub fn load(path: &Path) -> Result<Self, ScriptError> {
        let name = path.display().to_string();
        Self::parse(&name, &text::read(path).map_err(|error| ScriptError::new(&name, None, error))?)
    }

    /// The `.ron` files in a folder and below it, in order; for a file, that file. A folder
    /// without any is an error, since no check would run.
    pub fn find(path: &Path) -> Result<Vec<PathBuf>, ScriptError> {
        let error = |message: String| ScriptError::new(&path.display().to_string(), None, message);
        if !path.is_dir() {
            return Ok(vec![path.to_owned()]);
        }
        let mut found = Vec::new();
        walk(path, &mut found).map_err(|cause| error(cause.to_string()))?;
        if found.is_empty() {
            return Err(error("this folder has no scripts; their names end in .ron".to_owned()));
        }
        found.sort();
        Ok(found)
    }
}

fn walk(folder: &Path, found: &mut Vec<PathBuf>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let path = entry.path();
        // Editors and macOS leave hidden copies. A link to a folder may lead in a circle.
        if entry.file_name().as_encoded_bytes().starts_with(b".") {
            continue;
        }
        if entry.file_type()?.is_dir() {
            walk(&path, found)?;
        } else if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("ron")) {
            found.push(path);
        }
    }
    Ok(())
}
