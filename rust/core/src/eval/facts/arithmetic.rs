//! Where the dice take one pawn that has the board to itself.

use super::rolls::{Faces, face};
use crate::eval::view::GOAL;
use crate::game::{Board, Die, Op, Pair, Roll, Rules, Seat, Space};
use crate::movegen::Generator;

/// A set of spaces, a bit for each.
pub type Spaces = u128;

pub fn each(mut spaces: Spaces) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let space = (spaces != 0).then(|| spaces.trailing_zeros() as usize);
        spaces &= spaces.wrapping_sub(1);
        space
    })
}

pub struct Arithmetic {
    pub rolls: Vec<Roll>,
    /// How many times a double is used.
    pub doubles: usize,
    /// By space, each step that a die allows: its face, and where it ends.
    pub steps: Vec<Vec<(Faces, usize)>>,
    /// By space and then as in `rolls`, where a last pawn can end its turn, magic included.
    pub ends: Vec<Vec<Spaces>>,
}

impl Arithmetic {
    pub fn new(rules: Rules) -> Self {
        let (rolls, mut generator): (Vec<_>, _) = (rules.rolls().collect(), Generator::default());
        let mut ends = |space: Space, roll: Roll| {
            let boards = generator.results(rules.without_cards(), Board::new(&[Pair::new(space, Space::GOAL)]), roll);
            boards.fold(0, |ends, board| ends | 1 << board.pair(Seat::FIRST).low().get())
        };
        let unfinished = Space::all().take(GOAL);
        let ends = unfinished.map(|space| rolls.iter().map(|&roll| ends(space, roll)).collect()).collect();
        Self { rolls, doubles: rules.doubles.into(), steps: Self::steps(rules, &Op::ALL), ends }
    }

    /// The steps with those of `ops` that the rules allow.
    pub fn steps(rules: Rules, ops: &[Op]) -> Vec<Vec<(Faces, usize)>> {
        let from = |space: Space| {
            let dice = Die::all().take(rules.die.into()).filter(|_| space != Space::GOAL);
            let uses = dice.flat_map(|die| ops.iter().filter(|&&op| rules.allows(op)).map(move |op| (op, die)));
            uses.filter_map(|(op, die)| Some((face(die), op.apply(space, die)?.get().into()))).collect()
        };
        Space::all().map(from).collect()
    }
}
