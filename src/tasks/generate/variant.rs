//! Making puzzles under further rules.

use rand::RngExt;

use super::approach::Approach;
use super::dig::{Site, clear};
use super::full_grid::solution_of;
use super::miss::Miss;
use super::{CONFLICTS_PER_REMOVAL, ClueKind, GenerateError, Recipe, setter};
use crate::budget::Budget;
use crate::grid::{Grid, Kind};

/// Bounds the grids that are tried for a killer, or dug for a puzzle with few enough clues: this divided by
/// the square of a grid's cells, as the work on each grows about so. That is 50 for a 9x9.
const WORK: usize = 330_000;
const FEWEST_ATTEMPTS: usize = 10;

/// What every puzzle of the order has, or why no variant can meet it.
pub(super) fn frame_for(recipe: &Recipe) -> Result<Grid, String> {
    let frame = recipe.frame().map_err(|error| error.to_string())?;
    objection(recipe).map_or(Ok(frame), Err)
}

fn objection(recipe: &Recipe) -> Option<String> {
    if recipe.difficulty.is_some() {
        Some("difficulties are for the classic rules: order a level or a rating".into())
    } else if recipe.rules.iter().any(|rule| rule.kind == Kind::Given) {
        Some("a `given` would not stay: order `candidates` with that one value".into())
    } else if recipe.is_all_cages() && recipe.clues.is_some() {
        Some("a killer has no givens to count".into())
    } else if let Some(kind) = recipe.kinds.iter().find(|kind| !ClueKind::all().contains(kind)) {
        Some(format!("`{kind}` is no kind of clue that can be placed"))
    } else {
        recipe.objection_under_any_rules()
    }
}

/// `frame` has what every puzzle of the order has: a draft, and the rules for the whole grid.
pub(super) fn make(
    recipe: &Recipe,
    frame: &Grid,
    number: u64,
    budget: Budget<'_>,
) -> Result<Site, GenerateError> {
    let orbits = &recipe.symmetry.orbits(recipe.shape);
    let mut site = Site::new(recipe, number, orbits);
    let trying = Budget { conflicts: Some(CONFLICTS_PER_REMOVAL), ..budget };
    let dig = |site: &mut Site| {
        site.solution = solution_of(frame, site.random.random(), budget)?;
        site.puzzle = site.solution.under(frame.rules());
        clear(&mut [site], recipe, orbits, trying);
        Ok(())
    };
    if !recipe.is_set() && (recipe.rating.is_some() || recipe.technique.is_some()) {
        Approach { recipe, orbits, site: &mut site, budget: trying, dig: &dig }.search()?;
        return Ok(site);
    }
    let mut closest: Option<Miss> = None;
    for _ in 0..(WORK / recipe.shape.cell_count().max(16).pow(2)).max(FEWEST_ATTEMPTS) {
        let miss = if recipe.is_set() {
            setter::attempt(recipe, frame, &mut site, trying)?
        } else {
            dig(&mut site)?;
            recipe.judge(&site.puzzle, &site.solution, trying)?.0
        };
        budget.check().or(Err(GenerateError::OutOfTime))?;
        if miss == Miss::None {
            return Ok(site);
        }
        closest = Some(closest.map_or(miss, |closest| closest.min(miss)));
    }
    Err(GenerateError::Unmet(recipe.shortfall(closest.expect("there was an attempt"))))
}
