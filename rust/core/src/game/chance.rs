//! Rolls and draws. The caller supplies the random numbers.

use super::{Card, Die, Phase, Roll, State, Step, turn::Turn};
use crate::error::{Result, refuse};

/// One result of a chance event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Roll(Roll),
    Card(Card),
}

impl State {
    pub fn roll(&self, roll: Roll) -> Result<Self> {
        self.expect("roll", "no roll is due")?;
        self.rules.face(roll.high().get().into())?;
        let Turn { dice, origins, .. } = self.mover().begin(self.board, roll);
        Ok(Self { phase: Phase::Move, dice, origins, ..*self })
    }

    pub fn draw(&self, card: Card) -> Result<Self> {
        let mut next = self.turning_up(card)?;
        if card.is_keeper() {
            next.hands[self.player.index()] = self.hand(self.player).plus(self.rules.one(card));
            return Ok(next.passed());
        }
        Ok(match self.forced(card)? {
            Some((_, step)) => next.after(step),
            None if next.choices(card).is_empty() => next.discarding(card),
            None => next,
        })
    }

    /// If every choice that this card leaves has the same result: the state in which one is made, and that step.
    pub fn forced(&self, card: Card) -> Result<Option<(Self, Step)>> {
        let choosing = self.turning_up(card)?;
        let choices = choosing.choices(card);
        let all_alike = choices.windows(2).all(|two| choosing.after(two[0]) == choosing.after(two[1]));
        Ok(choices.first().filter(|_| all_alike).map(|&step| (choosing, step)))
    }

    fn turning_up(&self, card: Card) -> Result<Self> {
        self.expect("draw", "no draw is due")?;
        if self.rules.count(self.rules.deck(), card) == 0 {
            refuse!(Illegal, "there is no {} in {}", card.name(), self.rules);
        } else if self.rules.count(self.deck(), card) == 0 {
            refuse!(Illegal, "there is no {} left in the deck", card.name());
        }
        Ok(Self { phase: Phase::Choose(card), ..*self })
    }

    pub fn resolve(&self, outcome: Outcome) -> Result<Self> {
        match outcome {
            Outcome::Roll(roll) => self.roll(roll),
            Outcome::Card(card) => self.draw(card),
        }
    }

    /// Each distinct outcome, with its probability.
    pub fn chances(&self) -> Result<Vec<(f64, Outcome)>> {
        if self.phase != Phase::Draw {
            self.expect("roll", "no roll or draw is due")?;
            let chance = |roll: Roll| f64::from(roll.ways()) / f64::from(self.rules.ways());
            return Ok(self.rules.rolls().map(|roll| (chance(roll), Outcome::Roll(roll))).collect());
        }
        let deck = self.rules.sorted(self.deck());
        let share = |copies: &[Card]| (copies.len() as f64 / deck.len() as f64, Outcome::Card(copies[0]));
        Ok(deck.chunk_by(PartialEq::eq).map(share).collect())
    }

    /// The outcome that a uniform number in [0, 1) stands for. Seeded games depend on this mapping.
    pub fn outcome(&self, uniform: f64) -> Result<Outcome> {
        if !(0.0..1.0).contains(&uniform) {
            refuse!(Argument, "a random number must be at least 0 and less than 1, not {uniform}");
        }
        let pick = |count: usize| ((uniform * count as f64) as usize).min(count - 1);
        if self.phase == Phase::Draw {
            let deck = self.rules.sorted(self.deck());
            return Ok(Outcome::Card(deck[pick(deck.len())]));
        }
        self.expect("roll", "no roll or draw is due")?;
        let (way, faces) = (pick(self.rules.ways().into()) as u8, self.rules.die);
        Ok(Outcome::Roll(Roll::new(Die(way / faces + 1), Die(way % faces + 1))))
    }
}
