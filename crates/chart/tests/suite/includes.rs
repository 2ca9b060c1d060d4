//! One file, included under several sets of names.

use turnchart_chart::{Chart, Report, Source};

use crate::samples::{assert_errors, assert_findings, findings, ron, transitions};

const ASK: &str = r#"Chart(format: 1, id: "Ask", events: {"Say": "Word"}, guards: {"fits": "Word"},
    actions: {"keep": "Word"}, delays: {"patience": 5}, states: [State(id: "Asking",
        on: [(event: "Say", guard: "not fits"), (event: "Say", actions: ["keep"])], after: [(delay: "patience")])])"#;
const OUTER: &str =
    r#"Chart(format: 1, id: "Outer", include: "ask.ron", rename: {"keep": "store"})"#;

fn including(states: &str) -> Result<Chart, Report> {
    let others = [Source::new("ask.ron", ASK), Source::new("outer.ron", OUTER)];
    Chart::parse_with(
        "m.ron",
        &format!(r#"Chart(format: 1, id: "M", states: [{states}])"#),
        &others,
    )
}

#[test]
fn each_use_of_an_include_has_the_names_that_it_is_given() {
    let chart = including(
        r#"State(id: "A", include: "ask.ron", rename: {"fits": "is_name", "keep": "keep_name"}),
        State(id: "B", include: "ask.ron", rename: {"keep": "keep_town", "Say": "Tell", "patience": "long"})"#,
    )
    .unwrap();
    let expected = [
        "A.Asking: Say [not is_name] -> ",
        "A.Asking: Say / keep_name -> ",
        "A.Asking: after patience -> ",
        "B.Asking: Tell [not fits] -> ",
        "B.Asking: Tell / keep_town -> ",
        "B.Asking: after long -> ",
    ];
    assert_eq!(transitions(&chart), expected);
    let actions = chart.actions().iter().map(|action| (&*action.name, action.payload.as_deref()));
    assert!(actions.eq([("keep_name", Some("Word")), ("keep_town", Some("Word"))]));
}

#[test]
fn a_rename_reaches_what_the_include_includes() {
    let state = r#"State(id: "A", include: "outer.ron", rename: {"fits": "ok", "store": "put"})"#;
    let chart = including(state).unwrap();
    assert_eq!(transitions(&chart)[..2], ["A.Asking: Say [not ok] -> ", "A.Asking: Say / put -> "]);
}

#[test]
fn a_rename_that_means_nothing_is_an_error() {
    let report = including(r#"State(id: "A", include: "ask.ron", rename: {"fit": "ok"})"#);
    assert_findings(&findings(&report.unwrap_err()), &["has no `fit` | did you mean `fits`?"]);
    assert_errors(&ron(r#"rename: {"g": "g"}"#), &["it belongs beside `include`"]);
}

#[cfg(unix)]
#[test]
fn a_cycle_through_links_to_folders_is_a_cycle() {
    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("linked-includes");
    std::fs::create_dir_all(&folder).unwrap();
    let states = ["a", "b"].map(|link| {
        let _ = std::os::unix::fs::symlink(".", folder.join(link));
        format!(r#"State(id: "{link}", include: "{link}/m.ron")"#)
    });
    std::fs::write(
        folder.join("m.ron"),
        format!(r#"Chart(format: 1, id: "M", states: [{}])"#, states.join(",")),
    )
    .unwrap();
    assert_findings(
        &findings(&Chart::load(folder.join("m.ron")).unwrap_err()),
        &["include cycle"; 2],
    );
}
