//! Putting a result into words, JSON, columns and pictures, in the symbols of its puzzle.
//!
//! Each kind of result implements [`Forms`] beside the question that it answers. Its own `Display`
//! and `Serialize` go through here too, with the default [`View`], so that it is worded only once.

use std::fmt;
use std::io::Write;

use serde::{Serialize, Serializer};
use web_time::Instant;

use crate::budget::{Budget, CancelCheck};
use crate::engines::course::Counting;
use crate::format::{Format, Overlay, Record, Sheet, Style, Tile};
use crate::grid::Grid;
use crate::names::named;
use crate::solve::{SolveError, Solver};

/// How results are to be shown. By default a grid is one line of the usual symbols.
///
/// ```
/// use satoku::{ReadOptions, Reader, Solver, View};
///
/// let text = "A,,,D\n,,A,\n,C,,\nD,,,C\n";
/// let (record, _) = Reader::new(text.as_bytes(), ReadOptions::default()).only_puzzle()?;
/// let outcome = Solver::new().solve(&record.grid)?;
/// assert_eq!(outcome.to_string(), "1234341223414123");
///
/// let shown = View::of(&record).show(&outcome);
/// assert_eq!(shown.to_string(), "A,B,C,D\nC,D,A,B\nB,C,D,A\nD,A,B,C");
/// assert_eq!(serde_json::to_value(shown)?["solution"], "ABCDCDABBCDADABC");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct View<'a> {
    /// The format of a solution, and the symbols of every value.
    pub style: Style,
    /// The puzzle, so that a drawn solution can show its givens, its rules and its title.
    pub puzzle: Option<&'a Grid>,
    /// How a course strategy's assignments are counted. If this is set, a table gets a column for
    /// them even in a row that has none.
    pub counting: Option<Counting>,
    /// Whether the words of an explanation include grids drawn in box characters, as they do by default.
    /// A front end with a board of its own can turn this off, and highlight the result's `marked_cells`.
    pub has_grids: bool,
    /// Whether the words of a hint come with a diagram of each step.
    pub has_diagrams: bool,
    /// How much of its steps a hint gives away.
    pub reveal: Reveal,
    /// How a hint writes its chains.
    pub notation: Notation,
    /// Whether an assessment has columns for its [`Details`](crate::Details).
    pub has_details: bool,
    /// Whether the words may hold terminal colours.
    pub has_colour: bool,
    /// When to stop drawing the steps of a hint, which on a large grid can take longer than finding them.
    /// `unknown` then stands in place of the rest.
    pub deadline: Option<Instant>,
    pub(crate) cancelled: Option<&'a CancelCheck>,
}

/// How much of a step a hint gives away.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reveal {
    /// The name of its technique, and its rating. Of the steps to one cell, only the hardest is named.
    Technique,
    /// Those, and where to look. The steps to one cell end with the hardest.
    Place,
    /// Why it holds, and what it places or eliminates.
    #[default]
    All,
}

impl Reveal {
    /// Each of them, from the least.
    pub const ALL: &[Self] = &[Self::Technique, Self::Place, Self::All];
}

named!(Reveal { Self::Technique => "technique", Self::Place => "place", Self::All => "all" });

/// How a hint writes its chains.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notation {
    /// In sentences, like every other step.
    #[default]
    Words,
    /// As the Sudoku forums do: `(1=7)r2c6 - (7)r9c6 = (7)r9c7`. Steps that have no such form stay in words.
    Eureka,
}

impl Notation {
    /// Each of them.
    pub const ALL: &[Self] = &[Self::Words, Self::Eureka];
}

named!(Notation { Self::Words => "words", Self::Eureka => "eureka" });

impl Default for View<'_> {
    #[inline]
    fn default() -> Self {
        Self::new(Style::new(Format::Line))
    }
}

impl<'a> View<'a> {
    /// A view in this style.
    #[inline]
    pub fn new(style: Style) -> Self {
        Self {
            style,
            puzzle: None,
            counting: None,
            has_grids: true,
            has_diagrams: false,
            reveal: Reveal::All,
            notation: Notation::Words,
            has_details: false,
            has_colour: false,
            deadline: None,
            cancelled: None,
        }
    }

    /// The view that answers a puzzle in the style in which it was written.
    #[inline]
    pub fn of(record: &'a Record) -> Self {
        Self { puzzle: Some(&record.grid), ..Self::new(record.style) }
    }

    /// This view, in which drawing stops as the solver's own work does: after its timeout, counted from
    /// now, or when it is cancelled.
    pub fn within(self, solver: &'a Solver) -> Self {
        Self { deadline: solver.deadline(), cancelled: solver.cancel_check(), ..self }
    }

    /// Whether its [`deadline`](Self::deadline) has passed, or the work is cancelled.
    pub fn is_out_of_time(&self) -> bool {
        let Self { deadline, cancelled, .. } = *self;
        Budget { deadline, cancelled, ..Budget::default() }.check().is_err()
    }

    /// A result in this view.
    #[inline]
    pub fn show<T: Show>(self, result: &'a T) -> Shown<'a, T> {
        Shown { result: Ok(result), view: self }
    }

    /// What stands in place of a `T` for a puzzle that could not be read.
    pub fn invalid<T: Show>(self) -> Shown<'a, T> {
        Shown { result: Err(Absence::Invalid), view: self }
    }

