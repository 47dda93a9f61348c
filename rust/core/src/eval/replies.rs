//! Guesses a few good moves for every roll at once, without listing the moves of any.
//!
//! A search imagines these as replies, and a rollout measures luck by them. None is ever played, and a roll that
//! can win is never guessed at. Each pawn is taken alone: for each share of the dice it finds its best spaces by
//! the rough score, with up to three keepers. Then the two pawns' shares are put together. It overlooks a shift
//! between two dice, and whatever the mover's pawns do to each other on the way.

use super::GOAL;
use super::facts::{Facts, Player, ROW, after_step, bits, spaces};
use super::shortlist::{DRAW, SHIFT, SWEEP, pawn_score};
use crate::game::turn::{Mover, Origins, Turn, unlogged};
use crate::game::{Card, Die, Pair, Pawn, Red, Roll, Rules, Seat, Space, State, Step, Timing};

/// What a shift is worth to a player with one pawn left, in turns.
const LAST_PAWN_SHIFT: f32 = 1.75;
/// A guess that seems this many turns worse than the best is dropped.
const HOPELESS: f32 = 0.7;

/// One pawn's part of a move, packed so that the better of two is the larger number:
///
/// ```text
/// score, in 64ths of a turn | the swept pawn | sweep | shifts played | final space
///          14 bits                3 bits       1 bit      7 bits          7 bits
/// ```
type PawnPlan = i32;
const SPACE_BITS: u32 = 7;
/// A bigger hand has only its first few shifts considered.
const MOST_SHIFTS: usize = 7;
const SWEEPS: PawnPlan = 1 << 14;
const SWEPT_AT: u32 = 15;
const SCORE_AT: u32 = 18;
const SPACE: PawnPlan = (1 << SPACE_BITS) - 1;
const KEEPERS: PawnPlan = 2 * SWEEPS - 1 - SPACE;
/// Worse than any real plan, even after a real one is added to it.
const NO_PLAN: PawnPlan = -3000 << SCORE_AT;

/// A score, and then the plans of the lower pawn and the higher one, each without its own score.
type Move = i64;
const MOVE_SCORE_AT: u32 = 2 * SCORE_AT;
const NO_MOVE: Move = Move::MIN;

#[inline(always)]
fn score(turns: f32) -> PawnPlan {
    ((turns * 64.0) as PawnPlan).clamp(-700, 700) << SCORE_AT
}

/// As `array::from_fn`, which is not inlined and so would not get the processor's widest instructions.
#[inline(always)]
fn by_space(plan: impl Fn(usize) -> PawnPlan) -> [PawnPlan; ROW] {
    let mut plans = [NO_PLAN; ROW];
    for (space, each) in plans.iter_mut().enumerate() {
        *each = plan(space);
    }
    plans
}

/// The dice that one pawn takes: none, one, both, or a double three or four times. It indexes a [`ROW`].
mod share {
    use super::Die;

    pub const NONE: usize = 0;

    /// The same die, one to four times.
    pub fn repeated(die: Die, uses: usize) -> usize {
        let face = usize::from(die.get());
        [NONE, face, both(die, die), 66 + face, 76 + face][uses]
    }

    pub fn both(one: Die, other: Die) -> usize {
        let (low, high) = (usize::from(one.min(other).get()), usize::from(one.max(other).get()));
        10 + high * (high - 1) / 2 + low
    }
}

/// By space, each share of the dice together with each space to which it can take a pawn.
pub struct Destinations(Vec<Vec<[u8; 2]>>);

impl Destinations {
    /// There are none if something can happen to a pawn between its dice.
    pub fn new(facts: &Facts) -> Option<Self> {
        let (rules, steps): (Rules, _) = (facts.rules, &facts.arithmetic.steps);
        let from = |space: usize| {
            let mut found = vec![[share::NONE as u8, space as u8]];
            let mut add = |share: usize, ends: u128| found.extend(bits(ends).map(|to| [share as u8, to as u8]));
            for roll in rules.rolls() {
                let (low, high, mut ends) = (roll.low(), roll.high(), 1 << space);
                if roll.is_doubles() {
                    for uses in 1..=facts.arithmetic.doubles {
                        ends = after_step(steps, ends, low);
                        add(share::repeated(low, uses), ends);
                    }
                } else {
                    let in_order = |first, second| after_step(steps, after_step(steps, ends, first), second);
                    add(share::both(low, high), in_order(low, high) | in_order(high, low));
                }
            }
            // Neighbours then have different shares, so the processor can work on several at once.
            found.sort_by_key(|&[share, to]| (to, share));
            found
        };
        (rules.timing == Timing::Move && rules.red != Red::Magic).then(|| Self((0..=GOAL).map(from).collect()))
    }
}

