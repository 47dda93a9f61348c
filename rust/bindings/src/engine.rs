//! Estimates, search and rollouts, for `primeclimb.judge`.

use numpy::{IntoPyArray, PyArray1, PyArray2, PyArrayMethods, ndarray::Array2};
use primeclimb_core::{
    Error, Result,
    eval::{self, Chances, Evaluator, MOVE_LIMIT, Search, SearchEffort, Solved},
    game::{Outcome, Pair, Rules, State},
    movegen::Moves,
};
use pyo3::prelude::*;

use crate::{
    arguments,
    classes::{PyMove, PyMoves, PyState},
    errors::OrRaise,
    games::PyGames,
    interrupt::interruptible,
    options::PyOptions,
};

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("MAX_DEPTH", eval::MAX_DEPTH)?;
    module.add("MOVE_LIMIT", MOVE_LIMIT)?;
    module.add_class::<Engine>()
}

enum Source {
    Estimates(Box<dyn Evaluator + Send>),
    Table(Py<PyArray2<f32>>),
}

/// Judges the positions of one rule set and number of players: by its win table, or else by estimates.
///
/// A `depth` of `None` looks as far ahead as `expert` does.
#[pyclass(module = "primeclimb._core", frozen)]
struct Engine {
    rules: Rules,
    players: usize,
    source: Source,
}

/// A row for each position, and a column for each seat.
type Rows<'py> = Bound<'py, PyArray2<f64>>;

#[pymethods]
impl Engine {
    #[new]
    #[pyo3(signature = (rules, players, table=None))]
    fn new(rules: &Bound<'_, PyAny>, players: usize, table: Option<Py<PyArray2<f32>>>) -> PyResult<Self> {
        let (py, rules) = (rules.py(), arguments::rules(rules)?);
        let source = match table {
            Some(table) => Source::Table(table),
            None => Source::Estimates(interruptible(py, |_| eval::estimating(rules, players))?),
        };
        Ok(Self { rules, players, source })
    }

    /// One state's chances, by seat.
    fn evaluate_one<'py>(&self, py: Python<'py>, state: &PyState, depth: u8) -> PyResult<Bound<'py, PyArray1<f64>>> {
        let chances = if matches!(self.source, Source::Table(_)) && !state.0.is_deciding() {
            // One lookup takes less time than letting go of the GIL.
            self.with_evaluator(py, &[state.0], |table| {
                Search::new(table, &mut || true).static_eval(&state.0).or_raise()
            })
        } else {
            self.search(py, &[state.0], |search| search.evaluate(&state.0, depth))
        }?;
        Ok(PyArray1::from_slice(py, &chances[..self.players]))
    }

    /// Each state's chances, by seat.
    fn evaluate<'py>(&self, py: Python<'py>, states: Vec<PyRef<'py, PyState>>, depth: u8) -> PyResult<Rows<'py>> {
        self.evaluate_states(py, &states.iter().map(|state| state.0).collect::<Vec<_>>(), depth)
    }

    /// Each game's chances, by seat.
    fn evaluate_games<'py>(&self, py: Python<'py>, games: &PyGames, depth: u8) -> PyResult<Rows<'py>> {
        self.evaluate_states(py, &games.positions()?, depth)
    }

    /// The chances after each move, by seat.
    fn evaluate_moves<'py>(&self, py: Python<'py>, moves: &PyMoves, depth: u8) -> PyResult<Rows<'py>> {
        let moves = &moves.0;
        Moves::check_rows(moves.len()).or_raise()?;
        self.rows(py, &[*moves.before()], moves.len(), moves.iter(), |search, after| after_move(search, &after, depth))
    }

    /// The chances after each option, with its mover first.
    fn evaluate_options<'py>(&self, py: Python<'py>, options: &PyOptions, depth: u8) -> PyResult<Rows<'py>> {
        let (table, options) = (*options.table(), options.options());
        Moves::check_rows(options.len()).or_raise()?;
        self.rows(py, &[table], options.len(), options.iter(), |search, (moves, index)| {
            let mut chances = after_move(search, &moves.after(index), depth)?;
            chances[..self.players].rotate_left(moves.before().player().index());
            Ok(chances)
        })
    }

    /// The move to play.
    fn best(&self, py: Python<'_>, state: &PyState, depth: Option<u8>) -> PyResult<PyMove> {
        let (moves, index) = self.search(py, &[state.0], |search| {
            let moves = search.moves(&state.0)?;
            let index = search.shortlist(&moves, self.effort(depth))?[0].index;
            Ok((moves, index))
        })?;
        Ok(PyMove::listed(Py::new(py, PyMoves(moves))?, index))
    }

    /// The indices of the moves from the best to the worst, and the chances after each of those, by seat.
    fn rank<'py>(
        &self,
        py: Python<'py>,
        moves: &PyMoves,
        depth: Option<u8>,
    ) -> PyResult<(Bound<'py, PyArray1<isize>>, Rows<'py>)> {
        let ranked = self.search(py, &[*moves.0.before()], |search| search.rank(&moves.0, self.effort(depth)))?;
        let chances = Array2::from_shape_fn((ranked.len(), self.players), |(row, seat)| ranked[row].chances[seat]);
        Ok((PyArray1::from_iter(py, ranked.iter().map(|each| each.index as isize)), chances.into_pyarray(py)))
    }

    /// How much better than the average each seat did, from each roll or draw that led from `before` to `after`.
    fn luck<'py>(&self, py: Python<'py>, events: Vec<[PyRef<'py, PyState>; 2]>) -> PyResult<Rows<'py>> {
        let (before, after): (Vec<_>, Vec<_>) = events.iter().map(|[before, after]| (before.0, after.0)).unzip();
        self.rows(py, &before, before.len(), before.iter().zip(&after), |search, (before, after)| {
            search.luck(before, outcome(before, after)?)
        })
    }

    /// The results of games `first` to `end`, less their luck.
    fn play_out<'py>(
        &self,
        py: Python<'py>,
        state: &PyState,
        seed: u64,
        first: u64,
        end: u64,
        threads: usize,
    ) -> PyResult<Rows<'py>> {
        let results = self.with_evaluator(py, &[state.0], |evaluator| {
            interruptible(py, |keep_going| eval::play_out(evaluator, &state.0, seed, first..end, threads, keep_going))
        })?;
        Ok(Array2::from_shape_fn((results.len(), self.players), |(row, seat)| results[row][seat]).into_pyarray(py))
    }
}

