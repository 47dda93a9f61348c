//! The Python methods of `Moves`, `Move` and `Step`.

use numpy::{
    Element, Ix1, Ix2, Ix3, PyArray, PyArrayDescrMethods, PyArrayMethods, PyUntypedArray, PyUntypedArrayMethods,
    ToPyArray,
    ndarray::{self, Dimension},
};
use primeclimb_core::{
    game::{Cards, Space, Step},
    movegen::{Cursor, End, Moves},
};
use pyo3::{
    IntoPyObjectExt,
    exceptions::{PyIndexError, PyOverflowError, PyValueError},
    prelude::*,
    pyclass::CompareOp,
    types::{PyList, PySlice, PyTuple},
};

use crate::{
    arguments,
    classes::{PyMove, PyMoves, PyState, PyStep},
    errors::OrRaise,
    values::{self, Reduced, Tuple},
};

/// How many moves take about a millisecond to read or write. Longer work gives up the GIL, or looks for Ctrl-C.
const MANY_MOVES: usize = 1 << 17;

/// An array with fewer cells than this is quicker to fill elsewhere and copy than to borrow from numpy.
const FEW_CELLS: usize = 1 << 13;

type Array<'py, T, D> = PyResult<Bound<'py, PyArray<T, D>>>;

impl PyMoves {
    fn position(&self, item: &Bound<'_, PyAny>) -> Option<usize> {
        let after = match item.cast::<PyMove>() {
            Ok(listed) => Some(listed.get().states()).filter(|(before, _)| before == self.0.before())?.1,
            Err(_) => self.0.before().spell_move(&arguments::text(item, "a move").ok()?).ok()?.1,
        };
        self.0.position(&after)
    }

    fn at(moves: &Bound<'_, Self>, index: isize) -> PyResult<PyMove> {
        let len = moves.get().0.len();
        let from_start = if index < 0 { len.checked_add_signed(index) } else { Some(index.unsigned_abs()) };
        let found = from_start.filter(|&at| at < len).map(|at| PyMove::listed(moves.clone().unbind(), at));
        found.ok_or_else(|| PyIndexError::new_err(format!("there is no move {index} among {len}")))
    }

    /// The moves that a slice, an index array or a mask picks.
    fn picked<'py>(moves: &Bound<'py, Self>, index: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyList>> {
        let (py, len) = (moves.py(), moves.get().0.len());
        let indices = match index.cast::<PySlice>() {
            Ok(_) => py.import("builtins")?.call_method1("range", (len,))?.get_item(index)?,
            Err(_) => Self::array_indices(index, len)?,
        };
        Moves::check_rows(indices.len()?).or_raise()?;
        let list = PyList::empty(py);
        for index in indices.try_iter()? {
            list.append(Self::at(moves, index?.extract()?)?)?;
            if list.len().is_multiple_of(MANY_MOVES) {
                py.check_signals()?;
            }
        }
        Ok(list)
    }

