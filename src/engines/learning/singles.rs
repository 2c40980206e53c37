//! The shortest way to a proof for the commonest puzzle: one that naked singles fill.
//!
//! It needs no trail, and no walk back, since every placement is part of the proof.

use smallvec::SmallVec;

use crate::grid::{BLANK, Candidate, Claim, Constraint, Fact, Grid, Hint, Listener, ValueSet};

/// Proofs that hold for the empty grid are made up to this size.
pub(super) const LARGEST_SIDE: usize = 9;
const UNITS: usize = 3 * LARGEST_SIDE;
const CELLS: usize = LARGEST_SIDE * LARGEST_SIDE;

/// If naked singles lead from the givens to this solution, claims the clause that the givens allow no
/// other, and says so.
pub(super) fn claim_by_singles(puzzle: &Grid, solution: &Grid, claim: Listener<'_>) -> bool {
    let (units, all) = (puzzle.shape().units(), ValueSet::all(puzzle.shape().side()));
    let mut held: [ValueSet; UNITS] = [ValueSet::EMPTY; UNITS];
    // By unit and value: the cell that has it in the solution.
    let mut holders: [[u8; LARGEST_SIDE + 1]; UNITS] = Default::default();
    for Candidate { cell, value } in solution.filled() {
        for unit in units.around(cell) {
            holders[unit][usize::from(value)] = cell as u8;
            if puzzle.values()[cell] != BLANK {
                held[unit] |= ValueSet::only(value);
            }
        }
    }
    let mut open: SmallVec<[Candidate; CELLS]> =
        solution.filled().filter(|it| puzzle.values()[it.cell] == BLANK).collect();
    // Each single, and the values that its row and its column then held.
    let mut singles: SmallVec<[(Candidate, [ValueSet; 2]); CELLS]> = SmallVec::new();
    while !open.is_empty() {
        let before = open.len();
        open.retain(|&mut placed| {
            let around = units.around(placed.cell);
            let [row, column, block] = around.map(|unit| held[unit]);
            let is_single = all - (row | column | block) == ValueSet::only(placed.value);
            if is_single {
                singles.push((placed, [row, column]));
                around.into_iter().for_each(|unit| held[unit] |= ValueSet::only(placed.value));
            }
            !is_single
        });
        if open.len() == before {
            return false;
        }
    }

    let mut hints: Vec<Hint> = Vec::with_capacity(singles.len() * all.len() + 1);
    for (Candidate { cell, value: placed }, [row, column]) in singles {
        let around = units.around(cell);
        hints.extend((all - ValueSet::only(placed)).iter().map(|value| {
            let nth = usize::from(!row.contains(value)) << usize::from(!column.contains(value));
            let holder = holders[around[nth]][usize::from(value)].into();
            Hint::Rivals(Candidate { cell: holder, value }, Candidate { cell, value })
        }));
        hints.push(Hint::Needed(Constraint::Cell(cell)));
    }
    hints.push(Hint::Solution);
    let facts: Vec<Fact> = puzzle.filled().map(Fact::Struck).collect();
    claim(Claim::Solution(solution));
    claim(Claim::Clause { name: 0, facts: &facts, hints: &hints });
    true
}
