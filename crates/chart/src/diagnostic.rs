//! Mistakes in a chart, and how they are shown.

use std::fmt;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use crate::{Source, Span};

/// How many diagnostics a report quotes. Finding a line costs a pass over the file.
const QUOTED: usize = 200;

/// Whether a mistake stops the chart from loading.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub enum Severity {
    /// The chart cannot run.
    Error,
    /// The chart runs, but probably not as its author meant.
    Warning,
}

/// One mistake, where it is, and what to do about it.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Diagnostic {
    /// Whether it stops the chart from loading.
    pub severity: Severity,
    /// What is wrong.
    pub message: String,
    /// Where.
    pub span: Span,
    /// What to do.
    pub hint: String,
}

impl Diagnostic {
    /// A mistake that stops the chart from loading.
    pub fn error(span: Span, message: impl Into<String>, hint: impl Into<String>) -> Self {
        Self { severity: Severity::Error, message: message.into(), span, hint: hint.into() }
    }

    pub(crate) fn too_deep(span: Span) -> Self {
        let message = format!("nested deeper than the limit of {} levels", crate::limits::LEVELS);
        Self::error(span, message, "flatten the chart")
    }

    pub(crate) fn includes_too_much(span: Span) -> Self {
        let message = "the chart's includes add up to more than the limit of 64 MiB";
        Self::error(span, message, "include less")
    }

    /// A mistake that does not.
    pub fn warning(span: Span, message: impl Into<String>, hint: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(span, message, hint) }
    }
}

/// Everything that is wrong with a chart. It displays as rustc's messages do.
#[derive(Clone, Debug)]
pub struct Report {
    sources: Arc<[Source]>,
    diagnostics: Vec<Diagnostic>,
}

impl Report {
    pub(crate) fn new(sources: Arc<[Source]>, mut diagnostics: Vec<Diagnostic>) -> Self {
        // A file that is included twice makes each of its mistakes twice.
        diagnostics.sort_by(|a, b| (a.span, &a.message).cmp(&(b.span, &b.message)));
        diagnostics.dedup_by(|a, b| a.span == b.span && a.message == b.message);
        Self { sources, diagnostics }
    }

    /// The mistakes, in the order of the text.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// The files that the diagnostics' spans point into.
    pub fn sources(&self) -> &[Source] {
        &self.sources
    }

    /// The messages, each with its line quoted, in a terminal's colours or without.
    pub fn render(&self, colour: bool) -> String {
        let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
        let (quoted, rest) = self.diagnostics.split_at(self.diagnostics.len().min(QUOTED));
        let mut messages: Vec<String> =
            quoted.iter().map(|one| self.quote(one, &renderer)).collect();
        if !rest.is_empty() {
            messages.push(format!("… and {} more", rest.len()));
        }
        messages.join("\n\n")
    }

    fn quote(&self, diagnostic: &Diagnostic, renderer: &Renderer) -> String {
        /// Past this many bytes a line is not quoted: it is a minified file.
        const LONG_LINE: usize = 2_000;
        let Diagnostic { severity, message, span, hint } = diagnostic;
        let source = &self.sources[span.file];
        let text = &source.text;
        let start = text.floor_char_boundary(span.start);
        let line_start = text[..start].rfind('\n').map_or(0, |newline| newline + 1);
        let line_end = text[start..].find('\n').map_or(text.len(), |length| start + length);
        let end = text.ceil_char_boundary(span.end.clamp(start, line_end));
        let (line, column) = source.locate(start);
        let level = if *severity == Severity::Error { Level::ERROR } else { Level::WARNING };
        let title = level.primary_title(crate::text::printable(message));
        let group = if line_start == line_end || line_end - line_start > LONG_LINE {
            title.element(
                annotate_snippets::Origin::path(&source.name).line(line).char_column(column),
            )
        } else {
            let mark = AnnotationKind::Primary.span(start - line_start..end - line_start);
            let snippet = Snippet::source(&text[line_start..line_end]);
            title.element(snippet.line_start(line).path(&source.name).annotation(mark))
        };
        renderer.render(&[group.element(Level::HELP.message(crate::text::printable(hint)))])
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(false))
    }
}

impl std::error::Error for Report {}
