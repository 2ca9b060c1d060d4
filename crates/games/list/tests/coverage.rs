//! The shipped scripts take every transition of every shipped chart, `turn.ron`'s in each place.

use std::path::Path;

use turnchart::game::{Coverage, Script};
use turnchart_games::ALL;

#[test]
fn the_shipped_scripts_cover_every_transition_of_every_chart() {
    let mut gaps = Vec::new();
    for playable in ALL {
        let definition = playable.definition();
        let mut coverage = Coverage::default();
        for path in Script::find(&Path::new("..").join(definition.name()).join("replays")).unwrap()
        {
            let script = Script::load(&path).unwrap();
            let game = script.start(definition).unwrap();
            script.run_on(game, &|question| playable.think(question), Some(&mut coverage)).unwrap();
        }
        let chart = definition.chart().unwrap();
        if !coverage.missed_transitions(&chart).is_empty() {
            gaps.push(coverage.report(&chart));
        }
    }
    assert!(
        gaps.is_empty(),
        "`turnchart explore GAME --write FOLDER` may help:\n{}",
        gaps.join("\n")
    );
}
