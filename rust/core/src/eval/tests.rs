use fastrand::Rng;

use super::*;
use crate::game::{Pair, Phase, Rules, Setup, State};
use crate::tests::levels;

/// The states of games between players who mostly choose well, and now and then at random.
fn states(estimator: &Estimator, players: usize, count: usize) -> Vec<State> {
    let (rules, mut rng, mut keep_going) = (rules_of(estimator), Rng::with_seed(1), || true);
    let mut search = Search::new(estimator, &mut keep_going);
    let start = Setup { rules, pawns: vec![rules.start(); players], ..Setup::default() }.build().unwrap();
    let next = |state: &State| {
        Some(match state.phase() {
            Phase::Over => start,
            Phase::Roll | Phase::Draw => state.resolve(state.outcome(rng.f64()).unwrap()).unwrap(),
            _ => {
                let moves = state.moves(100).unwrap();
                let best = search.shortlist(&moves, SearchEffort::depth(0)).unwrap()[0].index;
                moves.after(if rng.u32(..5) == 0 { rng.usize(..moves.len()) } else { best })
            }
        })
    };
    std::iter::successors(Some(start), next).take(count).collect()
}

fn estimator(rules: &str, players: usize) -> Estimator {
    Estimator::shipped(rules.parse().unwrap(), players).unwrap()
}

fn rules_of(estimator: &Estimator) -> Rules {
    estimator.encoder.facts.rules
}

fn searching<T>(estimator: &Estimator, work: impl FnOnce(&mut Search) -> crate::Result<T>) -> T {
    work(&mut Search::new(estimator, &mut || true)).unwrap()
}

fn assert_close(found: Chances, expected: Chances) {
    assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-5), "{found:?} is not {expected:?}");
}

#[test]
fn neither_the_instruction_set_nor_the_positions_judged_before_change_a_bit() {
    for (rules, players) in [("classic:blanks=shift-20+goto-101", 2), ("classic", 4), ("junior:die=4,pawns=1", 3)] {
        let estimator = estimator(rules, players);
        let states = states(&estimator, players, 300);
        let judge = |search: &mut Search, (at, state): (usize, &State)| match state.phase() {
            Phase::Roll if at % 16 == 0 => Ok(search.replies(state, Some(3))?[at % 7].1),
            _ => search.evaluate(state, 0),
        };
        let afresh: Vec<_> = states.iter().enumerate().map(|each| searching(&estimator, |s| judge(s, each))).collect();
        for level in levels() {
            let in_a_row: Vec<_> = searching(&Estimator { level, ..estimator.clone() }, |search| {
                states.iter().enumerate().map(|each| judge(search, each)).collect()
            });
            assert!(in_a_row == afresh, "{rules} with {level:?}");
        }
    }
}

#[test]
fn the_winning_rolls_are_those_with_a_winning_move() {
    for rules in [
        "classic",
        "classic:die=6,doubles=2,multiply=no,blanks=shift-12+shift-12",
        "classic:pawns=1,divide=no,bump=none,blanks=shift-30",
        "duel",
        "junior",
        "junior-instant:multiply=yes,doubles=4",
    ] {
        let (estimator, mut wins) = (estimator(rules, 2), 0);
        let (rules, mut rng) = (rules_of(&estimator), Rng::with_seed(1));
        let mut keepers: Vec<_> = rules.sorted(rules.deck()).into_iter().filter(|card| card.is_keeper()).collect();
        for round in 0..200 {
            let (near, other) = (Space(rng.u8(70..=100)), Space(rng.u8(90..=110).min(101)));
            let pawns = vec![Pair::new(near, other.max(rules.start().high())), rules.start()];
            rng.shuffle(&mut keepers);
            let hands = rules.has_cards().then(|| vec![keepers[..round % 6].to_vec(), vec![]]);
            let Ok(state) = (Setup { rules, pawns, hands, ..Setup::default() }).build() else { continue };
            let said = searching(&estimator, |search| search.winning_rolls(&state));
            for roll in rules.rolls() {
                let can_win = state.roll(roll).unwrap().winning_move().unwrap().is_some();
                assert_eq!(said.contains(roll), can_win, "{state} {roll:?}");
                wins += usize::from(can_win);
            }
        }
        assert!(wins > 100, "{rules}");
    }
}

#[test]
fn guessed_replies_are_nearly_always_legal_and_nearly_as_good_as_listed_ones() {
    for (rules, players) in [("classic", 2), ("classic:die=6,doubles=2,bump=back-10,blanks=shift-20", 3), ("duel", 3)] {
        let estimator = estimator(rules, players);
        let (mut replies, mut illegal, mut loss) = (0.0, 0.0, 0.0);
        for state in states(&estimator, players, 150).into_iter().filter(|state| state.phase() == Phase::Roll) {
            let guesses = searching(&estimator, |search| search.replies(&state, Some(3)));
            for (roll, (after, guessed)) in state.rules().rolls().zip(guesses).step_by(4) {
                let (rolled, mover) = (state.roll(roll).unwrap(), state.player().index());
                let is_legal = after.winner().is_some() || rolled.moves(MOVE_LIMIT).unwrap().position(&after).is_some();
                loss += searching(&estimator, |search| search.evaluate(&rolled, 0))[mover] - guessed[mover];
                (replies, illegal) = (replies + 1.0, illegal + f64::from(!is_legal));
            }
        }
        assert!(illegal / replies < 0.02 && loss / replies < 0.005, "{rules}: {illegal}, {loss} in {replies}");
    }
}

#[test]
fn a_roll_deeper_is_the_mean_over_the_rolls() {
    let estimator = estimator("classic", 3);
    for state in states(&estimator, 3, 80).into_iter().filter(|state| state.phase() == Phase::Roll) {
        let mut mean = [0.0; 4];
        for (chance, roll) in state.chances().unwrap() {
            add_share(&mut mean, chance, searching(&estimator, |search| search.evaluate(&state.resolve(roll)?, 0)));
        }
        assert_close(searching(&estimator, |search| search.evaluate(&state, 1)), mean);
    }
}

#[test]
fn luck_averages_zero() {
    let estimator = estimator("classic:die=5,blanks=goto-101", 3);
    for state in states(&estimator, 3, 60) {
        let (mut mean, mut spread) = ([0.0; 4], 0.0);
        let Ok(chances) = state.chances() else { continue };
        for (chance, outcome) in chances {
            let luck = searching(&estimator, |search| search.luck(&state, outcome));
            add_share(&mut mean, chance, luck);
            spread += luck[0].abs();
        }
        assert_close(mean, [0.0; 4]);
        assert!(spread > 0.0, "{state}");
    }
}
