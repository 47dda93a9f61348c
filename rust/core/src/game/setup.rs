//! Turning unchecked input into a [`State`], once.

use super::{
    Board, Card, Cards, Dice, Die, Pair, Phase, Red, Rules, Seat, Seats, Space, State,
    turn::{NO_ORIGINS, NOT_LANDED},
};
use crate::error::{Result, refuse};

/// A position before a roll, not yet checked.
#[derive(Clone, Debug, Default)]
pub struct Setup {
    pub rules: Rules,
    pub pawns: Vec<Pair>,
    pub player: i64,
    pub hands: Option<Vec<Vec<Card>>>,
    pub discard: Vec<Card>,
    pub restricted: Vec<i64>,
}

/// How far a turn has got, not yet checked.
#[derive(Debug)]
pub(crate) struct Progress {
    pub phase: Phase,
    pub dice: Vec<Die>,
    pub began: Option<[Option<Space>; 2]>,
    pub landed: Vec<Space>,
    pub magic: Vec<Space>,
}

impl Setup {
    pub fn build(&self) -> Result<State> {
        let state = self.unplaced()?;
        state.board.check_at_rest(self.rules, state.players())?;
        Ok(state)
    }

    pub(crate) fn build_at(&self, progress: &Progress) -> Result<State> {
        let mut state = State { phase: progress.phase, ..self.unplaced()? };
        state.mark_landed(progress)?;
        state.hold_dice(&progress.dice)?;
        let stepping = state.phase == Phase::Move && state.landed == NOT_LANDED;
        state.set_origins(progress.began, stepping)?;
        if (state.phase == Phase::Over) != state.pair().is_finished() {
            refuse!(InvalidState, "the game is over when, and only when, the player has both pawns on 101");
        }
        let unsettled = state.phase == Phase::Over || stepping && !self.rules.spec().bumps_each_die;
        let settled = if unsettled { state.board.with_pair(state.player, Pair::START) } else { state.board };
        settled.check_at_rest(self.rules, state.players())?;
        state.check_card()?;
        Ok(state)
    }

    /// The state, with all but its pawns checked.
    fn unplaced(&self) -> Result<State> {
        let players = self.rules.check_players(self.pawns.len() as i64)?;
        let seat = |number: i64| match u8::try_from(number) {
            Ok(seat) if seat < players => Ok(Seat(seat)),
            _ => refuse!(InvalidState, "there is no seat {number}: the seats are 0 to {}", players - 1),
        };
        let restricted =
            self.restricted.iter().try_fold(Seats::default(), |seats, &n| seat(n).map(|seat| seats.with(seat)))?;
        let (hands, discard) = self.deal()?;
        Ok(State {
            rules: self.rules,
            players,
            board: Board::new(&self.pawns),
            player: seat(self.player)?,
            phase: Phase::Roll,
            dice: Dice::NONE,
            origins: NO_ORIGINS,
            landed: NOT_LANDED,
            restricted,
            hands,
            discard,
        })
    }

    fn deal(&self) -> Result<([Cards; 4], Cards)> {
        let hands = self.hands.as_deref().unwrap_or_default();
        if self.hands.is_some() && hands.len() != self.pawns.len() {
            refuse!(InvalidState, "{} players need {0} hands, not {}", self.pawns.len(), hands.len());
        }
        let held = hands.iter().flatten();
        let dealt = held.clone().chain(&self.discard);
        if !self.rules.has_cards() && (dealt.clone().count() > 0 || !self.restricted.is_empty()) {
            refuse!(InvalidState, "{} has no cards, so no hands, discards or restrictions", self.rules);
        }
        if let Some(action) = held.clone().find(|card| !card.is_keeper()) {
            refuse!(InvalidState, "{} is an action card, and only keepers stay in a hand", action.name());
        }
        if let Some(card) =
            Card::all().find(|card| dealt.clone().filter(|c| *c == card).count() > card.copies() as usize)
        {
            refuse!(InvalidState, "the deck has only {} of {}", card.copies(), card.name());
        }
        let pile = |cards: &Vec<Card>| cards.iter().copied().map(Cards::one).fold(Cards::NONE, Cards::plus);
        Ok((std::array::from_fn(|seat| hands.get(seat).map_or(Cards::NONE, pile)), pile(&self.discard)))
    }
}

