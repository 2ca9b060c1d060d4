//! The drawing that the boards share.

use std::fmt;

use turnchart::prelude::*;

/// A number for SVG, to two places. Rust's own way to print a float would add 10 KB to the page.
#[derive(Clone, Copy)]
pub struct Short(pub f32);

impl fmt::Display for Short {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let hundredths = (self.0.abs() * 100.0 + 0.5) as u32;
        let sign = if self.0 < 0.0 { "-" } else { "" };
        write!(f, "{sign}{}.{:02}", hundredths / 100, hundredths % 100)
    }
}

/// An attribute that follows what it reads. All are of one type, so their code is loaded once.
pub fn live(value: impl Fn() -> String + Send + Sync + 'static) -> Signal<String> {
    fn erased(value: Box<dyn Fn() -> String + Send + Sync>) -> Signal<String> {
        Signal::derive(value)
    }
    erased(Box::new(value))
}

/// The classes that hold, with spaces between them.
pub fn classes(all: &[(&str, bool)]) -> String {
    all.iter().filter(|(_, holds)| *holds).map(|(name, _)| *name).collect::<Vec<_>>().join(" ")
}

/// Markup that never changes, and holds no text but the app's own.
pub fn fixed(markup: String) -> AnyView {
    view! { <g aria-hidden="true" inner_html=markup /> }.into_any()
}

/// Markup that is written anew when it changes, and holds no text but the app's own.
pub fn drawn(markup: impl Fn() -> String + Send + Sync + 'static) -> AnyView {
    fn erased(markup: Signal<String>) -> AnyView {
        let markup = Memo::new(move |_| markup.get());
        view! { <g class="drawn" aria-hidden="true" inner_html=live(move || markup.get()) /> }
            .into_any()
    }
    erased(live(markup))
}

/// A group with a class and a style that follow the game, so that CSS can animate it.
pub fn group(class: Signal<String>, style: Signal<String>, shapes: AnyView) -> AnyView {
    view! { <g class=class style=style>{shapes}</g> }.into_any()
}

/// A group that has a class for as long as something holds.
pub fn marked(
    class: &'static str,
    holds: impl Fn() -> bool + Send + Sync + 'static,
    shapes: AnyView,
) -> AnyView {
    group(live(move || classes(&[(class, holds())])), live(String::new), shapes)
}

/// The part of a target that takes the pointer, and shows its focus.
pub fn patch(x: i32, y: i32, width: i32, height: i32, radius: i32) -> AnyView {
    view! { <rect class="patch" x=x y=y width=width height=height rx=radius /> }.into_any()
}

/// "Player 1 · You".
pub fn player<G: Game>(table: Table<G>, seat: Seat) -> String {
    table.occupant(seat).map_or_else(|| seat.label(), |who| format!("{} · {who}", seat.label()))
}

/// A seat's name on the strip at `y`, marked while it is to act, with what it has left.
pub fn name_plate(name: &str, is_to_act: bool, y: i32) -> String {
    let marker = if is_to_act {
        format!("<path class='to-act' d='M4 {}l14 9-14 9z'/>", y - 9)
    } else {
        String::new()
    };
    format!("{marker}<text class='name' x='26' y='{}'>{name}</text>", y + 8)
}

/// What a screen reader is told of something that is only drawn.
pub fn spoken(words: impl Fn() -> String + Send + Sync + 'static) -> AnyView {
    view! { <g role="img" aria-label=live(words)><rect width="1" height="1" fill="none" /></g> }
        .into_any()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_short_number_keeps_its_sign_and_two_places() {
        let written = [-0.5, 12.045_1, 3.0].map(|number| super::Short(number).to_string());
        assert_eq!(written, ["-0.50", "12.05", "3.00"]);
    }
}
