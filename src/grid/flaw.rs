//! Checking a grid against the rules, with no solving.

use std::fmt;

use super::breach::breach;
use super::{BLANK, Cell, Grid, Kind, MAX_SIDE, Rule, Shape, Unit};

/// Why a grid is not a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flaw {
    /// The grid has another shape than the puzzle.
    WrongShape {
        /// The puzzle's shape.
        expected: Shape,
        /// The grid's shape.
        found: Shape,
    },
    /// This cell holds another value than the puzzle gives.
    ChangedGiven(Cell),
    /// This cell is blank.
    EmptyCell(Cell),
    /// These two cells of this unit hold the same value.
    Clash(Cell, Cell, Unit),
    /// One of a variant's rules is broken.
    #[non_exhaustive]
    BrokenRule {
        /// The rule's name, such as `cage`.
        name: &'static str,
        /// The rule's first cell, or for one that holds in many places, a cell where it is broken.
        cell: Cell,
    },
}

impl Grid {
    /// The first two cells that share a unit and a value, as a [`Flaw::Clash`].
    pub fn clash(&self) -> Option<Flaw> {
        self.clash_under(self)
    }

    /// A jigsaw's regions take the place of the blocks, and are checked among its rules.
    fn clash_under(&self, puzzle: &Grid) -> Option<Flaw> {
        let units = self.shape.units();
        let has_blocks = puzzle.rule_of(Kind::Regions).is_none();
        let unit_count = if has_blocks { units.count() } else { 2 * self.shape.side() };
        // Every solution is checked, so a unit is searched only if its bits show that it lacks a value.
        let (values, all_values) = (self.values(), (2_u64 << self.shape.side()) - 2);
        let lacks_a_value = |&unit: &usize| {
            units.cells(unit).iter().fold(0, |held, &cell| held | 1 << values[cell]) != all_values
        };
        (0..unit_count).filter(lacks_a_value).find_map(|unit| {
            let mut holder: [Option<usize>; MAX_SIDE + 1] = [None; MAX_SIDE + 1];
            let mut filled = units.cells(unit).iter().filter(|&&cell| self.values[cell] != BLANK);
            filled.find_map(|&cell| {
                let earlier = holder[usize::from(self.values[cell])].replace(cell)?;
                Some(Flaw::Clash(
                    self.shape.cell_at(earlier),
                    self.shape.cell_at(cell),
                    units.name(unit),
                ))
            })
        })
    }

    /// Checks that this grid is full, keeps the rules and keeps the puzzle's givens.
    pub fn check_solves(&self, puzzle: &Grid) -> Result<(), Flaw> {
        if self.shape != puzzle.shape {
            return Err(Flaw::WrongShape { expected: puzzle.shape, found: self.shape });
        }
        let is_changed = |given: u8, value: u8| (given != BLANK) & (given != value);
        if let Some(changed) = self.first_cell_where(puzzle, is_changed) {
            return Err(Flaw::ChangedGiven(self.shape.cell_at(changed)));
        }
        if let Some(blank) = self.first_cell_where(puzzle, |_, value| value == BLANK) {
            return Err(Flaw::EmptyCell(self.shape.cell_at(blank)));
        }
        let broken = |(index, rule): (usize, &Rule)| {
            let is_further = index < puzzle.further_rules().len();
            let meaning =
                if is_further { puzzle.meaning_of(index) } else { std::slice::from_ref(rule) };
            let cell = self.shape.cell_at(meaning.iter().find_map(|it| breach(it, puzzle, self))?);
            Some(Flaw::BrokenRule { name: rule.kind.name(), cell })
        };
        let flaw =
            self.clash_under(puzzle).or_else(|| puzzle.rules().iter().enumerate().find_map(broken));
        flaw.map_or(Ok(()), Err)
    }

    /// The first cell whose contents in the puzzle and in this grid pass a test. Mostly there is none,
    /// which a pass without branches shows many cells at a time.
    #[inline]
    fn first_cell_where(&self, puzzle: &Grid, passes: impl Fn(u8, u8) -> bool) -> Option<usize> {
        let cells = puzzle.values().iter().zip(self.values());
        let mut results = cells.map(|(&given, &value)| passes(given, value));
        let is_any = results.clone().fold(false, |is_any, result| is_any | result);
        is_any.then(|| results.position(|result| result))?
    }
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::WrongShape { expected, found } if expected.side() == found.side() => {
                write!(f, "wrong size: its blocks are {found}, and the puzzle's are {expected}")
            }
            Self::WrongShape { expected, found } => {
                write!(
                    f,
                    "wrong size: it is {0}x{0}, and the puzzle is {1}x{1}",
                    found.side(),
                    expected.side()
                )
            }
            Self::ChangedGiven(cell) => write!(f, "the given in {cell} was changed"),
            Self::EmptyCell(cell) => write!(f, "{cell} is empty"),
            Self::BrokenRule { name, cell } => write!(f, "the rule `{name}` is broken at {cell}"),
            Self::Clash(first, second, unit) => {
                write!(f, "{first} and {second} clash: {unit} has the same value twice")
            }
        }
    }
}

impl std::error::Error for Flaw {}
