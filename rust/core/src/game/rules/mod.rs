//! Rule sets. Each is a value, and the five presets are ordinary ones.

mod settings;

use std::ops::Deref;

pub use settings::{Bumping, Red, SETTINGS, Setting, Settings, Timing};

use super::{Blanks, Cards, Die, Op, Ops, Pair, Roll, Seat, Space};
use crate::error::{Result, refuse};

const CLASSIC: Settings = Settings {
    pawns: 2,
    die: 10,
    multiply: true,
    divide: true,
    doubles: 4,
    bump: Bumping::Start,
    bump_own: true,
    timing: Timing::Move,
    red: Red::Card,
    without: Cards::NONE,
    blanks: Blanks::NONE,
};
const NOCARDS: Settings = Settings { red: Red::Nothing, ..CLASSIC };
const DUEL: Settings = Settings { doubles: 2, bump_own: false, timing: Timing::Die, ..NOCARDS };
const JUNIOR: Settings =
    Settings { multiply: false, divide: false, doubles: 2, bump: Bumping::BackTen, red: Red::Magic, ..CLASSIC };
const INSTANT: Settings = Settings { timing: Timing::Die, ..JUNIOR };

/// [`Settings`] that can be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rules {
    /// The index in [`Rules::PRESETS`], or past their end for house rules.
    preset: u8,
    settings: Settings,
}

impl Rules {
    pub const DUEL: Self = Self { preset: 0, settings: DUEL };
    pub const CLASSIC: Self = Self { preset: 1, settings: CLASSIC };
    pub const CLASSIC_NOCARDS: Self = Self { preset: 2, settings: NOCARDS };
    pub const JUNIOR: Self = Self { preset: 3, settings: JUNIOR };
    pub const JUNIOR_INSTANT: Self = Self { preset: 4, settings: INSTANT };
    pub const PRESETS: [Self; 5] =
        [Self::DUEL, Self::CLASSIC, Self::CLASSIC_NOCARDS, Self::JUNIOR, Self::JUNIOR_INSTANT];
    pub const PRESET_NAMES: [&str; 5] = ["duel", "classic", "classic-nocards", "junior", "junior-instant"];

    pub fn new(settings: Settings) -> Result<Self> {
        if let Some(setting) = SETTINGS.iter().find(|setting| (setting.get)(&settings).is_none()) {
            refuse!(InvalidState, "{} may be {}", setting.name, setting.choices());
        } else if settings.red == Red::Card && settings.timing == Timing::Die {
            refuse!(InvalidState, "red=card needs timing=move, since a card is drawn when the move ends");
        } else if settings.red != Red::Card && !settings.without.is_empty() {
            refuse!(InvalidState, "without needs red=card, as in classic: these rules have no cards");
        } else if settings.red != Red::Card && settings.blanks != Blanks::NONE {
            refuse!(InvalidState, "blanks needs red=card, as in classic: these rules have no cards");
        }
        Ok(Self::of(settings))
    }

    fn of(settings: Settings) -> Self {
        let preset = Self::PRESETS.into_iter().find(|preset| preset.settings == settings);
        preset.unwrap_or(Self { preset: u8::MAX, settings })
    }

    /// Which of [`Rules::PRESETS`] this is, if any.
    #[inline(always)]
    pub fn preset(&self) -> Option<usize> {
        Some(usize::from(self.preset)).filter(|&index| index < Self::PRESETS.len())
    }

    #[inline(always)]
    pub fn has_cards(&self) -> bool {
        self.red == Red::Card
    }

    /// The same game with the deck left in the box.
    pub fn without_cards(&self) -> Self {
        if !self.has_cards() {
            return *self;
        }
        Self::of(Settings { red: Red::Nothing, without: Cards::NONE, blanks: Blanks::NONE, ..self.settings })
    }

    /// Each player's pawns when a game begins.
    pub fn start(&self) -> Pair {
        Pair::new(Space::START, if self.pawns == 1 { Space::GOAL } else { Space::START })
    }

    /// The distinct rolls.
    pub fn rolls(&self) -> impl Iterator<Item = Roll> + Clone + use<> {
        let faces = self.die;
        Roll::all().filter(move |roll| roll.high().get() <= faces)
    }

    /// How many ways two dice can fall.
    pub fn ways(&self) -> u8 {
        self.die * self.die
    }

    /// The die that shows this number, or an error that says why none does.
    #[inline]
    pub fn face(&self, number: i64) -> Result<Die> {
        match u8::try_from(number).ok().filter(|&number| number <= self.die).and_then(Die::new) {
            Some(die) => Ok(die),
            None if number == 0 && self.die == Die::FACES => {
                refuse!(Illegal, "no die shows 0 (the face 0 is written 10)")
            }
            None => refuse!(Illegal, "no die shows {number}: a die shows 1 to {}", self.die),
        }
    }

    /// Whether a die may be used in this way.
    pub fn allows(&self, op: Op) -> bool {
        self.ops().contains(op)
    }

    #[inline(always)]
    pub(crate) fn ops(&self) -> Ops {
        Ops::new(self.multiply, self.divide)
    }

    #[inline(always)]
    pub fn bumps_rivals(&self) -> bool {
        self.bump != Bumping::None
    }

    /// Whether a player's two pawns are kept from sharing a space.
    #[inline(always)]
    pub fn bumps_own(&self) -> bool {
        self.bump_own && self.bumps_rivals()
    }

    /// Whether it matters where each pawn began the turn.
    #[inline(always)]
    pub fn tracks_landing(&self) -> bool {
        self.red != Red::Nothing && self.timing == Timing::Move
    }

    /// Checks that this many people can play.
    pub fn check_players(&self, players: i64) -> Result<u8> {
        match u8::try_from(players) {
            Ok(players @ 2..) if usize::from(players) <= Seat::ALL.len() => Ok(players),
            _ => refuse!(InvalidState, "{self} is for 2 to {} players, not {players}", Seat::ALL.len()),
        }
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::DUEL
    }
}

impl Deref for Rules {
    type Target = Settings;

    #[inline(always)]
    fn deref(&self) -> &Settings {
        &self.settings
    }
}
