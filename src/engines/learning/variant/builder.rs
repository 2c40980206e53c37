//! The variables of a variant's cells, and the constraints that need no helpers.

use itertools::{Itertools, iproduct};

use super::super::lists::Lists;
use super::super::literal::{Lit, Var};
use super::super::plan::Plan;
use super::constraints::variable;
use super::glossary::Glossary;
use super::model::Model;
use crate::budget::{Meter, Stopped};
use crate::grid::ValueSet;
use crate::primitives::Relation;

/// What the search keeps for a pair of rivals, for a clause, and for each literal of a clause.
const BYTES_PER_OPPOSITION: usize = 8;
const BYTES_PER_CLAUSE: usize = 40;
const BYTES_PER_LITERAL: usize = 4;

pub(super) struct Builder<'a> {
    pub glossary: Option<&'a mut Glossary>,
    pub side: usize,
    /// By cell: the variable of its lowest value, and the values that have one.
    pub variables: Vec<(Var, ValueSet)>,
    pub plan: Plan,
    pub clauses: Lists<Lit>,
}

impl<'a> Builder<'a> {
    /// A builder that has the model's cells, and the sets of them that differ.
    pub fn new(
        model: &Model,
        mut glossary: Option<&'a mut Glossary>,
        meter: &Meter<'_>,
    ) -> Result<Self, Stopped> {
        glossary.iter_mut().for_each(|glossary| glossary.define_cells(model));
        let mut plan = Plan::default();
        let first_of = |&values: &ValueSet| {
            (plan.choice(values.len()).first().copied().unwrap_or_default(), values)
        };
        let variables = model.allowed.iter().map(first_of).collect();
        let mut builder =
            Self { glossary, side: model.side, variables, plan, clauses: Lists::new() };
        builder.keep_apart(model, meter).map(|()| builder)
    }

    /// Roughly the memory that the rivals and clauses so far will take.
    pub fn bytes(&self) -> usize {
        BYTES_PER_OPPOSITION * self.plan.oppositions
            + BYTES_PER_CLAUSE * self.clauses.len()
            + BYTES_PER_LITERAL * self.clauses.item_count()
    }

    pub fn var(&self, cell: usize, value: u8) -> Option<Var> {
        self.variables[cell].1.contains(value).then(|| variable(self.variables[cell], value))
    }

    /// The candidates for a value among some cells.
    pub fn places(&self, cells: &[usize], value: u8) -> Vec<Var> {
        cells.iter().filter_map(|&cell| self.var(cell, value)).collect()
    }

    /// States that if the premise is placed, so is one of the others.
    pub fn imply(&mut self, premise: Var, others: impl IntoIterator<Item = Var>) {
        self.clauses.push(others.into_iter().map(Var::placed).chain([premise.struck()]));
    }

    /// States which cells differ. A set of N such cells holds each value once, so it gets a group for
    /// each value. In any other two, the candidates for one value become rivals.
    fn keep_apart(&mut self, model: &Model, meter: &Meter<'_>) -> Result<(), Stopped> {
        let cells = self.side * self.side;
        let mut is_grouped: Vec<bool> = vec![false; cells * cells];
        for set in model.full_sets() {
            meter.spend(8 * cells)?;
            if self.plan.has_room(0, self.side) {
                let groups =
                    (1..=self.side as u8).map(|value| self.places(set, value)).collect_vec();
                self.plan.groups.extend(groups);
                iproduct!(set, set).for_each(|(one, other)| is_grouped[one * cells + other] = true);
            }
        }
        for (one, other) in (0..cells).tuple_combinations() {
            if model.differ(one, other) && !is_grouped[one * cells + other] {
                meter.spend(BYTES_PER_OPPOSITION * self.side)?;
                let (own, theirs) = (self.variables[one], self.variables[other]);
                let shared = (own.1 & theirs.1).iter();
                self.plan.oppose(shared.map(|it| (variable(own, it), variable(theirs, it))));
            }
        }
        Ok(())
    }

    /// States a relation as rivals and clauses.
    pub fn relate(&mut self, relation @ Relation { cells: [one, other], .. }: &Relation) {
        let allows = |a: u8, b: u8| relation.partners_of(a).contains(b);
        let (own, theirs) = (self.variables[*one], self.variables[*other]);
        for a in own.1.iter() {
            let barred = (theirs.1 - relation.partners_of(a)).iter();
            self.plan.oppose(barred.map(|b| (variable(own, a), variable(theirs, b))));
        }
        self.support(*one, *other, allows);
        self.support(*other, *one, |b, a| allows(a, b));
    }

    /// A value is struck once the other cell has none left that goes with it.
    fn support(&mut self, cell: usize, other: usize, allows: impl Fn(u8, u8) -> bool) {
        let (own, theirs) = (self.variables[cell], self.variables[other]);
        for value in own.1.iter() {
            let fitting = theirs.1.iter().filter(|&partner| allows(value, partner)).collect_vec();
            // If only one partner does not fit, no clause is needed. Once the fitting ones are
            // struck, that partner is placed, and it strikes `value` as its rival.
            if fitting.len() + 1 < theirs.1.len() {
                self.imply(
                    variable(own, value),
                    fitting.into_iter().map(|partner| variable(theirs, partner)),
                );
            }
        }
    }
}
