//! `check`, `export` and `simulate`, as a script uses them.

use std::io::{BufRead, BufReader, Write};

use crate::folder::Folder;

const DOOR: &str = r#"{"id": "door", "initial": "shut", "states": {
    "shut": {"on": {"PUSH": {"guard": "unlocked", "actions": "creak", "target": "open"}}},
    "open": {"after": {"500": "shut"}, "invoke": {"src": "alarm", "onError": "broken"}},
    "broken": {"type": "final"}}}"#;

fn door() -> Folder {
    Folder::new().with("door.json", DOOR)
}

#[test]
fn the_shipped_games_pass_the_strictest_check() {
    let (status, out, err) =
        door().run("check --deny-warnings quarto merels quoridor thirteen hearts quadri", "");
    assert_eq!(
        (status, &*out, &*err),
        (0, "quarto: ok\nmerels: ok\nquoridor: ok\nthirteen: ok\nhearts: ok\nquadri: ok\n", "")
    );
}

#[test]
fn check_goes_on_after_a_chart_that_fails() {
    let folder = door().with("bad.json", DOOR.replace(r#""open"}"#, r#""opne"}"#));
    let (status, out, err) = folder.run("check bad.json none.ron chess door.json", "");
    assert_eq!(
        (status, &*out),
        (1, "bad.json: failed\nnone.ron: failed\nchess: failed\ndoor.json: ok\n")
    );
    for part in
        ["bad.json:2:81", "did you mean `open`?", "cannot read `none.ron`", "the games are quarto"]
    {
        assert!(err.contains(part), "{part} is not in {err}");
    }
}

#[test]
fn warnings_fail_only_when_denied() {
    let folder = door().with("dead.json", DOOR.replace(r#""type": "final""#, ""));
    let (status, out, err) = folder.run("check dead.json", "");
    assert_eq!((status, &*out), (0, "dead.json: ok, with 1 warning\n"));
    assert!(err.contains("warning: dead end") && err.contains("dead.json:4:5"), "{err}");
    assert_eq!(folder.run("check dead.json --deny-warnings", "").0, 1);
}

#[test]
fn an_include_beside_the_chart_wins_over_the_built_in_one() {
    let folder = door()
        .with("game.ron", r#"Chart(format: 1, id: "Game", include: "turn.ron")"#)
        .with("turn.ron", r#"Chart(format: 1, id: "Turn", states: [State(id: "Mine")])"#);
    assert!(folder.run("simulate game.ron", r#"{"start":true}"#).1.contains(r#"["Mine"]"#));
}

#[test]
fn a_chart_saved_on_windows_reads_the_same() {
    let text = format!("\u{FEFF}{}", DOOR.replace('\n', "\r\n"));
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let folder = door().with("DOOR16.JSON", utf16);
    assert_eq!(
        folder.run("export DOOR16.JSON --to ron", ""),
        folder.run("export door.json --to ron", "")
    );
}

#[test]
fn export_writes_every_format_and_names_what_is_lost() {
    let folder = door().with("rich.json", DOOR.replacen('{', r#"{"context": {"n": 1},"#, 1));
    for (format, part) in [
        ("svg", r#"data-path="open""#),
        ("mermaid", "stateDiagram-v2"),
        ("dot", "digraph"),
        ("scxml", "<scxml"),
        ("xstate", r#""initial": "shut""#),
        ("ron", "Chart("),
    ] {
        let (status, out, err) = folder.run(&format!("export rich.json --to {format}"), "");
        assert!(status == 0 && out.contains(part), "{format}: {out}");
        assert!(err.contains("`context` is not carried over"), "{err}");
    }
    assert_eq!(folder.run("export door.json --to png", "").0, 2);
    assert_eq!(folder.run("export door.json --to ron -o none/door.ron", "").0, 1);
}

#[test]
fn a_chart_simulates_the_same_in_every_format() {
    let steps = r#"{"start":true}
        {"send":"PUSH"}

        {"send":"PUSH","guards":["unlocked"]}
        {"wait":499}
        {"fail":"alarm"}"#;
    let expected = r#"{"active":["shut"],"actions":[],"done":false}
{"active":["shut"],"actions":[],"done":false}
{"active":["open"],"actions":["creak"],"done":false}
{"active":["open"],"actions":[],"done":false}
{"active":["broken"],"actions":[],"done":true}
"#;
    let folder = door();
    for (format, file) in [("ron", "a.ron"), ("scxml", "a.scxml"), ("xstate", "a.json")] {
        assert_eq!(folder.run(&format!("export door.json --to {format} -o {file}"), "").1, "");
        assert_eq!(
            folder.run(&format!("simulate {file}"), steps),
            (0, expected.to_owned(), String::new())
        );
    }
}

#[test]
fn simulate_answers_each_line_before_it_reads_the_next() {
    let folder = door();
    let mut child = folder.spawn("simulate quarto");
    writeln!(child.stdin.as_mut().unwrap(), r#"{{"start":true}}"#).unwrap();
    let answer = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    assert!(answer.contains("Playing.SelectPiece.HumanTurn"), "{answer}");
    assert!(child.wait().unwrap().success());
}

#[test]
fn an_event_or_guard_that_the_chart_lacks_is_ignored_with_one_warning() {
    let steps = format!("{}\n", r#"{"send":"push","guards":["unlokced"]}"#).repeat(2);
    let (status, out, err) =
        door().run("simulate door.json", format!("{{\"start\":true}}\n{steps}"));
    assert_eq!((status, out.matches("shut").count()), (0, 3));
    assert_eq!(
        err,
        "warning: line 2: the chart has no event \"push\"\nwarning: line 2: the chart has no guard \"unlokced\"\n"
    );
}

#[test]
fn a_bad_step_stops_the_simulation_with_its_line_and_cause() {
    let looping = r#"{"initial": "a", "states": {"a": {"always": "b"}, "b": {"always": "a"}}}"#;
    let folder = door().with("loop.json", looping);
    for (chart, steps, cause) in [
        ("door.json", r#"{"send":"PUSH"}"#, "line 1: the chart has not started"),
        ("door.json", "{\"start\":true}\nPUSH", "line 2: expected value at column 1"),
        ("door.json", r#"{"start":true,"wait":1}"#, "exactly one of"),
        ("door.json", r#"{"sned":"PUSH"}"#, r#"a step has no field "sned""#),
        ("door.json", r#"{"wait":-1}"#, "a whole number of milliseconds"),
        ("loop.json", r#"{"start":true}"#, "endless loop through `a`, `b`"),
    ] {
        let (status, _, err) = folder.run(&format!("simulate {chart}"), steps);
        assert!(status == 1 && err.contains(cause), "{steps}: {err}");
    }
}

#[test]
fn export_folds_the_states_that_are_named() {
    let (status, out, _) =
        door().run("export quarto --to svg --fold AiTurn --fold Playing.Place", "");
    assert!(status == 0 && out.contains(r#"data-path="Playing.SelectPiece.AiTurn""#));
    assert!(!out.contains("AiTurn.Pausing") && !out.contains("Playing.Place.HumanTurn"));
    let (status, _, err) = door().run("export quarto --to svg --fold AiTrun", "");
    assert!(status == 1 && err.contains("did you mean `AiTurn`?"), "{err}");
    assert_eq!(door().run("export quarto --to dot --fold AiTurn", "").0, 2);
}

#[test]
fn source_code_is_a_chart_with_its_imports_and_its_children() {
    let kid = "export const kid = createMachine({ initial: 'a', states: { a: { entry: sendParent({ type: 'HI' }) } } })";
    let root = "import { kid } from './kid.js'; const other = createMachine({ initial: 'x', states: { x: {} } });
        export default createMachine({ invoke: { id: 'k', src: kid }, initial: 'a', states: { a: { on: { HI: 'b' } }, b: {} } })";
    let folder = Folder::new().with("kid.ts", kid).with("root.tsx", root);
    let answer = |arguments| folder.run(arguments, r#"{"start":true}"#).1;
    assert_eq!(
        answer("simulate root.tsx"),
        "{\"active\":[\"b\"],\"children\":{\"k\":[\"a\"]},\"actions\":[],\"done\":false}\n"
    );
    assert_eq!(
        answer("simulate root.tsx --machine other"),
        "{\"active\":[\"x\"],\"actions\":[],\"done\":false}\n"
    );
}
