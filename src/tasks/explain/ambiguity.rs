//! Two solutions, and givens that would leave only the first.

use super::{Halt, Inquiry};
use crate::grid::{BLANK, Cell, Grid};

/// A puzzle with several solutions.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ambiguity {
    /// Two of them.
    pub solutions: [Grid; 2],
    /// The cells in which those two differ.
    pub differing: Vec<Cell>,
    /// Givens that together leave only the first solution; empty if time ran out before that.
    pub additions: Vec<(Cell, u8)>,
}

impl Ambiguity {
    pub(super) fn between(first: &Grid, second: &Grid) -> Self {
        let differing =
            differences(first, second).map(|index| first.shape().cell_at(index)).collect();
        Self { solutions: [first.clone(), second.clone()], differing, additions: Vec::new() }
    }
}

fn differences(first: &Grid, second: &Grid) -> impl Iterator<Item = usize> {
    (0..first.values().len()).filter(|&index| first.values()[index] != second.values()[index])
}

impl Inquiry<'_> {
    /// While another solution remains, adds a given that rules it out. Then drops each added given
    /// that the others make needless.
    pub(super) fn find_additions(
        &self,
        puzzle: &Grid,
        ambiguity: &mut Ambiguity,
    ) -> Result<(), Halt> {
        let wanted = &ambiguity.solutions[0];
        let mut mended = puzzle.clone();
        while let Some(index) =
            self.solutions(&mended, 2)?.iter().find_map(|rival| differences(wanted, rival).next())
        {
            mended.set_at(index, wanted.values()[index]);
        }
        let added: Vec<usize> = differences(puzzle, &mended).collect();
        let shape = puzzle.shape();
        ambiguity.additions =
            added.iter().map(|&index| (shape.cell_at(index), wanted.values()[index])).collect();
        for index in added {
            if self.is_proper(&mended.with(index, BLANK))? {
                mended.set_at(index, BLANK);
                ambiguity.additions.retain(|&(cell, _)| cell != shape.cell_at(index));
            }
        }
        Ok(())
    }
}
