//! A frame as its board sees it.

use leptos::prelude::*;
use turnchart_game::{Entry, Game, Outcome, Seat, Standing};

use crate::session::{Role, Session};

/// What a board may know of a match, and its way to play. Each reading is reactive: a closure in a
/// view that calls one runs again when the answer changes.
pub struct Table<G: Game> {
    pub(super) session: Session,
    view: Memo<G::View>,
    legal: Memo<Vec<G::Move>>,
}

impl<G: Game> Clone for Table<G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G: Game> Copy for Table<G> {}

impl<G: Game> Table<G> {
    pub(crate) fn new(session: Session) -> Self {
        let view = Memo::new(move |shown: Option<&G::View>| {
            let view = session.frame.read().view_of::<G>().ok().or_else(|| shown.cloned());
            view.expect("a board is made only for a frame that has been checked")
        });
        let legal = Memo::new(move |_| {
            session.frame.read().legal_moves::<G>().map(|(play, _)| play).collect()
        });
        Self { session, view, legal }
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
        Memo::new(move |_| part(&view.read()))
    }

    /// The moves that the person at the device may play: none in a bot's turn.
    pub fn legal(&self) -> Vec<G::Move> {
        self.legal.get()
    }

    /// Whether the person at the device has a move.
    pub fn may_move(&self) -> bool {
        !self.session.legal.read().is_empty()
    }

    /// Whether the person at the device may play this.
    pub fn is_legal(&self, play: G::Move) -> bool {
        self.legal.read().contains(&play)
    }

    /// Plays a move, or shows why the chart refuses it. Tells whether it was played.
    pub fn play(&self, play: G::Move) -> bool {
        self.session.play(untrack(|| self.token(play)))
    }

    pub(super) fn token(&self, play: G::Move) -> String {
        // Only another list of legal moves can change how a move is spelt.
        self.legal.track();
        self.session.frame.read_untracked().token_of::<G>(play)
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

    fn read(&self, token: &str) -> Option<G::Move> {
        self.legal.track();
        self.session.frame.read_untracked().read_move::<G>(token)
    }

    /// Whether the chart is in a state, given by its name or by the end of its path: `Moving.Fly`.
    pub fn is_in(&self, state: &str) -> bool {
        self.session.frame.read().is_in(state)
    }

    /// The seat that decides next; none once the game is over. Of several it is the viewer's, or
    /// else the lowest.
    pub fn seat(&self) -> Option<Seat> {
        let frame = self.session.frame.read();
        frame.seat.filter(|own| frame.to_act.contains(own)).or(frame.turn)
    }

    /// Every seat that may move now.
    pub fn to_act(&self) -> Vec<Seat> {
        self.session.frame.read().to_act.clone()
    }

    /// The seats at this table.
    pub fn seats(&self) -> impl Iterator<Item = Seat> + Clone + use<G> {
        self.session.frame.read_untracked().seats()
    }

    /// Each seat's rank and score, in a game that has them.
    pub fn standings(&self) -> Vec<Standing> {
        self.session.frame.read().standings.clone()
    }

    /// The seat of the person at the device, to turn the board to. An onlooker has none.
    pub fn viewer(&self) -> Option<Seat> {
        self.session.moment.get().2
    }

    /// How the game ended, once it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.session.frame.read().outcome
    }

    /// Who sits in a seat: a bot's title, or "You". Another person has only a [name](Self::name).
    pub fn occupant(&self, seat: Seat) -> Option<&'static str> {
        self.session.occupant(seat)
    }

    /// The [occupant](Self::occupant), or else an online player's name, or else the seat's label.
    pub fn name(&self, seat: Seat) -> String {
        self.session.name(seat)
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
