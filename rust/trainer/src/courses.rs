//! What each network trains on, and for how long.

use std::sync::Arc;

use fastrand::Rng;
use primeclimb_core::Result;
use primeclimb_core::eval::training::Features;
use primeclimb_core::eval::{Net, Race};
use primeclimb_core::game::{Blanks, Card, Cards, Rules, SETTINGS};

/// The random rule sets that the `house` network sees.
const HOUSE_RULES: usize = 600;

pub struct Course {
    pub name: &'static str,
    pub net: Net,
    /// The network whose weights it starts from.
    pub after: Option<&'static str>,
    pub games: usize,
    /// Adam's rate at the start. It falls in a straight line to nothing.
    pub rate: f32,
    /// A game has one of these numbers of players.
    pub players: &'static [usize],
}

pub const COURSES: [Course; 3] = [
    Course { name: "classic", net: Net::Classic, after: None, games: 600_000, rate: 2e-3, players: &[2] },
    Course {
        name: "crowd",
        net: Net::Crowd,
        after: Some("classic"),
        games: 100_000,
        rate: 1.5e-3,
        players: &[3, 4, 4],
    },
    Course { name: "house", net: Net::House, after: None, games: 300_000, rate: 2e-3, players: &[2, 3, 3, 4, 4] },
];

impl Course {
    /// A game has one of these rule sets.
    pub fn rule_sets(&self, rng: &mut Rng) -> Result<Vec<(Rules, Arc<Features>)>> {
        let known = |rules| Ok((rules, Arc::new(self.net.features(rules)?)));
        if self.net != Net::House {
            return Ok(vec![known(Rules::CLASSIC)?]);
        }
        // A fifth of the games are presets, which most people play.
        let presets: Vec<_> =
            Rules::PRESETS.into_iter().filter(|rules| !rules.has_cards()).map(known).collect::<Result<_>>()?;
        let houses = std::iter::repeat_with(|| house_rules(rng)).flatten().take(HOUSE_RULES).map(known);
        presets.into_iter().cycle().take(HOUSE_RULES / 4).map(Ok).chain(houses).collect()
    }
}

/// A preset with some settings changed, unless they don't go together.
fn house_rules(rng: &mut Rng) -> Option<Rules> {
    let mut settings = *rng.choice([Rules::CLASSIC, Rules::CLASSIC, Rules::DUEL, Rules::JUNIOR])?;
    for setting in SETTINGS {
        if rng.bool() {
            (setting.set)(&mut settings, rng.usize(..setting.words.len()));
        }
    }
    if Rules::new(settings).ok()?.has_cards() && rng.bool() {
        let share = rng.f32() * 1.2;
        settings.without = Cards::all_copies(&Card::boxed().filter(|_| rng.f32() < share).collect::<Vec<_>>()).ok()?;
        let shifts: Vec<_> = (0..rng.usize(..3)).map(|_| Card::Shift(rng.u8(10..=50))).collect();
        settings.blanks = Blanks::new(&shifts).ok()?;
    }
    Rules::new(settings).ok().filter(|&rules| !Race::serves(rules))
}
