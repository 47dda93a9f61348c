//! Reading a typed move, and the corrections that follow a real table.

use primeclimb_core::{Error, notation};
use pyo3::{prelude::*, types::PyTuple};

use crate::{
    arguments,
    classes::{PyState, PyStep},
    errors::OrRaise,
    values::Tuple,
};

/// What a text means in a position: the legal steps that it begins with, and why the rest is not played.
#[pyclass(name = "Reading", module = "primeclimb._core", frozen, get_all)]
struct PyReading {
    /// The legal steps that were read. They may be only a part of a move, or none.
    steps: Py<PyTuple>,
    /// The result that the text gives for each step, or `None`. It is not checked, but reading stops after a wrong one.
    claims: Py<PyTuple>,
    /// Why the text's next step cannot follow those, or `None`.
    refusal: Option<Py<PyRefusal>>,
}

/// Why a written step is not played. It prints as a sentence, which may give away the answer to a sum.
#[pyclass(name = "Refusal", module = "primeclimb._core", frozen)]
struct PyRefusal(notation::Refusal);

#[pymethods]
impl PyRefusal {
    /// "choice-due", "finished", "no-pawn", "no-die", "no-keeper", "operation", "restricted", "shift-operation",
    /// "remainder", "past-start", "past-goal", "ambiguous" or "other".
    #[getter]
    fn kind(&self) -> &'static str {
        self.0.reason.name()
    }

    /// The space that the refused sum starts from.
    #[getter]
    fn source(&self) -> Option<i64> {
        self.0.sum.map(|(source, ..)| source)
    }

    /// The refused sum's "+", "-", "*" or "/".
    #[getter]
    fn op(&self) -> Option<char> {
        self.0.sum.map(|(_, op, _)| op.symbol())
    }

    /// The refused sum's second number.
    #[getter]
    fn operand(&self) -> Option<i64> {
        self.0.sum.map(|(.., operand)| operand)
    }

    /// The text of each move that fits, if the kind is "ambiguous".
    #[getter]
    fn choices<'py>(&self, py: Python<'py>) -> Tuple<'py> {
        PyTuple::new(py, &self.0.choices)
    }

    fn __str__(&self) -> &str {
        &self.0.message
    }
}

/// Read a move, or a part of one, and report its claimed results apart from whether it is legal.
#[pyfunction]
fn read_move(state: &Bound<'_, PyState>, text: &Bound<'_, PyAny>) -> PyResult<PyReading> {
    let (py, state, text) = (state.py(), state.get().0, arguments::text(text, "a move's text")?);
    let reading = py.detach(|| state.read_move(&text)).or_raise()?;
    Ok(PyReading {
        steps: PyTuple::new(py, PyStep::chain(state, &reading.steps))?.unbind(),
        claims: PyTuple::new(py, reading.claims)?.unbind(),
        refusal: reading.refusal.map(|refusal| Py::new(py, PyRefusal(refusal))).transpose()?,
    })
}

/// The steps of a move or a part of one. An illegal step or a wrong result raises `IllegalMove`.
#[pyfunction]
fn read_steps(state: &PyState, text: &Bound<'_, PyAny>) -> PyResult<Vec<PyStep>> {
    Ok(PyStep::chain(state.0, &state.0.spell(&arguments::text(text, "a move's text")?).or_raise()?.0))
}

/// `(source, op, operand, claimed)` for one sum with no position, such as `14x3` or `14x3=42`.
#[pyfunction]
fn read_sum(text: &Bound<'_, PyAny>) -> PyResult<(i64, char, i64, Option<i64>)> {
    let (source, op, operand, claimed) = notation::read_sum(&arguments::text(text, "a sum")?).or_raise()?;
    Ok((source, op.symbol(), operand, claimed))
}

/// How many of the text's first characters are about a move in this state.
#[pyfunction]
fn move_length(state: &PyState, text: &Bound<'_, PyAny>) -> PyResult<usize> {
    state.0.move_length(&arguments::text(text, "a move's text")?).or_raise()
}

/// The next seat's turn, without the roll, the move or the draw that is due.
#[pyfunction]
fn skip(state: &PyState) -> PyResult<PyState> {
    state.0.skip().map(PyState).or_raise()
}

/// The state with one of the discards back in the deck, so that it can be drawn now.
#[pyfunction]
fn put_back(state: &PyState, card: &Bound<'_, PyAny>) -> PyResult<PyState> {
    state.0.put_back(arguments::card(card, Error::Illegal)?).map(PyState).or_raise()
}

/// The state with a pawn put on another space. It bumps nobody and earns nothing, but it can win.
#[pyfunction]
fn move_by_hand(
    state: &PyState,
    seat: &Bound<'_, PyAny>,
    source: &Bound<'_, PyAny>,
    target: &Bound<'_, PyAny>,
) -> PyResult<PyState> {
    let number = |value, what| arguments::integer(value, what, Error::Illegal);
    let moved = state.0.move_by_hand(number(seat, "a seat")?, number(source, "a space")?, number(target, "a space")?);
    moved.map(PyState).or_raise()
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<PyReading>()?;
    module.add_class::<PyRefusal>()?;
    module.add_function(wrap_pyfunction!(read_move, module)?)?;
    module.add_function(wrap_pyfunction!(read_steps, module)?)?;
    module.add_function(wrap_pyfunction!(read_sum, module)?)?;
    module.add_function(wrap_pyfunction!(move_length, module)?)?;
    module.add_function(wrap_pyfunction!(skip, module)?)?;
    module.add_function(wrap_pyfunction!(put_back, module)?)?;
    module.add_function(wrap_pyfunction!(move_by_hand, module)?)?;
    Ok(())
}
