use std::time::Duration;

use itertools::Itertools;
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::grid::{Candidate, Claim, Constraint, Fact, Hint, Unit};
use crate::testing::{grid, shape, solvable};

const PUZZLE: &str = "....4.4.56...6..2..5..3...61.4.4....";
const SOLUTION: &str = "613245425613364521152436236154541362";

fn accepts(puzzle: &Grid, solution: &Grid) -> bool {
    super::accepts(puzzle, solution, Budget::default()).unwrap()
}

#[test]
fn accepts_a_solution_and_objects_to_every_change_of_one_cell() {
    let (puzzle, solution) = (grid("2x3", PUZZLE), grid("2x3", SOLUTION));
    for (cell, value) in (0..36).cartesian_product(0..=6) {
        assert_eq!(accepts(&puzzle, &solution.with(cell, value)), solution.values()[cell] == value);
    }
}

#[test]
fn objects_to_transposed_blocks_and_to_changed_givens() {
    assert!(!accepts(&grid("3x2", PUZZLE), &grid("3x2", SOLUTION)));
    for name in ["2x3", "4x4", "4x8"] {
        let full = solvable(shape(name), 1.0, 1);
        assert!(accepts(&full, &full));
        assert!(!accepts(&full, &full.shuffled(1)));
        assert!(!accepts(&Grid::empty(shape(name)), &full.with(0, full.values()[1])));
    }
}

#[test]
fn disproves_a_false_zero() {
    let ruling = Refutation::new(&grid("2x3", PUZZLE), &[], Budget::default()).conclude();
    assert_eq!(ruling, Ruling::Disproved(grid("2x3", SOLUTION)));
}

#[test]
fn refuses_false_claims() {
    let (puzzle, solution) = (grid("2x3", PUZZLE), grid("2x3", SOLUTION));
    let (at, cell) = (|cell, value| Candidate { cell, value }, Constraint::Cell);
    let (row, column) = (|value| Constraint::Place(Unit::Row(0), value), Unit::Column(0));
    let first_row = (1..=6).map(row).collect_vec();
    let false_claims = [
        Claim::Contradiction(Hint::Needed(cell(0))),
        Claim::Contradiction(Hint::Solution),
        Claim::Clause { name: 0, facts: &[], hints: &[Hint::Clause(0)] },
        Claim::Fact(Fact::Struck(at(0, 6)), Hint::Rivals(at(0, 6), at(1, 6))),
        Claim::Fact(Fact::Struck(at(0, 6)), Hint::Rivals(at(4, 4), at(0, 6))),
        Claim::Fact(Fact::Struck(at(0, 6)), Hint::Rivals(at(0, 6), at(0, 6))),
        Claim::Fact(Fact::Struck(at(4, 4)), Hint::Needed(cell(4))),
        Claim::Fact(Fact::Placed(at(99, 1)), Hint::Needed(cell(999))),
        Claim::Solution(&solution),
        Claim::Pigeonhole { pigeons: &[cell(0), cell(1)], holes: &[row(6)] },
        Claim::Pigeonhole { pigeons: &[cell(0), cell(0)], holes: &[row(6)] },
        Claim::Pigeonhole { pigeons: &[cell(0), Constraint::Place(column, 6)], holes: &[row(6)] },
        Claim::Pigeonhole { pigeons: &[cell(4)], holes: &[] },
        Claim::Pigeonhole { pigeons: &[cell(0)], holes: &first_row },
        Claim::Pigeonhole { pigeons: &[cell(36)], holes: &[] },
    ];
    for claim in false_claims {
        let mut refutation = Refutation::new(&puzzle, &[], Budget::default());
        assert!(!refutation.consider(claim), "{claim:?}");
        assert_eq!(refutation.conclude(), Ruling::Disproved(solution.clone()));
    }
}

