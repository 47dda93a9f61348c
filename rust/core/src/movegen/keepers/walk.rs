//! Every position that a move can pass through, found one hand at a time.
//!
//! The walk goes in rounds, each of which spends one keeper more than the last, so that a limit can stop it early.
//! Within a round it takes each hand that can be left. It plays the last keeper on the positions of the hands before,
//! and then spends the dice in every order.
//!
//! A `restrict` touches no pawn, so the walk leaves those in the hand, and the list repeats its results for each way
//! to play them.

use std::{cell::Cell, cmp::Reverse, ops::Range};

use fearless_simd::{Level, dispatch};

use super::{
    endings::Endings,
    grid::{Grid, GridId, GridStore, StoredGrid},
    list::{KeeperMoves, Restricts},
};
use crate::{
    error::{Error, Result, refuse},
    game::{
        Board, Card, Cards, Dice, Op, Ops, Pair, Pawn, Space, State,
        turn::{Mover, NO_ORIGINS, Origins, Turn},
    },
    movegen::{Moves, Spaces, spaces::DieStep},
};

/// The most bytes that the sets of one list may take.
const MAX_BYTES: usize = 900 << 20;

/// The most groups that we set out to list in full. The 13 keepers in the box make at most 35,840.
const MAX_GROUPS: usize = 36_000;

/// How many bytes of sets are made between two calls of `keep_going`. That takes about a millisecond.
const BYTES_BETWEEN_CHECKS: usize = 1 << 20;

/// Four uses of a die leave five different sets of uses.
const MAX_DICE_LEFT: usize = 5;

/// Landing depends on which pawn began where, and two pawns that have shared a space no longer know. So positions are
/// kept apart by whether that has happened. If neither pawn began on red, they count as having met from the start.
pub(super) const APART: usize = 0;
pub(super) const MET: usize = 1;

/// Something for each set of dice that can be left, and then for [`APART`] and [`MET`].
type ByDice<T> = [[T; 2]; MAX_DICE_LEFT];

/// What stays the same throughout a walk.
#[derive(Clone, Copy)]
pub(super) struct WalkStart {
    pub mover: Mover,
    pub turn: Turn,
    pub ops: Ops,
    /// Each set of dice that can be left, before any that it leads to.
    dice_left: [Dice; MAX_DICE_LEFT],
    dice_sets: usize,
}

impl WalkStart {
    fn new(state: &State) -> Self {
        let (mover, turn) = (state.mover(), state.turn());
        let mut start = Self { mover, turn, ops: mover.ops(&turn), dice_left: [turn.dice; _], dice_sets: 1 };
        for at in 0..MAX_DICE_LEFT {
            let Some(&dice) = start.dice_left().get(at) else { break };
            dice.each_number(|die| {
                if !start.dice_left().contains(&dice.without(die)) {
                    start.dice_left[start.dice_sets] = dice.without(die);
                    start.dice_sets += 1;
                }
            });
        }
        start
    }

    #[inline(always)]
    pub fn dice_left(&self) -> &[Dice] {
        &self.dice_left[..self.dice_sets]
    }

    #[inline(always)]
    fn index_of(&self, dice: Dice) -> usize {
        self.dice_left().iter().position(|&left| left == dice).expect("every set of dice that can be left is listed")
    }

    /// The spaces from which none of these dice can be used. The move may end when both pawns are on such spaces.
    #[inline(always)]
    pub fn stuck(&self, dice: Dice) -> Spaces {
        let mut stuck = Spaces::ALL;
        dice.each_number(|die| {
            Op::ALL.into_iter().for_each(|op| stuck = stuck - DieStep::of(op, die, self.ops).sources)
        });
        stuck
    }

    /// Where the row pawn and the column pawn began, as far as landing goes. The higher pawn picks the row.
    #[inline(always)]
    pub fn origins(&self, meeting: usize) -> Origins {
        let [low, high] = self.turn.origins;
        if meeting == APART || low == high { [high, low] } else { NO_ORIGINS }
    }

    /// The board with the mover's pawns left on Start.
    #[inline(always)]
    pub fn rivals(&self, board: Board) -> Board {
        board.with_pair(self.mover.seat, Pair::START)
    }
}

/// The positions that share a hand and the places of the rivals' pawns.
#[derive(Clone, Copy)]
pub(super) struct Group {
    pub rivals: Board,
    pub grids: ByDice<GridId>,
}

