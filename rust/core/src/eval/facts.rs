//! Tables of what can be worked out exactly about a rule set, for the network and the search to build on.
//!
//! They restate the arithmetic of a turn for speed. An error in most would only make the estimates worse.
//! [`Facts::finishing`] is trusted to say which rolls win, and a test holds it to the move generator.

use super::GOAL;
use super::rolls::{Faces, Rolls, face};
use crate::error::Result;
use crate::game::{
    Board, Bumping, Card, Cards, Die, Op, Pair, Red, Roll, Rules, Seat, Setup, Slot, Space, State, Timing,
};
use crate::movegen::Generator;
use crate::solve::expected_turns;

/// The length of a row that has an entry for each space. A power of two needs no bounds check.
pub const ROW: usize = 128;

/// The box has this many shifts, and they are the lowest bits of a pile of [`Cards`].
pub const BOXED_SHIFTS: usize = 9;

pub const fn slot(card: Card) -> Slot {
    card.boxed_slot().expect("it is in the box")
}

const _: () = assert!(slot(Card::Shift(1)).one().0 == 1 && slot(Card::Shift(9)).one().0 == 1 << (BOXED_SHIFTS - 1));

/// The positions of the bits that are set, lowest first.
#[inline(always)]
pub fn bits(mut set: u128) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}

/// A seat's pawns and keepers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Player {
    pub low: usize,
    pub high: usize,
    /// A bit for each shift that is held, as in [`Facts::shifts`].
    pub shifts: usize,
    pub sweeps: u8,
    pub restricts: u8,
    pub restricted: bool,
}

impl Player {
    /// Whether only one pawn is left to bring home.
    #[inline(always)]
    pub fn is_alone(&self) -> bool {
        self.high == GOAL
    }

    /// The space of the foremost pawn that is not home.
    #[inline(always)]
    pub fn leader(&self) -> usize {
        if self.is_alone() { self.low } else { self.high }
    }
}

pub struct Facts {
    pub rules: Rules,
    /// The size of the shift that each bit of a set of shifts stands for: the boxed ones, and then the blanks.
    pub shifts: Vec<u8>,
    /// Where each blank shift is counted, and which copy of its kind it is.
    blank_shifts: Vec<(Slot, u32)>,
    pub arithmetic: Arithmetic,
    /// The value table, by one pawn's space and then the other's.
    turns: Box<[[f32; ROW]; ROW]>,
    /// By set of shifts and then by space, how one pawn can get home this turn.
    finishes: Vec<[Finish; ROW]>,
    /// By set of shifts and then by space, the turns that a last pawn needs if it keeps the shifts for its last.
    last_pawn_turns: Vec<[f32; ROW]>,
    /// Each pair's winning rolls, for rules in which magic or a bump between the dice defeats `finishes`.
    listed_wins: Option<Vec<Rolls>>,
    /// For a free turn, and for a restricted one.
    reach: [Reach; 2],
    /// By space, the standard deviation of a last pawn's turns.
    pub spread: [f32; ROW],
    /// By space, the turns that a restriction costs a last pawn.
    pub restriction_cost: [f32; ROW],
    /// The chance of each way that the dice can fall.
    per_way: f32,
}

impl Facts {
    pub fn new(rules: Rules) -> Result<Self> {
        let mut turns = square(0.0);
        for (pair, exact) in Pair::all().zip(expected_turns(rules)?) {
            // Rounded well above the solver's tolerance, so that its last digits decide no move.
            let [low, high] = spaces(pair);
            turns[low][high] = ((exact * 1024.0).round() / 1024.0) as f32;
            turns[high][low] = turns[low][high];
        }
        let blanks = rules.keepers().filter(|kind| kind.card.boxed_slot().is_none());
        let blanks: Vec<_> = blanks.flat_map(|kind| (0..kind.copies).map(move |copy| (kind, copy))).collect();
        let boxed = (1..=BOXED_SHIFTS as u8).filter(|_| rules.has_cards());
        let shifts: Vec<_> = boxed.chain(blanks.iter().filter_map(|(kind, _)| kind.card.shift())).collect();
        let (arithmetic, per_way) = (Arithmetic::new(rules), 1.0 / f32::from(rules.ways()));
        let finishes = finishes(&arithmetic, &shifts);
        let is_interrupted = rules.red == Red::Magic || rules.timing == Timing::Die && rules.bumps_own();
        Ok(Self {
            rules,
            shifts,
            blank_shifts: blanks.into_iter().map(|(kind, copy)| (kind.slot, copy)).collect(),
            last_pawn_turns: last_pawn_turns(&arithmetic, &finishes, &turns[GOAL], per_way),
            finishes,
            listed_wins: is_interrupted.then(|| listed_wins(rules)),
            reach: [false, true].map(|restricted| Reach::new(rules, &arithmetic, restricted)),
            spread: spread(&arithmetic, &turns[GOAL], per_way),
            restriction_cost: restriction_cost(rules, &turns[GOAL], per_way)?,
            arithmetic,
            turns,
            per_way,
        })
    }

