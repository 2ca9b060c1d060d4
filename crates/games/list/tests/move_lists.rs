//! A move list's headers, numbers and result are held against its moves, and every game reads back.

use turnchart::game::{Listed, Record, write_list};
use turnchart::prelude::*;
use turnchart_games::ALL;

fn definition(game: &str) -> Definition {
    ALL.iter().map(Playable::definition).find(|own| own.name() == game).expect(game)
}

fn read(game: &str, list: &str) -> Result<Record, String> {
    let read = Record::read(definition(game), Setup::default(), "list", list);
    read.map_err(|error| error.to_string())
}

#[test]
fn what_people_add_to_a_list_leaves_its_main_line() {
    let lists = [
        ("merels", "1. d2 f4 (1... d6 2. b4) 2. d6 b4", "d2 f4 d6 b4"),
        ("merels", "1. d2 (1. a1 {a (quiet one} (1. a4)) 1... f4 2. d6 b4", "d2 f4 d6 b4"),
        ("merels", "1. d2 $1 f4$14", "d2 f4"),
        ("merels", "[Variant \"Nine Men’s Morris\"]\n[WhiteElo \"1500\"]\n1. d2 f4", "d2 f4"),
        ("merels", "1. d2\n2. f4\n3. d6\n4. b4", "d2 f4 d6 b4"),
        ("merels", "1. a7 b6 2. d7 d6 3. g7xb6 b6 4. a1", "a7 b6 d7 d6 g7 xb6 b6 a1"),
        ("quarto", "1. TDRH-a1", "TDRH a1"),
        ("quarto", "DRTH a1", "TDRH a1"),
    ];
    for (game, list, tokens) in lists {
        assert_eq!(
            read(game, list).map(|own| own.tokens.join(" ")).as_deref(),
            Ok(tokens),
            "{list}"
        );
    }
}

#[test]
fn what_would_make_another_game_of_it_is_named() {
    let lists = [
        ("merels", "[FEN \"8/8/8 w\"]\n1. d2", "list:1: [FEN \"8/8/8 w\"]"),
        ("thirteen", "[FEN \"x\"]\n3S", "cannot start from a position"),
        ("merels", "[SetUp \"1\"]\n1. d2", "no header gives the position"),
        ("merels", "[Variant \"Twelve Men's Morris\"]\n1. d2", "[Variant \"Twelve Men's Morris\"]"),
        ("merels", "[Game \"quarto\"]\n1. d2", "that is not merels"),
        ("quoridor", "[Size \"7\"]\n1. e2", "it would change the game"),
        ("merels", "[Draw \"off\"]\n1. d2", "did you mean `draws`"),
        ("merels", "[Seed \"abc\"]\n1. d2", "a seed is a whole number"),
        ("merels", "[Seed \"1\"]\n[Seed \"2\"]\n1. d2", "contradicts line 1"),
        ("merels", "1. a1 b2\n2. d1\n3. g7 f2", "list:2: Player 2's move under 2. is missing"),
        ("merels", "1. a1 b2\n3. g7 f2", "move 2. is missing"),
        ("merels", "1... b2 2. a1 d2", "first move is missing"),
        ("merels", "a1\tb2\n\td2\ng7\tf2", "its cell is empty"),
        ("merels", "1,a1,b2\n2,d1,\n3,g7,f2", "is missing"),
    ];
    for (game, list, part) in lists {
        let error = read(game, list).expect_err(list);
        assert!(error.contains(part), "{list}\n{error}");
    }
}

#[test]
fn a_header_gives_the_seed_and_the_position_that_it_means() {
    for (text, seed) in [("1,234", 1_234), (" 7", 7)] {
        assert_eq!(read("merels", &format!("[Seed \"{text}\"]\nd2")).unwrap().setup.seed, seed);
    }
    let record = read("merels", "[FEN \"a1/-/8,9/1\"]\n1... b2 2. d1 d2").unwrap();
    let game = record.resume(definition("merels")).unwrap();
    assert_eq!(game.position().unwrap(), "a1,d1/b2,d2/7,7/0");
}

