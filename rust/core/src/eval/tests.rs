use fastrand::Rng;

use super::*;
use crate::game::{Card, Pair, Phase, Setup, Space};
use crate::tests::levels;

/// The states of games between players who hoard their keepers, and otherwise move at random.
fn states(estimator: &Estimator, players: usize, count: usize) -> Vec<State> {
    let (rules, mut rng) = (estimator.features.facts.rules, Rng::with_seed(1));
    let start = Setup { rules, pawns: vec![rules.start(); players], ..Setup::default() }.build().unwrap();
    let next = |state: &State| {
        Some(match state.phase() {
            Phase::Over => start,
            Phase::Roll | Phase::Draw => state.resolve(state.outcome(rng.f64()).unwrap()).unwrap(),
            _ => {
                let moves = state.moves(100).unwrap();
                let best = candidates(estimator, &moves, Filter::hasty(rules)).unwrap()[0].index;
                moves.after(if rng.u32(..5) == 0 { rng.usize(..moves.len()) } else { best })
            }
        })
    };
    std::iter::successors(Some(start), next).take(count).collect()
}

fn estimator(rules: &str, players: usize) -> Estimator {
    Estimator::shipped(rules.parse().unwrap(), players).unwrap()
}

fn assert_close(found: Chances, expected: Chances) {
    assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-5), "{found:?} is not {expected:?}");
}

#[test]
fn every_instruction_set_gives_the_same_bits() {
    for (rules, players) in [("classic", 2), ("classic", 4), ("junior:die=4,pawns=1", 3)] {
        let estimator = estimator(rules, players);
        for state in states(&estimator, players, 400) {
            let verdict = |level| {
                let estimator = Estimator { level, ..estimator.clone() };
                match state.moves(300) {
                    Ok(moves) => candidates(&estimator, &moves, Filter::hasty(state.rules())).unwrap()[0].chances,
                    Err(_) => estimator.glance(&state),
                }
            };
            let verdicts: Vec<_> = levels().into_iter().map(verdict).collect();
            assert!(verdicts.iter().all(|each| *each == verdicts[0]), "{state}: {verdicts:?}");
        }
    }
}

#[test]
fn the_winning_rolls_are_those_with_a_winning_move() {
    for rules in ["classic", "classic:die=6,doubles=2,multiply=no", "classic:pawns=1,divide=no,bump=none"] {
        let (estimator, mut wins) = (estimator(rules, 2), 0);
        let (rules, mut rng) = (estimator.features.facts.rules, Rng::with_seed(1));
        let mut keepers: Vec<_> = rules.sorted(rules.deck()).into_iter().filter(|card| card.is_keeper()).collect();
        for round in 0..200 {
            let (near, other) = (Space(rng.u8(85..=100)), Space(rng.u8(90..=110).min(101)));
            let pawns = vec![Pair::new(near, other.max(rules.start().high())), rules.start()];
            rng.shuffle(&mut keepers);
            let hands = Some(vec![keepers[..round % 4].to_vec(), vec![]]);
            let may_sweep = keepers[..round % 4].contains(&Card::Sweep);
            let Ok(state) = (Setup { rules, pawns, hands, ..Setup::default() }).build() else { continue };
            for roll in state.rules().rolls() {
                let moves = state.roll(roll).unwrap().moves(usize::MAX).unwrap();
                let can_win = moves.iter().any(|after| after.winner().is_some());
                let said = estimator.winning_rolls(&state).contains(roll);
                assert!(said == can_win || can_win && may_sweep, "{state} {roll:?}");
                wins += usize::from(can_win);
            }
        }
        assert!(wins > 100);
    }
}

#[test]
fn a_roll_deeper_is_the_mean_over_the_rolls() {
    let estimator = estimator("classic", 3);
    let mut search = Search { evaluator: &estimator, keep_going: &mut || true };
    for state in states(&estimator, 3, 80).into_iter().filter(|state| state.phase() == Phase::Roll) {
        let mut mean = [0.0; 4];
        for (chance, roll) in state.chances().unwrap() {
            add_share(&mut mean, chance as f32, search.evaluate(&state.resolve(roll).unwrap(), 0).unwrap());
        }
        assert_close(search.evaluate(&state, 1).unwrap(), mean);
    }
}

#[test]
fn luck_averages_zero() {
    let estimator = estimator("classic:die=5,blanks=goto-101", 3);
    for state in states(&estimator, 3, 60) {
        let (mut mean, mut spread) = ([0.0; 4], 0.0);
        let Ok(chances) = state.chances() else { continue };
        for (chance, outcome) in chances {
            let luck = luck(&estimator, &state, outcome).unwrap();
            add_share(&mut mean, chance as f32, luck);
            spread += luck[0].abs();
        }
        assert_close(mean, [0.0; 4]);
        assert!(spread > 0.0, "{state}");
    }
}
