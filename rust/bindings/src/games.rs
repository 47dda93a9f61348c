//! The games behind `batch.Games`, the environments and runs of scorers. Python has checked the shapes.

use std::collections::BTreeMap;

use numpy::{
    Element, IntoPyArray, PyArray1, PyArray3, PyArrayMethods, PyReadonlyArray1, PyReadonlyArray2, PyReadwriteArray2,
};
use primeclimb_core::{
    Error,
    batch::{Game, Games, MAX_GAMES, Saved, try_collect},
    game::State,
};
use pyo3::{prelude::*, types::PyList};

use crate::{
    arguments::{self, Limit},
    classes::{PyMove, PyState},
    errors::OrRaise,
    interrupt::interruptible,
    learning::{seat_at, seed, seed_number},
    options::PyOptions,
};

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("MAX_GAMES", MAX_GAMES)?;
    module.add_class::<PyOptions>()?;
    module.add_class::<PyGames>()
}

const PICKLE_VERSION: u32 = 1;

type Column<'py, T> = PyResult<Bound<'py, PyArray1<T>>>;

/// A game's state, seed, rolls and draws so far, and turns.
type SavedGame<'py> = (Bound<'py, PyState>, Bound<'py, PyAny>, u64, u64, u64);

#[pyclass(name = "Games", module = "primeclimb._core", frozen)]
pub struct PyGames(Games);

impl PyGames {
    /// Each game's state.
    pub fn positions(&self) -> PyResult<Vec<State>> {
        self.0.read_all(|game| *game.state()).or_raise()
    }

    fn column<'py, T: Element>(&self, py: Python<'py>, cell: impl Fn(&Game) -> T) -> Column<'py, T> {
        Ok(self.0.read_all(cell).or_raise()?.into_pyarray(py))
    }

    /// `start` is one state for all the seeds, or a list with a state for each.
    fn start(&self, rows: Option<&[usize]>, start: &Bound<'_, PyAny>, seeds: &Bound<'_, PyList>) -> PyResult<()> {
        let (each, mut starts) = (start.cast::<PyList>().ok(), Vec::new());
        starts.try_reserve_exact(seeds.len()).map_err(Error::from).or_raise()?;
        for (at, number) in seeds.iter().enumerate() {
            let state = each.map_or_else(|| Ok(start.clone()), |each| each.get_item(at))?;
            starts.push((state.cast::<PyState>()?.get().0, seed(&number)?));
        }
        interruptible(start.py(), |keep_going| self.0.start(rows, starts.into_iter(), keep_going))
    }
}

#[pymethods]
impl PyGames {
    #[new]
    fn new(
        start: &Bound<'_, PyState>,
        seeds: &Bound<'_, PyList>,
        max_turns: u64,
        threads: &Bound<'_, PyAny>,
    ) -> PyResult<Self> {
        let threads = arguments::integer(threads, "threads", Error::Argument)?;
        let games = Self(Games::new(start.get().0, max_turns, threads).or_raise()?);
        games.start(None, start, seeds)?;
        Ok(games)
    }

    fn restart(&self, rows: Vec<usize>, start: &Bound<'_, PyAny>, seeds: &Bound<'_, PyList>) -> PyResult<()> {
        self.start(Some(&rows), start, seeds)
    }

    #[getter]
    fn observation_size(&self) -> usize {
        self.0.observer().width()
    }

    #[getter]
    fn action_count(&self) -> usize {
        self.0.table().rules().action_count()
    }

