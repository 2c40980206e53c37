//! Each pattern that only hints use, in an otherwise empty 9x9 grid, and the same with one candidate too many.

use itertools::Itertools;

use super::Technique::*;
use super::*;
use crate::budget::Budget;
use crate::grid::{Grid, Shape};

/// A technique, a position, what the technique strikes there, and a candidate that spoils it.
///
/// In a position, `12:r1c1` leaves a cell two candidates, and `5 of row 1:r1c2 r1c7` leaves a value two places.
/// Among the strikes, a unit stands for those of its cells that the position does not name.
const POSITIONS: &[(Technique, &str, &str, &str)] = &[
    (FinnedXWing, "5 of row 1:r1c1 r1c5; 5 of row 5:r5c1 r5c5 r5c6", "5:r4c5 r6c5", "5:r5c8"),
    (SashimiXWing, "5 of row 1:r1c1 r1c5; 5 of row 5:r5c1 r5c4 r5c6", "5:r4c5 r6c5", "5:r5c8"),
    (
        FinnedSwordfish,
        "5 of row 1:r1c1 r1c4; 5 of row 4:r4c4 r4c7; 5 of row 7:r7c1 r7c7 r7c8",
        "5:r8c7 r9c7",
        "5:r7c5",
    ),
    (
        SashimiSwordfish,
        "5 of row 1:r1c1 r1c4; 5 of row 4:r4c4 r4c7; 5 of row 7:r7c1 r7c8 r7c9",
        "5:r8c7 r9c7",
        "5:r7c5",
    ),
    (
        FinnedJellyfish,
        "5 of row 1:r1c1 r1c4; 5 of row 2:r2c2 r2c7; 5 of row 4:r4c2 r4c4; 5 of row 7:r7c1 r7c7 r7c8",
        "5:r8c7 r9c7",
        "5:r7c5",
    ),
    (
        SashimiJellyfish,
        "5 of row 1:r1c1 r1c4; 5 of row 2:r2c2 r2c7; 5 of row 4:r4c2 r4c4; 5 of row 7:r7c1 r7c8 r7c9",
        "5:r8c7 r9c7",
        "5:r7c5",
    ),
    (WWing, "37:r1c1 r5c6; 3 of row 9:r9c1 r9c6", "7:r1c6 r5c1", "3:r9c8"),
    (
        SimpleColouring,
        "5 of row 1:r1c1 r1c5; 5 of column 5:r1c5 r5c5; 5 of row 5:r5c5 r5c8; 5 of column 8:r5c8 r8c8; \
         5 of row 8:r8c8 r8c2",
        "5:r2c2 r3c2 r7c1 r9c1",
        "5:r8c4",
    ),
    (
        SimpleColouring,
        "5 of row 1:r1c1 r1c5; 5 of column 5:r1c5 r5c5; 5 of row 5:r5c5 r5c2; 5 of column 2:r5c2 r2c2",
        "5:r1c1 r2c2 r5c5",
        "5:r8c5",
    ),
    (
        MultiColouring,
        "5 of row 1:r1c1 r1c5; 5 of column 5:r1c5 r5c5; 5 of row 2:r2c4 r2c8",
        "5:r5c8",
        "5:r2c6",
    ),
    (
        MultiColouring,
        "5 of row 1:r1c1 r1c5; 5 of column 5:r1c5 r5c5; 5 of row 9:r9c1 r9c8; 5 of column 8:r9c8 r4c8; \
         5 of row 4:r4c8 r4c4",
        "5:r1c1 r5c5",
        "5:r4c2",
    ),
    (SueDeCoq, "1234:r1c1 r1c2; 12:r1c7; 34:r2c3", "12:row 1; 34:block 1", "5:r2c3"),
    (AlsXz, "12:r1c1; 23:r1c5; 145:r5c1; 45:r5c2; 345:r5c7", "3:r1c7 r5c5", "9:r5c2"),
    (DoublyLinkedAlsXz, SQUARE, AROUND_THE_SQUARE, "9:r5c5"),
    (AlsXyWing, "12:r9c1; 245:r1c1; 45:r1c5; 345:r1c6; 13:r5c6", "1:r5c1 r9c6", "9:r1c5"),
    (AlsChain, "12:r9c1; 245:r1c1; 45:r1c5; 345:r1c6; 36:r5c6; 16:r5c8", "1:r5c1 r9c8", "9:r1c5"),
    (
        XChain,
        "5 of row 1:r1c1 r1c5; 5 of row 5:r5c5 r5c8; 5 of row 8:r8c8 r8c2",
        "5:r2c2 r3c2 r7c1 r9c1",
        "5:r5c3",
    ),
    (
        XCycle,
        "5 of row 1:r1c1 r1c5; 5 of row 5:r5c5 r5c8; 5 of row 8:r8c8 r8c1",
        "5:column 1; 5:column 5; 5:column 8",
        "5:r5c3",
    ),
    (XyChain, "12:r1c1; 23:r1c5; 34:r5c5; 14:r5c8", "1:r1c8 r5c1", "9:r5c5"),
    (YCycle, SQUARE, AROUND_THE_SQUARE, "9:r5c5"),
    (Aic, "12:r1c1; 2 of row 5:r5c1 r5c5; 23:r9c5; 13:r9c8", "1:r1c8 r9c1", "2:r5c9"),
    (
        AicLoop,
        "12:r1c1; 2 of row 5:r5c1 r5c5; 23:r9c5; 34:r9c8; 14:r1c8",
        "1:row 1; 2:column 1; 2:column 5; 3:row 9; 4:column 8",
        "2:r5c9",
    ),
    (
        GroupedAic,
        "12:r1c1; 2 of block 4:r4c1 r6c1 r5c2 r5c3; 23:r5c5; 13:r9c5",
        "1:r1c5 r9c1",
        "2:r4c2",
    ),
    (
        GroupedAicLoop,
        "12:r1c1; 2 of block 4:r4c1 r6c1 r5c2 r5c3; 23:r5c5; 13:r1c5",
        "1:row 1; 2:column 1; 2:row 5; 3:column 5",
        "2:r4c2",
    ),
    (
        AicWithAls,
        "12:r1c1; 245:r1c4; 45:r1c5; 345:r1c6; 3 of row 5:r5c6 r5c8; 13:r9c8",
        "1:r1c8 r9c1",
        "9:r1c5",
    ),
    (
        AicLoopWithAls,
        "12:r9c1; 245:r1c1; 45:r1c5; 345:r1c6; 3 of row 5:r5c6 r5c8; 13:r9c8",
        "2:column 1; 45:row 1; 3:column 6; 3:column 8; 1:row 9",
        "9:r1c5",
    ),
];
const SQUARE: &str = "13:r1c1; 23:r1c5; 14:r5c1; 24:r5c5";
const AROUND_THE_SQUARE: &str = "1:column 1; 2:column 5; 3:row 1; 4:row 5";

