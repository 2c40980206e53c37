//! Searches side by side, and the record that they keep.

use itertools::Itertools;

use super::super::threads::Threads;
use super::super::{refute, team};
use crate::Verdict;
use crate::budget::Budget;
use crate::engines::learning::{Pace, Search, claim_deductions};
use crate::grid::argument::{Audience, Step, other_than};
use crate::grid::{BLANK, Claim, Fact, Grid, Share};
use crate::testing::{assorted, shape, solvable};
use crate::{Confirmation, Extent, Recipe, Solver, oracle};

/// Tries each value in the cell that has the fewest, and checks only the rules themselves.
fn brute_force(puzzle: &Grid, limit: u64) -> u64 {
    let side = puzzle.shape().side() as u8;
    let blanks = (0..puzzle.values().len()).filter(|&cell| puzzle.values()[cell] == BLANK);
    let fitting = |cell: usize| {
        (1..=side)
            .map(|value| puzzle.with(cell, value))
            .filter(|it| it.clash().is_none())
            .collect_vec()
    };
    match blanks.map(fitting).min_by_key(Vec::len) {
        None => puzzle.check_solves(puzzle).is_ok().into(),
        Some(cases) => cases.iter().fold(0, |found, case| match found < limit {
            true => found + brute_force(case, limit - found),
            false => found,
        }),
    }
}

/// Proper puzzles that need a search.
fn proper(name: &str, count: u64) -> impl Iterator<Item = Grid> {
    let puzzles = Solver::new().generate_numbered(&Recipe::new(shape(name), 5), 0..count);
    puzzles.into_iter().map(Result::unwrap).collect_vec().into_iter()
}

fn killer() -> Grid {
    include_str!("../../../puzzles/killer.txt").parse().unwrap()
}

/// A recorded search that has found all the solutions, and those.
fn finished(puzzle: &Grid, threads: &Threads) -> (Search, Vec<Grid>) {
    let mut search = Search::recorded(puzzle, Pace::of_seed(0));
    let next = || team::next_solution(&mut search, threads, Budget::default()).unwrap();
    let known = std::iter::from_fn(next).collect_vec();
    (search, known)
}

#[test]
fn verdicts_agree_with_brute_force_on_any_number_of_threads() {
    let under = |rule: &str, puzzle: Grid| puzzle.under([rule.parse().unwrap()]);
    let sparse = |seed| solvable(shape("2x3"), 0.25, seed);
    let puzzles = assorted(shape("2x3"), 20)
        .chain(assorted(shape("2x4"), 6))
        .chain((0..12).map(|seed| under("cage 12 r1c1 r1c2 r2c1", sparse(seed))))
        .chain((0..12).map(|seed| under("thermo r3c2 r3c3 r4c4", sparse(seed))));
    let (mut solvable, mut unsolvable) = (0, 0);
    for puzzle in puzzles {
        let expected = brute_force(&puzzle, 200);
        *(if expected > 0 { &mut solvable } else { &mut unsolvable }) += 1;
        for threads in [1, 2, 8] {
            let solver = Solver::new().with_threads(threads);
            let count = solver.count(&puzzle, 200).unwrap();
            assert_eq!((count.found, count.confirmation), (expected, Confirmation::Confirmed));
            assert_eq!(solver.solve(&puzzle).unwrap().solution().is_some(), expected > 0);
        }
    }
    assert!(solvable > 10 && unsolvable > 10, "{solvable} {unsolvable}");
}

#[test]
fn hard_counts_are_those_of_one_thread_and_are_confirmed() {
    let loosened = |puzzle: Grid| {
        let given = puzzle.filled().next().unwrap();
        puzzle.with(given.cell, BLANK)
    };
    let barer_killer = killer().under(killer().rules().into_iter().skip(5));
    for puzzle in proper("3x4", 3).chain(proper("4x4", 1)).map(loosened).chain([barer_killer]) {
        let alone = Solver::new().with_oracle(false).count(&puzzle, 300).unwrap();
        for threads in [2, 8] {
            let count = Solver::new().with_threads(threads).count(&puzzle, 300).unwrap();
            assert_eq!((count.found, count.confirmation), (alone.found, Confirmation::Confirmed));
            assert_ne!(count.extent, Extent::OutOfTime);
        }
    }
}

#[test]
fn the_first_searchs_record_convinces_the_oracle_by_itself() {
    let mut shown = 0;
    for threads in [1, 2, 8].map(Threads::new) {
        for puzzle in proper("5x2", 12).chain(proper("3x4", 6)).chain([killer()]) {
            let (search, known) = finished(&puzzle, &threads);
            if search.has_record() {
                assert!(refute::is_shown_by(
                    search,
                    (&puzzle, &known),
                    &threads,
                    Budget::default()
                ));
                let (search, _) = finished(&puzzle, &threads);
                assert!(!refute::is_shown_by(search, (&puzzle, &[]), &threads, Budget::default()));
                shown += 1;
            }
        }
    }
    assert!(shown > 30, "{shown}");
}

