//! Moves for many positions at once.

use super::share;
use crate::{
    error::{Result, refuse},
    game::{Board, Pair, Roll, Rules, Seat, Space, turn::Mover},
    movegen::BatchGenerator,
};

pub const MAX_ROWS: usize = 10_000_000;
pub const MAX_THREADS: i64 = 256;

/// A fraction of a millisecond's work: small enough to share out evenly and to stop between.
const CHUNK_ROWS: usize = 1024;

/// Room for the moves of nearly any one row, so that it is here that memory runs out.
const MAX_MOVES: usize = 1024;

/// Positions and rolls as flat rows of numbers, not yet checked.
pub struct Batch<'a> {
    pub rules: Rules,
    pub players: usize,
    /// Two spaces for each player, the mover first.
    pub pawns: &'a [i64],
    /// Two dice.
    pub dice: &'a [i64],
    pub threads: i64,
}

/// The results of a [`Batch`], a byte for each pawn until the caller has somewhere to put them.
pub struct Successors {
    chunks: Vec<Chunk>,
    threads: usize,
}

#[derive(Default)]
struct Chunk {
    spaces: Vec<u8>,
    counts: Vec<u32>,
}

impl Batch<'_> {
    pub fn successors(&self, keep_going: impl FnMut() -> bool) -> Result<Successors> {
        self.check()?;
        let rows = self.dice.len() / 2;
        let mut chunks: Vec<Result<Chunk>> = (0..rows.div_ceil(CHUNK_ROWS)).map(|_| Ok(Chunk::default())).collect();
        let threads = chunks.len().min(self.threads as usize);
        share(threads, chunks.iter_mut().enumerate(), keep_going, |block, (at, chunk)| {
            let rows = at * CHUNK_ROWS..rows.min((at + 1) * CHUNK_ROWS);
            *chunk = match self.players {
                2 => self.generate::<4>(block, rows),
                3 => self.generate::<6>(block, rows),
                _ => self.generate::<8>(block, rows),
            };
            chunk.is_ok()
        })?;
        Ok(Successors { chunks: chunks.into_iter().collect::<Result<_>>()?, threads })
    }

    fn check(&self) -> Result<()> {
        self.rules.check_players(self.players as i64)?;
        if self.rules.has_cards() {
            refuse!(Argument, "the batch call serves the rule sets without cards; try {}", self.rules.without_cards());
        } else if !(1..=MAX_THREADS).contains(&self.threads) {
            refuse!(Argument, "threads must be from 1 to {MAX_THREADS}, not {}", self.threads);
        } else if self.pawns.len() != self.dice.len() * self.players {
            refuse!(Argument, "pawns and dice must have the same number of rows");
        }
        Ok(())
    }

    fn generate<const PAWNS: usize>(&self, block: &mut BatchGenerator, rows: std::ops::Range<usize>) -> Result<Chunk> {
        let (mut boards, mut counts) = (Vec::<[u8; PAWNS]>::new(), Vec::new());
        boards.try_reserve(40 * rows.len())?;
        counts.try_reserve(rows.len())?;
        let mover = Mover::new(self.rules, Seat::FIRST);
        for first in rows.clone().step_by(BatchGenerator::ROWS) {
            let count = BatchGenerator::ROWS.min(rows.end - first);
            for (at, row) in (first..first + count).enumerate() {
                let (board, roll) = self.read::<PAWNS>(row).map_err(|error| error.within(format_args!("row {row}")))?;
                block.set(at, board, roll);
            }
            block.prepare(&self.rules, count, PAWNS);
            for at in 0..count {
                let before = boards.len();
                boards.try_reserve(MAX_MOVES)?;
                block.extend(&mover, at, &mut boards);
                counts.push((boards.len() - before) as u32);
            }
        }
        // Drop the spare capacity. glibc keeps freed memory only up to twice the largest block, which is the result
        // here. Past that, each call would spend half its time on getting the same pages back from the system.
        boards.shrink_to_fit();
        Ok(Chunk { spaces: boards.into_flattened(), counts })
    }

    #[inline]
    fn read<const PAWNS: usize>(&self, row: usize) -> Result<(Board, Roll)> {
        let mut pairs = [Pair::FINISHED; 4];
        for (pair, spaces) in pairs.iter_mut().zip(self.pawns[row * PAWNS..][..PAWNS].chunks_exact(2)) {
            *pair = Pair::new(Space::checked(spaces[0])?, Space::checked(spaces[1])?);
            pair.check_count(&self.rules)?;
        }
        let board = Board::new(&pairs);
        board.check_at_rest(&self.rules, PAWNS / 2)?;
        Ok((board, Roll::new(self.rules.face(self.dice[2 * row])?, self.rules.face(self.dice[2 * row + 1])?)))
    }
}

impl Successors {
    /// Where each row's moves begin, and then how many there are in all.
    pub fn offsets(&self) -> Result<Vec<i64>> {
        let mut offsets = Vec::new();
        offsets.try_reserve(self.chunks.len() * CHUNK_ROWS + 1)?;
        let mut total = 0;
        offsets.push(total);
        for chunk in &self.chunks {
            offsets.extend(chunk.counts.iter().map(|&count| {
                total += i64::from(count);
                total
            }));
        }
        Ok(offsets)
    }

    /// Writes every pawn after every move into `out`, which must be just long enough.
    pub fn write(self, mut out: &mut [i16], keep_going: impl FnMut() -> bool) -> Result<()> {
        let jobs = self.chunks.iter().map(|chunk| (out.split_off_mut(..chunk.spaces.len()), chunk));
        share(self.threads, jobs, keep_going, |(), (out, chunk)| {
            out.unwrap_or_default().iter_mut().zip(&chunk.spaces).for_each(|(wide, &space)| *wide = space.into());
            true
        })
    }
}
