//! The steps of lists and drafts, against brute force.

use std::collections::HashSet;

use itertools::{Itertools, iproduct};
use rand::prelude::*;
use rand::rngs::ChaCha8Rng;
use satoku::*;

use super::samples::{Layout, NAMES};
use super::{Case, fill, rounds};
use crate::{edited, proper_puzzles, text_of};

/// Checks the list and the draft of a puzzle that has just these solutions, and notes the techniques in them.
fn check(puzzle: &Grid, solutions: &[Vec<u8>], used: &mut HashSet<Technique>) {
    let (solver, side) = (Solver::new().with_oracle(false), puzzle.shape().side());
    let count = |&(cell, value): &(Cell, u8)| {
        solutions.iter().filter(|it| it[cell.row * side + cell.column] == value).count()
    };
    let mut in_a_draft = HintRequest::DRAFT;
    in_a_draft.scope = HintScope::List;
    let proper = (solutions.len() == 1).then_some(HintScope::List.into());
    for request in [in_a_draft, HintRequest::DRAFT].into_iter().chain(proper) {
        let guidance = solver.guide_with(puzzle, puzzle, request).unwrap();
        assert_eq!(
            matches!(guidance.advice, Advice::Steps(_)),
            !solutions.is_empty(),
            "{puzzle:?}"
        );
        for step in guidance.steps() {
            assert!(
                step.place().iter().all(|it| count(it) == solutions.len()),
                "{step:?} {puzzle:?}"
            );
            assert!(step.strikes().iter().all(|it| count(it) == 0), "{step:?} {puzzle:?}");
            assert!(
                step.strikes().iter().all(|it| step.candidates().contains(it)),
                "{step:?} {puzzle:?}"
            );
            if used.insert(step.technique()) || request.scope == HintScope::All {
                assert!(text_of(step).ends_with('.'));
                assert_eq!(View::default().show(step).pictures().len(), 1);
            }
        }
        if let Some(summary) = guidance.summary {
            let cells = iproduct!(0..side, 0..side).map(|(row, column)| Cell::new(row, column));
            let empty = cells.filter(|&cell| summary.grid.get(cell).is_none());
            let left = empty.flat_map(|cell| {
                summary.grid.candidates(cell).into_iter().map(move |it| (cell, it))
            });
            assert_eq!(
                left.filter(|it| count(it) == 0).count(),
                summary.out_of_reach,
                "{puzzle:?}"
            );
        }
    }
}

/// The puzzle with some candidates struck from a few cells, and those of its solutions that this leaves.
fn with_strikes(
    puzzle: &Grid,
    solutions: &[Vec<u8>],
    random: &mut ChaCha8Rng,
) -> (Grid, Vec<Vec<u8>>) {
    let (mut puzzle, mut solutions, side) =
        (puzzle.clone(), solutions.to_vec(), puzzle.shape().side());
    let Some(spared) = solutions.choose(random).cloned() else { return (puzzle, solutions) };
    for cell in puzzle.values().iter().positions(|&value| value == 0).sample(random, side) {
        let kept = (1..=side as u8)
            .filter(|&it| it == spared[cell] || random.random_bool(0.6))
            .collect_vec();
        let rule =
            format!("candidates {} {}", kept.iter().join(" "), Cell::new(cell / side, cell % side));
        puzzle.add_rule(rule.parse().unwrap()).unwrap();
        solutions.retain(|solution| kept.contains(&solution[cell]));
    }
    (puzzle, solutions)
}

#[test]
fn classic_lists_and_drafts_hold_in_every_solution() {
    let (random, mut used) = (&mut ChaCha8Rng::seed_from_u64(1), HashSet::new());
    for (blocks, count) in
        [("2x3", rounds()), ("1x6", rounds()), ("2x4", rounds()), ("3x3", 4 * rounds())]
    {
        for proper in proper_puzzles(blocks, count) {
            let (shape, side) = (proper.shape(), proper.shape().side());
            let block = |cell: usize| {
                cell / side / shape.block_rows() * side + cell % side / shape.block_columns()
            };
            let layout = Layout { shape, labels: (0..side * side).map(block).collect() };
            // The search goes in reading order, and is quickest with the first rows as they are.
            let last = proper.values().iter().rposition(|&value| value != 0).unwrap();
            let draft = edited(&proper, |values| values[last] = 0);
            let mut solutions = Vec::new();
            fill(&mut draft.values().to_vec(), &layout, &mut solutions);
            check(&draft, &solutions, &mut used);
            let (marked, left) = with_strikes(&draft, &solutions, random);
            check(&marked, &left, &mut used);
            solutions.retain(|solution| solution[last] == proper.values()[last]);
            check(&proper, &solutions, &mut used);
        }
    }
    let unused = Technique::ALL.iter().filter(|it| it.is_for_hints() && !used.contains(it));
    assert_eq!(unused.format(", ").to_string(), "");
}

#[test]
fn a_variants_lists_and_drafts_hold_in_every_solution() {
    let mut used = HashSet::new();
    for (blocks, seed) in iproduct!(["2x2", "1x5", "2x3", "3x3"], 0..4 * rounds()) {
        let random = &mut ChaCha8Rng::seed_from_u64(seed);
        let names = (0..1 + seed % 4).map(|_| *NAMES.choose(random).unwrap()).collect_vec();
        let case = Case::new(blocks, &names, seed);
        let solutions = Vec::from_iter(case.solutions());
        check(&case.puzzle, &solutions, &mut used);
        let (marked, left) = with_strikes(&case.puzzle, &solutions, random);
        check(&marked, &left, &mut used);
    }
    assert!(used.iter().filter(|it| it.is_for_hints()).count() > 15, "{used:?}");
    assert!(used.contains(&Technique::RuleLimit) && used.contains(&Technique::RuleClaiming));
}
