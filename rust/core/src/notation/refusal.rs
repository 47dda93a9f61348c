//! Why a written step is not played. The rules in `game` decide that it is illegal; this only finds the reason.

use super::move_text::{Sum, Written, work_out};
use crate::game::{Card, Op, Phase, Space, State, Step};

/// How many of the moves that fit a text are shown in a message.
const SHOWN: usize = 4;

/// The kind of reason, for a caller that has its own words for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// A card's choice or a magic move comes first.
    ChoiceDue,
    /// The pawn is on 101.
    Finished,
    NoPawn,
    NoDie,
    NoKeeper,
    /// The rule set lacks the operation.
    Operation,
    Restricted,
    /// A shift only adds or subtracts.
    ShiftOperation,
    Remainder,
    PastStart,
    PastGoal,
    /// The text fits moves that lead to different positions.
    Ambiguous,
    Other,
}

impl Reason {
    pub fn name(self) -> &'static str {
        match self {
            Self::ChoiceDue => "choice-due",
            Self::Finished => "finished",
            Self::NoPawn => "no-pawn",
            Self::NoDie => "no-die",
            Self::NoKeeper => "no-keeper",
            Self::Operation => "operation",
            Self::Restricted => "restricted",
            Self::ShiftOperation => "shift-operation",
            Self::Remainder => "remainder",
            Self::PastStart => "past-start",
            Self::PastGoal => "past-goal",
            Self::Ambiguous => "ambiguous",
            Self::Other => "other",
        }
    }
}

/// Why a text's step is not played.
#[derive(Clone, Debug)]
pub struct Refusal {
    pub reason: Reason,
    pub message: String,
    /// The space, operation and number of the step, if it is a sum.
    pub sum: Option<(i64, Op, i64)>,
    /// The text of each move that fits, if the reason is that several do.
    pub choices: Vec<String>,
}

impl Refusal {
    pub(super) fn new(reason: Reason, message: impl Into<String>) -> Self {
        Self { reason, message: message.into(), sum: None, choices: Vec::new() }
    }
}

impl State {
    /// What the player still has to do.
    pub(super) fn what_is_due(&self) -> String {
        let steps = self.steps().unwrap_or_default();
        let options = Step::join(&steps).replace(' ', " or ");
        let mut dice: Vec<_> = self.dice.iter().map(|die| die.to_string()).collect();
        dice.dedup();
        match (self.card(), steps.last()) {
            (Some(card @ (Card::Swap | Card::SixtyFour)), Some(example)) => {
                format!("{} needs a choice among the unfinished pawns, like {example}", card.name())
            }
            (Some(card), _) => format!("{} needs a choice: {options}", card.name()),
            _ if !self.magic().is_empty() => format!("a magic move is due: {options}"),
            _ if dice.is_empty() => "the dice are used; play a keeper, or end".to_owned(),
            _ => format!("the {} must still be used", dice.join(" and the ")),
        }
    }

    pub(super) fn choice_due(&self) -> Refusal {
        Refusal::new(Reason::ChoiceDue, format!("that is not a choice here: {}", self.what_is_due()))
    }

    /// The refusal of a text that fits each of these lists of steps.
    pub(super) fn ambiguous(&self, fits: &[Vec<Step>]) -> Refusal {
        let mut shown: Vec<_> = fits.iter().take(SHOWN).map(|steps| Step::join(steps) + &self.effect(steps)).collect();
        if fits.len() > SHOWN {
            shown.push(format!("{} more", fits.len() - SHOWN));
        }
        let single_steps = fits.iter().all(|steps| steps.len() == 1);
        let advice = if single_steps { "say which you mean" } else { "more than one move fits, so write its steps" };
        let choices = fits.iter().map(|steps| Step::join(steps)).collect();
        Refusal { choices, ..Refusal::new(Reason::Ambiguous, format!("{advice}: {}", shown.join(" or "))) }
    }

    /// What sets a move apart from others that end on the same spaces.
    fn effect(&self, steps: &[Step]) -> String {
        let bumps = (0..steps.len()).flat_map(|at| self.after_all(&steps[..at]).bumps(steps[at]));
        let bumped: Vec<_> = bumps.map(|bump| bump.from.to_string()).collect();
        match self.after_all(steps).phase {
            _ if self.card().is_some() => String::new(),
            _ if !bumped.is_empty() => format!(" (bumps {})", bumped.join(" and ")),
            Phase::Draw => " (earns a card)".to_owned(),
            _ => String::new(),
        }
    }

    /// The refusal of a text that says where the pawns went, when no move takes them there.
    pub(super) fn no_such_move(&self) -> Refusal {
        if !self.magic().is_empty() {
            return self.choice_due();
        }
        let in_play = self.pair().spaces().into_iter().filter(|&space| space != Space::GOAL);
        let spaces: Vec<_> = in_play.map(|space| space.to_string()).collect();
        let dice: Vec<_> = self.dice.iter().map(|die| die.to_string()).collect();
        let dice = if dice.is_empty() { "no dice left".to_owned() } else { dice.join(" and ") };
        let keepers = if self.hand(self.player).is_empty() { "" } else { ", and each keeper that was played" };
        let advice = format!("say where each pawn that moved ended{keepers}");
        Refusal::new(Reason::Other, format!("no move does that from {} with {dice}: {advice}", spaces.join(" and ")))
    }

