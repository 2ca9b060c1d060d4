//! A game with timers, an invocation and parallel states of its own.

use serde::{Deserialize, Serialize};
use turnchart_game::{Definition, Game, GameOption, Match, Options, Outcome, Seat, Setup};
use turnchart_machine::Rng;
use turnchart_testing::{Coverage, Explorer, Script, check_game};

use crate::race::adds_one;

turnchart_macros::chart!("tests/data/auction.ron", crate = turnchart_machine);

const AUCTION: Definition = Definition::of::<Auction>();

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Auction {
    bidder: Option<Seat>,
    is_genuine: bool,
}

impl Rules for Auction {
    fn take_bid(&mut self) {
        self.bidder = Some(self.seat());
    }
}

impl Game for Auction {
    type Chart = Chart;
    type Move = Event;
    type View = Self;

    const NAME: &'static str = "auction";
    const OPTIONS: &'static [GameOption] =
        &[GameOption::new("lot", "Lot", &[("genuine", ""), ("fake", "")])];

    fn setup(options: &Options, _: &mut Rng) -> Result<Self, String> {
        Ok(Self { bidder: None, is_genuine: options.get("lot") == "genuine" })
    }

    fn seat(&self) -> Seat {
        self.bidder.map_or(Seat::new(0), Seat::other)
    }

    fn candidates(&self, kind: Kind, moves: &mut Vec<Event>) {
        moves.extend((kind == Kind::Bid).then_some(Event::Bid));
    }

    fn outcome(&self) -> Outcome {
        self.bidder.into()
    }

    fn invoke(&self, _: &str) -> bool {
        self.is_genuine
    }
}

fn start(setup: Setup) -> Match {
    Match::new(AUCTION, setup).expect("a sound set-up")
}

fn tokens(game: &Match) -> Vec<&str> {
    game.log().iter().map(|entry| entry.token.as_str()).collect()
}

#[test]
fn a_games_own_timers_and_invocations_are_logged_and_replay() {
    let mut game = start(Setup::default());
    assert_eq!((game.next_wake(), game.legal().len()), (Some(0), 0));
    game.advance(4_999).unwrap();
    game.apply("bid").unwrap();
    assert_eq!(game.states(), ["Open.Floor.Applause", "Open.Room.Loud"]);
    game.advance(5_299).unwrap();
    assert_eq!((game.outcome(), game.next_wake()), (None, Some(1)));
    game.advance(1).unwrap();
    assert_eq!(game.outcome(), Some(Outcome::Won(Seat::new(0))));
    assert_eq!(
        tokens(&game),
        ["@done:Valuing.value", "bid", "@done:Applause.300", "@done:Bidding.5000"]
    );

    let saved = Script::parse("saved", &Script::of(&game).to_string()).unwrap();
    assert_eq!(saved.run(AUCTION, &adds_one).unwrap().log(), game.log());
}

#[test]
fn a_log_replays_after_a_pause_has_been_retuned() {
    let mut game = start(Setup::default());
    game.apply_all(["bid", "@done:Applause.800"]).unwrap();
    assert_eq!(tokens(&game).last(), Some(&"@done:Applause.300"));
    assert!(game.apply("@done:Applause.800").is_err());
}

#[test]
fn an_invocation_that_fails_takes_on_error() {
    let mut game = start(Setup::default().option("lot", "fake"));
    game.advance(0).unwrap();
    assert_eq!(
        (tokens(&game), game.outcome()),
        (vec!["@fail:Valuing.value"], Some(Outcome::Drawn))
    );
}

#[test]
fn a_move_ends_a_wait_in_which_nobody_could_move_and_a_refused_one_does_not() {
    let mut game = start(Setup::default());
    assert!(game.apply("nonsense").is_err());
    assert_eq!((tokens(&game).len(), game.states()[0].as_str()), (0, "Open.Floor.Valuing"));
    game.apply_all(["bid", "bid"]).unwrap();
    assert_eq!(tokens(&game), ["@done:Valuing.value", "bid", "@done:Applause.300", "bid"]);
}

#[test]
fn a_person_cannot_end_a_wait() {
    let mut game = start(Setup::default());
    game.advance(0).unwrap();
    assert!(game.play(Seat::new(0), "@done:Bidding.5000").is_err());
    assert_eq!(game.outcome(), None);
}

#[test]
fn a_games_timer_cancels_a_bot_that_thinks_too_long() {
    let mut game = start(Setup::default().seats(["random", "human"]));
    let ticket = game.skip_pause().unwrap().unwrap();
    game.advance(4_500).unwrap();
    assert_eq!(game.answer(ticket, "bid"), Ok(false));
    assert_eq!(game.outcome(), Some(Outcome::Drawn));
}

#[test]
fn the_explorer_ends_timers_too() {
    let (explorer, mut known) = (Explorer::new(start(Setup::default())), Coverage::default());
    for seed in 0..10 {
        known.add(explorer.play(seed, &known).coverage());
    }
    let chart = AUCTION.chart().unwrap();
    let missed = known.missed_transitions(&chart);
    assert_eq!(missed.len(), 1, "only the valuation's failure: {}", known.report(&chart));
}

#[test]
fn it_passes_the_conformance_check() {
    check_game::<Auction>();
}
