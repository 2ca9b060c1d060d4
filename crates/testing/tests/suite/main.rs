//! Matches, scripts, move lists and the explorer, on two small games.

mod auction;
mod explorer;
mod matches;
mod move_lists;
mod race;
mod scripts;
