//! Anderson's acceleration, for rules whose games last so long that each sweep gains only a fraction of a percent.
//!
//! Such sweeps keep moving the table in the same few directions. Every so often, the table leaps to the mix of its
//! latest values that they would be expected to move least.

use std::collections::VecDeque;

use rayon::prelude::*;

/// The directions that are remembered, at the memory of a table each.
const DIRECTIONS: usize = 4;
/// One entry in so many decides the mix.
const SAMPLED: usize = 13;

/// A table after some sweeps and, in the sampled entries, how far they moved it. Or a difference of two such.
struct Stride {
    table: Vec<f32>,
    moved: Vec<f32>,
}

#[derive(Default)]
pub(super) struct Leaper {
    /// The sampled entries, as the last leap left them.
    began: Vec<f32>,
    last: Option<Stride>,
    /// Differences between strides, whose `moved` are at right angles.
    directions: VecDeque<Stride>,
}

impl Leaper {
    /// Call it inside the pool, with the same number of sweeps between calls. It says whether the table changed.
    pub fn leap(&mut self, table: &mut [f32]) -> bool {
        if !self.began.is_empty() {
            let moved = sample(table).zip(&self.began).map(|(now, then)| now - then).collect();
            let stride = Stride { table: table.to_vec(), moved };
            self.learn(&stride);
            for direction in &self.directions {
                subtract(table, direction.share_of(&stride), &direction.table);
            }
            table.par_iter_mut().for_each(|chance| *chance = chance.clamp(0.0, 1.0));
            self.last = Some(stride);
        }
        self.began = sample(table).collect();
        !self.directions.is_empty()
    }

    fn learn(&mut self, stride: &Stride) {
        let Some(mut new) = self.last.take() else { return };
        if stride.size() > new.size() {
            // The last leap did harm: the best moves have changed, and the directions with them.
            return self.directions.clear();
        }
        new.subtract(1.0, stride);
        self.directions.truncate(DIRECTIONS - 1);
        let whole = new.size();
        for direction in &self.directions {
            new.subtract(direction.share_of(&new), direction);
        }
        // Less than this is only rounding, which a leap would multiply.
        if new.size() > 1e-6 * whole {
            self.directions.push_front(new);
        }
    }
}

impl Stride {
    fn size(&self) -> f64 {
        dot(&self.moved, &self.moved)
    }

    /// How many times this one's move is in the other's.
    fn share_of(&self, other: &Self) -> f32 {
        (dot(&self.moved, &other.moved) / self.size()) as f32
    }

    fn subtract(&mut self, times: f32, other: &Self) {
        subtract(&mut self.table, times, &other.table);
        subtract(&mut self.moved, times, &other.moved);
    }
}

fn sample(table: &[f32]) -> impl Iterator<Item = f32> {
    table.iter().copied().step_by(SAMPLED)
}

fn subtract(values: &mut [f32], times: f32, others: &[f32]) {
    values.par_iter_mut().zip(others).for_each(|(value, other)| *value -= times * other);
}

/// Summed in order, so that the threads make no difference to its bits.
fn dot(a: &[f32], b: &[f32]) -> f64 {
    a.iter().zip(b).map(|(&a, &b)| f64::from(a) * f64::from(b)).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_few_leaps_do_the_work_of_hundreds_of_strides() {
        let (mut table, mut leaper) = (vec![0.9f32; 200], Leaper::default());
        for _ in 0..10 {
            leaper.leap(&mut table);
            table.iter_mut().enumerate().for_each(|(at, chance)| *chance += [0.01, 0.1][at % 2] * (0.3 - *chance));
        }
        assert!(table.iter().all(|chance| (chance - 0.3).abs() < 1e-3), "{table:?}");
    }
}