#[test]
fn random_claims_never_lead_to_a_confirmation() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut draw = |below: usize| random.random_range(0..below);
    let mut accepted = 0;
    for seed in 0..3000 {
        let puzzle = solvable(shape("2x2"), 0.3, seed % 40);
        let mut refutation = Refutation::new(&puzzle, &[], Budget::default());
        for name in 0..8 {
            let [facts, pigeons, holes] = [draw(4), draw(4), draw(3)];
            let mut fact = |_| {
                [Fact::Placed, Fact::Struck][draw(2)](Candidate {
                    cell: draw(16),
                    value: draw(4) as u8 + 1,
                })
            };
            let facts = &(0..facts).map(&mut fact).collect_vec();
            let [pigeons, holes, needed] = &[pigeons, holes, 60].map(|count| {
                let constraint = |_| match draw(4) {
                    3 => Constraint::Cell(draw(16)),
                    kind => Constraint::Place(
                        [Unit::Row, Unit::Column, Unit::Block][kind](draw(4)),
                        draw(4) as u8 + 1,
                    ),
                };
                (0..count).map(constraint).collect_vec()
            });
            let hints = &needed.iter().map(|&each| Hint::Needed(each)).collect_vec();
            let claims = [
                Claim::Clause { name, facts, hints },
                Claim::Pigeonhole { pigeons, holes },
                Claim::Forget { name: name / 2, facts },
            ];
            let claim = claims[draw(3)];
            accepted +=
                usize::from(refutation.consider(claim) && !matches!(claim, Claim::Forget { .. }));
        }
        assert!(
            matches!(refutation.conclude(), Ruling::Disproved(solution) if solution.check_solves(&puzzle).is_ok())
        );
    }
    assert!(accepted > 500, "{accepted}");
}

#[test]
fn gives_up_at_its_deadline() {
    let puzzle = solvable(shape("5x5"), 0.42, 1);
    assert_eq!(
        Refutation::new(&puzzle, &[], Budget::lasting(Some(Duration::ZERO))).conclude(),
        Ruling::OutOfTime
    );
}

/// Whether the formula that `encode` writes by default holds when the grid's placements do.
fn satisfies_formula(puzzle: &Grid, grid: &Grid) -> bool {
    let side = grid.shape().side();
    let is_placed = |index: usize| usize::from(grid.values()[index / side]) == index % side + 1;
    let holds = |&literal: &i32| is_placed(literal.unsigned_abs() as usize - 1) == (literal > 0);
    let mut all_hold = true;
    Formula::new(puzzle.into(), Options::default())
        .unwrap()
        .for_each_clause(|clause| all_hold &= clause.iter().any(holds));
    all_hold
}

#[test]
fn the_negated_rules_accept_exactly_the_models_of_the_formula() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut verdicts = [0, 0];
    for (name, seed) in ["1x1", "1x3", "3x1", "2x2", "2x3", "3x2", "4x2", "3x3", "3x4"]
        .into_iter()
        .cartesian_product(0..120)
    {
        let (shape, side) = (shape(name), shape(name).side());
        let puzzle = solvable(shape, [0.0, 0.1][seed as usize % 2], seed);
        let mut values = solvable(shape, 1.0, seed).values().to_vec();
        let [a, b, c] = [(); 3].map(|()| random.random_range(0..side));
        // Swapping rows or columns can break the blocks alone, and swapping cells one kind of line.
        match random.random_range(0..6) {
            0 => (0..side).for_each(|at| values.swap(a * side + at, b * side + at)),
            1 => (0..side).for_each(|at| values.swap(at * side + a, at * side + b)),
            2 => values.swap(c * side + a, c * side + b),
            3 => values.swap(a * side + c, b * side + c),
            4 => values[a * side + b] = random.random_range(0..=side as u8),
            _ => {}
        }
        let grid = Grid::from_values(shape, &values).unwrap();
        let is_model = satisfies_formula(&puzzle, &grid);
        assert_eq!(accepts(&puzzle, &grid), is_model, "{puzzle:?} {grid:?}");
        verdicts[usize::from(is_model)] += 1;
    }
    assert!(verdicts.iter().all(|&count| count > 300), "{verdicts:?}");
}
