//! The chart is in charge, and Panda and Wise Owl play as they are said to.

use std::collections::BTreeSet;

use turnchart::chart::Chart;
use turnchart::game::{Budget, Script, check_ends};
use turnchart::prelude::*;
use turnchart_quarto::Quarto;

const QUARTO: Playable = Playable::of::<Quarto>();

fn start(seed: u64) -> Match {
    Match::new(QUARTO.definition(), Setup::default().seed(seed)).expect("the default set-up")
}

fn choice(game: &Match, bot: &str) -> String {
    let question = game.question(Some(bot), Budget::default().iterations(1));
    question.and_then(|question| QUARTO.think(&question)).expect("a move").choice
}

fn after(game: &Match, token: &str) -> Match {
    let mut next = game.clone();
    next.apply(token).expect("a legal move");
    next
}

/// The moves that win at once, found through the chart and not as Wise Owl finds them.
fn winning_moves(game: &Match) -> Vec<String> {
    let wins = |token: &String| after(game, token).outcome().and_then(Outcome::winner).is_some();
    game.legal().into_iter().filter(wins).collect()
}

#[test]
fn it_passes_the_conformance_check() {
    check_game::<Quarto>();
}

#[test]
fn each_end_has_the_outcome_that_it_stands_for() {
    check_ends::<Quarto>(&[
        ("End.Won", |outcome| outcome.winner().is_some()),
        ("End.Drawn", |outcome| outcome == Outcome::Drawn),
    ]);
}

#[test]
#[should_panic(expected = "it ends in End.Won, yet its outcome is")]
fn an_end_with_another_outcome_is_found() {
    check_ends::<Quarto>(&[("End.Won", |outcome| outcome == Outcome::Drawn)]);
}

#[test]
fn without_its_transition_a_line_no_longer_ends_the_game() {
    let (name, text) = QUARTO.definition().sources()[0];
    let cut: Vec<&str> =
        text.lines().filter(|line| !line.contains(r#"guard: "line_made""#)).collect();
    let on = |text: &str| {
        Match::on_chart::<Quarto>(Chart::parse(name, text).unwrap(), Setup::default()).unwrap()
    };
    let script = Script::parse("win.ron", include_str!("../replays/win.ron")).unwrap();
    let think = |question: &_| QUARTO.think(question);

    assert!(script.run_on(on(text), &think, None).is_ok());
    let error = script.run_on(on(&cut.join("\n")), &think, None).err().unwrap();
    assert!(
        error.details.contains("expected: End.Won\nactual:   Playing.SelectPiece.HumanTurn"),
        "{error}"
    );
}

#[test]
fn panda_plays_every_legal_move_sooner_or_later() {
    let selected: BTreeSet<String> = (0..200).map(|seed| choice(&start(seed), "panda")).collect();
    let placed: BTreeSet<String> =
        (0..200).map(|seed| choice(&after(&start(seed), "TDRH"), "panda")).collect();
    assert_eq!(selected, start(0).legal().into_iter().collect());
    assert_eq!(placed, after(&start(0), "TDRH").legal().into_iter().collect());
}

#[test]
fn wise_owl_wins_when_it_can_and_gives_a_win_only_when_it_must() {
    let (mut wins, mut dangers) = (0, 0);
    for seed in 0..20 {
        let mut game = start(seed);
        while game.outcome().is_none() {
            let (owls, winning) = (choice(&game, "owl"), winning_moves(&game));
            assert!(
                winning.is_empty() || winning.contains(&owls),
                "{owls} in\n{}",
                game.draw(None)
            );
            wins += usize::from(!winning.is_empty());
            if game.states()[0].starts_with("Playing.SelectPiece") {
                let is_safe = |piece: &String| winning_moves(&after(&game, piece)).is_empty();
                let (safe, fatal): (Vec<_>, Vec<_>) = game.legal().into_iter().partition(is_safe);
                assert!(safe.is_empty() || safe.contains(&owls), "{owls} in\n{}", game.draw(None));
                dangers += usize::from(!safe.is_empty() && !fatal.is_empty());
            }
            game = after(&game, &choice(&game, "panda"));
        }
    }
    assert!(wins > 10 && dangers > 10, "the games met {wins} wins and {dangers} dangers");
}

#[test]
fn a_position_that_cannot_occur_is_refused_with_its_cause() {
    for (text, cause) in [
        ("TDRHa1", "as in"),
        ("é/-", "as in"),
        ("TDRHe5/-", "`TDRHe5`"),
        ("TDRHa1,SLQFa1/-", "a1 has two"),
        ("TDRHa1/tdrh", "TDRH is there twice"),
        ("TDRHa1,TDRFb1,TDQHc1,TDQFd1/-", "over"),
    ] {
        let refused =
            Match::new(Definition::of::<Quarto>(), Setup::default().option("position", text));
        assert!(refused.err().is_some_and(|why| why.to_string().contains(cause)), "{text}");
    }
}

#[test]
fn the_explorer_finds_a_start_with_a_piece_in_hand() {
    use turnchart::game::{Coverage, Explorer};
    let explorer = Explorer::new(Match::new(Definition::of::<Quarto>(), Setup::default()).unwrap());
    let script = explorer.script(&explorer.play_from_position(0, &Coverage::default()));
    assert!(script.setup().options["position"].starts_with("-/"), "{script}");
}
