//! Help for someone who is stuck.

mod guidance;
mod request;
mod step;

use std::ops::ControlFlow;

pub use guidance::Guidance;
pub use request::{HintRequest, HintScope};
pub use step::Step;

use super::path::{Ending, Improper, Path};
use crate::grid::{BLANK, Cell, Grid};
use crate::solve::{Disagreement, Solver};
use crate::techniques::{
    Deduction, Mark, Marks, Pattern, Rating, every_step, really_leans_on, whole_limit,
};

/// What to tell a player who has filled in part of a puzzle.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Advice {
    /// Take these steps. There are none if the grid is full.
    Steps(Vec<Step>),
    /// These entries are wrong.
    Mistakes(Vec<Cell>),
    /// Time ran out after these steps.
    OutOfTime(Vec<Step>),
    /// After these steps, no technique applies.
    Stuck(Vec<Step>),
    /// The progress has another shape than the puzzle.
    WrongShape,
    /// The puzzle is not known to have exactly one solution.
    Improper(Improper),
    /// The player has eliminated these candidates, although they are part of the solution.
    WrongStrikes(Vec<(Cell, u8)>),
    /// [`Solver::check`] finds nothing wrong, and some cells are still empty.
    NoMistakes,
    /// [`Solver::check`] finds that the entries complete the solution.
    Solved,
}

/// How much help is asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Help {
    /// Only whether the entries are right.
    Check,
    Hint(HintRequest),
}

impl Solver {
    fn advise(&self, puzzle: &Grid, progress: &Grid, help: Help) -> Result<Advice, Disagreement> {
        let budget = self.budget();
        if progress.shape() != puzzle.shape() {
            return Ok(Advice::WrongShape);
        }
        let solution = match self.sole_solution(puzzle, budget)? {
            Ok(solution) => solution,
            Err(improper) => return Ok(Advice::Improper(improper)),
        };
        let struck = solution.filled().filter(|it| {
            progress.values()[it.cell] == BLANK && !progress.allowed(it.cell).contains(it.value)
        });
        let struck: Vec<(Cell, u8)> =
            struck.map(|it| (puzzle.shape().cell_at(it.cell), it.value)).collect();
        if !struck.is_empty() {
            return Ok(Advice::WrongStrikes(struck));
        }
        let wrong = progress.filled().filter(|entry| solution.values()[entry.cell] != entry.value);
        let mistakes: Vec<Cell> = wrong.map(|entry| puzzle.shape().cell_at(entry.cell)).collect();
        if !mistakes.is_empty() {
            return Ok(Advice::Mistakes(mistakes));
        }
        let mut start = puzzle.clone();
        progress.filled().for_each(|entry| start.set_at(entry.cell, entry.value));
        let Help::Hint(HintRequest { scope }) = help else {
            return Ok(if start.blank_count() == 0 { Advice::Solved } else { Advice::NoMistakes });
        };
        for cell in 0..progress.marks().len() {
            start.confine(cell, progress.allowed(cell));
        }

        let to_the_end = scope == HintScope::All;
        let path = Path::new(&start, &solution, budget);
        if scope == HintScope::List {
            let marks = Marks::new(&path.layout, &start);
            let Ok(found) = every_step(&marks, budget) else {
                return Ok(Advice::OutOfTime(Vec::new()));
            };
            found.iter().try_for_each(|deduction| path.check(deduction, &marks))?;
            let step = |deduction| Step::new(deduction, marks.clone(), &path.layout, puzzle);
            return Ok(Advice::Steps(found.into_iter().map(step).collect()));
        }
        let mut taken: Vec<(Deduction, Marks)> = Vec::new();
        let ending = path.follow(|deduction, marks| {
            taken.push((deduction.clone(), marks.clone()));
            if to_the_end || deduction.place.is_none() {
                ControlFlow::Continue(Rating::default())
            } else {
                ControlFlow::Break(())
            }
        })?;
        if !to_the_end && matches!(ending, Ending::Done) && start.values().contains(&BLANK) {
            taken = needed_by_the_last(taken);
        }
        if scope == HintScope::Step {
            taken.truncate(1);
        }
        let steps = taken
            .into_iter()
            .map(|(deduction, marks)| Step::new(deduction, marks, &path.layout, puzzle))
            .collect();
        Ok(match ending {
            Ending::Done => Advice::Steps(steps),
            Ending::Stuck => Advice::Stuck(steps),
            Ending::OutOfTime(_) => Advice::OutOfTime(steps),
        })
    }
}

/// Cuts a hint down to what its last deduction, which places a value, depends on. The search eliminates
/// candidates all over the grid before it finds that placement, and most of them play no part in it. So this
/// goes backwards, and keeps only the eliminations that a deduction which is already kept relies on.
///
/// Each deduction comes, and is returned, with the candidates as they were before it.
fn needed_by_the_last(taken: Vec<(Deduction, Marks)>) -> Vec<(Deduction, Marks)> {
    let marks = taken[0].1.clone();
    let mut kept: Vec<Deduction> = Vec::new();
    let mut needed: Vec<Mark> = Vec::new();
    for (mut deduction, before) in taken.into_iter().rev() {
        deduction.strikes.retain(|mark| needed.contains(mark));
        if deduction.place.is_some() || !deduction.strikes.is_empty() {
            needed.extend(really_leans_on(&deduction, &marks, &before));
            kept.push(deduction);
        }
    }
    replay(kept, marks)
}

/// Applies deductions to the candidates in `marks`, and returns each with the candidates as they were before
/// it. The deductions are given in reverse order, and returned in the order in which a player takes them.
fn replay(last_first: Vec<Deduction>, mut marks: Marks) -> Vec<(Deduction, Marks)> {
    // A `Limit` step lists the combinations that a rule allows, as in "this cage can only be 1+2+3". If it
    // then eliminated only the 4 that the hint needs, the player would wonder why the 5 may stay. So such a
    // step gets all its eliminations back. That is safe only if every later step still holds with fewer
    // candidates: an XY-Wing, for one, needs exactly two in each of its cells.
    let safe_steps_at_the_end =
        last_first.iter().take_while(|step| holds_with_fewer_candidates(step)).count();
    let mut steps: Vec<(Deduction, Marks)> = Vec::new();
    for (later_steps, mut deduction) in last_first.into_iter().enumerate().rev() {
        deduction.strikes.retain(|&mark| marks.has(mark));
        if deduction.place.is_none() && deduction.strikes.is_empty() {
            continue;
        }
        if later_steps <= safe_steps_at_the_end
            && let Some(whole) = whole_limit(&deduction, &marks)
            && whole.place == deduction.place
        {
            deduction.strikes = whole.strikes;
        }
        let before = marks.clone();
        deduction.apply(&mut marks);
        steps.push((deduction, before));
    }
    steps
}

/// Whether a step's pattern still holds when its cells have lost further candidates.
fn holds_with_fewer_candidates(step: &Deduction) -> bool {
    use Pattern::{Claim, Confinement, Intersection, Limit, Single};
    matches!(step.pattern, Limit(_) | Claim(_) | Single(_) | Intersection(_) | Confinement { .. })
}
