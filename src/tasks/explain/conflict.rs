//! The givens that cannot stand together, and the single changes that would mend the puzzle.

use super::{Halt, Inquiry, Reason};
use crate::grid::{BLANK, Candidate, Cell, Grid};

/// Why a puzzle has no solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Conflict {
    /// Givens that have no solution even by themselves.
    pub givens: Vec<Cell>,
    /// Whether it is known that without any one of them the rest can be completed.
    pub is_minimal: bool,
    /// The reason, where it is simple.
    pub reason: Option<Reason>,
    /// The givens whose removal alone makes the whole puzzle solvable.
    pub repairs: Vec<Repair>,
}

/// A given that may be a typo.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Repair {
    /// The given.
    pub cell: Cell,
    /// The values that, in its place, leave exactly one solution.
    pub values: Vec<u8>,
}

impl Conflict {
    pub(super) fn of_all_givens(puzzle: &Grid) -> Self {
        let givens = puzzle.filled().map(|given| puzzle.shape().cell_at(given.cell)).collect();
        Self { givens, is_minimal: false, reason: Reason::find(puzzle), repairs: Vec::new() }
    }
}

impl Inquiry<'_> {
    /// Drops givens while the rest stay unsolvable: in large runs at first, one by one at last.
    pub(super) fn narrow(&self, puzzle: &Grid, conflict: &mut Conflict) -> Result<(), Halt> {
        let mut kept: Vec<Candidate> = puzzle.filled().collect();
        let mut try_keeping = |givens: &[Candidate]| {
            let mut part = Grid::empty(puzzle.shape());
            givens.iter().for_each(|given| part.set_at(given.cell, given.value));
            let is_conflict = !self.is_solvable(&part)?;
            if is_conflict {
                *conflict = Conflict::of_all_givens(&part);
            }
            Ok(is_conflict)
        };
        // A simple reason makes a better explanation than whichever conflict is met first.
        if let Some(reason) = Reason::find(puzzle) {
            let involved: Vec<Candidate> = kept
                .iter()
                .copied()
                .filter(|&given| reason.involves(given, puzzle.shape()))
                .collect();
            if try_keeping(&involved)? {
                kept = involved;
            }
        }
        let mut run = kept.len();
        while run > 1 {
            run = run.div_ceil(2);
            let mut start: usize = 0;
            while start < kept.len() {
                let rest = [&kept[..start], &kept[kept.len().min(start + run)..]].concat();
                if try_keeping(&rest)? {
                    kept = rest;
                } else {
                    start += run;
                }
            }
        }
        conflict.is_minimal = true;
        Ok(())
    }

    /// A given whose removal mends the puzzle is in every conflict, so only these need trying.
    pub(super) fn find_repairs(&self, puzzle: &Grid, conflict: &mut Conflict) -> Result<(), Halt> {
        let shape = puzzle.shape();
        for index in conflict.givens.iter().filter_map(|&cell| shape.index_of(cell)) {
            if !self.is_solvable(&puzzle.with(index, BLANK))? {
                continue;
            }
            let mut values: Vec<u8> = Vec::new();
            for value in 1..=shape.side() as u8 {
                let changed = puzzle.with(index, value);
                if changed.clash().is_none() && self.is_proper(&changed)? {
                    values.push(value);
                }
            }
            conflict.repairs.push(Repair { cell: shape.cell_at(index), values });
        }
        Ok(())
    }
}
