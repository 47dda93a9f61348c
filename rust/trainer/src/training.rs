//! Playing and learning, side by side on every core.
//!
//! While one round of games is played, the learner works on the rounds before it. Each game has its own seed, so the
//! weights depend on the first seed alone.

use std::collections::VecDeque;
use std::sync::Arc;

use fastrand::Rng;
use primeclimb_core::Result;
use primeclimb_core::eval::Estimator;
use primeclimb_core::eval::training::Network;
use primeclimb_core::game::Setup;
use rayon::prelude::*;

use crate::courses::Course;
use crate::learner::{Learner, Sample};
use crate::selfplay;

/// The games between one set of weights and the next.
const ROUND: usize = 128;
const BATCH: usize = 1024;
/// How often a sample is learnt from, on average.
const REUSE: usize = 5;
const MEMORY: usize = 400_000;
/// The rounds over which the rate rises at first, while Adam learns the size of the gradients.
const WARM_UP: f32 = 10.0;

/// The latest samples for one number of players.
#[derive(Default)]
struct Memory {
    samples: VecDeque<Sample>,
    seen: usize,
    replayed: usize,
}

impl Memory {
    fn add(&mut self, sample: Sample) {
        // Early targets go stale quickly, so the memory grows slowly.
        if self.samples.len() >= MEMORY.min(64 * BATCH + self.seen / 8) {
            self.samples.pop_front();
        }
        self.samples.push_back(sample);
        self.seen += 1;
    }

    /// A batch, if one is due.
    fn batch(&mut self, rng: &mut Rng) -> Option<Vec<&Sample>> {
        if self.replayed + BATCH > self.seen * REUSE {
            return None;
        }
        self.replayed += BATCH;
        Some((0..BATCH).map(|_| &self.samples[rng.usize(..self.samples.len())]).collect())
    }
}

/// Takes the learner through a course. After each twentieth, `report` is given the games so far and the root mean square
/// of the latest errors.
pub fn train(course: &Course, learner: &mut Learner, rng: &mut Rng, mut report: impl FnMut(usize, f32)) -> Result<()> {
    let (rule_sets, mut memories) = (course.rule_sets(rng)?, <[Memory; 3]>::default());
    let games = course.games;
    let (rounds, mut errors, mut played) = (games.div_ceil(ROUND), Vec::new(), Vec::<Vec<Sample>>::new());
    for round in 0..=rounds {
        let network = Arc::new(Network::new(&learner.rounded()));
        let seeds: Vec<_> = (round * ROUND..games).take(ROUND).map(|_| rng.fork()).collect();
        let play = |mut rng: Rng| {
            let (rules, encoder) = &rule_sets[rng.usize(..rule_sets.len())];
            let players = course.players[rng.usize(..course.players.len())];
            let start = Setup { rules: *rules, pawns: vec![rules.start(); players], ..Setup::default() }.build()?;
            selfplay::play(&Estimator::new(encoder.clone(), network.clone()), start, &mut rng)
        };
        let share = (1.0 - round as f32 / (rounds + 1) as f32) * (round as f32 / WARM_UP).min(1.0);
        let learn = || {
            played.drain(..).flatten().for_each(|sample| memories[sample.inputs.players - 2].add(sample));
            for memory in &mut memories {
                while let Some(batch) = memory.batch(rng) {
                    errors.push(learner.learn(&batch, course.rate * share));
                }
            }
        };
        played = rayon::join(learn, || seeds.into_par_iter().with_max_len(1).map(play).collect::<Result<_>>()).1?;
        if round > 0 && round * 20 % rounds < 20 {
            report(games.min(round * ROUND), (errors.iter().sum::<f32>() / errors.len() as f32).sqrt());
            errors.clear();
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use primeclimb_core::eval::{Cache, Evaluator};
    use primeclimb_core::game::{Pair, Rules, Space};

    use super::*;
    use crate::courses::COURSES;

    fn trained(seed: u64, threads: usize) -> Vec<u8> {
        let (mut rng, course) = (Rng::with_seed(seed), Course { games: 12, ..COURSES[0] });
        let mut learner = Learner::new(&mut rng);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| train(&course, &mut learner, &mut rng, |_, _| ())).unwrap();
        assert!(learner.to_bytes() != Learner::new(&mut Rng::with_seed(seed)).to_bytes(), "nothing was learnt");
        learner.to_bytes()
    }

    #[test]
    fn the_weights_depend_on_the_seed_and_not_on_the_threads() {
        let weights = trained(1, 1);
        assert!(weights == trained(1, 3) && weights != trained(2, 3));
    }

    #[test]
    fn the_integer_network_gives_what_the_learner_was_taught() {
        let encoder = Arc::new(COURSES[0].net.encoder(Rules::CLASSIC).unwrap());
        let estimator = |learner: &Learner| Estimator::new(encoder.clone(), Network::new(&learner.rounded()).into());
        let pair = |low, high| Pair::new(Space::new(low).unwrap(), Space::new(high).unwrap());
        let pawns = vec![pair(3, 40), pair(97, 101), pair(0, 12)];
        let state = Setup { rules: Rules::CLASSIC, pawns, player: 1, ..Setup::default() }.build().unwrap();
        let mut learner = Learner::new(&mut Rng::with_seed(1));
        let inputs = estimator(&learner).inputs(&state, &mut Cache::default());
        let sample = Sample { inputs, target: [0.2, 0.7, 0.1, 0.0] };
        let errors: Vec<_> = (0..200).map(|_| learner.learn(&[&sample], 2e-4)).collect();
        assert!(errors[199] < 1e-5 && errors[0] > 1e-3, "{errors:?}");
        let chances = estimator(&learner).static_eval(&state, &mut Cache::default());
        assert!(chances.iter().zip(sample.target).all(|(found, taught)| (found - taught).abs() < 0.01), "{chances:?}");
    }
}
