//! What a game's page and the studio share: controls, the diagram, the address, storage and a pool
//! of workers. It knows no game. A board needs none of it: `turnchart-leptos` has a board's API.
//!
//! ```no_run
//! use leptos::prelude::*;
//! use turnchart_ui::widgets::{Button, Dialog};
//!
//! mount_to_body(|| {
//!     turnchart_ui::start();
//!     let is_open = RwSignal::new(false);
//!     view! {
//!         <Button label="Rules" on_press=move || is_open.set(true) />
//!         <Show when=move || is_open.get()>
//!             <Dialog title="Rules" on_close=move || is_open.set(false)>"Three in a row wins."</Dialog>
//!         </Show>
//!     }
//! });
//! ```

pub mod annex;
pub mod browser;
pub mod diagram;
pub mod drag;
mod presses;
pub mod route;
mod settings;
mod store;
pub mod widgets;
pub mod workers;

pub use diagram::{Diagram, Marks, trace_line};
pub use presses::settle;
pub use settings::remembered;
pub use store::Store;

/// Readies a binary's page: it follows the address, and can [`settle`]. Call it once, under the
/// outermost reactive owner.
pub fn start() {
    // Without this, a panic in a game's own code shows only as "unreachable".
    std::panic::set_hook(Box::new(|panic| web_sys::console::error_1(&panic.to_string().into())));
    route::follow();
    presses::watch();
}
