//! Action ids and observations of one state, and the numbers that a seed decides.

use numpy::{PyArray1, PyArrayMethods};
use primeclimb_core::{
    Error,
    batch::{Observer, Seed, Stream},
    game::{Seat, State},
};
use pyo3::prelude::*;

use crate::{
    arguments,
    classes::{PyState, PyStep},
    errors::{InvalidArgument, OrRaise},
};

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<PyStream>()?;
    module.add_function(wrap_pyfunction!(seed_text, module)?)?;
    module.add_function(wrap_pyfunction!(action_names, module)?)?;
    module.add_function(wrap_pyfunction!(action_id, module)?)?;
    module.add_function(wrap_pyfunction!(action_step, module)?)?;
    module.add_function(wrap_pyfunction!(action_mask, module)?)?;
    module.add_function(wrap_pyfunction!(observation, module)?)?;
    module.add_function(wrap_pyfunction!(observation_parts, module)?)
}

pub fn seed(value: &Bound<'_, PyAny>) -> PyResult<Seed> {
    if let Ok(small) = value.extract::<i64>() {
        return Ok(small.into());
    }
    Ok(Seed { negative: value.lt(0)?, magnitude: value.abs()?.extract()? })
}

pub fn seed_number(py: Python<'_>, seed: Seed) -> PyResult<Bound<'_, PyAny>> {
    let magnitude = seed.magnitude.into_pyobject(py)?.into_any();
    if seed.negative { magnitude.neg() } else { Ok(magnitude) }
}

pub fn seat_at(state: &State, number: i64) -> PyResult<Seat> {
    let players = state.players();
    state.seats().find(|seat| seat.index() as i64 == number).ok_or_else(|| {
        InvalidArgument::new_err(format!("there is no seat {number}: {players} players sit at 0 to {}", players - 1))
    })
}

/// One game's random numbers in [0, 1), for one purpose such as its rolls.
#[pyclass(name = "Stream", module = "primeclimb._core")]
struct PyStream {
    seed: Seed,
    purpose: String,
    stream: Stream,
}

#[pymethods]
impl PyStream {
    #[new]
    #[pyo3(signature = (seed, purpose, used=0))]
    fn new(seed: &Bound<'_, PyAny>, purpose: String, used: u64) -> PyResult<Self> {
        Ok(Self { seed: self::seed(seed)?, purpose, stream: Stream::after(used) })
    }

    fn random(&mut self) -> f64 {
        self.stream.next(self.seed, &self.purpose)
    }

    fn __getnewargs__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, &str, u64)> {
        Ok((seed_number(py, self.seed)?, &self.purpose, self.stream.used()))
    }
}

#[pyfunction]
fn seed_text(seed: &Bound<'_, PyAny>, purpose: &str) -> PyResult<String> {
    Ok(self::seed(seed)?.text(purpose))
}

#[pyfunction]
fn action_names(rules: &Bound<'_, PyAny>) -> PyResult<Vec<String>> {
    Ok(arguments::rules(rules)?.action_names())
}

/// Return the step's action id, which is its index in `actions(rules)`.
#[pyfunction]
fn action_id(step: &Bound<'_, PyAny>) -> PyResult<usize> {
    let played = step.cast::<PyStep>().map_err(|_| arguments::wrong_type("step must be a Step", step))?.get();
    Ok(played.before.action_id(played.step))
}

/// Return the legal step with this id, or raise `IllegalMove`.
///
/// The id may be any kind of integer: Python's, numpy's, torch's or a 0-d array.
#[pyfunction]
fn action_step(state: &Bound<'_, PyAny>, action: &Bound<'_, PyAny>) -> PyResult<PyStep> {
    let before = *arguments::state(state)?;
    Ok(PyStep {
        before,
        step: before.action_step(arguments::integer(action, "an action", Error::Illegal)?).or_raise()?,
    })
}

/// Return an `int8` array with 1 at the id of each legal step, and 0 elsewhere.
#[pyfunction]
fn action_mask<'py>(state: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyArray1<i8>>> {
    let (py, state) = (state.py(), arguments::state(state)?);
    let mask = PyArray1::zeros(py, state.rules().action_count(), false);
    state.legal_ids().mark(mask.readwrite().as_slice_mut()?);
    Ok(mask)
}

/// Return the whole state as a new `float32` vector of numbers from 0 to 1.
///
/// `seat` comes first in it, and then the others in playing order. By default that is the seat to act.
#[pyfunction]
#[pyo3(signature = (state, seat=None))]
fn observation<'py>(
    state: &Bound<'py, PyAny>,
    seat: Option<&Bound<'py, PyAny>>,
) -> PyResult<Bound<'py, PyArray1<f32>>> {
    let (py, state) = (state.py(), arguments::state(state)?);
    let seat =
        seat.map_or(Ok(state.player()), |seat| seat_at(state, arguments::integer(seat, "a seat", Error::Argument)?))?;
    let observer = Observer::new(&state.rules(), state.players());
    let row = PyArray1::zeros(py, observer.width(), false);
    observer.write(state, seat, row.readwrite().as_slice_mut()?);
    Ok(row)
}

#[pyfunction]
fn observation_parts(state: &Bound<'_, PyState>) -> Vec<(&'static str, Vec<usize>)> {
    Observer::new(&state.get().0.rules(), state.get().0.players()).parts().collect()
}
