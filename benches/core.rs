//! The core without Python: `cargo bench --features criterion`.

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use primeclimb_core::{game::State, movegen::perft};

/// States before a roll, with their leaves two turns on, as counted by independent generators.
const COUNTS: [(&str, u64); 5] = [
    ("duel 94,101/89,97", 182_848),
    ("classic 0,0/0,0", 1_367_562),
    ("classic-nocards 94,101/89,97", 209_007),
    ("junior 94,101/89,97", 90_321),
    ("junior-instant 94,101/89,97", 114_579),
];

fn perft_2(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("perft 2");
    for (text, leaves) in COUNTS {
        let state: State = text.parse().unwrap();
        group.throughput(Throughput::Elements(leaves)).bench_function(state.rules().to_string(), |bencher| {
            bencher.iter(|| assert_eq!(perft(&state, 2, || true), Ok(leaves)));
        });
    }
    group.finish();
}

criterion_group!(benches, perft_2);
criterion_main!(benches);
