//! A variant's rules in a few primitives.

use std::collections::HashSet;
use std::sync::Arc;

use itertools::{Itertools, iproduct};

use super::equation::Equation;
use super::lines::{Pattern, Tables};
use super::propagator::Propagator;
use super::relation::Relation;
use super::stretch::StretchSum;
use crate::budget::{Meter, Stopped};
use crate::grid::{Grid, KING_MOVES, KNIGHT_MOVES, Kind, Rule, ValueSet, pairs_apart};

/// A renban of at most this many cells also gets a relation for each two of them.
const SHORT_RENBAN: usize = 4;
/// Deriving sums takes time quadratic in the equations: minutes, for this many.
const MANY_EQUATIONS: usize = 100_000;
/// Several times what a 32x32 grid has when every cell is an indexer of both kinds.
const MANY_RELATIONS: usize = 500_000;

/// Cells that differ, and the sets of values that they may hold. A choice gives the search helper
/// variables to learn about.
pub(super) struct Choice {
    pub cells: Vec<usize>,
    /// By rising sum.
    pub sets: Vec<ValueSet>,
    /// A further cell, beyond the grid's, that holds their sum.
    pub subtotal: Option<usize>,
    /// Whether other constraints say as much, so that it can be left out. A long renban's cannot.
    pub is_implied: bool,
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
    /// Equations that need no propagator, since they restrict a cell or two, or cannot hold at all.
    pub outright: Vec<Equation>,
    pub choices: Vec<Choice>,
    pub stretches: Vec<StretchSum>,
    pub automata: Vec<Box<dyn Propagator>>,
    pub tables: Tables,
    /// The different `partners` of the relations, which share them.
    partner_lists: HashSet<Arc<[ValueSet]>>,
    /// The indexers so far, each as its cell and its kind.
    indexers: HashSet<(usize, Kind)>,
}

impl Model {
    pub fn new(puzzle: &Grid, allowed: &[ValueSet], meter: &Meter<'_>) -> Result<Self, Stopped> {
        let (shape, side) = (puzzle.shape(), puzzle.shape().side());
        let mut model = Self {
            side,
            allowed: allowed.to_vec(),
            labels: puzzle.region_labels(),
            tables: Tables::new(side),
            ..Self::default()
        };
        let regions = puzzle.regions();
        model.distinct.extend((0..2 * side).map(|line| shape.units().cells(line).to_vec()));
        model.distinct.extend(regions.iter().cloned());
        for rule in puzzle.further_rules() {
            model.distinct.extend(rule.distinct_sets(shape, &regions));
            let earlier = model.relations.len();
            model.add(rule, puzzle);
            // At worst a rule fills a table with N^4 entries, and each of its relations one with N^2.
            meter.spend(side.pow(4) + (model.relations.len() - earlier) * side.pow(2))?;
        }
        model.distinct.iter_mut().for_each(|set| set.sort_unstable());
        model.distinct = model.distinct.into_iter().unique().collect();
        model.are_apart = vec![false; shape.cell_count().pow(2)];
        for (one, other) in model.distinct.iter().flat_map(|set| iproduct!(set, set)) {
            model.are_apart[one * shape.cell_count() + other] = true;
        }
        Ok(model)
    }

