//! Making puzzles under further rules, and killers.

use itertools::Itertools;
use rand::RngExt;
use rand::seq::SliceRandom;

use super::dig::{Site, clear};
use super::{CONFLICTS_PER_REMOVAL, GenerateError, Recipe, Symmetry};
use crate::budget::{Budget, Stopped};
use crate::engines::learning::Search;
use crate::grid::{EDGES, Grid, Kind, Rule, Spot, pairs_apart};
use crate::solve::{are_unique, defects};

/// Bounds the search for a full grid that keeps the rules.
const CONFLICTS_PER_GRID: u64 = 500_000;
/// Bounds the grids that are dug for one with few enough clues.
const ATTEMPTS: usize = 50;
const LARGEST_CAGE: usize = 5;
/// The chance that two cages of several cells are joined, where they can be.
const JOINING: f64 = 0.15;

/// Why no variant can meet the recipe.
pub(super) fn objection(recipe: &Recipe) -> Option<&'static str> {
    if recipe.difficulty.is_some() || recipe.rating.is_some() || recipe.technique.is_some() {
        Some("difficulties, ratings and techniques are for the classic rules")
    } else if recipe.is_killer && (recipe.clues.is_some() || recipe.symmetry != Symmetry::None) {
        Some("a killer has no givens to count or to arrange")
    } else {
        None
    }
}

/// `frame` is the empty grid with the rules.
pub(super) fn make(
    recipe: &Recipe,
    frame: &Grid,
    number: u64,
    budget: Budget<'_>,
) -> Result<Site, GenerateError> {
    let orbits = recipe.symmetry.orbits(recipe.shape);
    let mut site = Site::new(recipe, number, &orbits);
    let trying = Budget { conflicts: Some(CONFLICTS_PER_REMOVAL), ..budget };
    for _ in 0..ATTEMPTS {
        site.solution = defects::solution(full_grid(frame, site.random.random(), budget)?);
        if recipe.is_killer {
            site.puzzle = killer(frame, &mut site, trying);
        } else {
            site.puzzle = site.solution.under(frame.rules());
            clear(&mut [&mut site], recipe, &orbits, trying);
        }
        budget.check().or(Err(GenerateError::OutOfTime))?;
        let givens = site.puzzle.filled().count();
        if recipe.clues.is_none_or(|(fewest, most)| (fewest..=most).contains(&givens)) {
            return Ok(site);
        }
    }
    Err(GenerateError::Unmet(format!("none of {ATTEMPTS} puzzles had that many clues")))
}

fn full_grid(frame: &Grid, seed: u64, budget: Budget<'_>) -> Result<Grid, GenerateError> {
    let searching = Budget { conflicts: Some(CONFLICTS_PER_GRID), ..budget };
    match Search::new(frame, seed, None).next_solution(searching) {
        Ok(Some(grid)) if frame.is_variant() => Ok(grid),
        Ok(Some(grid)) => Ok(grid.shuffled(seed)),
        Ok(None) => Err(GenerateError::Impossible("no full grid keeps these rules".into())),
        Err(Stopped) if budget.check().is_err() => Err(GenerateError::OutOfTime),
        Err(Stopped) => {
            Err(GenerateError::Unmet("no full grid turned up that keeps these rules".into()))
        }
    }
}

/// Starts from a cage for each cell, and joins neighbours for as long as the solution stays unique.
fn killer(frame: &Grid, site: &mut Site, budget: Budget<'_>) -> Grid {
    let (shape, values) = (frame.shape(), site.solution.values());
    let caged = |labels: &[usize]| {
        let cage = |label: &usize| {
            let cells = labels.iter().positions(|other| other == label).collect_vec();
            let sum: u32 = cells.iter().map(|&cell| u32::from(values[cell])).sum();
            Rule::new(Kind::Cage, [sum], cells.into_iter().map(|cell| Spot::of(cell, shape)))
        };
        frame.under(frame.rules().into_iter().chain(labels.iter().unique().map(cage)))
    };
    let mut labels: Vec<usize> = (0..shape.cell_count()).collect();
    let mut edges = pairs_apart(EDGES, shape).collect_vec();
    edges.shuffle(&mut site.random);
    for edge in edges.into_iter().take_while(|_| budget.check().is_ok()) {
        let [kept, lost] = edge.map(|cell| labels[cell]);
        let size = |cage: usize| labels.iter().filter(|&&label| label == cage).count();
        let is_wanted = kept != lost
            && size(kept) + size(lost) <= LARGEST_CAGE
            && (size(kept).min(size(lost)) == 1 || site.random.random_bool(JOINING));
        let joined =
            labels.iter().map(|&label| if label == lost { kept } else { label }).collect_vec();
        let differ = || {
            joined.iter().positions(|&label| label == kept).map(|cell| values[cell]).all_unique()
        };
        if is_wanted && differ() && are_unique(&[&caged(&joined)], budget)[0] {
            labels = joined;
        }
    }
    caged(&labels)
}
