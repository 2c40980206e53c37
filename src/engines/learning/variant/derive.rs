//! Sums that follow from those of the rules and from whole units, whose sum is N(N+1)/2.
//!
//! Each is a linear combination of those, so a poor choice here costs only time.

use itertools::{Itertools, chain};

use super::model::Model;
use crate::budget::{Meter, Stopped};
use crate::primitives::Equation;

/// A longer sum seldom strikes enough to pay for itself.
pub(super) const MOST_CELLS: usize = 7;
/// Unless its cells differ and are all added, a sum must be shorter still.
const MOST_LOOSE_CELLS: usize = 4;
const MUCH_SHORTER: usize = 3;
/// A sum of `LONG` cells or more is long. `tight_sums` tries every combination of the first
/// `MOST_LONG` long sums, and keeps `MOST_TIGHT`.
const LONG: usize = 6;
const MOST_LONG: usize = 10;
const MOST_TIGHT: usize = 2;

/// The new sums, those with the fewest open cells first.
pub(super) fn derived(model: &Model, meter: &Meter<'_>) -> Result<Vec<Equation>, Stopped> {
    if model.equations.is_empty() || model.is_crowded() {
        return Ok(Vec::new());
    }
    let total = (model.side * (model.side + 1) / 2) as i32;
    let units = model.full_sets().map(|set| Equation::of(set, &[], total)).collect_vec();
    let terms: usize = chain!(&model.equations, &units).map(|sum| sum.terms.len()).sum();
    let known = Known { model, units };
    let mut found: Vec<Equation> = Vec::new();
    for attempt in chain!(known.leftovers(), known.shorter_rules(), known.tight_rests().map(Some)) {
        // Each attempt goes through all the known sums a few times.
        meter.spend(8 * terms)?;
        found.extend(attempt.map(Equation::normalised).filter(|equation| known.lacks(equation)));
    }
    Ok(found.into_iter().unique().sorted_by_key(|equation| known.open_cells(equation)).collect())
}

/// The sums to start from.
struct Known<'a> {
    model: &'a Model,
    /// Those of the rows, the columns, the regions, and then any other full sets.
    units: Vec<Equation>,
}

impl Known<'_> {
    /// For each area: what is left of it without the rules' sums, if that is short enough.
    fn leftovers(&self) -> impl Iterator<Item = Option<Equation>> {
        let areas = areas(&self.units, self.model.side).into_iter();
        let rests = areas.map(|area| self.shortened(&area, &self.model.equations));
        rests.map(|rest| self.is_short(&rest).then_some(rest))
    }

    /// For each of the rules' sums: what the other sums leave of it, if that is short or much shorter.
    fn shorter_rules(&self) -> impl Iterator<Item = Option<Equation>> {
        self.model.equations.iter().map(|stated| {
            let rest = self.shortened(stated, &[]);
            let saved = stated.terms.len().saturating_sub(rest.terms.len());
            let is_short = saved > 0 && self.is_short(&rest);
            (is_short || saved >= MUCH_SHORTER).then_some(rest)
        })
    }

    /// The tight sums, less whole units: regions first.
    fn tight_rests(&self) -> impl Iterator<Item = Equation> {
        let (side, units) = (self.model.side, &self.units);
        let sums = tight_sums(self.model, units.get(3 * side..).unwrap_or_default()).into_iter();
        sums.map(move |sum| sum.shortened_by(units.iter().skip(2 * side).chain(units), side * side))
    }

    /// Tries the `first` sums, and then all others in two rounds.
    fn shortened(&self, equation: &Equation, first: &[Equation]) -> Equation {
        let all = chain!(&self.model.equations, &self.units);
        let others = all.filter(|&other| other != equation);
        equation.shortened_by(chain!(first, others.clone(), others), self.model.side.pow(2))
    }

    fn is_short(&self, equation: &Equation) -> bool {
        match self.open_cells(equation) {
            ..=MOST_LOOSE_CELLS => true,
            count => count <= MOST_CELLS && self.model.is_cage(&equation.clone().normalised()),
        }
    }

    fn lacks(&self, equation: &Equation) -> bool {
        *equation != Equation::default()
            && !self.units.contains(equation)
            && !self.model.equations.contains(equation)
    }

    fn open_cells(&self, equation: &Equation) -> usize {
        equation.terms.iter().filter(|&&(cell, _)| self.model.allowed[cell].len() > 1).count()
    }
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