    /// Why `written` is not among the legal steps. The same text's `earlier` steps left a pawn on `previous`.
    pub(super) fn why_not(&self, written: Written, previous: Space, earlier: &[Step]) -> Refusal {
        let other = |message: String| Refusal::new(Reason::Other, message);
        let sum = match written {
            Written::Sum(sum) => Some((sum.source(previous).unwrap_or(self.pair().low().get().into()), sum)),
            _ => None,
        };
        let refusal = match (written, sum) {
            _ if !self.is_deciding() => {
                let count = ["no steps", "one step", "two steps", "three steps", "four steps"].get(earlier.len());
                let count = count.map_or(format!("{} steps", earlier.len()), ToString::to_string);
                other(format!("the move was over after {count}"))
            }
            _ if !self.magic().is_empty() => self.choice_due(),
            (_, Some((from, sum))) => self.no_pawn(from).unwrap_or_else(|| self.bad_sum(from, sum, earlier)),
            (Written::Sweep(from), _) => (self.no_keeper(Card::Sweep).or_else(|| self.no_pawn(from)))
                .unwrap_or_else(|| other(format!("a sweep from {from} would move no pawn"))),
            (Written::Restrict(_), _) => (self.no_keeper(Card::Restrict))
                .unwrap_or_else(|| other("restrict needs a rival who is not restricted already".to_owned())),
            (Written::End, _) => other(format!("the move cannot end yet: {}", self.what_is_due())),
            (Written::Magic(..), _) => other("no magic move is due".to_owned()),
            _ => other("no action card is waiting for a choice".to_owned()),
        };
        Refusal { sum: sum.map(|(from, sum)| (from, sum.op, sum.number)), ..refusal }
    }

    fn no_pawn(&self, from: i64) -> Option<Refusal> {
        let pair = self.pair();
        let yours = match Space::checked(from).ok().filter(|&space| pair.contains(space)) {
            Some(Space::GOAL) => {
                return Some(Refusal::new(Reason::Finished, "the pawn on 101 is finished, and nothing moves it"));
            }
            Some(_) => return None,
            None if pair.high() == Space::GOAL => format!("yours is on {}", pair.low()),
            None => format!("yours are on {} and {}", pair.low(), pair.high()),
        };
        Some(Refusal::new(Reason::NoPawn, format!("no pawn of yours is on {from}; {yours}")))
    }

    pub(super) fn no_keeper(&self, card: Card) -> Option<Refusal> {
        let is_held = self.rules.count(self.hand(self.player), card) > 0;
        (!is_held).then(|| Refusal::new(Reason::NoKeeper, format!("you hold no {}", card.name())))
    }

    /// Why a pawn that is in play on `from` cannot do this sum.
    fn bad_sum(&self, from: i64, Sum { op, number, by_shift, .. }: Sum, earlier: &[Step]) -> Refusal {
        let shows = |die: u8| i64::from(die) == number;
        let shift = Card::all().find(|card| card.shift().is_some_and(shows));
        let no_shift = match shift {
            Some(card) => self.no_keeper(card),
            None => Some(Refusal::new(Reason::NoKeeper, format!("there is no shift-{number}"))),
        };
        let by_die = !by_shift && self.dice.iter().any(|die| shows(die.get()));
        let sum = format!("{from} {} {number}", op.sign());
        let (reason, message) = match (no_shift, work_out(from, op, number)) {
            (Some(refusal), _) if by_shift => return refusal,
            (Some(_), _) if !by_die => {
                let used = earlier.iter().any(|step| matches!(step, Step::Die { die, .. } if shows(die.get())));
                let message = match self.rules.face(number) {
                    Err(error) if number == 0 => error.to_string(),
                    _ if used => format!("the {number} is used; {}", self.what_is_due()),
                    _ => format!("no die shows {number}; {}", self.what_is_due()),
                };
                (Reason::NoDie, message)
            }
            _ if !by_die && matches!(op, Op::Multiply | Op::Divide) => {
                (Reason::ShiftOperation, "a shift only adds or subtracts".to_owned())
            }
            _ if !self.rules.allows(op) => match (self.rules.multiply, self.rules.divide) {
                (false, false) => (Reason::Operation, format!("{} only adds and subtracts", self.rules)),
                (false, true) => (Reason::Operation, "these rules do not multiply".to_owned()),
                (true, _) => (Reason::Operation, "these rules do not divide".to_owned()),
            },
            _ if !self.mover().ops(&self.turn()).contains(op) => {
                let or_divide = if self.rules.divide { " or divide" } else { "" };
                (Reason::Restricted, format!("you are restricted, and may only subtract{or_divide} this turn"))
            }
            (_, Some(to)) => (Reason::PastGoal, format!("{sum} = {to} is off the board")),
            (_, None) if op == Op::Divide => (Reason::Remainder, format!("{sum} is not a whole number")),
            (_, None) => (Reason::PastStart, format!("{sum} = {} is off the board", from - number)),
        };
        Refusal::new(reason, message)
    }
}
