//! The puzzle and its geometry: which placements each constraint ranges over.

use itertools::iproduct;

use crate::rule::Rule;
use crate::{EncodeError, Family};

const MAX_SIDE: usize = 32;

/// A block shape, its givens, and any further rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    block_rows: usize,
    block_columns: usize,
    cells: Vec<u8>,
    rules: Vec<Rule>,
    /// False where a jigsaw's regions take their place.
    has_blocks: bool,
}

/// A value in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Placement {
    /// The cell's index in reading order, from 0.
    pub cell: usize,
    /// The value, from 1.
    pub value: u8,
}

/// A set of placements of which every solution holds exactly one.
///
/// Indices start at 0 and values at 1. Cells and blocks are numbered in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Constraint {
    /// This cell holds one value.
    Cell(usize),
    /// This row holds this value once.
    Row(usize, u8),
    /// This column holds this value once.
    Column(usize, u8),
    /// This block holds this value once.
    Block(usize, u8),
}

impl Constraint {
    pub(crate) fn family(self) -> Family {
        match self {
            Self::Cell(_) => Family::Cell,
            Self::Row(..) => Family::Row,
            Self::Column(..) => Family::Column,
            Self::Block(..) => Family::Block,
        }
    }
}

impl Puzzle {
    /// A puzzle from its cells in reading order, with 0 for a blank. Givens may clash.
    pub fn new(block_rows: usize, block_columns: usize, cells: &[u8]) -> Result<Self, EncodeError> {
        let side = block_rows.saturating_mul(block_columns);
        if !(1..=MAX_SIDE).contains(&side) {
            return Err(EncodeError::Shape);
        }
        if cells.len() != side * side || cells.iter().any(|&value| usize::from(value) > side) {
            return Err(EncodeError::Cells);
        }
        Ok(Self {
            block_rows,
            block_columns,
            cells: cells.to_vec(),
            rules: Vec::new(),
            has_blocks: true,
        })
    }

    /// Keeps a rule that [`add_rule`](Self::add_rule) has found to fit this puzzle.
    pub(crate) fn keep_rule(&mut self, rule: Rule) {
        self.has_blocks &= rule.name != "regions";
        self.rules.push(rule);
    }

    /// The rules that were added.
    pub fn rules(&self) -> impl Iterator<Item = String> {
        self.rules.iter().map(Rule::to_string)
    }

    pub(crate) fn stated_rules(&self) -> &[Rule] {
        &self.rules
    }

    pub(crate) fn rules_named(&self, name: &str) -> impl Iterator<Item = &Rule> {
        self.rules.iter().filter(move |rule| rule.name == name)
    }

    fn has(&self, constraint: Constraint) -> bool {
        self.has_blocks || !matches!(constraint, Constraint::Block(..))
    }

    /// The rows and columns of one block.
    pub fn blocks(&self) -> (usize, usize) {
        (self.block_rows, self.block_columns)
    }

    /// The cells in reading order, with 0 for a blank.
    pub fn cells(&self) -> &[u8] {
        &self.cells
    }

    /// The placements that a constraint ranges over, or `None` if it lies outside this grid.
    pub fn members(&self, constraint: Constraint) -> Option<Vec<Placement>> {
        let exists = match constraint {
            Constraint::Cell(cell) => cell < self.cells.len(),
            Constraint::Row(unit, value)
            | Constraint::Column(unit, value)
            | Constraint::Block(unit, value) => {
                unit < self.side() && self.values().contains(&value)
            }
        };
        (exists && self.has(constraint)).then(|| self.placements_of(constraint).collect())
    }

    pub(crate) fn side(&self) -> usize {
        self.block_rows * self.block_columns
    }

    pub(crate) fn values(&self) -> std::ops::RangeInclusive<u8> {
        1..=self.side() as u8
    }

    pub(crate) fn givens(&self) -> impl Iterator<Item = Placement> {
        placements(&self.cells)
    }

    /// Every constraint of the classic rules, family by family. A jigsaw has none for blocks.
    pub fn constraints(&self) -> impl Iterator<Item = Constraint> {
        let in_units = iproduct!(
            [Constraint::Row, Constraint::Column, Constraint::Block],
            0..self.side(),
            self.values()
        );
        let in_cells = (0..self.cells.len()).map(Constraint::Cell);
        let in_units = in_units.map(|(constraint, unit, value)| constraint(unit, value));
        in_cells.chain(in_units.filter(|&constraint| self.has(constraint)))
    }

    /// The constraints that a placement takes part in.
    pub(crate) fn constraints_on(
        &self,
        Placement { cell, value }: Placement,
    ) -> impl Iterator<Item = Constraint> {
        let (row, column) = (cell / self.side(), cell % self.side());
        let block = row / self.block_rows * self.blocks_across() + column / self.block_columns;
        [
            Constraint::Cell(cell),
            Constraint::Row(row, value),
            Constraint::Column(column, value),
            Constraint::Block(block, value),
        ]
        .into_iter()
        .filter(|&constraint| self.has(constraint))
    }

    pub(crate) fn placements_of(&self, constraint: Constraint) -> impl Iterator<Item = Placement> {
        let side = self.side();
        (0..side).map(move |nth| match constraint {
            Constraint::Cell(cell) => Placement { cell, value: nth as u8 + 1 },
            Constraint::Row(row, value) => Placement { cell: row * side + nth, value },
            Constraint::Column(column, value) => Placement { cell: nth * side + column, value },
            Constraint::Block(block, value) => {
                let top = block / self.blocks_across() * self.block_rows;
                let left = block % self.blocks_across() * self.block_columns;
                let (row, column) =
                    (top + nth / self.block_columns, left + nth % self.block_columns);
                Placement { cell: row * side + column, value }
            }
        })
    }

    fn blocks_across(&self) -> usize {
        self.side() / self.block_columns
    }
}

/// The filled cells of a grid.
pub(crate) fn placements(cells: &[u8]) -> impl Iterator<Item = Placement> {
    let filled = cells.iter().enumerate().filter(|&(_, &value)| value != 0);
    filled.map(|(cell, &value)| Placement { cell, value })
}
