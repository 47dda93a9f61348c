//! Matching written steps to legal ones.

use super::read::{Named, Sum, Written, read_steps};
use crate::{
    error::{Error, Result, refuse},
    game::{Pawn, Space, State, Step},
};

impl State {
    /// The steps that this text spells, which need not finish the move, and the state after them.
    pub fn spell(&self, text: &str) -> Result<(Vec<Step>, Self)> {
        let written = read_steps(text)?;
        self.expect("move", "there is nothing to play")?;
        let (mut state, mut steps) = (*self, Vec::new());
        for (at, &next) in written.iter().enumerate() {
            if state.is_deciding() {
                let step = state.find(next, &steps)?;
                steps.push(step);
                state = state.after(step);
            } else if !(matches!(next, Written::End) && at + 1 == written.len() && steps.last() != Some(&Step::End)) {
                // Only a last `end`, which the move had already taken by itself, may follow it.
                let count = ["one step", "two steps", "three steps", "four steps"].get(at - 1);
                refuse!(
                    Illegal,
                    "the move was over after {}",
                    count.map_or(format!("{at} steps"), ToString::to_string)
                );
            }
        }
        Ok((steps, state))
    }

    /// As [`State::spell`], for a whole move. A last `end`, or a last magic move with no alternative, may be left out.
    pub fn spell_move(&self, text: &str) -> Result<(Vec<Step>, Self)> {
        let (mut steps, state) = self.spell(text)?;
        if !state.is_deciding() {
            return Ok((steps, state));
        }
        let (last, after) = match state.steps()?[..] {
            [last @ Step::End, ..] | [last @ Step::Magic { .. }] if !state.after(last).is_deciding() => {
                (last, state.after(last))
            }
            _ => refuse!(Illegal, "the move is not finished: {}", state.what_is_due()),
        };
        steps.push(last);
        Ok((steps, after))
    }

    fn find(&self, written: Written, earlier: &[Step]) -> Result<Step> {
        let mut found = self.steps()?;
        found.retain(|&step| written.spells(step));
        match found[..] {
            [] => Err(Error::Illegal(self.why_not(written, earlier))),
            [step, ..] if found.iter().all(|&other| self.after(other) == self.after(step)) => Ok(step),
            _ => refuse!(Illegal, "say which you mean: {}", Step::join(&found).replace(' ', " or ")),
        }
    }
}

fn is(space: Space, number: i64) -> bool {
    i64::from(space.get()) == number
}

impl Named {
    fn names(self, pawn: Pawn) -> bool {
        is(pawn.space, self.space) && self.seat.is_none_or(|seat| seat == pawn.seat)
    }
}

impl Sum {
    fn spells(self, step: Step) -> bool {
        step.arithmetic().is_some_and(|(op, number)| op == self.op && i64::from(number) == self.number)
            && step.source().is_some_and(|from| is(from, self.from))
            && step.target().is_some_and(|to| self.claimed.is_none_or(|claimed| is(to, claimed)))
    }
}

impl Written {
    fn spells(self, step: Step) -> bool {
        match (self, step) {
            (Self::Die(sum), Step::Die { .. }) | (Self::Shift(sum), Step::Shift { .. }) => sum.spells(step),
            (Self::Sweep(space), Step::Sweep { from }) => is(from, space),
            (Self::Restrict(seat), Step::Restrict { rival }) => seat.is_none_or(|seat| seat == rival),
            (Self::Magic(source, target), Step::Magic { from, to }) => is(from, source) && is(to, target),
            (Self::End, Step::End) => true,
            (Self::Action(named, space), Step::Action { card, from, .. }) => named == card && is(from, space),
            (Self::SixtyFour(named), Step::SixtyFour { pawn }) => named.names(pawn),
            (Self::Swap(a, b), Step::Swap { first, second }) => {
                a.names(first) && b.names(second) || a.names(second) && b.names(first)
            }
            (Self::Steal(seat, named), Step::Steal { rival, keeper }) => {
                named == keeper && seat.is_none_or(|seat| seat == rival)
            }
            _ => false,
        }
    }
}