    #[inline(always)]
    pub fn player(&self, state: &State, seat: Seat) -> Player {
        let ([low, high], hand) = (spaces(state.board().pair(seat)), state.hand(seat));
        let [sweeps, restricts] = [Card::Sweep, Card::Restrict].map(|card| hand.count(slot(card)) as u8);
        let restricted = state.restricted().contains(seat);
        Player { low, high, shifts: self.shifts_in(hand), sweeps, restricts, restricted }
    }

    /// The set of shifts in a pile of cards.
    #[inline(always)]
    pub fn shifts_in(&self, pile: Cards) -> usize {
        let mut shifts = pile.0 as usize % (1 << BOXED_SHIFTS);
        for (at, &(slot, copy)) in self.blank_shifts.iter().enumerate() {
            shifts |= usize::from(pile.count(slot) > copy) << (BOXED_SHIFTS + at);
        }
        shifts
    }

    /// The turns that a player needs with no rivals and no cards.
    #[inline(always)]
    pub fn turns(&self, one: usize, other: usize) -> f32 {
        self.turns[one % ROW][other % ROW]
    }

    /// The turns that a last pawn needs with no rivals and these shifts.
    #[inline(always)]
    pub fn last_pawn_turns(&self, space: usize, shifts: usize) -> f32 {
        self.last_pawn_turns[shifts][space % ROW]
    }

    #[inline(always)]
    pub fn finish(&self, space: usize, shifts: usize) -> &Finish {
        &self.finishes[shifts][space % ROW]
    }

    /// Where a pawn on this space goes when it is bumped, if nobody is in the way.
    #[inline(always)]
    pub fn bumped_to(&self, space: usize) -> usize {
        if self.rules.bump == Bumping::BackTen { space.saturating_sub(10) } else { 0 }
    }

    #[inline(always)]
    pub fn chance(&self, rolls: Rolls) -> f32 {
        rolls.ways() as f32 * self.per_way
    }

    /// The rolls with which dice and shifts bring both pawns home, if the player is not restricted.
    #[inline(always)]
    pub fn finishing(&self, low: usize, high: usize, shifts: usize) -> Rolls {
        if let Some(wins) = &self.listed_wins {
            return wins[high * (high + 1) / 2 + low];
        }
        let behind = self.finish(low, shifts).rolls;
        if high == GOAL || behind == Rolls::NONE {
            return behind;
        }
        let mut rolls = Rolls::NONE;
        for share in subsets(shifts) {
            let (low, high) = (self.finish(low, share), self.finish(high, shifts ^ share));
            let ([a0, a1, a2, a3], [b0, b1, b2, b3]) = (low.uses, high.uses);
            rolls |= Rolls::pairing(a1, b1);
            rolls |= if a0 != 0 { high.rolls } else { Rolls::NONE };
            rolls |= if b0 != 0 { low.rolls } else { Rolls::NONE };
            rolls |= Rolls::doubles(if self.rules.doubles == 4 { a1 & b3 | a2 & b2 | a3 & b1 } else { 0 });
        }
        rolls
    }

    /// The fewest turns that two pawns need one after the other, over every way to share the shifts between them.
    #[inline(always)]
    pub fn one_by_one(&self, low: usize, high: usize, shifts: usize) -> f32 {
        let turns = |share| self.last_pawn_turns(low, share) + self.last_pawn_turns(high, shifts ^ share);
        subsets(shifts).map(turns).fold(f32::MAX, least)
    }

    /// The rolls with which the attacker's dice alone can bump a pawn on `target`.
    #[inline(always)]
    pub fn free_hits(&self, attacker: &Player, target: usize) -> Rolls {
        let (reach, target) = (&self.reach[usize::from(attacker.restricted)], target % ROW);
        reach.of(attacker)[attacker.low % ROW][target] | reach.partnered[attacker.high % ROW][target]
    }

