//! The line protocol.

use std::io::{BufRead, BufReader, Write};

use serde_json::{Value, json};

use crate::folder::{Folder, assert_has};

fn answers(input: impl AsRef<[u8]>) -> Vec<Value> {
    let (status, out, err) = Folder::new().run("engine", input);
    assert_eq!((status, &*err), (0, ""));
    out.lines().map(|line| serde_json::from_str(line).expect(line)).collect()
}

#[test]
fn a_game_is_played_to_its_result_and_undone() {
    let all = answers("\u{FEFF}new quarto\r\nplay tdrh A1 TDRF b1 TDQH c1 TDQF\r\nplay d1\r\nundo");
    let end = json!({"ok": true, "seat": null, "to_act": [], "state": ["End.Won"], "legal": [], "result": {"winner": 1}});
    assert_eq!((&all[2], &all[3]), (&end, &all[1]));
}

#[test]
fn a_failure_names_its_cause_and_changes_nothing() {
    let many = format!("play{}", " a1".repeat(100_001));
    let long = "x".repeat(8 * 1024 * 1024 + 1);
    let failures: [(&[u8], &str); 12] = [
        (b"play a1 SLQF a1", "token 3: `a1` is refused: that square is taken"),
        (b"play resign:2", "the seats are 0 to 1"),
        (b"new chess", "the games are quarto"),
        (b"new squares", "quarto with the option lines=squares"),
        (b"new merels draws=maybe", "on or off"),
        (b"new merels seed=-1", "a whole number"),
        (b"think nobody", "unknown bot"),
        (b"view 2", "the seats are 0 to 1"),
        (b"", "the line is empty"),
        (b"play \xFF", "not UTF-8"),
        (many.as_bytes(), "limit of 100,000 tokens"),
        (long.as_bytes(), "limit of 8 MiB"),
    ];
    let lines = failures.map(|(line, _)| [line, b"\nstatus\n"].concat()).concat();
    let all = answers([b"new quarto\nplay TDRH\n", &*lines].concat());
    assert_eq!(all.len(), 2 + 2 * failures.len());
    for (pair, (_, cause)) in all[2..].chunks(2).zip(failures) {
        assert_eq!((&pair[0]["ok"], &pair[1]), (&json!(false), &all[1]));
        assert_has(pair[0]["error"].as_str().unwrap(), &[cause]);
    }
}

#[test]
fn think_names_a_legal_move_and_plays_nothing() {
    for game in ["quarto", "merels", "quoridor", "thirteen"] {
        let all = answers(format!("new {game}\nthink mcts iterations=20\nstatus\nperft 1"));
        let legal = all[0]["legal"].as_array().unwrap();
        assert!(legal.contains(&all[1]["move"]), "{}", all[1]);
        assert_eq!((&all[2], &all[3]["count"]), (&all[0], &json!(legal.len())));
    }
}

#[test]
fn a_view_holds_no_card_of_another_seat() {
    let all = answers("new thirteen seed=7\nview 0\nview 1");
    let hand = all[1]["view"]["hand"].as_array().unwrap();
    assert_eq!(hand.len(), 13);
    assert!(hand.iter().all(|card| !all[2].to_string().contains(&card.to_string())));
}

#[test]
fn each_answer_is_flushed_and_a_closed_pipe_ends_it_quietly() {
    let folder = Folder::new();
    let mut child = folder.spawn("engine");
    let mut input = child.stdin.take().unwrap();
    writeln!(input, "new merels").unwrap();
    let answer = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    assert_has(&answer, &["Playing.Placing.Place"]);
    while writeln!(input, "status").is_ok() {}
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}
