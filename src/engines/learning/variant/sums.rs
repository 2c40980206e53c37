//! The best form for each equation: a restriction, a relation, sets of values, or subtotals.

use itertools::{Itertools, iproduct};

use super::derive::{MOST_CELLS, derived};
use super::model::{Choice, Model};
use crate::budget::{Meter, Stopped};
use crate::grid::{MAX_SIDE, ValueSet};
use crate::primitives::{Equation, Relation, combinations};

const LEAST_PART: usize = 3;
/// A subtotal is a further cell. Allowing `MOST_SUBTOTALS` of them, in grids up to this side, keeps the
/// variables of all cells within `Var::COUNT`.
const SUBTOTALS_UP_TO: usize = 16;
const MOST_SUBTOTALS: usize = 200;

impl Model {
    /// Adds the sums that follow, and keeps as equations only those that need a propagator.
    pub fn refine_sums(&mut self, meter: &Meter<'_>) -> Result<(), Stopped> {
        let derived = derived(self, meter)?;
        let stated = std::mem::take(&mut self.equations);
        let stated_count = stated.len();
        for (nth, equation) in stated.into_iter().chain(derived).enumerate() {
            meter.spend(self.side.pow(2) * equation.terms.len())?;
            let total = equation.total;
            self.outright.extend((equation.terms.len() <= 2).then(|| equation.clone()));
            match equation.terms[..] {
                [] => self.confine(&[0], |_| total == 0),
                [(cell, weight)] => self.confine(&[cell], |value| weight * value == total),
                [(one, p), (other, q)] => {
                    let may_match = !self.differ(one, other);
                    let allows = |a: i32, b: i32| p * a + q * b == total && (may_match || a != b);
                    let partners = Relation::partners(self.side, allows);
                    self.relations.push(Relation { cells: [one, other], partners })
                }
                _ if self.is_cage(&equation) => {
                    let (cells, total) = (equation.cells(), total.max(0) as usize);
                    let sets = combinations(total, cells.len(), 1..=self.side);
                    self.outright.extend((sets == Some(Vec::new())).then(|| equation.clone()));
                    self.choices.extend(sets.map(|sets| Choice {
                        cells,
                        sets,
                        subtotal: None,
                        is_implied: true,
                    }));
                    self.equations.push(equation);
                }
                _ if nth < stated_count || equation.terms.len() > MOST_CELLS => {
                    let over_parts = self.with_subtotals(equation, meter)?;
                    self.equations.push(over_parts);
                }
                _ => self.equations.push(equation),
            }
        }
        Ok(())
    }

    /// Replaces cells that differ by their subtotal, which then cannot be too high or too low.
    fn with_subtotals(
        &mut self,
        mut equation: Equation,
        meter: &Meter<'_>,
    ) -> Result<Equation, Stopped> {
        if self.side > SUBTOTALS_UP_TO {
            return Ok(equation);
        }
        loop {
            meter.spend(self.distinct.len() * self.side * equation.terms.len())?;
            let part = |(set, sign): (&Vec<usize>, i32)| {
                let within = equation
                    .terms
                    .iter()
                    .filter(|&&(cell, weight)| weight.signum() == sign && set.contains(&cell));
                (within.map(|&(cell, _)| cell).collect_vec(), sign)
            };
            let sets = self.distinct.iter().filter(|set| set.len() >= LEAST_PART);
            let parts =
                iproduct!(sets, [1, -1]).map(part).filter(|(cells, _)| cells.len() >= LEAST_PART);
            let largest = parts.max_by_key(|(cells, _)| cells.len());
            let Some((definition, sign)) =
                largest.and_then(|(cells, sign)| Some((self.subtotal(cells)?, sign)))
            else {
                return Ok(equation);
            };
            equation = equation.plus(-sign, &definition);
        }
    }

    /// The equation of some cells and a further one, whose value 1 stands for their least sum.
    fn subtotal(&mut self, cells: Vec<usize>) -> Option<Equation> {
        let (count, least) = (cells.len(), cells.len() * (cells.len() + 1) / 2);
        let definition = |subtotal: usize| Equation::of(&cells, &[subtotal], least as i32 - 1);
        let mut earlier = self.choices.iter().filter(|choice| choice.cells == cells);
        if let Some(subtotal) = earlier.find_map(|choice| choice.subtotal) {
            return Some(definition(subtotal));
        }
        let (subtotal, spread) = (self.allowed.len(), count * (self.side - count));
        let has_room = subtotal < self.side * self.side + MOST_SUBTOTALS;
        if spread >= MAX_SIDE || !has_room {
            return None;
        }
        let sets = (least..=least + spread).map(|sum| combinations(sum, count, 1..=self.side));
        let sets = sets.collect::<Option<Vec<_>>>()?.concat();
        self.allowed.push(ValueSet::all(spread + 1));
        let definition = definition(subtotal);
        self.equations.push(definition.clone());
        self.choices.push(Choice { cells, sets, subtotal: Some(subtotal), is_implied: true });
        Some(definition)
    }
}
