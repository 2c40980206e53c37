//! What a player asks for: hints, a check of the entries, pencil marks and new puzzles.

use std::ops::ControlFlow;

use satoku::{Advice, Answer, Depth, Recipe, Record, Reveal, Rubric, Stated, Step};
use serde::{Deserialize, Serialize};

use crate::puzzle::{Progress, Puzzle, cells, index_of, indices_of, solver};
use crate::verdict::{Overlay, Verdict, view_of};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Hint {
    /// What there is to say, in stages that each reveal more.
    stages: Vec<Stage>,
    /// The cell that the step fills, and its value.
    place: Option<(usize, u8)>,
    /// The cells in which the step eliminates candidates, each with the candidates that it keeps.
    marks: Vec<(usize, Vec<u8>)>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Stage {
    words: String,
    overlay: Option<Overlay>,
    /// The cells that the words point at, such as those with wrong entries.
    marked: Vec<usize>,
}

pub fn hint(progress: Progress) -> anyhow::Result<Hint> {
    let record = Record::from(progress.puzzle.grid()?);
    let puzzle = &record.grid;
    let guidance = solver().guide(puzzle, &progress.written_into(puzzle)?)?;
    let step = guidance.steps().first();
    let stage = |&reveal: &Reveal| {
        let mut view = view_of(&record);
        view.reveal = reveal;
        let words = match step {
            Some(step) => view.show(step).to_string(),
            None => format!("{}{}", view.show(&guidance), guidance.remark().unwrap_or_default()),
        };
        let marked = if reveal == Reveal::Technique { Vec::new() } else { guidance.marked_cells() };
        let overlay = step.and_then(|step| Overlay::of(step, view));
        Stage { words, overlay, marked: indices_of(&marked, puzzle) }
    };
    let has_a_secret = step.is_some() || matches!(guidance.advice, Advice::WrongStrikes(_));
    let stages = if has_a_secret { Reveal::ALL } else { &[Reveal::All] };
    let marks = step.into_iter().flat_map(Step::marks_after);
    Ok(Hint {
        stages: stages.iter().map(stage).collect(),
        place: step.and_then(Step::place).map(|(cell, value)| (index_of(cell, puzzle), value)),
        marks: marks.map(|(cell, kept)| (index_of(cell, puzzle), kept)).collect(),
    })
}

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

/// What kind of puzzle to generate.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct Order {
    blocks: String,
    seed: String,
    difficulty: Option<String>,
    /// The lowest and the highest rating.
    rating: Option<(String, String)>,
    killer: bool,
    title: String,
}

pub fn generate(order: Order) -> anyhow::Result<Puzzle> {
    let mut recipe = Recipe::new(order.blocks.parse()?, Recipe::seed_of(&order.seed));
    recipe.difficulty = order.difficulty.map(|name| name.parse()).transpose()?;
    recipe.is_killer = order.killer;
    if let Some((low, high)) = order.rating {
        recipe.rating = Some((low.parse()?, high.parse()?));
    }
    let mut made = Vec::new();
    solver().generate(&recipe, 1, |puzzle| {
        made.push(puzzle);
        ControlFlow::Break(())
    });
    let mut grid = made.remove(0)?;
    grid.set_title(&order.title);
    Ok(Puzzle::of(&grid))
}
