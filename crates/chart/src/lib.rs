//! A statechart as data: read from a file, checked, and resolved for those who run or draw it.
//!
//! ```
//! use turnchart_chart::Chart;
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
//! assert_eq!(chart.states().len(), 3); // the root counts
//! # Ok::<(), turnchart_chart::Report>(())
//! ```

mod chart;
mod diagnostic;
mod document;
pub mod formats;
mod guard;
mod ids;
pub mod limits;
mod lints;
mod load;
mod outline;
mod path;
mod resolve;
mod source;
#[doc(hidden)]
pub mod tables;
pub mod text;

pub use chart::{Action, Chart, Declaration, Delay, Family, Kind, State, Transition, Trigger};
pub use chart::{Wait, WaitFor};
pub use diagnostic::{Diagnostic, Report, Severity};
pub use guard::Guard;
pub use ids::{ActionId, DelayId, EventId, FamilyId, GuardId, StateId, TransitionId, WaitId};
pub use outline::Outline;
pub use source::{Source, Span};
