//! Naked singles: a cell's only candidate is struck from its peers.
//! Hidden singles: a value's only place in a unit takes that value.

use super::{Board, Claims, Contradiction};
use crate::grid::{Candidate, Claim, Constraint, Fact, Hint, Listener, ValueSet};

impl Board {
    pub fn place_singles(&mut self, claims: &mut Claims<'_>) -> Result<(), Contradiction> {
        loop {
            self.announce_naked_singles(claims)?;
            self.place_hidden_singles(claims)?;
            if self.unannounced.is_empty() {
                return Ok(());
            }
        }
    }

    fn announce_naked_singles(&mut self, claims: &mut Claims<'_>) -> Result<(), Contradiction> {
        while let Some(cell) = self.unannounced.pop() {
            let Some(value) = self.candidates[cell].single() else {
                return Err(unmet(Constraint::Cell(cell), claims));
            };
            if let Some(claim) = claims {
                let rivals = self.units.peers(cell).map(|cell| Candidate { cell, value });
                self.claim_single(Candidate { cell, value }, Constraint::Cell(cell), rivals, claim);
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

    fn place_hidden_singles(&mut self, claims: &mut Claims<'_>) -> Result<(), Contradiction> {
        let units = self.units;
        for unit in 0..units.count() {
            let cells = units.cells(unit);
            let places_of = |value: u8| Constraint::Place(units.name(unit), value);
            let (possible, lonely) =
                ValueSet::any_and_once(cells.iter().map(|&cell| self.candidates[cell]));
            if let Some(homeless) = (ValueSet::all(cells.len()) - possible).iter().next() {
                return Err(unmet(places_of(homeless), claims));
            }
            for &cell in cells {
                let mut needed = (self.candidates[cell] & lonely).iter();
                let Some(value) = needed.next() else { continue };
                if let Some(claim) = claims
                    && self.candidates[cell].len() > 1
                {
                    let others = (self.candidates[cell] - ValueSet::only(value)).iter();
                    let rivals = others.map(|value| Candidate { cell, value });
                    self.claim_single(Candidate { cell, value }, places_of(value), rivals, claim);
                }
                if let Some(homeless) = needed.next() {
                    return Err(unmet(places_of(homeless), claims));
                }
                self.place(Candidate { cell, value });
            }
        }
        Ok(())
    }

    /// Claims that a constraint's last candidate is placed, and that its open rivals are struck.
    fn claim_single(
        &self,
        single: Candidate,
        constraint: Constraint,
        rivals: impl Iterator<Item = Candidate>,
        claim: &mut Listener<'_>,
    ) {
        claim(Claim::Fact(Fact::Placed(single), Hint::Needed(constraint)));
        for rival in rivals.filter(|rival| self.candidates[rival.cell].contains(rival.value)) {
            claim(Claim::Fact(Fact::Struck(rival), Hint::Rivals(single, rival)));
        }
    }
}

fn unmet(constraint: Constraint, claims: &mut Claims<'_>) -> Contradiction {
    if let Some(claim) = claims {
        claim(Claim::Contradiction(Hint::Needed(constraint)));
    }
    Contradiction
}
