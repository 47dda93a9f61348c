//! Cards by name, and help with a name that is misspelt.

use std::str::FromStr;

use super::{MAX_TEXT, plain};
use crate::{
    error::{Error, Result, quoted, refuse},
    game::{Blanks, Card},
};

/// A name's characters in lower case, without its spaces and hyphens.
fn letters(text: &str) -> impl Iterator<Item = char> {
    plain(text).filter(|c| !matches!(c, ' ' | '-' | '_'))
}

pub(super) fn same_name(text: &str, name: &str) -> bool {
    text == name || text.len() <= MAX_TEXT && letters(text).eq(letters(name))
}

/// ` (did you mean sweep?)`, or nothing if no name is near.
pub(super) fn suggestion<'a>(text: &str, names: impl IntoIterator<Item = &'a str>) -> String {
    let typed: String = letters(text).take(40).collect();
    let likeness = |name| (strsim::jaro_winkler(&typed, &letters(name).collect::<String>()), name);
    let nearest = names.into_iter().map(likeness).reduce(|best, each| if each.0 > best.0 { each } else { best });
    nearest.filter(|nearest| nearest.0 >= 0.75).map_or(String::new(), |(_, name)| format!(" (did you mean {name}?)"))
}

impl Card {
    /// The card with this name, whichever rule set has it.
    pub(super) fn named(text: &str) -> Option<Self> {
        Self::boxed().find(|card| card.name() == text).or_else(|| Self::all().find(|card| same_name(text, card.name())))
    }

    /// The cards in the box, for a message.
    pub(super) fn boxed_names() -> String {
        let others: Vec<_> = Self::boxed().filter(|card| card.shift().is_none()).map(Self::name).collect();
        format!("shift-1 to shift-9, {}", others.join(", "))
    }
}

impl FromStr for Card {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let Some(card) = Self::named(text) else {
            let (near, boxed) = (suggestion(text, Self::all().map(Self::name)), Self::boxed_names());
            let (text, blanks) = (quoted(text), Blanks::choices());
            refuse!(InvalidState, "there is no card {text}{near}; the cards are {boxed}; a blank may be {blanks}")
        };
        Ok(card)
    }
}
