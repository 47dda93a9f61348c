use super::{
    Board, Bump, Card, Cards, Dice, Pair, Rules, Seat, Seats, Space, Step,
    turn::{Landed, Mover, NOT_LANDED, Origins, Turn, unlogged},
};
use crate::error::{Error, Result};

/// What a state waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Phase {
    Roll,
    Move,
    Draw,
    /// The choice that an action card leaves to the player.
    Choose(Card),
    Over,
}

impl Phase {
    /// Every decision is a "move".
    pub fn name(self) -> &'static str {
        match self {
            Self::Roll => "roll",
            Self::Move | Self::Choose(_) => "move",
            Self::Draw => "draw",
            Self::Over => "over",
        }
    }

    /// A number for each of the four names. Observations show it, so it may not change.
    #[inline]
    pub(crate) fn number(self) -> u8 {
        match self {
            Self::Roll => 0,
            Self::Move | Self::Choose(_) => 1,
            Self::Draw => 2,
            Self::Over => 3,
        }
    }
}

/// A legal position in any phase. It comes from a [`Setup`](super::Setup), from text, or from play.
///
/// The order of the fields is the order in which moves sort, which bots use to break ties: keep it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct State {
    pub(crate) rules: Rules,
    pub(crate) players: u8,
    pub(crate) board: Board,
    pub(crate) player: Seat,
    pub(crate) phase: Phase,
    pub(crate) dice: Dice,
    pub(crate) origins: Origins,
    pub(crate) landed: Landed,
    pub(crate) restricted: Seats,
    pub(crate) hands: [Cards; 4],
    pub(crate) discard: Cards,
}

impl State {
    #[inline]
    pub fn rules(&self) -> Rules {
        self.rules
    }

    #[inline]
    pub fn players(&self) -> usize {
        usize::from(self.players)
    }

    #[inline]
    pub fn seats(&self) -> impl ExactSizeIterator<Item = Seat> + Clone + use<> {
        (0..self.players).map(Seat)
    }

    /// The seats in playing order, beginning with `first`.
    #[inline]
    pub fn seats_from(&self, first: Seat) -> impl Iterator<Item = Seat> + use<> {
        let players = self.players;
        (first.0..first.0 + players).map(move |seat| Seat(if seat < players { seat } else { seat - players }))
    }

    #[inline]
    pub fn board(&self) -> Board {
        self.board
    }

    /// Whose turn it is, or who has won.
    #[inline]
    pub fn player(&self) -> Seat {
        self.player
    }

    #[inline]
    pub fn phase(&self) -> Phase {
        self.phase
    }

    #[inline]
    pub fn dice(&self) -> Dice {
        self.dice
    }

    #[inline]
    pub fn winner(&self) -> Option<Seat> {
        (self.phase == Phase::Over).then_some(self.player)
    }

    #[inline]
    pub fn restricted(&self) -> Seats {
        self.restricted
    }

    #[inline]
    pub fn hand(&self, seat: Seat) -> Cards {
        self.hands[seat.index()]
    }

    #[inline]
    pub fn discard(&self) -> Cards {
        self.discard
    }

    #[inline]
    pub fn deck(&self) -> Cards {
        let in_play = self.card().map_or(Cards::NONE, |card| self.rules.one(card));
        self.hands.into_iter().chain([self.discard, in_play]).fold(self.rules.deck(), Cards::minus)
    }

    /// The action card that waits for a choice.
    pub fn card(&self) -> Option<Card> {
        match self.phase {
            Phase::Choose(card) => Some(card),
            _ => None,
        }
    }

    /// The spaces of the pawns that earned the card being drawn or resolved.
    pub fn landed(&self) -> Vec<Space> {
        if self.rules.has_cards() { self.marked() } else { Vec::new() }
    }

    /// The spaces of the pawns that earned the magic move now due.
    pub fn magic(&self) -> Vec<Space> {
        if self.rules.has_cards() { Vec::new() } else { self.marked() }
    }

    /// For each of the mover's pawns, the red space on which it began this move.
    pub fn began(&self) -> [Option<Space>; 2] {
        self.origins.map(|space| space.is_red().then_some(space))
    }

    /// Each legal next step.
    pub fn steps(&self) -> Result<Vec<Step>> {
        self.expect("move", "there is nothing to play")?;
        let mut steps = Vec::new();
        self.each_step(|step| steps.push(step));
        Ok(steps)
    }

