//! `replay`, its coverage and its reports.

use crate::folder::{BINARY, Folder, assert_has, checkout, shipped};

const WIN: &str = r#"Replay(
    format: 1,
    game: "quarto",
    options: { "lines": "classic" },
    seed: 0,
    seats: ["human", "human"],
    steps: [
        Expect(state: "Playing.SelectPiece", seat: 1, legal: 16),
        Play("TDRH a1 TDRF"),
        Reject(play: "a1", reason: "taken"),
        Play("b1 TDQH c1 TDQF d1"),
        Expect(state: "End", outcome: Won(1)),
    ],
)"#;

#[test]
fn one_bad_script_does_not_stop_the_others() {
    let folder = Folder::new()
        .with("all/a.ron", WIN.replace("Won(1)", "Won(0)"))
        .with("all/b.ron", "<&>")
        .with("all/deeper/c.ron", WIN)
        .with("empty/notes.txt", "");
    let (status, out, err) = folder.run("replay all empty none.ron --junit out.xml", "");
    assert_eq!((status, out.lines().last()), (1, Some("1 passed, 4 failed")));
    assert_has(&err, &["a.ron:12:", "expected: Won(0)", "actual:   Won(1)", "End.Won", "TDQF*"]);
    assert_has(&err, &["b.ron:1: this is no replay script", "empty: this folder has no scripts"]);
    assert_has(&folder.read("out.xml"), &[r#"tests="5" failures="4""#, "&lt;&amp;&gt;"]);
}

#[test]
fn no_output_replaces_its_input() {
    let chart = r#"Chart(format: 1, id: "M", states: [State(id: "End", kind: Final)])"#;
    let folder = Folder::new().with("a.ron", WIN).with("b.ron", WIN).with("chart.ron", chart);
    for line in ["replay --junit a.ron b.ron", "export chart.ron --to dot -o ./chart.ron"] {
        assert_eq!(folder.run(line, "").0, 2, "{line}");
    }
    assert_eq!([folder.read("a.ron"), folder.read("chart.ron")], [WIN, chart]);
}

#[test]
fn a_mistake_in_a_script_is_named_at_its_line() {
    for (right, wrong, message) in [
        ("state: \"End", "stat: \"End", "a.ron:12: unknown field `stat`; did you mean `state`?"),
        ("\"classic\"", "classic", "a.ron:4: expected text in straight double quotes"),
        ("classic", "round", "a.ron:4: the option `lines` is"),
        ("\"human\"]", "\"bob\"]", "a.ron:6: unknown bot `bob`"),
        ("c1 TDQF", "a1 TDQF", "a.ron:11: move 6: `a1` is refused: that square is taken"),
        ("format: 1", "format: 2, new: 1", "newer"),
    ] {
        let folder = Folder::new().with("a.ron", WIN.replace(right, wrong));
        let (status, _, err) = folder.run("replay a.ron", "");
        assert_eq!(status, 1);
        assert_has(&err, &[message]);
    }
}

#[test]
fn coverage_is_listed_drawn_and_required() {
    let folder = Folder::new().with("win.ron", WIN);
    let (status, out, _) = folder.run("replay win.ron --coverage --draw out.svg", "");
    assert_eq!((status, out.lines().last()), (0, Some("1 passed, 0 failed")));
    assert_has(&out, &["4 of 17 transitions", "never took Playing.Check: always [board_full]"]);
    assert_has(&folder.read("out.svg"), &["tc-final tc-covered", "tc-final tc-missed"]);
    assert_eq!(folder.run("replay win.ron --require-coverage", "").0, 1);
}

#[test]
fn without_the_transition_for_a_line_the_winning_script_fails() {
    let chart = shipped("charts/quarto.ron");
    let cut: Vec<&str> =
        chart.lines().filter(|line| !line.contains("(guard: \"line_made")).collect();
    let folder =
        Folder::new().with("win.ron", WIN).with("a.ron", &chart).with("b.ron", cut.join("\n"));
    assert_eq!(folder.run("replay win.ron --chart a.ron", "").0, 0);
    let (status, _, err) = folder.run("replay win.ron --chart b.ron", "");
    assert_eq!(status, 1);
    assert_has(&err, &["expected: End", "actual:   Playing.SelectPiece"]);
}

#[test]
fn a_failure_stands_when_nobody_reads_the_output() {
    let folder = Folder::new().with("a.ron", WIN.replace("Won(1)", "Drawn"));
    let mut child = folder.spawn("replay a.ron");
    drop((child.stdout.take(), child.stderr.take()));
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[test]
fn a_step_that_checks_nothing_passes_with_a_warning_unless_those_are_denied() {
    let script = |steps| format!("Replay(format: 1, game: \"quarto\", steps: [\n{steps}])");
    let twice = r#"options: {"lines": "quadri", "lines": "classic"}, steps"#;
    for (script, warning) in [
        (script(""), "a.ron: it has no steps"),
        (script("Expect()"), "a.ron:2: `Expect()` checks nothing"),
        (script("Expect(outcome: None)"), "a.ron:2: `outcome: None` checks nothing"),
        (script("Expect(seat: 1, through: [])"), "`through: []` checks nothing"),
        (
            script(r#"Play("TDRH"), ExpectView(has: {"held": "SLQF", "held": "TDRH"})"#),
            "`held` twice",
        ),
        (script(r#"Play("TDRH"), Reject(play: "a11")"#), "`a11` is no move of this game"),
        (script(r#"Reject(play: "a1", reason: "")"#), "any reason passes"),
        (script(r#"Play("TDRH")"#).replace("steps", twice), "`lines` is given twice"),
    ] {
        let folder = Folder::new().with("a.ron", &script);
        for (flag, expected) in [("", 0), (" --deny-warnings", 1)] {
            let (status, _, err) = folder.run(&format!("replay a.ron{flag}"), "");
            assert_eq!(status, expected, "{script}\n{err}");
            assert_has(&err, &[warning]);
        }
    }
    let meant = script(r#"Play("TDRH"), Reject(play: "a11", reason: "not a move")"#);
    let folder = Folder::new().with("a.ron", meant).with("b.ron", WIN);
    assert_eq!(folder.run("replay a.ron b.ron --deny-warnings", "").0, 0);
}

#[test]
fn changes_to_the_chart_that_no_script_notices_are_listed_by_their_line() {
    let folder = Folder::new().with("win.ron", WIN);
    let (status, out, _) = folder.run("replay win.ron --mutate", "");
    assert_eq!(status, 0);
    assert_has(
        &out,
        &["quarto.ron:29: not caught: cut `always [board_full]", "drop the action `concede`"],
    );
    assert!(!out.contains("square_free") && !out.contains("put_piece"), "{out}");
    assert_eq!(folder.run("replay win.ron --mutate --deny-warnings", "").0, 1);
}

#[test]
fn the_shipped_scripts_have_no_warning_and_catch_every_change_that_alters_play() {
    let games = std::fs::read_dir(checkout("crates/games")).unwrap();
    let folders =
        games.map(|game| game.unwrap().path().join("replays")).filter(|path| path.is_dir());
    let mut missed = Vec::new();
    for replays in folders {
        let output = std::process::Command::new(BINARY)
            .args(["replay", "--mutate"])
            .arg(&replays)
            .output()
            .unwrap();
        assert_eq!(
            (output.status.code(), &*String::from_utf8_lossy(&output.stderr)),
            (Some(0), "")
        );
        let out = String::from_utf8_lossy(&output.stdout);
        assert_has(&out, &["the scripts catch"]);
        missed.extend(
            out.lines().filter_map(|line| Some(line.split_once("not caught: ")?.1.to_owned())),
        );
    }
    missed.retain(|change| !ALIKE.contains(&change.as_str()));
    assert_eq!(missed, [""; 0]);
}

/// Changes after which every game goes as before.
const ALIKE: [&str; 5] = [
    // In Merels, a seat with a man to remove has three men or more.
    "try `always [two_men_left] / lose` before `always [removal_due]`",
    // Only the very last placement can take a seventh man, and `Moving` then ends the game.
    "cut `always [two_men_left] / lose`",
    "try `always [all_placed]` before `always [two_men_left] / lose`",
    // Two men are never blocked, and a blocked position cannot have come up before.
    "try `always [blocked] / lose` before `always [two_men_left] / lose`",
    "try `always [third_repetition]` before `always [blocked] / lose`",
];
