//! The clause-learning engine, for any shape.
//!
//! It is a conflict-driven SAT solver that knows the puzzle. The exactly-one constraints are
//! implicit, and only learnt clauses are watched. Singles and matching run first, and the search
//! sees only the candidates that they leave open. A variant's rules join in through `variant`.

mod analyze;
mod cases;
mod claimant;
mod clauses;
mod decide;
mod exchange;
mod lists;
mod literal;
mod minimize;
mod phases;
mod plan;
mod problem;
mod proof;
mod propagate;
mod reduce;
mod schedule;
mod search;
mod singles;
mod trail;
mod variant;

use std::sync::Arc;

use crate::budget::{Budget, Meter, Stopped};
use crate::deduce::{Board, Contradiction};
use crate::grid::argument::Premise;
use crate::grid::{Candidate, Fact, Grid};
pub(crate) use cases::{claim_by_cases, suits_cases};
use exchange::Seat;
use problem::Problem;
pub(crate) use proof::{Arguer, Record, claim_deductions};
pub(crate) use schedule::Pace;
use search::Cdcl;
pub(crate) use variant::plain_marks;
use variant::{Glossary, Parts};

/// A search that yields a puzzle's solutions one after another.
pub(crate) struct Search {
    stage: Stage,
    /// What the variables of a variant's recorded search mean.
    glossary: Option<Arc<Glossary>>,
    /// Its place among the searches that help each other, while there are any.
    seat: Option<Seat>,
}

enum Stage {
    /// Deduction alone has filled the grid.
    Deduced(Grid),
    /// A variant whose model is yet to be built. That can take long, so it waits for a budget.
    Unbuilt {
        puzzle: Grid,
        board: Board,
        seed: u64,
        /// `Some` if the search is to be recorded.
        premises: Option<Vec<Premise>>,
    },
    Searching(Box<Cdcl>),
    Exhausted,
}

impl Search {
    /// Each `seed` searches in its own order, the same on every machine.
    pub fn new(puzzle: &Grid, seed: u64) -> Self {
        Self::start(puzzle, !puzzle.further_rules().is_empty(), (seed, Pace::of_seed(seed)), None)
    }

    /// A search that keeps a record for the oracle. Under further rules the record is told as an
    /// argument, and they set the pace. Otherwise it is told as claims.
    pub fn recorded(puzzle: &Grid, pace: Pace) -> Self {
        Self::start(puzzle, !puzzle.further_rules().is_empty(), (0, pace), Some(&[]))
    }

    /// A search for solutions that meet all the premises, whose record is told as an argument.
    pub fn assuming(puzzle: &Grid, premises: &[Premise]) -> Self {
        Self::start(puzzle, true, (0, Pace::REFUTING), Some(premises))
    }

    fn start(
        puzzle: &Grid,
        needs_model: bool,
        (seed, pace): (u64, Pace),
        premises: Option<&[Premise]>,
    ) -> Self {
        let mut board = Board::new(puzzle);
        let stage = match board.settle(&mut None) {
            Err(Contradiction) => Stage::Exhausted,
            Ok(()) if needs_model => {
                let premises = premises.map(<[Premise]>::to_vec);
                Stage::Unbuilt { puzzle: puzzle.clone(), board, seed, premises }
            }
            Ok(()) if board.open_candidates().next().is_none() => Stage::Deduced(board.settled()),
            Ok(()) => {
                let cdcl = Cdcl::new(Problem::new(&board), seed, pace, premises.is_some());
                Stage::Searching(Box::new(cdcl))
            }
        };
        Self { stage, glossary: None, seat: None }
    }

    /// Builds a variant's model, unless that has been done.
    pub fn build(&mut self, budget: Budget<'_>) -> Result<(), Stopped> {
        let Stage::Unbuilt { puzzle, board, seed, premises } = &self.stage else { return Ok(()) };
        let (meter, mut glossary) =
            (Meter::new(budget), premises.as_ref().map(|_| Glossary::default()));
        let parts = Parts::new(puzzle, board.candidates(), glossary.as_mut(), &meter)?;
        let pace = Pace::under_rules(puzzle.shape().side());
        let mut cdcl = Cdcl::of_variant(parts, (*seed, pace), premises.is_some(), &meter)?;
        let premises = premises.as_deref().unwrap_or_default();
        cdcl.assume(premises);
        let placed =
            |fact: &Fact| if let Fact::Placed(candidate) = *fact { Some(candidate) } else { None };
        // A premise that lists candidates is refuted fastest by trying them one by one.
        if let Some(wanted) =
            premises.iter().find_map(|it| it.iter().map(placed).collect::<Option<Vec<_>>>())
        {
            cdcl.want(wanted.into_iter());
        }
        (self.stage, self.glossary) = (Stage::Searching(Box::new(cdcl)), glossary.map(Arc::new));
        Ok(())
    }

