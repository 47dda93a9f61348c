//! The moves of many decisions as columns of numbers, and the choice among them that scores make.

use std::{borrow::Borrow, cmp::Ordering, iter, ops::Range};

use super::{Observer, try_collect};
use crate::{
    error::{Error, Result, refuse},
    game::{Cards, Seat, Seats, State, Step},
    movegen::{End, Moves},
};

/// A row for each of some moves, which may come from many games of one rule set and number of players.
///
/// `M` is whatever holds a list of moves. Nothing is stored for each row: the `write_` methods make the arrays.
/// Their seats are in playing order from the mover, and their first index changes fastest (Fortran order), because
/// numpy is several times as quick along long columns as across rows of two. Each expects an array of zeros.
pub struct Options<M> {
    table: State,
    runs: Vec<Run<M>>,
}

/// Consecutive rows that are consecutive moves of one list.
pub struct Run<M> {
    pub game: usize,
    pub list: M,
    /// Which of the list's moves these are.
    pub indices: Range<usize>,
    first_row: usize,
}

/// The row that the scores pick in one game, and its place in that game's list.
pub struct Choice<'a, M> {
    pub game: usize,
    pub row: usize,
    pub list: &'a M,
    pub index: usize,
}

/// A number for each row.
#[derive(Clone, Copy)]
pub enum Scores<'a> {
    Real(&'a [f64]),
    Whole(&'a [i64]),
}

impl<M: Borrow<Moves>> Run<M> {
    #[inline]
    pub fn moves(&self) -> &Moves {
        self.list.borrow()
    }

    #[inline]
    pub fn rows(&self) -> Range<usize> {
        self.first_row..self.first_row + self.indices.len()
    }

    /// The place in the list of the move in `row`.
    #[inline]
    pub fn index(&self, row: usize) -> usize {
        self.indices.start + (row - self.first_row)
    }

    /// Calls `visit` with each row and its move's result. A whole list is streamed, which is much faster.
    #[inline(always)]
    pub fn each_end(&self, mut visit: impl FnMut(usize, End)) {
        let (moves, mut row) = (self.moves(), self.first_row);
        let visit = |end| {
            visit(row, end);
            row += 1;
        };
        if self.indices.len() == moves.len() {
            moves.each_end(visit);
        } else {
            self.indices.clone().map(|index| moves.end(index)).for_each(visit);
        }
    }

    /// Calls `visit` with each stretch of rows in which `part` of the result is the same.
    #[inline(always)]
    fn each_stretch<T: Copy + PartialEq>(&self, part: impl Fn(End) -> T, mut visit: impl FnMut(Range<usize>, T)) {
        let (mut first, mut value) = (self.first_row, part(self.moves().end(self.indices.start)));
        self.each_end(|row, end| {
            if part(end) != value {
                visit(first..row, value);
                (first, value) = (row, part(end));
            }
        });
        visit(first..self.rows().end, value);
    }

    /// The seats in playing order from the mover.
    fn seats(&self) -> impl Iterator<Item = Seat> {
        let before = self.moves().before();
        before.seats_from(before.player())
    }
}

impl<M: Borrow<Moves>> Choice<'_, M> {
    pub fn moves(&self) -> &Moves {
        self.list.borrow()
    }
}

impl<M: Borrow<Moves>> Options<M> {
    /// No rows yet. They will have the rules and the number of players of `table`.
    pub fn new(table: State) -> Self {
        Self { table, runs: Vec::new() }
    }

    /// Adds a row for each move in a game's list.
    pub fn push(&mut self, game: usize, list: M) {
        self.runs.push(Run { game, indices: 0..list.borrow().len(), list, first_row: self.len() });
    }

