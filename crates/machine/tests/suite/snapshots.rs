//! Stored snapshots stay readable, and those that do not fit are refused with the reason.

use serde_json::{Value, json};
use turnchart_chart::Chart;
use turnchart_machine::{Actor, Interpreter, Snapshot, Switches};

/// A snapshot of format 1. Such snapshots are on users' disks: never edit it.
const FORMAT_1: &str = include_str!("../snapshot-1.json");

fn player() -> Interpreter {
    let text = include_str!("../../../chart/tests/charts/format-1.ron");
    Interpreter::new(Chart::parse("player.ron", text).expect("a sound chart"))
}

fn restore(stored: Value) -> Result<Actor<Interpreter, Switches>, String> {
    let snapshot = serde_json::from_value(stored).map_err(|error| error.to_string())?;
    Actor::restore(player(), snapshot, ()).map_err(|error| error.to_string())
}

#[test]
fn a_stored_snapshot_resumes_with_its_timers_invocations_and_history() {
    let mut actor = restore(serde_json::from_str(FORMAT_1).unwrap()).unwrap();
    assert_eq!(actor.machine().paths(), ["On.Deck.Playing", "On.Net.Syncing"]);
    assert_eq!(actor.rules().actions, [""; 0], "no entry action runs again");
    actor.advance(299).unwrap();
    assert_eq!(actor.machine().paths()[0], "On.Deck.Playing");
    actor.advance(1).unwrap();
    assert_eq!(actor.machine().paths()[0], "On.Deck.Stopped");
    let sync = actor.agenda().pending().iter().find(|one| one.ms_left.is_none()).unwrap().wait;
    assert_eq!(actor.finish(sync), Ok(true));
    actor.send_named("Wake").unwrap();
    assert_eq!(actor.machine().paths(), ["Off"], "history led to `Ejected`, which completed `On`");
}

#[test]
fn a_snapshot_reads_back_from_ron_too() {
    let snapshot = Actor::start(player(), Switches::default()).unwrap().snapshot();
    assert_eq!(
        ron::from_str::<Snapshot<Switches>>(&ron::to_string(&snapshot).unwrap()),
        Ok(snapshot)
    );
}

#[test]
fn a_snapshot_that_does_not_fit_is_refused_with_the_reason() {
    for (pointer, value, reason) in [
        ("/machine/format", json!(2), "its format, 2, is newer"),
        ("/machine/chart", json!("Lamp"), "it is of `Lamp`, not of `Player`"),
        ("/machine/active/0", json!("On.Deck.Paused"), "there is no state `On.Deck.Paused`"),
        ("/machine/active/0", json!("On.Deck"), "`On.Deck` is not a leaf"),
        ("/machine/active/0", json!("On.Deck.Last"), "`On.Deck.Last` is not a leaf"),
        ("/machine/active/0", json!("Asleep"), "not one leaf for each active region"),
        ("/machine/active", json!(["On.Deck.Playing"]), "not one leaf for each active region"),
        ("/machine/active", json!([]), "not one leaf for each active region"),
        ("/machine/history", json!({"On.Net": ["On.Net.Synced"]}), "`On.Net` has no history state"),
        ("/machine/history/On.Deck", json!(["Asleep"]), "`Asleep` is not a leaf state there"),
        ("/machine/done", json!(true), "it is done, but in no final state"),
        ("/pending/0/state", json!("Asleep"), "no active state `Asleep` waits for `idle`"),
    ] {
        let mut stored: Value = serde_json::from_str(FORMAT_1).unwrap();
        *stored.pointer_mut(pointer).unwrap() = value;
        let error = restore(stored).err().unwrap_or_default();
        assert!(error.contains(reason), "{pointer}: {error}");
    }
}
