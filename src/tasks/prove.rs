//! Proofs for a checker that is not ours.

use std::io::{self, Write};

use satoku_encodings::{Formula, Interrupted, Options, Size};

use crate::grid::Grid;
use crate::oracle::{self, Drat, Refutation, Ruling};
use crate::solve::{
    ALONE, Confirmation, Disagreement, Extent, SolveError, Solver, claim_by_learning, oracle_budget,
};

/// The formula that a proof refutes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ProofFormula {
    /// The whole formula, with a unit clause for each given.
    #[default]
    Whole,
    /// The smaller formula that leaves out what the givens settle. If that would hold the empty clause,
    /// the whole formula is written instead.
    Reduced,
}

/// The result of [`Solver::prove`].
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
    /// use satoku::{Proof, ProofFormula, Solver};
    ///
    /// let (puzzle, mut dimacs, mut drat) = ("11..............".parse()?, Vec::new(), Vec::new());
    /// let proof = Solver::new().prove(&puzzle, ProofFormula::Whole, &mut dimacs, &mut drat)??;
    /// assert_eq!(proof, Proof::NoSolution);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn prove(
        &self,
        puzzle: &Grid,
        formula: ProofFormula,
        dimacs: impl Write,
        drat: impl Write,
    ) -> io::Result<Result<Proof, SolveError>> {
        let mut options = Options::default();
        options.reduce = formula == ProofFormula::Reduced;
        match self.admitting(puzzle) {
            Ok(solver) => {
                Ok(solver.write_proof(puzzle, options, dimacs, drat)?.map_err(Into::into))
            }
            Err(refusal) => Ok(Err(refusal)),
        }
    }

    fn write_proof(
        &self,
        puzzle: &Grid,
        options: Options,
        dimacs: impl Write,
        drat: impl Write,
    ) -> io::Result<Result<Proof, Disagreement>> {
        let budget = self.budget();
        // The proof is itself the confirmation that there is no other solution.
        let count = match self.clone().with_oracle(false).list_within(puzzle, 2, budget) {
            Ok(count) => count,
            Err(disagreement) => return Ok(Err(disagreement)),
        };
        for solution in &count.solutions {
            match self.confirm_solution(puzzle, solution, budget) {
                Ok(Confirmation::Unconfirmed) => return Ok(Ok(Proof::OutOfTime)),
                Ok(_) => {}
                Err(disagreement) => return Ok(Err(disagreement)),
            }
        }
        let proof = match &count.solutions[..] {
            _ if count.extent == Extent::OutOfTime => return Ok(Ok(Proof::OutOfTime)),
            [] => Proof::NoSolution,
            [only] => Proof::Unique(Box::new(only.clone())),
            [first, second, ..] => {
                return Ok(Ok(Proof::Several(Box::new([first.clone(), second.clone()]))));
            }
        };
        let (known, goes_on) = (&count.solutions, || budget.check().is_ok());
        let Ok(formula) = formula_without(known, puzzle, options, goes_on) else {
            return Ok(Ok(Proof::OutOfTime));
        };
        let Ok(sizes) = formula.write_dimacs_while(goes_on, dimacs)? else {
            return Ok(Ok(Proof::OutOfTime));
        };
        let (size, budget): (Size, _) = (sizes.into_values().sum(), oracle_budget(budget));
        let refutation = Refutation::new(puzzle, known, budget);
        let mut drat = Drat::new(refutation, &formula, size.variables, drat);
        claim_by_learning((puzzle, known), &ALONE, budget, &mut |claim| drat.consider(claim));
        Ok(match drat.conclude()? {
            Ruling::Confirmed => Ok(proof),
            Ruling::OutOfTime => Ok(Proof::OutOfTime),
            Ruling::Disproved(_) => Err(Disagreement::missed_solution(puzzle)),
        })
    }
}

fn formula_without(
    known: &[Grid],
    puzzle: &Grid,
    options: Options,
    goes_on: impl Fn() -> bool,
) -> Result<Formula, Interrupted> {
    let formula = oracle::excluding(known, puzzle, options);
    let mut has_empty_clause = false;
    if options.reduce {
        formula.for_each_clause_while(goes_on, |clause| has_empty_clause |= clause.is_empty())?;
    }
    // Such a formula leaves a checker nothing to check, and crashes the DRAT checker `rate`.
    Ok(if has_empty_clause {
        oracle::excluding(known, puzzle, Options::default())
    } else {
        formula
    })
}
