//! A grid with its pencil marks.

use itertools::Itertools;

use super::layout::{Group, Layout, Mark};
use crate::grid::{BLANK, Candidate, Grid, ValueSet, bits};

#[derive(Clone)]
pub(crate) struct Marks<'a> {
    pub layout: &'a Layout,
    pub grid: Grid,
    /// For each group, a bit mask of its candidates that are neither eliminated nor placed.
    open: Vec<u32>,
}

/// Marks that are kept apart from their layout.
#[derive(Clone)]
pub(crate) struct Snapshot {
    pub grid: Grid,
    open: Vec<u32>,
}

impl Snapshot {
    pub fn within<'a>(&self, layout: &'a Layout) -> Marks<'a> {
        Marks { layout, grid: self.grid.clone(), open: self.open.clone() }
    }
}

impl<'a> Marks<'a> {
    /// Every value that no peer holds, and that the grid's own marks allow. It must have no clash.
    pub fn new(layout: &'a Layout, grid: &Grid) -> Self {
        let mut open: Vec<u32> = vec![0; layout.group_count()];
        for cell in layout.cells().filter(|&cell| grid.values()[cell] == BLANK) {
            let held = layout.peers(cell).iter().map(|&peer| grid.values()[peer]);
            // A blank shifts its bit out.
            let taken = held.fold(0, |taken, value| taken | 1_u64 << value >> 1);
            for mark in
                (grid.allowed(cell) - ValueSet(taken as u32)).iter().map(|it| layout.mark(cell, it))
            {
                for slots in [layout.slots(mark), layout.further_slots(mark)] {
                    slots.iter().for_each(|slot| open[slot.group.index()] |= 1 << slot.bit);
                }
            }
        }
        Self { layout, grid: grid.clone(), open }
    }

    pub fn snapshot(self) -> Snapshot {
        Snapshot { grid: self.grid, open: self.open }
    }

    /// A cell's candidates, or its value if it is filled.
    #[inline]
    pub fn options(&self, cell: usize) -> ValueSet {
        match self.grid.values()[cell] {
            BLANK => self.values(cell),
            value => ValueSet::only(value),
        }
    }

    pub fn is_full(&self) -> bool {
        !self.grid.values().contains(&BLANK)
    }

    /// The candidates of a cell; none if it is filled.
    #[inline]
    pub fn values(&self, cell: usize) -> ValueSet {
        ValueSet(self.open[cell])
    }

    #[inline]
    pub(super) fn open(&self, group: Group) -> u32 {
        self.open[group.index()]
    }

    /// The positions in a unit where a value can go, as bits.
    #[inline]
    pub(super) fn places(&self, unit: usize, value: u8) -> u32 {
        self.open(self.layout.places(unit, value))
    }

    /// The places of each value in a unit.
    #[inline]
    pub(super) fn places_by_value(&self, unit: usize) -> &[u32] {
        &self.open[self.layout.places(unit, 1).index()..][..self.layout.side]
    }

