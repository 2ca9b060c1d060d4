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

#[allow(missing_docs)]
mod builtin;
mod chart;
mod children;
#[allow(missing_docs)]
mod config;
mod diagnostic;
mod document;
pub mod formats;
mod guard;
mod ids;
mod labels;
pub mod limits;
mod lints;
mod load;
mod markup;
mod mutation;
#[allow(missing_docs)]
mod outline;
pub mod path;
mod resolve;
mod source;
#[allow(missing_docs)]
mod tables;
pub mod text;

pub use builtin::Address;
pub use chart::{Chart, Declaration, Delay, Family, Kind, State, Transition, Trigger, Wait};
pub use diagnostic::{Diagnostic, Report, Severity};
pub use ids::{ActionId, DelayId, EventId, FamilyId, GuardId, StateId, TransitionId, WaitId};
pub use ids::{BuiltinId, MessageId};
pub use mutation::Mutation;
pub use outline::Outline;
pub use source::{Source, Span};

#[doc(hidden)]
pub use backend::{Action, Guard, WaitFor};

/// What the crates that run and draw charts are written against. They must match on its enums in
/// full, so it cannot promise to stay as it is, and is no part of the public interface.
#[doc(hidden)]
pub mod backend {
    pub use crate::builtin::{Builtin, Message, Operation};
    pub use crate::chart::{Action, WaitFor};
    pub use crate::config::{Data, Key, Value};
    pub use crate::formats::xstate_in::is_source;
    pub use crate::guard::Guard;
    pub use crate::labels::PARAMS;
    pub use crate::load::Folded;
    pub use crate::markup::Escaped;
    pub use crate::outline::{
        Lists, Signature, StateOutline, Text, TransitionOutline, WaitOutline, outline,
    };
    pub use crate::tables::{Edge, Node, Tables, domain};
}
