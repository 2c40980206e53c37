//! The choices that shape a formula, and their names.

use std::{fmt, str::FromStr};

use crate::EncodeError;

/// How to encode a puzzle. The default is the extended set, pairwise, unreduced and dense.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// Which halves of the exactly-one constraints are stated.
    pub encoding: Encoding,
    /// How "at most one" becomes clauses.
    pub at_most_one: AtMostOne,
    /// Leave out what the givens settle, and number the rest without gaps (Kwon and Jain).
    pub reduce: bool,
    /// How placements are numbered in an unreduced formula.
    pub numbering: Numbering,
    /// Make model counters count grids: name the placement variables in the DIMACS comments, and
    /// fix unused numbers false.
    pub project: bool,
}

/// A constraint set. All have the same solutions; they differ in how well they propagate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Encoding {
    /// At least one value a cell, at most one place a unit (Lynce and Ouaknine).
    Minimal,
    /// Minimal, and at most one value a cell (Weber).
    Efficient,
    /// Both halves of every constraint (Lynce and Ouaknine).
    #[default]
    Extended,
}

/// A way to write "at most one of these" as clauses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum AtMostOne {
    /// A clause for each pair.
    #[default]
    Pairwise,
    /// A running "one seen so far" (Sinz).
    Sequential,
    /// A tree of small groups (Klieber and Kwon).
    Commander,
    /// A row and a column in a table (Chen).
    Product,
    /// The index in binary (Frisch and others).
    Binary,
}

/// How value v in row r and column c, all from 1, gets its variable.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Numbering {
    /// `((r-1)*N + (c-1))*N + v`.
    #[default]
    Dense,
    /// `100*r + 10*c + v`, for N up to 9.
    Rcv,
}

/// Gives an option the names that DIMACS comments store, so they must never change.
macro_rules! names {
    ($option:ty { $($variant:ident => $name:literal),+ }) => {
        impl fmt::Display for $option {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(match self { $(Self::$variant => $name),+ })
            }
        }

        impl FromStr for $option {
            type Err = EncodeError;

            fn from_str(name: &str) -> Result<Self, EncodeError> {
                match name {
                    $($name => Ok(Self::$variant),)+
                    _ => Err(EncodeError::UnknownName([$($name),+].join(", "))),
                }
            }
        }
    };
}

names!(Encoding {
    Minimal => "minimal", Efficient => "efficient", Extended => "extended"
});
names!(AtMostOne {
    Pairwise => "pairwise", Sequential => "sequential", Commander => "commander",
    Product => "product", Binary => "binary"
});
names!(Numbering { Dense => "dense", Rcv => "rcv" });

/// The halves of an exactly-one constraint that a formula states.
#[derive(Clone, Copy)]
pub(crate) struct Halves {
    pub at_least_one: bool,
    pub at_most_one: bool,
}

impl Encoding {
    pub(crate) fn for_cells(self) -> Halves {
        Halves { at_least_one: true, at_most_one: self != Self::Minimal }
    }

    pub(crate) fn for_units(self) -> Halves {
        Halves { at_least_one: self == Self::Extended, at_most_one: true }
    }
}