#[test]
fn a_list_that_goes_on_after_a_draw_names_the_rule_and_the_option() {
    let start = "[FEN \"a1,a7,g1,g7/b2,b6,f2,f6/0,0/0\"]\n";
    let error =
        read("merels", &(start.to_owned() + &"a1-a4 b2-b4 a4-a1 b4-b2 ".repeat(3))).unwrap_err();
    assert!(error.contains("three times") && error.contains("draws=off"), "{error}");
}

#[test]
fn games_in_one_file_are_told_apart_and_a_bad_one_costs_only_itself() {
    let files = [
        "[Event \"One\"]\n1. d2 f4\n[Event \"Two\"]\n1. d6 d6\n[Event \"Three\"]\n1. d6 b4",
        "1. d2 f4\n\n1. d6 d6\n\n1. d6 b4",
        "d2 f4 *\nd6 d6 *\nd6 b4 *",
        "Round one\n1. d2 f4 *\n\nRound two\n1. d6 d6 *\n\nRound three\n1. d6 b4 *\nThanks to all",
        "1. d2 f4\n\n[Event \"Two\"]\n1. d6 {never closed\n\n[Event \"Three\"]\n1. d6 b4",
    ];
    let merels = definition("merels");
    for file in files {
        let moves =
            |game: &Listed| Some(game.read(merels, Setup::default()).ok()?.tokens.join(" "));
        let all: Vec<_> = Listed::split(merels, "list", file).unwrap().iter().map(moves).collect();
        assert_eq!(all, [Some("d2 f4".into()), None, Some("d6 b4".into())], "{file}");
    }
}

/// Any choice of options, and random moves. Some games start from a position, and some are resigned.
fn random_game(definition: Definition, rng: &mut Rng) -> Match {
    let mut setup = Setup::default().seed(rng.bits() >> rng.below(64));
    for option in definition.options() {
        if let Some((choice, _)) = option.choices.get(rng.below(option.choices.len() + 1)) {
            setup = setup.option(option.name, *choice);
        }
    }
    if let Some(count) = definition.seat_counts().get(rng.below(definition.seat_counts().len() + 1))
    {
        setup = setup.option("players", count.to_string());
    }
    let play = |setup: Setup, most: usize, rng: &mut Rng| {
        let mut game = Match::new(definition, setup).expect("a set-up of the game's own choices");
        for _ in 0..rng.below(most) {
            let seats = game.to_act();
            if let Some(token) = game.next_wait_token().filter(|_| seats.is_empty()) {
                game.apply(&token).expect("a wait ends");
            } else if let Some(&seat) = seats.get(rng.below(seats.len().max(1))) {
                let legal = game.legal_for(seat);
                game.play(seat, &legal[rng.below(legal.len())]).expect("a legal move");
            }
        }
        game
    };
    let opening = play(setup.clone(), 12, rng);
    if let Some(position) =
        opening.position().filter(|_| opening.outcome().is_none() && rng.below(3) == 0)
    {
        setup = setup.option("position", position);
    }
    let mut game = play(setup, 130, rng);
    if rng.below(4) == 0 {
        // Not every game can be resigned, and not once it is over.
        let _ = game.apply("resign");
    }
    game
}

#[test]
fn every_game_reads_back_from_its_list_alone_and_among_others() {
    let rng = &mut Rng::new(17);
    for definition in ALL.iter().map(Playable::definition) {
        let games: Vec<Match> = (0..25).map(|_| random_game(definition, rng)).collect();
        let lists: Vec<String> = games.iter().map(write_list).collect();
        let listed = Listed::split(definition, "all", &lists.join("\n")).unwrap();
        assert_eq!(listed.len(), games.len(), "{}", definition.name());
        for ((game, list), listed) in games.iter().zip(&lists).zip(listed) {
            let alone = Record::read(definition, Setup::default(), "list", list);
            for read in [alone, listed.read(definition, Setup::default())] {
                let read = read.unwrap_or_else(|error| panic!("{error}\n{list}"));
                assert!(
                    read.notes.iter().all(|note| note.starts_with("A header sets")
                        || note.contains("read as written")),
                    "{:?}\n{list}",
                    read.notes
                );
                let again = read.resume(definition).unwrap();
                assert_eq!(again.log(), game.log(), "{list}");
                assert_eq!(
                    definition.with_defaults(again.setup()),
                    definition.with_defaults(game.setup())
                );
            }
        }
    }
}
