//! A deduction in words that someone who does not know its technique can check on paper.

mod alternating;
mod areas;
mod chains;
mod eureka;
mod lines;
mod named;
mod patterns;
mod rules;
mod ways;

use std::collections::BTreeMap;

use itertools::Itertools;

use super::layout::{Group, Home, Mark};
use super::marks::Marks;
use super::pattern::{Deduction, Pattern};
use crate::grid::ValueSet;

/// Speaks of one grid, in its own symbols.
pub(crate) struct Voice<'a> {
    pub marks: &'a Marks<'a>,
    pub spell: &'a dyn Fn(u8) -> String,
    /// Whether an earlier step has shown how this step's rule of 45 comes about.
    pub is_retold: bool,
}

impl Voice<'_> {
    pub fn explain(&self, deduction: &Deduction) -> String {
        let reason = self.pattern(deduction);
        let gap = if reason.contains('\n') { '\n' } else { ' ' };
        format!("{reason}{gap}So {}.", self.conclusion(deduction))
    }

    /// Where to look for it, with nothing about values.
    pub fn whereabouts(&self, deduction: &Deduction) -> String {
        if let Some(start) = deduction.start() {
            return format!("Start a chain from {}.", self.parts(start).0);
        }
        match &deduction.pattern {
            Pattern::Limit(demand) | Pattern::Claim(demand) => {
                format!("Look at {}.", self.origin(*demand))
            }
            pattern => format!("Look at {}.", self.homes(&pattern.bases(self.marks.layout))),
        }
    }

    fn conclusion(&self, deduction: &Deduction) -> String {
        let placed = deduction.place.map(|mark| self.is(mark));
        let struck =
            || self.what_is_left(deduction).unwrap_or_else(|| self.what_is_struck(deduction));
        placed.into_iter().chain((!deduction.strikes.is_empty()).then(struck)).join("; ")
    }

    fn what_is_struck(&self, deduction: &Deduction) -> String {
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

    /// For a limit: the values that it leaves, if those are as quickly said as those that it strikes.
    fn what_is_left(&self, deduction: &Deduction) -> Option<String> {
        let Pattern::Limit(_) = deduction.pattern else { return None };
        let strikes = deduction.strikes.iter().map(|&mark| self.marks.layout.candidate(mark));
        let mut by_values: Vec<(ValueSet, Vec<usize>)> = Vec::new();
        for (cell, struck) in &strikes.chunk_by(|struck| struck.cell) {
            let left = self.marks.values(cell) - struck.map(|it| it.value).collect();
            match by_values.iter_mut().find(|(values, _)| *values == left) {
                Some((_, cells)) => cells.push(cell),
                None => by_values.push((left, vec![cell])),
            }
        }
        let named = |values: ValueSet| if is_a_run(values) { 1 } else { values.len() };
        let count: usize =
            by_values.iter().map(|(values, cells)| named(*values) * cells.len()).sum();
        let mut parts = by_values.iter().map(|(values, cells)| {
            let verb = if cells.len() == 1 { "is" } else { "can only be" };
            format!("{} {verb} {}", self.cells(cells, "and"), self.range(*values))
        });
        let has_each = by_values.iter().all(|(values, _)| !values.is_empty());
        (has_each && count <= deduction.strikes.len()).then(|| parts.join("; "))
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

    /// As in "1, 2 or 4", or for a long run "2 to 7".
    fn range(&self, values: ValueSet) -> String {
        match values.iter().minmax().into_option() {
            Some((low, high)) if is_a_run(values) => {
                format!("{} to {}", (self.spell)(low), (self.spell)(high))
            }
            _ => self.values(values, "or"),
        }
    }

    fn unit(&self, unit: usize) -> String {
        self.marks.layout.units.name(unit).to_string()
    }

    /// As in "rows 2, 5 and 9", or "row 2 and block 3".
    fn units(&self, units: &[usize]) -> String {
        let names = units.iter().map(|&unit| self.unit(unit)).collect_vec();
        let numbered =
            names.iter().map(|name| name.split_once(' ').filter(|(kind, _)| *kind != "the"));
        match numbered.collect::<Option<(Vec<&str>, Vec<&str>)>>() {
            Some((kinds, numbers)) if kinds.len() > 1 && kinds.iter().all_equal() => {
                format!("{}s {}", kinds[0], list(numbers.into_iter().map(String::from), "and"))
            }
            _ => list(names, "and"),
        }
    }

    /// That one of these candidates is true, as in "r1c1 or r1c5 is 3", or "r1c1 is 3 or r4c1 is 5".
    fn either(&self, marks: &[Mark]) -> String {
        let (cells, values): (Vec<String>, Vec<String>) =
            marks.iter().map(|&it| self.parts(it)).unzip();
        if cells.iter().all_equal() {
            return format!("{} is {}", cells[0], list(values, "or"));
        }
        let by_value = values.iter().zip(cells).chunk_by(|(value, _)| *value);
        let each = by_value.into_iter().map(|(value, cells)| {
            format!("{} is {value}", list(cells.map(|(_, cell)| cell), "or"))
        });
        let joint = if values.iter().all_unique() && values.len() == 2 { " or " } else { ", or " };
        each.collect_vec().join(joint)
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

    /// The cells and the units of these groups, each once.
    fn homes(&self, groups: &[Group]) -> String {
        let unit = |&group: &Group| match self.marks.layout.home(group) {
            Home::Place(unit, _) => Some(unit),
            Home::Cell(_) => None,
        };
        match groups.iter().map(unit).unique().collect::<Option<Vec<usize>>>() {
            Some(units) => self.units(&units),
            None => list(groups.iter().map(|&group| self.home(group)).unique(), "and"),
        }
    }

    /// The cell or the unit of a group.
    fn home(&self, group: Group) -> String {
        match self.marks.layout.home(group) {
            Home::Cell(cell) => self.cell(cell),
            Home::Place(unit, _) => self.unit(unit),
        }
    }
}

/// Whether these are four or more consecutive values.
fn is_a_run(values: ValueSet) -> bool {
    values.len() >= 4 && values.iter().tuple_windows().all(|(one, next)| next == one + 1)
}

/// As in "a, b or c".
fn list(items: impl IntoIterator<Item = String>, word: &str) -> String {
    match items.into_iter().collect_vec().split_last() {
        Some((last, [])) => last.clone(),
        Some((last, rest)) => format!("{} {word} {last}", rest.join(", ")),
        None => String::new(),
    }
}

fn capitalised(text: &str) -> String {
    match text.split_once(' ') {
        // A cell's name keeps its small r.
        Some((first, _)) if first.contains(char::is_numeric) => text.into(),
        _ => text[..1].to_uppercase() + &text[1..],
    }
}
