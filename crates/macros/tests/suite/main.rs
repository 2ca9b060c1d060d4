//! The compiled back end, beside the interpreter.

mod features;
mod typed;