impl Board {
    /// Checks that a game between turns can look like this.
    #[inline(always)]
    pub fn check_at_rest(self, rules: Rules, players: usize) -> Result<()> {
        for &seat in Seat::ALL.iter().take(players) {
            let pair = self.pair(seat);
            if pair.is_finished() {
                refuse!(InvalidState, "{seat} has both pawns on 101, so that game is over");
            }
            let others = if rules.spec().bumps_own { self } else { self.with_pair(seat, Pair::START) };
            for space in pair.spaces() {
                if self.is_contested(space) && others.is_occupied(space) {
                    refuse!(InvalidState, "two pawns cannot share {space} between turns in {rules}");
                }
            }
        }
        Ok(())
    }
}

impl State {
    fn mark_landed(&mut self, progress: &Progress) -> Result<()> {
        let spec = self.rules.spec();
        let drawing = matches!(self.phase, Phase::Draw | Phase::Choose(_));
        if drawing == progress.landed.is_empty() || drawing && spec.red != Red::Card {
            refuse!(
                InvalidState,
                "pawns have landed when, and only when, a card is being drawn or resolved in classic"
            );
        }
        let magic_moves = match (self.phase, spec.red) {
            (Phase::Move, Red::Magic) if spec.bumps_each_die => 1,
            (Phase::Move, Red::Magic) => 2,
            _ => 0,
        };
        if progress.magic.len() > magic_moves {
            refuse!(InvalidState, "that magic move cannot be due here in {}", self.rules);
        }
        let spaces = if drawing { &progress.landed } else { &progress.magic };
        if let Some(space) = spaces.iter().find(|&&space| !space.is_red() || !self.pair().contains(space)) {
            refuse!(InvalidState, "{} has no pawn that can have landed on {space}", self.player);
        }
        self.landed = self.pair().spaces().map(|space| spaces.contains(&space));
        Ok(())
    }

    fn hold_dice(&mut self, uses: &[Die]) -> Result<()> {
        let spec = self.rules.spec();
        let (fewest, most) = match self.phase {
            Phase::Move if self.landed != NOT_LANDED => (0, usize::from(spec.bumps_each_die)),
            Phase::Move => (usize::from(!self.mover().can_play_a_keeper(&self.turn())), usize::MAX),
            _ => (0, 0),
        };
        match Dice::left(uses, spec.doubles_uses) {
            Some(dice) if (fewest..=most).contains(&uses.len()) => self.dice = dice,
            _ if uses.is_empty() => refuse!(InvalidState, "a move needs dice, or a keeper to play"),
            _ => refuse!(InvalidState, "those dice cannot be left at this point of a turn in {}", self.rules),
        }
        Ok(())
    }

    fn set_origins(&mut self, began: Option<[Option<Space>; 2]>, stepping: bool) -> Result<()> {
        let Some(began) = began else {
            self.origins = if stepping { self.mover().origins(self.board) } else { NO_ORIGINS };
            return Ok(());
        };
        let tracked = stepping && self.rules.tracks_landing() && !self.pair().is_together() && began[0] != began[1];
        if let Some(space) = began.iter().flatten().find(|space| !tracked || !space.is_red()) {
            refuse!(InvalidState, "no pawn can count as having begun on {space} here");
        }
        self.origins = began.map(|space| space.unwrap_or(Space::START));
        Ok(())
    }

    fn check_card(&self) -> Result<()> {
        let before_the_draw = Self { phase: Phase::Draw, ..*self };
        match self.phase {
            Phase::Roll | Phase::Move => Ok(()),
            _ if self.restricted.contains(self.player) => {
                refuse!(InvalidState, "a restriction lifts when the move ends")
            }
            Phase::Draw if self.deck().is_empty() => refuse!(InvalidState, "a draw is due, but the deck is empty"),
            Phase::Choose(card) if !before_the_draw.deck().contains(card) || self.choices(card).is_empty() => {
                refuse!(InvalidState, "{} cannot be waiting for a choice here", card.name())
            }
            _ => Ok(()),
        }
    }
}
