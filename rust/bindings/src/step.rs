use primeclimb_core::game::{Space, Step};
use pyo3::{prelude::*, types::PyTuple};

use crate::{
    classes::{PyState, PyStep},
    values::{self, Reduced, Tuple},
};

#[pymethods]
impl PyStep {
    /// "die", "shift", "sweep", "restrict", "magic", "end", or the name of an action card.
    #[getter]
    fn kind(&self) -> &'static str {
        self.step.kind()
    }

    /// The seat that takes the step.
    #[getter]
    fn player(&self) -> usize {
        self.before.player().index()
    }

    /// The space of the pawn that the step picks.
    #[getter]
    fn source(&self) -> Option<u8> {
        self.step.source().map(Space::get)
    }

    /// "+", "-", "*" or "/", for a die or a `shift`.
    #[getter]
    fn op(&self) -> Option<char> {
        self.step.arithmetic().map(|(op, _)| op.symbol())
    }

    /// The number of the die or the `shift`.
    #[getter]
    fn operand(&self) -> Option<u8> {
        self.step.arithmetic().map(|(_, number)| number)
    }

    /// Which magic move it is: "next-red" or "double".
    #[getter]
    fn magic(&self) -> Option<&'static str> {
        matches!(self.step, Step::Magic { .. }).then(|| if self.step.doubles() { "double" } else { "next-red" })
    }

    /// Where the pawn goes.
    #[getter]
    fn target(&self) -> Option<u8> {
        self.step.target().map(Space::get)
    }

    /// The rival that the step names, or the owners of the pawns that it picks.
    #[getter]
    fn seats<'py>(&self, py: Python<'py>) -> Tuple<'py> {
        PyTuple::new(py, self.step.seats().into_iter().map(|seat| seat.index()))
    }

    /// The keeper that the step spends or steals.
    #[getter]
    fn card(&self) -> Option<&'static str> {
        self.step.keeper().map(|card| card.name())
    }

    /// `((seat, from, to), ...)` for each pawn sent back.
    #[getter]
    fn bumps<'py>(&self, py: Python<'py>) -> Tuple<'py> {
        values::bumps(py, self.before.bumps(self.step))
    }

    /// The state in which the step is taken.
    #[getter(before)]
    fn before_state(&self) -> PyState {
        PyState(self.before)
    }

    /// The state after the step.
    #[getter]
    fn after(&self) -> PyState {
        PyState(self.before.after(self.step))
    }

    fn __str__(&self) -> String {
        self.step.to_string()
    }

    fn __repr__(&self) -> String {
        format!("<Step {}>", self.step)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        values::reduced(Bound::new(py, self.before_state())?.as_any(), "step", self.__str__())
    }
}
