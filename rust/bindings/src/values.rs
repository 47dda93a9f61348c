//! Core values as Python objects.

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    sync::{Mutex, PoisonError},
};

use numpy::{Element, PyArrayDyn};
use primeclimb_core::game::{Board, Bump, Cards, Outcome, Pair, Rules, Seat, Space};
use pyo3::{
    IntoPyObjectExt, intern,
    prelude::*,
    sync::PyOnceLock,
    types::{PyDict, PyString, PyTuple},
};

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

/// One of the package's Python modules, as it is now.
///
/// A notebook's reloader drops the package and imports it again, which makes new classes. So we keep no class from one
/// call to the next, and look in `sys.modules`, which is much quicker than importing.
pub fn module<'py>(name: &Bound<'py, PyString>) -> PyResult<Bound<'py, PyAny>> {
    static MODULES: PyOnceLock<Py<PyDict>> = PyOnceLock::new();
    match MODULES.import(name.py(), "sys", "modules")?.get_item(name)? {
        Some(module) => Ok(module),
        None => name.py().import(name).map(Bound::into_any),
    }
}

/// The member of `primeclimb.Rules` for a preset, and else a `RuleSet`.
pub fn rules(py: Python<'_>, rules: Rules) -> PyResult<Bound<'_, PyAny>> {
    /// The last object made for each preset and for house rules, and the `Rules` class of that time.
    /// Bots read `state.rules` at every decision, and making it is slow.
    type Made = Option<(Rules, Py<PyAny>, Py<PyAny>)>;
    static MADE: [Mutex<Made>; Rules::PRESETS.len() + 1] = [const { Mutex::new(None) }; _];
    let slot = || MADE[rules.preset().unwrap_or(Rules::PRESETS.len())].lock().unwrap_or_else(PoisonError::into_inner);

    let module = module(intern!(py, "primeclimb._rules"))?;
    let class = module.getattr(intern!(py, "Rules"))?;
    if let Some((_, made, _)) = slot().as_ref().filter(|made| made.0 == rules && made.2.is(&class)) {
        return Ok(made.bind(py).clone());
    }
    let made =
        module.call_method1(if rules.preset().is_some() { "Rules" } else { "house_rules" }, (rules.to_string(),))?;
    // The old one is dropped after the lock is given up, since that may run Python.
    let _old = slot().replace((rules, made.clone().unbind(), class.unbind()));
    Ok(made)
}

/// An array of zeros, or a `MemoryError`.
#[inline]
pub fn zeros<'py, T: Element>(py: Python<'py>, shape: &[usize], fortran: bool) -> PyResult<Bound<'py, PyArrayDyn<T>>> {
    // The direct call is quicker, but it panics if memory is short.
    const SURE_TO_FIT: usize = 1 << 14;
    if shape.iter().product::<usize>() < SURE_TO_FIT {
        return Ok(PyArrayDyn::zeros(py, shape, fortran));
    }
    let order = if fortran { intern!(py, "F") } else { intern!(py, "C") };
    let numpy = module(intern!(py, "numpy"))?;
    Ok(numpy.call_method1(intern!(py, "zeros"), (shape, T::get_dtype(py), order))?.cast_into()?)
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