/// The best plans for both pawns of a seat that is about to roll, and is not restricted.
pub struct Plans<'a> {
    facts: &'a Facts,
    state: &'a State,
    mover: Mover,
    player: Player,
    origins: Origins,
    /// The size of the shift that each bit of a plan stands for.
    shifts: Vec<u8>,
    /// Each rival pawn that can be sent back, and what that is worth if it is bumped and if it is swept.
    targets: Vec<(Pawn, [f32; 2])>,
    /// By pawn, and then by share of the dice: the best plan without keepers, the second best, and the best with.
    best: [[[PawnPlan; ROW]; 3]; 2],
}

impl<'a> Plans<'a> {
    #[inline(always)]
    pub fn new(facts: &'a Facts, destinations: &Destinations, state: &'a State) -> Self {
        let player = facts.player(state, state.player());
        let shifts = bits(player.shifts as u128).take(MOST_SHIFTS).map(|bit| facts.shifts[bit]).collect();
        let mut targets = Vec::with_capacity(6);
        for seat in state.seats().filter(|&seat| seat != state.player()) {
            let Player { low, high, shifts, .. } = facts.player(state, seat);
            // A rival who is about to win is worth stopping, unless a `restrict` can do it.
            let threat = 0.55 * f32::from(player.restricts == 0);
            let standing = |one: usize, other: usize| {
                let (low, high) = (one.min(other), one.max(other));
                0.15 * pawn_score(facts, low, high, shifts) - 0.55 * facts.turns(low, high)
                    + threat * facts.chance(facts.finishing(low, high, shifts))
            };
            let now = standing(low, high);
            for (at, other) in [(low, high), (high, low)].into_iter().filter(|(at, _)| (1..GOAL).contains(at)) {
                let worth =
                    [facts.bumped_to(at), 0].map(|to| (now - standing(to, other)) / (state.players() - 1) as f32);
                targets.push((Pawn { seat, space: Space(at as u8) }, worth));
            }
        }
        let best = [[[NO_PLAN; ROW]; 3]; 2];
        let (mover, origins) = (state.mover(), state.mover().origins(state.board()));
        let mut plans = Self { facts, state, mover, player, origins, shifts, targets, best };
        plans.plan(destinations, 0, player.low, player.high);
        plans.plan(destinations, 1, player.high, player.low);
        plans
    }

    /// Fills in `best` for the pawn on `from`, as if its partner stayed where it is.
    #[inline(always)]
    fn plan(&mut self, destinations: &Destinations, pawn: usize, from: usize, partner: usize) {
        if from == GOAL {
            self.best[pawn][0][share::NONE] = GOAL as PawnPlan;
            return;
        }
        let stops = self.stops(from, partner);
        let [first, second, _] = &mut self.best[pawn];
        for &[share, to] in &destinations.0[from] {
            let (share, plan) = (usize::from(share) % ROW, stops[usize::from(to) % ROW]);
            (first[share], second[share]) = (first[share].max(plan), second[share].max(first[share].min(plan)));
        }
        if self.shifts.is_empty() && self.player.sweeps == 0 {
            return;
        }
        let one_more = self.with_a_keeper_first(&stops);
        let (two_more, mut best) = (self.with_a_keeper_first(&one_more), [NO_PLAN; ROW]);
        let keeper_endings = by_space(|to| one_more[to].max(two_more[to]));
        let endings = by_space(|to| keeper_endings[to].max(stops[to]));
        let shifted = self.shifts.iter().enumerate().flat_map(|(bit, &size)| {
            [from + usize::from(size), from.wrapping_sub(size.into())].map(|to| (to, self.shift(bit)))
        });
        for (start, spent) in shifted.filter(|&(start, _)| start < GOAL).chain([(from, 0)]) {
            // The rest of the move, if it wants no keeper that is spent already.
            let rest = |to: usize, spent: PawnPlan| {
                let (ending, stop) = (endings[to % ROW], stops[to % ROW]);
                spent + if ending & spent & KEEPERS == 0 { ending } else { stop }
            };
            let swept = self.sweeps().filter(|&(at, _)| at.abs_diff(start) <= Card::SWEEP_REACH.into());
            for spent in swept.map(|(_, sweep)| spent + sweep).chain([spent]) {
                let plans: [PawnPlan; ROW] = if spent == 0 {
                    keeper_endings
                } else {
                    by_space(
                        #[inline(always)]
                        |to| rest(to, spent),
                    )
                };
                for &[share, to] in &destinations.0[start] {
                    let best = &mut best[usize::from(share) % ROW];
                    *best = plans[usize::from(to) % ROW].max(*best);
                }
            }
            // A sweep between two dice.
            for (at, sweep) in self.sweeps() {
                let near = |step: &&(Die, usize)| at.abs_diff(step.1) <= Card::SWEEP_REACH.into();
                for &(die, midway) in self.facts.arithmetic.steps[start].iter().filter(near) {
                    for &(other, to) in self.facts.arithmetic.steps[midway].iter().filter(|step| step.1 != at) {
                        let best = &mut best[share::both(die, other)];
                        *best = rest(to, spent + sweep).max(*best);
                    }
                }
            }
        }
        self.best[pawn][2] = best;
    }

