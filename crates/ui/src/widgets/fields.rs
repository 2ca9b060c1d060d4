//! Labelled controls.

use leptos::prelude::*;
use web_sys::{FocusEvent, HtmlInputElement};

/// A control under its label.
#[component]
pub fn Field(
    /// The control's name.
    #[prop(into)]
    label: String,
    /// The control.
    children: Children,
) -> impl IntoView {
    view! { <label class="ui-field"><span>{label}</span>{children()}</label> }.into_any()
}

/// A labelled choice among values.
#[component]
pub fn Select(
    /// What is chosen.
    #[prop(into)]
    label: String,
    /// Each value, and its words.
    choices: Vec<(String, String)>,
    /// The value that is chosen.
    value: RwSignal<String>,
) -> impl IntoView {
    let option = move |(own, words): (String, String)| {
        let shown = own.clone();
        view! { <option value=shown prop:selected=move || *value.read() == own>{words}</option> }
    };
    view! {
        <Field label=label.clone()>
            <select aria-label=label on:input=move |event| value.set(event_target_value(&event))>
                {choices.into_iter().map(option).collect_view()}
            </select>
        </Field>
    }
}

/// A link in a field, to be copied from.
#[component]
pub fn LinkField(
    /// What it leads to.
    #[prop(into)]
    label: String,
    /// The whole address.
    #[prop(into)]
    link: String,
) -> impl IntoView {
    let select = |event: FocusEvent| event_target::<HtmlInputElement>(&event).select();
    view! { <Field label><input type="text" readonly value=link on:focus=select /></Field> }
}
