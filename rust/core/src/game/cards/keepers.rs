//! The cards that are kept in hand and played during a move.

use crate::game::{
    Bump, Card, Op, Pawn, Seat, Space, Step,
    turn::{Mover, Turn},
};

impl Card {
    /// How many spaces away a `sweep` still takes a pawn.
    pub const SWEEP_REACH: u8 = 2;
}

impl Mover {
    /// Calls `visit` with each legal step that spends a keeper.
    pub(crate) fn each_keeper_step(self, turn: &Turn, mut visit: impl FnMut(Step)) {
        for card in self.held(turn) {
            match card {
                Card::Shift(number) => self.pair(turn).each_space(|from| {
                    for op in [Op::Add, Op::Subtract].into_iter().filter(|&op| self.ops(turn).contains(op)) {
                        if let Some(to) = op.reach(from, number) {
                            visit(Step::Shift { card, from, op, to });
                        }
                    }
                }),
                Card::Sweep => self.each_sweep(turn, &mut visit),
                _ => self.restrictable(turn).for_each(|rival| visit(Step::Restrict { rival })),
            }
        }
    }

    /// Each kind of keeper in the hand, in the order of their steps: the shifts by number, and then the others.
    #[inline]
    pub(crate) fn held(self, turn: &Turn) -> impl Iterator<Item = Card> + use<> {
        self.rules.keepers_in(turn.hand)
    }

    #[inline]
    pub(crate) fn each_sweep(self, turn: &Turn, mut visit: impl FnMut(Step)) {
        self.pair(turn).each_space(|from| {
            if from != Space::GOAL && self.swept(turn, from).next().is_some() {
                visit(Step::Sweep { from });
            }
        });
    }

    /// The rivals who are not restricted already.
    #[inline]
    pub(crate) fn restrictable(self, turn: &Turn) -> impl Iterator<Item = Seat> + use<> {
        let Turn { board, restricted, .. } = *turn;
        let free =
            move |&seat: &Seat| seat != self.seat && !restricted.contains(seat) && !board.pair(seat).is_finished();
        Seat::ALL.into_iter().filter(free)
    }

    #[inline(always)]
    pub(crate) fn can_play_a_keeper(self, turn: &Turn) -> bool {
        !turn.hand.is_empty() && self.has_keeper_step(turn)
    }

    fn has_keeper_step(self, turn: &Turn) -> bool {
        let mut found = false;
        self.each_keeper_step(turn, |_| found = true);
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
        let numbers = turn.board.numbers();
        let sweeper = 2 * self.seat.index() + usize::from(self.pair(turn).low() != from);
        // A byte for each pawn.
        let mut taken = turn.board.near(from, Card::SWEEP_REACH) & !(0xff << (8 * sweeper));
        std::iter::from_fn(move || {
            let at = taken.trailing_zeros() as usize / 8;
            taken &= taken.wrapping_sub(1);
            Some(Pawn { seat: *Seat::ALL.get(at / 2)?, space: Space(numbers[at]) })
        })
    }
}
