//! What each rule comes down to.

use std::sync::Arc;

use itertools::{Itertools, iproduct};
use rustc_hash::FxHashSet;

use super::either::Either;
use super::equation::Equation;
use super::expression::Forms;
use super::lines::{Pattern, StretchSum, Tables};
use super::primitive::{Part, Primitive};
use super::propagator::Propagator;
use super::regular;
use super::relation::Relation;
use super::run::Run;
use crate::grid::{
    Automaton, Body, Grid, KING_MOVES, KNIGHT_MOVES, Kind, Reach, Rule, ValueSet, pairs_apart,
};

/// Each of some equal sums is equated with this many of the next. One would be enough, but more let a
/// solver strike more.
const EQUATED: usize = 5;
/// A puzzle with this many sums gets only those that it needs, which bounds their memory.
const MANY_SUMS: usize = 100_000;

/// Takes the rules of one puzzle apart. Rules that need the same tables share them.
pub(crate) struct Translator<'a> {
    puzzle: &'a Grid,
    side: usize,
    regions: Vec<Vec<usize>>,
    tables: Tables,
    forms: Forms,
    partner_lists: FxHashSet<Arc<[ValueSet]>>,
    /// The indexers so far, each as its cell and its kind.
    indexers: FxHashSet<(usize, Kind)>,
    sum_count: usize,
    /// Those of the rule in hand.
    parts: Vec<Part>,
}

impl<'a> Translator<'a> {
    pub fn new(puzzle: &'a Grid) -> Self {
        let side = puzzle.shape().side();
        Self {
            puzzle,
            side,
            regions: puzzle.regions(),
            tables: Tables::new(side),
            forms: Forms::new(side),
            partner_lists: FxHashSet::default(),
            indexers: FxHashSet::default(),
            sum_count: 0,
            parts: Vec::new(),
        }
    }

    /// The parts of the puzzle's further rule with this index.
    pub fn parts_of(&mut self, index: usize) -> Vec<Part> {
        let rule = &self.puzzle.further_rules()[index];
        self.puzzle.meaning_of(index).iter().for_each(|each| self.add(each));
        let is_read_in_pieces =
            matches!(rule.kind, Kind::Palindrome | Kind::Clone | Kind::CountingCircles);
        if matches!(rule.kind.reach(), Reach::Line(_) | Reach::Set | Reach::Bag)
            && !is_read_in_pieces
        {
            self.join(rule.cells(self.puzzle.shape()));
        }
        #[cfg(test)]
        super::mistakes::make(&mut self.parts);
        std::mem::take(&mut self.parts)
    }