    /// These ranges of rows, in this order. `share` makes another handle to a list.
    pub fn select(&self, ranges: impl Iterator<Item = Range<usize>>, share: impl Fn(&M) -> M) -> Result<Self> {
        let mut picked = Self::new(self.table);
        for mut rows in ranges {
            while !rows.is_empty() {
                let run = self.run_of(rows.start);
                let end = rows.end.min(run.rows().end);
                let (indices, first_row) = (run.index(rows.start)..run.index(end), picked.len());
                match picked.runs.last_mut() {
                    Some(last) if last.game == run.game && last.indices.end == indices.start => {
                        last.indices.end = indices.end;
                    }
                    _ => {
                        picked.runs.try_reserve(1)?;
                        picked.runs.push(Run { game: run.game, list: share(&run.list), indices, first_row });
                    }
                }
                rows.start = end;
            }
        }
        Ok(picked)
    }

    /// A state with the rules and the number of players of every row.
    pub fn table(&self) -> &State {
        &self.table
    }

    pub fn len(&self) -> usize {
        self.runs.last().map_or(0, |run| run.rows().end)
    }

    pub fn is_empty(&self) -> bool {
        self.runs.is_empty()
    }

    pub fn runs(&self) -> &[Run<M>] {
        &self.runs
    }

    pub fn run_of(&self, row: usize) -> &Run<M> {
        &self.runs[self.runs.partition_point(|run| run.rows().end <= row)]
    }

    /// For each row, its list and its place there.
    pub fn iter(&self) -> impl Iterator<Item = (&Moves, usize)> {
        self.runs.iter().flat_map(|run| run.indices.clone().map(move |index| (run.moves(), index)))
    }

    /// Fills `(rows, players, 2)`.
    pub fn write_pawns(&self, out: &mut [i16]) -> Result<()> {
        let (rows, players) = (self.len(), self.table.players());
        let mut boards = try_collect(iter::repeat_n(0, rows))?;
        for run in &self.runs {
            // A board has 16 bits for each seat. Rotating the seats' bits puts the mover first.
            let (earlier, all) = (16 * run.moves().before().player().index() as u32, 16 * players as u32);
            let seated = u64::MAX >> (64 - all);
            let rotated = |board: u64| (board & seated) >> earlier | board.unbounded_shl(all - earlier);
            run.each_end(|row, end| boards[row] = rotated(end.board.0));
        }
        for (at, column) in out.chunks_exact_mut(rows.max(1)).enumerate() {
            let shift = 16 * (at % players) + 8 * (at / players);
            column.iter_mut().zip(&boards).for_each(|(cell, board)| *cell = i16::from((board >> shift) as u8));
        }
        Ok(())
    }

    /// Fills `(rows, players, keepers)`.
    pub fn write_hands(&self, out: &mut [i8]) {
        let (len, players, keepers) = (self.len(), self.table.players(), self.table.rules().keepers_by_name());
        let mut write = |place: usize, rows: Range<usize>, hand: Cards| {
            for (at, kind) in keepers.iter().enumerate().filter(|(_, kind)| hand.contains(kind.slot)) {
                out[(at * players + place) * len..][rows.clone()].fill(hand.count(kind.slot) as i8);
            }
        };
        for run in &self.runs {
            let (moves, before) = (run.moves(), run.moves().before());
            for (place, seat) in run.seats().enumerate() {
                // Only a card's choice can add to a hand, or take from a rival's.
                match (before.card(), before.hand(seat)) {
                    (Some(_), _) => run.each_end(|row, end| write(place, row..row + 1, moves.state(end).hand(seat))),
                    (None, held) if held.is_empty() => {}
                    (None, _) if place == 0 => run.each_stretch(|end| end.hand, |rows, hand| write(0, rows, hand)),
                    (None, held) => write(place, run.rows(), held),
                }
            }
        }
    }

    /// Fills `(rows, players)`.
    pub fn write_restricted(&self, out: &mut [bool]) {
        for run in &self.runs {
            let write = |rows: Range<usize>, restricted: Seats| {
                for (place, _) in run.seats().enumerate().filter(|&(_, seat)| restricted.contains(seat)) {
                    out[place * self.len()..][rows.clone()].fill(true);
                }
            };
            run.each_stretch(|end| end.restricted, write);
        }
    }

