mod file;
mod kernel;
mod solving;

use crate::game::{Board, Roll, Rules, SETTINGS};
use crate::movegen::Generator;

/// Every rule set without cards, in an order that mixes their settings.
fn card_free() -> Vec<Rules> {
    let mut all = vec![*Rules::DUEL];
    for setting in SETTINGS {
        let with_each_word = |settings| {
            (0..setting.words.len()).map(move |word| {
                let mut settings = settings;
                (setting.set)(&mut settings, word);
                settings
            })
        };
        all = all.into_iter().flat_map(with_each_word).collect();
    }
    let mut all: Vec<_> = (0..).zip(all.into_iter().flat_map(Rules::new).filter(|rules| !rules.has_cards())).collect();
    all.sort_by_key(|&(index, _)| mix(index));
    all.into_iter().map(|(_, rules)| rules).collect()
}

fn mix(index: usize) -> u64 {
    let mixed = (index as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9)
}

/// The mean over the rolls of the best `value` of a move.
fn look_ahead(generator: &mut Generator, rules: Rules, board: Board, value: impl Fn(Board) -> f64) -> f64 {
    let best = |roll: Roll| {
        f64::from(roll.ways()) * generator.results(rules, board, roll).map(&value).fold(f64::MIN, f64::max)
    };
    rules.rolls().map(best).sum::<f64>() / f64::from(rules.ways())
}
