//! Reading, running and writing scripts.

use turnchart_chart::text;
use turnchart_game::{Match, Outcome, Seat, Setup};
use turnchart_testing::{Coverage, Record, Script, ScriptError};

use crate::race::{RACE, adds_one, start};

const SAMPLE: &str = include_str!("../data/format-1.ron");

fn run(text: &str) -> Result<Match, ScriptError> {
    Script::parse("test.ron", text)?.run(RACE, &adds_one)
}

/// A script whose steps start on line 2.
fn with_steps(steps: &str) -> String {
    format!("Replay(format: 1, game: \"race\", steps: [\n{steps}\n])")
}

fn failure(text: &str) -> String {
    run(text).err().expect(text).to_string()
}

#[test]
fn the_stored_sample_of_format_1_still_passes() {
    assert_eq!(run(SAMPLE).unwrap().outcome(), Some(Outcome::Won(Seat::new(0))));
}

#[test]
fn every_kind_of_step_is_written_as_it_is_read() {
    let written = Script::parse("sample", SAMPLE).unwrap().to_string();
    assert_eq!(run(&written).unwrap().log(), run(SAMPLE).unwrap().log());
    assert_eq!(Script::parse("again", &written).unwrap().to_string(), written);
    assert_eq!(written.lines().count(), SAMPLE.lines().count(), "`rules` for the comment");
}

#[test]
fn crlf_a_byte_order_mark_and_utf_16_read_like_clean_text() {
    let windows = format!("\u{FEFF}{}", SAMPLE.replace('\n', "\r\n"));
    let utf_16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for text in [windows.clone(), text::decode(&utf_16).unwrap()] {
        assert_eq!(run(&text).unwrap().log(), run(SAMPLE).unwrap().log());
    }
}

