//! Each example does what the manual says of it.

use turnchart::game::{Budget, RefusalKind};
use turnchart::prelude::*;
use turnchart_examples::{
    offer::Market, solo::Dice, teams::Harvest, vote::Minority, word::Letters,
};

fn start<G: Game>(setup: Setup) -> Match {
    Match::new(Definition::of::<G>(), setup).expect("a set-up")
}

fn play_out<G: Game>(seats: &[&str], seed: u64) -> Match {
    let mut game = start::<G>(Setup::default().seed(seed).seats(seats.iter().copied()));
    while let Ok(mut question) = game.question(None, Budget::default().iterations(300)) {
        question.seed ^= seed;
        game.apply(&Playable::of::<G>().think(&question).expect("a move").choice).expect("legal");
    }
    game
}

fn read(game: &Match, viewer: Option<Seat>) -> Vec<String> {
    game.readings(viewer, 0).map(|entry| entry.token).collect()
}

fn conforms<G: Game>() {
    let chart = Definition::of::<G>().chart().expect("a chart");
    assert_eq!(chart.warnings().to_string(), "");
    turnchart::game::check_game_with::<G>(Setup::default(), 3);
}

#[test]
fn all_conform() {
    conforms::<Harvest>();
    conforms::<Minority>();
    conforms::<Market>();
    conforms::<Letters>();
    conforms::<Dice>();
}

#[test]
fn a_generic_bot_works_its_partners_field_and_the_team_wins() {
    let games: Vec<Match> = (0..10)
        .map(|seed| play_out::<Harvest>(&["random", "random", "mcts", "random"], seed))
        .collect();
    let own = games.iter().flat_map(Match::log).filter(|entry| entry.seat == Some(Seat::new(2)));
    assert!(own.filter(|entry| entry.token == "across").count() >= 14);
    let game = play_out::<Harvest>(&["random", "mcts", "random", "mcts"], 0);
    assert_eq!(game.outcome().unwrap().to_string(), "Players 2 and 4 win");
}

#[test]
fn a_vote_is_sealed_until_all_have_voted() {
    let mut game = start::<Minority>(Setup::default());
    game.apply_all(["@2:red", "blue"]).unwrap();
    assert_eq!(read(&game, Some(Seat::new(2))), ["@2:red", "@0:?"]);
    assert_eq!(game.apply("@2:blue").unwrap_err().kind, RefusalKind::NotYours);
    game.apply_all(["blue", "@1:red"]).unwrap();
    assert_eq!(read(&game, None), ["@2:red", "@0:blue", "@1:blue", "@1:?"]);
    assert_eq!(game.standings().unwrap().outcome(), Outcome::Won(Seat::new(2)));
}

#[test]
fn three_to_eight_may_vote_and_no_other_number() {
    assert_eq!(play_out::<Minority>(&["mcts"; 8], 1).log().len(), 24);
    for players in ["2", "9"] {
        let setup = Setup::default().option("players", players);
        let refused = Match::new(Definition::of::<Minority>(), setup).err().unwrap();
        assert!(refused.to_string().contains("3 or 4 or 5"), "{refused}");
    }
}

#[test]
fn any_seat_may_take_an_offer_but_only_for_itself() {
    let mut game = start::<Market>(Setup::default().seats(["human", "human", "random"]));
    let [seller, person, _] = [0, 1, 2].map(Seat::new);
    game.play(seller, "cheap").unwrap();
    for token in ["accept", "@1:accept", "@2:accept"] {
        assert_eq!(game.play(seller, token).unwrap_err().kind, RefusalKind::NotYours);
    }
    let ticket = game.skip_pause().unwrap().unwrap();
    assert_eq!(game.answer(ticket, "@1:accept").unwrap_err().kind, RefusalKind::NotYours);
    assert!(game.retry());
    let ticket = game.ticket().unwrap();
    game.play(person, "accept").unwrap();
    assert_eq!(game.answer(ticket, "accept"), Ok(false), "the bot came too late");
    assert_eq!(game.standings().unwrap().outcome(), Outcome::Won(person));
}

#[test]
fn a_word_need_not_be_in_the_sample_but_must_pass_the_guards() {
    let mut game = start::<Letters>(Setup::default());
    assert_eq!(game.apply("r2d2").unwrap_err().reason, "use a to z");
    assert!(game.apply("elephants").unwrap_err().reason.contains("at most 8"));
    game.apply_all(["Quiz", "say:resign"]).unwrap();
    assert_eq!(read(&game, None), ["quiz", "say:resign"]);
    assert!(play_out::<Letters>(&["mcts", "random"], 0).outcome().is_some());
}

#[test]
fn a_solo_game_can_be_lost_and_a_bot_plays_for_its_score() {
    assert_eq!(play_out::<Dice>(&["mcts"], 0).log()[0].token, "roll");
    let mut game = start::<Dice>(Setup::default());
    game.apply("stop").unwrap();
    assert_eq!(game.outcome().unwrap().to_string(), "The game is lost");
    let wins = |bot| {
        let outcomes = (0..30).filter_map(|seed| play_out::<Dice>(&[bot], seed).outcome());
        outcomes.filter(|outcome| outcome.is_won_by(Seat::new(0))).count()
    };
    let [searched, random] = ["mcts", "random"].map(wins);
    assert!(searched > random + 8, "{searched} to {random}");
}

#[test]
fn in_a_game_with_chance_a_bots_seed_does_not_follow_from_the_seed() {
    let question =
        |seed| start::<Dice>(Setup::default().seed(seed)).question(Some("mcts"), Budget::default());
    assert_eq!(question(1).unwrap(), question(2).unwrap());
}
