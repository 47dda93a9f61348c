//! The four classes that name each other. Each has its Python methods in a file of its own.

use primeclimb_core::{
    game::{State, Step},
    movegen::Moves,
};
use pyo3::prelude::*;

use crate::{errors::OrRaise, interrupt::interruptible};

/// A position, immutable, in any phase of a turn.
///
/// The constructor makes one before a roll. `pawns` has a pair of spaces for each seat; without it,
/// `players` stand on Start. `hands` has the keepers of each seat, and `restricted` lists seats.
#[pyclass(name = "State", module = "primeclimb", frozen, eq)]
#[derive(PartialEq)]
pub struct PyState(pub State);

/// One die, keeper, magic move or choice.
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

/// A whole decision, up to the next roll or draw. Equality looks at `before` and `after`, not the steps.
#[pyclass(name = "Move", module = "primeclimb", frozen)]
pub struct PyMove(Source);

enum Source {
    Listed(Py<PyMoves>, usize),
    Spelled(Box<(State, Vec<Step>, State)>),
}

impl PyMove {
    #[inline]
    pub fn listed(moves: Py<PyMoves>, index: usize) -> Self {
        Self(Source::Listed(moves, index))
    }

    pub fn spelled(before: State, steps: Vec<Step>, after: State) -> Self {
        Self(Source::Spelled(Box::new((before, steps, after))))
    }

    /// The states before and after.
    #[inline]
    pub fn states(&self) -> (State, State) {
        match &self.0 {
            Source::Listed(moves, index) => (*moves.get().0.before(), moves.get().0.after(*index)),
            Source::Spelled(spelled) => (spelled.0, spelled.2),
        }
    }

    pub fn route(&self, py: Python<'_>) -> PyResult<Vec<Step>> {
        match &self.0 {
            Source::Listed(moves, index) => moves.get().steps(py, *index),
            Source::Spelled(spelled) => Ok(spelled.1.clone()),
        }
    }

    pub fn chain(&self, py: Python<'_>) -> PyResult<Vec<PyStep>> {
        Ok(PyStep::chain(self.states().0, &self.route(py)?))
    }
}

/// A read-only sequence with one move for each distinct state in which a decision can end.
#[pyclass(name = "Moves", module = "primeclimb", frozen, sequence)]
pub struct PyMoves(pub Moves);

impl PyMoves {
    #[inline]
    pub fn generate(py: Python<'_>, state: &State, limit: usize) -> PyResult<Self> {
        // Only keepers make a list long enough to be worth giving up the GIL, or watching for Ctrl-C.
        if state.hand(state.player()).is_empty() {
            state.moves(limit).or_raise().map(Self)
        } else if limit <= Moves::DEFAULT_LIMIT {
            py.detach(|| state.moves(limit)).or_raise().map(Self)
        } else {
            interruptible(py, |keep_going| state.moves_while(limit, keep_going)).map(Self)
        }
    }

    pub fn steps(&self, py: Python<'_>, index: usize) -> PyResult<Vec<Step>> {
        if self.0.len() > Moves::DEFAULT_LIMIT {
            interruptible(py, |keep_going| self.0.trace_while(keep_going))?;
        }
        Ok(self.0.steps(index))
    }
}
