//! A shape's candidates and constraints by number, worked out once.

use std::sync::OnceLock;

use itertools::Itertools;

use crate::grid::{Candidate, Constraint, MAX_SIDE, Shape, Unit, Units};

/// A candidate, by its number. Cells go in reading order, and values ascend within them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Mark(pub u16);

/// A constraint, by its number: the values of a cell, or the places for a value in a unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Group(pub u16);

/// A candidate's place among the members of a group.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub group: Group,
    pub bit: u8,
}

/// Units as bits.
pub(super) type UnitSet = u128;

/// A kind of unit. Units are numbered in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Row,
    Column,
    Block,
}

pub(crate) struct Layout {
    pub shape: Shape,
    pub side: usize,
    pub units: &'static Units,
    /// By mark: its slots in its cell, block, row and column.
    slots: Vec<[Slot; 4]>,
    /// By group, then by bit.
    members: Vec<Mark>,
    /// By cell.
    unit_sets: Vec<UnitSet>,
    peers: Vec<Vec<usize>>,
    /// By unit, then by kind.
    crossings: Vec<[Vec<(usize, u32)>; 3]>,
}

impl From<Unit> for Kind {
    fn from(unit: Unit) -> Self {
        match unit {
            Unit::Row(_) => Self::Row,
            Unit::Column(_) => Self::Column,
            Unit::Block(_) => Self::Block,
        }
    }
}

impl Mark {
    pub fn index(self) -> usize {
        self.0.into()
    }
}

impl Group {
    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn of_cell(cell: usize) -> Self {
        Self(cell as u16)
    }
}

impl Layout {
    pub fn of(shape: Shape) -> &'static Self {
        type ByShape = [[OnceLock<Box<Layout>>; MAX_SIDE]; MAX_SIDE];
        static BY_SHAPE: ByShape = [const { [const { OnceLock::new() }; MAX_SIDE] }; MAX_SIDE];
        BY_SHAPE[shape.block_rows() - 1][shape.block_columns() - 1]
            .get_or_init(|| Box::new(Self::new(shape)))
    }

    fn new(shape: Shape) -> Self {
        let (side, units, cells) = (shape.side(), shape.units(), 0..shape.cell_count());
        let mut members: Vec<Mark> = vec![Mark::default(); shape.constraint_count() * side];
        let mut filled: Vec<u8> = vec![0; shape.constraint_count()];
        let mut slots: Vec<[Slot; 4]> = Vec::new();
        for (cell, value) in cells.clone().cartesian_product(1..=side as u8) {
            let [of_cell, row, column, block] = shape.constraints_on(Candidate { cell, value });
            let mark = Mark(slots.len() as u16);
            slots.push([of_cell, block, row, column].map(|group| {
                let bit = filled[group];
                filled[group] += 1;
                members[group * side + usize::from(bit)] = mark;
                Slot { group: Group(group as u16), bit }
            }));
        }
        let unit_set = |cell: usize| units.around(cell).into_iter().map(|unit| 1 << unit).sum();
        let unit_sets = cells.clone().map(unit_set).collect();
        let peers = cells.map(|cell| units.peers(cell).sorted().dedup().collect()).collect();
        let crossings = (0..units.count())
            .map(|unit| [0, 1, 2].map(|kind| crossings(unit, kind, units)))
            .collect();
        Self { shape, side, units, slots, members, unit_sets, peers, crossings }
    }

    pub(super) fn mark_count(&self) -> usize {
        self.slots.len()
    }

    #[inline]
    pub fn mark(&self, cell: usize, value: u8) -> Mark {
        Mark((cell * self.side + usize::from(value) - 1) as u16)
    }

    #[inline]
    pub fn candidate(&self, mark: Mark) -> Candidate {
        let Slot { group, bit } = self.slots[mark.index()][0];
        Candidate { cell: group.index(), value: bit + 1 }
    }

    #[inline]
    pub(super) fn slots(&self, mark: Mark) -> &[Slot; 4] {
        &self.slots[mark.index()]
    }

    #[inline]
    pub(super) fn member(&self, group: Group, bit: usize) -> Mark {
        self.members[group.index() * self.side + bit]
    }

    pub(super) fn is_in_any(&self, mark: Mark, groups: &[Group]) -> bool {
        self.slots(mark).iter().any(|slot| groups.contains(&slot.group))
    }

    pub(super) fn are_rivals(&self, first: Mark, second: Mark) -> bool {
        let mut slots = self.slots(first).iter().zip(self.slots(second));
        first != second && slots.any(|(first, second)| first.group == second.group)
    }

    /// The group of a value's places in a unit.
    #[inline]
    pub(super) fn places(&self, unit: usize, value: u8) -> Group {
        Group(((self.side + unit) * self.side + usize::from(value) - 1) as u16)
    }

    pub fn constraint(&self, group: Group) -> Constraint {
        self.shape.constraint(group.index())
    }

    pub(super) fn values(&self) -> std::ops::RangeInclusive<u8> {
        1..=self.side as u8
    }

    pub(super) fn cells(&self) -> std::ops::Range<usize> {
        0..self.side * self.side
    }

    pub(super) fn units_of(&self, kind: Kind) -> std::ops::Range<usize> {
        kind as usize * self.side..(kind as usize + 1) * self.side
    }

    pub(super) fn kind_of(&self, unit: usize) -> Kind {
        [Kind::Row, Kind::Column, Kind::Block][unit / self.side]
    }

    /// Blocks, columns and rows: the order in which the scale looks through units.
    pub(super) fn scan(&self) -> impl Iterator<Item = usize> {
        [Kind::Block, Kind::Column, Kind::Row].into_iter().flat_map(|kind| self.units_of(kind))
    }

    #[inline]
    pub(super) fn unit_set(&self, cell: usize) -> UnitSet {
        self.unit_sets[cell]
    }

    /// The units that hold all of these cells.
    pub(super) fn shared_units(&self, cells: impl IntoIterator<Item = usize>) -> UnitSet {
        cells.into_iter().fold(UnitSet::MAX, |shared, cell| shared & self.unit_sets[cell])
    }

    #[inline]
    pub(super) fn sees(&self, cell: usize, other: usize) -> bool {
        cell != other && self.unit_sets[cell] & self.unit_sets[other] != 0
    }

    /// Where a block meets lines, or a line meets blocks: each unit of that kind, with the positions
    /// in this one that they share.
    pub(super) fn crossings(&self, unit: usize, kind: Kind) -> &[(usize, u32)] {
        &self.crossings[unit][kind as usize]
    }

    /// The positions in a unit that it shares with one that crosses it.
    pub(super) fn shared_by(&self, unit: usize, other: usize) -> u32 {
        let mut crossings = self.crossings[unit].iter().flatten();
        crossings.find(|(crossing, _)| *crossing == other).map_or(0, |&(_, shared)| shared)
    }

    /// In reading order, each once.
    pub(super) fn peers(&self, cell: usize) -> &[usize] {
        &self.peers[cell]
    }
}

fn crossings(unit: usize, kind: usize, units: &Units) -> Vec<(usize, u32)> {
    let is_block = |unit: usize| matches!(units.name(unit), Unit::Block(_));
    let met = units
        .cells(unit)
        .iter()
        .zip(0..)
        .map(|(&cell, position)| (units.around(cell)[kind], 1 << position));
    let shared =
        met.filter(|&(other, _)| is_block(other) != is_block(unit)).into_grouping_map().sum();
    shared.into_iter().sorted().collect()
}
