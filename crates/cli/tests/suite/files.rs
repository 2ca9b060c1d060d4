//! No command loses a file, or lets a name give orders to the terminal.

use crate::folder::{Folder, assert_has, shipped, tokens};

const QUARTO: &str = r#"Replay(format: 1, game: "quarto", steps: [Play("TDRH a1")])"#;

fn files() -> [(&'static str, String); 3] {
    let chart = shipped("charts/quarto.ron");
    [("list.txt", "e2 e8".into()), ("quarto.ron", QUARTO.into()), ("chart.ron", chart)]
}

fn folder() -> Folder {
    files().into_iter().fold(Folder::new(), |folder, (name, text)| folder.with(name, text))
}

#[track_caller]
fn assert_untouched(folder: &Folder) {
    files().into_iter().for_each(|(name, text)| assert_eq!(folder.read(name), text));
}

#[test]
fn a_file_of_another_kind_or_another_game_is_not_replaced() {
    let folder = folder();
    for (line, why) in [
        ("import quoridor list.txt -o ./list.txt", "is what is being imported"),
        ("import quarto quarto.ron -o quarto.ron", "is what is being imported"),
        ("import quoridor list.txt -o chart.ron", "is no saved game"),
        ("import quoridor list.txt -o quarto.ron", "is a saved game of quarto"),
        ("play quoridor --resume list.txt --save list.txt", "is no saved game"),
        ("play merels --save quarto.ron", "is a saved game of quarto"),
        ("export merels --to ron -o quarto.ron", "is a saved game"),
    ] {
        let (status, out, err) = folder.run(line, "");
        assert_eq!((status, &*out), (1, ""), "{line}");
        assert_has(&err, &[why]);
    }
    assert_has(&folder.run("play merels", "save quarto.ron").2, &["is a saved game of quarto"]);
    assert_untouched(&folder);
}

#[test]
fn a_save_replaces_another_of_its_game() {
    let folder = folder();
    assert_eq!(folder.run("import quarto - -o quarto.ron", "SLQF b2").0, 0);
    assert_eq!(tokens(&folder.read("quarto.ron")), "SLQF b2");
}

#[test]
fn a_game_that_cannot_be_saved_does_not_start() {
    let (status, out, err) = Folder::new().run("play merels --save nodir/x.ron", "a1");
    assert_eq!((status, &*out), (1, ""));
    assert_has(&err, &["nodir/x.ron: cannot write it"]);
}

#[cfg(unix)]
fn shell(folder: &Folder, script: &str) -> std::process::Output {
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", script, crate::folder::BINARY]).current_dir(folder.path());
    shell.output().expect("the shell runs")
}

#[test]
#[cfg(unix)]
fn a_write_that_fails_or_is_killed_leaves_the_old_file() {
    let folder = folder();
    for line in ["play quarto --save quarto.ron", "export merels --to ron -o chart.ron"] {
        // Passing the limit kills the writer, unless it ignores that signal.
        let run =
            |first| shell(&folder, &format!("{first} ulimit -c 0; ulimit -f 0; \"$0\" {line}"));
        assert!(!run("").status.success());
        assert_eq!(run("trap '' XFSZ;").status.code(), Some(1));
    }
    assert_untouched(&folder);
}

#[test]
#[cfg(unix)]
fn standard_output_can_be_named_as_a_file_wherever_it_leads() {
    let folder = folder();
    let import = "\"$0\" import quoridor list.txt -o /dev/stdout";
    let piped = shell(&folder, &format!("echo first > log; {import} >> log; {import}")).stdout;
    assert_eq!(folder.read("log"), format!("first\n{}", String::from_utf8_lossy(&piped)));
    assert_eq!(tokens(&folder.read("log")), "e2 e8");
}

#[test]
#[cfg(unix)]
fn control_characters_in_names_are_spelled_out() {
    let chart =
        r#"{"initial": "a\u009b", "states": {"a\u009b": {"initial": "b", "states": {"b": {}}}}}"#;
    let script = r#"Replay(format: 1, game: "\u{1b}[2J", steps: [])"#;
    let folder = folder().with("odd.json", chart).with("\x1b[2J.ron", script);
    for line in [
        "simulate odd.json",
        "replay \x1b[2J.ron",
        "check \x1b[2J.ron",
        "explore quarto --chart \x1b[2J.ron",
        "play --resume \x1b[2J.ron",
        "export odd.json --to svg --fold \x1b[2J",
        "export odd.json --to \u{9b}2J",
    ] {
        let (_, out, err) = folder.run(line, r#"{"start":true}"#);
        let all = out + &err;
        assert!(all.contains("\\u00") && !all.contains(['\x1b', '\u{9b}']), "{line:?}: {all:?}");
    }
    let answer = folder.run("simulate odd.json", r#"{"start":true}"#).1;
    assert_eq!(
        serde_json::from_str::<serde_json::Value>(&answer).unwrap()["active"][0],
        "a\u{9b}.b"
    );
}
