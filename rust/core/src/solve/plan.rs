//! All that the kernel needs for one block of the table, worked out once from the rules.

use std::ops::Range;

use super::ends::{Ends, Patch, ends};
use super::handover::Handover;
use super::steps::Steps;
use super::stops::Stops;
use crate::game::{Bumping, Red, Rules, Timing};

/// How the kernel values the rest of a move after a bump between two dice.
pub(super) enum Between {
    /// Bumps and magic wait for the end of the move.
    Nothing,
    /// As in `duel`: one die is left, and a bump can leave the rival as only three pairs. So the kernel reads those
    /// pairs' rows from the table.
    Rows,
    Handover(Handover),
}

/// The entries `[mover, rival]` for two ranges of pairs. No bump may lead out of `rivals`.
pub(super) struct Plan {
    pub movers: Range<usize>,
    pub rivals: Range<usize>,
    pub stops: Stops,
    pub steps: Steps,
    pub ends: Ends,
    pub between: Between,
}

impl Plan {
    pub fn new(rules: Rules, movers: Range<usize>, rivals: Range<usize>) -> Self {
        let stops = Stops::new(rules, movers.start);
        let (steps, mut ends) = (Steps::new(&stops), ends(&stops, rivals.clone()));
        let between = if rules.timing == Timing::Move {
            Between::Nothing
        } else if (rules.doubles, rules.red, rules.bump, rules.bump_own) == (2, Red::Nothing, Bumping::Start, false) {
            ends[0].patches.iter_mut().for_each(|patches| patches.sort_by_key(|patch| patch.rival));
            Between::Rows
        } else {
            Between::Handover(Handover::new(&ends, rivals.clone(), usize::from(rules.die * (rules.doubles - 1))))
        };
        Self { movers, rivals, stops, steps, ends, between }
    }

    pub fn faces(&self) -> usize {
        self.stops.rules.die.into()
    }

    #[inline(always)]
    pub fn patches(&self, round: usize, rival: usize) -> &[Patch] {
        &self.ends[round].patches[rival - self.rivals.start]
    }

    /// The part of the block's [`Handover`] slots that is written while these rivals are updated.
    pub fn share(&self, rivals: Range<usize>) -> Range<usize> {
        if let Between::Handover(handover) = &self.between { handover.share(rivals) } else { 0..0 }
    }
}
