//! Deductions without search, shared by course strategy 4 and the clause-learning engine.

mod matching;
mod pairing;
mod singles;

use crate::grid::{BLANK, Candidate, Grid, Kind, Listener, Shape, Units, ValueSet};

/// The candidates admit no solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Contradiction;

/// Where the reasons for deductions go, if anyone asks for them.
pub(crate) type Claims<'a> = Option<Listener<'a>>;

/// The candidates of every cell.
#[derive(Clone)]
pub(crate) struct Board {
    shape: Shape,
    units: &'static Units,
    candidates: Vec<ValueSet>,
    /// Cells that are down to one candidate, which is yet to be struck from their peers, or to none.
    unannounced: Vec<usize>,
}

impl Board {
    /// The board knows the classic rules alone. A jigsaw has no blocks, so its rows stand in.
    pub fn new(puzzle: &Grid) -> Self {
        let shape = match puzzle.rule_of(Kind::Regions) {
            Some(_) => Shape::new(1, puzzle.shape().side()).expect("the side is a shape's"),
            None => puzzle.shape(),
        };
        let candidates: Vec<ValueSet> =
            (0..shape.cell_count()).map(|cell| puzzle.allowed(cell)).collect();
        let is_fixed = |&cell: &usize| {
            puzzle.values()[cell] != BLANK || (puzzle.is_variant() && candidates[cell].len() <= 1)
        };
        let unannounced = (0..shape.cell_count()).filter(is_fixed).collect();
        Self { shape, units: shape.units(), candidates, unannounced }
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    pub fn candidates(&self) -> &[ValueSet] {
        &self.candidates
    }

    /// The candidates of the cells that have more than one.
    pub fn open_candidates(&self) -> impl Iterator<Item = Candidate> {
        let open = self.candidates.iter().enumerate().filter(|(_, values)| values.len() > 1);
        open.flat_map(|(cell, values)| values.iter().map(move |value| Candidate { cell, value }))
    }

    /// The cells that have one candidate, as a grid.
    pub fn settled(&self) -> Grid {
        let mut grid = Grid::empty(self.shape);
        for (cell, values) in self.candidates.iter().enumerate() {
            grid.set_at(cell, values.single().unwrap_or(BLANK));
        }
        grid
    }

    pub fn place(&mut self, Candidate { cell, value }: Candidate) {
        self.strike(cell, self.candidates[cell] - ValueSet::only(value));
    }

    /// Removes values from a cell, and says whether it had any of them.
    pub fn strike(&mut self, cell: usize, values: ValueSet) -> bool {
        let rest = self.candidates[cell] - values;
        let is_change = rest != self.candidates[cell];
        if is_change && rest.len() <= 1 {
            self.unannounced.push(cell);
        }
        self.candidates[cell] = rest;
        is_change
    }

    /// Applies singles and matching until neither strikes anything.
    pub fn settle(&mut self, claims: &mut Claims<'_>) -> Result<(), Contradiction> {
        loop {
            self.place_singles(claims)?;
            if self.open_candidates().next().is_none() || !self.strike_unmatchable(claims)? {
                return Ok(());
            }
        }
    }
}
