//! `replay`, its coverage and its reports.

use crate::folder::{Folder, assert_has, shipped};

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
    assert_has(&out, &["5 of 18 transitions", "never took Playing.Check: always [board_full]"]);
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
