//! A puzzle's candidates and constraints by number, worked out once.

use std::sync::{Arc, OnceLock};

use itertools::Itertools;

use super::demands::{Demand, Demands, Source};
use super::sight::Sight;
pub(super) use super::sight::UnitSet;
use crate::grid::{BLANK, Candidate, Grid, MAX_SIDE, Shape, ValueSet};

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

/// What a group consists of.
#[derive(Clone, Copy)]
pub(crate) enum Home {
    /// The values of a cell.
    Cell(usize),
    /// The places for a value in a unit.
    Place(usize, u8),
}

/// A kind of unit. Units are numbered in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Row,
    Column,
    Block,
    /// One that a rule adds, such as a diagonal.
    Further,
}

pub(crate) struct Layout {
    pub shape: Shape,
    pub side: usize,
    pub units: Sight,
    /// What the rules ask, beyond that cells differ.
    pub demands: Demands,
    /// Whether any cells must differ that share no row, column or block.
    pub(super) sees_further: bool,
    /// For each mark, its slots in the groups of its cell, block, row and column.
    slots: Vec<[Slot; 4]>,
    /// For each mark, its slots in the units that rules add. Empty if there are no such units.
    further_slots: Vec<Vec<Slot>>,
    /// The mark in each slot, indexed by the group and then by the slot's bit.
    members: Vec<Mark>,
    /// For each cell, the cells that it sees.
    peers: Vec<Vec<usize>>,
    /// The results of `crossings`, indexed by the unit and then by the kind of unit that crosses it.
    crossings: Vec<[Vec<(usize, u32)>; 3]>,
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
    /// A puzzle's layout. The layout for the classic rules is built once for each shape, and shared.
    pub fn of(puzzle: &Grid) -> Arc<Self> {
        type ByShape = [[OnceLock<Arc<Layout>>; MAX_SIDE]; MAX_SIDE];
        static BY_SHAPE: ByShape = [const { [const { OnceLock::new() }; MAX_SIDE] }; MAX_SIDE];
        let (shape, new) = (puzzle.shape(), || Arc::new(Self::new(puzzle)));
        match puzzle.further_rules() {
            [] => {
                BY_SHAPE[shape.block_rows() - 1][shape.block_columns() - 1].get_or_init(new).clone()
            }
            _ => new(),
        }
    }

    fn new(puzzle: &Grid) -> Self {
        let (shape, (demands, units)) = (puzzle.shape(), Demands::with_sight(puzzle));
        let (side, cells) = (shape.side(), 0..shape.cell_count());
        let mut members: Vec<Mark> =
            (0..side * cells.len()).map(|mark| Mark(mark as u16)).collect();
        let own_slot =
            |mark: usize| Slot { group: Group::of_cell(mark / side), bit: (mark % side) as u8 };
        let mut slots: Vec<[Slot; 4]> =
            (0..members.len()).map(|mark| [own_slot(mark); 4]).collect();
        let mut further_slots =
            vec![Vec::new(); if units.count() > 3 * side { slots.len() } else { 0 }];
        for (unit, value) in (0..units.count()).cartesian_product(0..side) {
            let group = Group((members.len() / side) as u16);
            for (&cell, bit) in units.cells(unit).iter().zip(0..) {
                let (mark, slot) = (cell * side + value, Slot { group, bit });
                members.push(Mark(mark as u16));
                match [2, 3, 1].get(unit / side) {
                    Some(&nth) => slots[mark][nth] = slot,
                    None => further_slots[mark].push(slot),
                }
            }
        }
        let peers = cells.map(|cell| units.seen_by_all(&[cell]).collect()).collect();
        let crossings = (0..units.count())
            .map(|unit| [0, 1, 2].map(|kind| crossings(unit, kind, &units)))
            .collect();
        let sees_further = units.has_rivals() || !further_slots.is_empty();
        Self {
            shape,
            side,
            units,
            demands,
            sees_further,
            slots,
            further_slots,
            members,
            peers,
            crossings,
        }
    }

