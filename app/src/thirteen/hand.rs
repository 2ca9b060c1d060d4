//! The viewer's fanned hand, in which cards are selected.

use turnchart::prelude::*;
use turnchart_thirteen::{Cards, Move, Thirteen};

use crate::cards as card;
use crate::shapes::{Short, classes, drawn, group, live, patch};

/// The fan's cards turn about a point this far below them.
const RADIUS: i32 = 1_700;

pub fn hand(table: Table<Thirteen>, selected: RwSignal<Cards>) -> AnyView {
    let cards = table.watch(|view| view.hand());
    let useful = Memo::new(move |_| {
        let plays = table
            .legal()
            .into_iter()
            .filter_map(|play| if let Move::Play(cards) = play { Some(cards) } else { None });
        plays
            .flat_map(Cards::iter)
            .fold(Cards::NONE, |all, card| if all.contains(card) { all } else { all.toggled(card) })
    });
    let place = move |index: usize| {
        let own = move || cards.get().iter().nth(index);
        let is_selected =
            Signal::derive(move || own().is_some_and(|card| selected.get().contains(card)));
        let offered = Signal::derive(move || own().is_some_and(|card| useful.get().contains(card)));
        let toggle = move || {
            selected.update(|all| *all = untrack(own).map_or(*all, |card| all.toggled(card)))
        };
        let on_lift = Callback::new(move |()| {
            if !is_selected.get_untracked() {
                toggle();
            }
            true
        });
        let style = live(move || {
            let count = f32::from(cards.get().len());
            let angle =
                (index as f32 - (count - 1.0) / 2.0) * (15.4 / (count - 1.0).max(1.0)).min(2.1);
            let raised = if is_selected.get() { 28 } else { 0 };
            format!(
                "transform:translate(300px,{}px) rotate({}deg) translateY(-{}px)",
                580 + RADIUS,
                Short(angle),
                RADIUS + raised
            )
        });
        let class = live(move || {
            classes(&[
                ("held", true),
                ("absent", own().is_none()),
                ("idle", table.may_move() && !offered.get()),
            ])
        });
        let label = move || own().map(card::name).unwrap_or_default();
        // The target is the strip that always shows. Its twin is the whole card.
        let on_press = Callback::new(move |()| toggle());
        let shapes = view! {
            <Target table label="" twin=true on_press on_lift no_drop=true>{drawn(move || own().map(card::face).unwrap_or_default())}</Target>
            <Target table label selected=is_selected offered on_press on_lift no_drop=true>{patch(-48, -68, 36, 136, 9)}</Target>
        };
        group(class, style, shapes.into_any())
    };
    (0..13).map(place).collect_view().into_any()
}
