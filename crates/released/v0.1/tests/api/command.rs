//! The tutorial's own command.

use std::io::Write;
use std::process::{Command, Stdio};

#[test]
fn a_games_own_binary_has_every_command() {
    for (line, input, wanted) in [
        ("play --seed 3 --seats human,casual --ms 5 --pause 0", "blue\n", "The die shows"),
        ("replay replays --coverage", "", "1 passed, 0 failed"),
        ("import - --seed 3", "1. blue green", r#"Play("blue green")"#),
        ("explore --games 5 --seed 1", "", "no faults"),
        ("arena --bots mcts,random --games 2 --iterations 5 --json", "", r#""wins":["#),
        ("check rules/chart.ron --deny-warnings", "", "ok"),
        ("export dark-horse --to svg", "", r#"data-path="Rein""#),
        ("simulate dark-horse", r#"{"start":true}"#, r#""active":["Spur.HumanTurn"]"#),
        ("engine", "new dark-horse seed=3\nplay blue\nview 0\n", r#""bets":["blue",null]"#),
        ("completions bash", "", "replay"),
    ] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_released-command"));
        command.args(line.split(' ')).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        let text = String::from_utf8_lossy(&output.stdout);
        assert!(output.status.success() && text.contains(wanted), "{line}:\n{text}");
    }
}
