//! Where a variant's rules lie. Cells are indices in reading order.

use itertools::{Itertools, iproduct};

use crate::rule::Place;
use crate::{Constraint, Puzzle};

impl Puzzle {
    /// `None` outside the grid.
    pub(crate) fn cell_at(&self, (row, column): Place) -> Option<usize> {
        let side = self.side() as i32;
        let is_inside = (1..=side).contains(&row) && (1..=side).contains(&column);
        is_inside.then(|| ((row - 1) * side + column - 1) as usize)
    }

    pub(crate) fn cells_at(&self, places: &[Place]) -> Vec<usize> {
        places.iter().filter_map(|&place| self.cell_at(place)).collect()
    }

    /// The cells that are reached from a place by repeating a move. The place is not among them.
    pub(crate) fn ray(&self, (row, column): Place, (down, right): Place) -> Vec<usize> {
        (1..).map_while(|nth| self.cell_at((row + nth * down, column + nth * right))).collect()
    }

    /// Each two cells whose distance in rows and in columns, both up to 2, passes a test.
    pub(crate) fn pairs(&self, is_wanted: impl Fn(i32, i32) -> bool) -> Vec<[usize; 2]> {
        let lines = 1..=self.side() as i32;
        let pair = |(row, column, down, right): (i32, i32, i32, i32)| {
            let one = self.cell_at((row, column))?;
            let other = self.cell_at((row + down, column + right))?;
            (one < other && is_wanted(down, right.abs())).then_some([one, other])
        };
        iproduct!(lines.clone(), lines, 0..=2, -2..=2).filter_map(pair).collect()
    }

    /// The rows, the columns, and the blocks or the regions that take their place.
    pub(crate) fn units(&self) -> [Vec<Vec<usize>>; 3] {
        let units_of = |constraint: fn(usize, u8) -> Constraint| {
            let cells = |unit: usize| self.placements_of(constraint(unit, 1)).map(|it| it.cell);
            (0..self.side()).map(|unit| cells(unit).collect()).collect()
        };
        let regions = match self.rules_named("regions").next() {
            Some(rule) => {
                let labels = rule.numbers.iter().filter(|&&label| label != 0).sorted().dedup();
                labels
                    .map(|label| rule.numbers.iter().positions(|it| it == label).collect())
                    .collect()
            }
            None => units_of(Constraint::Block),
        };
        [units_of(Constraint::Row), units_of(Constraint::Column), regions]
    }
}
