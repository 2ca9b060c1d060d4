use turnchart_edit::{Document, complete};

use crate::QUARTO;

/// What is offered when `typed` takes the place of `whole` in Quarto's chart.
fn offered(whole: &str, typed: &str) -> Vec<String> {
    let caret = QUARTO.find(whole).expect(whole) + typed.len();
    let known = Document::parse(QUARTO).expect("it is sound");
    complete(&QUARTO.replacen(whole, typed, 1), caret, &known).map_or(Vec::new(), |own| own.names)
}

#[test]
fn a_field_completes_the_names_of_its_own_sort() {
    assert_eq!(offered(r#"event: "Place""#, r#"event: "re"#), ["Resign", "Retry"]);
    assert_eq!(offered(r#"guard: "in_pool""#, r#"guard: "in_pool and not li"#), ["line_made"]);
    assert_eq!(offered(r#"["put_piece""#, r#"["put_piece", "aw"#), ["award_win"]);
}

#[test]
fn a_target_is_completed_as_its_own_state_would_name_it() {
    assert_eq!(offered(r#"target: "Check""#, r#"target: "Wo"#), ["#Quarto.End.Won"]);
    assert_eq!(offered(r#"target: "End.Won""#, r#"target: "Dra"#), ["End.Drawn"]);
}

#[test]
fn fields_and_kinds_are_completed_but_not_comments_or_whole_names() {
    assert_eq!(offered("kind: Final", "kind: Par"), ["Parallel"]);
    assert_eq!(offered("guard: \"in_pool\"", "gu"), ["guard"]);
    assert_eq!(offered("include:", "inc"), ["include"]);
    assert_eq!(offered("// HumanTurn", "// inc"), [""; 0]);
    assert_eq!(offered(r#"target: "Check""#, r#"target: "Place"#), [""; 0]);
}
