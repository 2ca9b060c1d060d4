//! Links, on the shipped games.

use turnchart::game::Link;
use turnchart::prelude::*;

/// Links have no version number: a later release may add parts, and must read these as they are.
const SAMPLES: [(&str, usize); 4] = [
    ("#/quarto?seats=human,owl&seed=7&lines=quadri&moves=TDRH+a1", 2),
    ("#/merels?seats=human,human&seed=0&draws=off&moves=a7+b6+d7+d6+g7+xb6+resign:0", 7),
    ("#/quoridor?seats=bot2,human&seed=18446744073709551615&moves=e2+e3h", 2),
    ("#/thirteen?seats=human,greedy,greedy,greedy&seed=7&bombs=on&moves=3S+pass", 2),
];

fn open(url: &str) -> (Match, Vec<String>) {
    let link = Link::parse(url);
    let mut games = turnchart_games::ALL.iter().map(Playable::definition);
    let game = games.find(|game| game.name() == link.game).expect("the game is shipped");
    link.open(game).expect("a shipped game starts with its defaults")
}

#[test]
fn a_released_link_opens_whole_and_is_written_the_same() {
    for (link, tokens) in SAMPLES {
        let (game, faults) = open(link);
        assert_eq!((game.log().len(), faults), (tokens, vec![]), "{link}");
        assert_eq!(Link::of(&game).to_string(), link);
    }
}

#[test]
fn a_link_reads_the_same_however_it_is_escaped_ordered_or_capitalised() {
    let others = [
        "https://example.org/play/#/Quarto/?moves=tdrh%20A1&LINES=Quadri&seed=7&seats=Human%2COwl&",
        " #/quarto?seats=human,+owl&seed=7&lines=quadri&moves=TDRH++a1+ ",
    ];
    for other in others {
        let (game, faults) = open(other);
        assert_eq!(Link::of(&game).to_string().to_lowercase(), SAMPLES[0].0.to_lowercase());
        assert!(faults.is_empty(), "{faults:?}");
    }
}

#[test]
fn a_link_that_is_cut_anywhere_opens_up_to_there() {
    for (link, _) in SAMPLES {
        let whole = Link::parse(link).tokens;
        for cut in link.find('?').unwrap()..link.len() {
            let (game, _) = open(&link[..cut]);
            let sound = game.log().iter().zip(&whole).take_while(|(own, all)| own.token == **all);
            assert!(sound.count() + 1 >= game.log().len(), "{}", &link[..cut]);
        }
    }
}

#[test]
fn each_unsound_part_is_named_and_the_others_are_kept() {
    let (game, faults) = open("#/quarto?seats=human,nobody&utm=1&lines=squares&moves=TDRH+zz+a1");
    assert_eq!((game.log().len(), &*game.setup().options["lines"]), (1, "squares"));
    for (fault, name) in faults.iter().zip(["`nobody`", "`utm`", "move 2 of 3"]) {
        assert!(fault.contains(name), "{fault}");
    }
    assert_eq!(faults.len(), 3);
}
