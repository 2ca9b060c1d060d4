//! Writes a chart as a TypeScript module for XState 5, with a stub for each piece of the rules.

use std::collections::{BTreeSet, HashMap};

use super::Export;
use super::import::List;
use super::json_out::Json;
use super::xstate_out;
use crate::{Chart, Declaration, WaitFor};

const COLUMNS: usize = 100;
/// What `setup` has no place for, and the machine's `meta` keeps.
const KEPT: [List; 4] = [List::Events, List::Guards, List::Actions, List::HostGuards];
/// The arguments that XState's functions take in an object, after the others.
const OPTIONS: [&str; 2] = ["delay", "id"];

#[derive(Default)]
struct Module<'c> {
    body: String,
    imports: BTreeSet<&'static str>,
    /// The constant that holds each chart written so far, by its key.
    constants: HashMap<&'c str, String>,
    out: Export,
}

pub(super) fn write(chart: &Chart) -> Export {
    let mut module = Module { imports: ["setup"].into(), ..Module::default() };
    for (index, (key, chart)) in chart.descendants().into_iter().enumerate() {
        let letters = key.chars().filter(char::is_ascii_alphanumeric).take(40);
        let word: String = letters.skip_while(char::is_ascii_digit).collect();
        let mut name = format!("{word}Machine");
        if module.constants.values().any(|other| *other == name) {
            name += &index.to_string();
        }
        module.machine(&format!("const {name}"), chart);
        module.constants.insert(key, name);
    }
    module.machine("export const machine", chart);
    let Module { body, imports, out, .. } = module;
    let imports = imports.into_iter().collect::<Vec<_>>().join(", ");
    Export { text: format!("import {{ {imports} }} from \"xstate\";\n{body}"), ..out }
}

impl Module<'_> {
    fn machine(&mut self, declaration: &str, chart: &Chart) {
        let config = xstate_out::machine(chart, &KEPT, Vec::new());
        config.calls(&mut |name| self.imports.extend([name]));
        self.body += &format!("\n{declaration} = setup({{\n");
        let actors = self.actors(chart);
        self.section(chart, "actors", actors);
        self.section(chart, "guards", stubs(&chart.guards, "false"));
        self.section(chart, "actions", stubs(&chart.actions, "{}"));
        self.section(
            chart,
            "delays",
            chart.delays.iter().map(|one| (&*one.name, one.ms.to_string())),
        );
        self.body += &format!("}}).createMachine({});\n", expression(&config, 0));
        xstate_out::note_differences(chart, &mut self.out);
    }

    fn actors<'c>(&mut self, chart: &'c Chart) -> Vec<(&'c str, String)> {
        let sources = chart.waits.iter().filter_map(|wait| match &wait.what {
            WaitFor::Invoke { src, .. } => Some(src.as_str()),
            _ => None,
        });
        let keys: HashMap<&str, &str> =
            chart.children.iter().map(|one| (&*one.src, &*one.key)).collect();
        let mut cyclic = Vec::new();
        let actors = sources.collect::<BTreeSet<_>>().into_iter().map(|src| {
            let constant = keys.get(src).and_then(|key| self.constants.get(key)).cloned();
            let stub = || {
                cyclic.extend(keys.contains_key(src).then_some(src));
                self.imports.insert("fromPromise");
                "fromPromise(() => new Promise(() => {}))".to_owned()
            };
            (src, constant.unwrap_or_else(stub))
        });
        let actors = actors.collect();
        self.out.note("a constant cannot refer to itself, so use `provide` for the actors", cyclic);
        actors
    }

    fn section<'c>(
        &mut self,
        chart: &Chart,
        name: &str,
        entries: impl IntoIterator<Item = (&'c str, String)>,
    ) {
        let mut lines = String::new();
        for (name, code) in entries {
            let breaks = ['\n', '\r', '\u{2028}', '\u{2029}'];
            for line in chart.description(name).split(breaks).filter(|line| !line.is_empty()) {
                // The bar keeps a line from being a directive, such as `@ts-expect-error`.
                lines += &format!("    // | {}\n", line.replace(char::is_control, " "));
            }
            lines += &format!("    {}: {code},\n", key(name));
        }
        if !lines.is_empty() {
            self.body += &format!("  {name}: {{\n{lines}  }},\n");
        }
    }
}

fn stubs<'c>(list: &'c [Declaration], body: &str) -> impl Iterator<Item = (&'c str, String)> {
    list.iter().filter(|one| one.params.is_none()).map(move |one| {
        let parameters = if one.takes_params { "_, _params: unknown" } else { "" };
        (&*one.name, format!("({parameters}) => {body}"))
    })
}

fn string(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

fn key(name: &str) -> String {
    let is_word = name.starts_with(|first: char| first.is_ascii_alphabetic())
        && name.chars().all(|one| one.is_ascii_alphanumeric() || one == '_');
    match name {
        // Written plainly, it would set the object's prototype.
        "__proto__" => format!("[{}]", string(name)),
        _ if is_word => name.to_owned(),
        _ => string(name),
    }
}

fn expression(value: &Json, depth: usize) -> String {
    let entry =
        |(name, value): &(String, Json)| format!("{}: {}", key(name), expression(value, depth + 1));
    match value {
        Json::Flag(flag) => flag.to_string(),
        Json::Text(text) => string(text),
        Json::Data(data) => data.to_string(),
        Json::List(items) if items.len() == 1 => expression(&items[0], depth),
        Json::List(items) => list(items, depth),
        Json::Object(entries) => group(["{", "}"], entries.iter().map(entry).collect(), depth),
        Json::Call(name, arguments) => {
            let (options, plain): (Vec<_>, Vec<_>) =
                arguments.iter().partition(|(key, _)| OPTIONS.contains(&&**key));
            let plain = plain.into_iter().map(|(key, value)| match (&**key, value) {
                ("event", _) => format!("{{ type: {} }}", expression(value, depth)),
                ("guards", Json::List(guards)) if *name != "not" => list(guards, depth),
                _ => expression(value, depth),
            });
            let options = (!options.is_empty())
                .then(|| group(["{", "}"], options.into_iter().map(entry).collect(), depth));
            let arguments: Vec<String> = plain.chain(options).collect();
            format!("{}({})", name.trim_start_matches("xstate."), arguments.join(", "))
        }
    }
}

fn list(items: &[Json], depth: usize) -> String {
    group(["[", "]"], items.iter().map(|item| expression(item, depth + 1)).collect(), depth)
}

/// On one line if that fits, with room left for a key.
fn group([open, close]: [&str; 2], parts: Vec<String>, depth: usize) -> String {
    let width: usize = parts.iter().map(|part| part.len() + 2).sum();
    if 2 * depth + width + 20 <= COLUMNS && !parts.iter().any(|part| part.contains('\n')) {
        let padding = if open == "{" && !parts.is_empty() { " " } else { "" };
        return format!("{open}{padding}{}{padding}{close}", parts.join(", "));
    }
    let indent = "  ".repeat(depth);
    let lines: String = parts.iter().map(|part| format!("{indent}  {part},\n")).collect();
    format!("{open}\n{lines}{indent}{close}")
}
