//! Help, completions and wrong usage.

use crate::folder::{Folder, assert_has, shipped};

fn commands() -> Vec<String> {
    let (_, help, _) = Folder::new().run("--help", "");
    let list = help.lines().skip_while(|&line| line != "Commands:").skip(1);
    let names = list.map_while(|line| line.split_whitespace().next());
    names.filter(|&name| name != "help").map(str::to_owned).collect()
}

#[test]
fn every_command_has_examples_and_is_in_the_manual() {
    let (commands, manual) = (commands(), shipped("docs/command.md"));
    assert!(commands.iter().any(|command| command == "completions"), "{commands:?}");
    for command in commands {
        let (status, help, _) = Folder::new().run(&format!("{command} --help"), "");
        let examples = help.split_once("\nExample").unwrap_or_default().1;
        assert!(status == 0 && !examples.contains("GAME"), "{help}");
        assert_has(examples, &[&format!("turnchart {command}")]);
        assert_has(&manual, &[&format!("`{command}")]);
    }
}

#[test]
fn help_lists_the_games_with_their_options_and_bots() {
    let (_, help, _) = Folder::new().run("play --help", "");
    assert_has(&help, &["thirteen, 4 seats", "lines=classic|squares|quadri|...", "greedy"]);
}

#[test]
fn completions_know_the_commands_flags_and_games() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let (status, script, _) = Folder::new().run(&format!("completions {shell}"), "");
        assert_eq!(status, 0);
        assert_has(&script, &["explore", "deny-warnings"]);
    }
    assert_has(&Folder::new().run("completions bash", "").1, &["quarto merels"]);
}

#[test]
fn wrong_usage_exits_with_2_and_bad_input_with_1() {
    for (line, expected) in [
        ("fly", 2),
        ("play", 2),
        ("replay", 2),
        ("explore quarto --games many", 2),
        ("completions tcsh", 2),
        ("play chess", 1),
        ("play quarto --seats human,bob", 1),
        ("explore quarto --option colour=red", 1),
    ] {
        let (status, out, err) = Folder::new().run(line, "");
        assert_eq!((status, &*out, err.starts_with("error: ")), (expected, "", true), "{line}");
    }
}
