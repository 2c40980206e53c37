//! The clause-learning engine, held to the oracle.

use super::super::{ALONE, team};
use crate::budget::Budget;
use crate::engines::learning::{Pace, Search, claim_deductions};
use crate::grid::{Claim, Fact, Grid, Listener, Share};
use crate::oracle::{self, Refutation, Ruling};
use crate::testing::{assorted, shape};
use crate::{Recipe, Solver};

pub(super) const FRANTIC: Pace = Pace {
    restart_unit: 1,
    rephase_interval: 7,
    reduce_unit: 3,
    cell_decay: 0.6,
    ..Pace::REFUTING
};

fn all_solutions(puzzle: &Grid, limit: usize, claim: Listener<'_>) -> Vec<Grid> {
    claim_deductions(puzzle, claim);
    let mut search = Search::recorded(puzzle, FRANTIC);
    let next = || {
        let found = team::next_solution_told(&mut search, &ALONE, Budget::default(), |part| {
            part.claim(Share::WHOLE, Budget::default(), claim);
            Some(())
        });
        found.unwrap().inspect(|solution| claim(Claim::Solution(solution)))
    };
    std::iter::from_fn(next).take(limit).collect()
}

#[test]
fn agrees_with_the_oracle_while_restarting_and_forgetting_often() {
    let (mut solvable, mut unsolvable, mut forgotten) = (0, 0, 0);
    for name in ["2x2", "2x3", "3x2", "1x7", "7x1", "2x4", "3x3", "5x2", "3x4", "2x7", "4x4"] {
        for puzzle in assorted(shape(name), 70) {
            let solutions = all_solutions(&puzzle, 20, &mut |claim| {
                forgotten += usize::from(matches!(claim, Claim::Forget { .. }));
            });
            assert!(
                solutions.iter().all(|solution| oracle::accepts(
                    &puzzle,
                    solution,
                    Budget::default()
                ) == Ok(true)),
                "{puzzle:?}"
            );
            assert!(itertools::Itertools::all_unique(&mut solutions.iter()), "{puzzle:?}");
            if solutions.len() < 20 {
                assert_eq!(
                    Refutation::new(&puzzle, &solutions, Budget::default()).conclude(),
                    Ruling::Confirmed,
                    "{puzzle:?}"
                );
            }
            *(if solutions.is_empty() { &mut unsolvable } else { &mut solvable }) += 1;
        }
    }
    assert!(
        solvable > 50 && unsolvable > 50 && forgotten > 500,
        "{solvable} {unsolvable} {forgotten}"
    );
}

#[test]
fn no_learnt_clause_excludes_the_only_solution_and_the_oracle_proves_each() {
    let mut learnt = 0;
    for (name, count) in [("3x3", 40), ("5x2", 20), ("3x4", 16), ("4x4", 2)] {
        for puzzle in Solver::new().generate_numbered(&Recipe::new(shape(name), 1), 0..count) {
            let puzzle = puzzle.unwrap();
            let known = all_solutions(&puzzle, 1, &mut |_| {});
            let holds = |fact: &Fact| match *fact {
                Fact::Placed(candidate) => known[0].values()[candidate.cell] == candidate.value,
                Fact::Struck(candidate) => known[0].values()[candidate.cell] != candidate.value,
            };
            let mut search = Search::recorded(&puzzle, FRANTIC);
            while search
                .next_solution(Budget {
                    conflicts: Some(search.conflicts() + 1),
                    ..Budget::default()
                })
                .is_err()
            {
                search.take_record(Budget::default()).unwrap().claim(
                    Share::WHOLE,
                    Budget::default(),
                    &mut |claim| {
                        if let Claim::Clause { facts, .. } = claim {
                            assert!(facts.iter().any(holds), "{facts:?} in {puzzle:?}");
                            learnt += 1;
                        }
                    },
                );
            }
            let mut refutation = Refutation::new(&puzzle, &known, Budget::default());
            all_solutions(&puzzle, 2, &mut |claim| {
                assert!(refutation.consider(claim), "{claim:?} in {puzzle:?}");
            });
            assert_eq!(refutation.ruling(), Some(&Ruling::Confirmed));
        }
    }
    assert!(learnt > 200, "{learnt}");
}

#[test]
fn the_claims_prove_a_whole_list_and_no_list_that_lacks_a_solution() {
    let (mut whole, mut by_claims_alone, mut lacking) = (0, 0, 0);
    for name in ["2x3", "1x7", "3x3", "5x2", "3x4"] {
        for puzzle in assorted(shape(name), 40) {
            let solutions = all_solutions(&puzzle, 40, &mut |_| {});
            let ruling = |known: &[Grid]| {
                let mut refutation = Refutation::new(&puzzle, known, Budget::default());
                all_solutions(&puzzle, 40, &mut |claim| _ = refutation.consider(claim));
                refutation.ruling().cloned()
            };
            if let [rest @ .., last] = &solutions[..] {
                assert_eq!(ruling(rest), Some(Ruling::Disproved(last.clone())));
                lacking += 1;
            }
            whole += usize::from(solutions.len() < 40);
            let is_confirmed = ruling(&solutions) == Some(Ruling::Confirmed);
            assert!(is_confirmed || matches!(solutions.len(), 0 | 40), "{puzzle:?}");
            by_claims_alone += usize::from(is_confirmed);
        }
    }
    // In the rest, the givens alone empty a clause of the formula, which is left to the solver.
    assert!(by_claims_alone > whole / 2 && lacking > 50, "{by_claims_alone} {whole} {lacking}");
}
