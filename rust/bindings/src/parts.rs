//! The parts of a position, as `State` and `State.replace` take them.

use primeclimb_core::{Error, game::Setup};
use pyo3::prelude::*;

use crate::arguments;

pub type Given<'a, 'py> = Option<&'a Bound<'py, PyAny>>;

pub struct Parts<'a, 'py> {
    pub pawns: Given<'a, 'py>,
    pub rules: Given<'a, 'py>,
    pub player: Given<'a, 'py>,
    pub hands: Given<'a, 'py>,
    pub discard: Given<'a, 'py>,
    pub restricted: Given<'a, 'py>,
}

impl Parts<'_, '_> {
    /// `base`, with each part that was given in place of its own.
    pub fn put_in(self, base: Setup) -> PyResult<Setup> {
        let rules = self.rules.map_or(Ok(base.rules), arguments::rules)?;
        let pairs = |pawns| arguments::list(pawns, "pawns", |pair| arguments::pair(pair, &rules));
        let pile = |cards: &Bound<PyAny>, what| {
            arguments::list(cards, what, |card| arguments::card(card, Error::InvalidState))
        };
        let hands = |hands| arguments::list(hands, "hands", |hand| pile(hand, "each hand")).map(Some);
        let seats = |seats| arguments::list(seats, "restricted", arguments::seat);
        Ok(Setup {
            rules,
            pawns: self.pawns.map_or(Ok(base.pawns), pairs)?,
            player: self.player.map_or(Ok(base.player), arguments::seat)?,
            hands: self.hands.map_or(Ok(base.hands), hands)?,
            discard: self.discard.map_or(Ok(base.discard), |cards| pile(cards, "discard"))?,
            restricted: self.restricted.map_or(Ok(base.restricted), seats)?,
        })
    }
}
