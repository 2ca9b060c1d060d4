//! A chart together with the charts that it runs, each resolved once.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::{Resolver, empty_chart};
use crate::children::Child;
use crate::document::Document;
use crate::load::Files;
use crate::{Chart, Diagnostic, Source, WaitFor, limits};

/// A chart's text, and the number of its file.
type Written<'a> = (usize, &'a Document);

/// The first file's chart. It is only sound if no error is added to `diagnostics`.
pub(crate) fn system(
    files: &Files,
    sources: Arc<[Source]>,
    diagnostics: &mut Vec<Diagnostic>,
) -> Chart {
    let Some(Some(main)) = files.documents.first() else { return empty_chart(sources) };
    let inline = inline_charts(files, diagnostics);
    let mut texts: Vec<Written<'_>> = vec![(0, main)];
    let mut indices = HashMap::from([(std::ptr::from_ref(main), 0)]);
    let (mut charts, mut states, mut included_bytes) = (Vec::new(), 0, 0);
    while let Some(&(file, document)) = texts.get(charts.len()) {
        let mut resolver = Resolver::new(files, Arc::clone(&sources), included_bytes);
        let resolved = resolver.run(file, document);
        for (src, text) in resolver.charts_run(&inline) {
            let index = *indices.entry(std::ptr::from_ref(text.1)).or_insert(texts.len());
            texts.extend((index == texts.len()).then_some(text));
            resolver.chart.children.push(Child { src, index, key: String::new() });
        }
        diagnostics.append(&mut resolver.diagnostics);
        (states, included_bytes) = (states + resolver.chart.states.len(), resolver.included_bytes);
        charts.push(resolver.chart);
        let too_many = (states > limits::STATES + 1).then(|| {
            let message =
                "with the charts that it runs, the chart has more states than the limit of 20,000";
            Diagnostic::error(document.root.id.span, message, "run fewer, or smaller, charts")
        });
        if let Some(limit) = resolved.err().or(too_many) {
            diagnostics.push(limit);
            return empty_chart(sources);
        }
    }
    if charts[0].children.is_empty() {
        return charts.swap_remove(0);
    }
    give_keys(&mut charts);
    Chart { system: charts.clone().into(), ..charts.swap_remove(0) }
}

/// The charts under each file's `charts`, by file and key.
fn inline_charts<'a>(
    files: &'a Files,
    diagnostics: &mut Vec<Diagnostic>,
) -> HashMap<(usize, &'a str), &'a Document> {
    let mut inline = HashMap::new();
    for (file, document) in files.documents.iter().enumerate() {
        for (key, chart) in document.iter().flat_map(|document| &document.charts) {
            if inline.insert((file, key.text.as_str()), chart).is_some() {
                let message = format!("duplicate chart `{}`", key.text);
                diagnostics.push(Diagnostic::error(
                    key.span,
                    message,
                    "give each a key of its own",
                ));
            }
        }
    }
    inline
}

fn sources_of(chart: &Chart) -> impl Iterator<Item = &str> {
    chart.waits.iter().filter_map(|wait| match &wait.what {
        WaitFor::Invoke { src, .. } => Some(src.as_str()),
        _ => None,
    })
}

/// A chart's key is the `src` that it is first run by, unless that would catch the host's work.
fn give_keys(charts: &mut [Chart]) {
    let mut taken = HashSet::new();
    for chart in &*charts {
        let run: HashSet<&str> = chart.child_sources().map(|(src, _)| src).collect();
        taken.extend(sources_of(chart).filter(|src| !run.contains(src)).map(str::to_owned));
    }
    let mut keys = HashMap::new();
    for child in charts.iter_mut().flat_map(|chart| &mut chart.children) {
        let key = keys.entry(child.index).or_insert_with(|| {
            let mut key = child.src.clone();
            while !taken.insert(key.clone()) {
                key += &format!(" {}", child.index);
            }
            key
        });
        child.key.clone_from(key);
    }
}

impl<'a> Resolver<'a> {
    /// Each `src` in use that `actors` or `charts` has a chart for.
    fn charts_run(
        &mut self,
        inline: &HashMap<(usize, &'a str), &'a Document>,
    ) -> Vec<(String, Written<'a>)> {
        let in_file = |file, key: &str| Some((file, *inline.get(&(file, key))?));
        let (mut run, mut seen) = (Vec::new(), HashSet::new());
        for src in sources_of(&self.chart).filter(|&src| seen.insert(src)) {
            let text = match self.actors.remove(src) {
                Some((file, (_, chart))) => {
                    in_file(file, &chart.text).or_else(|| self.files.opened(chart))
                }
                None => self.uses.iter().find_map(|used| in_file(used.file, src)),
            };
            run.extend(text.map(|text| (src.to_owned(), text)));
        }
        for (_, (src, _)) in self.actors.values() {
            let (message, hint) = (
                format!("unused actor `{}`", src.text),
                "invoke or spawn it, or remove it from `actors`",
            );
            self.diagnostics.push(Diagnostic::warning(src.span, message, hint));
        }
        run
    }
}