    /// The indices in an index array, or the places where a mask is true.
    fn array_indices<'py>(index: &Bound<'py, PyAny>, len: usize) -> PyResult<Bound<'py, PyAny>> {
        if !index.is_instance_of::<PyList>() && !index.hasattr("nonzero")? || index.len().is_err() {
            return Err(arguments::wrong_type("moves are indexed by an integer, a slice or an array", index));
        }
        let array = index.py().import("numpy")?.call_method1("asarray", (index,))?.cast_into::<PyUntypedArray>()?;
        match (array.shape(), array.dtype().kind()) {
            (&[flags], b'b') if flags == len => array.call_method0("nonzero")?.get_item(0),
            (&[flags], b'b') => Err(PyIndexError::new_err(format!("the mask has {flags} items for {len} moves"))),
            ([_], b'i' | b'u') | ([0], _) => Ok(array.into_any()),
            _ => Err(PyIndexError::new_err("an array that picks moves must be one row of integers or booleans")),
        }
    }

    /// An array of this shape, whose first axis is the moves, filled in by `write`.
    #[inline]
    fn array<'py, T: Element + Default, D: Dimension>(
        &self,
        py: Python<'py>,
        shape: D,
        write: impl FnOnce(&mut [T]) + Send,
    ) -> Array<'py, T, D> {
        Moves::check_rows(self.0.len()).or_raise()?;
        if shape.size() < FEW_CELLS {
            let mut cells = ndarray::Array::default(shape);
            write(cells.as_slice_mut().expect("a new array is contiguous"));
            return Ok(cells.to_pyarray(py));
        }
        let array = values::zeros::<T>(py, shape.slice(), false)?;
        let mut cells = array.readwrite();
        let cells = cells.as_slice_mut()?;
        if self.0.len() < MANY_MOVES {
            write(cells)
        } else {
            py.detach(|| write(cells))
        }
        Ok(array.into_any().cast_into()?)
    }

    /// As [`PyMoves::array`], where `write` fills in the row of one move.
    #[inline]
    fn rows<'py, T: Element + Default, D: Dimension>(
        &self,
        py: Python<'py>,
        shape: D,
        mut write: impl FnMut(End, &mut [T]) + Send,
    ) -> Array<'py, T, D> {
        let width = shape.size() / self.0.len();
        self.array(py, shape, |cells| {
            // A rule set without keepers has rows of no width.
            if width > 0 {
                let mut rows = cells.chunks_exact_mut(width);
                self.0.each_end(|end| write(end, rows.next().expect("there is a row for each move")));
            }
        })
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
    fn pawns<'py>(&self, py: Python<'py>) -> Array<'py, i16, Ix3> {
        self.array(py, Ix3(self.0.len(), self.0.before().players(), 2), |cells| self.0.write_pawns(cells))
    }

    /// Whether each move earns a card, as an array of `bool`.
    #[getter]
    fn draws<'py>(&self, py: Python<'py>) -> Array<'py, bool, Ix1> {
        self.rows(py, Ix1(self.0.len()), |end, row| row[0] = end.draws())
    }

    /// The sorted names of the rule set's keepers.
    #[getter]
    fn keepers<'py>(&self, py: Python<'py>) -> Tuple<'py> {
        values::keepers(py, self.0.before().rules())
    }

    /// How many of each of `keepers` each seat holds after each move: `int8`, `(len(moves), players, len(keepers))`.
    #[getter]
    fn hands<'py>(&self, py: Python<'py>) -> Array<'py, i8, Ix3> {
        let (before, keepers) = (self.0.before(), self.0.before().rules().keepers_by_name());
        // The counts are worked out again only when the mover's hand changes, or an action card may have stolen one.
        let (mut counts, mut counted) = (Vec::new(), None::<Cards>);
        self.rows(py, Ix3(self.0.len(), before.players(), keepers.len()), |end, row| {
            if counted.replace(end.hand) != Some(end.hand) || before.card().is_some() {
                let after = self.0.state(end);
                counts.clear();
                for seat in before.seats() {
                    counts.extend(keepers.iter().map(|kind| after.hand(seat).count(kind.slot) as i8));
                }
            }
            row.copy_from_slice(&counts);
        })
    }

    /// Whether each seat is restricted after each move, in the shape `(len(moves), players)`.
    #[getter]
    fn restricted<'py>(&self, py: Python<'py>) -> Array<'py, bool, Ix2> {
        self.rows(py, Ix2(self.0.len(), self.0.before().players()), |end, row| {
            row.iter_mut().zip(self.0.before().seats()).for_each(|(cell, seat)| *cell = end.restricted.contains(seat));
        })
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
            Err(_) => Self::picked(moves, index)?.into_py_any(py),
        }
    }

    fn __iter__(moves: Py<Self>) -> MoveIterator {
        MoveIterator { moves, cursor: Cursor::default() }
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

#[pyclass(module = "primeclimb._core")]
struct MoveIterator {
    moves: Py<PyMoves>,
    cursor: Cursor,
}

#[pymethods]
impl MoveIterator {
    fn __iter__(iterator: Py<Self>) -> Py<Self> {
        iterator
    }

    fn __next__(&mut self, py: Python<'_>) -> PyResult<Option<PyMove>> {
        // `list` and `max` run no Python between moves, so nothing else would notice Ctrl-C.
        if (self.cursor.index() + 1).is_multiple_of(MANY_MOVES) {
            py.check_signals()?;
        }
        Ok(self.moves.get().0.next(&mut self.cursor).map(|end| PyMove::ending(self.moves.clone_ref(py), end)))
    }
}

#[pymethods]
impl PyMove {
    /// The seat that moves.
    #[getter]
    fn player(&self) -> usize {
        self.state_before().player().index()
    }

    /// `after.pawns`, without the cost of making that state.
    #[getter]
    fn pawns<'py>(&self, py: Python<'py>) -> Tuple<'py> {
        values::pawns(py, self.board_after(), self.state_before().players())
    }

    /// One way to play the move, step by step.
    #[getter]
    fn steps<'py>(&self, py: Python<'py>) -> Tuple<'py> {
        PyTuple::new(py, self.chain())
    }

    /// `((seat, from, to), ...)` for each pawn sent back.
    #[getter]
    fn bumps<'py>(&self, py: Python<'py>) -> Tuple<'py> {
        values::bumps(py, self.chain().iter().flat_map(|link| link.before.bumps(link.step)).collect())
    }

    /// The state in which the move is made.
    #[getter]
    fn before(&self) -> PyState {
        PyState(*self.state_before())
    }

    /// The state after the move. Its `player` is not always a rival, so keep the mover's seat yourself.
    #[getter]
    fn after(&self) -> PyState {
        PyState(self.state_after())
    }

    fn __copy__(played: Bound<'_, Self>) -> PyResult<Bound<'_, Self>> {
        let this = played.get();
        if !this.is_from_heavy_list() {
            return Ok(played);
        }
        Bound::new(played.py(), Self::spelled(*this.state_before(), this.route(), this.state_after()))
    }

    fn __richcmp__(&self, other: &Bound<'_, Self>, op: CompareOp) -> bool {
        op.matches(self.states().cmp(&other.get().states()))
    }

    fn __hash__(&self) -> u64 {
        values::hash(self.states())
    }

    fn __str__(&self) -> String {
        Step::join(&self.route())
    }

    fn __repr__(&self) -> String {
        format!("<Move {}>", self.__str__())
    }

    fn _repr_html_<'py>(played: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        played.py().import("primeclimb.show._notebook")?.call_method1("move_html", (played,))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        values::reduced(Bound::new(py, self.before())?.as_any(), "move", self.__str__())
    }
}

