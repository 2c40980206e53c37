//! Choosing the answer among all that a text says about one puzzle.

use std::ops::Range;

use itertools::Itertools;

use super::cells::Lexicon;
use super::moves::Moves;
use super::passage::{Passage, Said, Statement};
use super::{Answer, Stated, Take, tags, words};
use crate::format::{Line, Lines, ReadError, Record};
use crate::grid::{BLANK, Grid};

/// In bytes.
const LOOKAHEAD_FOR_TAGS: usize = 64 << 10;

/// What has been heard of one puzzle so far. It holds two statements at most, whatever the text.
pub(super) struct Hearing<'a> {
    record: &'a Record,
    puzzle: &'a Grid,
    take: Take,
    pub best: Option<Statement>,
    /// The latest full grid, which later lines may only be checking.
    latest_grid: Option<Grid>,
    has_rival: bool,
    moves: Moves,
    /// The count of assignments, and its line.
    pub count: Option<(u64, usize)>,
    /// Why there is no answer, if there is text.
    pub excuse: Option<ReadError>,
    /// Whether the line above is a heading such as `Backtracks:` or a question such as `Any
    /// conflicts?`. A `0` or a `No` below that is a reply to it, and is not about the puzzle.
    expects_a_reply: bool,
    /// Whether a stack trace has begun. The words that it quotes are no statement.
    has_crashed: bool,
}

/// Where an answer stands: its first line, the bytes of prose before it there, and its last line.
type Extent = ((usize, usize), usize);

impl<'a> Hearing<'a> {
    pub fn new(record: &'a Record, take: Take) -> Self {
        Self {
            record,
            puzzle: &record.grid,
            take,
            best: None,
            latest_grid: None,
            has_rival: false,
            moves: Moves::default(),
            count: None,
            excuse: None,
            expects_a_reply: false,
            has_crashed: false,
        }
    }

    /// Hears all of a text. A long one is streamed up to its first tag, and the rest is looked at as a whole.
    pub fn of_all(lines: &mut Lines<'_>, puzzle: &'a Record, take: Take) -> Self {
        let mut hearing = Self::new(puzzle, take);
        let has_tag = |line: Line| tags::has_any(&line.text);
        // What stands before a tag seldom counts, so it is not heard first if a tag comes soon.
        let mut bytes: usize = 0;
        let is_soon = |line: &Line| {
            bytes += line.text.len() + 1;
            bytes <= LOOKAHEAD_FOR_TAGS
        };
        let is_tagged = lines.from(0).take_while(is_soon).any(has_tag);
        while let Some(passage) = Passage::next(lines, puzzle) {
            if is_tagged || lines.from(0).take(passage.span).any(has_tag) {
                let rest = lines.from(0).collect_vec();
                lines.advance(rest.len());
                lines.release();
                let text = rest.iter().map(|line| &line.text).join("\n");
                hearing = hearing.with_tagged(&text, passage.first.number);
                break;
            }
            lines.advance(passage.span);
            lines.release();
            hearing.hear(passage);
        }
        if let Some(failure) = lines.take_failure() {
            hearing.excuse = Some(failure);
        }
        hearing
    }

    /// Goes on with a text that has tags or boxes, and starts at the line `first_line`.
    fn with_tagged(self, text: &str, first_line: usize) -> Self {
        let afresh = || Self::new(self.record, self.take);
        let is_all_thought = tags::starts_in_thought(text);
        let text = tags::without_thoughts(text);
        let answers = tags::answers(&text);
        let is_tagged = !answers.is_empty();
        let parts = if is_tagged { answers } else { tags::boxes(&text) };
        let mut marked = afresh();
        let overruled = if is_tagged && self.take == Take::Last { parts.len() - 1 } else { 0 };
        marked.hear_parts(&text, first_line, &parts[overruled..]);
        // A box may also hold a single cell or row, so boxes count only if they hold an answer.
        if is_tagged || marked.best.is_some() {
            return marked.with_count_from(self, &text, first_line);
        }
        let mut hearing = if is_all_thought { afresh() } else { self };
        hearing.hear_parts(&text, first_line, std::slice::from_ref(&(0..text.len())));
        let place = (first_line, 1);
        hearing.excuse.get_or_insert_with(|| ReadError::expected(place, "a solution or 0"));
        hearing
    }

    /// The count of assignments may stand outside the tags: `before` the text, or in it.
    fn with_count_from(mut self, before: Self, text: &str, first_line: usize) -> Self {
        self.count = self.count.or(before.count);
        for (line, number) in text.lines().zip(first_line..) {
            self.hear_count(line, number);
        }
        self
    }

    /// Hears some parts of a text, in their order. A part that repeats an earlier one adds nothing.
    fn hear_parts(&mut self, text: &str, first_line: usize, parts: &[Range<usize>]) {
        let (mut counted, mut line) = (0, first_line);
        // Of equal parts the last is kept, as it may be the one to take.
        let distinct =
            parts.iter().cloned().rev().unique_by(|part| text[part.clone()].trim()).collect_vec();
        for part in distinct.into_iter().rev() {
            line += text[counted..part.start].matches('\n').count();
            counted = part.start;
            let mut lines = Lines::new(Box::new(text[part].as_bytes())).starting_at(line);
            while let Some(passage) = Passage::next(&mut lines, self.record) {
                lines.advance(passage.span);
                lines.release();
                self.hear(passage);
            }
        }
    }

