//! The solvers. `cooperative` solves one player alone, and `two_player` every two-player game without cards.
//!
//! The two-player solver is value iteration, in place, over a table of `[mover, rival]`, where each is a pair of pawns.
//! `plan` turns the rules into lists of indices, `kernel` follows those to work out new entries, and `sweep` shares
//! that among threads. These words are used throughout:
//!
//! - A *sweep* updates every entry once. The *residual* is the largest error that it found.
//! - A *block* is a rectangle of the table. A *wave* is up to 256 of its rivals, whose entries are updated together.
//! - A *word* is a chance as a fixed-point integer. A SIMD vector holds one in each *lane*, for a different rival.
//! - A *stop* is where the mover's two pawns stand after a step, before any bump or magic move. It is *plain* if
//!   neither pawn has earned a magic move.
//! - A *patch* corrects a stop's value against one rival, because a bump happens there.
//! - A *use* is one of the two or four steps that a double gives.
//!
//! Vectors are 256 bits wide on every instruction set, so one holds 32, 16 or 8 rivals as words widen from 8 bits to
//! 32. Integer sums are exact and the waves never change, so a table's bits depend on neither threads nor processor.
//! Tests pin the tables' checksums. Others compare the kernel with the move generator, under random house rules and
//! on a table of random numbers, and each vector path that the machine can run with the scalar one.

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
