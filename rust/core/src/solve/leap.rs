//! Anderson's acceleration, for rules whose games last so long that each sweep gains only a fraction of a percent.
//!
//! Such sweeps keep changing the table in the same few directions. So every few sweeps (a *stride*), we replace the
//! table with the linear mix of its recent values that another stride would be expected to change least (a *leap*).

use std::collections::VecDeque;

use rayon::prelude::*;

/// How many directions are remembered. Each takes as much memory as the table.
const DIRECTIONS: usize = 4;
/// The mix is worked out from a sample: one entry in this many.
const SAMPLED: usize = 13;

/// The table after a stride, and how far the stride moved each sampled entry. A direction has the same form, and is the
/// difference of two strides.
struct Stride {
    table: Vec<f32>,
    moved: Vec<f32>,
}

#[derive(Default)]
pub(super) struct Leaper {
    /// The sampled entries, as the last leap left them.
    began: Vec<f32>,
    last: Option<Stride>,
    /// Differences between strides, made orthogonal in their `moved` vectors.
    directions: VecDeque<Stride>,
}

impl Leaper {
    /// Leaps, and returns whether the table changed. Call it inside the thread pool, once after each stride.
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
            // The last leap made things worse. The best moves must have changed, so the old directions are no use.
            return self.directions.clear();
        }
        new.subtract(1.0, stride);
        self.directions.truncate(DIRECTIONS - 1);
        let whole = new.size();
        for direction in &self.directions {
            new.subtract(direction.share_of(&new), direction);
        }
        // A smaller remainder is only rounding error, which a leap would magnify.
        if new.size() > 1e-6 * whole {
            self.directions.push_front(new);
        }
    }
}

impl Stride {
    fn size(&self) -> f64 {
        dot(&self.moved, &self.moved)
    }

    /// The coefficient of `other.moved` when it is projected on `self.moved`.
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

/// The dot product. It is summed in order, so that the result does not depend on the number of threads.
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
