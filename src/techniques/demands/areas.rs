//! The rule of 45.
//!
//! Every unit adds up to the same: 45 in a 9x9. So an *area* of whole units has a known sum. Taking away
//! the sums that rules state leaves a sum of the few cells that stick in or out, which is a demand like
//! any other.

use std::collections::HashSet;

use itertools::Itertools;

use super::demand::{Demand, Source, Test};
use crate::techniques::sight::Sight;

/// The most lines, and the most blocks, in an area.
const MOST_LINES: usize = 5;
const MOST_BLOCKS: usize = 4;
/// The most cells in what remains. Some of them may be filled by the time that it is used.
const MOST_REMAINING: usize = 8;
/// These bound the work on huge puzzles.
const MOST_SUMS: usize = 600;
const LONGEST_SUM: usize = 20;

/// A sum that a rule states, with the index of its demand.
struct Stated<'a> {
    index: usize,
    cells: &'a [usize],
    weights: &'a [i32],
    total: i32,
}

/// Which sums to take away, besides those that lie wholly inside the area.
#[derive(Clone, Copy)]
enum Taking {
    /// None, which leaves cells that stick in.
    NoMore,
    /// Every one that touches it, which leaves cells that stick out.
    Touching,
    /// Those that lie mostly inside it.
    Mostly,
}

pub(super) fn remainders(demands: &[Demand], sight: &Sight) -> Vec<Demand> {
    let sums = demands.iter().enumerate().filter_map(|(index, demand)| match &demand.test {
        Test::Sum { weights, total } if weights.len() <= LONGEST_SUM => {
            Some(Stated { index, cells: &demand.cells, weights, total: *total })
        }
        _ => None,
    });
    let sums = sums.take(MOST_SUMS).collect_vec();
    let areas = if sums.is_empty() { Vec::new() } else { areas(sight) };
    let mut seen: HashSet<Vec<(usize, i32)>> = HashSet::new();
    let each = areas.iter().cartesian_product([Taking::NoMore, Taking::Touching, Taking::Mostly]);
    each.filter_map(|(units, taking)| {
        let (terms, total, taken) = remainder(units, taking, &sums, sight);
        let is_useful = !taken.is_empty() && (1..=MOST_REMAINING).contains(&terms.len());
        (is_useful && seen.insert(terms.clone()))
            .then(|| Demand::sum(terms, total, Source::Area { units: units.clone(), taken }))
    })
    .collect()
}

/// Single units, runs of rows or of columns, and blocks that touch each other; the smallest first.
fn areas(sight: &Sight) -> Vec<Vec<usize>> {
    let side = sight.cells(0).len();
    let mut areas = (0..sight.count()).map(|unit| vec![unit]).collect_vec();
    for (first, length) in [0, side].into_iter().cartesian_product(2..=MOST_LINES.min(side - 1)) {
        areas
            .extend((first..=first + side - length).map(|start| (start..start + length).collect()));
    }
    let block = |cell: usize| sight.around(cell)[2];
    let edges = (0..side * side).flat_map(|cell| {
        let right = (cell % side + 1 < side).then_some(cell + 1);
        right
            .into_iter()
            .chain((cell + side < side * side).then_some(cell + side))
            .map(move |it| (cell, it))
    });
    let touching = edges
        .flat_map(|(a, b)| [(block(a), block(b)), (block(b), block(a))])
        .unique()
        .collect_vec();
    let mut groups = (2 * side..3 * side).map(|unit| vec![unit]).collect_vec();
    for _ in 1..if side <= 9 { MOST_BLOCKS } else { 2 } {
        let grown = groups.iter().cartesian_product(&touching);
        let grown =
            grown.filter(|(group, (inner, outer))| group.contains(inner) && !group.contains(outer));
        groups = grown
            .map(|(group, (_, outer))| group.iter().chain([outer]).copied().sorted().collect_vec())
            .unique()
            .collect();
        areas.extend_from_slice(&groups);
    }
    areas.sort_by_key(Vec::len);
    areas
}

/// The cells that remain with their weights, their total, and the demands that were taken away. The first
/// weight is positive.
fn remainder(
    units: &[usize],
    taking: Taking,
    sums: &[Stated<'_>],
    sight: &Sight,
) -> (Vec<(usize, i32)>, i32, Vec<usize>) {
    let side = sight.cells(0).len();
    let mut weights: Vec<i32> = vec![0; side * side];
    units.iter().flat_map(|&unit| sight.cells(unit)).for_each(|&cell| weights[cell] = 1);
    let (mut total, mut taken) = ((units.len() * side * (side + 1) / 2) as i32, Vec::new());
    for taking in [Taking::NoMore, taking] {
        for sum in sums {
            let terms = || sum.cells.iter().zip(sum.weights);
            // An equation between two sets of cells can be taken away either way round.
            let cancelled = |sign: i32| {
                terms().filter(|&(&cell, it)| weights[cell] == 1 && sign * it == 1).count()
            };
            let (count, sign) = (cancelled(1), 1).max((cancelled(-1), -1));
            let is_taken = match taking {
                Taking::NoMore => count == sum.cells.len(),
                Taking::Touching => count > 0,
                Taking::Mostly => 2 * count > sum.cells.len(),
            };
            if is_taken && !taken.contains(&sum.index) {
                terms().for_each(|(&cell, weight)| weights[cell] -= sign * weight);
                total -= sign * sum.total;
                taken.push(sum.index);
            }
        }
    }
    let terms = weights.into_iter().enumerate().filter(|&(_, weight)| weight != 0).collect_vec();
    let sign = terms.first().map_or(1, |(_, weight)| weight.signum());
    (terms.into_iter().map(|(cell, weight)| (cell, sign * weight)).collect(), sign * total, taken)
}