    fn add(&mut self, rule: &Rule) {
        let (puzzle, shape, side) = (self.puzzle, self.puzzle.shape(), self.side);
        rule.distinct_sets(shape, &self.regions).into_iter().for_each(|set| self.differ(set));
        let (cells, number) = (rule.cells(shape), rule.number(side) as i32);
        let (count, half) = (cells.len(), cells.len() / 2);
        let apart =
            |gap: usize| (gap..count).map(|nth| [cells[nth - gap], cells[nth]]).collect_vec();
        let mirrored = || (0..half).map(|nth| [cells[nth], cells[count - 1 - nth]]).collect_vec();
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
            | Kind::Windoku
            | Kind::ExtraRegion => {}
            Kind::AntiKnight => {
                pairs_apart(KNIGHT_MOVES, shape).for_each(|it| self.differ(it.into()))
            }
            Kind::AntiKing => pairs_apart(KING_MOVES, shape).for_each(|it| self.differ(it.into())),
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

            Kind::Cage if rule.numbers.is_empty() => {}
            Kind::Cage | Kind::X | Kind::V | Kind::LittleKiller => self.sum(&cells, &[], number),
            Kind::Arrow => self.sum(&cells[1..], &cells[..1], 0),
            Kind::DoubleArrow => self.sum(&cells[1..count - 1], &mirrored()[0], 0),
            Kind::Pill => {
                let weight = |nth: i32| {
                    if nth < number { -10_i32.pow((number - 1 - nth) as u32) } else { 1 }
                };
                self.weighted_sum(cells.iter().copied().zip((0..).map(weight)).collect(), 0)
            }
            Kind::Zipper => {
                let middle = (count % 2 == 1).then(|| vec![cells[half]]);
                self.equalise(&mirrored().into_iter().map(Vec::from).chain(middle).collect_vec())
            }
            Kind::RegionSum => {
                let labels = puzzle.region_labels();
                let cells = cells.iter().copied().filter(|&cell| labels[cell] > 0).collect_vec();
                let visits = cells.chunk_by(|&one, &other| labels[one] == labels[other]);
                self.equalise(&visits.map(Vec::from).collect_vec())
            }
            Kind::Renban => self.state(&cells, Primitive::Run(Run::new(cells.clone(), side))),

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
            Kind::Sandwich => self.stretch(&cells, StretchSum::Sandwich, number),
            Kind::XSum => self.stretch(&cells, StretchSum::XSum, number),
            Kind::Skyscraper => {
                self.read(&cells, Pattern::Skyscraper((number as usize).min(side + 1)))
            }
            kind => self.add_general(
                rule,
                rule.body().unwrap_or_else(|| unreachable!("`{kind}` stands for other rules")),
            ),
        }
    }

    fn add_general(&mut self, rule: &Rule, body: &Body) {
        let (shape, side) = (self.puzzle.shape(), self.side);
        let line = rule.cells(shape);
        let reading = |automaton: &Automaton| {
            Primitive::Automaton(
                line.clone(),
                Arc::new(regular::of_automaton(automaton, line.len(), side)),
            )
        };
        match body {
            Body::Expression(expression) => {
                for (cells, primitive) in
                    self.forms.primitives(expression, &rule.bindings(expression, shape))
                {
                    self.parts.push(Part { cells, primitives: vec![primitive] });
                }
            }
            Body::Pattern(pattern) => {
                self.state(&line, reading(&regular::of_pattern(&pattern.root)))
            }
            Body::Automaton(automaton) => self.state(&line, reading(automaton)),
            Body::Either(parts) => {
                let either = Either::new(parts.iter().map(|part| self.propagators(part)).collect());
                match *either.cells() {
                    [cell] => self.confine(&[cell], |a| either.allows(&[a])),
                    [one, other] => self.relate(vec![[one, other]], |a, b| either.allows(&[a, b])),
                    _ => self.state(&Vec::from(either.cells()), Primitive::Other(Box::new(either))),
                }
            }
        }
    }

    /// The propagators for rules that need not hold, and so leave no trace on the others.
    fn propagators(&mut self, rules: &[Rule]) -> Vec<Box<dyn Propagator>> {
        let outer = (std::mem::take(&mut self.parts), std::mem::take(&mut self.indexers));
        rules.iter().for_each(|rule| self.add(rule));
        let inner = std::mem::take(&mut self.parts);
        (self.parts, self.indexers) = outer;
        let any_value = vec![ValueSet::all(self.side); self.side * self.side];
        let primitives = inner.into_iter().flat_map(|part| part.primitives);
        primitives
            .flat_map(|primitive| primitive.propagators(&any_value, &mut self.tables))
            .collect()
    }

    /// Makes one part of a rule on these cells, since a person follows a line as a whole. Distinct cells, sums
    /// and large rules stay apart, as each is reasoned about in its own way.
    fn join(&mut self, mut cells: Vec<usize>) {
        let stays_apart = |part: &Part| {
            matches!(
                part.primitives[0],
                Primitive::Distinct(_) | Primitive::Sum(_) | Primitive::Other(_)
            )
        };
        let (apart, joined): (Vec<Part>, Vec<Part>) = self.parts.drain(..).partition(stays_apart);
        self.parts = apart;
        if !joined.is_empty() {
            let off_the_line =
                joined.iter().flat_map(|part| &part.cells).filter(|cell| !cells.contains(cell));
            cells.extend(off_the_line.copied().unique().collect_vec());
            self.parts.push(Part {
                cells,
                primitives: joined.into_iter().flat_map(|part| part.primitives).collect(),
            });
        }
    }

    fn state(&mut self, cells: &[usize], primitive: Primitive) {
        self.parts.push(Part { cells: cells.into(), primitives: vec![primitive] });
    }

    fn differ(&mut self, cells: Vec<usize>) {
        self.state(&cells.clone(), Primitive::Distinct(cells));
    }

    fn confine(&mut self, cells: &[usize], allows: impl Fn(i32) -> bool) {
        let values =
            ValueSet::all(self.side).iter().filter(|&value| allows(value.into())).collect();
        cells.iter().for_each(|&cell| self.state(&[cell], Primitive::Values(cell, values)));
    }

    fn relate(&mut self, pairs: Vec<[usize; 2]>, allows: impl Fn(i32, i32) -> bool) {
        let partners = Relation::partners(self.side, allows);
        let partners = self.partner_lists.get(&partners).cloned().unwrap_or_else(|| {
            self.partner_lists.insert(Arc::clone(&partners));
            partners
        });
        for cells in pairs {
            self.state(
                &cells,
                Primitive::of_relation(Relation { cells, partners: partners.clone() }),
            );
        }
    }

    fn read(&mut self, cells: &[usize], pattern: Pattern) {
        let table = self.tables.of(pattern);
        self.state(cells, Primitive::Automaton(cells.into(), table));
    }

    fn stretch(&mut self, line: &[usize], kind: fn(Vec<usize>, usize) -> StretchSum, total: i32) {
        self.state(line, Primitive::Stretch(kind(line.into(), total as usize)));
    }

    fn sum(&mut self, added: &[usize], taken: &[usize], total: i32) {
        let taken = taken.iter().map(|&cell| (cell, -1));
        self.weighted_sum(added.iter().map(|&cell| (cell, 1)).chain(taken).collect(), total);
    }

    fn weighted_sum(&mut self, terms: Vec<(usize, i32)>, total: i32) {
        self.sum_count += 1;
        let cells = terms.iter().map(|&(cell, _)| cell).collect_vec();
        self.state(&cells, Primitive::of_sum(Equation::new(terms, total), cells[0], self.side));
    }

    /// States that these sets of cells all have the same sum.
    fn equalise(&mut self, sets: &[Vec<usize>]) {
        let equated: usize = if self.sum_count < MANY_SUMS { EQUATED } else { 1 };
        for (nth, set) in sets.iter().enumerate() {
            sets[nth + 1..].iter().take(equated).for_each(|other| self.sum(set, other, 0));
        }
    }

    /// Each of these cells points into the one of the `units` that it lies in, if there is one.
    fn index(&mut self, kind: Kind, cells: &[usize], units: &[Vec<usize>]) {
        for (unit, &cell) in iproduct!(units, cells) {
            let Some(own) = unit.iter().position(|&it| it == cell) else { continue };
            if !self.indexers.insert((cell, kind)) {
                continue;
            }
            for (&target, place) in unit.iter().zip(1..).filter(|&(&target, _)| target != cell) {
                self.relate(vec![[cell, target]], |a, b| (a == place) == (b == own as i32 + 1));
            }
        }
    }
}
