//! The block shape, which fixes the grid's size.

use std::{fmt, str::FromStr};

use super::Cell;

/// The largest N: a cell's candidates fit 32 bits.
pub(crate) const MAX_SIDE: usize = 32;

/// Blocks of R rows by C columns, in a grid whose side is N = R*C, from 1 to 32.
///
/// ```
/// let shape: satoku::Shape = "2x3".parse()?;
/// assert_eq!((shape.block_rows(), shape.block_columns(), shape.side()), (2, 3, 6));
/// # Ok::<(), satoku::ShapeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    block_rows: u8,
    block_columns: u8,
}

/// A shape that is malformed, empty or too large.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a block shape is RxC, such as 2x3, with R*C from 1 to 32")]
#[non_exhaustive]
pub struct ShapeError;

impl Shape {
    /// The 3x3 blocks of a 9x9 grid.
    pub const CLASSIC: Self = Self { block_rows: 3, block_columns: 3 };

    /// Blocks of this many rows and columns.
    pub fn new(block_rows: usize, block_columns: usize) -> Result<Self, ShapeError> {
        match block_rows.saturating_mul(block_columns) {
            1..=MAX_SIDE => {
                Ok(Self { block_rows: block_rows as u8, block_columns: block_columns as u8 })
            }
            _ => Err(ShapeError),
        }
    }

    /// The squarest shape for a side, no taller than wide.
    pub fn squarest(side: usize) -> Result<Self, ShapeError> {
        let rows = (1..=side.isqrt()).rfind(|&rows| side.is_multiple_of(rows)).ok_or(ShapeError)?;
        Self::new(rows, side / rows)
    }

    /// R, the height of a block.
    #[inline]
    pub fn block_rows(self) -> usize {
        self.block_rows.into()
    }

    /// C, the width of a block.
    #[inline]
    pub fn block_columns(self) -> usize {
        self.block_columns.into()
    }

    /// N, the side of the grid and the highest value.
    #[inline]
    pub fn side(self) -> usize {
        self.block_rows() * self.block_columns()
    }

    /// N times N.
    #[inline]
    pub fn cell_count(self) -> usize {
        self.side() * self.side()
    }

    /// The cell at an index in reading order.
    pub(crate) fn cell_at(self, index: usize) -> Cell {
        Cell::new(index / self.side(), index % self.side())
    }

    pub(crate) fn index_of(self, Cell { row, column }: Cell) -> Option<usize> {
        (row < self.side() && column < self.side()).then(|| row * self.side() + column)
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.block_rows, self.block_columns)
    }
}

impl FromStr for Shape {
    type Err = ShapeError;

    fn from_str(text: &str) -> Result<Self, ShapeError> {
        let (rows, columns) = text.split_once(['x', 'X', '×']).ok_or(ShapeError)?;
        Self::new(rows.parse().or(Err(ShapeError))?, columns.parse().or(Err(ShapeError))?)
    }
}
