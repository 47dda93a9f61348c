//! Finding the steps of a move, by going back from its result through the sets of positions.

use super::{
    endings::stop,
    list::KeeperMoves,
    walk::{APART, Group, MET, sweeps},
};
use crate::{
    game::{Card, Cards, Space, Step, turn::unlogged},
    movegen::{End, Spaces, winning::Number},
};

/// One position in the middle of the move.
#[derive(Clone, Copy)]
struct Position<'a> {
    hand: Cards,
    group: &'a Group,
    /// An index into the sets of dice that can be left.
    dice: usize,
    /// [`APART`] or [`MET`].
    meeting: usize,
    /// The row pawn and the column pawn.
    pawns: [Space; 2],
}

impl KeeperMoves {
    /// The steps of a move that the walk found. Keepers come as early among them as they can.
    pub(super) fn trace(&self, end: End) -> Vec<Step> {
        let (mover, turn) = (self.start.mover, self.start.turn);
        let restricted = || end.restricted.iter().filter(|&rival| !turn.restricted.contains(rival));
        let hand = restricted().fold(end.hand, |hand, _| hand.plus(mover.rules.one(Card::Restrict)));
        let mut position = self.last_position(hand, end).expect("each result comes from a position");
        let mut steps = Vec::new();
        while let Some((earlier, step)) = self.undo_die(position).or_else(|| self.undo_keeper(position)) {
            steps.push(step);
            position = earlier;
        }
        steps.reverse();
        steps.splice(..0, restricted().map(|rival| Step::Restrict { rival }));
        // The move ends by itself only when no step is left.
        if !steps.iter().fold(turn, |turn, &step| mover.apply(turn, step, &mut unlogged)).over {
            steps.push(Step::End);
        }
        steps
    }

    fn groups(&self, hand: Cards) -> &[Group] {
        let found = self.positions.hands.iter().find(|each| each.cards == hand);
        found.map_or(&[], |hand| &self.positions.groups[hand.groups.clone()])
    }

    fn contains(&self, Position { group, dice, meeting, pawns: [row, column], .. }: Position) -> bool {
        self.positions.store.get(group.grids[dice][meeting]).row(row).contains(column)
    }

    /// A position with this hand in which ending the move gives `end`.
    fn last_position(&self, hand: Cards, end: End) -> Option<Position<'_>> {
        let (start, [low, high]) = (&self.start, end.board.pair(self.start.mover.seat).spaces());
        // In the last of these, one pawn bumps the other.
        for pawns in [[high, low], [low, high], [high, high]] {
            for (dice, &left) in start.dice_left().iter().enumerate() {
                if !pawns.iter().all(|&pawn| start.stuck(left).contains(pawn)) {
                    continue;
                }
                for (group, meeting) in self.groups(hand).iter().flat_map(|group| [(group, APART), (group, MET)]) {
                    let position = Position { hand, group, dice, meeting, pawns };
                    if self.contains(position) {
                        let ended = stop(start, &start.mover, group.rivals, end.hand, pawns, start.origins(meeting));
                        if (ended.board, ended.landed) == (end.board, end.landed) {
                            return Some(position);
                        }
                    }
                }
            }
        }
        None
    }

    /// The position like `earlier` with these pawns, if the walk found it, and one step from it can give `later`.
    fn before<'a>(&self, later: Position, earlier: Position<'a>, pawns: [Space; 2]) -> Option<Position<'a>> {
        let just_met = later.pawns[0] == later.pawns[1];
        let meetings = [later.meeting, APART].into_iter().take(1 + usize::from(just_met));
        meetings.map(|meeting| Position { meeting, pawns, ..earlier }).find(|&position| self.contains(position))
    }

    /// Takes back a step by `number`, into a position with the hand, group and dice of `earlier`.
    fn undo_number<'a>(&self, later: Position, earlier: Position<'a>, number: Number) -> Option<(Position<'a>, Step)> {
        (0..2).find_map(|pawn| {
            number.steps_to(later.pawns[pawn], self.start.ops).find_map(|(from, step)| {
                let mut pawns = later.pawns;
                pawns[pawn] = from;
                Some((self.before(later, earlier, pawns)?, step))
            })
        })
    }

    fn undo_die<'a>(&self, later: Position<'a>) -> Option<(Position<'a>, Step)> {
        let sets = self.start.dice_left();
        sets[..later.dice].iter().enumerate().find_map(|(dice, &held)| {
            let die = held.iter().find(|&die| held.without(die) == sets[later.dice])?;
            self.undo_number(later, Position { dice, ..later }, Number::Die(die))
        })
    }

    fn undo_keeper(&self, later: Position) -> Option<(Position<'_>, Step)> {
        let rules = self.start.mover.rules;
        let spent: Vec<_> = rules.keepers_in(self.start.turn.hand.minus(later.hand)).collect();
        spent.into_iter().rev().find_map(|card| {
            let hand = later.hand.plus(rules.one(card));
            self.groups(hand).iter().find_map(|group| {
                let earlier = Position { hand, group, ..later };
                match card {
                    Card::Shift(_) if group.rivals != later.group.rivals => None,
                    Card::Shift(number) => self.undo_number(later, earlier, Number::Shift(number)),
                    _ => self.undo_sweep(later, earlier),
                }
            })
        })
    }

    /// Takes back a sweep, into a position with the hand, group and dice of `earlier`.
    fn undo_sweep<'a>(&self, later: Position, earlier: Position<'a>) -> Option<(Position<'a>, Step)> {
        let zones = sweeps(earlier.group.rivals);
        let takes_rival = earlier.group.rivals != later.group.rivals;
        (0..2).find_map(|sweeper| {
            let (from, partner) = (later.pawns[sweeper], later.pawns[1 - sweeper]);
            zones.iter().find(|(sweepers, rivals)| sweepers.contains(from) && *rivals == later.group.rivals)?;
            let swept = if partner == Space::START { Spaces::swept_by(from) } else { Spaces::NONE };
            let spared = if takes_rival { Spaces::only(partner) - Spaces::swept_by(from) } else { Spaces::NONE };
            (swept | spared).iter().find_map(|space| {
                let mut pawns = later.pawns;
                pawns[1 - sweeper] = space;
                Some((self.before(later, earlier, pawns)?, Step::Sweep { from }))
            })
        })
    }
}
