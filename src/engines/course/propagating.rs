//! Strategy 4: assign what is forced, strike what matching and chains rule out, then guess.
//!
//! Invariant: a cell's one remaining value strikes nothing until that cell is assigned, and so
//! counted. Matching and chains run only while no assignment is forced.

use std::cmp::Reverse;

use smallvec::{SmallVec, smallvec};

use super::chains::Chains;
use super::{Move, Policy};
use crate::budget::Budget;
use crate::deduce::{Board, Contradiction};
use crate::grid::{BLANK, Candidate, Grid, ValueSet};

#[derive(Clone)]
pub(super) struct Propagating {
    board: Board,
    is_assigned: Vec<bool>,
    /// Whether the latest move offered more than one choice.
    is_guessing: bool,
}

impl Propagating {
    pub fn new(puzzle: &Grid) -> Self {
        let mut board = Board::new(puzzle);
        puzzle.filled().for_each(|given| board.strike_from_peers(given.cell));
        let is_assigned = puzzle.values().iter().map(|&value| value != BLANK).collect();
        Self { board, is_assigned, is_guessing: false }
    }

    /// The next choices; none if the grid is full.
    fn choices(&mut self) -> Result<SmallVec<[Candidate; 4]>, Contradiction> {
        loop {
            let mut forced = self.last_values()?;
            if forced.is_empty() {
                forced = self.last_places()?;
            }
            if let Some(&best) = forced.iter().min_by_key(|&&forced| Reverse(self.pressure(forced)))
            {
                return Ok(smallvec![best]);
            }
            if !self.is_assigned.contains(&false) {
                return Ok(SmallVec::new());
            }
            if !self.board.strike_unmatchable(&mut None)? {
                let chains = Chains::new(&self.board);
                if !chains.strike_from(&mut self.board) {
                    return Ok(chains.best_branching());
                }
            }
        }
    }

    fn unassigned(&self) -> impl Iterator<Item = (usize, ValueSet)> {
        let cells = self.board.candidates().iter().copied().enumerate();
        cells.filter(|&(cell, _)| !self.is_assigned[cell])
    }

    /// The cells that are down to one candidate.
    fn last_values(&self) -> Result<Vec<Candidate>, Contradiction> {
        let tight = self.unassigned().filter(|(_, values)| values.len() <= 1);
        tight.map(|(cell, values)| sole_candidate(cell, values)).collect()
    }

    /// The cells that are a value's only place in a unit.
    fn last_places(&self) -> Result<Vec<Candidate>, Contradiction> {
        let (units, candidates) = (self.board.shape().units(), self.board.candidates());
        let mut lonely: Vec<ValueSet> = Vec::with_capacity(units.count());
        for cells in (0..units.count()).map(|unit| units.cells(unit)) {
            let (possible, once) =
                ValueSet::any_and_once(cells.iter().map(|&cell| candidates[cell]));
            if possible.len() < cells.len() {
                return Err(Contradiction);
            }
            lonely.push(once);
        }
        let needed = self.unassigned().map(|(cell, values)| {
            let [row, column, block] = units.around(cell).map(|unit| lonely[unit]);
            (cell, values & (row | column | block))
        });
        needed
            .filter(|(_, values)| !values.is_empty())
            .map(|(cell, values)| sole_candidate(cell, values))
            .collect()
    }

    /// Whether a peer has only this value left too, and how many peers have it at all. Taking the
    /// highest first ends a doomed branch after fewer assignments.
    fn pressure(&self, Candidate { cell, value }: Candidate) -> (bool, usize) {
        let peers =
            self.board.shape().units().peers(cell).map(|peer| self.board.candidates()[peer]);
        peers
            .filter(|values| values.contains(value))
            .fold((false, 0), |(clashes, rivals), values| {
                (clashes || values.len() == 1, rivals + 1)
            })
    }
}

fn sole_candidate(cell: usize, values: ValueSet) -> Result<Candidate, Contradiction> {
    Ok(Candidate { cell, value: values.single().ok_or(Contradiction)? })
}

/// Whether strategy 4's rules fill the grid. They come to the same end in any order, and this one,
/// which counts nothing, is three times as fast.
pub(super) fn is_deducible(puzzle: &Grid, budget: Budget<'_>) -> bool {
    let mut board = Board::new(puzzle);
    while budget.check().is_ok() && board.settle(&mut None).is_ok() {
        let is_full = board.open_candidates().next().is_none();
        if is_full || !Chains::new(&board).strike_from(&mut board) {
            return is_full;
        }
    }
    false
}

impl Policy for Propagating {
    /// The state before a guess. A forced assignment is taken back with the guess before it.
    type Undo = Option<Box<Self>>;

    const IS_SLOW: bool = true;

    fn next_move(&mut self) -> Option<Move> {
        let Ok(choices) = self.choices() else { return Some(Move::default()) };
        self.is_guessing = choices.len() > 1;
        (!choices.is_empty()).then_some(Move { choices, scans_values: false })
    }

    fn place(&mut self, candidate: Candidate) -> Self::Undo {
        let before = self.is_guessing.then(|| Box::new(self.clone()));
        self.is_assigned[candidate.cell] = true;
        self.board.place(candidate);
        self.board.strike_from_peers(candidate.cell);
        before
    }

    fn undo(&mut self, _: Candidate, before: Self::Undo) {
        if let Some(before) = before {
            *self = *before;
        }
    }
}
