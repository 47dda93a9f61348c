//! The words, numbers and signs of move text.

use crate::game::{Card, Op, Seat, Space};

/// Punctuation and words that may stand between the parts of a move, and mean nothing.
const FILLER_MARKS: [&str; 10] = [",", ";", ".", "!", "|", "&", "(", ")", "[", "]"];
const FILLER_WORDS: &str = "and then so also from with the a an his her my their own other one first second up back \
    forward move moves moved moving go goes went play plays played playing use uses used using";

/// How each of [`Op::ALL`] is written: its marks, and its words.
const OPS: [(&[&str], &str); 4] = [
    (&["+"], "plus add adds added"),
    (&["-"], "minus take-away subtract subtracts subtracted"),
    (&["*"], "x times multiply-by multiplied-by"),
    (&["/", ":"], "divide-by divided-by"),
];

/// A place in tidied text. A method that finds what it looks for moves past it, and otherwise stays.
#[derive(Clone, Copy)]
pub(super) struct Tokens<'a> {
    rest: &'a str,
    after_space: bool,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text.trim_start(), after_space: false }
    }

    pub fn rest(&self) -> &'a str {
        self.rest
    }

    /// Whether a space stands just before this place.
    pub fn after_space(&self) -> bool {
        self.after_space
    }

    fn advance(&mut self, bytes: usize) {
        let rest = &self.rest[bytes..];
        *self = Self { rest: rest.trim_start(), after_space: rest.starts_with(' ') };
    }

    /// What `take` reads. If it reads nothing, the place stays where it was.
    pub fn attempt<T>(&mut self, take: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        take(&mut ahead).inspect(|_| *self = ahead)
    }

    /// Whether `take` would read something here.
    pub fn sees<T>(mut self, take: impl FnOnce(&mut Self) -> Option<T>) -> bool {
        take(&mut self).is_some()
    }

    pub fn mark(&mut self, marks: &[&str]) -> Option<()> {
        marks.iter().find(|mark| self.rest.starts_with(**mark)).map(|mark| self.advance(mark.len()))
    }

    /// Takes one of these names, which have spaces between. A name's hyphens may be typed as spaces, or left out.
    pub fn word(&mut self, names: &str) -> Option<()> {
        if !self.rest.starts_with(char::is_alphabetic) {
            return None;
        }
        let length = names.split(' ').find_map(|name| self.length_of(name))?;
        self.advance(length);
        Some(())
    }

    fn length_of(&self, name: &str) -> Option<usize> {
        let rest = name
            .split('-')
            .try_fold(self.rest, |rest, part| rest.trim_start_matches([' ', '-', '_']).strip_prefix(part))?;
        let ends_in_digit = name.ends_with(|c: char| c.is_ascii_digit());
        let goes_on = rest.starts_with(|c: char| if ends_in_digit { c.is_ascii_digit() } else { c.is_alphabetic() });
        (!goes_on).then_some(self.rest.len() - rest.len())
    }

    pub fn number(&mut self) -> Option<i64> {
        let digits = self.rest.bytes().take_while(u8::is_ascii_digit).count();
        let number = self.rest[..digits].parse::<u32>().ok()?;
        self.advance(digits);
        Some(number.into())
    }

    /// A number, or the name of an end of the board.
    pub fn space(&mut self) -> Option<i64> {
        (self.number().or_else(|| self.word("start the-start").map(|()| 0)))
            .or_else(|| self.word("home finish the-finish").map(|()| Space::GOAL.get().into()))
    }

    pub fn op(&mut self) -> Option<Op> {
        if self.sees(Self::arrow) {
            return None;
        }
        let mut ways = Op::ALL.into_iter().zip(OPS);
        ways.find_map(|(op, (marks, words))| self.mark(marks).or_else(|| self.word(words)).map(|()| op))
    }

    pub fn arrow(&mut self) -> Option<()> {
        self.mark(&["-->", "->", "=>", ">"]).or_else(|| self.word("to back-to up-to"))
    }

    /// Takes what announces the result of a sum.
    pub fn equals(&mut self) -> Option<()> {
        self.arrow().or_else(|| self.mark(&["="])).or_else(|| self.word("is equals makes gives"))
    }

    pub fn card(&mut self) -> Option<Card> {
        let lettered = self.rest.starts_with(char::is_alphabetic);
        Card::all().take_while(|_| lettered).find(|card| self.word(card.name()).is_some())
    }

    /// A seat's letter, with any `'s`.
    pub fn seat(&mut self) -> Option<Seat> {
        let mut letters = Seat::ALL.into_iter().zip(["a", "b", "c", "d"]);
        let (seat, _) = letters.find(|(_, letter)| self.word(letter).is_some())?;
        self.mark(&["'s"]);
        Some(seat)
    }

    /// Takes one mark or word that means nothing.
    pub fn filler(&mut self) -> Option<()> {
        if self.word("pawn piece").is_some() {
            // The number in "pawn 1" is a label. Were it a space, leaving it out would lose no move that fits.
            self.attempt(|ahead| ahead.number().filter(|label| matches!(label, 1 | 2)));
        } else if self.word(FILLER_WORDS).is_none() {
            // "With a card" must not be passed over, since it may be all that tells of a keeper.
            let before_a_name = |ahead: &mut Self| ahead.word("card keeper").filter(|()| ahead.sees(Self::card));
            return self.mark(&FILLER_MARKS).or_else(|| self.separator()).or_else(|| self.attempt(before_a_name));
        }
        self.mark(&[":"]);
        Some(())
    }

    /// Takes a sign that stands between two sums, as the slash does in `0+10 / 0+3`.
    pub fn separator(&mut self) -> Option<()> {
        self.attempt(|ahead| {
            ahead.mark(&["/", ":", "-"]).filter(|()| ahead.after_space)?;
            let tight_sum = |sum: &mut Self| sum.number().filter(|_| !sum.after_space).and_then(|_| sum.op());
            ahead.sees(tight_sum).then_some(())
        })
    }
}
