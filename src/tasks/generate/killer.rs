//! Making killers.
//!
//! It starts from the easiest killer that the solution has: cages of two cells, with a third here and there.
//! Neighbouring cages are then joined, for as long as the solution stays unique and the puzzle gets no harder than was
//! ordered. A cage of one cell is written as the given that it is. Only the very easiest killers have any: they start
//! from a grid of such cages, as they cannot do without.

use itertools::Itertools;
use rand::seq::SliceRandom;
use rand::{Rng, RngExt};

use super::dig::Site;
use super::miss::Miss;
use super::{GenerateError, Recipe, Symmetry};
use crate::budget::Budget;
use crate::grid::{EDGES, Grid, Kind, Rule, Spot, pairs_apart};
use crate::solve::are_unique;
use crate::techniques::Technique;

const LARGEST_CAGE: usize = 5;
/// Few killers with such cages need long chains. If those are ordered, a further pass allows cages of this size.
const LARGEST_FOR_CHAINS: usize = 7;
/// The chance that two cages of several cells are joined, where they can be. A puzzle that is still too
/// easy after that gets another pass, in which they always are.
const JOINING: f64 = 0.25;
/// The most ways to pair the cells that are tried on one solution.
const MOST_PAIRINGS: usize = 20;

/// Leaves a killer for the site's solution at the site, and says how it misses the order. `frame` is the
/// empty grid with any further rules.
pub(super) fn cage(
    recipe: &Recipe,
    frame: &Grid,
    site: &mut Site,
    budget: Budget<'_>,
) -> Result<Miss, GenerateError> {
    let (shape, Site { random, solution, puzzle, .. }) = (frame.shape(), site);
    let singles = Cages((0..shape.cell_count()).collect());
    let may_have_givens =
        recipe.rating.is_some_and(|(_, high)| high < Technique::RuleClaiming.rating());
    let (mut cages, mut miss) = (singles.clone(), Miss::NoPlaceFor(Kind::Cage));
    for _ in 0..if may_have_givens { 1 } else { MOST_PAIRINGS } {
        if !may_have_givens {
            cages = singles.paired(recipe.symmetry, solution, random);
        }
        *puzzle = cages.puzzle(frame, solution);
        if may_have_givens || puzzle.filled().next().is_none() && are_unique(&[puzzle], budget)[0] {
            miss = recipe.judge(puzzle, solution, budget)?.0;
        }
        if miss < Miss::TooHard(0) {
            break;
        }
    }
    if miss >= Miss::TooHard(0) {
        return Ok(miss);
    }
    let needs_chains = recipe.rating.is_some_and(|(low, _)| low >= Technique::RuleChain.rating());
    let passes = [(JOINING, LARGEST_CAGE), (1.0, LARGEST_CAGE), (1.0, LARGEST_FOR_CHAINS)];
    for (nth, (joining, largest)) in
        passes.into_iter().take(2 + usize::from(needs_chains)).enumerate()
    {
        let mut edges = pairs_apart(EDGES, shape).collect_vec();
        edges.shuffle(random);
        for edge in edges {
            budget.check().or(Err(GenerateError::OutOfTime))?;
            let [one, other] = edge.map(|cell| cages.around(cell).len());
            if nth > 0 && miss == Miss::None || one.min(other) > 1 && !random.random_bool(joining) {
                continue;
            }
            let Some(joined) = cages.joined_across(edge, largest, recipe.symmetry, solution) else {
                continue;
            };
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

    /// These cages with every single cell joined to a neighbour, as far as that can be: to another single cell if
    /// there is one, and else to a small cage.
    fn paired(&self, symmetry: Symmetry, solution: &Grid, random: &mut impl Rng) -> Self {
        let (mut cages, mut edges) =
            (self.clone(), pairs_apart(EDGES, solution.shape()).collect_vec());
        edges.shuffle(random);
        for (largest, edge) in (1..LARGEST_CAGE).cartesian_product(edges) {
            let [one, other] = edge.map(|cell| cages.around(cell).len());
            if one.min(other) == 1 && one.max(other) <= largest {
                cages =
                    cages.joined_across(edge, LARGEST_CAGE, symmetry, solution).unwrap_or(cages);
            }
        }
        cages
    }

    /// These cages with those on both sides of an edge joined, and likewise at its images, if that gives new ones
    /// that fit.
    fn joined_across(
        &self,
        edge: [usize; 2],
        largest: usize,
        symmetry: Symmetry,
        solution: &Grid,
    ) -> Option<Self> {
        let image =
            |edge: &[usize; 2]| Some(edge.map(|cell| symmetry.image(cell, solution.shape())));
        let joined =
            std::iter::successors(Some(edge), image).take(4).fold(self.clone(), Self::joined);
        (joined != *self && joined.fit(largest, solution)).then_some(joined)
    }

    fn joined(self, edge: [usize; 2]) -> Self {
        let [kept, lost] = edge.map(|cell| self.0[cell]);
        Self(self.0.into_iter().map(|label| if label == lost { kept } else { label }).collect())
    }

    /// Whether each cage is small enough, and has no value twice.
    fn fit(&self, largest: usize, solution: &Grid) -> bool {
        self.all().all(|cage| {
            cage.len() <= largest && cage.iter().map(|&it| solution.values()[it]).all_unique()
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
        let (single, larger): (Vec<Vec<usize>>, Vec<Vec<usize>>) =
            self.all().partition(|cage| cage.len() == 1);
        let mut puzzle = frame.under(frame.rules().into_iter().chain(larger.into_iter().map(rule)));
        single.concat().into_iter().for_each(|cell| puzzle.set_at(cell, solution.values()[cell]));
        puzzle
    }
}
