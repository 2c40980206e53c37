//! The best primitive for an expression.
//!
//! It is first cut at each `and` that is not within another operator. Each piece then becomes the first of
//! these that suits it: a cell's values, a sum, distinct cells, a relation, a table, or a [`Condition`].

mod circuit;
mod condition;
mod span;
mod tabulate;

use std::cell::Cell;
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::equation::Equation;
use super::machine::{Machine, Table};
use super::primitive::Primitive;
use super::relation::Relation;
use crate::grid::{Binding, Expression, Operator, ValueSet, Variable};
use circuit::Circuit;
use condition::Condition;
use tabulate::tabulate;

/// A sum's running totals are bits, so its weights, times the side, may add up to no more than this.
const WIDEST_SUM: i64 = 4000;
/// The work that may go into the table for one piece, and into all those of a puzzle. A unit is one operand
/// of one gate, or some ten nanoseconds.
const WORK_PER_TABLE: usize = 1_000_000;
const WORK_PER_PUZZLE: usize = 30_000_000;
/// A piece is not tabulated if even this many states for each cell would be too much work.
const FEW_STATES: usize = 4;
/// A larger table propagates more slowly than its greater strength makes up for.
const MOST_TRANSITIONS: usize = 4000;

/// What a piece comes down to, whichever cells it is about.
#[derive(Clone)]
enum Form {
    Values(ValueSet),
    /// Its terms have inputs in place of cells.
    Sum(Equation),
    Distinct,
    Relation(Arc<[ValueSet]>),
    Table(Arc<Table>),
    Condition(Arc<Circuit>),
}

/// Finds the forms of a puzzle's expressions, each only once.
pub(super) struct Forms {
    side: usize,
    known: FxHashMap<Arc<Circuit>, Form>,
    work_left: usize,
}

impl Forms {
    pub fn new(side: usize) -> Self {
        Self { side, known: FxHashMap::default(), work_left: WORK_PER_PUZZLE }
    }

    /// Primitives which say that the expression is true at each of the bindings, each with its cells in the
    /// order in which the expression names them.
    pub fn primitives(
        &mut self,
        expression: &Expression,
        bindings: &[Binding],
    ) -> Vec<(Vec<usize>, Primitive)> {
        if let Expression::Apply(Operator::And, pieces, _) = expression {
            return pieces.iter().flat_map(|piece| self.primitives(piece, bindings)).collect();
        }
        let variables = expression.variables();
        let circuit = Arc::new(Circuit::new(expression, &variables));
        let form = self.known.get(&circuit).cloned().unwrap_or_else(|| {
            let form = self.form_of(expression, &variables, &circuit);
            self.known.insert(circuit, form.clone());
            form
        });
        let bound = |binding: &Binding| {
            // A piece without cells is true or false in any cell.
            let cells = variables
                .iter()
                .map(|&variable| binding.cell_of(variable))
                .pad_using(1, |_| 0)
                .collect_vec();
            (cells.clone(), self.on_cells(form.clone(), cells))
        };
        bindings.iter().map(bound).collect()
    }

    fn on_cells(&self, form: Form, cells: Vec<usize>) -> Primitive {
        match form {
            Form::Values(values) => Primitive::Values(cells[0], values),
            Form::Sum(Equation { terms, total }) => {
                let terms = terms.into_iter().map(|(input, weight)| (cells[input], weight));
                Primitive::of_sum(Equation::new(terms, total), cells[0], self.side)
            }
            Form::Distinct if cells.len() <= self.side && cells.iter().all_unique() => {
                Primitive::Distinct(cells)
            }
            Form::Distinct => Primitive::Values(cells[0], ValueSet::EMPTY),
            Form::Relation(partners) => {
                Primitive::of_relation(Relation { cells: [cells[0], cells[1]], partners })
            }
            Form::Table(table) => Primitive::Automaton(cells, table),
            Form::Condition(circuit) => Primitive::Other(Box::new(Condition { cells, circuit })),
        }
    }