    pub fn hear(&mut self, Passage { first, statements, .. }: Passage) {
        let text = first.text.trim();
        let is_chatter = statements.is_empty();
        self.has_crashed |= words::starts_a_stack_trace(text);
        for statement in statements {
            let is_about_the_puzzle = match statement.said {
                Said::Zero => !self.expects_a_reply,
                Said::Denial => {
                    !(self.has_crashed || (self.expects_a_reply && words::is_curt(text)))
                }
                _ => true,
            };
            if is_about_the_puzzle {
                self.weigh(statement);
            } else {
                self.excuse.get_or_insert_with(|| no_answer(&first));
            }
        }
        self.expects_a_reply = text.ends_with([':', '?']) && !words::announces_the_answer(text);
        if is_chatter && !text.is_empty() {
            self.hear_count(&first.text, first.number);
            self.moves.hear(text, Lexicon::of(self.record));
            self.excuse.get_or_insert_with(|| no_answer(&first));
        }
    }

    pub fn hear_count(&mut self, line: &str, number: usize) {
        if self.count.is_none() && !line.trim_start().is_empty() {
            let least = self.puzzle.blank_count() as u64;
            self.count = words::count_in(line, least).map(|count| (count, number));
        }
    }

    fn weigh(&mut self, statement: Statement) {
        if self.latest_grid.as_ref().is_some_and(|grid| only_checks(&statement, grid)) {
            return;
        }
        if let Said::Grid(grid) = &statement.said
            && grid.blank_count() == 0
        {
            self.latest_grid = Some(grid.clone());
        }
        let Some(best) = &self.best else { return self.best = Some(statement) };
        let is_better = match self.take {
            Take::Last => !matches!(statement.said, Said::Echo),
            Take::Only => {
                // Words can be misjudged, so only a bare 0 counts against a full grid.
                self.has_rival |= match (&best.said, &statement.said) {
                    (Said::Grid(one), Said::Grid(other)) => {
                        one != other && one.blank_count() + other.blank_count() == 0
                    }
                    (Said::Grid(grid), Said::Zero) | (Said::Zero, Said::Grid(grid)) => {
                        grid.blank_count() == 0
                    }
                    (Said::Zero, Said::Zero) => true,
                    _ => false,
                };
                weight(&statement.said) > weight(&best.said)
            }
        };
        if is_better {
            self.best = Some(statement);
        }
    }

    pub fn answer(self) -> Option<(Answer, Option<Extent>)> {
        if self.best.as_ref().is_none_or(|best| matches!(best.said, Said::Echo))
            && let Some(grid) = self.moves.applied_to(self.puzzle)
        {
            let has_rival = self.take == Take::Only && self.moves.has_changed_a_cell;
            let assignments = self.count.map(|(count, _)| count);
            return Some((
                Answer { assignments, has_rival, ..Stated::Solution(grid).into() },
                None,
            ));
        }
        let Some(Statement { said, start, last_line, .. }) = self.best else {
            return Some((Stated::Unreadable(self.excuse?).into(), None));
        };
        let mut cut_off: Option<Grid> = None;
        let stated = match said {
            Said::Grid(grid) => Stated::Solution(grid),
            Said::Echo => Stated::Solution(self.puzzle.under([]).into_solution_of(self.puzzle)),
            Said::Zero | Said::Denial => Stated::NoSolution,
            Said::GaveUp => Stated::GaveUp,
            Said::Damaged { mut values, error, is_cut_off } => {
                values.resize(self.puzzle.values().len(), BLANK);
                cut_off = Grid::from_values(self.puzzle.shape(), &values).filter(|_| is_cut_off);
                Stated::Unreadable(error)
            }
        };
        let (assignments, count_line) = self.count.unzip();
        let answer = Answer { assignments, has_rival: self.has_rival, cut_off, ..stated.into() };
        Some((answer, Some((start, last_line.max(count_line.unwrap_or(0))))))
    }
}

/// Where only one answer may be given, the weightiest statement is that answer.
fn weight(said: &Said) -> u8 {
    match said {
        Said::Grid(grid) if grid.blank_count() == 0 => 6,
        Said::Zero => 5,
        Said::Denial => 4,
        Said::Grid(_) => 3,
        Said::Damaged { .. } => 2,
        Said::GaveUp => 1,
        Said::Echo => 0,
    }
}

/// Whether a statement only goes through a full grid again: by columns, by blocks, or a few rows.
fn only_checks(statement: &Statement, grid: &Grid) -> bool {
    let (side, units) = (grid.shape().side(), grid.shape().units());
    let values = match &statement.said {
        // In a small grid, a true second answer could be the first one's columns by chance.
        _ if side <= 4 && !statement.is_labelled => return false,
        Said::Grid(other) => other.values(),
        Said::Damaged { values, .. } => values,
        _ => return false,
    };
    let unit =
        |unit: usize| units.cells(unit).iter().map(|&cell| grid.values()[cell]).collect_vec();
    let listed_from =
        |first: usize| (first..first + side).flat_map(unit).collect_vec().starts_with(values);
    let are_some_units =
        || values.chunks(side).all(|row| (0..units.count()).any(|it| unit(it) == row));
    // The start of the grid may be a second attempt that was cut off, unless each row has a label.
    let is_spot_check = statement.is_labelled && 2 * values.len() <= side * side;
    (is_spot_check || !grid.values().starts_with(values))
        && (listed_from(side)
            || listed_from(2 * side)
            || (2 * values.len() <= side * side && are_some_units()))
}

fn no_answer(line: &Line) -> ReadError {
    let indent = line.text.len() - line.text.trim_start_matches(' ').len();
    ReadError::expected((line.number, indent + 1), "a solution or 0")
}
