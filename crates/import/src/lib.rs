//! Reads XState machines, of version 5 or 4, from TypeScript and JavaScript. Nothing is ever run.
//!
//! What is constant is folded. Whatever is code becomes a named guard, action, delay or invocation,
//! with its text as its description. [`load`] and [`parse`] also take every format that
//! [`Chart::load`] does.
//!
//! ```
//! let source = r#"
//!     import { assign, createMachine } from "xstate";
//!     const FLIP = "FLIP" as const;
//!     export const lamp = createMachine({
//!         initial: "off",
//!         states: {
//!             off: { on: { [FLIP]: { target: "on", actions: assign({ lit: true }) } } },
//!             on: { after: { [60 * 1000]: "off" } },
//!         },
//!     });"#;
//! let chart = turnchart_import::parse("lamp.ts", source, None)?;
//! assert_eq!(chart.actions()[0].name, "off_on_flip");
//! assert_eq!(chart.description("off_on_flip"), "assign({ lit: true })");
//! # Ok::<(), turnchart_chart::Report>(())
//! ```

mod calls;
mod choice;
mod fold;
mod lower;
mod modules;
mod nesting;
mod scopes;
mod value;

use std::path::Path;

use oxc_allocator::Allocator;
use turnchart_chart::backend::{Folded, is_source};
use turnchart_chart::{Chart, Diagnostic, Report, Source, Span, text};

use crate::fold::Folder;
use crate::modules::Opener;

/// Reads the chart in a file, and follows its relative imports. Of several machines, `machine`
/// picks one by its name or its `id`. Without it the last that is exported is meant, or else the last.
pub fn load(path: impl AsRef<Path>, machine: Option<&str>) -> Result<Chart, Report> {
    let path = path.as_ref();
    let name = path.display().to_string();
    match text::read(path) {
        Ok(text) if is_source(&name, &text) => {
            let open = |path: &Path| {
                path.is_file().then(|| text::read(path).map_err(|why| why.to_string()))
            };
            fold_with(Source::new(name, &text), machine, &open).into_chart()
        }
        _ => Chart::load(path).and_then(|chart| choice::in_chart(chart, machine)),
    }
}

/// As [`load`], for text that can import nothing.
pub fn parse(name: &str, text: &str, machine: Option<&str>) -> Result<Chart, Report> {
    parse_with(name, text, machine, &[])
}

/// As [`load`], for text that can import `others`.
pub fn parse_with(
    name: &str,
    text: &str,
    machine: Option<&str>,
    others: &[Source],
) -> Result<Chart, Report> {
    if is_source(name, text) {
        return fold(Source::new(name, text), machine, others).into_chart();
    }
    Chart::parse_with(name, text, others).and_then(|chart| choice::in_chart(chart, machine))
}

/// The first half of [`parse_with`], for a program that has the second half elsewhere.
pub fn fold(main: Source, machine: Option<&str>, others: &[Source]) -> Folded {
    fold_with(main, machine, &|path| {
        others
            .iter()
            .find(|other| Path::new(&other.name) == path)
            .map(|other| Ok(other.text.clone()))
    })
}

/// The parser and the folder are recursive. Only the part of this that they touch takes memory.
const STACK_BYTES: usize = 512 << 20;

fn fold_with(main: Source, machine: Option<&str>, open: Opener<'_>) -> Folded {
    let job = || {
        let allocator = Allocator::default();
        let mut folder = Folder::new(&allocator, open);
        let chosen = folder.add_main(main.clone()).and_then(|()| folder.choose(machine));
        let (machine, diagnostics) = match chosen {
            Ok(chosen) => lower::system(&mut folder, chosen),
            Err(error) => (None, vec![error]),
        };
        Folded { sources: folder.files.sources, machine, diagnostics }
    };
    if cfg!(target_family = "wasm") {
        return job();
    }
    let folded = std::thread::scope(|scope| {
        let thread =
            std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, job)?;
        Ok(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    });
    folded.unwrap_or_else(|why: std::io::Error| {
        let message = format!("cannot start the thread that reads source code: {why}");
        let error =
            Diagnostic::error(Span::default(), message, "allow it 512 MiB of address space");
        Folded { sources: vec![main], machine: None, diagnostics: vec![error] }
    })
}
