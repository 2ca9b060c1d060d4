//! Puts a site's files together.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use wasm_bindgen_cli_support::Bindgen;

use crate::{Binary, Context, Error, cargo, shell};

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
        let page =
            self.binaries.first().ok_or_else(|| Error("the site has no binary".to_owned()))?;
        cargo::ensure_target(&self.root)?;
        let target = cargo::target_dir(&self.root)?;
        let mut files = Vec::new();
        for binary in &self.binaries {
            files.extend(bind(&binary.compile(&self.root, &target)?, &binary.name)?);
        }
        // Each version has a folder of its own, so that an open page never loads another version's worker.
        let mut hasher = DefaultHasher::new();
        (&files, shell::files(&self.title, &page.name, "", &[])).hash(&mut hasher);
        let assets = format!("assets/{:016x}/", hasher.finish());
        files.iter_mut().for_each(|(name, _)| name.insert_str(0, &assets));
        let names: Vec<&str> = files.iter().map(|(name, _)| name.as_str()).collect();
        let shell = shell::files(&self.title, &page.name, &assets, &names);

        let folder = target.join("site");
        if folder.exists() {
            fs::remove_dir_all(&folder).context(format_args!("clear {}", folder.display()))?;
        }
        fs::create_dir_all(folder.join(&assets))
            .context(format_args!("create {}", folder.display()))?;
        for (name, bytes) in files.into_iter().chain(shell) {
            fs::write(folder.join(&name), bytes).context(format_args!("write {name}"))?;
        }
        Ok(folder)
    }
}

/// The files that a browser needs for one binary. They are kept beside it until it is rebuilt.
fn bind(wasm: &Path, name: &str) -> Result<Vec<(String, Vec<u8>)>, Error> {
    let folder = wasm.with_extension("bound");
    let names = [format!("{name}.js"), format!("{name}_bg.wasm")];
    let modified = |path: &Path| fs::metadata(path).and_then(|metadata| metadata.modified()).ok();
    if names.iter().any(|name| modified(&folder.join(name)) < modified(wasm)) {
        let mut bindgen = Bindgen::new();
        bindgen.input_path(wasm).web(true).context("set up wasm-bindgen")?;
        bindgen
            .typescript(false)
            .omit_default_module_path(false)
            .remove_name_section(true)
            .remove_producers_section(true);
        bindgen.generate(&folder).context(format_args!("bind {}", wasm.display()))?;
    }
    let mut files = vec![(
        format!("{name}_loader.js"),
        format!("import init from './{name}.js';\nawait init();\n").into_bytes(),
    )];
    for name in names {
        let bytes = fs::read(folder.join(&name)).context(format_args!("read {name}"))?;
        files.push((name, bytes));
    }
    Ok(files)
}