    /// Whether a filled cell has the same value as a peer, or is part of a rule that the filled cells
    /// have made impossible to meet.
    pub fn breaks_a_rule(&self, cell: usize, grid: &Grid) -> bool {
        let options = |&cell: &usize| match grid.values()[cell] {
            BLANK => ValueSet::all(self.side),
            value => ValueSet::only(value),
        };
        let is_unmet = |&index: &usize| {
            let Demand { cells, source, .. } = &self.demands.all()[index];
            matches!(source, Source::Rule(_))
                && self.demands.ways(index, cells.iter().map(options).collect()).used[0].is_empty()
        };
        self.peers(cell).iter().any(|&peer| grid.values()[peer] == grid.values()[cell])
            || self.demands.on(cell).iter().any(is_unmet)
    }

    /// Whether the rules ask more of some cells than that they differ.
    pub(super) fn has_demands(&self) -> bool {
        !self.demands.all().is_empty()
    }

    pub(super) fn group_count(&self) -> usize {
        self.members.len() / self.side
    }

    /// Whether a cell's value is bound by more than its units. Changing it may then break a rule.
    pub(super) fn is_bound(&self, cell: usize) -> bool {
        !self.units.rivals(cell).is_empty() || !self.demands.on(cell).is_empty()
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

    #[inline]
    pub(super) fn further_slots(&self, mark: Mark) -> &[Slot] {
        self.further_slots.get(mark.index()).map_or(&[], Vec::as_slice)
    }

    /// The marks of the same value in the cells that must differ from this one's and share no unit with it.
    #[inline]
    pub(super) fn further_rivals(&self, mark: Mark) -> impl Iterator<Item = Mark> {
        let Candidate { cell, value } = self.candidate(mark);
        self.units.rivals(cell).iter().map(move |&other| self.mark(other, value))
    }

    pub(super) fn is_in_any(&self, mark: Mark, groups: &[Group]) -> bool {
        self.slots(mark)
            .iter()
            .chain(self.further_slots(mark))
            .any(|slot| groups.contains(&slot.group))
    }

    pub(super) fn are_rivals(&self, first: Mark, second: Mark) -> bool {
        let [one, other] = [first, second].map(|mark| self.candidate(mark));
        if one.value == other.value {
            self.sees(one.cell, other.cell)
        } else {
            one.cell == other.cell
        }
    }

    /// The group of a value's places in a unit.
    #[inline]
    pub(super) fn places(&self, unit: usize, value: u8) -> Group {
        Group(((self.side + unit) * self.side + usize::from(value) - 1) as u16)
    }

    pub fn home(&self, group: Group) -> Home {
        let place = |nth: usize| Home::Place(nth / self.side, (nth % self.side) as u8 + 1);
        group.index().checked_sub(self.cells().len()).map_or(Home::Cell(group.index()), place)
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
        [Kind::Row, Kind::Column, Kind::Block, Kind::Further][(unit / self.side).min(3)]
    }

    /// Blocks, columns and rows: the order in which the scale looks through units. Further units follow.
    pub(super) fn scan(&self) -> impl Iterator<Item = usize> {
        let [blocks, columns, rows] =
            [Kind::Block, Kind::Column, Kind::Row].map(|kind| self.units_of(kind));
        [blocks, columns, rows, 3 * self.side..self.units.count()].into_iter().flatten()
    }

    #[inline]
    pub(super) fn unit_set(&self, cell: usize) -> UnitSet {
        self.units.unit_set(cell)
    }

    /// The units that hold all of these cells.
    pub(super) fn shared_units(&self, cells: impl IntoIterator<Item = usize>) -> UnitSet {
        cells.into_iter().fold(UnitSet::MAX, |shared, cell| shared & self.unit_set(cell))
    }

    #[inline]
    pub(super) fn sees(&self, cell: usize, other: usize) -> bool {
        self.units.sees(cell, other)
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
    pub fn peers(&self, cell: usize) -> &[usize] {
        &self.peers[cell]
    }
}

fn crossings(unit: usize, kind: usize, units: &Sight) -> Vec<(usize, u32)> {
    let side = units.cells(0).len();
    let is_block = |unit: usize| unit / side == Kind::Block as usize;
    let met = units
        .cells(unit)
        .iter()
        .zip(0..)
        .map(|(&cell, position)| (units.around(cell)[kind], 1 << position));
    let shared =
        met.filter(|&(other, _)| is_block(other) != is_block(unit)).into_grouping_map().sum();
    shared.into_iter().sorted().collect()
}