#[test]
fn every_check_can_fail_and_says_why() {
    let cases = [
        (r#"Expect(state: "End")"#, "expected: End\n  actual:   Playing.Turn.HumanTurn"),
        (r#"Expect(state: "Playing.Tur")"#, "no state `Playing.Tur`; did you mean `Playing.Turn`?"),
        (r#"Expect(state: "HumanTurn")"#, "did you mean `Playing.Turn.HumanTurn`?"),
        (r#"Expect(state: "")"#, "no state ``"),
        ("Expect(seat: 1)", "expected: seat 1\n  actual:   seat 0"),
        ("Expect(legal: 2)", "expected: 2\n  actual:   3 [+1 +2 +3]"),
        (r#"Expect(legal: ["+1", "+2", "+4"])"#, "not legal [+4], not listed [+3]"),
        ("Expect(outcome: Drawn)", "the game is not over"),
        (r#"Play("resign"), Expect(outcome: Won(0))"#, "expected: Won(0)\n  actual:   Won(1)"),
        (
            r#"Play("+1"), Expect(through: ["Playing.Turn", "Playing.Check"])"#,
            "`Playing.Check` in that order",
        ),
        (r#"Play("+1"), Wait(1), Expect(through: ["Playing.Check"])"#, "did not pass through"),
        (r#"ExpectView(has: { "count": 1 })"#, "`view.count` differs"),
        (r#"ExpectView(has: { "cuont": 0 })"#, "`view` has no `cuont`"),
        (r#"ExpectView(seat: 2, has: { "count": 0 })"#, "the seats are 0 to 1"),
        ("ExpectView(has: {})", "checks nothing"),
        (r#"Reject(play: "+1")"#, "`+1` should have been refused"),
        (r#"Reject(play: "+4", reason: "taken")"#, "expected: taken\n  actual:   add one to three"),
        (r#"Reject(play: "+1 +2")"#, "takes one token"),
        ("BotMoves()", "seat 0 is a person's"),
        (
            r#"HandOver(seat: 0, to: "random"), BotMoves(plays: "+2")"#,
            "expected: +2\n  actual:   +1",
        ),
        (r#"HandOver(seat: 0, to: "random"), BotFails, BotFails"#, "after `BotFails`, `Retry`"),
        ("Retry", "no bot has failed"),
        ("Undo(1)", "cannot undo 1 tokens"),
        ("Expect(leagl: 3)", "unknown field `leagl`; did you mean `legal`?"),
        (r#"Paly("+1")"#, "unknown step `Paly`; did you mean `Play`?"),
        ("Expect(legal: true)", "the number of legal moves"),
    ];
    for (steps, part) in cases {
        let error = failure(&with_steps(steps));
        assert!(error.starts_with("test.ron:2: ") && error.contains(part), "{steps}\n{error}");
    }
}

#[test]
fn a_refused_token_is_named_with_its_own_line_its_number_and_the_board() {
    let error = failure(&with_steps("Play(\"+1\"), // a \"comment\"\nPlay(\"+1\n+2\n+9 +1\"),"));
    assert!(error.starts_with("test.ron:5: move 4: `+9` is refused: add one to three"), "{error}");
    assert!(error.contains("active:   Playing.Turn.HumanTurn") && error.contains(r#""count":4"#));
}

#[test]
fn a_script_that_cannot_start_says_why() {
    let long = with_steps(&format!("Play(\"{}\")", "+1 ".repeat(100_001)));
    let cases = [
        (
            r#"Replay(clock: 5, format: 2, game: "race", steps: [Dance(on: 1)])"#,
            "format 2, which is newer",
        ),
        (r#"Replay(format: 2, game: "race", steps: [])"#, "format 2, which is newer"),
        (r#"Replay(format: 1, game: "race", sead: 1, steps: [])"#, "did you mean `seed`?"),
        ("Replay(format: 1,\ngame: \"chess\", steps: [])", "test.ron:2: this script is for chess"),
        (
            r#"Replay(format: 1, game: "race", options: { "gaol": "1" }, steps: [])"#,
            "unknown option `gaol`",
        ),
        (r#"Replay(format: 1, game: "race", seats: ["human"], steps: [])"#, "2 seats, not 1"),
        (r#"Chart(format: 1, id: "Race")"#, "no replay script"),
        ("", "no replay script"),
        (&long, "limit of 100,000 tokens"),
    ];
    for (text, part) in cases {
        assert!(failure(text).contains(part), "{}", failure(text));
    }
}

#[test]
fn no_cut_of_a_script_panics() {
    let cuts = (0..SAMPLE.len() - 2).filter(|&at| SAMPLE.is_char_boundary(at));
    assert!(cuts.into_iter().all(|at| run(&SAMPLE[..at]).is_err()));
}

#[test]
fn a_saved_game_has_expectations_that_hold_it_to_its_moves() {
    let setup = Setup::default().option("goal", "20").option("bug", "\"\\\n").seed(u64::MAX);
    let mut game = start(setup.seats(["random", "human"]));
    game.apply_all(["+2"; 10]).unwrap();
    let saved = Script::of(&game).to_string();
    let replayed = run(&saved).unwrap();
    assert_eq!((replayed.setup(), replayed.log()), (game.setup(), game.log()));
    assert!(saved.contains(r#"Expect(state: "Playing.Turn", seat: 0, legal: 3)"#), "{saved}");
    assert!(failure(&saved.replacen("+2", "+1", 1)).contains("expected: End"));
}

#[test]
fn a_failing_script_still_opens() {
    let text = with_steps(
        r#"Play("+1"), Expect(seat: 0), Play("+2 +3"), Undo(1), BotMoves(), Play("+1")"#,
    );
    let record = Record::read(RACE, Setup::default(), "test.ron", &text).unwrap();
    assert_eq!(record.tokens, ["+1", "+2"]);
    assert!(record.notes[0].contains("other rules: at line 2"), "{:?}", record.notes);
    assert_eq!(record.notes[1..], ["Opened up to line 2, where a bot is to choose."]);
}

#[test]
fn coverage_names_what_no_script_reached() {
    let mut coverage = Coverage::default();
    let script = Script::parse("sample", SAMPLE).unwrap();
    script.run_on(script.start(RACE).unwrap(), &adds_one, Some(&mut coverage)).unwrap();
    let report = coverage.report(&RACE.chart().unwrap());
    let lines: Vec<&str> = report.lines().collect();
    assert_eq!((lines[0], lines.len()), ("Race: 9 of 9 states, 7 of 9 transitions", 3));
    assert!(
        report.contains("race.ron:10: never took Playing: Resign / concede -> End"),
        "{report}"
    );
}
