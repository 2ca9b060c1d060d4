//! `arena`, with the shipped bots and with outside programs.

use serde_json::{Value, json};

use crate::folder::{BINARY, Folder, assert_has, tokens};

/// The JSON of a match without forfeits.
fn arena(folder: &Folder, arguments: &str) -> Value {
    let (status, out, err) = folder.run(&format!("arena --json {arguments}"), "");
    assert_eq!(status, 0, "{err}");
    out.parse().expect("JSON")
}

/// The scripts that were saved to `name`, in the order of the games.
fn saved(folder: &Folder, name: &str) -> Vec<String> {
    let entries = folder.path().join(name).read_dir().expect("the folder");
    let mut files: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
    files.sort();
    files.iter().map(|file| std::fs::read_to_string(file).expect("a script")).collect()
}

#[test]
fn wins_follow_the_order_of_the_bots_whatever_their_seats() {
    let folder = Folder::new();
    let json = arena(&folder, "quoridor --bots random,bot2 --games 6 --ms 0");
    assert_eq!((&json["wins"], &json["draws"]), (&json!([0, 6]), &json!(0)));
    let (_, table, _) = folder.run("arena quoridor --bots BOT2,random --games 6", "");
    assert_has(&table, &["bot2         6       0       0  100.0%  61.0% to 100.0%"]);
}

#[test]
fn a_seed_and_iterations_give_the_same_games_on_any_number_of_threads() {
    let folder = Folder::new();
    let run = |name: &str, more: &str| {
        let line = format!("merels --bots club,mcts --games 4 --iterations 4 --save {name} {more}");
        (arena(&folder, &line), saved(&folder, name))
    };
    let one = run("one", "--threads 1");
    assert_eq!(one, run("three", "--threads 3"));
    assert_ne!(one.1, run("other", "--seed 9").1);
    let openings: Vec<String> = one.1.iter().map(|script| tokens(script)[..5].to_owned()).collect();
    assert!(openings[0] == openings[1] && openings[1] != openings[2] && openings[2] == openings[3]);
    assert_has(&folder.run("replay one", "").1, &["4 passed, 0 failed"]);
}

#[test]
fn each_bot_plays_each_deal_from_each_seat() {
    let folder = Folder::new();
    let json = arena(
        &folder,
        "thirteen --bots master,greedy,random,mcts --games 4 --iterations 0 --seed 5 --save games",
    );
    assert_eq!(json["wins"].as_array().unwrap().iter().flat_map(Value::as_u64).sum::<u64>(), 4);
    let seatings = [
        "master, greedy, random, mcts",
        "mcts, master, greedy, random",
        "random, mcts, master, greedy",
        "greedy, random, mcts, master",
    ];
    for (script, seating) in saved(&folder, "games").iter().zip(seatings) {
        assert_has(script, &[seating, "seed: 5,"]);
    }
}

#[test]
fn mistakes_are_named_before_any_game_is_played() {
    let folder = Folder::new().with("old/merels-0-002.ron", "mine");
    for (line, expected, message) in [
        (
            "quoridor --bots master,bot9",
            1,
            "unknown bot `bot9`; quoridor has beginner, casual, club, expert, master, bot0",
        ),
        (
            "quoridor --bots bot0,bot0,bot0",
            1,
            "quoridor has 2 or 4 seats, so --bots takes 2 or 4 names, not 3",
        ),
        ("thirteen --bots greedy,greedy --option players=3", 1, "is 3, but 2 seats"),
        ("merels --bots mcts,mcts --tokens 100001", 2, "--tokens"),
        ("merels --bots mcts,mcts --option draws=few", 1, "on or off"),
        ("merels --bots mcts,mcts --save old", 1, "merels-0-002.ron: it is there already"),
        ("merels --bots mcts,engine:x -- ./absent", 1, "cannot start `./absent`"),
        ("merels --bots mcts,engine:x", 2, "name the outside program last"),
        ("merels --bots mcts,mcts -- ./absent", 2, "the program has no seat"),
        ("merels --bots mcts,mcts --games 0", 2, "--games"),
    ] {
        let (status, out, err) = folder.run(&format!("arena {line}"), "");
        assert_eq!((status, &*out), (expected, ""), "{line}");
        assert_has(&err, &[message]);
    }
    assert_eq!(saved(&folder, "old"), ["mine"]);
}

