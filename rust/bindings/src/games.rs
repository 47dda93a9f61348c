//! The games behind `batch.Games`, the vector environment and runs of scorers. Python has checked the shapes.

use std::collections::BTreeMap;

use numpy::{
    Element, IntoPyArray, PyArray1, PyArray3, PyArrayMethods, PyReadonlyArray1, PyReadonlyArray2, PyReadwriteArray2,
};
use primeclimb_core::{
    Error,
    batch::{Game, Games, MAX_GAMES, Saved, Seed},
};
use pyo3::{prelude::*, types::PyList};

use crate::{
    arguments,
    classes::{PyMove, PyState},
    errors::{InvalidArgument, OrRaise},
    interrupt::interruptible,
    learning::{seat_at, seed, seed_number},
    options::PyOptions,
};

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("MAX_GAMES", MAX_GAMES)?;
    module.add_class::<PyOptions>()?;
    module.add_class::<PyGames>()
}

type Column<'py, T> = Bound<'py, PyArray1<T>>;

/// A game's state, seed, rolls and draws so far, and turns.
type SavedGame<'py> = (Bound<'py, PyState>, Bound<'py, PyAny>, u64, u64, u64);

#[pyclass(name = "Games", module = "primeclimb._core")]
struct PyGames(Games);

impl PyGames {
    fn column<'py, T: Element>(&self, py: Python<'py>, cell: impl Fn(&Game) -> T) -> Column<'py, T> {
        PyArray1::from_iter(py, self.0.games().iter().map(cell))
    }

    fn deal(&self, start: &Bound<'_, PyState>, seeds: &Bound<'_, PyList>) -> PyResult<Vec<Game>> {
        let (seeds, state) = (seeds.iter().map(|each| seed(&each)).collect::<PyResult<Vec<Seed>>>()?, start.get().0);
        interruptible(start.py(), |keep_going| self.0.deal(state, &seeds, keep_going))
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
        let mut all = Self(Games::new(start.get().0, max_turns, threads).or_raise()?);
        let games = all.deal(start, seeds)?;
        all.0.add(games).or_raise()?;
        Ok(all)
    }

    fn restart(&mut self, rows: Vec<usize>, start: &Bound<'_, PyState>, seeds: &Bound<'_, PyList>) -> PyResult<()> {
        let games = self.deal(start, seeds)?;
        self.0.replace(&rows, games);
        Ok(())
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
        let (games, players) = (self.0.games(), self.0.table().players());
        let spaces = games.iter().flat_map(|game| game.state().board().numbers().into_iter().take(2 * players));
        PyArray1::from_iter(py, spaces.map(i16::from)).reshape([games.len(), players, 2])
    }

    fn seed<'py>(&self, py: Python<'py>, row: usize) -> PyResult<Bound<'py, PyAny>> {
        seed_number(py, self.0.games()[row].seed())
    }

    fn state(&self, row: usize) -> PyState {
        PyState(*self.0.games()[row].state())
    }

    fn states(&self) -> Vec<PyState> {
        self.0.games().iter().map(|game| PyState(*game.state())).collect()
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

    fn mask(&mut self, mut out: PyReadwriteArray2<'_, i8>) -> PyResult<()> {
        let py = out.py();
        let out = out.as_slice_mut()?;
        interruptible(py, |keep_going| self.0.write_masks(out, keep_going))
    }

    fn allows<'py>(&mut self, actions: PyReadonlyArray1<'py, i64>) -> PyResult<Column<'py, bool>> {
        Ok(self.0.allows(actions.as_slice()?).into_pyarray(actions.py()))
    }

    #[pyo3(signature = (actions, which=None))]
    fn step(&mut self, actions: PyReadonlyArray1<'_, i64>, which: Option<PyReadonlyArray1<'_, bool>>) -> PyResult<()> {
        // Copies, since another thread could change an id between its check and its use.
        let (ids, which) = (actions.to_vec()?, which.map(|which| which.to_vec()).transpose()?);
        actions.py().detach(|| self.0.step(&ids, which.as_deref())).or_raise()
    }

    fn waiting<'py>(&self, seating: PyReadonlyArray2<'py, i64>) -> PyResult<Vec<(i64, Column<'py, i64>)>> {
        let mut rows: BTreeMap<i64, Vec<i64>> = BTreeMap::new();
        let tables = seating.as_slice()?.chunks_exact(self.0.table().players());
        for ((row, game), bots) in (0..).zip(self.0.games()).zip(tables).filter(|((_, game), _)| !game.is_done()) {
            if let bot @ 0.. = bots[game.state().player().index()] {
                rows.entry(bot).or_default().push(row);
            }
        }
        Ok(rows.into_iter().map(|(bot, rows)| (bot, rows.into_pyarray(seating.py()))).collect())
    }

    fn options(&self, rows: PyReadonlyArray1<'_, i64>) -> PyResult<(PyOptions, usize)> {
        let (py, rows) = (rows.py(), rows.as_slice()?);
        let rows = rows.iter().map(|&row| row as usize);
        let lists = py.detach(|| self.0.list(rows.clone())).or_raise()?;
        let listed = lists.len();
        if listed == 0 {
            return Err(InvalidArgument::new_err("there is no game to list the options of"));
        }
        Ok((PyOptions::of_games(rows.take(listed).collect(), lists), listed))
    }

    fn play_best<'py>(
        &mut self,
        options: &Bound<'py, PyOptions>,
        scores: &Bound<'py, PyAny>,
    ) -> PyResult<Column<'py, i64>> {
        let (py, options) = (options.py(), options.get());
        let best = options
            .with_scores(scores, |scores| self.0.play_best(&options.games, options.options(), scores).or_raise())?;
        Ok(PyArray1::from_iter(py, best.into_iter().map(|row| row as i64)))
    }

    fn play(&mut self, row: usize, played: &Bound<'_, PyMove>) -> PyResult<()> {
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
        Ok((PICKLE_VERSION, self.0.games().iter().map(Game::saved).map(row).collect::<PyResult<_>>()?))
    }

    #[pyo3(signature = (saved, /))]
    fn __setstate__(&mut self, saved: (u32, Bound<'_, PyAny>)) -> PyResult<()> {
        let (version, rows) = saved;
        if version != PICKLE_VERSION {
            let cause = format!("this pickle is version {version}, and this release reads {PICKLE_VERSION}");
            return Err(Error::Parse(cause)).or_raise();
        }
        let game = |(state, number, rolls, draws, turns): SavedGame| {
            Ok(Saved { state: state.get().0, seed: seed(&number)?, rolls, draws, turns }.into())
        };
        self.0.add(rows.extract::<Vec<SavedGame>>()?.into_iter().map(game).collect::<PyResult<_>>()?).or_raise()
    }
}

const PICKLE_VERSION: u32 = 1;
