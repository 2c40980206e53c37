//! Proofs by cases, before the standing checker.

use crate::Solver;
use crate::engines::learning::claim_by_cases;
use crate::grid::{Claim, Grid};
use crate::oracle::is_convinced;
use crate::testing::{assorted, shape};

/// Puzzles of several shapes, in turn, each with all its solutions.
fn listed() -> impl Iterator<Item = (Grid, Vec<Grid>)> {
    let clashing = Grid::empty(shape("3x3")).with(0, 5).with(20, 5);
    let shapes = ["1x2", "2x2", "2x3", "3x2", "1x7", "4x2", "3x3"];
    let puzzles = shapes.into_iter().flat_map(|name| assorted(shape(name), 40)).chain([clashing]);
    let solver = Solver::new().with_oracle(false);
    puzzles
        .map(move |puzzle| (puzzle.clone(), solver.list(&puzzle, 30).unwrap().solutions))
        .filter(|(_, solutions)| solutions.len() < 30)
}

#[test]
fn a_whole_list_convinces_and_one_that_lacks_any_solution_does_not() {
    let mut tried = [0; 3];
    for (puzzle, solutions) in listed() {
        let convinces = |known: &[Grid]| {
            is_convinced(&puzzle, known, |claim| claim_by_cases(&puzzle, known, claim))
        };
        for missed in 0..solutions.len().min(3) {
            // The proof just before leaves its clauses in the checker, and they must not help.
            assert!(convinces(&solutions), "{puzzle:?}");
            assert!(!convinces(&[&solutions[..missed], &solutions[missed + 1..]].concat()));
        }
        assert!(convinces(&solutions), "{puzzle:?}");
        tried[solutions.len().min(2)] += 1;
    }
    assert!(tried.iter().all(|&count| count > 20), "{tried:?}");
}

#[test]
fn a_proof_for_another_puzzle_or_with_a_false_clause_does_not_convince() {
    let mut forged = 0;
    for (puzzle, solutions) in listed().filter(|(_, solutions)| !solutions.is_empty()) {
        let Some(cell) = puzzle.values().iter().position(|&value| value == 0) else { continue };
        let wrong = solutions[0].values()[cell] % puzzle.shape().side() as u8 + 1;
        let narrower = puzzle.with(cell, wrong);
        assert!(!is_convinced(&puzzle, &[], |claim| claim_by_cases(&narrower, &solutions, claim)));
        assert!(!is_convinced(&puzzle, &[], |_| {}));

        // An engine that hides the solutions, and claims the clauses that would follow.
        assert!(!is_convinced(&puzzle, &[], |claim| {
            claim_by_cases(&puzzle, &solutions, &mut |offered| {
                if let Claim::Clause { name, facts, hints } = offered {
                    claim(Claim::Clause { name, facts, hints: &hints[..hints.len() - 1] });
                }
            })
        }));
        forged += 1;
    }
    assert!(forged > 50, "{forged}");
}

#[test]
fn a_puzzle_of_naked_singles_takes_one_clause_and_only_with_its_own_solution() {
    let mut short = 0;
    for (name, seed) in itertools::iproduct!(["2x2", "2x3", "1x7", "4x2", "3x3"], 0..20) {
        let (puzzle, mut clauses) = (crate::testing::solvable(shape(name), 0.65, seed), 0);
        let known = Solver::new().with_oracle(false).list(&puzzle, 1000).unwrap().solutions;
        assert!(is_convinced(&puzzle, &known, |claim| claim_by_cases(&puzzle, &known, claim)));
        claim_by_cases(&puzzle, &known, &mut |claim| {
            clauses += usize::from(matches!(claim, Claim::Clause { .. }))
        });
        short += usize::from(clauses == 1);
        let other = [crate::testing::solvable(shape(name), 1.0, seed + 100)];
        let is_fooled =
            is_convinced(&puzzle, &other, |claim| claim_by_cases(&puzzle, &other, claim));
        assert!(!is_fooled || known == other, "{puzzle:?}");
    }
    assert!(short > 50, "{short}");
}
