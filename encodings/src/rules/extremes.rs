//! A marked cell is below, or above, each neighbour that lacks the same mark.

use itertools::Itertools;

use super::Stated;
use crate::writer::{TRUE, Writer};

pub(super) fn minimum(rule: &Stated<'_>, writer: &mut Writer<'_, '_>) {
    for [marked, neighbour] in borders("minimum", rule, writer) {
        writer.rises(TRUE, [marked, neighbour], 1);
    }
}

pub(super) fn maximum(rule: &Stated<'_>, writer: &mut Writer<'_, '_>) {
    for [marked, neighbour] in borders("maximum", rule, writer) {
        writer.rises(TRUE, [neighbour, marked], 1);
    }
}

fn borders(name: &str, rule: &Stated<'_>, writer: &Writer<'_, '_>) -> Vec<[usize; 2]> {
    let puzzle = writer.puzzle;
    let alike =
        puzzle.rules_named(name).flat_map(|mark| puzzle.cells_at(&mark.places)).collect_vec();
    let edges = puzzle.pairs(|rows, columns| rows + columns == 1);
    let both_ways = edges.into_iter().flat_map(|[a, b]| [[a, b], [b, a]]);
    both_ways.filter(|[own, other]| rule.cells.contains(own) && !alike.contains(other)).collect()
}
