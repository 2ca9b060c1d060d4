//! Reads SCXML without a data model.

mod content;
mod transitions;
mod xml;

use std::collections::{HashMap, HashSet};

use roxmltree::{Node, NodeId};

use self::transitions::Private;
use self::xml::{elements, is_ours};
use super::import::{Import, List};
use crate::document::{Document, InvokeText, KindText, Name, StateText, TransitionText};
use crate::{Diagnostic, Source, limits, path, text};

/// SCXML's namespace.
pub(super) const SCXML: &str = "http://www.w3.org/2005/07/scxml";
/// The namespace of what an export adds.
pub(super) const OURS: &str = "urn:turnchart";
const STATES: [&str; 4] = ["state", "parallel", "final", "history"];

struct Reader<'x, 'd> {
    import: Import<'d>,
    /// How many bytes of the file come before the XML.
    skipped: usize,
    /// Whether turnchart wrote the file, so that its words have a chart's meanings.
    is_export: bool,
    ids: HashMap<&'x str, Node<'x, 'x>>,
    /// The starts of the events' names: `error` if the file names `error.send`.
    prefixes: HashSet<&'x str>,
    /// The starts of the events that the file's invocations and final states would send.
    catch_alls: HashSet<&'static str>,
    /// The states whose `done.state` event a transition of another state waits for.
    awaited: HashSet<NodeId>,
    /// What each `<cancel>` in an `<onexit>` names, with its state.
    cancelled: HashSet<(NodeId, &'x str)>,
    /// How many `<cancel>`s name each id.
    cancels: HashMap<&'x str, usize>,
    /// The id of each `<send>` that was read as a state's timer, with that state.
    timers: HashSet<(NodeId, &'x str)>,
}

pub(super) fn read(source: &Source, import: Import<'_>) -> Result<Document, Diagnostic> {
    let skipped = source.text.len() - source.text.trim_start().len();
    let xml = xml::parse(&source.text[skipped..], skipped, &import)?;
    let scxml = xml.root_element();
    let mut reader = Reader {
        import,
        skipped,
        is_export: scxml.has_attribute((OURS, "format")),
        ids: HashMap::new(),
        prefixes: HashSet::new(),
        catch_alls: scxml.descendants().flat_map(transitions::catch_alls).copied().collect(),
        awaited: HashSet::new(),
        cancelled: HashSet::new(),
        cancels: HashMap::new(),
        timers: HashSet::new(),
    };
    let span = reader.place(scxml);
    if scxml.tag_name().name() != "scxml" {
        let message = format!("expected `<scxml>`, found `<{}>`", scxml.tag_name().name());
        return Err(Diagnostic::error(span, message, "give an SCXML document"));
    }
    if let Some(format) = reader.our(scxml, "format").filter(|format| format.text != "1") {
        let message = format!("this export has format {}, which is newer than 1", format.text);
        return Err(Diagnostic::error(format.span, message, "update turnchart"));
    }
    reader.survey(scxml);
    elements(scxml).filter(|&node| is_ours(node, "declare")).for_each(|node| reader.declare(node));
    let root = elements(scxml).find(|node| node.has_attribute((OURS, "root"))).unwrap_or(scxml);
    let root = reader.state(root, 0)?;
    Ok(reader.import.finish(root))
}

fn is_state(node: Node<'_, '_>) -> bool {
    STATES.contains(&xml::standard_name(node))
}

impl<'x> Reader<'x, '_> {
    /// Finds what one part of the file needs to know about the others.
    fn survey(&mut self, scxml: Node<'x, 'x>) {
        let (mut open, mut done) = (vec![scxml], Vec::new());
        while let Some(state) = open.pop() {
            self.ids.extend(state.attribute("id").map(|id| (id, state)));
            for child in elements(state) {
                if is_state(child) {
                    open.push(child);
                    continue;
                }
                for node in std::iter::once(child).chain(elements(child)) {
                    for event in node.attribute("event").unwrap_or_default().split_whitespace() {
                        self.prefixes.extend(text::prefixes(event.trim_end_matches(['.', '*'])));
                        done.extend(
                            self.stem(event).strip_prefix("done.state.").map(|id| (id, state)),
                        );
                    }
                    node.attribute("sendid")
                        .into_iter()
                        .for_each(|id| *self.cancels.entry(id).or_default() += 1);
                    let sent = node.attribute("sendid").filter(|_| child.has_tag_name("onexit"));
                    self.cancelled.extend(sent.map(|id| (state.id(), id)));
                }
            }
        }
        let awaited =
            done.into_iter().filter_map(|(id, by)| self.ids.get(id).filter(|&&state| state != by));
        self.awaited = awaited.map(Node::id).collect();
    }

    /// In SCXML, `a.*` and `a.` mean what `a` means. In an export they have a chart's meanings.
    fn stem<'e>(&self, event: &'e str) -> &'e str {
        if self.is_export { event } else { event.trim_end_matches(['.', '*']) }
    }

    fn declare(&mut self, node: Node<'_, '_>) {
        let list = List::ALL.into_iter().find(|list| node.attribute("list") == Some(list.field()));
        match (list, self.attribute(node, "name")) {
            (Some(list), Some(name)) => {
                let value = self.attribute(node, "value").unwrap_or_default();
                self.import.declare(list, &name, value);
            }
            _ => self.unread(node),
        }
    }

    fn name_of(&self, node: Node<'_, '_>) -> Name {
        let written = self.our(node, "name").or_else(|| self.attribute(node, "id"));
        written.or_else(|| self.attribute(node, "name")).unwrap_or_else(|| {
            let text = match node.tag_name().name() {
                "scxml" => "machine".to_owned(),
                tag => format!("{tag} {}", node.id().get()),
            };
            Name { text, span: self.place(node) }
        })
    }

    fn state(&mut self, node: Node<'x, 'x>, depth: usize) -> Result<StateText, Diagnostic> {
        let id = self.name_of(node);
        if depth > limits::LEVELS {
            return Err(Diagnostic::too_deep(id.span));
        }
        self.check_attributes(
            node,
            &["id", "initial", "type", "name", "version", "datamodel", "binding"],
        );
        let mut state = StateText {
            id,
            alias: self.attribute(node, "id"),
            kind: self.kind(node),
            description: self.our(node, "description").unwrap_or_default().text,
            meta: self.our(node, "meta"),
            ..StateText::default()
        };
        let mut private = HashMap::new();
        if let Some(id) = node.attribute("id") {
            private.insert(format!("done.state.{id}"), Private::Done);
        }
        let (mut transitions, mut entries, mut exits) = (Vec::new(), Vec::new(), Vec::new());
        let mut initial = None;
        for child in elements(node) {
            match xml::standard_name(child) {
                _ if is_state(child) => state.states.push(self.state(child, depth + 1)?),
                "transition" => transitions.push(child),
                "initial" => initial = elements(child).find(|node| node.has_tag_name("transition")),
                "onentry" => entries.push(child),
                "onexit" => exits.push(child),
                "invoke" => self.invoke(child, &mut state, &mut private),
                _ if is_ours(child, "tag") => {
                    state.tags.push(self.attribute(child, "name").unwrap_or_default())
                }
                _ if is_ours(child, "declare") && depth == 0 => {}
                _ => self.unread(child),
            }
        }
        self.entry(&entries, &mut state, &mut private);
        exits.into_iter().for_each(|block| state.exit.extend(self.actions(block)));
        if xml::standard_name(node) == "history" {
            transitions.into_iter().for_each(|child| self.history_default(child, &mut state));
        } else {
            self.transitions(&transitions, &mut state, &private);
        }
        if self.awaited.contains(&node.id()) {
            let event = format!("done.state.{}", node.attribute("id").unwrap_or_default());
            let actions = vec![self.import.raise(Name { text: event, span: state.id.span })];
            state.on_done.push(TransitionText { actions, ..TransitionText::default() });
        }
        self.initial(node, initial, &mut state);
        Ok(state)
    }

    fn kind(&mut self, node: Node<'_, '_>) -> Option<KindText> {
        match (xml::standard_name(node), self.attribute(node, "type")) {
            ("parallel", _) => Some(KindText::Parallel),
            ("final", _) => Some(KindText::Final),
            ("history", written) => {
                let depth =
                    written.and_then(|name| self.import.one_of(name, "type", &["shallow", "deep"]));
                Some(if depth == Some("deep") { KindText::DeepHistory } else { KindText::History })
            }
            _ => None,
        }
    }

    /// The state that `id` names, and the target that a chart finds it by.
    fn look_up(&mut self, id: Name) -> Option<(Node<'x, 'x>, Name)> {
        let Some(&node) = self.ids.get(&*id.text) else {
            let hint = match self.import.nearest(&id.text, self.ids.keys().copied()) {
                Some(name) => format!("did you mean `{name}`?"),
                None => "give a state's `id`".to_owned(),
            };
            self.import.error(id.span, format!("unknown target `{}`", id.text), hint);
            return None;
        };
        let Name { text, span } = id;
        Some((node, Name { text: format!("#{}", path::escape(&text)), span }))
    }

    fn targets(&mut self, node: Node<'_, '_>, attribute: &str) -> Vec<(Node<'x, 'x>, Name)> {
        self.words(node, attribute).into_iter().filter_map(|id| self.look_up(id)).collect()
    }

    /// A chart's `initial` is one child and does nothing. For more than that, a passing state leads the way.
    fn initial(
        &mut self,
        node: Node<'x, 'x>,
        element: Option<Node<'x, 'x>>,
        state: &mut StateText,
    ) {
        let (targets, actions) = match element {
            Some(transition) => (self.targets(transition, "target"), self.actions(transition)),
            None => (self.targets(node, "initial"), Vec::new()),
        };
        match &targets[..] {
            [] => {}
            [(child, name)] if child.parent() == Some(node) && actions.is_empty() => {
                state.initial = Some(Name { span: name.span, ..self.name_of(*child) });
            }
            [(_, first), ..] => {
                let id = Name { text: "(initial)".to_owned(), span: first.span };
                for (_, name) in targets.iter().filter(|(target, _)| !xml::is_below(*target, node))
                {
                    let hint = "name a state inside this one";
                    self.import.error(name.span, "an initial state is outside its state", hint);
                }
                let targets = targets.into_iter().map(|(_, name)| name).collect();
                let always = vec![TransitionText { actions, targets, ..TransitionText::default() }];
                state.initial = Some(id.clone());
                state.states.insert(0, StateText { id, always, ..StateText::default() });
            }
        }
    }

    fn history_default(&mut self, transition: Node<'x, 'x>, state: &mut StateText) {
        let targets = self.targets(transition, "target").into_iter().map(|(_, name)| name);
        state.target = self.import.history_target(targets);
        elements(transition).for_each(|action| self.unread(action));
    }

    fn invoke(
        &mut self,
        node: Node<'_, '_>,
        state: &mut StateText,
        private: &mut HashMap<String, Private>,
    ) {
        self.check_attributes(node, &["id", "src", "type"]);
        elements(node).for_each(|child| self.unread(child));
        let written = self.attribute(node, "id");
        let index = state.invoke.len();
        let suffixes = written.iter().map(|id| format!(".{}", id.text));
        for suffix in suffixes.chain((!self.is_export).then(String::new)) {
            private.insert(format!("done.invoke{suffix}"), Private::Finished(index));
            private.insert(format!("error.platform{suffix}"), Private::Failed(index));
        }
        let src = self.attribute(node, "src").or_else(|| self.attribute(node, "type"));
        let src = src.unwrap_or_else(|| self.name_of(node));
        let id = if self.is_export { self.our(node, "name") } else { written };
        state.invoke.push(InvokeText { src, id, on_done: Vec::new(), on_error: Vec::new() });
    }
}
