//! Reading what a program or a student gives as answers: grids, `0`, and count lines.

mod prompt;
mod strict;
mod utterance;
mod wording;

use std::fmt;
use std::io::Read;

use super::error::ReadError;
use super::families::table::TableRow;
use super::record::Record;
use super::text::{Kind, Line, Lines, is_heading};
use crate::format::Format;
use crate::grid::Grid;
use strict::Strict;
use utterance::{Listener, Utterance, no_answer, verdict_in};
use wording::COUNT_LINE;

/// What an answer says about its puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stated {
    /// This grid solves it.
    Solution(Grid),
    /// It has no solution: the line `0`, or words to that effect.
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
    /// The number in the line on assignments that goes with it.
    pub assignments: Option<u64>,
    /// For a [strict](AnswerReader::strict) reader, the first fault in the layout.
    pub departure: Option<ReadError>,
}

/// Reads answers, each in the light of its puzzle, and forgives their layout, an echo of the
/// puzzle, prompts and remarks.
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
    listener: Listener<'a>,
    /// What has been heard, and belongs to the next puzzle.
    held: Option<Utterance>,
    is_among_prompts: bool,
    counts_come_first: bool,
    strict: Option<Strict<'a>>,
    /// The answers so far were lines with no text between them, so text is a garbled answer.
    is_bare: Option<bool>,
    failure: Option<ReadError>,
}

/// How far past an answer its count may stand.
const REMARK_LINES: usize = 6;
/// How far past an answer a strict reader looks for the end of the input.
const TRAILING_LINES: usize = 16;

impl From<Stated> for Answer {
    /// An answer that says this, with no count line.
    fn from(stated: Stated) -> Self {
        Self { stated, assignments: None, departure: None }
    }
}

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
        Self {
            listener: Listener::new(input),
            held: None,
            is_among_prompts: false,
            counts_come_first: false,
            strict: None,
            is_bare: None,
            failure: None,
        }
    }

    /// Takes the answers from this column of a table: its header, or its number from 1.
    pub fn with_column(mut self, column: &str) -> Self {
        self.listener.scanner.request().column = Some(column.into());
        self
    }

    /// Keeps each answer's row, if it has one, for [`take_row`](Self::take_row).
    pub fn keeping_rows(mut self) -> Self {
        self.listener.scanner.request().keeps_rows = true;
        self
    }

    /// The row of the latest answer, if rows are kept.
    pub fn take_row(&mut self) -> Option<TableRow> {
        self.listener.scanner.take_row()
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

    /// Has a strict reader look at each answer's own lines alone, as in a dialogue's transcript.
    pub fn among_prompts(self) -> Self {
        Self { is_among_prompts: true, ..self }
    }

    /// The next answer, read in its puzzle's symbols; `None` at the end of the input.
    pub fn next_for(&mut self, puzzle: &Record) -> Option<Answer> {
        let heard = self.failure.is_none().then(|| self.next_stated(Some(puzzle)))??;
        let is_first = self.is_bare.is_none();
        let has_titles = heard.has_chatter && heard.start.is_some();
        self.is_bare =
            Some(self.is_bare.unwrap_or(puzzle.style.format == Format::Line) && !has_titles);
        // A file whose first count stands before its answer goes on that way.
        self.counts_come_first |= is_first && heard.count.is_some();
        let after =
            (!self.counts_come_first).then(|| self.next_count(puzzle.grid.blank_count() as u64));
        let assignments = after.unwrap_or(heard.count);
        let mut answer = Answer { stated: heard.stated?, assignments, departure: None };
        if let Some(strict) = &mut self.strict {
            let lines = self.listener.scanner.lines();
            // Assignment 2 has no form for a puzzle without a solution.
            let is_free =
                puzzle.style.format == Format::Spaced && answer.stated == Stated::NoSolution;
            let last_line = if self.is_among_prompts {
                lines.last_taken()
            } else {
                end_of_layout(lines, self.is_bare == Some(true))
            };
            if let Some((line, prompt)) = heard.start.filter(|_| self.is_among_prompts) {
                strict.start_at(line, prompt);
            }
            match is_free {
                true => strict.skip_to(last_line),
                false => answer.departure = strict.departure(&answer, puzzle, last_line),
            }
        }
        Some(answer)
    }

    /// Passes over the one-line answer to a puzzle that could not be read.
    pub fn skip_line(&mut self) {
        self.next_stated(None);
        self.next_count(0);
        if let Some(strict) = &mut self.strict {
            strict.skip_to(self.listener.scanner.lines().last_taken());
        }
    }

    /// The count among the lines of prose that follow an answer.
    fn next_count(&mut self, least: u64) -> Option<u64> {
        if self.listener.scanner.is_within_document() || self.held.is_some() {
            return None;
        }
        let lines = self.listener.scanner.lines();
        let is_remark =
            |line: &Line| line.kind() != Kind::Cells && verdict_in(line.content()).is_none();
        let (ahead, count) = {
            let mut remarks = lines.from(0).take(REMARK_LINES).take_while(is_remark).enumerate();
            remarks
                .find_map(|(ahead, line)| Some((ahead, wording::count_in(&line.text, least)?)))?
        };
        lines.advance(ahead + 1);
        Some(count)
    }

    /// Listens until an answer is given, or it is clear that none will be.
    fn next_stated(&mut self, puzzle: Option<&Record>) -> Option<Heard> {
        let mut heard = Heard::default();
        // What counts as the answer if no better one follows: an echo of the puzzle, or prose.
        let mut stand_in: Option<Stated> = None;
        let is_one_line = puzzle.is_none_or(|puzzle| puzzle.style.format.is_one_line());
        heard.stated = Some(loop {
            let Some(said) = self.held.take().or_else(|| self.listener.next(puzzle)) else {
                break stand_in.filter(|stated| {
                    self.is_bare != Some(false) || matches!(stated, Stated::Solution(_))
                })?;
            };
            match said {
                Utterance::Grid(record, prompt) => {
                    let is_echo = puzzle.is_some_and(|puzzle| is_echo(&record.grid, &puzzle.grid));
                    let is_for_another =
                        puzzle.is_some_and(|puzzle| is_for_another(&record.grid, &puzzle.grid));
                    if let Some(stated) = stand_in.take_if(|stated| {
                        is_for_another || (is_echo && matches!(stated, Stated::Solution(_)))
                    }) {
                        self.held = Some(Utterance::Grid(record, prompt));
                        break stated;
                    }
                    heard.start = Some((record.line, prompt));
                    let stated = Stated::Solution(in_shape_of(puzzle, record));
                    if !is_echo {
                        break stated;
                    }
                    stand_in = Some(stated);
                }
                Utterance::Denial => break Stated::NoSolution,
                Utterance::Surrender => break Stated::GaveUp,
                Utterance::Chatter(line) => {
                    let text = line.content().trim();
                    let least = puzzle.map_or(0, |puzzle| puzzle.grid.blank_count() as u64);
                    heard.count = heard.count.or(wording::count_in(text, least));
                    let in_place = Stated::Unreadable(no_answer(line.start()));
                    let is_excuse = wording::is_excuse(text);
                    let is_bare = is_one_line && self.is_bare != Some(false) && !heard.has_chatter;
                    if is_bare && (is_excuse || (self.is_bare == Some(true) && !is_heading(text))) {
                        break in_place;
                    }
                    if is_excuse || (is_bare && !text.ends_with(':')) {
                        stand_in.get_or_insert(in_place);
                    }
                    heard.has_chatter = true;
                }
                Utterance::Garbled(error) => break Stated::Unreadable(error),
                Utterance::Failure(error) => {
                    break Stated::Unreadable(self.failure.insert(error).clone());
                }
            }
        });
        Some(heard)
    }
}

