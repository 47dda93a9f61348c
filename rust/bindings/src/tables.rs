//! The solvers and the table file, for `primeclimb.tables`.

use std::time::Instant;

use numpy::{PyArray1, PyReadonlyArray1, PyReadwriteArray2};
use primeclimb_core::{
    Error,
    game::Pair,
    solve::{self, Format, Progress, Request, TableFile},
};
use pyo3::prelude::*;

use crate::{
    arguments,
    errors::OrRaise,
    interrupt::{PATIENCE, interruptible},
};

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<ExpectedTurns>()?;
    module.add_function(wrap_pyfunction!(solve_into, module)?)?;
    module.add_function(wrap_pyfunction!(table_format, module)?)?;
    module.add_function(wrap_pyfunction!(table_rules, module)?)?;
    module.add_function(wrap_pyfunction!(table_header, module)?)?;
    module.add_function(wrap_pyfunction!(parse_table, module)?)
}

/// The base of `ValueTable`. The lookup is here because a bot makes it for every move that it reads.
#[pyclass(frozen, subclass, module = "primeclimb._core")]
struct ExpectedTurns(Vec<f64>);

#[pymethods]
impl ExpectedTurns {
    #[new]
    #[pyo3(signature = (rules = None))]
    fn new(py: Python<'_>, rules: Option<&Bound<'_, PyAny>>) -> PyResult<Self> {
        let rules = rules.map(arguments::rules).transpose()?.unwrap_or_default();
        py.detach(|| solve::expected_turns(rules)).or_raise().map(Self)
    }

    /// Return the expected turns with pawns on these spaces. One pawn alone is `(a, 101)`.
    fn expected_turns(&self, a: &Bound<'_, PyAny>, b: &Bound<'_, PyAny>) -> PyResult<f64> {
        Ok(self.0[Pair::new(arguments::space(a)?, arguments::space(b)?).index()])
    }

    fn _by_pair<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<f64>> {
        PyArray1::from_slice(py, &self.0)
    }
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
    let (mut watched, mut sweeps, mut told) = (Ok(()), 0, Instant::now());
    let solved = interruptible(py, |keep_going| {
        Request { rules, threads, tolerance }.solve(table, &mut |progress: Progress| {
            if progress.sweeps > sweeps || told.elapsed() > PATIENCE {
                let tell = |py: Python<'_>| watch.call1(py, (progress.sweeps, progress.residual)).map(drop);
                watched = Python::try_attach(tell).unwrap_or(Ok(()));
                (sweeps, told) = (progress.sweeps, Instant::now());
            }
            watched.is_ok() && keep_going()
        })
    });
    watched?;
    Ok(solved?.residual)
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
