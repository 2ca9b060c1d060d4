//! Draws a statechart as SVG, with no outside program.
//!
//! ```
//! use turnchart_chart::{Chart, StateId};
//! use turnchart_diagram::{Mark, Options, draw, svg};
//!
//! let chart = Chart::parse("lamp.ron", r#"
//!     Chart(
//!         format: 1,
//!         id: "Lamp",
//!         events: { "Flip": "" },
//!         states: [
//!             State(id: "Off", on: [(event: "Flip", target: "On")]),
//!             State(id: "On", on: [(event: "Flip", target: "Off")]),
//!         ],
//!     )"#)?;
//! assert!(svg(&chart).contains(r#"data-path="Off""#));
//!
//! let lit = Options::new().mark_state(StateId::new(1), Mark::Active);
//! assert!(draw(&chart, &lit).contains("tc-state tc-atomic tc-active"));
//! # Ok::<(), turnchart_chart::Report>(())
//! ```
//!
//! # What a page can rely on
//!
//! | Element | Is |
//! |---|---|
//! | `g.tc-state[data-state-id]` | a state; the value is its id's index |
//! | `rect[data-path]` | that state's box, in the picture's own coordinates; the root has no path |
//! | `g.tc-transition[data-transition-id]` | a transition: its arrow and label, or its line in a state |
//! | `g.tc-fold[data-fold]` | the button that folds or unfolds a state, when [`Options::embedded`] |
//! | `.tc-active`, `.tc-taken`, `.tc-refused`, `.tc-covered`, `.tc-missed` | the classes of [`Mark`]s, which a page may also set itself |
//! | `</style>` and each outermost `</g>` | followed by a line feed, as no inner `</g>` is, so two pictures can be compared group by group |
//! | `--tc-ink`, `--tc-paper`, … | the colours; unset, they follow the page's `color-scheme` |

mod caption;
mod geometry;
mod layout;
mod markup;
mod options;
mod paint;
mod scene;
mod style;
mod text;

pub use options::{Flows, Mark, Options};
use turnchart_chart::Chart;

/// The most transitions that are drawn.
const TRANSITIONS: usize = 100_000;

/// Why a chart is not drawn, if it is past the limit. Its picture then says only that.
pub fn refusal(chart: &Chart) -> Option<&'static str> {
    (chart.transitions().len() > TRANSITIONS)
        .then_some("the chart has more transitions than the limit of 100,000 for a picture")
}

/// The chart as a standalone SVG file. The same chart always gives the same bytes.
pub fn svg(chart: &Chart) -> String {
    draw(chart, &Options::new())
}

/// The chart as SVG, with states folded or marked as `options` say.
pub fn draw(chart: &Chart, options: &Options) -> String {
    redraw(chart, options, &Flows::default()).0
}

/// As [`draw`], for a chart that is being edited: its states keep the flows that they had in its
/// last picture, so that little moves. It gives the flows for the next.
pub fn redraw(chart: &Chart, options: &Options, kept: &Flows) -> (String, Flows) {
    if let Some(why) = refusal(chart) {
        let svg = r#"svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 600 40""#;
        let text = format!(r#"<{svg}><text x="10" y="25" fill="currentColor">{why}</text></svg>"#);
        return (text, Flows::default());
    }
    let scene = scene::Scene::new(chart, options);
    let layout = layout::arrange(&scene, options.frame, kept);
    (paint::paint(&scene, &layout, options), layout.flows)
}
