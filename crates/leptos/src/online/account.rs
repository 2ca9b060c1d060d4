//! Going on from another device.

use leptos::prelude::*;
use turnchart_protocol::{Handoff, Me, NewPlayer};
use turnchart_ui::route;
use turnchart_ui::widgets::{Button, Look};

use super::api;
use super::friend::Attempt;
use super::invitation::Shareable;

/// The part of Settings that makes a link for another device.
#[component]
pub(crate) fn Account() -> impl IntoView {
    let (link, attempt) = (RwSignal::new(None::<String>), Attempt::default());
    let ask = move || {
        attempt.run(async move {
            let Handoff { code } = api::post("me/handoff", &serde_json::Map::new()).await?;
            link.try_set(Some(route::address(&format!("#/device/{code}"))));
            Ok(())
        });
    };
    let offer = move || {
        match link.get() {
        None => view! { <Button label="Go on from another device" on_press=ask /> }.into_any(),
        Some(link) => view! {
            <p>"Open this on your other device, and give it to nobody else. It works once, for ten minutes."</p>
            <Shareable label="Link for your other device" link />
        }
        .into_any(),
    }
    };
    api::token().map(|_| view! { <section class="ui-account"><h3>"Online games"</h3>{offer}{attempt.alert()}</section> })
}

/// The page that such a link opens. It asks first, since a chat's preview may open a link too.
#[component]
pub(super) fn TakeOver(code: String) -> impl IntoView {
    let attempt = Attempt::default();
    let accept = move || {
        let player = NewPlayer { name: None, handoff: Some(code.clone()) };
        attempt.run(async move {
            api::become_player(&player).await?;
            api::remember_name(&api::get::<Me>("me").await?.name);
            route::go("#/", None, Vec::new());
            Ok(())
        });
    };
    let warning =
        api::token().map(|_| format!("This browser will no longer play as {}.", api::name()));
    view! {
        <div class="ui-loading ui-dead-end">
            <p>"This link brings your online games to this device. " {warning}</p>
            <Button label="Play on here" look=Look::Primary on_press=accept />
            {attempt.alert()}
        </div>
    }
}
