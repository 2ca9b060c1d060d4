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
        BotInfo::new("asleep", "", ""),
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
        if self.0 == "asleep" && seen.view().0 > 1 {
            std::thread::sleep(std::time::Duration::from_millis(1_050));
        }
        Some(Thought::new(Event::Say(if self.0 == "cheat" { 7 } else { 0 })))
    }
}

/// The JSON and the notes of two games against `random`.
fn against_random(bot: &str) -> (Value, String) {
    play(Playable::of::<Shuttle>(), &format!("--bots {bot},random --games 2 --ms 1"))
}

fn play(game: Playable, arguments: &str) -> (Value, String) {
    let line = ["arena"].into_iter().chain(arguments.split(' '));
    let matches = Args::augment_args(clap::Command::new("arena")).get_matches_from(line);
    let args = Args::from_arg_matches(&matches).unwrap();
    let arena = args.arena(game).unwrap();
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
    assert!(json["cut_short"] == 2 && notes.contains("2 of 2 games were cut short at 1000 tokens"));
    assert!(json["overruns"][0].as_u64() >= Some(2) && notes.contains("slow overran its time"));
}

#[test]
fn a_bot_whose_flag_falls_loses() {
    let line = "--bots asleep,random --games 1 --option clock=1s";
    let (json, notes) = play(Playable::of::<Shuttle>(), line);
    assert_eq!((&json["wins"], &json["flags"]), (&json!([0, 1]), &json!([1, 0])), "{notes}");
}

#[test]
fn a_win_is_each_partners_and_a_solo_loss_is_no_draw() {
    let line = "--bots mcts,random,mcts,random --games 8 --iterations 100";
    let (json, _) = play(Playable::of::<turnchart_examples::teams::Harvest>(), line);
    assert_eq!(json["wins"][0], json["wins"][2]);
    assert!(json["wins"][0].as_u64() > json["wins"][1].as_u64(), "{json}");

    let (json, _) =
        play(Playable::of::<turnchart_examples::solo::Dice>(), "--bots random --games 100");
    let wins = json["wins"][0].as_f64().unwrap();
    assert!((1.0..50.0).contains(&wins) && json["mean_scores"][0].as_f64() > Some(0.0), "{json}");
    assert_eq!((&json["draws"], &json["scores"]), (&json!(0), &json!([wins / 100.0])));
}
