//! How a game appears in the app: its board, and what is said about it.

use std::marker::PhantomData;

use leptos::prelude::*;
use turnchart_game::{Definition, Entry, Game, HUMAN, Match, Seat, Setup};
use turnchart_worker::Link;

use crate::Table;
use crate::dom::{El, el};
use crate::session::{Role, Session};

type Editor = Box<dyn Fn(RwSignal<String>) -> AnyView + Send + Sync>;
type Words = Box<dyn Fn(&Entry, &Match) -> Option<String> + Send + Sync>;

/// A game and its board. All else that it can be given is optional.
///
/// A `position` is a link's query, such as `lines=quadri&moves=TDRH+a1`, and is drawn by the board.
#[must_use]
pub struct Page<G> {
    listing: Listing,
    game: PhantomData<G>,
}

/// A [`Page`] without its types.
pub struct Listing {
    pub(crate) definition: Definition,
    pub(crate) board: Box<dyn Fn(Session) -> AnyView + Send + Sync>,
    pub(crate) style: &'static str,
    pub(crate) opponent: &'static str,
    /// The game's own card, then its variants'.
    pub(crate) cards: Vec<Passage>,
    pub(crate) rules: Vec<Passage>,
    pub(crate) editors: Vec<(&'static str, Editor)>,
    pub(crate) is_solved: bool,
    words: Option<Words>,
}

/// Words with a position beside them.
#[derive(Clone, Copy)]
pub(crate) struct Passage {
    pub title: &'static str,
    pub text: &'static str,
    pub position: &'static str,
}

impl<G: Game> Page<G> {
    /// The page of the game that `board` draws, as one `<svg>` with a `viewBox`.
    pub fn new<V: IntoView + 'static>(board: fn(Table<G>) -> V) -> Self {
        let definition = Definition::of::<G>();
        let listing = Listing {
            definition,
            board: Box::new(move |session| board(Table::new(session)).into_any()),
            style: "",
            opponent: "casual",
            cards: vec![Passage { title: definition.title(), text: "", position: "" }],
            rules: Vec::new(),
            editors: Vec::new(),
            is_solved: false,
            words: None,
        };
        Self { listing, game: PhantomData }
    }

    /// Adds the board's CSS to the page.
    pub fn style(mut self, css: &'static str) -> Self {
        self.listing.style = css;
        self
    }

    /// The bot that a new player meets; without this, `casual`.
    pub fn opponent(mut self, bot: &'static str) -> Self {
        self.listing.opponent = bot;
        self
    }

    /// The line and the picture on the game's card on the home page. The card starts the game with
    /// its default options, whichever `position` has.
    pub fn cover(mut self, about: &'static str, position: &'static str) -> Self {
        self.listing.cards[0] = Passage { text: about, position, ..self.listing.cards[0] };
        self
    }

    /// Adds a card for the game as it is played with the options of `position`.
    pub fn variant(
        mut self,
        title: &'static str,
        about: &'static str,
        position: &'static str,
    ) -> Self {
        self.listing.cards.push(Passage { title, text: about, position });
        self
    }

    /// Adds a rule, illustrated by a position. Without any, the rules are the chart's descriptions.
    pub fn rule(mut self, title: &'static str, text: &'static str, position: &'static str) -> Self {
        self.listing.rules.push(Passage { title, text, position });
        self
    }

    /// Puts a move in words for a screen reader, to follow a player's name: "places a man on d2".
    /// It is given an onlooker's view of the game after that turn.
    pub fn words(mut self, words: fn(G::Move, &G::View) -> String) -> Self {
        self.listing.words = Some(Box::new(move |entry, game| {
            Some(words(entry.as_move::<G>()?, &game.view::<G>(None)?))
        }));
        self
    }

    /// Edits the values of an open option beyond its choices, in place of a text field.
    pub fn editor<V: IntoView + 'static>(
        mut self,
        option: &'static str,
        editor: fn(RwSignal<String>) -> V,
    ) -> Self {
        self.listing.editors.push((option, Box::new(move |value| editor(value).into_any())));
        self
    }

    /// Says that the game's `master` proves positions, so that it can name the move that lost a game.
    pub fn solved(mut self) -> Self {
        self.listing.is_solved = true;
        self
    }
}

#[doc(hidden)]
impl<G> From<Page<G>> for &'static Listing {
    /// A page is made once, and lasts as long as the app.
    fn from(page: Page<G>) -> Self {
        Box::leak(Box::new(page.listing))
    }
}

impl Listing {
    /// The game's name in links.
    pub fn name(&self) -> &'static str {
        self.definition.name()
    }

    /// A position of this game as a link.
    pub(crate) fn link(&self, position: &str) -> Link {
        Link::parse(&format!("#/{}?{position}", self.name()))
    }

    /// A new game with the options of `position`, for a person against the usual bot.
    pub(crate) fn against_bot(&self, position: &str) -> Link {
        let player = |seat: Seat| if seat.index() == 0 { HUMAN } else { self.opponent };
        let seats = Seat::all(self.definition.seats()).map(player);
        Link::fresh(self.name(), self.link(position).setup.seats(seats))
    }

    /// A set-up for another game: without the options that may be a fixed deal.
    pub(crate) fn redealt(&self, mut setup: Setup) -> Setup {
        for option in self.definition.options() {
            if self.definition.has_secrets() && option.choices.is_empty() {
                setup.options.remove(option.name);
            }
        }
        setup
    }

    /// The title of the variant that is played with this set-up, or else the game's.
    pub(crate) fn title(&self, setup: &Setup) -> &'static str {
        let fits = |card: &&Passage| {
            let options = self.link(card.position).setup.options;
            options.iter().all(|(name, value)| setup.options.get(name) == Some(value))
        };
        self.cards.iter().rfind(fits).map_or(self.definition.title(), |card| card.title)
    }

    /// A board that stands still at a position.
    pub(crate) fn picture(&'static self, link: &Link, role: Role) -> El {
        let board = link.open(self.definition).map(|(game, faults)| {
            // A save may be damaged, but any other position is the author's own.
            if let Some(fault) = faults.first().filter(|_| role != Role::Thumbnail) {
                web_sys::console::error_1(&format!("{link}: {fault}").into());
            }
            (self.board)(Session::new(self, game, role))
        });
        let frame = el(&format!("div.ui-board.ui-still.game-{}", self.name()));
        let frame = frame.set("inert", "").set("aria-hidden", "true");
        board.into_iter().fold(frame, El::view)
    }

    /// A logged token in words that follow a player's name.
    pub(crate) fn words(&self, entry: &Entry, game: &Match) -> String {
        if entry.token.starts_with("resign") {
            return "resigns".to_owned();
        }
        let own = self.words.as_ref().and_then(|words| words(entry, game));
        own.unwrap_or_else(|| format!("plays {}", entry.token))
    }
}
