//! A variant's rules in a few primitives.

use itertools::{Itertools, iproduct};

use super::automaton::Automaton;
use super::equation::Equation;
use super::lines;
use super::stretch::StretchSum;
use crate::grid::{Grid, KING_MOVES, KNIGHT_MOVES, Kind, Rule, ValueSet, pairs_apart};

/// What two cells may hold together.
pub(super) struct Relation {
    pub cells: [usize; 2],
    /// For each value of the first cell, from 1: those that it leaves the second.
    pub partners: Vec<ValueSet>,
}

/// Cells that differ, and the sets of values that they may hold. Other constraints say as much.
pub(super) struct Choice {
    pub cells: Vec<usize>,
    /// By rising sum.
    pub sets: Vec<ValueSet>,
    /// A further cell, beyond the grid's, that holds their sum.
    pub subtotal: Option<usize>,
}

#[derive(Default)]
pub(super) struct Model {
    pub side: usize,
    /// The values that each cell may take.
    pub allowed: Vec<ValueSet>,
    /// Sets of cells whose values differ. They include the rows, the columns and the blocks.
    pub distinct: Vec<Vec<usize>>,
    /// For each two cells: whether they share such a set.
    are_apart: Vec<bool>,
    /// The region of each cell.
    pub labels: Vec<u32>,
    pub relations: Vec<Relation>,
    pub equations: Vec<Equation>,
    pub choices: Vec<Choice>,
    pub stretches: Vec<StretchSum>,
    pub automata: Vec<Automaton>,
}

impl Model {
    pub fn new(puzzle: &Grid, allowed: &[ValueSet]) -> Self {
        let (shape, side) = (puzzle.shape(), puzzle.shape().side());
        let mut model = Self {
            side,
            allowed: allowed.to_vec(),
            labels: puzzle.region_labels(),
            ..Self::default()
        };
        let regions = puzzle.regions();
        model.distinct.extend((0..2 * side).map(|line| shape.units().cells(line).to_vec()));
        model.distinct.extend(regions.iter().cloned());
        for rule in puzzle.further_rules() {
            model.distinct.extend(rule.distinct_sets(shape, &regions));
            model.add(rule, puzzle);
        }
        model.distinct.iter_mut().for_each(|set| set.sort_unstable());
        model.distinct = model.distinct.into_iter().unique().collect();
        model.are_apart = vec![false; shape.cell_count().pow(2)];
        for (one, other) in model.distinct.iter().flat_map(|set| iproduct!(set, set)) {
            model.are_apart[one * shape.cell_count() + other] = true;
        }
        model
    }

    pub fn differ(&self, one: usize, other: usize) -> bool {
        self.are_apart[one * self.side * self.side + other]
    }

    /// Whether an equation is the plain sum of cells that differ.
    pub fn is_cage(&self, equation: &Equation) -> bool {
        equation.is_plain()
            && equation.terms.iter().tuple_combinations().all(|(a, b)| self.differ(a.0, b.0))
    }

    /// The distinct sets that hold every value: the rows, the columns, and then the rest.
    pub fn full_sets(&self) -> impl Iterator<Item = &Vec<usize>> {
        self.distinct.iter().filter(|set| set.len() == self.side)
    }

