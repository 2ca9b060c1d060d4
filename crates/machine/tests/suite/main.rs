//! The interpreter against XState's recorded traces and against random charts. The macro's tests
//! hold both back ends to the features that the traces lack.

mod limits;
mod random_charts;
mod recorded;
mod snapshots;
mod systems;
