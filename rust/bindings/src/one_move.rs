use primeclimb_core::game::Step;
use pyo3::{prelude::*, pyclass::CompareOp, types::PyTuple};

use crate::{
    classes::{PyMove, PyState},
    values::{self, Reduced, Tuple},
};

#[pymethods]
impl PyMove {
    /// The seat that moves.
    #[getter]
    fn player(&self) -> usize {
        self.state_before().player().index()
    }

    /// `after.pawns`, without the cost of making that state.
    #[getter]
    fn pawns<'py>(&self, py: Python<'py>) -> Tuple<'py> {
        values::pawns(py, self.board_after(), self.state_before().players())
    }

    /// One way to play the move, step by step.
    #[getter]
    fn steps<'py>(&self, py: Python<'py>) -> Tuple<'py> {
        PyTuple::new(py, self.chain())
    }

    /// `((seat, from, to), ...)` for each pawn sent back.
    #[getter]
    fn bumps<'py>(&self, py: Python<'py>) -> Tuple<'py> {
        values::bumps(py, self.chain().iter().flat_map(|link| link.before.bumps(link.step)).collect())
    }

    /// The state in which the move is made.
    #[getter]
    fn before(&self) -> PyState {
        PyState(*self.state_before())
    }

    /// The state after the move. Its `player` is not always a rival, so keep the mover's seat yourself.
    #[getter]
    fn after(&self) -> PyState {
        PyState(self.state_after())
    }

    fn __richcmp__(&self, other: &Bound<'_, Self>, op: CompareOp) -> bool {
        op.matches(self.states().cmp(&other.get().states()))
    }

    fn __hash__(&self) -> u64 {
        values::hash(self.states())
    }

    fn __str__(&self) -> String {
        Step::join(&self.route())
    }

    fn __repr__(&self) -> String {
        format!("<Move {}>", self.__str__())
    }

    fn _repr_html_<'py>(played: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        played.py().import("primeclimb.show._notebook")?.call_method1("move_html", (played,))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        values::reduced(Bound::new(py, self.before())?.as_any(), "move", self.__str__())
    }
}
