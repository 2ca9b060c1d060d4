//! Puts a site's files together.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use crate::bind::bind;
use crate::cargo::Log;
use crate::{Binary, Context, Error, cargo, shell};

/// Each file's path in the site, and its content.
pub(crate) type Files = Vec<(String, Vec<u8>)>;

/// A static site that works under any sub-path, and offline after one visit.
#[derive(Clone, Debug)]
pub struct Site {
    root: PathBuf,
    title: String,
    binaries: Vec<Binary>,
}

impl Site {
    /// The site of the Cargo project in `root`.
    pub fn new(root: impl Into<PathBuf>, title: &str) -> Self {
        Self { root: root.into(), title: title.to_owned(), binaries: Vec::new() }
    }

    /// Adds a binary.
    pub fn binary(mut self, binary: Binary) -> Self {
        self.binaries.push(binary);
        self
    }

    /// Builds the site into `target/site`, installing Rust's wasm target if need be, and gives that folder.
    pub fn build(&self) -> Result<PathBuf, Error> {
        let files = self.files(None)?;
        let folder = cargo::target_dir(&self.root)?.join("site");
        if folder.exists() {
            fs::remove_dir_all(&folder).context(format_args!("clear {}", folder.display()))?;
        }
        write(&folder, files).map(|()| folder)
    }

    /// Builds the site into a folder. Of what is there, it replaces only an earlier site's files.
    pub fn build_into(&self, folder: &Path) -> Result<(), Error> {
        let index = fs::read_to_string(folder.join("index.html")).unwrap_or_default();
        let mut paths =
            shell::files("", "", "", &[]).into_iter().map(|(name, _)| folder.join(name));
        if let Some(path) = paths.find(|path| path.exists() && !index.contains(shell::MARK)) {
            let path = path.display();
            return Err(Error(format!("{path} is no part of a game's site, and would be lost")));
        }
        write(folder, self.files(None)?)
    }

    pub(crate) fn files(&self, log: Option<Log<'_>>) -> Result<Files, Error> {
        let page =
            self.binaries.first().ok_or_else(|| Error("the site has no binary".to_owned()))?;
        cargo::ensure_target(&self.root)?;
        let target = cargo::target_dir(&self.root)?;
        let mut files = Vec::new();
        for binary in &self.binaries {
            files.extend(bind(&binary.compile(&self.root, &target, log)?, &binary.name)?);
        }
        // Each version has a folder of its own, so that an open page never loads another version's worker.
        let mut hasher = DefaultHasher::new();
        (&files, shell::files(&self.title, &page.name, "", &[])).hash(&mut hasher);
        let assets = format!("assets/{:016x}/", hasher.finish());
        files.iter_mut().for_each(|(name, _)| name.insert_str(0, &assets));
        let names: Vec<&str> = files.iter().map(|(name, _)| name.as_str()).collect();
        let shell = shell::files(&self.title, &page.name, &assets, &names);
        Ok(files.into_iter().chain(shell).collect())
    }
}

fn write(folder: &Path, files: Files) -> Result<(), Error> {
    for (name, bytes) in files {
        let path = folder.join(name);
        let written = fs::create_dir_all(path.parent().unwrap_or(folder))
            .and_then(|()| turnchart_file::replace(&path, &bytes));
        written.context(format_args!("write {}", path.display()))?;
    }
    Ok(())
}
