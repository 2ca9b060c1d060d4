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
    turnchart_macros::chart!("quarto.ron", crate = turnchart_machine);
}
