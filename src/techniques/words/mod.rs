//! A deduction in words that someone who does not know its technique can check on paper.

mod chains;
mod patterns;

use std::collections::BTreeMap;

use itertools::Itertools;

use super::layout::{Group, Mark};
use super::marks::Marks;
use super::pattern::Deduction;
use crate::grid::{Constraint, ValueSet};

/// Speaks of one grid, in its own symbols.
pub(crate) struct Voice<'a> {
    pub marks: &'a Marks,
    pub spell: &'a dyn Fn(u8) -> String,
}

impl Voice<'_> {
    pub fn explain(&self, deduction: &Deduction) -> String {
        format!("{} So {}.", self.pattern(deduction), self.conclusion(deduction))
    }

    fn conclusion(&self, deduction: &Deduction) -> String {
        if let Some(mark) = deduction.place {
            return self.is(mark);
        }
        let strikes = deduction.strikes.iter().map(|&mark| self.marks.layout.candidate(mark));
        let by_value = strikes.map(|struck| (struck.value, struck.cell)).into_group_map();
        let mut by_cells: BTreeMap<Vec<usize>, ValueSet> = BTreeMap::new();
        for (value, cells) in by_value {
            *by_cells.entry(cells).or_default() |= ValueSet::only(value);
        }
        let mut parts = by_cells.iter().map(|(cells, &values)| {
            format!("{} from {}", self.values(values, "and"), self.cells(cells, "and"))
        });
        format!("strike {}", parts.join("; "))
    }

    fn cell(&self, cell: usize) -> String {
        self.marks.layout.shape.cell_at(cell).to_string()
    }

    fn cells(&self, cells: &[usize], word: &str) -> String {
        list(cells.iter().map(|&cell| self.cell(cell)), word)
    }

    fn values(&self, values: ValueSet, word: &str) -> String {
        list(values.iter().map(self.spell), word)
    }

    fn unit(&self, unit: usize) -> String {
        self.marks.layout.units.name(unit).to_string()
    }

    /// A mark's cell and value.
    fn parts(&self, mark: Mark) -> (String, String) {
        let candidate = self.marks.layout.candidate(mark);
        (self.cell(candidate.cell), (self.spell)(candidate.value))
    }

    fn is(&self, mark: Mark) -> String {
        let (cell, value) = self.parts(mark);
        format!("{cell} is {value}")
    }

    /// The cell or the unit of a group.
    fn home(&self, group: Group) -> String {
        match self.marks.layout.constraint(group) {
            Constraint::Cell(cell) => self.cell(cell),
            Constraint::Place(unit, _) => unit.to_string(),
        }
    }
}

/// As in "a, b or c".
fn list(items: impl IntoIterator<Item = String>, word: &str) -> String {
    match items.into_iter().collect_vec().split_last() {
        Some((last, [])) => last.clone(),
        Some((last, rest)) => format!("{} {word} {last}", rest.join(", ")),
        None => String::new(),
    }
}
