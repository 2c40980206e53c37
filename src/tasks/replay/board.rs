//! A grid in mid-search, and what each strategy may do next in it.

use itertools::Itertools;

use crate::engines::course::Strategy;
use crate::grid::{BLANK, Candidate, Cell, Grid, ValueSet};

/// How many of the allowed moves a message names.
const NAMED: usize = 6;

pub(super) struct Board {
    pub grid: Grid,
    strategy: Strategy,
    /// Each cell's legal values; none if it is filled.
    legal: Vec<ValueSet>,
}

impl Board {
    pub fn new(grid: Grid, strategy: Strategy) -> Self {
        let mut board = Self { grid, strategy, legal: Vec::new() };
        board.update();
        board
    }

    pub fn set(&mut self, cell: usize, value: u8) {
        self.grid.set_at(cell, value);
        self.update();
    }

    fn update(&mut self) {
        let shape = self.grid.shape();
        let units = shape.units();
        let mut held: Vec<ValueSet> = vec![ValueSet::EMPTY; units.count()];
        for Candidate { cell, value } in self.grid.filled() {
            units.around(cell).into_iter().for_each(|unit| held[unit].0 |= ValueSet::only(value).0);
        }
        let legal = |(cell, &value): (usize, &u8)| match value {
            BLANK => units
                .around(cell)
                .into_iter()
                .fold(ValueSet::all(shape.side()), |left, unit| left - held[unit]),
            _ => ValueSet::EMPTY,
        };
        self.legal = self.grid.values().iter().enumerate().map(legal).collect();
    }

    pub fn name(&self, cell: usize) -> Cell {
        self.grid.shape().cell_at(cell)
    }

    pub fn is_full(&self) -> bool {
        self.empty_cells().next().is_none()
    }

    /// The filled cells that a placement would overwrite or clash with.
    pub fn obstacles(&self, Candidate { cell, value }: Candidate) -> Vec<usize> {
        let values = self.grid.values();
        let clashing = self.grid.shape().units().peers(cell).filter(|&peer| values[peer] == value);
        (values[cell] != BLANK).then_some(cell).into_iter().chain(clashing).collect()
    }

    pub fn check_legal(&self, candidate: Candidate) -> Result<(), String> {
        self.obstacles(candidate).first().map_or(Ok(()), |&cell| {
            Err(format!("{} holds {}", self.name(cell), self.grid.values()[cell]))
        })
    }

    /// If the strategy allows this move, the values that must follow should it fail.
    pub fn alternatives(
        &self,
        candidate @ Candidate { cell, value }: Candidate,
    ) -> Result<ValueSet, String> {
        self.check_legal(candidate).map_err(|why| format!("{why}; {}", self.allowed()))?;
        let forced = self.forced();
        match forced.is_empty() {
            false if forced.contains(&candidate) || self.legal[cell].len() == 1 => {
                Ok(ValueSet::EMPTY)
            }
            true if self.cells_to_try().contains(&cell) || self.may_skip_to(cell) => {
                Ok(self.legal[cell] - ValueSet::only(value))
            }
            _ => Err(self.allowed()),
        }
    }

    /// Strategy 3 may finish a round of singles before it notices a dead end.
    fn may_skip_to(&self, cell: usize) -> bool {
        self.strategy == Strategy::HiddenSingles && self.legal[cell].len() == 1
    }

    /// Whether the strategy may go back from here.
    pub fn is_dead_end(&self) -> bool {
        let lacks_a_place = |unit: usize| {
            let cells = self.grid.shape().units().cells(unit);
            let empty = cells.iter().filter(|&&cell| self.grid.values()[cell] == BLANK).count();
            ValueSet::any_and_once(cells.iter().map(|&cell| self.legal[cell])).0.len() < empty
        };
        self.cells_to_try().first().is_some_and(|&cell| self.legal[cell].is_empty())
            || (self.strategy == Strategy::HiddenSingles
                && (0..self.grid.shape().units().count()).any(lacks_a_place))
    }

    /// The moves that are allowed, in words.
    pub fn allowed(&self) -> String {
        let (forced, cells) = (self.forced(), self.cells_to_try());
        let choice =
            |&cell: &usize| format!("{} {}", self.name(cell), self.legal[cell].iter().join("/"));
        let single = |single: &Candidate| format!("{} {}", self.name(single.cell), single.value);
        let (what, moves): (&str, Vec<String>) = match cells.first() {
            None => return "the grid is full".into(),
            Some(&cell) if self.legal[cell].is_empty() => {
                return format!("{} has no legal value, so it must go back", self.name(cell));
            }
            _ if !forced.is_empty() => {
                ("a value with one place left", forced.iter().map(single).collect())
            }
            Some(cell) if self.strategy == Strategy::FirstEmpty => {
                ("the first empty cell", vec![choice(cell)])
            }
            _ => ("a cell with the fewest legal values", cells.iter().map(choice).collect()),
        };
        let more = if moves.len() > NAMED { ", …" } else { "" };
        format!("allowed is {what} ({}{more})", moves.iter().take(NAMED).join(", "))
    }

    fn empty_cells(&self) -> impl Iterator<Item = usize> {
        self.grid.values().iter().positions(|&value| value == BLANK)
    }

    fn cells_to_try(&self) -> Vec<usize> {
        match self.strategy {
            Strategy::FirstEmpty => self.empty_cells().take(1).collect(),
            _ => self.empty_cells().min_set_by_key(|&cell| self.legal[cell].len()),
        }
    }

    /// For strategy 3, the values that have one place in a unit.
    fn forced(&self) -> Vec<Candidate> {
        let units = self.grid.shape().units();
        let in_unit = |unit: usize| {
            let cells = units.cells(unit);
            let (_, lonely) = ValueSet::any_and_once(cells.iter().map(|&cell| self.legal[cell]));
            cells.iter().flat_map(move |&cell| {
                ValueSet(self.legal[cell].0 & lonely.0)
                    .iter()
                    .map(move |value| Candidate { cell, value })
            })
        };
        let searched = if self.strategy == Strategy::HiddenSingles { units.count() } else { 0 };
        (0..searched).flat_map(in_unit).unique().collect()
    }
}
