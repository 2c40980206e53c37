//! Looking for a 9x9 that needs nested chains.
//!
//! Such puzzles are too rare to climb to by their rating, which also takes long to find. So this search
//! goes by a quick measure of [`hardness`]. It always goes on from the hardest puzzle that it has not yet
//! tried, and makes every puzzle that differs from it by one given.

use std::collections::{BinaryHeap, HashSet};

use itertools::Itertools;

use super::approach::Approach;
use super::miss::Miss;
use super::{GenerateError, Recipe, Symmetry};
use crate::grid::{BLANK, Candidate, Grid, Shape};
use crate::solve::first_solution;
use crate::techniques::{Layout, Marks, Technique, hardness};

/// The puzzles that are tried from one start, and the starts before the order is given up.
const TRIED: usize = 400;
const STARTS: usize = 8;
/// A rating takes as long as trying this many puzzles.
const RATING: usize = 10;

pub(super) fn suits(recipe: &Recipe) -> bool {
    recipe.technique == Some(Technique::NestedChains)
        && (recipe.shape, recipe.symmetry, recipe.clues) == (Shape::CLASSIC, Symmetry::None, None)
}

/// Leaves a puzzle that meets the order at the site.
pub(super) fn search(approach: &mut Approach<'_>) -> Result<(), GenerateError> {
    let Approach { recipe, budget, .. } = *approach;
    for _ in 0..STARTS {
        (approach.dig)(approach.site)?;
        let (layout, mut found) =
            (Layout::of(&approach.site.puzzle), vec![approach.site.puzzle.clone()]);
        let (mut waiting, mut seen) = (BinaryHeap::from([(0, 0)]), HashSet::new());
        let mut work: usize = 0;
        while let Some((top, index)) = waiting.pop().filter(|_| work < TRIED) {
            budget.check().or(Err(GenerateError::OutOfTime))?;
            let puzzle = found[index].clone();
            work += 1;
            if let Some(solution) = first_solution(&puzzle, budget).filter(|_| top == usize::MAX) {
                work += RATING;
                if recipe.judge(&puzzle, &solution, budget)?.0 == Miss::None {
                    (approach.site.puzzle, approach.site.solution) = (puzzle, solution);
                    return Ok(());
                }
            }
            for neighbour in neighbours(&puzzle, &layout, approach) {
                // Puzzles of the very same hardness are mostly one puzzle, with a given moved to no effect.
                let hardness = hardness(Marks::new(&layout, &neighbour));
                if seen.insert(hardness.ok_or_else(|| neighbour.clone())) {
                    waiting.push((hardness.unwrap_or(usize::MAX), found.len()));
                    found.push(neighbour);
                }
            }
        }
    }
    Err(GenerateError::Unmet(recipe.shortfall(Miss::TooEasy(1))))
}

/// The proper puzzles with one given taken out and another put in, less the givens that they can spare.
fn neighbours(puzzle: &Grid, layout: &Layout, approach: &mut Approach<'_>) -> Vec<Grid> {
    let mut trials: Vec<Grid> = Vec::new();
    for taken in puzzle.filled() {
        let lesser = puzzle.with(taken.cell, BLANK);
        let others =
            Marks::new(layout, &lesser).all().map(|mark| layout.candidate(mark)).collect_vec();
        trials.extend(
            others
                .into_iter()
                .filter(|&it| it != taken)
                .map(|Candidate { cell, value }| lesser.with(cell, value)),
        );
    }
    let proper = approach.proper_among(&trials).collect_vec();
    proper.into_iter().map(|index| approach.thinned(trials[index].clone())).collect()
}
