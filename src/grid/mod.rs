//! The puzzle itself, and the words that every other module uses for it.
//!
//! - A *unit* is a row, a column or a block. Two cells that share one are *peers*.
//! - A *given* is a value that the puzzle comes with.
//! - A *candidate* is a value in a cell that is still possible. It is either *placed* or *struck*.
//! - A *constraint* is a set of candidates of which a solution places exactly one.
//! - A *variant* has *rules* beyond the classic ones, or starts with some candidates struck.
//! - A *mark* is a pencil mark: a candidate as a person notes it in a cell.
//! - A *step* is one use of a human technique. A course strategy makes *moves*.
//! - A *fault* is what is wrong with someone's answer, and a *family* is a kind of layout to read.

pub(crate) mod argument;
mod article;
mod breach;
mod caption;
mod cell;
mod claim;
mod flaw;
mod parts;
mod rule;
mod selection;
mod shape;
mod symbols;
mod units;
mod unread;
mod unsupported;
mod value_set;
mod values;
mod variant;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

pub(crate) use article::article;
pub(crate) use caption::Caption;
pub use cell::Cell;
pub(crate) use claim::{Candidate, Claim, ClauseName, Constraint, Fact, Hint, Listener, Share};
pub use flaw::Flaw;
pub(crate) use rule::{
    Automaton, Binding, Body, COLOURS, EDGES, Expression, Figure, Form, KING_MOVES, KNIGHT_MOVES,
    Kind, Numbers, Offset, Operator, Piece, Reach, Ties, Variable, margins, pairs_apart,
    unquoted_bytes,
};
pub use rule::{Rule, RuleError, RuleKind, Spot};
pub(crate) use shape::MAX_SIDE;
pub use shape::{Shape, ShapeError};
pub use symbols::Symbols;
pub(crate) use symbols::{LETTER_COUNT, Spelling};
pub use units::Unit;
pub(crate) use units::Units;
pub(crate) use unread::{GUESSED, LEAPS};
pub use unsupported::Unsupported;
pub(crate) use value_set::{ValueSet, bits};
use values::Values;
use variant::Variant;

/// A cell's content when it has no value.
pub(crate) const BLANK: u8 = 0;
/// The course's symbol for each cell content, from the blank up.
pub(crate) const SYMBOLS: &[u8; MAX_SIDE + 1] = b".123456789ABCDEFGHIJKLMNOPQRSTUVW";

/// A puzzle or a solution: N by N cells, each blank or holding a value from 1 to N.
///
/// Values may clash; such a puzzle simply has no solution. The one value holds all of a puzzle: its
/// blocks, its further [`Rule`]s and candidates, its [`Symbols`], its title, its author and any
/// [unread text](Self::unread). Two grids are equal if their blocks, values, rules and candidates are.
///
/// A grid prints as its values alone, on one line in `1-9A-W`; [`to_text`](Self::to_text) gives the
/// whole puzzle. It parses from any text that holds exactly one puzzle. Parsing drops the reader's notes,
/// so read what people wrote with [`Reader::only_puzzle`](crate::Reader::only_puzzle).
///
/// ```
/// use satoku::{Cell, Grid};
///
/// let grid: Grid = "1..4..1..3..4..3".parse()?;
/// assert_eq!(grid.shape().to_string(), "2x2");
/// assert_eq!(grid.get(Cell::new(0, 3)), Some(4));
/// # Ok::<(), satoku::ReadError>(())
/// ```
#[derive(Clone)]
pub struct Grid {
    shape: Shape,
    values: Values,
    spelling: Spelling,
    extras: Option<Arc<Extras>>,
}

/// What few of the puzzles in a long file have. The two share one pointer, since every word that a grid
/// is longer shows in the time for a million of them.
#[derive(Clone, Default)]
struct Extras {
    variant: Option<Variant>,
    caption: Option<Arc<Caption>>,
}

impl PartialEq for Grid {
    fn eq(&self, other: &Self) -> bool {
        self.problem() == other.problem()
    }
}

impl Eq for Grid {}

impl Hash for Grid {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.problem().hash(state)
    }
}

