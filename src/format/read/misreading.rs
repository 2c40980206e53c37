//! Signs that a grid which was read without a fault is not the puzzle that was meant.

use std::hash::Hash;

use itertools::Itertools;

use super::cause::Cause;
use super::note::Doubt;
use crate::grid::{BLANK, Grid, Rule};

/// Why a grid whose blocks nothing states cannot be taken as it is. `has_company` says whether the
/// input has more than this grid.
pub(super) fn objection(grid: &Grid, has_company: impl FnOnce() -> bool) -> Option<Cause> {
    if overlaps(grid) {
        return Some(Cause::Overlapping);
    }
    (is_map_of_regions(grid.values(), grid.shape().side()) && has_company())
        .then_some(Cause::MapOfRegions)
}

/// Whether a grid of one cell was made of a word for missing data, such as `N/A`, `nan` or `-`. Those are
/// blanks within a grid, but the empty 1x1 is written as a dot or as a list.
pub(super) fn is_missing_data(grid: &Grid, mut lines: impl Iterator<Item: AsRef<str>>) -> bool {
    grid.values() == [BLANK] && !lines.any(|line| line.as_ref().contains(['.', '[']))
}

/// Whether it is several smaller grids that overlap, as a samurai's five do. Their values stop at their own
/// side, and a proper puzzle lacks one of its values at most.
fn overlaps(grid: &Grid) -> bool {
    /// Givens that are spread over all the values miss the highest ones less often than this.
    const CHANCE: f64 = 1e-6;
    const SMALLEST_PART: u8 = 4;
    let (side, highest) = (grid.shape().side(), grid.values().iter().copied().max().unwrap_or(0));
    if !(SMALLEST_PART..=9).contains(&highest) || usize::from(highest) + 2 > side {
        return false;
    }
    let givens = grid.filled().count();
    let is_no_chance = (f64::from(highest) / side as f64).powi(givens as i32) < CHANCE;
    match side {
        ..=9 => is_no_chance && grid.clash().is_some(),
        _ => is_no_chance || (givens >= side && grid.clash().is_some()),
    }
}

/// Whether there are N labels of N cells each, most of them beside their like.
pub(super) fn is_map_of_regions<T: Eq + Hash>(labels: &[T], side: usize) -> bool {
    side >= 4
        && have_equal_neighbours(labels, side)
        && labels.iter().counts().values().all(|&size| size == side)
}

/// Whether many labels are the same as the next one, or as the one a row below. In a solution none is.
pub(super) fn have_equal_neighbours<T: Eq>(labels: &[T], side: usize) -> bool {
    let equal = |apart: usize| {
        labels.iter().zip(&labels[apart..]).filter(|(one, other)| one == other).count()
    };
    2 * (equal(1) + equal(side)) >= side * side
}

/// The first leap in a line, which may be a slip of the pen.
pub(super) fn gap_in(rules: &[Rule]) -> Option<Doubt> {
    rules.iter().find_map(|rule| rule.leap().map(|[one, other]| Doubt::Gap(rule.kind, one, other)))
}
