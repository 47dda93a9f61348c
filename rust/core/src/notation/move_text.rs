//! The grammar of a move, and how steps are written. It knows no position, so what it reads may be illegal.
//!
//! ```text
//! move   = part, part, ...             with any filler between: , ; then and from with pawn ...
//! part   = chain | card | ending | bump
//! chain  = [space] link link ...       14-3    +3    0+3+8    14-3=11x9=99    14 to 11 to 99
//! link   = sign number [= space] | to space
//! card   = shift:14+3 | shift 3 | sweep[:14] | restrict[:B] | magic[:97>101] | end
//! ending = lands on 99 | ends on 30 and 99 | [30] stays
//! bump   = bumps [B] [on 17] [to 7] | no bump
//! ```
//!
//! The choice that an action card leaves has a grammar of its own, in [`CardChoice::read`].

use std::fmt::{self, Write};

use super::{tidy, tokens::Tokens};
use crate::{
    error::{Error, Result, quoted, refuse},
    game::{Card, Op, Seat, Step},
};

/// The pawn that a sum is done on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Source {
    Space(i64),
    /// The space was left out, as in `+3`.
    Any,
    /// The pawn that the sum before moved, in a chain.
    Previous,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Sum {
    pub from: Source,
    pub op: Op,
    pub number: i64,
    pub claimed: Option<i64>,
    /// Whether the text says that a `shift` keeper does it.
    pub by_shift: bool,
}

/// A step as it was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Written {
    Sum(Sum),
    Sweep(i64),
    Restrict(Option<Seat>),
    Magic(Option<i64>, Option<i64>),
    End,
    /// An action card's step, where none is due.
    Action,
}

/// A pawn went to a space, from `from` or else from wherever it was.
#[derive(Clone, Copy, Debug)]
pub(super) struct Leg {
    pub from: Option<i64>,
    pub to: i64,
}

/// A keeper that was played somehow, perhaps on the pawn on `from`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Keeper {
    pub card: Card,
    pub from: Option<i64>,
}

/// That a pawn was bumped, with whatever the text says of it; or that none was.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct BumpClaim {
    pub denied: bool,
    pub seat: Option<Seat>,
    pub from: Option<i64>,
    pub to: Option<i64>,
}

/// All that a text says about a move. Only its steps have an order.
#[derive(Debug, Default)]
pub(super) struct Description {
    pub steps: Vec<Written>,
    pub legs: Vec<Leg>,
    pub keepers: Vec<Keeper>,
    pub bumps: Vec<BumpClaim>,
    /// The spaces in `ends on 30 and 99`.
    pub ending: Option<[i64; 2]>,
    /// Whether the text has `stays`.
    pub stays: bool,
}

impl Description {
    /// Reads all of a tidied text.
    pub fn read(text: &str) -> Result<Self> {
        let (description, mut rest) = Self::read_start(text)?;
        while rest.filler().is_some() {}
        // A sum may be left open for its answer: `14+3=?`.
        let is_all_read = rest.rest().trim_matches(['=', '?', ' ']).is_empty();
        if !is_all_read || description.steps.is_empty() && description.keepers.is_empty() && !description.has_spaces() {
            return Err(unreadable(rest.rest()));
        }
        Ok(description)
    }

    /// Reads as many parts as the text begins with, and returns the place after the last.
    pub fn read_start(text: &str) -> Result<(Self, Tokens<'_>)> {
        let (mut description, mut done) = (Self::default(), Tokens::new(text));
        let mut tokens = done;
        loop {
            if tokens.separator().is_some() {
                continue;
            } else if description.read_part(&mut tokens)? {
                done = tokens;
            } else if tokens.filler().is_none() {
                return Ok((description, done));
            }
        }
    }

    /// Whether the text tells the move by where its pawns went, so that its dice need no mention.
    pub fn has_spaces(&self) -> bool {
        !self.legs.is_empty() || self.ending.is_some() || self.stays
    }

    fn read_part(&mut self, tokens: &mut Tokens) -> Result<bool> {
        Ok(self.read_chain(tokens, false)?
            || tokens.attempt(|tokens| self.read_ending(tokens)).is_some()
            || tokens.attempt(read_bump).map(|bump| self.bumps.push(bump)).is_some()
            || self.read_shift(tokens)?
            || tokens.attempt(|tokens| self.read_card(tokens)).is_some())
    }

