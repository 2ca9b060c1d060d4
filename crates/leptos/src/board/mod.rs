//! What a board is built from: the table that it reads, its targets, and the ways to reach them.

mod keys;
mod pointer;
mod table;
mod target;

pub(crate) use keys::Board;
pub use table::Table;
pub use target::{Carried, Target};
