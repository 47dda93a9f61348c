//! Playing and learning by turns.

use std::collections::VecDeque;
use std::sync::Arc;

use fastrand::Rng;
use primeclimb_core::Result;
use primeclimb_core::eval::Estimator;
use primeclimb_core::eval::training::Network;
use primeclimb_core::game::Setup;

use crate::courses::Course;
use crate::learner::{Learner, Sample};
use crate::selfplay;

/// Games between one set of weights and the next.
const ROUND: usize = 32;
const BATCH: usize = 512;
/// How often a sample is learnt from, on average.
const REUSE: usize = 5;
const MEMORY: usize = 100_000;
/// Games over which the rate rises at first, while Adam learns the size of the gradients.
const WARM_UP: f32 = 1000.0;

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
        if self.samples.len() >= MEMORY.min(4 * BATCH + self.seen / 8) {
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

/// Trains for this many games. After each twentieth, `report` is given the games so far, the root mean square
/// of the latest errors, and the learner.
pub fn train(
    course: &Course,
    games: usize,
    learner: &mut Learner,
    rng: &mut Rng,
    mut report: impl FnMut(usize, f32, &Learner),
) -> Result<()> {
    let (rule_sets, mut memories) = (course.rule_sets(rng)?, <[Memory; 3]>::default());
    let (rounds, mut errors) = (games.div_ceil(ROUND), Vec::new());
    for round in 1..=rounds {
        let network = Arc::new(Network::new(&learner.rounded()));
        for _ in 0..ROUND {
            let (rules, features) = &rule_sets[rng.usize(..rule_sets.len())];
            let players = course.players[rng.usize(..course.players.len())];
            let start = Setup { rules: *rules, pawns: vec![rules.start(); players], ..Setup::default() }.build()?;
            let samples = selfplay::play(&Estimator::new(features.clone(), network.clone()), start, rng)?;
            samples.into_iter().for_each(|sample| memories[players - 2].add(sample));
        }
        let share = (1.0 - (round - 1) as f32 / rounds as f32) * ((round * ROUND) as f32 / WARM_UP).min(1.0);
        for memory in &mut memories {
            while let Some(batch) = memory.batch(rng) {
                errors.push(learner.learn(&batch, course.rate * share));
            }
        }
        if round * 20 % rounds < 20 {
            report(round * ROUND, (errors.iter().sum::<f32>() / errors.len() as f32).sqrt(), learner);
            errors.clear();
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use primeclimb_core::eval::Evaluator;
    use primeclimb_core::game::{Pair, Rules, Space};

    use super::*;
    use crate::courses::COURSES;

    fn trained(seed: u64) -> Learner {
        let mut rng = Rng::with_seed(seed);
        let mut learner = Learner::new(&mut rng);
        train(&COURSES[0], ROUND, &mut learner, &mut rng, |_, _, _| ()).unwrap();
        learner
    }

    #[test]
    fn the_weights_depend_on_the_seed_alone() {
        let weights = trained(1).to_bytes();
        assert!(weights == trained(1).to_bytes() && weights != trained(2).to_bytes());
    }

    #[test]
    fn the_integer_network_gives_what_the_learner_was_taught() {
        let features = Arc::new(COURSES[0].net.features(Rules::CLASSIC).unwrap());
        let pair = |low, high| Pair::new(Space::new(low).unwrap(), Space::new(high).unwrap());
        let pawns = vec![pair(3, 40), pair(97, 101), pair(0, 12)];
        let state = Setup { rules: Rules::CLASSIC, pawns, player: 1, ..Setup::default() }.build().unwrap();
        let sample = Sample { inputs: features.inputs(&state), target: [0.2, 0.7, 0.1, 0.0] };
        let mut learner = Learner::new(&mut Rng::with_seed(1));
        let errors: Vec<_> = (0..100).map(|_| learner.learn(&[&sample], 2e-4)).collect();
        assert!(errors[99] < 1e-5 && errors[0] > 1e-3, "{errors:?}");
        let chances = Estimator::new(features, Network::new(&learner.rounded()).into()).glance(&state);
        assert!(chances.iter().zip(sample.target).all(|(found, taught)| (found - taught).abs() < 0.01), "{chances:?}");
    }
}
