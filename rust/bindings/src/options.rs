//! What a scorer is given, and what it gives back.

use numpy::{
    Element, PyArray1, PyArrayDescrMethods, PyArrayDyn, PyArrayMethods, PyReadonlyArray1, PyUntypedArray,
    PyUntypedArrayMethods,
};
use primeclimb_core::{
    batch::{Options, Scores},
    game::State,
    movegen::Moves,
};
use pyo3::{
    exceptions::PyTypeError,
    intern,
    prelude::*,
    sync::PyOnceLock,
    types::{PyTuple, PyType},
};

use crate::{
    classes::{PyMove, PyMoves, PyState},
    errors::{InvalidArgument, OrRaise},
    values::{self, Tuple},
};

/// A row for each move of one decision, or of many. Seats are in playing order from the mover.
#[pyclass(name = "Options", module = "primeclimb", frozen)]
pub struct PyOptions {
    decisions: Decisions,
    /// The game of each decision.
    pub games: Vec<usize>,
    rows: usize,
    /// Each array is made when it is first read.
    arrays: [PyOnceLock<Py<PyAny>>; 5],
}

enum Decisions {
    One(Py<PyMoves>),
    Many(Vec<Moves>),
}

type Array<'py> = PyResult<Bound<'py, PyAny>>;

impl PyOptions {
    /// There must be at least one list.
    pub fn of_games(games: Vec<usize>, lists: Vec<Moves>) -> Self {
        Self {
            rows: Options(&lists).rows(),
            decisions: Decisions::Many(lists),
            games,
            arrays: [const { PyOnceLock::new() }; 5],
        }
    }

    pub fn options(&self) -> Options<'_> {
        Options(match &self.decisions {
            Decisions::One(moves) => std::slice::from_ref(&moves.get().0),
            Decisions::Many(lists) => lists,
        })
    }

    fn table(&self) -> &State {
        self.options().0[0].before()
    }

    fn array<'py, T: Element>(
        &self,
        py: Python<'py>,
        which: usize,
        rest: &[usize],
        write: impl FnOnce(&mut [T]),
    ) -> Array<'py> {
        let make = || {
            let array = PyArrayDyn::<T>::zeros(py, [&[self.rows], rest].concat(), true);
            write(array.readwrite().as_slice_mut()?);
            PyResult::Ok(array.into_any().unbind())
        };
        Ok(self.arrays[which].get_or_try_init(py, make)?.bind(py).clone())
    }

    /// Calls `then` with what a scorer returned, as one or more columns of numbers.
    pub fn with_scores<T>(&self, given: &Bound<'_, PyAny>, then: impl FnOnce(&[Scores]) -> PyResult<T>) -> PyResult<T> {
        let columns: Vec<Column> = match given.cast::<PyTuple>() {
            Ok(several) => several.iter().map(|each| Column::read(&each, self.rows)).collect::<PyResult<_>>()?,
            Err(_) => vec![Column::read(given, self.rows)?],
        };
        then(&columns.iter().map(Column::scores).collect::<PyResult<Vec<_>>>()?)
    }
}

#[pymethods]
impl PyOptions {
    /// The options of one decision.
    #[new]
    fn new(py: Python<'_>, state: &Bound<'_, PyState>) -> PyResult<Self> {
        let moves = PyMoves::generate(py, &state.get().0, Moves::DEFAULT_LIMIT)?;
        let rows = moves.0.len();
        Ok(Self {
            decisions: Decisions::One(Py::new(py, moves)?),
            games: vec![0],
            rows,
            arrays: [const { PyOnceLock::new() }; 5],
        })
    }

