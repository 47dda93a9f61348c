//! Prime Climb, with no Python in it.

pub mod batch;
mod error;
pub mod eval;
pub mod game;
pub mod movegen;
pub mod notation;
mod share;
pub mod solve;
#[cfg(test)]
mod tests;

pub use error::{Error, Result};
pub use notation::MAX_TEXT;
