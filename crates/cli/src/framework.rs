//! Where a new project gets the framework from.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

/// The checkout that this command was compiled in, unless it came from a package.
const SOURCE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

#[derive(Debug, PartialEq)]
pub enum Framework {
    /// The folder of the crate `turnchart`.
    Folder(PathBuf),
    /// A repository, and a commit in it.
    Git(String, Option<String>),
}

impl Framework {
    /// The framework that `--framework` names.
    pub fn parse(text: &str) -> Result<Self, String> {
        let (url, commit) = text.split_once('#').unwrap_or((text, ""));
        let commit = (!commit.is_empty()).then(|| commit.to_owned());
        if url.contains("://") {
            return Ok(Self::Git(url.trim_start_matches("git+").to_owned(), commit));
        }
        Self::in_folder(Path::new(text)).ok_or_else(|| match url.split_once(':') {
            Some((host, path)) if host.contains('@') => {
                format!("Cargo needs `{url}` written as ssh://{host}/{path}")
            }
            _ => format!("`{text}` is neither a checkout of turnchart nor a git URL"),
        })
    }

    /// The framework that this command was installed from.
    pub fn own() -> Result<Self, String> {
        let source = Path::new(SOURCE);
        // Cargo marks its own clones, and clears them away after a while.
        let checkout = Self::in_folder(source).filter(|_| !source.join(".cargo-ok").exists());
        checkout.or_else(|| Self::installed(&install_record()?)).ok_or_else(|| {
            "say where the framework is, with `--framework PATH` for a checkout or `--framework \
             URL` for a git repository: this command was installed from a package, or has lost \
             its source"
                .to_owned()
        })
    }

    fn in_folder(folder: &Path) -> Option<Self> {
        let is_facade = |folder: &PathBuf| {
            let manifest = fs::read_to_string(folder.join("Cargo.toml")).unwrap_or_default();
            manifest.lines().any(|line| line == r#"name = "turnchart""#)
        };
        let found =
            [folder.join("crates/turnchart"), folder.to_owned()].into_iter().find(is_facade);
        Some(Self::Folder(dunce::canonicalize(found?).ok()?))
    }

    /// Reads `turnchart-cli 0.1.0 (git+URL?branch=B#COMMIT)` in `cargo install`'s record.
    fn installed(record: &Value) -> Option<Self> {
        let mut packages = record["installs"].as_object()?.keys();
        let own = packages.find(|id| id.split(' ').next() == Some(env!("CARGO_PKG_NAME")))?;
        let (url, commit) = own.split_once(" (git+")?.1.strip_suffix(')')?.rsplit_once('#')?;
        Some(Self::Git(url.split('?').next()?.to_owned(), Some(commit.to_owned())))
    }

    /// The keys of a dependency on it. JSON's strings are TOML's too.
    pub fn dependency(&self) -> String {
        match self {
            Self::Folder(folder) => format!("path = {}", json!(folder.to_string_lossy())),
            Self::Git(url, None) => format!("git = {}", json!(url)),
            Self::Git(url, Some(commit)) => {
                format!("git = {}, rev = {}", json!(url), json!(commit))
            }
        }
    }

    /// The versions that the framework is tested with, where they can be found.
    pub fn lock_file(&self) -> Option<String> {
        let checkout = match self {
            Self::Folder(folder) => folder.join("../.."),
            Self::Git(..) => SOURCE.into(),
        };
        Self::in_folder(&checkout)?;
        fs::read_to_string(checkout.join("Cargo.lock")).ok()
    }
}

/// `cargo install` keeps it beside the folder `bin`.
fn install_record() -> Option<Value> {
    let binary = std::env::current_exe().ok()?.canonicalize().ok()?;
    serde_json::from_slice(&fs::read(binary.parent()?.parent()?.join(".crates2.json")).ok()?).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_install_from_git_is_a_source_and_it_is_pinned_to_its_commit() {
        let installed = |source: &str| {
            let own = format!("turnchart-cli 0.1.0 ({source})");
            let record = json!({ "installs": { "other 1.0.0 (git+file:///x#0)": {}, own: {} } });
            Framework::installed(&record).map(|framework| framework.dependency())
        };
        let pinned = r#"git = "file:///my%20repo", rev = "abc123""#;
        assert_eq!(installed("git+file:///my%20repo?branch=next#abc123").unwrap(), pinned);
        assert_eq!(installed("path+file:///turnchart-cli-0.1.0"), None);
    }
}