impl Engine {
    fn effort(&self, depth: Option<u8>) -> SearchEffort {
        depth.map_or(SearchEffort::expert(self.players), SearchEffort::depth)
    }

    /// Checks that these states are of this engine's game, and then calls `work`.
    fn with_evaluator<T>(
        &self,
        py: Python<'_>,
        states: &[State],
        work: impl FnOnce(&dyn Evaluator) -> PyResult<T>,
    ) -> PyResult<T> {
        let refuse = |problem: String| Err(Error::Argument(problem)).or_raise();
        if let Some(state) = states.iter().find(|each| (each.rules(), each.players()) != (self.rules, self.players)) {
            return refuse(format!("{state} is not of {}-player {}", self.players, self.rules));
        }
        match &self.source {
            Source::Estimates(estimator) => work(estimator.as_ref()),
            Source::Table(table) => match table.bind(py).readonly().as_slice()? {
                table if table.len() == Pair::COUNT.pow(2) && self.players == 2 => work(&Solved(table)),
                _ => refuse("that is no win table for this game".into()),
            },
        }
    }

    /// Works on these states without the GIL.
    fn search<T: Send>(
        &self,
        py: Python<'_>,
        states: &[State],
        work: impl FnOnce(&mut Search) -> Result<T> + Send,
    ) -> PyResult<T> {
        self.with_evaluator(py, states, |evaluator| {
            interruptible(py, |keep_going| work(&mut Search::new(evaluator, keep_going)))
        })
    }

    /// The same, for an array with the chances that `row` gives for each of `count` items.
    fn rows<'py, T>(
        &self,
        py: Python<'py>,
        states: &[State],
        count: usize,
        items: impl Iterator<Item = T> + Send,
        row: impl Fn(&mut Search, T) -> Result<Chances> + Send,
    ) -> PyResult<Rows<'py>> {
        let players = self.players;
        let cells = self.search(py, states, move |search| {
            let mut cells = Vec::new();
            cells.try_reserve_exact(count * players).map_err(|_| Error::OutOfMemory)?;
            for item in items {
                row(search, item)?[..players].iter().for_each(|&chance| cells.push(chance));
            }
            Ok(cells)
        })?;
        Ok(Array2::from_shape_vec((count, players), cells).expect("each item gave a row").into_pyarray(py))
    }

    fn evaluate_states<'py>(&self, py: Python<'py>, states: &[State], depth: u8) -> PyResult<Rows<'py>> {
        self.rows(py, states, states.len(), states.iter(), |search, state| search.evaluate(state, depth))
    }
}

/// At depth 0 a draw is only guessed at, since a list has too many to average each over the deck.
#[inline]
fn after_move(search: &mut Search, after: &State, depth: u8) -> Result<Chances> {
    if depth == 0 { search.static_eval(after) } else { search.evaluate(after, depth) }
}

fn outcome(before: &State, after: &State) -> Result<Outcome> {
    let mut outcomes = before.chances()?.into_iter().map(|(_, outcome)| outcome);
    let found = outcomes.find(|&outcome| before.resolve(outcome).as_ref() == Ok(after));
    found.ok_or_else(|| Error::Argument(format!("no roll or draw leads from {before} to {after}")))
}
