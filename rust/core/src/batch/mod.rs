//! Many positions, or many games, at once; and the ids and observations that learners use.

mod actions;
mod games;
mod luck;
mod observation;
mod options;
mod successors;

pub use actions::Ids;
pub use games::{Game, Games, MAX_GAMES, Saved};
pub use luck::{Seed, Stream};
pub use observation::Observer;
pub use options::{Choice, Options, Run, Scores};
pub use successors::{Batch, MAX_ROWS, MAX_THREADS, Successors};

use crate::{error::Result, share::share};

/// Collects items, returning an error where `collect` would abort for lack of memory.
pub fn try_collect<T>(items: impl ExactSizeIterator<Item = T>) -> Result<Vec<T>> {
    let mut collected = Vec::new();
    collected.try_reserve_exact(items.len())?;
    collected.extend(items);
    Ok(collected)
}