/// A hand that the mover can be left with.
#[derive(Clone)]
pub(super) struct HandLeft {
    pub cards: Cards,
    pub groups: Range<usize>,
    /// The pages of the moves that end with this hand.
    pub pages: Range<usize>,
}

/// Every position in the middle of the move.
#[derive(Default)]
pub(super) struct Positions {
    pub hands: Vec<HandLeft>,
    pub groups: Vec<Group>,
    pub store: GridStore,
}

/// The hands that are left after some number of keepers, and how many moves end with them.
pub(super) struct KeeperRound {
    pub hands: Range<usize>,
    pub moves: usize,
}

/// A keeper to play on the positions of an earlier hand.
#[derive(Clone, Copy)]
struct Play {
    card: Card,
    from_hand: usize,
    left: Cards,
}

/// Scratch space, which each thread keeps from one walk to the next.
struct Walker {
    level: Level,
    positions: Positions,
    endings: Endings,
    rounds: Vec<KeeperRound>,
    open: OpenGroups,
}

/// The groups of the hand that is being walked.
#[derive(Default)]
struct OpenGroups {
    rivals: Vec<Board>,
    /// One for each of `rivals`, and then empty ones.
    grids: Vec<ByDice<Grid>>,
}

/// The moves of `state`, without the rounds that would take the list past `limit`.
pub fn walk(state: &State, limit: usize, keep_going: &mut dyn FnMut() -> bool) -> Result<KeeperMoves> {
    thread_local! {
        // It is taken out while in use, since `keep_going` may run code that lists moves too.
        static WALKER: Cell<Option<Box<Walker>>> = const { Cell::new(None) };
    }
    let start = WalkStart::new(state);
    if limit == Moves::ALL && is_too_big(&start) {
        return too_big();
    }
    let mut walker = WALKER.take().unwrap_or_else(Walker::new);
    let restricts = Restricts::all(&start);
    let listed = dispatch!(walker.level, _ => walker.walk(&start, &restricts, limit, keep_going))?;
    let moves = walker.hand_over(start, &restricts, listed)?;
    WALKER.set(Some(walker));
    Ok(moves)
}

fn too_big<T>() -> Result<T> {
    refuse!(Argument, "this hand has too many moves to list in {} MB; pass a limit= that is lower", MAX_BYTES >> 20)
}

/// Whether the hand may make more than [`MAX_GROUPS`], which only blank shifts on top of a big hand can.
fn is_too_big(WalkStart { mover, turn, .. }: &WalkStart) -> bool {
    if mover.rules.blanks.iter().next().is_none() {
        return false;
    }
    let copies = |card| mover.rules.count(turn.hand, card) as usize;
    let shift_sets: usize =
        mover.held(turn).filter(|card| card.shift().is_some()).map(|card| copies(card) + 1).product();
    let (mut boards, mut groups) = (vec![turn.board.with_pair(mover.seat, Pair::START)], shift_sets);
    for _ in 0..copies(Card::Sweep) {
        boards = boards.into_iter().flat_map(sweeps).map(|(_, rivals)| rivals).collect();
        boards.sort();
        boards.dedup();
        groups += shift_sets * boards.len();
    }
    groups > MAX_GROUPS
}

/// Each way that a `sweep` can leave the rivals' pawns, after the spaces from which it does so.
pub(super) fn sweeps(rivals: Board) -> Vec<(Spaces, Board)> {
    let mut sweeps = Vec::with_capacity(12);
    sweeps.push((Spaces::UNFINISHED, rivals));
    for pawn @ Pawn { space, .. } in rivals.unfinished() {
        let near = Spaces::sweeping(space);
        for at in 0..sweeps.len() {
            let (sweepers, board) = sweeps[at];
            if sweepers.meets(near) {
                sweeps[at] = (sweepers & near, board.moved(pawn, Space::START));
                sweeps.extend(Some((sweepers - near, board)).filter(|(far, _)| !far.is_empty()));
            }
        }
    }
    sweeps
}

/// How far a walk got.
#[derive(Clone, Copy)]
pub(super) struct Listed {
    /// The most keepers that a listed move spends.
    pub keepers: usize,
    pub complete: bool,
}

impl Walker {
    fn new() -> Box<Self> {
        let (positions, endings, rounds, open) = Default::default();
        Box::new(Self { level: Level::new(), positions, endings, rounds, open })
    }

