//! Whatever the text, reading gives a chart or a report, and both can be shown.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use turnchart_chart::backend::Tables;
use turnchart_chart::formats::{Format, export};
use turnchart_chart::{Chart, text};

use crate::samples::{FORMAT_1, HOSTILE, parse};

fn exercise(text: &str) {
    match Chart::parse("chart", text) {
        Ok(chart) => {
            chart.warnings().to_string();
            assert_eq!(Tables::new(&chart).nodes.len(), chart.states().len());
            Format::ALL.iter().for_each(|&format| assert!(!export(&chart, format).text.is_empty()));
        }
        Err(report) => assert!(report.to_string().contains("error")),
    }
}

/// The sample charts in each format, cut at their quotes, so that a swap is often still well formed.
fn pieces() -> Vec<Vec<String>> {
    let formats = [Format::Ron, Format::XState, Format::Scxml];
    let texts = [FORMAT_1, HOSTILE]
        .map(parse)
        .map(|chart| formats.map(|format| export(&chart, format).text));
    texts.as_flattened().iter().map(|text| text.split('"').map(str::to_owned).collect()).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 250, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_chart_with_names_swapped_is_read_or_refused(mut pieces in select(pieces()), swaps in prop::collection::vec(any::<[Index; 2]>(), 1..4)) {
        for swap in swaps {
            let [to, from] = swap.map(|index| index.index(pieces.len() / 2) * 2 + 1);
            pieces[to] = pieces[from].clone();
        }
        exercise(&pieces.join("\""));
    }

    #[test]
    fn a_damaged_chart_is_read_or_refused(pieces in select(pieces()), at: Index, cut in 0..40usize, noise in r#"[]\[(){}<>"'\\.#*:,&\né😀a0 -]{0,4}"#) {
        let text = pieces.join("\"");
        let start = text.floor_char_boundary(at.index(text.len()));
        exercise(&format!("{}{noise}{}", &text[..start], &text[text.ceil_char_boundary(start + cut)..]));
        exercise(&text[..start]);
    }

    #[test]
    fn any_bytes_are_read_or_refused(start in select(&["", "{", "<", "Chart("][..]), bytes: Vec<u8>) {
        text::decode(&bytes).iter().for_each(|text| exercise(text));
        exercise(&format!("{start}{}", String::from_utf8_lossy(&bytes)));
    }
}