    /// A solution that has not been given yet. After [`Stopped`], the search can be resumed. A recorded
    /// search also stops when its [record is full](Self::is_record_full).
    pub fn next_solution(&mut self, budget: Budget<'_>) -> Result<Option<Grid>, Stopped> {
        self.build(budget)?;
        if let Stage::Searching(cdcl) = &mut self.stage {
            return cdcl.next_solution(budget, self.seat.as_ref());
        }
        match std::mem::replace(&mut self.stage, Stage::Exhausted) {
            Stage::Deduced(solution) => Ok(Some(solution)),
            _ => Ok(None),
        }
    }

    /// After a solution: looks only for further ones that have one of these candidates, and for as many
    /// of them at once as comes easily. Each call may want only what the one before it did.
    pub fn want(&mut self, candidates: impl Iterator<Item = Candidate>) {
        if let Stage::Searching(cdcl) = &mut self.stage {
            cdcl.want(candidates);
        }
    }

    /// Roughly the memory that a variant's model takes, in bytes. It is 0 until the model is built,
    /// and for a puzzle without further rules.
    pub fn model_bytes(&self) -> usize {
        self.cdcl().map_or(0, |cdcl| cdcl.model_bytes)
    }

    pub fn conflicts(&self) -> u64 {
        self.cdcl().map_or(0, |cdcl| cdcl.conflicts)
    }

    fn cdcl(&self) -> Option<&Cdcl> {
        if let Stage::Searching(cdcl) = &self.stage { Some(cdcl) } else { None }
    }
}

/// Searching side by side.
impl Search {
    /// The `nth` search, from 1, to help this one, if this has begun. They exchange short clauses and
    /// keep one record, until each has come to an outcome or stopped. Then all but one must be dropped:
    /// what one goes on to learn holds only once its own solution is known.
    pub fn helper(&mut self, nth: u64) -> Option<Self> {
        let stage = Stage::Searching(Box::new(self.cdcl()?.helper(nth)));
        let seat = self.seat.get_or_insert_with(Seat::first).another();
        Some(Self { stage, glossary: None, seat: Some(seat) })
    }

    /// Goes on alone: from where the `winner` is, if a helper came to an outcome first.
    pub fn dismiss_helpers(&mut self, winner: Option<Self>) {
        self.seat = None;
        if let (Stage::Searching(own), Some(Stage::Searching(winner))) =
            (&mut self.stage, winner.map(|winner| winner.stage))
        {
            own.yield_to(*winner);
        }
    }
}

/// The record.
impl Search {
    /// Whether the record must be taken or abandoned before the search can go on.
    pub fn is_record_full(&self) -> bool {
        self.cdcl().and_then(|cdcl| cdcl.scribe.as_ref()).is_some_and(|scribe| scribe.is_full())
    }

    pub fn abandon_record(&mut self) {
        if let Stage::Searching(cdcl) = &mut self.stage {
            cdcl.scribe = None;
        }
    }

    /// Whether the search has had to begin, and its record is kept.
    pub fn has_record(&self) -> bool {
        self.cdcl().is_some_and(|cdcl| cdcl.scribe.is_some())
    }

    /// The record since the last call, unless there is none or the budget runs out.
    pub fn take_record(&mut self, budget: Budget<'_>) -> Option<Record> {
        let Stage::Searching(cdcl) = &mut self.stage else { return None };
        cdcl.take_record(&Meter::new(budget))
    }

    /// What tells the record as an argument, once a variant's model is built.
    pub fn arguer(&self) -> Option<Arguer> {
        self.glossary.clone().map(Arguer::new)
    }

    /// Hands the other searches a clause, and records it as learnt, though nothing proves it.
    #[cfg(test)]
    pub fn share_unproved(&mut self, facts: &[Fact]) {
        if let (Stage::Searching(cdcl), Some(seat)) = (&mut self.stage, &self.seat) {
            cdcl.share_unproved(facts, seat);
        }
    }
}

#[cfg(test)]
mod tests;
