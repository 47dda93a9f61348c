//! The breadth-first walk for a mover who holds keepers or is restricted.
//!
//! A step only changes the mover's pair and follows a link between layers, unless it is a `sweep` or ends the move on
//! another pawn. Those go to the rules.

use std::hint::select_unpredictable;

use super::{
    generator::{Walk, Watcher},
    layers::{Layers, Link},
    spots::{Place, Spot, Spots, Stage, Stepper},
};
use crate::game::{
    Op, Space, Step,
    turn::{Key, Mover, NO_ORIGINS, Origins, Turn, unlogged},
};

/// The most positions that one walk may hold, which bounds its memory at about 1 GB.
pub(super) const MAX_POSITIONS: usize = 1 << 25;

/// The most bytes that are kept for the next walk. Fresh pages would cost that walk more than its work.
const MAX_KEPT: usize = 32 << 20;

/// More than the number of any shift.
const ALL_SHIFTS: u8 = 63;

#[derive(Default)]
pub(super) struct Rounds {
    spots: Spots,
    layers: Layers,
    /// Where the pawns of a place began: if they are alike, and if they are apart.
    origins: [Origins; 2],
    /// How many of the stopped positions have had their bumps.
    settled: usize,
    /// How many ends the finished rounds have found.
    kept: usize,
}

