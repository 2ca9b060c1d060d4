//! `explore`.

use crate::folder::{Folder, assert_has, shipped, tokens};

#[test]
fn the_scripts_that_it_writes_cover_the_chart() {
    let folder = Folder::new();
    let (status, out, _) = folder.run("explore quarto --games 100 --write found", "");
    assert_eq!((status, out.lines().last()), (0, Some("100 games, no faults")));
    assert_eq!(folder.run("replay found --require-coverage", "").0, 0);
    assert_eq!(folder.run("explore quarto --games 5 --write found", "").2, "");
}

#[test]
fn a_dead_end_in_a_chart_is_shrunk_to_a_script_that_fails_there() {
    let stuck = shipped("charts/merels.ron")
        .replace(
            r#"(guard: "mill_closed", target: "Remove")"#,
            r#"(guard: "mill_closed", target: "Lost")"#,
        )
        .replace("id: \"CheckMill\",", "id: \"Lost\"), State(id: \"CheckMill\",");
    let folder = Folder::new().with("stuck.ron", stuck);
    let hunt = "explore merels --games 50 --seed 3 --chart stuck.ron";
    let (status, script, err) = folder.run(hunt, "");
    assert_eq!((status, tokens(&script).split(' ').count()), (1, 5), "{script}");
    assert_has(&err, &["stuck in Playing.Placing.Lost"]);
    assert_eq!(folder.run(&format!("RAYON_NUM_THREADS=1 {hunt}"), "").1, script);
    let folder = folder.with("fault.ron", script);
    assert_has(&folder.run("replay fault.ron --chart stuck.ron", "").2, &["the game is stuck"]);
}

#[test]
fn it_steers_to_a_win_at_merels_while_men_are_still_placed() {
    let (status, out, _) = Folder::new().run("explore merels --games 202", "");
    assert_eq!(status, 0);
    assert!(!out.contains("Playing.Placing"), "{out}");
}
