//! Reading what a program or a student gives as answers: grids, `0`, and count lines.

mod strict;

use std::fmt;
use std::io::Read;

use super::cause::Cause;
use super::error::ReadError;
use super::families::table::TableRow;
use super::record::{ReadOptions, Record, Request, Wanted};
use super::scanner::{Scanner, Step};
use super::text::{Kind, Line, Lines};
use crate::format::{Format, Symbols};
use crate::grid::Grid;
use strict::Strict;

/// What an answer says about its puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stated {
    /// This grid solves it.
    Solution(Grid),
    /// It has no solution: the line `0`.
    NoSolution,
    /// The line `unknown` or `invalid`.
    GaveUp,
    /// The answer cannot be read.
    Unreadable(ReadError),
}

/// One answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// What it says.
    pub stated: Stated,
    /// The number in the `partial assignments` line that follows it.
    pub assignments: Option<u64>,
    /// For a [strict](AnswerReader::strict) reader, the first fault in the layout.
    pub departure: Option<ReadError>,
}

/// Reads answers, each in the light of its puzzle, and forgives their layout.
///
/// ```
/// use satoku::{AnswerReader, ReadOptions, Reader, Stated};
///
/// let puzzle = Reader::new(&b"11.............."[..], ReadOptions::default()).next().unwrap()?;
/// let answer = AnswerReader::new(&b"0\n"[..]).next_for(&puzzle).unwrap();
/// assert_eq!(answer.stated, Stated::NoSolution);
/// # Ok::<(), satoku::ReadError>(())
/// ```
pub struct AnswerReader<'a> {
    scanner: Scanner<'a>,
    strict: Option<Strict<'a>>,
    /// The answers so far were lines with no text between them, so text is a garbled answer.
    is_bare: Option<bool>,
    failure: Option<ReadError>,
}

const COUNT_LINE: &str = "partial assignments";
/// How far past an answer a strict reader looks for the end of the input.
const TRAILING_LINES: usize = 16;

impl Answer {
    /// Assignment 2's line for a count of assignments, with its newline.
    pub fn count_line(is_solved: bool, assignments: u64) -> String {
        let what = if is_solved { "needed to reach the solution" } else { "explored" };
        format!("{COUNT_LINE} {what} : {assignments}\n")
    }
}

impl<'a> AnswerReader<'a> {
    /// A reader of `input`, which it buffers by itself.
    pub fn new(input: impl Read + Send + 'a) -> Self {
        let request = Request {
            options: ReadOptions::default(),
            wanted: Wanted::Solution,
            column: None,
            keeps_rows: false,
        };
        Self { scanner: Scanner::new(input, request), strict: None, is_bare: None, failure: None }
    }

    /// Takes the answers from this column of a table: its header, or its number from 1.
    pub fn with_column(mut self, column: &str) -> Self {
        self.scanner.request().column = Some(column.into());
        self
    }

    /// Keeps each answer's row, if it has one, for [`take_row`](Self::take_row).
    pub fn keeping_rows(mut self) -> Self {
        self.scanner.request().keeps_rows = true;
        self
    }

    /// The row of the latest answer, if rows are kept.
    pub fn take_row(&mut self) -> Option<TableRow> {
        self.scanner.take_row()
    }

    /// Why the answers as a whole cannot be read, as when it is unclear which column holds them.
    /// The answer for which that was found is [unreadable](Stated::Unreadable), and is the last.
    pub fn failure(&self) -> Option<&ReadError> {
        self.failure.as_ref()
    }

    /// A reader that also notes where each answer departs from its puzzle's format.
    pub fn strict(text: &'a [u8]) -> Self {
        Self { strict: Some(Strict::new(text)), ..Self::new(text) }
    }

    /// The next answer, read in its puzzle's symbols; `None` at the end of the input.
    pub fn next_for(&mut self, puzzle: &Record) -> Option<Answer> {
        let stated = self.next_stated(Some(puzzle))?;
        self.is_bare.get_or_insert(puzzle.style.format == Format::Line);
        let mut answer = Answer { stated, assignments: self.next_count(), departure: None };
        if let Some(strict) = &mut self.strict {
            let last_line = end_of_layout(self.scanner.lines(), self.is_bare == Some(true));
            answer.departure = strict.departure(&answer, puzzle, last_line);
        }
        Some(answer)
    }

    /// Passes over the one-line answer to a puzzle that could not be read.
    pub fn skip_line(&mut self) {
        self.next_stated(None);
        self.next_count();
        if let Some(strict) = &mut self.strict {
            strict.skip_to(self.scanner.lines().last_taken());
        }
    }

    fn next_count(&mut self) -> Option<u64> {
        if self.scanner.is_within_document() {
            return None;
        }
        let lines = self.scanner.lines();
        let (ahead, line) = lines.peek_filled(0).filter(|(_, line)| is_count_line(line))?;
        lines.advance(ahead + 1);
        count_in(&line.text.to_lowercase())
    }

