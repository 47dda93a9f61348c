//! Many games that roll and draw by themselves, and are played together.

use std::{
    borrow::Borrow,
    sync::{Mutex, MutexGuard, PoisonError},
};

use super::{Choice, Ids, MAX_THREADS, Observer, Seed, Stream, share, try_collect};
use crate::{
    error::{Result, refuse},
    game::{Phase, Seat, State},
    movegen::Moves,
};

/// Each game takes up to 5 kB, nearly all of it for the generators of its rolls and draws.
pub const MAX_GAMES: usize = 1_000_000;

/// How many games a thread takes at a time.
const CHUNK: usize = 128;

/// Starting a thread costs about as much as stepping this many games.
const GAMES_A_THREAD: usize = 512;

/// A seeded game, which is at a decision or has ended.
pub struct Game {
    state: State,
    seed: Seed,
    rolls: Stream,
    draws: Stream,
    turns: u64,
    /// The legal action ids, kept so that writing the mask and checking the next step find them only once.
    legal: Option<Ids>,
}

/// What a pickle stores of a [`Game`]. `rolls` and `draws` count the random numbers used so far.
pub struct Saved {
    pub state: State,
    pub seed: Seed,
    pub rolls: u64,
    pub draws: u64,
    pub turns: u64,
}

impl Game {
    /// Reserves all the memory that the game will need, so that playing it cannot run out.
    fn restore(Saved { state, seed, rolls, draws, turns }: Saved) -> Result<Self> {
        let (mut rolls, mut draws) = (Stream::after(rolls), Stream::after(draws));
        rolls.reserve()?;
        if state.rules().has_cards() {
            draws.reserve()?;
        }
        Ok(Self { state, seed, rolls, draws, turns, legal: None })
    }

