//! Quadri beside Quarto, the way it is written, and its bots.

use turnchart::game::Budget;
use turnchart::prelude::*;
use turnchart_quadri::Quadri;
use turnchart_quarto::Quarto;

const QUADRI: Playable = Playable::of::<Quadri>();
const BOARDS: [&str; 4] = ["2x2x2", "4x4", "4x4x2", "4x4x4"];

fn start(board: &str, share: u64, seed: u64) -> Match {
    let setup = Setup::default().option("board", board).option("share", share.to_string());
    Match::new(QUADRI.definition(), setup.seed(seed)).expect("a set-up")
}

fn think(game: &Match, bot: &str) -> Thought<String> {
    let question = game.question(Some(bot), Budget::default().iterations(2_000));
    question.and_then(|question| QUADRI.think(&question)).expect("a move")
}

#[test]
fn it_passes_the_conformance_check() {
    check_game::<Quadri>();
}

#[test]
fn it_has_quartos_chart_and_on_its_default_board_plays_as_quarto_with_quadris_lines() {
    let (quarto, rng) = (Definition::of::<Quarto>(), &mut Rng::new(1));
    assert_eq!(
        (QUADRI.definition().sources(), QUADRI.definition().title()),
        (quarto.sources(), "Quadri")
    );
    for _ in 0..50 {
        let mut games = [
            start("4x4", 1, 0),
            Match::new(quarto, Setup::default().option("lines", "quadri")).unwrap(),
        ];
        while let Some(token) = rng.pick(&games[0].legal()) {
            let [own, other] = games.each_mut().map(|game| {
                game.apply(token).unwrap();
                (game.legal(), game.states(), game.seat(), game.outcome())
            });
            assert_eq!(own, other);
        }
    }
}

#[test]
fn a_position_reads_back_on_every_board() {
    for board in BOARDS {
        let mut game = start(board, 1, 5);
        while game.outcome().is_none() {
            let view = game.view::<Quadri>(None).unwrap();
            let setup = game.setup().clone().option("position", view.write_position().unwrap());
            assert_eq!(
                Match::new(QUADRI.definition(), setup).unwrap().view::<Quadri>(None).unwrap(),
                view
            );
            game.apply(&think(&game, "owl").choice).unwrap();
        }
    }
}

#[test]
fn a_position_that_cannot_occur_is_refused_with_its_cause() {
    for (text, cause) in [
        ("TDR", "as in"),
        ("é1/-", "as in"),
        ("TDRc1/1/-", "in `TDRc1/1`, this board's cells are a1/1 to b2/2"),
        ("TDRHa1/1/-", "three letters"),
        ("TDRa1/1,SLQa1/1/-", "in `SLQa1/1`, that cell is taken"),
        ("TDRa1/1/tdr", "in `tdr`, that piece is already on the board"),
        ("TDRa1/1,TDQb1/1,TLRa2/1,TLQb2/1/-", "over"),
    ] {
        let setup = Setup::default().option("board", "2x2x2").option("position", text);
        let why = Match::new(QUADRI.definition(), setup).err().unwrap().to_string();
        assert!(why.contains(cause), "{text}: {why}");
    }
}

#[test]
fn a_piece_may_be_joined_to_its_cell_and_have_its_letters_in_any_order() {
    for (word, tokens) in [
        ("TDRH-a1", "TDRH a1"),
        ("hrdt", "TDRH"),
        ("rtd@b2/2", "TDR b2/2"),
        ("TRHDd4", "TDRH d4"),
        ("mtdrhb→b1/4", "TDRHMB b1/4"),
        ("TDRHMb1/2", "TDRHM b1/2"),
        ("TSRH-a1", "TSRH-a1"),
        ("TDH", "TDH"),
    ] {
        assert_eq!(Quadri::spell(word).trim_end(), tokens);
    }
}

#[test]
fn the_terminal_marks_a_win_and_names_what_it_shares() {
    let mut game = start("4x4x4", 2, 0);
    game.apply_all("TDRHMB a1/1 SDQHMN b2/2 TDRHPN c3/3 SDQHPB d4/4".split(' ')).unwrap();
    let picture = game.draw(None).to_string();
    assert!(picture.contains("* a1/1 b2/2 c3/3 d4/4: all red and hollow\n"), "{picture}");
    assert!(picture.contains("*SDQHMN*") && picture.contains("Layer /4"), "{picture}");
    assert!(picture.lines().all(|line| line.chars().count() <= 80), "{picture}");
}

#[test]
fn the_master_beats_wise_owl_judges_each_move_and_wins_what_it_has_proved() {
    let (mut wins, mut losses) = (0, 0);
    for (seed, board) in (0..24).zip(BOARDS.into_iter().cycle()) {
        let (mut game, own, mut is_proved) =
            (start(board, 1 + seed / 4 % 2, seed), Seat::new(seed as u8 / 12), false);
        while let Some(seat) = game.seat() {
            let thought = think(&game, if seat == own { "master" } else { "owl" });
            is_proved |= thought.proof == Some(Proof::Win);
            assert!(
                seat != own || board == "4x4" || thought.chance.is_some(),
                "{board}, seed {seed}"
            );
            game.apply(&thought.choice).unwrap();
        }
        assert_eq!(game.outcome() == Some(Outcome::Won(own)), is_proved, "{board}, seed {seed}");
        wins += u32::from(is_proved);
        losses += u32::from(game.outcome() == Some(Outcome::Won(own.other())));
    }
    assert!(wins >= 12 && losses <= 3, "{wins} won, {losses} lost");
}
