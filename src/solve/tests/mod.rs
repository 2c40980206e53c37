mod arguments;
mod cases;
mod learning;
mod limits;
mod teams;

use fearless_simd::Level;
use itertools::Itertools;

use super::*;
use crate::engines::course::Strategy;
use crate::engines::learning::Search;
use crate::testing::{assorted, grid, shape};

/// Every instruction level that this machine has.
fn levels() -> Vec<Level> {
    let best = Level::new();
    let mut levels = vec![best, Level::baseline()];
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    levels.extend(
        [best.as_sse4_2().map(Level::Sse4_2), best.as_avx2().map(Level::Avx2)]
            .into_iter()
            .flatten(),
    );
    levels.dedup_by_key(|level| std::mem::discriminant(level));
    levels
}

#[test]
fn every_engine_reaches_the_oracles_verdict() {
    let mut unsolvable = 0;
    for name in ["1x1", "1x2", "3x1", "2x2", "1x5", "2x3", "3x2", "6x1", "2x4", "4x2", "3x3", "2x5"]
    {
        for puzzle in assorted(shape(name), 24) {
            let expected = Solver::new().with_engine(Engine::Sat).solve(&puzzle).unwrap();
            assert_eq!(expected.confirmation, Confirmation::Confirmed, "{puzzle:?}");
            unsolvable += usize::from(expected.verdict == Verdict::Unsolvable);
            for strategy in Strategy::ALL.iter().copied().map(Some).chain([None]) {
                let outcome = match strategy {
                    Some(strategy) => Solver::new().solve_by(&puzzle, strategy).unwrap(),
                    None => Solver::new().solve(&puzzle).unwrap(),
                };
                assert_eq!(outcome.confirmation, Confirmation::Confirmed);
                assert_eq!(
                    outcome.verdict == Verdict::Unsolvable,
                    expected.verdict == Verdict::Unsolvable,
                    "{strategy:?} {puzzle:?}"
                );
            }
        }
    }
    assert!(unsolvable > 30, "{unsolvable}");
}

#[test]
fn the_lanes_count_and_solve_alike_at_every_instruction_level() {
    let clashing = (0..81).flat_map(|cell| {
        [0, 40, 80].map(|other| Grid::empty(Shape::CLASSIC).with(cell, 5).with(other, 5))
    });
    let puzzles = assorted(Shape::CLASSIC, 300).chain(clashing).collect_vec();
    let puzzles = puzzles.iter().collect_vec();
    let by_learning = |puzzle: &&Grid| {
        let mut search = Search::new(puzzle, 0);
        std::iter::from_fn(|| search.next_solution(Budget::default()).unwrap()).take(30).count()
            as u64
    };
    let expected = puzzles.iter().map(by_learning).collect_vec();
    let alone =
        puzzles.iter().map(|puzzle| Solver::new().solve(puzzle).unwrap().verdict).collect_vec();

    for level in levels() {
        let hauls = lanes::search_at(
            level,
            Job {
                puzzles: &puzzles,
                limit: 30,
                shares_branches: true,
                patience: lanes::PATIENCE,
                budget: Budget::default(),
                on_solution: None,
            },
        );
        assert_eq!(hauls.iter().map(|haul| haul.solutions).collect_vec(), expected, "{level:?}");

        let mut verdicts = vec![Verdict::Unsolvable; puzzles.len()];
        let mut keep = |index: usize, solution| verdicts[index] = Verdict::Solved(solution);
        lanes::search_at(
            level,
            Job {
                puzzles: &puzzles,
                limit: 1,
                shares_branches: false,
                patience: lanes::PATIENCE,
                budget: Budget::default(),
                on_solution: Some(&mut keep),
            },
        );
        assert_eq!(verdicts, alone, "{level:?}");
    }
}