    /// By space, the plan of ending the move there.
    #[inline(always)]
    fn stops(&self, from: usize, partner: usize) -> [PawnPlan; ROW] {
        let worth = |to: usize| pawn_score(self.facts, to.min(partner), to.max(partner), self.player.shifts);
        let (now, mut stops) = (worth(from), [NO_PLAN; ROW]);
        for (to, stop) in stops[..=GOAL].iter_mut().enumerate() {
            *stop = score(worth(to) - now + DRAW * f32::from(self.draws(from, to))) + to as PawnPlan;
        }
        for (target, [bumped, _]) in self.targets.iter().filter(|_| self.facts.rules.bumps_rivals()) {
            stops[usize::from(target.space.get())] += score(*bumped);
        }
        stops
    }

    #[inline(always)]
    fn draws(&self, from: usize, to: usize) -> bool {
        self.facts.rules.has_cards() & Space(to as u8).is_red() & (to != from)
    }

    /// By space, the best way to play one keeper there and then follow `plans`.
    #[inline(always)]
    fn with_a_keeper_first(&self, plans: &[PawnPlan; ROW]) -> [PawnPlan; ROW] {
        let after =
            |keeper: PawnPlan, plan: PawnPlan| if plan & keeper & KEEPERS == 0 { plan + keeper } else { NO_PLAN };
        let (mut best, mut padded) = ([NO_PLAN; ROW], [NO_PLAN; 2 * ROW]);
        padded[ROW / 2..][..ROW].copy_from_slice(plans);
        for (bit, &size) in self.shifts.iter().enumerate() {
            let [up, down] = [ROW / 2 + usize::from(size), ROW / 2 - usize::from(size)].map(|at| &padded[at..][..ROW]);
            for space in 0..ROW {
                best[space] = best[space].max(after(self.shift(bit), up[space].max(down[space])));
            }
        }
        for (at, sweep) in self.sweeps() {
            let reach = usize::from(Card::SWEEP_REACH);
            for space in (at.saturating_sub(reach)..=at + reach).filter(|&space| plans[space] & SPACE != at as PawnPlan)
            {
                best[space] = best[space].max(after(sweep, plans[space]));
            }
        }
        // Nothing moves a pawn that is home.
        best[GOAL..].fill(NO_PLAN);
        best
    }

    /// What playing the shift of this bit adds to a plan.
    #[inline(always)]
    fn shift(&self, bit: usize) -> PawnPlan {
        score(-if self.player.is_alone() { LAST_PAWN_SHIFT } else { SHIFT }) + (1 << (SPACE_BITS as usize + bit))
    }

    /// The space of each pawn that could be swept, and what sweeping it adds to a plan.
    #[inline(always)]
    fn sweeps(&self) -> impl Iterator<Item = (usize, PawnPlan)> {
        let targets = if self.player.sweeps > 0 { &self.targets[..] } else { &[] };
        targets.iter().enumerate().filter(|(_, (_, worth))| worth[1] > SWEEP).map(|(at, (pawn, [_, swept]))| {
            (usize::from(pawn.space.get()), score(swept - SWEEP) + SWEEPS + ((at as PawnPlan) << SWEPT_AT))
        })
    }

