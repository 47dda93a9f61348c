//! Turning unchecked input into a [`State`], once.

use super::{
    Board, Card, Cards, Dice, Die, Pair, Phase, Red, Rules, Seat, Seats, Space, State, Timing,
    turn::{NO_ORIGINS, NOT_LANDED},
};
use crate::error::{Error, Result, refuse};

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
pub(crate) struct TurnSoFar {
    pub phase: Phase,
    pub dice: Vec<Die>,
    pub began: Option<[Option<Space>; 2]>,
    pub landed: Vec<Space>,
    pub magic: Vec<Space>,
}

impl Setup {
    pub fn build(&self) -> Result<State> {
        let state = self.unplaced()?;
        state.board.check_at_rest(&self.rules, state.players())?;
        Ok(state)
    }

    pub(crate) fn build_at(&self, progress: &TurnSoFar) -> Result<State> {
        let mut state = State { phase: progress.phase, ..self.unplaced()? };
        state.mark_landed(progress)?;
        state.hold_dice(&progress.dice)?;
        let stepping = state.phase == Phase::Move && state.landed == NOT_LANDED;
        state.set_origins(progress.began, stepping)?;
        if (state.phase == Phase::Over) != state.pair().is_finished() {
            refuse!(InvalidState, "the game is over when, and only when, the player has both pawns on 101");
        }
        let unsettled = state.phase == Phase::Over || stepping && self.rules.timing == Timing::Move;
        let settled = if unsettled { state.board.with_pair(state.player, Pair::START) } else { state.board };
        settled.check_at_rest(&self.rules, state.players())?;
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
        self.pawns.iter().try_for_each(|pair| pair.check_count(&self.rules))?;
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
        for &card in dealt.clone() {
            let copies = self.rules.count(self.rules.deck(), card) as usize;
            if copies == 0 {
                refuse!(InvalidState, "there is no {} in {}", card.name(), self.rules);
            } else if dealt.clone().filter(|&&each| each == card).count() > copies {
                refuse!(InvalidState, "the deck has only {copies} of {}", card.name());
            }
        }
        let pile =
            |cards: &Vec<Card>| cards.iter().copied().map(|card| self.rules.one(card)).fold(Cards::NONE, Cards::plus);
        Ok((std::array::from_fn(|seat| hands.get(seat).map_or(Cards::NONE, pile)), pile(&self.discard)))
    }
}

impl Pair {
    /// Checks that no more pawns are in play than the rules give.
    #[inline(always)]
    pub fn check_count(self, rules: &Rules) -> Result<()> {
        if rules.pawns == 1 && self.high() != Space::GOAL {
            refuse!(InvalidState, "with pawns=1 each player's second pawn is on 101, not {}", self.high());
        }
        Ok(())
    }
}

impl Board {
    /// Checks that a game between turns can look like this.
    #[inline(always)]
    pub fn check_at_rest(self, rules: &Rules, players: usize) -> Result<()> {
        if let Some(seat) = Seat::ALL.iter().take(players).find(|&&seat| self.pair(seat).is_finished()) {
            refuse!(InvalidState, "{seat} has both pawns on 101, so that game is over");
        } else if let Some(space) = self.crowded(rules) {
            refuse!(InvalidState, "two pawns cannot share {space} between turns in {rules}");
        }
        Ok(())
    }
}

impl State {
    fn mark_landed(&mut self, progress: &TurnSoFar) -> Result<()> {
        let rules = self.rules;
        let drawing = matches!(self.phase, Phase::Draw | Phase::Choose(_));
        if drawing == progress.landed.is_empty() || drawing && rules.red != Red::Card {
            refuse!(InvalidState, "pawns have landed when, and only when, a card is being drawn or resolved");
        }
        let magic_moves = match (self.phase, rules.red) {
            (Phase::Move, Red::Magic) if rules.timing == Timing::Die => 1,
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
        // Pawns that share a space when the move ends have both landed, but only one takes a step.
        self.landed[0] &= !(self.pair().is_together() && rules.timing == Timing::Die);
        Ok(())
    }

    fn hold_dice(&mut self, uses: &[Die]) -> Result<()> {
        let rules = self.rules;
        for die in uses {
            rules.face(die.get().into()).map_err(|error| Error::InvalidState(error.to_string()))?;
        }
        let spent_one = if uses.windows(2).all(|two| two[0] == two[1]) { usize::from(rules.doubles) - 1 } else { 1 };
        let most_with_magic = if rules.timing == Timing::Die { spent_one } else { 0 };
        let (fewest, most) = match self.phase {
            Phase::Move if self.landed != NOT_LANDED => (0, most_with_magic),
            Phase::Move => (usize::from(!self.mover().can_play_a_keeper(&self.turn())), usize::MAX),
            _ => (0, 0),
        };
        match Dice::left(uses, rules.doubles) {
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
        let possible = if began[0] == began[1] { !self.rules.bumps_own() } else { !self.pair().is_together() };
        let tracked = stepping && self.rules.tracks_landing() && possible;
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
            Phase::Choose(card)
                if self.rules.count(before_the_draw.deck(), card) == 0 || self.choices(card).is_empty() =>
            {
                refuse!(InvalidState, "{} cannot be waiting for a choice here", card.name())
            }
            _ => Ok(()),
        }
    }
}