    /// Walks round after round, until no keeper is left or the list would be longer than `limit`.
    #[inline(always)]
    fn walk(
        &mut self,
        start: &WalkStart,
        restricts: &[Restricts],
        limit: usize,
        keep_going: &mut dyn FnMut() -> bool,
    ) -> Result<Listed> {
        let (pair, [low, high]) = (start.mover.pair(&start.turn), start.turn.origins);
        let first = &mut self.open.get(start.rivals(start.turn.board))?[0][if low == high { MET } else { APART }];
        first.add_row(pair.high(), Spaces::only(pair.low()));

        let mut plays = Vec::new();
        let (mut listed, mut next_check) = (0, BYTES_BETWEEN_CHECKS);
        for keepers in 0.. {
            // Moves that spend this many keepers, some of them `restrict` cards, are those of earlier rounds again.
            let earlier = |way: &Restricts| self.rounds.get(usize::checked_sub(keepers, way.count)?);
            let with_restricts: usize = restricts.iter().filter_map(earlier).map(|round| round.moves).sum();
            let (first_hand, mut moves) = (self.positions.hands.len(), 0);
            let is_cut = |moves| keepers > 0 && moves + with_restricts > usize::saturating_sub(limit, listed);
            // The first round has one hand, which no play leads to.
            let unspent = (keepers == 0).then_some(&[][..]);
            for plays in unspent.into_iter().chain(plays.chunk_by(|a: &Play, b| a.left == b.left)) {
                if is_cut(moves) {
                    break;
                }
                moves += self.walk_hand(start, plays)?;
                if self.bytes() > next_check {
                    next_check = self.bytes() + BYTES_BETWEEN_CHECKS;
                    if self.bytes() > MAX_BYTES {
                        return too_big();
                    } else if !keep_going() {
                        return Err(Error::Interrupted);
                    }
                }
            }
            if is_cut(moves) || moves + with_restricts == 0 {
                return Ok(Listed { keepers: keepers - 1, complete: !is_cut(moves) });
            }
            listed += moves + with_restricts;
            self.rounds.push(KeeperRound { hands: first_hand..self.positions.hands.len(), moves });
            self.list_plays(start, first_hand, &mut plays)?;
        }
        unreachable!("a hand runs out of keepers")
    }

    fn bytes(&self) -> usize {
        size_of_val(&*self.positions.store.rows) + size_of_val(&*self.positions.groups) + self.endings.bytes()
    }

    /// Lists each shift and sweep in the hands from `first_hand` on, sorted by the hand that it leaves.
    fn list_plays(&self, WalkStart { mover, .. }: &WalkStart, first_hand: usize, plays: &mut Vec<Play>) -> Result<()> {
        plays.clear();
        for (from_hand, hand) in self.positions.hands.iter().enumerate().skip(first_hand) {
            plays.try_reserve(Cards::HAND_BITS as usize)?;
            for card in mover.rules.keepers_in(hand.cards).filter(|&card| card != Card::Restrict) {
                plays.push(Play { card, from_hand, left: hand.cards.minus(mover.rules.one(card)) });
            }
        }
        plays.sort_unstable_by_key(|play| Reverse(play.left));
        Ok(())
    }

    /// Finds the positions of the one hand that these plays leave, and returns how many moves end with it.
    #[inline(always)]
    fn walk_hand(&mut self, start: &WalkStart, plays: &[Play]) -> Result<usize> {
        for play in plays {
            for group in &self.positions.groups[self.positions.hands[play.from_hand].groups.clone()] {
                self.open.play_keeper(start, play.card, group, &self.positions.store)?;
            }
        }
        let first_group = self.positions.groups.len();
        for (rivals, grids) in self.open.rivals.drain(..).zip(&mut self.open.grids) {
            // A group is empty if no pawn can get to where its sweep is played.
            if grids.as_flattened().iter().any(|grid| !grid.used().is_empty()) {
                let grids = spend_dice(start, rivals, grids, &mut self.positions.store, &mut self.endings)?;
                self.positions.groups.try_reserve(1)?;
                self.positions.groups.push(Group { rivals, grids });
            }
        }
        let (groups, pages) = (first_group..self.positions.groups.len(), self.endings.close_pages()?);
        let cards = plays.first().map_or(start.turn.hand, |play| play.left);
        let mut moves = self.endings.count(pages.clone());
        if plays.is_empty() && !start.mover.can_land(&start.turn) {
            moves = self.endings.list_without_landing(pages.clone())?;
        }
        if !groups.is_empty() {
            self.positions.hands.try_reserve(1)?;
            self.positions.hands.push(HandLeft { cards, groups, pages });
        }
        Ok(moves)
    }

