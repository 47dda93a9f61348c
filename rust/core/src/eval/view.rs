//! A position as the evaluator reads it.

use crate::game::{Board, Card, Cards, Phase, Rules, Seat, Slot, Space, State};

/// The boxed `shift` keepers, which the tables know one by one.
pub const SHIFTS: usize = 9;

pub const GOAL: usize = Space::GOAL.get() as usize;

const fn slot(card: Card) -> Slot {
    card.boxed_slot().expect("it is in the box")
}

/// The boxed cards that are not shifts.
const OTHERS: [Slot; 11] = [
    slot(Card::Sweep),
    slot(Card::Restrict),
    slot(Card::RollAgain),
    slot(Card::Fifty),
    slot(Card::DoubleOrBack),
    slot(Card::ReverseDigits),
    slot(Card::Advance),
    slot(Card::Retreat),
    slot(Card::Swap),
    slot(Card::SixtyFour),
    slot(Card::Steal),
];

const _: () = assert!(slot(Card::Shift(1)).one().0 == 1 && slot(Card::Shift(9)).one().0 == 1 << (SHIFTS - 1));

#[derive(Clone, Copy, Debug, Default)]
pub struct Hand {
    /// A bit for each boxed shift.
    pub shifts: usize,
    /// How many shifts there are, blank ones included.
    pub count: usize,
    pub sweeps: usize,
    pub restricts: usize,
}

impl Hand {
    #[inline(always)]
    pub fn new(rules: &Rules, cards: Cards) -> Self {
        let shifts = cards.0 as usize % (1 << SHIFTS);
        let blanks = rules.blanks.iter().next().map_or(0, |_| Self::blank_shifts(rules, cards));
        let (sweeps, restricts) = (cards.count(OTHERS[0]) as usize, cards.count(OTHERS[1]) as usize);
        Self { shifts, count: (shifts.count_ones() + blanks) as usize, sweeps, restricts }
    }

    #[cold]
    fn blank_shifts(rules: &Rules, cards: Cards) -> u32 {
        rules.keepers().filter(|kind| kind.card.boxed_slot().is_none()).map(|kind| cards.count(kind.slot)).sum()
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Player {
    pub low: usize,
    pub high: usize,
    pub hand: Hand,
    pub restricted: bool,
}

impl Player {
    #[inline(always)]
    pub fn new(state: &State, seat: Seat) -> Self {
        let [low, high] = spaces(state.board(), seat);
        Self {
            low,
            high,
            hand: Hand::new(&state.rules, state.hand(seat)),
            restricted: state.restricted().contains(seat),
        }
    }

    #[inline(always)]
    pub fn is_alone(&self) -> bool {
        self.high == GOAL
    }
}

#[inline(always)]
pub fn spaces(board: Board, seat: Seat) -> [usize; 2] {
    [board.pair(seat).low().get().into(), board.pair(seat).high().get().into()]
}

/// The seat that rolls next, barring a `roll-again`.
#[inline(always)]
pub fn next_to_roll(state: &State) -> usize {
    let next = state.player().index() + usize::from(state.phase() == Phase::Draw);
    if next == state.players() { 0 } else { next }
}

/// The cards that the next draw is from: the shifts, and then each other boxed kind; and their sum.
#[inline(always)]
pub fn deck(state: &State) -> ([f32; 12], f32) {
    let deck = Some(state.deck()).filter(|deck| !deck.is_empty()).unwrap_or(state.discard());
    let mut counts = [Hand::new(&state.rules, deck).count as f32; 12];
    counts[1..].iter_mut().zip(OTHERS).for_each(|(count, slot)| *count = deck.count(slot) as f32);
    (counts, counts.iter().sum())
}

/// Whether the low pawn and the high one have earned the draw that is due.
#[inline(always)]
pub fn landed(state: &State) -> [bool; 2] {
    state.landed
}

/// The state with one hand replaced, unchecked. It is only for estimates.
pub fn with_hand(mut state: State, seat: Seat, hand: Cards) -> State {
    state.hands[seat.index()] = hand;
    state
}
