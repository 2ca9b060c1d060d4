//! SCXML that other tools wrote.

use crate::samples::{assert_errors, assert_warnings, parse, transitions};

/// A document whose state `a` holds `content`, beside the final state `b`.
fn document(content: &str) -> String {
    format!(
        r#"
        <?xml version="1.0"?><scxml xmlns="http://www.w3.org/2005/07/scxml" version="1.0" name="a" initial="a">
        <state id="a"><transition event="quit" target="b"/>{content}</state><final id="b"/></scxml>"#
    )
}

#[track_caller]
fn assert_reads(content: &str, expected: &[&str]) {
    assert_eq!(transitions(&parse(&document(content)))[1..], *expected);
}

#[test]
fn a_transition_is_external_unless_it_says_otherwise_and_can_be() {
    assert_reads(
        r#"<transition event="x" target="a1"/><transition event="y" target="a1" type="internal"/>
        <transition event="z" target="a" type="internal"/><state id="a1"/>"#,
        &["a: x -> a.a1!", "a: y -> a.a1", "a: z -> a!"],
    );
}

#[test]
fn an_event_list_is_a_transition_for_each_and_a_prefix_is_a_wildcard() {
    assert_reads(
        r#"<transition event="error.disk go" target="b"/><transition event="error"/><transition event="*"/>"#,
        &["a: error.disk -> b", "a: go -> b", "a: error.* -> ", "a: * -> "],
    );
}

#[test]
fn conditions_are_names_and_in() {
    assert_reads(
        r#"<transition cond="ready &amp;&amp; !(In('b') || late)" target="b"><raise event="left"/></transition>"#,
        &["a: always [ready and not (in(#a.b) or late)] / raise(left) -> b"],
    );
}

#[test]
fn done_events_reach_their_own_state_and_any_other() {
    assert_reads(
        r#"<transition event="done.state.inner" target="b"/><transition event="done.state.a" target="b"/>
        <transition event="done.invoke.job" target="b"/><invoke id="job" src="work"/>
        <state id="inner"><final id="f"/></state>"#,
        &[
            "a: done.state.inner -> b",
            "a: done -> b",
            "a: job done -> b",
            "a.inner: done / raise(done.state.inner) -> ",
        ],
    );
}

#[test]
fn a_delayed_send_outlives_its_state_unless_it_is_cancelled_on_exit() {
    let send = r#"<send id="t" event="quit" delay="1.5s"/>"#;
    let (entry, exit) =
        (format!("<onentry>{send}</onentry>"), r#"<onexit><cancel sendid="t"/></onexit>"#);
    assert_reads(&format!("{exit}{entry}"), &["a: after 1500 ms / raise(quit) -> "]);
    assert!(parse(&document(&entry)).waits()[0].started_by.is_some());
    assert_reads(
        &format!(r#"<transition event="x">{send}<cancel sendid="t"/></transition>"#),
        &["a: x / raise(quit, delay: 1500, id: t), cancel(t) -> "],
    );
}

#[test]
fn a_deep_initial_state_is_reached_through_a_passing_one() {
    assert_reads(
        r#"<initial><transition target="deep"/></initial><state id="x"><state id="first"/><state id="deep"/></state>"#,
        &["a.(initial): always -> a.x.deep"],
    );
}

#[test]
fn what_is_not_carried_over_is_named_at_its_place() {
    for (content, expected) in [
        (
            r#"<datamodel><data id="n"/></datamodel>"#,
            "<datamodel | `<datamodel>` is not carried over",
        ),
        (r#"<onentry><assign location="n" expr="1"/></onentry>"#, "`<assign>` is not carried over"),
        (
            r#"<onexit><send event="x" target="http://example.com"/></onexit>"#,
            "`<send>` is not carried over",
        ),
        (
            r#"<transition event="x" cond="n > 1"/>"#,
            "n > 1 | the condition `n > 1` becomes a guard",
        ),
        (
            r#"<transition event="x" taget="b"/>"#,
            "taget | `taget` is not carried over | did you mean `target`?",
        ),
        (r#"<transition event="*"/><transition event="x"/>"#, "`x` is tried before the wildcard"),
    ] {
        assert_warnings(&document(content), &[expected]);
    }
}

#[test]
fn mistakes_are_errors_at_their_place() {
    for (content, expected) in [
        (r#"<transition target="b bb"/>"#, "bb | unknown target `bb` | did you mean `b`?"),
        (r#"<state id="b"/>"#, "duplicate id `b`"),
        (r#"<transition type="inner"/>"#, "did you mean `internal`?"),
        ("<state>", "this is not XML"),
    ] {
        assert_errors(&document(content), &[expected]);
    }
    assert_errors("<svg/>", &["expected `<scxml>`, found `<svg>`"]);
}

#[test]
fn a_catch_all_that_would_hear_an_invocation_or_a_final_state_is_named() {
    let nested = r#"<state id="a1"><transition event="end" target="a2"/></state><final id="a2"/>"#;
    for (event, content) in [
        ("error", r#"<invoke src="load"/>"#),
        ("error.*", r#"<invoke src="load"/>"#),
        ("done", nested),
        ("done.state.*", nested),
    ] {
        let handler = format!(r#"<transition event="{event}" target="b"/>"#);
        assert_warnings(&document(&handler), &[]);
        assert_warnings(&document(&(handler + content)), &["the machine never sends it"]);
    }
}

#[test]
fn a_send_goes_to_the_queue_that_its_target_names() {
    let sends = r##"<send event="x" type="http://www.w3.org/TR/scxml/#SCXMLEventProcessor"/>
        <send event="x" target="#_internal"/><send event="x" target="#_parent"/>"##;
    assert_reads(
        &format!("<transition>{sends}</transition>"),
        &["a: always / send_self(x), raise(x), send_parent(x) -> "],
    );
}

#[test]
fn a_descriptor_that_ends_in_a_star_hears_a_done_event() {
    let content = r#"<transition event="done.state.a.*" target="b"/><final id="f"/>"#;
    assert_reads(content, &["a: done -> b"]);
}
