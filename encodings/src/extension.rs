//! A formula that grows as its user asks about it. It serves satoku's oracle, and is no stable API.
//!
//! It starts with what the puzzle states. Each further clause either defines a new variable, or
//! states a sum that this crate has itself found to follow from the puzzle. So whatever is asked,
//! every solution of the puzzle still extends to a model.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use itertools::Itertools;

use crate::clauses::Clauses;
use crate::equation::Premises;
use crate::integer::Integer;
use crate::sums::{Span, sets_with};
use crate::{Formula, Interrupted, Literal, Placement, Variable};

/// The sets of digits of some cells are listed only if there are at most this many, of all totals.
const MOST_SETS: usize = 1000;

/// Some cells, whose values are added up, and the weight of that subtotal in a sum.
type Part = (Vec<usize>, i32);

/// A formula without derived sums, to which definitions and sums can be added.
pub struct Extension {
    formula: Formula,
    side: i32,
    premises: Premises,
    span: Option<Span>,
    highest_variable: Literal,
    /// A variable that is true. It stands for what the givens settle.
    truth: Literal,
    /// The variable for each list of literals of which one holds.
    disjunctions: HashMap<Vec<Literal>, Literal>,
    /// For some cells: each set of digits that they may hold, as its total and its literal.
    digit_sets: HashMap<Vec<usize>, Option<Vec<(i32, Literal)>>>,
    new_clauses: Vec<Vec<Literal>>,
}

/// A formula for one sum alone, with variables of its own.
pub struct LoneSum {
    /// For each part: its cells, its least subtotal, and a variable for each subtotal from that on.
    parts: Vec<(Vec<usize>, i32, Vec<Literal>)>,
}

impl LoneSum {
    /// The variable which says that the cells of a part add up to this.
    pub fn variable(&self, cells: &[usize], subtotal: i32) -> Option<Literal> {
        let (_, least, variables) = self.parts.iter().find(|part| part.0 == cells)?;
        variables.get(usize::try_from(subtotal.checked_sub(*least)?).ok()?).copied()
    }
}

impl Extension {
    /// Makes the first clauses, as [`Formula::for_each_clause_while`] does.
    pub fn new(
        formula: Formula,
        goes_on: impl Fn() -> bool,
        mut receive: impl FnMut(&[Literal]),
    ) -> Result<Self, Interrupted> {
        let mut clauses =
            Clauses::new(formula.placement_variables() as Literal, &goes_on, &mut receive);
        let premises = formula.encode_stated(&mut clauses);
        let truth = clauses.helpers(1)[0];
        clauses.add(&[truth]);
        let extension = Self {
            side: formula.puzzle().side() as i32,
            formula,
            premises,
            span: None,
            highest_variable: truth,
            truth,
            disjunctions: HashMap::new(),
            digit_sets: HashMap::new(),
            new_clauses: Vec::new(),
        };
        if clauses.is_interrupted() { Err(Interrupted) } else { Ok(extension) }
    }

    /// The clauses that were added since the last call.
    pub fn take_clauses(&mut self) -> Vec<Vec<Literal>> {
        std::mem::take(&mut self.new_clauses)
    }

    /// The literal which says that a cell holds a value. Outside the grid it is false.
    pub fn placed(&self, cell: usize, value: i32) -> Literal {
        let placement = u8::try_from(value).ok().map(|value| Placement { cell, value });
        match placement.and_then(|placement| self.formula.variable(placement)) {
            Some(Variable::Numbered(number)) => number,
            Some(Variable::Settled(true)) => self.truth,
            Some(Variable::Settled(false)) | None => -self.truth,
        }
    }

    /// A literal that holds exactly when one of these does.
    pub fn any(&mut self, mut literals: Vec<Literal>) -> Literal {
        literals.retain(|&literal| literal != -self.truth);
        literals.sort_unstable();
        match literals[..] {
            [] => return -self.truth,
            [only] => return only,
            _ if literals.contains(&self.truth) => return self.truth,
            _ => {}
        }
        *self.disjunctions.entry(literals).or_insert_with_key(|literals| {
            self.highest_variable += 1;
            let any = self.highest_variable;
            self.new_clauses.extend(literals.iter().map(|&literal| vec![-literal, any]));
            self.new_clauses.push([literals, &[-any][..]].concat());
            any
        })
    }

    /// The literal which says that one of the cells holds a value. If the cells differ, the formula
    /// also learns which sets of digits they may hold.
    pub fn holds(&mut self, cells: &[usize], value: i32, goes_on: &dyn Fn() -> bool) -> Literal {
        self.list_sets(cells, goes_on);
        self.presence(cells, value)
    }

    /// The literal which says that the cells add up to a total, if their sets can be listed.
    pub fn total(
        &mut self,
        cells: &[usize],
        total: i32,
        goes_on: &dyn Fn() -> bool,
    ) -> Option<Literal> {
        self.list_sets(cells, goes_on);
        let sets = self.digit_sets[cells].as_ref()?;
        Some(self.any(sets.iter().filter(|set| set.0 == total).map(|set| set.1).collect()))
    }

