//! Runs wasm-bindgen, and makes what it writes smaller to download.

use std::fs;
use std::path::Path;

use wasm_bindgen_cli_support::Bindgen;

use crate::site::Files;
use crate::{Context, Error};

/// The files that a browser needs for one binary. They are kept beside it until it is rebuilt.
pub(crate) fn bind(wasm: &Path, name: &str) -> Result<Files, Error> {
    let folder = wasm.with_extension("bound");
    let names = [format!("{name}.js"), format!("{name}_bg.wasm")];
    // Where projects share a target folder, an older binary can take the place of a newer one.
    let modified = fs::metadata(wasm).and_then(|metadata| metadata.modified());
    let (stamp, stamp_file) = (format!("{modified:?}"), folder.join("source"));
    if !fs::read_to_string(&stamp_file).is_ok_and(|kept| kept == stamp) {
        generate(wasm, &folder, &names[0])?;
        fs::write(&stamp_file, stamp).context(format_args!("write {}", stamp_file.display()))?;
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

fn generate(wasm: &Path, folder: &Path, script_name: &str) -> Result<(), Error> {
    let doing = format!("bind {}", wasm.display());
    let mut bindgen = Bindgen::new();
    bindgen.input_path(wasm).web(true).context("set up wasm-bindgen")?;
    bindgen
        .typescript(false)
        .omit_default_module_path(false)
        .remove_name_section(true)
        .remove_producers_section(true);
    let mut output = bindgen.generate_output().context(&doing)?;
    let mut script = output.js().to_owned();
    // Each import's name ends in a hash, which gzip cannot shorten, and stands in both files.
    for (index, import) in output.wasm_mut().imports.iter_mut().enumerate() {
        let key = format!("{}:", import.name);
        if import.name.starts_with("__wbg_") && script.contains(&key) {
            import.name = format!("_{index}");
            script = script.replace(&key, &format!("{}:", import.name));
        }
    }
    output.emit(folder).context(&doing)?;
    fs::write(folder.join(script_name), script).context(&doing)
}
