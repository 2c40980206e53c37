//! What a variant's variables and sums mean, in the terms of an argument.

use itertools::Itertools;

use super::super::literal::{Lit, Var};
use super::model::{Choice, Model};
use super::stretch::Stretch;
use crate::grid::argument::{Assertion, Sum, Term};
use crate::grid::{Candidate, ValueSet};
use crate::primitives::Equation;

/// The variable which says that something is so, and the one which says that it is not.
#[derive(Clone, Copy)]
pub(super) struct Presence {
    pub held: Var,
    pub lacking: Var,
}

#[derive(Default)]
pub(in super::super) struct Glossary {
    pub terms: Vec<Term>,
    /// By variable. Each has a term of its own.
    of_var: Vec<Assertion>,
    /// By cell: the term of each value that it may take.
    of_cell: Vec<Vec<(u8, Assertion)>>,
    /// The sum of each of the first propagators.
    pub sums: Vec<Sum>,
    /// The sums that the model has turned into restrictions or relations, or has found impossible.
    pub outright: Vec<Sum>,
}

impl Glossary {
    pub fn assertion(&self, literal: Lit) -> Assertion {
        self.of_var[literal.var().index()] * if literal.is_placement() { 1 } else { -1 }
    }

    /// Defines the first variables, which are the values of the model's cells, and its sums.
    pub(super) fn define_cells(&mut self, model: &Model) {
        let cells_of = |cell: usize| match cell < model.side * model.side {
            true => vec![cell],
            false => {
                let subtotal = model.choices.iter().find(|it| it.subtotal == Some(cell));
                subtotal.expect("a further cell is a subtotal").cells.clone()
            }
        };
        for (cell, values) in model.allowed.iter().enumerate() {
            let cells = cells_of(cell);
            let least = (cells.len() * (cells.len() + 1) / 2) as i32;
            let term = |value: u8| match cells.len() {
                1 => Term::Placed(Candidate { cell, value }),
                _ => Term::Total(cells.clone(), least + i32::from(value) - 1),
            };
            let terms = values.iter().map(|value| (value, self.add(term(value)))).collect_vec();
            self.of_var.extend(terms.iter().map(|&(_, term)| term));
            self.of_cell.push(terms);
        }
        let sum = |it: &Equation| {
            it.terms.iter().map(|&(cell, weight)| (cells_of(cell), weight)).collect()
        };
        self.sums = model.equations.iter().map(sum).collect();
        self.outright = model.outright.iter().map(sum).collect();
    }

    pub(super) fn define_choice(
        &mut self,
        choice: &Choice,
        chosen: &[Var],
        presences: &[Presence],
    ) {
        let held = |value: u8| match choice.is_implied {
            true => Term::Holds(choice.cells.clone(), value),
            // A renban's own clauses list its runs, so the encoder need not look for its sets.
            false => {
                Term::Any(choice.cells.iter().filter_map(|&it| self.placed(it, value)).collect())
            }
        };
        let held = (1..=presences.len() as u8).map(held).collect();
        self.define_sets(held, &choice.sets, chosen, presences);
    }

    /// `inside` says for each place of the line whether the stretch covers it.
    pub(super) fn define_stretch(
        &mut self,
        Stretch { line, extents, sets }: &Stretch<'_>,
        (extent_vars, inside): (&[Var], &[Presence]),
        (chosen, presences): (&[Var], &[Presence]),
    ) {
        for (&var, extent) in extent_vars.iter().zip(extents) {
            let mut one_of = |&(cell, values): &(usize, ValueSet)| {
                self.add(Term::Any(values.iter().filter_map(|it| self.placed(cell, it)).collect()))
            };
            let demands = extent.demands.iter().map(&mut one_of).collect_vec();
            let term = self.all(demands);
            self.assign(var, term);
        }
        for (nth, &presence) in inside.iter().enumerate() {
            let covering =
                extent_vars.iter().zip(extents).filter(|(_, it)| it.cells.contains(&nth));
            let covering = covering.map(|(var, _)| self.assertion(var.placed())).collect();
            self.define_presence(presence, Term::Any(covering));
        }
        let mut held = |value: u8| {
            let mut stands_inside = |(&cell, inside): (&usize, &Presence)| {
                Some(
                    self.all(vec![self.placed(cell, value)?, self.assertion(inside.held.placed())]),
                )
            };
            Term::Any(line.iter().zip(inside).filter_map(&mut stands_inside).collect())
        };
        let held = (1..=presences.len() as u8).map(&mut held).collect();
        self.define_sets(held, sets, chosen, presences);
    }

    /// An automaton is always in its first state before it reads this cell.
    pub(super) fn define_start(&mut self, start: Var, cell: usize) {
        let term = self.add(Term::Any(self.of_cell[cell].iter().map(|&(_, term)| term).collect()));
        self.assign(start, term);
    }

    /// A state is reached if some transition to it is taken. Each is its source, its value and its target.
    pub(super) fn define_states(&mut self, states: &[Var], transitions: &[[Var; 3]]) {
        for &state in states {
            let mut is_taken = |[from, value, _]: &[Var; 3]| {
                self.all(vec![self.assertion(from.placed()), self.assertion(value.placed())])
            };
            let ways = transitions.iter().filter(|it| it[2] == state).map(&mut is_taken).collect();
            let term = self.add(Term::Any(ways));
            self.assign(state, term);
        }
    }

    /// A set is chosen if exactly its values are `held`.
    fn define_sets(
        &mut self,
        held: Vec<Term>,
        sets: &[ValueSet],
        chosen: &[Var],
        presences: &[Presence],
    ) {
        held.into_iter()
            .zip(presences)
            .for_each(|(held, &presence)| self.define_presence(presence, held));
        for (&var, set) in chosen.iter().zip(sets) {
            let as_in_set = |(value, presence): (u8, &Presence)| match set.contains(value) {
                true => self.assertion(presence.held.placed()),
                false => self.assertion(presence.held.struck()),
            };
            let term = self.all((1..).zip(presences).map(as_in_set).collect());
            self.assign(var, term);
        }
    }

    fn define_presence(&mut self, Presence { held, lacking }: Presence, term: Term) {
        let term = self.add(term);
        let opposite = self.add(Term::Any(vec![-term]));
        self.assign(held, term);
        self.assign(lacking, opposite);
    }

    fn placed(&self, cell: usize, value: u8) -> Option<Assertion> {
        self.of_cell[cell].iter().find(|(own, _)| *own == value).map(|&(_, term)| term)
    }

    fn all(&mut self, parts: Vec<Assertion>) -> Assertion {
        -self.add(Term::Any(parts.into_iter().map(|part| -part).collect()))
    }

    fn add(&mut self, term: Term) -> Assertion {
        self.terms.push(term);
        self.terms.len() as Assertion
    }

    fn assign(&mut self, var: Var, term: Assertion) {
        self.of_var.resize(self.of_var.len().max(var.index() + 1), 0);
        self.of_var[var.index()] = term;
    }
}
