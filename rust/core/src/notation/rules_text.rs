//! A rule set as one word: `classic:pawns=1,without=steal+sweep,blanks=forward-20`.

use std::{fmt, str::FromStr};

use super::{
    names::{same_name, suggestion},
    tidy,
};
use crate::{
    error::{Error, Result, quoted, refuse},
    game::{Blanks, Card, Cards, Rules, SETTINGS, Setting, Settings},
};

const WITHOUT: &str = "without";
const BLANKS: &str = "blanks";

fn setting_names() -> impl Iterator<Item = &'static str> + Clone {
    SETTINGS.iter().map(|setting| setting.name).chain([WITHOUT, BLANKS])
}

fn card_list(cards: impl Iterator<Item = Card>) -> String {
    let mut names: Vec<_> = cards.map(Card::name).collect();
    names.sort_unstable();
    names.join("+")
}

impl Rules {
    /// Each setting's name and its value as text.
    pub fn words(&self) -> Vec<(&'static str, String)> {
        let simple = SETTINGS.iter().map(|setting| (setting.get)(self).unwrap_or_default().to_owned());
        setting_names().zip(simple.chain([card_list(self.without.boxed()), card_list(self.blanks.iter())])).collect()
    }

    /// The preset from which the fewest settings differ, and those settings.
    ///
    /// If several are equally near, it is the first that agrees with these rules on having cards.
    /// Stored text depends on this choice, so it may not change.
    pub fn changes(&self) -> (Self, Vec<(&'static str, String)>) {
        let words = self.words();
        let from = |base: Self| {
            let changed = words.iter().zip(base.words()).filter(|(ours, theirs)| *ours != theirs);
            (base, changed.map(|(ours, _)| ours.clone()).collect::<Vec<_>>())
        };
        let distance = |(base, changes): &(Self, Vec<_>)| (changes.len(), base.has_cards() != self.has_cards());
        Self::PRESETS.map(from).into_iter().min_by_key(distance).unwrap_or_default()
    }

    /// These rules with some settings changed, each given by its name and its value as text.
    pub fn changed(&self, changes: &[(impl AsRef<str>, impl AsRef<str>)]) -> Result<Self> {
        let (mut settings, mut seen) = (**self, Vec::new());
        for (name, value) in changes {
            let name = setting_named(name.as_ref())?;
            if seen.contains(&name) {
                refuse!(InvalidState, "{name} is given twice");
            }
            seen.push(name);
            settings.change(name, readable(value.as_ref())?.trim())?;
        }
        Self::new(settings)
    }
}

fn readable(text: &str) -> Result<String> {
    tidy(text).map_err(|error| Error::InvalidState(error.to_string()))
}

fn setting_named(text: &str) -> Result<&'static str> {
    let Some(name) = setting_names().find(|name| same_name(text, name)) else {
        let (near, names) = (suggestion(text, setting_names()), setting_names().collect::<Vec<_>>().join(", "));
        refuse!(InvalidState, "there is no setting {}{near}; the settings are {names}", quoted(text.trim()))
    };
    Ok(name)
}

impl Settings {
    fn change(&mut self, name: &str, value: &str) -> Result<()> {
        if let Some(setting) = SETTINGS.iter().find(|setting| setting.name == name) {
            (setting.set)(self, setting.find(value)?);
        } else if name == WITHOUT {
            self.without = Cards::all_copies(&read_cards(name, value, Card::boxed(), Card::boxed_names)?)?;
        } else {
            let blanks = Card::all().filter(|card| card.boxed_index().is_none());
            self.blanks = Blanks::new(&read_cards(name, value, blanks, Blanks::choices)?)?;
        }
        Ok(())
    }
}

fn read_cards(
    setting: &str,
    text: &str,
    allowed: impl Iterator<Item = Card> + Clone,
    choices: fn() -> String,
) -> Result<Vec<Card>> {
    let read = |name: &str| match allowed.clone().find(|card| same_name(name, card.name())) {
        Some(card) => Ok(card),
        None => {
            // If only the number is out of range, the name is not misspelt, so none is suggested.
            let family = name.trim_end_matches(|c: char| c.is_ascii_digit());
            let spelt = allowed.clone().any(|card| same_name(family, card.family()));
            let near = suggestion(name, allowed.clone().filter(|_| !spelt).map(Card::name));
            refuse!(InvalidState, "{setting} cannot have {}{near}; it may have {}", quoted(name), choices())
        }
    };
    text.split(['+', ',']).map(str::trim).filter(|name| !matches!(*name, "" | "-" | "none")).map(read).collect()
}

impl Setting {
    /// The values that the setting may have, listed for a message.
    pub(crate) fn choices(&self) -> String {
        let (last, others) = self.words.split_last().unwrap_or((&"", &[]));
        format!("{} or {last}", others.join(", "))
    }

    fn find(&self, text: &str) -> Result<usize> {
        let word = match text {
            "true" | "on" => "yes",
            "false" | "off" => "no",
            _ => text,
        };
        // Names are compared without their hyphens, so -2 must be kept from matching 2.
        let Some(at) = self.words.iter().position(|each| same_name(word, each) && !word.starts_with('-')) else {
            let words = self.words.iter().copied().filter(|word| word.parse::<u8>().is_err());
            refuse!(
                InvalidState,
                "{} may be {}, not {}{}",
                self.name,
                self.choices(),
                quoted(text),
                suggestion(text, words)
            )
        };
        Ok(at)
    }
}

impl FromStr for Rules {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if let Some(at) = Self::PRESET_NAMES.iter().position(|&name| name == text) {
            return Ok(Self::PRESETS[at]);
        }
        let tidied = readable(text)?;
        let (base, rest) = tidied.split_once(':').unwrap_or((&tidied, ""));
        let Some(at) = Self::PRESET_NAMES.iter().position(|name| same_name(base, name)) else {
            if base.contains('=') {
                refuse!(InvalidState, "house rules begin with a rule set and a colon, like classic:pawns=1,die=6");
            }
            let (near, names) = (suggestion(base, Self::PRESET_NAMES), Self::PRESET_NAMES.join(", "));
            let typed = quoted(text.split(':').next().unwrap_or_default());
            refuse!(InvalidState, "there is no rule set {typed}{near}; choose from {names}")
        };
        let mut changes: Vec<(&str, String)> = Vec::new();
        for part in rest.split([',', ';']).filter(|part| !part.trim().is_empty()) {
            match (part.split_once('='), changes.last_mut()) {
                (Some((name, value)), _) => changes.push((setting_named(name)?, value.to_owned())),
                // People also put commas between cards.
                (None, Some((WITHOUT | BLANKS, cards))) => *cards += &format!("+{part}"),
                (None, _) => refuse!(InvalidState, "{} needs a value, as in classic:pawns=1", setting_named(part)?),
            }
        }
        Self::PRESETS[at].changed(&changes)
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(at) = self.preset() {
            return f.write_str(Self::PRESET_NAMES[at]);
        }
        let (base, changes) = self.changes();
        let changes: Vec<_> = changes.iter().map(|(name, value)| format!("{name}={value}")).collect();
        write!(f, "{base}:{}", changes.join(","))
    }
}
