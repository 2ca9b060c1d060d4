//! The controls that every screen is made of. Each is one function, so its code is loaded once.

use leptos::html::Dialog;
use leptos::prelude::*;

use crate::browser;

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
    pub const OPEN: Self = Self("M3 19V5h6l2 3h10v11z");
    pub const CHART: Self = Self("M3 4h8v6H3zM13 14h8v6h-8zM11 7h6v7");
    pub const SETTINGS: Self = Self("M4 7h8m4 0h4M4 17h4m4 0h8M14 4v6M10 14v6");
    pub const FIT: Self = Self("M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5");
    pub const FOLLOW: Self =
        Self("M12 2v4M12 18v4M2 12h4M18 12h4M6 12a6 6 0 1 0 12 0 6 6 0 0 0-12 0M12 12h.01");
}

impl Icon {
    fn view(self) -> impl IntoView {
        view! { <svg class="ui-icon" viewBox="0 0 24 24" aria-hidden="true"><path d=self.0 /></svg> }
    }
}

/// A button, to be described and then given its [action](Self::on).
#[must_use]
pub struct Button {
    label: Oco<'static, str>,
    icon: Option<Icon>,
    class: &'static str,
    enabled: Signal<bool>,
    pressed: Option<Signal<bool>>,
}

impl Button {
    /// A button with these words on it.
    pub fn new(label: impl Into<Oco<'static, str>>) -> Self {
        Self {
            label: label.into(),
            icon: None,
            class: "ui-button",
            enabled: true.into(),
            pressed: None,
        }
    }

    /// Puts a drawing above the words.
    pub fn tool(self, icon: Icon) -> Self {
        Self { icon: Some(icon), class: "ui-button ui-tool", ..self }
    }

    /// Shows a drawing alone. The words are its name and its tooltip.
    pub fn icon(self, icon: Icon) -> Self {
        Self { icon: Some(icon), class: "ui-button ui-bare", ..self }
    }

    /// Makes it the one that stands out.
    pub fn primary(self) -> Self {
        Self { class: "ui-button ui-primary", ..self }
    }

    /// Enables it only while this holds.
    pub fn when(self, enabled: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { enabled: derived(Box::new(enabled)), ..self }
    }

    /// Makes it a switch, which is on while this holds.
    pub fn pressed(self, pressed: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { pressed: Some(derived(Box::new(pressed))), ..self }
    }

    /// The button, which does this when it is pressed.
    pub fn on(self, press: impl Fn() + 'static) -> AnyView {
        self.build(Box::new(press))
    }

    fn build(self, press: Box<dyn Fn()>) -> AnyView {
        let Self { label, icon, class, enabled, pressed } = self;
        let title = class.ends_with("bare").then(|| label.to_string());
        // With `disabled` it would lose the keyboard's focus when it has done its last step.
        view! {
            <button
                type="button"
                class=class
                title=title
                aria-disabled=move || (!enabled.get()).then_some("true")
                aria-pressed=move || pressed.map(|pressed| word(pressed.get()))
                on:click=move |_| if enabled.get_untracked() { press() }
            >
                {icon.map(Icon::view)}
                <span>{label.to_string()}</span>
            </button>
        }
        .into_any()
    }
}

fn derived(holds: Box<dyn Fn() -> bool + Send + Sync>) -> Signal<bool> {
    Signal::derive(holds)
}

/// A truth as ARIA spells it.
pub(crate) fn word(truth: bool) -> &'static str {
    if truth { "true" } else { "false" }
}

/// A labelled choice among values, each with its words.
pub fn select(label: String, choices: Vec<(String, String)>, value: RwSignal<String>) -> AnyView {
    let option = move |(own, words): (String, String)| {
        let shown = own.clone();
        view! { <option value=shown prop:selected=move || *value.read() == own>{words}</option> }
    };
    view! {
        <label class="ui-field">
            <span>{label.clone()}</span>
            <select aria-label=label on:change=move |event| value.set(event_target_value(&event))>
                {choices.into_iter().map(option).collect_view()}
            </select>
        </label>
    }
    .into_any()
}

/// A modal dialog, open for as long as it is mounted. `closed` is called when it is dismissed.
pub fn dialog(title: String, body: AnyView, closed: Callback<()>) -> AnyView {
    let node = NodeRef::<Dialog>::new();
    Effect::new(move || drop(node.get().map(|dialog| dialog.show_modal())));
    // Closing it, and not just removing it, gives the focus back to the button that opened it.
    let close = move || node.get_untracked().iter().for_each(|dialog| dialog.close());
    let outside = move |event: leptos::ev::MouseEvent| {
        if browser::source(&event, ".ui-sheet").is_none() {
            close();
        }
    };
    view! {
        <dialog node_ref=node aria-label=title.clone() on:close=move |_: web_sys::Event| closed.run(()) on:mousedown=outside>
            <div class="ui-sheet">
                <div class="ui-bar">
                    <h2>{title.clone()}</h2>
                    {Button::new("Close").icon(Icon::CLOSE).on(close)}
                </div>
                {body}
            </div>
        </dialog>
    }
    .into_any()
}

/// A part of the page that is drawn anew when what it reads changes.
pub(crate) fn live(part: impl Fn() -> Option<AnyView> + Send + Sync + 'static) -> AnyView {
    fn erased(part: Box<dyn Fn() -> Option<AnyView> + Send + Sync>) -> AnyView {
        // A view that is updated in place would keep the old one's listeners and node references.
        let flip = StoredValue::new(false);
        let fresh = move || {
            flip.update_value(|flip| *flip = !*flip);
            let side = if flip.get_value() {
                leptos::either::Either::Left
            } else {
                leptos::either::Either::Right
            };
            side(part())
        };
        fresh.into_any()
    }
    erased(Box::new(part))
}

/// Text that follows what it reads.
pub(crate) fn text(text: impl Fn() -> String + Send + Sync + 'static) -> Signal<String> {
    fn erased(text: Box<dyn Fn() -> String + Send + Sync>) -> Signal<String> {
        Signal::derive(text)
    }
    erased(Box::new(text))
}
