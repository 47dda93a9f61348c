//! Stopping a long call: by Ctrl-C in the main thread, and by a [`StopFlag`] in any other.

use std::{
    cell::RefCell,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, Instant},
};

use pyo3::{prelude::*, types::PyTuple};

use crate::errors::OrRaise;

/// How often a long call looks for signals. Each look takes the GIL back, which can cost a busy
/// interpreter's whole switch interval.
pub const PATIENCE: Duration = Duration::from_millis(50);

thread_local! {
    /// The flag whose `run` this thread is inside, if any.
    static WATCHED: RefCell<Option<StopFlag>> = const { RefCell::new(None) };
}

/// Lets one thread stop the core's long calls in another, which Ctrl-C cannot reach.
#[pyclass(frozen, module = "primeclimb._core")]
#[derive(Clone, Default)]
pub struct StopFlag(Arc<AtomicBool>);

#[pymethods]
impl StopFlag {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    fn set(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    fn is_set(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    /// Return `function(*arguments)`. Once the flag is set, every long call inside it raises `Stopped`.
    #[pyo3(signature = (function, *arguments))]
    fn run<'py>(&self, function: &Bound<'py, PyAny>, arguments: &Bound<'py, PyTuple>) -> PyResult<Bound<'py, PyAny>> {
        let outer = WATCHED.replace(Some(self.clone()));
        let result = function.call1(arguments);
        WATCHED.set(outer);
        result
    }
}

/// Runs `work` without the GIL. The function that it is given says whether to keep going, which is
/// until a signal handler raises, as Ctrl-C's does, or this thread's [`StopFlag`] is set.
pub fn interruptible<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(&mut dyn FnMut() -> bool) -> primeclimb_core::Result<T> + Send,
) -> PyResult<T> {
    let flag = WATCHED.with_borrow(Clone::clone);
    let stopped = || flag.as_ref().is_some_and(StopFlag::is_set);
    let (mut signals, mut checked) = (Ok(()), Instant::now());
    let result = py.detach(|| {
        work(&mut || {
            if signals.is_ok() && checked.elapsed() > PATIENCE {
                signals = Python::try_attach(|py| py.check_signals()).unwrap_or(Ok(()));
                checked = Instant::now();
            }
            signals.is_ok() && !stopped()
        })
    });
    signals?;
    if stopped() {
        return Err(PyErr::from_value(py.import("primeclimb.errors")?.call_method0("Stopped")?));
    }
    result.or_raise()
}
