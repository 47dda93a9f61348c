//! Many positions, or many games, at once; and the ids and observations that learners use.

mod actions;
mod game;
mod games;
mod luck;
mod observation;
mod options;
mod successors;

pub use actions::Ids;
pub use game::{Game, Saved};
pub use games::{Games, MAX_GAMES};
pub use luck::{Seed, Stream};
pub use observation::Observer;
pub use options::{Options, Scores};
pub use successors::{Batch, MAX_ROWS, MAX_THREADS, Successors};

use crate::share::share;
