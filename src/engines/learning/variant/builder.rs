//! The variables of a variant's cells, and the constraints that need no helpers.

use itertools::{Itertools, iproduct};

use super::super::literal::{Lit, Var};
use super::super::plan::Plan;
use super::model::{Model, Relation};
use super::propagators::variable;
use crate::grid::ValueSet;

pub(super) struct Builder {
    pub side: usize,
    /// By cell: the variable of its lowest value, and the values that have one.
    pub variables: Vec<(Var, ValueSet)>,
    pub plan: Plan,
    pub clauses: Vec<Vec<Lit>>,
}

impl Builder {
    pub fn new(model: &Model) -> Self {
        let mut plan = Plan::default();
        let first_of = |&values: &ValueSet| {
            (plan.choice(values.len()).first().copied().unwrap_or_default(), values)
        };
        let variables = model.allowed.iter().map(first_of).collect();
        let mut builder = Self { side: model.side, variables, plan, clauses: Vec::new() };
        builder.keep_apart(model);
        model.relations.iter().for_each(|relation| builder.relate(relation));
        builder
    }

    pub fn var(&self, cell: usize, value: u8) -> Option<Var> {
        self.variables[cell].1.contains(value).then(|| variable(self.variables[cell], value))
    }

    /// The candidates for a value among some cells.
    pub fn places(&self, cells: &[usize], value: u8) -> Vec<Var> {
        cells.iter().filter_map(|&cell| self.var(cell, value)).collect()
    }

    /// If the premise is placed, so is one of the others.
    pub fn imply(&mut self, premise: Var, others: impl IntoIterator<Item = Var>) {
        self.clauses.push(others.into_iter().map(Var::placed).chain([premise.struck()]).collect());
    }

    /// A set of N cells has a group for each value. Other cells that differ have rivals alone.
    fn keep_apart(&mut self, model: &Model) {
        let cells = self.side * self.side;
        let mut is_grouped: Vec<bool> = vec![false; cells * cells];
        for set in model.full_sets() {
            if self.plan.has_room(0, self.side) {
                let groups =
                    (1..=self.side as u8).map(|value| self.places(set, value)).collect_vec();
                self.plan.groups.extend(groups);
                iproduct!(set, set).for_each(|(one, other)| is_grouped[one * cells + other] = true);
            }
        }
        for (one, other) in (0..cells).tuple_combinations() {
            if model.differ(one, other) && !is_grouped[one * cells + other] {
                let pairs = (1..=self.side as u8)
                    .filter_map(|value| self.var(one, value).zip(self.var(other, value)));
                self.plan.rivals.extend(pairs.collect_vec());
            }
        }
    }

    fn relate(&mut self, Relation { cells: [one, other], partners }: &Relation) {
        let allows = |a: u8, b: u8| partners[usize::from(a) - 1].contains(b);
        for (a, b) in iproduct!(self.variables[*one].1.iter(), self.variables[*other].1.iter()) {
            if !allows(a, b) {
                self.plan.rivals.extend(self.var(*one, a).zip(self.var(*other, b)));
            }
        }
        self.support(*one, *other, allows);
        self.support(*other, *one, |b, a| allows(a, b));
    }

    /// A value is struck once the other cell has none left that goes with it.
    fn support(&mut self, cell: usize, other: usize, allows: impl Fn(u8, u8) -> bool) {
        let (own, theirs) = (self.variables[cell], self.variables[other]);
        for value in own.1.iter() {
            let fitting = theirs.1.iter().filter(|&partner| allows(value, partner)).collect_vec();
            // Where just one does not, the other cell is then placed, and strikes it as a rival.
            if fitting.len() + 1 < theirs.1.len() {
                self.imply(
                    variable(own, value),
                    fitting.into_iter().map(|partner| variable(theirs, partner)),
                );
            }
        }
    }
}
