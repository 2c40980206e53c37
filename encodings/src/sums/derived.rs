//! The sums that follow from whole units: killer solvers' "rule of 45".
//!
//! A unit's values add up to N(N+1)/2. Each equation here is made from those and from the rules'
//! own by [`Equation::plus`] alone, and so follows from them.

use itertools::{Itertools, iproduct};

use super::Equation;
use crate::writer::Writer;

/// Longer leftovers seldom strike anything.
const MOST_CELLS: usize = 8;
/// Sums of this many cells are tried together, up to so many of them.
const LONG: usize = 6;
const MOST_LONG: usize = 10;
const MOST_TIGHT: usize = 2;

impl Writer<'_, '_> {
    pub fn derive_sums(&mut self) {
        let stated = std::mem::take(&mut self.equations);
        if stated.is_empty() || !self.is_extended() {
            return;
        }
        let whole = |unit: &Vec<usize>| Equation::sum(unit, self.side * (self.side + 1) / 2);
        let units = self.units.iter().map(whole).collect_vec();
        let less_units = |sum: &Equation| units.iter().rev().fold(sum.clone(), shortened_by);

        let mut derived = self.leftovers(&units, &stated);
        derived.extend(stated.iter().map(less_units).filter(|rest| !stated.contains(rest)));
        derived.extend(self.tight_sums(&units, &stated).iter().map(less_units));
        for equation in derived.into_iter().unique() {
            self.state(&equation);
            if let [part] = &equation.parts(&self.units)[..]
                && part.weight.abs() == 1
            {
                self.list_sets(&part.cells, part.weight * equation.total);
            }
        }
    }

    /// Taking from some units the sums that lie mostly in them leaves the few cells that stick in
    /// or out.
    fn leftovers(&self, units: &[Equation], stated: &[Equation]) -> Vec<Equation> {
        let side = self.puzzle.side();
        let (lines, regions) = units[..units.len().min(3 * side)].split_at(2 * side);
        let runs = iproduct!(lines.chunks(side), 1..=side)
            .flat_map(|(lines, length)| lines.windows(length));
        let groups = (1..=if side <= 9 { 4 } else { 2 })
            .flat_map(|count| regions.iter().combinations(count));
        let areas = runs.map(sum_of).chain(groups.map(sum_of));
        let is_of_use = |rest: &Equation| {
            rest.weights.len() <= MOST_CELLS.min(side - 1)
                && rest.weights.values().all(|weight| weight.abs() <= 2)
        };
        areas.map(|area| stated.iter().fold(area, shortened_by)).filter(is_of_use).collect()
    }

    /// Long sums that cross the same regions can leave them little room for their values.
    fn tight_sums(&self, units: &[Equation], stated: &[Equation]) -> Vec<Equation> {
        let is_long = |sum: &&Equation| {
            sum.weights.len() >= LONG
                && sum.weights.values().all(|&weight| weight == 1)
                && sum.parts(&self.units).len() > 2
        };
        let long = stated.iter().filter(is_long).collect_vec();
        let further_units =
            units.iter().skip(3 * self.puzzle.side()).take(2).filter(|_| long.len() > 1);
        let together = long.iter().copied().chain(further_units).take(MOST_LONG).powerset();
        let [rows, _, regions] = self.puzzle.units();
        let room = |sum: &Equation| {
            let (mut least, mut most): (i32, i32) = (0, 0);
            for region in if regions.len() == rows.len() { &regions } else { &rows } {
                let weights = region.iter().filter_map(|cell| sum.weights.get(cell)).sorted().rev();
                for (weight, rank) in weights.zip(0..) {
                    (least, most) =
                        (least + weight * (1 + rank), most + weight * (self.side - rank));
                }
            }
            (sum.total - least).min(most - sum.total)
        };
        let sums = together
            .filter(|some| some.len() > 1)
            .map(sum_of)
            .filter(|sum| room(sum) <= 2 * self.side);
        sums.k_smallest_by_key(MOST_TIGHT, room).collect()
    }
}

fn sum_of<'a>(equations: impl IntoIterator<Item = &'a Equation>) -> Equation {
    equations.into_iter().fold(Equation::default(), |sum, equation| sum.plus(1, equation))
}

/// The equation less the other, if most of the other's terms are then used up.
fn shortened_by(equation: Equation, other: &Equation) -> Equation {
    let is_held = |&(cell, weight): &(&usize, &i32)| {
        equation.weights.get(cell).is_some_and(|own| own / weight >= 1)
    };
    if 2 * other.weights.iter().filter(is_held).count() > other.weights.len() {
        equation.plus(-1, other)
    } else {
        equation
    }
}
