//! Folds, marks and frames.

use turnchart_chart::{Chart, StateId, TransitionId};
use turnchart_diagram::{Flows, Mark, Options, draw, redraw, svg};

use crate::charts::{flat, quarto};
use crate::picture::judge;

fn state(chart: &Chart, path: &str) -> StateId {
    chart.state_ids().find(|&id| chart.path(id) == path).unwrap()
}

#[test]
fn a_folded_state_hides_its_inside_and_keeps_the_arrows_that_leave_it() {
    let chart = quarto();
    let picture = draw(&chart, &Options::new().fold(state(&chart, "Playing")));
    assert_eq!(judge(&chart, &picture), Ok(()));
    assert!(picture.contains("data-path=\"Playing\"") && !picture.contains("Playing.Check"));
    assert!(picture.contains("[line_made]") && !picture.contains("[in_pool]"));
}

#[test]
fn marks_change_classes_and_nothing_else() {
    let chart = quarto();
    let options = Options::new()
        .mark_state(state(&chart, "End"), Mark::Active)
        .mark_transition(TransitionId::new(0), Mark::Taken);
    let marked = draw(&chart, &options);
    assert!(marked.contains("tc-taken\" data-transition-id=\"0\""));
    assert_eq!(marked.replace(" tc-active", "").replace(" tc-taken", ""), svg(&chart));
}

#[test]
fn coverage_comes_with_a_legend() {
    let chart = quarto();
    let options = Options::new().mark_transition(TransitionId::new(0), Mark::Missed);
    assert!(draw(&chart, &options).contains(">not reached<"));
    assert!(!svg(&chart).contains(">not reached<"));
}

#[test]
fn only_an_embedded_picture_has_buttons() {
    let chart = quarto();
    assert!(draw(&chart, &Options::new().embedded()).contains("aria-label=\"Fold Playing\""));
    assert!(!svg(&chart).contains("role=\"button\""));
}

#[test]
fn the_arrangement_follows_the_frame() {
    let width = |across, down| {
        let picture = draw(&quarto(), &Options::new().frame(across, down));
        let document = roxmltree::Document::parse(&picture).unwrap();
        document.root_element().attribute("width").unwrap().parse::<u32>().unwrap()
    };
    assert!(2 * width(1, 4) < width(4, 1));
}

#[test]
fn a_redrawn_chart_keeps_its_flows_where_a_fresh_picture_would_turn() {
    let options = Options::new().frame(3, 2);
    let flows = |states, kept: &Flows| redraw(&flat(states, |_| Vec::new()), &options, kept).1;
    let first = flows(1, &Flows::default());
    assert_ne!(flows(2, &Flows::default()), first);
    assert_eq!(flows(2, &first), first);
}

#[test]
fn a_long_chain_is_folded_to_no_strip() {
    for states in [20, 38, 200] {
        let picture = svg(&flat(states, |n| vec![(n + 1) % states]));
        let document = roxmltree::Document::parse(&picture).unwrap();
        let side = |name| document.root_element().attribute(name).unwrap().parse::<u32>().unwrap();
        let (width, height) = (side("width"), side("height"));
        assert!(height < 2 * width && width < 2 * height, "{states}: {width} by {height}");
    }
}
