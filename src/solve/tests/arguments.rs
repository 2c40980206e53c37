//! The engine's argument convinces the oracle by itself, and only when it is right.

use itertools::{Itertools, iproduct};
use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::super::ALONE;
use super::super::refute::argue;
use crate::budget::Budget;
use crate::grid::argument::other_than;
use crate::grid::{BLANK, Grid, Kind, Numbers, Reach, Rule, Spot};
use crate::primitives::mistakes::{MISTAKE, Mistake};
use crate::testing::{shape, solvable};
use crate::{Confirmation, SolveError, Solver, oracle};

fn is_convincing(puzzle: &Grid, known: &[Grid]) -> bool {
    let (premises, budget) = (known.iter().map(other_than).collect_vec(), Budget::default());
    oracle::follows(puzzle, &premises, budget, |tell| {
        argue((puzzle, &premises), &ALONE, budget, tell)
    })
}

/// A rule of this kind in a 6x6 grid, which may not fit it.
fn random_rule(kind: Kind, random: &mut ChaCha8Rng) -> Rule {
    let [row, column, length] = [1..=5, 1..=5, 2..=6].map(|range| random.random_range(range));
    let (first, clue) = (Spot { row, column }, Spot { row: 0, column });
    let steps = iproduct!(-1..=1, -1..=1).collect_vec();
    let walk = std::iter::successors(Some(first), |spot| Some(spot.moved(*steps.choose(random)?)));
    let spots = match kind.reach() {
        Reach::Whole => Vec::new(),
        Reach::Edge => vec![first, first.moved((0, 1))],
        Reach::Corner => iproduct!(0..2, 0..2).map(|offset| first.moved(offset)).collect(),
        Reach::Outside => vec![clue],
        Reach::Slant => vec![clue, clue.moved((1, 1))],
        _ => walk.take(length.into()).collect(),
    };
    let (line, last) = (spots.iter().join(" "), spots.last().unwrap_or(&first));
    let general = match kind {
        Kind::Require => format!("require {} < {first} * {last} + {row}", line.replace(' ', " + ")),
        Kind::Everywhere => format!("everywhere r1c1 + r6c{column} != r{row}c6"),
        Kind::Along | Kind::Among => format!("{kind} 'a * b % {length} != 1' {line}"),
        Kind::Pattern => format!("pattern '.*{row}[^{column}].*' {line}"),
        Kind::Automaton => {
            format!("automaton '0 135 1, 0 246 0, 1 135 0, 1 246 1, accept 1' {line}")
        }
        Kind::Either => format!("either; cage 12 {first} r6c6 r6c5; or; along 'a < b' {line}; end"),
        _ => String::new(),
    };
    if let Ok(rule) = general.parse() {
        return rule;
    }
    let numbers = if kind == Kind::Pill { 2..3 } else { 1..16 };
    let number = (kind.numbers() != Numbers::None).then(|| random.random_range(numbers));
    Rule::new(kind, number, spots)
}

#[test]
fn every_kind_of_rule_is_argued_and_a_missed_solution_is_not() {
    let (mut random, solver) = (ChaCha8Rng::seed_from_u64(1), Solver::new().with_oracle(false));
    let mut kinds_met: Vec<Kind> = Vec::new();
    for (seed, &kind) in (0..).zip(Kind::ALL.iter().cycle().take(4 * Kind::ALL.len())) {
        let solution = solvable(shape("2x3"), 1.0, seed);
        let mut puzzle = solution.clone();
        for kind in [kind, kind, kind, Kind::Cage, Kind::Arrow, Kind::LittleKiller] {
            let with_rule = |_| {
                let mut tried = puzzle.clone();
                tried.add_rule(random_rule(kind, &mut random)).ok()?;
                // Few grids keep a rule for the whole grid, so those puzzles may have no solution.
                (kind.reach() == Reach::Whole || solution.check_solves(&tried).is_ok())
                    .then_some(tried)
            };
            puzzle = (0..400).find_map(with_rule).unwrap_or(puzzle);
        }
        kinds_met.extend(puzzle.further_rules().iter().map(Rule::kind));
        let mut cells = (0..36).collect_vec();
        cells.shuffle(&mut random);
        for cell in cells {
            let barer = puzzle.with(cell, BLANK);
            if solver.count(&barer, 20).unwrap().found < 20 {
                puzzle = barer;
            }
        }
        let known = solver.list(&puzzle, 20).unwrap().solutions;
        assert!(is_convincing(&puzzle, &known), "{}", puzzle.to_text());
        for fewer in (1..=known.len()).map(|missed| &known[missed..]).take(2) {
            assert!(!is_convincing(&puzzle, fewer), "{}", puzzle.to_text());
        }
    }
    // `regions` and `windoku` do not fit, and `candidates` and `given` become part of the cells.
    let unmet = Kind::ALL.iter().filter(|kind| !kinds_met.contains(kind)).collect_vec();
    assert!(unmet.len() <= 4, "{unmet:?}");
}

#[test]
fn a_mistake_in_the_primitives_is_caught() {
    for rule in [
        "along 'a < b' r1c1 r1c2",
        "require r1c1 * r2c2 > r3c3",
        "sum 5 r1c1 r2c3",
        "either; odd r1c1; or; odd r2c3; end",
    ] {
        let puzzle = Grid::empty(shape("2x2")).under([rule.parse().unwrap()]);
        let count = |mistake: Option<Mistake>| {
            MISTAKE.set(mistake);
            Solver::new().count(&puzzle, 1000).map(|count| count.confirmation)
        };
        for mistake in [Mistake::AsksTooLittle, Mistake::AsksTooMuch] {
            assert!(matches!(count(Some(mistake)), Err(SolveError::Disagreement(_))), "{rule}");
        }
        assert_eq!(count(None), Ok(Confirmation::Confirmed));
    }
}

#[test]
fn an_argument_too_long_to_hold_is_handed_over_in_parts() {
    let mut puzzle: Grid = include_str!("../../../puzzles/killer.txt").parse().unwrap();
    let solver = Solver::new().with_oracle(false);
    let mut rules = puzzle.rules();
    while solver.steps() < 500 {
        rules.pop();
        puzzle = puzzle.under(rules.clone());
        solver.count(&puzzle, 600).unwrap();
    }
    let known = solver.list(&puzzle, u64::MAX).unwrap().solutions;
    assert!(is_convincing(&puzzle, &known));
    assert!(!is_convincing(&puzzle, &known[1..]));
}
