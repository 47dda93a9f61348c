//! Any rule set that parses must read back from its word, and be playable.
#![no_main]

use primeclimb_core::game::{Rules, Setup};

libfuzzer_sys::fuzz_target!(|text: &str| {
    match text.parse::<Rules>() {
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
        Ok(rules) => {
            assert_eq!(rules.to_string().parse(), Ok(rules));
            let start = Setup { rules, pawns: vec![rules.start(); 2], ..Setup::default() }.build().unwrap();
            assert_eq!(start.to_string().parse(), Ok(start));
            assert!(start.resolve(start.outcome(0.5).unwrap()).unwrap().moves(0).is_ok());
        }
    }
});
