//! The charts that the tests run on.

use std::collections::HashMap;

use serde_json::value::RawValue;
use turnchart_chart::Chart;

/// The machines recorded from XState.
pub fn cases() -> Vec<Chart> {
    let files = [
        include_str!("../cases/charts-flat.jsonl"),
        include_str!("../cases/charts-nested.jsonl"),
        include_str!("../cases/charts-full.jsonl"),
    ];
    let load = |line| {
        let case: HashMap<&str, &RawValue> = serde_json::from_str(line).expect("a case is JSON");
        Chart::parse("case.json", case["machine"].get()).unwrap_or_else(|report| panic!("{report}"))
    };
    files.into_iter().flat_map(str::lines).map(load).collect()
}
