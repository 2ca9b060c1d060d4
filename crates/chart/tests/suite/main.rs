//! The tests of reading, checking and converting charts, linked as one program.

mod errors;
mod exports;
mod includes;
mod limits;
mod lints;
mod never_panics;
mod samples;
mod scxml;
mod xstate;
