//! One form for all the puzzles that are the same but for their arrangement.

mod frame;
mod search;
mod ties;

use fearless_simd::{Level, dispatch};

use crate::grid::{Grid, Shape};
use frame::{Frame, LARGEST_SIDE};

const CLASSIC: Frame = Frame { side: 9, band: 3, stack: 3 };

/// Why a grid has no canonical form here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CanonicalError {
    /// The grid is larger than 9x9.
    #[error("a canonical form is found for grids up to 9x9, and this one is {0}x{0}")]
    TooLarge(usize),
    /// The grid's blocks are single lines, and its givens clash. The search would not end.
    #[error("a grid with blocks of one line has a canonical form only if no givens clash")]
    Clash,
    /// The grid has further rules, or struck candidates.
    #[error("a variant has no canonical form")]
    Variant,
}

impl Grid {
    /// The equivalent grid that comes first when cells are read in order, a blank before any value.
    /// Grids are equivalent if one becomes the other by renaming values, by moving rows, columns,
    /// bands and stacks within the rules, and, where that keeps the blocks, by transposing.
    ///
    /// ```
    /// let puzzle: satoku::Grid = "1..4..1..3..4..3".parse()?;
    /// assert_eq!(puzzle.shuffled(7).canonical()?, puzzle.canonical()?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn canonical(&self) -> Result<Self, CanonicalError> {
        let (shape, side) = (self.shape(), self.shape().side());
        let (band, stack) = (shape.block_rows(), shape.block_columns());
        let values = match shape {
            _ if self.is_variant() => return Err(CanonicalError::Variant),
            // The constants let the compiler unroll the search.
            Shape::CLASSIC => {
                dispatch!(Level::new(), simd => search::smallest(simd, self.values(), CLASSIC))
            }
            _ if side > LARGEST_SIDE => return Err(CanonicalError::TooLarge(side)),
            _ if band.min(stack) > 1 => smallest(self, Frame { side, band, stack }),
            _ if self.clash().is_some() => return Err(CanonicalError::Clash),
            // Blocks that are lines add no rule, so all rows move freely, and all columns.
            _ => smallest(self, Frame { side, band: side, stack: side }),
        };
        Ok(Self::from_values(shape, &values[..side * side]).expect("the values were only renamed"))
    }
}

#[inline(never)]
fn smallest(grid: &Grid, frame: Frame) -> [u8; LARGEST_SIDE * LARGEST_SIDE] {
    dispatch!(Level::new(), simd => search::smallest(simd, grid.values(), frame))
}
