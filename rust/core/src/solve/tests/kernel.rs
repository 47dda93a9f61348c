use std::ops::Range;
use std::sync::LazyLock;

use fearless_simd::Level;

use super::{card_free, look_ahead, mix};
use crate::game::{Board, Pair, Rules, Seat, Space};
use crate::movegen::Generator;
use crate::solve::ENTRIES;
use crate::solve::pool::pool;
use crate::solve::stops::{FINISHED, ONE_LEFT, ONE_PAWN, PAIRS, TWO_PAWNS};
use crate::solve::sweep::{Block, Sweeper};
use crate::solve::word::Word;
use crate::tests::levels;

/// Random chances, under which every move is sometimes the best, as it is not in the real game.
static NOISE: LazyLock<Vec<f32>> = LazyLock::new(|| {
    let chance = |index| (mix(index) >> 40) as f32 / (1 << 24) as f32;
    (0..ENTRIES).map(|index| if index % PAIRS == FINISHED { 0.0 } else { chance(index) }).collect()
});

/// Rivals with both pawns on 23 or below: two waves, which no bump leads out of.
const LOW_RIVALS: Range<usize> = 0..300;

/// One rule set for each way through the kernel.
fn each_path() -> [Rules; 6] {
    let house = ["junior:doubles=4,bump_own=no,die=5,multiply=yes,divide=yes", "junior-instant:doubles=4,die=5"];
    let [returning, handing_over] = house.map(|word| word.parse().unwrap());
    [Rules::DUEL, Rules::CLASSIC_NOCARDS, Rules::JUNIOR, Rules::JUNIOR_INSTANT, returning, handing_over]
}

/// A table of noise, which each sweep leaves as it found it.
struct Bench {
    table: Vec<f32>,
    level: Level,
    threads: usize,
}

impl Bench {
    fn new() -> Self {
        Self { table: NOISE.clone(), level: Level::new(), threads: 1 }
    }

    /// The block's look-ahead as `[mover][rival]`, and then the residual of each wave.
    fn look_ahead<W: Word>(&mut self, block: &mut Block) -> Vec<f32> {
        let (movers, rivals) = (block.plan.movers.clone(), block.plan.rivals.clone());
        let rounds = if block.hands_over() { block.plan.stops.rules.doubles } else { 1 };
        let pool = pool(Some(self.threads as i64)).unwrap();
        let mut sweeper = Sweeper::<W>::new(block, self.level, self.threads);
        let (mut found, mut residuals) = (vec![0.0; movers.len() * rivals.len()], Vec::new());
        for wave in (0..rounds).flat_map(|_| sweeper.waves()).collect::<Vec<_>>() {
            residuals.push(pool.install(|| sweeper.update(&mut self.table, &wave, 1.0)));
            for (row, mover) in found.chunks_mut(rivals.len()).zip(movers.clone()) {
                for group in &wave {
                    let entries = mover * PAIRS + group.start..mover * PAIRS + group.end;
                    row[group.start - rivals.start..][..group.len()].copy_from_slice(&self.table[entries.clone()]);
                    self.table[entries.clone()].copy_from_slice(&NOISE[entries]);
                }
            }
        }
        [found, residuals].concat()
    }

    fn in_every_word(&mut self, rules: Rules, movers: Range<usize>, rivals: Range<usize>) -> Vec<f32> {
        let mut block = Block::new(rules, movers, rivals);
        let words = [Self::look_ahead::<u8>, Self::look_ahead::<u16>, Self::look_ahead::<u32>];
        words.into_iter().flat_map(|look_ahead| look_ahead(self, &mut block)).collect()
    }

