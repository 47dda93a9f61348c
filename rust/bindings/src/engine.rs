//! Estimates, search and rollouts, for `primeclimb.judge`.

use numpy::{IntoPyArray, PyArray1, PyArray2, PyArrayMethods, ndarray::Array2};
use primeclimb_core::{
    Error, Result,
    eval::{self, Chances, Evaluator, Search, Solved},
    game::{Outcome, Pair, Rules, State},
};
use pyo3::prelude::*;

use crate::{
    arguments,
    classes::{PyMoves, PyState},
    errors::OrRaise,
    interrupt::interruptible,
};

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("MAX_DEPTH", eval::MAX_DEPTH)?;
    module.add_class::<Engine>()
}

enum Source {
    Estimates(Box<dyn Evaluator + Send>),
    Table(Py<PyArray2<f32>>),
}

/// Judges the positions of one rule set and number of players: by its win table, or else by estimates.
#[pyclass(module = "primeclimb._core", frozen)]
struct Engine {
    rules: Rules,
    players: usize,
    source: Source,
}

type Rows<'py> = Bound<'py, PyArray2<f64>>;

#[pymethods]
impl Engine {
    #[new]
    #[pyo3(signature = (rules, players, table=None))]
    fn new(rules: &Bound<'_, PyAny>, players: usize, table: Option<Py<PyArray2<f32>>>) -> PyResult<Self> {
        let (py, rules) = (rules.py(), arguments::rules(rules)?);
        let source = match table {
            Some(table) => Source::Table(table),
            None => Source::Estimates(py.detach(|| eval::estimating(rules, players)).or_raise()?),
        };
        Ok(Self { rules, players, source })
    }

    /// Each state's chances, by seat.
    fn evaluate<'py>(&self, py: Python<'py>, states: Vec<PyRef<'py, PyState>>, depth: u8) -> PyResult<Rows<'py>> {
        let states: Vec<State> = states.iter().map(|state| state.0).collect();
        let chances = self.search(py, &states, |search| search.evaluate_all(states.iter().copied(), Some(depth)))?;
        Ok(self.rows(py, &chances))
    }

    /// The same for the state after each move, where a draw is only guessed at unless there is a `depth`.
    fn evaluate_moves<'py>(&self, py: Python<'py>, moves: &PyMoves, depth: u8) -> PyResult<Rows<'py>> {
        let (moves, depth) = (&moves.0, Some(depth).filter(|&depth| depth > 0));
        let chances = self.search(py, &[*moves.before()], |search| search.evaluate_all(moves.iter(), depth))?;
        Ok(self.rows(py, &chances))
    }

    /// The index of the move to play, and the chances after it.
    fn best(&self, py: Python<'_>, moves: &PyMoves, depth: Option<u8>) -> PyResult<(usize, Vec<f32>)> {
        let best = self.search(py, &[*moves.0.before()], |search| search.best(&moves.0, depth))?;
        Ok((best.index, best.chances[..self.players].to_vec()))
    }

    /// The mover's chance after each move.
    fn scores<'py>(&self, py: Python<'py>, moves: &PyMoves, depth: Option<u8>) -> PyResult<Bound<'py, PyArray1<f64>>> {
        let scores = self.search(py, &[*moves.0.before()], |search| search.scores(&moves.0, depth))?;
        Ok(PyArray1::from_iter(py, scores.into_iter().map(f64::from)))
    }

    /// How much better than the average each seat did, from each roll or draw that led from `before` to `after`.
    fn luck<'py>(&self, py: Python<'py>, events: Vec<[PyRef<'py, PyState>; 2]>) -> PyResult<Rows<'py>> {
        let (before, after): (Vec<State>, Vec<State>) =
            events.iter().map(|[before, after]| (before.0, after.0)).unzip();
        let luck = self.search(py, &before, |search| {
            let luck = |(before, after)| match (search.keep_going)() {
                true => eval::luck(search.evaluator, before, outcome(before, after)?),
                false => Err(Error::Interrupted),
            };
            before.iter().zip(&after).map(luck).collect::<Result<Vec<_>>>()
        })?;
        Ok(self.rows(py, &luck))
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
        let results = self.search(py, &[state.0], |search| {
            eval::play_out(search.evaluator, &state.0, seed, first..end, threads, &mut search.keep_going)
        })?;
        Ok(self.rows(py, &results))
    }
}

impl Engine {
    /// Works on these states without the GIL.
    fn search<T: Send>(
        &self,
        py: Python<'_>,
        states: &[State],
        work: impl FnOnce(&mut Search) -> Result<T> + Send,
    ) -> PyResult<T> {
        if let Some(state) = states.iter().find(|state| (state.rules(), state.players()) != (self.rules, self.players))
        {
            return Err(Error::Argument(format!("{state} is not of {}-player {}", self.players, self.rules)))
                .or_raise();
        }
        let run =
            |evaluator: &dyn Evaluator| interruptible(py, |keep_going| work(&mut Search { evaluator, keep_going }));
        match &self.source {
            Source::Estimates(estimator) => run(estimator.as_ref()),
            Source::Table(table) => match table.bind(py).readonly().as_slice()? {
                table if table.len() == Pair::COUNT.pow(2) && self.players == 2 => run(&Solved(table)),
                _ => Err(Error::Argument("that is no win table for this game".into())).or_raise(),
            },
        }
    }

    fn rows<'py>(&self, py: Python<'py>, chances: &[Chances]) -> Rows<'py> {
        Array2::from_shape_fn((chances.len(), self.players), |(row, seat)| chances[row][seat].into()).into_pyarray(py)
    }
}

fn outcome(before: &State, after: &State) -> Result<Outcome> {
    let mut outcomes = before.chances()?.into_iter().map(|(_, outcome)| outcome);
    let found = outcomes.find(|&outcome| before.resolve(outcome).as_ref() == Ok(after));
    found.ok_or_else(|| Error::Argument(format!("no roll or draw leads from {before} to {after}")))
}
