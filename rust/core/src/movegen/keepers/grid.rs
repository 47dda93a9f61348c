//! Sets of places for the mover's two pawns, and what a step does to a whole set.
//!
//! One pawn's space picks a row, and the row is the set of spaces that the other pawn can be on at the same time.
//! A step of the row pawn copies a row to another, and a step of the column pawn moves the bits within each row.

use crate::{
    error::Result,
    game::{Die, Op, Ops, Space},
    movegen::spaces::{DieStep, OFF_THE_BOARD, Spaces, TABLE_LEN},
};

/// A set that is being built.
#[derive(Clone)]
pub(super) struct Grid {
    /// Every row that is not empty, and perhaps a few that are.
    used: Spaces,
    /// The row at [`OFF_THE_BOARD`] is never read. Steps that are not legal write to it, which saves a branch.
    rows: [Spaces; TABLE_LEN],
}

impl Grid {
    pub const EMPTY: Self = Self { used: Spaces::NONE, rows: [Spaces::NONE; TABLE_LEN] };

    #[inline(always)]
    pub fn used(&self) -> Spaces {
        self.used
    }

    #[inline(always)]
    pub fn row(&self, row: Space) -> Spaces {
        self.rows[usize::from(row.get()) % TABLE_LEN]
    }

    #[inline(always)]
    fn row_mut(&mut self, row: Space) -> &mut Spaces {
        &mut self.rows[usize::from(row.get()) % TABLE_LEN]
    }

    /// Adds the row pawn on `row` with the column pawn on each of `columns`.
    #[inline(always)]
    pub fn add_row(&mut self, row: Space, columns: Spaces) {
        *self.row_mut(row) |= columns;
        self.used |= Spaces::only(row);
    }

    /// Adds the column pawn on `column` with the row pawn on each of `rows`.
    #[inline(always)]
    pub fn add_column(&mut self, rows: Spaces, column: Space) {
        for row in rows.iter() {
            *self.row_mut(row) |= Spaces::only(column);
        }
        self.used |= rows;
    }

    /// Empties the grid, calling `visit` with each used row in order.
    #[inline(always)]
    pub fn drain(&mut self, mut visit: impl FnMut(Space, Spaces)) {
        for row in std::mem::take(&mut self.used).iter() {
            visit(row, std::mem::take(self.row_mut(row)));
        }
    }

    /// Adds each place again with the two pawns exchanged. `columns` must have every column that is used.
    #[inline(always)]
    pub fn mirror(&mut self, columns: Spaces) {
        Spaces::make_symmetric(&mut self.rows);
        self.used |= columns;
    }

    /// Adds all that follows from `from` when either pawn adds or subtracts `number`.
    #[inline(always)]
    pub fn add_shifted(&mut self, from: StoredGrid, number: u8, ops: Ops) {
        let up = if ops.contains(Op::Add) { number } else { OFF_THE_BOARD.get() };
        from.each(
            #[inline(always)]
            |row, columns| {
                let down = if row == Space::GOAL { OFF_THE_BOARD } else { Space(row.get().wrapping_sub(number)) };
                *self.row_mut(row) |= columns.shifted(number, ops);
                *self.row_mut(Space(row.get() + up).min(OFF_THE_BOARD)) |= columns;
                *self.row_mut(down.min(OFF_THE_BOARD)) |= columns;
            },
        );
        self.used |= from.used | from.used.shifted(number, ops);
    }

    /// Adds all that follows from `from` when either pawn uses the die.
    #[inline(always)]
    pub fn add_rolled(&mut self, from: StoredGrid, die: Die, ops: Ops) {
        from.each(
            #[inline(always)]
            |row, columns| {
                *self.row_mut(row) |= columns.rolled(die, ops);
                for op in Op::ALL {
                    *self.row_mut(DieStep::of(op, die, ops).target(row)) |= columns;
                }
            },
        );
        self.used |= from.used | from.used.rolled(die, ops);
    }

    /// Adds all that follows from `from` when a pawn on one of `sweepers` plays a `sweep`.
    ///
    /// A sweep must move a pawn, so unless it takes a rival's it must take the mover's other one.
    #[inline(always)]
    pub fn add_swept(&mut self, from: StoredGrid, sweepers: Spaces, takes_rival: bool) {
        let spared_partners = if takes_rival { Spaces::ALL } else { Spaces::NONE };
        let mut with_row_pawn_swept = Spaces::NONE;
        from.each(
            #[inline(always)]
            |row, columns| {
                let (column_sweepers, near) = (columns & sweepers, Spaces::sweeping(row));
                with_row_pawn_swept |= column_sweepers & near;
                let mut left = (column_sweepers - near) & spared_partners;
                if sweepers.contains(row) {
                    let taken = Spaces::swept_by(row);
                    left |= (columns - taken) & spared_partners;
                    left |= if columns.meets(taken) { Spaces::START } else { Spaces::NONE };
                }
                self.add_row_unless_empty(row, left);
            },
        );
        self.add_row_unless_empty(Space::START, with_row_pawn_swept);
    }

    #[inline(always)]
    pub fn add_row_unless_empty(&mut self, row: Space, columns: Spaces) {
        *self.row_mut(row) |= columns;
        self.used |= if columns.is_empty() { Spaces::NONE } else { Spaces::only(row) };
    }
}

/// The used rows of many finished grids, one after another.
#[derive(Default)]
pub(super) struct GridStore {
    pub rows: Vec<Spaces>,
}

/// Where a finished grid is in a [`GridStore`].
#[derive(Clone, Copy, Default)]
pub(super) struct GridId {
    used: Spaces,
    first: u32,
    len: u32,
}

impl GridId {
    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.len == 0
    }
}

impl GridStore {
    /// Moves the contents of a grid into the store, each row as `edit` leaves it.
    #[inline(always)]
    pub fn put(&mut self, grid: &mut Grid, mut edit: impl FnMut(Space, Spaces) -> Spaces) -> Result<GridId> {
        let mut left = std::mem::take(&mut grid.used);
        let id = GridId { used: left, first: self.rows.len() as u32, len: left.len() as u32 };
        self.rows.try_reserve(id.len as usize)?;
        for _ in 0..id.len {
            let row = left.pop_lowest();
            self.rows.push(edit(row, std::mem::take(grid.row_mut(row))));
        }
        Ok(id)
    }

    #[inline(always)]
    pub fn get(&self, id: GridId) -> StoredGrid<'_> {
        StoredGrid { used: id.used, rows: &self.rows[id.first as usize..][..id.len as usize] }
    }
}

/// A finished grid.
#[derive(Clone, Copy)]
pub(super) struct StoredGrid<'a> {
    used: Spaces,
    rows: &'a [Spaces],
}

impl StoredGrid<'_> {
    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.rows.is_empty()
    }

    #[inline(always)]
    pub fn each(self, mut visit: impl FnMut(Space, Spaces)) {
        let mut left = self.used;
        for &columns in self.rows {
            visit(left.pop_lowest(), columns);
        }
    }

    #[inline(always)]
    pub fn row(self, row: Space) -> Spaces {
        if self.used.contains(row) { self.rows[self.used.rank(row)] } else { Spaces::NONE }
    }
}
