//! `primeclimb._core`: conversions between Python and the core crate, and no rule of the game.

mod arguments;
mod classes;
mod engine;
mod errors;
mod facts;
mod games;
mod interrupt;
mod learning;
mod moves;
mod options;
mod reading;
mod state;
mod statistics;
mod tables;
mod throughput;
mod values;

use pyo3::prelude::*;

#[pymodule]
fn _core(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<classes::PyState>()?;
    module.add_class::<classes::PyStep>()?;
    module.add_class::<classes::PyMove>()?;
    module.add_class::<classes::PyMoves>()?;
    module.add_class::<interrupt::StopFlag>()?;
    pyo3::types::PySequence::register::<classes::PyMoves>(module.py())?;
    engine::register(module)?;
    facts::register(module)?;
    games::register(module)?;
    learning::register(module)?;
    reading::register(module)?;
    statistics::register(module)?;
    tables::register(module)?;
    throughput::register(module)?;
    // PyO3 lists every name here, and this module exports none: the package picks what is public.
    module.delattr("__all__")
}
