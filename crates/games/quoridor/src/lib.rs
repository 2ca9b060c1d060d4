//! Quoridor: race your pawn to the far side, and fence the others' ways.
//!
//! ```
//! use turnchart::prelude::*;
//! use turnchart_quoridor::Quoridor;
//!
//! let mut game = Match::new(Definition::of::<Quoridor>(), Setup::default())?;
//! game.apply("e8h")?;
//! assert_eq!(game.apply("e8").unwrap_err().reason, "a fence is in the way");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bots;
mod fence;
mod grid;
mod notation;
mod position;
mod ranks;
mod rules;
mod square;
mod terminal;

pub use fence::Fence;
pub use rules::{Move, Quoridor};
pub use square::Square;

/// `1 << index`. In wasm a shift of 128 bits by a variable is a call, and this is a load.
#[inline]
const fn bit(index: u8) -> u128 {
    const BITS: &[u128; 128] = &{
        let (mut all, mut index) = ([0; 128], 0);
        while index < 128 {
            all[index] = 1 << index;
            index += 1;
        }
        all
    };
    BITS[index as usize % 128]
}
