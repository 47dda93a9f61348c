//! One game that rolls and draws by itself.

use super::{Ids, Seed, Stream};
use crate::game::{Phase, State};

/// A seeded game, at a decision or ended.
#[derive(Clone)]
pub struct Game {
    state: State,
    seed: Seed,
    rolls: Stream,
    draws: Stream,
    turns: u64,
    /// Kept from when the mask is asked for until the step is checked.
    legal: Option<Ids>,
}

/// All that a [`Game`] needs to go on elsewhere.
pub struct Saved {
    pub state: State,
    pub seed: Seed,
    pub rolls: u64,
    pub draws: u64,
    pub turns: u64,
}

impl Game {
    pub(super) fn new(start: State, seed: Seed, max_turns: u64) -> Self {
        // A game that starts after its first roll is already in its first turn.
        let turns = u64::from(!matches!(start.phase(), Phase::Roll | Phase::Over));
        let mut game = Self::from(Saved { state: start, seed, rolls: 0, draws: 0, turns });
        game.go_on_from(start, max_turns);
        game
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

    /// Whether it is won, or has run out of turns.
    #[inline]
    pub fn is_done(&self) -> bool {
        !self.state.is_deciding()
    }

    #[inline]
    pub fn legal(&mut self) -> &Ids {
        self.legal.get_or_insert_with(|| self.state.legal_ids())
    }

    pub fn saved(&self) -> Saved {
        Saved {
            state: self.state,
            seed: self.seed,
            rolls: self.rolls.used(),
            draws: self.draws.used(),
            turns: self.turns,
        }
    }

    /// Rolls and draws from `state` until a decision, a win or the cap.
    #[inline]
    pub(super) fn go_on_from(&mut self, state: State, max_turns: u64) {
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

impl From<Saved> for Game {
    fn from(Saved { state, seed, rolls, draws, turns }: Saved) -> Self {
        Self { state, seed, rolls: Stream::after(rolls), draws: Stream::after(draws), turns, legal: None }
    }
}
