//! The controls that every screen is made of.

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Event, HtmlDialogElement, HtmlInputElement};

use crate::browser;
use crate::dom::{El, el};

/// A line drawing on a grid of 24.
#[derive(Clone, Copy)]
pub struct Icon(pub &'static str);

#[expect(missing_docs, reason = "each is named for what it shows")]
impl Icon {
    pub const FIRST: Self = Self("M6 6v12M18 6l-7 6 7 6");
    pub const BACK: Self = Self("M15 6l-7 6 7 6");
    pub const FORWARD: Self = Self("M9 6l7 6-7 6");
    pub const LAST: Self = Self("M18 6v12M6 6l7 6-7 6");
    pub const UNDO: Self = Self("M8 5L4 9l4 4M4 9h10.5a5 5 0 0 1 0 10H9");
    pub const REDO: Self = Self("M16 5l4 4-4 4M20 9H9.5a5 5 0 0 0 0 10H15");
    pub const HINT: Self =
        Self("M10 21h4M9.5 17.5h5c0-3.5 3.5-4 3.5-8.5a6 6 0 0 0-12 0c0 4.5 3.5 5 3.5 8.5");
    pub const JUDGE: Self = Self("M4.5 18a9 9 0 1 1 15 0M12 14l4-5");
    pub const FLAG: Self = Self("M6 21V4h12l-3 4.5 3 4.5H6");
    pub const PLUS: Self = Self("M12 5v14M5 12h14");
    pub const MINUS: Self = Self("M5 12h14");
    pub const CLOSE: Self = Self("M6 6l12 12M18 6L6 18");
    pub const BOOK: Self = Self("M12 7Q8 4 3 5v13q5-1 9 2 4-3 9-2V5q-5-1-9 2v13");
    pub const SHARE: Self = Self("M12 15V4M8 8l4-4 4 4M5 13v7h14v-7");
    pub const DOWNLOAD: Self = Self("M12 4v11M8 11l4 4 4-4M5 15v5h14v-5");
    pub const OPEN: Self = Self("M3 19V5h6l2 3h10v11z");
    pub const CHART: Self = Self("M3 4h8v6H3zM13 14h8v6h-8zM11 7h6v7");
    pub const SETTINGS: Self = Self("M4 7h8m4 0h4M4 17h4m4 0h8M14 4v6M10 14v6");
    pub const FIT: Self = Self("M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5");
    pub const FOLLOW: Self =
        Self("M12 2v4M12 18v4M2 12h4M18 12h4M6 12a6 6 0 1 0 12 0 6 6 0 0 0-12 0M12 12h.01");
}

/// A button, to be described and then given its [action](Self::on).
#[must_use]
pub struct Button(El);

impl Button {
    /// A button with these words on it.
    pub fn new(words: &str) -> Self {
        Self(el("button.ui-button").set("type", "button").add(el("span").text(words)))
    }

    fn drawn(self, class: &str, Icon(path): Icon) -> Self {
        let icon = format!(
            "<svg class='ui-icon' viewBox='0 0 24 24' aria-hidden='true'><path d='{path}'/></svg>"
        );
        let _ = self.0.insert_adjacent_html("afterbegin", &icon);
        Self(self.0.set("class", class))
    }

    /// Puts a drawing above the words.
    pub fn tool(self, icon: Icon) -> Self {
        self.drawn("ui-button ui-tool", icon)
    }

    /// Shows a drawing alone. The words are its name and its tooltip.
    pub fn icon(self, icon: Icon) -> Self {
        let words = self.0.text_content().unwrap_or_default();
        Self(self.0.set("title", &words)).drawn("ui-button ui-bare", icon)
    }

    /// Makes it the one that stands out.
    pub fn primary(self) -> Self {
        Self(self.0.set("class", "ui-button ui-primary"))
    }

    /// Enables it only while this holds. With `disabled` it would lose the keyboard's focus.
    pub fn when(self, enabled: impl Fn() -> bool + 'static) -> Self {
        Self(self.0.flag("aria-disabled", "true", move || !enabled()))
    }

    /// Makes it a switch, which is on while this holds.
    pub fn pressed(self, pressed: impl Fn() -> bool + 'static) -> Self {
        Self(self.0.bind("aria-pressed", move || Some(pressed().to_string())))
    }

    /// The button, which does this when it is pressed.
    pub fn on(self, press: impl Fn() + 'static) -> El {
        self.finish(Box::new(press))
    }

    fn finish(self, press: Box<dyn Fn()>) -> El {
        self.0.on("click", move |event: Event| {
            if browser::source(&event, "[aria-disabled]").is_none() {
                press();
            }
        })
    }
}

/// Takes an item out of those that are chosen, or else adds it.
pub fn toggle<T: PartialEq>(chosen: &mut Vec<T>, item: T) {
    match chosen.iter().position(|own| *own == item) {
        Some(index) => drop(chosen.remove(index)),
        None => chosen.push(item),
    }
}

/// A control under its label.
pub fn field(label: &str, control: El) -> El {
    el("label.ui-field").add(el("span").text(label)).add(control)
}

/// A labelled choice among values, each with its words.
pub fn select(label: &str, choices: &[(&str, &str)], value: RwSignal<String>) -> El {
    let options = choices.iter().map(|(own, words)| el("option").set("value", own).text(words));
    field(label, options.fold(el("select").set("aria-label", label), El::add).edits(value))
}

/// A link in a field, to be copied from.
pub fn link_field(label: &str, link: &str) -> El {
    let input = el("input").set("type", "text").set("readonly", "").set("value", link);
    field(
        label,
        input.on("focus", |event: Event| event_target::<HtmlInputElement>(&event).select()),
    )
}

/// A modal dialog, open for as long as it is in the page. `closed` is called when it is dismissed.
pub fn dialog(title: &str, body: El, closed: Box<dyn Fn()>) -> El {
    let dialog = el("dialog").set("aria-label", title);
    let [opener, closer] = [(); 2].map(|()| dialog.unchecked_ref::<HtmlDialogElement>().clone());
    browser::after(0, move || drop(opener.show_modal()));
    // Closing it, and not just removing it, gives the focus back to the button that opened it.
    let close = move || closer.close();
    let bar = el("div.ui-bar").add(el("h2").text(title));
    let bar = bar.add(Button::new("Close").icon(Icon::CLOSE).on(close.clone()));
    dialog.add(el("div.ui-sheet").add(bar).add(body)).on("close", move |_: Event| closed()).on(
        "mousedown",
        move |event: Event| {
            if browser::source(&event, ".ui-sheet").is_none() {
                close();
            }
        },
    )
}
