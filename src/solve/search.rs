//! Asking the engines for many solutions of a puzzle. Nothing here is confirmed.

use super::outcome::{Confirmation, Count, Extent};
use super::threads::{ALONE, Threads};
use super::{defects, fit_lanes, team};
use crate::budget::{Budget, Stopped};
use crate::engines::lanes::{self, Haul, Job};
use crate::engines::learning::Search;
use crate::grid::Grid;

const FIRST_TURN: u64 = 2000;
const GUESSES_PER_CONFLICT: u64 = 100;

/// Which solutions are kept, besides their number.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Keep {
    Nothing,
    /// Whichever are found. Where the limit cuts them off, that depends on the vector width.
    Any,
    /// The first in an order that is the same on every machine.
    First,
}

/// Counts with the fastest engine that can.
pub(super) fn count(puzzle: &Grid, limit: u64, keep: Keep, budget: Budget<'_>) -> Count {
    let fits_lanes = fit_lanes(&[puzzle]) && limit > 0;
    let in_lanes = fits_lanes.then(|| count_in_lanes(&[puzzle], limit, keep, budget).remove(0));
    in_lanes.flatten().unwrap_or_else(|| {
        match fits_lanes && puzzle.is_variant() && budget.conflicts.is_none() {
            true => count_in_turns(puzzle, limit, keep, budget),
            false => count_by_learning(puzzle, limit, keep, budget),
        }
    })
}

/// For pencil marks that the lanes have abandoned. Those may hide a pigeonhole, or may just need
/// millions of guesses, so the two engines take ever longer turns.
pub(super) fn count_in_turns(puzzle: &Grid, limit: u64, keep: Keep, budget: Budget<'_>) -> Count {
    let mut conflicts = FIRST_TURN;
    loop {
        let learnt =
            count_by_learning(puzzle, limit, keep, Budget { conflicts: Some(conflicts), ..budget });
        if learnt.extent != Extent::OutOfTime || budget.check().is_err() {
            return learnt;
        }
        let patience =
            conflicts.saturating_mul(GUESSES_PER_CONFLICT).try_into().unwrap_or(u32::MAX);
        let shared = haul(&[puzzle], limit, keep, (true, patience), budget).remove(0);
        // Shared lanes find solutions in no fixed order, which matters only if some are left out.
        if let Some(count) =
            shared.filter(|count| keep != Keep::First || count.extent != Extent::Limit)
        {
            return count;
        }
        conflicts = conflicts.saturating_mul(8);
    }
}

/// A solution that is the same on every machine, if one is found within the budget.
pub(crate) fn first_solution(puzzle: &Grid, budget: Budget<'_>) -> Option<Grid> {
    count(puzzle, 1, Keep::First, budget).solutions.pop()
}

/// Whether each puzzle, all of one shape, is found to have exactly one solution within the budget.
pub(crate) fn are_unique(puzzles: &[&Grid], budget: Budget<'_>) -> Vec<bool> {
    let in_lanes = match fit_lanes(puzzles) {
        true => count_in_lanes(puzzles, 2, Keep::Nothing, Budget::default()),
        false => vec![None; puzzles.len()],
    };
    let is_unique = |(puzzle, count): (&&Grid, Option<Count>)| {
        let count = count.unwrap_or_else(|| count_by_learning(puzzle, 2, Keep::Nothing, budget));
        (count.found, count.extent) == (1, Extent::Exact)
    };
    puzzles.iter().zip(in_lanes).map(is_unique).collect()
}

/// `None` for a puzzle that needs the stronger engine.
pub(super) fn count_in_lanes(
    puzzles: &[&Grid],
    limit: u64,
    keep: Keep,
    budget: Budget<'_>,
) -> Vec<Option<Count>> {
    haul(puzzles, limit, keep, (keep != Keep::First && limit > 1, lanes::PATIENCE), budget)
}

fn haul(
    puzzles: &[&Grid],
    limit: u64,
    keep: Keep,
    (shares_branches, patience): (bool, u32),
    budget: Budget<'_>,
) -> Vec<Option<Count>> {
    let mut solutions: Vec<Vec<Grid>> = vec![Vec::new(); puzzles.len()];
    let mut receive = |index: usize, solution: Grid| solutions[index].push(solution);
    let on_solution =
        (keep != Keep::Nothing).then_some(&mut receive as &mut dyn FnMut(usize, Grid));
    let hauls =
        lanes::search(Job { puzzles, limit, shares_branches, patience, budget, on_solution });
    let count = |(haul, solutions): (Haul, Vec<Grid>)| {
        let solutions = defects::solutions(solutions.into_iter()).collect();
        let count = unchecked(defects::number(haul.solutions), limit, solutions);
        match haul.is_abandoned {
            false => Some(count),
            true => budget.check().is_err().then_some(Count { extent: Extent::OutOfTime, ..count }),
        }
    };
    hauls.into_iter().zip(solutions).map(count).collect()
}

fn count_by_learning(puzzle: &Grid, limit: u64, keep: Keep, budget: Budget<'_>) -> Count {
    count_by((&mut Search::new(puzzle, 0), &ALONE), limit, keep, budget)
}

/// Counts with the clause-learning engine. With helpers, the solutions come in no fixed order.
pub(super) fn count_by(
    searching: (&mut Search, &Threads),
    limit: u64,
    keep: Keep,
    budget: Budget<'_>,
) -> Count {
    let mut solutions: Vec<Grid> = Vec::new();
    let count = stream_by(searching, limit, budget, |solution| {
        solutions.extend((keep != Keep::Nothing).then_some(solution));
        true
    });
    Count { solutions, ..count }
}

/// Hands over each solution as soon as it is found, for as long as `wants_more` says so.
pub(super) fn stream_by(
    (search, threads): (&mut Search, &Threads),
    limit: u64,
    budget: Budget<'_>,
    mut wants_more: impl FnMut(Grid) -> bool,
) -> Count {
    let mut ending: Result<(), Stopped> = Ok(());
    let found = std::iter::from_fn(|| {
        team::next_solution(search, threads, budget)
            .map_err(|stopped| ending = Err(stopped))
            .ok()?
    });
    let mut number: u64 = 0;
    for solution in defects::solutions(found).take(limit.try_into().unwrap_or(usize::MAX)) {
        number += 1;
        if !wants_more(solution) {
            return unchecked(number, number, Vec::new());
        }
    }
    let count = unchecked(number, limit, Vec::new());
    if ending.is_err() { Count { extent: Extent::OutOfTime, ..count } } else { count }
}

fn unchecked(found: u64, limit: u64, solutions: Vec<Grid>) -> Count {
    let extent = if found < limit { Extent::Exact } else { Extent::Limit };
    Count { found, extent, confirmation: Confirmation::Off, solutions }
}
