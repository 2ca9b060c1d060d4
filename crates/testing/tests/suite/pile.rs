//! A game whose two events share their tokens, and whose regions end one after the other.

use serde::{Deserialize, Serialize};
use turnchart_game::{Definition, Game, Match, Options, Outcome, Seat, Setup, token_enum};
use turnchart_machine::Rng;
use turnchart_testing::{Coverage, Explorer, Script, check_game};

turnchart_macros::chart!("tests/data/pile.ron", crate = turnchart_machine);

token_enum! { enum Card { Ace, King } }

const PILE: Definition = Definition::of::<Pile>();

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Pile(u32);

impl Rules for Pile {
    type Card = Card;

    fn discard(&mut self, _: Card) {
        self.0 += 1;
    }
}

impl Game for Pile {
    type Chart = Chart;
    type Move = Event<Card>;
    type View = Self;

    const NAME: &'static str = "pile";
    const RULES_VERSION: u32 = 2;

    fn setup(_: &Options, _: &mut Rng) -> Result<Self, String> {
        Ok(Self(0))
    }

    fn seat(&self) -> Seat {
        Seat::new((self.0 % 2) as u8)
    }

    fn candidates(&self, kind: Kind, moves: &mut Vec<Self::Move>) {
        match kind {
            Kind::Play => moves.extend(Card::ALL.map(Event::Play)),
            Kind::Discard => moves.extend(Card::ALL.map(Event::Discard)),
            Kind::Retry => {}
        }
    }

    fn outcome(&self) -> Outcome {
        Outcome::Won(self.seat())
    }
}

fn after(tokens: &str) -> Match {
    let mut game = Match::new(PILE, Setup::default()).expect("a set-up");
    game.apply_all(tokens.split_whitespace()).expect("legal tokens");
    game
}

#[test]
fn two_events_that_share_a_token_are_told_apart_only_while_both_are_legal() {
    assert_eq!(after("").legal(), ["ace", "king"]);
    assert_eq!(after("ace").legal(), ["ace", "king", "discard:ace", "discard:king"]);
    let game = after("discard:ace DISCARD:king play:ace");
    let tokens: Vec<_> = game.log().iter().map(|entry| entry.token.as_str()).collect();
    assert_eq!(tokens, ["ace", "discard:king", "ace"]);
    assert!(game.log()[0].as_move::<Pile>() == Some(Event::Discard(Card::Ace)));
    check_game::<Pile>();
}

#[test]
fn a_final_state_that_goes_on_ends_only_its_region() {
    assert_eq!(after("ace").outcome(), None);
    assert_eq!(after("ace ace").states(), ["End"]);
}

#[test]
fn a_save_from_other_rules_opens_with_a_warning() {
    let notes = |text: &str| Script::parse("saved", text).unwrap().open(PILE).unwrap().notes;
    assert_eq!(notes(&Script::of(&after("ace")).to_string()), [""; 0]);
    let old = notes(r#"Replay(format: 1, game: "pile", steps: [Play("ace")])"#);
    assert!(old.len() == 1 && old[0].contains("rules"), "{old:?}");
}

#[test]
fn a_state_that_takes_moves_without_turn_ron_is_named() {
    let text = include_str!("../data/pile.ron").replace(
        r#"State(id: "End", kind: Final)"#,
        r#"State(id: "End", on: [(event: "Play", target: "Over")]), State(id: "Over", kind: Final)"#,
    );
    let chart = PILE.edited_chart(&text).unwrap();
    assert!(chart.warnings().to_string().contains("`End` takes moves"));
    let explorer = Explorer::new(Match::on_chart::<Pile>(chart, Setup::default()).unwrap());
    let run = explorer.play(0, &Coverage::default());
    assert!(run.fault().is_some_and(|fault| fault.starts_with("End takes moves")), "{run:?}");
}
