//! Starting a project, and what `serve` and `build` refuse. `cargo xtask test` builds one.

use std::net::TcpListener;
use std::process::Command;

use crate::folder::{Folder, assert_has, checkout, shipped};

fn started(line: &str) -> Folder {
    let folder = Folder::new();
    let (status, _, err) = folder.run(line, "");
    assert_eq!((status, &*err), (0, ""));
    folder
}

#[track_caller]
fn assert_refused(folder: &Folder, line: &str, why: &str) {
    let (status, out, err) = folder.run(line, "");
    assert_eq!((status, &*out), (1, ""), "{line}: {err}");
    assert_has(&err, &[why]);
}

#[test]
fn the_chart_rules_and_board_are_at_most_150_formatted_lines() {
    let folder = started("new my-game");
    let mut format = Command::new(env!("CARGO"));
    let format = format.args(["fmt", "--check"]).current_dir(folder.path().join("my-game"));
    assert!(format.status().unwrap().success());
    let files = ["chart.ron", "src/rules.rs", "src/board.rs"];
    let text = files.map(|file| folder.read(&format!("my-game/{file}"))).concat();
    assert!(text.lines().count() <= 150, "{} lines", text.lines().count());
    // rustfmt leaves RON and `view!` alone.
    assert_eq!(text.lines().find(|line| line.len() > 100), None);
    assert_eq!(folder.run("check my-game/chart.ron --deny-warnings", "").0, 0);
}

#[test]
fn a_project_has_its_folders_name_and_depends_on_this_checkout() {
    let folder = started("new games/Sea_war-2");
    let facade = checkout("crates/turnchart").canonicalize().unwrap();
    let read = |file: &str| folder.read(&format!("games/Sea_war-2/{file}"));
    assert_has(&read("Cargo.toml"), &["name = \"sea_war-2\"", &format!("path = {facade:?}")]);
    assert_has(&read("chart.ron"), &["id: \"Sea War 2\""]);
    assert_has(&read("replays/win.ron"), &["game: \"sea_war-2\""]);
    assert_eq!(read("Cargo.lock"), shipped("Cargo.lock"));
}

#[test]
fn a_project_has_the_workspaces_wasm_bindgen_leptos_and_profiles() {
    let (own, workspace) = (started("new a").read("a/Cargo.toml"), shipped("Cargo.toml"));
    let line = |start| workspace.lines().find(|line| line.starts_with(start)).unwrap();
    assert_has(&own, &[line("wasm-bindgen = \"="), line("leptos =").trim_end_matches(" }")]);
    let flags = started("new a").read("a/.cargo/config.toml");
    assert_has(&shipped(".cargo/config.toml"), &[&flags]);
    for profile in ["dev", "wasm-release", "wasm-worker", "wasm-worker.package"] {
        let [wanted, own] = [&workspace, &own].map(|text| {
            text[text.find(&format!("[profile.{profile}]")).unwrap()..]
                .split("\n\n")
                .next()
                .unwrap()
        });
        assert_has(own, &wanted.lines().collect::<Vec<_>>());
    }
}

#[test]
fn the_framework_can_be_a_url_with_a_commit_but_no_other_folder() {
    let folder = started("new a --framework file:///my-game/FRAMEWORK#abc123");
    assert_has(
        &folder.read("a/Cargo.toml"),
        &[r#"git = "file:///my-game/FRAMEWORK", rev = "abc123""#],
    );
    assert_refused(&folder, "new b --framework a", "`a` is neither a checkout");
    assert_refused(&folder, "new b --framework git@host:x.git", "ssh://git@host/x.git");
    assert!(!folder.path().join("b").exists());
}

#[test]
fn a_name_that_is_no_crate_name_is_refused_with_the_reason() {
    let folder = Folder::new();
    for (name, why) in [
        ("2048", "start with a letter"),
        ("my.game", "it has '.'"),
        ("mühle", "it has 'ü'"),
        ("match", "keyword"),
        ("Test", "Rust's own"),
        ("wasm-bindgen", "depends on"),
        ("com1", "Windows"),
        ("LPT9", "Windows"),
        ("turnchart-game", "the framework's crates"),
        ("worker", "a part of the project"),
        (&"a".repeat(65), "more than 64"),
    ] {
        assert_refused(&folder, &format!("new {name}"), why);
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn an_empty_folder_is_taken_and_one_that_holds_files_is_left_alone() {
    let folder = Folder::new().with("full/README.md", "mine").with("file", "mine");
    assert_refused(&folder, "new full", "already holds files");
    assert_refused(&folder, "new file", "a file of that name");
    assert_eq!([folder.read("full/README.md"), folder.read("file")], ["mine", "mine"]);
    std::fs::create_dir(folder.path().join("empty")).unwrap();
    assert_eq!(folder.run("new empty", "").0, 0);
}

#[test]
fn serve_and_build_say_what_is_in_their_way() {
    assert_refused(&Folder::new(), "serve", "`turnchart new NAME` starts one");
    let manifest = "[package]\nname = \"other\"\n[workspace]";
    let other = Folder::new().with("Cargo.toml", manifest).with("src/lib.rs", "");
    assert_refused(&other, "build", "needs the binaries `page` and `worker`");

    let game = other.with("src/bin/page.rs", "").with("src/bin/worker.rs", "");
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    assert_refused(&game, &format!("serve --port {port}"), &format!("port {port} is taken"));
    let game = game.with("index.html", "mine");
    assert_refused(&game, "build --out .", "index.html is no part of a game's site");
    let game =
        game.with("chart.ron", shipped("charts/quarto.ron").replace("\"Check\")", "\"Chek\")"));
    assert_refused(&game, "build", "did you mean `Check`?");
}
