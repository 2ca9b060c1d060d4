//! The pictures, judged from their SVG alone.
#![allow(clippy::unwrap_used)]

mod charts;
mod legible;
mod options;
mod picture;
mod shipped;
mod text;
