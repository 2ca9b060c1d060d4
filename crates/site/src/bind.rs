//! Runs wasm-bindgen.

use std::fs;
use std::path::Path;

use wasm_bindgen_cli_support::Bindgen;

use crate::files::{self, Files};
use crate::{Context, Error};

/// The files that a browser needs for one binary, its `snippets/` too. They are kept beside it
/// until it is rebuilt.
pub(crate) fn bind(wasm: &Path, name: &str) -> Result<Files, Error> {
    let (folder, stamp_file) = (wasm.with_extension("bound"), wasm.with_extension("stamp"));
    // Where projects share a target folder, an older binary can take the place of a newer one.
    let stamp = format!("{:?}", fs::metadata(wasm).and_then(|metadata| metadata.modified()));
    if !folder.is_dir() || !fs::read_to_string(&stamp_file).is_ok_and(|kept| kept == stamp) {
        files::write_one(&stamp_file, b"")?;
        files::clear(&folder)?;
        generate(wasm, &folder)?;
        files::write_one(&stamp_file, stamp.as_bytes())?;
    }
    let mut files = files::read(&folder, "")?;
    let loader = format!("import init from './{name}.js';\nawait init();\n");
    files.insert(format!("{name}_loader.js"), loader.into());
    Ok(files)
}

fn generate(wasm: &Path, folder: &Path) -> Result<(), Error> {
    let mut bindgen = Bindgen::new();
    bindgen.input_path(wasm).web(true).context("set up wasm-bindgen")?;
    bindgen
        .typescript(false)
        .omit_default_module_path(false)
        .remove_name_section(true)
        .remove_producers_section(true);
    bindgen.generate(folder).context(format_args!("bind {}", wasm.display()))
}
