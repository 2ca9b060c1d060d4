//! How a game appears in the app: its board, and what is said about it.

use std::collections::BTreeMap;
use std::marker::PhantomData;

use leptos::prelude::*;
use turnchart_game::{Definition, Entry, Frame, Game, HUMAN, Link, Seat, Setup, Token};

use crate::Table;
use crate::session::{Role, Session};
use crate::workers::WORKER;

type Editor = Box<dyn Fn(RwSignal<String>) -> AnyView + Send + Sync>;
/// A token in words: one from the log, or else one that is legal.
type Words = Box<dyn Fn(Result<&Entry, &str>, &Frame) -> Option<String> + Send + Sync>;
type Marks = Box<dyn Fn(&Entry) -> Option<String> + Send + Sync>;

/// A game and its board. All else that it can be given is optional.
///
/// A `position` is a link's query, such as `lines=quadri&moves=TDRH+a1`, and is drawn by the board.
#[must_use]
pub struct Page<G> {
    listing: Listing,
    game: PhantomData<G>,
}

/// A [`Page`] without its types, for a list of several games.
#[derive(Clone, Copy)]
pub struct AnyPage(pub(crate) &'static Listing);

pub(crate) struct Listing {
    pub(crate) definition: Definition,
    pub(crate) board: Box<dyn Fn(Session) -> AnyView + Send + Sync>,
    pub(crate) style: &'static str,
    pub(crate) opponent: &'static str,
    /// The game's own card, then its variants'.
    pub(crate) cards: Vec<Passage>,
    pub(crate) rules: Vec<Passage>,
    pub(crate) editors: Vec<(&'static str, Editor)>,
    pub(crate) is_solved: bool,
    pub(crate) diagram: &'static str,
    pub(crate) tools: &'static str,
    /// Says why the board cannot draw a frame, as when a host has another version of the game.
    pub(crate) check: fn(&Frame) -> Result<(), String>,
    words: Option<Words>,
    marks: Option<Marks>,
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
            diagram: "",
            tools: WORKER,
            check: |frame| frame.view_of::<G>().map(drop),
            words: None,
            marks: None,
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
    /// Of rules with one title, the first shows, or one whose position has the options in play.
    pub fn rule(mut self, title: &'static str, text: &'static str, position: &'static str) -> Self {
        self.listing.rules.push(Passage { title, text, position });
        self
    }

    /// Puts a move in words, to follow a player's name: "places a man on d2". Hints and screen
    /// readers use them. It is given the view that the board shows.
    pub fn words(mut self, words: fn(G::Move, &G::View) -> String) -> Self {
        self.listing.words = Some(Box::new(move |token, frame| {
            let legal = |token| Some(frame.legal_moves::<G>().find(|&(_, own)| own == token)?.0);
            Some(words(token.map_or_else(legal, Entry::as_move::<G>)?, &frame.view_of::<G>().ok()?))
        }));
        self
    }

    /// Writes a move for the move list, where its token is not what a player sees: `10♣` for `TC`.
    pub fn marks(mut self, marks: fn(G::Move) -> String) -> Self {
        self.listing.marks = Some(Box::new(move |entry| entry.as_move::<G>().map(marks)));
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

    /// The chart as `turnchart_diagram` draws it, embedded and with the bots' turns folded. With
    /// this, no worker is fetched to draw it until it is folded otherwise.
    pub fn diagram(mut self, svg: &'static str) -> Self {
        self.listing.diagram = svg;
        self
    }

    /// Names the worker binary for all but the bots' moves, where `worker` only has those.
    pub fn tools(mut self, binary: &'static str) -> Self {
        self.listing.tools = binary;
        self
    }
}

impl<G> From<Page<G>> for AnyPage {
    /// A page is made once, and lasts as long as the app.
    fn from(page: Page<G>) -> Self {
        Self(Box::leak(Box::new(page.listing)))
    }
}

impl Listing {
    /// The game's name in links.
    pub fn name(&self) -> &'static str {
        self.definition.name()
    }

    /// A position of this game as a link.
    pub fn link(&self, position: &str) -> Link {
        Link::parse(&format!("#/{}?{position}", self.name()))
    }

    /// A new game with the options of `position`, for a person against the usual bot.
    pub fn against_bot(&self, position: &str) -> Link {
        let setup = self.definition.without_secrets(&self.link(position).setup.seats([""; 0]));
        let count =
            self.definition.options_of(&setup).map_or(self.definition.seats(), |own| own.seats());
        let player = |seat: Seat| if seat.index() == 0 { HUMAN } else { self.opponent };
        Link::fresh(self.name(), setup.seats(Seat::all(count).map(player)))
    }

    /// The title of the variant that is played with these options, or else the game's.
    pub fn title(&self, options: &BTreeMap<String, String>) -> &'static str {
        let fits = |card: &&Passage| {
            let own = self.definition.without_secrets(&self.link(card.position).setup).options;
            own.iter().all(|(name, value)| options.get(name) == Some(value))
        };
        self.cards.iter().rfind(fits).map_or(self.definition.title(), |card| card.title)
    }

    /// A board that stands still at a position.
    pub fn picture(&'static self, link: &Link, role: Role) -> AnyView {
        let board = link.open(self.definition).ok().and_then(|(game, faults)| {
            // A save may be damaged, but any other position is the author's own.
            if let Some(fault) = faults.first().filter(|_| role != Role::Thumbnail) {
                web_sys::console::error_1(&format!("{link}: {fault}").into());
            }
            let people: Vec<Seat> =
                game.seats().filter(|&seat| !game.setup().is_bot(seat)).collect();
            let viewer = match people[..] {
                [_, _, ..] if self.definition.has_secrets() => {
                    game.seat().filter(|_| role != Role::Thumbnail)
                }
                _ => people.first().copied(),
            };
            let frame = game.frame(viewer, game.seat().filter(|_| role == Role::Figure), 0);
            (self.check)(&frame).ok()?;
            let (frame, outline) = (Box::new(move || frame.clone()), game.outline().clone());
            Some((self.board)(Session::new(self, role, outline, frame, Callback::new(|_| Ok(())))))
        });
        let class = format!("ui-board ui-still game-{}", self.name());
        view! { <div class=class inert aria-hidden="true">{board}</div> }.into_any()
    }

    /// A logged token in words that follow a player's name.
    pub fn words(&self, entry: &Entry, frame: &Frame) -> String {
        let own = || self.words.as_ref()?(Ok(entry), frame);
        match Token::parse(&entry.token) {
            _ if entry.is_concealed() => "chooses in secret".to_owned(),
            Token::Move(_, text) => own().unwrap_or_else(|| format!("plays {text}")),
            _ => "resigns".to_owned(),
        }
    }

    /// A logged token as the move list shows it.
    pub fn mark(&self, entry: &Entry) -> String {
        match Token::parse(&entry.token) {
            Token::Move(_, text) => self
                .marks
                .as_ref()
                .and_then(|marks| marks(entry))
                .unwrap_or_else(|| text.to_owned()),
            _ => "resigns".to_owned(),
        }
    }

    /// A legal token in words that follow a player's name.
    pub fn words_for(&self, token: &str, frame: &Frame) -> String {
        self.words
            .as_ref()
            .and_then(|words| words(Err(token), frame))
            .unwrap_or_else(|| format!("plays {token}"))
    }
}

/// The set-up that a frame shows, which has no seed and no secret.
pub(crate) fn setup_of(frame: &Frame) -> Setup {
    let mut setup = Setup::default().seats(&frame.players);
    setup.options.clone_from(&frame.options);
    setup
}