    fn form_of(
        &mut self,
        expression: &Expression,
        variables: &[Variable],
        circuit: &Arc<Circuit>,
    ) -> Form {
        let (side, size) = (self.side, circuit.size());
        if circuit.inputs <= 1 {
            let fits = |&value: &u8| circuit.is_true_of(&[value.into()][..circuit.inputs]);
            return Form::Values(ValueSet::all(side).iter().filter(fits).collect());
        } else if let Some(equation) = sum_in(expression, variables, side) {
            return Form::Sum(equation);
        } else if says_all_differ(expression, variables) {
            return Form::Distinct;
        }
        let allowance = WORK_PER_TABLE.min(self.work_left) / size;
        let evaluations = Cell::new(allowance);
        let form = match circuit.inputs {
            2 if side * side <= allowance => {
                evaluations.set(allowance - side * side);
                let partners = Relation::partners(side, |a, b| circuit.is_true_of(&[a, b]));
                Some(if partners == Relation::partners(side, |a, b| a != b) {
                    Form::Distinct
                } else {
                    Form::Relation(partners)
                })
            }
            inputs if inputs * side * FEW_STATES <= allowance => {
                let table = tabulate(circuit, side, &evaluations).map(Arc::new);
                table.filter(|table| table.transition_count() <= MOST_TRANSITIONS).map(Form::Table)
            }
            _ => None,
        };
        self.work_left -= (allowance - evaluations.get()) * size;
        form.unwrap_or_else(|| Form::Condition(circuit.clone()))
    }
}

/// Whether it is `distinct(CELLS) == COUNT`, with as many as it has cells.
fn says_all_differ(expression: &Expression, variables: &[Variable]) -> bool {
    let Expression::Apply(Operator::Equal, sides, _) = expression else { return false };
    let counts_the_cells = |side: &Expression| matches!(side, Expression::Apply(Operator::Distinct, all, _) if all.iter().all(|it| matches!(it, Expression::Variable(_))));
    sides.iter().any(counts_the_cells)
        && sides.contains(&Expression::Number(variables.len() as i64))
}

/// The equation that an expression states, if its two sides are linear and its numbers small.
fn sum_in(expression: &Expression, variables: &[Variable], side: usize) -> Option<Equation> {
    let Expression::Apply(Operator::Equal, sides, _) = expression else { return None };
    let (mut weights, mut constant): (Vec<i64>, i64) = (vec![0; variables.len()], 0);
    let mut terms: Vec<(&Expression, i64)> = vec![(&sides[0], 1), (&sides[1], -1)];
    while let Some((term, weight)) = terms.pop() {
        match term {
            Expression::Number(number) => constant += weight * number,
            Expression::Variable(variable) => {
                weights[variables.iter().position(|it| it == variable)?] += weight
            }
            Expression::Apply(Operator::Add, all, _) => {
                terms.extend(all.iter().map(|term| (term, weight)))
            }
            Expression::Apply(Operator::Negate, only, _) => terms.push((&only[0], -weight)),
            Expression::Apply(Operator::Multiply, factors, _) => {
                let (numbers, others): (Vec<i64>, Vec<&Expression>) =
                    factors.iter().map(|factor| number_in(factor).ok_or(factor)).partition_result();
                let weight = weight * numbers.into_iter().product::<i64>();
                match others[..] {
                    [] => constant += weight,
                    [only] => terms.push((only, weight)),
                    _ => return None,
                }
            }
            _ => return None,
        }
    }
    let width = weights.iter().map(|weight| weight.abs()).sum::<i64>() * side as i64;
    (width.max(constant.abs()) <= WIDEST_SUM).then(|| {
        Equation::new(weights.into_iter().map(|weight| weight as i32).enumerate(), -constant as i32)
    })
}

fn number_in(expression: &Expression) -> Option<i64> {
    match expression {
        Expression::Number(number) => Some(*number),
        Expression::Apply(Operator::Negate, only, _) => Some(-number_in(&only[0])?),
        _ => None,
    }
}
