//! Prints hashes of results that must have the same bits on every processor. `make test-arm` compares two.
//!
//! The arguments are the rule sets to solve.

use fearless_simd::Level;
use primeclimb_core::Result;
use primeclimb_core::batch::Stream;
use primeclimb_core::eval::{Estimator, Search, SearchEffort, play_out};
use primeclimb_core::game::{Rules, Setup, State};
use primeclimb_core::solve::{ENTRIES, Request, expected_turns};

/// One for each of the evaluator's networks.
const GAMES: [(&str, usize); 3] = [("classic", 2), ("classic", 4), ("junior:die=6", 3)];
const OPENING: usize = 6;

fn main() -> Result<()> {
    eprintln!("{} with {:?}", std::env::consts::ARCH, Level::new());
    for rules in std::env::args().skip(1) {
        solve(rules.parse()?)?;
    }
    GAMES.into_iter().try_for_each(|(rules, players)| play(rules.parse()?, players))
}

fn solve(rules: Rules) -> Result<()> {
    let mut table = vec![0.0; ENTRIES];
    Request { rules, threads: None, tolerance: 1e-6 }.solve(&mut table, &mut |_| true)?;
    print(&format!("{rules}: win table"), table.into_iter().flat_map(f32::to_le_bytes));
    print(&format!("{rules}: value table"), expected_turns(rules)?.into_iter().flat_map(f64::to_le_bytes));
    Ok(())
}

/// A seeded game. Only its opening is searched as deeply as `expert` would, since emulation is slow.
fn play(rules: Rules, players: usize) -> Result<()> {
    let estimator = Estimator::shipped(rules, players)?;
    let mut keep_going = || true;
    let mut search = Search::new(&estimator, &mut keep_going);
    let start = Setup { rules, pawns: vec![rules.start(); players], ..Setup::default() }.build()?;
    let (mut state, mut luck, mut states, mut scores) = (start, Stream::after(0), Vec::new(), Vec::new());
    while state.winner().is_none() {
        state = if state.is_deciding() {
            let effort = if states.len() > OPENING { SearchEffort::depth(0) } else { SearchEffort::expert(players) };
            let moves = search.moves(&state)?;
            let found = search.shortlist(&moves, effort)?;
            scores.extend(found.iter().flat_map(|candidate| candidate.chances));
            moves.after(found[0].index)
        } else {
            state.resolve(state.outcome(luck.next(1.into(), "fingerprint"))?)?
        };
        states.push(state);
    }
    let rollouts = play_out(&estimator, &start, 1, 0..2, 2, || true)?;

    let game = format!("{rules} for {players}");
    print(
        &format!("{game}: {} states", states.len()),
        states.iter().map(State::to_string).flat_map(String::into_bytes),
    );
    print(&format!("{game}: {} scores", scores.len()), scores.into_iter().flat_map(f64::to_le_bytes));
    print(&format!("{game}: {} rollouts", rollouts.len()), rollouts.into_iter().flatten().flat_map(f64::to_le_bytes));
    Ok(())
}

/// The hash is FNV-1a, which stays quick in an emulator.
fn print(what: &str, bytes: impl Iterator<Item = u8>) {
    let hash = bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
    println!("{hash:016x}  {what}");
}