    pub fn saved(&self) -> Saved {
        let Self { state, seed, turns, .. } = *self;
        Saved { state, seed, rolls: self.rolls.used(), draws: self.draws.used(), turns }
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    pub fn seed(&self) -> Seed {
        self.seed
    }

    /// How many turns have begun, by all seats together.
    pub fn turns(&self) -> u64 {
        self.turns
    }

    /// Whether the game is won, or has run out of turns.
    #[inline]
    pub fn is_done(&self) -> bool {
        !self.state.is_deciding()
    }

    #[inline]
    fn legal(&mut self) -> &Ids {
        self.legal.get_or_insert_with(|| self.state.legal_ids())
    }

    /// Goes to `state`, and then rolls and draws until a decision, a win or the last turn.
    #[inline]
    fn go_on_from(&mut self, state: State, max_turns: u64) {
        (self.state, self.legal) = (state, None);
        loop {
            let phase = self.state.phase();
            let stream = match phase {
                Phase::Roll if self.turns < max_turns => &mut self.rolls,
                Phase::Draw => &mut self.draws,
                _ => return,
            };
            let outcome = self.state.outcome(stream.next(self.seed, phase.name()));
            self.state = outcome.and_then(|outcome| self.state.resolve(outcome)).expect("a roll or a draw is due");
            self.turns += u64::from(phase == Phase::Roll);
        }
    }
}

/// Games of one rule set and number of players. A call that is refused changes none of them.
///
/// Threads may share it: each call sees the games wholly before or wholly after another's change. No method calls
/// `keep_going` while it holds the lock, because that callback may run Python code which reads these games.
pub struct Games {
    games: Mutex<Vec<Game>>,
    table: State,
    observer: Observer,
    max_turns: u64,
    threads: usize,
}

impl Games {
    /// No games yet. They will have the rules and the number of players of `table`.
    pub fn new(table: State, max_turns: u64, threads: i64) -> Result<Self> {
        if !(1..=MAX_THREADS).contains(&threads) {
            refuse!(Argument, "threads must be from 1 to {MAX_THREADS}, not {threads}");
        }
        let observer = Observer::new(&table.rules(), table.players());
        Ok(Self { games: Mutex::default(), table, observer, max_turns, threads: threads as usize })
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

    /// Something read from one game.
    #[inline]
    pub fn read<T>(&self, row: usize, value: impl FnOnce(&Game) -> T) -> T {
        value(&self.lock()[row])
    }

    /// Something read from each game.
    pub fn read_all<T>(&self, value: impl FnMut(&Game) -> T) -> Result<Vec<T>> {
        try_collect(self.lock().iter().map(value))
    }

    /// Starts a game in each of `rows`, or replaces all the games if there are no `rows`.
    pub fn start(
        &self,
        rows: Option<&[usize]>,
        starts: impl ExactSizeIterator<Item = (State, Seed)>,
        keep_going: impl FnMut() -> bool,
    ) -> Result<()> {
        // A game that starts after its first roll is already in its first turn.
        let turns = |state: State| u64::from(!matches!(state.phase(), Phase::Roll | Phase::Over));
        let saved = starts.map(|(state, seed)| Saved { state, seed, rolls: 0, draws: 0, turns: turns(state) });
        let mut fresh = self.restored(saved)?;
        let jobs = fresh.chunks_mut(CHUNK);
        share(self.threads.min(jobs.len()), jobs, keep_going, |(), games| {
            games.iter_mut().for_each(|game| game.go_on_from(game.state, self.max_turns));
            true
        })?;
        let mut games = self.lock();
        match rows {
            Some(rows) => rows.iter().zip(fresh).for_each(|(&row, game)| games[row] = game),
            None => *games = fresh,
        }
        Ok(())
    }

    /// Replaces all the games with stored ones.
    pub fn restore(&self, saved: impl ExactSizeIterator<Item = Saved>) -> Result<()> {
        *self.lock() = self.restored(saved)?;
        Ok(())
    }

    fn restored(&self, saved: impl ExactSizeIterator<Item = Saved>) -> Result<Vec<Game>> {
        let (rules, players) = (self.table.rules(), self.table.players());
        let mut games = Vec::new();
        games.try_reserve_exact(saved.len())?;
        for each in saved {
            if (each.state.rules(), each.state.players()) != (rules, players) {
                let given = format!("{} for {}", each.state.rules(), each.state.players());
                refuse!(Argument, "these games are {rules} for {players}, but the start is {given}");
            }
            games.push(Game::restore(each)?);
        }
        Ok(games)
    }

    /// Whether each game has a legal step with its action id.
    pub fn allows(&self, actions: &[i64]) -> Result<Vec<bool>> {
        try_collect(self.lock().iter_mut().zip(actions).map(|(game, &id)| game.legal().contains(id)))
    }

    /// Takes a step in each game that has not ended, or in those of them that `which` marks.
    ///
    /// It cannot be stopped half way, but takes well under a second for [`MAX_GAMES`].
    pub fn step(&self, actions: &[i64], which: Option<&[bool]>) -> Result<()> {
        let mut games = self.lock();
        let acts = |row: usize, game: &Game| !game.is_done() && which.is_none_or(|which| which[row]);
        for (row, (game, &id)) in games.iter_mut().zip(actions).enumerate() {
            if acts(row, game) && !game.legal().contains(id) {
                return Err(game.state.refusal(id).within(format_args!("game {row}")));
            }
        }
        let step_chunk = |(): &mut (), (chunk, games): (usize, &mut [Game])| {
            for (row, game) in (chunk * CHUNK..).zip(games).filter(|(row, game)| acts(*row, game)) {
                game.go_on_from(game.state.after(game.state.step_with_id(actions[row] as usize)), self.max_turns);
            }
            true
        };
        share(self.threads_for(games.len()), games.chunks_mut(CHUNK).enumerate(), || true, step_chunk)
    }

    /// Fills a row for each game with 1 at its legal action ids.
    pub fn write_masks(&self, out: &mut [i8]) -> Result<()> {
        let (mut games, width) = (self.lock(), self.table.rules().action_count());
        let write_chunk = |(): &mut (), (games, out): (&mut [Game], &mut [i8])| {
            out.fill(0);
            games.iter_mut().zip(out.chunks_exact_mut(width)).for_each(|(game, row)| game.legal().mark(row));
            true
        };
        let threads = self.threads_for(games.len());
        share(threads, games.chunks_mut(CHUNK).zip(out.chunks_mut(CHUNK * width)), || true, write_chunk)
    }

    /// Fills a row for each game with what its seat in `seats` sees, or else what the seat to act sees.
    pub fn write_observations(
        &self,
        seats: Option<&[Seat]>,
        out: &mut [f32],
        keep_going: impl FnMut() -> bool,
    ) -> Result<()> {
        let (states, width) = (self.read_all(|game| game.state)?, self.observer.width());
        let jobs = states.chunks(CHUNK).zip(out.chunks_mut(CHUNK * width)).enumerate();
        share(self.threads_for(states.len()), jobs, keep_going, |(), (chunk, (states, out))| {
            out.fill(0.0);
            for ((row, state), out) in (chunk * CHUNK..).zip(states).zip(out.chunks_exact_mut(width)) {
                self.observer.write(state, seats.map_or(state.player(), |seats| seats[row]), out);
            }
            true
        })
    }

    /// Plays each of these moves in its game.
    pub fn play_choices<M: Borrow<Moves>>(&self, choices: &[Choice<M>]) -> Result<()> {
        let mut games = self.lock();
        choices.iter().try_for_each(|choice| check_current(&games, choice.game, choice.moves().before()))?;
        for choice in choices {
            games[choice.game].go_on_from(choice.moves().after(choice.index), self.max_turns);
        }
        Ok(())
    }

    /// Plays a move or a step in one game, given the states on either side of it.
    pub fn play(&self, row: usize, before: &State, after: State) -> Result<()> {
        let mut games = self.lock();
        check_current(&games, row, before)?;
        games[row].go_on_from(after, self.max_turns);
        Ok(())
    }

    #[inline]
    fn lock(&self) -> MutexGuard<'_, Vec<Game>> {
        self.games.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn threads_for(&self, games: usize) -> usize {
        self.threads.min(games / GAMES_A_THREAD)
    }
}

fn check_current(games: &[Game], row: usize, before: &State) -> Result<()> {
    if games.get(row).map(Game::state) != Some(before) {
        refuse!(Illegal, "game {row} is not at the decision that these moves belong to: {before}");
    }
    Ok(())
}