    fn player<'py>(&self, py: Python<'py>) -> Column<'py, i64> {
        self.column(py, |game| game.state().player().index() as i64)
    }

    fn winner<'py>(&self, py: Python<'py>) -> Column<'py, i64> {
        self.column(py, |game| game.state().winner().map_or(-1, |seat| seat.index() as i64))
    }

    fn done<'py>(&self, py: Python<'py>) -> Column<'py, bool> {
        self.column(py, Game::is_done)
    }

    fn turns<'py>(&self, py: Python<'py>) -> Column<'py, i64> {
        self.column(py, |game| game.turns() as i64)
    }

    fn pawns<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray3<i16>>> {
        let boards = self.0.read_all(|game| game.state().board().numbers()).or_raise()?;
        let pawns = 2 * self.0.table().players();
        let mut spaces = try_collect((0..boards.len() * pawns).map(|_| 0)).or_raise()?;
        for (row, board) in spaces.chunks_exact_mut(pawns).zip(&boards) {
            row.iter_mut().zip(board).for_each(|(cell, &space)| *cell = i16::from(space));
        }
        spaces.into_pyarray(py).reshape([boards.len(), pawns / 2, 2])
    }

    fn seed<'py>(&self, py: Python<'py>, row: usize) -> PyResult<Bound<'py, PyAny>> {
        seed_number(py, self.0.read(row, Game::seed))
    }

    fn state(&self, row: usize) -> PyState {
        PyState(self.0.read(row, |game| *game.state()))
    }

    fn states(&self) -> PyResult<Vec<PyState>> {
        self.0.read_all(|game| PyState(*game.state())).or_raise()
    }

    #[pyo3(signature = (out, seats=None))]
    fn observe(&self, mut out: PyReadwriteArray2<'_, f32>, seats: Option<PyReadonlyArray1<'_, i64>>) -> PyResult<()> {
        let checked = |seats: PyReadonlyArray1<i64>| -> PyResult<Vec<_>> {
            seats.as_slice()?.iter().map(|&seat| seat_at(self.0.table(), seat)).collect()
        };
        let (py, seats) = (out.py(), seats.map(checked).transpose()?);
        let out = out.as_slice_mut()?;
        interruptible(py, |keep_going| self.0.write_observations(seats.as_deref(), out, keep_going))
    }

    fn mask(&self, mut out: PyReadwriteArray2<'_, i8>) -> PyResult<()> {
        let py = out.py();
        let out = out.as_slice_mut()?;
        py.detach(|| self.0.write_masks(out)).or_raise()
    }

    fn allows<'py>(&self, actions: PyReadonlyArray1<'py, i64>) -> Column<'py, bool> {
        Ok(self.0.allows(actions.as_slice()?).or_raise()?.into_pyarray(actions.py()))
    }

    #[pyo3(signature = (actions, which=None))]
    fn step(&self, actions: PyReadonlyArray1<'_, i64>, which: Option<PyReadonlyArray1<'_, bool>>) -> PyResult<()> {
        // These are copied, since another thread could change an id between its check and its use.
        let ids = try_collect(actions.as_slice()?.iter().copied()).or_raise()?;
        let which = which.map(|which| which.to_vec()).transpose()?;
        actions.py().detach(|| self.0.step(&ids, which.as_deref())).or_raise()
    }

    /// Each bot that has to decide, with the games in which it does. `seating[row, seat]` is a bot, unless negative.
    fn waiting<'py>(&self, seating: PyReadonlyArray2<'py, i64>) -> PyResult<Vec<(i64, Bound<'py, PyArray1<i64>>)>> {
        let movers = self.0.read_all(|game| (!game.is_done()).then(|| game.state().player().index())).or_raise()?;
        let mut rows: BTreeMap<i64, Vec<i64>> = BTreeMap::new();
        let tables = seating.as_slice()?.chunks_exact(self.0.table().players());
        for ((row, mover), bots) in (0..).zip(movers).zip(tables) {
            if let Some(bot @ 0..) = mover.map(|mover| bots[mover]) {
                rows.entry(bot).or_default().push(row);
            }
        }
        Ok(rows.into_iter().map(|(bot, rows)| (bot, rows.into_pyarray(seating.py()))).collect())
    }

    /// One batch of options, and how many of the first `rows` it has dealt with. It passes over ended games.
    fn options(&self, rows: PyReadonlyArray1<'_, i64>, limit: Limit) -> PyResult<(PyOptions, usize)> {
        let (py, rows, mut seen) = (rows.py(), rows.as_slice()?, 0);
        let decisions = rows.iter().map(|&row| row as usize).map(|row| (row, self.0.read(row, |game| *game.state())));
        let decisions = decisions.inspect(|_| seen += 1).filter(|(_, state)| state.is_deciding());
        Ok((PyOptions::batch(py, *self.0.table(), decisions, limit.0)?, seen))
    }

    fn play_best<'py>(&self, options: &PyOptions, scores: &Bound<'py, PyAny>) -> Column<'py, i64> {
        let choices = options.choices(scores)?;
        self.0.play_choices(&choices).or_raise()?;
        Ok(PyArray1::from_iter(scores.py(), choices.iter().map(|choice| choice.row as i64)))
    }

    fn play(&self, row: usize, played: &Bound<'_, PyMove>) -> PyResult<()> {
        let (before, after) = played.get().states();
        self.0.play(row, &before, after).or_raise()
    }

    fn __getnewargs__<'py>(&self, py: Python<'py>) -> (PyState, Bound<'py, PyList>, u64, usize) {
        (PyState(*self.0.table()), PyList::empty(py), self.0.max_turns(), self.0.threads())
    }

    fn __getstate__<'py>(&self, py: Python<'py>) -> PyResult<(u32, Vec<SavedGame<'py>>)> {
        let row = |Saved { state, seed, rolls, draws, turns }| {
            Ok((Bound::new(py, PyState(state))?, seed_number(py, seed)?, rolls, draws, turns))
        };
        Ok((PICKLE_VERSION, self.0.read_all(Game::saved).or_raise()?.into_iter().map(row).collect::<PyResult<_>>()?))
    }

    #[pyo3(signature = (saved, /))]
    fn __setstate__(&self, saved: (u32, Bound<'_, PyAny>)) -> PyResult<()> {
        let (version, rows) = saved;
        if version != PICKLE_VERSION {
            let cause = format!("this pickle is version {version}, and this release reads {PICKLE_VERSION}");
            return Err(Error::Parse(cause)).or_raise();
        }
        let game = |(state, number, rolls, draws, turns): SavedGame| {
            Ok(Saved { state: state.get().0, seed: seed(&number)?, rolls, draws, turns })
        };
        let games = rows.extract::<Vec<SavedGame>>()?.into_iter().map(game).collect::<PyResult<Vec<_>>>()?;
        self.0.restore(games.into_iter()).or_raise()
    }
}
