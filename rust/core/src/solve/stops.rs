//! Numbers the stops: the places where the mover's pawns can stand after a step.
//!
//! The arithmetic of a turn looks at the mover's pair alone, so all of this is shared by every rival.

use std::ops::Range;

use crate::game::turn::{Landed, Mover, NOT_LANDED, Origins, Turn, unlogged};
use crate::game::{Board, Die, Op, Pair, Red, Roll, Rules, Seat, Space, Step, Timing};

pub(super) const PAIRS: usize = Pair::COUNT;
/// Pairs from this index on have a finished pawn, and no step leads out of them.
pub(super) const ONE_LEFT: usize = PAIRS - Space::COUNT;
pub(super) const FINISHED: usize = PAIRS - 1;

pub(super) const TWO_PAWNS: Range<usize> = 0..ONE_LEFT;
pub(super) const ONE_PAWN: Range<usize> = ONE_LEFT..FINISHED;

/// The mover's pair before anything is bumped, and which of its pawns would earn a magic move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Stop {
    pub pair: Pair,
    pub landed: Landed,
}

/// The mover's pair in the middle of a move, and where its pawns began.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Trail {
    pub pair: Pair,
    pub origins: Origins,
}

/// Every stop that can be reached from the pairs at index `first` and above. The plain stops, where no pawn has earned
/// a magic move, come first and in the order of the table.
pub(super) struct Stops {
    pub rules: Rules,
    /// The index in the table of the first stop's pair: 0 or `ONE_LEFT`.
    pub first: usize,
    pub all: Vec<Stop>,
    /// Each stop's index in `all`, as `[pair - first][landed]`.
    numbers: Vec<[u16; 4]>,
}

impl Stops {
    pub fn new(rules: Rules, first: usize) -> Self {
        let pairs = Pair::all().skip(first);
        let mut all: Vec<Stop> = pairs.clone().map(|pair| Stop { pair, landed: NOT_LANDED }).collect();
        let mut numbers: Vec<[u16; 4]> = (0..all.len() as u16).map(|plain| [plain; 4]).collect();
        for (pair, numbers) in pairs.zip(&mut numbers).filter(|_| rules.red == Red::Magic) {
            for landed in [[true, false], [false, true], [true, true]] {
                let on_red = pair.spaces().into_iter().zip(landed).all(|(space, landed)| space.is_red() || !landed);
                if on_red && (landed[0] == landed[1] || !pair.is_together()) {
                    numbers[bits(landed)] = all.len() as u16;
                    all.push(Stop { pair, landed });
                }
            }
        }
        Self { rules, first, all, numbers }
    }

    pub fn plain(&self) -> &[Stop] {
        &self.all[..self.numbers.len()]
    }

    pub fn number(&self, Stop { pair, landed }: Stop) -> u16 {
        self.numbers[pair.index() - self.first][bits(landed)]
    }

    pub fn plain_number(&self, pair: Pair) -> u16 {
        (pair.index() - self.first) as u16
    }

    /// The stops that one die reaches.
    pub fn after(&self, stop: Stop, die: Die) -> impl Iterator<Item = u16> {
        self.steps(stop.trail(), die).map(|(trail, to)| {
            self.number(match self.rules.timing {
                Timing::Move => trail.stop(),
                Timing::Die => Stop { pair: trail.pair, landed: trail.pair.spaces().map(|s| s == to && to.is_red()) },
            })
        })
    }

    /// Each step of one die, with the space that it ends on. A pair that has won leaves its dice unused.
    pub fn steps(&self, trail: Trail, die: Die) -> impl Iterator<Item = (Trail, Space)> {
        let moved = move |from, to| {
            let mut turn = Turn { origins: trail.origins, ..self.turn(Board::new(&[trail.pair])) };
            self.mover().move_pawn(&mut turn, from, to);
            (Trail { pair: turn.board.pair(Seat::FIRST), origins: turn.origins }, to)
        };
        let steps = trail.pair.spaces().into_iter();
        let steps = steps.flat_map(move |from| self.targets(from, die).map(move |to| moved(from, to)));
        steps.chain(trail.pair.is_finished().then_some((trail, Space::GOAL)))
    }

    /// Where one die can take one pawn.
    pub fn targets(&self, from: Space, die: Die) -> impl Iterator<Item = Space> {
        Op::ALL.into_iter().filter(|&op| self.rules.allows(op)).filter_map(move |op| op.apply(from, die))
    }

    /// The board once the first seat's pawns have bumped whoever they stand on.
    pub fn bump(&self, board: Board) -> Board {
        self.mover().bump(self.turn(board), &mut unlogged).board
    }

    /// The plain stops that this one can become, by magic or by bumping its own pawn, if no rival is in the way. A stop
    /// that magic leads to may still have a bump of its own to come.
    pub fn becomes(&self, stop: Stop) -> Vec<u16> {
        let (turn, mut pairs) = (self.magic_due(stop, Board::new(&[stop.pair])), Vec::new());
        let pair = turn.board.pair(Seat::FIRST);
        if stop.landed == NOT_LANDED {
            pairs.push(pair);
        }
        self.mover().each_magic_step(&turn, |step| {
            if let Step::Magic { from, to } = step {
                pairs.push(Pair::new(to, pair.other(from)));
            }
        });
        pairs.into_iter().map(|pair| self.plain_number(pair)).collect()
    }

    /// Calls `visit` with each board on which the first seat's stop can end, after bumps and magic.
    pub fn each_end(&self, stop: Stop, board: Board, mut visit: impl FnMut(Board)) {
        let turn = self.magic_due(stop, board);
        if stop.landed == NOT_LANDED {
            visit(turn.board);
        }
        self.mover().each_magic_step(&turn, |step| visit(self.mover().apply(turn, step, &mut unlogged).board));
    }

    fn magic_due(&self, Stop { pair, landed }: Stop, board: Board) -> Turn {
        // If both pawns were on one space, the bumped one is now the lower, and has earned nothing.
        Turn { landed: [landed[0] && !pair.is_together(), landed[1]], ..self.turn(self.bump(board)) }
    }

    fn mover(&self) -> Mover {
        Mover::new(self.rules, Seat::FIRST)
    }

    /// Bumps and magic never look at the dice, so any roll will do.
    fn turn(&self, board: Board) -> Turn {
        self.mover().begin(board, Roll::new(Die(1), Die(1)))
    }
}

impl Stop {
    /// This stop as a [`Trail`]. A pawn that has moved gets no origin, since only a double could take it back there.
    pub fn trail(self) -> Trail {
        let origin = |space: Space, landed: bool| if space.is_red() && !landed { space } else { Space::START };
        let [low, high] = self.pair.spaces();
        Trail { pair: self.pair, origins: [origin(low, self.landed[0]), origin(high, self.landed[1])] }
    }
}

impl Trail {
    /// The stop, if the move were to end here.
    pub fn stop(self) -> Stop {
        let lands = |space: Space, origin| space.is_red() && space != origin;
        let [low, high] = self.pair.spaces();
        Stop { pair: self.pair, landed: [lands(low, self.origins[0]), lands(high, self.origins[1])] }
    }
}

fn bits([low, high]: Landed) -> usize {
    usize::from(low) | usize::from(high) << 1
}
