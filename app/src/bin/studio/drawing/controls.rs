//! Fields that show something of the chosen part, and make an edit when they are changed.

use leptos::html::Input;
use leptos::prelude::*;
use turnchart_edit::{Document, Part};
use turnchart_ui::widgets::Field;
use web_sys::KeyboardEvent;

use super::Drawing;

/// A line of text, which is made an edit by Enter, or when it is left.
#[component]
pub fn Line(
    drawing: Drawing,
    label: &'static str,
    value: fn(&Document, Part) -> String,
    edit: fn(Drawing, String),
    /// The field of the chart's text whose names it offers.
    #[prop(optional)]
    names: &'static str,
    #[prop(optional)] example: &'static str,
) -> impl IntoView {
    let (input, is_typed) = (NodeRef::<Input>::new(), RwSignal::new(false));
    let show = move |input: &web_sys::HtmlInputElement| {
        let value = drawing.about(value);
        if input.value() != value {
            input.set_value(&value);
        }
        is_typed.set(false);
    };
    Effect::new(move || {
        let Some(input) = input.get() else { return };
        show(&input);
        if drawing.is_naming.get() && drawing.about(super::forms::naming_field) == label {
            drawing.is_naming.set(false);
            let _ = input.focus();
            input.select();
        }
    });
    let commit = move || {
        let typed = input.try_get_untracked().flatten().filter(|_| is_typed.get_untracked());
        if let Some(input) = typed {
            is_typed.set(false);
            edit(drawing, input.value().trim().to_owned());
        }
    };
    let key = move |event: KeyboardEvent| match event.key().as_str() {
        "Enter" if !event.is_composing() => commit(),
        "Escape" => {
            input.get_untracked().inspect(|input| untrack(|| show(input)));
            drawing.focus_canvas();
        }
        _ => {}
    };
    let offered = Memo::new(move |_| {
        drawing.about(|document, part| document.names(names, document.state_of(part)))
    });
    let options = move || {
        offered.get().into_iter().map(|name| view! { <option value=name></option> }).collect_view()
    };
    let list = format!("studio-{}", label.replace(' ', "-"));
    let id = list.clone();
    view! {
        <Field label>
            <input
                type="text"
                node_ref=input
                list=(!names.is_empty()).then_some(list)
                placeholder=example
                spellcheck="false"
                autocapitalize="none"
                autocomplete="off"
                data-typed=is_typed
                on:input=move |_| is_typed.set(true)
                on:blur=move |_| commit()
                on:keydown=key
            />
        </Field>
        <datalist id=id>{options}</datalist>
    }
}

/// Each choice's words, and whether it is the present one.
pub type Choices = Vec<(String, bool)>;

/// A choice among a few, or among the states. `edit` is given the index of the one that is picked.
#[component]
pub fn Menu(
    drawing: Drawing,
    label: &'static str,
    choices: fn(&Document, Part) -> Choices,
    edit: fn(Drawing, usize),
) -> impl IntoView {
    let choices = Memo::new(move |_| drawing.about(choices));
    let words = Memo::new(move |_| {
        choices.read().iter().map(|(words, _)| words.clone()).collect::<Vec<_>>()
    });
    let select = NodeRef::<leptos::html::Select>::new();
    let show = move || {
        let present = choices.read().iter().position(|(_, is_present)| *is_present);
        select
            .get()
            .inspect(|select| select.set_selected_index(present.map_or(-1, |index| index as i32)));
    };
    // The options come first, and a choice that is refused must not stay.
    let options = move || {
        queue_microtask(move || _ = choices.try_with_untracked(|_| ()).map(|()| untrack(show)));
        words.get().into_iter().map(|words| view! { <option>{words}</option> }).collect_view()
    };
    Effect::new(move || {
        drawing.refusal.track();
        show();
    });
    let pick = move |_| {
        let index =
            select.get_untracked().and_then(|select| usize::try_from(select.selected_index()).ok());
        index.into_iter().for_each(|index| edit(drawing, index));
    };
    view! { <Field label><select node_ref=select aria-label=label on:change=pick>{options}</select></Field> }
}

/// The names in a list as people type it: `a, raise(B)`.
pub fn split(list: &str) -> Vec<String> {
    let mut depth = 0_usize;
    let parts = list.split(|letter| {
        depth = (depth + usize::from(letter == '(')).saturating_sub(usize::from(letter == ')'));
        letter == ',' && depth == 0
    });
    parts.map(str::trim).filter(|name| !name.is_empty()).map(str::to_owned).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_list_is_split_at_its_commas_but_not_inside_brackets() {
        assert_eq!(super::split(" a,send(b, C) ,, "), ["a", "send(b, C)"]);
    }
}