    /// Makes the list, and leaves this walker ready for the next walk.
    fn hand_over(&mut self, start: WalkStart, restricts: &[Restricts], listed: Listed) -> Result<KeeperMoves> {
        let Positions { hands, groups, store } = &mut self.positions;
        let stretches =
            super::list::stretches(&start, restricts, &self.rounds[..=listed.keepers], hands, &self.endings)?;
        let store = GridStore { rows: take(&mut store.rows)? };
        let positions = Positions { hands: take(hands)?, groups: take(groups)?, store };
        self.rounds.clear();
        Ok(KeeperMoves::new(start, positions, stretches, self.endings.take_rows()?, listed.complete))
    }
}

/// Empties a scratch vector into a new one. A small one is copied, so that the next walk needs no new memory.
pub(super) fn take<T: Clone>(scratch: &mut Vec<T>) -> Result<Vec<T>> {
    const MOST_BYTES_KEPT: usize = 8 << 20;
    if size_of_val(&**scratch) > MOST_BYTES_KEPT {
        return Ok(std::mem::take(scratch));
    }
    let mut copy = Vec::new();
    copy.try_reserve_exact(scratch.len())?;
    copy.append(scratch);
    Ok(copy)
}

/// Spends the dice of one group in every order, ends the move wherever it may end, and stores the group's grids.
#[inline(always)]
fn spend_dice(
    start: &WalkStart,
    rivals: Board,
    grids: &mut ByDice<Grid>,
    store: &mut GridStore,
    endings: &mut Endings,
) -> Result<ByDice<GridId>> {
    let mut ids = ByDice::<GridId>::default();
    for (at, &dice) in start.dice_left().iter().enumerate() {
        let [apart, met] = &mut grids[at];
        ids[at][APART] = store.put(
            apart,
            #[inline(always)]
            |row, columns| {
                met.add_row_unless_empty(row, columns & Spaces::only(row));
                columns - Spaces::only(row)
            },
        )?;
        ids[at][MET] = store.put(met, |_, columns| columns)?;
        let rows: [StoredGrid; 2] = [store.get(ids[at][APART]), store.get(ids[at][MET])];
        dice.each_number(
            #[inline(always)]
            |die| {
                for (to, from) in grids[start.index_of(dice.without(die))].iter_mut().zip(rows) {
                    if !from.is_empty() {
                        to.add_rolled(from, die, start.ops);
                    }
                }
            },
        );
        endings.add(start, rivals, rows, start.stuck(dice))?;
    }
    Ok(ids)
}

impl OpenGroups {
    #[inline(always)]
    fn get(&mut self, rivals: Board) -> Result<&mut ByDice<Grid>> {
        let at = self.rivals.iter().position(|&open| open == rivals).unwrap_or(self.rivals.len());
        if at == self.grids.len() {
            self.grow()?;
        }
        if at == self.rivals.len() {
            self.rivals.push(rivals);
        }
        Ok(&mut self.grids[at])
    }

    #[cold]
    fn grow(&mut self) -> Result<()> {
        self.grids.try_reserve(1)?;
        self.grids.push([const { [Grid::EMPTY; 2] }; MAX_DICE_LEFT]);
        Ok(())
    }

    /// Adds all that a shift or a sweep makes of a group's positions.
    #[inline(always)]
    fn play_keeper(&mut self, start: &WalkStart, card: Card, group: &Group, store: &GridStore) -> Result<()> {
        let sources = || group.grids.as_flattened().iter().enumerate().filter(|(_, id)| !id.is_empty());
        if let Card::Shift(number) = card {
            let grids = self.get(group.rivals)?.as_flattened_mut();
            for (at, &id) in sources() {
                grids[at].add_shifted(store.get(id), number, start.ops);
            }
        } else {
            for (sweepers, rivals) in sweeps(group.rivals) {
                let grids = self.get(rivals)?.as_flattened_mut();
                for (at, &id) in sources() {
                    grids[at].add_swept(store.get(id), sweepers, rivals != group.rivals);
                }
            }
        }
        Ok(())
    }
}
