//! Core values as Python objects.

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    sync::{Mutex, PoisonError},
};

use primeclimb_core::game::{Board, Bump, Cards, Outcome, Pair, Rules, Seat, Space};
use pyo3::{IntoPyObjectExt, prelude::*, sync::PyOnceLock, types::PyTuple};

pub type Tuple<'py> = PyResult<Bound<'py, PyTuple>>;

/// What `__reduce__` returns: a public call that rebuilds the object from versioned text.
pub type Reduced<'py> = PyResult<(Bound<'py, PyAny>, Bound<'py, PyTuple>)>;

pub fn reduced<'py>(owner: &Bound<'py, PyAny>, method: &str, argument: impl IntoPyObject<'py>) -> Reduced<'py> {
    Ok((owner.getattr(method)?, PyTuple::new(owner.py(), [argument])?))
}

pub fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// `(low, high)`. Bots read these for every move, so each is made once.
#[inline]
fn pair(py: Python<'_>, pair: Pair) -> PyResult<&Py<PyTuple>> {
    static PAIRS: [PyOnceLock<Py<PyTuple>>; Pair::COUNT] = [const { PyOnceLock::new() }; Pair::COUNT];
    PAIRS[pair.index()].get_or_try_init(py, || PyTuple::new(py, pair.spaces().map(Space::get)).map(Bound::unbind))
}

/// `((low, high), ...)` by seat.
#[inline]
pub fn pawns(py: Python<'_>, board: Board, players: usize) -> Tuple<'_> {
    let of = |seat: usize| pair(py, board.pair(Seat::ALL[seat]));
    match players {
        2 => (of(0)?, of(1)?).into_pyobject(py),
        3 => (of(0)?, of(1)?, of(2)?).into_pyobject(py),
        _ => (of(0)?, of(1)?, of(2)?, of(3)?).into_pyobject(py),
    }
}

/// The member of `primeclimb.Rules` for a preset, and else a `RuleSet`.
pub fn rules(py: Python<'_>, rules: Rules) -> PyResult<Bound<'_, PyAny>> {
    static PRESETS: [PyOnceLock<Py<PyAny>>; Rules::PRESETS.len()] = [const { PyOnceLock::new() }; Rules::PRESETS.len()];
    /// Bots read `state.rules` at every decision, and spelling house rules is slow.
    static LAST: Mutex<Option<(Rules, Py<PyAny>)>> = Mutex::new(None);
    let make = |maker| py.import("primeclimb._rules")?.call_method1(maker, (rules.to_string(),));
    if let Some(at) = rules.preset() {
        return Ok(PRESETS[at].get_or_try_init(py, || make("Rules").map(Bound::unbind))?.bind(py).clone());
    }
    let last = || LAST.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, made)) = last().as_ref().filter(|last| last.0 == rules) {
        return Ok(made.bind(py).clone());
    }
    let made = make("house_rules")?;
    // The old one is dropped after the lock is given up, since that may run Python.
    let _old = last().replace((rules, made.clone().unbind()));
    Ok(made)
}

pub fn spaces(py: Python<'_>, spaces: Vec<Space>) -> Tuple<'_> {
    PyTuple::new(py, spaces.into_iter().map(Space::get))
}

pub fn cards(py: Python<'_>, rules: Rules, cards: Cards) -> Tuple<'_> {
    if cards.is_empty() {
        return Ok(PyTuple::empty(py));
    }
    PyTuple::new(py, rules.sorted(cards).into_iter().map(|card| card.name()))
}

pub fn keepers(py: Python<'_>, rules: Rules) -> Tuple<'_> {
    PyTuple::new(py, rules.keepers_by_name().iter().map(|kind| kind.card.name()))
}

pub fn bumps(py: Python<'_>, bumps: Vec<Bump>) -> Tuple<'_> {
    PyTuple::new(py, bumps.into_iter().map(|bump| (bump.seat.index(), bump.from.get(), bump.to.get())))
}

pub fn outcome(py: Python<'_>, outcome: Outcome) -> PyResult<Py<PyAny>> {
    match outcome {
        Outcome::Roll(roll) => (roll.low().get(), roll.high().get()).into_py_any(py),
        Outcome::Card(card) => card.name().into_py_any(py),
    }
}
