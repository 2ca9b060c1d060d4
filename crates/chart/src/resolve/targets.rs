//! Targets: `b.c` from the source's parent, `.b.c` from the source, `#Chart.b.c` from the root.

use super::{Part, Resolver};
use crate::document::Name;
use crate::{Kind, Span, StateId, path};

impl Resolver<'_> {
    pub(super) fn target(
        &mut self,
        source: StateId,
        part: Part<'_>,
        text: &str,
        span: Span,
    ) -> Option<StateId> {
        let found = self.find(source, part, text);
        if found.is_none() {
            let hint = self.suggest_target(source, part, text);
            self.error(span, format!("unknown target `{text}`"), hint);
        }
        found
    }

    /// The state in `in(…)`: a path from the root, as in XState, or else anything a target can be.
    pub(super) fn watched_state(
        &mut self,
        source: StateId,
        part: Part<'_>,
        text: &str,
        span: Span,
    ) -> Option<StateId> {
        let state = self
            .descend(part.root, path::split(text))
            .or_else(|| self.target(source, part, text, span))?;
        if self.chart[state].kind.is_history() {
            self.error(span, "a history state is never active", "ask about its parent");
        }
        Some(state)
    }

    fn find(&self, source: StateId, part: Part<'_>, text: &str) -> Option<StateId> {
        if let Some(absolute) = text.strip_prefix('#') {
            let mut names = path::split(absolute).into_iter();
            let aliased = |name: String| self.aliases.get(&(part.root, name)).copied();
            let first = names.next()?;
            let root = (first == part.root_name).then_some(part.root);
            let start = aliased(first).or(root);
            start.and_then(|start| self.descend(start, names)).or_else(|| aliased(absolute.into()))
        } else if text == "." {
            Some(source)
        } else if let Some(below) = text.strip_prefix('.') {
            self.descend(source, path::split(below))
        } else {
            self.descend(self.chart[source].parent?, path::split(text))
        }
    }

    fn descend(&self, from: StateId, names: impl IntoIterator<Item = String>) -> Option<StateId> {
        names.into_iter().try_fold(from, |state, name| self.children.get(&(state, name)).copied())
    }

    /// Finds the state whose name is nearest to the path's last, and spells the way to it.
    fn suggest_target(&self, source: StateId, part: Part<'_>, text: &str) -> String {
        let chart = &self.chart;
        let names = path::split(text.trim_start_matches(['#', '.']));
        let aliases = self.aliases.keys().filter(|(root, _)| *root == part.root);
        if let ([only], true) = (&names[..], text.starts_with('#') && self.has_hints_left()) {
            let aliases = aliases.map(|(_, alias)| alias.as_str());
            if let Some(alias) = self.nearest(only, aliases) {
                return format!("did you mean `#{}`?", path::escape(alias));
            }
        }
        let visible = || chart.state_ids().filter(|&state| chart.contains(part.root, state));
        let last = names.last().map_or("", String::as_str);
        let Some(name) = self.nearest(last, visible().map(|state| &*chart[state].name)) else {
            return "name a sibling, a `.child`, or a `#Chart.path`".to_owned();
        };
        let spell = |state: StateId| {
            let below = |ancestor: StateId| {
                chart
                    .names_below(ancestor, state)
                    .into_iter()
                    .map(path::escape)
                    .collect::<Vec<_>>()
                    .join(".")
            };
            match chart[source].parent {
                _ if state == part.root => format!("#{}", path::escape(part.root_name)),
                _ if state != source && chart.contains(source, state) => {
                    format!(".{}", below(source))
                }
                Some(parent)
                    if parent != state
                        && chart.contains(parent, state)
                        && !text.starts_with('#') =>
                {
                    below(parent)
                }
                _ => format!("#{}.{}", path::escape(part.root_name), below(part.root)),
            }
        };
        let spellings: Vec<String> =
            visible().filter(|&state| chart[state].name == name).map(spell).collect();
        format!(
            "did you mean `{}`?",
            self.nearest(text, spellings.iter().map(String::as_str)).unwrap_or(name)
        )
    }

    /// Several targets must be active together, so each two part ways at a parallel state.
    pub(super) fn check_together(&mut self, targets: &[StateId], span: Span) {
        let mut sorted = targets.to_vec();
        sorted.sort();
        let chart = &self.chart;
        let clash = sorted.windows(2).find(|pair| {
            let fork = chart.lineage(pair[0]).find(|&state| chart.contains(state, pair[1]));
            fork.is_none_or(|fork| fork == pair[0] || chart[fork].kind != Kind::Parallel)
        });
        if let Some(&[a, b]) = clash {
            let message = format!(
                "the targets `{}` and `{}` are not in different regions",
                chart.label(a),
                chart.label(b)
            );
            self.error(span, message, "give at most one target in each region of a parallel state");
        }
    }

    /// Sets a compound state's `initial`, or a history state's `target`.
    pub(super) fn wire_initial(&mut self, state: StateId, parts: &[Part<'_>]) {
        let kind = self.chart[state].kind;
        let initial = parts.iter().find_map(|part| part.text.initial.as_ref());
        let own = parts[0];
        if kind != Kind::Compound && !(kind == Kind::Atomic && own.text.include.is_some()) {
            self.misplaced(
                &initial.cloned(),
                "initial",
                "on a state that holds states and is not parallel",
            );
        }
        if !kind.is_history() {
            self.misplaced(&own.text.target, "target", "on a transition or a history state");
        }
        self.chart.states[state.index()].initial = match (kind, initial, &own.text.target) {
            (Kind::Compound, Some(initial), _) => self.initial_child(state, initial),
            (Kind::Compound, None, _) => self.chart[state]
                .children
                .iter()
                .copied()
                .find(|&child| !self.chart[child].kind.is_history()),
            (Kind::History | Kind::DeepHistory, _, target) => {
                self.history_default(state, own, target.as_ref())
            }
            _ => None,
        };
    }

    fn initial_child(&mut self, state: StateId, initial: &Name) -> Option<StateId> {
        let child = self.descend(state, [initial.text.clone()]);
        if child.is_none() {
            let children = self.chart[state].children.iter().map(|&child| &*self.chart[child].name);
            let hint = match self.nearest(&initial.text, children) {
                Some(name) => format!("did you mean `{name}`?"),
                None => "name one of this state's children".to_owned(),
            };
            self.error(initial.span, format!("unknown initial state `{}`", initial.text), hint);
        }
        child
    }

    fn history_default(
        &mut self,
        history: StateId,
        part: Part<'_>,
        target: Option<&Name>,
    ) -> Option<StateId> {
        let parent = self.chart[history].parent?;
        let Some(target) = target else {
            if self.chart[parent].initial == Some(history) {
                let message =
                    "this history state has nowhere to go at first: it is the initial state";
                self.error(self.chart[history].span, message, "give it a `target`");
            }
            return None;
        };
        let state = self.target(history, part, &target.text, target.span)?;
        if state == parent
            || !self.chart.contains(parent, state)
            || self.chart[state].kind.is_history()
        {
            let hint = "name an ordinary state inside the history state's parent";
            self.error(
                target.span,
                format!("a history state cannot lead to `{}`", target.text),
                hint,
            );
        }
        Some(state)
    }
}
