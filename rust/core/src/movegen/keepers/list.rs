//! The finished list: counting, indexing and reading moves that are kept as sets.
//!
//! The order depends only on the results, and the Python class `Moves` documents it. In this code's terms, it is by the
//! number of keepers spent, the [`Cards`] spent, the restricted [`Seats`], the [`Heading`], the high pawn and the low one.

use std::{cmp::Reverse, ops::Range};

use super::{
    endings::{Endings, Heading, Page, PageRow, stayed},
    walk::{HandLeft, KeeperRound, Positions, WalkStart},
};
use crate::{
    error::Result,
    game::{Board, Card, Cards, Pair, Seats, Space, Step},
    movegen::{End, Spaces},
};

/// With three rivals, two `restrict` cards can be played in seven ways, and each makes a stretch of a page.
pub(super) const MOST_BYTES_PER_PAGE: usize = size_of::<Page>() + 7 * size_of::<Stretch>();

/// One way to play `restrict` cards, perhaps none.
#[derive(Clone, Copy, Default)]
pub(super) struct Restricts {
    pub count: usize,
    cards: Cards,
    seats: Seats,
}

impl Restricts {
    pub fn all(WalkStart { mover, turn, .. }: &WalkStart) -> Vec<Self> {
        let (held, one) = (mover.rules.count(turn.hand, Card::Restrict) as usize, mover.rules.one(Card::Restrict));
        let mut ways = vec![Self::default()];
        for rival in mover.restrictable(turn) {
            for at in 0..ways.len() {
                let Self { count, cards, seats } = ways[at];
                if count < held {
                    ways.push(Self { count: count + 1, cards: cards.plus(one), seats: seats.with(rival) });
                }
            }
        }
        ways
    }
}

/// A part of the list in which only the mover's pawns vary: a page, with one way to play the `restrict` cards.
pub(super) struct Stretch {
    /// The index of its first move.
    first: usize,
    hand: Cards,
    restricted: Seats,
    page: Page,
}

/// The stretches of the list, in order. A move is left out if it spends more keepers than the last of `rounds` does.
pub(super) fn stretches(
    start: &WalkStart,
    restricts: &[Restricts],
    rounds: &[KeeperRound],
    hands: &[HandLeft],
    endings: &Endings,
) -> Result<Vec<Stretch>> {
    let mut parts = Vec::new();
    parts.try_reserve_exact(hands.len() * restricts.len())?;
    for (round, KeeperRound { hands: indices, .. }) in rounds.iter().enumerate() {
        for way in restricts.iter().filter(|way| round + way.count < rounds.len()) {
            let (keepers, restricted) = (round + way.count, start.turn.restricted.without(start.mover.seat));
            for hand in &hands[indices.clone()] {
                let pages = endings.without_landing.as_ref().filter(|_| keepers == 0).unwrap_or(&hand.pages);
                let order = (keepers, Reverse(hand.cards.minus(way.cards)), restricted.union(way.seats));
                parts.push((order, &endings.pages[pages.clone()]));
            }
        }
    }
    parts.sort_unstable_by_key(|&(order, _)| order);
    let (mut stretches, mut first) = (Vec::new(), 0);
    stretches.try_reserve_exact(parts.iter().map(|(_, pages)| pages.len()).sum())?;
    for ((_, Reverse(hand), restricted), pages) in parts {
        for page in pages {
            stretches.push(Stretch { first, hand, restricted, page: page.clone() });
            first += page.moves as usize;
        }
    }
    Ok(stretches)
}

/// The moves of a player who holds keepers or is restricted.
pub struct KeeperMoves {
    pub(super) start: WalkStart,
    pub(super) positions: Positions,
    stretches: Vec<Stretch>,
    rows: Vec<PageRow>,
    /// The steps of the last move, if it is a win that the walk did not reach.
    added_win: Option<(End, Vec<Step>)>,
    complete: bool,
}

/// A place in the list, for reading it in order.
#[derive(Clone, Default)]
pub struct PageCursor {
    /// One more than the index of the current stretch.
    stretches_begun: usize,
    /// The rows of that stretch that have not been begun.
    rows: Range<u32>,
    /// What is left of the current row.
    lows: Spaces,
    high: Space,
}

impl KeeperMoves {
    pub(super) fn new(
        start: WalkStart,
        positions: Positions,
        stretches: Vec<Stretch>,
        rows: Vec<PageRow>,
        complete: bool,
    ) -> Self {
        Self { start, positions, stretches, rows, added_win: None, complete }
    }

    pub fn is_complete(&self) -> bool {
        self.complete
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.stretches.last().map_or(0, |last| last.first + last.page.moves as usize)
    }

