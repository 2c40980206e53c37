//! A minimum is below each neighbour that is no minimum, and a maximum above each that is no maximum.

use itertools::Itertools;

use super::Stated;
use crate::clauses::TRUE;
use crate::writer::Writer;

pub(super) fn minimum(rule: &Stated<'_>, writer: &mut Writer<'_, '_>) {
    for [extreme, neighbour] in borders("minimum", rule, writer) {
        writer.rises(TRUE, [extreme, neighbour], 1);
    }
}

pub(super) fn maximum(rule: &Stated<'_>, writer: &mut Writer<'_, '_>) {
    for [extreme, neighbour] in borders("maximum", rule, writer) {
        writer.rises(TRUE, [neighbour, extreme], 1);
    }
}

fn borders(name: &str, rule: &Stated<'_>, writer: &Writer<'_, '_>) -> Vec<[usize; 2]> {
    let puzzle = writer.puzzle;
    let alike =
        puzzle.rules_named(name).flat_map(|other| puzzle.cells_at(&other.places)).collect_vec();
    let edges = puzzle.pairs(|rows, columns| rows + columns == 1);
    let both_ways = edges.into_iter().flat_map(|[a, b]| [[a, b], [b, a]]);
    both_ways.filter(|[own, other]| rule.cells.contains(own) && !alike.contains(other)).collect()
}
