//! The moves of many decisions as columns of numbers, and the choice among them that scores make.

use std::{cmp::Ordering, ops::Range};

use crate::{
    error::{Result, refuse},
    game::{Cards, Seat, State},
    movegen::Moves,
};

/// A row for each move of some decisions of one game's rules, with seats in playing order from the mover.
///
/// Its arrays are written a column at a time, first index fastest. numpy is several times as quick along such
/// long columns as across rows of two.
#[derive(Clone, Copy)]
pub struct Options<'a>(pub &'a [Moves]);

/// A number for each option.
#[derive(Clone, Copy)]
pub enum Scores<'a> {
    Real(&'a [f64]),
    Whole(&'a [i64]),
}

impl Options<'_> {
    pub fn rows(self) -> usize {
        self.0.iter().map(Moves::len).sum()
    }

    /// Fills `(rows, players, 2)`.
    pub fn write_pawns(self, players: usize, out: &mut [i16]) {
        let mut boards = Vec::with_capacity(out.len() / (2 * players));
        for moves in self.0 {
            // A board has 16 bits for each seat, and those of the seats before the mover go to the end.
            let (before, table) = (16 * moves.before().player().index() as u32, 16 * players as u32);
            let seated = u64::MAX >> (64 - table);
            let turned = |board: u64| (board & seated) >> before | board.unbounded_shl(table - before);
            boards.extend((0..moves.len()).map(|index| turned(moves.board(index).0)));
        }
        for (at, column) in columns(out, 2 * players).enumerate() {
            let shift = 16 * (at % players) + 8 * (at / players);
            column.iter_mut().zip(&boards).for_each(|(cell, board)| *cell = i16::from((board >> shift) as u8));
        }
    }

    /// Fills `(rows, players, keepers)`.
    pub fn write_hands(self, out: &mut [i8]) {
        let Some(first) = self.0.first().map(Moves::before) else { return };
        let (players, keepers) = (first.players(), first.rules().keepers_by_name());
        let hands: Vec<_> = (0..players).map(|place| self.hands(place)).collect();
        for (at, column) in columns(out, players * keepers.len()).enumerate() {
            let slot = keepers[at / players].slot;
            column.iter_mut().zip(&hands[at % players]).for_each(|(cell, hand)| *cell = hand.count(slot) as i8);
        }
    }

    fn hands(self, place: usize) -> Vec<Cards> {
        let mut hands = Vec::with_capacity(self.rows());
        for moves in self.0 {
            let (before, seat) = (moves.before(), seat_at(moves.before(), place));
            if place == 0 {
                hands.extend((0..moves.len()).map(|index| moves.hand(index)));
            } else if before.card().is_some() {
                hands.extend(moves.iter().map(|after| after.hand(seat)));
            } else {
                hands.resize(hands.len() + moves.len(), before.hand(seat));
            }
        }
        hands
    }

    /// Fills `(rows, players)`.
    pub fn write_restricted(self, players: usize, out: &mut [bool]) {
        for (place, column) in columns(out, players).enumerate() {
            self.fill(column, |moves| {
                let seat = seat_at(moves.before(), place);
                move |index| moves.restricted(index).contains(seat)
            });
        }
    }

    /// Fills `(rows,)`.
    pub fn write_draws(self, out: &mut [bool]) {
        self.fill(out, |moves| |index| moves.draws(index));
    }

    fn fill<'a, Cell: Fn(usize) -> bool>(self, column: &mut [bool], cells_of: impl Fn(&'a Moves) -> Cell)
    where
        Self: 'a,
    {
        for (moves, rows) in self.0.iter().zip(self.spans()) {
            let cell = cells_of(moves);
            column[rows].iter_mut().enumerate().for_each(|(index, out)| *out = cell(index));
        }
    }

    /// The rows of each decision.
    pub fn spans(self) -> impl Iterator<Item = Range<usize>> {
        self.0.iter().scan(0, |end, moves| Some(std::mem::replace(end, *end + moves.len())..*end))
    }

    /// The row that each decision picks: the highest by the first scores, then by the next, and the first of equals.
    pub fn best(self, scores: &[Scores]) -> Result<Vec<usize>> {
        let Some((first, tie_breaks)) = scores.split_first() else {
            refuse!(Argument, "the scores are an empty tuple")
        };
        if let Some(row) = scores.iter().find_map(|scores| scores.first_nan()) {
            let (moves, rows) = self.0.iter().zip(self.spans()).find(|(_, rows)| rows.contains(&row)).expect("a row");
            let steps = crate::game::Step::join(&moves.steps(row - rows.start));
            refuse!(Argument, "the score of the move {steps} is NaN");
        }
        let wins_tie = |row, best| {
            tie_breaks.iter().map(|scores| scores.order(row, best)).find(|order| order.is_ne())
                == Some(Ordering::Greater)
        };
        let best = |rows| match first {
            Scores::Real(scores) => highest(scores, rows, wins_tie),
            Scores::Whole(scores) => highest(scores, rows, wins_tie),
        };
        Ok(self.spans().map(best).collect())
    }
}

impl Scores<'_> {
    fn first_nan(self) -> Option<usize> {
        let Self::Real(scores) = self else { return None };
        // A fold has no early exit, and so is vectorised.
        let found = scores.iter().fold(false, |found, score| found | score.is_nan());
        found.then(|| scores.iter().position(|score| score.is_nan())).flatten()
    }

    #[inline]
    fn order(self, a: usize, b: usize) -> Ordering {
        match self {
            Self::Real(scores) => scores[a].partial_cmp(&scores[b]).unwrap_or(Ordering::Equal),
            Self::Whole(scores) => scores[a].cmp(&scores[b]),
        }
    }
}

/// The top score is found first, which takes no branch that a processor could guess wrong.
#[inline]
fn highest<T: Copy + PartialOrd>(scores: &[T], rows: Range<usize>, wins_tie: impl Fn(usize, usize) -> bool) -> usize {
    let own = &scores[rows.clone()];
    let top = own.iter().fold(own[0], |top, &score| if score > top { score } else { top });
    let tied = rows.zip(own).filter(|&(_, &score)| score == top).map(|(row, _)| row);
    tied.reduce(|best, row| if wins_tie(row, best) { row } else { best }).expect("some score is the top")
}

fn columns<T>(out: &mut [T], count: usize) -> impl Iterator<Item = &mut [T]> {
    out.chunks_exact_mut((out.len() / count.max(1)).max(1))
}

fn seat_at(state: &State, place: usize) -> Seat {
    Seat::ALL[(state.player().index() + place) % state.players()]
}
