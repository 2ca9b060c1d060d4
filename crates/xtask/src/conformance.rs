//! Compiles each machine of a case file with `chart!`, and compares its trace with the recorded one.
//!
//! All machines go into one crate, which shares the checkout's build folder and lock file. It is
//! built twice, since `chart!` writes other code for an optimised build.

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::Stdio;

use serde_json::value::RawValue;

use crate::Result;
use crate::tools::{self, command};

/// Each build's name, and its `opt-level` for the machine crate, which chooses `chart!`'s code.
const BUILDS: [(&str, u8); 2] = [("a debug build", 0), ("an optimised build", 2)];

/// A line of the file. Cases go by their line numbers.
struct Case<'a> {
    name: String,
    /// The machine's text, and how its file's name ends.
    machine: (String, &'static str),
    steps: &'a str,
}

pub fn check(file: &Path) -> Result {
    let text = fs::read_to_string(file)
        .map_err(|error| format!("cannot read {}: {error}", file.display()))?;
    let (mut cases, mut failures) = (BTreeMap::new(), BTreeMap::new());
    let lines = (1..).zip(text.trim_start_matches('\u{FEFF}').lines());
    for (number, line) in lines.filter(|(_, line)| !line.trim().is_empty()) {
        match read(line) {
            Ok(case) => drop(cases.insert(number, case)),
            Err(error) => drop(failures.insert(number, format!("not a case: {error}"))),
        }
    }
    if cases.is_empty() && failures.is_empty() {
        return Err(format!("{} holds no cases", file.display()).into());
    }
    for build in BUILDS {
        run(build, &mut cases, &mut failures)?;
    }
    let mut out = std::io::stdout().lock();
    for (number, problem) in &failures {
        writeln!(out, "{}:{number}: {problem}", file.display())?;
    }
    writeln!(out, "{} passed, {} failed", cases.len(), failures.len())?;
    if !failures.is_empty() {
        // The tally stays the last line, so no error follows it.
        std::process::exit(1);
    }
    Ok(())
}

fn read(line: &str) -> Result<Case<'_>> {
    let fields: HashMap<String, &RawValue> = serde_json::from_str(line)?;
    let field =
        |key: &str| fields.get(key).map(|&raw| raw.get()).ok_or(format!("it has no `{key}`"));
    let name = field("name").unwrap_or("unnamed").trim_matches('"').to_owned();
    let machine = match field("source") {
        Ok(source) => (serde_json::from_str(source)?, "js"),
        Err(_) => (field("machine")?.to_owned(), "json"),
    };
    Ok(Case { name, machine, steps: field("steps")? })
}

/// Moves the cases that fail to `failures`.
fn run(
    (build, level): (&str, u8),
    cases: &mut BTreeMap<usize, Case<'_>>,
    failures: &mut BTreeMap<usize, String>,
) -> Result {
    let folder = tools::target_dir().join("conformance");
    fs::create_dir_all(folder.join("src"))?;
    let lock = fs::File::create(folder.join("in-use"))?;
    lock.lock()?;
    let output = loop {
        if cases.is_empty() {
            return Ok(());
        }
        eprintln!("compiling {} machines for {build}", cases.len());
        write_crate(&folder, cases)?;
        let mut cargo = command("cargo run --quiet --message-format short --target-dir");
        cargo.arg(tools::target_dir()).current_dir(&folder).env("CARGO_TERM_COLOR", "never");
        cargo.arg(format!("--config=profile.dev.package.turnchart-machine.opt-level={level}"));
        let output = cargo.stdin(Stdio::null()).output()?;
        if output.status.success() {
            break String::from_utf8(output.stdout)?;
        }
        // A machine that does not compile has failed. The others get another try without it.
        let (errors, before) = (String::from_utf8_lossy(&output.stderr), cases.len());
        for (number, error) in errors.lines().filter_map(blame) {
            if let Some(case) = cases.remove(&number) {
                failures.insert(number, format!("{}: {error}", case.name));
            }
        }
        if cases.len() == before {
            return Err(format!("the machines' crate does not build:\n{errors}").into());
        }
    };
    let mut verdicts = BTreeMap::new();
    for (number, problem) in output.lines().filter_map(|line| line.split_once('\t')) {
        verdicts.insert(number.parse::<usize>()?, problem);
    }
    cases.retain(|number, case| match verdicts.get(number).copied().unwrap_or("it did not run") {
        "" => true,
        problem => {
            failures.insert(*number, format!("{}: in {build}, {problem}", case.name));
            false
        }
    });
    Ok(())
}

/// The case that a line of the compiler's is an error in, and the error.
fn blame(line: &str) -> Option<(usize, &str)> {
    let (number, rest) =
        line.strip_prefix("src")?.get(1..)?.strip_prefix("case_")?.split_once(".rs:")?;
    Some((number.parse().ok()?, &rest[rest.find("error")?..]))
}

fn write_crate(folder: &Path, cases: &BTreeMap<usize, Case<'_>>) -> Result {
    // An unchanged file keeps its time, so that a second run builds nothing.
    let write = |name: &str, text: &str| {
        let path = folder.join(name);
        if fs::read_to_string(&path).is_ok_and(|old| old == text) {
            Ok(())
        } else {
            fs::write(path, text)
        }
    };
    let path = |name: &str| serde_json::to_string(&tools::root().join("crates").join(name));
    let (machine, macros) = (path("machine")?, path("macros")?);
    let import = if cases.values().any(|case| case.machine.1 == "js") { "\"import\"" } else { "" };
    write(
        "Cargo.toml",
        &format!(
            "[package]\nname = \"conformance\"\nedition = \"2024\"\n\n[workspace]\n\n\
             [dependencies]\nserde_json = \"1\"\nturnchart-machine.path = {machine}\nturnchart-macros = {{ path = {macros}, features = [{import}] }}\n\n\
             [profile.dev]\ndebug = false\n\n[profile.dev.package.conformance]\nincremental = false\n"
        ),
    )?;
    fs::copy(tools::root().join("Cargo.lock"), folder.join("Cargo.lock"))?;
    write("src/main.rs", include_str!("../conformance/main.rs"))?;
    let (mut modules, mut list) = (String::new(), String::new());
    for (number, case) in cases {
        let (text, ending) = &case.machine;
        let check = if *ending == "js" { "check_system" } else { "check" };
        write(&format!("src/machine_{number}.{ending}"), text)?;
        write(&format!("src/steps_{number}.json"), case.steps)?;
        let module = format!(
            "turnchart_macros::chart!(\"src/machine_{number}.{ending}\", crate = turnchart_machine, switches);\n\n\
             pub fn check() -> crate::Checked {{\n    crate::{check}(Chart, include_str!(\"steps_{number}.json\"))\n}}\n"
        );
        write(&format!("src/case_{number}.rs"), &module)?;
        modules += &format!("#[path = \"case_{number}.rs\"]\nmod case_{number};\n");
        list += &format!("({number}, case_{number}::check), ");
    }
    let all =
        format!("{modules}\npub const ALL: &[(usize, fn() -> crate::Checked)] = &[{list}];\n");
    Ok(write("src/cases.rs", &all)?)
}
