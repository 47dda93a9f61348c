//! One id for each step, for learners. Trained policies depend on the order, so it may only grow at the end.
//!
//! An id names pawns and rivals from the mover's side: the `low` or `high` pawn, and `rival1` for the next seat.
//! That takes 205 ids, where naming the spaces would take tens of thousands.

use std::sync::LazyLock;

use crate::{
    error::{Error, Result},
    game::{Card, Die, Kind, Op, Pawn, Rules, Seat, Space, State, Step},
};

const SLOTS: [&str; 2] = ["low", "high"];
const OWNERS: [&str; 4] = ["own", "rival1", "rival2", "rival3"];
const ON_ONE_PAWN: [Card; 6] =
    [Card::Sweep, Card::Fifty, Card::DoubleOrBack, Card::ReverseDigits, Card::Advance, Card::Retreat];

const FACES: usize = Die::FACES as usize;
const SHIFTS: usize = 9;
const RIVALS: usize = OWNERS.len() - 1;
const PAWNS: usize = 2 * OWNERS.len();
pub(super) const BOXED_KEEPERS: usize = SHIFTS + 2;

// The first id of each kind of step, after the dice.
const END: usize = 2 * Op::ALL.len() * FACES;
const MAGIC: usize = END + 1;
const SHIFT: usize = MAGIC + 4;
const RESTRICT: usize = SHIFT + 4 * SHIFTS;
const ONE_PAWN: usize = RESTRICT + RIVALS;
const SIXTY_FOUR: usize = ONE_PAWN + 2 * ON_ONE_PAWN.len();
const SWAP: usize = SIXTY_FOUR + PAWNS;
const STEAL: usize = SWAP + PAWNS * (PAWNS - 1) / 2;
const BLANK: usize = STEAL + RIVALS * BOXED_KEEPERS;

/// Each kind of card in the box: the keepers by name, and then the action cards by name.
pub(super) static BOXED_BY_NAME: LazyLock<Vec<Kind>> = LazyLock::new(|| {
    let mut kinds: Vec<_> = Rules::CLASSIC.kinds().collect();
    kinds.sort_by_key(|kind| (!kind.card.is_keeper(), kind.card.name()));
    kinds
});

/// A set of ids.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ids([u64; 4]);

impl Ids {
    #[inline]
    pub fn contains(&self, id: i64) -> bool {
        usize::try_from(id).ok().and_then(|id| self.0.get(id / 64)).is_some_and(|word| word >> (id % 64) & 1 == 1)
    }

    /// Sets these ids to 1 in a row of zeros.
    #[inline]
    pub fn mark(&self, mask: &mut [i8]) {
        for (at, mut word) in self.0.into_iter().enumerate() {
            while word != 0 {
                mask[64 * at + word.trailing_zeros() as usize] = 1;
                word &= word - 1;
            }
        }
    }
}

impl Rules {
    /// Each kind of blank, in the order in which they append to the ids and the observation.
    pub(super) fn blank_kinds(&self) -> impl Iterator<Item = Kind> + use<> {
        self.kinds().filter(|kind| kind.card.boxed_index().is_none())
    }

    /// The name of each id.
    pub fn action_names(&self) -> Vec<String> {
        let rivals = &OWNERS[1..];
        let pawns: Vec<_> = OWNERS.iter().flat_map(|owner| SLOTS.map(|slot| format!("{owner}-{slot}"))).collect();
        let sums = |kind: &str, ops: &[Op], numbers: std::ops::RangeInclusive<usize>| -> Vec<String> {
            let starts = SLOTS.iter().flat_map(|slot| ops.iter().map(move |op| format!("{kind}{slot}{}", op.symbol())));
            starts.flat_map(|start| numbers.clone().map(move |number| format!("{start}{number}"))).collect()
        };
        let shifts = |numbers| sums("shift:", &[Op::Add, Op::Subtract], numbers);
        let on_one_pawn = |card: Card| SLOTS.map(|slot| format!("{}:{slot}", card.name()));
        let steal = |rival: &str, card: Card| format!("steal:{rival}/{}", card.name());

        let mut names = sums("", &Op::ALL, 1..=FACES);
        names.push("end".into());
        names.extend(SLOTS.iter().flat_map(|slot| [">red", "*2"].map(|how| format!("magic:{slot}{how}"))));
        names.extend(shifts(1..=SHIFTS));
        names.extend(rivals.iter().map(|rival| format!("restrict:{rival}")));
        names.extend(ON_ONE_PAWN.into_iter().flat_map(on_one_pawn));
        names.extend(pawns.iter().map(|pawn| format!("sixty-four:{pawn}")));
        for (at, first) in pawns.iter().enumerate() {
            names.extend(pawns[at + 1..].iter().map(|second| format!("swap:{first}/{second}")));
        }
        for rival in rivals {
            names.extend(BOXED_BY_NAME[..BOXED_KEEPERS].iter().map(|kind| steal(rival, kind.card)));
        }
        for Kind { card, .. } in self.blank_kinds() {
            if let Some(number) = card.shift().map(usize::from) {
                names.extend(shifts(number..=number));
                names.extend(rivals.iter().map(|rival| steal(rival, card)));
            } else {
                names.extend(on_one_pawn(card));
            }
        }
        names
    }

