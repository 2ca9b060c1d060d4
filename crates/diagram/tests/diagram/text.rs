//! What users write comes out as that text.

use std::collections::BTreeSet;

use roxmltree::Document;
use serde_json::json;
use turnchart_chart::Chart;
use turnchart_diagram::{Options, draw, svg};

use crate::charts::machine;
use crate::picture::{judge, words};

fn chart_saying(text: &str) -> Chart {
    let transition =
        json!({ "target": "#end", "guard": "g", "actions": [text], "description": text });
    let inner =
        json!({ "description": text, "invoke": { "src": text }, "on": { text: transition } });
    let outer = json!({ "initial": "a", "states": { "a": inner } });
    machine(
        &json!({ "id": "m", "states": { text: outer, "\u{10FFFD}": { "id": "end" } }, "initial": text }),
    )
}

#[test]
fn markup_in_names_and_descriptions_stays_text() {
    let texts = [
        "<script>alert(1)</script>",
        "\"/><image href='x' onerror='alert(1)'/>",
        "a & b &amp; --> ]]> <!--",
        "two\nlines",
        "选择一枚棋子 Выбор اختر 🎲",
    ];
    for text in texts {
        let chart = chart_saying(text);
        let picture = draw(&chart, &Options::new().embedded());
        assert_eq!(judge(&chart, &picture), Ok(()), "{text}");
        let document = Document::parse(&picture).unwrap();
        let elements = || document.descendants().filter(|node| node.is_element());
        let tags: BTreeSet<&str> = elements().map(|node| node.tag_name().name()).collect();
        let known = ["svg", "style", "g", "rect", "path", "circle", "text", "tspan", "title"];
        assert!(tags.is_subset(&known.into()), "{tags:?}");
        let texts = elements().filter(|node| node.has_tag_name("text"));
        // The name, the description, the invocation, the event and the action.
        assert_eq!(texts.filter(|&node| words(node).contains(text)).count(), 5, "{text}");
        assert!(elements().any(|node| node.attribute("data-path") == Some(text)), "{text}");
    }
}

#[test]
fn characters_that_xml_forbids_are_replaced() {
    let picture = svg(&chart_saying("bell\u{7}"));
    assert!(words(Document::parse(&picture).unwrap().root()).contains("bell\u{FFFD}"));
}
