//! Listing moves quickly. What is legal is `game`'s to say.

mod bare;
mod distinct;
mod generator;
mod keepers;
mod list;
mod moves;
mod perft;
mod quiet;
mod routes;
mod spaces;
#[cfg(test)]
mod tests;
mod winning;

pub use generator::Generator;
pub use moves::{Cursor, End, Moves};
pub use perft::perft;
pub(crate) use quiet::Block;
pub use spaces::Spaces;
