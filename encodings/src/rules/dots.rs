//! Kropki dots, X and V, the sign for greater, and the rules that forbid them where none is drawn.

use itertools::Itertools;

use super::Stated;
use crate::writer::Writer;

const WHITE: i32 = 1;
const BLACK: i32 = 2;
const DOTS: [&str; 2] = ["difference", "ratio"];

pub(super) fn difference(rule: &Stated<'_>, writer: &mut Writer<'_, '_>) {
    let gap = rule.number_or(WHITE);
    writer.relate(rule.cells[0], rule.cells[1], |a, b| (a - b).abs() == gap);
}

pub(super) fn ratio(rule: &Stated<'_>, writer: &mut Writer<'_, '_>) {
    let ratio = rule.number_or(BLACK);
    writer.relate(rule.cells[0], rule.cells[1], |a, b| a.max(b) == ratio * a.min(b));
}

pub(super) fn greater(rule: &Stated<'_>, writer: &mut Writer<'_, '_>) {
    writer.relate(rule.cells[0], rule.cells[1], |a, b| a > b);
}

pub(super) fn x(rule: &Stated<'_>, writer: &mut Writer<'_, '_>) {
    writer.sum(&rule.cells, 10);
}

pub(super) fn v(rule: &Stated<'_>, writer: &mut Writer<'_, '_>) {
    writer.sum(&rule.cells, 5);
}

pub(super) fn non_consecutive(_: &Stated<'_>, writer: &mut Writer<'_, '_>) {
    forbid_on_bare_edges(DOTS, writer, |a, b| (a - b).abs() == WHITE);
}

pub(super) fn negative_ratio(_: &Stated<'_>, writer: &mut Writer<'_, '_>) {
    let dots = writer.puzzle.rules_named("ratio");
    let ratios = dots.map(|dot| dot.numbers.first().copied().unwrap_or(BLACK));
    let ratios =
        ratios.pad_using(1, |_| BLACK).filter(|&ratio| ratio <= writer.side).unique().collect_vec();
    forbid_on_bare_edges(DOTS, writer, |a, b| {
        ratios.iter().any(|ratio| a.max(b) == ratio * a.min(b))
    });
}

pub(super) fn negative_xv(_: &Stated<'_>, writer: &mut Writer<'_, '_>) {
    forbid_on_bare_edges(["x", "v"], writer, |a, b| matches!(a + b, 5 | 10));
}

/// Forbids the barred pairs of values across each edge that has none of the named clues on it.
fn forbid_on_bare_edges(
    clue_names: [&str; 2],
    writer: &mut Writer<'_, '_>,
    is_barred: impl Fn(i32, i32) -> bool,
) {
    let puzzle = writer.puzzle;
    let clues = clue_names.into_iter().flat_map(|name| puzzle.rules_named(name));
    let clued = clues.map(|clue| puzzle.cells_at(&clue.places)).collect_vec();
    for [one, other] in puzzle.pairs(|rows, columns| rows + columns == 1) {
        if !clued.iter().any(|cells| cells.contains(&one) && cells.contains(&other)) {
            writer.relate(one, other, |a, b| !is_barred(a, b));
        }
    }
}
