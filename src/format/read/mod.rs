//! Reading puzzles as people have them.
//!
//! Bytes become lines; `detect` decides which family a record is in; that family's reader cuts it
//! into entries; and `alphabet` gives the entries their values. No step drops a character that
//! might be a cell, and where two readings remain the error names the flag that settles it.

mod alphabet;
mod answers;
mod bytes;
mod detect;
mod entry;
mod error;
mod filler;
mod grid;
mod header;
mod kind;
mod labels;
mod lines;
mod nested;
mod one_line;
mod row;
mod spreadsheet;
mod strict;
mod xml;

use std::{fmt, io::Read, str::FromStr};

pub use answers::{Answer, AnswerReader, Stated};
pub use error::ReadError;

use super::{Format, Style, Symbols};
use crate::grid::{Grid, Shape};
use detect::Mode;
use entry::Entry;
use error::Place;
use lines::Lines;
use one_line::Wanted;

/// What the caller knows about the input. Whatever is `None` is detected.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The layout.
    pub format: Option<Format>,
    /// The block shape. It overrides a header and drawn borders.
    pub shape: Option<Shape>,
    /// The alphabet.
    pub symbols: Option<Symbols>,
}

/// A puzzle, and how and where it was written.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The puzzle.
    pub grid: Grid,
    /// The style in which to answer it.
    pub style: Style,
    /// The line of its first cell, from 1.
    pub line: usize,
}

/// The puzzles in a stream, one at a time and in flat memory.
///
/// After an error that is not [recoverable](ReadError::is_recoverable), the iterator ends. Input
/// without any puzzle is such an error.
///
/// ```
/// use satoku::{Format, ReadOptions, Reader};
///
/// let text = "My puzzle\n1,,,4\n,,1,\n,3,,\n4,,,3\n";
/// let record = Reader::new(text.as_bytes(), ReadOptions::default()).next().unwrap()?;
/// assert_eq!(record.grid.to_string(), "1..4..1..3..4..3");
/// assert_eq!(record.style.format(), Format::Csv);
/// # Ok::<(), satoku::ReadError>(())
/// ```
pub struct Reader<'a> {
    lines: Lines<'a>,
    options: ReadOptions,
    wanted: Wanted,
    mode: Mode,
    has_records: bool,
    /// The last line of the latest record that is not a plain 9x9 line.
    record_end: Option<usize>,
}

impl<'a> Reader<'a> {
    /// A reader of `input`, which it buffers by itself.
    pub fn new(input: impl Read + Send + 'a, options: ReadOptions) -> Self {
        let mode = if options.format == Some(Format::Line) { Mode::OneLine } else { Mode::Open };
        Self {
            lines: Lines::new(Box::new(input)),
            options,
            wanted: Wanted::Puzzle,
            mode,
            has_records: false,
            record_end: None,
        }
    }

    /// Whether the next puzzle is known to be at hand, so that asking for it will not wait.
    #[inline]
    pub fn is_ready(&mut self) -> bool {
        matches!(self.mode, Mode::OneLine) && self.lines.has_record_at_hand()
    }

    /// The next puzzles, for as long as they are bare 9x9 lines that are at hand. They come
    /// faster this way, and the reader goes on from where this stops.
    #[inline]
    pub fn bare_lines(&mut self) -> impl Iterator<Item = Record> {
        std::iter::from_fn(
            #[inline(always)]
            || self.next_classic(),
        )
    }

    /// Whether a list or an XML file is partly read, so that the next line is no fresh start.
    fn is_within_document(&mut self) -> bool {
        if let Mode::Nested(nested) = &mut self.mode
            && nested.try_finish(&mut self.lines)
        {
            self.mode = Mode::Open;
        }
        matches!(self.mode, Mode::Nested(_) | Mode::Xml(_))
    }

    #[inline(always)]
    fn next_classic(&mut self) -> Option<Record> {
        let is_plain = matches!(self.options.shape, None | Some(Shape::CLASSIC))
            && matches!(self.options.symbols, None | Some(Symbols::Standard));
        if !matches!(self.mode, Mode::OneLine) || !is_plain {
            return None;
        }
        let (line, grid) = self.lines.take_raw(one_line::classic)?;
        Some(Record { grid, style: Style::new(Format::Line), line })
    }

    #[inline(never)]
    fn next_of_any_kind(&mut self) -> Option<Result<Record, ReadError>> {
        if matches!(self.mode, Mode::Ended) {
            return None;
        }
        let outcome = match self.next_draft().transpose() {
            Some(draft) => draft.and_then(|draft| draft.finish(self.options.symbols)),
            None if self.has_records && !self.lines.has_failed() => return None,
            None => Err(self.lines.end().error("expected a puzzle, found none")),
        };
        (self.has_records, self.record_end) = (true, Some(self.lines.last_taken()));
        let outcome = outcome.map_err(|error| self.explain(error));
        self.lines.release();
        Some(outcome)
    }

    /// Completes an error, and ends the reading unless the error is confined to its line.
    fn explain(&mut self, error: ReadError) -> ReadError {
        // Where the text itself broke off, that is the cause of whatever seems to be missing.
        let is_at_end = error.line() >= self.lines.end().line;
        let failure = if is_at_end { self.lines.take_failure() } else { None };
        let is_confined =
            failure.is_none() && matches!(self.mode, Mode::OneLine) && self.lines.has_taken();
        let error = self.lines.illustrate(failure.unwrap_or(error));
        if is_confined {
            return error.recoverable();
        }
        self.mode = Mode::Ended;
        error
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Record, ReadError>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.next_classic().map(Ok).or_else(|| self.next_of_any_kind())
    }
}

impl fmt::Debug for Reader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("options", &self.options).finish_non_exhaustive()
    }
}

impl FromStr for Grid {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let mut reader = Reader::new(text.as_bytes(), ReadOptions::default());
        let record = reader.next().expect("the first item is a record or an error")?;
        match reader.next().transpose()? {
            Some(second) => {
                Err(Place { line: second.line, column: 1 }
                    .error("expected one puzzle, found a second"))
            }
            None => Ok(record.grid),
        }
    }
}

/// A reading that holds, and how many lines it spans.
type Found = (Draft, usize);

/// A record's N*N entries, not yet given values.
struct Draft {
    entries: Vec<Entry>,
    shape: Shape,
    format: Format,
    delimiter: u8,
}

impl Draft {
    fn new(entries: Vec<Entry>, shape: Shape, format: Format) -> Self {
        Self { entries, shape, format, delimiter: b',' }
    }

    fn finish(&self, symbols: Option<Symbols>) -> Result<Record, ReadError> {
        let (grid, style) = alphabet::interpret(&self.entries, self.shape, self.format, symbols)?;
        Ok(Record {
            grid,
            style: Style { delimiter: self.delimiter, ..style },
            line: self.entries[0].place.line,
        })
    }
}

/// The error for a row of the wrong width, at its first surplus cell or else at its `end`.
fn wrong_width(entries: &[Entry], side: usize, end: Place) -> ReadError {
    let place = entries.get(side).map_or(end, |surplus| surplus.place);
    place.error(format!("expected {side} cells in this row, found {}", entries.len()))
}
