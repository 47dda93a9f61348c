//! Chances in the middle of a move, passed from one rival's lane to another's.
//!
//! If bumps follow each die, the rest of a move is played against the rival's pawns as the bump left them. That is
//! another rival in the table, and is usually updated in another wave. So each rival's update saves its chances for the
//! positions that a bump can lead to, a few percent of all. Other updates read the latest saved values.

use std::ops::Range;

use super::ends::{Ends, Patch};
use super::stops::PAIRS;

/// Where those chances are kept: a slot for each position, in the order of rivals and then movers.
pub(super) struct Handover {
    first_rival: usize,
    /// A bitmap of the positions that have a slot. Each 64 bits come with the number of slots before them.
    marks: Vec<(u64, u32)>,
    /// How many chances a slot holds. They are ordered as `[uses left - 1][die - 1]`.
    pub width: usize,
}

/// How many items of `marks` each rival has.
const WORDS: usize = PAIRS.div_ceil(64);

impl Handover {
    pub fn new(ends: &Ends, rivals: Range<usize>, width: usize) -> Self {
        let mut handover = Self { first_rival: rivals.start, marks: vec![(0, 0); rivals.len() * WORDS + 1], width };
        for patch in ends.iter().flat_map(|round| &round.patches).flatten() {
            let word = handover.word(patch);
            handover.marks[word].0 |= 1 << (patch.mover % 64);
        }
        let mut slots = 0;
        for (marks, before) in &mut handover.marks {
            *before = slots;
            slots += marks.count_ones();
        }
        handover
    }

    /// Where the slot for this patch's position begins.
    #[inline(always)]
    pub fn slot(&self, patch: &Patch) -> usize {
        let (marks, before) = self.marks[self.word(patch)];
        (before + (marks & ((1 << (patch.mover % 64)) - 1)).count_ones()) as usize * self.width
    }

    /// The range of the saved chances that belongs to these rivals.
    pub fn share(&self, rivals: Range<usize>) -> Range<usize> {
        let start = |rival: usize| self.marks[(rival - self.first_rival) * WORDS].1 as usize * self.width;
        start(rivals.start)..start(rivals.end)
    }

    /// Calls `visit` with the plain stop of each of this rival's slots.
    #[inline(always)]
    pub fn each_mover(&self, rival: usize, mut visit: impl FnMut(usize)) {
        for (word, &(mut marks, _)) in self.marks[(rival - self.first_rival) * WORDS..][..WORDS].iter().enumerate() {
            while marks != 0 {
                visit(word * 64 + marks.trailing_zeros() as usize);
                marks &= marks - 1;
            }
        }
    }

    #[inline(always)]
    fn word(&self, patch: &Patch) -> usize {
        (usize::from(patch.rival) - self.first_rival) * WORDS + usize::from(patch.mover / 64)
    }
}
