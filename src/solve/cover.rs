//! Finding few solutions that show between them every value that a cell can have.
//!
//! One search goes on throughout, and after each solution wants only the candidates that have not been
//! seen often enough. When it runs dry, the oracle confirms in one go that no further solution has any.

use std::collections::HashSet;

use itertools::{Itertools, iproduct};

use super::{Confirmation, Disagreement, Solver, defects};
use crate::budget::{Budget, Stopped};
use crate::engines::learning::Search;
use crate::grid::argument::{Premise, other_than};
use crate::grid::{Candidate, Fact, Grid};

/// Some solutions. If it is complete, each candidate is in as many as were asked for, or else in
/// all that it has.
pub(crate) struct Cover {
    pub solutions: Vec<Grid>,
    pub is_complete: bool,
    pub confirmation: Confirmation,
    tally: Tally,
}

/// How many of some solutions have each candidate.
#[derive(Clone)]
struct Tally {
    side: usize,
    counts: Vec<usize>,
}

impl Tally {
    fn index(&self, Candidate { cell, value }: Candidate) -> usize {
        cell * self.side + usize::from(value) - 1
    }

    fn add(&mut self, solution: &Grid) {
        for placed in solution.filled() {
            let index = self.index(placed);
            self.counts[index] += 1;
        }
    }

    fn below(&self, times: usize) -> impl Iterator<Item = Candidate> {
        let all = iproduct!(0..self.side * self.side, 1..=self.side as u8);
        all.map(|(cell, value)| Candidate { cell, value })
            .filter(move |&it| self.counts[self.index(it)] < times)
    }
}

impl Cover {
    /// How many of its solutions have a candidate.
    pub fn count_of(&self, candidate: Candidate) -> usize {
        self.tally.counts[self.tally.index(candidate)]
    }
}

impl Solver {
    /// Finds each candidate in this many different solutions, as far as it has them.
    pub(crate) fn cover(
        &self,
        puzzle: &Grid,
        times: usize,
        budget: Budget<'_>,
    ) -> Result<Cover, Disagreement> {
        let side = puzzle.shape().side();
        let tally = Tally { side, counts: vec![0; side.pow(3)] };
        let confirmation =
            if self.has_oracle { Confirmation::Unconfirmed } else { Confirmation::Off };
        let mut cover =
            Cover { solutions: Vec::new(), is_complete: false, confirmation, tally: tally.clone() };
        let mut ending: Result<(), Stopped> = Ok(());
        let mut met: HashSet<Grid> = HashSet::new();
        for solution in defects::solutions(steered(puzzle, tally, times, budget, &mut ending)) {
            if !met.insert(solution.clone()) {
                return Err(Disagreement::new(puzzle, "a solution was found twice"));
            }
            if self.confirm_solution(puzzle, &solution, budget)? == Confirmation::Unconfirmed {
                return Ok(cover);
            }
            cover.tally.add(&solution);
            cover.solutions.push(solution);
        }
        if ending.is_ok() {
            cover.is_complete = true;
            cover.confirmation = self.confirm_cover(puzzle, &cover, times, budget)?;
        }
        Ok(cover)
    }

    fn confirm_cover(
        &self,
        puzzle: &Grid,
        cover: &Cover,
        times: usize,
        budget: Budget<'_>,
    ) -> Result<Confirmation, Disagreement> {
        if cover.solutions.len() < 2 {
            return self.confirm_no_other(puzzle, &cover.solutions, budget);
        }
        let has_a_rare_one: Premise = cover.tally.below(times).map(Fact::Placed).collect();
        let could_count = |solution: &&Grid| solution.filled().any(|it| cover.count_of(it) < times);
        let is_new = cover.solutions.iter().filter(could_count).map(other_than);
        self.confirm_none(puzzle, &is_new.chain([has_a_rare_one]).collect_vec(), budget)
    }
}

/// Different solutions, each with a candidate that the tally has fewer `times`.
fn steered(
    puzzle: &Grid,
    mut tally: Tally,
    times: usize,
    budget: Budget<'_>,
    ending: &mut Result<(), Stopped>,
) -> impl Iterator<Item = Grid> {
    let (mut search, mut found) = (Search::new(puzzle, 0), 0);
    std::iter::from_fn(move || {
        let next = budget.check().and_then(|()| search.next_solution(budget));
        let solution = next.map_err(|stopped| *ending = Err(stopped)).ok()??;
        tally.add(&solution);
        found += 1;
        // Until then, even the cells that were settled before the search are wanted.
        if found >= times {
            search.want(tally.below(times));
        }
        Some(solution)
    })
}