#[pymethods]
impl PyStep {
    /// "die", "shift", "sweep", "restrict", "magic", "end", or the name of an action card.
    #[getter]
    fn kind(&self) -> &'static str {
        self.step.kind()
    }

    /// The seat that takes the step.
    #[getter]
    fn player(&self) -> usize {
        self.before.player().index()
    }

    /// The space of the pawn that the step picks.
    #[getter]
    fn source(&self) -> Option<u8> {
        self.step.source().map(Space::get)
    }

    /// "+", "-", "*" or "/", for a die or a `shift`.
    #[getter]
    fn op(&self) -> Option<char> {
        self.step.arithmetic().map(|(op, _)| op.symbol())
    }

    /// The number of the die or the `shift`.
    #[getter]
    fn operand(&self) -> Option<u8> {
        self.step.arithmetic().map(|(_, number)| number)
    }

    /// Which magic move it is: "next-red" or "double".
    #[getter]
    fn magic(&self) -> Option<&'static str> {
        matches!(self.step, Step::Magic { .. }).then(|| if self.step.doubles() { "double" } else { "next-red" })
    }

    /// Where the pawn goes.
    #[getter]
    fn target(&self) -> Option<u8> {
        self.step.target().map(Space::get)
    }

    /// The rival that the step names, or the owners of the pawns that it picks.
    #[getter]
    fn seats<'py>(&self, py: Python<'py>) -> Tuple<'py> {
        PyTuple::new(py, self.step.seats().into_iter().map(|seat| seat.index()))
    }

    /// The keeper that the step spends or steals.
    #[getter]
    fn card(&self) -> Option<&'static str> {
        self.step.keeper().map(|card| card.name())
    }

    /// `((seat, from, to), ...)` for each pawn sent back.
    #[getter]
    fn bumps<'py>(&self, py: Python<'py>) -> Tuple<'py> {
        values::bumps(py, self.before.bumps(self.step))
    }

    /// The state in which the step is taken.
    #[getter(before)]
    fn before_state(&self) -> PyState {
        PyState(self.before)
    }

    /// The state after the step.
    #[getter]
    fn after(&self) -> PyState {
        PyState(self.before.after(self.step))
    }

    fn __str__(&self) -> String {
        self.step.to_string()
    }

    fn __repr__(&self) -> String {
        format!("<Step {}>", self.step)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        values::reduced(Bound::new(py, self.before_state())?.as_any(), "step", self.__str__())
    }
}
