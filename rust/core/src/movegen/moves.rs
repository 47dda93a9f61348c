use std::{cell::RefCell, iter, sync::OnceLock};

use super::{
    generator::{Generator, Walk, Watcher},
    rounds::MAX_POSITIONS,
};
use crate::error::{Error, Result, refuse};
use crate::game::{
    Board, Cards, Seat, Seats, State, Step,
    turn::{Key, Landed, NOT_LANDED, Turn},
};

thread_local! {
    static GENERATOR: RefCell<Generator> = RefCell::default();
}

/// One move for each distinct state in which a decision can end.
///
/// It holds the resulting positions. The steps that lead to them are worked out only when asked for.
pub struct Moves {
    before: State,
    limit: usize,
    complete: bool,
    ends: Ends,
}

/// What a move leaves behind. [`Moves::state`] makes a whole state of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct End {
    pub board: Board,
    /// The keepers that the mover still holds.
    pub hand: Cards,
    pub restricted: Seats,
    landed: Landed,
    index: usize,
}

impl End {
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

enum Ends {
    Turns(Vec<Key>, OnceLock<Box<Trail>>),
    Choices(Vec<Step>),
}

/// The positions in the middle of a move, and the one from which each position was first reached.
#[derive(Default)]
struct Trail {
    midway: Vec<Key>,
    midway_parents: Vec<u32>,
    ends: Vec<Key>,
    end_parents: Vec<u32>,
}

impl State {
    /// A list longer than `limit` loses the moves with the most keepers, until it fits or has no keeper left to lose.
    #[inline]
    pub fn moves(&self, limit: usize) -> Result<Moves> {
        GENERATOR.with_borrow_mut(|generator| self.list(generator, limit, &mut ()))
    }

    /// As [`State::moves`], for a list that may take seconds. It has its own scratch space, and frees it.
    pub fn moves_while(&self, limit: usize, keep_going: impl FnMut() -> bool) -> Result<Moves> {
        self.list(&mut Generator::default(), limit, &mut Patience(keep_going))
    }

    #[inline(always)]
    fn list(&self, generator: &mut Generator, limit: usize, watcher: &mut impl Watcher) -> Result<Moves> {
        self.expect("move", "there is nothing to play")?;
        if let Some(card) = self.card() {
            let mut choices: Vec<Step> = Vec::new();
            for step in self.choices(card) {
                if choices.iter().all(|&earlier| self.after(earlier) != self.after(step)) {
                    choices.push(step);
                }
            }
            return Ok(Moves { before: *self, limit, complete: true, ends: Ends::Choices(choices) });
        }
        let (mover, start) = (self.mover(), self.turn());
        let complete = match generator.walk(&mover, start, limit, watcher) {
            Walk::Complete => true,
            Walk::Limited => false,
            Walk::TooBig => {
                refuse!(Argument, "this hand passes through over {MAX_POSITIONS} positions; lower the limit")
            }
            Walk::Stopped => return Err(Error::Interrupted),
        };
        let mut keys = Vec::with_capacity(generator.len());
        generator.collect(&mover, start, &mut keys, |key| key);
        let ends = Ends::Turns(keys, OnceLock::new());
        Ok(Moves { before: *self, limit, complete, ends })
    }
}

struct Patience<F>(F);

impl<F: FnMut() -> bool> Watcher for Patience<F> {
    fn keep_going(&mut self) -> bool {
        self.0()
    }
}

impl Moves {
    /// The limit that leaves nothing out.
    pub const ALL: usize = usize::MAX;
    /// The most moves that an array or a list may hold.
    pub const MAX_ROWS: usize = 20_000_000;
    pub const DEFAULT_LIMIT: usize = 50_000; // TEMPORARY

    /// Refuses to make an array or a list of too many moves.
    pub fn check_rows(rows: usize) -> Result<()> {
        if rows > Self::MAX_ROWS {
            refuse!(Argument, "{rows} moves are too many to write out (the most is {}); pass limit=", Self::MAX_ROWS);
        }
        Ok(())
    }

    #[inline]
    pub fn end(&self, index: usize) -> End {
        let landed = match &self.ends {
            Ends::Turns(keys, _) => Turn::unpack(keys[index]).landed,
            Ends::Choices(_) => NOT_LANDED,
        };
        End { board: self.board(index), hand: self.hand(index), restricted: self.restricted(index), landed, index }
    }

    pub fn ends(&self) -> impl ExactSizeIterator<Item = End> {
        (0..self.len()).map(|index| self.end(index))
    }

    #[inline(always)]
    pub fn each_end(&self, visit: impl FnMut(End)) {
        self.ends().for_each(visit);
    }

    #[inline]
    pub fn state(&self, end: End) -> State {
        self.after(end.index)
    }

    pub fn position(&self, after: &State) -> Option<usize> {
        self.iter().position(|each| each == *after)
    }

    pub fn before(&self) -> &State {
        &self.before
    }

    pub fn limit(&self) -> usize {
        self.limit
    }

    /// Whether the limit left nothing out.
    pub fn is_complete(&self) -> bool {
        self.complete
    }

    #[expect(clippy::len_without_is_empty, reason = "every decision has a move")]
    #[inline]
    pub fn len(&self) -> usize {
        match &self.ends {
            Ends::Turns(keys, _) => keys.len(),
            Ends::Choices(steps) => steps.len(),
        }
    }

