//! Two solutions, and givens that would leave only the first.

use std::time::Duration;

use super::{Halt, Inquiry};
use crate::grid::{BLANK, Candidate, Cell, Grid};

/// A large grid with few givens needs hundreds more, and choosing each with care could take hours.
const TIME_TO_CHOOSE: Duration = Duration::from_secs(5);

/// A puzzle with several solutions.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ambiguity {
    /// Two of them.
    pub solutions: [Grid; 2],
    /// The cells in which those two differ.
    pub differing: Vec<Cell>,
    /// Givens that together leave only the first solution; empty if time ran out before that.
    /// Up to five seconds are spent on finding a single one that does, or else few.
    pub additions: Vec<(Cell, u8)>,
}

impl Ambiguity {
    pub(super) fn between(first: &Grid, second: &Grid) -> Self {
        let differing =
            differences(first, second).map(|index| first.shape().cell_at(index)).collect();
        Self { solutions: [first.clone(), second.clone()], differing, additions: Vec::new() }
    }
}

fn differences(first: &Grid, second: &Grid) -> impl Iterator<Item = usize> {
    (0..first.values().len()).filter(|&index| first.values()[index] != second.values()[index])
}

impl Inquiry<'_> {
    /// Finds some additions quickly, and then tries for fewer.
    pub(super) fn find_additions(
        &self,
        puzzle: &Grid,
        ambiguity: &mut Ambiguity,
    ) -> Result<(), Halt> {
        let (wanted, mut mended) = (&ambiguity.solutions[0], puzzle.clone());
        while let Some(index) =
            self.solutions(&mended, 2)?.iter().find_map(|rival| differences(wanted, rival).next())
        {
            mended.set_at(index, wanted.values()[index]);
        }
        self.keep_needed(puzzle, mended, &mut ambiguity.additions)?;
        if ambiguity.additions.len() < 2 {
            return Ok(());
        }

        let unchecked = self.solver.clone().with_oracle(false);
        let trying = Inquiry { solver: &unchecked, budget: self.budget.at_most(TIME_TO_CHOOSE) };
        let mut additions: Vec<(Cell, u8)> = Vec::new();
        let chosen = trying
            .with_rarest(puzzle)
            .and_then(|it| trying.keep_needed(puzzle, it, &mut additions));
        match chosen {
            Ok(mended) if additions.len() < ambiguity.additions.len() => {
                if let [first] = &self.solutions(&mended, 2)?[..]
                    && let Some(second) = ambiguity.solutions.iter().find(|&other| other != first)
                {
                    *ambiguity = Ambiguity { additions, ..Ambiguity::between(first, second) };
                }
                Ok(())
            }
            Ok(_) | Err(Halt::OutOfTime) => Ok(self.budget.check()?),
            Err(disagreement) => Err(disagreement),
        }
    }

    /// Adds the candidate that the fewest known solutions have, until only one is left. Each candidate is
    /// looked for in two solutions, so one that is enough by itself is always the rarest.
    fn with_rarest(&self, puzzle: &Grid) -> Result<Grid, Halt> {
        let mut mended = puzzle.clone();
        loop {
            let cover = self.solver.cover(&mended, 2, self.budget)?;
            let placements = cover.solutions.iter().flat_map(Grid::filled);
            let rarest = placements.min_by_key(|&placed| cover.count_of(placed));
            match rarest.filter(|_| cover.solutions.len() > 1) {
                _ if !cover.is_complete => return Err(Halt::OutOfTime),
                Some(Candidate { cell, value }) => mended.set_at(cell, value),
                None => return Ok(mended),
            }
        }
    }

    /// Drops each added given that the others make needless. `additions` always lists those that remain.
    fn keep_needed(
        &self,
        puzzle: &Grid,
        mut mended: Grid,
        additions: &mut Vec<(Cell, u8)>,
    ) -> Result<Grid, Halt> {
        let (shape, added) = (puzzle.shape(), differences(puzzle, &mended).collect::<Vec<usize>>());
        *additions =
            added.iter().map(|&index| (shape.cell_at(index), mended.values()[index])).collect();
        for index in added {
            if self.is_proper(&mended.with(index, BLANK))? {
                mended.set_at(index, BLANK);
                additions.retain(|&(cell, _)| cell != shape.cell_at(index));
            }
        }
        Ok(mended)
    }
}
