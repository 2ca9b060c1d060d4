//! Elements that follow signals, for everything around the board.
//!
//! `view!` compiles each piece of markup, and each effect in it, to a type with code of its own.
//! Here all of them share one, which keeps the page within its size.

use std::ops::Deref;

use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{Event, EventTarget, HtmlElement, HtmlInputElement};

use crate::browser;

type Show = Box<dyn Fn(&El, Option<&str>)>;

/// An element. Its effects and listeners last as long as the reactive owner that made them.
#[derive(Clone)]
pub struct El(HtmlElement);

/// A new element, from its tag and its classes: `div.ui-bar`.
pub fn el(spec: &str) -> El {
    let (tag, classes) = spec.split_once('.').unwrap_or((spec, ""));
    let element = El::of(document().create_element(tag).unwrap_throw());
    if classes.is_empty() { element } else { element.set("class", &classes.replace('.', " ")) }
}

/// Text as it must be written in HTML, outside of attributes.
pub fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;")
}

/// Runs soon, and again whenever what it read has changed.
pub fn effect(run: impl FnMut() + 'static) {
    fn erased(run: Box<dyn FnMut()>) {
        Effect::new(run);
    }
    erased(Box::new(run));
}

/// As [`effect`], but it first runs at once.
fn render(mut run: Box<dyn FnMut()>) {
    keep(Box::new(RenderEffect::new(move |_: Option<()>| run())));
}

/// A [`Memo`] whose code is shared with all others of its type.
pub(crate) fn memo<T: PartialEq + Send + Sync + 'static>(
    value: impl Fn() -> T + Send + Sync + 'static,
) -> Memo<T> {
    fn erased<T: PartialEq + Send + Sync + 'static>(
        value: Box<dyn Fn() -> T + Send + Sync>,
    ) -> Memo<T> {
        Memo::new(move |_| value())
    }
    erased(Box::new(value))
}

/// Drops a value when the reactive owner is cleaned up.
fn keep(value: Box<dyn std::any::Any>) {
    StoredValue::new_local(value);
}

/// It listens until it is dropped.
pub(crate) struct Listener(EventTarget, &'static str, Closure<dyn Fn(Event)>);

impl Listener {
    pub fn new(target: &EventTarget, event: &'static str, then: Box<dyn Fn(Event)>) -> Self {
        let closure = Closure::<dyn Fn(Event)>::new(move |event| untrack(|| then(event)));
        let _ = target.add_event_listener_with_callback(event, closure.as_ref().unchecked_ref());
        Self(target.clone(), event, closure)
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        let _ = self.0.remove_event_listener_with_callback(self.1, self.2.as_ref().unchecked_ref());
    }
}

impl Deref for El {
    type Target = HtmlElement;

    fn deref(&self) -> &HtmlElement {
        &self.0
    }
}

impl El {
    /// One that is already there.
    pub fn of(element: impl JsCast) -> Self {
        Self(element.unchecked_into())
    }

    /// Sets an attribute.
    pub fn set(self, name: &str, value: &str) -> Self {
        let _ = self.set_attribute(name, value);
        self
    }

    /// Adds a child.
    #[expect(clippy::should_implement_trait, reason = "it is no sum")]
    pub fn add(self, child: Self) -> Self {
        let _ = self.append_child(&child);
        self
    }

    /// Adds a child, if there is one.
    pub fn maybe(self, child: Option<Self>) -> Self {
        child.into_iter().fold(self, Self::add)
    }

    /// Adds text.
    pub fn text(self, text: &str) -> Self {
        let _ = self.append_with_str_1(text);
        self
    }

    /// Fills it with markup, in which any text but the app's own has been [`escaped`].
    pub fn html(self, markup: &str) -> Self {
        self.set_inner_html(markup);
        self
    }

    /// Adds what `view!` made.
    pub(crate) fn view(self, view: AnyView) -> Self {
        let mut built = view.build();
        built.mount(&self, None);
        keep(Box::new(built));
        self
    }

    /// Shows a value, and shows it again whenever it has changed.
    fn follow(self, value: Box<dyn Fn() -> Option<String>>, show: Show) -> Self {
        let (own, mut shown) = (self.clone(), None);
        render(Box::new(move || {
            let value = value();
            if value != shown {
                show(&own, value.as_deref());
                shown = value;
            }
        }));
        self
    }

    /// Keeps an attribute at a value, or with none, away.
    pub fn bind(self, name: &'static str, value: impl Fn() -> Option<String> + 'static) -> Self {
        self.attribute(name, Box::new(value))
    }

    fn attribute(self, name: &'static str, value: Box<dyn Fn() -> Option<String>>) -> Self {
        self.follow(
            value,
            Box::new(move |own, value| {
                let _ = value.map_or_else(
                    || own.remove_attribute(name),
                    |value| own.set_attribute(name, value),
                );
            }),
        )
    }

    /// Sets an attribute for as long as something holds.
    pub fn flag(
        self,
        name: &'static str,
        value: &'static str,
        holds: impl Fn() -> bool + 'static,
    ) -> Self {
        self.bind(name, move || holds().then(|| value.to_owned()))
    }

    /// Keeps its text at a value.
    pub fn says(self, text: impl Fn() -> String + 'static) -> Self {
        fn show(own: &El, text: Option<&str>) {
            own.set_text_content(text);
        }
        self.follow(Box::new(move || Some(text())), Box::new(show))
    }

    /// Keeps a list at some [markup](Self::html). Its current item stays in sight, and in focus.
    pub fn list(self, markup: impl Fn() -> String + 'static) -> Self {
        fn show(list: &El, markup: Option<&str>) {
            let (had_focus, own) = (list.matches(":focus-within") == Ok(true), list.clone());
            list.set_inner_html(markup.unwrap_or_default());
            browser::all(list, "[aria-current]")
                .pop()
                .filter(|_| had_focus)
                .inspect(browser::focus);
            request_animation_frame(move || browser::reveal_current(&own));
        }
        self.follow(Box::new(move || Some(markup())), Box::new(show))
    }

    /// Ties an input, a text area or a select to a signal, both ways.
    pub fn edits(self, value: RwSignal<String>) -> Self {
        // All three have the same `value`.
        let [shown, typed] = [(); 2].map(|()| self.unchecked_ref::<HtmlInputElement>().clone());
        render(Box::new(move || {
            if *value.read() != shown.value() {
                shown.set_value(&value.read());
            }
        }));
        self.on("input", move |_: Event| value.set(typed.value()))
    }

    /// Listens to an event.
    pub fn on<E: JsCast>(self, event: &'static str, then: impl Fn(E) + 'static) -> Self {
        self.listen(event, Box::new(move |event| then(event.unchecked_into())))
    }

    fn listen(self, event: &'static str, then: Box<dyn Fn(Event)>) -> Self {
        let owner = Owner::current().unwrap_or_default().downgrade();
        let then = move |event| _ = owner.upgrade().map(|owner| owner.with(|| then(event)));
        keep(Box::new(Listener::new(&self, event, Box::new(then))));
        self
    }

    /// Adds a child that is made anew whenever what `child` read has changed.
    pub fn slot(self, child: impl Fn() -> Option<Self> + 'static) -> Self {
        self.fill(Box::new(child))
    }

    fn fill(self, child: Box<dyn Fn() -> Option<Self>>) -> Self {
        let (place, mut shown) = (document().create_text_node(""), None::<Self>);
        let _ = self.append_child(&place);
        render(Box::new(move || {
            shown.take().inspect(|old| old.remove());
            shown = child().inspect(|new| drop(place.before_with_node_1(new)));
        }));
        self
    }
}