    /// The rolls with which the attacker can send back a pawn on `target`, playing one keeper at most.
    #[inline(always)]
    pub fn hits(&self, attacker: &Player, target: usize) -> Hits {
        let (reach, free) = (&self.reach[usize::from(attacker.restricted)], self.free_hits(attacker, target));
        // A space off either end of the board becomes the goal, whose row and column are empty.
        let get = |from: usize, to: usize| reach.of(attacker)[from.min(GOAL)][to.min(GOAL)];
        let mut hits = Hits { free, with_shift: free, with_sweep: Rolls::NONE };
        for shift in bits(attacker.shifts as u128).map(|bit| usize::from(self.shifts[bit])) {
            for &from in &[attacker.low, attacker.high][..2 - usize::from(attacker.is_alone())] {
                hits.with_shift |= get(from.wrapping_sub(shift), target) | get(from, target + shift);
                if !attacker.restricted {
                    hits.with_shift |= get(from + shift, target) | get(from, target.wrapping_sub(shift));
                }
            }
        }
        if attacker.sweeps > 0 {
            hits.with_sweep = reach.near[attacker.low][target] | reach.near[attacker.high][target];
        }
        hits
    }
}

#[inline(always)]
pub fn spaces(pair: Pair) -> [usize; 2] {
    [pair.low().get().into(), pair.high().get().into()]
}

/// As `f32::min`, without its slow care for NaN.
#[inline(always)]
pub fn least(a: f32, b: f32) -> f32 {
    if b < a { b } else { a }
}

#[inline(always)]
fn subsets(set: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(set), move |&subset| subset.checked_sub(1).map(|lower| lower & set))
}

/// A table by two spaces.
fn square<T: Copy + std::fmt::Debug>(entry: T) -> Box<[[T; ROW]; ROW]> {
    vec![[entry; ROW]; ROW].try_into().expect("that is its length")
}

/// Where the dice take one pawn that has the board to itself. A `u128` is a set of spaces.
pub struct Arithmetic {
    pub rolls: Vec<Roll>,
    /// How many times a double is used.
    pub doubles: usize,
    /// By space, each step that a die allows, and where it ends.
    pub steps: Vec<Vec<(Die, usize)>>,
    /// By space and then as in `rolls`, where a last pawn can end its turn, magic included.
    ends: Vec<Vec<u128>>,
}

impl Arithmetic {
    fn new(rules: Rules) -> Self {
        let (rolls, mut generator): (Vec<_>, _) = (rules.rolls().collect(), Generator::default());
        let mut ends = |space: Space, roll: Roll| {
            let boards = generator.results(rules.without_cards(), Board::new(&[Pair::new(space, Space::GOAL)]), roll);
            boards.fold(0, |ends, board| ends | 1 << board.pair(Seat::FIRST).low().get())
        };
        let unfinished = Space::all().take(GOAL);
        let ends = unfinished.map(|space| rolls.iter().map(|&roll| ends(space, roll)).collect()).collect();
        Self { rolls, doubles: rules.doubles.into(), steps: steps(rules, &Op::ALL), ends }
    }
}

/// By space, each step that uses one of `ops` and that the rules allow.
fn steps(rules: Rules, ops: &[Op]) -> Vec<Vec<(Die, usize)>> {
    let from = |space: Space| {
        let dice = Die::all().take(rules.die.into());
        let uses = dice.flat_map(|die| ops.iter().filter(|&&op| rules.allows(op)).map(move |op| (op, die)));
        uses.filter_map(|(op, die)| Some((die, op.apply(space, die)?.get().into()))).collect()
    };
    Space::all().map(from).collect()
}

/// Where one use of a die takes a pawn from any of these spaces.
pub fn after_step(steps: &[Vec<(Die, usize)>], spaces: u128, die: Die) -> u128 {
    let using = bits(spaces).flat_map(|space| &steps[space]).filter(|step| step.0 == die);
    using.fold(0, |ends, (_, to)| ends | 1 << to)
}

/// How one pawn can get home this turn.
#[derive(Clone, Copy, Debug, Default)]
pub struct Finish {
    /// The rolls that bring it home.
    pub rolls: Rolls,
    /// The faces that bring it home in at most none, one, two and three uses.
    pub uses: [Faces; 4],
}

