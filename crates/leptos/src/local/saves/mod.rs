//! Keeps every game. A tab has its own copy of each game in its history, which a reload or the
//! back button resumes; the shelf, which all tabs share, has the games to come back to later.

mod backup;
mod format;
mod keeper;
mod shelf;

pub(crate) use backup::Backup;
pub(crate) use keeper::{Opened, resume};
pub(crate) use shelf::{Shelved, follow_shelf, shelved};
