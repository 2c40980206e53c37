//! Further rules: the engine, the encoder and the plain check, against brute force.

mod formats;
mod hints;
mod invented;
mod iss;
mod orders;
mod own;
mod paths;
mod samples;
mod setting;
mod teaching;
mod whole;

use std::collections::BTreeSet;

use itertools::Itertools;
use rand::prelude::*;
use rand::rngs::ChaCha8Rng;
use satoku::{Confirmation, Grid, Shape, Solver};
use satoku_encodings::{Encoding, Formula, Options};
use varisat::{ExtendFormula, Lit};

use crate::{full_grid, listed, shape};
use samples::{Layout, NAMES, Sample};

/// A puzzle, with the grids that fill it under the classic rules or its regions.
struct Case {
    puzzle: Grid,
    layout: Layout,
    rules: Vec<Sample>,
    fillings: Vec<Vec<u8>>,
}

impl Case {
    /// Rules of these names, which some filling keeps if one is soon found.
    fn new(blocks: &str, names: &[&'static str], seed: u64) -> Self {
        let (shape, random) = (shape(blocks), &mut ChaCha8Rng::seed_from_u64(seed));
        let (side, mut full) = (shape.side(), full_grid(shape).shuffled(seed));
        if names == ["global-entropy"] && Sample::fits(names[0], shape) {
            // Too few grids keep this rule for one to turn up by chance.
            full = listed(&Solver::new(), &variant(shape, names), 1).remove(0);
        }
        let block = |cell: usize| {
            cell / side / shape.block_rows() * shape.block_rows()
                + cell % side / shape.block_columns()
        };
        let mut layout = Layout { shape, labels: (0..side * side).map(block).collect() };
        let mut puzzle = Grid::empty(shape);
        let is_jigsaw = seed % 4 == 3;
        if is_jigsaw {
            // Two cells with one value can trade regions.
            let cells = full.values().iter().positions(|&value| value == 1).collect_vec();
            layout.labels.swap(cells[0], cells[side - 1]);
        }
        let blanks = if side == 4 { 15 } else { [17, 26, 0, 0, 47][side - 5] };
        let mut values = full.values().to_vec();
        rand::seq::index::sample(random, side * side, blanks)
            .into_iter()
            .for_each(|cell| values[cell] = 0);
        puzzle.clone_from(&Grid::from_values(shape, &values).unwrap());
        let mut fillings = Vec::new();
        fill(&mut values, &layout, &mut fillings);

        if is_jigsaw {
            let labels = layout.labels.iter().map(|label| label + 1).join(" ");
            puzzle.add_rule(format!("regions {labels}").parse().unwrap()).unwrap();
        }
        let target = fillings.choose(random).unwrap();
        let mut rules = Vec::new();
        for name in names.iter().filter(|name| Sample::fits(name, shape)) {
            let mut tries = (0..300).map(|_| Sample::random(name, side as i32, random));
            let first = tries.next().unwrap();
            let is_whole = first.text() == *name;
            let kept = (!is_whole && seed % 7 != 6).then(|| {
                let holds = |rule: &Sample, grid: &[u8]| {
                    rule.holds(std::slice::from_ref(rule), &layout, grid)
                };
                // A rule that every filling keeps would test little.
                let is_telling = |rule: &Sample| !fillings.iter().all(|grid| holds(rule, grid));
                tries.filter(|rule| holds(rule, target)).take(3).find_or_first(is_telling)
            });
            rules.extend(Sample::exemptions(name, side as i32, target));
            rules.push(kept.flatten().unwrap_or(first));
        }
        rules.iter().for_each(|rule| puzzle.add_rule(rule.text().parse().unwrap()).unwrap());
        Self { puzzle, layout, rules, fillings }
    }

    fn add(&mut self, rule: Sample) {
        self.puzzle.add_rule(rule.text().parse().unwrap()).unwrap();
        self.rules.push(rule);
    }

    /// The fillings that keep the rules.
    fn solutions(&self) -> BTreeSet<Vec<u8>> {
        let keeps = |grid: &&Vec<u8>| {
            self.rules.iter().all(|rule| rule.holds(&self.rules, &self.layout, grid))
        };
        self.fillings.iter().filter(keeps).cloned().collect()
    }

    /// Holds all three to brute force. Says whether the rules kept some fillings, and not all.
    fn check(&self, seed: u64) -> bool {
        let Self { puzzle, layout, fillings, .. } = self;
        let passing = |passes: &dyn Fn(&[u8]) -> bool| -> BTreeSet<Vec<u8>> {
            fillings.iter().filter(|grid| passes(grid)).cloned().collect()
        };
        let expected = self.solutions();
        let checked = passing(&|grid| {
            Grid::from_values(layout.shape, grid).unwrap().check_solves(puzzle).is_ok()
        });
        assert_eq!(checked, expected, "the plain check on {puzzle:?}");

        let listed = listed(&Solver::new().with_oracle(false), puzzle, u64::MAX);
        assert_eq!(listed.len(), expected.len(), "the engine on {puzzle:?}");
        assert!(
            listed.iter().all(|grid| expected.contains(grid.values())),
            "the engine on {puzzle:?}"
        );

        let mut options = Options::default();
        options.reduce = seed.is_multiple_of(2) || layout.shape.side() == 9;
        options.encoding = if seed % 3 == 2 { Encoding::Minimal } else { Encoding::Extended };
        assert_eq!(
            models(&Formula::new(puzzle.into(), options).unwrap()),
            expected,
            "{options:?} on {puzzle:?}"
        );

        let count = Solver::new().count(&puzzle.shuffled(seed), 3).unwrap();
        assert_eq!(
            (count.found as usize, count.confirmation),
            (expected.len().min(3), Confirmation::Confirmed),
            "{puzzle:?}"
        );
        (1..fillings.len()).contains(&expected.len())
    }
}

fn fill(values: &mut [u8], layout: &Layout, found: &mut Vec<Vec<u8>>) {
    let Some(cell) = values.iter().position(|&value| value == 0) else {
        return found.push(values.to_vec());
    };
    let side = layout.shape.side();
    let sees = |other: usize| {
        other / side == cell / side
            || other % side == cell % side
            || layout.labels[other] == layout.labels[cell]
    };
    let taken = (0..values.len())
        .filter(|&other| sees(other))
        .fold(0_u32, |taken, other| taken | 1 << values[other]);
    for value in (1..=side as u8).filter(|value| taken >> value & 1 == 0) {
        values[cell] = value;
        fill(values, layout, found);
    }
    values[cell] = 0;
}

/// The grids that a formula's models spell out.
fn models(formula: &Formula) -> BTreeSet<Vec<u8>> {
    let mut solver = varisat::Solver::new();
    let lit = |literal: i32| Lit::from_dimacs(literal as isize);
    formula.for_each_clause(|clause| {
        solver.add_clause(&clause.iter().copied().map(lit).collect_vec())
    });
    let mut grids = BTreeSet::new();
    while solver.solve().unwrap() {
        let model = solver.model().unwrap();
        let grid = formula.cells_of(|variable| model.binary_search(&lit(variable)).is_ok());
        assert!(grids.insert(grid), "helpers should follow from the cells");
        solver.add_clause(&model.iter().map(|&literal| !literal).collect_vec());
    }
    grids
}

fn rounds() -> u64 {
    std::env::var("RULE_ROUNDS").map_or(7, |rounds| rounds.parse().unwrap())
}

#[test]
fn each_rule_has_the_solutions_that_brute_force_finds() {
    for name in NAMES {
        let cases = itertools::iproduct!(["2x2", "1x5", "2x3", "3x3"], 0..rounds());
        let telling = cases.filter(|&(blocks, seed)| Case::new(blocks, &[name], seed).check(seed));
        assert!(telling.count() > 0, "no case shows what {name} does");
    }
}

#[test]
fn rules_hold_together() {
    let sums = ["cage", "cage", "cage", "little-killer", "arrow", "pill", "region-sum", "x"];
    let mut telling = 0;
    for (blocks, seed) in itertools::iproduct!(["2x2", "3x2", "3x3"], 0..8 * rounds()) {
        let random = &mut ChaCha8Rng::seed_from_u64(seed);
        let pool: &[&str] = if seed % 2 == 0 { &sums } else { &NAMES[10..] };
        let names = (0..2 + seed % 9).map(|_| *pool.choose(random).unwrap()).collect_vec();
        telling += u64::from(Case::new(blocks, &names, seed).check(seed));
    }
    assert!(telling > 8 * rounds());
}

fn variant(shape: Shape, rules: &[&str]) -> Grid {
    let mut grid = Grid::empty(shape);
    rules.iter().for_each(|rule| grid.add_rule(rule.parse().unwrap()).unwrap());
    grid
}

/// Sums that overflow a word, and clues with too many sets to list, take other paths.
#[test]
fn wide_sums_on_large_grids_are_solved_and_confirmed() {
    for (blocks, seed) in itertools::iproduct!(["4x4", "4x5"], 0..2) {
        let (shape, random) = (shape(blocks), &mut ChaCha8Rng::seed_from_u64(seed));
        let full = full_grid(shape).shuffled(seed);
        let layout = Layout { shape, labels: Vec::new() };
        let mut puzzle = crate::edited(&full, |values| {
            values.iter_mut().filter(|_| random.random_bool(0.6)).for_each(|value| *value = 0)
        });
        for name in ["cage", "little-killer", "sandwich", "x-sum", "skyscraper", "pill"].repeat(3) {
            let mut tries =
                std::iter::repeat_with(|| Sample::random(name, shape.side() as i32, random));
            let rule = tries.find(|rule| rule.holds(&[], &layout, full.values())).unwrap();
            puzzle.add_rule(rule.text().parse().unwrap()).unwrap();
        }
        let outcome = Solver::new().solve(&puzzle).unwrap();
        assert_eq!(outcome.solution().unwrap().check_solves(&puzzle), Ok(()));
    }
}