/// Why [`Grid::set`] left a grid as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EditError {
    /// The cell lies outside the grid.
    #[error("the grid has no cell {0}")]
    NoSuchCell(Cell),
    /// The value is not from 1 to N.
    #[error("the grid has no value {0}")]
    NoSuchValue(u8),
}

impl Grid {
    /// A grid of blanks.
    pub fn empty(shape: Shape) -> Self {
        Self::bare(shape, Values::new(&vec![BLANK; shape.cell_count()]))
    }

    /// A grid from its cells in reading order, with 0 for a blank; `None` if they do not fit.
    pub fn from_values(shape: Shape, values: &[u8]) -> Option<Self> {
        let fits = values.len() == shape.cell_count()
            && values.iter().all(|&value| usize::from(value) <= shape.side());
        fits.then(|| Self::bare(shape, Values::new(values)))
    }

    /// A 9x9 grid from values that are known to be in range.
    #[inline]
    pub(crate) fn classic(values: [u8; 81]) -> Self {
        Self::bare(Shape::CLASSIC, Values::classic(values))
    }

    #[inline]
    fn bare(shape: Shape, values: Values) -> Self {
        Self { shape, values, spelling: Spelling::default(), extras: None }
    }

    #[inline]
    fn variant(&self) -> Option<&Variant> {
        self.extras.as_ref()?.variant.as_ref()
    }

    fn extras_mut(&mut self) -> &mut Extras {
        Arc::make_mut(self.extras.get_or_insert_default())
    }

    /// The parts that decide what the solutions are.
    #[inline]
    fn problem(&self) -> (Shape, &Values, Option<&Variant>) {
        (self.shape, &self.values, self.variant())
    }

    /// The block shape.
    #[inline]
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The cells in reading order, with 0 for a blank.
    #[inline]
    pub fn values(&self) -> &[u8] {
        &self.values
    }

    /// The value in a cell; `None` for a blank or a cell outside the grid.
    pub fn get(&self, cell: Cell) -> Option<u8> {
        self.shape.index_of(cell).map(|index| self.values[index]).filter(|&value| value != BLANK)
    }

    /// Puts a value, from 1 to N, in a cell, or with `None` makes the cell blank.
    ///
    /// ```
    /// use satoku::{Cell, Grid};
    ///
    /// let mut grid: Grid = "1..4..1..3..4..3".parse()?;
    /// grid.set(Cell::new(0, 0), None)?;
    /// grid.set(Cell::new(0, 1), Some(2))?;
    /// assert_eq!(grid.to_string(), ".2.4..1..3..4..3");
    /// assert!(grid.set(Cell::new(0, 0), Some(5)).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set(&mut self, cell: Cell, value: Option<u8>) -> Result<(), EditError> {
        let index = self.shape.index_of(cell).ok_or(EditError::NoSuchCell(cell))?;
        if let Some(value) = value
            && !(1..=self.shape.side()).contains(&value.into())
        {
            return Err(EditError::NoSuchValue(value));
        }
        self.set_at(index, value.unwrap_or(BLANK));
        Ok(())
    }

    pub(crate) fn set_at(&mut self, index: usize, value: u8) {
        self.values[index] = value;
    }

    /// A copy with one cell changed.
    pub(crate) fn with(&self, index: usize, value: u8) -> Self {
        let mut changed = self.clone();
        changed.set_at(index, value);
        changed
    }

    /// The cells that hold a value.
    pub(crate) fn filled(&self) -> impl Iterator<Item = Candidate> {
        let filled = self.values.iter().enumerate().filter(|&(_, &value)| value != BLANK);
        filled.map(|(cell, &value)| Candidate { cell, value })
    }

    pub(crate) fn blank_count(&self) -> usize {
        self.values.iter().filter(|&&value| value == BLANK).count()
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let symbols = self.values.iter().map(|&value| char::from(SYMBOLS[usize::from(value)]));
        f.pad(&symbols.collect::<String>())
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {self}", self.shape)?;
        self.rules().iter().try_for_each(|rule| write!(f, "; {rule}"))
    }
}
