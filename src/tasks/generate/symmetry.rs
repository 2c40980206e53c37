//! Patterns for the givens.

use itertools::Itertools;

use crate::grid::Shape;
use crate::names::named;

/// A pattern for the givens, or for a killer's cages.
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
        let (side, last) = (shape.side(), shape.side() - 1);
        let (row, column) = (cell / side, cell % side);
        let (row, column) = match self {
            Self::None => (row, column),
            Self::Rotational => (last - row, last - column),
            Self::Mirror => (row, last - column),
            Self::Diagonal => (column, row),
            Self::QuarterTurn => (column, last - row),
        };
        row * side + column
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
