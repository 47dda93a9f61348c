//! A state as one short number, for transposition tables.

use super::{Card, Cards, Space, State};

/// Fields of any width, packed from the lowest bit up.
#[derive(Default)]
struct Bits {
    words: [u64; 4],
    used: u32,
}

impl Bits {
    #[inline]
    fn push(&mut self, value: impl Into<u64>, width: u32) {
        let (wide, at) = (u128::from(value.into()) << (self.used % 64), self.used as usize / 64);
        self.words[at] |= wide as u64;
        self.words[(at + 1) % 4] |= (wide >> 64) as u64;
        self.used += width;
    }
}

impl State {
    /// A number, lowest word first, that no other state of this rule set has.
    ///
    /// What only cards use comes last, so the key of a game of two without them fits in one word.
    pub fn key(&self) -> [u64; 4] {
        let mut bits = Bits::default();
        bits.push(self.players - 2, 2);
        bits.push(self.player.0, 2);
        self.board.numbers()[..2 * self.players()].iter().for_each(|&space| bits.push(space, 7));
        bits.push(self.phase.number(), 2);
        bits.push(self.dice.0, 16);
        // An origin is Start or an odd prime, so its lowest bit can be left out.
        self.origins.into_iter().for_each(|Space(origin)| bits.push(origin >> 1, 6));
        self.landed.into_iter().for_each(|landed| bits.push(landed, 1));
        bits.push(self.restricted.0, 4);
        let place = |card: Card| self.rules.kinds().position(|kind| kind.card == card);
        bits.push(self.card().and_then(place).map_or(0, |at| at as u8 + 1), 5);
        self.seats().for_each(|seat| bits.push(self.hand(seat).0, Cards::HAND_BITS));
        bits.push(self.discard.0, u32::BITS);
        bits.words
    }
}
