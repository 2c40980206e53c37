//! Strategy 4: strike all that matching and chains rule out, assign what is forced, then guess.

use smallvec::{SmallVec, smallvec};

use super::chains::Chains;
use super::{Policy, Step};
use crate::deduce::{Board, Contradiction};
use crate::grid::{BLANK, Candidate, Grid};

pub(super) struct Propagating {
    board: Board,
    is_assigned: Vec<bool>,
    /// The guess to make once the forced cells are assigned; `None` until the board has settled.
    branching: Option<SmallVec<[Candidate; 4]>>,
}

impl Propagating {
    pub fn new(puzzle: &Grid) -> Self {
        let is_assigned = puzzle.values().iter().map(|&value| value != BLANK).collect();
        Self { board: Board::new(puzzle), is_assigned, branching: None }
    }

    fn settle(&mut self) -> Result<SmallVec<[Candidate; 4]>, Contradiction> {
        loop {
            self.board.settle(&mut None)?;
            let chains = Chains::new(&self.board);
            if !chains.strike_from(&mut self.board) {
                return Ok(chains.best_branching());
            }
        }
    }

    fn forced(&self) -> Option<Candidate> {
        let mut unassigned = (0..self.is_assigned.len()).filter(|&cell| !self.is_assigned[cell]);
        unassigned.find_map(|cell| {
            Some(Candidate { cell, value: self.board.candidates()[cell].single()? })
        })
    }
}

impl Policy for Propagating {
    /// The board before a guess. A forced assignment leaves the board as it is.
    type Undo = Option<Box<Board>>;

    const IS_SLOW: bool = true;

    fn step(&mut self) -> Option<Step> {
        if self.branching.is_none() {
            let Ok(branching) = self.settle() else { return Some(Step::default()) };
            self.branching = Some(branching);
        }
        let choices = match self.forced() {
            Some(forced) => smallvec![forced],
            None => self.branching.take().filter(|choices| !choices.is_empty())?,
        };
        Some(Step { choices, scans_values: false })
    }

    fn place(&mut self, candidate: Candidate) -> Self::Undo {
        self.is_assigned[candidate.cell] = true;
        let is_guess = self.board.candidates()[candidate.cell].len() > 1;
        let before = is_guess.then(|| Box::new(self.board.clone()));
        self.board.place(candidate);
        before
    }

    fn undo(&mut self, candidate: Candidate, before: Self::Undo) {
        self.is_assigned[candidate.cell] = false;
        if let Some(board) = before {
            self.board = *board;
            self.branching = None;
        }
    }
}
