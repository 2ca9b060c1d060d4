//! The tutorial shows this code, and the tests that a new project comes with pass on it.

use std::collections::BTreeMap;
use std::fs::read_to_string;

use turnchart::prelude::*;

turnchart::replay_tests!(rules::MyGame);

#[test]
fn moves_undo_views_and_saves_agree() {
    check_game::<rules::MyGame>();
}

/// A listing names its file after its language. A file is its listings, with empty lines between.
#[test]
fn the_listings_are_these_files() {
    let page = read_to_string("../tutorial.md").unwrap();
    let mut files = BTreeMap::<&str, Vec<&str>>::new();
    for block in page.split("```").skip(1).step_by(2) {
        let (heading, code) = block.split_once('\n').unwrap();
        match heading.split_once(' ') {
            Some((_, file)) => files.entry(file).or_default().push(code),
            None => assert!(matches!(heading, "sh" | "text"), "no file holds:\n{block}"),
        }
    }
    let all = ["chart.ron", "replays/win.ron", "src/board.css", "src/board.rs", "src/rules.rs"];
    assert!(files.keys().eq(&all), "{:?}", files.keys());
    for (file, listings) in files {
        assert_eq!(listings.join("\n"), read_to_string(file).unwrap(), "{file}");
    }
}
