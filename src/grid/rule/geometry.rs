//! The cells that a rule is about, by their indices. The rule must fit the shape.

use itertools::{Itertools, iproduct};

use super::{Kind, Offset, Reach, Rule, Spot};
use crate::grid::{MAX_SIDE, Shape};

/// Each of these lists has one of every two opposite moves.
pub(crate) const EDGES: &[Offset] = &[(0, 1), (1, 0)];
pub(crate) const KING_MOVES: &[Offset] = &[(0, 1), (1, 0), (1, 1), (1, -1)];
pub(crate) const KNIGHT_MOVES: &[Offset] = &[(1, 2), (2, 1), (1, -2), (2, -1)];

/// Every two cells that lie one of these moves apart, the earlier first.
pub(crate) fn pairs_apart(moves: &[Offset], shape: Shape) -> impl Iterator<Item = [usize; 2]> {
    iproduct!(0..shape.cell_count(), moves).filter_map(move |(cell, &offset)| {
        Some([cell, Spot::of(cell, shape).moved(offset).index(shape)?])
    })
}

impl Rule {
    /// The cells that it names, or that its clue looks along, nearest first.
    pub(crate) fn cells(&self, shape: Shape) -> Vec<usize> {
        let offset = match (self.kind.reach(), &self.spots[..]) {
            (Reach::Outside, [clue]) => clue.inwards(shape),
            (Reach::Slant, &[clue, first]) => Some(clue.offset_to(first)),
            _ => None,
        };
        let Some(offset) = offset else {
            return self.spots.iter().filter_map(|spot| spot.index(shape)).collect();
        };
        let onward = std::iter::successors(Some(self.spots[0]), |spot| Some(spot.moved(offset)));
        onward.skip(1).map_while(|spot| spot.index(shape)).collect()
    }

    /// The sets of cells whose values it says are different. `regions` are the grid's.
    pub(crate) fn distinct_sets(&self, shape: Shape, regions: &[Vec<usize>]) -> Vec<Vec<usize>> {
        let side = shape.side();
        let falling = || (0..side).map(|row| row * side + row).collect_vec();
        let rising = || (0..side).map(|row| row * side + side - 1 - row).collect_vec();
        match self.kind {
            Kind::Regions => regions.to_vec(),
            Kind::Diagonal => vec![falling(), rising()],
            Kind::FallingDiagonal => vec![falling()],
            Kind::RisingDiagonal => vec![rising()],
            Kind::Disjoint => {
                (0..side).map(|nth| regions.iter().map(|region| region[nth]).collect()).collect()
            }
            Kind::Windoku => {
                let size = shape.block_rows();
                let starts = (1..side - 1).step_by(size + 1);
                let window = |(top, left): (usize, usize)| {
                    let cells = iproduct!(top..top + size, left..left + size);
                    cells.map(|(row, column)| row * side + column).collect()
                };
                iproduct!(starts.clone(), starts).map(window).collect()
            }
            kind if kind.reach() == Reach::Set => vec![self.cells(shape)],
            _ => Vec::new(),
        }
    }

    /// For an arrow or a pill: the bulb, and the line from the bulb's nearest cell on.
    pub(crate) fn bulb_and_shaft(&self) -> (&[Spot], Vec<Spot>) {
        let (bulb, line) =
            self.spots.split_at(self.numbers.first().map_or(1, |&digits| digits as usize));
        let distance =
            |spot: &&Spot| spot.row.abs_diff(line[0].row) + spot.column.abs_diff(line[0].column);
        (bulb, bulb.iter().min_by_key(distance).into_iter().chain(line).copied().collect())
    }

    /// Each of its cells, with each neighbour across an edge that is not one of them.
    pub(crate) fn borders(&self, shape: Shape) -> Vec<[usize; 2]> {
        let cells = self.cells(shape);
        let both_ways =
            pairs_apart(EDGES, shape).flat_map(|[one, other]| [[one, other], [other, one]]);
        both_ways.filter(|[own, other]| cells.contains(own) && !cells.contains(other)).collect()
    }
}

/// A set of places inside a grid, as a bit for each.
#[derive(Default)]
pub(in crate::grid) struct SpotSet([u32; MAX_SIDE]);

impl SpotSet {
    /// Adds a place, and says whether it was new.
    pub fn insert(&mut self, spot: Spot) -> bool {
        let (row, bit) = (&mut self.0[usize::from(spot.row) - 1], 1 << (spot.column - 1));
        std::mem::replace(row, *row | bit) & bit == 0
    }
}
