//! Making puzzles under further rules.

use rand::RngExt;

use super::approach::Approach;
use super::dig::{Site, clear};
use super::miss::Miss;
use super::{CONFLICTS_PER_REMOVAL, GenerateError, Recipe, killer};
use crate::budget::{Budget, Stopped};
use crate::engines::learning::Search;
use crate::grid::{Grid, Kind};
use crate::solve::defects;

/// Bounds the search for a full grid that keeps the rules.
const CONFLICTS_PER_GRID: u64 = 500_000;
/// Bounds the grids that are tried for a killer, or dug for a puzzle with few enough clues: this divided by
/// the square of a grid's cells, as the work on each grows about so. That is 50 for a 9x9.
const WORK: usize = 330_000;
const FEWEST_ATTEMPTS: usize = 10;

/// Why no variant can meet the recipe.
pub(super) fn objection(recipe: &Recipe) -> Option<String> {
    if recipe.difficulty.is_some() {
        Some("difficulties are for the classic rules: order a rating".into())
    } else if recipe.rules.iter().any(|rule| rule.kind == Kind::Given) {
        Some("a `given` would not stay: order `candidates` with that one value".into())
    } else if recipe.is_killer && recipe.clues.is_some() {
        Some("a killer has no givens to count".into())
    } else {
        recipe.objection_to_technique()
    }
}

/// `frame` is the empty grid with the rules.
pub(super) fn make(
    recipe: &Recipe,
    frame: &Grid,
    number: u64,
    budget: Budget<'_>,
) -> Result<Site, GenerateError> {
    let orbits = &recipe.symmetry.orbits(recipe.shape);
    let mut site = Site::new(recipe, number, orbits);
    let trying = Budget { conflicts: Some(CONFLICTS_PER_REMOVAL), ..budget };
    let fill = |site: &mut Site| {
        full_grid(frame, site.random.random(), budget)
            .map(|grid| site.solution = defects::solution(grid))
    };
    let dig = |site: &mut Site| {
        fill(site)?;
        site.puzzle = site.solution.under(frame.rules());
        clear(&mut [site], recipe, orbits, trying);
        Ok(())
    };
    if !recipe.is_killer && (recipe.rating.is_some() || recipe.technique.is_some()) {
        Approach { recipe, orbits, site: &mut site, budget: trying, dig: &dig }.search()?;
        return Ok(site);
    }
    let mut closest = Miss::TooManyClues(usize::MAX);
    for _ in 0..(WORK / recipe.shape.cell_count().max(16).pow(2)).max(FEWEST_ATTEMPTS) {
        let miss = if recipe.is_killer {
            fill(&mut site).and_then(|()| killer::cage(recipe, frame, &mut site, trying))?
        } else {
            dig(&mut site)?;
            recipe.judge(&site.puzzle, &site.solution, trying)?.0
        };
        budget.check().or(Err(GenerateError::OutOfTime))?;
        if miss == Miss::None {
            return Ok(site);
        }
        closest = closest.min(miss);
    }
    Err(GenerateError::Unmet(recipe.shortfall(closest)))
}

fn full_grid(frame: &Grid, seed: u64, budget: Budget<'_>) -> Result<Grid, GenerateError> {
    let searching = Budget { conflicts: Some(CONFLICTS_PER_GRID), ..budget };
    match Search::new(frame, seed).next_solution(searching) {
        Ok(Some(grid)) if frame.is_variant() => Ok(grid),
        Ok(Some(grid)) => Ok(grid.shuffled(seed)),
        Ok(None) => Err(GenerateError::Impossible("no full grid keeps these rules".into())),
        Err(Stopped) if budget.check().is_err() => Err(GenerateError::OutOfTime),
        Err(Stopped) => {
            Err(GenerateError::Unmet("no full grid turned up that keeps these rules".into()))
        }
    }
}
