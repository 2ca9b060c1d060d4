//! Opening an online table.

use leptos::prelude::*;
use turnchart_game::Setup;
use turnchart_protocol::{Failure, ME, NAME_LIMIT, NewTable, OPEN, Opened};
use turnchart_ui::route;
use turnchart_ui::widgets::{Button, Field, Look};
use wasm_bindgen_futures::spawn_local;

use super::api;
use crate::page::Listing;
use crate::screen::{SetupForm, Venue};
use crate::session::sentence;

#[component]
pub(super) fn NameField(name: RwSignal<String>) -> impl IntoView {
    view! { <Field label="Your name"><input type="text" autocomplete="nickname" maxlength=NAME_LIMIT bind:value=name /></Field> }
}

/// A request that is made once, however often its button is pressed, and what became of it.
#[derive(Clone, Copy, Default)]
pub(super) struct Attempt {
    is_busy: RwSignal<bool>,
    pub fault: RwSignal<Option<String>>,
}

impl Attempt {
    pub fn run(self, request: impl Future<Output = Result<(), Failure>> + 'static) {
        if !std::mem::replace(&mut self.is_busy.write(), true) {
            self.fault.set(None);
            spawn_local(async move {
                self.fault.try_set(request.await.err().map(|failure| sentence(&failure.error)));
                self.is_busy.try_set(false);
            });
        }
    }

    /// Signs in first, unless no name has been typed.
    pub fn run_as(
        self,
        name: String,
        request: impl Future<Output = Result<(), Failure>> + 'static,
    ) {
        if name.trim().is_empty() {
            return self.fault.set(Some("Type your name first.".to_owned()));
        }
        self.run(async move {
            api::sign_in(&name).await?;
            request.await
        });
    }

    pub fn alert(self) -> impl IntoView {
        view! { <p class="ui-alert" role="alert">{move || self.fault.get()}</p> }
    }
}

/// The form for an online table, which starts from a game's options and number of seats.
#[component]
pub(crate) fn PlayFriend(listing: &'static Listing, from: Setup) -> impl IntoView {
    let seats = (0..from.seats.len()).map(|seat| if seat == 0 { ME } else { OPEN });
    let form = SetupForm::new(listing, Venue::Online, &from.clone().seats(seats), OPEN);
    let (name, listed, attempt) =
        (RwSignal::new(api::name()), RwSignal::new(false), Attempt::default());
    let open = move || {
        let mut setup = match form.checked() {
            Ok(setup) if setup.seats.iter().filter(|seat| *seat == ME).count() == 1 => setup,
            other => {
                return attempt
                    .fault
                    .set(Some(other.err().unwrap_or("Take one seat yourself.".to_owned())));
            }
        };
        let clock = setup
            .options
            .remove(listing.definition.clock_option())
            .and_then(|text| text.parse().ok());
        let (game, listed) = (listing.name().to_owned(), listed.get_untracked());
        let table = NewTable { game, seats: setup.seats, options: setup.options, clock, listed };
        attempt.run_as(name.get_untracked(), async move {
            let Opened { table } = api::post("tables", &table).await?;
            route::go(&format!("#/table/{table}"), None, Vec::new());
            Ok(())
        });
    };
    view! {
        <div class="ui-body">
            <NameField name />
            <div class="ui-fields">{form.fields()}</div>
            <label class="ui-check"><input type="checkbox" bind:checked=listed />"Show it in the lobby, for anyone to join or watch"</label>
            {attempt.alert()}
            <div class="ui-actions"><Button label="Get the link" look=Look::Primary on_press=open /></div>
        </div>
    }
}
