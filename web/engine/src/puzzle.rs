//! A puzzle as the page holds it, and a player's progress on it.

use std::time::Duration;

use satoku::{Cell, Grid, Record, Rule, RuleKind, Solver};
use serde::{Deserialize, Serialize};

/// The longest that one question may take. The page can stop it sooner.
const TIMEOUT: Duration = Duration::from_secs(120);

/// The library's text for a whole puzzle, with its rules, symbols, title and author. The page stores it
/// and passes it on, but never looks inside.
#[derive(Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Puzzle(String);

impl Puzzle {
    pub fn of(grid: &Grid) -> Self {
        Self(grid.to_text())
    }

    pub fn grid(&self) -> anyhow::Result<Grid> {
        Ok(self.0.parse()?)
    }
}

/// A puzzle's text without its title and author. Two puzzles that have the same are one to a player.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Problem(String);

impl Problem {
    pub fn of(grid: &Grid) -> Self {
        let mut bare = grid.clone();
        bare.set_title("");
        bare.set_author("");
        Self(bare.to_text())
    }
}

/// A puzzle with what a player has written in it.
#[derive(Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Progress {
    pub puzzle: Puzzle,
    /// The value that was entered in each cell, or 0. The list may end early.
    entries: Vec<u8>,
    /// The candidates that the player has left in each cell, or none if that is not known. The list may end
    /// early.
    marks: Vec<Vec<u32>>,
}

impl Progress {
    /// A puzzle that was read, which may be a saved game.
    pub fn of(record: &Record) -> Self {
        let (puzzle, progress) = (&record.grid, record.progress());
        let entry = |cell: Cell| progress.get(cell).filter(|_| puzzle.get(cell).is_none());
        let marks = |cell: Cell| {
            let marks = progress.candidates(cell);
            let is_players =
                progress.get(cell).is_none() && marks.len() < puzzle.candidates(cell).len();
            marks.into_iter().filter(|_| is_players).map(u32::from).collect()
        };
        Self {
            puzzle: Puzzle::of(puzzle),
            entries: cells(puzzle).map(|cell| entry(cell).unwrap_or(0)).collect(),
            marks: cells(puzzle).map(marks).collect(),
        }
    }

    /// A copy of the puzzle's grid with the entries and the pencil marks in its empty cells.
    pub fn written_into(&self, puzzle: &Grid) -> anyhow::Result<Grid> {
        let mut filled = puzzle.clone();
        for (index, cell) in cells(puzzle).enumerate() {
            if puzzle.get(cell).is_some() {
                continue;
            }
            match (self.entries.get(index), self.marks.get(index)) {
                (Some(&entry @ 1..), _) => filled.set(cell, Some(entry))?,
                (_, Some(marks)) if !marks.is_empty() => {
                    let candidates = Rule::from_parts(RuleKind::Candidates, marks, &[cell.into()])?;
                    filled.add_rule(candidates)?;
                }
                _ => {}
            }
        }
        Ok(filled)
    }
}

/// A grid's cells in reading order.
pub fn cells(grid: &Grid) -> impl Iterator<Item = Cell> + use<> {
    let side = grid.shape().side();
    (0..side * side).map(move |index| Cell::new(index / side, index % side))
}

/// A cell's index in reading order, which is how the page names cells.
pub fn index_of(cell: Cell, grid: &Grid) -> usize {
    cell.row * grid.shape().side() + cell.column
}

pub fn indices_of(cells: &[Cell], grid: &Grid) -> Vec<usize> {
    cells.iter().map(|&cell| index_of(cell, grid)).collect()
}

pub fn solver() -> Solver {
    Solver::new().with_timeout(Some(TIMEOUT))
}
