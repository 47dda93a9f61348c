use std::ops::Range;
use std::sync::LazyLock;

use fearless_simd::{Level, dispatch};

use super::kernel::{Input, Kernel};
use super::steps::{FINISHED, ONE_LEFT, PAIRS, Steps};
use super::sweep::{Block, Sweeper};
use super::word::Word;
use super::*;
use crate::Error;
use crate::game::{Board, Pair, Roll, Rules, Seat, Space};
use crate::movegen::Generator;

/// Random chances, under which every move is sometimes the best, as it is not in the real game.
static NOISE: LazyLock<Vec<f32>> = LazyLock::new(|| {
    let chance = |index: usize| {
        let mixed = (index as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        ((mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 40) as f32 / (1 << 24) as f32
    };
    (0..ENTRIES).map(|index| if index % PAIRS == FINISHED { 0.0 } else { chance(index) }).collect()
});

fn pair(a: u8, b: u8) -> Pair {
    Pair::new(Space::new(a).unwrap(), Space::new(b).unwrap())
}

/// Rivals on Start, together, side by side, about to finish and with a pawn finished.
fn rival_groups<W: Word>() -> [Range<usize>; 4] {
    [pair(0, 0), pair(38, 40), pair(96, 100), pair(95, 101)]
        .map(|first| first.index()..FINISHED.min(first.index() + W::LANES))
}

/// The scalar path, and then every other that this machine can run.
fn levels() -> Vec<Level> {
    let best = Level::new();
    let mut levels = vec![Level::fallback(), best];
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    levels.extend(
        [best.as_sse2().map(Level::Sse2), best.as_sse4_2().map(Level::Sse4_2), best.as_avx2().map(Level::Avx2)]
            .into_iter()
            .flatten(),
    );
    levels
}

fn run_kernel<W: Word>(level: Level, steps: &Steps, first: usize, rivals: Range<usize>) -> Vec<f32> {
    let (mut kernel, mut out) = (Kernel::<W>::new(), vec![0.0; PAIRS * W::LANES]);
    dispatch!(level, simd => kernel.run(simd, Input { steps, table: &NOISE, first }, rivals, &mut out));
    out
}

/// The mean over the rolls of the best `value` of a move.
fn look_ahead(generator: &mut Generator, rules: Rules, board: Board, value: impl Fn(Board) -> f64) -> f64 {
    let best = |roll: Roll| {
        f64::from(roll.ways()) / 100.0 * generator.results(rules, board, roll).map(&value).fold(f64::MIN, f64::max)
    };
    Roll::all().map(best).sum()
}

fn is_legal(rules: Rules, mover: Pair, rival: Pair) -> bool {
    let stacked = |pair: Pair| rules.bumps_own() && pair.is_together() && pair.low().is_exposed();
    let shared = mover.spaces().into_iter().any(|space| space.is_exposed() && rival.contains(space));
    !(mover.is_finished() || stacked(mover) || stacked(rival) || shared)
}

fn assert_kernel_matches_generator<W: Word + Into<f64>>() {
    let mut generator = Generator::default();
    let value = |after: Board| {
        let entry = after.pair(Seat::ALL[1]).index() * PAIRS + after.pair(Seat::FIRST).index();
        W::complement(NOISE[entry]).into() / f64::from(W::ONE)
    };
    for rules in SOLVABLE {
        let steps = Steps::new(rules);
        for (first, stride) in [(0, 13), (ONE_LEFT, 1)] {
            for rivals in rival_groups::<W>() {
                let out = run_kernel::<W>(Level::new(), &steps, first, rivals.clone());
                for (lane, &rival) in steps.pairs[rivals].iter().enumerate() {
                    let movers = steps.pairs[first..].iter().skip(lane % stride).step_by(stride);
                    for &mover in movers.filter(|&&mover| is_legal(rules, mover, rival)) {
                        let expected = look_ahead(&mut generator, rules, Board::new(&[mover, rival]), value);
                        let found = f64::from(out[mover.index() * W::LANES + lane]);
                        assert!((found - expected).abs() < 1e-7, "{rules} {mover:?} {rival:?}: {found}, {expected}");
                    }
                }
            }
        }
    }
}

#[test]
fn the_kernel_agrees_with_the_move_generator_in_every_word() {
    assert_kernel_matches_generator::<u8>();
    assert_kernel_matches_generator::<u16>();
    assert_kernel_matches_generator::<u32>();
}

/// The entries that one sweep of a small block changes, and its residuals.
fn sweep_once<W: Word>(table: &mut [f32], steps: &Steps, level: Level, threads: usize, block: &Block) -> Vec<f32> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    let mut sweeper = Sweeper::<W>::new(steps, level, threads);
    let update = |wave| pool.install(|| sweeper.update(table, &wave, 1.1));
    let mut seen: Vec<f32> = block.waves::<W>().map(update).collect();
    for (row, before) in table.chunks_mut(PAIRS).zip(NOISE.chunks(PAIRS)) {
        seen.extend(&row[block.rivals.clone()]);
        row[block.rivals.clone()].copy_from_slice(&before[block.rivals.clone()]);
    }
    seen
}

fn sweep_in_every_word(table: &mut [f32], steps: &Steps, level: Level, threads: usize, block: &Block) -> Vec<f32> {
    let sweeps = [sweep_once::<u8>, sweep_once::<u16>, sweep_once::<u32>];
    sweeps.into_iter().flat_map(|sweep| sweep(table, steps, level, threads, block)).collect()
}

#[test]
fn every_vector_path_gives_the_scalar_paths_bits() {
    let (mut table, block) = (NOISE.clone(), Block { movers: 0..FINISHED, rivals: 830..875 });
    for steps in SOLVABLE.map(Steps::new) {
        let mut sweeps = levels().into_iter().map(|level| sweep_in_every_word(&mut table, &steps, level, 1, &block));
        let scalar = sweeps.next().unwrap();
        assert!(sweeps.all(|sweep| sweep == scalar));
    }
}

#[test]
fn any_number_of_threads_gives_the_same_bits() {
    let (mut table, block) = (NOISE.clone(), Block { movers: 0..ONE_LEFT, rivals: 4500..ONE_LEFT });
    let steps = Steps::new(Rules::DUEL);
    let [one, two, seven] = [1, 2, 7].map(|n| sweep_in_every_word(&mut table, &steps, Level::new(), n, &block));
    assert!(one == two && one == seven);
}

#[test]
fn a_sweep_updates_each_entry_of_its_block_and_no_other() {
    let (mut table, block) = (NOISE.clone(), Block { movers: ONE_LEFT..FINISHED, rivals: 0..ONE_LEFT });
    let steps = Steps::new(Rules::DUEL);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let mut sweeper = Sweeper::<u32>::new(&steps, Level::new(), 1);
    for wave in block.waves::<u32>() {
        pool.install(|| sweeper.update(&mut table, &wave, 1.0));
    }
    let changed: Vec<usize> = (0..ENTRIES).filter(|&index| table[index] != NOISE[index]).collect();
    assert!(changed.iter().all(|i| block.movers.contains(&(i / PAIRS)) && block.rivals.contains(&(i % PAIRS))));
    // Of half a million random entries, one may happen to be right already.
    assert!(block.movers.len() * block.rivals.len() - changed.len() <= 1);
}

#[test]
fn a_solve_stops_when_it_is_told_to() {
    let request = Request { rules: Rules::DUEL, threads: Some(2), tolerance: 1e-6 };
    assert_eq!(request.solve(&mut vec![0.0; ENTRIES], &mut |_| false), Err(Error::Interrupted));
}

#[test]
fn a_solve_refuses_what_it_cannot_do() {
    let good = Request { rules: Rules::DUEL, threads: None, tolerance: 1e-6 };
    let mut table = vec![0.0; ENTRIES];
    for request in [
        Request { rules: Rules::CLASSIC, ..good },
        Request { threads: Some(0), ..good },
        Request { tolerance: 0.0, ..good },
        Request { tolerance: f64::NAN, ..good },
    ] {
        assert!(matches!(request.solve(&mut table, &mut |_| false), Err(Error::Argument(_))), "{request:?}");
    }
    assert!(matches!(good.solve(&mut [0.0; 9], &mut |_| false), Err(Error::Argument(_))));
}

#[test]
fn expected_turns_are_one_more_than_the_best_moves_leave() {
    let mut generator = Generator::default();
    for rules in Rules::PRESETS.into_iter().filter(|rules| !rules.has_cards()) {
        let turns = expected_turns(rules).unwrap();
        assert_eq!(turns[FINISHED], 0.0);
        for pair in Pair::all().filter(|pair| !pair.is_finished()) {
            let value = |after: Board| -turns[after.pair(Seat::FIRST).index()];
            let expected = 1.0 - look_ahead(&mut generator, rules, Board::new(&[pair]), value);
            assert!((turns[pair.index()] - expected).abs() < 5e-11, "{rules} {pair:?}");
        }
    }
}

const SAMPLE: TableFile =
    TableFile { rules: Rules::CLASSIC_NOCARDS, residual: 5e-7, body: &[0, 0, 0, 63, 0, 0, 128, 63] };

fn sample_bytes() -> Vec<u8> {
    [&SAMPLE.header(), SAMPLE.body].concat()
}

#[test]
fn a_table_file_reads_back() {
    assert_eq!(TableFile::parse(&sample_bytes()), Ok(SAMPLE));
}

#[test]
fn a_table_file_of_any_other_length_is_refused() {
    let bytes = sample_bytes();
    for length in 0..bytes.len() {
        assert_eq!(TableFile::parse(&bytes[..length]), Err(Error::Parse("it is cut short".into())));
    }
    assert!(TableFile::parse(&[bytes, vec![0]].concat()).is_err());
}

#[test]
fn a_table_file_with_any_bit_flipped_is_refused() {
    for bit in 0..sample_bytes().len() * 8 {
        let mut bytes = sample_bytes();
        bytes[bit / 8] ^= 1 << (bit % 8);
        assert!(TableFile::parse(&bytes).is_err(), "bit {bit}");
    }
}
