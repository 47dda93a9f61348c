//! Many games, moved on together.

use super::{Game, MAX_THREADS, Observer, Options, Scores, Seed, share};
use crate::{
    error::{Result, refuse},
    game::{Seat, State},
    movegen::Moves,
};

/// Each holds up to 5 kB, nearly all of it the generators of its rolls and draws.
pub const MAX_GAMES: usize = 1_000_000;

/// A batch of options ends with the decision that takes it past this many, so that a scorer's arrays stay in the cache.
const OPTION_ROWS: usize = 16_384;

/// Games in one job for a thread.
const CHUNK: usize = 128;

/// Starting a thread costs about as much as stepping this many games.
const GAMES_A_THREAD: usize = 512;

/// Games of one rule set and number of players. A call that is refused changes none of them.
#[derive(Clone)]
pub struct Games {
    games: Vec<Game>,
    table: State,
    observer: Observer,
    max_turns: u64,
    threads: usize,
}

impl Games {
    /// No games yet, of the rules and players of `table`.
    pub fn new(table: State, max_turns: u64, threads: i64) -> Result<Self> {
        if !(1..=MAX_THREADS).contains(&threads) {
            refuse!(Argument, "threads must be from 1 to {MAX_THREADS}, not {threads}");
        }
        let observer = Observer::new(&table.rules(), table.players());
        Ok(Self { games: Vec::new(), table, observer, max_turns, threads: threads as usize })
    }

    pub fn games(&self) -> &[Game] {
        &self.games
    }

    pub fn table(&self) -> &State {
        &self.table
    }

    pub fn observer(&self) -> &Observer {
        &self.observer
    }

    pub fn max_turns(&self) -> u64 {
        self.max_turns
    }

    pub fn threads(&self) -> usize {
        self.threads
    }

    /// A new game for each seed, for [`Games::add`] or [`Games::replace`].
    pub fn deal(&self, start: State, seeds: &[Seed], keep_going: impl FnMut() -> bool) -> Result<Vec<Game>> {
        self.check_table(&start)?;
        let mut games = vec![None; seeds.len()];
        let jobs = games.chunks_mut(CHUNK).zip(seeds.chunks(CHUNK));
        share(self.threads.min(jobs.len()), jobs, keep_going, |(), (games, seeds)| {
            games.iter_mut().zip(seeds).for_each(|(game, &seed)| *game = Some(Game::new(start, seed, self.max_turns)));
            true
        })?;
        Ok(games.into_iter().flatten().collect())
    }

    pub fn add(&mut self, games: Vec<Game>) -> Result<()> {
        games.iter().try_for_each(|game| self.check_table(game.state()))?;
        self.games.extend(games);
        Ok(())
    }

    pub fn replace(&mut self, rows: &[usize], games: Vec<Game>) {
        rows.iter().zip(games).for_each(|(&row, game)| self.games[row] = game);
    }

    fn check_table(&self, state: &State) -> Result<()> {
        let (rules, players) = (self.table.rules(), self.table.players());
        if (state.rules(), state.players()) != (rules, players) {
            let given = format!("{} for {}", state.rules(), state.players());
            refuse!(Argument, "these games are {rules} for {players}, but the start is {given}");
        }
        Ok(())
    }

    /// Whether each game has a legal step with its id.
    pub fn allows(&mut self, actions: &[i64]) -> Vec<bool> {
        self.games.iter_mut().zip(actions).map(|(game, &id)| game.legal().contains(id)).collect()
    }

    /// Takes a step in each game that has not ended, or in those of them that `which` marks.
    ///
    /// It cannot stop half way, and takes well under a second for the most games that there may be.
    pub fn step(&mut self, actions: &[i64], which: Option<&[bool]>) -> Result<()> {
        let acts = |row: usize, game: &Game| !game.is_done() && which.is_none_or(|which| which[row]);
        for (row, (game, &id)) in self.games.iter_mut().zip(actions).enumerate() {
            if acts(row, game) && !game.legal().contains(id) {
                return Err(game.state().refusal(id).within(format_args!("game {row}")));
            }
        }
        let (threads, max_turns) = (self.useful_threads(), self.max_turns);
        share(
            threads,
            self.games.chunks_mut(CHUNK).enumerate(),
            || true,
            |(), (chunk, games)| {
                for (row, game) in (chunk * CHUNK..).zip(games).filter(|(row, game)| acts(*row, game)) {
                    let state = game.state();
                    game.go_on_from(state.after(state.step_with_id(actions[row] as usize)), max_turns);
                }
                true
            },
        )
    }

    /// Fills a row for each game with 1 at its legal ids.
    pub fn write_masks(&mut self, out: &mut [i8], keep_going: impl FnMut() -> bool) -> Result<()> {
        let (threads, width) = (self.useful_threads(), self.table.rules().action_count());
        share(
            threads,
            self.games.chunks_mut(CHUNK).zip(out.chunks_mut(CHUNK * width)),
            keep_going,
            |(), (games, out)| {
                out.fill(0);
                games.iter_mut().zip(out.chunks_exact_mut(width)).for_each(|(game, row)| game.legal().mark(row));
                true
            },
        )
    }

    /// Fills a row for each game with what its seat in `seats` sees, or else the seat to act.
    pub fn write_observations(
        &self,
        seats: Option<&[Seat]>,
        out: &mut [f32],
        keep_going: impl FnMut() -> bool,
    ) -> Result<()> {
        let width = self.observer.width();
        let jobs = self.games.chunks(CHUNK).zip(out.chunks_mut(CHUNK * width)).enumerate();
        share(self.useful_threads(), jobs, keep_going, |(), (chunk, (games, out))| {
            out.fill(0.0);
            for ((row, game), out) in (chunk * CHUNK..).zip(games).zip(out.chunks_exact_mut(width)) {
                self.observer.write(game.state(), seats.map_or(game.state().player(), |seats| seats[row]), out);
            }
            true
        })
    }

    fn useful_threads(&self) -> usize {
        self.threads.min(self.games.len() / GAMES_A_THREAD)
    }

    /// The moves of the first of these games, and of as many more as make one batch.
    pub fn list(&self, rows: impl Iterator<Item = usize>) -> Result<Vec<Moves>> {
        let (mut lists, mut options) = (Vec::new(), 0);
        for row in rows {
            let moves = self.games[row].state().moves(Moves::DEFAULT_LIMIT)?;
            options += moves.len();
            lists.push(moves);
            if options >= OPTION_ROWS {
                break;
            }
        }
        Ok(lists)
    }

    /// Plays the best option in each of these games, and says which rows of the options those were.
    pub fn play_best(&mut self, rows: &[usize], options: Options, scores: &[Scores]) -> Result<Vec<usize>> {
        rows.iter().zip(options.0).try_for_each(|(&row, moves)| self.check_current(row, moves.before()))?;
        let best = options.best(scores)?;
        for (((&row, moves), span), best) in rows.iter().zip(options.0).zip(options.spans()).zip(&best) {
            self.games[row].go_on_from(moves.after(best - span.start), self.max_turns);
        }
        Ok(best)
    }

    /// Plays a move or a step in one game, given the states on either side of it.
    pub fn play(&mut self, row: usize, before: &State, after: State) -> Result<()> {
        self.check_current(row, before)?;
        self.games[row].go_on_from(after, self.max_turns);
        Ok(())
    }

    fn check_current(&self, row: usize, before: &State) -> Result<()> {
        if self.games.get(row).map(Game::state) != Some(before) {
            refuse!(Illegal, "game {row} is not at the decision that these moves belong to: {before}");
        }
        Ok(())
    }
}
