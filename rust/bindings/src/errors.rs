//! The core's errors as the package's exceptions.

use primeclimb_core::Error;
use pyo3::{
    exceptions::{PyKeyboardInterrupt, PyMemoryError},
    intern,
    prelude::*,
};

use crate::values;

/// Declares classes of `primeclimb.errors`. PyO3's `import_exception!` would keep the old ones after a reload.
macro_rules! exceptions {
    ($($class:ident),+) => {$(
        pub struct $class;

        impl $class {
            pub fn new_err(message: impl Into<String>) -> PyErr {
                raised(stringify!($class), message.into())
            }
        }
    )+};
}

exceptions!(IllegalMove, InvalidArgument, InvalidState, ParseError);

#[cold]
fn raised(class: &str, message: String) -> PyErr {
    Python::attach(|py| {
        let made =
            values::module(intern!(py, "primeclimb.errors")).and_then(|errors| errors.call_method1(class, (message,)));
        made.map_or_else(|error| error, PyErr::from_value)
    })
}

pub fn exception(error: Error) -> PyErr {
    match error {
        Error::InvalidState(cause) => InvalidState::new_err(cause),
        Error::Parse(cause) => ParseError::new_err(cause),
        Error::Illegal(cause) => IllegalMove::new_err(cause),
        Error::Argument(cause) => InvalidArgument::new_err(cause),
        Error::OutOfMemory => PyMemoryError::new_err(error.to_string()),
        Error::Interrupted => PyKeyboardInterrupt::new_err(()),
    }
}

/// Turns the core's errors into the package's exceptions.
pub trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T> OrRaise<T> for primeclimb_core::Result<T> {
    #[inline]
    fn or_raise(self) -> PyResult<T> {
        self.map_err(exception)
    }
}
