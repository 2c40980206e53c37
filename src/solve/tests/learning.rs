//! The clause-learning engine, held to the oracle.

use crate::budget::Budget;
use crate::engines::learning::{Pace, Search};
use crate::grid::{Claim, Fact, Grid};
use crate::oracle::{self, Refutation, Ruling};
use crate::testing::{assorted, shape};
use crate::{Recipe, Solver};

const FRANTIC: Pace =
    Pace { restart_unit: 1, rephase_interval: 7, reduce_unit: 3, activity_decay: 0.6 };

fn all_solutions(puzzle: &Grid, limit: usize, claims: &mut Vec<Claim>) -> Vec<Grid> {
    let mut record = |claim| claims.push(claim);
    let mut search = Search::paced(puzzle, 3, FRANTIC, Some(&mut record));
    std::iter::from_fn(|| search.next_solution(Budget::default()).unwrap()).take(limit).collect()
}

#[test]
fn agrees_with_the_oracle_while_restarting_and_forgetting_often() {
    let (mut solvable, mut unsolvable, mut forgotten) = (0, 0, 0);
    for name in ["2x2", "2x3", "3x2", "1x7", "7x1", "2x4", "3x3", "5x2", "3x4", "2x7", "4x4"] {
        for puzzle in assorted(shape(name), 30) {
            let mut claims = Vec::new();
            let solutions = all_solutions(&puzzle, 20, &mut claims);
            assert!(
                solutions.iter().all(|solution| oracle::accepts(&puzzle, solution)),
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
            forgotten += claims.iter().filter(|claim| matches!(claim, Claim::Forget(_))).count();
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
    for (name, count) in [("3x3", 40), ("5x2", 10), ("3x4", 6), ("4x4", 1)] {
        for puzzle in Solver::new().generate(&Recipe::new(shape(name), 1), 0..count) {
            let (puzzle, mut claims) = (puzzle.unwrap(), Vec::new());
            let solution = all_solutions(&puzzle, 1, &mut claims).remove(0);
            let holds = |fact: &Fact| match *fact {
                Fact::Placed(candidate) => solution.values()[candidate.cell] == candidate.value,
                Fact::Struck(candidate) => solution.values()[candidate.cell] != candidate.value,
            };
            // The last clause, if there was a search, is the one that rules the solution out.
            claims.pop();
            let mut refutation = Refutation::new(&puzzle, &[], Budget::default());
            for claim in &claims {
                if let Claim::Clause(facts) = claim {
                    assert!(facts.iter().any(holds), "{facts:?} in {puzzle:?}");
                    learnt += 1;
                }
                assert!(refutation.consider(claim), "{claim:?} in {puzzle:?}");
            }
            assert_eq!(refutation.conclude(), Ruling::Disproved(solution));
        }
    }
    assert!(learnt > 200, "{learnt}");
}
