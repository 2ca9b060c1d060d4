//! The fifty-two cards and sets of them, in the [`Order`] that a game gives them.
//!
//! ```
//! use turnchart_cards::{AcesHigh, Cards};
//!
//! let hand: Cards<AcesHigh> = "K♥,10c,2C".parse()?;
//! assert_eq!(hand.to_string(), "2C,TC,KH");
//! # Ok::<(), &str>(())
//! ```

mod card;
mod notation;
mod set;
pub mod terminal;

pub use card::{AcesHigh, Card, Order, Suit};
pub use notation::{read_hands, with_commas};
pub use set::Cards;
