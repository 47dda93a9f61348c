//! What a scorer is given, and what it gives back.

use std::{borrow::Borrow, iter};

use numpy::{
    Element, PyArray1, PyArrayDescrMethods, PyArrayMethods, PyReadonlyArray1, PyUntypedArray, PyUntypedArrayMethods,
};
use primeclimb_core::{
    Result,
    batch::{Choice, Observer, Options, Scores},
    game::State,
    movegen::Moves,
};
use pyo3::{
    exceptions::{PyIndexError, PyTypeError},
    intern,
    prelude::*,
    sync::PyOnceLock,
    types::{PySlice, PyTuple, PyType},
};

use crate::{
    arguments::{self, Limit},
    classes::{PyMove, PyMoves, PyState},
    errors::{InvalidArgument, OrRaise},
    interrupt::interruptible,
    values::{self, Tuple, zeros},
};

/// A batch ends with the decision that takes it past this many rows, so that a scorer's arrays stay in the cache.
const BATCH_ROWS: usize = 16_384;

/// The most rows of observations, each of which takes 2 to 4 kB.
const MAX_OBSERVATIONS: usize = 1_000_000;

/// What a scorer is given: a row for each move of one decision, or of the decisions of many games.
///
/// `Options(state, limit=None)` has a row for each of `state.moves(limit)`. In every array **the mover comes first**,
/// and then the other seats in playing order. (`Moves` and `batch.Games` are by seat instead.)
///
/// `options[rows]` is the options at a slice, an array of row numbers or a mask, and `pc.evaluate(options)` judges
/// each row. An array is made when it is first read, in Fortran order, which makes numpy quick along the rows.
/// One of over 20 million rows, which takes a very large hand, raises `InvalidArgument`: pass a `limit`.
#[pyclass(name = "Options", module = "primeclimb", frozen, mapping)]
pub struct PyOptions {
    options: Options<SharedMoves>,
    arrays: [PyOnceLock<Py<PyAny>>; 5],
}

/// A list of moves that a `Move` can refer to, and that can be read without the GIL.
pub struct SharedMoves(Py<PyMoves>);

impl Borrow<Moves> for SharedMoves {
    #[inline]
    fn borrow(&self) -> &Moves {
        &self.0.get().0
    }
}

type Array<'py> = PyResult<Bound<'py, PyAny>>;

impl From<Options<SharedMoves>> for PyOptions {
    fn from(options: Options<SharedMoves>) -> Self {
        Self { options, arrays: [const { PyOnceLock::new() }; 5] }
    }
}

impl PyOptions {
    /// The options of the first of these numbered decisions, and of as many more as make one batch.
    pub fn batch(
        py: Python<'_>,
        table: State,
        decisions: impl Iterator<Item = (usize, State)> + Send,
        limit: usize,
    ) -> PyResult<Self> {
        let lists = interruptible(py, |keep_going| {
            let (mut lists, mut rows) = (Vec::new(), 0);
            for (game, state) in decisions {
                let moves = state.moves_while(limit, &mut *keep_going)?;
                rows += moves.len();
                lists.push((game, moves));
                if rows >= BATCH_ROWS {
                    break;
                }
            }
            Ok(lists)
        })?;
        let mut options = Options::new(table);
        for (game, moves) in lists {
            options.push(game, SharedMoves(Py::new(py, PyMoves(moves))?));
        }
        Ok(options.into())
    }

    pub fn options(&self) -> &Options<SharedMoves> {
        &self.options
    }

    /// A state with the rules and the number of players of every row.
    pub fn table(&self) -> &State {
        self.options.table()
    }

