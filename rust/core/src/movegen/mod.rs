//! Listing moves quickly. What is legal is `game`'s to say.

mod bare;
mod distinct;
mod generator;
mod layers;
mod list;
mod moves;
mod perft;
mod quiet;
mod rounds;
mod spaces;
mod spots;
#[cfg(test)]
mod tests;
mod winning;

pub use generator::Generator;
pub use moves::{End, Moves};
pub use perft::perft;
pub(crate) use quiet::Block;
pub use spaces::Spaces;
