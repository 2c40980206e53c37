//! The clause-learning engine, for any shape.
//!
//! It is a conflict-driven SAT solver that knows the puzzle. The exactly-one constraints are
//! implicit, and only learnt clauses are watched. Singles and matching run first, and the search
//! sees only the candidates that they leave open. A variant's rules join in through `variant`.

mod analyze;
mod argue;
mod cases;
mod claimant;
mod clauses;
mod decide;
mod ledger;
mod lists;
mod literal;
mod minimize;
mod phases;
mod plan;
mod problem;
mod propagate;
mod reduce;
mod schedule;
mod search;
mod trail;
mod variant;

use crate::budget::{Budget, Meter, Stopped};
use crate::deduce::{Board, Claims, Contradiction};
use crate::grid::{Candidate, Claim, Grid, Hint};
pub(crate) use argue::argue;
pub(crate) use cases::{claim_by_cases, suits_cases};
use problem::Problem;
pub(crate) use schedule::Pace;
use search::Cdcl;
use variant::Parts;
pub(crate) use variant::plain_marks;

/// A search that yields a puzzle's solutions one after another.
pub(crate) struct Search<'a>(Stage<'a>);

enum Stage<'a> {
    /// Deduction alone has filled the grid.
    Deduced(Grid),
    /// A variant whose model is yet to be built. That can take long, so it waits for a budget.
    Unbuilt {
        puzzle: Grid,
        board: Board,
        seed: u64,
    },
    Searching(Box<Cdcl<'a>>),
    Exhausted,
}

impl<'a> Search<'a> {
    /// Each `seed` searches in its own order, the same on every machine. Claims are about the
    /// classic rules and the pencil marks, so a search under further rules makes none.
    pub fn new(puzzle: &Grid, seed: u64, claims: Claims<'a>) -> Self {
        Self::paced(puzzle, seed, Pace::of_seed(seed), claims)
    }

    pub fn paced(puzzle: &Grid, seed: u64, pace: Pace, claims: Claims<'a>) -> Self {
        let has_rules = !puzzle.further_rules().is_empty();
        let (mut board, mut claims) = (Board::new(puzzle), claims.filter(|_| !has_rules));
        Self(match board.settle(&mut claims) {
            Err(Contradiction) => Stage::Exhausted,
            Ok(()) if has_rules => Stage::Unbuilt { puzzle: puzzle.clone(), board, seed },
            Ok(()) if board.open_candidates().next().is_none() => {
                let solution = board.settled();
                if let Some(claim) = claims {
                    claim(Claim::Solution(&solution));
                    claim(Claim::Contradiction(Hint::Solution));
                }
                Stage::Deduced(solution)
            }
            Ok(()) => {
                Stage::Searching(Box::new(Cdcl::new(Problem::new(&board), seed, pace, claims)))
            }
        })
    }

    /// A solution that has not been given yet. After [`Stopped`], the search can be resumed.
    pub fn next_solution(&mut self, budget: Budget<'_>) -> Result<Option<Grid>, Stopped> {
        if let Stage::Unbuilt { puzzle, board, seed } = &self.0 {
            let meter = Meter::new(budget);
            let parts = Parts::new(puzzle, board.candidates(), None, &meter)?;
            let pace = Pace::under_rules(puzzle.shape().side());
            self.0 =
                Stage::Searching(Box::new(Cdcl::of_variant(parts, *seed, pace, None, &meter)?));
        }
        if let Stage::Searching(cdcl) = &mut self.0 {
            return cdcl.next_solution(budget);
        }
        match std::mem::replace(&mut self.0, Stage::Exhausted) {
            Stage::Deduced(solution) => Ok(Some(solution)),
            _ => Ok(None),
        }
    }

    /// After a solution: looks only for further ones that have one of these candidates, and for as many
    /// of them at once as comes easily. Each call may want only what the one before it did.
    pub fn want(&mut self, candidates: impl Iterator<Item = Candidate>) {
        if let Stage::Searching(cdcl) = &mut self.0 {
            cdcl.want(candidates);
        }
    }

    /// Roughly the memory that a variant's model takes, in bytes. It is 0 until the model is built,
    /// and for a puzzle without further rules.
    pub fn model_bytes(&self) -> usize {
        match &self.0 {
            Stage::Searching(cdcl) => cdcl.model_bytes,
            _ => 0,
        }
    }
}

#[cfg(test)]
mod tests;
