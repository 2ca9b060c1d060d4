//! The `turnchart` binary, as people and their scripts use it.

mod arena;
mod census;
mod charts;
mod engine;
mod explore;
mod files;
mod folder;
mod help;
mod import;
#[cfg(unix)]
mod manual;
mod new;
mod play;
mod replay;
mod tune;
