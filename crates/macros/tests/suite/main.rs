//! The compiled back end, beside the interpreter.

#[allow(clippy::unwrap_used)]
mod actors;
mod errors;
mod features;
mod params;
mod typed;
