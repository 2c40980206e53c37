//! Sums that follow from those of the rules and from whole units, whose sum is N(N+1)/2.
//!
//! Each is a linear combination of those, so a poor choice here costs only time.

use itertools::Itertools;

use super::equation::Equation;
use super::model::Model;

/// A longer sum seldom strikes enough to pay for itself.
pub(super) const MOST_CELLS: usize = 7;
/// Sums from this length on are tried together, up to so many of them.
const LONG: usize = 6;
const MOST_LONG: usize = 10;
const MOST_TIGHT: usize = 2;

pub(super) fn derived(model: &Model) -> Vec<Equation> {
    if model.equations.is_empty() {
        return Vec::new();
    }
    let side = model.side;
    let whole = |set: &Vec<usize>| Equation::of(set, &[], (side * (side + 1) / 2) as i32);
    let units = model.full_sets().map(whole).collect_vec();
    let shortened = |equation: &Equation, first: &[Equation]| {
        let others = model.equations.iter().chain(&units).filter(|&other| other != equation);
        equation.shortened_by(first.iter().chain(others.clone()).chain(others), side * side)
    };

    let open = |equation: &Equation| {
        equation.terms.iter().filter(|&&(cell, _)| model.allowed[cell].len() > 1).count()
    };
    let leftovers = areas(&units, side).into_iter().map(|area| shortened(&area, &model.equations));
    let mut found = leftovers.filter(|rest| open(rest) <= MOST_CELLS).collect_vec();
    for stated in &model.equations {
        let rest = shortened(stated, &[]);
        found.extend(
            (rest.terms.len() < stated.terms.len()
                && (open(&rest) <= MOST_CELLS || rest.terms.len() + 3 <= stated.terms.len()))
            .then_some(rest),
        );
    }
    found.extend(
        tight_sums(model, units.get(3 * side..).unwrap_or_default())
            .iter()
            .map(|sum| sum.shortened_by(units.iter().skip(2 * side).chain(&units), side * side)),
    );
    let is_new = |equation: &Equation| {
        *equation != Equation::default()
            && !units.contains(equation)
            && !model.equations.contains(equation)
    };
    found
        .into_iter()
        .map(Equation::normalised)
        .filter(is_new)
        .unique()
        .sorted_by_key(open)
        .collect()
}

/// The sums of runs of rows or columns, and of a few other units together. Less the rules' sums
/// that lie mostly inside, they leave the cells that stick in or out: the "rule of 45".
fn areas(units: &[Equation], side: usize) -> Vec<Equation> {
    let (lines, others) = units.split_at((2 * side).min(units.len()));
    let runs =
        lines.chunks(side).flat_map(|lines| (1..side).flat_map(|length| lines.windows(length)));
    let regions = &others[..others.len().min(side)];
    let together =
        (2..=if side <= 9 { 4 } else { 2 }).flat_map(|count| regions.iter().combinations(count));
    let runs = runs.map(|run| run.iter().sum());
    runs.chain(others.iter().cloned()).chain(together.map(|some| some.into_iter().sum())).collect()
}

/// Long sums that cross the same regions compete for their high values, or their low ones. These
/// are the combinations that leave the least slack.
fn tight_sums(model: &Model, diagonals: &[Equation]) -> Vec<Equation> {
    let is_long =
        |sum: &&Equation| sum.terms.len() >= LONG && sum.is_plain() && !model.is_cage(sum);
    let long = model.equations.iter().filter(is_long).collect_vec();
    if long.len() < 2 {
        return Vec::new();
    }
    let together = long.into_iter().chain(diagonals.iter().take(2)).take(MOST_LONG).powerset();
    let sums =
        together.filter(|some| some.len() > 1).map(|some| some.into_iter().sum::<Equation>());
    let with_slack = sums.map(|sum| (slack(&sum, model).min(slack(&sum.negated(), model)), sum));
    let tight = with_slack.filter(|(slack, _)| *slack <= 3 * model.side as i32);
    tight.k_smallest_by_key(MOST_TIGHT, |(slack, _)| *slack).map(|(_, sum)| sum).collect()
}

/// How far the terms could overshoot the total, given that each region's values differ.
fn slack(equation: &Equation, model: &Model) -> i32 {
    let key = |&(cell, weight): &(usize, i32)| (model.labels[cell], weight > 0, -weight.abs());
    let terms = equation.terms.iter().map(key).sorted_unstable().collect_vec();
    let greatest = |alike: &[(u32, bool, i32)]| -> i32 {
        let term = |(&(_, is_added, less_weight), rank): (&(u32, bool, i32), i32)| match is_added {
            true => -less_weight * (model.side as i32 - rank),
            false => less_weight * (1 + rank),
        };
        alike.iter().zip(0..).map(term).sum()
    };
    terms.chunk_by(|one, other| (one.0, one.1) == (other.0, other.1)).map(greatest).sum::<i32>()
        - equation.total
}
