//! The sums that follow from whole units: killer solvers' "rule of 45".
//!
//! A unit's values add up to N(N+1)/2. This file can make an equation only by adding up those of the
//! [`Premises`], so a poor choice here can cost time, but never a solution.

use std::collections::HashSet;

use itertools::{Itertools, iproduct};

use super::parts::parts;
use crate::equation::{Equation, Premises};

/// A leftover with more cells than this seldom strikes anything.
const MOST_CELLS: usize = 8;
/// A rule's sum counts as long if it has at least this many cells.
const LONG: usize = 6;
/// `tight_sums` tries every combination of the first `MOST_LONG` long sums, and keeps `MOST_TIGHT`.
const MOST_LONG: usize = 10;
const MOST_TIGHT: usize = 2;

/// The sums that are worth stating. `tiling` holds units that cover each cell once. Once `goes_on`
/// returns false, the rest are left out.
pub(super) fn derived_sums(
    premises: &Premises,
    tiling: &[Vec<usize>],
    goes_on: &dyn Fn() -> bool,
) -> Vec<Equation> {
    let (units, stated) = (premises.unit_sums(), premises.rule_sums());
    let each_stated = || stated.iter().take_while(|_| goes_on());
    let less_units = |sum: &Equation| units.iter().rev().fold(sum.clone(), shortened_by);

    let areas = areas(&units, premises.side()).take_while(|_| goes_on());
    let leftovers = areas.map(|area| stated.iter().fold(area, shortened_by));
    let mut derived = leftovers.filter(|rest| is_short(rest, premises.side())).collect_vec();
    let known: HashSet<&Equation> = each_stated().collect();
    derived.extend(each_stated().map(less_units).filter(|rest| !known.contains(rest)));
    let long = each_stated().filter(|sum| is_long(sum, premises));
    let tight = tight_sums(long.take(MOST_LONG).collect(), &units, tiling);
    derived.extend(tight.iter().map(less_units));
    derived.into_iter().unique().collect()
}

/// The sums of runs of rows or columns, and of a few regions together. Taking from such an area the
/// rules' sums that lie mostly in it leaves a *leftover*: the few cells that stick in or out.
fn areas(units: &[Equation], side: usize) -> impl Iterator<Item = Equation> {
    let (lines, regions) = units[..units.len().min(3 * side)].split_at(2 * side);
    let runs =
        iproduct!(lines.chunks(side), 1..=side).flat_map(|(lines, length)| lines.windows(length));
    let groups =
        (1..=if side <= 9 { 4 } else { 2 }).flat_map(|count| regions.iter().combinations(count));
    runs.filter_map(sum_of).chain(groups.filter_map(sum_of))
}

fn is_short(leftover: &Equation, side: usize) -> bool {
    leftover.weights().len() <= MOST_CELLS.min(side - 1)
        && leftover.weights().values().all(|weight| weight.abs() <= 2)
}

fn is_long(sum: &Equation, premises: &Premises) -> bool {
    sum.weights().len() >= LONG
        && sum.weights().values().all(|&weight| weight == 1)
        && parts(sum, premises.units()).len() > 2
}

/// Long sums that cross the same regions compete for those regions' high values, or their low ones.
/// These are the combinations of the `long` sums that leave the least slack.
fn tight_sums(long: Vec<&Equation>, units: &[Equation], tiling: &[Vec<usize>]) -> Vec<Equation> {
    let side = tiling.len();
    let further_units = units.iter().skip(3 * side).take(if long.len() > 1 { 2 } else { 0 });
    let together = long.into_iter().chain(further_units).take(MOST_LONG).powerset();
    let slack = |sum: &Equation| {
        let (mut least, mut most): (i32, i32) = (0, 0);
        for region in tiling {
            let weights = region.iter().filter_map(|cell| sum.weights().get(cell)).sorted().rev();
            for (weight, rank) in weights.zip(0..) {
                (least, most) = (least + weight * (1 + rank), most + weight * (side as i32 - rank));
            }
        }
        (sum.total() - least).min(most - sum.total())
    };
    let sums = together.filter(|some| some.len() > 1).filter_map(sum_of);
    sums.filter(|sum| slack(sum) <= 2 * side as i32).k_smallest_by_key(MOST_TIGHT, slack).collect()
}

/// `None` if there are no equations.
fn sum_of<'a>(equations: impl IntoIterator<Item = &'a Equation>) -> Option<Equation> {
    let mut equations = equations.into_iter();
    let first = equations.next()?.clone();
    Some(equations.fold(first, |sum, equation| sum.plus(1, equation)))
}

/// Takes `other` from the equation if that cancels most of `other`'s terms.
fn shortened_by(equation: Equation, other: &Equation) -> Equation {
    let is_held = |&(cell, weight): &(&usize, &i32)| {
        equation.weights().get(cell).is_some_and(|own| own / weight >= 1)
    };
    if 2 * other.weights().iter().filter(is_held).count() > other.weights().len() {
        equation.plus(-1, other)
    } else {
        equation
    }
}
