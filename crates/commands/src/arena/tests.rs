//! A game's own bots that misbehave, in a game that never ends.

use clap::{Args as _, FromArgMatches};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use turnchart_game::{Bot, BotInfo, Clock, Game, Options, Outcome, Seat, Seen, Thought};
use turnchart_machine::{Rng, Verdict, require};

use super::{Args, Playable};

turnchart_macros::chart!("src/arena/tests.ron", crate = turnchart_machine);

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Shuttle(u32);

impl Rules for Shuttle {
    type Word = u8;

    fn is_small(&self, word: u8) -> Verdict {
        require(word < 2, "say 0 or 1")
    }

    fn pass_turn(&mut self) {
        self.0 += 1;
    }
}

impl Game for Shuttle {
    type Chart = Chart;
    type Move = Event<u8>;
    type View = Self;

    const NAME: &'static str = "shuttle";
    const BOTS: &'static [BotInfo] = &[
        BotInfo::new("cheat", "", ""),
        BotInfo::new("crash", "", ""),
        BotInfo::new("slow", "", ""),
    ];

    fn setup(_: &Options, _: &mut Rng) -> Result<Self, String> {
        Ok(Self(0))
    }

    fn seat(&self) -> Seat {
        Seat::new((self.0 % 2) as u8)
    }

    fn candidates(&self, _: Kind, moves: &mut Vec<Self::Move>) {
        moves.extend([0, 1].map(Event::Say));
    }

    fn outcome(&self) -> Outcome {
        Outcome::Drawn
    }

    fn bot(name: &str) -> Option<Box<dyn Bot<Self>>> {
        Some(Box::new(Rogue(Self::BOTS.iter().find(|bot| bot.name == name)?.name)))
    }
}

struct Rogue(&'static str);

impl Bot<Shuttle> for Rogue {
    fn think(
        &mut self,
        seen: &Seen<Shuttle>,
        _: &Clock<'_>,
        _: &mut Rng,
    ) -> Option<Thought<Event<u8>>> {
        assert!(self.0 != "crash", "out of ideas");
        if self.0 == "slow" && seen.view().0 < 4 {
            std::thread::sleep(std::time::Duration::from_millis(120));
        }
        Some(Thought::new(Event::Say(if self.0 == "cheat" { 7 } else { 0 })))
    }
}

/// The JSON and the notes of two games against `random`.
fn against_random(bot: &str) -> (Value, String) {
    let line = ["arena", "--bots", &format!("{bot},random"), "--games", "2", "--ms", "1"];
    let matches = Args::augment_args(clap::Command::new("arena")).get_matches_from(line);
    let args = Args::from_arg_matches(&matches).unwrap();
    let arena = args.arena(Playable::of::<Shuttle>()).unwrap();
    let standings = args.play_all(&arena).unwrap();
    (standings.json(&arena).parse().unwrap(), standings.notes(&arena).join("\n"))
}

#[test]
fn a_bot_that_cheats_or_panics_forfeits() {
    for (bot, why) in
        [("cheat", "its move `7` is refused: say 0 or 1"), ("crash", "it panicked: out of ideas")]
    {
        let (json, notes) = against_random(bot);
        assert_eq!((&json["wins"], &json["forfeits"]), (&json!([0, 2]), &json!([2, 0])));
        assert!(notes.contains(&format!("game 2: {bot} forfeits: {why}")), "{notes}");
    }
}

#[test]
fn a_bot_that_overruns_is_reported_and_an_endless_game_is_a_draw() {
    let (json, notes) = against_random("slow");
    assert_eq!((&json["draws"], &json["scores"]), (&json!(2), &json!([0.5, 0.5])));
    assert!(json["overruns"][0].as_u64() >= Some(2) && notes.contains("slow overran its time"));
}
