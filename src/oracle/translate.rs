//! An engine's words in the encoder's terms.

use satoku_encodings::{self as encodings, Formula, Literal, Placement, Variable};

use crate::grid::{Candidate, Constraint, Fact, Grid, Unit};

#[inline]
pub(super) fn placement(Candidate { cell, value }: Candidate) -> Placement {
    Placement { cell, value }
}

pub(super) fn struck(Placement { cell, value }: Placement) -> Fact {
    Fact::Struck(Candidate { cell, value })
}

#[inline]
pub(super) fn constraint(constraint: Constraint) -> encodings::Constraint {
    match constraint {
        Constraint::Cell(cell) => encodings::Constraint::Cell(cell),
        Constraint::Place(Unit::Row(row), value) => encodings::Constraint::Row(row, value),
        Constraint::Place(Unit::Column(column), value) => {
            encodings::Constraint::Column(column, value)
        }
        Constraint::Place(Unit::Block(block), value) => encodings::Constraint::Block(block, value),
    }
}

/// The placements of each constraint, or `None` if one lies outside the grid.
pub(super) fn members(
    formula: &Formula,
    constraints: &[Constraint],
) -> Option<Vec<Vec<Placement>>> {
    constraints.iter().map(|&each| formula.puzzle().members(constraint(each))).collect()
}

/// A placement's variable, unless the givens have settled it or it lies outside the grid.
#[inline]
pub(super) fn number(formula: &Formula, placement: Placement) -> Option<Literal> {
    match formula.variable(placement)? {
        Variable::Numbered(number) => Some(number),
        Variable::Settled(_) => None,
    }
}

/// The clause that one of the facts holds, or `None` if the givens already say so. A fact outside
/// the grid is left out, which only makes the clause harder to prove.
#[inline]
pub(super) fn clause(
    formula: &Formula,
    facts: impl IntoIterator<Item = Fact>,
) -> Option<Vec<Literal>> {
    let facts = facts.into_iter();
    let mut clause: Vec<Literal> = Vec::with_capacity(facts.size_hint().1.unwrap_or(0) + 1);
    for fact in facts {
        let (Fact::Placed(candidate) | Fact::Struck(candidate)) = fact;
        let is_placed = matches!(fact, Fact::Placed(_));
        match formula.variable(placement(candidate)) {
            Some(Variable::Numbered(number)) => {
                clause.push(if is_placed { number } else { -number })
            }
            Some(Variable::Settled(truth)) if truth == is_placed => return None,
            _ => {}
        }
    }
    Some(clause)
}

/// The clause that some filled cell of the grid holds another value.
pub(super) fn differs_from(formula: &Formula, grid: &Grid) -> Option<Vec<Literal>> {
    clause(formula, grid.filled().map(Fact::Struck))
}
