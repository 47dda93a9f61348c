//! The solvers: one player alone, and every two-player game without cards.

mod cooperative;
mod ends;
mod file;
mod handover;
mod kernel;
mod leap;
mod plan;
mod pool;
mod steps;
mod stops;
mod sweep;
#[cfg(test)]
mod tests;
mod two_player;
mod word;

pub use cooperative::{Finishing, expected_turns};
pub use file::{Format, TableFile};
pub use two_player::{ENTRIES, MIN_TOLERANCE, Progress, Request};
