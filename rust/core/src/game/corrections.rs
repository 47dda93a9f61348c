//! Departures from the rules, which let a game follow a real table.

use super::{Card, Pair, Phase, Setup, Space, State, TurnSoFar};
use crate::error::{Error, Result, refuse};

impl State {
    /// The next seat's turn, without the roll, the move or the draw that is due.
    pub fn skip(&self) -> Result<Self> {
        self.check_not_over()?;
        self.with_turn_ended(self.setup()).build()
    }

    /// This state with one of the discards back in the deck, so that it can be drawn now.
    pub fn put_back(&self, card: Card) -> Result<Self> {
        self.expect("draw", "no draw is due")?;
        if self.rules.count(self.discard, card) == 0 {
            refuse!(Illegal, "{} is not among the discards", card.name());
        }
        Ok(Self { discard: self.discard.minus(self.rules.one(card)), ..*self })
    }

    /// This state with any seat's pawn put on another space. It bumps nobody and earns nothing, but it can win.
    ///
    /// A pawn that had just earned a card or a magic move loses it, and the turn ends.
    pub fn move_by_hand(&self, seat: i64, from: i64, to: i64) -> Result<Self> {
        self.check_not_over()?;
        let Some(seat) = usize::try_from(seat).ok().and_then(|index| self.seats().nth(index)) else {
            refuse!(Illegal, "a game of {} has no such seat", self.players)
        };
        let pair = self.board.pair(seat);
        let own = &pair.spaces()[..usize::from(self.rules.pawns)];
        let Some(from) = Space::checked(from).ok().filter(|from| own.contains(from)) else {
            let mut spaces: Vec<_> = own.iter().map(Space::to_string).collect();
            spaces.dedup();
            refuse!(Illegal, "{seat} has no pawn on {from}, only on {}", spaces.join(" and "))
        };
        let Ok(to) = Space::checked(to) else { refuse!(Illegal, "there is no space {to}: they go from 0 to 101") };
        if from == to {
            refuse!(Illegal, "that pawn is on {to} already");
        }
        let mut setup = self.setup();
        setup.pawns[seat.index()] = Pair::new(to, pair.other(from));
        let moved = if setup.pawns[seat.index()].is_finished() {
            setup.player = seat.index() as i64;
            setup.restricted.retain(|&each| each != setup.player);
            setup.build_at(&TurnSoFar { phase: Phase::Over, dice: vec![], began: None, landed: vec![], magic: vec![] })
        } else if seat == self.player && self.marked().contains(&from) {
            self.with_turn_ended(setup).build()
        } else {
            self.replace(&setup, None)
        };
        moved.map_err(|error| Error::Illegal(format!("that pawn cannot go to {to}: {error}")))
    }

    /// Passes the turn in `setup`. An action card that was waiting is discarded, and the mover's restriction lifts.
    fn with_turn_ended(&self, mut setup: Setup) -> Setup {
        setup.discard.extend(self.card());
        setup.restricted.retain(|&seat| seat != setup.player);
        Setup { player: self.passed().player.index() as i64, ..setup }
    }

    fn check_not_over(&self) -> Result<()> {
        match self.winner() {
            Some(winner) => refuse!(Illegal, "the game is over: {winner} has won"),
            None => Ok(()),
        }
    }
}
