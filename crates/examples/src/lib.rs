//! Tiny games that each show one feature. `docs/many-seats.md` teaches from them.
//!
//! ```
//! use turnchart::prelude::*;
//! use turnchart_examples::vote::Minority;
//!
//! let mut game = Match::new(Definition::of::<Minority>(), Setup::default().option("players", "5"))?;
//! game.apply("@3:red")?;
//! assert_eq!(game.readings(None, 0).next().unwrap().token, "@3:?");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod offer;
pub mod solo;
pub mod teams;
pub mod vote;
pub mod word;
