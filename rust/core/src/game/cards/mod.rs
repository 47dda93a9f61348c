//! The cards: what they are called, how many there are, and what they do.

mod actions;
mod card;
mod deck;
mod keepers;

pub use card::{BLANK_FAMILIES, Card, Family};
pub use deck::{Blanks, Cards, Kind, Slot};