    /// Adds all that a rule says besides its distinct sets.
    fn add(&mut self, rule: &Rule, puzzle: &Grid) {
        let (shape, side) = (puzzle.shape(), self.side);
        let (cells, number) = (rule.cells(shape), rule.number(side) as i32);
        let (count, half) = (cells.len(), cells.len() / 2);
        let apart =
            |steps: usize| (steps..count).map(|nth| [cells[nth - steps], cells[nth]]).collect_vec();
        let mirrored = || (0..half).map(|nth| [cells[nth], cells[count - 1 - nth]]).collect_vec();
        let unmarked = || puzzle.bare_edges(rule.kind);
        let is_ratio = |ratio: i32, a: i32, b: i32| a == ratio * b || b == ratio * a;
        match rule.kind {
            Kind::Regions
            | Kind::Diagonal
            | Kind::RisingDiagonal
            | Kind::FallingDiagonal
            | Kind::Disjoint
            | Kind::ExtraRegion => {}
            Kind::Windoku => self.add_hidden_windows(shape.block_rows()),
            Kind::AntiKnight => {
                self.distinct.extend(pairs_apart(KNIGHT_MOVES, shape).map(Vec::from))
            }
            Kind::AntiKing => self.distinct.extend(pairs_apart(KING_MOVES, shape).map(Vec::from)),
            Kind::Candidates => {
                self.confine(&cells, |value| rule.numbers.contains(&(value as u32)))
            }
            Kind::Odd => self.confine(&cells, |value| value & 1 == 1),
            Kind::Even => self.confine(&cells, |value| value & 1 == 0),

            Kind::NonConsecutive => self.relate(unmarked(), |a, b| a != b + 1 && b != a + 1),
            Kind::NegativeXv => self.relate(unmarked(), |a, b| ![5, 10].contains(&(a + b))),
            Kind::NegativeRatio => {
                let ratios = puzzle.ratios();
                self.relate(unmarked(), |a, b| !ratios.iter().any(|&it| is_ratio(it as i32, a, b)))
            }
            Kind::Minimum => self.relate(rule.borders(shape), |own, other| own < other),
            Kind::Maximum => self.relate(rule.borders(shape), |own, other| own > other),
            Kind::Difference => self.relate(apart(1), |a, b| (a - b).abs() == number),
            Kind::Ratio => self.relate(apart(1), |a, b| is_ratio(number, a, b)),
            Kind::Thermo => self.relate(apart(1), |a, b| a < b),
            Kind::SlowThermo => self.relate(apart(1), |a, b| a <= b),
            Kind::Whispers => self.relate(apart(1), |a, b| (a - b).abs() >= number),
            Kind::Palindrome => self.relate(mirrored(), |a, b| a == b),
            Kind::Clone => self.relate(apart(half), |a, b| a == b),
            Kind::Modular => self.relate([apart(1), apart(2)].concat(), |a, b| (a - b) % 3 != 0),
            Kind::Entropic => {
                let third = |value: i32| 3 * (value - 1) / side as i32;
                self.relate([apart(1), apart(2)].concat(), |a, b| third(a) != third(b))
            }
            Kind::ColumnIndexer => cells.iter().for_each(|&cell| self.index(cell, 1)),
            Kind::RowIndexer => cells.iter().for_each(|&cell| self.index(cell, side)),

            Kind::Cage if rule.numbers.is_empty() => {}
            Kind::Cage | Kind::X | Kind::V | Kind::LittleKiller => self.sum(&cells, &[], number),
            Kind::Arrow => self.sum(&cells[1..], &cells[..1], 0),
            Kind::DoubleArrow => self.sum(&cells[1..count - 1], &mirrored()[0], 0),
            Kind::Pill => {
                let weight = |nth: i32| {
                    if nth < number { -10_i32.pow((number - 1 - nth) as u32) } else { 1 }
                };
                self.equations.push(Equation::new(cells.iter().copied().zip((0..).map(weight)), 0))
            }
            Kind::Zipper => {
                let middle = (count % 2 == 1).then(|| vec![cells[half]]);
                self.equalise(&mirrored().into_iter().map(Vec::from).chain(middle).collect_vec())
            }
            Kind::RegionSum => {
                let visits = cells.chunk_by(|&one, &other| self.labels[one] == self.labels[other]);
                self.equalise(&visits.map(Vec::from).collect_vec())
            }
            Kind::Renban => {
                let runs =
                    (0..=side - count).map(|below| ValueSet(ValueSet::all(count).0 << below));
                self.choices.push(Choice {
                    cells: cells.clone(),
                    sets: runs.collect(),
                    subtotal: None,
                });
                let pairs = cells.iter().tuple_combinations().map(|(&one, &other)| [one, other]);
                if count <= 4 {
                    self.relate(pairs.collect(), |a, b| a != b && a.abs_diff(b) < count as u32)
                }
            }

            Kind::Quadruple => self.automata.push(lines::quadruple(&cells, &rule.numbers, side)),
            Kind::Between => {
                let through =
                    |&inner: &usize| lines::between([cells[0], inner, cells[count - 1]], side);
                self.automata.extend(cells[1..count - 1].iter().map(through))
            }
            Kind::Sandwich => self.stretches.push(StretchSum::Sandwich(cells, number as usize)),
            Kind::XSum => self.stretches.push(StretchSum::XSum(cells, number as usize)),
            Kind::Skyscraper => self.automata.push(lines::skyscraper(&cells, number as usize)),
        }
    }

    pub fn values(&self, passes: impl Fn(i32) -> bool) -> ValueSet {
        ValueSet::all(self.side).iter().filter(|&value| passes(value.into())).collect()
    }

    pub fn confine(&mut self, cells: &[usize], allows: impl Fn(i32) -> bool) {
        let values = self.values(allows);
        cells.iter().for_each(|&cell| self.allowed[cell] = self.allowed[cell] & values);
    }

    pub fn relate(&mut self, pairs: Vec<[usize; 2]>, allows: impl Fn(i32, i32) -> bool) {
        let partners = (1..=self.side as i32).map(|a| self.values(|b| allows(a, b))).collect_vec();
        for cells in pairs {
            match cells[0] == cells[1] {
                true => self.confine(&cells, |value| allows(value, value)),
                false => self.relations.push(Relation { cells, partners: partners.clone() }),
            }
        }
    }

    fn sum(&mut self, added: &[usize], taken: &[usize], total: i32) {
        self.equations.push(Equation::of(added, taken, total));
    }

    /// The parts have one sum. Each two are compared, unless there are many.
    fn equalise(&mut self, parts: &[Vec<usize>]) {
        const NEIGHBOURS: usize = 5;
        for (nth, part) in parts.iter().enumerate() {
            parts[nth + 1..].iter().take(NEIGHBOURS).for_each(|other| self.sum(part, other, 0));
        }
    }

    /// An indexer points into the line along which cells lie `stride` apart.
    fn index(&mut self, cell: usize, stride: usize) {
        let own = cell / stride % self.side;
        for nth in 0..self.side {
            let pair = vec![[cell, cell - own * stride + nth * stride]];
            self.relate(pair, |a, b| (a == nth as i32 + 1) == (b == own as i32 + 1));
        }
    }

    /// The lines that windows leave out make further sets, as each line holds every value.
    fn add_hidden_windows(&mut self, size: usize) {
        let band =
            |line: usize| if line.is_multiple_of(size + 1) { 0 } else { 1 + line / (size + 1) };
        let window = |&cell: &usize| band(cell / self.side) * size + band(cell % self.side);
        let cells = (0..self.side * self.side).sorted_by_key(window).collect_vec();
        self.distinct.extend(cells.chunks(self.side).map(Vec::from));
    }
}