    /// The best row of each game, by what a scorer returned.
    pub fn choices(&self, given: &Bound<'_, PyAny>) -> PyResult<Vec<Choice<'_, SharedMoves>>> {
        let rows = self.options.len();
        let columns: Vec<Column> = match given.cast::<PyTuple>() {
            Ok(several) => several.iter().map(|each| Column::read(&each, rows)).collect::<PyResult<_>>()?,
            Err(_) => vec![Column::read(given, rows)?],
        };
        self.options.best(&columns.iter().map(Column::scores).collect::<PyResult<Vec<_>>>()?).or_raise()
    }

    /// Refuses to make an array for all these rows, if they are more than `most`.
    pub fn check_rows(&self, most: usize) -> PyResult<()> {
        let rows = self.options.len();
        if rows > most {
            return Err(InvalidArgument::new_err(format!(
                "these options have {rows} rows, and this array holds at most {most}: take a slice of them, or pass \
                 limit= to pc.scorer, pc.Options or Games.options"
            )));
        }
        Ok(())
    }

    /// The array at `which` in the cache, whose shape is the rows and then `rest`.
    fn array<'py, T: Element>(
        &self,
        py: Python<'py>,
        which: usize,
        rest: &[usize],
        write: impl FnOnce(&mut [T]) -> Result<()> + Send,
    ) -> Array<'py> {
        let make = || {
            self.check_rows(Moves::MAX_ROWS)?;
            let array = zeros::<T>(py, &[&[self.options.len()], rest].concat(), true)?;
            let mut cells = array.readwrite();
            let cells = cells.as_slice_mut()?;
            // Letting other threads run costs more than writing a small array.
            if self.options.len() > 10 * BATCH_ROWS { py.detach(|| write(cells)) } else { write(cells) }.or_raise()?;
            PyResult::Ok(array.clone().into_any().unbind())
        };
        Ok(self.arrays[which].get_or_try_init(py, make)?.bind(py).clone())
    }

    /// The rows that an array of row numbers, or a mask, picks.
    fn picked(&self, index: &Bound<'_, PyAny>) -> PyResult<Vec<usize>> {
        let (len, array) = (self.options.len(), as_array(index)?);
        let kind = array.dtype().kind();
        if array.ndim() != 1 || !(b"biu".contains(&kind) || array.is_empty()) {
            return Err(arguments::wrong_type("options are indexed by a slice, a list of rows or a mask", index));
        } else if kind == b'b' && array.len() != len {
            return Err(PyIndexError::new_err(format!(
                "the mask has {} rows, but the options have {len}",
                array.len()
            )));
        }
        let numbers = if kind == b'b' { array.call_method0("nonzero")?.get_item(0)? } else { array.into_any() };
        let row = |&number: &i64| {
            let row = if number < 0 && kind == b'i' { number + len as i64 } else { number };
            let found = usize::try_from(row).ok().filter(|&row| row < len);
            found.ok_or_else(|| PyIndexError::new_err(format!("there is no row {number} among {len}")))
        };
        as_column::<i64>(&numbers)?.as_slice()?.iter().map(row).collect()
    }
}

#[pymethods]
impl PyOptions {
    #[new]
    #[pyo3(signature = (state, limit=Limit::ALL), text_signature = "(state, limit=None)")]
    fn new(state: &Bound<'_, PyAny>, limit: Limit) -> PyResult<Self> {
        let (py, state) = (state.py(), arguments::state(state)?);
        let mut options = Options::new(*state);
        options.push(0, SharedMoves(Py::new(py, PyMoves::generate(py, state, limit.0)?)?));
        Ok(options.into())
    }

