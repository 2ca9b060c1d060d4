//! The compiled back end, beside the interpreter.

mod errors;
mod features;
mod typed;
