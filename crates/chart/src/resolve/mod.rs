//! From documents to a chart: puts includes in place, then looks up every name.

mod builtins;
mod declarations;
mod heard;
mod includes;
mod system;
mod targets;
mod transitions;
mod tree;

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

pub(crate) use self::system::system;
use crate::document::{Document, Name, StateText};
use crate::load::Files;
use crate::{Chart, Diagnostic, Source, Span, StateId, text};

/// One of the texts that a state is made of: its own, or the root of a chart that it includes.
#[derive(Clone, Copy)]
struct Part<'a> {
    text: &'a StateText,
    /// The state that `#Id` means in this text's file.
    root: StateId,
    /// That file's `Id`.
    root_name: &'a str,
    /// The use of a file that it stands in.
    used: usize,
}

struct Resolver<'a> {
    files: &'a Files,
    chart: Chart,
    diagnostics: Vec<Diagnostic>,
    uses: Vec<includes::Use<'a>>,
    /// The use whose names are being read.
    reading: usize,
    /// For each state, its texts.
    parts: Vec<Vec<Part<'a>>>,
    children: HashMap<(StateId, String), StateId>,
    /// The states that `#name` finds, by the root of their file and that name.
    aliases: HashMap<(StateId, String), StateId>,
    names: declarations::Names<'a>,
    builtins: builtins::Known,
    /// Each `src` that the chart declares, the file that it does so in, and what it names.
    actors: HashMap<&'a str, (usize, &'a (Name, Name))>,
    /// The state whose actions are being read.
    wiring: StateId,
    included_bytes: usize,
    errors: usize,
}

fn empty_chart(sources: Arc<[Source]>) -> Chart {
    Chart {
        states: Vec::new(),
        transitions: Vec::new(),
        events: Vec::new(),
        guards: Vec::new(),
        actions: Vec::new(),
        delays: Vec::new(),
        families: Vec::new(),
        waits: Vec::new(),
        builtins: Vec::new(),
        messages: Vec::new(),
        aliases: Vec::new(),
        descriptions: BTreeMap::new(),
        children: Vec::new(),
        system: Arc::default(),
        sources,
        notes: Vec::new(),
    }
}

impl<'a> Resolver<'a> {
    fn new(files: &'a Files, sources: Arc<[Source]>, included_bytes: usize) -> Self {
        Self {
            files,
            chart: empty_chart(sources),
            diagnostics: Vec::new(),
            uses: Vec::new(),
            reading: 0,
            parts: Vec::new(),
            children: HashMap::new(),
            aliases: HashMap::new(),
            names: declarations::Names::default(),
            builtins: builtins::Known::default(),
            actors: HashMap::new(),
            wiring: StateId::ROOT,
            included_bytes,
            errors: 0,
        }
    }

    /// Fails when the chart is past a limit, so that nothing more is spent on it.
    fn run(&mut self, file: usize, main: &'a Document) -> Result<(), Diagnostic> {
        self.find_uses(file, main)?;
        self.check_renames();
        (0..self.uses.len()).for_each(|used| self.declare(used));
        self.grow_tree()?;
        self.chart.state_ids().for_each(|state| self.wire(state));
        self.place_initial_actions();
        self.link_builtins();
        self.find_aliases();
        Ok(())
    }

    fn error(&mut self, span: Span, message: impl Into<String>, hint: impl Into<String>) {
        self.errors += 1;
        self.diagnostics.push(Diagnostic::error(span, message, hint));
    }

    /// The one of `names` that `wrong` is nearest to, unless the chart is past hinting.
    fn nearest<'n>(
        &self,
        wrong: &str,
        names: impl IntoIterator<Item = &'n str>,
    ) -> Option<&'n str> {
        self.has_hints_left().then(|| text::nearest(wrong, names)).flatten()
    }

    fn has_hints_left(&self) -> bool {
        let Chart { states, events, guards, actions, .. } = &self.chart;
        text::can_hint(self.errors, states.len() + events.len() + guards.len() + actions.len())
    }

    fn misplaced(&mut self, field: &Option<Name>, name: &str, belongs: &str) {
        if let Some(field) = field {
            self.error(
                field.span,
                format!("`{name}` has no meaning here"),
                format!("it belongs {belongs}"),
            );
        }
    }
}