    /// Reads what one pawn does. `by_shift` says that the word `shift` came before it.
    fn read_chain(&mut self, tokens: &mut Tokens, by_shift: bool) -> Result<bool> {
        let mut ahead = *tokens;
        let mut from = ahead.space().map_or(Source::Any, Source::Space);
        let (first_step, mut links) = (self.steps.len(), 0);
        // `open` is whether something has been added or subtracted since the last result or bracket.
        let (mut open, mut doubtful) = (false, false);
        loop {
            if let Some(to) = ahead.attempt(|ahead| read_destination(ahead).filter(|_| !by_shift || links > 0)) {
                self.legs.push(Leg { from: if let Source::Space(from) = from { Some(from) } else { None }, to });
                from = Source::Space(to);
            } else if let Some((op, number)) = ahead.attempt(|ahead| read_link(ahead, links > 0)) {
                let bracket = ahead.mark(&[")"]).is_some();
                let claimed = ahead.attempt(read_result);
                let adds = matches!(op, Op::Add | Op::Subtract);
                doubtful = claimed.is_none() && (doubtful || open && !adds);
                // `0+4*6` and `-3*9` mean the same whichever sign is taken first.
                let opens = adds && from != Source::Any && (from, op) != (Source::Space(0), Op::Add);
                open = (open || opens) && claimed.is_none() && !bracket;
                self.steps.push(Written::Sum(Sum { from, op, number, claimed, by_shift: by_shift && links == 0 }));
                from = Source::Previous;
            } else {
                break;
            }
            (*tokens, links) = (ahead, links + 1);
        }
        if doubtful {
            let steps = one_by_one(&self.steps[first_step..]).unwrap_or_else(|| "14-3 11*9".to_owned());
            refuse!(Parse, "that chain could be read two ways: give its result, or write each step, like {steps}");
        }
        Ok(links > 0)
    }

    fn read_ending(&mut self, tokens: &mut Tokens) -> Option<()> {
        if tokens.word("land lands landed landing end ends ended ending finish finishes finished now").is_some() {
            tokens.word("up");
            tokens.word("on at")?;
            let to = tokens.space()?;
            let other = tokens.attempt(|ahead| {
                ahead.word("and").or_else(|| ahead.mark(&["&", ","]))?;
                ahead.space().filter(|_| !ahead.sees(|next| next.arrow().or_else(|| next.op().map(drop))))
            });
            match other {
                Some(other) => self.ending = Some([to.min(other), to.max(other)]),
                None => self.legs.push(Leg { from: None, to }),
            }
            return Some(());
        }
        let before = tokens.space();
        tokens.word("stay stays stayed no-move cannot-move can't-move stuck")?;
        tokens.word("put");
        let after = tokens.attempt(|ahead| ahead.word("on at").and_then(|()| ahead.space()));
        self.legs.extend(before.into_iter().chain(after).map(|space| Leg { from: Some(space), to: space }));
        self.stays = true;
        Some(())
    }

    fn read_shift(&mut self, tokens: &mut Tokens) -> Result<bool> {
        let (mut named, mut ahead) = (*tokens, *tokens);
        if ahead.word("shift shifts shifted").is_none() {
            return Ok(false);
        }
        // The dash in `shift-3` is a hyphen, and the one in `shift -3` is a minus sign.
        let hyphenated = !ahead.after_space() && ahead.sees(|ahead| ahead.mark(&["-"]));
        let card = named.card();
        named.mark(&[":"]).or_else(|| named.word("on"));
        ahead.mark(&[":"]);
        let own_sum = |sum: &mut Tokens| {
            sum.space()?;
            read_link(sum, false).filter(|&(_, number)| card.and_then(Card::shift).map(i64::from) == Some(number))
        };
        if named.sees(own_sum) {
            *tokens = named;
            return self.read_chain(tokens, true);
        } else if !hyphenated && self.read_chain(&mut ahead, true)? {
            *tokens = ahead;
            return Ok(true);
        }
        let Some(card) = tokens.card() else { return Ok(false) };
        tokens.word("card keeper");
        let from = tokens.attempt(|ahead| ahead.word("on").and_then(|()| read_lone_space(ahead)));
        tokens.mark(&[":"]).or_else(|| tokens.word("on"));
        self.keepers.push(Keeper { card, from });
        Ok(true)
    }

