mod learning;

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
    let engines = Strategy::ALL
        .iter()
        .map(|&strategy| Engine::Course(strategy))
        .chain([Engine::Auto])
        .collect_vec();
    let mut unsolvable = 0;
    for name in ["1x1", "1x2", "3x1", "2x2", "1x5", "2x3", "3x2", "6x1", "2x4", "4x2", "3x3", "2x5"]
    {
        for puzzle in assorted(shape(name), 24) {
            let expected = Solver::new().with_engine(Engine::Sat).solve(&puzzle).unwrap();
            assert_eq!(expected.confirmation, Confirmation::Confirmed, "{puzzle:?}");
            unsolvable += usize::from(expected.verdict == Verdict::Unsolvable);
            for &engine in &engines {
                let outcome = Solver::new().with_engine(engine).solve(&puzzle).unwrap();
                assert_eq!(outcome.confirmation, Confirmation::Confirmed);
                assert_eq!(
                    outcome.verdict == Verdict::Unsolvable,
                    expected.verdict == Verdict::Unsolvable,
                    "{engine:?} {puzzle:?}"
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
        let mut search = Search::new(puzzle, 0, None);
        std::iter::from_fn(|| search.next_solution(Budget::default()).unwrap()).take(30).count()
            as u64
    };
    let expected = puzzles.iter().map(by_learning).collect_vec();
    let alone =
        puzzles.iter().map(|puzzle| Solver::new().solve(puzzle).unwrap().verdict).collect_vec();

    for level in levels() {
        let hauls = lanes::search_at(
            level,
            Job { puzzles: &puzzles, limit: 30, budget: Budget::default(), on_solution: None },
        );
        assert_eq!(hauls.iter().map(|haul| haul.solutions).collect_vec(), expected, "{level:?}");

        let mut verdicts = vec![Verdict::Unsolvable; puzzles.len()];
        let mut keep = |index: usize, solution| verdicts[index] = Verdict::Solved(solution);
        lanes::search_at(
            level,
            Job {
                puzzles: &puzzles,
                limit: 1,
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
    let confirm = |verdict| solver.confirm(&puzzle, &verdict, Budget::default());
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
    assert!(solver.confirm_count(&puzzle, count.clone(), Budget::default()).is_err());
    count.solutions.pop();
    assert!(solver.confirm_count(&puzzle, count, Budget::default()).is_err());
}

#[test]
fn a_false_zero_on_a_large_grid_is_withheld() {
    let puzzle = crate::testing::solvable(shape("4x4"), 0.4, 1);
    assert!(Solver::new().confirm(&puzzle, &Verdict::Unsolvable, Budget::default()).is_err());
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
