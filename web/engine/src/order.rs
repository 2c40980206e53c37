//! Puzzles to order: a new one, or a setter's draft finished.

use std::ops::ControlFlow;

use satoku::{Grid, Recipe, Shape};
use serde::Deserialize;

use crate::puzzle::{Puzzle, solver};

/// What kind of puzzle to make.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Order {
    seed: String,
    level: Option<String>,
    /// The names of the kinds of clue to place.
    kinds: Vec<String>,
    symmetry: String,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NewPuzzle {
    order: Order,
    blocks: String,
    title: String,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Finishing {
    order: Order,
    puzzle: Puzzle,
}

pub fn generate(NewPuzzle { order, blocks, title }: NewPuzzle) -> anyhow::Result<Puzzle> {
    let mut grid = order.make(blocks.parse()?, None)?;
    grid.set_title(&title);
    Ok(Puzzle::of(&grid))
}

pub fn finish(Finishing { order, puzzle }: Finishing) -> anyhow::Result<Puzzle> {
    let draft = puzzle.grid()?;
    Ok(Puzzle::of(&order.make(draft.shape(), Some(draft))?))
}

impl Order {
    fn make(self, shape: Shape, draft: Option<Grid>) -> anyhow::Result<Grid> {
        let mut recipe = Recipe::new(shape, Recipe::seed_of(&self.seed));
        recipe.level = self.level.map(|name| name.parse()).transpose()?;
        recipe.kinds = self.kinds.iter().map(|name| name.parse()).collect::<Result<_, _>>()?;
        recipe.symmetry = self.symmetry.parse()?;
        recipe.draft = draft;
        let mut made = Vec::new();
        solver().generate(&recipe, 1, |puzzle| {
            made.push(puzzle);
            ControlFlow::Break(())
        });
        Ok(made.remove(0)?)
    }
}
