//! Positions in which a player is stuck, and the hints for them.

use anyhow::{Context, ensure};
use satoku::{Cell, Grid, Solver, Step};

/// The puzzle with the cells filled in that its hints fill before their first step above 4.0, if they have one.
pub fn position_of(puzzle: &Grid) -> Option<Grid> {
    let guidance = Solver::new().guide_all(puzzle, puzzle).ok()?;
    let first_hard = guidance.steps().iter().position(|step| step.rating().tenths() > 40)?;
    let mut position = puzzle.clone();
    for (cell, value) in guidance.steps()[..first_hard].iter().filter_map(Step::place) {
        position.set(cell, Some(value)).ok()?;
    }
    Some(position)
}

/// Holds steps, which are JSON objects a line, against the puzzle's solution.
pub fn check(puzzle: &Grid, steps: &str) -> anyhow::Result<()> {
    let outcome = Solver::new().with_oracle(false).solve(puzzle)?;
    let (solution, side) =
        (outcome.solution().context("it has no solution")?, puzzle.shape().side());
    let named =
        |(index, value): (usize, &u8)| format!("{}={value}", Cell::new(index / side, index % side));
    let truths: Vec<serde_json::Value> =
        solution.values().iter().enumerate().map(|it| named(it).into()).collect();
    for line in steps.lines() {
        let step: serde_json::Value = serde_json::from_str(line)?;
        let listed = |key: &str| step[key].as_array().context("it is no step");
        ensure!(listed("place")?.iter().all(|it| truths.contains(it)), "{line} places wrongly");
        ensure!(!listed("strike")?.iter().any(|it| truths.contains(it)), "{line} strikes wrongly");
    }
    Ok(())
}