/// An answer, and what was noticed on the way to it.
#[derive(Default)]
struct Heard {
    stated: Option<Stated>,
    /// The line of a grid's first row, and the length of the prompt before it.
    start: Option<(usize, usize)>,
    /// A count that came before it.
    count: Option<u64>,
    has_chatter: bool,
}

/// A full grid that is shown back is its own solution, unless it has none.
fn is_echo(grid: &Grid, puzzle: &Grid) -> bool {
    grid.values() == puzzle.values() && (puzzle.blank_count() > 0 || puzzle.clash().is_some())
}

/// Whether a grid lacks so many of the givens that it was never meant for this puzzle.
fn is_for_another(grid: &Grid, puzzle: &Grid) -> bool {
    let kept = puzzle.filled().filter(|given| grid.values().get(given.cell) == Some(&given.value));
    3 * kept.count() < 2 * puzzle.filled().count()
}

/// Only a header states a shape that the answer could get wrong.
fn in_shape_of(puzzle: Option<&Record>, answer: Record) -> Grid {
    let puzzle = puzzle.filter(|_| answer.style.format != Format::Blocks);
    puzzle
        .and_then(|puzzle| Grid::from_values(puzzle.grid.shape(), answer.grid.values()))
        .unwrap_or(answer.grid)
}

impl fmt::Debug for AnswerReader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AnswerReader").finish_non_exhaustive()
    }
}

/// The last line that belongs to the answer just read. What trails the last answer does too.
fn end_of_layout(lines: &mut Lines<'_>, is_bare: bool) -> usize {
    let is_no_answer = |line: &Line| match line.kind() {
        Kind::Cells => false,
        Kind::Prose => !is_bare && verdict_in(line.content()).is_none(),
        _ => true,
    };
    let following = (0..TRAILING_LINES).map_while(|ahead| lines.peek(ahead));
    match following.take_while(is_no_answer).count() {
        TRAILING_LINES => lines.last_taken() + TRAILING_LINES,
        trailing if lines.peek(trailing).is_none() => usize::MAX,
        _ => lines.last_taken(),
    }
}