    /// Fills `(rows,)`.
    pub fn write_draws(&self, out: &mut [bool]) {
        self.runs.iter().for_each(|run| run.each_end(|row, end| out[row] = end.draws()));
    }

    /// Fills `(rows,)`.
    pub fn write_games(&self, out: &mut [i64]) {
        self.runs.iter().for_each(|run| out[run.rows()].fill(run.game as i64));
    }

    /// Fills `(rows, observer.width())`, row after row, with what the mover sees after each move.
    pub fn write_observations(
        &self,
        observer: &Observer,
        out: &mut [f32],
        mut keep_going: impl FnMut() -> bool,
    ) -> Result<()> {
        let (width, mut wanted) = (observer.width(), true);
        for run in &self.runs {
            let moves = run.moves();
            run.each_end(|row, end| {
                wanted = wanted && (row % 1024 != 1023 || keep_going());
                if wanted {
                    observer.write(&moves.state(end), moves.before().player(), &mut out[row * width..][..width]);
                }
            });
        }
        if wanted { Ok(()) } else { Err(Error::Interrupted) }
    }

    /// The choice in each game, in the order of the games: the row that is highest by the first scores, then by the
    /// next, and the first of equals.
    pub fn best(&self, scores: &[Scores]) -> Result<Vec<Choice<'_, M>>> {
        if scores.is_empty() {
            refuse!(Argument, "the scores are an empty tuple")
        }
        if let Some(row) = scores.iter().find_map(|scores| scores.first_nan()) {
            let run = self.run_of(row);
            refuse!(Argument, "the score of the move {} is NaN", Step::join(&run.moves().steps(run.index(row))));
        }
        let mut choices = try_collect(self.runs.iter().map(|run| {
            let row = best_row(scores, run.rows());
            Choice { game: run.game, row, list: &run.list, index: run.index(row) }
        }))?;
        // After `select`, a game may have several runs, in any order.
        choices.sort_unstable_by_key(|choice| (choice.game, choice.row));
        choices.dedup_by(|next, kept| {
            if next.game == kept.game && beats(scores, next.row, kept.row) {
                std::mem::swap(next, kept);
            }
            next.game == kept.game
        });
        Ok(choices)
    }
}

impl Scores<'_> {
    fn first_nan(self) -> Option<usize> {
        let Self::Real(scores) = self else { return None };
        // A fold has no early exit, so the compiler can vectorise it.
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

/// Whether `row` is higher than `other` by the first of these scores in which they differ.
#[inline]
fn beats(scores: &[Scores], row: usize, other: usize) -> bool {
    scores.iter().map(|scores| scores.order(row, other)).find(|order| order.is_ne()) == Some(Ordering::Greater)
}

/// The best of these rows.
fn best_row(scores: &[Scores], rows: Range<usize>) -> usize {
    match scores {
        [] => rows.start,
        [Scores::Real(first), tie_breaks @ ..] => highest(first, tie_breaks, rows),
        [Scores::Whole(first), tie_breaks @ ..] => highest(first, tie_breaks, rows),
    }
}

/// Finding the top score before its row is faster, since that loop has no branch to mispredict.
#[inline]
fn highest<T: Copy + PartialOrd>(scores: &[T], tie_breaks: &[Scores], rows: Range<usize>) -> usize {
    let own = &scores[rows.clone()];
    let (bottom, top) = own.iter().fold((own[0], own[0]), |(bottom, top), &score| {
        (if score < bottom { score } else { bottom }, if score > top { score } else { top })
    });
    // This is the usual case for a first column that says whether the move wins.
    if bottom == top {
        return best_row(tie_breaks, rows);
    }
    let tied = rows.zip(own).filter(|&(_, &score)| score == top).map(|(row, _)| row);
    tied.reduce(|best, row| if beats(tie_breaks, row, best) { row } else { best }).expect("some score is the top")
}
