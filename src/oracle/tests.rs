use std::time::Duration;

use itertools::Itertools;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::grid::{Candidate, Claim, Constraint, Fact, Unit};
use crate::testing::{grid, shape, solvable};

const PUZZLE: &str = "....4.4.56...6..2..5..3...61.4.4....";
const SOLUTION: &str = "613245425613364521152436236154541362";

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
    let place = |unit, value| Constraint::Place(unit, value);
    let pigeonhole = |pigeons: &[Constraint], holes: &[Constraint]| Claim::Pigeonhole {
        pigeons: pigeons.into(),
        holes: holes.into(),
    };
    let first_row = (1..=6).map(|value| place(Unit::Row(0), value)).collect_vec();
    let false_claims = [
        Claim::Clause(vec![]),
        Claim::Clause(vec![Fact::Struck(Candidate { cell: 0, value: 6 })]),
        Claim::Clause(vec![Fact::Struck(Candidate { cell: 4, value: 4 })]),
        Claim::Clause(vec![Fact::Placed(Candidate { cell: 99, value: 1 })]),
        pigeonhole(&[Constraint::Cell(0), Constraint::Cell(1)], &[place(Unit::Row(0), 6)]),
        pigeonhole(&[Constraint::Cell(0), Constraint::Cell(0)], &[place(Unit::Row(0), 6)]),
        pigeonhole(&[Constraint::Cell(0), place(Unit::Column(0), 6)], &[place(Unit::Row(0), 6)]),
        pigeonhole(&[Constraint::Cell(4)], &[]),
        pigeonhole(&[Constraint::Cell(0)], &first_row),
        pigeonhole(&[Constraint::Cell(36)], &[]),
    ];
    for claim in false_claims {
        let mut refutation = Refutation::new(&grid("2x3", PUZZLE), &[], Budget::default());
        assert!(!refutation.consider(&claim), "{claim:?}");
        assert_eq!(refutation.conclude(), Ruling::Disproved(grid("2x3", SOLUTION)));
    }
}

#[test]
fn random_claims_never_lead_to_a_confirmation() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut accepted = 0;
    for seed in 0..40 {
        let puzzle = solvable(shape("2x2"), 0.3, seed);
        let mut refutation = Refutation::new(&puzzle, &[], Budget::default());
        for _ in 0..300 {
            let mut draw = |below: usize| random.random_range(0..below);
            let facts = (0..draw(4))
                .map(|_| {
                    [Fact::Placed, Fact::Struck][draw(2)](Candidate {
                        cell: draw(16),
                        value: draw(4) as u8 + 1,
                    })
                })
                .collect_vec();
            let [pigeons, holes] = [draw(4), draw(3)].map(|count| {
                let constraint = |_| match draw(4) {
                    3 => Constraint::Cell(draw(16)),
                    kind => Constraint::Place(
                        [Unit::Row, Unit::Column, Unit::Block][kind](draw(4)),
                        draw(4) as u8 + 1,
                    ),
                };
                (0..count).map(constraint).collect_vec()
            });
            for claim in [Claim::Clause(facts.clone()), Claim::Pigeonhole { pigeons, holes }] {
                accepted += usize::from(refutation.consider(&claim));
            }
            refutation.consider(&Claim::Forget(facts));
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
