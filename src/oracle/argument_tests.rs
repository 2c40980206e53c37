use itertools::{Itertools, iproduct};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::follows;
use crate::budget::Budget;
use crate::grid::argument::{Step, Sum, Term};
use crate::grid::{Candidate, Grid};
use crate::testing::grid;

/// One of its solutions is 1234341221434321.
fn killer() -> Grid {
    let rules = ["cage 3 r1c1 r1c2", "cage 7 r2c1 r2c2", "cage 7 r3c2 r3c3 r4c3"];
    grid("2x2", "................").under(rules.map(|rule| rule.parse().unwrap()))
}

fn placements() -> Vec<Term> {
    iproduct!(0..16, 1..=4).map(|(cell, value)| Term::Placed(Candidate { cell, value })).collect()
}

fn placed(cell: i32, value: i32) -> i32 {
    4 * cell + value
}

/// Whether the oracle follows each step, and proves what the steps claim. An empty premise ends the
/// argument, so its verdict depends on these steps alone.
fn accepts(terms: &[Term], sums: &[Sum], steps: &[Step<'_>]) -> bool {
    let mut is_followed = false;
    let is_convinced = follows(&killer(), &[Vec::new()], Budget::default(), |tell| {
        let (glossary, end) = (Step::Glossary(terms, sums), Step::Premise { name: 99, nth: 0 });
        is_followed = [glossary].iter().chain(steps).chain(&[end]).all(|&it| tell(it));
    });
    is_followed && is_convinced
}

#[test]
fn a_lemma_is_accepted_exactly_if_it_follows() {
    let further =
        [Term::Holds(vec![2, 3], 4), Term::Total(vec![4, 5, 6], 7), Term::Any(vec![1, -2])];
    let terms = [placements(), further.into()].concat();
    let accepts =
        |clause: &[i32]| accepts(&terms, &[], &[Step::Lemma { name: 0, clause, sum: None }]);
    for clause in [&[placed(0, 1), placed(0, 2)][..], &[-placed(0, 3)], &[65], &[-66], &[67, 2]] {
        assert!(accepts(clause), "{clause:?}");
    }
    for clause in [&[][..], &[placed(0, 1)], &[-placed(0, 1)], &[-65], &[66], &[67], &[68], &[0]] {
        assert!(!accepts(clause), "{clause:?}");
    }
}

#[test]
fn two_groups_are_rivals_for_a_value_only_if_their_cells_see_each_other() {
    let groups = [vec![8, 9], vec![10, 11], vec![14, 15]].map(|cells| Term::Holds(cells, 4));
    let accepts = |clause| accepts(&groups, &[], &[Step::Lemma { name: 0, clause, sum: None }]);
    assert!(accepts(&[-1, -2]) && accepts(&[-2, -3]) && !accepts(&[-1, -3]));
}

#[test]
fn a_sum_counts_only_if_the_encoder_finds_it_fixed() {
    let sums: [Sum; 3] =
        [[2, 3], [2, 6], [2, 99]].map(|cells| cells.map(|it| (vec![it], 1)).into());
    let by = |sum: usize, clause: &[i32]| {
        accepts(&placements(), &sums, &[Step::Lemma { name: 0, clause, sum: Some(sum) }])
    };
    assert!(by(0, &[-placed(2, 3), placed(3, 4)]));
    assert!(!by(0, &[-placed(2, 3), placed(3, 3)]) && !by(0, &[]) && !by(0, &[-placed(0, 3)]));
    for sum in 1..4 {
        assert!(!by(sum, &[-placed(2, 3), placed(6, 1), placed(6, 2)]));
        assert!(sums.get(sum).is_none_or(|sum| !accepts(&placements(), &[], &[Step::Sum(sum)])));
    }
}

#[test]
fn false_strikes_steps_and_definitions_are_refused() {
    let terms = [placements(), vec![Term::Any(vec![-65])]].concat();
    let lemma = Step::Lemma { name: 0, clause: &[1, 2], sum: None };
    let derived = |clause| Step::Derived { name: 1, clause, hints: &[0] };
    assert!(accepts(&terms, &[], &[lemma, derived(&[1, 2, 3])]));
    for steps in [
        &[Step::Struck(Candidate { cell: 0, value: 1 })][..],
        &[lemma, derived(&[1])],
        &[lemma, derived(&[])],
        &[Step::Premise { name: 0, nth: 1 }],
        &[Step::Lemma { name: 0, clause: &[65], sum: None }],
        &[lemma, Step::Glossary(&terms[1..], &[])],
    ] {
        assert!(!accepts(&terms, &[], steps), "{steps:?}");
    }
}

#[test]
fn random_steps_never_show_that_a_solvable_variant_has_no_solution() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut draw = |below: usize| random.random_range(0..below);
    let mut contradictions = 0;
    for _ in 0..2000 {
        let mut cells = || (0..1 + draw(3)).map(|_| draw(8)).collect_vec();
        let sums: Vec<Sum> =
            vec![vec![(cells(), 1), (cells(), 1)], vec![(vec![0], 1), (vec![1], 1)]];
        let further = [Term::Holds(cells(), 3), Term::Total(cells(), 7), Term::Any(vec![-1, 2])];
        let terms = [&placements()[..8], &further].concat();
        let mut assertion = |_| (1 + draw(11) as i32) * [1, -1][draw(2)];
        let clauses =
            [1, 1, 2, 1, 2, 1].map(|length| (0..length).map(&mut assertion).collect_vec());
        let is_convinced = follows(&killer(), &[], Budget::default(), |tell| {
            tell(Step::Glossary(&terms, &sums));
            let mut units: Vec<i32> = Vec::new();
            for (name, clause) in (0..).zip(&clauses) {
                let sum = [None, None, None, Some(0), Some(1)][draw(5)];
                let is_heard = tell(Step::Lemma { name, clause, sum });
                units.extend((is_heard && clause.len() == 1).then_some(clause[0]));
            }
            contradictions += usize::from(units.iter().any(|unit| units.contains(&-unit)));
            tell(Step::Derived { name: 9, clause: &[], hints: &[2, 4, 2] });
        });
        assert!(!is_convinced, "{terms:?} {sums:?} {clauses:?}");
    }
    assert!(contradictions > 100, "{contradictions}");
}
