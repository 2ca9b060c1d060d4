//! Hearts: four seats pass in secret, and then try not to take hearts or the queen of spades.
//!
//! ```
//! use turnchart::prelude::*;
//! use turnchart_hearts::Hearts;
//!
//! let mut game = Match::new(Definition::of::<Hearts>(), Setup::default().seed(7))?;
//! let third = Seat::new(2);
//! game.play(third, &game.legal_for(third)[0])?;
//! assert_eq!(game.to_act().len(), 3);
//! assert_eq!(game.readings(None, 0).next().unwrap().token, "@2:?");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bots;
mod dealing;
mod direction;
mod position;
mod rules;
mod sheet;
mod terminal;
mod trick;
mod view;

pub use direction::Direction;
pub use rules::{Hearts, Move};
pub use trick::Trick;
pub use turnchart_cards::Suit;
pub use view::SeatView;

/// A card, written `2C` or `TH`.
pub type Card = turnchart_cards::Card<turnchart_cards::AcesHigh>;
/// A hand or a pass, written by suit and then by rank: `2C,5D,KH`.
pub type Cards = turnchart_cards::Cards<turnchart_cards::AcesHigh>;

const QUEEN: Card = Card::new(10, Suit::Spades);
const HEARTS: Cards = Cards::of_suit(Suit::Hearts);
/// The cards that score.
const PENALTIES: Cards = HEARTS.toggled(QUEEN);
/// What they score together.
const MOON: u8 = 26;

/// What cards score for the seat that takes them.
#[inline]
fn points(cards: Cards) -> u8 {
    (cards & HEARTS).len() + 13 * u8::from(cards.contains(QUEEN))
}
