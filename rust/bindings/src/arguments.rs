//! Python arguments as core values. `kind` is the error for a value of the right type that cannot be.

use std::cell::RefCell;

use primeclimb_core::{
    Error,
    game::{Card, Pair, Rules, Space, State},
    movegen::Moves,
};
use pyo3::{
    exceptions::{PyOverflowError, PyTypeError},
    prelude::*,
    types::{PyBytes, PyDict, PyString},
};

use crate::{
    classes::PyState,
    errors::{OrRaise, exception},
};

type Kind = fn(String) -> Error;

/// More than any list in a state holds, so that an endless iterable is refused too.
const MAX_ITEMS: usize = 64;

pub fn wrong_type(wanted: &str, value: &Bound<'_, PyAny>) -> PyErr {
    match value.get_type().name() {
        Ok(name) => PyTypeError::new_err(format!("{wanted}, not {name}")),
        Err(error) => error,
    }
}

#[inline]
pub fn integer(value: &Bound<'_, PyAny>, what: &str, kind: Kind) -> PyResult<i64> {
    value.extract().map_err(|error: PyErr| {
        if error.is_instance_of::<PyOverflowError>(value.py()) {
            exception(kind(format!("{what} is far out of range")))
        } else if error.is_instance_of::<PyTypeError>(value.py()) {
            wrong_type(&format!("{what} must be an integer"), value)
        } else {
            error
        }
    })
}

pub fn state<'a>(value: &'a Bound<'_, PyAny>) -> PyResult<&'a State> {
    let refusal = |_| {
        if value.is_instance_of::<PyString>() {
            PyTypeError::new_err("state must be a State, not str; State.parse reads a state's text")
        } else {
            wrong_type("state must be a State", value)
        }
    };
    Ok(&value.cast::<PyState>().map_err(refusal)?.get().0)
}

/// The text of a `str`. A lone surrogate becomes a character that spells nothing.
pub fn text(value: &Bound<'_, PyAny>, what: &str) -> PyResult<String> {
    let string = value.cast::<PyString>().map_err(|_| wrong_type(&format!("{what} must be a str"), value))?;
    Ok(string.to_string_lossy().into_owned())
}

pub fn list<'py, T>(
    value: &Bound<'py, PyAny>,
    what: &str,
    item: impl Fn(&Bound<'py, PyAny>) -> PyResult<T>,
) -> PyResult<Vec<T>> {
    let lookalike =
        value.is_instance_of::<PyString>() || value.is_instance_of::<PyBytes>() || value.is_instance_of::<PyDict>();
    let Some(items) = value.try_iter().ok().filter(|_| !lookalike) else {
        return Err(wrong_type(&format!("{what} must be a list or tuple"), value));
    };
    let items: Vec<T> = items.take(MAX_ITEMS + 1).map(|each| item(&each?)).collect::<PyResult<_>>()?;
    if items.len() > MAX_ITEMS {
        return Err(exception(Error::InvalidState(format!("{what} has far too many items"))));
    }
    Ok(items)
}

#[inline]
pub fn space(value: &Bound<'_, PyAny>) -> PyResult<Space> {
    Space::checked(integer(value, "a space", Error::InvalidState)?).or_raise()
}

/// With one pawn in play, the finished one may be left out.
pub fn pair(value: &Bound<'_, PyAny>, rules: &Rules) -> PyResult<Pair> {
    match list(value, "each seat's pawns", space)?[..] {
        [a, b] => Ok(Pair::new(a, b)),
        [only] if rules.pawns == 1 => Ok(Pair::new(only, Space::GOAL)),
        ref spaces => Err(exception(Error::InvalidState(format!("each seat has two pawns, not {}", spaces.len())))),
    }
}

pub fn seat(value: &Bound<'_, PyAny>) -> PyResult<i64> {
    integer(value, "a seat", Error::InvalidState)
}

pub fn card(value: &Bound<'_, PyAny>, kind: Kind) -> PyResult<Card> {
    text(value, "a card")?.parse().map_err(|error: Error| exception(kind(error.to_string())))
}

pub fn rules(value: &Bound<'_, PyAny>) -> PyResult<Rules> {
    thread_local! {
        /// House rules take microseconds to read, and come again and again.
        static LAST: RefCell<(String, Rules)> = RefCell::new((Rules::default().to_string(), Rules::default()));
    }
    let text = text(value, "rules")?;
    LAST.with_borrow_mut(|last| {
        if last.0 != text {
            let rules = text.parse()?;
            *last = (text, rules);
        }
        Ok(last.1)
    })
    .or_raise()
}

/// The `limit` of `State.moves`, where `None` means none.
pub struct Limit(pub usize);

impl Limit {
    pub const ALL: Self = Self(Moves::ALL);
}

impl FromPyObject<'_, '_> for Limit {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        if value.is_none() {
            return Ok(Self::ALL);
        }
        let limit = integer(&value, "the limit", Error::Argument)?;
        let negative = |_| exception(Error::Argument(format!("the limit cannot be negative, as {limit} is")));
        usize::try_from(limit).map(Self).map_err(negative)
    }
}