    /// The rule set.
    #[getter]
    fn rules<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        values::rules(py, self.table().rules())
    }

    /// How many seats there are.
    #[getter]
    fn players(&self) -> usize {
        self.table().players()
    }

    /// The sorted names of the rule set's keepers.
    #[getter]
    fn keepers<'py>(&self, py: Python<'py>) -> Tuple<'py> {
        values::keepers(py, self.table().rules())
    }

    /// Each seat's low and high pawn after each move: `int16`, `(len(options), players, 2)`.
    #[getter]
    fn pawns<'py>(&self, py: Python<'py>) -> Array<'py> {
        self.array(py, 0, &[self.players(), 2], |out| self.options().write_pawns(self.players(), out))
    }

    /// How many of each of `keepers` each seat then holds: `int8`, `(len(options), players, len(keepers))`.
    #[getter]
    fn hands<'py>(&self, py: Python<'py>) -> Array<'py> {
        let shape = [self.players(), self.table().rules().keepers().count()];
        self.array(py, 1, &shape, |out| self.options().write_hands(out))
    }

    /// Whether each seat is then restricted: `(len(options), players)`.
    #[getter]
    fn restricted<'py>(&self, py: Python<'py>) -> Array<'py> {
        self.array(py, 2, &[self.players()], |out| self.options().write_restricted(self.players(), out))
    }

    /// Whether each move earns a card.
    #[getter]
    fn draws<'py>(&self, py: Python<'py>) -> Array<'py> {
        self.array(py, 3, &[], |out| self.options().write_draws(out))
    }

    /// The row of `Games` that each move belongs to; 0 for a decision by itself.
    #[getter]
    fn game<'py>(&self, py: Python<'py>) -> Array<'py> {
        self.array(py, 4, &[], |out: &mut [i64]| {
            self.options().spans().zip(&self.games).for_each(|(rows, &game)| out[rows].fill(game as i64));
        })
    }

    #[getter]
    fn _games(&self) -> Vec<usize> {
        self.games.clone()
    }

    fn _best(&self, scores: &Bound<'_, PyAny>) -> PyResult<PyMove> {
        let Decisions::One(moves) = &self.decisions else {
            return Err(InvalidArgument::new_err("these are the options of many games"));
        };
        let best = self.with_scores(scores, |scores| self.options().best(scores).or_raise())?;
        Ok(PyMove::listed(moves.clone_ref(scores.py()), best[0]))
    }

    fn __len__(&self) -> usize {
        self.rows
    }

    fn __repr__(&self) -> String {
        match self.options().0 {
            [moves] => format!("<Options ({}) of {}>", self.rows, moves.before()),
            lists => format!("<Options ({}) of {} games of {}>", self.rows, lists.len(), self.table().rules()),
        }
    }
}

/// Whole numbers stay whole, since a float cannot tell the largest apart.
enum Column<'py> {
    Real(PyReadonlyArray1<'py, f64>),
    Whole(PyReadonlyArray1<'py, i64>),
}

impl<'py> Column<'py> {
    fn read(given: &Bound<'py, PyAny>, rows: usize) -> PyResult<Self> {
        let array = as_array(given)?;
        let kind = array.dtype().kind();
        if !b"biuf".contains(&kind) {
            let what = if array.ndim() == 0 { given.get_type().name()?.to_string() } else { array.dtype().to_string() };
            return Err(PyTypeError::new_err(format!("the scores must be an array of numbers, not {what}")));
        } else if array.shape() != [rows] {
            let shape = array.getattr("shape")?;
            return Err(InvalidArgument::new_err(format!(
                "the scores have the shape {shape}, but one for each option is ({rows},)"
            )));
        }
        Ok(match kind {
            b'f' => Self::Real(as_column(&array)?),
            // Wrapping round keeps the order of numbers that an `i64` cannot hold.
            b'u' if array.dtype().itemsize() == 8 => Self::Whole(as_column(&array.bitxor(1u64 << 63)?)?),
            _ => Self::Whole(as_column(&array)?),
        })
    }

    fn scores(&self) -> PyResult<Scores<'_>> {
        Ok(match self {
            Self::Real(array) => Scores::Real(array.as_slice()?),
            Self::Whole(array) => Scores::Whole(array.as_slice()?),
        })
    }
}

fn as_array<'py>(given: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyUntypedArray>> {
    static NDARRAY: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    let py = given.py();
    if given.is_exact_instance(NDARRAY.import(py, "numpy", "ndarray")?) {
        return Ok(given.cast()?.clone());
    }
    // numpy cannot read a torch tensor that tracks gradients, or that is on another device.
    let plain = if given.hasattr("detach")? { &given.call_method0("detach")?.call_method0("cpu")? } else { given };
    Ok(py.import("numpy")?.call_method1("asarray", (plain,))?.cast_into()?)
}

fn as_column<'py, T: Element>(array: &Bound<'py, PyAny>) -> PyResult<PyReadonlyArray1<'py, T>> {
    let py = array.py();
    let column = match array.cast::<PyArray1<T>>() {
        Ok(column) if column.is_contiguous() && column.is_aligned() => column.clone(),
        _ => array.call_method1(intern!(py, "astype"), (T::get_dtype(py),))?.cast_into()?,
    };
    Ok(column.try_readonly()?)
}
