//! Writing to the standard streams and to files. Unlike `println!`, nothing here panics.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use crate::Failure;

/// Writes a result to standard output, and flushes it. If the reader has gone, the error ends the
/// command quietly.
pub fn text(text: impl Display) -> Result<(), Failure> {
    let mut out = io::stdout().lock();
    let written = out.write_all(text.to_string().as_bytes()).and_then(|()| out.flush());
    written.map_err(|error| match error.kind() {
        ErrorKind::BrokenPipe => Failure::closed_pipe(),
        _ => Failure::input(format_args!("cannot write to standard output: {error}")),
    })
}

/// [`text`], and a line break.
pub fn line(line: impl Display) -> Result<(), Failure> {
    text(format_args!("{line}\n"))
}

/// Writes a line to standard error.
pub fn note(message: impl Display) {
    // There is nowhere left to report a failure to.
    let _ = writeln!(io::stderr(), "{message}");
}

/// Writes a result to a file, or without one to standard output.
pub fn to(file: Option<&Path>, content: &str) -> Result<(), Failure> {
    match file {
        Some(path) if path != Path::new("-") => std::fs::write(path, content)
            .map_err(|error| Failure::file(path, format_args!("cannot write it: {error}"))),
        _ => text(content),
    }
}
