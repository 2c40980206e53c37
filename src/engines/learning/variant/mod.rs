//! A variant's rules, as the search takes them.
//!
//! `model` says each rule in a few primitives. Most of those become groups, rivals and clauses,
//! some over helper variables. Sums and automata become propagators.

mod automaton;
mod builder;
mod combinations;
mod derive;
mod equation;
mod helpers;
mod lines;
mod model;
mod propagator;
mod propagators;
mod stretch;
mod sum;
mod sums;
mod totals;

use super::literal::Lit;
use super::problem::Problem;
use crate::grid::{Candidate, Grid, ValueSet};
use builder::Builder;
use model::Model;
use propagator::Propagator;
pub(super) use propagators::Propagators;

pub(super) struct Parts {
    pub problem: Problem,
    pub clauses: Vec<Vec<Lit>>,
    pub propagators: Propagators,
}

impl Parts {
    /// `allowed` holds the values that the classic rules leave each cell.
    pub fn new(puzzle: &Grid, allowed: &[ValueSet]) -> Self {
        let mut model = Model::new(puzzle, allowed);
        model.refine_sums();
        let mut builder = Builder::new(&model);
        for rule in std::mem::take(&mut model.stretches) {
            if !rule.listed().is_some_and(|stretch| builder.add_stretch(&stretch)) {
                model.automata.push(rule.automaton());
            }
        }
        builder.add_choices(&model);

        let Model { allowed, equations, automata, .. } = model;
        let sums = equations.iter().map(|equation| sum::of(equation, &allowed));
        let automata = automata.into_iter().map(|each| Box::new(each) as Box<dyn Propagator>);
        let cells = allowed.iter().enumerate();
        let candidates = cells
            .flat_map(|(cell, values)| values.iter().map(move |value| Candidate { cell, value }));
        Self {
            problem: Problem::planned(puzzle.shape(), candidates.collect(), builder.plan),
            clauses: builder.clauses,
            propagators: Propagators::new(sums.chain(automata).collect(), builder.variables),
        }
    }
}
