//! Saying why a step is illegal. Only the generator decides that it is.

use super::read::{Sum, Written};
use crate::game::{Card, Op, Space, State, Step};

impl State {
    /// What the player still has to do.
    pub(super) fn what_is_due(&self) -> String {
        let options = || Step::join(&self.steps().unwrap_or_default()).replace(' ', " or ");
        let mut dice: Vec<_> = self.dice.iter().map(|die| die.to_string()).collect();
        dice.dedup();
        match self.card() {
            Some(card @ (Card::Swap | Card::SixtyFour)) => {
                let example = Step::join(self.choices(card).last().map_or(&[], std::slice::from_ref));
                format!("{} needs a choice among the unfinished pawns, like {example}", card.name())
            }
            Some(card) => format!("{} needs a choice: {}", card.name(), options()),
            None if !self.magic().is_empty() => format!("a magic move is due: {}", options()),
            None if dice.is_empty() => "the dice are used; play a keeper, or end".to_owned(),
            None => format!("the {} must still be used", dice.join(" and the ")),
        }
    }

    /// Why `written` is not among the legal steps. `earlier` are the steps before it in the same text.
    pub(super) fn why_not(&self, written: Written, earlier: &[Step]) -> String {
        if self.card().is_some() || !self.magic().is_empty() {
            return format!("that is not a choice here: {}", self.what_is_due());
        }
        let cause = match written {
            Written::Die(sum) => {
                self.no_pawn(sum.from).or_else(|| self.no_die(sum, earlier)).or_else(|| self.bad_sum(sum))
            }
            Written::Shift(sum) => self.bad_shift(sum).or_else(|| self.no_pawn(sum.from)).or_else(|| self.bad_sum(sum)),
            Written::Sweep(from) => (self.no_keeper(Card::Sweep).or_else(|| self.no_pawn(from)))
                .or_else(|| Some(format!("a sweep from {from} would move no pawn"))),
            Written::Restrict(_) => (self.no_keeper(Card::Restrict))
                .or_else(|| Some("restrict needs a rival who is not restricted already".to_owned())),
            Written::End => Some(format!("the move cannot end yet: {}", self.what_is_due())),
            Written::Magic(..) => Some("no magic move is due".to_owned()),
            Written::Action(..) | Written::SixtyFour(_) | Written::Swap(..) | Written::Steal(..) => {
                Some("no action card is waiting for a choice".to_owned())
            }
        };
        cause.unwrap_or_else(|| "that step is not legal here".to_owned())
    }

    fn no_pawn(&self, from: i64) -> Option<String> {
        let pair = self.pair();
        match Space::checked(from).ok().filter(|&space| pair.contains(space)) {
            Some(Space::GOAL) => Some("the pawn on 101 is finished, and nothing moves it".to_owned()),
            Some(_) => None,
            None if pair.high() == Space::GOAL => {
                Some(format!("no pawn of yours is on {from}; yours is on {}", pair.low()))
            }
            None => Some(format!("no pawn of yours is on {from}; yours are on {} and {}", pair.low(), pair.high())),
        }
    }

    fn no_die(&self, sum: Sum, earlier: &[Step]) -> Option<String> {
        let number = sum.number;
        let die = match self.rules.face(number) {
            Ok(die) if self.dice.contains(die) => return None,
            Err(error) if number == 0 => return Some(error.to_string()),
            die => die.ok(),
        };
        let used = earlier.iter().any(|step| matches!(step, Step::Die { die: spent, .. } if Some(*spent) == die));
        let cause = if used { format!("the {number} is used") } else { format!("no die shows {number}") };
        Some(match self.bad_shift(sum) {
            None => format!("{cause}; to play your keeper, write shift:{}{}{number}", sum.from, sum.op.symbol()),
            Some(_) => format!("{cause}; {}", self.what_is_due()),
        })
    }

    fn no_keeper(&self, card: Card) -> Option<String> {
        (self.rules.count(self.hand(self.player), card) == 0).then(|| format!("you hold no {}", card.name()))
    }

    fn bad_shift(&self, sum: Sum) -> Option<String> {
        match Card::boxed().chain(self.rules.blanks.iter()).find(|card| card.shift().map(i64::from) == Some(sum.number))
        {
            None => Some(format!("there is no shift-{}", sum.number)),
            Some(_) if matches!(sum.op, Op::Multiply | Op::Divide) => Some("a shift only adds or subtracts".to_owned()),
            Some(card) => self.no_keeper(card),
        }
    }

    fn bad_sum(&self, Sum { from, op, number, claimed }: Sum) -> Option<String> {
        let (space, number) = (Space::checked(from).ok()?, u8::try_from(number).ok().filter(|&number| number > 0)?);
        let sum = format!("{from} {} {number}", op.sign());
        Some(match op.compute(space, number) {
            _ if !self.rules.allows(op) => match (self.rules.multiply, self.rules.divide) {
                (false, false) => format!("{} only adds and subtracts", self.rules),
                (false, true) => "these rules do not multiply".to_owned(),
                (true, _) => "these rules do not divide".to_owned(),
            },
            _ if !self.mover().ops(&self.turn()).contains(op) => {
                format!(
                    "you are restricted, and may only subtract{} this turn",
                    if self.rules.divide { " or divide" } else { "" }
                )
            }
            None => format!("{sum} is not a whole number"),
            Some(to) if op.reach(space, number).is_none() => format!("{sum} = {to} is off the board"),
            Some(to) => format!("{sum} is {to}, not {}", claimed?),
        })
    }
}
