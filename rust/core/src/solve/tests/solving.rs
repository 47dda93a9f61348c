use super::{card_free, look_ahead};
use crate::Error;
use crate::game::{Board, Pair, Rules, Seat};
use crate::movegen::Generator;
use crate::solve::stops::FINISHED;
use crate::solve::{ENTRIES, Request, expected_turns};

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
    let presets = Rules::PRESETS.into_iter().filter(|rules| !rules.has_cards());
    for rules in presets.chain(card_free().into_iter().take(2)) {
        let turns = expected_turns(rules).unwrap();
        assert_eq!(turns[FINISHED], 0.0);
        for pair in Pair::all().filter(|pair| !pair.is_finished()) {
            let value = |after: Board| -turns[after.pair(Seat::FIRST).index()];
            let expected = 1.0 - look_ahead(&mut generator, rules, Board::new(&[pair]), value);
            assert!((turns[pair.index()] - expected).abs() < 5e-11, "{rules} {pair:?}");
        }
    }
}