    /// If the puzzle fixes what these parts add up to, states what that says of one or two cells, or
    /// of the digits of cells that differ.
    pub fn add_sum(&mut self, parts: &[Part], goes_on: &dyn Fn() -> bool) -> Option<()> {
        let (terms, total) = self.fixed_sum(parts, goes_on)?;
        let ((one, p), (other, q)) = match terms[..] {
            [only] => (only, (only.0, 0)),
            [one, other] => (one, other),
            _ => {
                self.list_sets(&terms.iter().map(|&(cell, _)| cell).collect_vec(), goes_on);
                return Some(());
            }
        };
        for ((cell, p), (partner, q)) in [((one, p), (other, q)), ((other, q), (one, p))] {
            for a in 1..=self.side {
                let fitting = (1..=self.side).filter(|b| p * a + q * b == total);
                let partners = fitting.map(|b| self.placed(partner, b));
                self.new_clauses.push(partners.chain([-self.placed(cell, a)]).collect());
            }
        }
        Some(())
    }

    /// If the puzzle fixes what these parts add up to, makes the clauses of a formula for just that.
    pub fn lone_sum(
        &mut self,
        parts: &[Part],
        goes_on: &dyn Fn() -> bool,
        mut receive: impl FnMut(&[Literal]),
    ) -> Option<LoneSum> {
        let (_, total) = self.fixed_sum(parts, goes_on)?;
        let mut clauses = Clauses::new(0, goes_on, &mut receive);
        let mut writer = self.formula.writer(&mut clauses);
        let (mut lone, mut terms): (LoneSum, Vec<Integer>) =
            (LoneSum { parts: Vec::new() }, Vec::new());
        for (cells, weight) in parts.iter().filter(|(_, weight)| *weight != 0) {
            let subtotals = self.subtotals(cells);
            let variables = subtotals.clone().map(|_| writer.helper()).collect_vec();
            let integer =
                writer.integer_of(subtotals.clone().zip(variables.iter().copied()).collect());
            terms.push(integer.times(*weight));
            lone.parts.push((cells.clone(), *subtotals.start(), variables));
        }
        writer.add_up(&terms, total);
        Some(lone)
    }

    fn presence(&mut self, cells: &[usize], value: i32) -> Literal {
        self.any(cells.iter().map(|&cell| self.placed(cell, value)).collect())
    }

    fn subtotals(&self, cells: &[usize]) -> RangeInclusive<i32> {
        let count = cells.len() as i32;
        let apart = if self.premises.are_distinct(cells) { count * (count - 1) / 2 } else { 0 };
        count + apart..=count * self.side - apart
    }

    /// The parts' terms, cell by cell, and their total.
    fn fixed_sum(
        &mut self,
        parts: &[Part],
        goes_on: &dyn Fn() -> bool,
    ) -> Option<(Vec<(usize, i32)>, i32)> {
        let terms =
            parts.iter().flat_map(|(cells, weight)| cells.iter().map(|&cell| (cell, *weight)));
        let terms = terms.collect_vec();
        terms.iter().all(|&(cell, _)| cell < self.formula.puzzle().cells().len()).then_some(())?;
        let span = self.span.get_or_insert_with(|| Span::new(&self.premises, goes_on));
        span.total_of(&terms).map(|total| (terms, total))
    }

    /// States that cells which differ hold one of the sets of digits that have a possible total.
    fn list_sets(&mut self, cells: &[usize], goes_on: &dyn Fn() -> bool) {
        if self.digit_sets.contains_key(cells) {
            return;
        }
        let listed = self.possible_sets(cells, goes_on).map(|sets| {
            let held = (1..=self.side).map(|digit| self.presence(cells, digit)).collect_vec();
            let exactly = |set: Vec<i32>| {
                let differs = |(digit, &held): (i32, &Literal)| {
                    if set.contains(&digit) { -held } else { held }
                };
                (set.iter().sum(), -self.any((1..).zip(&held).map(differs).collect()))
            };
            let listed: Vec<(i32, Literal)> = sets.into_iter().map(exactly).collect();
            self.new_clauses.push(listed.iter().map(|set| set.1).collect());
            listed
        });
        self.digit_sets.insert(cells.into(), listed);
    }

    fn possible_sets(
        &mut self,
        cells: &[usize],
        goes_on: &dyn Fn() -> bool,
    ) -> Option<Vec<Vec<i32>>> {
        let are_in_the_grid = cells.iter().all(|&cell| cell < self.formula.puzzle().cells().len());
        (are_in_the_grid && self.premises.are_distinct(cells)).then_some(())?;
        let fixed = self.fixed_sum(&[(cells.into(), 1)], goes_on).map(|(_, total)| total..=total);
        let mut sets: Vec<Vec<i32>> = Vec::new();
        for total in fixed.unwrap_or_else(|| self.subtotals(cells)) {
            sets.extend(sets_with(cells.len(), self.side, total)?);
            (sets.len() <= MOST_SETS).then_some(())?;
        }
        Some(sets)
    }
}
