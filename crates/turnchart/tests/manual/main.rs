//! The manual's Rust compiles, and does what the manual says. The tutorial has tests of its own.

mod engine;
mod race;

use std::fs::read_to_string;

/// Each page with Rust in it, and the compiled files or folders that hold its listings.
const PAGES: [(&str, &str); 7] = [
    ("docs/actors.md", "crates/macros/tests/suite"),
    ("README.md", "crates/games/quarto/src/rules.rs"),
    ("docs/bots.md", "crates/turnchart/tests/manual/race.rs"),
    ("docs/engine.md", "crates/turnchart/tests/manual/engine.rs"),
    ("docs/many-seats.md", "crates/examples/src"),
    ("docs/testing.md", "docs/tutorial/tests/tutorial.rs crates/games/quarto/tests/rules.rs"),
    ("docs/writing-a-game.md", "crates/turnchart/tests/manual/race.rs"),
];

fn read(path: &str) -> String {
    if let Ok(files) = std::fs::read_dir(format!("../../{path}")) {
        return files
            .flatten()
            .map(|file| read(&format!("{path}/{}", file.file_name().display())))
            .collect();
    }
    read_to_string(format!("../../{path}")).expect(path).replace('\r', "")
}

fn listings(page: &str) -> impl Iterator<Item = &str> {
    page.split("```").skip(1).step_by(2).filter_map(|block| block.strip_prefix("rust\n"))
}

/// Without comments and spaces, and with a chart's path cut down to its file.
fn bare(code: &str) -> String {
    let lines = code.lines().filter_map(|line| line.split("//").next());
    lines.flat_map(str::split_whitespace).collect::<String>().replace("../macros/examples/", "")
}

#[test]
fn every_line_of_a_listing_is_compiled() {
    for (page, file) in PAGES {
        let (text, code) = (read(page), bare(&file.split(' ').map(read).collect::<String>()));
        assert!(listings(&text).next().is_some(), "{page} has no Rust");
        for line in listings(&text).flat_map(str::lines) {
            assert!(code.contains(&bare(line)), "{file} lacks this line of {page}:\n{line}");
        }
    }
}

#[test]
fn no_other_page_has_a_listing() {
    for entry in std::fs::read_dir("../../docs").unwrap() {
        let page = format!("docs/{}", entry.unwrap().file_name().display());
        if page.ends_with(".md") && PAGES.iter().all(|(own, _)| *own != page) {
            assert_eq!(listings(&read(&page)).next(), None, "{page}");
        }
    }
}
