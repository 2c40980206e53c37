//! A place in the grid, or just outside it.

use std::fmt;

use crate::grid::{Cell, Shape};

/// A place that a [`Rule`](crate::Rule) names: a cell, or for a clue outside the grid, a place in
/// the margin. Rows and columns count from 1, so that 0 and N+1 are the margins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Spot {
    /// The row, from 1.
    pub row: u8,
    /// The column, from 1.
    pub column: u8,
}

impl From<Cell> for Spot {
    fn from(Cell { row, column }: Cell) -> Self {
        let from_one = |line: usize| u8::try_from(line).unwrap_or(u8::MAX).saturating_add(1);
        Self { row: from_one(row), column: from_one(column) }
    }
}

/// Rows down, and columns to the right.
pub(crate) type Offset = (i8, i8);

impl Spot {
    pub(crate) fn of(index: usize, shape: Shape) -> Self {
        shape.cell_at(index).into()
    }

    /// Parses `r3c12`, in either case.
    pub(crate) fn named(name: &str) -> Option<Self> {
        let (row, column) = name.strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
        let number = |digits: &str| digits.parse().ok().filter(|_| !digits.starts_with('+'));
        Some(Self { row: number(row)?, column: number(column)? })
    }

    /// Its cell's index, if it lies in the grid.
    pub(crate) fn index(self, shape: Shape) -> Option<usize> {
        let (row, column) = (self.row.checked_sub(1)?, self.column.checked_sub(1)?);
        shape.index_of(Cell::new(row.into(), column.into()))
    }

    /// Past the top or the left margin, this gives a spot far outside the grid.
    pub(crate) fn moved(self, (down, right): Offset) -> Self {
        Self {
            row: self.row.wrapping_add_signed(down),
            column: self.column.wrapping_add_signed(right),
        }
    }

    pub(crate) fn offset_to(self, other: Self) -> Offset {
        (other.row.wrapping_sub(self.row) as i8, other.column.wrapping_sub(self.column) as i8)
    }

    /// For a spot beside a row or a column: the offset into the grid.
    pub(crate) fn inwards(self, shape: Shape) -> Option<Offset> {
        let mut steps = [(1, 0), (-1, 0), (0, 1), (0, -1)].into_iter();
        steps
            .find(|&offset| self.moved(offset).index(shape).is_some())
            .filter(|_| self.index(shape).is_none())
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row, self.column)
    }
}
