//! The game. Each rule is written once, here; rule sets differ only by their [`Settings`].

mod board;
mod bump;
mod cards;
mod chance;
pub mod corrections;
mod dice;
mod key;
mod magic;
mod op;
mod replace;
mod rules;
mod setup;
mod space;
mod state;
mod step;
#[cfg(test)]
mod tests;
pub(crate) mod turn;

pub use board::{Board, Pair, Pawn, Seat, Seats};
pub use bump::Bump;
pub use cards::{BLANK_FAMILIES, Blanks, Card, Cards, Family, Kind, Slot};
pub use chance::Outcome;
pub use dice::{Dice, Die, Roll};
pub use op::{Op, Ops};
pub use rules::{Bumping, Red, Rules, SETTINGS, Setting, Settings, Timing};
pub use setup::Setup;
pub(crate) use setup::TurnSoFar;
pub use space::Space;
pub use state::{Phase, State};
pub use step::Step;
