//! A move in progress: which steps it allows, and what each one does.

use super::{Board, Bump, Cards, Dice, Ops, Pair, Pawn, Red, Roll, Rules, Seat, Seats, Space, Step, Timing, bump};

/// For each of the mover's pawns, low then high, the red space on which it began; else Start.
pub(crate) type Origins = [Space; 2];
pub(crate) const NO_ORIGINS: Origins = [Space::START; 2];

/// For each of the mover's pawns, low then high, whether it has earned a card or a magic move.
pub(crate) type Landed = [bool; 2];
pub(crate) const NOT_LANDED: Landed = [false; 2];

/// A [`Turn`] in two words. The first is the board. The second, from its lowest bit up, is the dice (16 bits), the hand
/// (24), the two origins (8 each), the restricted seats (4), the two landed flags and `over`.
pub(crate) type Key = [u64; 2];

/// The part of a state that a move can change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Turn {
    pub board: Board,
    pub dice: Dice,
    pub hand: Cards,
    pub origins: Origins,
    pub restricted: Seats,
    /// While the move goes on, the pawns whose magic is due; once it is over, those that draw.
    pub landed: Landed,
    pub over: bool,
}

impl Turn {
    #[inline(always)]
    pub fn pack(self) -> Key {
        let flags = u8::from(self.landed[0]) | u8::from(self.landed[1]) << 1 | u8::from(self.over) << 2;
        let bytes = u32::from_le_bytes([0, self.origins[0].0, self.origins[1].0, self.restricted.0 | flags << 4]);
        [self.board.0, u64::from(self.dice.0) | u64::from(self.hand.0) << 16 | u64::from(bytes) << 32]
    }

    /// Adds `seat`'s pawns and landed flags to a packed turn. Those bits must be zero: on Start, and not landed.
    #[inline(always)]
    pub fn pack_with([board, rest]: Key, seat: Seat, pair: Pair, landed: Landed) -> Key {
        let flags = u64::from(landed[0]) | u64::from(landed[1]) << 1;
        [board | u64::from(pair.bits()) << (16 * seat.index()), rest | flags << 60]
    }

    #[inline(always)]
    pub fn unpack([board, rest]: Key) -> Self {
        let [.., low, high, last] = rest.to_le_bytes();
        let (restricted, flags) = (last & 15, last >> 4);
        Self {
            board: Board(board),
            dice: Dice(rest as u16),
            hand: Cards((rest >> 16) as u32 & ((1 << Cards::HAND_BITS) - 1)),
            origins: [Space(low), Space(high)],
            restricted: Seats(restricted),
            landed: [flags & 1 != 0, flags & 2 != 0],
            over: flags & 4 != 0,
        }
    }
}

/// The player who is moving, and the rules that bind them.
#[derive(Clone, Copy)]
pub(crate) struct Mover {
    pub rules: Rules,
    pub seat: Seat,
    /// The cards that no rival holds. A mover who holds them all has nothing to draw.
    pub stock: Cards,
}

impl Mover {
    /// A mover whose rivals hold no card.
    #[inline(always)]
    pub fn new(rules: Rules, seat: Seat) -> Self {
        Self { rules, seat, stock: rules.deck() }
    }

    /// The turn that a roll begins, for a mover who holds no card.
    #[inline(always)]
    pub fn begin(self, board: Board, roll: Roll) -> Turn {
        Turn {
            board,
            dice: Dice::rolled(roll, self.rules.doubles),
            hand: Cards::NONE,
            origins: self.origins(board),
            restricted: Seats::default(),
            landed: NOT_LANDED,
            over: false,
        }
    }

    /// The origins of pawns that have not moved yet.
    #[inline(always)]
    pub fn origins(self, board: Board) -> Origins {
        let pair = board.pair(self.seat);
        let tracked = self.rules.tracks_landing() && !(pair.is_together() && self.rules.bumps_own());
        let counts = |space: Space| tracked && space.is_red();
        pair.spaces().map(|space| if counts(space) { space } else { Space::START })
    }

    /// The same turn, with the fields that these rules never use set to constants, so that the compiler drops their code.
    #[inline(always)]
    pub fn simplify(self, mut turn: Turn) -> Turn {
        if !self.rules.has_cards() {
            (turn.hand, turn.restricted) = Default::default();
        }
        if !self.rules.tracks_landing() {
            turn.origins = NO_ORIGINS;
        }
        if self.rules.red != Red::Magic {
            turn.landed = NOT_LANDED;
        }
        Turn { over: false, ..turn }
    }

    #[inline(always)]
    pub fn pair(self, turn: &Turn) -> Pair {
        turn.board.pair(self.seat)
    }

    #[inline(always)]
    pub fn ops(self, turn: &Turn) -> Ops {
        if turn.restricted.contains(self.seat) { self.rules.ops().restricted() } else { self.rules.ops() }
    }

    /// Calls `visit` with each legal step that spends no keeper.
    #[inline(always)]
    pub fn each_free_step(self, turn: &Turn, mut visit: impl FnMut(Step)) {
        if turn.landed != NOT_LANDED {
            self.each_magic_step(turn, visit);
        } else if self.rules.has_cards() && !self.can_use_a_die(turn) {
            visit(Step::End);
        } else {
            self.each_die_step(turn, visit);
        }
    }

