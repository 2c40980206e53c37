//! Patterns for the givens.

use itertools::Itertools;

use crate::grid::{Shape, Spot};
use crate::names::named;

/// A pattern for the givens, and for the clues that are placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Symmetry {
    /// Any.
    None,
    /// The same after half a turn.
    Rotational,
    /// The same from the left as from the right.
    Mirror,
    /// The same on both sides of the diagonal that starts in r1c1.
    Diagonal,
    /// The same after a quarter turn.
    QuarterTurn,
}

/// Cells that are all given, or all blank.
pub(super) type Orbit = Vec<usize>;

impl Symmetry {
    /// Every symmetry.
    pub const ALL: &[Self] =
        &[Self::None, Self::Rotational, Self::Mirror, Self::Diagonal, Self::QuarterTurn];

    /// The cell that the symmetry takes this one to.
    pub(super) fn image(self, cell: usize, shape: Shape) -> usize {
        self.image_of(Spot::of(cell, shape), shape).index(shape).expect("a cell's image is a cell")
    }

    /// The same for a place that may be in the margin.
    pub(super) fn image_of(self, Spot { row, column }: Spot, shape: Shape) -> Spot {
        let opposite = |line: u8| (shape.side() as u8 + 1).wrapping_sub(line);
        let (row, column) = match self {
            Self::None => (row, column),
            Self::Rotational => (opposite(row), opposite(column)),
            Self::Mirror => (row, opposite(column)),
            Self::Diagonal => (column, row),
            Self::QuarterTurn => (column, opposite(row)),
        };
        Spot { row, column }
    }

    pub(super) fn orbits(self, shape: Shape) -> Vec<Orbit> {
        let image = |&cell: &usize| Some(self.image(cell, shape));
        let orbit = |cell: usize| {
            std::iter::successors(Some(cell), image).take(4).sorted().dedup().collect_vec()
        };
        (0..shape.cell_count())
            .filter_map(|cell| Some(orbit(cell)).filter(|orbit| orbit[0] == cell))
            .collect()
    }
}

named!(Symmetry {
    Self::None => "none",
    Self::Rotational => "rotational",
    Self::Mirror => "mirror",
    Self::Diagonal => "diagonal",
    Self::QuarterTurn => "quarter-turn",
});
