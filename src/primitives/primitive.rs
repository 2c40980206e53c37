//! The primitives, and the parts of a rule that they make up.

use std::sync::Arc;

use itertools::Itertools;

use super::automaton::Automaton;
use super::equation::Equation;
use super::lines::{StretchSum, Tables};
use super::machine::Table;
use super::propagator::Propagator;
use super::relation::Relation;
use super::run::Run;
use super::sum;
use crate::grid::ValueSet;

/// Something that a rule asks of a few cells.
pub(crate) enum Primitive {
    /// The values of these cells differ.
    Distinct(Vec<usize>),
    /// This cell has one of these values.
    Values(usize, ValueSet),
    Relation(Relation),
    Sum(Equation),
    /// These cells, which are also stated to differ, hold consecutive values.
    Run(Run),
    Stretch(StretchSum),
    /// An automaton accepts the values of these cells, in this order.
    Automaton(Vec<usize>, Arc<Table>),
    /// A large expression, or an `either`. It is known only by what it strikes.
    Other(Box<dyn Propagator>),
}

/// As much of a rule as a person thinks about at once: a whole thermometer, or two neighbours that must
/// not be consecutive.
pub(crate) struct Part {
    /// In the order in which a person would name them. A line that crosses itself has a cell twice.
    pub cells: Vec<usize>,
    pub primitives: Vec<Primitive>,
}

impl Primitive {
    /// On a line that crosses itself, a relation may be between a cell and itself.
    pub(super) fn of_relation(relation: Relation) -> Self {
        let suits_itself = |&value: &u8| relation.partners_of(value).contains(value);
        match relation.cells {
            [one, other] if one == other => Self::Values(
                one,
                ValueSet::all(relation.partners.len()).iter().filter(suits_itself).collect(),
            ),
            _ => Self::Relation(relation),
        }
    }

    /// If all of a sum's terms cancel out, it is true or false whatever its first `cell` holds.
    pub(super) fn of_sum(equation: Equation, cell: usize, side: usize) -> Self {
        match (&equation.terms[..], equation.total) {
            ([], 0) => Self::Values(cell, ValueSet::all(side)),
            ([], _) => Self::Values(cell, ValueSet::EMPTY),
            _ => Self::Sum(equation),
        }
    }

    pub fn cells(&self) -> Vec<usize> {
        match self {
            Self::Distinct(cells)
            | Self::Run(Run { cells, .. })
            | Self::Stretch(StretchSum::Sandwich(cells, _) | StretchSum::XSum(cells, _))
            | Self::Automaton(cells, _) => cells.clone(),
            Self::Values(cell, _) => vec![*cell],
            Self::Relation(relation) => relation.cells.into(),
            Self::Sum(equation) => equation.cells(),
            Self::Other(propagator) => propagator.cells().into(),
        }
    }

    /// The same demand without runs and stretches, for which only the engine has special means.
    pub fn simplified(self, tables: &mut Tables) -> Vec<Self> {
        match self {
            Self::Run(run) => run.relations().map(Self::Relation).collect(),
            Self::Stretch(stretch) => {
                let (line, table) = tables.stretch(stretch);
                vec![Self::Automaton(line, table)]
            }
            other => vec![other],
        }
    }

    /// Propagators that together enforce it, on cells that have at most the `allowed` values.
    pub fn propagators(
        self,
        allowed: &[ValueSet],
        tables: &mut Tables,
    ) -> Vec<Box<dyn Propagator>> {
        match self {
            Self::Distinct(cells) => {
                let partners = Relation::partners(tables.side(), |a, b| a != b);
                let pairs = cells.into_iter().tuple_combinations();
                pairs
                    .map(|(a, b)| {
                        Box::new(Relation { cells: [a, b], partners: partners.clone() }) as _
                    })
                    .collect()
            }
            Self::Values(cell, values) => vec![Box::new(Restriction { cell: [cell], values })],
            Self::Relation(relation) => vec![Box::new(relation)],
            Self::Sum(equation) => vec![sum::of(&equation, allowed)],
            Self::Run(run) => vec![Box::new(run)],
            Self::Stretch(stretch) => {
                let (line, table) = tables.stretch(stretch);
                vec![Automaton::reading(&line, table)]
            }
            Self::Automaton(cells, table) => vec![Automaton::reading(&cells, table)],
            Self::Other(propagator) => vec![propagator],
        }
    }
}

/// The propagator for [`Primitive::Values`].
struct Restriction {
    cell: [usize; 1],
    values: ValueSet,
}

impl Propagator for Restriction {
    fn cells(&self) -> &[usize] {
        &self.cell
    }

    fn work(&self) -> usize {
        1
    }

    fn narrow(&self, values: &[ValueSet], kept: &mut [ValueSet]) {
        kept[0] = values[0] & self.values;
    }

    fn blame(&self, _: &[ValueSet], struck: &mut [ValueSet]) {
        struck[0] = struck[0] & self.values;
    }
}