    /// One batch of these decisions, beginning with `states[first]`. A row's `game` is its place in `states`.
    #[staticmethod]
    fn _batch(py: Python<'_>, states: Vec<PyRef<'_, PyState>>, first: usize, limit: Limit) -> PyResult<Self> {
        let states: Vec<State> = states.iter().map(|state| state.0).collect();
        let table = *states.first().ok_or_else(|| InvalidArgument::new_err("there is no decision to list"))?;
        Self::batch(py, table, (first..).zip(states), limit.0)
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

    /// Each player's low and high pawn after each move, mover first: `int16`, `(len(options), players, 2)`.
    #[getter]
    fn pawns<'py>(&self, py: Python<'py>) -> Array<'py> {
        self.array(py, 0, &[self.players(), 2], |out| self.options.write_pawns(out))
    }

    /// How many of each of `keepers` each player holds after each move, mover first:
    /// `int8`, `(len(options), players, len(keepers))`.
    #[getter]
    fn hands<'py>(&self, py: Python<'py>) -> Array<'py> {
        let shape = [self.players(), self.table().rules().keepers().count()];
        self.array(py, 1, &shape, |out| {
            self.options.write_hands(out);
            Ok(())
        })
    }

    /// Whether each player is restricted after each move, mover first: `bool`, `(len(options), players)`.
    #[getter]
    fn restricted<'py>(&self, py: Python<'py>) -> Array<'py> {
        self.array(py, 2, &[self.players()], |out| {
            self.options.write_restricted(out);
            Ok(())
        })
    }

    /// Whether each move earns a card: `bool`, `(len(options),)`.
    #[getter]
    fn draws<'py>(&self, py: Python<'py>) -> Array<'py> {
        self.array(py, 3, &[], |out| {
            self.options.write_draws(out);
            Ok(())
        })
    }

    /// The row of `batch.Games`, or the decision of a `Suite`, that each move belongs to. It is 0 for a lone decision.
    #[getter]
    fn game<'py>(&self, py: Python<'py>) -> Array<'py> {
        self.array(py, 4, &[], |out| {
            self.options.write_games(out);
            Ok(())
        })
    }

    /// Return `envs.observation(move.after, mover)` for each move, so the mover comes first.
    ///
    /// The result is a new `float32` array with a row for each move. Over a million rows raise `InvalidArgument`.
    fn observations<'py>(&self, py: Python<'py>) -> Array<'py> {
        self.check_rows(MAX_OBSERVATIONS)?;
        let observer = Observer::new(&self.table().rules(), self.players());
        let array = zeros::<f32>(py, &[self.options.len(), observer.width()], false)?;
        let mut cells = array.readwrite();
        let cells = cells.as_slice_mut()?;
        interruptible(py, |keep_going| self.options.write_observations(&observer, cells, keep_going))?;
        Ok(array.clone().into_any())
    }

    /// Return the `Move` in one row.
    #[pyo3(name = "move")]
    fn move_in(&self, py: Python<'_>, row: isize) -> PyResult<PyMove> {
        let len = self.options.len();
        let found = if row < 0 { len.checked_add_signed(row) } else { Some(row.unsigned_abs()) }.filter(|&at| at < len);
        let row = found.ok_or_else(|| PyIndexError::new_err(format!("there is no row {row} among {len}")))?;
        let run = self.options.run_of(row);
        Ok(PyMove::listed(run.list.0.clone_ref(py), run.index(row)))
    }

    /// The game of each decision in a batch.
    #[getter]
    fn _games(&self) -> Vec<usize> {
        self.options.runs().iter().map(|run| run.game).collect()
    }

    /// The move that these scores pick in a lone decision.
    fn _best(&self, scores: &Bound<'_, PyAny>) -> PyResult<PyMove> {
        match &self.choices(scores)?[..] {
            [only] => Ok(PyMove::listed(only.list.0.clone_ref(scores.py()), only.index)),
            _ => Err(InvalidArgument::new_err("these are not the options of one decision")),
        }
    }

    /// The move that these scores pick in each game.
    fn _best_moves(&self, scores: &Bound<'_, PyAny>) -> PyResult<Vec<PyMove>> {
        let played = |choice: &Choice<SharedMoves>| PyMove::listed(choice.list.0.clone_ref(scores.py()), choice.index);
        Ok(self.choices(scores)?.iter().map(played).collect())
    }

    fn __len__(&self) -> usize {
        self.options.len()
    }

    fn __getitem__(&self, rows: &Bound<'_, PyAny>) -> PyResult<Self> {
        let share = |list: &SharedMoves| SharedMoves(list.0.clone_ref(rows.py()));
        let one = |row: usize| row..row + 1;
        let picked = match rows.cast::<PySlice>() {
            Ok(slice) => {
                let slice = slice.indices(self.options.len() as isize)?;
                let row = |nth: usize| (slice.start + nth as isize * slice.step) as usize;
                if slice.step == 1 {
                    self.options.select(iter::once(row(0)..row(slice.slicelength)), share)
                } else {
                    self.options.select((0..slice.slicelength).map(row).map(one), share)
                }
            }
            Err(_) => self.options.select(self.picked(rows)?.into_iter().map(one), share),
        };
        Ok(picked.or_raise()?.into())
    }

    fn __repr__(&self) -> String {
        let mut games = self._games();
        games.sort_unstable();
        games.dedup();
        match games.len() {
            1 => format!("<Options ({}) of {}>", self.options.len(), self.options.runs()[0].moves().before()),
            count => format!("<Options ({}) of {count} games of {}>", self.options.len(), self.table().rules()),
        }
    }
}

/// One array of scores. Integers are not converted to floats, which could not tell the largest ones apart.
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
