//! Where blocks or regions meet, for drawings in box characters.

use crate::grid::Grid;

/// By the walls that meet there.
pub(super) const JUNCTIONS: [char; 16] =
    [' ', '╹', '╺', '┗', '╻', '┃', '┏', '┣', '╸', '┛', '━', '┻', '┓', '┫', '┳', '╋'];

/// The walls between blocks or regions. Row N and column N lie just beyond the grid.
pub(super) struct Walls {
    side: usize,
    labels: Vec<u32>,
}

impl Walls {
    pub fn of(puzzle: &Grid) -> Self {
        Self { side: puzzle.shape().side(), labels: puzzle.region_labels() }
    }

    fn label(&self, row: usize, column: usize) -> Option<u32> {
        (row.max(column) < self.side).then(|| self.labels[row * self.side + column])
    }

    pub fn is_left_of(&self, row: usize, column: usize) -> bool {
        self.label(row, column.wrapping_sub(1)) != self.label(row, column)
    }

    pub fn is_above(&self, row: usize, column: usize) -> bool {
        self.label(row.wrapping_sub(1), column) != self.label(row, column)
    }

    /// The walls that meet at a cell's upper left corner. From the lowest, the bits say whether one goes up,
    /// right, down and left.
    pub fn junction(&self, row: usize, column: usize) -> usize {
        let arms = [
            self.is_left_of(row.wrapping_sub(1), column),
            self.is_above(row, column),
            self.is_left_of(row, column),
            self.is_above(row, column.wrapping_sub(1)),
        ];
        arms.into_iter().rev().fold(0, |index, arm| 2 * index + usize::from(arm))
    }
}
