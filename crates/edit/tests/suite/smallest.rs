use turnchart_chart::{Kind, StateId};
use turnchart_edit::{Document, Edited, Part, StateEdit, TransitionEdit, When};

use crate::{BLANK, QUARTO, UNTIDY, state, transition};

fn read(text: &str) -> Document {
    Document::parse(text).expect("it is sound")
}

fn text(edited: Edited) -> String {
    edited.expect("it can be done").0.text().to_owned()
}

fn on_state(before: &str, path: &str, edit: StateEdit) -> Edited {
    read(before).edit_state(state(&read(before), path), &edit)
}

fn on_transition(before: &str, label: &str, edit: TransitionEdit) -> Edited {
    read(before).edit_transition(transition(&read(before), label), &edit)
}

#[test]
fn a_rename_follows_every_target_and_changes_nothing_else() {
    let renamed = on_state(QUARTO, "End", StateEdit::Rename("Over".into()));
    assert_eq!(text(renamed), QUARTO.replace("End", "Over"));
    let renamed = on_state(QUARTO, "", StateEdit::Rename("Four".into()));
    assert_eq!(text(renamed), QUARTO.replace("Quarto", "Four"));
    let renamed = on_state(UNTIDY, "P.L.X", StateEdit::Rename("a b".into()));
    assert_eq!(text(renamed), UNTIDY.replace("\"X\"", "\"a b\"").replace("P.L.X", "'P.L.a b'"));
}

#[test]
fn a_name_is_declared_at_its_first_use_and_goes_with_its_last() {
    let guarded = on_transition(QUARTO, "Select", TransitionEdit::Guard("in_box".into()));
    let expected = QUARTO.replace("\"in_pool\": \"Piece\", ", "").replace("in_pool", "in_box");
    let words = |text: &str| text.replace([' ', '\n'], "").replace(",}", "}");
    assert_eq!(
        words(&text(guarded)),
        words(&expected.replace("_full\": \"\"", "_full\": \"\", \"in_box\": \"Piece\""))
    );
    let deleted = text(on_state(UNTIDY, "7", StateEdit::Delete));
    assert!(deleted.contains("\"Spare\""), "one that was unused before stays: {deleted}");
}

#[test]
fn a_deleted_state_takes_its_lines_and_the_transitions_to_it() {
    let expected = QUARTO
        .replace(", State(id: \"Drawn\", kind: Final)", "")
        .replace(", \"board_full\": \"\"", "");
    let kept = expected.split_inclusive('\n').filter(|line| !line.contains("board_full"));
    assert_eq!(text(on_state(QUARTO, "End.Drawn", StateEdit::Delete)), kept.collect::<String>());
}

#[test]
fn a_moved_state_takes_its_comments_and_its_new_indentation() {
    let before = BLANK.replace(
        "        State(id: \"Start\"),\n",
        r#"        // above
        State(
            id: "A",
            always: [(target: "B")],
        ), // beside
        State(id: "B"),
"#,
    );
    let after = r##"        State(
            id: "B",
            states: [
                // above
                State(
                    id: "A",
                    always: [(target: "#Game.B")],
                ), // beside
            ],
        ),
"##;
    let moved = on_state(&before, "A", StateEdit::MoveInto(StateId::new(2)));
    assert_eq!(text(moved), BLANK.replace("        State(id: \"Start\"),\n", after));
}

#[test]
fn a_chart_drawn_from_nothing_reads_as_if_it_were_typed() {
    let mut chart = text(on_state(BLANK, "", StateEdit::AddChild("Won".into())));
    chart = text(on_state(&chart, "Won", StateEdit::Kind(Kind::Final)));
    chart = text(read(&chart).add_transition(StateId::new(1), StateId::new(2), "Event1"));
    chart = text(on_transition(&chart, "Event1", TransitionEdit::When(When::Event("Take".into()))));
    chart = text(on_transition(&chart, "Take", TransitionEdit::Guard("is_last".into())));
    chart = text(on_transition(&chart, "Take", TransitionEdit::Payload("Count".into())));
    chart = text(on_transition(&chart, "Take", TransitionEdit::Actions(vec!["take".into()])));
    chart = text(on_state(&chart, "Start", StateEdit::Include("turn.ron".into())));
    let typed = r#"Chart(
    format: 1,
    id: "Game",
    events: { "Take": "Count" },
    guards: { "is_last": "Count" },
    actions: { "take": "Count" },
    states: [
        State(
            id: "Start",
            include: "turn.ron",
            on: [(event: "Take", guard: "is_last", actions: ["take"], target: "Won")],
        ),
        State(id: "Won", kind: Final),
    ],
)
"#;
    assert_eq!(chart, typed);
}

#[test]
fn an_edit_that_would_break_the_chart_is_refused_with_its_reason() {
    let why = |text, path, edit| on_state(text, path, edit).expect_err(path);
    assert!(why(QUARTO, "End.Won", StateEdit::Rename("Drawn".into())).contains("already holds"));
    assert!(why(QUARTO, "Playing", StateEdit::MoveInto(StateId::new(2))).contains("inside itself"));
    assert!(why(QUARTO, "End", StateEdit::Kind(Kind::Final)).contains("cannot hold states"));
    assert!(why(QUARTO, "Playing.Place.AiTurn", StateEdit::Delete).contains("included file"));
    assert!(why(UNTIDY, "P.L.X", StateEdit::Delete).contains("asks about it"));
}

#[test]
fn a_place_in_the_text_chooses_the_part_that_is_written_there() {
    let quarto = read(QUARTO);
    let at = |words: &str| quarto.part_at(QUARTO.find(words).expect(words));
    assert_eq!(at("Put the piece"), Part::State(state(&quarto, "Playing.Place")));
    assert_eq!(
        at("  (guard: \"board_full\""),
        Part::Transition(transition(&quarto, "always [board"))
    );
    assert_eq!(
        &QUARTO[quarto.span(at("\"Won\"")).expect("it is own")],
        "State(id: \"Won\", kind: Final)"
    );
}
