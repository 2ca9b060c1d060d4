//! Edits a chart as a diagram's user means it, by the smallest change to its RON. Comments and
//! layout stay, targets follow their states, and declarations follow their uses.
//!
//! ```
//! use turnchart_chart::StateId;
//! use turnchart_edit::{Document, StateEdit};
//!
//! let lamp = Document::parse(
//!     r#"Chart(format: 1, id: "Lamp", states: [
//!         State(id: "Off", always: [(target: "On")]), // at once
//!         State(id: "On"),
//!     ])"#,
//! )?;
//! let (renamed, _) = lamp.edit_state(StateId::new(2), &StateEdit::Rename("Lit".to_owned()))?;
//! assert_eq!(renamed.text(), lamp.text().replace("On", "Lit"));
//! # Ok::<(), String>(())
//! ```

mod completion;
mod declarations;
mod document;
mod expression;
mod fields;
mod history;
mod states;
mod syntax;
mod targets;
mod tokens;
mod transitions;
mod writer;

pub use completion::{Completion, complete};
pub use document::{Document, Edited, Part};
pub use history::{History, Splice};
pub use states::StateEdit;
pub use syntax::{Slip, slip};
pub use transitions::{TransitionEdit, When};