/// The cells of a unit, or those that are named.
fn cells(names: &str, layout: &Layout) -> Vec<usize> {
    match (0..layout.units.count()).find(|&unit| layout.units.name(unit) == names) {
        Some(unit) => layout.units.cells(unit).to_vec(),
        None => layout
            .cells()
            .filter(|&it| names.contains(&layout.shape.cell_at(it).to_string()))
            .collect(),
    }
}

fn marks_in(values: &str, cells: &[usize], layout: &Layout) -> Vec<Mark> {
    let pairs = cells.iter().cartesian_product(values.bytes());
    pairs.map(|(&cell, digit)| layout.mark(cell, digit - b'0')).collect()
}

fn clauses(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.split("; ").map(|clause| clause.split_once(':').unwrap())
}

fn position<'a>(text: &str, layout: &'a Layout) -> Marks<'a> {
    let mut marks = Marks::new(layout, &Grid::empty(layout.shape));
    for (subject, named) in clauses(text) {
        let named = cells(named, layout);
        let (values, all) = match subject.split_once(" of ") {
            Some((value, unit)) => (value, marks_in(value, &cells(unit, layout), layout)),
            None => (subject, marks_in("123456789", &named, layout)),
        };
        let kept = marks_in(values, &named, layout);
        all.into_iter().filter(|mark| !kept.contains(mark)).for_each(|mark| marks.strike(mark));
    }
    marks
}

#[test]
fn each_pattern_is_found_in_its_position_and_not_in_a_near_miss() {
    let layout = Layout::of(&Grid::empty(Shape::CLASSIC));
    for &(technique, text, strikes, spoiler) in POSITIONS {
        let (marks, named) = (position(text, &layout), cells(text, &layout));
        let listed = |(values, place): (&str, &str)| {
            let mut cells = cells(place, &layout);
            let is_unit = cells.len() == layout.side;
            cells.retain(|cell| !is_unit || !named.contains(cell));
            marks_in(values, &cells, &layout)
        };
        let expected =
            clauses(strikes).flat_map(listed).filter(|&it| marks.has(it)).sorted().collect_vec();
        let is_found_in = |marks: &Marks| {
            let steps = every_step(marks, Allowed::ALL, Budget::default()).unwrap();
            steps.iter().any(|step| step.technique == technique && step.strikes == expected)
        };
        assert!(is_found_in(&marks), "{technique}");
        let (value, cell) = spoiler.split_once(':').unwrap();
        let spoiler = marks_in(value, &cells(cell, &layout), &layout)[0];
        assert!(!marks.has(spoiler) && !is_found_in(&marks.with(spoiler)), "{technique}");
    }
    let mut only_for_hints = Technique::ALL.iter().filter(|technique| technique.is_for_hints());
    assert!(only_for_hints.all(|&technique| POSITIONS.iter().any(|row| row.0 == technique)));
}
