//! Charts in and out of other formats.

mod import;
mod ron_in;
mod xstate_in;

use std::path::Path;

use crate::document::Document;
use crate::{Diagnostic, Source};

/// Reads source number `file` in the format that it is in. What is wrong with it, or lost on the
/// way, goes to `diagnostics`.
pub(crate) fn read(
    source: &Source,
    file: usize,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<Document> {
    let ending = Path::new(&source.name).extension().unwrap_or_default().to_ascii_lowercase();
    let read = if ending == "json" || (ending != "ron" && source.text.trim_start().starts_with('{'))
    {
        xstate_in::read(source, import::Import::new(file, diagnostics))
    } else {
        ron_in::read(source, file)
    };
    read.map_err(|error| diagnostics.push(error)).ok()
}
