//! Many positions at once.

mod share;
mod successors;

pub(crate) use share::share;
pub use successors::{Batch, MAX_ROWS, MAX_THREADS, Successors};
