//! A player's first pencil marks: what the filled cells rule out, with no step after that.

use itertools::{Itertools, iproduct};

use super::model::Model;
use crate::budget::{Budget, Meter, Stopped};
use crate::grid::{BLANK, Grid, ValueSet};
use crate::primitives::Propagator;

/// A value is struck if a filled cell that must differ has it, if it breaks a rule on its cell and one
/// filled cell, or if it is the last in a sum and does not make the total.
pub(crate) fn plain_marks(puzzle: &Grid, budget: Budget<'_>) -> Result<Vec<ValueSet>, Stopped> {
    let (values, all) = (puzzle.values(), ValueSet::all(puzzle.shape().side()));
    let allowed = (0..values.len()).map(|cell| puzzle.allowed(cell)).collect_vec();
    let model = Model::new(puzzle, &allowed, &Meter::new(budget))?;
    let mut marks = model.allowed.clone();
    let mut keep = |cell: usize, kept: ValueSet| {
        if values[cell] == BLANK {
            marks[cell] = marks[cell] & kept;
        }
    };
    for (given, cell) in iproduct!(puzzle.filled().collect_vec(), 0..values.len()) {
        keep(
            cell,
            if model.differ(given.cell, cell) { all - ValueSet::only(given.value) } else { all },
        );
    }
    for relation in
        model.relations.iter().filter(|it| it.cells.iter().any(|&cell| values[cell] != BLANK))
    {
        let mut kept = [all; 2];
        relation.narrow(&relation.cells.map(|cell| allowed[cell]), &mut kept);
        relation.cells.into_iter().zip(kept).for_each(|(cell, kept)| keep(cell, kept));
    }
    for equation in &model.equations {
        let filled: i32 =
            equation.terms.iter().map(|&(cell, weight)| weight * i32::from(values[cell])).sum();
        if let Ok(&(cell, weight)) =
            equation.terms.iter().filter(|term| values[term.0] == BLANK).exactly_one()
        {
            keep(cell, model.values(|value| filled + weight * value == equation.total));
        }
    }
    Ok(marks)
}
