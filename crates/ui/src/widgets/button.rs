//! Buttons.

use leptos::prelude::*;

use super::Icon;

/// How a button is drawn.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Look {
    /// Words in a frame.
    #[default]
    Plain,
    /// The one that stands out.
    Primary,
    /// A drawing above its words.
    Tool,
    /// A drawing alone. The words are its name and its tooltip.
    Bare,
}

/// A button.
#[component]
pub fn Button(
    /// Its words.
    #[prop(into)]
    label: String,
    /// Its drawing.
    #[prop(optional)]
    icon: Option<Icon>,
    /// How it is drawn.
    #[prop(optional)]
    look: Look,
    /// It acts only while this holds. With `disabled` it would lose the keyboard's focus.
    #[prop(optional, into)]
    enabled: Option<Signal<bool>>,
    /// Makes it a switch, which is on while this holds.
    #[prop(optional, into)]
    pressed: Option<Signal<bool>>,
    /// What it does.
    #[prop(into)]
    on_press: Callback<()>,
) -> impl IntoView {
    let class = match look {
        Look::Plain => "ui-button",
        Look::Primary => "ui-button ui-primary",
        Look::Tool => "ui-button ui-tool",
        Look::Bare => "ui-button ui-bare",
    };
    let is_enabled = move || enabled.is_none_or(|enabled| enabled.get());
    let drawing = |Icon(path)| {
        view! { <svg class="ui-icon" viewBox="0 0 24 24" aria-hidden="true"><path d=path /></svg> }
    };
    let title = (look == Look::Bare).then(|| label.clone());
    view! {
        <button
            type="button"
            class=class
            title=title
            aria-disabled=move || (!is_enabled()).then_some("true")
            aria-pressed=move || pressed.map(|pressed| if pressed.get() { "true" } else { "false" })
            on:click=move |_| {
                if untrack(is_enabled) {
                    on_press.try_run(());
                }
            }
        >
            {icon.map(drawing)}
            <span>{label}</span>
        </button>
    }
    .into_any()
}
