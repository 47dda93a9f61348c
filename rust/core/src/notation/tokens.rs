//! A cursor over tidied move text.

use crate::{
    error::{Error, Result, quoted},
    game::{Card, Op, Seat},
};

const EXAMPLE: &str = "write each step as a space, an operation and a die, like 14-3 11*9";

#[derive(Clone, Copy)]
pub(super) struct Tokens<'a> {
    rest: &'a str,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text.trim_start() }
    }

    pub fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }

    fn advance(&mut self, bytes: usize) {
        self.rest = self.rest[bytes..].trim_start();
    }

    /// Takes one of these marks, if it comes next.
    pub fn mark(&mut self, marks: &[&str]) -> bool {
        marks.iter().find(|mark| self.rest.starts_with(**mark)).map(|mark| self.advance(mark.len())).is_some()
    }

    /// Takes this name, if it comes next, with or without its hyphens.
    pub fn word(&mut self, name: &str) -> bool {
        let mut rest = self.rest;
        for (at, part) in name.split('-').enumerate() {
            let start = if at == 0 { rest } else { rest.trim_start_matches([' ', '-', '_']) };
            let Some(after) = start.strip_prefix(part) else { return false };
            rest = after;
        }
        let ends_in_digit = name.ends_with(|c: char| c.is_ascii_digit());
        let whole = !rest.starts_with(|c: char| if ends_in_digit { c.is_ascii_digit() } else { c.is_alphabetic() });
        if whole {
            self.advance(self.rest.len() - rest.len());
        }
        whole
    }

    pub fn card(&mut self) -> Option<Card> {
        let lettered = self.rest.starts_with(char::is_alphabetic);
        Card::all().take_while(|_| lettered).find(|card| self.word(card.name()))
    }

    pub fn seat(&mut self) -> Option<Seat> {
        Seat::ALL.into_iter().zip(["a", "b", "c", "d"]).find(|(_, letter)| self.word(letter)).map(|(seat, _)| seat)
    }

    pub fn op(&mut self) -> Option<Op> {
        let marks: [&[&str]; 4] = [&["+"], &["-"], &["*", "x"], &["/", ":"]];
        Op::ALL.into_iter().zip(marks).find(|(_, marks)| self.mark(marks)).map(|(op, _)| op)
    }

    /// Takes what announces a result, if it comes next.
    pub fn arrow(&mut self) -> bool {
        self.mark(&["->", "=>", "=", ">"]) || self.word("to")
    }

    pub fn number(&mut self) -> Option<i64> {
        let digits = self.rest.bytes().take_while(u8::is_ascii_digit).count();
        let number = self.rest[..digits].parse::<u32>().ok()?;
        self.advance(digits);
        Some(number.into())
    }

    pub fn skip_separators(&mut self) {
        while self.mark(&[",", ";"]) || self.word("then") || self.word("and") {}
    }

    /// What `take` reads, or an error that shows how such a step is written.
    pub fn need<T>(&mut self, example: Option<&str>, take: impl FnOnce(&mut Self) -> Option<T>) -> Result<T> {
        let rest = self.rest.trim_end();
        take(self).ok_or_else(|| {
            let advice = example.map_or_else(|| EXAMPLE.to_owned(), |example| format!("write it like {example}"));
            Error::Parse(match rest {
                "" => format!("a step is missing or unfinished: {advice}"),
                _ => format!("cannot read {}: {advice}", quoted(rest)),
            })
        })
    }
}
