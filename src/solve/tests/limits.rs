//! What becomes of a verdict when time or room runs out. In the unit tests, room is scarce.

use std::time::Duration;

use itertools::Itertools;

use crate::budget::{Budget, Stopped};
use crate::engines::learning::Search;
use crate::grid::Grid;
use crate::oracle::{self, Refutation, Ruling};
use crate::testing::{grid, shape, solvable};
use crate::{Confirmation, Extent, Solver};

fn under(puzzle: &Grid, rules: &[&str]) -> Grid {
    puzzle.under(rules.iter().map(|rule| rule.parse().unwrap()))
}

fn spent() -> Budget<'static> {
    Budget::lasting(Some(Duration::ZERO))
}

#[test]
fn a_solution_that_the_oracle_has_no_time_for_is_unconfirmed() {
    let solution = grid("2x2", "1234341221434321");
    let puzzle = under(&Grid::empty(solution.shape()), &["cage 3 r1c1 r1c2"]);
    let confirm = |budget| Solver::new().confirm_solution(&puzzle, &solution, budget);
    assert_eq!(confirm(spent()), Ok(Confirmation::Unconfirmed));
    // The formula that was cut short must not be kept for the next solution.
    let wrong = grid("2x2", "4321214334121234");
    assert_eq!(oracle::accepts(&puzzle, &wrong, Budget::default()), Ok(false));
    assert_eq!(confirm(Budget::default()), Ok(Confirmation::Confirmed));
}

#[test]
fn the_plain_check_objects_where_the_oracle_says_nothing() {
    let wrong = grid("2x2", "1234341221434321");
    let puzzle = under(&Grid::empty(wrong.shape()), &["cage 4 r1c1 r1c2"]);
    assert_eq!(oracle::accepts(&puzzle, &wrong, spent()), Err(Stopped));
    assert!(Solver::new().confirm_solution(&puzzle, &wrong, spent()).is_err());
    let unchecked = Solver::new().with_oracle(false).confirm_solution(&puzzle, &wrong, spent());
    assert_eq!(unchecked, Ok(Confirmation::Off));

    let (classic, clashing) = (Grid::empty(wrong.shape()), wrong.with(0, 2));
    let objection = Solver::new().confirm_solution(&classic, &clashing, Budget::default());
    assert!(objection.unwrap_err().to_string().contains("breaks the rules"));
}

#[test]
fn a_formula_too_large_to_keep_still_tells_right_from_wrong() {
    let solution = solvable(shape("5x5"), 1.0, 1);
    let (empty, total) = (Grid::empty(solution.shape()), solution.values()[..3].iter().sum::<u8>());
    for (total, is_kept) in [(total, true), (total + 1, false)] {
        let puzzle = under(&empty, &[&format!("cage {total} r1c1 r1c2 r1c3")]);
        assert_eq!(oracle::accepts(&puzzle, &solution, Budget::default()), Ok(is_kept));
        let clashing = solution.with(624, solution.values()[623]);
        assert_eq!(oracle::accepts(&puzzle, &clashing, Budget::default()), Ok(false));
    }
}

#[test]
fn a_part_of_a_formula_can_refute_a_puzzle_but_never_solve_it() {
    // These lines allow every grid, and their clauses fill the room.
    let row = (1..=9).cycle().take(128).map(|column| format!("r1c{column}")).join(" ");
    let filler = vec![format!("whispers 1 {row}"); 200];
    let filler = filler.iter().map(String::as_str).collect_vec();
    let (empty, impossible) = (Grid::empty(shape("3x3")), ["cage 18 r9c1 r9c2"]);
    let rule =
        |rules: &[&str]| Refutation::new(&under(&empty, rules), &[], Budget::default()).conclude();
    assert_eq!(rule(&[&impossible, &filler[..]].concat()), Ruling::Confirmed);
    assert_eq!(rule(&[&filler[..], &impossible].concat()), Ruling::OutOfTime);
}

#[test]
fn a_variants_search_that_is_stopped_again_and_again_misses_no_solution() {
    let rules = ["skyscraper 3 r0c1", "skyscraper 2 r3c0", "between r1c1 r2c2 r3c3 r4c4"];
    let puzzle = under(&grid("2x3", &format!("123456{}", ".".repeat(30))), &rules);
    let solutions = |budget: Budget<'_>| {
        let (mut search, mut found, mut stops) = (Search::new(&puzzle, 0), Vec::new(), 0);
        // The model is built in one go.
        let mut next = search.next_solution(Budget::default());
        while next != Ok(None) {
            stops += usize::from(next.is_err());
            found.extend(next.ok().flatten().map(|solution| solution.to_string()));
            next = search.next_solution(budget);
        }
        (found.into_iter().sorted().collect_vec(), stops)
    };
    let ((at_once, _), (in_pieces, stops)) = (solutions(Budget::default()), solutions(spent()));
    assert!(stops > 0 && !at_once.is_empty());
    assert_eq!(in_pieces, at_once);
}

#[test]
fn the_relations_that_find_no_room_are_kept_by_propagators() {
    let rules = ["non-consecutive", "thermo r1c1 r2c2 r3c3", "whispers 2 r6c1 r5c2 r4c3 r4c4"];
    let puzzle = under(&Grid::empty(shape("2x3")), &rules[..1]);
    for puzzle in [under(&puzzle, &rules[..2]), under(&puzzle, &rules), puzzle] {
        let count = Solver::new().count(&puzzle, 1000).unwrap();
        assert_eq!((count.extent, count.confirmation), (Extent::Exact, Confirmation::Confirmed));
    }
}

#[test]
fn one_deadline_covers_all_the_counts_of_is_minimal() {
    // Each count is so short that, with a deadline of its own, it would end before it read the clock.
    let puzzle = solvable(shape("3x3"), 1.0, 1);
    let solver = Solver::new().with_oracle(false);
    assert_eq!(solver.is_minimal(&puzzle), Ok(Some(false)));
    assert_eq!(solver.with_timeout(Some(Duration::ZERO)).is_minimal(&puzzle), Ok(None));
}