impl Rounds {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.kept
    }

    /// Appends something made from each end, and gives back the memory of an unusually long walk.
    #[inline(always)]
    pub fn collect<T>(&mut self, mover: &Mover, out: &mut Vec<T>, make: impl Fn(Key) -> T) {
        let key = |spot: &Spot| Turn::pack_with(self.layers.key(spot.layer()), mover.seat, spot.pair(), spot.landed());
        out.extend(self.spots[Stage::Ended].all()[..self.kept].iter().map(key).map(make));
        if self.spots.size() > MAX_KEPT {
            *self = Self::default();
        }
    }

    pub fn midway(&self, mover: &Mover) -> Vec<Key> {
        self.spots[Stage::Midway].all().iter().map(|&spot| self.turn(mover, spot).pack()).collect()
    }

    /// Each round spends one keeper more, so that the limit can drop the last round whole.
    #[inline(always)]
    pub fn walk<W: Watcher>(&mut self, mover: &Mover, start: Turn, limit: usize, watcher: &mut W) -> Walk {
        self.begin(mover, start);
        // Positions before `played` have spent their dice in every way, and those before `at` a keeper.
        let (mut played, mut at, mut round_end) = (0, 0, 0);
        loop {
            while played < self.spots[Stage::Midway].len {
                self.free_steps(mover, self.spots[Stage::Midway].get(played));
                self.tell(mover, played, watcher);
                played += 1;
            }
            // Settling and counting are quicker in bulk.
            if at == round_end || at % 64 == 0 {
                self.settle(mover);
                let ends = self.spots[Stage::Ended].len;
                if at > 0 && ends > limit.max(self.kept) {
                    return Walk::Limited;
                } else if played + ends > MAX_POSITIONS {
                    return Walk::TooBig;
                } else if !watcher.keep_going() {
                    return Walk::Stopped;
                } else if at == round_end {
                    (self.kept, round_end) = (ends, played);
                    if at == round_end {
                        return Walk::Complete;
                    }
                }
            }
            self.keeper_steps(mover, self.spots[Stage::Midway].get(at));
            self.tell(mover, at, watcher);
            at += 1;
        }
    }

    #[inline(always)]
    fn tell<W: Watcher>(&mut self, mover: &Mover, parent: usize, watcher: &mut W) {
        if W::SEES_ALL {
            self.settle(mover);
            watcher.expanded(parent, self.spots[Stage::Midway].len, self.spots[Stage::Ended].len);
        }
    }

    fn begin(&mut self, mover: &Mover, start: Turn) {
        self.spots.clear(self.layers.len());
        self.layers.clear();
        self.origins = [if start.origins[0] == start.origins[1] { start.origins } else { NO_ORIGINS }, start.origins];
        self.settled = 0;
        let spot = self.spot(mover, start);
        self.spots.add(Stage::Midway, spot);
    }

    /// The position at a spot where the mover steps.
    #[inline(always)]
    fn turn(&self, mover: &Mover, spot: Spot) -> Turn {
        Turn { origins: self.origins(spot.place()), ..mover.placed(self.layers.get(spot.layer()).turn, spot.pair()) }
    }

    #[inline(always)]
    fn origins(&self, place: Place) -> Origins {
        let ([first, second], [a, b]) = (place.spaces(), self.origins[usize::from(place.is_apart())]);
        select_unpredictable(first < second, [a, b], [b, a])
    }

    #[inline(always)]
    fn spot(&mut self, mover: &Mover, turn: Turn) -> Spot {
        let (layer, pair) = (self.layers.of(mover, turn), mover.pair(&turn));
        self.spots.make_room(self.layers.len());
        if turn.over {
            return Spot::stopped(layer, pair, turn.landed);
        }
        let place = match turn.origins {
            origins if origins == self.origins[0] => Place::alike(pair.low(), pair.high()),
            origins if origins == self.origins[1] => Place::apart(pair.low(), pair.high()),
            _ => Place::apart(pair.high(), pair.low()),
        };
        Spot::stepping(layer, place, 0)
    }

    #[inline(always)]
    fn follow(&mut self, mover: &Mover, from: u32, link: Link) -> u32 {
        self.layers.known(from, link).unwrap_or_else(|| self.discover(mover, from, link))
    }

    #[inline(never)]
    fn discover(&mut self, mover: &Mover, from: u32, link: Link) -> u32 {
        let to = self.layers.discover(mover, from, link);
        self.spots.make_room(self.layers.len());
        to
    }

    /// Adds what each step that spends no keeper leads to.
    #[inline(always)]
    fn free_steps(&mut self, mover: &Mover, parent: Spot) {
        let turn = &self.layers.get(parent.layer()).turn;
        let (dice, ops, pair) = (turn.dice, mover.ops(turn), parent.pair());
        if !mover.can_use_a_die(&mover.placed(*turn, pair)) {
            return self.spots.pass_on(Stage::Stopped, parent);
        }
        let (pawns, mut is_first) = (Stepper::both(parent), true);
        dice.each_number(
            #[inline(always)]
            |die| {
                let layer = self.follow(mover, parent.layer(), Link::Die { is_first: std::mem::take(&mut is_first) });
                for pawn in &pawns {
                    let targets = ops.targets(pawn.from, die);
                    if targets.count != 0 {
                        self.add_steps(mover, layer, pawn.step::<4>(layer, targets.spaces, targets.added, ALL_SHIFTS));
                    }
                }
            },
        );
    }

    /// Adds one pawn's steps into `layer`, of which some may meet its partner.
    #[inline(always)]
    fn add_steps<const N: usize>(&mut self, mover: &Mover, layer: u32, (spots, meets): ([Spot; N], bool)) {
        let to = self.layers.get(layer);
        let all_stop = || !spots.iter().fold(false, |any, spot| any | to.may_go_on(spot.pair()));
        match to.stage.or_else(|| all_stop().then_some(Stage::Stopped)) {
            Some(stage) if !meets => self.spots.add_all(stage, layer, spots),
            _ => spots.into_iter().for_each(|spot| {
                let [low, high] = spot.pair().spaces();
                self.arrive(mover, if low == high { Spot::stepping(layer, Place::alike(low, high), 0) } else { spot })
            }),
        }
    }

    /// Adds a position whose stage may depend on where the pawns are.
    #[inline(never)]
    fn arrive(&mut self, mover: &Mover, spot: Spot) {
        if !self.spots.has(spot) {
            let goes_on = match self.layers.get(spot.layer()).stage {
                _ if spot.pair().is_finished() => false,
                Some(stage) => stage == Stage::Midway,
                None => {
                    self.layers.get(spot.layer()).may_go_on(spot.pair()) && mover.can_go_on(&self.turn(mover, spot))
                }
            };
            self.spots.add(if goes_on { Stage::Midway } else { Stage::Stopped }, spot);
        }
    }

    /// Adds what each step that spends a keeper leads to, less those that an earlier position has led to already.
    #[inline(always)]
    fn keeper_steps(&mut self, mover: &Mover, parent: Spot) {
        let (layer, pair) = (self.layers.get(parent.layer()), parent.pair());
        let (may_add, can_restrict) = (mover.ops(&layer.turn).contains(Op::Add), layer.can_restrict);
        let may_sweep = layer.may_sweep(pair);
        let numbers = layer.shifts & u64::MAX << (parent.tried() % 64);
        if numbers != 0 {
            self.shift_steps(mover, parent, numbers, may_add);
        }
        if may_sweep {
            self.sweep_steps(mover, parent);
        }
        if can_restrict {
            for rival in mover.restrictable(&self.layers.get(parent.layer()).turn) {
                let layer = self.follow(mover, parent.layer(), Link::Restrict(rival));
                // Any shift could as well have come first, unless it would have won.
                let spot = Spot::stepping(layer, parent.place(), ALL_SHIFTS.min(Space::GOAL.0 - pair.low().0));
                match self.layers.get(layer).stage {
                    Some(stage) => self.spots.add(stage, spot),
                    None => self.arrive(mover, spot),
                }
            }
        }
    }

    /// `numbers` has a bit for each shift to play.
    #[inline(always)]
    fn shift_steps(&mut self, mover: &Mover, parent: Spot, mut numbers: u64, may_add: bool) {
        let pawns = Stepper::both(parent);
        while numbers != 0 {
            let number = numbers.trailing_zeros() as u8;
            numbers &= numbers - 1;
            let layer = self.follow(mover, parent.layer(), Link::Shift(number));
            for pawn in &pawns {
                let up = Op::Add.reach(pawn.from, number).filter(|_| may_add);
                let down = Op::Subtract.reach(pawn.from, number);
                if let Some(first) = up.or(down) {
                    let spaces = u64::from(first.0) | u64::from(down.unwrap_or(first).0) << 16;
                    self.add_steps(mover, layer, pawn.step::<2>(layer, spaces, 0b11, number));
                }
            }
        }
    }

    #[inline(never)]
    fn sweep_steps(&mut self, mover: &Mover, parent: Spot) {
        let turn = self.turn(mover, parent);
        mover.each_sweep(&turn, |step| {
            let mut next = turn;
            mover.play_keeper(&mut next, step, &mut unlogged);
            let spot = self.spot(mover, next);
            self.arrive(mover, spot);
        });
    }

    /// Lets bumps and red spaces count wherever the stepping has stopped since the last time.
    #[inline(never)]
    fn settle(&mut self, mover: &Mover) {
        let stopped = self.spots[Stage::Stopped].len;
        for at in std::mem::replace(&mut self.settled, stopped)..stopped {
            let spot = self.spots[Stage::Stopped].get(at);
            let (layer, pair) = (self.layers.get(spot.layer()), spot.pair());
            let end =
                if layer.rivals.is_occupied(pair.low()) | layer.rivals.is_occupied(pair.high()) | pair.is_together() {
                    self.end_by_the_rules(mover, spot)
                } else {
                    let landed = mover.landed(&Turn { origins: self.origins(spot.place()), ..layer.turn }, pair);
                    Spot::stopped(self.follow(mover, spot.layer(), Link::Close), pair, landed)
                };
            self.spots.add(Stage::Ended, end);
        }
    }

    #[inline(never)]
    fn end_by_the_rules(&mut self, mover: &Mover, spot: Spot) -> Spot {
        self.spot(mover, mover.apply(self.turn(mover, spot), Step::End, &mut unlogged))
    }
}
