//! Listing moves quickly. What is legal is `game`'s to say.

mod distinct;
mod generator;
mod moves;
mod perft;
mod quiet;

pub use generator::Generator;
pub use moves::Moves;
pub use perft::perft;
