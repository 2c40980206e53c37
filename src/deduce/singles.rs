//! Naked singles: a cell's only candidate is struck from its peers.
//! Hidden singles: a value's only place in a unit takes that value.

use super::{Board, Contradiction};
use crate::grid::{Candidate, ValueSet};

impl Board {
    pub fn place_singles(&mut self) -> Result<(), Contradiction> {
        loop {
            self.announce_naked_singles()?;
            self.place_hidden_singles()?;
            if self.unannounced.is_empty() {
                return Ok(());
            }
        }
    }

    fn announce_naked_singles(&mut self) -> Result<(), Contradiction> {
        while let Some(cell) = self.unannounced.pop() {
            if self.candidates[cell].is_empty() {
                return Err(Contradiction);
            }
            self.strike_from_peers(cell);
        }
        Ok(())
    }

    /// Strikes a cell's only candidate from its peers.
    pub fn strike_from_peers(&mut self, cell: usize) {
        let taken = self.candidates[cell];
        self.units.peers(cell).for_each(|peer| {
            self.strike(peer, taken);
        });
    }

    fn place_hidden_singles(&mut self) -> Result<(), Contradiction> {
        for unit in 0..self.units.count() {
            let cells = self.units.cells(unit);
            let (possible, lonely) =
                ValueSet::any_and_once(cells.iter().map(|&cell| self.candidates[cell]));
            if possible.len() < cells.len() {
                return Err(Contradiction);
            }
            for &cell in cells {
                let needed = self.candidates[cell] & lonely;
                if !needed.is_empty() {
                    self.place(Candidate { cell, value: needed.single().ok_or(Contradiction)? });
                }
            }
        }
        Ok(())
    }
}
