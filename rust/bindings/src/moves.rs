use std::sync::atomic::{AtomicUsize, Ordering};

use numpy::{PyArray1, PyArray2, PyArray3, PyArrayMethods};
use primeclimb_core::game::Kind;
use pyo3::{
    IntoPyObjectExt,
    exceptions::{PyIndexError, PyOverflowError, PyValueError},
    prelude::*,
    types::{PyList, PySlice},
};

use crate::{
    arguments,
    classes::{PyMove, PyMoves, PyState},
    values::{self, Reduced, Tuple},
};

impl PyMoves {
    fn position(&self, item: &Bound<'_, PyAny>) -> Option<usize> {
        let after = match item.cast::<PyMove>() {
            Ok(listed) => Some(listed.get().states()).filter(|(before, _)| before == self.0.before())?.1,
            Err(_) => self.0.before().spell_move(&arguments::text(item, "a move").ok()?).ok()?.1,
        };
        self.0.iter().position(|each| each == after)
    }

    fn at(moves: &Bound<'_, Self>, index: isize) -> PyResult<PyMove> {
        let len = moves.get().0.len();
        let from_start = if index < 0 { len.checked_add_signed(index) } else { Some(index.unsigned_abs()) };
        let found = from_start.filter(|&at| at < len).map(|at| PyMove::listed(moves.clone().unbind(), at));
        found.ok_or_else(|| PyIndexError::new_err(format!("there is no move {index} among {len}")))
    }

    /// The positions that a slice, an index array or a mask picks, by numpy's rules.
    fn picked(&self, index: &Bound<'_, PyAny>) -> PyResult<Vec<isize>> {
        if let Ok(slice) = index.cast::<PySlice>() {
            let slice = slice.indices(self.0.len() as isize)?;
            return Ok((0..slice.slicelength as isize).map(|n| slice.start + n * slice.step).collect());
        }
        if !index.is_instance_of::<PyList>() && !index.hasattr("nonzero")? || index.len().is_err() {
            return Err(arguments::wrong_type("moves are indexed by an integer, a slice or an array", index));
        }
        index
            .py()
            .import("numpy")?
            .call_method1("arange", (self.0.len(),))?
            .get_item(index)?
            .call_method0("tolist")?
            .extract()
    }
}

#[pymethods]
impl PyMoves {
    /// Whether the limit left nothing out.
    #[getter]
    fn complete(&self) -> bool {
        self.0.is_complete()
    }

    /// Every `after.pawns`, as an `int16` array of shape `(len(moves), players, 2)`.
    #[getter]
    fn pawns<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray3<i16>>> {
        let players = self.0.before().players();
        let array = PyArray3::zeros(py, [self.0.len(), players, 2], false);
        self.0.write_pawns(array.readwrite().as_slice_mut()?);
        Ok(array)
    }

    /// Whether each move earns a card.
    #[getter]
    fn draws<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<bool>> {
        PyArray1::from_iter(py, (0..self.0.len()).map(|index| self.0.draws(index)))
    }

    /// The sorted names of the rule set's keepers.
    #[getter]
    fn keepers<'py>(&self, py: Python<'py>) -> Tuple<'py> {
        values::keepers(py, self.0.before().rules())
    }

    /// How many of each of `keepers` each seat holds after each move: `int8`, `(len(moves), players, len(keepers))`.
    #[getter]
    fn hands<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray3<i8>>> {
        let (before, keepers) = (self.0.before(), self.0.before().rules().keepers_by_name());
        let mut counts = Vec::with_capacity(self.0.len() * before.players() * keepers.len());
        for after in self.0.iter() {
            for seat in before.seats() {
                counts.extend(keepers.iter().map(|&Kind { slot, .. }| after.hand(seat).count(slot) as i8));
            }
        }
        PyArray1::from_vec(py, counts).reshape([self.0.len(), before.players(), keepers.len()])
    }

    /// Whether each seat is restricted after each move, in the shape `(len(moves), players)`.
    #[getter]
    fn restricted<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<bool>>> {
        let row = |index| self.0.before().seats().map(move |seat| self.0.restricted(index).contains(seat));
        PyArray1::from_iter(py, (0..self.0.len()).flat_map(row)).reshape([self.0.len(), self.0.before().players()])
    }

    /// Where this move, or the move that this text spells, is in the list.
    #[pyo3(signature = (value, start=0, stop=isize::MAX, /))]
    fn index(&self, value: &Bound<'_, PyAny>, start: isize, stop: isize) -> PyResult<usize> {
        let range = PySlice::new(value.py(), start, stop, 1).indices(self.0.len() as isize)?;
        let found = self.position(value).filter(|&at| (range.start..range.stop).contains(&(at as isize)));
        found.ok_or_else(|| PyValueError::new_err("that move is not in the list"))
    }

    /// 1 if this move, or the move that this text spells, is in the list, else 0.
    #[pyo3(signature = (value, /))]
    fn count(&self, value: &Bound<'_, PyAny>) -> usize {
        self.position(value).is_some().into()
    }

    fn __len__(&self) -> usize {
        self.0.len()
    }

    fn __contains__(&self, value: &Bound<'_, PyAny>) -> bool {
        self.position(value).is_some()
    }

    fn __getitem__(moves: &Bound<'_, Self>, index: &Bound<'_, PyAny>) -> PyResult<Py<PyAny>> {
        let py = moves.py();
        match index.extract::<isize>() {
            Ok(index) => Self::at(moves, index)?.into_py_any(py),
            Err(error) if error.is_instance_of::<PyOverflowError>(py) => {
                Err(PyIndexError::new_err("no move is that far on"))
            }
            Err(_) => {
                let picked = moves.get().picked(index)?.into_iter().map(|index| Self::at(moves, index));
                picked.collect::<PyResult<Vec<_>>>()?.into_py_any(py)
            }
        }
    }

    fn __iter__(moves: Py<Self>) -> MoveIterator {
        MoveIterator { moves, next: AtomicUsize::new(0) }
    }

    fn __eq__(&self, other: &Bound<'_, Self>) -> bool {
        (self.0.before(), self.0.len()) == (other.get().0.before(), other.get().0.len())
    }

    fn __hash__(&self) -> u64 {
        values::hash((self.0.before(), self.0.len()))
    }

    fn __repr__(&self) -> String {
        let partial = if self.0.is_complete() { "" } else { ", incomplete" };
        format!("<Moves ({}{partial}) of {}>", self.0.len(), self.0.before())
    }

    fn _repr_html_<'py>(moves: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        moves.py().import("primeclimb.show._notebook")?.call_method1("moves_html", (moves,))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        let limit = (!self.0.is_complete()).then_some(self.0.limit());
        values::reduced(Bound::new(py, PyState(*self.0.before()))?.as_any(), "moves", limit)
    }
}

#[pyclass(module = "primeclimb._core", frozen)]
struct MoveIterator {
    moves: Py<PyMoves>,
    next: AtomicUsize,
}

#[pymethods]
impl MoveIterator {
    fn __iter__(iterator: Py<Self>) -> Py<Self> {
        iterator
    }

    fn __next__(&self, py: Python<'_>) -> Option<PyMove> {
        // The GIL orders these two, and a locked increment would cost as much as the rest.
        let index = self.next.load(Ordering::Relaxed);
        self.next.store(index + 1, Ordering::Relaxed);
        (index < self.moves.get().0.len()).then(|| PyMove::listed(self.moves.clone_ref(py), index))
    }
}