/// Each set of shifts builds on the smaller ones, since a pawn's first step is either a shift or a die.
fn finishes(arithmetic: &Arithmetic, shifts: &[u8]) -> Vec<[Finish; ROW]> {
    let every = arithmetic.rolls.iter().fold(0, |faces, roll| faces | face(roll.low()));
    let mut table: Vec<[Finish; ROW]> = Vec::with_capacity(1 << shifts.len());
    for held in 0..1usize << shifts.len() {
        let (mut uses, mut rolls) = ([[0; ROW]; 5], [Rolls::NONE; ROW]);
        (uses[0][GOAL], rolls[GOAL]) = (every, Rolls::pairing(every, every));
        for bit in bits(held as u128) {
            let (shift, rest) = (usize::from(shifts[bit]), &table[held ^ 1 << bit]);
            for space in 0..GOAL {
                for to in [space + shift, space.wrapping_sub(shift)].into_iter().filter(|&to| to <= GOAL) {
                    rolls[space] |= rest[to].rolls;
                    uses.iter_mut().zip(rest[to].uses).for_each(|(faces, rest)| faces[space] |= rest);
                }
            }
        }
        for count in 1..uses.len() {
            for (space, steps) in arithmetic.steps.iter().enumerate() {
                let fewer = &uses[count - 1];
                uses[count][space] |= steps.iter().fold(fewer[space], |all, &(die, to)| all | face(die) & fewer[to]);
            }
        }
        let mut row = [Finish::default(); ROW];
        for (space, steps) in arithmetic.steps.iter().enumerate() {
            let doubles = rolls[space] | Rolls::doubles(uses[arithmetic.doubles][space]);
            let rolls = steps.iter().fold(doubles, |all, &(die, to)| all | Rolls::pairing(face(die), uses[1][to]));
            row[space] = Finish { rolls, uses: std::array::from_fn(|count| uses[count][space]) };
        }
        table.push(row);
    }
    // Magic brings pawns home too. No rules have both magic and shifts.
    for (finish, ends) in table[0].iter_mut().zip(&arithmetic.ends) {
        let home = arithmetic.rolls.iter().zip(ends).filter(|&(_, ends)| ends >> GOAL == 1);
        finish.rolls = home.fold(Rolls::NONE, |rolls, (&roll, _)| rolls | Rolls::only(roll));
    }
    table
}

/// Value iteration from the turns with no shift, for a block of sets of shifts side by side.
fn last_pawn_turns(
    arithmetic: &Arithmetic,
    finishes: &[[Finish; ROW]],
    without_shifts: &[f32; ROW],
    per_way: f32,
) -> Vec<[f32; ROW]> {
    /// Enough for the turns to settle to a hundredth.
    const SWEEPS: usize = 6;
    const BLOCK: usize = 32;
    let mut table = Vec::with_capacity(finishes.len());
    for block in finishes.chunks(BLOCK) {
        let mut turns = without_shifts.map(|turns| [turns; BLOCK]);
        for space in (0..SWEEPS).flat_map(|_| (0..GOAL).rev()) {
            let winning: [Rolls; BLOCK] = std::array::from_fn(|at| block[at % block.len()][space].rolls);
            let mut mean = [1.0; BLOCK];
            for (&roll, &ends) in arithmetic.rolls.iter().zip(&arithmetic.ends[space]) {
                let mut best = winning.map(|rolls| if rolls.contains(roll) { 0.0 } else { f32::MAX });
                for to in bits(ends) {
                    best.iter_mut().zip(turns[to]).for_each(|(best, to)| *best = least(*best, to));
                }
                mean.iter_mut().zip(best).for_each(|(mean, best)| *mean += f32::from(roll.ways()) * per_way * best);
            }
            turns[space] = mean;
        }
        table.extend((0..block.len()).map(|at| turns.map(|block| block[at])));
    }
    table
}

fn listed_wins(rules: Rules) -> Vec<Rolls> {
    let mut generator = Generator::default();
    let mut wins = |pair: Pair, roll| {
        let won = |board: Board| board.pair(Seat::FIRST).is_finished();
        !pair.is_finished() && generator.results(rules, Board::new(&[pair]), roll).any(won)
    };
    let rolls = |pair| rules.rolls().filter(|&roll| wins(pair, roll)).map(Rolls::only).fold(Rolls::NONE, |a, b| a | b);
    Pair::all().map(rolls).collect()
}

