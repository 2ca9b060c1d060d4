//! The limits hold in every format that is read, and a chart right at them loads.

use turnchart_chart::formats::{Format, export};
use turnchart_chart::{Chart, limits};

use crate::samples::{assert_errors, parse};

/// A chart in each format: `levels` states inside each other, and `more` beside the outermost.
fn charts(levels: usize, more: usize) -> [String; 3] {
    let write = |start: &str, [before, after, close]: [&str; 3], end: &str| {
        let nested = (0..levels).map(|level| format!("{before}n{level}{after}"));
        let flat = (0..more).map(|index| format!("{before}s{index}{after}{close}"));
        format!(
            "{start}{}{}{}{end}",
            nested.collect::<String>(),
            close.repeat(levels),
            flat.collect::<String>()
        )
    };
    [
        write(
            r#"Chart(format: 1, id: "M", states: ["#,
            ["State(id: \"", "\", states: [", "]),"],
            "])",
        ),
        write(
            r#"{"states": {"#,
            ["\"", r#"": {"type": "parallel", "states": {"#, "}},"],
            r#"}, "type": "parallel"}"#,
        ),
        write("<scxml>", ["<state id=\"", "\">", "</state>"], "</scxml>"),
    ]
}

#[test]
fn thirty_two_levels_load_and_any_more_are_refused() {
    for text in charts(limits::LEVELS, 0) {
        let chart = parse(&text);
        [Format::Ron, Format::XState, Format::Scxml]
            .into_iter()
            .for_each(|to| drop(parse(&export(&chart, to).text)));
    }
    for text in [limits::LEVELS + 1, 20_000].into_iter().flat_map(|levels| charts(levels, 0)) {
        assert_errors(&text, &["limit of 32 levels"]);
    }
}

#[test]
fn twenty_thousand_states_load_and_one_more_is_refused() {
    charts(0, limits::STATES)
        .iter()
        .for_each(|text| assert_eq!(parse(text).states().len(), 20_001));
    charts(1, limits::STATES).iter().for_each(|text| assert_errors(text, &["limit of 20,000"]));
}

#[test]
fn a_file_over_eight_mebibytes_is_refused() {
    charts(1, 0)
        .into_iter()
        .for_each(|text| assert_errors(&(text + &" ".repeat(limits::BYTES)), &["limit of 8 MiB"]));
}

#[test]
fn brackets_alone_overflow_no_stack() {
    let openings = [
        (r#"Chart(format: 1, id: "#, "["),
        (r#"Chart(format: 1, id: "M", always: [(guard: ""#, "("),
        (r#"{"meta": "#, "["),
        (r#"{"always": {"guard": "#, r#"{"type": "not", "guard": "#),
        ("<scxml><onentry>", "<if>"),
    ];
    for (start, bracket) in openings {
        assert!(
            Chart::parse("chart", &format!("{start}{}\")])", bracket.repeat(100_000))).is_err()
        );
    }
}

#[test]
fn xml_entities_are_never_expanded() {
    let text = r#"<!DOCTYPE scxml [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;">]><scxml name="&b;"/>"#;
    assert_errors(text, &["a DOCTYPE is not read"]);
}

#[test]
fn input_that_would_take_quadratic_time_or_room_is_refused() {
    let attributes: String = (0..300).map(|index| format!(" a{index}=''")).collect();
    assert_errors(&format!("<scxml{attributes}/>"), &["limit of 256"]);
    let (event, list) = ("E".repeat(100_000), "{},".repeat(1_000));
    assert_errors(&format!(r#"{{"on": {{"{event}": [{list}]}}}}"#), &["limit of 64 MiB"]);
}
