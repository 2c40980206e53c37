//! Strategies 1 to 3, which know only what is legal: the values that no peer holds.

use std::marker::PhantomData;

use super::{Move, Policy};
use crate::grid::{Candidate, Grid, MAX_SIDE, Unit, Units, ValueSet, bits};

/// The values that each unit holds, and the heuristic `R` that picks a move from them.
pub(super) struct Legal<R> {
    units: &'static Units,
    side: usize,
    held: [ValueSet; 3 * MAX_SIDE],
    /// For each row, the columns that are empty.
    empty: [u32; MAX_SIDE],
    rule: PhantomData<R>,
}

pub(super) trait Rule: Sized {
    fn next_move(legal: &Legal<Self>) -> Option<Move>;
}

/// Strategy 1.
pub(super) struct FirstEmpty;

impl Rule for FirstEmpty {
    fn next_move(legal: &Legal<Self>) -> Option<Move> {
        legal.empty_cells().next().map(|cell| legal.try_values_of(cell))
    }
}

/// Strategy 2.
pub(super) struct FewestValues;

impl Rule for FewestValues {
    fn next_move(legal: &Legal<Self>) -> Option<Move> {
        legal.tightest_cell().map(|cell| legal.try_values_of(cell))
    }
}

/// Strategy 3.
pub(super) struct HiddenSingles;

impl Rule for HiddenSingles {
    fn next_move(legal: &Legal<Self>) -> Option<Move> {
        let tightest = legal.tightest_cell()?;
        let is_dead_end = legal.values(tightest).is_empty();
        Some(match (!is_dead_end).then(|| legal.hidden_single()).flatten() {
            Some(forced) => Move { choices: [forced].into_iter().collect(), scans_values: false },
            None => legal.try_values_of(tightest),
        })
    }
}

impl<R: Rule> Legal<R> {
    pub fn new(puzzle: &Grid) -> Self {
        let side = puzzle.shape().side();
        let mut legal = Self {
            units: puzzle.shape().units(),
            side,
            held: [ValueSet::EMPTY; 3 * MAX_SIDE],
            empty: [ValueSet::all(side).0; MAX_SIDE],
            rule: PhantomData,
        };
        puzzle.filled().for_each(|given| legal.toggle(given));
        legal
    }

    fn toggle(&mut self, Candidate { cell, value }: Candidate) {
        let around @ [row, column, _] = self.units.around(cell);
        for unit in around {
            self.held[unit].0 ^= ValueSet::only(value).0;
        }
        self.empty[row] ^= 1 << (column - self.side);
    }

    fn empty_cells(&self) -> impl Iterator<Item = usize> {
        (0..self.side)
            .flat_map(move |row| bits(self.empty[row]).map(move |column| row * self.side + column))
    }

    /// A cell's legal values; none if it is filled.
    fn values(&self, cell: usize) -> ValueSet {
        let [row, column, block] = self.units.around(cell);
        if self.empty[row] >> (column - self.side) & 1 == 0 {
            return ValueSet::EMPTY;
        }
        ValueSet::all(self.side) - (self.held[row] | self.held[column] | self.held[block])
    }

    fn tightest_cell(&self) -> Option<usize> {
        self.empty_cells().min_by_key(|&cell| self.values(cell).len())
    }

    fn hidden_single(&self) -> Option<Candidate> {
        (0..self.units.count()).find_map(|unit| {
            let cells = self.units.cells(unit);
            let (_, lonely) = ValueSet::any_and_once(cells.iter().map(|&cell| self.values(cell)));
            let value = lonely.iter().next()?;
            let &cell = cells.iter().find(|&&cell| self.values(cell).contains(value))?;
            Some(Candidate { cell, value })
        })
    }

    fn try_values_of(&self, cell: usize) -> Move {
        let choices = self.values(cell).iter().map(|value| Candidate { cell, value }).collect();
        Move { choices, scans_values: true }
    }
}

impl<R: Rule> Policy for Legal<R> {
    type Undo = ();

    fn next_move(&mut self) -> Option<Move> {
        R::next_move(self)
    }

    fn place(&mut self, candidate: Candidate) {
        self.toggle(candidate);
    }

    fn undo(&mut self, candidate: Candidate, (): ()) {
        self.toggle(candidate);
    }

    fn unit_that_forces(&self, Candidate { cell, value }: Candidate) -> Option<Unit> {
        let is_alone = |&unit: &usize| {
            self.units
                .cells(unit)
                .iter()
                .all(|&other| other == cell || !self.values(other).contains(value))
        };
        self.units.around(cell).into_iter().find(is_alone).map(|unit| self.units.name(unit))
    }
}