    fn read_card(&mut self, tokens: &mut Tokens) -> Option<()> {
        if tokens.word("end").is_some() {
            self.steps.push(Written::End);
        } else if tokens.word("magic-move magic").is_some() {
            tokens.mark(&[":"]);
            let from = tokens.attempt(|ahead| ahead.word("from").or(Some(())).and_then(|()| ahead.space()));
            let to = tokens.attempt(|ahead| ahead.equals().or(Some(())).and_then(|()| read_lone_space(ahead)));
            self.steps.push(Written::Magic(from, to));
        } else if tokens.word("sweep-card sweep sweeps swept").is_some() {
            tokens.mark(&[":"]).or_else(|| tokens.word("on at around"));
            match tokens.attempt(read_lone_space) {
                Some(from) => self.steps.push(Written::Sweep(from)),
                None => self.keepers.push(Keeper { card: Card::Sweep, from: None }),
            }
        } else if tokens.word("restrict-card restrict restricts restricted").is_some() {
            tokens.mark(&[":"]).or_else(|| tokens.word("on"));
            self.steps.push(Written::Restrict(tokens.seat()));
        } else {
            tokens.card().filter(|card| card.boxed_index().is_some() || tokens.rest().starts_with(':'))?;
            CardChoice::read_details(tokens);
            self.steps.push(Written::Action);
        }
        Some(())
    }
}

fn read_destination(tokens: &mut Tokens) -> Option<i64> {
    tokens.word("goes went moves moved");
    tokens.arrow()?;
    tokens.space()
}

/// Reads a sign and a number. In the middle of a chain, a sign that is set apart begins something new:
/// the `+3` in `0+10 +3` may be the other pawn's.
fn read_link(tokens: &mut Tokens, mid_chain: bool) -> Option<(Op, i64)> {
    let (space_before, separates) = (tokens.after_space(), mid_chain && tokens.sees(Tokens::separator));
    let op = tokens.op()?;
    let set_apart = separates || mid_chain && space_before && !tokens.after_space();
    Some((op, tokens.number().filter(|_| !set_apart)?))
}

/// Reads `= 11` or `(11)`.
fn read_result(tokens: &mut Tokens) -> Option<i64> {
    if tokens.equals().is_some() {
        return tokens.space();
    }
    tokens.mark(&["("])?;
    tokens.number().filter(|_| tokens.mark(&[")"]).is_some())
}

/// Reads a space that does not begin a chain.
fn read_lone_space(tokens: &mut Tokens) -> Option<i64> {
    let space = tokens.space()?;
    (!tokens.sees(|next| read_link(next, true)) && !tokens.sees(read_destination)).then_some(space)
}

fn read_bump(tokens: &mut Tokens) -> Option<BumpClaim> {
    let denied = tokens.word("no without not").is_some();
    tokens.word("bump bumps bumped bumping knocks knocked knocking")?;
    let nobody = tokens.word("nobody no-one").is_some();
    tokens.word("a-pawn a-rival her-own his-own my-own");
    let seat = tokens.seat();
    tokens.word("pawn");
    let from = tokens.attempt(|ahead| match ahead.word("on at from off") {
        Some(()) => ahead.number(),
        None => ahead.number().filter(|_| !ahead.sees(|next| read_link(next, true))),
    });
    let to = tokens.attempt(read_destination);
    Some(BumpClaim { denied: denied || nobody, seat, from, to })
}

/// A chain written as single steps, if each of its results is a space.
fn one_by_one(chain: &[Written]) -> Option<String> {
    let (mut at, mut steps) = (None, Vec::new());
    for written in chain.iter().take(4) {
        let Written::Sum(Sum { from, op, number, .. }) = *written else { return None };
        let from = if let Source::Space(from) = from { from } else { at? };
        steps.push(format!("{from}{}{number}", op.symbol()));
        at = work_out(from, op, number);
    }
    Some(steps.join(" "))
}

/// The answer to a sum, if it is a whole number and not negative.
pub(super) fn work_out(from: i64, op: Op, number: i64) -> Option<i64> {
    let answer = match op {
        Op::Add => from.checked_add(number),
        Op::Subtract => from.checked_sub(number),
        Op::Multiply => from.checked_mul(number),
        Op::Divide => from.checked_div(number).filter(|_| from % number == 0),
    };
    answer.filter(|&answer| answer >= 0)
}

