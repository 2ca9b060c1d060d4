//! Thirteen, or Tiến lên: two to four seats, hidden hands, and a race to shed every card.
//!
//! ```
//! use turnchart::prelude::*;
//! use turnchart_thirteen::Thirteen;
//!
//! let mut game = Match::new(Definition::of::<Thirteen>(), Setup::default().seed(7))?;
//! game.apply("3S")?;
//! let onlooker = game.view::<Thirteen>(None).unwrap();
//! assert_eq!(onlooker.to_beat().to_string(), "3S");
//! assert!(onlooker.hand().is_empty());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bots;
mod card;
mod combination;
mod position;
mod rules;
mod terminal;
mod view;

pub use card::{Card, Cards, TwosHigh};
pub use combination::Shape;
pub use rules::{Move, Thirteen};
pub use turnchart_cards::Suit;
pub use view::SeatView;
