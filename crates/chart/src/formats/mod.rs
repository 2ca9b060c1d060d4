//! Charts in and out of other formats.

mod ron_in;

use crate::document::Document;
use crate::{Diagnostic, Source};

/// Reads source number `file` in the format that it is in. What is wrong with it, or lost on the
/// way, goes to `diagnostics`.
pub(crate) fn read(
    source: &Source,
    file: usize,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<Document> {
    ron_in::read(source, file).map_err(|error| diagnostics.push(error)).ok()
}
