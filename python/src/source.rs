//! One puzzle or answer as Python gives it, before it is read.

use std::borrow::Cow;

use pyo3::prelude::*;
use pyo3::types::{PyInt, PyString};
use satoku::{Answer, Grid, Record, Stated, Take};

use crate::cells::{self, Numbers};
use crate::grid::PyGrid;

/// The sizes at which a grid of single digits is usual.
const CELL_COUNTS: [usize; 3] = [16, 36, 81];

/// One puzzle or answer, not yet read.
#[derive(Clone)]
pub enum Source<'a> {
    Grid(Box<Grid>),
    Text(Cow<'a, str>),
    /// N*N values, with 0 for a blank.
    Cells(Cow<'a, [u8]>),
    /// The JSON of lists that hold more than numbers, or that are not square.
    Lists(String),
    /// A value that holds no grid, with the reason.
    Refused(String),
}

/// What a value stands for, which decides the types that it may have.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Puzzle,
    /// A puzzle in a column, which may have a gap, or have been read as numbers.
    Row,
    Answer,
}

impl Source<'_> {
    /// One puzzle.
    pub fn of(object: &Bound<'_, PyAny>) -> PyResult<Self> {
        Self::in_role(object, Role::Puzzle)
    }

    /// `satoku/_values.py` turns a value of any other type into one of the plain ones, or raises.
    pub fn in_role(object: &Bound<'_, PyAny>, role: Role) -> PyResult<Self> {
        if let Some(source) = Self::of_plain(object) {
            return Ok(source);
        }
        let function = match role {
            Role::Puzzle => "puzzle",
            Role::Row => "row",
            Role::Answer => "answer",
        };
        let (py, arguments) = (object.py(), (object,));
        let plain = py.import("satoku._values")?.call_method1(function, arguments)?;
        Ok(match Self::of_plain(&plain) {
            Some(source) => source,
            None if plain.is_none() => Self::missing(role),
            None if plain.is_instance_of::<PyInt>() => Self::of_digits(plain.to_string(), role),
            None => Self::Lists(py.import("json")?.call_method1("dumps", (plain,))?.extract()?),
        })
    }

    fn of_plain(object: &Bound<'_, PyAny>) -> Option<Self> {
        if let Ok(text) = object.cast::<PyString>() {
            Some(Self::Text(text.to_string_lossy().into_owned().into()))
        } else if let Ok(grid) = object.cast::<PyGrid>() {
            Some(Self::Grid(grid.get().0.clone().into()))
        } else {
            let numbers = Numbers::of_list(object.cast().ok()?)?;
            // An empty list is also a chat without messages.
            (!numbers.all.is_empty()).then(|| Self::of_lists(&numbers))
        }
    }

    /// A gap in a column.
    pub fn missing(role: Role) -> Self {
        match role {
            Role::Answer => Self::Text("".into()),
            Role::Puzzle | Role::Row => Self::Refused("the row is empty".into()),
        }
    }

    /// A whole number, as a column of digits becomes when a CSV file is read without its types.
    pub fn of_digits(digits: String, role: Role) -> Self {
        let is_whole = CELL_COUNTS.contains(&digits.len()) && !digits.starts_with('-');
        match is_whole || role == Role::Answer {
            true => Self::Text(digits.into()),
            false => Self::Refused(
                "a number has lost any blanks that led it: read the column as text".into(),
            ),
        }
    }

    pub fn of_lists(numbers: &Numbers) -> Self {
        match numbers.is_square() {
            true => Self::of_square(&numbers.all),
            false => Self::Lists(numbers.to_json()),
        }
    }

    pub fn of_square(numbers: &[i64]) -> Self {
        cells::values_of(numbers).map_or_else(Self::Refused, |values| Self::Cells(values.into()))
    }

    /// The answer in it to a puzzle, if it says anything.
    pub fn answer(&self, puzzle: &Record, take: Take) -> Option<Answer> {
        let find = |text: &str| Answer::find(text.as_bytes(), puzzle, take);
        match self {
            Self::Grid(grid) => Some(Stated::Solution((**grid).clone()).into()),
            Self::Text(text) => find(text),
            Self::Lists(text) => find(text),
            Self::Cells(values) => match Grid::from_values(puzzle.grid.shape(), values) {
                Some(grid) => Some(Stated::Solution(grid).into()),
                None => find(&format!("{:?}", Vec::from_iter(values.chunks(values.len().isqrt())))),
            },
            Self::Refused(_) => Some(Stated::GaveUp.into()),
        }
    }
}
