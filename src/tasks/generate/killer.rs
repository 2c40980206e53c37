//! Making killers.
//!
//! At first each cell is a cage by itself. Neighbouring cages are then joined, for as long as the solution
//! stays unique and the puzzle gets no harder than was ordered. Single cells are joined first, while that is easy,
//! since a cage of one cell is a given in disguise.

use itertools::Itertools;
use rand::RngExt;
use rand::seq::SliceRandom;

use super::dig::Site;
use super::miss::Miss;
use super::{GenerateError, Recipe};
use crate::budget::Budget;
use crate::grid::{EDGES, Grid, Kind, Rule, Spot, pairs_apart};
use crate::solve::are_unique;

const LARGEST_CAGE: usize = 5;
/// The chance that two cages of several cells are joined, where they can be. A puzzle that is still too
/// easy after that gets a last pass, in which they always are.
const JOINING: f64 = 0.15;

/// Leaves a killer for the site's solution at the site, and says how it misses the order. `frame` is the
/// empty grid with any further rules.
pub(super) fn cage(
    recipe: &Recipe,
    frame: &Grid,
    site: &mut Site,
    budget: Budget<'_>,
) -> Result<Miss, GenerateError> {
    let (shape, Site { random, solution, puzzle, .. }) = (frame.shape(), site);
    let mut cages = Cages((0..shape.cell_count()).collect());
    *puzzle = cages.puzzle(frame, solution);
    let (mut miss, _) = recipe.judge(puzzle, solution, budget)?;
    if matches!(miss, Miss::TooHard(_)) {
        return Ok(miss);
    }
    for (joining, is_last) in [(0.0, false), (JOINING, false), (1.0, true)] {
        if joining > 0.0 && cages.all().any(|cage| cage.len() == 1) {
            return Ok(Miss::NoPlaceFor(Kind::Cage));
        }
        let mut edges = pairs_apart(EDGES, shape).collect_vec();
        edges.shuffle(random);
        for edge in edges {
            budget.check().or(Err(GenerateError::OutOfTime))?;
            let [one, other] = edge.map(|cell| cages.around(cell).len());
            if is_last && miss == Miss::None || one.min(other) > 1 && !random.random_bool(joining) {
                continue;
            }
            let mirrored =
                |edge: &[usize; 2]| Some(edge.map(|cell| recipe.symmetry.image(cell, shape)));
            let joined = std::iter::successors(Some(edge), mirrored)
                .take(4)
                .fold(cages.clone(), Cages::joined);
            if joined == cages || !joined.fit(solution) {
                continue;
            }
            let trial = joined.puzzle(frame, solution);
            if are_unique(&[&trial], budget)[0] {
                let (new_miss, _) = recipe.judge(&trial, solution, budget)?;
                // It may be too easy on the way, but once it meets the order it stays so.
                if new_miss == Miss::None
                    || miss != Miss::None && matches!(new_miss, Miss::TooEasy(_))
                {
                    (cages, *puzzle, miss) = (joined, trial, new_miss);
                }
            }
        }
    }
    Ok(miss)
}

/// A label for each cell. Those with one label are a cage.
#[derive(Clone, PartialEq, Eq)]
struct Cages(Vec<usize>);

impl Cages {
    /// The cells of this cell's cage.
    fn around(&self, cell: usize) -> Vec<usize> {
        self.0.iter().positions(|&label| label == self.0[cell]).collect()
    }

    fn all(&self) -> impl Iterator<Item = Vec<usize>> {
        (0..self.0.len()).unique_by(|&cell| self.0[cell]).map(|cell| self.around(cell))
    }

    fn joined(self, edge: [usize; 2]) -> Self {
        let [kept, lost] = edge.map(|cell| self.0[cell]);
        Self(self.0.into_iter().map(|label| if label == lost { kept } else { label }).collect())
    }

    /// Whether each cage is small enough, and has no value twice.
    fn fit(&self, solution: &Grid) -> bool {
        self.all().all(|cage| {
            cage.len() <= LARGEST_CAGE && cage.iter().map(|&it| solution.values()[it]).all_unique()
        })
    }

    fn puzzle(&self, frame: &Grid, solution: &Grid) -> Grid {
        let rule = |cells: Vec<usize>| {
            let sum: u32 = cells.iter().map(|&cell| u32::from(solution.values()[cell])).sum();
            Rule::new(
                Kind::Cage,
                [sum],
                cells.into_iter().map(|cell| Spot::of(cell, frame.shape())),
            )
        };
        frame.under(frame.rules().into_iter().chain(self.all().map(rule)))
    }
}
