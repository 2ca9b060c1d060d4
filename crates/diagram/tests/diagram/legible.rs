//! Nothing overlaps, nothing is cut off, and no arrow passes through an unrelated state.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};
use turnchart_chart::{Chart, limits};
use turnchart_diagram::{Options, draw, svg};

use crate::charts::{cases, flat, machine, quarto, shipped};
use crate::picture::judge;

fn assert_legible(name: &str, chart: &Chart) {
    let picture = svg(chart);
    assert_eq!(judge(chart, &picture), Ok(()), "{name}");
    let document = roxmltree::Document::parse(&picture).unwrap();
    let values = |name| document.descendants().filter_map(move |node| node.attribute(name));
    let paths: Vec<String> = chart.state_ids().skip(1).map(|id| chart.path(id)).collect();
    assert_eq!(values("data-path").collect::<Vec<_>>(), paths, "{name}");
    let drawn: BTreeSet<&str> = values("data-transition-id").collect();
    assert_eq!(drawn.len(), chart.transitions().len(), "{name}");
}

#[test]
fn the_shipped_charts_are_legible() {
    shipped().iter().for_each(|(name, chart)| assert_legible(name, chart));
}

#[test]
fn the_flat_cases_are_legible() {
    cases("flat").iter().for_each(|(name, chart)| assert_legible(name, chart));
}

#[test]
fn the_nested_cases_are_legible() {
    cases("nested").iter().for_each(|(name, chart)| assert_legible(name, chart));
}

#[test]
fn the_full_cases_are_legible() {
    cases("full").iter().for_each(|(name, chart)| assert_legible(name, chart));
}

#[test]
fn large_charts_of_every_shape_are_legible() {
    assert_legible("ring", &flat(150, |n| vec![(n + 1) % 150]));
    assert_legible("star", &flat(150, |n| if n == 0 { (0..150).collect() } else { vec![0] }));
    assert_legible("tangle", &flat(120, |n| vec![(n + 1) % 120, n * n % 120, n * 37 % 120]));
    assert_legible("clique", &flat(14, |_| (0..14).collect()));
    assert_legible("crowd", &flat(700, |n| vec![(n + 1) % 700, n * n % 700, n * 37 % 700]));
    assert_legible("loners", &flat(150, |_| vec![]));
}

#[test]
fn a_chart_with_only_a_root_is_legible() {
    assert_legible("bare", &machine(&json!({ "id": "m" })));
    assert_legible("loop", &machine(&json!({ "id": "m", "on": { "A": "#m", "B": {} } })));
}

#[test]
fn arrows_through_the_deepest_nesting_are_legible() {
    let mut state = json!({ "id": "deep", "on": { "OUT": "#m.far", "TOP": "#m" } });
    for _ in 1..limits::LEVELS {
        state = json!({ "initial": "s", "on": { "IN": "#deep" }, "states": { "s": state } });
    }
    let states = json!({ "s": state, "far": { "on": { "BACK": "#deep" } } });
    assert_legible("deep", &machine(&json!({ "id": "m", "initial": "s", "states": states })));
}

#[test]
fn the_most_states_in_one_chain_fit_the_stack() {
    let chart = flat(limits::STATES, |n| vec![(n + 1) % limits::STATES]);
    assert_eq!(svg(&chart).matches("data-path").count(), limits::STATES);
}

#[test]
fn the_judge_sees_a_misplaced_state() {
    let (chart, picture) = (quarto(), svg(&quarto()));
    let place = |path: &str| {
        let start = picture.find(&format!("data-path=\"{path}\"")).unwrap();
        let place = &picture[start..start + picture[start..].find("/>").unwrap()];
        &place[place.find(" x=").unwrap()..]
    };
    let stacked = picture.replace(place("End.Drawn"), place("End.Won"));
    assert_eq!(judge(&chart, &stacked), Err("End.Drawn overlaps End.Won".into()));
}

/// State `n` of a tree in which state `k + 1` hangs from `parents[k]`.
fn grow(n: usize, parents: &[(usize, u8)], arrows: &[(usize, usize)]) -> Value {
    let count = parents.len() + 1;
    let below = (1..count).filter(|&child| parents[child - 1].0 % child == n);
    let states: serde_json::Map<_, _> =
        below.map(|child| (format!("s{child}"), grow(child, parents, arrows))).collect();
    let from_here = arrows.iter().filter(|(from, _)| from % count == n);
    let on: Vec<_> =
        from_here.map(|(_, to)| json!({ "target": format!("#n{}", to % count) })).collect();
    let looks = n.checked_sub(1).map_or(1, |k| parents[k].1);
    let mut state = json!({ "id": format!("n{n}"), "on": { "GO": on } });
    state["description"] = "a few words ".repeat(usize::from(looks / 32)).into();
    match states.keys().next() {
        Some(_) if looks.is_multiple_of(4) => state["type"] = "parallel".into(),
        Some(first) => state["initial"] = first.as_str().into(),
        None => return state,
    }
    state["states"] = states.into();
    state
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_chart_is_legible_however_it_is_folded(
        parents in prop::collection::vec((0..64_usize, any::<u8>()), 1..20),
        arrows in prop::collection::vec((0..64_usize, 0..64_usize), 0..30),
        folded in prop::collection::vec(0..20_usize, 0..3),
    ) {
        let chart = machine(&grow(0, &parents, &arrows));
        let folded = folded.into_iter().map(turnchart_chart::StateId::new);
        let options = folded.fold(Options::new().embedded(), Options::fold);
        prop_assert_eq!(judge(&chart, &draw(&chart, &options)), Ok(()));
    }
}
