//! What a person has chosen once, for every page of the site.

use std::cell::RefCell;

use leptos::prelude::*;

use crate::Store;

/// One use of a setting. Each has a signal of its own, because a signal that outlived its readers
/// would keep some memory for every one of them.
struct Use {
    name: &'static str,
    signal: RwSignal<String>,
    /// Without storage, this is how a value lasts as long as the page.
    latest: String,
}

thread_local! {
    static USES: RefCell<Vec<Use>> = const { RefCell::new(Vec::new()) };
}

/// A setting that outlives the page, such as a board's choice of view. It is empty until it is set.
pub fn remembered(name: &'static str) -> RwSignal<String> {
    let key = format!("turnchart.setting.{name}");
    let known =
        || USES.with_borrow(|all| Some(all.iter().find(|own| own.name == name)?.latest.clone()));
    // Another tab or an annex may have changed it.
    let mut stored = Store::Lasting.get(&key).or_else(known).unwrap_or_default();
    let signal = RwSignal::new(stored.clone());
    USES.with_borrow_mut(|all| {
        all.retain(|own| own.name != name || !own.signal.is_disposed());
        all.push(Use { name, signal, latest: String::new() });
    });
    spread(name, &stored);
    Effect::new(move || {
        if *signal.read() != stored {
            stored = signal.get();
            spread(name, &stored);
            if !Store::Lasting.set(&key, &stored) {
                Store::Lasting.remove(&key);
            }
        }
    });
    signal
}

fn spread(name: &str, value: &str) {
    USES.with_borrow_mut(|all| {
        for own in all.iter_mut().filter(|own| own.name == name) {
            own.latest = value.to_owned();
            if own.signal.try_read_untracked().is_some_and(|shown| *shown != value) {
                own.signal.set(value.to_owned());
            }
        }
    });
}
