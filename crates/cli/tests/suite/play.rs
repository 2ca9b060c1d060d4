//! `play`, through pipes.

use crate::folder::{Folder, assert_has, tokens};

#[test]
fn bots_play_every_game_to_its_end_and_the_saved_game_replays() {
    for (game, seats) in [
        ("quarto", "owl,panda"),
        ("merels", "random,random"),
        ("quoridor", "bot2,bot0"),
        ("thirteen", "greedy,random,greedy,random"),
    ] {
        let folder = Folder::new();
        let (status, out, err) =
            folder.run(&format!("play {game} --seats {seats} --seed 1 --save a.ron"), "");
        assert_eq!((status, &*err, out.contains('\x1b')), (0, "", false));
        assert_has(&folder.read("a.ron"), &["outcome:"]);
        assert_eq!(folder.run("replay a.ron", "").0, 0);
    }
}

#[test]
fn a_game_is_undone_saved_and_resumed() {
    let folder = Folder::new();
    let typed = "e2\ne5\ne3h\nundo\nsave a.ron\nquit\ne1\n";
    let (status, _, err) = folder.run("play quoridor --seats human,bot0", typed);
    assert_eq!((status, &*tokens(&folder.read("a.ron"))), (0, "e2 e8"));
    assert_has(&err, &["`e5` is refused: that is too far"]);
    let (_, out, _) = folder.run("play --resume a.ron --save a.ron", "e3\nresign\n");
    assert_eq!(tokens(&folder.read("a.ron")), "e2 e8 e3 e7 resign:0");
    assert_has(&out, &["wins. The loser resigned."]);
}

#[test]
fn saving_replaces_no_other_kind_of_file() {
    let folder = Folder::new().with("notes.txt", "mine");
    assert_has(&folder.run("play merels", "save notes.txt").2, &["is no saved game"]);
    assert_eq!(folder.run("play merels --save notes.txt", "").0, 1);
    assert_eq!(folder.read("notes.txt"), "mine");
}

#[test]
fn cards_may_be_typed_with_spaces() {
    let folder = Folder::new();
    folder.run("play thirteen --seed 1 --save a.ron", "3h 3s\n8♠, 8♥\n");
    assert_eq!(tokens(&folder.read("a.ron")), "3S,3H 8S,8H");
}

#[test]
fn colours_follow_the_terminal_and_leave_the_text_as_it_is() {
    let board = |settings: &str| Folder::new().run(&format!("{settings} play quarto"), "TDRH a1").1;
    let plain = board("CLICOLOR_FORCE=1 NO_COLOR=1");
    assert_eq!(board("COLORTERM=truecolor"), plain);
    for (terminal, has, lacks) in [
        ("COLORTERM=truecolor", "[48;2;", "8;5;"),
        ("TERM=xterm-256color", "[48;5;", "8;2;"),
        ("TERM=xterm", "[43m", "8;"),
    ] {
        let coloured = board(&format!("CLICOLOR_FORCE=1 {terminal}"));
        assert!(coloured.contains(has) && !coloured.contains(lacks), "{terminal}");
        let mut pieces = coloured.split('\x1b');
        let first = pieces.next().into_iter();
        let text: String =
            first.chain(pieces.map(|rest| rest.split_once('m').unwrap().1)).collect();
        assert_eq!(text.split_whitespace().collect::<String>(), plain.replace([' ', '\n'], ""));
    }
}