    /// The state after the move at `index`.
    #[inline]
    pub fn after(&self, index: usize) -> State {
        match &self.ends {
            Ends::Turns(keys, _) => self.before.with_turn(Turn::unpack(keys[index])),
            Ends::Choices(steps) => self.before.after(steps[index]),
        }
    }

    /// The board after the move at `index`.
    #[inline]
    pub fn board(&self, index: usize) -> Board {
        match &self.ends {
            Ends::Turns(keys, _) => Turn::unpack(keys[index]).board,
            Ends::Choices(_) => self.after(index).board(),
        }
    }

    /// Fills `out` with each player's two spaces after each move.
    pub fn write_pawns(&self, out: &mut [i16]) {
        match self.before.players() {
            2 => self.write_rows::<4>(out),
            3 => self.write_rows::<6>(out),
            _ => self.write_rows::<8>(out),
        }
    }

    fn write_rows<const PAWNS: usize>(&self, out: &mut [i16]) {
        for (index, row) in out.as_chunks_mut::<PAWNS>().0.iter_mut().enumerate() {
            let numbers = self.board(index).numbers();
            *row = std::array::from_fn(|pawn| numbers[pawn].into());
        }
    }

    /// The keepers that the mover holds after the move at `index`.
    #[inline]
    pub fn hand(&self, index: usize) -> Cards {
        match &self.ends {
            Ends::Turns(keys, _) => Turn::unpack(keys[index]).hand,
            Ends::Choices(_) => self.after(index).hand(self.before.player()),
        }
    }

    /// Whether the move at `index` earns a card.
    #[inline]
    pub fn draws(&self, index: usize) -> bool {
        matches!(&self.ends, Ends::Turns(keys, _) if Turn::unpack(keys[index]).landed != NOT_LANDED)
    }

    /// The seats that are restricted after the move at `index`.
    #[inline]
    pub fn restricted(&self, index: usize) -> Seats {
        match &self.ends {
            Ends::Turns(keys, _) => Turn::unpack(keys[index]).restricted,
            Ends::Choices(_) => self.before.restricted(),
        }
    }

    /// The state after each move.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = State> {
        (0..self.len()).map(|index| self.after(index))
    }

    /// One way to play the move at `index`.
    pub fn steps(&self, index: usize) -> Vec<Step> {
        let (keys, trail) = match &self.ends {
            Ends::Turns(keys, trail) => (keys, trail.get_or_init(|| self.quick_trail())),
            Ends::Choices(steps) => return vec![steps[index]],
        };
        let parent = |&at: &u32| (at != 0).then(|| trail.midway_parents[at as usize]);
        // A quiet walk finds the same ends in another order.
        let same_place = Some(index).filter(|&at| trail.ends[at] == keys[index]);
        let end = same_place.or_else(|| trail.ends.iter().position(|&end| end == keys[index]));
        let ancestors =
            iter::successors(end.map(|end| trail.end_parents[end]), parent).map(|at| trail.midway[at as usize]);
        let path: Vec<_> =
            iter::once(keys[index]).chain(ancestors).map(|key| self.before.with_turn(Turn::unpack(key))).collect();
        let link = |two: &[State]| two[1].steps().into_iter().flatten().find(|&step| two[1].after(step) == two[0]);
        path.windows(2).rev().map(|two| link(two).expect("a step joins each position to its parent")).collect()
    }

    /// Does the work of the first call to [`Moves::steps`], for a list from [`State::moves_while`].
    pub fn trace_while(&self, mut keep_going: impl FnMut() -> bool) -> Result<()> {
        if let Ends::Turns(_, trail) = &self.ends
            && trail.get().is_none()
        {
            let found = self.retrace(&mut Generator::default(), &mut keep_going).ok_or(Error::Interrupted)?;
            trail.get_or_init(|| found);
        }
        Ok(())
    }

    fn quick_trail(&self) -> Box<Trail> {
        GENERATOR.with_borrow_mut(|generator| self.retrace(generator, &mut || true)).expect("nothing stops this walk")
    }

    /// Walks again, this time remembering the way, unless it is stopped.
    fn retrace(&self, generator: &mut Generator, keep_going: &mut dyn FnMut() -> bool) -> Option<Box<Trail>> {
        let mut tracer = Tracer { trail: Trail::default(), keep_going };
        let (mover, start) = (self.before.mover(), self.before.turn());
        if generator.walk(&mover, start, self.limit, &mut tracer) == Walk::Stopped {
            return None;
        }
        let mut trail = Trail { midway: generator.midway(&mover), ..tracer.trail };
        generator.collect(&mover, start, &mut trail.ends, |key| key);
        Some(Box::new(trail))
    }
}

struct Tracer<'a> {
    trail: Trail,
    keep_going: &'a mut dyn FnMut() -> bool,
}

impl Watcher for Tracer<'_> {
    const SEES_ALL: bool = true;

    fn expanded(&mut self, parent: usize, midway: usize, ends: usize) {
        let trail = &mut self.trail;
        trail.midway_parents.resize(midway, parent as u32);
        trail.end_parents.resize(ends, parent as u32);
    }

    fn keep_going(&mut self) -> bool {
        (self.keep_going)()
    }
}
