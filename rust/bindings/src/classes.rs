//! `State`, `Step`, `Move` and `Moves`, which refer to each other. Their Python methods are in `state` and `moves`.

use primeclimb_core::{
    game::{Board, State, Step},
    movegen::{End, Moves},
};
use pyo3::prelude::*;

use crate::{errors::OrRaise, interrupt::interruptible};

/// A position in any phase of a turn. It is immutable, and can be hashed, compared and pickled.
///
/// It holds no dice to come and no order of the deck. In a notebook it shows itself as a board.
///
/// The constructor makes a position before a roll, or raises `InvalidState`.
///
/// Args:
///     pawns: A pair of spaces for each seat. Leave it out to put `players` seats on Start.
///     rules: The rule set, or its name.
///     players: How many seats there are, from 2 (the default) to 4.
///     player: The seat that is to roll.
///     hands: The names of each seat's keepers.
///     discard: The names of the cards in the discard pile.
///     restricted: The seats that may only subtract or divide on their next turn.
#[pyclass(name = "State", module = "primeclimb", frozen, eq)]
#[derive(PartialEq)]
pub struct PyState(pub State);

/// One die, keeper, magic move or choice. An attribute that has no meaning for its `kind` is `None`.
#[pyclass(name = "Step", module = "primeclimb", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct PyStep {
    pub before: State,
    pub step: Step,
}

impl PyStep {
    /// These steps, played one after another.
    pub fn chain(mut state: State, steps: &[Step]) -> Vec<Self> {
        let link = |&step| {
            let before = state;
            state = before.after(step);
            Self { before, step }
        };
        steps.iter().map(link).collect()
    }
}

/// A whole decision, which runs to the next roll or draw, or to the win.
///
/// Two moves are equal if they join the same two states, whatever their steps. Moves can be hashed, sorted and
/// pickled. A move is legal only in its own `before`.
///
/// A move from a `Moves` keeps that list in memory. `copy.copy(move)` lets go of a big one, as a game's history does.
#[pyclass(name = "Move", module = "primeclimb", frozen)]
pub struct PyMove(Source);

enum Source {
    /// A move from a list, whose state and steps are worked out when they are asked for.
    Listed(Py<PyMoves>, End),
    Spelled(Box<Spelled>),
}

struct Spelled {
    before: State,
    steps: Vec<Step>,
    after: State,
}

impl PyMove {
    #[inline]
    pub fn listed(moves: Py<PyMoves>, index: usize) -> Self {
        let end = moves.get().0.end(index);
        Self::ending(moves, end)
    }

    /// The move of this list that has this result.
    #[inline]
    pub fn ending(moves: Py<PyMoves>, end: End) -> Self {
        Self(Source::Listed(moves, end))
    }

    pub fn spelled(before: State, steps: Vec<Step>, after: State) -> Self {
        Self(Source::Spelled(Box::new(Spelled { before, steps, after })))
    }

    #[inline]
    pub fn state_before(&self) -> &State {
        match &self.0 {
            Source::Listed(moves, _) => moves.get().0.before(),
            Source::Spelled(spelled) => &spelled.before,
        }
    }

    #[inline]
    pub fn state_after(&self) -> State {
        match &self.0 {
            Source::Listed(moves, end) => moves.get().0.state(*end),
            Source::Spelled(spelled) => spelled.after,
        }
    }

    /// The states before and after.
    #[inline]
    pub fn states(&self) -> (State, State) {
        (*self.state_before(), self.state_after())
    }

    #[inline]
    pub fn board_after(&self) -> Board {
        match &self.0 {
            Source::Listed(_, end) => end.board,
            Source::Spelled(spelled) => spelled.after.board(),
        }
    }

    pub fn is_from_heavy_list(&self) -> bool {
        matches!(&self.0, Source::Listed(moves, _) if moves.get().0.is_heavy())
    }

    pub fn route(&self) -> Vec<Step> {
        match &self.0 {
            Source::Listed(moves, end) => moves.get().0.steps_to(*end),
            Source::Spelled(spelled) => spelled.steps.clone(),
        }
    }

    pub fn chain(&self) -> Vec<PyStep> {
        PyStep::chain(*self.state_before(), &self.route())
    }
}

/// A read-only sequence with one move for each state in which a decision can end.
///
/// A slice, an index array or a mask gives a list of moves. `in`, `index` and `count` take a move or its text. To score
/// every move quickly, read the arrays `pawns`, `draws`, `hands` and `restricted`.
///
/// Moves are made only as they are read, so `len`, indexing and `in` work on a list of any length. An array or a slice
/// of more than 20 million moves raises `InvalidArgument`.
///
/// The order is the same in every run. For a mover with keepers or a restriction, moves are compared by these in turn,
/// the smaller first:
///
/// 1. how many keepers they spend;
/// 2. the keepers spent, highest first, where the boxed shifts rank lowest by number, then `sweep`, `restrict`, and the
///    blank shifts by number;
/// 3. the seats that are then restricted, highest first;
/// 4. the rivals' pawns, from the last seat to the first, each high pawn before its low one;
/// 5. whether the mover's low pawn is on a red space without having landed, and then whether the high one is;
/// 6. the mover's high pawn, and then the low one.
#[pyclass(name = "Moves", module = "primeclimb", frozen, sequence)]
pub struct PyMoves(pub Moves);

impl PyMoves {
    #[inline]
    pub fn generate(py: Python<'_>, state: &State, limit: usize) -> PyResult<Self> {
        // Giving up the GIL costs more than a short list does.
        if state.has_big_hand() {
            interruptible(py, |keep_going| state.moves_while(limit, keep_going)).map(Self)
        } else {
            state.moves(limit).or_raise().map(Self)
        }
    }
}
