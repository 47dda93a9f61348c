//! Listing moves quickly. The rules themselves are in `game`, and tests hold everything here to them.
//!
//! There are two generators behind [`Moves`]: `dice` for a player who has only dice to spend, and `keepers` for one who
//! holds keepers or is restricted. `winning` finds a win without listing.

mod dice;
mod keepers;
mod moves;
mod perft;
mod spaces;
#[cfg(test)]
mod tests;
mod winning;

pub(crate) use dice::BatchGenerator;
pub use dice::Generator;
pub use moves::{Cursor, End, Moves};
pub use perft::perft;
pub use spaces::Spaces;
