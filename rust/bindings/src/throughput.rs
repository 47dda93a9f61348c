//! `perft` and `batch.successors`, which generate many moves in one call.

use numpy::{
    IntoPyArray, PyArray1, PyArray3, PyArrayMethods, PyReadonlyArray2, PyReadonlyArray3, PyUntypedArrayMethods,
};
use primeclimb_core::{
    Error,
    batch::{Batch, MAX_ROWS},
};
use pyo3::prelude::*;

use crate::{arguments, errors::OrRaise, interrupt::interruptible};

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("MAX_ROWS", MAX_ROWS)?;
    module.add_function(wrap_pyfunction!(perft, module)?)?;
    module.add_function(wrap_pyfunction!(successors, module)?)
}

/// Count the ways that the next `depth` turns can go, through every roll, move and draw.
///
/// A line that ends in a win counts once. If the state is after a roll, its turn is the first of the `depth`, so the
/// counts after each roll add up to the count before. The depth may be 0 to 10. It lets other threads run, and stops on
/// Ctrl-C.
#[pyfunction]
fn perft(state: &Bound<'_, PyAny>, depth: &Bound<'_, PyAny>) -> PyResult<u64> {
    let (start, depth) = (*arguments::state(state)?, arguments::integer(depth, "the depth", Error::Argument)?);
    interruptible(state.py(), |keep_going| primeclimb_core::movegen::perft(&start, depth, keep_going))
}

type AfterAndOffsets<'py> = (Bound<'py, PyArray3<i16>>, Bound<'py, PyArray1<i64>>);

#[pyfunction]
fn successors<'py>(
    pawns: PyReadonlyArray3<'py, i64>,
    dice: PyReadonlyArray2<'py, i64>,
    rules: &Bound<'py, PyAny>,
    threads: &Bound<'py, PyAny>,
) -> PyResult<AfterAndOffsets<'py>> {
    let (py, players) = (pawns.py(), pawns.shape()[1]);
    let (rules, threads) = (arguments::rules(rules)?, arguments::integer(threads, "threads", Error::Argument)?);
    let batch = Batch { rules, players, pawns: pawns.as_slice()?, dice: dice.as_slice()?, threads };
    let successors = interruptible(py, |keep_going| batch.successors(keep_going))?;
    let offsets = successors.offsets().or_raise()?;
    // numpy asks the system for huge pages, and a Rust allocation does not.
    let shape = (offsets.last().copied(), players, 2);
    let after = py.import("numpy")?.call_method1("empty", (shape, "int16"))?.cast_into::<PyArray3<i16>>()?;
    let mut writable = after.readwrite();
    let out = writable.as_slice_mut()?;
    interruptible(py, |keep_going| successors.write(out, keep_going))?;
    Ok((after, offsets.into_pyarray(py)))
}
