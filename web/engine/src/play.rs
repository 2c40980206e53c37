//! What a player asks for: a check of the entries, and pencil marks.

use satoku::{Answer, Depth, Record, Rubric, Stated};

use crate::puzzle::{Progress, cells, indices_of, solver};
use crate::verdict::{Verdict, view_of};

/// Has the oracle judge a full grid. That takes no search, and a puzzle may have several solutions.
pub fn confirm(progress: Progress) -> anyhow::Result<Verdict> {
    let puzzle = progress.puzzle.grid()?;
    let answer = Answer::from(Stated::Solution(progress.written_into(&puzzle)?));
    let assessment = solver().assess(&puzzle, Some(&answer), Rubric::default())?;
    Ok(Verdict::new(&assessment, assessment.assurance()))
}

/// Checks the player's entries, and any pencil marks that are sent with them.
pub fn check(progress: Progress) -> anyhow::Result<Verdict> {
    let record = Record::from(progress.puzzle.grid()?);
    let puzzle = &record.grid;
    let guidance = solver().check(puzzle, &progress.written_into(puzzle)?)?;
    let marked = indices_of(&guidance.marked_cells(), puzzle);
    Ok(Verdict { marked, ..Verdict::new(view_of(&record).show(&guidance), guidance.assurance()) })
}

/// The pencil marks with which to fill each empty cell.
pub fn marks(progress: Progress) -> anyhow::Result<Vec<Vec<u8>>> {
    let filled = progress.written_into(&progress.puzzle.grid()?)?;
    let candidates = solver().candidates(&filled, Depth::Plain)?;
    Ok(cells(&filled)
        .map(|cell| if filled.get(cell).is_some() { Vec::new() } else { candidates.of(cell) })
        .collect())
}
