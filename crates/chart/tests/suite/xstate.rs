//! XState's JSON, as people have it.

use turnchart_chart::{Kind, StateId};

use crate::samples::{assert_errors, assert_warnings, meaning, parse, transitions};

/// A machine whose state `a` has these fields, beside `b` with the id `bee`.
fn machine(fields: &str) -> String {
    format!(
        r#"{{"id": "m", "initial": "a", "on": {{"RESET": ".b"}}, "states": {{"a": {{{fields}}}, "b": {{"id": "bee"}}}}}}"#
    )
}

#[track_caller]
fn assert_reads(fields: &str, expected: &[&str]) {
    assert_eq!(transitions(&parse(&machine(fields)))[1..], *expected);
}

#[test]
fn every_shorthand_for_a_transition_means_the_same() {
    for written in [
        r#""b""#,
        r#"["b"]"#,
        r##"{"target": "#bee"}"##,
        r##"[{"target": ["#m.b"], "actions": []}]"##,
    ] {
        assert_reads(&format!(r#""on": {{"GO": {written}}}"#), &["a: GO -> b"]);
    }
    for written in ["null", "{}", r#""""#] {
        assert_reads(&format!(r#""on": {{"GO": {written}}}"#), &["a: GO -> "]);
    }
}

#[test]
fn actions_and_guards_are_names_or_objects() {
    assert_reads(
        r#""always": {"guard": {"type": "is ready?"}, "actions": ["x y", {"type": "保存", "params": {}},
            {"type": "raise", "params": {"event": "A"}}, {"type": "xstate.raise", "event": {"type": "B"}}]}"#,
        &["a: always [is ready?] / x y, 保存, raise(A), raise(B) -> "],
    );
}

#[test]
fn a_guard_named_like_an_expression_stays_a_name() {
    let chart = parse(&machine(
        r#""always": [{"guard": "not x"}, {"guard": {"type": "not", "params": {"guard": "x"}}}]"#,
    ));
    let guards: Vec<_> = chart.transitions().iter().filter_map(|one| one.guard.as_ref()).collect();
    assert!(matches!(
        guards[..],
        [turnchart_chart::backend::Guard::Named(_), turnchart_chart::backend::Guard::Not(_)]
    ));
}

#[test]
fn version_4_spellings_are_read() {
    assert_reads(
        r##""on": [{"event": "GO", "cond": "g", "in": "#bee", "target": "a", "internal": false}, {"event": "", "target": "b"}],
        "after": [{"delay": 5, "target": "b"}]"##,
        &["a: GO [in(#m.b) and g] -> a!", "a: always -> b", "a: after 5 ms -> b"],
    );
    let root = r#"{"initial": "a", "on": {"GO": "a"}, "states": {"a": {}}}"#;
    assert_warnings(root, &["`a` is read as `.a`"]);
}

#[test]
fn invocations_and_state_values_are_read() {
    assert_reads(
        r#""invoke": {"src": "load", "onDone": "b", "onError": {"guard": {"type": "stateIn", "params": {"stateValue": {"b": {}}}}}}"#,
        &["a: load done -> b", "a: load failed [in(#m.b)] -> "],
    );
}

#[test]
fn text_copied_from_javascript_reads_like_json() {
    let pasted = "// a lamp\n{ id: 'm', initial: 'a', on: { RESET: '.b' }, states: { a: {}, b: { id: 'bee' }, }, }";
    assert_eq!(meaning(&parse(pasted)), meaning(&parse(&machine(""))));
}

#[test]
fn keys_that_are_numbers_come_first_as_in_javascript() {
    let chart = parse(r#"{"type": "parallel", "states": {"z": {}, "10": {}, "a": {}, "9": {}}}"#);
    let names: Vec<_> = chart.state_ids().skip(1).map(|id| chart.path(id)).collect();
    assert_eq!(names, ["9", "10", "z", "a"]);
    assert_eq!(chart[StateId::ROOT].kind, Kind::Parallel);
}

#[test]
fn what_is_not_carried_over_is_named_at_its_place() {
    for (fields, expected) in [
        (r#""context": {"n": 0}"#, r#""context" | `context` is not carried over"#),
        (r#""route": {}"#, r#""route" | `route` is not carried over"#),
        (r#""type": "final", "states": {"x": {}}"#, "what is inside a final state"),
        (r#""ondone": "b""#, "did you mean `onDone`?"),
        (r#""entry": {"type": "log", "params": {"n": 1}}"#, "`params` of the action `log`"),
        (r#""entry": [null]"#, "an action without a name"),
        (r#""entry": {"type": "xstate.assign"}"#, "does nothing by itself"),
        (r#""after": {"SOON": "b"}"#, "the length of the delay `SOON` is not in this file"),
        (r#""invoke": {"src": "load", "input": 1}"#, "`input` is not carried over"),
        (r#""invoke": {}"#, "this invocation has no name"),
        (r#""on": {"done.invoke.x": "b"}"#, "the machine never sends it"),
        (r#""states": {"x": {}}"#, "`a` has no `initial`"),
    ] {
        assert_warnings(&machine(fields), &[expected]);
    }
}

#[test]
fn mistakes_are_errors_at_their_place() {
    for (fields, expected) in [
        (r##""on": {"GO": "#be"}"##, r##""#be" | unknown target `#be` | did you mean `#bee`?"##),
        (r#""on": {"GO": "a", "GO": "b"}"#, "duplicate key `GO`"),
        (r#""id": "bee""#, "duplicate id `bee`"),
        (r#""type": "paralel""#, "did you mean `parallel`?"),
        (r#""entry": true"#, "true | expected a string, found a boolean"),
        (r#""on": 5"#, "expected an object, found a number"),
        (r#""after": {"-1": "b"}"#, "`-1`"),
        (r#""entry": () => {}"#, "this is not JSON"),
    ] {
        assert_errors(&machine(fields), &[expected]);
    }
    assert_errors(r#"{"name": "a package"}"#, &["not an XState machine"]);
}

#[test]
fn what_xstate_lets_through_is_read_as_it_reads_it() {
    assert_reads(
        r#""after": {"16.5": "b", "1e3": "b"}"#,
        &["a: after 17 ms -> b", "a: after 1000 ms -> b"],
    );
    assert_reads(
        r#""on": {"GO": undefined, "undefined": "b"}"#,
        &["a: GO -> ", "a: undefined -> b"],
    );
    assert_reads(r##""id": "m", "on": {"GO": "#m"}"##, &["a: GO -> a"]);
}

#[test]
fn actions_on_initial_follow_the_entry_actions() {
    let chart = parse(&machine(
        r#""entry": "x", "initial": {"target": "c", "actions": "y"}, "states": {"c": {}}"#,
    ));
    let entry = chart[StateId::new(1)].entry.iter().map(|&action| chart.action_label(action));
    assert!(entry.eq(["x", "y"]));
    let bypassed = r#""initial": {"target": "c", "actions": "y"}, "states": {"c": {}},
        "on": {"GO": {"target": ".c", "reenter": true}}"#;
    assert_warnings(&machine(bypassed), &["since a transition leads past it", "unused action"]);
}

#[test]
fn a_done_event_by_name_goes_by_its_states_path() {
    let fields = r#""id": "job", "on": {"xstate.done.state.job": "b"}, "initial": "f", "states": {"f": {"type": "final"}}"#;
    assert_reads(fields, &["a: xstate.done.state.m.a -> b"]);
    assert_eq!(parse(&machine(fields)).aliases().len(), 1);
}

#[test]
fn an_action_of_ones_own_may_have_the_name_of_a_built_in_one() {
    assert_reads(
        r#""always": {"actions": [{"type": "cancel", "params": {"id": "x"}}, {"type": "xstate.cancel", "sendId": "x"}]}"#,
        &["a: always / cancel, cancel(x) -> "],
    );
}
