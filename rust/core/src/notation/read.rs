//! The grammar of steps. It knows no position: what it reads may well be illegal.

use std::fmt::{self, Write};

use super::{tidy, tokens::Tokens};
use crate::{
    error::{Error, Result, refuse},
    game::{Card, Op, Seat, Step},
};

/// A pawn as it was named: its owner may be left out.
#[derive(Clone, Copy, Debug)]
pub(super) struct Named {
    pub seat: Option<Seat>,
    pub space: i64,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Sum {
    pub from: i64,
    pub op: Op,
    pub number: i64,
    pub claimed: Option<i64>,
}

/// A step as it was written.
#[derive(Clone, Copy, Debug)]
pub(super) enum Written {
    Die(Sum),
    Shift(Sum),
    Sweep(i64),
    Restrict(Option<Seat>),
    Magic(i64, i64),
    End,
    Action(Card, i64),
    SixtyFour(Named),
    Swap(Named, Named),
    Steal(Option<Seat>, Card),
}

/// The one or more steps in this text.
pub(super) fn read_steps(text: &str) -> Result<Vec<Written>> {
    let text = tidy(text)?;
    let (mut tokens, mut steps) = (Tokens::new(&text), Vec::new());
    tokens.skip_separators();
    while steps.is_empty() || !tokens.is_empty() {
        steps.push(read_step(&mut tokens)?);
        tokens.skip_separators();
    }
    Ok(steps)
}

fn read_step(tokens: &mut Tokens) -> Result<Written> {
    if tokens.word("end") {
        return Ok(Written::End);
    }
    if tokens.word("magic") {
        tokens.mark(&[":"]);
        return tokens.need(Some("magic:97>101"), |tokens| {
            let from = tokens.number()?;
            tokens.arrow();
            Some(Written::Magic(from, tokens.number()?))
        });
    }
    let mut named = *tokens;
    if tokens.word("shift") {
        // The card may be named in full, as in "shift-3 14+3".
        let amount = named.card().and_then(Card::shift).map(i64::from);
        named.mark(&[":"]);
        if let Some(sum) = read_sum(&mut named, None).ok().filter(|sum| Some(sum.number) == amount) {
            *tokens = named;
            return Ok(Written::Shift(sum));
        }
        tokens.mark(&[":"]);
        return read_sum(tokens, Some("shift:14+3")).map(Written::Shift);
    }
    match tokens.card() {
        Some(card) => read_card(tokens, card),
        None => read_sum(tokens, None).map(Written::Die),
    }
}

fn read_card(tokens: &mut Tokens, card: Card) -> Result<Written> {
    tokens.mark(&[":"]);
    let pawn = |tokens: &mut Tokens| Some(Named { seat: tokens.seat(), space: tokens.number()? });
    match card {
        Card::Sweep => tokens.need(Some("sweep:14"), Tokens::number).map(Written::Sweep),
        Card::Restrict => Ok(Written::Restrict(tokens.seat())),
        Card::SixtyFour => tokens.need(Some("sixty-four:B20"), pawn).map(Written::SixtyFour),
        Card::Swap => tokens.need(Some("swap:A13/B20"), |tokens| {
            let first = pawn(tokens)?;
            let _ = tokens.mark(&["/", ","]) || tokens.word("with") || tokens.word("and");
            Some(Written::Swap(first, pawn(tokens)?))
        }),
        Card::Steal => tokens.need(Some("steal:B/sweep"), |tokens| {
            let rival = tokens.seat();
            tokens.mark(&["/", ":"]);
            Some(Written::Steal(rival, tokens.card()?))
        }),
        Card::RollAgain => refuse!(Parse, "roll-again is not a step: it takes effect when it is drawn"),
        _ => tokens.need(Some(&format!("{}:13", card.name())), Tokens::number).map(|from| Written::Action(card, from)),
    }
}

fn read_sum(tokens: &mut Tokens, example: Option<&str>) -> Result<Sum> {
    let sum = tokens.need(example, |tokens| {
        let (from, op, number) = (tokens.number()?, tokens.op()?, tokens.number()?);
        let claimed = if tokens.arrow() { Some(tokens.number()?) } else { None };
        Some(Sum { from, op, number, claimed })
    })?;
    let mut ahead = *tokens;
    match (ahead.op(), ahead.number()) {
        (Some(op), Some(number)) => Err(chained(sum, op, number)),
        _ => Ok(sum),
    }
}

/// `14-3*9` could mean 14 − (3 × 9), so it is refused, with the likely meaning written out.
fn chained(Sum { from, op, number, .. }: Sum, next_op: Op, next_number: i64) -> Error {
    let middle = match op {
        Op::Add => from.checked_add(number),
        Op::Subtract => from.checked_sub(number),
        Op::Multiply => from.checked_mul(number),
        Op::Divide => from.checked_div(number).filter(|_| from % number == 0),
    };
    let advice = match middle {
        Some(middle @ 0..) => format!("{from}{}{number} {middle}{}{next_number}", op.symbol(), next_op.symbol()),
        _ => "14-3 11*9".to_owned(),
    };
    Error::Parse(format!("a chain of operations could be read two ways: start each step from its space, like {advice}"))
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !matches!(self, Self::Die { .. }) {
            f.write_str(self.kind())?;
        }
        match *self {
            Self::Die { from, op, die, .. } => write!(f, "{from}{}{die}", op.symbol()),
            Self::Shift { from, op, to, .. } => write!(f, ":{from}{}{}", op.symbol(), from.get().abs_diff(to.get())),
            Self::Sweep { from } | Self::Action { from, .. } => write!(f, ":{from}"),
            Self::Restrict { rival } => write!(f, ":{rival}"),
            Self::Magic { from, to } => write!(f, ":{from}>{to}"),
            Self::End => Ok(()),
            Self::SixtyFour { pawn } => write!(f, ":{}{}", pawn.seat, pawn.space),
            Self::Swap { first, second } => write!(f, ":{}{}/{}{}", first.seat, first.space, second.seat, second.space),
            Self::Steal { rival, keeper } => write!(f, ":{rival}/{}", keeper.name()),
        }
    }
}

impl Step {
    /// The text of a move: its steps, with spaces between.
    pub fn join(steps: &[Self]) -> String {
        let mut text = String::new();
        for step in steps {
            let _ = write!(text, "{}{step}", if text.is_empty() { "" } else { " " });
        }
        text
    }
}