#[test]
fn a_wrong_verdict_is_withheld() {
    let (solver, puzzle) = (Solver::new(), grid("2x2", ".....1..1.43.31."));
    let confirm = |verdict| solver.confirm(&puzzle, &verdict, None, Budget::default());
    assert_eq!(
        confirm(Verdict::Solved(grid("2x2", "2431312412434312"))),
        Ok(Confirmation::Confirmed)
    );
    assert!(confirm(Verdict::Solved(grid("2x2", "4231312412434312"))).is_err());
    assert!(
        confirm(Verdict::Unsolvable).unwrap_err().to_string().ends_with("2x2 .....1..1.43.31.")
    );

    let mut count = solver.list(&puzzle, 10).unwrap();
    count.solutions[1] = count.solutions[0].clone();
    assert!(solver.confirm_count(&puzzle, count.clone(), None, Budget::default()).is_err());
    count.solutions.pop();
    assert!(solver.confirm_count(&puzzle, count.clone(), None, Budget::default()).is_err());
    count.found = 1;
    assert!(solver.confirm_count(&puzzle, count, None, Budget::default()).is_err());
}

#[test]
fn a_false_zero_on_a_large_grid_is_withheld() {
    let puzzle = crate::testing::solvable(shape("4x4"), 0.4, 1);
    assert!(Solver::new().confirm(&puzzle, &Verdict::Unsolvable, None, Budget::default()).is_err());
}

#[test]
fn the_oracles_patience_grows_with_the_search_unless_there_is_a_limit() {
    let now = std::time::Instant::now();
    let oracle_deadline = |budget| oracle_budget(budget).deadline.unwrap();
    let searched = Budget { start: Some(now - Duration::from_secs(2)), ..Budget::default() };
    assert!(oracle_deadline(Budget::default()) >= now + Duration::from_secs(60));
    assert!(oracle_deadline(searched) >= now + Duration::from_secs(100));
    assert_eq!(oracle_deadline(Budget { deadline: Some(now), ..searched }), now);
}

#[test]
fn lanes_that_share_nothing_find_the_same_first_solutions_at_every_instruction_level() {
    let puzzle = crate::testing::solvable(Shape::CLASSIC, 0.2, 1);
    let first_solutions = |level| {
        let mut found = Vec::new();
        let on_solution = Some(&mut (|_, solution| found.push(solution)) as &mut dyn FnMut(_, _));
        let (puzzles, budget) = (&[&puzzle], Budget::default());
        lanes::search_at(
            level,
            Job {
                puzzles,
                limit: 20,
                shares_branches: false,
                patience: lanes::PATIENCE,
                budget,
                on_solution,
            },
        );
        found.into_iter().sorted_by_key(Grid::to_string).collect_vec()
    };
    for level in levels() {
        assert_eq!(first_solutions(level), Solver::new().list(&puzzle, 20).unwrap().solutions);
    }
}

#[test]
fn a_list_in_pieces_has_each_solution_once() {
    let mut split = 0;
    for (name, share) in [("2x2", 0.05), ("2x3", 0.25), ("1x5", 0.15), ("3x3", 0.36), ("2x5", 0.43)]
    {
        for puzzle in (0..8).map(|seed| crate::testing::solvable(shape(name), share, seed)) {
            for limit in [0, 1, 31, 32, 33, 100, 600] {
                let expected = Solver::new().with_oracle(false).count(&puzzle, limit).unwrap();
                let listed = Solver::new().list(&puzzle, limit).unwrap();
                let counted = Solver::new().count(&puzzle, limit).unwrap();
                for count in [&listed, &counted] {
                    assert_eq!(
                        (count.found, count.extent, count.confirmation),
                        (expected.found, expected.extent, Confirmation::Confirmed)
                    );
                }
                assert_eq!(listed.solutions.iter().unique().count() as u64, expected.found);
                assert!(listed.solutions.iter().all(|grid| grid.check_solves(&puzzle).is_ok()));
                split += usize::from(listed.extent == Extent::Exact && listed.found > list::PIECE);
            }
        }
    }
    assert!(split > 15, "{split}");
}
