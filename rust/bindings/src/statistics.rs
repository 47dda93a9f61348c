//! The one distribution that the intervals need and Python's `statistics` lacks.

use primeclimb_core::Error;
use pyo3::prelude::*;
use statrs::distribution::{ContinuousCDF, StudentsT};

use crate::errors::exception;

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(t_quantile, module)?)
}

/// Return the value below which Student's t distribution has this probability.
#[pyfunction]
fn t_quantile(probability: f64, degrees: f64) -> PyResult<f64> {
    match StudentsT::new(0.0, 1.0, degrees) {
        Ok(distribution) if (0.0..=1.0).contains(&probability) => Ok(distribution.inverse_cdf(probability)),
        _ => Err(exception(Error::Argument("a quantile needs a probability and some degrees of freedom".into()))),
    }
}
