//! The list of a decision's moves, whichever way they were found.

use std::cell::RefCell;

use super::{
    dice::{Generator, routes},
    keepers::{self, KeeperMoves},
};
use crate::{
    error::{Result, refuse},
    game::{
        Board, Cards, Seat, Seats, State, Step,
        turn::{Key, Landed, NOT_LANDED, Turn},
    },
};

/// One move for each distinct state in which a decision can end.
///
/// It holds the results. The steps that lead to one are worked out only when asked for.
pub struct Moves {
    before: State,
    limit: usize,
    len: usize,
    results: Results,
}

enum Results {
    /// The mover has only dice to spend.
    Dice(Vec<Key>),
    /// The mover holds keepers or is restricted.
    Keepers(Box<KeeperMoves>),
    /// An action card leaves a choice.
    Choices(Vec<Step>),
}

/// What a move leaves behind. [`Moves::state`] makes a whole state of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct End {
    pub board: Board,
    /// The keepers that the mover holds.
    pub hand: Cards,
    pub restricted: Seats,
    pub(super) landed: Landed,
    /// The move's index, if it is the choice that an action card leaves.
    choice: u8,
}

impl End {
    #[inline(always)]
    pub(super) fn new(board: Board, hand: Cards, restricted: Seats, landed: Landed) -> Self {
        Self { board, hand, restricted, landed, choice: 0 }
    }

    #[inline(always)]
    fn of_turn(turn: Turn) -> Self {
        Self::new(turn.board, turn.hand, turn.restricted, turn.landed)
    }

    /// What a move by `mover` has left, if it led to `after`.
    fn of_state(after: &State, mover: Seat) -> Self {
        Self::new(after.board, after.hand(mover), after.restricted, after.landed)
    }

    #[inline(always)]
    fn turn(self) -> Turn {
        let Self { board, hand, restricted, landed, .. } = self;
        Turn { board, hand, restricted, landed, over: true, dice: Default::default(), origins: Default::default() }
    }

    /// Whether the move earns a card.
    #[inline(always)]
    pub fn draws(self) -> bool {
        self.landed != NOT_LANDED
    }

    /// Whether this seat has won.
    #[inline(always)]
    pub fn wins(self, seat: Seat) -> bool {
        self.board.pair(seat).is_finished()
    }
}

/// A place in a list, for reading it in order with [`Moves::next`].
#[derive(Clone, Default)]
pub struct Cursor {
    index: usize,
    in_sets: keepers::PageCursor,
}

impl Cursor {
    /// How many moves have been read.
    #[inline]
    pub fn index(&self) -> usize {
        self.index
    }
}

impl State {
    /// The moves of this decision. Those that spend fewer keepers come first.
    ///
    /// A list longer than `limit` loses all the moves that spend the most keepers, until it fits or none that it has
    /// spends any. If that loses every winning move, one of them is put back at the end.
    #[inline]
    pub fn moves(&self, limit: usize) -> Result<Moves> {
        self.moves_while(limit, || true)
    }

    /// As [`State::moves`], but it asks `keep_going` about every millisecond. A big hand can take seconds.
    #[inline]
    pub fn moves_while(&self, limit: usize, mut keep_going: impl FnMut() -> bool) -> Result<Moves> {
        self.expect("move", "there is nothing to play")?;
        let results = if self.card().is_some() {
            Results::Choices(self.distinct_choices()?)
        } else if self.hand(self.player).is_empty() && !self.restricted.contains(self.player) {
            Results::Dice(self.dice_results())
        } else {
            Results::Keepers(self.keeper_results(limit, &mut keep_going)?)
        };
        let len = match &results {
            Results::Dice(keys) => keys.len(),
            Results::Keepers(sets) => sets.len(),
            Results::Choices(steps) => steps.len(),
        };
        Ok(Moves { before: *self, limit, len, results })
    }

    /// Whether the mover holds enough keepers for [`State::moves`] to take more than about a millisecond.
    #[inline]
    pub fn has_big_hand(&self) -> bool {
        let hand = self.hand(self.player);
        !hand.is_empty() && self.rules.keepers_in(hand).nth(3).is_some()
    }

    fn distinct_choices(&self) -> Result<Vec<Step>> {
        let mut choices: Vec<Step> = Vec::new();
        for step in self.steps()? {
            if choices.iter().all(|&earlier| self.after(earlier) != self.after(step)) {
                choices.push(step);
            }
        }
        Ok(choices)
    }

    #[inline]
    fn dice_results(&self) -> Vec<Key> {
        thread_local! {
            static GENERATOR: RefCell<Generator> = RefCell::default();
        }
        let mut keys = Vec::new();
        GENERATOR.with_borrow_mut(|generator| generator.list(&self.mover(), self.turn(), &mut keys, |key| key));
        keys
    }

    fn keeper_results(&self, limit: usize, keep_going: &mut dyn FnMut() -> bool) -> Result<Box<KeeperMoves>> {
        let mut sets = Box::new(keepers::walk(self, limit, keep_going)?);
        if !sets.is_complete()
            && !sets.has_win()
            && let Some((steps, after)) = self.winning_move()?
        {
            sets.add_win(End::of_state(&after, self.player), steps)?;
        }
        Ok(sets)
    }
}