    fn assert_agrees<W: Word + Into<f64>>(&mut self, rules: Rules, movers: Range<usize>, rivals: Range<usize>) {
        let found = self.look_ahead::<W>(&mut Block::new(rules, movers.clone(), rivals.clone()));
        let (mut generator, pairs) = (Generator::default(), Pair::all().collect::<Vec<_>>());
        let value = |after: Board| {
            let entry = after.pair(Seat::ALL[1]).index() * PAIRS + after.pair(Seat::FIRST).index();
            W::complement(NOISE[entry]).into() / f64::from(W::ONE)
        };
        // Every mover, three times in four against a rival whom a die or two can reach.
        for (row, mover) in movers.enumerate() {
            let near = |&column: &usize| {
                let gap = |space: Space| pairs[rivals.start + column].low().get().abs_diff(space.get());
                mover % 4 == 0 || pairs[mover].spaces().into_iter().any(|space| gap(space) <= rules.die)
            };
            let mut columns = (0..20).map(|nth| (mix(mover * 20 + nth) >> 32) as usize % rivals.len());
            let column = columns.find(near).unwrap_or(mover % rivals.len());
            let board = Board::new(&[pairs[mover], pairs[rivals.start + column]]);
            if board.crowded(&rules).is_none() {
                let expected = look_ahead(&mut generator, rules, board, value);
                let found = f64::from(found[row * rivals.len() + column]);
                assert!((found - expected).abs() < 2e-7, "{rules} {:?}: {found}, {expected}", board.numbers());
            }
        }
    }
}

#[test]
#[ignore = "slow; `make verify` runs it"]
fn each_path_agrees_with_the_move_generator_in_every_word() {
    let mut bench = Bench::new();
    for rules in each_path() {
        bench.assert_agrees::<u8>(rules, TWO_PAWNS, LOW_RIVALS);
        bench.assert_agrees::<u16>(rules, ONE_PAWN, 0..ONE_LEFT);
        bench.assert_agrees::<u32>(rules, TWO_PAWNS, ONE_PAWN);
    }
}

#[test]
fn random_house_rules_agree_with_the_move_generator() {
    let mut bench = Bench::new();
    for rules in card_free().into_iter().take(16) {
        // The pairs up to (29, 29), against rivals up to (13, 13): a crowded corner of the board.
        bench.assert_agrees::<u8>(rules, 0..465, 0..105);
        bench.assert_agrees::<u16>(rules, ONE_PAWN, ONE_PAWN);
    }
}

#[test]
fn every_vector_path_gives_the_scalar_paths_bits() {
    let mut bench = Bench::new();
    for rules in each_path() {
        let mut sweeps = levels().into_iter().map(|level| {
            bench.level = level;
            bench.in_every_word(rules, ONE_PAWN, LOW_RIVALS)
        });
        let scalar = sweeps.next().unwrap();
        assert!(sweeps.all(|sweep| sweep == scalar), "{rules}");
    }
}

#[test]
#[ignore = "slow; `make verify` runs it"]
fn any_number_of_threads_gives_the_same_bits() {
    let mut bench = Bench::new();
    for (rules, movers) in [(Rules::DUEL, TWO_PAWNS), (each_path()[5], ONE_PAWN)] {
        let [one, two, seven] = [1, 2, 7].map(|threads| {
            bench.threads = threads;
            bench.in_every_word(rules, movers.clone(), LOW_RIVALS)
        });
        assert!(one == two && one == seven, "{rules}");
    }
}

#[test]
fn a_sweep_updates_each_entry_of_its_block_and_no_other() {
    let (mut table, mut block) = (NOISE.clone(), Block::new(Rules::DUEL, ONE_PAWN, TWO_PAWNS));
    let (pool, mut sweeper) = (pool(Some(1)).unwrap(), Sweeper::<u32>::new(&mut block, Level::new(), 1));
    for wave in sweeper.waves() {
        pool.install(|| sweeper.update(&mut table, &wave, 1.0));
    }
    let changed: Vec<usize> = (0..ENTRIES).filter(|&index| table[index] != NOISE[index]).collect();
    assert!(changed.iter().all(|i| ONE_PAWN.contains(&(i / PAIRS)) && TWO_PAWNS.contains(&(i % PAIRS))));
    // Of half a million random entries, one may happen to be right already.
    assert!(ONE_PAWN.len() * TWO_PAWNS.len() - changed.len() <= 1);
}
