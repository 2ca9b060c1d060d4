//! The uses of files in a chart. A file that is included under other names is a use of its own.

use std::collections::{BTreeMap, HashMap};

use super::Resolver;
use crate::document::{Document, StateText};
use crate::{Diagnostic, Span, limits};

/// What a file's names are called in the chart.
type Renames<'a> = BTreeMap<&'a str, &'a str>;

pub(super) struct Use<'a> {
    pub file: usize,
    pub document: &'a Document,
    pub renames: Renames<'a>,
    /// The use that each of its `include`s means, by where the `include` stands.
    pub includes: HashMap<Span, usize>,
}

impl<'a> Resolver<'a> {
    /// Lists the chart's own document, then what it includes, the nearest first.
    pub(super) fn find_uses(&mut self, file: usize, main: &'a Document) -> Result<(), Diagnostic> {
        let new =
            |file, document, renames| Use { file, document, renames, includes: HashMap::new() };
        self.uses.push(new(file, main, Renames::new()));
        let mut known = HashMap::from([((file, Renames::new()), 0)]);
        let (mut next, mut bytes) = (0, 0);
        while let Some(&Use { document, .. }) = self.uses.get(next) {
            for state in document.root.all() {
                let Some(include) = &state.include else {
                    let first = state.rename.first().map(|(old, _)| old.clone());
                    self.misplaced(&first, "rename", "beside `include`");
                    continue;
                };
                let Some((file, document)) = self.files.opened(include) else { continue };
                let renames = self.renames(next, state);
                bytes += renames.len() * size_of::<(&str, &str)>();
                let index = *known.entry((file, renames.clone())).or_insert(self.uses.len());
                if index == self.uses.len() {
                    bytes += self.chart.sources[file].text.len();
                    self.uses.push(new(file, document, renames));
                }
                if bytes > limits::INCLUDED_BYTES {
                    return Err(Diagnostic::includes_too_much(include.span));
                }
                self.uses[next].includes.insert(include.span, index);
            }
            next += 1;
        }
        Ok(())
    }

    /// The state's own `rename`, and then whatever renames the use `outer` that it stands in.
    fn renames(&self, outer: usize, state: &'a StateText) -> Renames<'a> {
        let outer = &self.uses[outer].renames;
        let own = state.rename.iter().map(|(old, new)| {
            (old.text.as_str(), outer.get(&*new.text).copied().unwrap_or(new.text.as_str()))
        });
        outer.clone().into_iter().chain(own).collect()
    }

    /// Each name under a `rename` must be one that an included file declares.
    pub(super) fn check_renames(&mut self) {
        let documents: Vec<&Document> = self.uses.iter().map(|one| one.document).collect();
        let states = documents.iter().flat_map(|document| document.root.all());
        let renames: Vec<_> = states.flat_map(|state| &state.rename).collect();
        if renames.is_empty() {
            return;
        }
        let included = documents.iter().skip(1).flat_map(|document| document.declared_names());
        let mut declared: Vec<&str> = included.collect();
        declared.extend(renames.iter().map(|(_, new)| new.text.as_str()));
        declared.sort_unstable();
        for (old, _) in renames {
            if declared.binary_search(&&*old.text).is_err() {
                let hint = match self.nearest(&old.text, declared.iter().copied()) {
                    Some(name) => format!("did you mean `{name}`?"),
                    None => "name one of its events, guards, actions or delays".to_owned(),
                };
                self.error(old.span, format!("the included chart has no `{}`", old.text), hint);
            }
        }
    }

    /// What a name in the use that is being read is called in the chart.
    pub(super) fn renamed<'n>(&self, name: &'n str) -> &'n str
    where
        'a: 'n,
    {
        self.uses[self.reading].renames.get(name).copied().unwrap_or(name)
    }
}
