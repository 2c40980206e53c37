//! The borders of sets of cells.

use super::stroke::{Point, middle};
use crate::grid::{Offset, Spot};

const SIDES: [Offset; 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];

/// The sides that a set of cells turns outwards, each drawn `inset` within its cell.
pub(super) fn outline(spots: &[Spot], inset: f64) -> Vec<[Point; 2]> {
    let side = |(&spot, (down, right)): (&Spot, Offset)| {
        let end = |turn: i8| {
            let along = (right * turn, -down * turn);
            // The side stops short at a corner, runs on into a neighbour's, or reaches round.
            let length = match [spot.moved(along), spot.moved(along).moved((down, right))]
                .map(|it| spots.contains(&it))
            {
                [false, _] => 0.5 - inset,
                [true, false] => 0.5,
                [true, true] => 0.5 + inset,
            };
            let ((x, y), out) = (middle(spot), 0.5 - inset);
            (
                x + f64::from(right) * out + f64::from(along.1) * length,
                y + f64::from(down) * out + f64::from(along.0) * length,
            )
        };
        (!spots.contains(&spot.moved((down, right)))).then(|| [end(-1), end(1)])
    };
    itertools::iproduct!(spots, SIDES).filter_map(side).collect()
}

/// Whether some of the cells cannot be reached from the first across their edges.
pub(super) fn is_in_pieces(spots: &[Spot]) -> bool {
    let (mut reached, mut next) = (spots[..1].to_vec(), 0);
    while let Some(&spot) = reached.get(next) {
        for neighbour in SIDES.map(|side| spot.moved(side)) {
            reached.extend(
                (spots.contains(&neighbour) && !reached.contains(&neighbour)).then_some(neighbour),
            );
        }
        next += 1;
    }
    reached.len() < spots.len()
}
