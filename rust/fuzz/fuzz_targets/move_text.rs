//! A state on the first line and a move on the second: what is read must be legal, and must round-trip.
#![no_main]

use primeclimb_core::{
    game::{State, Step},
    notation::read_sum,
};

/// For an input whose first line is no state.
const STATES: [&str; 5] = [
    "classic 13,30/0,31 dice=3,9 hands=shift-1,shift-3,sweep,restrict/-",
    "classic 0,13/4,16/0,0 dice=4,4,4,4 restricted=B",
    "junior-instant 4,14/11,21 dice=3,7",
    "classic 13,17/0,20/0,31 landed=13,17 card=swap",
    "classic 13,17/0,20 landed=13,17 card=steal hands=-/sweep,shift-2",
];

fn check(start: State, text: &str) {
    let reading = start.read_move(text);
    if let Ok(reading) = &reading {
        assert_eq!(reading.steps.len(), reading.claims.len());
        assert!(reading.refusal.is_some() || !reading.steps.is_empty());
        reading.steps.iter().fold(start, |state, step| {
            assert!(state.steps().unwrap().contains(step));
            state.after(*step)
        });
    }
    match start.spell(text) {
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
        Ok((steps, end)) => {
            assert_eq!(reading.unwrap().steps, steps);
            assert_eq!(start.spell(&Step::join(&steps)), Ok((steps, end)));
        }
    }
    if let Ok((steps, end)) = start.spell_move(text) {
        assert!(!end.is_deciding());
        assert_eq!(start.spell_move(&Step::join(&steps)), Ok((steps, end)));
    }
    assert!(start.move_length(text).unwrap_or(0) <= text.chars().count());
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (first, rest) = text.split_once('\n').unwrap_or(("", text));
    let _ = read_sum(rest);
    check(first.parse().unwrap_or_else(|_| STATES[first.len() % STATES.len()].parse().unwrap()), rest);
});