    /// Calls `visit` with each of [`State::steps`], if a decision is due.
    #[inline(always)]
    pub(crate) fn each_step(&self, mut visit: impl FnMut(Step)) {
        if let Some(card) = self.card() {
            self.choices(card).into_iter().for_each(visit);
        } else if self.phase == Phase::Move {
            let (mover, turn) = (self.mover(), self.turn());
            mover.each_free_step(&turn, &mut visit);
            if !turn.hand.is_empty() {
                mover.each_keeper_step(&turn, visit);
            }
        }
    }

    /// The state after one of [`State::steps`].
    pub fn after(&self, step: Step) -> Self {
        self.apply(step, &mut unlogged)
    }

    /// The pawns that one of [`State::steps`] sends back, in order.
    pub fn bumps(&self, step: Step) -> Vec<Bump> {
        let mut bumps = Vec::new();
        self.apply(step, &mut |bump| bumps.push(bump));
        bumps
    }

    #[inline]
    pub fn is_deciding(&self) -> bool {
        matches!(self.phase, Phase::Move | Phase::Choose(_))
    }

    fn apply(&self, step: Step, log: &mut impl FnMut(Bump)) -> Self {
        match self.card() {
            Some(card) => self.choose(card, step, log),
            None => self.with_turn(self.mover().apply(self.turn(), step, log)),
        }
    }

    /// Refuses a call that belongs to another phase.
    #[inline]
    pub(crate) fn expect(&self, phase: &str, problem: &str) -> Result<()> {
        if self.phase.name() == phase { Ok(()) } else { Err(self.out_of_turn(problem)) }
    }

    #[cold]
    fn out_of_turn(&self, problem: &str) -> Error {
        let player = self.player;
        Error::Illegal(match self.phase {
            Phase::Roll => format!("{problem}: {player} has to roll first"),
            Phase::Draw => format!("{problem}: {player} has to draw a card first"),
            Phase::Move | Phase::Choose(_) => format!("{problem}: {player} has to move first"),
            Phase::Over => format!("{problem}: the game is over"),
        })
    }

    #[inline]
    pub(crate) fn pair(&self) -> Pair {
        self.board.pair(self.player)
    }

    /// The spaces of the pawns that have landed, whatever that earns them.
    pub(crate) fn marked(&self) -> Vec<Space> {
        self.pair()
            .spaces()
            .into_iter()
            .zip(self.landed)
            .filter_map(|(space, landed)| landed.then_some(space))
            .collect()
    }

    #[inline]
    pub(crate) fn mover(&self) -> Mover {
        let unheld = self.hands.into_iter().fold(self.rules.deck(), Cards::minus);
        Mover { rules: self.rules, seat: self.player, stock: unheld.plus(self.hand(self.player)) }
    }

    #[inline]
    pub(crate) fn turn(&self) -> Turn {
        let Self { board, dice, origins, restricted, landed, .. } = *self;
        Turn { board, dice, hand: self.hand(self.player), origins, restricted, landed, over: false }
    }

    /// This state, moved on to where `turn` has got.
    #[inline(always)]
    pub(crate) fn with_turn(&self, turn: Turn) -> Self {
        let Turn { board, dice, hand, origins, restricted, landed, over } = turn;
        let (player, phase) = if !over {
            (self.player, Phase::Move)
        } else if board.pair(self.player).is_finished() {
            (self.player, Phase::Over)
        } else if landed == NOT_LANDED {
            (self.next_player(), Phase::Roll)
        } else {
            (self.player, Phase::Draw)
        };
        // The deck is whatever is nowhere else, so emptying the discards reshuffles them.
        let reshuffles = phase == Phase::Draw && self.deck().is_empty();
        let discard = if reshuffles { Cards::NONE } else { self.discard.plus(self.hand(self.player).minus(hand)) };
        let hands = Seat::ALL.map(|seat| if seat == self.player { hand } else { self.hand(seat) });
        Self { board, player, phase, dice, origins, landed, restricted, hands, discard, ..*self }
    }

    #[inline]
    fn next_player(&self) -> Seat {
        if self.player.0 + 1 == self.players { Seat::FIRST } else { Seat(self.player.0 + 1) }
    }

    /// The next seat's turn to roll.
    #[inline]
    pub(crate) fn passed(self) -> Self {
        Self { player: self.next_player(), phase: Phase::Roll, landed: NOT_LANDED, ..self }
    }
}