    #[inline(always)]
    fn each_die_step(self, turn: &Turn, mut visit: impl FnMut(Step)) {
        let (pair, ops) = (self.pair(turn), self.ops(turn));
        turn.dice.each_number(
            #[inline(always)]
            |die| {
                pair.each_space(
                    #[inline(always)]
                    |from| {
                        ops.each_target(
                            from,
                            die,
                            #[inline(always)]
                            |op, to| visit(Step::Die { from, op, die, to }),
                        );
                    },
                );
            },
        );
    }

    /// Whether any die has a legal step. Only a restriction can prevent that, since adding or subtracting always fits.
    #[inline(always)]
    pub fn can_use_a_die(self, turn: &Turn) -> bool {
        let mut found = !turn.dice.is_empty() && !turn.restricted.contains(self.seat);
        if !found && !turn.dice.is_empty() {
            self.each_die_step(turn, |_| found = true);
        }
        found
    }

    /// Whether a step is left. If none is, the move ends by itself.
    #[inline(always)]
    pub fn can_go_on(self, turn: &Turn) -> bool {
        self.can_use_a_die(turn) || self.can_play_a_keeper(turn)
    }

    /// The turn after a legal step.
    #[inline(always)]
    pub fn apply(self, mut turn: Turn, step: Step, log: &mut impl FnMut(Bump)) -> Turn {
        match step {
            Step::Die { from, die, to, .. } => {
                turn.dice = turn.dice.without(die);
                self.move_pawn(&mut turn, from, to);
                if self.rules.timing == Timing::Die {
                    turn.board = bump::settle(&self.rules, turn.board, self.seat, to, log);
                    if self.rules.red == Red::Magic && to.is_red() {
                        let is_high = self.pair(&turn).high() == to;
                        turn.landed = [!is_high, is_high];
                        return turn;
                    }
                }
            }
            Step::Magic { from, to } => return self.play_magic(turn, from, to, log),
            Step::End => return self.end(turn, log),
            keeper => self.play_keeper(&mut turn, keeper, log),
        }
        if self.pair(&turn).is_finished() {
            self.close(turn, NOT_LANDED)
        } else if self.can_go_on(&turn) {
            turn
        } else {
            self.end(turn, log)
        }
    }

    /// Moves one of the mover's pawns, keeping track of which one began where.
    #[inline(always)]
    pub fn move_pawn(self, turn: &mut Turn, from: Space, to: Space) {
        let other = self.pair(turn).other(from);
        turn.board = turn.board.moved(Pawn { seat: self.seat, space: from }, to);
        if to == other && turn.origins[0] != turn.origins[1] {
            // Pawns look alike, so two that meet forget where they began, unless they began together.
            turn.origins = NO_ORIGINS;
        } else if (from < other) != (to < other) {
            turn.origins.reverse();
        }
    }

    /// The bumps at both of the mover's pawns.
    #[inline(always)]
    pub fn bump(self, turn: Turn, log: &mut impl FnMut(Bump)) -> Turn {
        let [low, high] = self.pair(&turn).spaces();
        let board = bump::settle(&self.rules, turn.board, self.seat, low, log);
        Turn { board: bump::settle(&self.rules, board, self.seat, high, log), ..turn }
    }

    /// Ends the stepping: bumps, and then sees who has landed.
    #[inline(always)]
    fn end(self, mut turn: Turn, log: &mut impl FnMut(Bump)) -> Turn {
        let pair = self.pair(&turn);
        if self.rules.timing == Timing::Move {
            turn = self.bump(turn, log);
        }
        let landed = self.landed(&turn, pair);
        let magic_is_due = self.rules.red == Red::Magic && landed != NOT_LANDED;
        Turn { over: !magic_is_due, ..self.close(turn, landed) }
    }

    /// Which pawns earn a card or a magic move, if the stepping ends on `pair`.
    #[inline(always)]
    pub fn landed(self, turn: &Turn, pair: Pair) -> Landed {
        let earns = self.can_land(turn);
        let lands = |space: Space, origin| earns & space.is_red() & (space != origin);
        // If both pawns are on one space, the bumped one becomes the lower, and earns nothing.
        let bumped = pair.is_together() & self.rules.bumps_own();
        [lands(pair.low(), turn.origins[0]) & !bumped, lands(pair.high(), turn.origins[1])]
    }

    /// Whether ending on a red space earns anything. It earns no card if there is none left to draw.
    #[inline(always)]
    pub fn can_land(self, turn: &Turn) -> bool {
        self.rules.tracks_landing() & !(self.rules.has_cards() & (turn.hand == self.stock))
    }

    /// The turn marked as over, with its unused dice dropped and the mover's restriction lifted.
    #[inline(always)]
    pub fn close(self, turn: Turn, landed: Landed) -> Turn {
        let restricted = turn.restricted.without(self.seat);
        Turn { dice: Dice::NONE, origins: NO_ORIGINS, restricted, landed, over: true, ..turn }
    }
}

/// A bump log for callers that only want the resulting position.
#[inline(always)]
pub(crate) fn unlogged(_: Bump) {}
