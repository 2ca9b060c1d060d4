//! The viewer's hand, in two rows so that each card is as wide as a finger.

use turnchart::prelude::*;
use turnchart_hearts::{Card, Cards, Hearts, Move};

use crate::cards;
use crate::shapes::{classes, drawn, group, live, patch};

const PITCH: i32 = 80;
const IN_A_ROW: i32 = 7;

/// The middle of the card at `index` in a hand of `count`.
fn place(index: i32, count: i32) -> (i32, i32) {
    let upper = if count > IN_A_ROW { (count + 1) / 2 } else { count };
    let (index, length, y) = match index - upper {
        _ if upper == count => (index, count, 668),
        lower @ 0.. => (lower, count - upper, 714),
        _ => (index, upper, 618),
    };
    (300 + PITCH * (2 * index + 1 - length) / 2, y)
}

pub fn hand(table: Table<Hearts>, selected: RwSignal<Cards>) -> AnyView {
    let held = table.watch(|view| view.hand());
    // A card keeps its place in the page, so that it slides when its neighbour leaves.
    let each = move |card: Card| {
        let is_held = Memo::new(move |_| held.get().contains(card));
        move || is_held.get().then(|| held_card(table, card, selected))
    };
    Cards::DECK.iter().map(each).collect_view().into_any()
}

fn held_card(table: Table<Hearts>, card: Card, selected: RwSignal<Cards>) -> AnyView {
    let is_passing = table.watch(|view| !view.choosing().is_empty());
    let is_given = move || is_passing.get() && table.view().given().contains(card);
    let is_new = table.watch(move |view| view.hand().len() == 13 && view.received().contains(card));
    let is_selected = Signal::derive(move || selected.get().contains(card));
    let offered = Signal::derive(move || is_passing.get() && table.may_move());
    let plays = Signal::derive(move || (!is_passing.get()).then_some(Move::Play(card)));
    let on_press = Callback::new(move |()| {
        let next = selected.get_untracked().toggled(card);
        if offered.get_untracked() && next.len() <= 3 {
            selected.set(next);
        }
    });
    let style = live(move || {
        let hand = table.view().hand();
        let before = hand - Cards::above(card) - card.into();
        let (x, y) = place(before.len().into(), hand.len().into());
        let raised = if is_selected.get() || is_given() { 24 } else { 0 };
        format!("transform:translate({x}px,{}px)", y - raised)
    });
    let class = live(move || {
        let is_idle = table.may_move() && !is_passing.get() && !table.is_legal(Move::Play(card));
        classes(&[
            ("held", true),
            ("idle", is_idle),
            ("chosen", is_selected.get()),
            ("given", is_given()),
            ("received", is_new.get()),
        ])
    });
    let label = move || cards::name(card) + if is_new.get() { ", passed to you" } else { "" };
    let shapes = view! {
        <Target table label plays on_press offered selected=is_selected no_drop=true>
            {patch(-50, -70, 100, 140, 10)}
            {drawn(move || cards::face(card))}
        </Target>
    };
    group(class, style, shapes.into_any())
}
