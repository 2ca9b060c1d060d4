//! A match as its board sees it.

use leptos::prelude::*;
use turnchart_game::{Entry, Game, Outcome, Seat};
use turnchart_machine::{EventId, Notation};

use crate::dom::memo;
use crate::session::{Role, Session, is_in, occupant};

/// What a board may know of a match, and its way to play. Each reading is reactive: a closure in a
/// view that calls one runs again when the answer changes.
pub struct Table<G: Game> {
    pub(super) session: Session,
    view: Memo<G::View>,
}

impl<G: Game> Clone for Table<G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G: Game> Copy for Table<G> {}

impl<G: Game> Table<G> {
    pub(crate) fn new(session: Session) -> Self {
        let view = Memo::new(move |_| {
            let view = session.game.read().view::<G>(session.viewer.get());
            view.expect("a page's match is of the page's game")
        });
        Self { session, view }
    }

    /// What the person at the device may know.
    pub fn view(&self) -> G::View {
        self.view.get()
    }

    /// A part of the [view](Self::view), such as one square. What reads it is drawn again only when
    /// that part changes.
    pub fn watch<T: PartialEq + Send + Sync + 'static>(
        &self,
        part: impl Fn(&G::View) -> T + Send + Sync + 'static,
    ) -> Memo<T> {
        let view = self.view;
        memo(move || part(&view.read()))
    }

    /// The moves that the person at the device may play: none in a bot's turn.
    pub fn legal(&self) -> Vec<G::Move> {
        let may_move = !self.session.legal.read().is_empty();
        if may_move { self.session.game.read().legal_moves::<G>() } else { Vec::new() }
    }

    /// Whether the person at the device has a move.
    pub fn may_move(&self) -> bool {
        !self.session.legal.read().is_empty()
    }

    /// Whether the person at the device may play this.
    pub fn is_legal(&self, play: G::Move) -> bool {
        self.session.legal.read().contains(&play.to_string())
    }

    /// Plays a move, or shows why the chart refuses it. Tells whether it was played.
    pub fn play(&self, play: G::Move) -> bool {
        self.session.play(&[play.to_string()])
    }

    /// The moves of the latest turn, in order.
    pub fn latest(&self) -> Vec<G::Move> {
        self.session.latest.read().iter().filter_map(Entry::as_move::<G>).collect()
    }

    /// The move that was given as a hint.
    pub fn hint(&self) -> Option<G::Move> {
        self.read(self.session.aside.read().hint.as_deref()?)
    }

    /// The move whose [`Target`](crate::Target) is hovered, focused or tapped once, for a preview.
    pub fn pointed(&self) -> Option<G::Move> {
        self.read(self.session.pointed.read().as_deref()?)
    }

    /// Whether something is being dragged, as it still is while the target of its drop is pressed.
    pub fn is_carrying(&self) -> bool {
        self.session.carried.read().is_some()
    }

    /// Two kinds of move may be spelt alike, so the legal ones come first.
    fn read(&self, token: &str) -> Option<G::Move> {
        let events = self.session.game.read_untracked().outline().events.len();
        let mut readings = (0..events).filter_map(|kind| G::Move::read(EventId::new(kind), token));
        let first = readings.next()?;
        let Some(second) = readings.next() else { return Some(first) };
        let legal = self.legal();
        [second].into_iter().chain(readings).find(|play| legal.contains(play)).or(Some(first))
    }

    /// Whether the chart is in a state, given by its name or by the end of its path: `Moving.Fly`.
    pub fn is_in(&self, state: &str) -> bool {
        is_in(&self.session.game.read(), state)
    }

    /// The seat that decides next; none once the game is over.
    pub fn seat(&self) -> Option<Seat> {
        self.session.game.read().seat()
    }

    /// The seat of the person at the device, to turn the board to. An onlooker has none.
    pub fn viewer(&self) -> Option<Seat> {
        self.session.viewer.get()
    }

    /// How the game ended, once it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.session.game.read().outcome()
    }

    /// Who sits in a seat: a bot's title, or "You". One of several people has only the seat's label.
    pub fn occupant(&self, seat: Seat) -> Option<&'static str> {
        occupant(&self.session.game.read(), seat)
    }

    /// Whether this board is the one that is played on, and no illustration.
    pub fn is_live(&self) -> bool {
        self.session.role == Role::Live
    }

    /// Whether this board is a small picture on the home page, which needs no names or trays.
    pub fn is_cover(&self) -> bool {
        matches!(self.session.role, Role::Cover | Role::Thumbnail)
    }
}
