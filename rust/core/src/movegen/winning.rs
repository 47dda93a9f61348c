//! Finding a move that wins at once, without listing the others.
//!
//! In a game with cards nobody is bumped until the move ends, so the mover's two pawns step independently. For each
//! pawn we work out where it can get with each subset of the dice and shifts. The mover wins if two disjoint subsets
//! take the two pawns to the goal.
//!
//! Only a `sweep` ties the pawns together, and it can help: a pawn that can't finish from where it stands may be able
//! to from Start. After a sweep the pawns are independent again, so the same search goes on from there.

use std::iter;

use super::{Moves, Spaces};
use crate::{
    error::Result,
    game::{Card, Die, Op, Ops, Pair, Phase, Space, State, Step},
};

impl State {
    /// The steps of a move that wins at once and the state after them, if there is such a move.
    ///
    /// It plays a `sweep` only if no other move wins, and as few shifts as it can.
    pub fn winning_move(&self) -> Result<Option<(Vec<Step>, Self)>> {
        if !self.rules().has_cards() || self.phase() != Phase::Move {
            let moves = self.moves(Moves::ALL)?;
            let win = moves.ends().find(|end| end.wins(self.player()));
            return Ok(win.map(|end| (moves.steps_to(end), moves.state(end))));
        }
        let played = |steps: Vec<Step>| {
            let after = steps.iter().fold(*self, |state, &step| state.after(step));
            (steps, after)
        };
        Ok(WinSearch::new(self).winning_steps(self).map(played))
    }
}

/// A die or a `shift` keeper: something that moves one pawn by a number.
#[derive(Clone, Copy)]
pub(super) enum Number {
    Die(Die),
    Shift(u8),
}

impl Number {
    fn get(self) -> u8 {
        match self {
            Self::Die(die) => die.get(),
            Self::Shift(number) => number,
        }
    }

    /// Each legal step with this number that ends on `to`, and the space on which it starts.
    pub fn steps_to(self, to: Space, ops: Ops) -> impl Iterator<Item = (Space, Step)> {
        let kinds = if let Self::Die(_) = self { &Op::ALL[..] } else { &[Op::Add, Op::Subtract] };
        kinds.iter().filter(move |&&op| ops.contains(op)).filter_map(move |&op| {
            let from = op.source(to, self.get())?;
            Some(match self {
                Self::Die(die) => (from, Step::Die { from, op, die, to }),
                Self::Shift(number) => (from, Step::Shift { card: Card::Shift(number), from, op, to }),
            })
        })
    }
}

/// Some of [`WinSearch::numbers`], as a bit for each.
type Subset = usize;

/// For each subset of the numbers, the spaces that one pawn can be on once exactly that subset is spent.
type SpacesBySubset = Vec<Spaces>;

struct WinSearch {
    /// Each use of a die, and then each shift.
    numbers: Vec<Number>,
    dice: usize,
    /// The uses of the dice, if they are doubles.
    alike_dice: Subset,
    ops: Ops,
}

/// Where the two pawns can get in the part of a move that runs from its start, or from a sweep, to the next sweep.
struct Stretch {
    /// After a sweep, the first pawn is the one that swept. Its subsets include all that was spent before the sweep.
    pawns: [SpacesBySubset; 2],
}

impl WinSearch {
    fn new(state: &State) -> Self {
        let (rules, hand) = (state.rules(), state.hand(state.player()));
        let mut numbers: Vec<_> = state.dice().iter().map(Number::Die).collect();
        let dice = numbers.len();
        for number in rules.keepers_in(hand).filter_map(Card::shift) {
            numbers.extend(iter::repeat_n(Number::Shift(number), rules.count(hand, Card::Shift(number)) as usize));
        }
        let (first, second) = state.dice().first_two();
        let alike_dice = if first == second { (1 << dice) - 1 } else { 0 };
        Self { numbers, dice, alike_dice, ops: state.mover().ops(&state.turn()) }
    }

    fn everything(&self) -> Subset {
        (1 << self.numbers.len()) - 1
    }

    /// Whether the numbers are too small to get both pawns to the goal. This spares the search its longest failures.
    fn falls_short(&self, pair: Pair) -> bool {
        let multiplies = |number: &Number| matches!(number, Number::Die(die) if die.get() > 1);
        let distance: usize = pair.spaces().iter().map(|space| usize::from(Space::GOAL.get() - space.get())).sum();
        let total: usize = self.numbers.iter().map(|number| usize::from(number.get())).sum();
        let only_adds = !(self.ops.contains(Op::Multiply) && self.numbers.iter().any(multiplies));
        !self.ops.contains(Op::Add) || only_adds && total < distance
    }

    fn winning_steps(&self, state: &State) -> Option<Vec<Step>> {
        if self.falls_short(state.pair()) {
            return None;
        }
        let sweeps = state.rules().count(state.hand(state.player()), Card::Sweep) as usize;
        let mut stretches = vec![Stretch { pawns: state.pair().spaces().map(|space| self.reach_from(space)) }];
        loop {
            let last = stretches.last()?;
            if let Some(spent) = self.finish(last) {
                return Some(self.trace(&stretches, spent));
            } else if stretches.len() > sweeps {
                return None;
            }
            stretches.push(self.sweep(last));
        }
    }

    fn reach_from(&self, space: Space) -> SpacesBySubset {
        let mut reach = vec![Spaces::NONE; self.everything() + 1];
        reach[0] = Spaces::only(space);
        self.spread(reach)
    }

