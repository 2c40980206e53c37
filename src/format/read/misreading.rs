//! Signs that a grid which was read without a fault is not the puzzle that was meant.

use itertools::Itertools;

use super::cause::Cause;
use super::note::Doubt;
use crate::grid::{BLANK, Grid, Kind, Reach, Rule};

/// A samurai is five 9x9 grids, whose corners overlap in a square of this side.
const SAMURAI_SIDE: usize = 21;

/// Why a grid whose blocks nothing states cannot be taken as it is. `has_company` says whether the
/// input has more than this grid.
pub(super) fn objection(grid: &Grid, has_company: impl FnOnce() -> bool) -> Option<Cause> {
    if is_samurai(grid) {
        return Some(Cause::Overlapping);
    }
    (is_map_of_regions(grid) && has_company()).then_some(Cause::MapOfRegions)
}

/// Whether it has many values, none above 9, and none in the four gaps between a samurai's grids.
fn is_samurai(grid: &Grid) -> bool {
    let is_in_a_gap = |cell: usize| {
        let [row, column] = [cell / SAMURAI_SIDE, cell % SAMURAI_SIDE];
        [[row, column], [column, row]]
            .iter()
            .any(|[one, other]| (9..12).contains(one) && !(6..15).contains(other))
    };
    grid.shape().side() == SAMURAI_SIDE
        && grid.filled().count() >= 2 * SAMURAI_SIDE
        && grid.filled().all(|given| given.value <= 9 && !is_in_a_gap(given.cell))
}

/// Whether it has N labels of N cells each, most of them beside their like. A 0 may be a label.
fn is_map_of_regions(grid: &Grid) -> bool {
    let (side, labels) = (grid.shape().side(), grid.values());
    side >= 4
        && [0, side].contains(&labels.iter().filter(|&&label| label == BLANK).count())
        && 2 * equal_neighbours(labels, side) >= labels.len()
        && labels.iter().counts().values().all(|&size| size == side)
}

/// How many labels are the same as the next one, and how many as the one a row below.
pub(super) fn equal_neighbours(labels: &[u8], side: usize) -> usize {
    let equal = |apart: usize| {
        labels.iter().zip(&labels[apart..]).filter(|(one, other)| one == other).count()
    };
    equal(1) + equal(side)
}

/// The first leap in a line. People name a straight line by its ends, and expect the cells between.
pub(super) fn gap_in(rules: &[Rule]) -> Option<Doubt> {
    let is_drawn = |rule: &&Rule| {
        matches!(rule.kind.reach(), Reach::Line(_))
            && !matches!(rule.kind, Kind::Clone | Kind::Pill)
    };
    rules.iter().filter(is_drawn).find_map(|rule| {
        let (&one, &other) = rule.spots.iter().tuple_windows().find(|&(one, &other)| {
            let (down, right) = one.offset_to(other);
            down.abs().max(right.abs()) > 1
        })?;
        Some(Doubt::Gap(rule.kind, one, other))
    })
}