    pub(super) fn cells_for(
        &self,
        unit: usize,
        value: u8,
    ) -> impl Iterator<Item = usize> + use<'a> {
        let cells = self.layout.units.cells(unit);
        bits(self.places(unit, value)).map(|position| cells[position])
    }

    #[inline]
    pub fn members(&self, group: Group) -> impl Iterator<Item = Mark> + use<'a> {
        let layout = self.layout;
        bits(self.open(group)).map(move |bit| layout.member(group, bit))
    }

    pub(super) fn groups(&self) -> impl Iterator<Item = Group> + use<> {
        (0..self.open.len() as u16).map(Group)
    }

    pub fn all(&self) -> impl Iterator<Item = Mark> {
        self.layout.cells().flat_map(|cell| self.members(Group::of_cell(cell)))
    }

    pub fn has(&self, mark: Mark) -> bool {
        let slot = self.layout.slots(mark)[0];
        self.open(slot.group) >> slot.bit & 1 == 1
    }

    /// The number of values in a mark's cell.
    pub(super) fn choices(&self, mark: Mark) -> usize {
        self.values(self.layout.candidate(mark).cell).len()
    }

    /// The number of a unit's empty cells.
    pub(super) fn blanks(&self, unit: usize) -> usize {
        self.places_by_value(unit).iter().filter(|&&places| places != 0).count()
    }

    /// The candidates for `value` in the cells that see every one of `cells`, which must not be empty.
    pub(super) fn seen_by_all(&self, cells: &[usize], value: u8) -> impl Iterator<Item = Mark> {
        let peers = self.layout.units.seen_by_all(cells);
        peers
            .filter(move |&peer| self.values(peer).contains(value))
            .map(move |peer| self.layout.mark(peer, value))
    }

    /// The candidates that are rivals of every one of `marks`, which must not be empty.
    pub(super) fn rivals_of_all(&self, marks: &[Mark]) -> impl Iterator<Item = Mark> {
        let Candidate { cell, value } = self.layout.candidate(marks[0]);
        let peers =
            self.layout.peers(cell).iter().filter(move |&&it| self.values(it).contains(value));
        let of_the_first = self
            .members(Group::of_cell(cell))
            .chain(peers.map(move |&it| self.layout.mark(it, value)));
        of_the_first.filter(|&rival| marks.iter().all(|&mark| self.layout.are_rivals(mark, rival)))
    }

    /// The candidates that go because each of these sets of candidates has a true one.
    pub(super) fn ruled_out_by(&self, certainties: &[Vec<Mark>]) -> Vec<Mark> {
        let each = certainties.iter().flat_map(|certainty| self.rivals_of_all(certainty));
        each.sorted_unstable().dedup().collect()
    }

    /// The values that any of these cells has as a candidate.
    pub fn values_in(&self, cells: &[usize]) -> ValueSet {
        cells.iter().fold(ValueSet::EMPTY, |all, &cell| all | self.values(cell))
    }

    /// The candidates for a value in these cells.
    pub fn places_in(&self, cells: &[usize], value: u8) -> Vec<Mark> {
        cells.iter().flat_map(|&cell| self.among(cell, ValueSet::only(value))).collect()
    }

    /// The marks of a cell that are among these values.
    pub(super) fn among(
        &self,
        cell: usize,
        values: ValueSet,
    ) -> impl Iterator<Item = Mark> + use<'a> {
        let layout = self.layout;
        (self.values(cell) & values).iter().map(move |value| layout.mark(cell, value))
    }

    #[inline]
    pub fn strike(&mut self, mark: Mark) {
        for slot in self.layout.slots(mark) {
            self.open[slot.group.index()] &= !(1 << slot.bit);
        }
        for slot in self.layout.further_slots(mark) {
            self.open[slot.group.index()] &= !(1 << slot.bit);
        }
    }

    pub fn place(&mut self, mark: Mark) {
        let placed = self.layout.candidate(mark);
        self.grid.set_at(placed.cell, placed.value);
        let layout = self.layout;
        for slot in [layout.slots(mark), layout.further_slots(mark)].into_iter().flatten() {
            self.members(slot.group).for_each(|member| self.strike(member));
        }
        layout.further_rivals(mark).for_each(|rival| self.strike(rival));
    }

    /// These marks and one more.
    #[cfg(test)]
    pub(super) fn with(&self, mark: Mark) -> Self {
        let mut more = self.clone();
        self.layout
            .slots(mark)
            .iter()
            .for_each(|slot| more.open[slot.group.index()] |= 1 << slot.bit);
        more
    }

    /// Copies the values and the candidates of `other`, which must have the same layout.
    pub(super) fn go_back_to(&mut self, other: &Self) {
        self.grid.clone_from(&other.grid);
        self.reset_to(other);
    }

    /// Copies the candidates of `other`, which must have the same values filled in.
    pub(super) fn reset_to(&mut self, other: &Self) {
        self.open.copy_from_slice(&other.open);
    }
}
