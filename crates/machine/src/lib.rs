//! Runs statecharts as XState does.
//!
//! A [`Machine`] is a chart's active states and nothing else. A step is pure: it borrows the rules
//! and a [`Host`], and hands the host whatever needs a clock. An [`Actor`] is a machine together
//! with its rules and a virtual clock, and a [`System`] also runs its child charts. All run either back end: a chart compiled by `chart!`, or
//! the [`Interpreter`].
//!
//! ```
//! use turnchart_chart::Chart;
//! use turnchart_machine::{Actor, Interpreter, Switches};
//!
//! let chart = Chart::parse("lamp.ron", r#"
//!     Chart(
//!         format: 1,
//!         id: "Lamp",
//!         events: { "Press": "" },
//!         states: [
//!             State(id: "Off", on: [(event: "Press", target: "On")]),
//!             State(id: "On", after: [(delay: 60000, target: "Off")]),
//!         ],
//!     )"#)?;
//! let mut lamp = Actor::start(Interpreter::new(chart), Switches::default())?;
//! lamp.send_named("Press")?;
//! assert_eq!(lamp.machine().paths(), ["On"]);
//! lamp.advance(60_000)?;
//! assert_eq!(lamp.machine().paths(), ["Off"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod actor;
mod agenda;
mod by_name;
mod host;
mod interpreter;
mod machine;
mod macrostep;
mod microstep;
mod placement;
#[allow(missing_docs)]
mod program;
mod rng;
#[cfg(feature = "runner")]
pub mod runner;
mod saved_waits;
#[allow(missing_docs)]
mod selection;
pub mod simulation;
mod snapshot;
mod speed;
#[allow(missing_docs)]
mod step;
pub mod system;

pub use actor::{Actor, Inspector};
pub use agenda::{Agenda, Pending};
pub use by_name::{Behaviour, ByName, Switches};
pub use host::{Effect, Host, Trace, Verdict, require};
pub use interpreter::{BindError, Interpreter};
pub use machine::{Machine, Refusal};
pub use macrostep::Endless;
pub use program::{Calls, Compiled, Notation, Program, Runs};
pub use rng::Rng;
pub use snapshot::{Configuration, Snapshot, SnapshotError};
pub use system::{Child, Context, System};
pub use turnchart_chart::{
    ActionId, Address, EventId, GuardId, MessageId, Outline, StateId, TransitionId, Trigger, WaitId,
};

/// What `chart!`'s output is written against. It is no part of the public interface.
#[doc(hidden)]
pub mod generated {
    pub use crate::for_speed;
    pub use crate::program::{Dispatch, EventOf, Layout, Numbered, Payload, Signal, Statig};
    pub use crate::selection::Selection;
    pub use crate::step::Step;
    pub use statig::Outcome;
    pub use statig::blocking::{State, StateExt, Superstate};
    pub use turnchart_chart::backend::*;
    pub use turnchart_chart::{FamilyId, Kind};
}
