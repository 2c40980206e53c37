//! Making the regions of a jigsaw.
//!
//! They start as the blocks, and trade cells two at a time. If the two cells hold the same value, the solution
//! still fits. Those trades alone mix too little, so now and then any two are traded, provided that a solution of the
//! new regions is soon found. Either way the regions always have a solution.

use itertools::Itertools;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng, RngExt};

use super::Symmetry;
use crate::budget::Budget;
use crate::engines::learning::Search;
use crate::grid::{EDGES, Grid, Kind, Rule, pairs_apart};

/// For each cell, this many trades are tried.
const TRIES_PER_CELL: usize = 60;
/// One trade in this many need not keep the solution.
const ONE_FREE_TRADE_IN: u32 = 3;
/// Bounds the searches for a new solution.
const MOST_SEARCHES: usize = 150;
/// The search for another solution is given up after this many conflicts.
const CONFLICTS: u64 = 300;

/// The frame with regions of its own, and a solution of that, unless its other rules allow none. `solution` solves the frame with its blocks.
pub(super) fn with_regions(
    frame: &Grid,
    mut solution: Grid,
    symmetry: Symmetry,
    random: &mut impl Rng,
    budget: Budget<'_>,
) -> Option<(Grid, Grid)> {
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
    let mut searches = 0;
    for _ in (0..TRIES_PER_CELL * shape.cell_count()).take_while(|_| budget.check().is_ok()) {
        let Some(pair) = regions.trade_across(*edges.choose(random)?, &solution, random) else {
            continue;
        };
        let images = std::iter::successors(Some(pair), |pair| Some(pair.map(image)));
        let trades =
            images.take(if is_symmetric { 4 } else { 1 }).unique_by(|&[a, b]| (a.min(b), a.max(b)));
        let (trades, earlier) = (trades.collect_vec(), regions.labels.clone());
        trades.iter().for_each(|&[one, other]| regions.labels.swap(one, other));
        let is_well_shaped = trades.iter().flatten().all(|&cell| regions.is_well_shaped(cell));
        let jigsaw =
            (is_well_shaped && (!is_symmetric || regions.have(image))).then(|| regions.on(frame));
        let found = jigsaw.flatten().and_then(|jigsaw| {
            if solution.check_solves(&jigsaw).is_ok() {
                return Some(solution.clone());
            }
            searches += 1;
            let budget = Budget { conflicts: Some(CONFLICTS), ..budget };
            (searches <= MOST_SEARCHES)
                .then(|| Search::new(&jigsaw, random.random()).next_solution(budget).ok()?)?
        });
        match found {
            Some(found) => solution = found,
            None => regions.labels = earlier,
        }
    }
    Some((regions.on(frame).filter(|_| regions.labels != frame.region_labels())?, solution))
}

struct Regions {
    /// The region of each cell.
    labels: Vec<u32>,
    /// For each cell, those that share an edge with it.
    neighbours: Vec<Vec<usize>>,
    side: usize,
}

impl Regions {
    fn on(&self, frame: &Grid) -> Option<Grid> {
        let mut jigsaw = frame.clone();
        jigsaw.restate_rule(Rule::new(Kind::Regions, self.labels.iter().copied(), [])).ok()?;
        Some(jigsaw)
    }

    /// If an edge lies between two regions: one of its cells, and a cell of the other region to trade it for.
    fn trade_across(
        &self,
        mut edge: [usize; 2],
        solution: &Grid,
        random: &mut impl Rng,
    ) -> Option<[usize; 2]> {
        edge.rotate_left(random.random_range(0..2));
        let ([leaving, beside], values) = (edge, solution.values());
        if self.labels[leaving] == self.labels[beside] {
            return None;
        }
        let is_free = random.random_ratio(1, ONE_FREE_TRADE_IN);
        let partners = self.labels.iter().positions(|&label| label == self.labels[beside]);
        let partner =
            partners.filter(|&cell| is_free || values[cell] == values[leaving]).choose(random)?;
        Some([leaving, partner])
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
}
