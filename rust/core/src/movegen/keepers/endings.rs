//! Ending the move: bumps and landing for whole sets of positions, with each result kept once.
//!
//! Results are filed on *pages*. A page has the results that share a hand, the places of the rivals' pawns, and which
//! of the mover's pawns are on red without having landed. Most positions bump nobody and go on one page together. Those
//! with one pawn on a rival's space, or back where it began, go a line at a time. The rest go through the rules singly.

use std::ops::Range;

use super::{
    grid::{Grid, StoredGrid},
    walk::{APART, MET, WalkStart, take},
};
use crate::{
    error::Result,
    game::{
        Board, Bumping, Cards, Pair, Space, Step,
        turn::{Landed, Mover, Origins, Turn, unlogged},
    },
    movegen::Spaces,
};

/// For the mover's low pawn and high pawn, whether it is on a red space and has not landed.
pub(super) type Stayed = [bool; 2];
const NEITHER_STAYED: Stayed = [false; 2];

pub(super) fn stayed(pair: Pair, landed: Landed) -> Stayed {
    [pair.low().is_red() & !landed[0], pair.high().is_red() & !landed[1]]
}

/// What the results on a page have in common, apart from the hand. Pages are listed in this type's order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Heading {
    pub rivals: Board,
    pub stayed: Stayed,
}

#[derive(Clone)]
pub(super) struct Page {
    pub heading: Heading,
    pub rows: Range<u32>,
    pub moves: u32,
}

/// The results on a page that have the mover's high pawn on one space. There is at least one.
#[derive(Clone, Copy)]
pub(super) struct PageRow {
    pub lows: Spaces,
    pub high: Space,
    /// How many results the page has in its earlier rows.
    pub earlier: u16,
}

pub(super) struct Endings {
    pub pages: Vec<Page>,
    rows: Vec<PageRow>,
    /// The pages of the moves that spend no keeper, if those can't land because the mover holds every card.
    pub without_landing: Option<Range<usize>>,
    /// The pages of the hand that is being walked, each with its index in `grids`, where the high pawn picks the row.
    open: Vec<(Heading, usize)>,
    grids: Vec<Grid>,
    /// Scratch space for the positions in which the move stops.
    stops: Grid,
}

impl Default for Endings {
    fn default() -> Self {
        let (pages, rows, without_landing, open, grids) = Default::default();
        Self { pages, rows, without_landing, open, grids, stops: Grid::EMPTY }
    }
}

/// The rest of the position in which the stepping stops.
#[derive(Clone, Copy)]
struct Scene<'a> {
    start: &'a WalkStart,
    rivals: Board,
    /// The spaces on which the mover would bump a rival.
    taken: Spaces,
}

