//! Variables and literals. A 32x32 grid has 2^15 candidates, so a literal just fits 16 bits.

use std::ops::Not;

/// An open candidate, by its index.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Var(pub u16);

/// A variable that is placed, or struck.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Lit(u16);

impl Var {
    pub const COUNT: usize = 1 << 15;

    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn placed(self) -> Lit {
        Lit(self.0 << 1)
    }

    pub fn struck(self) -> Lit {
        !self.placed()
    }
}

impl Lit {
    pub fn from_index(index: u16) -> Self {
        Self(index)
    }

    pub fn var(self) -> Var {
        Var(self.0 >> 1)
    }

    pub fn is_placement(self) -> bool {
        self.0 & 1 == 0
    }

    pub fn index(self) -> usize {
        self.0.into()
    }
}

impl Not for Lit {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}