    /// About how much memory the sets take.
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.positions.store.rows) + size_of_val(&*self.rows)
    }

    pub fn has_win(&self) -> bool {
        // A win is the last result on its page.
        let last_row = |stretch: &Stretch| self.rows[stretch.page.rows.end as usize - 1];
        self.stretches.iter().any(|stretch| last_row(stretch).lows.meets(Spaces::GOAL))
    }

    /// Appends a winning move that spends more keepers than any in the list.
    pub fn add_win(&mut self, end: End, steps: Vec<Step>) -> Result<()> {
        let (first, row) = (self.len(), self.rows.len() as u32);
        let page = Page { heading: self.heading(end), rows: row..row + 1, moves: 1 };
        self.rows.try_reserve_exact(1)?;
        self.rows.push(PageRow { lows: Spaces::GOAL, high: Space::GOAL, earlier: 0 });
        self.stretches.try_reserve_exact(1)?;
        self.stretches.push(Stretch { first, hand: end.hand, restricted: end.restricted, page });
        self.added_win = Some((end, steps));
        Ok(())
    }

    /// One way to play a move of this list.
    pub fn steps(&self, end: End) -> Vec<Step> {
        match &self.added_win {
            Some((win, steps)) if *win == end => steps.clone(),
            _ => self.trace(end),
        }
    }

    #[inline(always)]
    fn rows_of(&self, stretch: &Stretch) -> &[PageRow] {
        &self.rows[stretch.page.rows.start as usize..stretch.page.rows.end as usize]
    }

    #[inline(always)]
    fn end(&self, stretch: &Stretch, low: Space, high: Space) -> End {
        let Heading { rivals, stayed } = stretch.page.heading;
        let landed = [low.is_red() & !stayed[0], high.is_red() & !stayed[1]];
        End::new(
            rivals.with_pair(self.start.mover.seat, Pair::ordered(low, high)),
            stretch.hand,
            stretch.restricted,
            landed,
        )
    }

    fn heading(&self, end: End) -> Heading {
        let pair = end.board.pair(self.start.mover.seat);
        Heading { rivals: self.start.rivals(end.board), stayed: stayed(pair, end.landed) }
    }

    /// The move at `index`, which must be in the list.
    pub fn get(&self, index: usize) -> End {
        let stretch = &self.stretches[self.stretches.partition_point(|stretch| stretch.first <= index) - 1];
        let (rows, on_page) = (self.rows_of(stretch), index - stretch.first);
        let row = rows[rows.partition_point(|row| usize::from(row.earlier) <= on_page) - 1];
        let low = row.lows.iter().nth(on_page - usize::from(row.earlier)).expect("the index is in the list");
        self.end(stretch, low, row.high)
    }

    /// The index of the move with this result.
    pub fn position(&self, end: End) -> Option<usize> {
        let rules = self.start.mover.rules;
        let order = |hand: Cards, restricted: Seats, heading: Heading| {
            let held: u32 = rules.keepers().map(|kind| hand.count(kind.slot)).sum();
            (Reverse(held), Reverse(hand), restricted, heading)
        };
        let wanted = order(end.hand, end.restricted, self.heading(end));
        let at =
            self.stretches.binary_search_by_key(&wanted, |each| order(each.hand, each.restricted, each.page.heading));
        let (stretch, pair) = (&self.stretches[at.ok()?], end.board.pair(self.start.mover.seat));
        let row = self.rows_of(stretch).iter().find(|row| row.high == pair.high() && row.lows.contains(pair.low()))?;
        Some(stretch.first + usize::from(row.earlier) + row.lows.rank(pair.low()))
    }

    /// The move at the cursor, which then goes on to the next.
    #[inline(always)]
    pub fn next(&self, cursor: &mut PageCursor) -> Option<End> {
        if cursor.lows.is_empty() {
            if cursor.rows.is_empty() {
                cursor.rows = self.stretches.get(cursor.stretches_begun)?.page.rows.clone();
                cursor.stretches_begun += 1;
            }
            let row = self.rows[cursor.rows.next()? as usize];
            (cursor.lows, cursor.high) = (row.lows, row.high);
        }
        Some(self.end(&self.stretches[cursor.stretches_begun - 1], cursor.lows.pop_lowest(), cursor.high))
    }

    #[inline(always)]
    pub fn each(&self, mut visit: impl FnMut(End)) {
        for stretch in &self.stretches {
            for row in self.rows_of(stretch) {
                for low in row.lows.iter() {
                    visit(self.end(stretch, low, row.high));
                }
            }
        }
    }

    /// Fills a row of `out` for each move with what `pawns` makes of its board.
    #[inline(always)]
    pub fn write_pawns<const PAWNS: usize>(&self, out: &mut [[i16; PAWNS]], pawns: impl Fn(Board) -> [i16; PAWNS]) {
        let own = (2 * self.start.mover.seat.index()).min(PAWNS - 2);
        for stretch in &self.stretches {
            let out = &mut out[stretch.first..][..stretch.page.moves as usize];
            out.fill(pawns(stretch.page.heading.rivals));
            let mut at = 0;
            for row in self.rows_of(stretch) {
                row.lows.each(
                    #[inline(always)]
                    |low| {
                        out[at][own..own + 2].copy_from_slice(&[low.get().into(), row.high.get().into()]);
                        at += 1;
                    },
                );
            }
        }
    }
}
