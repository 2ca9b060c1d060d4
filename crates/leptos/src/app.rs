//! The app: its header, and the page that the address names.

use leptos::prelude::*;
use turnchart_worker::Link;

use crate::dom::{El, el};
use crate::page::Listing;
use crate::preferences::{PACE, THEME, THINKING};
use crate::widgets::{Button, Icon, dialog};
use crate::{Page, annex, browser, home, route, screen};

const LOGO: &str = "<svg viewBox='8 8 48 48' aria-hidden='true'><circle cx='20' cy='20' r='10'/>\
    <path d='M34 20h4a6 6 0 0 1 6 6v3M30 44h-4a6 6 0 0 1-6-6v-3M39 36h10q3 0 3 3v10q0 3-3 3H39q-3 0-3-3V39q0-3 3-3'/></svg>";

const STYLE: &str = concat!(
    include_str!("../style/themes.css"),
    include_str!("../style/controls.css"),
    include_str!("../style/app.css"),
    include_str!("../style/table.css"),
    include_str!("../style/board.css"),
    include_str!("../style/chart.css"),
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
        self.games.push(page.into());
        self
    }

    /// Adds a page at `#/name` that the wasm binary `name` draws.
    #[doc(hidden)]
    pub fn annex(mut self, name: &'static str, title: &'static str) -> Self {
        self.annexes.push((name, title));
        self
    }

    /// Shows the app as the document's body.
    pub fn mount(self) {
        report_panics();
        let styles = self.games.iter().map(|listing| listing.style);
        browser::add_to_head(styles.fold(el("style").text(STYLE), El::text));
        let app: &'static Self = Box::leak(Box::new(self));
        mount_to_body(move || {
            route::follow();
            let theme = THEME.signal();
            document()
                .document_element()
                .map(|root| El::of(root).bind("data-theme", move || Some(theme.get())));
            document().body().map(|body| El::of(body).add(app.header()).add(app.main()));
        });
    }

    fn main(&'static self) -> El {
        let main = el("main").set("tabindex", "-1").add(el("div").set("id", annex::HOST));
        let top = main.clone();
        main.slot(move || {
            let (fragment, notes) = route::visit();
            // A screen reader starts each new page at its top, as it would after a load.
            if top.is_connected() {
                browser::focus(&top);
                window().scroll_to_with_x_and_y(0.0, 0.0);
            }
            Some(untrack(|| self.page(&fragment, notes)))
        })
    }

    fn header(&'static self) -> El {
        let link = |(name, title): (&'static str, &str)| {
            let is_current = move || Link::parse(&route::visit().0).game == name;
            el("a")
                .set("href", &format!("#/{name}"))
                .flag("aria-current", "page", is_current)
                .text(title)
        };
        let games = self
            .games
            .iter()
            .filter(|_| self.games.len() > 1)
            .map(|game| link((game.name(), game.definition.title())));
        let annexes = self.annexes.iter().copied().map(link);
        let is_open = RwSignal::new(false);
        let settings = move || {
            let fields = [THEME, PACE, THINKING]
                .iter()
                .map(screen::preference)
                .fold(el("div.ui-fields"), El::add);
            dialog("Settings", fields, Box::new(move || is_open.set(false)))
        };
        el("header.ui-header")
            .add(el("a.ui-brand").set("href", "#/").html(LOGO).text(self.title))
            .add(games.fold(el("nav.ui-games").set("aria-label", "Games"), El::add))
            .add(annexes.fold(el("nav.ui-annexes").set("aria-label", "Tools"), El::add))
            .add(Button::new("Settings").icon(Icon::SETTINGS).on(move || is_open.set(true)))
            .slot(move || is_open.get().then(|| untrack(settings)))
    }

    fn page(&'static self, fragment: &str, notes: Vec<String>) -> El {
        let name = match self.games[..] {
            [only] if fragment.is_empty() => only.name().to_owned(),
            _ => Link::parse(fragment).game,
        };
        let entitle = |page: &str| document().set_title(&format!("{page} · {}", self.title));
        if let Some(&(name, title)) = self.annexes.iter().find(|(own, _)| *own == name) {
            entitle(title);
            return annex::load(name);
        }
        let fault = match self.games.iter().find(|game| game.name() == name) {
            Some(listing) => match screen::saved(listing, fragment, notes) {
                Ok((title, screen)) => {
                    entitle(title);
                    return screen;
                }
                Err(why) => Some(format!("{} cannot start: {why}.", listing.definition.title())),
            },
            None => (!name.is_empty()).then(|| format!("There is no page “{name}” here.")),
        };
        document().set_title(self.title);
        home::home(self, fault)
    }
}

/// Without this, a panic in a game's own code shows only as "unreachable".
pub(crate) fn report_panics() {
    std::panic::set_hook(Box::new(|panic| web_sys::console::error_1(&panic.to_string().into())));
}
