//! From a token's text to a move, and back. Two kinds of move may be spelt alike; the kind's name
//! then tells them apart, as in `discard:ace`.

use turnchart_machine::generated::Numbered;
use turnchart_machine::{Compiled, EventId, Notation, Program, Runs};

use crate::host::RESIGN;
use crate::{Game, Position, Token};

/// The kinds of move. Resigning is none.
pub(crate) fn kinds<G: Game>() -> impl Iterator<Item = EventId> {
    let resign = G::Chart::default().outline().event(RESIGN);
    (0..G::Chart::KINDS.len()).map(EventId::new).filter(move |&kind| Some(kind) != resign)
}

pub(crate) fn kind_of<G: Game>(play: &G::Move) -> EventId {
    G::Chart::event_id(play)
}

fn kind_name<G: Game>(kind: EventId) -> String {
    G::Chart::default().outline().event_name(kind).to_lowercase().replace(char::is_whitespace, "_")
}

/// The move that `discard:ace` stands for.
fn read_qualified<G: Game>(text: &str) -> Option<G::Move> {
    let (name, payload) = text.split_once(':')?;
    G::Move::read(kinds::<G>().find(|&kind| kind_name::<G>(kind) == name.to_lowercase())?, payload)
}

/// A move with its kind's name before it, which reads as that move anywhere.
pub(crate) fn qualified<G: Game>(play: G::Move) -> String {
    format!("{}:{play}", kind_name::<G>(kind_of::<G>(&play)))
}

/// Whether a move's text, standing alone, would be taken for something that is no bare move.
pub(crate) fn is_misleading<G: Game>(text: &str) -> bool {
    !matches!(Token::parse(text), Token::Move(None, _)) || read_qualified::<G>(text).is_some()
}

/// The move of a known kind that a token stands for.
pub(crate) fn read_as<G: Game>(kind: EventId, token: &str) -> Option<G::Move> {
    let Token::Move(_, text) = Token::parse(token) else { return None };
    read_qualified::<G>(text).or_else(|| G::Move::read(kind, text))
}

/// Whether `text` is the notation of a move of any kind, legal or not.
pub(crate) fn reads<G: Game>(text: &str) -> bool {
    kinds::<G>().any(|kind| G::Move::read(kind, text).is_some())
        || read_qualified::<G>(text).is_some()
}

impl<G: Game, P: Runs<G, Event = G::Move>> Position<G, P> {
    fn expected_moves(&self) -> impl Iterator<Item = EventId> {
        let resign = G::Chart::default().outline().event(RESIGN);
        self.expected_kinds().filter(move |&kind| Some(kind) != resign)
    }

    /// Whether a move may be offered to the chart: its game lists it, or lists only a sample.
    fn is_offered(&self, play: G::Move) -> bool {
        let (kind, mut candidates) =
            (G::Chart::KINDS[kind_of::<G>(&play).index()], Vec::with_capacity(32));
        G::is_open_ended(kind) || {
            self.rules.candidates(kind, &mut candidates);
            candidates.contains(&play)
        }
    }

    /// Whether the active states take moves that are too many to list.
    pub(crate) fn is_open_ended(&self) -> bool {
        self.expected_moves().any(|kind| G::is_open_ended(G::Chart::KINDS[kind.index()]))
    }

    /// A move, and whether it [is offered](Self::is_offered). Of the kinds that a text reads as, the
    /// first that is legal now wins, then one that is expected. The error has each kind's reason.
    pub(crate) fn read(&self, text: &str) -> Result<(G::Move, bool), Vec<String>> {
        if let Some(play) = read_qualified::<G>(text) {
            return Ok((play, self.is_offered(play)));
        }
        let mut readings =
            self.expected_moves().filter_map(|kind| G::Move::read(kind, text)).peekable();
        let mut first = None;
        while let Some(play) = readings.next() {
            let is_offered = self.is_offered(play);
            if is_offered && (readings.peek().is_none() || self.admits(play).is_ok()) {
                return Ok((play, true));
            }
            first = first.or(Some((play, is_offered)));
        }
        let unexpected = || Some((kinds::<G>().find_map(|kind| G::Move::read(kind, text))?, false));
        first.or_else(unexpected).ok_or_else(|| {
            let explain = |kind| G::Move::explain(kind, text);
            let expected: Vec<String> = self.expected_moves().filter_map(explain).collect();
            if expected.is_empty() { kinds::<G>().filter_map(explain).collect() } else { expected }
        })
    }

    /// The token of a legal move: its text, with its kind's name before it if the text alone would
    /// read as something else.
    pub fn token(&self, play: G::Move) -> String {
        let (text, own) = (play.to_string(), kind_of::<G>(&play));
        let mut earlier = self.expected_moves().take_while(|&kind| kind != own);
        let has_rival = earlier.any(|kind| G::Move::read(kind, &text).is_some());
        let is_taken = has_rival && self.read(&text).is_ok_and(|(other, _)| other != play);
        if is_taken || is_misleading::<G>(&text) { qualified::<G>(play) } else { text }
    }
}
