//! Help for someone who is stuck.

mod draft;
mod guidance;
mod outline;
mod request;
mod step;

use std::ops::ControlFlow;

use itertools::Itertools;

pub use draft::DraftSummary;
pub use guidance::Guidance;
pub use request::{HintRequest, HintScope};
pub use step::Step;

use super::lesson::Lesson;
use super::path::Improper;
use crate::grid::{BLANK, Cell, Grid};
use crate::solve::{Disagreement, Solver};
use crate::techniques::Halt;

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

impl Help {
    fn is_for_a_draft(self) -> bool {
        matches!(self, Self::Hint(HintRequest { is_draft: true, .. }))
    }
}

impl Solver {
    /// The advice and, once the steps of a draft have come to their end, where they have led.
    fn advise(
        &self,
        puzzle: &Grid,
        progress: &Grid,
        help: Help,
    ) -> Result<(Advice, Option<DraftSummary>), Disagreement> {
        let budget = self.budget();
        if progress.shape() != puzzle.shape() {
            return Ok((Advice::WrongShape, None));
        }
        let start = with_progress(puzzle, progress);
        if let Help::Hint(HintRequest { scope, is_draft: true }) = help {
            if let Some(mistakes) = mistakes(progress, puzzle) {
                return Ok((mistakes, None));
            }
            return match self.lesson_for_a_draft(&start, budget)? {
                Ok(lesson) => Ok(match steps_of(&lesson, scope, puzzle)? {
                    (steps, Some(Halt::OutOfTime)) => (Advice::OutOfTime(steps), None),
                    (steps, halt) => {
                        let has_ended = halt.is_some() || scope == HintScope::All;
                        let summary = has_ended.then(|| DraftSummary::of(&steps, &lesson));
                        (Advice::Steps(steps), summary)
                    }
                }),
                Err(improper) => Ok((Advice::Improper(improper), None)),
            };
        }
        let solution = match self.sole_solution(puzzle, budget)? {
            Ok(solution) => solution,
            Err(improper) => return Ok((Advice::Improper(improper), None)),
        };
        let advice =
            match (wrong_strikes(progress, &solution).or(mistakes(progress, &solution)), help) {
                (Some(wrong), _) => wrong,
                (None, Help::Check) if start.blank_count() == 0 => Advice::Solved,
                (None, Help::Check) => Advice::NoMistakes,
                (None, Help::Hint(HintRequest { scope, .. })) => {
                    let mut empty = start.values().iter().positions(|&value| value == BLANK);
                    let has_marks = empty.any(|cell| start.allowed(cell) != puzzle.allowed(cell));
                    let lesson = Lesson { has_marks, ..Lesson::new(&start, &solution, budget) };
                    match steps_of(&lesson, scope, puzzle)? {
                        (steps, None) => Advice::Steps(steps),
                        (steps, Some(Halt::Stuck)) => Advice::Stuck(steps),
                        (steps, Some(Halt::OutOfTime)) => Advice::OutOfTime(steps),
                    }
                }
            };
        Ok((advice, None))
    }
}

/// The puzzle with a player's entries and pencil marks, which must be of its shape.
fn with_progress(puzzle: &Grid, progress: &Grid) -> Grid {
    let mut start = puzzle.clone();
    progress.filled().for_each(|entry| start.set_at(entry.cell, entry.value));
    for cell in 0..progress.marks().len() {
        start.confine(cell, progress.allowed(cell));
    }
    start
}

/// The entries that differ from the values that are known, if there are any.
fn mistakes(progress: &Grid, known: &Grid) -> Option<Advice> {
    let wrong = progress
        .filled()
        .filter(|entry| ![BLANK, entry.value].contains(&known.values()[entry.cell]));
    let cells: Vec<Cell> = wrong.map(|entry| known.shape().cell_at(entry.cell)).collect();
    (!cells.is_empty()).then_some(Advice::Mistakes(cells))
}

/// The solution's values that the pencil marks of empty cells lack, if there are any.
fn wrong_strikes(progress: &Grid, solution: &Grid) -> Option<Advice> {
    let struck = solution.filled().filter(|it| {
        progress.values()[it.cell] == BLANK && !progress.allowed(it.cell).contains(it.value)
    });
    let struck: Vec<(Cell, u8)> =
        struck.map(|it| (solution.shape().cell_at(it.cell), it.value)).collect();
    (!struck.is_empty()).then_some(Advice::WrongStrikes(struck))
}

/// The steps of a lesson that are in the scope, and the reason if they end early.
fn steps_of(
    lesson: &Lesson<'_>,
    scope: HintScope,
    puzzle: &Grid,
) -> Result<(Vec<Step>, Option<Halt>), Disagreement> {
    let mut steps: Vec<Step> = Vec::new();
    let mut add =
        |deduction, marks| steps.push(Step::new(deduction, marks, &lesson.layout, puzzle));
    let halt = match scope {
        HintScope::List => lesson.list(add)?,
        _ => lesson.follow(|deduction, marks| {
            let is_last =
                scope == HintScope::Step || scope == HintScope::Cell && deduction.place.is_some();
            add(deduction, marks);
            if is_last { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?,
    };
    if scope != HintScope::List {
        Step::note_what_is_retold(&mut steps);
    }
    Ok((steps, halt))
}
