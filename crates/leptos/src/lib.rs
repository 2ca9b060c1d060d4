//! The page around a board. Give it a game and a function that draws that game as SVG, and it adds
//! the seats, bots in a worker, the live chart, undo, saves, links, the move list and typed moves.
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

mod advice;
mod annex;
mod app;
mod board;
mod browser;
mod chart;
mod dom;
mod driver;
mod home;
mod journal;
mod page;
mod preferences;
mod route;
mod saves;
mod screen;
mod session;
mod widgets;
mod workers;

pub use app::App;
pub use board::{Carried, Table, Target, drag};
pub use page::Page;
pub use preferences::remembered;

/// All that a board needs, Leptos's own prelude included.
pub mod prelude {
    pub use leptos::prelude::*;

    pub use crate::{App, Carried, Page, Table, Target};
}

/// What the studio shares with the table. It is no part of the public API.
#[doc(hidden)]
pub mod internal {
    pub use crate::annex::mount_annex;
    pub use crate::browser::{after, copy, download, number, read_file};
    pub use crate::chart::{Marks, diagram, trace_line};
    pub use crate::dom::{El, effect, el, escaped};
    pub use crate::page::Listing;
    pub use crate::route::{address, rewrite};
    pub use crate::saves::Store;
    pub use crate::screen::trial;
    pub use crate::widgets::{Button, Icon, dialog, field, link_field, select, toggle};
    pub use crate::workers::post;
}
