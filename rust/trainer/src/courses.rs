//! What each network trains on, and for how long.

use std::sync::Arc;

use fastrand::Rng;
use primeclimb_core::Result;
use primeclimb_core::eval::training::Encoder;
use primeclimb_core::eval::{Net, Race};
use primeclimb_core::game::{BLANK_FAMILIES, Blanks, Card, Cards, Red, Rules, SETTINGS, Settings, Timing};
use rayon::prelude::*;

/// A course has a random rule set for each so many of its games, up to its most.
const GAMES_PER_VARIANT: usize = 150;

#[derive(Clone, Copy)]
pub struct Course {
    pub name: &'static str,
    pub net: Net,
    /// The network whose weights it starts from.
    pub after: Option<&'static str>,
    pub games: usize,
    /// Adam's rate at the start. It falls in a straight line to nothing.
    pub rate: f32,
    /// Each game has one of these numbers of players.
    pub players: &'static [usize],
    /// The most random rule sets that it sees, besides the presets.
    pub variants: usize,
}

pub const COURSES: [Course; 3] = [
    Course {
        name: "classic",
        net: Net::Classic,
        after: None,
        games: 1_000_000,
        rate: 2e-3,
        players: &[2],
        variants: 150,
    },
    Course {
        name: "crowd",
        net: Net::Crowd,
        after: Some("classic"),
        games: 300_000,
        rate: 2e-3,
        players: &[3, 4, 4],
        variants: 150,
    },
    Course {
        name: "house",
        net: Net::House,
        after: None,
        games: 500_000,
        rate: 2e-3,
        players: &[2, 2, 3, 3, 4, 4],
        variants: 900,
    },
];

impl Course {
    /// Each game has one of these rule sets. A preset stands among them many times, since most people play presets.
    pub fn rule_sets(&self, rng: &mut Rng) -> Result<Vec<(Rules, Arc<Encoder>)>> {
        let (is_house, count) = (self.net == Net::House, self.variants.min(self.games.div_ceil(GAMES_PER_VARIANT)));
        let variant = || {
            let settings = if is_house { house_settings(rng) } else { with_other_deck(*Rules::CLASSIC, 0.3, rng) };
            let rules = Rules::new(settings).ok().filter(|&rules| !Race::serves(rules))?;
            (Net::for_game(rules, self.players[0]) == self.net).then_some(rules)
        };
        let variants: Vec<_> = std::iter::repeat_with(variant).flatten().take(count).collect();
        let presets: Vec<_> = Rules::PRESETS.into_iter().filter(|rules| rules.has_cards() != is_house).collect();
        let prepared = |all: Vec<Rules>| -> Result<Vec<_>> {
            // A thread that waits for the solver takes up another job on the same stack, so the jobs are few.
            let jobs = all.par_chunks(all.len().div_ceil(2 * rayon::current_num_threads()));
            jobs.flat_map_iter(|some| some.iter().map(|&rules| Ok((rules, Arc::new(self.net.encoder(rules)?)))))
                .collect()
        };
        let preset_games = if is_house { count / 4 } else { count * 4 };
        Ok(prepared(presets)?.into_iter().cycle().take(preset_games).chain(prepared(variants)?).collect())
    }
}

/// A preset with some settings changed. They may not go together.
fn house_settings(rng: &mut Rng) -> Settings {
    let mut settings = *[Rules::CLASSIC, Rules::CLASSIC, Rules::DUEL, Rules::JUNIOR][rng.usize(..4)];
    let share_changed = [0.15, 0.5, 1.0][rng.usize(..3)];
    for setting in SETTINGS {
        if rng.f32() < share_changed {
            (setting.set)(&mut settings, rng.usize(..setting.words.len()));
        }
    }
    if settings.red != Red::Card {
        return settings;
    }
    settings.timing = Timing::Move;
    if rng.u8(..3) == 0 { settings } else { with_other_deck(settings, 1.2, rng) }
}

/// The same settings with some blanks written in, and perhaps with up to `most` of the boxed cards left out.
fn with_other_deck(settings: Settings, most: f32, rng: &mut Rng) -> Settings {
    let share = if rng.bool() { rng.f32() * most } else { 0.0 };
    let without: Vec<_> = Card::boxed().filter(|_| rng.f32() < share).collect();
    let mut blanks: Vec<Card> = Vec::new();
    for _ in 0..rng.usize(..=Blanks::MOST) {
        let family = &BLANK_FAMILIES[rng.usize(..BLANK_FAMILIES.len() + 1) % BLANK_FAMILIES.len()];
        // People like to write the extremes, such as `goto-101`, and several of one card.
        let (least, most) = (*family.numbers.start(), *family.numbers.end());
        let number = if rng.u8(..4) == 0 { [least, most][rng.usize(..2)] } else { rng.u8(least..=most) };
        blanks.push(blanks.last().copied().filter(|_| rng.u8(..5) == 0).unwrap_or((family.card)(number)));
    }
    let without = Cards::all_copies(&without).expect("they are from the box");
    Settings { without, blanks: Blanks::new(&blanks).expect("they are blanks"), ..settings }
}
