//! What interrupts: dialogs and banners.

use leptos::html;
use leptos::prelude::*;
use web_sys::{Element, ScrollIntoViewOptions, ScrollLogicalPosition};

use super::{Button, Icon, Look};
use crate::{browser, settle};

/// A modal dialog, open for as long as it is in the page. However it closes, a second press does
/// not reach what was beneath. Whatever has the role `alert` in it is scrolled into sight.
#[component]
pub fn Dialog(
    /// Its heading.
    #[prop(into)]
    title: String,
    /// It is called when the dialog is dismissed.
    #[prop(into)]
    on_close: Callback<()>,
    /// Its body.
    children: Children,
) -> impl IntoView {
    let dialog = NodeRef::<html::Dialog>::new();
    // Closing it, and not just removing it, gives the focus back to the button that opened it.
    let close = move || {
        settle();
        dialog.try_get_untracked().flatten().inspect(|dialog| dialog.close());
    };
    on_cleanup(close);
    Effect::new(move || {
        if let Some(dialog) = dialog.get() {
            // The second half of a double click on its button would land on the backdrop.
            settle();
            let _ = dialog.show_modal();
            reveal_alerts(&dialog);
        }
    });
    let is_outside = |event: &web_sys::Event| browser::source(event, ".ui-sheet").is_none();
    // Text that is selected by a drag out of the dialog ends in a click on the backdrop.
    let began_outside = StoredValue::new(false);
    let name = title.clone();
    view! {
        <dialog
            node_ref=dialog
            aria-label=name
            on:close=move |_| {
                if dialog.try_get_untracked().flatten().is_some_and(|dialog| !dialog.open()) {
                    on_close.try_run(());
                }
            }
            on:mousedown=move |event| began_outside.set_value(is_outside(&event))
            on:click=move |event| {
                if began_outside.try_get_value() == Some(true) && is_outside(&event) {
                    close();
                }
            }
        >
            <div class="ui-sheet">
                <div class="ui-bar">
                    <h2>{title}</h2>
                    <Button label="Close" icon=Icon::CLOSE look=Look::Bare on_press=close />
                </div>
                {children()}
            </div>
        </dialog>
    }
    .into_any()
}

/// Scrolls to an alert whenever it says something new, until the reactive owner is cleaned up.
fn reveal_alerts(dialog: &Element) {
    let (root, mut said) = (dialog.clone(), None);
    let changed = move || {
        let alert = browser::all(&root, "[role=alert]:not(:empty)").pop();
        let says = alert.as_ref().and_then(|alert| alert.text_content());
        if let Some(alert) = alert.filter(|_| says != said) {
            // The dialog's bars lie over its top and its bottom.
            let options = ScrollIntoViewOptions::new();
            options.set_block(ScrollLogicalPosition::Center);
            alert.scroll_into_view_with_scroll_into_view_options(&options);
        }
        said = says;
    };
    browser::observe(dialog, Box::new(changed));
}

/// Something that a person should know, until it is dismissed.
#[component]
pub fn Banner(
    /// What it says.
    #[prop(into)]
    words: String,
    /// Buttons that answer it.
    #[prop(optional)]
    children: Option<Children>,
) -> impl IntoView {
    let is_read = RwSignal::new(false);
    let dismiss = move || {
        settle();
        is_read.set(true);
    };
    view! {
        <div class="ui-banner" role="alert" hidden=is_read>
            <p>{words}</p>
            {children.map(|children| children())}
            <Button label="Dismiss" icon=Icon::CLOSE look=Look::Bare on_press=dismiss />
        </div>
    }
    .into_any()
}
