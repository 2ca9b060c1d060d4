//! Scripts, move lists, coverage and the explorer.

use turnchart::game::{Coverage, Explorer, Record, Run, Script, ScriptError, check_game_with};
use turnchart::prelude::*;

use crate::Result;
use crate::pig::{PIG, Pig, start};

const EVERY_STEP: &str = r#"Replay(
    format: 1,
    game: "pig",
    options: { "goal": "50" },
    seed: 2,
    seats: ["human", "human"],
    steps: [
        Expect(state: "Turn", seat: 0, legal: ["roll"]),
        Reject(play: "hold", reason: "nothing"),
        ExpectView(seat: 0, has: { "goal": 50 }),
        Play("roll"),
        Expect(through: ["Check"]),
        Undo(1),
        HandOver(seat: 0, to: "moody"),
        Wait(1),
        BotFails,
        Retry,
        BotMoves(iterations: 1, plays: "roll"),
        Play("resign:0"),
        Expect(outcome: Won(1)),
    ],
)"#;

#[test]
fn a_script_runs_covers_and_is_written_again() -> Result {
    let (pig, mut coverage) = (PIG.definition(), Coverage::default());
    let script = Script::parse("all.ron", EVERY_STEP)?;
    assert_eq!((script.game(), script.setup().seed), ("pig", 2));
    let game =
        script.run_on(script.start(pig)?, &|question| PIG.think(question), Some(&mut coverage))?;
    let chart = pig.chart()?;
    assert!(coverage.missed_states(&chart).is_empty() && coverage.has_state(game.leaves()[0]));
    assert!(!coverage.has_transition(coverage.missed_transitions(&chart)[0]));
    assert!(coverage.report(&chart).contains("Hold") && coverage.beyond(&Coverage::default()) > 0);

    let saved = Script::of(&game).to_string();
    assert!(Script::is_script(&saved));
    assert_eq!(Script::parse("saved.ron", &saved)?.open(pig)?.tokens, ["roll", "resign:0"]);

    let wrong = Script::parse("wrong.ron", &EVERY_STEP.replace("Won(1)", "Drawn"))?;
    let error: ScriptError =
        wrong.run(pig, &|question| PIG.think(question)).err().ok_or("it passes")?;
    assert_eq!((&*error.file, error.line), ("wrong.ron", Some(20)));
    assert!(!error.message.is_empty() && error.details.contains("Drawn"));
    Ok(())
}

#[test]
fn a_move_list_is_read() -> Result {
    let record =
        Record::read(PIG.definition(), Setup::default().seed(2), "list", "1. r throw {again}")?;
    assert_eq!((record.tokens.join(" "), record.setup.seed), ("roll roll".to_owned(), 2));
    assert_eq!(record.notes, ["A throw is a roll."]);
    assert_eq!(record.resume(PIG.definition())?.log().len(), 2);
    Ok(())
}

#[test]
fn the_explorer_covers_a_sound_game_and_finds_a_broken_invariant() {
    check_game_with::<Pig>(Setup::default(), 3);
    let (explorer, mut known) = (Explorer::new(start(Setup::default())), Coverage::default());
    let runs: Vec<Run> = (0..5).map(|seed| explorer.play(seed, &known)).collect();
    assert!(!explorer.cover(&runs, &known).is_empty());
    known.add(runs[0].coverage());
    assert_eq!((runs[0].fault(), runs[0].coverage().beyond(&known)), (None, 0));

    let explorer = Explorer::new(start(Setup::default().option("goal", "13")));
    let mut runs = (0..500).map(|seed| explorer.play(seed, &known));
    let run = runs.find(|run| run.fault().is_some()).unwrap();
    let short = explorer.shrink(&run);
    assert!(short.steps() <= run.steps() && short.fault().unwrap().contains("unlucky"));
    assert!(
        explorer.script(&short).run(PIG.definition(), &|question| PIG.think(question)).is_err()
    );
}
