//! Large grids: every shape, and refutations that varisat cannot find alone.

use std::time::Duration;

use satoku::{Confirmation, Grid, Solver, Verdict};

use crate::{all_shapes, edited, full_grid, proper_puzzles, shape, with_wrong_given};

fn confirmed_verdict(puzzle: &Grid) -> Verdict {
    let outcome = Solver::new().solve(puzzle).unwrap();
    assert_eq!(outcome.confirmation, Confirmation::Confirmed, "{puzzle:?}");
    outcome.verdict
}

#[test]
fn the_empty_grid_of_every_shape_is_solved() {
    assert_eq!(all_shapes().count(), 119);
    for empty in all_shapes().map(Grid::empty) {
        assert!(
            matches!(confirmed_verdict(&empty), Verdict::Solved(solution) if solution.check_solves(&empty).is_ok())
        );
    }
}

/// A 25x25 in which 15 cells of row 1 have only the values 1 to 14, or equally in which the values
/// 15 to 25 have only ten places there.
pub fn crowded_row() -> Grid {
    edited(&Grid::empty(shape("5x5")), |values| {
        for (block, nth) in itertools::iproduct!(0..3, 0..11) {
            values[(1 + (nth + block) % 4) * 25 + 5 * block + nth / 4] = 15 + nth as u8;
        }
    })
}

#[test]
fn pigeonholes_in_rows_columns_and_blocks_are_refuted() {
    let in_row = crowded_row();
    let in_column = edited(&in_row, |values| {
        (0..625).for_each(|index| values[index] = in_row.values()[index % 25 * 25 + index / 25])
    });
    // Three rows of block 1 lose the values 15 to 25 to the rest of their rows.
    let in_block = edited(&Grid::empty(shape("5x5")), |values| {
        for (row, nth) in itertools::iproduct!(0..3, 0..11) {
            values[row * 25 + 5 + (nth + row) % 4 * 5 + nth / 4] = 15 + nth as u8;
        }
    });
    for puzzle in [in_row, in_column, in_block] {
        assert_eq!(puzzle.clash(), None);
        assert_eq!(confirmed_verdict(&puzzle.shuffled(1)), Verdict::Unsolvable);
    }
}

#[test]
fn a_wrong_given_that_needs_search_is_refuted() {
    for puzzle in proper_puzzles("4x4", 2) {
        assert_eq!(confirmed_verdict(&with_wrong_given(&puzzle).unwrap()), Verdict::Unsolvable);
    }
}

#[test]
fn several_threads_find_a_confirmed_solution() {
    let puzzle: Grid = include_str!("../../puzzles/hard-25x25.txt").parse().unwrap();
    let outcome = Solver::new().with_threads(3).solve(&puzzle).unwrap();
    assert!(
        matches!(outcome.verdict, Verdict::Solved(_))
            && outcome.confirmation == Confirmation::Confirmed
    );
}

#[test]
fn running_out_of_time_is_never_taken_for_unsolvable() {
    let puzzle: Grid = include_str!("../../puzzles/hard-25x25.txt").parse().unwrap();
    assert_eq!(
        Solver::new().with_timeout(Some(Duration::ZERO)).solve(&puzzle).unwrap().verdict,
        Verdict::Unknown
    );
    let full = full_grid(shape("4x8"));
    assert_eq!(confirmed_verdict(&full), Verdict::Solved(full));
}
