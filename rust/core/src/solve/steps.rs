//! Where one die can take each pair of pawns, as indices for the kernel.

use std::array::from_fn;

use crate::game::{Die, Op, Pair, Rules, Space};

pub(super) const PAIRS: usize = Pair::COUNT;
pub(super) const FACES: usize = Die::FACES as usize;
/// Pairs from this index on have a finished pawn, and no step leads out of them.
pub(super) const ONE_LEFT: usize = PAIRS - Space::COUNT;
pub(super) const FINISHED: usize = PAIRS - 1;

/// The distinct pairs that one die reaches from one pair.
#[derive(Clone, Copy)]
pub(super) struct Targets {
    /// Nearly every pair has four, so these need no branch; with fewer, one repeats.
    usual: [u16; 4],
    /// Any others, and then an index past the last pair.
    extra: [u16; 4],
}

impl Targets {
    fn new(pair: Pair, die: Die) -> Self {
        let (mut reached, mut count) = ([u16::MAX; 8], 0);
        for (pawn, other) in [(pair.low(), pair.high()), (pair.high(), pair.low())] {
            for to in Op::ALL.into_iter().filter(|_| pawn != Space::GOAL).filter_map(|op| op.apply(pawn, die)) {
                let index = Pair::new(to, other).index() as u16;
                if !reached.contains(&index) {
                    reached[count] = index;
                    count += 1;
                }
            }
        }
        // Only the finished pair has no step: it has won, and leaves its dice unused.
        let first = if count == 0 { FINISHED as u16 } else { reached[0] };
        Self { usual: from_fn(|i| if i < count { reached[i] } else { first }), extra: from_fn(|i| reached[4 + i]) }
    }

    #[inline(always)]
    pub fn each(&self, mut visit: impl FnMut(usize)) {
        for &to in &self.usual {
            visit(to.into());
        }
        for &to in &self.extra {
            if usize::from(to) >= PAIRS {
                break;
            }
            visit(to.into());
        }
    }
}

/// What the kernel needs to know of a rule set.
pub(super) struct Steps {
    pub pairs: Vec<Pair>,
    /// `[pair][die - 1]`.
    pub by_pair: Vec<[Targets; FACES]>,
    /// The same as `[die - 1][pair]`, for the passes that follow one die.
    pub by_die: [Vec<Targets>; FACES],
    /// Whether these are the rules of `duel`, as against `classic-nocards`.
    pub duel: bool,
}

impl Steps {
    pub fn new(rules: Rules) -> Self {
        let pairs: Vec<Pair> = Pair::all().collect();
        let dice: Vec<Die> = Die::all().collect();
        let by_die: [Vec<Targets>; FACES] =
            from_fn(|d| pairs.iter().map(|&pair| Targets::new(pair, dice[d])).collect());
        let by_pair = (0..PAIRS).map(|x| from_fn(|d| by_die[d][x])).collect();
        Self { pairs, by_pair, by_die, duel: rules == Rules::DUEL }
    }
}