#[test]
fn the_engine_as_an_outside_program_plays_the_games_that_its_bots_play_inside() {
    let folder = Folder::new();
    let binary = folder.path().join("other").with_extension(std::env::consts::EXE_EXTENSION);
    std::fs::hard_link(BINARY, &binary)
        .or_else(|_| std::fs::copy(BINARY, &binary).map(drop))
        .unwrap();
    for (game, others) in [
        ("merels --option draws=off", "club"),
        ("thirteen", "greedy,random"),
        ("hearts --option until=hand", "careful,careful,random"),
    ] {
        let play = |name: &str, bot: &str, program: &str| {
            let name = format!("{}-{name}", &game[..6]);
            let line =
                format!("{game} --games 4 --iterations 3 --seed 3 --grace 60000 --save {name}");
            let json = arena(&folder, &format!("{line} --bots {bot},{others}{program}"));
            (
                json["wins"].clone(),
                saved(&folder, &name).iter().map(|script| tokens(script)).collect::<Vec<_>>(),
            )
        };
        assert_eq!(play("in", "mcts", ""), play("out", "engine:mcts", " -- ./other engine"));
    }
}

/// A program that accepts everything, and does this when it is to think.
#[cfg(unix)]
fn mock(thinks: &str) -> Folder {
    let script = format!(
        "while read verb rest; do\n case $verb in think) {thinks};; *) echo '{{\"ok\":true}}';; esac\ndone"
    );
    Folder::new().with("mock.sh", script)
}

#[cfg(unix)]
#[test]
fn a_program_that_misbehaves_forfeits_and_the_match_goes_on() {
    let says = |token: &str| format!(r#"echo '{{"ok":true,"move":"{token}"}}'"#);
    for (thinks, grace, why) in [
        (&*says("d4"), 60_000, "its move `d4` is refused"),
        (&says("@done:x"), 60_000, "only time and the game itself"),
        (
            "echo oops >&2; exit 3",
            60_000,
            "it ended without answering `think` (exit status: 3): oops",
        ),
        ("exec sleep 600", 300, "within 301 ms"),
        ("exec yes", 60_000, "is not JSON: y"),
        (r#"echo '{"ok":true}'"#, 60_000, r#"has no "move""#),
        (r#"printf '%s\n' '{"ok":false,"error":"no\nway"}'"#, 60_000, "it refused `think`: no way"),
    ] {
        let folder = mock(thinks);
        let line = format!("arena merels --bots engine:x,random --games 4 --ms 1 --grace {grace}");
        let (status, out, err) =
            folder.run(&format!("{line} --json --save games -- sh mock.sh"), "");
        let json: Value = out.parse().unwrap();
        assert_eq!((status, &json["wins"], &json["forfeits"]), (1, &json!([0, 4]), &json!([4, 0])));
        assert_has(&err, &["game 4: engine:x forfeits", why, "engine:x forfeited 4 of 4 games"]);
        assert_has(&folder.run("replay games", "").1, &["4 passed"]);
    }
}

#[cfg(unix)]
#[test]
fn a_program_that_has_crashed_is_started_again_for_the_next_game() {
    let script = format!("[ -e ran ] || {{ touch ran; exit 1; }}\nexec '{BINARY}' engine");
    let line = "arena thirteen --bots engine:greedy,random,random,random --games 3 --threads 1 --grace 60000 --json -- sh mock.sh";
    let (status, out, _) = Folder::new().with("mock.sh", script).run(line, "");
    let json: Value = out.parse().unwrap();
    assert_eq!((status, &json["forfeits"], &json["draws"]), (1, &json!([1, 0, 0, 0]), &json!(1)));
    let total: f64 = json["scores"].as_array().unwrap().iter().flat_map(Value::as_f64).sum();
    assert!((total - 1.0).abs() < 1e-9, "{json}");
}
