//! The tables of known results in `tests/cases`.

use satoku::{Confirmation, Engine, Extent, Solver, Strategy, Verdict};

use crate::grid;

fn rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    table.lines().skip(1).map(|line| line.split('\t').collect())
}

#[test]
fn strategy_counts_never_change() {
    for row in rows(include_str!("../cases/strategy-counts.tsv")) {
        let strategy = Strategy::ALL[row[2].parse::<usize>().unwrap() - 1];
        let outcome = Solver::new().solve_by(&grid(row[0], row[1]), strategy).unwrap();
        let effort = outcome.effort.unwrap();
        assert_eq!([effort.placed.to_string(), effort.tried.to_string()], row[3..5], "{row:?}");
        let expected =
            if row[5] == "0" { Verdict::Unsolvable } else { Verdict::Solved(grid(row[0], row[5])) };
        assert_eq!(outcome.verdict, expected, "{row:?}");
    }
}

#[test]
fn verdicts() {
    for row in rows(include_str!("../cases/verdicts.tsv")) {
        let puzzle = grid(row[0], row[1]);
        let by_engine = |engine| Solver::new().with_engine(engine).solve(&puzzle).unwrap();
        let by_strategy = Solver::new().solve_by(&puzzle, Strategy::Propagation).unwrap();
        for outcome in [by_engine(Engine::Auto), by_engine(Engine::Sat), by_strategy] {
            assert_eq!(outcome.confirmation, Confirmation::Confirmed, "{row:?}");
            assert_eq!(outcome.verdict == Verdict::Unsolvable, row[2] == "0", "{row:?}");
            if !row[3].is_empty() {
                assert_eq!(outcome.verdict, Verdict::Solved(grid(row[0], row[3])));
            }
        }
    }
}

#[test]
fn counts() {
    for row in rows(include_str!("../cases/verdicts.tsv")) {
        let count = Solver::new()
            .with_oracle(!row[2].ends_with('+'))
            .count(&grid(row[0], row[1]), 100_000)
            .unwrap();
        assert_eq!(
            format!("{}{}", count.found, if count.extent == Extent::Limit { "+" } else { "" }),
            row[2]
        );
        assert_ne!(count.confirmation, Confirmation::Unconfirmed);
    }
}

#[test]
fn strategy_4_assigns_each_empty_cell_once_when_it_needs_no_guess() {
    let puzzle = include_str!("../../puzzles/compare-b.txt").parse::<satoku::Grid>().unwrap();
    let effort = Solver::new().solve_by(&puzzle, Strategy::Propagation).unwrap().effort.unwrap();
    let blanks = puzzle.values().iter().filter(|&&value| value == 0).count() as u64;
    assert_eq!((effort.placed, effort.guesses), (blanks, 0));
}

fn assignments_of_strategy_4(puzzle: &satoku::Grid) -> (u64, u64) {
    let effort = Solver::new().solve_by(puzzle, Strategy::Propagation).unwrap().effort.unwrap();
    (effort.placed, effort.guesses)
}

#[test]
fn strategy_4_counts_the_forced_cells_of_a_branch_that_fails() {
    // r1c3 and r1c4 both have only the 3 left, which shows once one of them takes it.
    assert_eq!(assignments_of_strategy_4(&grid("2x2", "12.....4........")), (1, 0));
    assert_eq!(
        assignments_of_strategy_4(&include_str!("../../puzzles/typo.txt").parse().unwrap()),
        (2, 0)
    );
    // 56 cells are empty. The first guess is wrong, and 24 forced cells follow before that shows.
    let wrong_turn =
        ".......1..18..6..75..82.6..8...93..16...7.....32.8......3...59.....4......5..7..3";
    assert_eq!(assignments_of_strategy_4(&grid("3x3", wrong_turn)), (56 + 1 + 24, 2));
}
