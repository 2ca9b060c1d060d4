//! Matches, scripts, move lists and the explorer, on small games.

mod auction;
mod explorer;
mod matches;
mod move_lists;
mod pile;
mod race;
mod scripts;
mod showdown;
