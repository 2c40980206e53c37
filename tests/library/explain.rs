//! What `explain` says is true.

use std::time::Duration;

use satoku::{Cell, Finding, Format, Grid, Solver, Style, View};

use crate::{count, edited, grid, listed, proper_puzzles, with_wrong_given};

fn puzzles() -> impl Iterator<Item = Grid> {
    ["2x2", "2x3", "3x2", "1x5", "4x2", "3x3", "2x5"]
        .into_iter()
        .flat_map(|name| proper_puzzles(name, 3))
}

fn with(puzzle: &Grid, cell: Cell, value: u8) -> Grid {
    edited(puzzle, |values| values[cell.row * puzzle.shape().side() + cell.column] = value)
}

fn cells(puzzle: &Grid) -> impl Iterator<Item = Cell> {
    let side = puzzle.shape().side();
    itertools::iproduct!(0..side, 0..side).map(|(row, column)| Cell::new(row, column))
}

fn finding(puzzle: &Grid) -> Finding {
    let explanation = Solver::new().explain(puzzle).unwrap();
    assert!(explanation.is_complete);
    explanation.finding
}

#[test]
fn conflicts_are_unsolvable_and_minimal_and_repairs_are_exactly_those_that_work() {
    let mut proper_repairs = 0;
    for puzzle in puzzles().filter_map(|proper| with_wrong_given(&proper)) {
        let Finding::Unsolvable(conflict) = finding(&puzzle) else { panic!("{puzzle:?}") };
        let part = cells(&puzzle)
            .filter(|cell| !conflict.givens.contains(cell))
            .fold(puzzle.clone(), |part, cell| with(&part, cell, 0));
        assert!(conflict.is_minimal && count(&part) == 0);
        assert!(conflict.givens.iter().all(|&cell| count(&with(&part, cell, 0)) > 0), "{puzzle:?}");

        let culprits = cells(&puzzle)
            .filter(|&cell| puzzle.get(cell).is_some() && count(&with(&puzzle, cell, 0)) > 0);
        assert!(culprits.eq(conflict.repairs.iter().map(|repair| repair.cell)), "{puzzle:?}");
        for repair in &conflict.repairs {
            let values = (1..=puzzle.shape().side() as u8)
                .filter(|&value| count(&with(&puzzle, repair.cell, value)) == 1);
            assert!(values.eq(repair.values.iter().copied()));
            proper_repairs += repair.values.len();
        }
    }
    assert!(proper_repairs >= 15, "{proper_repairs}");
}

#[test]
fn additions_leave_one_solution_and_each_is_needed() {
    for proper in puzzles() {
        let puzzle = edited(&proper, |values| {
            values.iter_mut().filter(|value| **value != 0).take(3).for_each(|value| *value = 0)
        });
        let Finding::Ambiguous(ambiguity) = finding(&puzzle) else { panic!("{puzzle:?}") };
        let [first, second] = &ambiguity.solutions;
        assert!(
            cells(&puzzle)
                .filter(|&cell| first.get(cell) != second.get(cell))
                .eq(ambiguity.differing.iter().copied())
        );
        let mended = ambiguity
            .additions
            .iter()
            .fold(puzzle, |mended, &(cell, value)| with(&mended, cell, value));
        assert_eq!(listed(&Solver::new(), &mended, 2), std::slice::from_ref(first));
        assert!(ambiguity.additions.iter().all(|&(cell, _)| count(&with(&mended, cell, 0)) == 2));
    }
}

#[test]
fn needless_givens_are_those_that_can_go() {
    let puzzle: Grid = include_str!("../../puzzles/assignment-2.txt").parse().unwrap();
    let Finding::Proper(proper) = finding(&puzzle) else { panic!() };
    let expected = cells(&puzzle)
        .filter(|&cell| puzzle.get(cell).is_some() && count(&with(&puzzle, cell, 0)) == 1);
    assert!(!proper.needless.is_empty() && expected.eq(proper.needless));
}

#[test]
fn simple_reasons_are_named() {
    let reasons = [
        ("3..3............", "two 3s in row 1"),
        (&format!("{:.<81}", format!(".12345678{}9", ".".repeat(27))), "no value is left for r1c1"),
        ("..231...........", "no place for a 1 in row 1"),
    ];
    for (cells, reason) in reasons {
        let explanation = Solver::new().explain(&cells.parse().unwrap()).unwrap();
        assert!(explanation.is_complete);
        let json = serde_json::json!(explanation);
        assert_eq!([&json["verdict"], &json["reason"]], ["unsolvable", reason], "{cells}");
    }
}

#[test]
fn a_single_given_or_rule_is_spoken_of_in_the_singular() {
    let sentences = [
        ("1...", "even r1c1", "The given r1c1 cannot stand together with this rule:"),
        ("12..", "v r1c1 r1c2", "The givens r1c1, r1c2 cannot stand together with this rule:"),
        ("....", "anti-king", "No grid keeps this rule:"),
    ];
    for (row, rule, sentence) in sentences {
        let puzzle: Grid = format!("rules 2x2\n{row}\n....\n....\n....\n{rule}").parse().unwrap();
        let explanation = Solver::new().explain(&puzzle).unwrap();
        let words = View::new(Style::of(&puzzle, Format::Line)).show(&explanation).to_string();
        assert!(words.contains(sentence), "{words}");
    }
}

#[test]
fn without_time_nothing_is_claimed() {
    let explanation = Solver::new()
        .with_timeout(Some(Duration::ZERO))
        .explain(&grid("2x2", "3..3............"))
        .unwrap();
    assert_eq!((explanation.finding, explanation.is_complete), (Finding::Unknown, false));
}

#[test]
fn only_the_regions_that_a_conflict_needs_are_blamed() {
    let text = "rules 2x2\n1...\n.1..\n....\n....\nregions\nAAAB\nCABB\nCCDB\nCDDD\n";
    let explanation = Solver::new().explain(&text.parse().unwrap()).unwrap();
    assert!(explanation.to_string().contains("The conflict needs the region of r1c1."));
    let regions = &serde_json::to_value(&explanation).unwrap()["regions"];
    assert_eq!(*regions, serde_json::json!([["r1c1", "r1c2", "r1c3", "r2c2"]]));
}
