//! The page around a board. Give it a game and a function that draws that game as SVG, and it adds
//! the seats, bots in a worker, the live chart, undo, saves, links, the move list and typed moves.
//! On a site with a host it adds online play. It draws frames, and cannot tell where they come from.
//!
//! A board reads a [`Table`], whose signals follow the chart, and offers moves as [`Target`]s:
//!
//! ```no_run
//! use turnchart_game::Game;
//! use turnchart_leptos::prelude::*;
//!
//! /// A board for any game: a row for each legal move.
//! fn board<G: Game>(table: Table<G>) -> impl IntoView {
//!     let row = move |(index, play): (usize, G::Move)| view! {
//!         <Target table play label=play.to_string()>
//!             <text y=20 * index + 16>{play.to_string()}</text>
//!         </Target>
//!     };
//!     let rows = move || table.legal().into_iter().enumerate().map(row).collect_view();
//!     view! { <svg viewBox="0 0 200 400">{rows}</svg> }
//! }
//!
//! fn start<G: Game>() {
//!     App::new("My game").game(Page::new(board::<G>)).mount();
//! }
//! ```

mod app;
mod board;
mod chart;
mod home;
mod local;
mod online;
mod page;
mod preferences;
mod screen;
mod session;
mod workers;

pub use app::App;
pub use board::{Carried, Table, Target};
pub use local::Trial;
pub use page::{AnyPage, Page};
pub use turnchart_ui::drag::drag;
pub use turnchart_ui::remembered;

/// All that a board needs, Leptos's own prelude included.
pub mod prelude {
    pub use leptos::prelude::*;

    pub use crate::{App, Carried, Page, Table, Target};
}