impl Endings {
    /// The memory that the results take, counting the stretches that the list will make of each page.
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.rows) + super::list::MOST_BYTES_PER_PAGE * self.pages.len()
    }

    /// Ends the move in each of these positions that has both pawns on `stuck` spaces.
    #[inline(always)]
    pub fn add(&mut self, start: &WalkStart, rivals: Board, grids: [StoredGrid; 2], stuck: Spaces) -> Result<()> {
        let bumped = if start.mover.rules.bumps_rivals() { Spaces::EXPOSED } else { Spaces::NONE };
        let scene = Scene { start, rivals, taken: Spaces::occupied(rivals) & bumped };
        if stuck == Spaces::GOAL {
            // Dice are left, so the move ends only by winning.
            if grids[MET].row(Space::GOAL).meets(Spaces::GOAL) {
                self.page(Heading { rivals, stayed: NEITHER_STAYED })?.add_row(Space::GOAL, Spaces::GOAL);
            }
            return Ok(());
        }

        // A pawn that is back where it began has not landed, so those positions are set aside. In the others it no
        // longer matters which pawn is which.
        let [row_origin, column_origin] = start.origins(APART);
        let [row_home, column_home] = [home(row_origin), home(column_origin)];
        let (mut beside_row_pawn, mut beside_column_pawn, mut together) = (Spaces::NONE, Spaces::NONE, Spaces::NONE);
        let mut used_columns = Spaces::NONE;
        let stops = |row, columns| if stuck.contains(row) { columns & stuck } else { Spaces::NONE };
        grids[APART].each(
            #[inline(always)]
            |row, columns| {
                let columns = stops(row, columns);
                if row_home.contains(row) {
                    beside_row_pawn = columns;
                } else {
                    beside_column_pawn |= if columns.meets(column_home) { Spaces::only(row) } else { Spaces::NONE };
                    self.stops.add_row(row, columns - column_home);
                    used_columns |= columns;
                }
            },
        );
        grids[MET].each(
            #[inline(always)]
            |row, columns| {
                together |= stops(row, columns) & Spaces::only(row);
                self.stops.add_row(row, stops(row, columns));
                used_columns |= columns;
            },
        );
        self.add_line(scene, row_origin, beside_row_pawn, [row_origin, column_origin])?;
        self.add_line(scene, column_origin, beside_column_pawn, [column_origin, row_origin])?;

        self.stops.mirror(used_columns);
        let origins = start.origins(MET);
        let special = scene.taken | home(origins[0]);
        for space in (special & self.stops.used()).iter() {
            self.add_line(scene, space, self.stops.row(space), origins)?;
        }
        for space in (together - special).iter() {
            self.add_one(scene, [space, space], origins)?;
        }
        let at = self.page_index(Heading { rivals, stayed: NEITHER_STAYED })?;
        let page = &mut self.grids[at];
        self.stops.drain(
            #[inline(always)]
            |high, partners| {
                let lows = if special.contains(high) { Spaces::NONE } else { Spaces::below(high) - special };
                page.add_row(high, partners & lows);
            },
        );
        Ok(())
    }

    /// Ends the move with one pawn on `space` and the other on each of `partners`. They began on `origins`.
    #[inline(always)]
    fn add_line(&mut self, scene: Scene, space: Space, partners: Spaces, origins: Origins) -> Result<()> {
        let mover = scene.start.mover;
        // A pawn that is sent back ten skips over the partner, so then each partner may give another board.
        let irregular = if mover.rules.bump == Bumping::BackTen && scene.taken.contains(space) {
            Spaces::ALL
        } else {
            scene.taken | Spaces::only(space) | home(origins[1])
        };
        for partner in (partners & irregular).iter() {
            self.add_one(scene, [space, partner], origins)?;
        }
        let partners = partners - irregular;
        if partners.is_empty() {
            return Ok(());
        }
        let alone =
            Turn { board: scene.rivals.with_pair(mover.seat, Pair::new(Space::START, space)), ..scene.start.turn };
        let rivals = scene.start.rivals(mover.bump(alone, &mut unlogged).board);
        let stays = space == origins[0] && space.is_red();
        let (below, above) = (partners & Spaces::below(space), partners - Spaces::below(space));
        self.page(Heading { rivals, stayed: [false, stays] })?.add_row(space, below);
        self.page(Heading { rivals, stayed: [stays, false] })?.add_column(above, space);
        Ok(())
    }

    /// Ends the move, by the rules, with the pawns that began on `origins` now on `spaces`.
    #[inline(never)]
    fn add_one(&mut self, scene: Scene, spaces: [Space; 2], origins: Origins) -> Result<()> {
        // Pages don't depend on the hand, so ask about a mover who has the whole deck to draw from.
        let mover = Mover { stock: scene.start.mover.rules.deck(), ..scene.start.mover };
        let end = stop(scene.start, &mover, scene.rivals, Cards::NONE, spaces, origins);
        let pair = mover.pair(&end);
        let heading = Heading { rivals: scene.start.rivals(end.board), stayed: stayed(pair, end.landed) };
        self.page(heading)?.add_row(pair.high(), Spaces::only(pair.low()));
        Ok(())
    }

    #[inline(always)]
    fn page(&mut self, heading: Heading) -> Result<&mut Grid> {
        let at = self.page_index(heading)?;
        Ok(&mut self.grids[at])
    }

    #[inline(always)]
    fn page_index(&mut self, heading: Heading) -> Result<usize> {
        let at = self.open.iter().position(|open| open.0 == heading).unwrap_or(self.open.len());
        if at == self.grids.len() {
            self.grow()?;
        }
        if at == self.open.len() {
            self.open.push((heading, at));
        }
        Ok(at)
    }

    #[cold]
    fn grow(&mut self) -> Result<()> {
        self.grids.try_reserve(1)?;
        self.grids.push(Grid::EMPTY);
        Ok(())
    }

    /// Finishes the open pages, and returns their indices in `pages`.
    #[inline(always)]
    pub fn close_pages(&mut self) -> Result<Range<usize>> {
        let first_page = self.pages.len();
        self.pages.try_reserve(self.open.len())?;
        self.open.sort_unstable();
        for (heading, at) in self.open.drain(..) {
            let (first_row, mut earlier) = (self.rows.len() as u32, 0);
            self.rows.try_reserve(Space::COUNT)?;
            self.grids[at].drain(
                #[inline(always)]
                |high, lows| {
                    // Taking an empty row back is quicker than a branch that can't be predicted.
                    self.rows.push(PageRow { lows, high, earlier });
                    self.rows.truncate(self.rows.len() - usize::from(lows.is_empty()));
                    earlier += lows.len() as u16;
                },
            );
            if earlier > 0 {
                self.pages.push(Page { heading, rows: first_row..self.rows.len() as u32, moves: earlier.into() });
            }
        }
        Ok(first_page..self.pages.len())
    }

    /// How many results these pages have.
    #[inline(always)]
    pub fn count(&self, pages: Range<usize>) -> usize {
        self.pages[pages].iter().map(|page| page.moves as usize).sum()
    }

    /// Files the results of these pages again as [`Endings::without_landing`], and returns how many that leaves.
    #[cold]
    pub fn list_without_landing(&mut self, pages: Range<usize>) -> Result<usize> {
        for page in pages {
            let Page { heading, rows, .. } = self.pages[page].clone();
            for row in rows {
                let PageRow { lows, high, .. } = self.rows[row as usize];
                for low in lows.iter() {
                    let heading = Heading { stayed: [low.is_red(), high.is_red()], ..heading };
                    self.page(heading)?.add_row(high, Spaces::only(low));
                }
            }
        }
        let pages = self.close_pages()?;
        self.without_landing = Some(pages.clone());
        Ok(self.count(pages))
    }

    /// Gives up the rows of all the pages, and is then ready for the next walk.
    pub fn take_rows(&mut self) -> Result<Vec<PageRow>> {
        self.pages.clear();
        self.pages.shrink_to(1 << 12);
        self.without_landing = None;
        take(&mut self.rows)
    }
}

/// The red space on which a pawn began, as a set. An origin of Start stands for none.
#[inline(always)]
fn home(origin: Space) -> Spaces {
    Spaces::only(origin) - Spaces::START
}

/// The turn after the rules end it, with the pawns that began on `origins` now on `spaces`.
#[inline(always)]
pub(super) fn stop(
    start: &WalkStart,
    mover: &Mover,
    rivals: Board,
    hand: Cards,
    [first, second]: [Space; 2],
    origins: Origins,
) -> Turn {
    let origins = if first <= second { origins } else { [origins[1], origins[0]] };
    let board = rivals.with_pair(mover.seat, Pair::new(first, second));
    mover.apply(Turn { board, hand, origins, ..start.turn }, Step::End, &mut unlogged)
}