    /// Whether the model is so large that it should be given nothing that follows from the rest. That
    /// bounds its memory, and the time that it takes to build.
    pub fn is_crowded(&self) -> bool {
        self.equations.len() >= MANY_EQUATIONS || self.relations.len() >= MANY_RELATIONS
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
            |gap: usize| (gap..count).map(|nth| [cells[nth - gap], cells[nth]]).collect_vec();
        let mirrored = || (0..half).map(|nth| [cells[nth], cells[count - 1 - nth]]).collect_vec();
        let all_pairs = || cells.iter().tuple_combinations().map(|(&a, &b)| [a, b]).collect_vec();
        let lines = |first: usize| {
            (first..first + side).map(|it| shape.units().cells(it).to_vec()).collect_vec()
        };
        let bare_edges = || puzzle.bare_edges(rule.kind);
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

            Kind::NonConsecutive => self.relate(bare_edges(), |a, b| a != b + 1 && b != a + 1),
            Kind::NegativeXv => self.relate(bare_edges(), |a, b| ![5, 10].contains(&(a + b))),
            Kind::NegativeRatio => {
                let ratios = puzzle.ratios();
                self.relate(bare_edges(), |a, b| {
                    !ratios.iter().any(|&it| is_ratio(it as i32, a, b))
                })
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
            Kind::ColumnIndexer => self.index(rule.kind, &cells, &lines(0)),
            Kind::RowIndexer => self.index(rule.kind, &cells, &lines(side)),
            Kind::BoxIndexer => self.index(rule.kind, &cells, &puzzle.regions()),
            Kind::Greater => self.relate(apart(1), |a, b| a > b),
            Kind::Nabner => self.relate(all_pairs(), |a, b| a.abs_diff(b) > 1),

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
                let cells =
                    cells.iter().copied().filter(|&cell| self.labels[cell] > 0).collect_vec();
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
                    is_implied: count <= SHORT_RENBAN,
                });
                if count <= SHORT_RENBAN {
                    self.relate(all_pairs(), |a, b| a != b && a.abs_diff(b) < count as u32)
                }
            }

            Kind::Quadruple => self.read(&cells, Pattern::Quadruple(rule.numbers.clone())),
            Kind::Between => {
                for &inner in &cells[1..count - 1] {
                    self.read(&[cells[0], inner, cells[count - 1]], Pattern::Between);
                }
            }
            Kind::Lockout => {
                self.relate(mirrored()[..1].into(), |a, b| (a - b).abs() >= number);
                for &inner in &cells[1..count - 1] {
                    self.read(&[cells[0], inner, cells[count - 1]], Pattern::Outside);
                }
            }
            Kind::Sandwich => self.stretches.push(StretchSum::Sandwich(cells, number as usize)),
            Kind::XSum => self.stretches.push(StretchSum::XSum(cells, number as usize)),
            Kind::Skyscraper => self.read(&cells, Pattern::skyscraper(number as usize, side)),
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
        let partners = (1..=self.side as i32).map(|a| self.values(|b| allows(a, b)));
        let partners: Arc<[ValueSet]> = partners.collect();
        let partners = self.partner_lists.get(&partners).cloned().unwrap_or_else(|| {
            self.partner_lists.insert(Arc::clone(&partners));
            partners
        });
        for cells in pairs {
            match cells[0] == cells[1] {
                true => self.confine(&cells, |value| allows(value, value)),
                false => self.relations.push(Relation { cells, partners: partners.clone() }),
            }
        }
    }

    fn read(&mut self, cells: &[usize], pattern: Pattern) {
        self.automata.push(self.tables.automaton(cells, pattern));
    }

    fn sum(&mut self, added: &[usize], taken: &[usize], total: i32) {
        self.equations.push(Equation::of(added, taken, total));
    }

    /// States that the parts all have the same sum. Equating each with the next would be enough, but
    /// equating it with the next few lets the search strike more.
    fn equalise(&mut self, parts: &[Vec<usize>]) {
        let neighbours: usize = if self.is_crowded() { 1 } else { 5 };
        for (nth, part) in parts.iter().enumerate() {
            parts[nth + 1..].iter().take(neighbours).for_each(|other| self.sum(part, other, 0));
        }
    }

    /// Each of these cells points into the one of the `units` that it lies in, if there is one.
    fn index(&mut self, kind: Kind, cells: &[usize], units: &[Vec<usize>]) {
        for (unit, &cell) in iproduct!(units, cells) {
            let Some(own) = unit.iter().position(|&it| it == cell) else { continue };
            let is_repeated = !self.indexers.insert((cell, kind));
            let targets = if is_repeated && self.is_crowded() { &[] } else { &unit[..] };
            for (&target, place) in targets.iter().zip(1..) {
                self.relate(vec![[cell, target]], |a, b| (a == place) == (b == own as i32 + 1));
            }
        }
    }

    /// Adds windoku's hidden windows. Each row and column holds every value, so the cells that the
    /// drawn windows leave out of them form further sets of N different values.
    fn add_hidden_windows(&mut self, size: usize) {
        let band =
            |line: usize| if line.is_multiple_of(size + 1) { 0 } else { 1 + line / (size + 1) };
        let window = |&cell: &usize| band(cell / self.side) * size + band(cell % self.side);
        let cells = (0..self.side * self.side).sorted_by_key(window).collect_vec();
        self.distinct.extend(cells.chunks(self.side).map(Vec::from));
    }
}
