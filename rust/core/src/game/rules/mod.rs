use std::{fmt, str::FromStr};

use super::op::Ops;
use crate::error::{Error, Result, quoted, refuse};

/// One of the five rule sets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Rules {
    #[default]
    Duel,
    Classic,
    ClassicNocards,
    Junior,
    JuniorInstant,
}

/// What landing on a red space gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Red {
    Nothing,
    Card,
    Magic,
}

/// All that differs between rule sets.
#[derive(Clone, Copy, Debug)]
pub struct Spec {
    pub name: &'static str,
    pub max_players: u8,
    pub ops: Ops,
    pub doubles_uses: u8,
    /// Whether bumps and red spaces count after each die, rather than when the move ends.
    pub bumps_each_die: bool,
    /// Whether a player's two pawns bump each other.
    pub bumps_own: bool,
    /// Whether a bumped pawn goes back ten, rather than to Start.
    pub bumps_back_ten: bool,
    pub red: Red,
}

const CLASSIC: Spec = Spec {
    name: "classic",
    max_players: 4,
    ops: Ops::All,
    doubles_uses: 4,
    bumps_each_die: false,
    bumps_own: true,
    bumps_back_ten: false,
    red: Red::Card,
};
const NOCARDS: Spec = Spec { name: "classic-nocards", red: Red::Nothing, ..CLASSIC };
const DUEL: Spec =
    Spec { name: "duel", max_players: 2, doubles_uses: 2, bumps_each_die: true, bumps_own: false, ..NOCARDS };
const JUNIOR: Spec =
    Spec { name: "junior", ops: Ops::AddSubtract, doubles_uses: 2, bumps_back_ten: true, red: Red::Magic, ..CLASSIC };
const INSTANT: Spec = Spec { name: "junior-instant", bumps_each_die: true, ..JUNIOR };

impl Rules {
    pub const ALL: [Self; 5] = [Self::Duel, Self::Classic, Self::ClassicNocards, Self::Junior, Self::JuniorInstant];

    #[inline(always)]
    pub const fn spec(self) -> &'static Spec {
        &[DUEL, CLASSIC, NOCARDS, JUNIOR, INSTANT][self as usize]
    }

    pub fn name(self) -> &'static str {
        self.spec().name
    }

    #[inline(always)]
    pub fn has_cards(self) -> bool {
        self.spec().red == Red::Card
    }

    /// Whether it matters where each pawn began the turn.
    #[inline(always)]
    pub(crate) fn tracks_landing(self) -> bool {
        self.spec().red != Red::Nothing && !self.spec().bumps_each_die
    }

    /// Checks that this many people can play.
    pub fn check_players(self, players: i64) -> Result<u8> {
        match (self.spec().max_players, u8::try_from(players)) {
            (most, Ok(players @ 2..)) if players <= most => Ok(players),
            (2, _) => refuse!(InvalidState, "{self} is for 2 players, not {players}"),
            (most, _) => refuse!(InvalidState, "{self} is for 2 to {most} players, not {players}"),
        }
    }
}

impl FromStr for Rules {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match Self::ALL.into_iter().find(|rules| crate::notation::same_name(text, rules.name())) {
            Some(rules) => Ok(rules),
            None => {
                let names = Self::ALL.map(Self::name).join(", ");
                refuse!(InvalidState, "there is no rule set {}; choose from {names}", quoted(text))
            }
        }
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
