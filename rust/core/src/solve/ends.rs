//! What bumps and magic make of each stop. This is the only part of a turn that looks at the rival.
//!
//! Most stops end the same way whoever the rival is, so the kernel handles those for all its rivals at once. A few
//! hundred stops meet a rival's pawn. Those are listed separately for each rival, as patches.

use std::ops::Range;

use rayon::prelude::*;

use super::steps::Targets;
use super::stops::Stops;
use crate::game::{Board, Pair, Seat, Space};

/// One way in which a stop ends against one rival.
#[derive(Clone, Copy)]
pub(super) struct Patch {
    pub stop: u16,
    /// Whether the patch before this one is for the same stop, so that the mover chooses between them.
    pub or_else: bool,
    /// The plain stop that it becomes.
    pub mover: u16,
    /// The index of the pair that the rival becomes.
    pub rival: u16,
}

/// The bumps and magic moves of a group of stops, which the kernel applies in one pass.
pub(super) struct Round {
    /// Each stop that turns into other stops even if no rival is in the way, with those stops.
    pub alone: Vec<(u16, Targets)>,
    /// The patches for each rival, starting with the block's first.
    pub patches: Vec<Box<[Patch]>>,
}

/// A round for the plain stops, and then one for the stops with magic, which need the plain ones' values.
pub(super) type Ends = [Round; 2];

pub(super) fn ends(stops: &Stops, rivals: Range<usize>) -> Ends {
    let rivals: Vec<Pair> = Pair::all().take(rivals.end).skip(rivals.start).collect();
    let plain = stops.plain().len() as u16;
    [0..plain, plain..stops.all.len() as u16].map(|numbers| {
        let having = |test: &dyn Fn(Pair) -> bool| -> Vec<u16> {
            numbers.clone().filter(|&number| test(stops.all[usize::from(number)].pair)).collect()
        };
        let on: Vec<_> = Space::all().map(|space| having(&|pair| space.is_exposed() && pair.contains(space))).collect();
        // A pawn that its partner bumps may have to skip past the rival's.
        let together = having(&|pair| pair.is_together() && stops.rules.bumps_own());
        let against = |&rival: &Pair| {
            let [low, high] = rival.spaces().map(|space| &on[usize::from(space.get())][..]);
            let mut near = [low, high, &together].concat();
            near.sort();
            near.dedup();
            patches(stops, &near, rival)
        };
        let patches = rivals.par_iter().map(against).collect();
        Round { alone: numbers.filter_map(|number| alone(stops, number)).collect(), patches }
    })
}

fn alone(stops: &Stops, number: u16) -> Option<(u16, Targets)> {
    let ends = stops.becomes(stops.all[usize::from(number)]);
    (ends != [number]).then(|| (number, ends.into_iter().collect()))
}

fn patches(stops: &Stops, numbers: &[u16], rival: Pair) -> Box<[Patch]> {
    let mut patches = Vec::with_capacity(numbers.len());
    for &number in numbers {
        let stop = stops.all[usize::from(number)];
        let board = Board::new(&[stop.pair, rival]);
        let without_rival = stops.bump(Board::new(&[stop.pair])).pair(Seat::FIRST);
        if stops.bump(board) != Board::new(&[without_rival, rival]) {
            let before = patches.len();
            stops.each_end(stop, board, |end| {
                let (mover, rival) = (stops.plain_number(end.pair(Seat::FIRST)), end.pair(Seat::ALL[1]).index() as u16);
                patches.push(Patch { stop: number, or_else: patches.len() > before, mover, rival });
            });
        }
    }
    patches.into()
}