fn spread(arithmetic: &Arithmetic, turns: &[f32; ROW], per_way: f32) -> [f32; ROW] {
    let choice = |ends| bits(ends).min_by(|&a, &b| turns[a].total_cmp(&turns[b])).expect("every roll has a move");
    let choices: Vec<Vec<usize>> =
        arithmetic.ends.iter().map(|ends| ends.iter().copied().map(choice).collect()).collect();
    let mut variance = [0.0; ROW];
    for space in (0..60).flat_map(|_| (0..GOAL).rev()) {
        let outcomes = arithmetic.rolls.iter().zip(&choices[space]).map(|(roll, &to)| {
            let surprise = 1.0 + turns[to] - turns[space];
            f32::from(roll.ways()) * per_way * (surprise * surprise + variance[to])
        });
        variance[space] = outcomes.sum();
    }
    variance.map(f32::sqrt)
}

fn restriction_cost(rules: Rules, turns: &[f32; ROW], per_way: f32) -> Result<[f32; ROW]> {
    let mut cost = [0.0; ROW];
    if !rules.has_cards() {
        return Ok(cost);
    }
    for (space, cost) in Space::all().take(GOAL).zip(&mut cost) {
        let pawns = vec![Pair::new(space, Space::GOAL), rules.start()];
        let state = Setup { rules, pawns, restricted: vec![0], ..Setup::default() }.build()?;
        *cost = 1.0 - turns[usize::from(space.get())];
        for roll in rules.rolls() {
            let left = |after: State| turns[usize::from(after.board().pair(Seat::FIRST).low().get())];
            let best = state.roll(roll)?.moves(usize::MAX)?.iter().map(left).fold(f32::MAX, least);
            *cost += f32::from(roll.ways()) * per_way * best;
        }
    }
    Ok(cost)
}

/// The rolls that send a pawn back, by what the attacker would have to spend.
#[derive(Clone, Copy, Default)]
pub struct Hits {
    pub free: Rolls,
    pub with_shift: Rolls,
    pub with_sweep: Rolls,
}

/// The rolls that take a pawn from one space to another.
struct Reach {
    /// For a last pawn, which must use every die.
    alone: Box<[[Rolls; ROW]; ROW]>,
    /// For a pawn whose partner takes the dice that it doesn't want.
    partnered: Box<[[Rolls; ROW]; ROW]>,
    /// For a pawn that only has to pass within a `sweep` of the space.
    near: Box<[[Rolls; ROW]; ROW]>,
}

impl Reach {
    fn new(rules: Rules, arithmetic: &Arithmetic, restricted: bool) -> Self {
        let steps = steps(rules, if restricted { &[Op::Subtract, Op::Divide] } else { &Op::ALL });
        let (mut alone, mut partnered, mut near) = (square(Rolls::NONE), square(Rolls::NONE), square(Rolls::NONE));
        for from in 0..GOAL {
            for (&roll, &ends) in arithmetic.rolls.iter().zip(&arithmetic.ends[from]) {
                let mut passed = if restricted { 0 } else { ends };
                for dice in [[roll.low(), roll.high()], [roll.high(), roll.low()]] {
                    let mut spaces = 1 << from;
                    for die in dice.into_iter().cycle().take(if roll.is_doubles() { arithmetic.doubles } else { 2 }) {
                        spaces = after_step(&steps, spaces, die);
                        passed |= spaces;
                    }
                }
                let add = |row: &mut [Rolls; ROW], targets: u128| {
                    bits(targets % (1 << GOAL)).for_each(|to| row[to] |= Rolls::only(roll));
                };
                let stood = (passed | 1 << from) % (1 << GOAL);
                add(&mut near[from], stood << 2 | stood << 1 | stood | stood >> 1 | stood >> 2);
                if rules.bumps_rivals() {
                    add(&mut alone[from], if restricted || rules.timing == Timing::Die { passed } else { ends });
                    add(&mut partnered[from], stood);
                }
            }
        }
        Self { alone, partnered, near }
    }

    #[inline(always)]
    fn of(&self, attacker: &Player) -> &[[Rolls; ROW]; ROW] {
        if attacker.is_alone() { &self.alone } else { &self.partnered }
    }
}
