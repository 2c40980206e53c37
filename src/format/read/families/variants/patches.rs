//! Cages and regions from a label for each cell.

use itertools::Itertools;

use crate::grid::{Grid, Kind, Rule, RuleError, Shape, Spot};

/// The sets of cells that `joins` links, each in reading order, in the order of their first cells.
pub(super) fn patches(
    shape: Shape,
    joins: impl IntoIterator<Item = [usize; 2]>,
) -> Vec<Vec<usize>> {
    let mut first_of: Vec<usize> = (0..shape.cell_count()).collect();
    for join in joins {
        let [one, other] = join.map(|cell| first_of[cell]);
        first_of
            .iter_mut()
            .filter(|first| **first == one.max(other))
            .for_each(|first| *first = one.min(other));
    }
    let cells_of = |first: &usize| first_of.iter().positions(|other| other == first).collect();
    first_of.iter().unique().map(cells_of).collect()
}

pub(super) fn cage(sum: u32, cells: &[usize], shape: Shape) -> Rule {
    Rule::new(Kind::Cage, [sum], cells.iter().map(|&cell| Spot::of(cell, shape)))
}

/// Regions are numbered as they are first met, so that equal layouts make equal rules.
pub(super) fn regions<T: PartialEq>(labels: &[Option<T>]) -> Rule {
    let mut met: Vec<&T> = Vec::new();
    let mut number = |label| {
        let earlier = met.iter().position(|&other| other == label);
        earlier.unwrap_or_else(|| {
            met.push(label);
            met.len() - 1
        }) as u32
            + 1
    };
    Rule::new(
        Kind::Regions,
        labels.iter().map(|label| label.as_ref().map_or(0, &mut number)).collect_vec(),
        [],
    )
}

pub(super) fn with_rules(
    mut grid: Grid,
    rules: impl IntoIterator<Item = Rule>,
) -> Result<Grid, RuleError> {
    rules.into_iter().try_for_each(|rule| grid.add_rule(rule)).map(|()| grid)
}
