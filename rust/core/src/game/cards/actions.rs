//! The cards that take effect as soon as they are drawn.

use crate::game::{Board, Bump, Card, Op, Pawn, Phase, Space, State, Step, bump, turn::NOT_LANDED};

impl State {
    /// The ways to carry out an action card. There are none for `roll-again`, or with nothing to steal.
    pub(crate) fn choices(&self, card: Card) -> Vec<Step> {
        let pawns: Vec<_> = self.board.unfinished().collect();
        let all: Vec<_> = match card {
            Card::SixtyFour => pawns.iter().map(|&pawn| Step::SixtyFour { pawn }).collect(),
            Card::Swap => (pawns.iter().enumerate())
                .flat_map(|(at, &first)| pawns[at + 1..].iter().map(move |&second| (first, second)))
                .filter(|&(first, second)| self.board.swapped(first, second).crowded(&self.rules).is_none())
                .map(|(first, second)| Step::Swap { first, second })
                .collect(),
            Card::Steal => (self.seats().filter(|&seat| seat != self.player))
                .flat_map(|rival| {
                    self.rules.sorted(self.hand(rival)).into_iter().map(move |keeper| Step::Steal { rival, keeper })
                })
                .collect(),
            _ => (self.marked().into_iter())
                .filter_map(|from| Some(Step::Action { card, from, to: self.destination(card, from)? }))
                .collect(),
        };
        // Two pawns of one owner on Start, or two copies of a keeper, are one choice.
        all.iter().enumerate().filter(|(at, step)| !all[..*at].contains(step)).map(|(_, &step)| step).collect()
    }

    /// Where a card sends the pawn that landed on the red space `from`.
    fn destination(&self, card: Card, from: Space) -> Option<Space> {
        let at = from.get();
        let others = self.board.unfinished().map(|pawn| pawn.space.get());
        let or_stay = |op: Op, number| op.reach(from, number).unwrap_or(from).get();
        Space::new(match card {
            Card::Fifty if at < 50 => at + 50,
            Card::Fifty => at - 50,
            Card::DoubleOrBack if at < 50 => at * 2,
            Card::DoubleOrBack => at - 10,
            Card::ReverseDigits => at % 10 * 10 + at / 10,
            Card::Advance => others.filter(|&other| other > at).min().unwrap_or(at),
            Card::Retreat => others.filter(|&other| other < at).max().unwrap_or(at),
            Card::Forward(number) => or_stay(Op::Add, number),
            Card::Back(number) => or_stay(Op::Subtract, number),
            Card::Times(number) => or_stay(Op::Multiply, number),
            Card::Goto(space) => space,
            _ => return None,
        })
    }

    /// The state after one of [`State::choices`].
    pub(crate) fn choose(mut self, card: Card, step: Step, log: &mut impl FnMut(Bump)) -> Self {
        let (rules, board, me) = (self.rules, self.board, self.player);
        let mut send = |pawn: Pawn, to| bump::settle(&rules, board.moved(pawn, to), pawn.seat, to, log);
        match step {
            Step::Action { from, to, .. } => self.board = send(Pawn { seat: me, space: from }, to),
            Step::SixtyFour { pawn } => self.board = send(pawn, Step::SIXTY_FOUR),
            Step::Swap { first, second } => self.board = board.swapped(first, second),
            Step::Steal { rival, keeper } => {
                self.hands[rival.index()] = self.hand(rival).minus(self.rules.one(keeper));
                self.hands[me.index()] = self.hand(me).plus(self.rules.one(keeper));
            }
            _ => unreachable!("{step:?} is no choice of an action card"),
        }
        self.discarding(card)
    }

    /// The state once an action card is done with.
    pub(crate) fn discarding(mut self, card: Card) -> Self {
        self.discard = self.discard.plus(self.rules.one(card));
        match card {
            _ if self.pair().is_finished() => Self { phase: Phase::Over, landed: NOT_LANDED, ..self },
            Card::RollAgain => Self { phase: Phase::Roll, landed: NOT_LANDED, ..self },
            _ => self.passed(),
        }
    }
}

impl Board {
    fn swapped(self, first: Pawn, second: Pawn) -> Self {
        self.moved(first, second.space).moved(second, first.space)
    }
}
