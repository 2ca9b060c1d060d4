//! `import`, on the shipped games' lists.

use crate::folder::{Folder, assert_has, tokens};

const THIRTEEN: &str = "thirteen --option hands=3S,3C,4S,5S,6S,7S,8S,9S,TS,JS,QS,KS,AS/\
    3D,3H,4C,5C,6C,7C,8C,9C,TC,JC,QC,KC,AC/4D,5D,6D,7D,8D,9D,TD,JD,QD,KD,AD,2S,2C/\
    4H,5H,6H,7H,8H,9H,TH,JH,QH,KH,AH,2D,2H";

fn import(game: &str, list: impl AsRef<[u8]>) -> (i32, String, String) {
    Folder::new().run(&format!("import {game} -"), list)
}

#[test]
fn a_list_becomes_a_script_that_passes() {
    let pairs = "3S,3C 3D,3H pass pass";
    let mill = "a7 b6 d7 d6 g7 xb6";
    let lists: [(&str, &[u8], &str); 10] = [
        ("quarto", b"[Event \"Final\"]\r\n1. tdrh, A1 {fine}\r\n2) SLQF; b2 *", "TDRH a1 SLQF b2"),
        ("merels", b"Club night\n1. 1 4 2. 2 5 3. 3x4 1-0", mill),
        ("merels", b"1\ta7\tb6\n2\td7\td6\n3\tg7 x b6", mill),
        ("merels", b"Z\xFCrich\na7 b6 d7 d6 g7\xD7b6 1\x960", mill),
        ("quoridor", b"e8 e2 e3h", "e2 e8 e6h"),
        (THIRTEEN, "3♠ 4♣ 10♦".as_bytes(), "3S 4C TD"),
        (THIRTEEN, "3♠3♣ 3♦3♥ pass pass".as_bytes(), pairs),
        (THIRTEEN, b"3S, 3C; 3D, 3H; pass; pass", pairs),
        (THIRTEEN, b"3S 3C\n3D 3H\npass\npass", pairs),
        (THIRTEEN, b"3S,3C,3D,3H\npass,pass,0-1", pairs),
    ];
    for (game, list, expected) in lists {
        let (status, script, err) = import(game, list);
        assert_eq!((status, &*tokens(&script)), (0, expected), "{err}");
        assert_eq!(Folder::new().with("a.ron", script).run("replay a.ron", "").0, 0);
    }
}

#[test]
fn what_is_converted_or_in_doubt_is_noted() {
    assert_has(&import("quoridor", "e8 e2").2, &["from the other side"]);
    assert_has(&import("quoridor", "e3h").2, &["either way", "--option ranks=flipped"]);
    assert_has(&import("merels", "resign 1-0").2, &["end otherwise: Player 2 wins"]);
    assert_eq!(import("merels", "resign 0-1").2, "");
}

#[test]
fn a_bad_list_writes_nothing() {
    let folder = Folder::new().with("list.txt", "a1 a4\nd1 a1").with("kept.ron", "kept");
    let (status, _, err) = folder.run("import merels list.txt -o kept.ron", "");
    assert_eq!((status, &*folder.read("kept.ron")), (1, "kept"));
    assert_has(&err, &["list.txt:2: move 4: `a1` is refused: that point is taken"]);
    assert_has(&import(THIRTEEN, "3S,4C").2, &["move 1: `3S,4C` is refused"]);
    assert_has(&import(THIRTEEN, "3S,3C,3C").2, &["a card is named twice"]);
    assert_eq!(folder.run("import merels", "").0, 2);
}

#[test]
fn a_file_of_many_games_is_chosen_from_or_imported_whole() {
    let season =
        "[Event \"One\"]\n1. d2 f4\n[Event \"Two\"]\n1. d6 d6\n[Event \"Three\"]\n1. d6 b4";
    let folder = Folder::new().with("season.txt", season);
    let (status, _, err) = folder.run("import merels season.txt", "");
    assert_eq!(status, 1);
    assert_has(&err, &["holds 3 games", "--number", "3  line 5: Three"]);
    assert_eq!(tokens(&folder.run("import merels season.txt --number 3", "").1), "d6 b4");
    assert_eq!(folder.run("import merels season.txt --number 4", "").0, 1);

    let (status, _, err) = folder.run("import merels season.txt -o all/", "");
    assert_eq!(status, 1);
    assert_has(&err, &["game 2 is left out", "season.txt:4:", "2 imported, 1 failed"]);
    let lists = folder.run("moves all", "").1;
    assert_has(&lists, &["[Game \"merels\"]", "1. d2 f4\n*\n", "1. d6 b4\n*\n"]);
    assert_eq!(folder.run("import merels - --number 2", lists).1, folder.read("all/game-3.ron"));
}
