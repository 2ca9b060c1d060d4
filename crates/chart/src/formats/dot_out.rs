//! Draws a chart as a Graphviz graph. A state with children is a cluster, and the node that
//! arrows know it by is its initial dot.

use super::Export;
use crate::{Chart, Kind, StateId, TransitionId};

pub(super) fn write(chart: &Chart) -> Export {
    let mut out = Export::default();
    out.line(0, format!("digraph {} {{", quote(chart.id())));
    // Without `newrank`, dot gives up on some charts with arrows between clusters.
    out.line(
        1,
        r#"graph [compound=true, newrank=true, fontname="Helvetica", fontsize=12, labeljust=l];"#,
    );
    out.line(1, r#"node [shape=box, style=rounded, fontname="Helvetica", fontsize=12];"#);
    out.line(1, r#"edge [fontname="Helvetica", fontsize=10, arrowsize=0.7];"#);
    if chart.has_busy_root() {
        state(chart, StateId::ROOT, 1, &mut out);
    } else {
        children(chart, StateId::ROOT, 1, &mut out);
    }
    for id in chart.state_ids() {
        chart[id].initial.iter().for_each(|&to| arrow(chart, id, to, Vec::new(), &mut out));
    }
    for (index, transition) in chart.transitions.iter().enumerate() {
        let label = format!(" {} ", chart.arrow_label(TransitionId::new(index)));
        let mut attributes = vec![format!("label={}", quote(&label))];
        attributes.extend(tooltip(&transition.description));
        for &target in &transition.targets {
            arrow(chart, transition.source, target, attributes.clone(), &mut out);
        }
    }
    out.line(0, "}");
    out
}

fn state(chart: &Chart, id: StateId, depth: usize, out: &mut Export) {
    let own = &chart[id];
    let mut attributes = vec![format!("label={}", quote(&chart.box_lines(id).join("\n")))];
    if own.children.is_empty() {
        attributes.extend(tooltip(&own.description));
        attributes.extend((own.kind == Kind::Final).then(|| "peripheries=2".to_owned()));
        attributes.extend(own.kind.is_history().then(|| "shape=ellipse".to_owned()));
        return out.line(depth, format!("s{} [{}];", id.0, attributes.join(", ")));
    }
    // A cluster inherits what it does not set.
    attributes.push(format!("tooltip={}", quote(&own.description)));
    let is_region = own.parent.is_some_and(|parent| chart[parent].kind == Kind::Parallel);
    attributes.push(format!("style=\"rounded{}\"", if is_region { ",dashed" } else { "" }));
    out.line(depth, format!("subgraph cluster_s{} {{", id.0));
    out.line(depth + 1, format!("graph [{}];", attributes.join(", ")));
    children(chart, id, depth + 1, out);
    out.line(depth, "}");
}

fn children(chart: &Chart, id: StateId, depth: usize, out: &mut Export) {
    let style = if chart[id].kind == Kind::Parallel { "invis" } else { "filled" };
    out.line(depth, format!("s{} [shape=point, width=0.12, style={style}];", id.0));
    chart[id].children.iter().for_each(|&child| state(chart, child, depth, out));
}

fn arrow(chart: &Chart, from: StateId, to: StateId, mut attributes: Vec<String>, out: &mut Export) {
    for (end, own, other) in [("ltail", from, to), ("lhead", to, from)] {
        if !chart[own].children.is_empty() && !chart.contains(own, other) {
            attributes.push(format!("{end}=cluster_s{}", own.0));
        }
    }
    // An arrow that is cut off at a cluster's edge needs the length to stay in sight.
    if attributes.last().is_some_and(|last| last.starts_with("ltail") || last.starts_with("lhead"))
    {
        attributes.push("minlen=2".to_owned());
    }
    let list =
        if attributes.is_empty() { String::new() } else { format!(" [{}]", attributes.join(", ")) };
    out.line(1, format!("s{} -> s{}{list};", from.0, to.0));
}

fn tooltip(description: &str) -> Option<String> {
    (!description.is_empty()).then(|| format!("tooltip={}", quote(description)))
}

fn quote(text: &str) -> String {
    /// Graphviz's scanner refuses a string of 16 KiB, but joins shorter ones.
    const PIECE: usize = 2_000;
    let mut quoted = String::from('"');
    for (index, character) in text.chars().enumerate() {
        if index % PIECE == PIECE - 1 {
            quoted.push_str("\" + \"");
        }
        match character {
            '"' | '\\' => quoted.extend(['\\', character]),
            '\n' => quoted.push_str("\\n"),
            '&' => quoted.push_str("&amp;"),
            _ if character.is_control() => quoted.push(' '),
            _ => quoted.push(character),
        }
    }
    quoted + "\""
}
