//! The events of a search, for those who watch it.

use std::fmt;

use crate::grid::{Cell, Unit};

/// A step of a course strategy. It prints as a line of a trace: `place r1c2 5`, and why.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Event {
    /// The cell that is filled or emptied.
    pub cell: Cell,
    /// Its value, from 1.
    pub value: u8,
    pub(super) kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    OnlyValue,
    OnlyPlace(Unit),
    /// This one, from 1, of so many choices.
    Guess(usize, usize),
    Undo,
}

impl Event {
    /// Whether the value is taken back, and not placed.
    pub fn is_undo(&self) -> bool {
        self.kind == Kind::Undo
    }
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { cell, value, kind } = self;
        match kind {
            Kind::OnlyValue => write!(f, "place {cell} {value} the only value left"),
            Kind::OnlyPlace(unit) => write!(f, "place {cell} {value} its only place in {unit}"),
            Kind::Guess(nth, all) => write!(f, "place {cell} {value} guess {nth} of {all}"),
            Kind::Undo => write!(f, "undo {cell} {value}"),
        }
    }
}
