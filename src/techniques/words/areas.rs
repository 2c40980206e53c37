//! The rule of 45, in terms of innies and outies.
//!
//! An *innie* is a cell inside the area that no sum accounts for. An *outie* is a cell outside it that one of those
//! sums takes in.

use itertools::Itertools;

use super::{Voice, list};
use crate::grid::Kind;
use crate::techniques::demands::{Demand, Source, Test};

impl Voice<'_> {
    /// What the innies and outies of these units come to, and unless that was told before, why. `taken` has the
    /// demands whose sums are taken away.
    pub(super) fn area_premise(&self, demand: usize, units: &[usize], taken: &[usize]) -> String {
        let (layout, Demand { cells, test, .. }) = (self.marks.layout, self.demand(demand));
        let is_inside =
            |cell: &usize| units.iter().any(|&unit| layout.units.cells(unit).contains(cell));
        let (noun, is_one_kind) = match cells.iter().map(is_inside).all_equal_value() {
            Ok(true) => ("innie", true),
            Ok(false) => ("outie", true),
            Err(_) => ("innies and outie", false),
        };
        let (area, plural) = (self.units(units), if cells.len() == 1 { "" } else { "s" });
        let owner = if self.is_retold { format!(" of {area}") } else { String::new() };
        let outcome = match test {
            Test::Sum { weights, total } if is_one_kind && weights.iter().all(|&it| it == 1) => {
                let all = list(cells.iter().map(|&cell| self.filled(cell)), "and");
                let verb = if cells.len() == 1 { "is" } else { "add up to" };
                let named = if self.is_retold { format!(", {all},") } else { format!(" {all}") };
                format!("the {noun}{plural}{owner}{named} {verb} {total}")
            }
            _ => format!("for the {noun}{plural}{owner}, {}", self.equation(cells, test)),
        };
        if self.is_retold {
            return outcome;
        }
        let verb = if units.len() == 1 { "adds" } else { "add" };
        let total = units.len() * layout.side * (layout.side + 1) / 2;
        match self.cages_in_all(taken) {
            Some(cages) => format!("{area} {verb} up to {total} and {cages}, so {outcome}"),
            None => {
                let each = taken.iter().map(|&it| match self.demand(it).test {
                    Test::Sum { total: total @ 1.., .. } => {
                        format!("{} ({total})", self.origin(it))
                    }
                    _ => self.origin(it),
                });
                format!(
                    "{area} {verb} up to {total}. Take away {}, and {outcome}",
                    list(each.unique(), "and")
                )
            }
        }
    }

    /// As in "the cages at r1c1 and r2c2 to 40", if these demands are all cages.
    fn cages_in_all(&self, demands: &[usize]) -> Option<String> {
        let cage =
            |&index: &usize| match self.demand(index) {
                Demand {
                    cells, test: Test::Sum { total, .. }, source: Source::Rule(rule), ..
                } if self.rule(*rule).kind == Kind::Cage => Some((*cells.iter().min()?, *total)),
                _ => None,
            };
        let (mut firsts, totals): (Vec<usize>, Vec<i32>) =
            demands.iter().map(cage).collect::<Option<_>>()?;
        firsts.sort_unstable();
        let plural = if firsts.len() == 1 { "" } else { "s" };
        Some(format!(
            "the cage{plural} at {} to {}",
            self.cells(&firsts, "and"),
            totals.iter().sum::<i32>()
        ))
    }
}
