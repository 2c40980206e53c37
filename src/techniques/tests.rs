use itertools::Itertools;

use super::ladder::by_every_rung;
use super::*;
use crate::budget::Budget;
use crate::grid::{BLANK, Grid};

/// Each technique's first use in its sample puzzle, with the marks before it.
fn samples() -> impl Iterator<Item = (Deduction, Marks<'static>)> {
    let rows = include_str!("../../puzzles/techniques.csv").lines().skip(1);
    let rows = rows.take_while(|row| !row.starts_with("Finned X-Wing"));
    Technique::ALL.iter().filter(|it| !it.is_for_variants() && !it.is_for_hints()).zip_eq(rows).map(
        |(&technique, row)| {
            let (name, puzzle) = row.split_once(',').unwrap();
            assert_eq!(name.parse(), Ok(technique));
            let puzzle: Grid = puzzle.parse().unwrap();
            let mut marks = Marks::new(Box::leak(Box::new(Layout::of(&puzzle))), &puzzle);
            loop {
                let found =
                    easiest(&marks, Allowed::ALL, Rating(0), Budget::default()).unwrap().pop();
                let found = found.unwrap_or_else(|| panic!("{technique} is not used"));
                if found.technique == technique {
                    return (found, marks);
                }
                found.apply(&mut marks);
            }
        },
    )
}

#[test]
fn each_technique_applies_to_its_sample_and_not_with_one_candidate_too_many() {
    for (found, marks) in samples() {
        let (technique, layout) = (found.technique, marks.layout);
        let is_found_in = |marks: &Marks| {
            by_every_rung(marks, technique.rating().max(Rating(65))).contains(&found)
        };
        assert!(is_found_in(&marks), "{technique}");

        let all = Marks::new(layout, &Grid::empty(layout.shape));
        let is_in_empty_cell =
            |mark: &Mark| marks.grid.values()[layout.candidate(*mark).cell] == BLANK;
        let (mut spoilers, in_filled_cells): (Vec<Mark>, Vec<Mark>) =
            found.leans_on(&all, &marks).into_iter().partition(is_in_empty_cell);
        if spoilers.is_empty() {
            spoilers = in_filled_cells;
        }
        spoilers.truncate(8);
        let mut survivals = spoilers.iter().map(|&mark| is_found_in(&marks.with(mark)));
        match found.pattern {
            // These hold for some further candidates: those that change nothing in the argument.
            Pattern::Aligned { .. } | Pattern::AlmostLocked { .. } => {
                assert!(survivals.contains(&false), "{technique}")
            }
            _ => assert!(!spoilers.is_empty() && !survivals.contains(&true), "{technique}"),
        }
    }
}
