//! The cards that are kept in hand and played during a move.

use crate::game::{
    Bump, Card, Op, Pawn, Seat, Space, Step,
    turn::{Mover, Turn},
};

impl Mover {
    /// Calls `visit` with each legal step that spends a keeper.
    pub(crate) fn each_keeper_step(self, turn: &Turn, mut visit: impl FnMut(Step)) {
        let (pair, ops) = (self.pair(turn), self.ops(turn));
        for card in self.rules.keepers().filter(|kind| turn.hand.contains(kind.slot)).map(|kind| kind.card) {
            if let Some(amount) = card.shift() {
                pair.each_space(|from| {
                    for op in [Op::Add, Op::Subtract].into_iter().filter(|&op| ops.contains(op)) {
                        if let Some(to) = op.reach(from, amount) {
                            visit(Step::Shift { card, from, op, to });
                        }
                    }
                });
            } else if card == Card::Sweep {
                pair.each_space(|from| {
                    if from != Space::GOAL && self.swept(turn, from).next().is_some() {
                        visit(Step::Sweep { from });
                    }
                });
            } else {
                let playing = |seat: &Seat| !turn.board.pair(*seat).is_finished();
                let free = |seat: &Seat| *seat != self.seat && !turn.restricted.contains(*seat);
                Seat::ALL.into_iter().filter(playing).filter(free).for_each(|rival| visit(Step::Restrict { rival }));
            }
        }
    }

    #[inline(always)]
    pub(crate) fn can_play_a_keeper(self, turn: &Turn) -> bool {
        let mut found = false;
        if !turn.hand.is_empty() {
            self.each_keeper_step(turn, |_| found = true);
        }
        found
    }

    pub(crate) fn play_keeper(self, turn: &mut Turn, step: Step, log: &mut impl FnMut(Bump)) {
        turn.hand = step.keeper().map_or(turn.hand, |card| turn.hand.minus(self.rules.one(card)));
        match step {
            Step::Shift { from, to, .. } => self.move_pawn(turn, from, to),
            Step::Restrict { rival } => turn.restricted = turn.restricted.with(rival),
            Step::Sweep { from } => {
                for pawn in self.swept(turn, from) {
                    log(Bump { seat: pawn.seat, from: pawn.space, to: Space::START });
                    if pawn.seat == self.seat {
                        self.move_pawn(turn, pawn.space, Space::START);
                    } else {
                        turn.board = turn.board.moved(pawn, Space::START);
                    }
                }
            }
            _ => unreachable!("{step:?} spends no keeper"),
        }
    }

    /// The pawns that a `sweep` by the mover's pawn on `from` would move.
    fn swept(self, turn: &Turn, from: Space) -> impl Iterator<Item = Pawn> + use<> {
        let mut sweeper = Some(Pawn { seat: self.seat, space: from });
        let others = turn.board.unfinished().filter(move |&pawn| sweeper.take_if(|own| *own == pawn).is_none());
        others.filter(move |pawn| pawn.space != Space::START && pawn.space.get().abs_diff(from.get()) <= 2)
    }
}
