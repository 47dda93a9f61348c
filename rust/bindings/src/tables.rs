//! The solvers and the table file, for `primeclimb.tables`.

use std::time::Instant;

use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1, PyReadwriteArray2};
use primeclimb_core::{
    Error,
    solve::{self, Format, Progress, Request, TableFile},
};
use pyo3::prelude::*;

use crate::{arguments, errors::OrRaise, interrupt::PATIENCE};

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(expected_turns, module)?)?;
    module.add_function(wrap_pyfunction!(solve_into, module)?)?;
    module.add_function(wrap_pyfunction!(table_format, module)?)?;
    module.add_function(wrap_pyfunction!(table_rules, module)?)?;
    module.add_function(wrap_pyfunction!(table_header, module)?)?;
    module.add_function(wrap_pyfunction!(parse_table, module)?)
}

#[pyfunction]
fn expected_turns<'py>(rules: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyArray1<f64>>> {
    let (py, rules) = (rules.py(), arguments::rules(rules)?);
    Ok(py.detach(|| solve::expected_turns(rules)).or_raise()?.into_pyarray(py))
}

#[pyfunction]
fn solve_into(
    mut table: PyReadwriteArray2<'_, f32>,
    rules: &Bound<'_, PyAny>,
    threads: Option<&Bound<'_, PyAny>>,
    tolerance: f64,
    watch: Py<PyAny>,
) -> PyResult<f64> {
    let (py, rules) = (rules.py(), arguments::rules(rules)?);
    let threads = threads.map(|threads| arguments::integer(threads, "threads", Error::Argument)).transpose()?;
    let table = table.as_slice_mut()?;
    let (mut watched, mut sweeps, mut checked) = (Ok(()), 0, Instant::now());
    let mut keep_going = |progress: Progress| {
        if progress.sweeps > sweeps || checked.elapsed() > PATIENCE {
            let report = |py: Python<'_>| {
                py.check_signals()?;
                watch.call1(py, (progress.sweeps, progress.residual)).map(drop)
            };
            watched = Python::try_attach(report).unwrap_or(Ok(()));
            (sweeps, checked) = (progress.sweeps, Instant::now());
        }
        watched.is_ok()
    };
    let solved = py.detach(|| Request { rules, threads, tolerance }.solve(table, &mut keep_going));
    watched?;
    Ok(solved.or_raise()?.residual)
}

/// The version of the format in which this rule set's table is written, and the length of its header.
#[pyfunction]
fn table_format(rules: &Bound<'_, PyAny>) -> PyResult<(u32, usize)> {
    let format = Format::of(arguments::rules(rules)?);
    Ok((format.version, format.header_bytes))
}

#[pyfunction]
fn table_rules(start: &[u8]) -> PyResult<String> {
    Ok(TableFile::named(start).or_raise()?.to_string())
}

#[pyfunction]
fn table_header(rules: &Bound<'_, PyAny>, residual: f64, body: PyReadonlyArray1<'_, u8>) -> PyResult<Vec<u8>> {
    let file = TableFile { rules: arguments::rules(rules)?, residual, body: body.as_slice()? };
    Ok(rules.py().detach(|| file.header()))
}

#[pyfunction]
fn parse_table(py: Python<'_>, data: PyReadonlyArray1<'_, u8>) -> PyResult<(String, f64)> {
    let bytes = data.as_slice()?;
    let file = py.detach(|| TableFile::parse(bytes)).or_raise()?;
    Ok((file.rules.to_string(), file.residual))
}