    pub fn action_count(&self) -> usize {
        self.first_id(None)
    }

    /// Where a blank's ids begin, or else where they all end.
    fn first_id(&self, blank: Option<Card>) -> usize {
        let earlier = self.blank_kinds().take_while(|kind| Some(kind.card) != blank);
        BLANK + earlier.map(|kind| if kind.card.is_keeper() { 4 + RIVALS } else { 2 }).sum::<usize>()
    }
}

impl State {
    /// The id of one of [`State::steps`].
    #[inline(always)]
    pub fn action_id(&self, step: Step) -> usize {
        match step {
            Step::Die { from, op, die, .. } => {
                (self.slot(from) * Op::ALL.len() + op as usize) * FACES + usize::from(die.get() - 1)
            }
            _ => self.dieless_id(step),
        }
    }

    fn dieless_id(&self, step: Step) -> usize {
        let blank = |card| self.rules.first_id(Some(card));
        let pawn = |Pawn { seat, space }| 2 * self.place(seat) + usize::from(self.board.pair(seat).low() != space);
        let on_one_pawn = |card, from| {
            let boxed = ON_ONE_PAWN.iter().position(|&each| each == card);
            boxed.map_or_else(|| blank(card), |at| ONE_PAWN + 2 * at) + self.slot(from)
        };
        match step {
            Step::Die { .. } => unreachable!("a die has its id already"),
            Step::End => END,
            Step::Magic { from, .. } => MAGIC + 2 * self.slot(from) + usize::from(step.doubles()),
            Step::Shift { card, from, op, .. } => {
                let way = 2 * self.slot(from) + op as usize;
                card.boxed_index().map_or_else(|| blank(card) + way, |at| SHIFT + way * SHIFTS + at)
            }
            Step::Restrict { rival } => RESTRICT + self.place(rival) - 1,
            Step::Sweep { from } => on_one_pawn(Card::Sweep, from),
            Step::Action { card, from, .. } => on_one_pawn(card, from),
            Step::SixtyFour { pawn: picked } => SIXTY_FOUR + pawn(picked),
            Step::Swap { first, second } => {
                let low = pawn(first).min(pawn(second));
                // One owner's two pawns on one space both look like the low one.
                let high = pawn(first).max(pawn(second)).max(low + 1);
                SWAP + (0..low).map(|earlier| PAWNS - 1 - earlier).sum::<usize>() + high - low - 1
            }
            Step::Steal { rival, keeper } => {
                let (rival, boxed) = (self.place(rival) - 1, BOXED_BY_NAME.iter().position(|kind| kind.card == keeper));
                boxed.map_or_else(|| blank(keeper) + 4 + rival, |at| STEAL + rival * BOXED_KEEPERS + at)
            }
        }
    }

    /// The ids of the legal steps: none, unless a decision is due.
    #[inline]
    pub fn legal_ids(&self) -> Ids {
        let mut ids = Ids::default();
        self.each_step(|step| {
            let id = self.action_id(step);
            ids.0[id / 64 % 4] |= 1 << (id % 64);
        });
        ids
    }

    /// The legal step with this id.
    pub fn action_step(&self, id: i64) -> Result<Step> {
        self.expect("move", "there is nothing to play")?;
        if self.legal_ids().contains(id) { Ok(self.step_with_id(id as usize)) } else { Err(self.refusal(id)) }
    }

    /// Why an id is not among [`State::legal_ids`].
    #[cold]
    pub(super) fn refusal(&self, id: i64) -> Error {
        let names = self.rules.action_names();
        Error::Illegal(match usize::try_from(id).ok().and_then(|id| names.get(id)) {
            Some(name) => format!("action {id} ({name}) is not legal in {self}"),
            None => format!("there is no action {id}: the ids are 0 to {}", names.len() - 1),
        })
    }

    /// The step with this id, which must be among [`State::legal_ids`].
    #[inline]
    pub(super) fn step_with_id(&self, id: usize) -> Step {
        let mut found = None;
        if id < END {
            // Most steps are dice, and listing the others to find one costs more than playing it.
            let (from, op) = (self.pair().spaces()[2 * id / END], Op::ALL[id / FACES % Op::ALL.len()]);
            let die = Die((id % FACES) as u8 + 1);
            found = op.apply(from, die).map(|to| Step::Die { from, op, die, to });
        } else {
            self.each_step(|step| found = found.or((self.action_id(step) == id).then_some(step)));
        }
        found.expect("a legal id has a step")
    }

    #[inline(always)]
    fn slot(&self, space: Space) -> usize {
        usize::from(self.pair().low() != space)
    }

    /// How many seats after the mover's this one plays.
    fn place(&self, seat: Seat) -> usize {
        (seat.index() + self.players() - self.player.index()) % self.players()
    }
}
