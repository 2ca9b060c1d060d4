//! The explorer and `check_game`, on planted bugs.

use turnchart_game::Setup;
use turnchart_testing::{Coverage, Explorer, Run, Script, check_game, check_game_with};

use crate::race::{RACE, Race, adds_one, start};

fn explore(bug: &str) -> (Explorer, Vec<Run>) {
    let explorer = Explorer::new(start(Setup::default().option("bug", bug)));
    let mut known = Coverage::default();
    let play = |seed| {
        let run = explorer.play(seed, &known);
        known.add(run.coverage());
        run
    };
    let runs = (0..20).map(play).collect();
    (explorer, runs)
}

#[test]
fn each_planted_bug_is_found_and_shrunk_to_a_script_that_fails_the_same_way() {
    let bugs = [
        ("stuck", "the game is stuck in Playing.Turn.HumanTurn"),
        ("panic", "the game panicked: too many threes"),
        ("invariant", "an invariant is broken: nobody is greedy"),
    ];
    for (bug, fault) in bugs {
        let (explorer, runs) = explore(bug);
        let longest = runs.iter().filter(|run| run.fault().is_some()).max_by_key(|run| run.steps());
        let (long, short) = (longest.expect(bug), explorer.shrink(longest.unwrap()));
        assert!(
            long.steps() > 3 && short.fault().unwrap().starts_with(fault),
            "{:?}",
            short.fault()
        );
        let text = explorer.script(&short).to_string();
        assert!(short.steps() == 3 && text.contains(r#"Play("+3 +3 +3")"#), "{text}");
        let error = Script::parse("fault", &text).unwrap().run(RACE, &adds_one).err().unwrap();
        assert!(error.message.starts_with(fault), "{error}");
    }
}

#[test]
fn a_sound_game_has_no_fault_and_a_few_scripts_cover_its_chart() {
    let (explorer, runs) = explore("");
    assert!(runs.iter().all(|run| run.fault().is_none()));
    let scripts = explorer.cover(&runs, &Coverage::default());
    let mut coverage = Coverage::default();
    for script in &scripts {
        let script = Script::parse("cover", &script.to_string()).unwrap();
        script.run_on(script.start(RACE).unwrap(), &adds_one, Some(&mut coverage)).unwrap();
    }
    assert_eq!((scripts.len(), coverage.missed_transitions(&RACE.chart().unwrap())), (2, vec![]));
    assert!(explorer.cover(&runs, &coverage).is_empty());
}

#[test]
fn a_sound_game_passes_the_check() {
    check_game::<Race>();
}

#[test]
#[should_panic(expected = "`+1` is listed twice")]
fn the_check_finds_a_candidate_that_is_added_twice() {
    check_game_with::<Race>(Setup::default().option("bug", "twice"), 20);
}

#[test]
#[should_panic(expected = "does not restore the game")]
fn the_check_finds_chance_that_does_not_come_from_the_seed() {
    check_game_with::<Race>(Setup::default().option("bug", "impure"), 2);
}

#[test]
#[should_panic(expected = r#"Play("+3 +3 +3")"#)]
fn the_check_shows_a_script_that_leads_to_the_fault() {
    check_game_with::<Race>(Setup::default().option("bug", "stuck"), 20);
}
