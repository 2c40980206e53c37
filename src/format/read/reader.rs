//! The puzzles in a stream.

use std::{fmt, io::Read, str::FromStr};

use super::cause::Cause;
use super::error::{Place, ReadError};
use super::families::line;
use super::families::table::TableRow;
use super::note::ReadNote;
use super::record::{ReadOptions, Record, Request, Wanted};
use super::scanner::{Scanned, Scanner};
use crate::format::caption::CaptionLine;
use crate::grid::{Caption, Grid, Rule, Shape};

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
    scanner: Scanner<'a>,
    has_items: bool,
}

impl<'a> Reader<'a> {
    /// A reader of `input`, which it buffers by itself.
    pub fn new(input: impl Read + Send + 'a, options: ReadOptions) -> Self {
        let request = Request::new(options, Wanted::Puzzle);
        Self { scanner: Scanner::new(input, request), has_items: false }
    }

    /// Takes the puzzles from this column of a table: its header, or its number from 1.
    pub fn with_column(mut self, column: &str) -> Self {
        self.scanner.request().column = Some(column.into());
        self
    }

    /// Adds a rule to every puzzle. One that it does not fit is an error.
    pub fn with_rule(mut self, rule: Rule) -> Self {
        self.scanner.request().rules.push(rule);
        self
    }

    /// Keeps each item's row for [`take_row`](Self::take_row). Input that has no rows is an error.
    pub fn keeping_rows(mut self) -> Self {
        self.scanner.request().keeps_rows = true;
        self
    }

    /// The row of the latest item, if rows are kept.
    pub fn take_row(&mut self) -> Option<TableRow> {
        self.scanner.take_row()
    }

    /// If rows are kept, the comments and empty lines that follow the last one, once the input has ended.
    pub fn take_rest(&mut self) -> Vec<u8> {
        self.scanner.take_skipped()
    }

    /// The doubtful choices since the last call, for a person to see. A few of each kind are kept.
    ///
    /// ```
    /// use satoku::{ReadOptions, Reader};
    ///
    /// let text = format!("{}\n{}\n", ".".repeat(81), ".".repeat(64));
    /// let mut reader = Reader::new(text.as_bytes(), ReadOptions::default());
    /// assert_eq!(reader.by_ref().flatten().count(), 2);
    /// assert_eq!(
    ///     reader.take_notes()[0].to_string(),
    ///     "2: note: this puzzle is 8x8, and the one before it 9x9"
    /// );
    /// ```
    #[inline]
    pub fn take_notes(&mut self) -> Vec<ReadNote> {
        self.scanner.take_notes()
    }

    /// The one puzzle that the input must hold, with the notes on how it was read.
    ///
    /// ```
    /// use satoku::{ReadOptions, Reader};
    ///
    /// let text = "Rules: diagonal\n1..4..1..3..4..3\n";
    /// let (record, notes) = Reader::new(text.as_bytes(), ReadOptions::default()).only_puzzle()?;
    /// assert!(record.grid.is_variant() && notes.is_empty());
    /// # Ok::<(), satoku::ReadError>(())
    /// ```
    pub fn only_puzzle(&mut self) -> Result<(Record, Vec<ReadNote>), ReadError> {
        let record = match self.next() {
            Some(record) => record?,
            None => return Err(self.scanner.lines().end().error(Cause::NoPuzzle)),
        };
        match self.next().transpose()? {
            Some(second) => Err(Place { line: second.line, column: 1 }
                .error(Cause::Expected("one puzzle, found a second"))),
            None => Ok((record, self.take_notes())),
        }
    }

    /// Whether the next puzzle is known to be at hand, so that asking for it will not wait.
    #[inline]
    pub fn is_ready(&mut self) -> bool {
        self.scanner.is_ready()
    }

    /// The next puzzles, for as long as they are bare 9x9 lines that are at hand. They come
    /// faster this way, and the reader goes on from where this stops.
    #[inline]
    pub fn bare_lines(&mut self) -> impl Iterator<Item = Record> {
        std::iter::from_fn(
            #[inline(always)]
            || self.scanner.bare_line(),
        )
    }

    #[inline(never)]
    fn next_of_any_kind(&mut self) -> Option<Result<Record, ReadError>> {
        if let Some(record) = self.scanner.headed_line() {
            return Some(Ok(record));
        }
        let mut link: Option<Place> = None;
        let mut caption = Caption::default();
        let item = loop {
            match self.scanner.scan() {
                Scanned::Record(mut record) => {
                    record.grid.complete_caption(caption);
                    break Ok(*record);
                }
                Scanned::Error(error) => break Err(error),
                Scanned::Title(line) if line.text.contains("://") => link = Some(line.start()),
                Scanned::Title(line) => {
                    if let Some(line) = CaptionLine::in_prose(line.original()) {
                        line.add_to(&mut caption)
                    }
                }
                Scanned::Other => {}
                Scanned::End if self.has_items => return None,
                Scanned::End => {
                    let end = self.scanner.lines().end();
                    break Err(
                        link.map_or(end.error(Cause::NoPuzzle), |link| link.error(Cause::Link))
                    );
                }
            }
        };
        self.has_items = true;
        Some(item)
    }
}

impl Record {
    /// The one puzzle in a text, as [`Reader::only_puzzle`] gives it. For a bare 9x9 line this is many times
    /// faster than to set up a reader.
    ///
    /// ```
    /// let (record, notes) = satoku::Record::read("1..4..1..3..4..3", Default::default())?;
    /// assert!(record.grid.shape().side() == 4 && notes.is_empty());
    /// # Ok::<(), satoku::ReadError>(())
    /// ```
    #[inline(always)]
    pub fn read(text: &str, options: ReadOptions) -> Result<(Self, Vec<ReadNote>), ReadError> {
        let shape = options.shape.filter(|&shape| shape != Shape::CLASSIC);
        let is_usual = ReadOptions { shape, ..options } == ReadOptions::default();
        let line = text.as_bytes().try_into().ok().filter(|_| is_usual);
        match line.and_then(line::classic) {
            Some(grid) => Ok((Self::classic(grid, 1), Vec::new())),
            None => Reader::new(text.as_bytes(), options).only_puzzle(),
        }
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Record, ReadError>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.scanner.bare_line().map(Ok).or_else(|| self.next_of_any_kind())
    }
}

impl fmt::Debug for Reader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").finish_non_exhaustive()
    }
}

impl FromStr for Grid {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Ok(Record::read(text, ReadOptions::default())?.0.grid)
    }
}
