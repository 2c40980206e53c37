//! Help for someone who is stuck.

mod guidance;
mod outline;
mod request;
mod step;

use std::ops::ControlFlow;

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

        let lesson = Lesson::new(&start, &solution, budget);
        let mut steps: Vec<Step> = Vec::new();
        let mut add =
            |deduction, marks| steps.push(Step::new(deduction, marks, &lesson.layout, puzzle));
        let halt = match scope {
            HintScope::List => lesson.list(add)?,
            _ => lesson.follow(|deduction, marks| {
                let is_last = scope == HintScope::Step
                    || scope == HintScope::Cell && deduction.place.is_some();
                add(deduction, marks);
                if is_last { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            })?,
        };
        Ok(match halt {
            None => Advice::Steps(steps),
            Some(Halt::Stuck) => Advice::Stuck(steps),
            Some(Halt::OutOfTime) => Advice::OutOfTime(steps),
        })
    }
}
