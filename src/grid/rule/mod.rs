//! The rules of variants, as people state them.

mod appearance;
mod automaton;
mod error;
mod expression;
mod fit;
mod general;
mod geometry;
mod grammar;
mod kind;
mod meaning;
mod parse;
mod pattern;
mod spot;

use std::fmt;
use std::sync::Arc;

use itertools::Itertools;

pub(crate) use appearance::{Appearance, COLOURS, Figure};
pub(crate) use automaton::Automaton;
pub use error::RuleError;
pub(crate) use expression::{Expression, Operator, Variable};
use general::Wording;
pub(crate) use general::{Binding, Body};
pub(super) use geometry::SpotSet;
pub(crate) use geometry::{EDGES, KING_MOVES, KNIGHT_MOVES, pairs_apart};
pub use kind::RuleKind;
pub(crate) use kind::{Form, Kind, Numbers, Reach};
pub(crate) use meaning::{Ties, margins};
pub(crate) use parse::unquoted_bytes;
pub(crate) use pattern::Piece;
pub(crate) use spot::Offset;
pub use spot::Spot;

use super::{Cell, Shape};

/// Above any sum that a grid can make.
const LARGEST_NUMBER: u32 = 99_999;

/// A rule beyond the classic ones. It prints as, and parses from, a line of
/// the `rules` format: its name, then its numbers or its text, then its cells. An `either` has `;` between
/// its lines, or in the alternate form, `{:#}`, line breaks.
///
/// ```
/// let mut grid = satoku::Grid::empty("2x2".parse()?);
/// grid.add_rule("cage 7 r1c1 r1c2".parse()?)?;
/// assert_eq!(grid.rules()[0].to_string(), "cage 7 r1c1 r1c2");
/// grid.add_rule(r#"along "a + b != 5" r2c1 r2c2 r2c3 as red line "No two add up to 5.""#.parse()?)?;
/// assert!(grid.add_rule("thermo r4c4 r4c5".parse()?).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Rule {
    pub(crate) kind: Kind,
    pub(crate) numbers: Vec<u32>,
    pub(crate) spots: Vec<Spot>,
    wording: Option<Arc<Wording>>,
    pub(crate) appearance: Option<Arc<Appearance>>,
}

impl Rule {
    /// A rule from the parts of its line in the `rules` format. The numbers of
    /// [`RuleKind::Regions`] are the region of each cell, from 1, or 0 for none.
    ///
    /// ```
    /// use satoku::{Cell, Rule, RuleKind, Spot};
    ///
    /// let cells = [Cell::new(0, 0), Cell::new(0, 1)];
    /// let cage = Rule::from_parts(RuleKind::Cage, &[7], &cells.map(Spot::from))?;
    /// assert_eq!(cage.to_string(), "cage 7 r1c1 r1c2");
    /// assert_eq!((cage.kind(), cage.numbers()), (RuleKind::Cage, &[7][..]));
    /// assert_eq!(cage.cells_in("2x2".parse()?)?, cells);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_parts(kind: RuleKind, numbers: &[u32], spots: &[Spot]) -> Result<Self, RuleError> {
        let rule = Self::new(kind, numbers.iter().copied(), spots.iter().copied());
        rule.check_form().map(|()| rule)
    }

    /// What it demands.
    pub fn kind(&self) -> RuleKind {
        self.kind
    }

    /// The numbers that it states, such as a cage's sum.
    pub fn numbers(&self) -> &[u32] {
        &self.numbers
    }

    /// The places that it names, in their order. A rule for the whole grid names none.
    pub fn spots(&self) -> &[Spot] {
        &self.spots
    }

    /// The same rule with other numbers.
    pub fn with_numbers(&self, numbers: &[u32]) -> Result<Self, RuleError> {
        let renumbered = Self::from_parts(self.kind, numbers, &self.spots)?;
        Ok(Self { appearance: self.appearance.clone(), ..renumbered })
    }

    /// The cells that it names, or that its clue looks along, if it fits a grid of this shape.
    pub fn cells_in(&self, shape: Shape) -> Result<Vec<Cell>, RuleError> {
        self.check_fit(shape)?;
        Ok(self.cells(shape).into_iter().map(|index| shape.cell_at(index)).collect())
    }

    pub(crate) fn new(
        kind: Kind,
        numbers: impl IntoIterator<Item = u32>,
        spots: impl IntoIterator<Item = Spot>,
    ) -> Self {
        // Other programs write 0 for a cage that has no sum.
        let numbers = numbers.into_iter().filter(|&number| number > 0 || kind != Kind::Cage);
        let mut spots: Vec<Spot> = spots.into_iter().collect();
        // A line whose values are a set may be drawn as a loop, which ends on the cell where it began.
        if matches!(kind, Kind::Renban | Kind::Nabner)
            && spots.len() > 3
            && spots.first() == spots.last()
        {
            spots.pop();
        }
        Self { kind, numbers: numbers.collect(), spots, wording: None, appearance: None }
    }

    /// The rule of a kind that holds for the whole grid.
    pub(crate) fn whole(kind: Kind) -> Self {
        Self::new(kind, [], [])
    }

    /// The words of a rule's text.
    pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> {
        error::words(text)
    }

    /// The first two cells in a row on a drawn line that do not touch, if there are any.
    pub(crate) fn leap(&self) -> Option<[Spot; 2]> {
        let is_drawn = matches!(self.kind.reach(), Reach::Line(_))
            && !matches!(self.kind, Kind::Clone | Kind::Pill)
            && !self.kind.is_own();
        let is_leap = |&(one, other): &(Spot, Spot)| {
            let (down, right) = one.offset_to(other);
            down.abs().max(right.abs()) > 1
        };
        self.spots
            .iter()
            .copied()
            .tuple_windows()
            .find(is_leap)
            .filter(|_| is_drawn)
            .map(Into::into)
    }

    /// Its number, or the one that goes without saying in a grid of this side.
    pub(crate) fn number(&self, side: usize) -> u32 {
        self.numbers.first().copied().unwrap_or(self.kind.default_number(side))
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.kind.name())?;
        self.numbers.iter().try_for_each(|number| write!(f, " {number}"))?;
        match self.wording.as_deref() {
            Some(Wording { body: Body::Either(parts), .. }) if f.alternate() => {
                let indented = |rule: &Rule| format!("\n{rule:#}").replace('\n', "\n  ");
                write!(
                    f,
                    "{}\nend",
                    parts.iter().map(|part| part.iter().map(indented).join("")).format("\nor")
                )?
            }
            Some(Wording { body: Body::Either(_), typed }) => write!(f, "; {typed}; end")?,
            Some(Wording { typed, .. }) if self.kind.reach() == Reach::Stated => {
                write!(f, " {typed}")?
            }
            Some(Wording { typed, .. }) => {
                write!(f, " \"{typed}\" {}", self.spots.iter().format(" "))?
            }
            None => self.spots.iter().try_for_each(|spot| write!(f, " {spot}"))?,
        }
        self.appearance.iter().try_for_each(|appearance| write!(f, " {appearance}"))
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self}")
    }
}

impl serde::Serialize for Rule {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