    fn next_stated(&mut self, puzzle: Option<&Record>) -> Option<Stated> {
        if self.failure.is_some() {
            return None;
        }
        if !self.scanner.is_within_document() {
            self.scanner.start_afresh();
        }
        loop {
            let first =
                if self.scanner.is_within_document() { None } else { self.scanner.lines().peek(0) };
            if let Some(stated) = first.as_ref().and_then(|line| one_word_answer(line.content())) {
                self.scanner.lines().advance(1);
                return Some(stated);
            }
            if let Some(puzzle) = puzzle {
                self.expect(puzzle, first.as_ref());
            }
            let step = self.scanner.step();
            let word = self.scanner.take_field().and_then(|field| one_word_answer(&field));
            return Some(match step {
                _ if word.is_some() => return word,
                Step::End => return None,
                Step::Title(line) if self.is_bare == Some(true) => {
                    Stated::Unreadable(line.start().error(Cause::Expected("a solution or 0")))
                }
                Step::Title(_) => {
                    self.is_bare = Some(false);
                    continue;
                }
                Step::Other => continue,
                // Only a header states a shape that the answer could get wrong.
                Step::Record(answer) => Stated::Solution(match puzzle {
                    Some(puzzle) if answer.style.format != Format::Blocks => {
                        Grid::from_values(puzzle.grid.shape(), answer.grid.values())
                            .unwrap_or(answer.grid)
                    }
                    _ => answer.grid,
                }),
                Step::Error(error) => {
                    if matches!(
                        error.why(),
                        Cause::SeveralColumns { .. }
                            | Cause::NoSuchColumn { .. }
                            | Cause::NoTable(_)
                    ) {
                        self.failure = Some(error.clone());
                    } else if !error.is_recoverable() {
                        skip_damaged(self.scanner.lines(), puzzle);
                    }
                    Stated::Unreadable(error)
                }
            });
        }
    }

    /// Sets the options for an answer to this puzzle, which starts at `first`.
    fn expect(&mut self, puzzle: &Record, first: Option<&Line>) {
        let (symbols, shape) = (puzzle.style.symbols, puzzle.grid.shape());
        let options = &mut self.scanner.request().options;
        options.symbols =
            (!matches!(symbols, Symbols::Standard | Symbols::Decimal)).then_some(symbols);
        // Unless in doubt, the size is left to detection, so that a wrong one is named as such.
        let is_small_line = shape.side() <= 5
            && (shape.side() > 1 || puzzle.style.format == Format::Line)
            && first.is_some_and(|line| {
                line.content().trim().len() == shape.cell_count()
                    && !line.content().trim().contains([' ', ','])
            });
        options.shape = is_small_line.then_some(shape);
    }
}

impl fmt::Debug for AnswerReader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AnswerReader").finish_non_exhaustive()
    }
}

/// Moves past an unreadable answer, so that those after it still meet their puzzles.
fn skip_damaged(lines: &mut Lines<'_>, puzzle: Option<&Record>) {
    let is_header =
        |line: &Line| line.text.split_whitespace().count() == 2 && line.text.trim().len() <= 5;
    let format = puzzle.map_or(Format::Line, |puzzle| puzzle.style.format);
    let mut rows_left = match puzzle {
        Some(puzzle) if !format.is_one_line() => {
            puzzle.grid.shape().side()
                + usize::from(lines.peek(0).is_some_and(|line| is_header(&line)))
        }
        _ => 1,
    };
    let mut has_started = false;
    while let Some(line) = lines.peek(0).filter(|_| rows_left > 0) {
        let starts_next = is_count_line(&line)
            || one_word_answer(line.content()).is_some()
            || is_header(&line)
            || (line.is_empty() && format != Format::Blocks);
        if has_started && starts_next {
            break;
        }
        has_started = true;
        rows_left -= usize::from(matches!(line.kind(), Kind::Cells | Kind::Prose));
        lines.advance(1);
    }
    if lines.peek(0).is_none() {
        lines.take_failure();
    }
}

/// The last line that belongs to the answer just read. What trails the last answer does too.
fn end_of_layout(lines: &mut Lines<'_>, is_bare: bool) -> usize {
    let is_no_answer = |line: &Line| match line.kind() {
        Kind::Cells => false,
        Kind::Prose => !is_bare && one_word_answer(line.content()).is_none(),
        _ => true,
    };
    let following = (0..TRAILING_LINES).map_while(|ahead| lines.peek(ahead));
    match following.take_while(is_no_answer).count() {
        TRAILING_LINES => lines.last_taken() + TRAILING_LINES,
        trailing if lines.peek(trailing).is_none() => usize::MAX,
        _ => lines.last_taken(),
    }
}

fn is_count_line(line: &Line) -> bool {
    line.text.to_lowercase().contains(COUNT_LINE)
}

/// The first number after the count line's words and colon, perhaps as `1,200,000` or `1.2e+06`.
fn count_in(text: &str) -> Option<u64> {
    let (_, rest) = text.split_once(COUNT_LINE)?;
    let rest = rest.split_once(':').map_or(rest, |(_, after_colon)| after_colon);
    let rest = rest.trim_start_matches(|character: char| !character.is_ascii_digit());
    let is_of_number = |character: char| character.is_ascii_digit() || ".,_'e+".contains(character);
    let number = &rest[..rest.len() - rest.trim_start_matches(is_of_number).len()];
    match number.parse::<f64>() {
        Ok(value) if number.contains('e') || number.ends_with(".0") => Some(value as u64),
        _ => number.chars().filter(char::is_ascii_digit).collect::<String>().parse().ok(),
    }
}

fn one_word_answer(text: &str) -> Option<Stated> {
    match text.trim() {
        "0" => Some(Stated::NoSolution),
        "unknown" | "invalid" => Some(Stated::GaveUp),
        _ => None,
    }
}
