//! Checking what an external SAT solver printed.

use std::io::BufRead;

use satoku_encodings::{Cnf, Decoded, DimacsReader, Formula, Model, ParseError, SolverOutput};

use crate::grid::{BLANK, Grid, RuleError};
use crate::solve::{Confirmation, Disagreement, Solver, Verdict};
use crate::tasks::judge::{Fault, Judgement};

/// An external solver's output, checked.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Decoding {
    /// The puzzle that the formula encodes.
    pub puzzle: Grid,
    /// What the solver says: [`Verdict::Unknown`] if it gave up. If the formula excludes
    /// solutions, [`Verdict::Unsolvable`] means that there is no other.
    pub verdict: Verdict,
    /// The oracle's word on it.
    pub confirmation: Confirmation,
    /// How many further models the solver printed, which were not decoded.
    pub further_models: usize,
}

/// Why a solver's output gives no verdict.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DecodeError {
    /// The formula's file is unreadable.
    #[error("{0}")]
    Formula(ParseError),
    /// The solver's output is unreadable, cut off or for another formula.
    #[error("{0}")]
    Output(ParseError),
    /// The solver finds no model, and that may be due to clauses that the puzzle does not have.
    #[error(
        "the clauses have been edited, so \"unsatisfiable\" cannot be checked: the puzzle itself has a solution"
    )]
    Edited,
    /// The solver's claim is false, for this reason.
    #[error("the solver's claim is wrong: {0}")]
    Wrong(String),
    /// The oracle contradicts an engine.
    #[error(transparent)]
    Disagreement(#[from] Disagreement),
    /// The formula states a rule that no puzzle of its shape can have.
    #[error("a rule in its comments is damaged: {0}")]
    Rule(#[from] RuleError),
}

impl Solver {
    /// Reads a DIMACS file from [`Formula::write_dimacs`] and a solver's output for it, and
    /// checks the solver's claim.
    ///
    /// ```
    /// use satoku::{Grid, Solver, Verdict};
    /// use satoku_encodings::{Formula, Options};
    ///
    /// let puzzle: Grid = "11..............".parse()?;
    /// let mut dimacs = Vec::new();
    /// Formula::new((&puzzle).into(), Options::default())?.write_dimacs(&mut dimacs)?;
    ///
    /// let decoding = Solver::new().decode(dimacs.as_slice(), &b"s UNSATISFIABLE\n"[..])?;
    /// assert_eq!(decoding.verdict, Verdict::Unsolvable);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn decode(
        &self,
        formula: impl BufRead,
        output: impl BufRead,
    ) -> Result<Decoding, DecodeError> {
        let reader = DimacsReader::new(formula).map_err(DecodeError::Formula)?;
        let formula: Formula = reader.formula().clone();
        let puzzle = Grid::of_puzzle(formula.puzzle())?;
        let excluded: Vec<&[u8]> = formula.excluded().collect();
        match SolverOutput::read(output, reader.variables()).map_err(DecodeError::Output)? {
            SolverOutput::Satisfiable(model) => {
                let decoded = reader.decode(&model).map_err(DecodeError::Formula)?;
                self.check_model(puzzle, &model, decoded, &excluded)
            }
            output => {
                let is_edited = reader.is_edited().map_err(DecodeError::Formula)?;
                match self.check_no_model(puzzle, &output, &excluded) {
                    Err(DecodeError::Wrong(_)) if is_edited => Err(DecodeError::Edited),
                    checked => checked,
                }
            }
        }
    }

    /// As [`decode`](Self::decode), for a formula from any encoder. A wrong claim may then be the
    /// formula's fault, which [`audit`](Self::audit) would find.
    pub fn decode_cnf(&self, cnf: &Cnf, output: impl BufRead) -> Result<Decoding, DecodeError> {
        let puzzle = Grid::of_puzzle(cnf.puzzle())?;
        let (stated, found) = cnf.header();
        let variables = stated.variables.max(found.variables);
        match SolverOutput::read(output, variables).map_err(DecodeError::Output)? {
            SolverOutput::Satisfiable(model) => {
                self.check_model(puzzle, &model, cnf.decode(&model), &[])
            }
            output => self.check_no_model(puzzle, &output, &[]),
        }
    }

    fn check_no_model(
        &self,
        puzzle: Grid,
        output: &SolverOutput,
        excluded: &[&[u8]],
    ) -> Result<Decoding, DecodeError> {
        let (verdict, judgement) = match output {
            SolverOutput::Unsatisfiable => {
                (Verdict::Unsolvable, self.judge_denial(&puzzle, excluded)?)
            }
            _ => (Verdict::Unknown, Judgement::Unknown),
        };
        Ok(Decoding {
            confirmation: self.confirmation_of(judgement)?,
            puzzle,
            verdict,
            further_models: 0,
        })
    }

    fn check_model(
        &self,
        puzzle: Grid,
        model: &Model,
        decoded: Decoded,
        excluded: &[&[u8]],
    ) -> Result<Decoding, DecodeError> {
        decoded.gap.map_or(Ok(()), |gap| Err(DecodeError::Output(gap)))?;
        let solution = Grid::encoded_by(&(&puzzle).into(), &decoded.cells);
        if let Some(index) = decoded.cells.iter().position(|&value| value == BLANK) {
            let cell = puzzle.shape().cell_at(index);
            return Err(DecodeError::Wrong(format!("its model gives {cell} no value, or several")));
        }
        let confirmation = self.confirmation_of(self.judge_solution(&puzzle, &solution)?)?;
        match decoded.false_clause {
            _ if excluded.contains(&solution.values()) => {
                Err(DecodeError::Wrong("its model is the excluded solution".into()))
            }
            Some(number) => {
                Err(DecodeError::Wrong(format!("its model makes clause {number} false")))
            }
            None => Ok(Decoding {
                puzzle,
                verdict: Verdict::Solved(solution),
                confirmation,
                further_models: model.followers(),
            }),
        }
    }

    fn confirmation_of(&self, judgement: Judgement) -> Result<Confirmation, DecodeError> {
        let wrong = |reason: String| Err(DecodeError::Wrong(reason));
        match judgement {
            Judgement::Right if self.has_oracle() => Ok(Confirmation::Confirmed),
            Judgement::Right => Ok(Confirmation::Off),
            Judgement::Unknown => Ok(Confirmation::Unconfirmed),
            Judgement::Wrong(Fault::Solvable(solution)) => {
                wrong(format!("the puzzle has a solution, the grid {solution}"))
            }

            Judgement::Wrong(fault) => {
                wrong(format!("in its model {fault}; is it from another formula?"))
            }
        }
    }
}
