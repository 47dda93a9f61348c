//! A rule set's dice as lists of indices, which the kernel follows without knowing the rules.

use std::array::from_fn;
use std::collections::HashMap;
use std::sync::Arc;

use rayon::prelude::*;

use super::stops::{Stop, Stops, Trail};
use crate::game::{Die, Space, Timing};

/// The most faces that a die has. A smaller die leaves the kernel's last columns at zero.
pub(super) const FACES: usize = Die::FACES as usize;

/// From one to eight distinct indices, among which the mover chooses.
#[derive(Clone, Copy)]
pub(super) struct Targets {
    /// The first four indices, which are read without a branch. If there are fewer, the first is repeated.
    usual: [u16; 4],
    /// Any further indices, padded with `u16::MAX`, which is past the end of every list.
    extra: [u16; 4],
}

impl FromIterator<u16> for Targets {
    fn from_iter<I: IntoIterator<Item = u16>>(indices: I) -> Self {
        let (mut reached, mut count) = ([u16::MAX; 8], 0);
        indices.into_iter().for_each(|index| {
            if !reached.contains(&index) {
                reached[count] = index;
                count += 1;
            }
        });
        Self { usual: from_fn(|i| reached[if i < count { i } else { 0 }]), extra: from_fn(|i| reached[4 + i]) }
    }
}

impl Targets {
    #[inline(always)]
    pub fn each<T>(&self, values: &[T], mut visit: impl FnMut(&T)) {
        for &to in &self.usual {
            visit(&values[usize::from(to)]);
        }
        for &to in &self.extra {
            let Some(value) = values.get(usize::from(to)) else { break };
            visit(value);
        }
    }
}

/// One step of a double. For each position before the step, it has the indices of the positions after it.
pub(super) type Use = Arc<[Targets]>;

pub(super) struct Steps {
    /// `[stop][die - 1]`, for each stop from which a die can be used.
    pub by_stop: Vec<[Targets; FACES]>,
    /// For each die, the steps of its double in reverse order. The last step ends on stops, and the first starts from
    /// plain stops. It is empty if these rules play a double like any other roll.
    pub doubles: Vec<Vec<Use>>,
}

impl Steps {
    pub fn new(stops: &Stops) -> Self {
        let rules = stops.rules;
        let dice: Vec<Die> = Die::all().take(rules.die.into()).collect();
        let starts = if rules.timing == Timing::Move { &stops.all } else { stops.plain() };
        let targets = |&stop: &Stop| from_fn(|d| stops.after(stop, dice[d.min(dice.len() - 1)]).collect());
        let by_stop: Vec<[Targets; FACES]> = starts.par_iter().map(targets).collect();
        let doubles = if rules.tracks_landing() {
            dice.par_iter().map(|&die| uses_that_may_return(stops, die)).collect()
        } else if rules.doubles > 2 {
            let uses = |d| vec![by_stop.iter().map(|targets| targets[d]).collect(); rules.doubles.into()];
            (0..dice.len()).map(uses).collect()
        } else {
            Vec::new()
        };
        Self { by_stop, doubles }
    }
}

/// The steps of a double, for rules in which a pawn that returns to where it began has not landed. A pawn's origin is
/// tracked only while the remaining steps could still take it back there.
fn uses_that_may_return(stops: &Stops, die: Die) -> Vec<Use> {
    let mut trails: Vec<Trail> = stops.plain().iter().map(|stop| stop.trail()).collect();
    let mut uses: Vec<Use> = Vec::new();
    for left in (1..stops.rules.doubles).rev() {
        let reach: Vec<u128> = Space::all().map(|space| within_reach(stops, space, die, left)).collect();
        let (mut numbers, mut next) = (HashMap::new(), Vec::new());
        let mut number = |(mut trail, _): (Trail, Space)| {
            for (origin, space) in trail.origins.iter_mut().zip(trail.pair.spaces()) {
                if reach[usize::from(space.get())] >> origin.get() & 1 == 0 {
                    *origin = Space::START;
                }
            }
            *numbers.entry(trail).or_insert_with(|| {
                next.push(trail);
                u16::try_from(next.len() - 1).expect("no use has half as many trails as a u16 counts")
            })
        };
        uses.push(trails.iter().map(|&trail| stops.steps(trail, die).map(&mut number).collect()).collect());
        trails = next;
    }
    let last = |&trail| stops.steps(trail, die).map(|(trail, _)| stops.number(trail.stop())).collect();
    uses.push(trails.iter().map(last).collect());
    uses.reverse();
    uses
}

/// A bit for each space on which a pawn can stand after at most this many uses.
fn within_reach(stops: &Stops, from: Space, die: Die, uses: u8) -> u128 {
    let onward = stops.targets(from, die).filter(|_| uses > 0);
    onward.fold(1 << from.get(), |spaces, to| spaces | within_reach(stops, to, die, uses - 1))
}
