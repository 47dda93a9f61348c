use std::{ops::RangeInclusive, sync::LazyLock};

/// What is printed, or written, on a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Card {
    Shift(u8),
    Sweep,
    Restrict,
    RollAgain,
    Fifty,
    DoubleOrBack,
    ReverseDigits,
    Advance,
    Retreat,
    Swap,
    SixtyFour,
    Steal,
    Forward(u8),
    Back(u8),
    Times(u8),
    Goto(u8),
}

/// Each card in the box, with its name and its copies, keepers first.
pub(super) const BOXED: [(Card, &str, u32); 20] = [
    (Card::Shift(1), "shift-1", 1),
    (Card::Shift(2), "shift-2", 1),
    (Card::Shift(3), "shift-3", 1),
    (Card::Shift(4), "shift-4", 1),
    (Card::Shift(5), "shift-5", 1),
    (Card::Shift(6), "shift-6", 1),
    (Card::Shift(7), "shift-7", 1),
    (Card::Shift(8), "shift-8", 1),
    (Card::Shift(9), "shift-9", 1),
    (Card::Sweep, "sweep", 2),
    (Card::Restrict, "restrict", 2),
    (Card::RollAgain, "roll-again", 3),
    (Card::Fifty, "fifty", 1),
    (Card::DoubleOrBack, "double-or-back", 1),
    (Card::ReverseDigits, "reverse-digits", 1),
    (Card::Advance, "advance", 1),
    (Card::Retreat, "retreat", 1),
    (Card::Swap, "swap", 1),
    (Card::SixtyFour, "sixty-four", 1),
    (Card::Steal, "steal", 1),
];

/// Cards that differ only by their number, which ends their name.
pub struct Family {
    pub name: &'static str,
    pub card: fn(u8) -> Card,
    pub numbers: RangeInclusive<u8>,
}

/// What may be written on a blank.
pub static BLANK_FAMILIES: [Family; 5] = [
    Family { name: "shift", card: Card::Shift, numbers: 10..=50 },
    Family { name: "forward", card: Card::Forward, numbers: 1..=100 },
    Family { name: "back", card: Card::Back, numbers: 1..=100 },
    Family { name: "times", card: Card::Times, numbers: 2..=10 },
    Family { name: "goto", card: Card::Goto, numbers: 0..=101 },
];

/// Every blank that can be, in order, with its name.
static BLANKS: LazyLock<Vec<(Card, String)>> = LazyLock::new(|| {
    let named = |family: &'static Family| {
        family.numbers.clone().map(move |number| ((family.card)(number), format!("{}-{number}", family.name)))
    };
    BLANK_FAMILIES.iter().flat_map(named).collect()
});

impl Card {
    /// Each kind of card in the box, keepers first.
    pub fn boxed() -> impl Iterator<Item = Self> + Clone {
        BOXED.iter().map(|&(card, ..)| card)
    }

    /// Every card that some rule set has.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        Self::boxed().chain(BLANKS.iter().map(|&(card, _)| card))
    }

    /// Its place among [`Card::boxed`].
    #[inline]
    pub const fn boxed_index(self) -> Option<usize> {
        Some(match self {
            Self::Shift(number @ 1..=9) => number as usize - 1,
            Self::Sweep => 9,
            Self::Restrict => 10,
            Self::RollAgain => 11,
            Self::Fifty => 12,
            Self::DoubleOrBack => 13,
            Self::ReverseDigits => 14,
            Self::Advance => 15,
            Self::Retreat => 16,
            Self::Swap => 17,
            Self::SixtyFour => 18,
            Self::Steal => 19,
            _ => return None,
        })
    }

    pub fn name(self) -> &'static str {
        match self.boxed_index() {
            Some(index) => BOXED[index].1,
            None => BLANKS.binary_search_by_key(&self, |each| each.0).map_or("unknown", |at| &BLANKS[at].1),
        }
    }

    /// The name, less any number.
    pub fn family(self) -> &'static str {
        self.name().trim_end_matches(|c: char| c.is_ascii_digit()).trim_end_matches('-')
    }

    pub fn number(self) -> Option<u8> {
        match self {
            Self::Shift(n) | Self::Forward(n) | Self::Back(n) | Self::Times(n) | Self::Goto(n) => Some(n),
            _ => None,
        }
    }

    #[inline]
    pub const fn is_keeper(self) -> bool {
        matches!(self, Self::Shift(_) | Self::Sweep | Self::Restrict)
    }

    /// The number that a `shift` keeper adds or subtracts.
    #[inline]
    pub fn shift(self) -> Option<u8> {
        if let Self::Shift(number) = self { Some(number) } else { None }
    }
}
