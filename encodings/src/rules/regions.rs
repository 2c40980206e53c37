//! Further sets of cells whose values differ.

use itertools::{Itertools, iproduct};

use super::Stated;
use crate::writer::Writer;

pub(super) fn jigsaw(_: &Stated<'_>, writer: &mut Writer<'_, '_>) {
    let [_, _, regions] = writer.puzzle.units();
    regions.iter().for_each(|region| writer.distinct(region));
}

pub(super) fn extra(rule: &Stated<'_>, writer: &mut Writer<'_, '_>) {
    writer.distinct(&rule.cells);
}

pub(super) fn disjoint(_: &Stated<'_>, writer: &mut Writer<'_, '_>) {
    let [_, _, regions] = writer.puzzle.units();
    for nth in 0..writer.puzzle.side() {
        writer.distinct(&regions.iter().map(|region| region[nth]).collect_vec());
    }
}

/// Windows of a block's size, with one line between each two and around them all.
pub(super) fn windoku(_: &Stated<'_>, writer: &mut Writer<'_, '_>) {
    let (size, across) = (writer.puzzle.blocks().0 as i32, writer.puzzle.blocks().0 as i32 - 1);
    let lines = |window: i32| (0..size).map(move |nth| 2 + window * (size + 1) + nth);
    for (down, right) in iproduct!(0..across, 0..across) {
        let places = iproduct!(lines(down), lines(right));
        writer.distinct(&places.filter_map(|place| writer.puzzle.cell_at(place)).collect_vec());
    }
}
