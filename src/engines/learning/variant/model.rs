//! A variant's primitives, sorted by how the search takes them.

use std::sync::Arc;

use itertools::{Itertools, iproduct};

use crate::budget::{Meter, Stopped};
use crate::grid::{Grid, Kind, ValueSet};
use crate::primitives::{
    Equation, Primitive, Propagator, Relation, Run, StretchSum, Table, Tables, Translator,
};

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
    pub automata: Vec<(Vec<usize>, Arc<Table>)>,
    /// Those of the primitives that the search has no other form for.
    pub propagators: Vec<Box<dyn Propagator>>,
    pub tables: Tables,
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
        model.distinct.extend((0..2 * side).map(|line| shape.units().cells(line).to_vec()));
        model.distinct.extend(puzzle.regions());
        let mut translator = Translator::new(puzzle);
        for (index, rule) in puzzle.further_rules().iter().enumerate() {
            let parts = translator.parts_of(index);
            // At worst a rule fills a table with N^4 entries, and each of its parts one with N^2.
            meter.spend(side.pow(4) + parts.len() * side.pow(2))?;
            parts.into_iter().flat_map(|part| part.primitives).for_each(|it| model.add(it));
            if rule.kind == Kind::Windoku {
                model.add_hidden_windows(shape.block_rows());
            }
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

    fn add(&mut self, primitive: Primitive) {
        match primitive {
            Primitive::Distinct(cells) => self.distinct.push(cells),
            Primitive::Values(cell, values) => self.allowed[cell] = self.allowed[cell] & values,
            Primitive::Relation(relation) => self.relations.push(relation),
            Primitive::Sum(equation) => self.equations.push(equation),
            Primitive::Stretch(stretch) => self.stretches.push(stretch),
            Primitive::Automaton(line, table) => self.automata.push((line, table)),
            Primitive::Run(run) => {
                let is_implied = run.cells.len() <= SHORT_RENBAN;
                if is_implied {
                    self.relations.extend(run.relations());
                }
                let Run { cells, runs: sets } = run;
                self.choices.push(Choice { cells, sets, subtotal: None, is_implied });
            }
            other => self.propagators.extend(other.propagators(&self.allowed, &mut self.tables)),
        }
    }

    pub fn values(&self, passes: impl Fn(i32) -> bool) -> ValueSet {
        ValueSet::all(self.side).iter().filter(|&value| passes(value.into())).collect()
    }

    pub fn confine(&mut self, cells: &[usize], allows: impl Fn(i32) -> bool) {
        let values = self.values(allows);
        cells.iter().for_each(|&cell| self.allowed[cell] = self.allowed[cell] & values);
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
