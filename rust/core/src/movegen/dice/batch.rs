//! The moves of several positions at once, for `batch::successors`.
//!
//! One position's vector work is a long chain in which each instruction waits for the last. Taking several positions
//! through it a stage at a time gives the processor several chains to work on.

use fearless_simd::{Level, dispatch};

use super::{
    DepthFirst, Generator,
    depth_first::Loud,
    lanes::{LANES, Lanes},
    specialised,
};
use crate::game::{
    Board, Red, Roll, Rules, Seat,
    turn::{Mover, Turn},
};

/// Lists the moves of the first seat, which holds no card, in up to [`BatchGenerator::ROWS`] positions.
pub(crate) struct BatchGenerator {
    level: Level,
    rows: [Lanes; Self::ROWS],
    loud: Loud,
    /// For the rules and rolls that don't fit the lanes.
    generator: Generator,
}

impl Default for BatchGenerator {
    fn default() -> Self {
        Self::at(Level::new())
    }
}

impl BatchGenerator {
    pub const ROWS: usize = 16;

    pub fn at(level: Level) -> Self {
        Self { level, rows: Default::default(), loud: Loud::default(), generator: Generator::default() }
    }

    #[inline(always)]
    pub fn set(&mut self, at: usize, board: Board, roll: Roll) {
        (self.rows[at].board, self.rows[at].roll) = (board, roll);
    }

    /// Does the arithmetic of the first `count` positions, each of which has this many pawns.
    #[inline(never)]
    pub fn prepare(&mut self, rules: &Rules, count: usize, pawns: usize) {
        if Self::serves(rules) {
            let rows = &mut self.rows[..count];
            dispatch!(self.level, simd => {
                for row in &mut *rows {
                    row.step(simd, rules, pawns);
                }
                for row in &mut *rows {
                    row.finish(simd, rules);
                }
                for row in &mut *rows {
                    row.gather(simd);
                }
                for row in &mut *rows {
                    row.sift(simd, rules, pawns);
                }
                for row in &mut *rows {
                    row.keep(simd);
                }
            });
        }
    }

    #[inline(always)]
    fn serves(rules: &Rules) -> bool {
        rules.red == Red::Nothing && DepthFirst::in_any_order(rules)
    }

    /// Appends the pawns after each move of one of the prepared positions.
    #[inline(always)]
    pub fn extend<const PAWNS: usize>(&mut self, mover: &Mover, at: usize, out: &mut Vec<[u8; PAWNS]>) {
        let pawns = |board: Board| std::array::from_fn(|pawn| board.numbers()[pawn]);
        let row = &self.rows[at];
        if !Self::serves(&mover.rules) || (mover.rules.doubles > 2 && row.roll.is_doubles()) {
            return self.generator.extend(mover, row.board, row.roll, out, pawns);
        }
        // Writing whole vectors and then counting the real ends is quicker than stopping at the last.
        let (len, board) = (out.len() + row.len, row.board);
        for ends in &row.ends.as_chunks::<LANES>().0[..row.len.div_ceil(LANES)] {
            let mut boards = [[0; PAWNS]; LANES];
            for (out, &pair) in boards.iter_mut().zip(ends) {
                *out = pawns(board.with_pair(Seat::FIRST, pair));
            }
            out.extend_from_slice(&boards);
        }
        out.truncate(len);
        if !row.is_quiet() {
            Self::spend_loudly(&mut self.loud, mover, row);
            out.extend(self.loud.ends.keys().iter().map(|&key| pawns(Turn::unpack(key).board)));
        }
    }

    #[inline(never)]
    fn spend_loudly(loud: &mut Loud, mover: &Mover, row: &Lanes) {
        let mover = &Mover { seat: Seat::FIRST, ..*mover };
        loud.clear();
        row.list_loud(&mut loud.pairs);
        specialised!(
            mover,
            [DUEL, CLASSIC_NOCARDS],
            loud.spend(*mover, mover.begin(row.board, row.roll), &row.ends[..row.len])
        );
    }
}