fn unreadable(rest: &str) -> Error {
    const ADVICE: &str = "write steps like 14-3 11*9, or where a pawn went like 14 to 99";
    Error::Parse(match rest.trim_end() {
        "" => format!("a step is missing: {ADVICE}"),
        rest => format!("cannot read {}: {ADVICE}", quoted(rest)),
    })
}

/// One sum with no position, such as `14x3` or `14x3=42`: its space, operation and number, and any claimed result.
pub fn read_sum(text: &str) -> Result<(i64, Op, i64, Option<i64>)> {
    let description = Description::read(&tidy(text)?).ok().filter(|description| !description.has_spaces());
    match description.as_ref().map(|description| &description.steps[..]) {
        Some(&[Written::Sum(Sum { from: Source::Space(from), op, number, claimed, .. })]) => {
            Ok((from, op, number, claimed))
        }
        _ => refuse!(Parse, "{} is not a sum like 14*3", quoted(text)),
    }
}

/// What a text says about the choice that an action card leaves.
#[derive(Debug, Default)]
pub(super) struct CardChoice {
    /// The action card, if the text names one.
    pub card: Option<Card>,
    /// Each space that is named, with its pawn's owner if that is named too.
    pub spaces: Vec<(Option<Seat>, i64)>,
    /// Whether the last of those spaces is where a pawn went.
    pub has_destination: bool,
    /// A seat that is named with no space.
    pub seat: Option<Seat>,
    pub keeper: Option<Card>,
    /// The result that is claimed for a sum, as in `13+50=63`.
    pub claimed: Option<i64>,
}

impl CardChoice {
    /// Reads all of a tidied text: `fifty:13`, `13 to 63`, `swap A13 with B20`, `takes sweep from B`.
    pub fn read(text: &str) -> Result<Self> {
        let (choice, mut rest) = Self::read_start(text);
        let is_blank = rest.rest() == text.trim_start();
        while rest.filler().or_else(|| rest.word("end")).is_some() {}
        if is_blank || !rest.rest().is_empty() {
            let rest = quoted(if is_blank { text.trim() } else { rest.rest() });
            refuse!(Parse, "cannot read {rest}: name the pawns that the card moves, like fifty:13 or swap:A13/B20");
        }
        Ok(choice)
    }

    /// Reads as much as the text begins with, and returns the place after it.
    pub fn read_start(text: &str) -> (Self, Tokens<'_>) {
        let mut tokens = Tokens::new(text);
        (Self::read_details(&mut tokens), tokens)
    }

    fn read_details(done: &mut Tokens) -> Self {
        const VERBS: &str = "sends sent swaps swapped steals stole takes took card pawn on for";
        let (mut choice, mut tokens) = (Self::default(), *done);
        loop {
            if tokens.attempt(|tokens| choice.read_detail(tokens)).is_some() {
                *done = tokens;
            } else if (tokens.mark(&[":", "/"]).or_else(|| tokens.word(VERBS))).or_else(|| tokens.filler()).is_none() {
                return choice;
            }
        }
    }

    fn read_detail(&mut self, tokens: &mut Tokens) -> Option<()> {
        let arrow = tokens.arrow().is_some();
        if let Some(space) = tokens.space() {
            self.spaces.push((self.seat.take(), space));
            self.has_destination = arrow;
            // A slash stands between two pawns, so a card's sum never divides.
            let link = |ahead: &mut Tokens| read_link(ahead, false).filter(|link| link.0 != Op::Divide);
            if let Some((op, number)) = tokens.attempt(link) {
                self.spaces.push((None, work_out(space, op, number).unwrap_or(-1)));
                (self.has_destination, self.claimed) = (true, tokens.attempt(read_result));
            }
        } else if let Some(card) = tokens.attempt(Tokens::card) {
            let named = if card.is_keeper() { &mut self.keeper } else { &mut self.card };
            named.get_or_insert(card);
            (*named == Some(card)).then_some(())?;
        } else {
            // An `a` with no space or slash after it may be the word, as in "a red space".
            let seat = tokens.seat()?;
            let is_word = seat == Seat::FIRST && tokens.sees(|next| next.word("red pawn prime"));
            self.seat = Some((!is_word).then_some(seat)?);
        }
        Some(())
    }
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
