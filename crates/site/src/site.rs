//! Puts a site's files together.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::bind::bind;
use crate::cargo::{self, Log};
use crate::files::{self, ASSETS, Files};
use crate::{Binary, Error, shell};

/// A static site that works under any sub-path, and offline after one visit. It holds the
/// binaries, and whatever is in the project's folder `assets`.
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
        let files = self.files()?;
        let folder = cargo::target_dir(&self.root)?.join("site");
        files::clear(&folder)?;
        files::write(&folder, &files).map(|()| folder)
    }

    /// Builds the site into a folder. Of what is there, it replaces only an earlier site's files.
    pub fn build_into(&self, folder: &Path) -> Result<(), Error> {
        let index = fs::read_to_string(folder.join("index.html")).unwrap_or_default();
        let is_lost = |(name, new): &(String, _)| {
            !index.contains(shell::MARK) && fs::read(folder.join(name)).is_ok_and(|old| old != *new)
        };
        let mut known = shell::files("", "", "", []).into_iter().chain(self.assets()?);
        if let Some((name, _)) = known.find(is_lost) {
            let path = folder.join(name).display().to_string();
            return Err(Error(format!("{path} is no part of a game's site, and would be lost")));
        }
        files::write(folder, &self.files()?)
    }

    /// Each binary is compiled alone, so that it carries no other's features.
    fn files(&self) -> Result<Files, Error> {
        let mut built = Files::new();
        for binary in self.prepare()? {
            built.extend(self.compile(&[binary], &[binary], None)?);
        }
        self.assemble(&self.version(&built, None)?, &built)
    }

    /// Builds the site in the least time, and gives `show` all that there is whenever it can be
    /// played: before each binary that comes [later](Binary::later), and at the end.
    pub(crate) fn in_stages(&self, log: Log<'_>, show: &dyn Fn(&str, Files)) -> Result<(), Error> {
        let (later, first): (Vec<_>, Vec<_>) = self.prepare()?.iter().partition(|one| one.is_later);
        let compile = |batch: &[&Binary]| {
            let alike: Vec<_> = self.binaries.iter().filter(|one| one.is_like(batch[0])).collect();
            self.compile(batch, &alike, Some(log))
        };
        let mut built = Files::new();
        for batch in first.chunk_by(|one, next| one.is_like(next)) {
            built.extend(compile(batch)?);
        }
        // What is not built yet cannot be hashed, so such a version is taken to be new.
        let version = self.version(&built, (!later.is_empty()).then(SystemTime::now))?;
        show(&version, self.assemble(&version, &built)?);
        for binary in later {
            built.extend(compile(&[binary])?);
            show(&version, self.assemble(&version, &built)?);
        }
        Ok(())
    }

    fn prepare(&self) -> Result<&[Binary], Error> {
        if self.binaries.is_empty() {
            return Err(Error("the site has no binary".to_owned()));
        }
        cargo::ensure_target(&self.root).map(|()| &*self.binaries)
    }

    fn compile(
        &self,
        batch: &[&Binary],
        alike: &[&Binary],
        log: Option<Log<'_>>,
    ) -> Result<Files, Error> {
        cargo::compile(&self.root, batch, alike, log)?;
        let (target, mut files) = (cargo::target_dir(&self.root)?, Files::new());
        for binary in batch {
            log.inspect(|log| log(&format!("{}{}", cargo::BINDING, binary.name)));
            files.extend(bind(&binary.wasm(&target), &binary.name)?);
        }
        Ok(files)
    }

    fn assets(&self) -> Result<Files, Error> {
        let folder = self.root.join(ASSETS);
        if folder.is_dir() { files::read(&folder, &format!("{ASSETS}/")) } else { Ok(Files::new()) }
    }

    /// Each version has a folder of its own, so that an open page never loads another version's worker.
    fn version(&self, built: &Files, salt: Option<SystemTime>) -> Result<String, Error> {
        let mut hasher = DefaultHasher::new();
        (self.assemble("", built)?, salt).hash(&mut hasher);
        Ok(files::version_folder(hasher.finish()))
    }

    fn assemble(&self, version: &str, built: &Files) -> Result<Files, Error> {
        let mut files = self.assets()?;
        files.extend(built.iter().map(|(name, bytes)| (format!("{version}{name}"), bytes.clone())));
        let page = self.binaries.first().map_or("", |page| &page.name);
        let is_wanted = |file: &&str| {
            let mut lazy = self.binaries.iter().filter(|binary| binary.is_on_demand);
            !lazy.any(|binary| {
                file.strip_prefix(&format!("{version}{}", binary.name))
                    .is_some_and(|rest| rest.starts_with(['.', '_']))
            })
        };
        files.extend(shell::files(
            &self.title,
            page,
            version,
            files.keys().map(String::as_str).filter(is_wanted),
        ));
        Ok(files)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_games_assets_are_in_its_site_its_cache_and_its_version() {
        let (root, out) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        let site = Site::new(root.path(), "A").binary(Binary::page("page"));
        let (name, built) = ("assets/sounds/win #1.ogg", Files::new());
        let version = |content: &[u8]| {
            files::write_one(&root.path().join(name), content).unwrap();
            site.version(&built, None).unwrap()
        };
        assert_ne!(version(b"old"), version(b"new"));
        let files = site.assemble("v/", &built).unwrap();
        assert_eq!(files[name], "new");
        assert!(String::from_utf8_lossy(&files["offline.js"]).contains("sounds/win%20%231.ogg"));

        files::write_one(&out.path().join(name), b"mine").unwrap();
        assert!(site.build_into(out.path()).unwrap_err().to_string().contains("would be lost"));
    }
}
