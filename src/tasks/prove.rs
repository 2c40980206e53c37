//! Proofs for a checker that is not ours.

use std::io::{self, Write};

use satoku_encodings::{Formula, Options};

use crate::grid::Grid;
use crate::oracle::{self, Ruling};
use crate::solve::{Disagreement, Extent, Solver, oracle_budget};

/// What [`Solver::prove`] came to.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Proof {
    /// The files prove that there is no solution.
    NoSolution,
    /// The files prove that there is no solution but this one.
    Unique(Box<Grid>),
    /// There is nothing to prove: here are two solutions.
    Several(Box<[Grid; 2]>),
    /// Time ran out, and the files are not complete.
    OutOfTime,
}

impl Solver {
    /// Writes a DIMACS formula and a text DRAT proof that the puzzle has no solution, or no
    /// second one.
    ///
    /// ```
    /// use satoku::{Proof, Solver};
    ///
    /// let (mut formula, mut drat) = (Vec::new(), Vec::new());
    /// let proof = Solver::new().prove(&"11..............".parse()?, &mut formula, &mut drat)??;
    /// assert_eq!(proof, Proof::NoSolution);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn prove(
        &self,
        puzzle: &Grid,
        dimacs: impl Write,
        drat: impl Write,
    ) -> io::Result<Result<Proof, Disagreement>> {
        let budget = self.budget();
        // The proof is itself the confirmation that there is no other solution.
        let count = match self.clone().with_oracle(false).list_within(puzzle, 2, budget) {
            Ok(count) => count,
            Err(disagreement) => return Ok(Err(disagreement)),
        };
        if let Some(disagreement) = count
            .solutions
            .iter()
            .find_map(|solution| self.confirm_solution(puzzle, solution).err())
        {
            return Ok(Err(disagreement));
        }
        let mut formula = Formula::new(puzzle.into(), Options::default())
            .expect("the defaults suit every puzzle");
        let proof = match &count.solutions[..] {
            _ if count.extent == Extent::OutOfTime => return Ok(Ok(Proof::OutOfTime)),
            [] => Proof::NoSolution,
            [only] => {
                formula.exclude(only.values()).expect("a solution is a full grid");
                Proof::Unique(Box::new(only.clone()))
            }
            [first, second, ..] => {
                return Ok(Ok(Proof::Several(Box::new([first.clone(), second.clone()]))));
            }
        };
        formula.write_dimacs(dimacs)?;
        Ok(match oracle::write_drat(&formula, puzzle, drat, oracle_budget(budget))? {
            Ruling::Confirmed => Ok(proof),
            Ruling::OutOfTime => Ok(Proof::OutOfTime),
            Ruling::Disproved(_) => Err(Disagreement::missed_solution(puzzle)),
        })
    }
}