impl Moves {
    /// The limit that leaves nothing out.
    pub const ALL: usize = usize::MAX;
    /// The most moves that are written out at once, as the rows of an array or the items of a list.
    pub const MAX_ROWS: usize = 20_000_000;

    /// Refuses to write out more than [`Moves::MAX_ROWS`].
    #[inline]
    pub fn check_rows(rows: usize) -> Result<()> {
        if rows > Self::MAX_ROWS {
            let most = Self::MAX_ROWS / 1_000_000;
            refuse!(Argument, "{rows} moves are too many to write out (the most is {most} million); pass a limit=");
        }
        Ok(())
    }

    #[inline]
    pub fn before(&self) -> &State {
        &self.before
    }

    pub fn limit(&self) -> usize {
        self.limit
    }

    /// Whether the list takes much more memory than one without keepers does.
    pub fn is_heavy(&self) -> bool {
        const MOST_LIGHT_BYTES: usize = 8 << 10;
        matches!(&self.results, Results::Keepers(sets) if sets.bytes() > MOST_LIGHT_BYTES)
    }

    /// Whether the limit left nothing out.
    pub fn is_complete(&self) -> bool {
        if let Results::Keepers(sets) = &self.results { sets.is_complete() } else { true }
    }

    #[expect(clippy::len_without_is_empty, reason = "every decision has a move")]
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    /// The result of the move at `index`. To read many, [`Moves::each_end`] is several times as quick.
    #[inline(always)]
    pub fn end(&self, index: usize) -> End {
        match &self.results {
            Results::Dice(keys) => End::of_turn(Turn::unpack(keys[index])),
            Results::Keepers(sets) => sets.get(index),
            Results::Choices(steps) => self.end_of_choice(steps[index], index),
        }
    }

    fn end_of_choice(&self, step: Step, index: usize) -> End {
        End { choice: index as u8, ..End::of_state(&self.before.after(step), self.before.player) }
    }

    /// The result at the cursor, which then goes on to the next.
    #[inline(always)]
    pub fn next(&self, cursor: &mut Cursor) -> Option<End> {
        if cursor.index == self.len {
            return None;
        }
        cursor.index += 1;
        match &self.results {
            Results::Keepers(sets) => sets.next(&mut cursor.in_sets),
            _ => Some(self.end(cursor.index - 1)),
        }
    }

    /// The result of each move.
    #[inline]
    pub fn ends(&self) -> impl ExactSizeIterator<Item = End> {
        let mut cursor = Cursor::default();
        (0..self.len).map(move |_| self.next(&mut cursor).expect("the list is as long as it says"))
    }

    /// Calls `visit` with the result of each move. It is the quickest way to read a list.
    #[inline(always)]
    pub fn each_end(&self, mut visit: impl FnMut(End)) {
        if let Results::Keepers(sets) = &self.results {
            return sets.each(visit);
        }
        for index in 0..self.len {
            visit(self.end(index));
        }
    }

    /// The state after a move of this list.
    #[inline(always)]
    pub fn state(&self, end: End) -> State {
        match &self.results {
            Results::Choices(steps) => self.before.after(steps[usize::from(end.choice)]),
            _ => self.before.with_turn(end.turn()),
        }
    }

    /// The state after the move at `index`.
    #[inline]
    pub fn after(&self, index: usize) -> State {
        self.state(self.end(index))
    }

    /// The state after each move.
    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = State> {
        self.ends().map(|end| self.state(end))
    }

    /// The index of the move that leads to this state.
    pub fn position(&self, after: &State) -> Option<usize> {
        let wanted = End::of_state(after, self.before.player);
        match &self.results {
            Results::Keepers(sets) => sets.position(wanted).filter(|_| self.state(wanted) == *after),
            _ => self.ends().position(|end| end.board == wanted.board && self.state(end) == *after),
        }
    }

    /// One way to play the move at `index`.
    pub fn steps(&self, index: usize) -> Vec<Step> {
        self.steps_to(self.end(index))
    }

    /// One way to play a move of this list.
    pub fn steps_to(&self, end: End) -> Vec<Step> {
        match &self.results {
            Results::Dice(_) => routes::steps(&self.before, end.turn()),
            Results::Keepers(sets) => sets.steps(end),
            Results::Choices(steps) => vec![steps[usize::from(end.choice)]],
        }
    }

    /// Fills `out` with each player's two spaces after each move.
    pub fn write_pawns(&self, out: &mut [i16]) {
        match self.before.players() {
            2 => self.write_rows::<4>(out.as_chunks_mut().0),
            3 => self.write_rows::<6>(out.as_chunks_mut().0),
            _ => self.write_rows::<8>(out.as_chunks_mut().0),
        }
    }

    fn write_rows<const PAWNS: usize>(&self, out: &mut [[i16; PAWNS]]) {
        let pawns = |board: Board| {
            let mut row = [0; PAWNS];
            row.iter_mut().zip(board.numbers()).for_each(|(cell, space)| *cell = space.into());
            row
        };
        match &self.results {
            Results::Dice(keys) => {
                out.iter_mut().zip(keys).for_each(|(row, &key)| *row = pawns(Turn::unpack(key).board))
            }
            Results::Keepers(sets) => sets.write_pawns(out, pawns),
            Results::Choices(_) => out.iter_mut().zip(self.ends()).for_each(|(row, end)| *row = pawns(end.board)),
        }
    }
}
