//! The app: its header, and the page that the address names.

use leptos::html::Main;
use leptos::prelude::*;
use turnchart_game::Link;
use turnchart_ui::annex::{self, Annex};
use turnchart_ui::widgets::{Icon, Look, anew};
use turnchart_ui::{browser, route};

use crate::home::Home;
use crate::page::Listing;
use crate::preferences::{PACE, THEME, THINKING};
use crate::screen::Opens;
use crate::{AnyPage, Page, local, online};

const STYLE: &str = concat!(
    include_str!("../style/themes.css"),
    include_str!("../style/controls.css"),
    include_str!("../style/app.css"),
    include_str!("../style/table.css"),
    include_str!("../style/board.css"),
    include_str!("../style/chart.css"),
    include_str!("../style/players.css"),
    include_str!("../style/review.css"),
    include_str!("../style/online.css"),
);

/// A site of one game or more. Each is at `#/name`, and `#/` shows them all.
///
/// It needs a `worker` binary beside it that serves the same games.
#[must_use]
pub struct App {
    pub(crate) title: &'static str,
    pub(crate) heading: &'static str,
    pub(crate) about: &'static str,
    pub(crate) games: Vec<&'static Listing>,
    annexes: Vec<(&'static str, &'static str)>,
}

impl App {
    /// A site with this name in its header.
    pub fn new(title: &'static str) -> Self {
        Self { title, heading: title, about: "", games: Vec::new(), annexes: Vec::new() }
    }

    /// The words at the top of the home page.
    pub fn intro(self, heading: &'static str, about: &'static str) -> Self {
        Self { heading, about, ..self }
    }

    /// Adds a game.
    pub fn game<G>(mut self, page: Page<G>) -> Self {
        self.games.push(AnyPage::from(page).0);
        self
    }

    /// Adds a page at `#/name` that the wasm binary `name` draws, and that is fetched at its first visit.
    pub fn annex(mut self, name: &'static str, title: &'static str) -> Self {
        self.annexes.push((name, title));
        self
    }

    /// Shows the app as the document's body.
    pub fn mount(self) {
        browser::add_style(&self.games.iter().fold(STYLE.to_owned(), |css, game| css + game.style));
        let app: &'static Self = Box::leak(Box::new(self));
        mount_to_body(move || {
            turnchart_ui::start();
            let theme = THEME.signal();
            let root = document().document_element();
            StoredValue::new_local(RenderEffect::new(move |_| {
                _ = root.as_ref().map(|root| root.set_attribute("data-theme", &theme.read()))
            }));
            view! { <Header app /> <Pages app /> }
        });
    }

    pub(crate) fn find(&self, game: &str) -> Option<&'static Listing> {
        self.games.iter().copied().find(|own| own.name() == game)
    }

    fn page(&'static self, fragment: &str, notes: Vec<String>) -> AnyView {
        let name = match self.games[..] {
            [only] if fragment.is_empty() => only.name().to_owned(),
            _ => Link::parse(fragment).game,
        };
        let entitle = |page: &str| document().set_title(&format!("{page} · {}", self.title));
        if let Some(&(name, title)) = self.annexes.iter().find(|(own, _)| *own == name) {
            entitle(title);
            return view! { <Annex name /> }.into_any();
        }
        let fault = match self.find(&name) {
            Some(listing) => match local::saved(listing, fragment, notes) {
                Ok((title, screen)) => {
                    entitle(title);
                    return screen;
                }
                Err(why) => Some(format!("{} cannot start: {why}.", listing.definition.title())),
            },
            None => match online::page(self, fragment) {
                Some(page) => return page,
                None => (!name.is_empty()).then(|| format!("There is no page “{name}” here.")),
            },
        };
        document().set_title(self.title);
        view! { <Home app=self fault /> }.into_any()
    }
}

#[component]
fn Pages(app: &'static App) -> impl IntoView {
    let main = NodeRef::<Main>::new();
    let page = move || {
        let (fragment, notes) = route::visit();
        // A screen reader starts each new page at its top, as it would after a load.
        if let Some(main) = main.get_untracked().filter(|main| main.is_connected()) {
            browser::focus(&main);
            window().scroll_to_with_x_and_y(0.0, 0.0);
        }
        untrack(|| app.page(&fragment, notes))
    };
    view! { <main tabindex="-1" node_ref=main><div id=annex::HOST></div>{anew(page)}</main> }
}

#[component]
fn Header(app: &'static App) -> impl IntoView {
    let link = |(name, title): (&'static str, &'static str)| {
        let current = move || (Link::parse(&route::visit().0).game == name).then_some("page");
        view! { <a href=format!("#/{name}") aria-current=current>{title}</a> }
    };
    let games = app
        .games
        .iter()
        .filter(|_| app.games.len() > 1)
        .map(|game| link((game.name(), game.definition.title())));
    let settings = |_: Callback<()>| {
        view! {
            <div class="ui-fields">{THEME.field()} {PACE.field()} {THINKING.field()}</div>
            <local::saves::Backup />
            {online::is_hosted().then(|| view! { <online::Account /> })}
        }
        .into_any()
    };
    view! {
        <header class="ui-header">
            <a class="ui-brand" href="#/">
                <svg viewBox="8 8 48 48" aria-hidden="true">
                    <circle cx="20" cy="20" r="10" />
                    <path d="M34 20h4a6 6 0 0 1 6 6v3M30 44h-4a6 6 0 0 1-6-6v-3M39 36h10q3 0 3 3v10q0 3-3 3H39q-3 0-3-3V39q0-3 3-3" />
                </svg>
                {app.title}
            </a>
            <nav class="ui-games" aria-label="Games">{games.collect_view()}</nav>
            <nav class="ui-annexes" aria-label="Tools">{app.annexes.iter().copied().map(link).collect_view()}</nav>
            <Opens label="Settings" title="Settings" icon=Some(Icon::SETTINGS) look=Look::Bare body=settings />
        </header>
    }
}
