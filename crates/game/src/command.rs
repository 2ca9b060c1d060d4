//! What a person asks of a referee.

use serde::{Deserialize, Serialize};

use crate::{Seat, Seats};

/// What a person asks for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Command {
    /// A move or a resignation. From a shared device, several with spaces between them: all or none.
    Play(String),
    /// Asks the other people for something.
    Offer(OfferKind),
    /// Agrees to the offer that stands.
    Accept,
    /// Turns it down, or takes it back.
    Decline,
    /// Gives up, in any game. The seat is last.
    Leave,
    /// Asks a bot that has failed to think again.
    Retry,
    /// On a shared device: back to just before a person's last decision.
    Undo,
    /// On a shared device: on to a person's next decision.
    Redo,
    /// On a shared device: to the moment after so many tokens. The later ones can be redone.
    Seek(usize),
    /// On a shared device: drops what could be redone, so that bots and clocks go on from here.
    PlayOn,
    /// On a shared device: gives each seat to `human` or to a bot.
    Reseat(Vec<String>),
    /// On a shared device: this seat's person has it now, and may see that seat's secrets.
    Uncover(Seat),
}

/// What can be offered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum OfferKind {
    /// To end the game as a draw.
    Draw,
    /// To take back the last move of the seat that asks, and all that followed.
    Takeback,
}

/// An offer that waits for the other people.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Offer {
    /// What is offered.
    pub kind: OfferKind,
    /// By whom.
    pub by: Seat,
    /// Who has yet to agree.
    pub awaits: Seats,
}

impl Offer {
    /// An offer by one seat to some others.
    pub fn new(kind: OfferKind, by: Seat, awaits: Seats) -> Self {
        Self { kind, by, awaits }
    }
}
