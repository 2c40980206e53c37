//! A variant's rules, as the search takes them.
//!
//! `model` gathers the primitives of all the rules. Most of those become groups, rivals and clauses,
//! some over helper variables. Sums and most automata become propagators.
//!
//! A puzzle may have thousands of long rules, so every loop over them reports to a `Meter`.

mod builder;
mod constraints;
mod derive;
mod glossary;
mod helpers;
mod model;
mod plain;
mod propagators;
mod states;
mod stretch;
mod sums;

use super::lists::Lists;
use super::literal::Lit;
use super::problem::Problem;
use crate::budget::{Meter, Stopped};
use crate::grid::{Candidate, Grid, ValueSet};
use crate::primitives::{Primitive, Propagator, Run};
use builder::Builder;
pub(super) use constraints::Constraints;
pub(super) use glossary::Glossary;
use model::Model;
pub(crate) use plain::plain_marks;
pub(super) use propagators::Propagators;
use stretch::Stretch;

/// Once the rivals and clauses take this many bytes, further relations become propagators. The unit
/// tests give them little room, so that small puzzles have relations of both forms.
const ROOM_FOR_RELATIONS: usize = if cfg!(test) { 1 << 10 } else { 320 << 20 };
/// An automaton along so many cells gets helper variables, if it has at most this many states at each. On a
/// shorter line its propagator does as well. The unit tests meet both forms on short lines.
const LONG_LINE: usize = if cfg!(test) { 4 } else { 20 };
const MOST_STATES: usize = 32;
/// The memory of a typical propagator, and of its entry in the list of each of its cells.
const BYTES_PER_PROPAGATOR: usize = 150;
const BYTES_PER_CELL_READ: usize = 32;

pub(super) struct Parts {
    pub problem: Problem,
    pub clauses: Lists<Lit>,
    pub propagators: Propagators,
    /// Roughly the memory that a search over these parts takes before it has learnt anything.
    pub bytes: usize,
}

impl Parts {
    /// `allowed` holds the values that the classic rules leave each cell. A `glossary` is told what
    /// each variable means.
    pub fn new(
        puzzle: &Grid,
        allowed: &[ValueSet],
        glossary: Option<&mut Glossary>,
        meter: &Meter<'_>,
    ) -> Result<Self, Stopped> {
        let side = puzzle.shape().side();
        let mut model = Model::new(puzzle, allowed, meter)?;
        model.refine_sums(meter)?;
        let mut builder = Builder::new(&model, glossary, meter)?;
        let mut further: Vec<Box<dyn Propagator>> = std::mem::take(&mut model.propagators);
        for relation in std::mem::take(&mut model.relations) {
            meter.spend(8 * side.pow(2))?;
            match builder.bytes() >= ROOM_FOR_RELATIONS {
                true => further.push(Box::new(relation)),
                false => builder.relate(&relation),
            }
        }
        for rule in std::mem::take(&mut model.stretches) {
            meter.spend(side.pow(4))?;
            if !Stretch::of(&rule).is_some_and(|stretch| builder.add_stretch(&stretch)) {
                further.extend(
                    Primitive::Stretch(rule).propagators(&model.allowed, &mut model.tables),
                );
            }
        }
        for (line, table) in std::mem::take(&mut model.automata) {
            meter.spend(line.len() * side.pow(3))?;
            let is_worth_it = line.len() >= LONG_LINE && builder.bytes() < ROOM_FOR_RELATIONS;
            let layers = is_worth_it.then(|| table.layers(MOST_STATES)).flatten();
            if !layers.is_some_and(|layers| builder.add_states(&line, &layers)) {
                let automaton = Primitive::Automaton(line, table);
                further.extend(automaton.propagators(&model.allowed, &mut model.tables));
            }
        }
        for choice in builder.add_choices(&model, meter)?.into_iter().filter(|it| !it.is_implied) {
            further.push(Box::new(Run { cells: choice.cells.clone(), runs: choice.sets.clone() }));
        }

        let Model { allowed, equations, mut tables, .. } = model;
        let mut propagators: Vec<Box<dyn Propagator>> = Vec::new();
        for equation in equations {
            meter.spend(8 * side * equation.terms.len())?;
            propagators.extend(Primitive::Sum(equation).propagators(&allowed, &mut tables));
        }
        propagators.extend(further);
        let cells_read: usize = propagators.iter().map(|each| each.cells().len()).sum();
        let cells = allowed.iter().enumerate();
        let candidates = cells
            .flat_map(|(cell, values)| values.iter().map(move |value| Candidate { cell, value }));
        Ok(Self {
            bytes: builder.bytes()
                + BYTES_PER_PROPAGATOR * propagators.len()
                + BYTES_PER_CELL_READ * cells_read,
            problem: Problem::planned(puzzle.shape(), candidates.collect(), builder.plan, meter)?,
            clauses: builder.clauses,
            propagators: Propagators::new(Constraints::new(propagators, builder.variables)),
        })
    }
}
