//! A state as numbers from 0 to 1, seen from one seat. Trained policies depend on the order and the shapes.

use std::sync::LazyLock;

use super::actions::{BOXED_BY_NAME, BOXED_KEEPERS};
use crate::game::{Cards, Die, Kind, Rules, Seat, Space, State};

/// The red spaces, in order.
static REDS: LazyLock<Vec<Space>> = LazyLock::new(|| Space::all().filter(|space| space.is_red()).collect());

/// In the order of the vector, and of [`Observer::parts`].
#[derive(Clone, Copy)]
enum Part {
    Pawns,
    Player,
    Phase,
    Dice,
    Began,
    Landed,
    Magic,
    Restricted,
    /// The hands, and after them the discards and the card that waits.
    Boxed,
    /// The same three, for the blanks.
    Blanks = Self::Boxed as isize + 3,
}

const PARTS: usize = Part::Blanks as usize + 3;

/// Writes the observations of one rule set and number of players.
#[derive(Clone)]
pub struct Observer {
    players: usize,
    /// The keepers come first.
    blanks: Vec<Kind>,
    blank_keepers: usize,
    /// Where each part begins, and then where the last ends.
    starts: [usize; PARTS + 1],
}

impl Observer {
    pub fn new(rules: &Rules, players: usize) -> Self {
        let blanks: Vec<_> = rules.blank_kinds().collect();
        let blank_keepers = blanks.iter().filter(|kind| kind.card.is_keeper()).count();
        let mut observer = Self { players, blanks, blank_keepers, starts: [0; PARTS + 1] };
        let sizes = observer.each_part(|_, shape| shape.iter().product::<usize>());
        for (at, size) in sizes.into_iter().enumerate() {
            observer.starts[at + 1] = observer.starts[at] + size;
        }
        observer
    }

    /// The name and the shape of each part that is not empty, in order.
    pub fn parts(&self) -> impl Iterator<Item = (&'static str, Vec<usize>)> + use<> {
        self.each_part(|name, shape| (name, shape.to_vec())).into_iter().filter(|(_, shape)| !shape.contains(&0))
    }

    fn each_part<T>(&self, part: impl Fn(&'static str, &[usize]) -> T) -> [T; PARTS] {
        let (players, boxed, blanks) = (self.players, BOXED_BY_NAME.len(), self.blanks.len());
        [
            part("pawns", &[players, 2, Space::COUNT]),
            part("player", &[players]),
            part("phase", &[4]),
            part("dice", &[Die::FACES.into()]),
            part("began", &[2, REDS.len()]),
            part("landed", &[2]),
            part("magic", &[2]),
            part("restricted", &[players]),
            part("hands", &[players, BOXED_KEEPERS]),
            part("discard", &[boxed]),
            part("card", &[boxed - BOXED_KEEPERS]),
            part("blank_hands", &[players, self.blank_keepers]),
            part("blank_discard", &[blanks]),
            part("blank_card", &[blanks - self.blank_keepers]),
        ]
    }

    /// How many numbers an observation has.
    pub fn width(&self) -> usize {
        self.starts[PARTS]
    }

    /// Writes what `seat` sees into a row of zeros.
    #[inline]
    pub fn write(&self, state: &State, seat: Seat, row: &mut [f32]) {
        let at = |part: Part| self.starts[part as usize];
        for (place, other) in state.seats_from(seat).enumerate() {
            for (pawn, space) in state.board().pair(other).spaces().into_iter().enumerate() {
                row[at(Part::Pawns) + (2 * place + pawn) * Space::COUNT + usize::from(space.get())] = 1.0;
            }
            row[at(Part::Player) + place] = f32::from(other == state.player());
        }
        row[at(Part::Phase) + usize::from(state.phase().number())] = 1.0;
        for die in state.dice().iter() {
            row[at(Part::Dice) + usize::from(die.get() - 1)] += 0.25;
        }
        for (pawn, began) in state.began().into_iter().enumerate() {
            if let Some(red) = began.and_then(|space| REDS.binary_search(&space).ok()) {
                row[at(Part::Began) + pawn * REDS.len() + red] = 1.0;
            }
        }
        if state.landed != [false; 2] {
            let earned = at(if state.rules.has_cards() { Part::Landed } else { Part::Magic });
            let marked = if state.pair().is_together() { [true; 2] } else { state.landed };
            row[earned..][..2].copy_from_slice(&marked.map(f32::from));
        }
        if state.rules.has_cards() {
            for (place, other) in state.seats_from(seat).enumerate() {
                row[at(Part::Restricted) + place] = f32::from(state.restricted().contains(other));
            }
            write_cards(state, seat, BOXED_BY_NAME.split_at(BOXED_KEEPERS), &mut row[at(Part::Boxed)..]);
            if !self.blanks.is_empty() {
                write_cards(state, seat, self.blanks.split_at(self.blank_keepers), &mut row[at(Part::Blanks)..]);
            }
        }
    }
}

/// For these kinds of card: each hand and the discards, as shares of the copies, and the one that waits for a choice.
fn write_cards(state: &State, seat: Seat, (keepers, actions): (&[Kind], &[Kind]), row: &mut [f32]) {
    let (hands, rest) = row.split_at_mut(state.players() * keepers.len());
    let (discard, waiting) = rest.split_at_mut(keepers.len() + actions.len());
    for (place, other) in state.seats_from(seat).enumerate() {
        write_pile(state.hand(other), keepers, &mut hands[place * keepers.len()..]);
    }
    write_pile(state.discard(), keepers, discard);
    write_pile(state.discard(), actions, &mut discard[keepers.len()..]);
    if let Some(at) = state.card().and_then(|card| actions.iter().position(|kind| kind.card == card)) {
        waiting[at] = 1.0;
    }
}

#[inline]
fn write_pile(pile: Cards, kinds: &[Kind], cells: &mut [f32]) {
    if !pile.is_empty() {
        for (cell, kind) in cells.iter_mut().zip(kinds) {
            *cell = pile.count(kind.slot) as f32 / kind.copies as f32;
        }
    }
}
