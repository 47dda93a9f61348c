//! The moves of a player who holds keepers or is restricted, worked out on sets of positions.
//!
//! A few keepers multiply into millions of moves, but those differ mostly in where the mover's two pawns are. So we
//! group positions by everything else, keep the pawns of each group as a bitboard (`grid`), and play each die or keeper
//! on a whole group at once (`walk`). Wherever the dice are spent the move may end, and bumps and landing are worked
//! out (`endings`). The results stay bitboards, and a move is made only when it is read (`list`). Its steps are found
//! by going back through the groups (`trace`).

mod endings;
mod grid;
mod list;
mod trace;
mod walk;

pub(super) use list::{KeeperMoves, PageCursor};
pub(super) use walk::walk;
