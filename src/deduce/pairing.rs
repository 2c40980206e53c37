//! The places where a solution pairs two sets of constraints one to one.
//!
//! Matching a unit's cells to its values finds every naked and hidden subset. For one value,
//! matching rows to columns finds every fish, and matching lines to blocks finds locked candidates.

use itertools::Itertools;

use super::matching::{HallSet, crowded_sets};
use super::{Board, Claims, Contradiction};
use crate::grid::{Claim, Constraint, MAX_SIDE, ValueSet, bits};

/// Indices into a cell's three units.
const ROW: usize = 0;
const COLUMN: usize = 1;
const BLOCK: usize = 2;

impl Board {
    /// Strikes the candidates that no matching uses, and says whether there were any.
    ///
    /// Every matching reads the candidates as they were before the call. So a cell that comes down
    /// to one value here strikes nothing yet, and strategy 4 can count it when it does.
    pub fn strike_unmatchable(&mut self, claims: &mut Claims<'_>) -> Result<bool, Contradiction> {
        let before = self.candidates.clone();
        let mut struck = false;
        for unit in 0..self.units.count() {
            struck |= self.match_cells_to_values(unit, &before, claims)?;
        }
        let mut places: Vec<Vec<usize>> = vec![Vec::new(); self.shape.side()];
        for (cell, values) in before.iter().enumerate() {
            bits(values.0).for_each(|value| places[value].push(cell));
        }
        for (value, places) in (1..).zip(&places) {
            for kinds in [[ROW, BLOCK], [COLUMN, BLOCK], [ROW, COLUMN]] {
                struck |= self.match_units_for(value, places, kinds, claims)?;
            }
        }
        Ok(struck)
    }

    fn match_cells_to_values(
        &mut self,
        unit: usize,
        before: &[ValueSet],
        claims: &mut Claims<'_>,
    ) -> Result<bool, Contradiction> {
        let (cells, name) = (self.units.cells(unit), self.units.name(unit));
        let mut edges: [u32; MAX_SIDE] = [0; MAX_SIDE];
        for (edge, &cell) in edges.iter_mut().zip(cells) {
            *edge = before[cell].0;
        }
        let pigeon = |position: usize| Constraint::Cell(cells[position]);
        let hole = |value: usize| Constraint::Place(name, value as u8 + 1);
        let mut struck = false;
        for set in claimed_sets(&edges[..cells.len()], pigeon, hole, claims)? {
            for position in bits(ValueSet::all(cells.len()).0 & !set.pigeons) {
                struck |= self.strike(cells[position], ValueSet(set.holes));
            }
        }
        Ok(struck)
    }

    fn match_units_for(
        &mut self,
        value: u8,
        places: &[usize],
        kinds: [usize; 2],
        claims: &mut Claims<'_>,
    ) -> Result<bool, Contradiction> {
        let (units, side) = (self.units, self.shape.side());
        let ends = |cell: usize| kinds.map(|kind| units.around(cell)[kind] - kind * side);
        let mut edges: [u32; MAX_SIDE] = [0; MAX_SIDE];
        for [pigeon, hole] in places.iter().copied().map(ends) {
            edges[pigeon] |= 1 << hole;
        }
        let [pigeon, hole] = kinds.map(|kind| {
            move |index: usize| Constraint::Place(units.name(kind * side + index), value)
        });
        let mut struck = false;
        for set in claimed_sets(&edges[..side], pigeon, hole, claims)? {
            for &cell in places {
                let [pigeon, hole] = ends(cell);
                if set.holes >> hole & 1 == 1 && set.pigeons >> pigeon & 1 == 0 {
                    struck |= self.strike(cell, ValueSet::only(value));
                }
            }
        }
        Ok(struck)
    }
}

/// Finds the Hall sets and reports each, an overfull one included.
fn claimed_sets(
    edges: &[u32],
    pigeon: impl Fn(usize) -> Constraint,
    hole: impl Fn(usize) -> Constraint,
    claims: &mut Claims<'_>,
) -> Result<Vec<HallSet>, Contradiction> {
    let sets = crowded_sets(edges);
    if let Some(claim) = claims {
        for set in sets.as_deref().unwrap_or_else(std::slice::from_ref) {
            claim(Claim::Pigeonhole {
                pigeons: &bits(set.pigeons).map(&pigeon).collect_vec(),
                holes: &bits(set.holes).map(&hole).collect_vec(),
            });
        }
    }
    sets.or(Err(Contradiction))
}
