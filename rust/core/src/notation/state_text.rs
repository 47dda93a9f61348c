//! A state as one line: `classic 14,30/3,50 turn=A phase=move dice=3,9 hands=sweep/- v1`.

use std::{collections::BTreeMap, fmt, str::FromStr};

use super::tidy;
use crate::{
    error::{Error, Result, quoted, refuse},
    game::{Card, Cards, Pair, Phase, Rules, Seat, Setup, Space, State, TurnSoFar},
};

const VERSION: &str = "v1";
const EXAMPLE: &str = "a state looks like: duel 14,30/3,50 turn=A phase=move dice=3,9";
const KEYS: [&str; 10] =
    ["turn", "phase", "dice", "began", "magic", "landed", "card", "hands", "discard", "restricted"];

/// Stands for an empty hand, or a pawn that began nowhere that matters.
const NOTHING: &str = "-";

fn list<T: ToString>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

fn or_nothing(text: String) -> String {
    if text.is_empty() { NOTHING.to_owned() } else { text }
}

impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = |cards: Cards| list(self.rules.sorted(cards).into_iter().map(Card::name), ",");
        let stepping = self.phase == Phase::Move && self.magic().is_empty();
        let moved = stepping && self.origins != self.mover().origins(self.board);
        let began = self.began().map(|space| or_nothing(list(space, "")));
        let holding = self.hands.iter().any(|hand| !hand.is_empty());
        let values = [
            self.player.to_string(),
            self.phase.name().to_owned(),
            list(self.dice.iter(), ","),
            list(began.iter().filter(|_| moved), ","),
            list(self.magic(), ","),
            list(self.landed(), ","),
            list(self.card().map(Card::name), ""),
            list(self.seats().filter(|_| holding).map(|seat| or_nothing(names(self.hand(seat)))), "/"),
            names(self.discard),
            list(self.restricted.iter(), ","),
        ];
        write!(f, "{} {}", self.rules, list(self.seats().map(|seat| list(self.board.pair(seat).spaces(), ",")), "/"))?;
        for (key, value) in KEYS.iter().zip(values).filter(|(_, value)| !value.is_empty()) {
            write!(f, " {key}={value}")?;
        }
        write!(f, " {VERSION}")
    }
}

impl FromStr for State {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut text = list(tidy(text)?.split_whitespace(), " ");
        for mark in [",", "/", "=", ":", "+"] {
            text = list(text.split(mark).map(str::trim), mark);
        }
        let mut words = text.split(' ');
        let (Some(rules), Some(pawns)) = (words.next(), words.next()) else {
            refuse!(Parse, "{} is not a state; {EXAMPLE}", quoted(&text))
        };
        let fields = Fields::read(words)?;
        let rules: Rules = name(rules)?;
        let setup = Setup {
            rules,
            pawns: pawns.split('/').map(|text| pair(text, &rules)).collect::<Result<_>>()?,
            player: fields.get("turn").map_or(Ok(0), seat)?,
            hands: fields
                .get("hands")
                .map(|hands| hands.split('/').map(|hand| items(hand, name)).collect())
                .transpose()?,
            discard: fields.list("discard", name)?,
            restricted: fields.list("restricted", seat)?,
        };
        setup.build_at(&fields.progress(&rules)?)
    }
}

/// The `key=value` words after the pawns.
struct Fields<'a>(BTreeMap<&'a str, &'a str>);

impl<'a> Fields<'a> {
    fn read(words: impl Iterator<Item = &'a str>) -> Result<Self> {
        let mut fields = BTreeMap::new();
        for word in words.filter(|&word| word != VERSION) {
            match word.split_once('=') {
                Some((key, value)) if KEYS.contains(&key) => {
                    if fields.insert(key, value).is_some() {
                        refuse!(Parse, "{key} is given twice");
                    }
                }
                None if word.strip_prefix('v').is_some_and(|number| number.parse::<u32>().is_ok()) => {
                    refuse!(Parse, "this release reads states of format {VERSION}, not {word}")
                }
                _ => refuse!(Parse, "cannot read {}; {EXAMPLE}", quoted(word)),
            }
        }
        Ok(Self(fields))
    }

    fn get(&self, key: &str) -> Option<&'a str> {
        self.0.get(key).copied()
    }

    fn list<T>(&self, key: &str, item: impl Fn(&str) -> Result<T>) -> Result<Vec<T>> {
        items(self.get(key).unwrap_or(NOTHING), item)
    }

    fn progress(&self, rules: &Rules) -> Result<TurnSoFar> {
        let has = |key| self.0.contains_key(key);
        let implied = match () {
            () if has("dice") || has("magic") || has("card") => "move",
            () if has("landed") => "draw",
            () => "roll",
        };
        let phase = match (self.get("phase").unwrap_or(implied), self.get("card")) {
            ("move", Some(card)) => Phase::Choose(name(card)?),
            (_, Some(_)) => refuse!(InvalidState, "a card waits for a choice only in phase=move"),
            (text, None) => ([Phase::Roll, Phase::Move, Phase::Draw, Phase::Over].into_iter())
                .find(|phase| phase.name() == text)
                .ok_or_else(|| Error::Parse(format!("the phase is roll, move, draw or over, not {}", quoted(text))))?,
        };
        let origin = |text: &str| if text == NOTHING { Ok(None) } else { space(text).map(Some) };
        let die = |text: &str| rules.face(number(text)?).map_err(|error| Error::InvalidState(error.to_string()));
        Ok(TurnSoFar {
            phase,
            dice: self.list("dice", die)?,
            began: self.get("began").map(|text| two(text, origin)).transpose()?,
            landed: self.list("landed", space)?,
            magic: self.list("magic", space)?,
        })
    }
}

fn items<T>(text: &str, item: impl Fn(&str) -> Result<T>) -> Result<Vec<T>> {
    if text == NOTHING || text.is_empty() { Ok(Vec::new()) } else { text.split(',').map(item).collect() }
}

fn two<T>(text: &str, item: impl Fn(&str) -> Result<T>) -> Result<[T; 2]> {
    match text.split_once(',') {
        Some((first, second)) if !second.contains(',') => Ok([item(first)?, item(second)?]),
        _ => refuse!(Parse, "{} is not two spaces with a comma between; {EXAMPLE}", quoted(text)),
    }
}

fn name<T: FromStr<Err = Error>>(text: &str) -> Result<T> {
    text.parse().map_err(|error: Error| Error::Parse(error.to_string()))
}

fn number(text: &str) -> Result<i64> {
    text.parse().map_err(|_| Error::Parse(format!("{} is not a number; {EXAMPLE}", quoted(text))))
}

fn space(text: &str) -> Result<Space> {
    Space::checked(number(text)?)
}

fn pair(text: &str, rules: &Rules) -> Result<Pair> {
    if rules.pawns == 1 && !text.contains(',') {
        return Ok(Pair::new(space(text)?, Space::GOAL));
    }
    two(text, space).map(|[a, b]| Pair::new(a, b))
}

fn seat(text: &str) -> Result<i64> {
    match Seat::ALL.into_iter().find(|seat| seat.to_string().eq_ignore_ascii_case(text)) {
        Some(seat) => Ok(seat.index() as i64),
        None => refuse!(Parse, "a seat is a letter from A to D, not {}", quoted(text)),
    }
}
