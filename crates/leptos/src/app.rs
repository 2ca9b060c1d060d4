//! The app: its header, and the page that the address names.

use leptos::html::Main;
use leptos::prelude::*;
use turnchart_worker::Link;

use crate::page::Listing;
use crate::preferences::{PACE, THEME, THINKING};
use crate::widgets::{Button, Icon, dialog, live};
use crate::{Page, annex, browser, home, route, screen};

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
        browser::add_to_head(
            "style",
            &[],
            &std::iter::once(STYLE).chain(styles).collect::<String>(),
        );
        let app: &'static Self = Box::leak(Box::new(self));
        leptos::mount::mount_to_body(move || app.view());
    }

    fn view(&'static self) -> impl IntoView {
        route::follow();
        let theme = THEME.signal();
        Effect::new(move || {
            let root = document().document_element();
            let _ = root.map(|root| root.set_attribute("data-theme", &theme.read()));
        });
        let main = NodeRef::<Main>::new();
        // A screen reader starts each new page at its top, as it would after a load.
        Effect::new(move |first: Option<()>| {
            route::visit();
            if let Some(main) = main.get_untracked().filter(|_| first.is_some()) {
                browser::focus(&main);
                window().scroll_to_with_x_and_y(0.0, 0.0);
            }
        });
        let page = live(move || {
            let (fragment, notes) = route::visit();
            Some(untrack(|| self.page(&fragment, notes)))
        });
        view! {
            {self.header()}
            <main node_ref=main tabindex="-1"><div id=annex::HOST></div>{page}</main>
        }
    }

    fn header(&'static self) -> AnyView {
        let games = self.games.iter().map(|game| (game.name(), game.definition.title()));
        let link = |(name, title): (&'static str, &'static str)| {
            let current = move || (Link::parse(&route::visit().0).game == name).then_some("page");
            view! { <a href=format!("#/{name}") aria-current=current>{title}</a> }
        };
        let is_open = RwSignal::new(false);
        let settings = move || {
            let fields = [THEME, PACE, THINKING].iter().map(screen::preference).collect_view();
            let body = view! { <div class="ui-fields">{fields}</div> }.into_any();
            dialog("Settings".to_owned(), body, Callback::new(move |()| is_open.set(false)))
        };
        view! {
            <header class="ui-header">
                <a class="ui-brand" href="#/">
                    <svg viewBox="8 8 48 48" aria-hidden="true">
                        <path d="M34 20h4a6 6 0 0 1 6 6v3M30 44h-4a6 6 0 0 1-6-6v-3M39 36h10q3 0 3 3v10q0 3-3 3H39q-3 0-3-3V39q0-3 3-3" />
                        <circle cx="20" cy="20" r="10" />
                    </svg>
                    {self.title}
                </a>
                <nav class="ui-games" aria-label="Games">{games.map(link).collect_view()}</nav>
                <nav class="ui-annexes" aria-label="Tools">{self.annexes.iter().copied().map(link).collect_view()}</nav>
                {Button::new("Settings").icon(Icon::SETTINGS).on(move || is_open.set(true))}
                {live(move || is_open.get().then(|| untrack(settings)))}
            </header>
        }
        .into_any()
    }

    fn page(&'static self, fragment: &str, notes: Vec<String>) -> AnyView {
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
