//! The shipped games' charts, compiled. Each module is what `chart!` makes of the file of its name.
//!
//! ```
//! use turnchart_charts::quarto;
//! use turnchart_machine::Program;
//!
//! assert_eq!(quarto::Chart.outline().path(quarto::State::EndWon.into()), "End.Won");
//! ```

/// Quarto: select a piece, place it, check.
pub mod quarto {
    turnchart_macros::chart!("quarto.ron", crate = turnchart_machine, assume(piece_held = false));
}

/// Merels: place the men, then move them; a mill earns a removal.
pub mod merels {
    turnchart_macros::chart!("merels.ron", crate = turnchart_machine, assume(removal_due = false));
}

/// Quoridor: step or fence, until a pawn is across.
pub mod quoridor {
    turnchart_macros::chart!("quoridor.ron", crate = turnchart_machine, assume(two_seats = true));
}

/// Thirteen: deal, lead, answer or pass, round after round.
pub mod thirteen {
    turnchart_macros::chart!("thirteen.ron", crate = turnchart_machine);
}

/// Hearts: deal, pass, play thirteen tricks and score, hand after hand.
pub mod hearts {
    turnchart_macros::chart!("hearts.ron", crate = turnchart_machine);
}
