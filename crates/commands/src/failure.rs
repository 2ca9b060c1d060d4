//! Why a subcommand stopped, and the exit status that follows from it.

use std::fmt::Display;
use std::path::Path;
use std::process::ExitCode;

use crate::output;

/// Why a subcommand stopped. A `String` or any error converts to one of bad input, so `?` works.
#[derive(Debug)]
pub struct Failure {
    message: Option<String>,
    status: u8,
}

impl Failure {
    /// Bad input: exit status 1.
    pub fn input(message: impl Display) -> Self {
        Self { message: Some(message.to_string()), status: 1 }
    }

    /// Bad input, in this file.
    pub fn file(path: &Path, message: impl Display) -> Self {
        Self::input(format_args!("{}: {message}", path.display()))
    }

    /// A chart's mistakes, which bring their own `error:`.
    pub(crate) fn chart(report: turnchart_chart::Report) -> Self {
        output::note(report);
        Self::reported()
    }

    /// Wrong usage: exit status 2.
    pub fn usage(message: impl Display) -> Self {
        Self { message: Some(message.to_string()), status: 2 }
    }

    /// A failed check that has been printed already: exit status 1.
    pub fn reported() -> Self {
        Self { message: None, status: 1 }
    }

    /// The reader of standard output has gone, as `head` does. That is no error.
    pub(crate) fn closed_pipe() -> Self {
        Self { message: None, status: 0 }
    }

    pub(crate) fn report(self) -> ExitCode {
        if let Some(message) = self.message {
            output::note(format_args!("error: {message}"));
        }
        ExitCode::from(self.status)
    }
}

impl<E: Display> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::input(error)
    }
}