    /// What stands in place of a `T` that is not known.
    pub fn unknown<T: Show>(self) -> Shown<'a, T> {
        Shown { result: Err(Absence::Unknown), view: self }
    }

    /// What stands in place of a `T` that was withheld for this reason: `invalid` if the puzzle was
    /// refused, and else `unknown`.
    pub fn withheld<T: Show>(self, reason: &SolveError) -> Shown<'a, T> {
        if reason.is_invalid() { self.invalid() } else { self.unknown() }
    }
}

/// A result that a [`View`] can show. Only this crate's results are such.
pub trait Show: Forms {}

/// A result in a [`View`]. It prints as its words, and serializes as its JSON.
#[derive(Debug)]
pub struct Shown<'a, T> {
    result: Result<&'a T, Absence>,
    view: View<'a>,
}

impl<T: Show> Shown<'_, T> {
    /// Appends its words to `output`, each line with its newline. This is faster than printing.
    #[inline(always)]
    pub fn write(&self, output: &mut Vec<u8>) {
        match self.result {
            Ok(result) if self.view.style.format() != Format::Svg => {
                result.write(self.view, output)
            }
            _ => self.write_unusual(output),
        }
    }

    /// This stands apart so that the usual case is small enough to inline into a loop over millions.
    #[cold]
    fn write_unusual(&self, output: &mut Vec<u8>) {
        let pictures = (self.view.style.format() == Format::Svg).then(|| self.pictures());
        match (pictures.filter(|pictures| !pictures.is_empty()), self.result) {
            (Some(pictures), _) => output.extend(Sheet::of(&pictures).bytes()),
            (None, Ok(result)) => result.write(self.view, output),
            (None, Err(absence)) => line(output, absence.word()),
        }
    }

    /// Appends its JSON to `output`, an object a line. A hint has one for each step.
    pub fn write_json(&self, output: &mut Vec<u8>) {
        T::write_json(self.result, self.view, output)
    }

    /// The names and texts of the columns that it adds to its puzzle's row in a table.
    pub fn columns(&self) -> Vec<(&'static str, String)> {
        T::columns(self.result, self.view)
    }

    /// Its pictures, if it has any, for a [`Sheet`].
    pub fn pictures(&self) -> Vec<Tile> {
        match self.result {
            Ok(result) => result.pictures(self.view),
            Err(absence) => vec![Tile::note(absence.word())],
        }
    }

    /// What it draws over the [`Layers`](crate::Layers) of its puzzle. A step and candidates have this.
    pub fn overlay(&self) -> Option<Overlay> {
        self.result.ok()?.overlay(self.view)
    }
}

impl<T: Show> fmt::Display for Shown<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text: Vec<u8> = Vec::new();
        self.write(&mut text);
        f.pad(&String::from_utf8_lossy(text.strip_suffix(b"\n").unwrap_or(&text)))
    }
}

impl<T: Show> Serialize for Shown<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        T::json(self.result, self.view).serialize(serializer)
    }
}

/// Why a puzzle has no result.
#[derive(Clone, Copy, Debug)]
pub enum Absence {
    Invalid,
    Unknown,
}

impl Absence {
    pub fn word(self) -> &'static str {
        match self {
            Self::Invalid => "invalid",
            Self::Unknown => "unknown",
        }
    }
}

/// The forms of one kind of result. It cannot be named outside this crate, which seals [`Show`].
pub trait Forms: Sized {
    /// Appends the words, each line with its newline.
    fn write(&self, view: View<'_>, output: &mut Vec<u8>);

    /// An absent result has JSON too, so that all the rows of a run can have the same keys.
    fn json(result: Result<&Self, Absence>, view: View<'_>) -> impl Serialize;

    fn write_json(result: Result<&Self, Absence>, view: View<'_>, output: &mut Vec<u8>) {
        json_line(output, &Self::json(result, view))
    }

    fn columns(_result: Result<&Self, Absence>, _view: View<'_>) -> Vec<(&'static str, String)> {
        Vec::new()
    }

    fn pictures(&self, _view: View<'_>) -> Vec<Tile> {
        Vec::new()
    }

    fn overlay(&self, _view: View<'_>) -> Option<Overlay> {
        None
    }
}

pub(super) fn line(output: &mut Vec<u8>, text: impl fmt::Display) {
    writeln!(output, "{text}").expect("writing to memory cannot fail");
}

pub(super) fn json_line(output: &mut Vec<u8>, object: &impl Serialize) {
    serde_json::to_writer(&mut *output, object).expect("every key is text");
    output.push(b'\n');
}

/// Makes a type that has its [`Forms`] a result, which prints and serializes in the default view.
macro_rules! result {
    ($result:ty) => {
        impl $crate::tasks::show::Show for $result {}

        impl std::fmt::Display for $result {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                std::fmt::Display::fmt(&$crate::tasks::show::View::default().show(self), f)
            }
        }

        impl serde::Serialize for $result {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let shown = $crate::tasks::show::View::default().show(self);
                serde::Serialize::serialize(&shown, serializer)
            }
        }
    };
}
pub(super) use result;