#[test]
fn a_teams_record_convinces_the_oracle_when_it_is_told_in_parts() {
    let puzzle = include_str!("../../../puzzles/hard-25x25.txt").parse::<Grid>().unwrap();
    let solution = Solver::new().solve(&puzzle).unwrap().solution().unwrap().clone();
    let blanks = (0..625).filter(|&cell| puzzle.values()[cell] == BLANK);
    let puzzle =
        blanks.step_by(40).fold(puzzle.clone(), |it, cell| it.with(cell, solution.values()[cell]));
    let threads = Threads::new(4);
    for puzzle in proper("4x4", 2).chain([puzzle]) {
        let known = Solver::new().with_oracle(false).list(&puzzle, 50).unwrap().solutions;
        let mut refutation = oracle::Refutation::new(&puzzle, &known, Budget::default());
        refute::claim_by_learning((&puzzle, &known), &threads, Budget::default(), &mut |claim| {
            assert!(refutation.consider(claim) || known.len() == 50);
        });
        assert!(refutation.ruling() == Some(&oracle::Ruling::Confirmed) || known.len() == 50);
    }
}

#[test]
fn a_false_shared_clause_is_caught() {
    let mut misled = 0;
    for puzzle in proper("3x4", 20).chain([killer()]) {
        let solution = Solver::new().solve(&puzzle).unwrap().solution().unwrap().clone();
        let mut search = Search::recorded(&puzzle, super::learning::FRANTIC);
        search.build(Budget::default()).unwrap();
        let Some(mut helper) = search.helper(1) else { continue };
        helper.share_unproved(&other_than(&solution));
        if search.next_solution(Budget::default()) == Ok(None) {
            misled += 1;
            let solver = Solver::new();
            assert!(
                solver
                    .confirm(&puzzle, &Verdict::Unsolvable, Some(search), Budget::default())
                    .is_err()
            );
        }
    }
    assert!(misled >= 4, "{misled}");
}

#[test]
fn a_false_recorded_step_is_caught_whichever_thread_checks_it() {
    let budget = Budget::default();
    let has_steps = |puzzle: Grid| {
        let (mut search, known) = finished(&puzzle, &Threads::new(1));
        Some((search.take_record(budget).filter(|it| it.length() > 20)?, known, puzzle))
    };
    let (record, known, puzzle) = proper("3x4", 10).find_map(has_steps).unwrap();
    // Without the solution's own clause this is false, so it stands for any step that does not follow.
    let falsehood =
        [Fact::Struck(known[0].filled().find(|it| puzzle.values()[it.cell] == BLANK).unwrap())];
    for threads in 1..=3 {
        let with = |false_name: &(dyn Fn(Share) -> Option<u32> + Sync)| {
            oracle::are_convinced((&puzzle, &known), threads, budget, |share, claim| {
                if let Some(name) = false_name(share) {
                    claim(Claim::Clause { name, facts: &falsehood, hints: &[] });
                }
                claim_deductions(&puzzle, claim);
                record.claim(share, budget, claim);
            })
        };
        assert!(with(&|_| None));
        for name in 0..3 {
            assert!(!with(&|_| Some(name)));
            // Nor does it help to tell it only to the threads that would take it as true.
            assert_eq!(with(&|share| (!share.has(name)).then_some(name)), threads == 1);
        }
    }
}

#[test]
fn a_false_step_of_an_argument_is_caught_whichever_thread_checks_it() {
    let (puzzle, budget) = (killer(), Budget::default());
    let mut search = Search::recorded(&puzzle, Pace::of_seed(0));
    let known = std::iter::from_fn(|| search.next_solution(budget).unwrap()).collect_vec();
    let (arguer, record) = (search.arguer().unwrap(), search.take_record(budget).unwrap());
    let premises = known.iter().map(other_than).collect_vec();
    for threads in [1, 2] {
        let with = |falsehood: Option<Step<'_>>| {
            let argue = |tell: Audience<'_>| {
                let mut rest = falsehood;
                arguer
                    .clone()
                    .tell(&record, &mut |step| tell(step) && rest.take().is_none_or(&mut *tell));
            };
            match threads {
                1 => oracle::follows(&puzzle, &premises, budget, argue),
                _ => oracle::follows_on_two_threads(&puzzle, &premises, budget, argue),
            }
        };
        assert!(with(None));
        for name in 0..3 {
            assert!(!with(Some(Step::Derived { name, clause: &[], hints: &[] })));
            assert!(!with(Some(Step::Lemma { name, clause: &[], sum: None })));
            assert!(!with(Some(Step::Lemma { name, clause: &[], sum: Some(name as usize) })));
        }
    }
}