    /// Up to `count` moves for this roll. The best with keepers and the best without come first, then the runners-up.
    #[inline(always)]
    pub fn guesses(&self, roll: Roll, count: usize) -> impl Iterator<Item = Turn> {
        let (low, high, uses) = (roll.low(), roll.high(), self.facts.arithmetic.doubles);
        let (mut thrifty, mut spending) = ([NO_MOVE; 2], [NO_MOVE; 2]);
        let mut split = |mine: usize, partners: usize| {
            let ([best, second, with_keepers], partner) = (&self.best[0], &self.best[1]);
            self.offer(&mut thrifty, best[mine], partner[0][partners]);
            self.offer(&mut thrifty, second[mine], partner[0][partners]);
            self.offer(&mut spending, with_keepers[mine], partner[0][partners]);
            if !self.player.is_alone() {
                self.offer(&mut thrifty, best[mine], partner[1][partners]);
                self.offer(&mut spending, best[mine], partner[2][partners]);
                self.offer(&mut spending, with_keepers[mine], partner[2][partners]);
            }
        };
        let all = if roll.is_doubles() { share::repeated(low, uses) } else { share::both(low, high) };
        split(all, share::NONE);
        if !self.player.is_alone() {
            split(share::NONE, all);
            if roll.is_doubles() {
                (1..uses).for_each(|mine| split(share::repeated(low, mine), share::repeated(low, uses - mine)));
            } else {
                split(share::repeated(low, 1), share::repeated(high, 1));
                split(share::repeated(high, 1), share::repeated(low, 1));
            }
        }
        let [first, second] = [0, 1].map(|at| [thrifty[at].max(spending[at]), thrifty[at].min(spending[at])]);
        let least = (first[0] >> MOVE_SCORE_AT) - (HOPELESS * 64.0) as i64;
        let close = first.into_iter().chain(second).filter(move |&found| found >> MOVE_SCORE_AT >= least);
        close.take(count).map(
            #[inline(always)]
            |found| self.played([(found >> SCORE_AT) as PawnPlan, found as PawnPlan]),
        )
    }

    /// Keeps the move that these plans for the lower pawn and the higher one make, if it is among the best two.
    #[inline(always)]
    fn offer(&self, best: &mut [Move; 2], one: PawnPlan, other: PawnPlan) {
        let [x, y] = [one, other].map(|plan| (plan & SPACE) as usize);
        // Two pawns earn only one card, and may not be able to share a space.
        let both_draw = self.draws(self.player.low, x) & self.draws(self.player.high, y);
        let penalty = score(DRAW) * PawnPlan::from(both_draw) + score(3.0) * PawnPlan::from(x == y);
        let total = (one >> SCORE_AT) + (other >> SCORE_AT) - (penalty >> SCORE_AT);
        let [one_bare, other_bare] = [one, other].map(|plan| Move::from(plan & ((1 << SCORE_AT) - 1)));
        let offered = Move::from(total) << MOVE_SCORE_AT | one_bare << SCORE_AT | other_bare;
        let is_new = (one & other & KEEPERS == 0) & (one.min(other) > NO_PLAN / 3 * 2) & (offered != best[0]);
        let offered = if is_new { offered } else { NO_MOVE };
        *best = [best[0].max(offered), best[1].max(best[0].min(offered))];
    }

    /// The end of the move in which the lower pawn and the higher one follow these plans.
    #[inline(always)]
    fn played(&self, plans: [PawnPlan; 2]) -> Turn {
        let (mover, mut turn) = (&self.mover, self.state.turn());
        let ([x, y], [low, high]) = (plans.map(|plan| Space((plan & SPACE) as u8)), self.origins);
        turn.origins = if x <= y { [low, high] } else { [high, low] };
        turn.board = turn.board.with_pair(mover.seat, Pair::new(x, y));
        for bit in bits((((plans[0] | plans[1]) >> SPACE_BITS) & ((1 << MOST_SHIFTS) - 1)) as u128) {
            turn.hand = turn.hand.minus(mover.rules.one(Card::Shift(self.shifts[bit])));
        }
        if let Some(plan) = plans.into_iter().find(|plan| plan & SWEEPS != 0) {
            turn.hand = turn.hand.minus(mover.rules.one(Card::Sweep));
            turn.board = turn.board.moved(self.targets[(plan >> SWEPT_AT & 7) as usize].0, Space::START);
        }
        mover.apply(turn, Step::End, &mut unlogged)
    }

    /// The same move with a `restrict` played on the rival who is nearest to finishing, if the mover can.
    #[inline(always)]
    pub fn restricting(&self, mut turn: Turn) -> Option<Turn> {
        let turns = |&seat: &Seat| {
            let [low, high] = spaces(turn.board.pair(seat));
            self.facts.turns(low, high).to_bits()
        };
        let rival = self.mover.restrictable(&turn).filter(|_| self.player.restricts > 0).min_by_key(turns)?;
        self.mover.play_keeper(&mut turn, Step::Restrict { rival }, &mut unlogged);
        Some(turn)
    }
}