    /// Adds all that further steps reach.
    fn spread(&self, mut reach: SpacesBySubset) -> SpacesBySubset {
        for spent in 0..reach.len() {
            if self.first_like(spent) != spent {
                reach[spent] = reach[self.first_like(spent)];
                continue;
            }
            for at in members(spent) {
                let from = reach[spent - (1 << at)];
                reach[spent] |= match self.numbers[at] {
                    Number::Die(die) => from.rolled(die, self.ops),
                    Number::Shift(number) => from.shifted(number, self.ops),
                };
            }
        }
        reach
    }

    /// The first subset with the same numbers as this one. The uses of doubles are alike, so one can stand for several.
    fn first_like(&self, spent: Subset) -> Subset {
        let uses = spent & self.alike_dice;
        spent - uses + (1 << uses.count_ones()) - 1
    }

    /// Orders subsets by their shifts, and then by their dice.
    fn cost(&self, spent: Subset) -> (u32, u32) {
        ((spent >> self.dice).count_ones(), spent.count_ones())
    }

    /// For each subset, the cheapest part of it that takes this pawn to the goal.
    fn cheapest_finishes(&self, reach: &SpacesBySubset) -> Vec<Option<Subset>> {
        let mut cheapest: Vec<Option<Subset>> = Vec::with_capacity(reach.len());
        for (spent, spaces) in reach.iter().enumerate() {
            let smaller = members(spent).filter_map(|at| cheapest[spent - (1 << at)]);
            cheapest.push(smaller.min_by_key(|&part| self.cost(part)).or(spaces.meets(Spaces::GOAL).then_some(spent)));
        }
        cheapest
    }

    /// What each pawn spends on the cheapest way for both to finish.
    fn finish(&self, Stretch { pawns }: &Stretch) -> Option<[Subset; 2]> {
        if !pawns.iter().all(|reach| reach.iter().any(|spaces| spaces.meets(Spaces::GOAL))) {
            return None;
        }
        let second = self.cheapest_finishes(&pawns[1]);
        let first = (0..=self.everything()).filter(|&spent| pawns[0][spent].meets(Spaces::GOAL));
        let both = first.filter_map(|spent| Some([spent, second[self.everything() - spent]?]));
        both.min_by_key(|[first, second]| self.cost(first | second))
    }

    /// The stretch that begins when either pawn sweeps the other to Start.
    fn sweep(&self, before: &Stretch) -> Stretch {
        let swept = self.reach_from(Space::START);
        let finishes = self.cheapest_finishes(&swept);
        let mut sweeper = vec![Spaces::NONE; swept.len()];
        // Some pawn will have to get from Start to the goal, so skip the subsets that leave too little for that.
        let leaves_enough = |spent: Subset| finishes[self.everything() - spent].is_some();
        for spent in (0..=self.everything()).filter(|&spent| self.first_like(spent) == spent && leaves_enough(spent)) {
            for [first, second] in splits(spent).map(|parts| before.spaces(parts)) {
                sweeper[spent] |= (first & second.swept_from()) | (second & first.swept_from());
            }
        }
        Stretch { pawns: [self.spread(sweeper), swept] }
    }

    /// The steps of a win, found by working back from the goal.
    fn trace(&self, stretches: &[Stretch], mut spent: [Subset; 2]) -> Vec<Step> {
        let (mut steps, mut spaces) = (Vec::new(), [Space::GOAL; 2]);
        for (at, stretch) in stretches.iter().enumerate().rev() {
            for pawn in [1, 0] {
                while let Some((earlier, from, step)) = self.step_back(&stretch.pawns[pawn], spent[pawn], spaces[pawn])
                {
                    (spent[pawn], spaces[pawn]) = (earlier, from);
                    steps.push(step);
                }
            }
            if at > 0 {
                steps.push(Step::Sweep { from: spaces[0] });
                (spent, spaces) =
                    stretches[at - 1].before_sweep(spent[0], spaces[0]).expect("a sweep began this stretch");
            }
        }
        steps.reverse();
        steps
    }

    /// A last step that puts the pawn on `to` having spent `spent`, with the subset and the space before it.
    fn step_back(&self, reach: &SpacesBySubset, spent: Subset, to: Space) -> Option<(Subset, Space, Step)> {
        members(spent).find_map(|at| {
            let earlier = spent - (1 << at);
            let (from, step) = self.numbers[at].steps_to(to, self.ops).find(|step| reach[earlier].contains(step.0))?;
            Some((earlier, from, step))
        })
    }
}

impl Stretch {
    fn spaces(&self, spent: [Subset; 2]) -> [Spaces; 2] {
        [self.pawns[0][spent[0]], self.pawns[1][spent[1]]]
    }

    /// What each pawn has spent and where it stands, such that the one on `sweeper` can sweep the other.
    fn before_sweep(&self, spent: Subset, sweeper: Space) -> Option<([Subset; 2], [Space; 2])> {
        splits(spent).find_map(|parts| {
            let [first, second] = self.spaces(parts);
            let victim = |own: Spaces, other: Spaces| {
                (other & Spaces::swept_by(sweeper)).iter().next().filter(|_| own.contains(sweeper))
            };
            let first_sweeps = victim(first, second).map(|swept| [sweeper, swept]);
            Some((parts, first_sweeps.or_else(|| victim(second, first).map(|swept| [swept, sweeper]))?))
        })
    }
}

/// The index of each number in a subset.
fn members(mut subset: Subset) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let lowest = (subset != 0).then(|| subset.trailing_zeros() as usize);
        subset &= subset.wrapping_sub(1);
        lowest
    })
}

/// Each way to share a subset between the two pawns.
fn splits(subset: Subset) -> impl Iterator<Item = [Subset; 2]> {
    iter::successors(Some(subset), move |&part| Some(part.checked_sub(1)? & subset))
        .map(move |part| [part, subset - part])
}
