//! The game. Each rule is written once, here; rule sets differ only by their [`Spec`].

mod board;
mod bump;
mod cards;
mod chance;
mod dice;
mod magic;
mod op;
mod rules;
mod setup;
mod space;
mod state;
mod step;
pub(crate) mod turn;

pub use board::{Board, Pair, Pawn, Seat, Seats};
pub use bump::Bump;
pub use cards::{Card, Cards};
pub use chance::Outcome;
pub use dice::{Dice, Die, Roll};
pub use op::Op;
pub(crate) use op::Ops;
pub use rules::{Red, Rules, Spec};
pub(crate) use setup::Progress;
pub use setup::Setup;
pub use space::Space;
pub use state::{Phase, State};
pub use step::Step;
