//! The controls that every screen is made of.

mod button;
mod dialog;
mod fields;
mod icon;

pub use button::{Button, Look};
pub use dialog::{Banner, Dialog};
pub use fields::{Field, LinkField, Select};
pub use icon::Icon;
use leptos::either::Either;
use leptos::prelude::*;

/// Takes an item out of those that are chosen, or else adds it.
pub fn toggle<T: PartialEq>(chosen: &mut Vec<T>, item: T) {
    match chosen.iter().position(|own| *own == item) {
        Some(index) => drop(chosen.remove(index)),
        None => chosen.push(item),
    }
}

/// A view that gets new elements whenever what it read has changed. Leptos would patch the old
/// ones, which keep their focus, their scroll, what was typed in them and what a script has set.
pub fn anew<V: IntoView + 'static>(view: impl Fn() -> V + Send + 'static) -> impl IntoView {
    let mut is_odd = false;
    move || {
        is_odd = !is_odd;
        let view = view().into_any();
        if is_odd { Either::Left(view) } else { Either::Right(view) }
    }
}
