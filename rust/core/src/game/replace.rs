//! A state like another, with some parts changed.

use super::{Die, Phase, Setup, State, TurnSoFar};
use crate::error::Result;

impl State {
    /// This position, apart from how far the turn has got.
    pub fn setup(&self) -> Setup {
        let hands: Vec<_> = self.seats().map(|seat| self.rules.sorted(self.hand(seat))).collect();
        Setup {
            rules: self.rules,
            pawns: self.seats().map(|seat| self.board.pair(seat)).collect(),
            player: self.player.index() as i64,
            hands: hands.iter().any(|hand| !hand.is_empty()).then_some(hands),
            discard: self.rules.sorted(self.discard),
            restricted: self.restricted.iter().map(|seat| seat.index() as i64).collect(),
        }
    }

    /// The position in `setup`, as far through its turn as this one; or else with `dice` left, where none is
    /// before the roll. A mover whose pawns have changed begins the move where they now stand.
    pub fn replace(&self, setup: &Setup, dice: Option<Vec<Die>>) -> Result<Self> {
        let mover = usize::try_from(setup.player).ok().and_then(|seat| setup.pawns.get(seat));
        let same_mover = mover == Some(&self.pair()) && setup.rules == self.rules;
        let progress = match dice {
            Some(dice) if dice.is_empty() => return setup.build(),
            Some(dice) => TurnSoFar { phase: Phase::Move, dice, began: None, landed: Vec::new(), magic: Vec::new() },
            None if self.phase == Phase::Over && mover.is_none_or(|pair| !pair.is_finished()) => return setup.build(),
            None => TurnSoFar {
                phase: self.phase,
                dice: self.dice.iter().collect(),
                began: None,
                landed: self.landed(),
                magic: self.magic(),
            },
        };
        let stepping = self.phase == Phase::Move && self.magic().is_empty();
        setup.build_at(&TurnSoFar { began: (same_mover && stepping).then(|| self.began()), ..progress })
    }
}
