//! Rows, columns and blocks as data, worked out once for each shape.

use std::fmt;
use std::sync::OnceLock;

use super::{Cell, MAX_SIDE, Shape};

/// A row, column or block, from 0; blocks go in reading order. It prints from 1: `block 4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Unit {
    /// A row.
    Row(usize),
    /// A column.
    Column(usize),
    /// A block.
    Block(usize),
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Row(index) => write!(f, "row {}", index + 1),
            Self::Column(index) => write!(f, "column {}", index + 1),
            Self::Block(index) => write!(f, "block {}", index + 1),
        }
    }
}

/// The 3N units of a shape, numbered rows first, then columns, then blocks.
pub(crate) struct Units {
    side: usize,
    cells: Vec<Vec<usize>>,
    around: Vec<[usize; 3]>,
}

impl Shape {
    pub(crate) fn units(self) -> &'static Units {
        type ByShape = [[OnceLock<Box<Units>>; MAX_SIDE]; MAX_SIDE];
        static BY_SHAPE: ByShape = [const { [const { OnceLock::new() }; MAX_SIDE] }; MAX_SIDE];
        BY_SHAPE[self.block_rows() - 1][self.block_columns() - 1]
            .get_or_init(|| Box::new(Units::new(self)))
    }
}

impl Units {
    fn new(shape: Shape) -> Self {
        let side = shape.side();
        let mut units = Self { side, cells: vec![Vec::new(); 3 * side], around: Vec::new() };
        for index in 0..shape.cell_count() {
            let Cell { row, column } = shape.cell_at(index);
            let block = row - row % shape.block_rows() + column / shape.block_columns();
            let around = [row, side + column, 2 * side + block];
            for unit in around {
                units.cells[unit].push(index);
            }
            units.around.push(around);
        }
        units
    }

    pub fn count(&self) -> usize {
        self.cells.len()
    }

    /// A unit's cells in reading order.
    #[inline]
    pub fn cells(&self, unit: usize) -> &[usize] {
        &self.cells[unit]
    }

    /// A cell's row, column and block.
    #[inline]
    pub fn around(&self, cell: usize) -> [usize; 3] {
        self.around[cell]
    }

    /// The cells that share a unit with this one; those that share two come twice.
    pub fn peers(&self, cell: usize) -> impl Iterator<Item = usize> {
        let neighbours = self.around(cell).into_iter().flat_map(|unit| self.cells(unit));
        neighbours.copied().filter(move |&other| other != cell)
    }

    pub fn name(&self, unit: usize) -> Unit {
        [Unit::Row, Unit::Column, Unit::Block][unit / self.side](unit % self.side)
    }
}
