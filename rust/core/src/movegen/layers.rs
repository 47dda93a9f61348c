//! A layer is all of a position but the mover's pawns. A move passes through few layers and many pairs.

use super::{distinct::Distinct, spots::Stage};
use crate::game::{
    Board, Card, Op, Pair, Seat, Space,
    turn::{Key, Mover, NO_ORIGINS, NOT_LANDED, Turn},
};

/// A way from one layer to another that bumps nobody.
#[derive(Clone, Copy)]
pub(super) enum Link {
    /// The smaller die is used, or the larger.
    Die {
        is_first: bool,
    },
    Shift(u8),
    Restrict(Seat),
    /// The move is over.
    Close,
}

const FIRST_SHIFT_LINK: usize = 7;
/// Nine shifts come in the box, and four more may be written in.
const LINKS: usize = FIRST_SHIFT_LINK + 13;

pub(super) struct Layer {
    pub turn: Turn,
    /// The pawns that can be bumped, with the rest moved off the board.
    pub rivals: Board,
    /// A bit for the number of each `shift` in the hand.
    pub shifts: u64,
    /// With a `sweep` in the hand, a bit for each space from which it would reach a rival.
    sweeps: Option<[u64; 2]>,
    pub can_restrict: bool,
    /// The stage of its positions that have not won, unless that depends on where the pawns are.
    pub stage: Option<Stage>,
    /// Where each link leads. The first layer is nobody's successor, so 0 is "not known yet".
    links: [u32; LINKS],
}

/// The layers that one walk has met, numbered in that order.
#[derive(Default)]
pub(super) struct Layers {
    numbers: Distinct,
    all: Vec<Layer>,
}

impl Layers {
    pub fn clear(&mut self) {
        self.numbers.clear();
        self.all.clear();
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.all.len()
    }

    #[inline(always)]
    pub fn get(&self, number: u32) -> &Layer {
        &self.all[number as usize]
    }

    /// The layer's turn, packed.
    #[inline(always)]
    pub fn key(&self, number: u32) -> Key {
        self.numbers.keys()[number as usize]
    }

    /// The number of the layer that `turn` is in.
    #[inline]
    pub fn of(&mut self, mover: &Mover, turn: Turn) -> u32 {
        let turn = Turn {
            board: turn.board.with_pair(mover.seat, Pair::START),
            origins: NO_ORIGINS,
            landed: NOT_LANDED,
            ..turn
        };
        let number = self.numbers.insert(turn.pack());
        if number == self.all.len() {
            self.all.push(Layer::new(mover, turn));
        }
        number as u32
    }

    /// Where a link leads, if it has been followed before.
    #[inline(always)]
    pub fn known(&self, from: u32, link: Link) -> Option<u32> {
        let layer = self.get(from);
        Some(layer.links[layer.slot(link)]).filter(|&to| to != 0)
    }

    #[inline(always)]
    pub fn discover(&mut self, mover: &Mover, from: u32, link: Link) -> u32 {
        let (turn, slot) = (self.get(from).turn, self.get(from).slot(link));
        let spending = |card| turn.hand.minus(mover.rules.one(card));
        let next = match link {
            Link::Die { is_first } => {
                let die = turn.dice.iter().nth(usize::from(!is_first));
                Turn { dice: die.map_or(turn.dice, |die| turn.dice.without(die)), ..turn }
            }
            Link::Shift(number) => Turn { hand: spending(Card::Shift(number)), ..turn },
            Link::Restrict(rival) => {
                Turn { hand: spending(Card::Restrict), restricted: turn.restricted.with(rival), ..turn }
            }
            Link::Close => mover.close(turn, NOT_LANDED),
        };
        let to = self.of(mover, next);
        self.all[from as usize].links[slot] = to;
        to
    }
}

impl Layer {
    #[inline(always)]
    fn new(mover: &Mover, turn: Turn) -> Self {
        let restricted = turn.restricted.contains(mover.seat);
        let mut layer = Self {
            turn,
            rivals: if mover.rules.bumps_rivals() { turn.board.exposed() } else { Board::EMPTY },
            shifts: 0,
            sweeps: None,
            can_restrict: false,
            stage: if turn.dice.is_empty() {
                Some(Stage::Stopped)
            } else {
                Some(Stage::Midway).filter(|_| !restricted)
            },
            links: [0; LINKS],
        };
        if !turn.hand.is_empty() && !turn.over {
            layer.read_hand(mover);
        }
        layer
    }

    fn read_hand(&mut self, mover: &Mover) {
        let turn = self.turn;
        for card in mover.held(&turn) {
            match card {
                Card::Shift(number) => self.shifts |= 1 << number,
                Card::Sweep => self.sweeps = Some(near_rivals(turn.board)),
                _ => self.can_restrict = mover.restrictable(&turn).next().is_some(),
            }
        }
        // No shift is over 50, so it can be added to any space or else subtracted from it.
        if self.can_restrict || self.shifts != 0 && mover.ops(&turn).contains(Op::Add) {
            self.stage = Some(Stage::Midway);
        } else if self.stage == Some(Stage::Stopped) {
            self.stage = None;
        }
    }

    /// False if no step can be taken from this pair, in a layer whose stage depends on the pawns.
    #[inline(always)]
    pub fn may_go_on(&self, pair: Pair) -> bool {
        !self.turn.dice.is_empty() || self.shifts != 0 || self.may_sweep(pair)
    }

    /// False if no `sweep` can be played from this pair.
    #[inline(always)]
    pub fn may_sweep(&self, pair: Pair) -> bool {
        self.sweeps.as_ref().is_some_and(|near| {
            let [low, high] = pair.spaces().map(|space| near[usize::from(space.0 / 64 % 2)] >> (space.0 % 64));
            ((low | high) & 1 != 0) | (pair.high().0 - pair.low().0 <= Card::SWEEP_REACH)
        })
    }

    #[inline(always)]
    fn slot(&self, link: Link) -> usize {
        match link {
            Link::Die { is_first } => usize::from(is_first),
            Link::Close => 2,
            Link::Restrict(rival) => 3 + rival.index(),
            Link::Shift(number @ ..10) => FIRST_SHIFT_LINK + usize::from(number) - 1,
            Link::Shift(number) => {
                let smaller_blanks = (self.shifts & ((1 << number) - 1)) >> 10;
                FIRST_SHIFT_LINK + 9 + smaller_blanks.count_ones() as usize
            }
        }
    }
}

fn near_rivals(board: Board) -> [u64; 2] {
    let around = |space: u8| (((2u128 << (2 * Card::SWEEP_REACH)) - 1) << space) >> Card::SWEEP_REACH;
    let exposed = board.numbers().into_iter().filter(|&space| Space(space).is_exposed());
    let near = exposed.map(around).fold(0, |all, near| all | near);
    [near as u64, (near >> 64) as u64]
}
