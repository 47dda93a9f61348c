use super::{Board, Bumping, Pair, Pawn, Rules, Seat, Space};

/// A pawn sent back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bump {
    pub seat: Seat,
    pub from: Space,
    pub to: Space,
}

/// The board once `seat`'s pawn on `space` has that space to itself.
///
/// A bumped pawn only travels down, so settling spaces from low to high gives the same board as
/// lifting every bumped pawn first.
#[inline(always)]
pub(crate) fn settle(rules: &Rules, board: Board, seat: Seat, space: Space, log: &mut impl FnMut(Bump)) -> Board {
    if board.is_contested(space) && rules.bumps_rivals() { evict(rules, board, seat, space, log) } else { board }
}

impl Board {
    /// A space with pawns on it that the rules would not leave together between turns, if there is one.
    #[inline(always)]
    pub(crate) fn crowded(self, rules: &Rules) -> Option<Space> {
        if !(self.has_contest() && rules.bumps_rivals()) {
            return None;
        }
        for seat in Seat::ALL {
            let others = if rules.bump_own { self } else { self.with_pair(seat, Pair::START) };
            for space in self.pair(seat).spaces() {
                if self.is_contested(space) && others.is_occupied(space) {
                    return Some(space);
                }
            }
        }
        None
    }
}

#[cold]
fn evict(rules: &Rules, mut board: Board, seat: Seat, space: Space, log: &mut impl FnMut(Bump)) -> Board {
    for rival in Seat::ALL {
        while rival != seat && board.pair(rival).contains(space) {
            board = send_back(rules, board, Pawn { seat: rival, space }, log);
        }
    }
    if rules.bump_own && board.pair(seat).is_together() {
        board = send_back(rules, board, Pawn { seat, space }, log);
    }
    board
}

#[inline]
fn send_back(rules: &Rules, board: Board, pawn: Pawn, log: &mut impl FnMut(Bump)) -> Board {
    let mut to = if rules.bump == Bumping::BackTen { pawn.space } else { Space::START };
    while to != Space::START && board.is_occupied(to) {
        to = Space(to.get().saturating_sub(10));
    }
    log(Bump { seat: pawn.seat, from: pawn.space, to });
    board.moved(pawn, to)
}
