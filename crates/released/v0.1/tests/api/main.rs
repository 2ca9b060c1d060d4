//! Programs on the documented API of release 0.1.

mod bots;
mod charts;
mod command;
mod engine;
mod matches;
mod pig;
mod scripts;
mod site;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;
