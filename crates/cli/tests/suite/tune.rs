//! `tune`, and the files that it keeps.

use crate::folder::{Folder, assert_has};

const SHORT: &str = "tune quoridor --bot bot3 --pairs 1 --games 2 --seed 3";
const FILES: [&str; 3] = ["run.json", "weights.ron", "strength.svg"];
const RUN: &str = include_str!("../data/tune-run-1.json");
const WEIGHTS: &str = include_str!("../data/weights-1.ron");

fn files(folder: &Folder, name: &str) -> [String; 3] {
    FILES.map(|file| folder.read(&format!("{name}/{file}")))
}

#[test]
fn a_run_that_was_stopped_ends_as_one_that_was_not_on_any_number_of_threads() {
    let folder = Folder::new();
    let run = |more: &str| folder.run(&format!("{SHORT} {more}"), "");
    let (status, out, err) = run("--generations 3 --out whole --threads 1");
    assert_eq!(status, 0, "{err}");
    assert_has(&out, &["Against the starting weights: ", "95% interval", "No gain is shown"]);
    run("--generations 1 --out parts --threads 3");
    assert_has(&run("--generations 3 --out parts").2, &["going on from generation 1"]);
    assert_eq!(files(&folder, "whole"), files(&folder, "parts"));

    let [_, weights, curve] = files(&folder, "whole");
    assert_has(&weights, &["// tune quoridor --bot bot3 --generations 3 --pairs 1 "]);
    assert_has(&curve, &["<svg", "<polyline"]);
    let (status, table, _) = folder
        .run("arena quoridor --bots bot3@whole/weights.ron,bot0 --games 2 --iterations 1", "");
    assert!(status == 0 && table.contains("bot3@whole/weights.ron"), "{table}");
}

#[test]
fn a_run_and_weights_of_format_1_still_open() {
    let folder = Folder::new().with("kept/run.json", RUN).with("bot2.ron", WEIGHTS);
    let (status, _, err) =
        folder.run(&format!("{SHORT} --from bot2.ron --generations 2 --out kept"), "");
    assert!(status == 0 && err.contains("going on from generation 1"), "{err}");

    // The sample has the numbers of `bot2`, so it plays the same games.
    let games = ["bot2", "bot3@bot2.ron"].map(|bot| {
        folder.run(
            &format!(
                "arena quoridor --bots {bot},bot1 --games 1 --iterations 1 --save {}",
                &bot[..4]
            ),
            "",
        );
        crate::folder::tokens(&folder.read(&format!("{}/quoridor-0-1.ron", &bot[..4])))
    });
    assert_eq!(games[0], games[1]);
}

#[test]
fn bad_input_is_named_and_no_file_is_lost() {
    let folder = Folder::new()
        .with("bot2.ron", WEIGHTS)
        .with("kept/run.json", RUN)
        .with("later/run.json", r#"{"format":2}"#)
        .with("cut/run.json", &RUN[..40])
        .with("mine/weights.ron", "mine")
        .with("later.ron", "(2, {})")
        .with("prose.ron", "hello")
        .with("high.ron", WEIGHTS.replace("300", "9000"))
        .with("odd.ron", WEIGHTS.replace("detour", "detours"))
        .with("none.ron", "(1, [])");
    for (line, cause) in [
        ("tune quarto", "quarto names no weights"),
        ("tune quoridor --bot bot0", "master and bot3 can be tuned"),
        ("tune merels --option clock=1s", "cannot be repeated"),
        ("… --from bot2.ron --out kept --spread 9", "that run has spread 8, not 9"),
        ("… --out later", "format 2"),
        ("… --out cut", "no run of `tune`"),
        ("… --out mine", "it is there already"),
        ("… --from later.ron", "format 2"),
        ("… --from prose.ron", "no file of weights"),
        ("… --from high.ron", "`detour` is from 0 to 800, not 9000"),
        ("… --from odd.ron", "no weight `detours`"),
        ("… --from none.ron", "`opening_lots` is missing"),
    ] {
        let (status, out, err) = folder.run(&line.replace('…', SHORT), "");
        assert!(status == 1 && out.is_empty() && err.contains(cause), "{line}: {err}");
    }
    assert_eq!([folder.read("mine/weights.ron"), folder.read("kept/run.json")], ["mine", RUN]);
}
