//! The steps of a move that uses only dice.
//!
//! The fast walks keep only results. To spell one, we search the rules' own steps breadth first until we meet it. So a
//! move is always spelled with the earliest steps that give it, and a seeded game's record is the same in every release.

use std::{cell::RefCell, iter};

use super::scratch::Distinct;
use crate::game::{
    State, Step,
    turn::{Turn, unlogged},
};

/// A search that goes on from where it stopped, if the next move to be spelled is from the same state.
#[derive(Default)]
struct RouteSearch {
    before: Option<State>,
    positions: Distinct,
    /// For each position but the first, the index of the one from which it was first reached, and the step.
    links: Vec<(usize, Step)>,
    /// How many of the positions have had their steps played.
    expanded: usize,
}

/// The steps from `before` to `end`, which must be one of its results.
pub fn steps(before: &State, end: Turn) -> Vec<Step> {
    thread_local! {
        static SEARCH: RefCell<RouteSearch> = RefCell::default();
    }
    SEARCH.with_borrow_mut(|search| {
        if search.before.as_ref() != Some(before) {
            search.restart(before);
        }
        let last = search.find(before, end);
        let link = |at: usize| Some(search.links[at.checked_sub(1)?]);
        let mut steps: Vec<_> = iter::successors(link(last), |&(parent, _)| link(parent)).map(|link| link.1).collect();
        steps.reverse();
        steps
    })
}

impl RouteSearch {
    fn restart(&mut self, before: &State) {
        (self.before, self.expanded) = (Some(*before), 0);
        self.links.clear();
        self.positions.clear();
        self.positions.insert(before.turn().pack());
    }

    /// The index of `end` among the positions.
    fn find(&mut self, before: &State, end: Turn) -> usize {
        let mover = before.mover();
        loop {
            if let Some(found) = self.positions.position(end.pack()) {
                return found;
            }
            let (parent, turn) = (self.expanded, Turn::unpack(self.positions.keys()[self.expanded]));
            self.expanded += 1;
            if !turn.over {
                mover.each_free_step(&turn, |step| {
                    if self.positions.insert(mover.apply(turn, step, &mut unlogged).pack()) > self.links.len() {
                        self.links.push((parent, step));
                    }
                });
            }
        }
    }
}
