//! All that can differ between rule sets.

use crate::game::{Blanks, Cards};

/// Where a bumped pawn goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Bumping {
    Start,
    BackTen,
    /// Nobody is bumped, so any pawns may share a space.
    None,
}

/// When bumps and red spaces count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Timing {
    /// After each die.
    Die,
    /// When the move ends.
    Move,
}

/// What landing on a red space gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Red {
    Nothing,
    Card,
    Magic,
}

/// A setting that takes one of a few values, for those who read or write it as text.
pub struct Setting {
    pub name: &'static str,
    pub words: &'static [&'static str],
    /// The word for its value.
    pub get: fn(&Settings) -> Option<&'static str>,
    /// Gives it the value of the word at this index.
    pub set: fn(&mut Settings, usize),
}

/// Makes each line both a field of [`Settings`] and an entry of [`SETTINGS`].
macro_rules! settings {
    ($($(#[$doc:meta])* $name:ident: $type:ty = [$($word:literal => $value:expr),+];)+) => {
        /// A rule set, not yet checked.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct Settings {
            $($(#[$doc])* pub $name: $type,)+
            /// The boxed cards that are left in the box.
            pub without: Cards,
            pub blanks: Blanks,
        }

        /// Every setting but the two lists of cards, in the order in which a rule set's text names them.
        pub const SETTINGS: &[Setting] = &[$(Setting {
            name: stringify!($name),
            words: &[$($word),+],
            get: |settings| [$(($word, $value)),+].iter().find(|each| each.1 == settings.$name).map(|each| each.0),
            set: |settings, at| settings.$name = [$($value),+][at],
        }),+];
    };
}

settings! {
    /// How many each player has in play. With one, the other begins finished.
    pawns: u8 = ["1" => 1, "2" => 2];
    /// The faces of each die.
    die: u8 = ["4" => 4, "5" => 5, "6" => 6, "7" => 7, "8" => 8, "9" => 9, "10" => 10];
    multiply: bool = ["yes" => true, "no" => false];
    divide: bool = ["yes" => true, "no" => false];
    /// The uses that doubles give.
    doubles: u8 = ["2" => 2, "4" => 4];
    bump: Bumping = ["start" => Bumping::Start, "back-10" => Bumping::BackTen, "none" => Bumping::None];
    /// Whether a player's two pawns bump each other.
    bump_own: bool = ["yes" => true, "no" => false];
    timing: Timing = ["die" => Timing::Die, "move" => Timing::Move];
    red: Red = ["nothing" => Red::Nothing, "card" => Red::Card, "magic" => Red::Magic];
}
