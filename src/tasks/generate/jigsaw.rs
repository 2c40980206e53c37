//! Making the regions of a jigsaw.
//!
//! They start as the blocks. Two regions may trade two cells that hold the same value, since each then still has
//! every value once. So the regions always have a solution. Few trades are open under one solution, and after a while
//! another solution of the regions so far takes its place.

use itertools::Itertools;
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use super::Symmetry;
use crate::budget::Budget;
use crate::engines::learning::Search;
use crate::grid::{EDGES, Grid, Kind, Rule, pairs_apart};

/// How often the solution is replaced, and for each cell how many trades are tried under one solution.
const ROUNDS: usize = 12;
const TRIES_PER_CELL: usize = 6;
/// The search for another solution is given up after this many conflicts.
const CONFLICTS: u64 = 2000;

/// The frame with regions of its own, and a solution of that. `solution` solves the frame with its blocks.
pub(super) fn with_regions(
    frame: &Grid,
    mut solution: Grid,
    symmetry: Symmetry,
    random: &mut impl Rng,
    budget: Budget<'_>,
) -> (Grid, Grid) {
    let shape = frame.shape();
    let edges = pairs_apart(EDGES, shape).collect_vec();
    let neighbours =
        edges.iter().flat_map(|&[one, other]| [(one, other), (other, one)]).into_group_map();
    let neighbours =
        (0..shape.cell_count()).map(|cell| neighbours.get(&cell).cloned().unwrap_or_default());
    let mut regions = Regions {
        labels: frame.region_labels(),
        neighbours: neighbours.collect(),
        side: shape.side(),
    };
    let image = |cell: usize| symmetry.image(cell, shape);
    // Blocks that lack the symmetry cannot be given it by trades.
    let is_symmetric = regions.have(image);
    let mut jigsaw = frame.clone();
    for _ in (0..ROUNDS).take_while(|_| budget.check().is_ok()) {
        let before = regions.labels.clone();
        for _ in 0..TRIES_PER_CELL * shape.cell_count() {
            let Some(pair) = edges
                .choose(random)
                .and_then(|&edge| regions.trade_across(edge, &solution, random))
            else {
                continue;
            };
            let images = std::iter::successors(Some(pair), |pair| Some(pair.map(image)));
            let trades = images
                .take(if is_symmetric { 4 } else { 1 })
                .unique_by(|&[a, b]| (a.min(b), a.max(b)));
            let (trades, earlier) = (trades.collect_vec(), regions.labels.clone());
            trades.iter().for_each(|&[one, other]| regions.labels.swap(one, other));
            if !(trades.iter().flatten().all(|&cell| regions.is_well_shaped(cell))
                && (!is_symmetric || regions.have(image)))
            {
                regions.labels = earlier;
            } else if !regions.are_solved_by(&solution) {
                // The images of a trade hold other values, so the regions need a new solution at once.
                match solved(frame, &regions.labels, random, budget) {
                    Some((_, other)) => solution = other,
                    None => regions.labels = earlier,
                }
                break;
            }
        }
        match solved(frame, &regions.labels, random, budget) {
            Some(found) => (jigsaw, solution) = found,
            None => regions.labels = before,
        }
    }
    (jigsaw, solution)
}

/// The frame with these regions, and a random solution of that, if one is soon found.
fn solved(
    frame: &Grid,
    labels: &[u32],
    random: &mut impl Rng,
    budget: Budget<'_>,
) -> Option<(Grid, Grid)> {
    let mut jigsaw = frame.clone();
    jigsaw.restate_rule(Rule::new(Kind::Regions, labels.iter().copied(), [])).ok()?;
    let budget = Budget { conflicts: Some(CONFLICTS), ..budget };
    let solution = Search::new(&jigsaw, random.random()).next_solution(budget).ok()??;
    Some((jigsaw, solution))
}

struct Regions {
    /// The region of each cell.
    labels: Vec<u32>,
    /// For each cell, those that share an edge with it.
    neighbours: Vec<Vec<usize>>,
    side: usize,
}

impl Regions {
    /// One cell of an edge between two regions, and the cell of the other region that holds the same value.
    fn trade_across(
        &self,
        mut edge: [usize; 2],
        solution: &Grid,
        random: &mut impl Rng,
    ) -> Option<[usize; 2]> {
        edge.rotate_left(random.random_range(0..2));
        let ([leaving, beside], values) = (edge, solution.values());
        let is_partner = |&cell: &usize| {
            self.labels[cell] == self.labels[beside] && values[cell] == values[leaving]
        };
        (0..values.len())
            .find(is_partner)
            .filter(|&partner| partner != leaving)
            .map(|partner| [leaving, partner])
    }

    /// Whether a cell's region is connected, and is more than a part of one row or column.
    fn is_well_shaped(&self, cell: usize) -> bool {
        let (mut reached, mut followed) = (vec![cell], 0);
        while let Some(&from) = reached.get(followed) {
            let is_new =
                |to: &&usize| self.labels[**to] == self.labels[cell] && !reached.contains(to);
            reached.extend(self.neighbours[from].iter().filter(is_new).collect_vec());
            followed += 1;
        }
        let is_a_line = reached.iter().map(|it| it / self.side).all_equal()
            || reached.iter().map(|it| it % self.side).all_equal();
        reached.len() == self.side && !is_a_line
    }

    /// Whether a map of the cells takes each region to a region.
    fn have(&self, image: impl Fn(usize) -> usize) -> bool {
        (0..self.labels.len())
            .map(|cell| (self.labels[cell], self.labels[image(cell)]))
            .unique()
            .count()
            == self.side
    }

    fn are_solved_by(&self, solution: &Grid) -> bool {
        self.labels.iter().zip(solution.values()).all_unique()
    }
}
