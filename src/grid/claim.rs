//! What an engine may tell the oracle about a puzzle. The oracle believes none of it unproved.

use std::hash::{Hash, Hasher};

use super::{Grid, Shape, Unit};

/// A value, from 1, in the cell at an index in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Candidate {
    pub cell: usize,
    pub value: u8,
}

/// A set of candidates of which a solution places exactly one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Constraint {
    /// The values of a cell.
    Cell(usize),
    /// The places for a value in a unit.
    Place(Unit, u8),
}

impl Shape {
    pub(crate) fn constraint_count(self) -> usize {
        4 * self.cell_count()
    }

    /// The numbers of a candidate's cell, row, column and block constraints. Cells come first.
    pub(crate) fn constraints_on(self, Candidate { cell, value }: Candidate) -> [usize; 4] {
        let place = |unit: usize| self.cell_count() + unit * self.side() + usize::from(value) - 1;
        let [row, column, block] = self.units().around(cell).map(place);
        [cell, row, column, block]
    }

    /// The constraint with a number of [`constraints_on`](Self::constraints_on).
    pub(crate) fn constraint(self, number: usize) -> Constraint {
        number.checked_sub(self.cell_count()).map_or(Constraint::Cell(number), |place| {
            let value = (place % self.side()) as u8 + 1;
            Constraint::Place(self.units().name(place / self.side()), value)
        })
    }
}

/// A statement about one candidate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fact {
    Placed(Candidate),
    Struck(Candidate),
}

impl Hash for Fact {
    /// One word for each fact, which is several times faster than hashing its fields.
    fn hash<H: Hasher>(&self, state: &mut H) {
        let (Self::Placed(Candidate { cell, value }) | Self::Struck(Candidate { cell, value })) =
            *self;
        let is_placed = matches!(self, Self::Placed(_));
        state.write_u64((cell as u64) << 9 | u64::from(value) << 1 | u64::from(is_placed));
    }
}

/// What an engine calls a clause of its own, to refer to it later.
pub(crate) type ClauseName = u32;

/// A clause that is known already, and that now forces a fact or is false.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hint {
    /// These two candidates share a constraint, so they are not both placed.
    Rivals(Candidate, Candidate),
    /// One of this constraint's candidates is placed.
    Needed(Constraint),
    /// A clause that was claimed earlier.
    Clause(ClauseName),
    /// The grid is not the latest [`Claim::Solution`].
    Solution,
}

/// A step towards showing that a puzzle has no solution beyond those already known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Claim<'a> {
    /// The hint forces this fact, given those claimed before.
    Fact(Fact, Hint),
    /// The hint is false, given the facts claimed before.
    Contradiction(Hint),
    /// At least one of these facts holds. If none did, each hint in turn would force a further
    /// fact, and the last would be false.
    Clause { name: ClauseName, facts: &'a [Fact], hints: &'a [Hint] },
    /// This earlier clause will not be needed again.
    Forget { name: ClauseName, facts: &'a [Fact] },
    /// This is one of the known solutions.
    Solution(&'a Grid),
    /// Each of the `pigeons` can only be met by a candidate that also meets one of the `holes`.
    /// With more pigeons than holes there is no solution; with as many, the holes are taken.
    Pigeonhole { pigeons: &'a [Constraint], holes: &'a [Constraint] },
}

/// Whoever is told the claims.
pub(crate) type Listener<'a> = &'a mut dyn FnMut(Claim<'_>);

/// Which of the claimed clauses one of several listeners checks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Share {
    nth: ClauseName,
    count: ClauseName,
}

impl Share {
    pub const WHOLE: Self = Self { nth: 0, count: 1 };

    /// So many shares that each clause is in exactly one.
    pub fn split(count: usize) -> impl Iterator<Item = Self> {
        let count = count as ClauseName;
        (0..count).map(move |nth| Self { nth, count })
    }

    pub fn has(self, name: ClauseName) -> bool {
        name % self.count == self.nth
    }
}
