//! The walk through the input: what starts at each line, and what is skipped on the way.

use std::io::Read;

use super::beside::{Remark, Surroundings};
use super::cause::Cause;
use super::error::{Place, ReadError};
use super::families::below::lines_below;
use super::families::line::{self, Precedent};
use super::families::table::{self, TableRow};
use super::families::variants::{self, progress, rules};
use super::families::{self, Context, Document, Offer};
use super::misreading;
use super::note::{Doubt, ReadNote};
use super::record::{Reading, Record, Request};
use super::text::{Kind, Line, Lines, could_hold_cells, is_heading};
use crate::format::{Format, Symbols};
use crate::grid::{Caption, GUESSED, Grid, RuleError, RuleKind, Shape};

/// The parts of a SadMan file that hold a game in progress.
const SECTIONS: [&str; 4] = ["[State]", "[PencilMarks]", "[Colours]", "[Colors]"];

/// What the input so far has settled about the next record.
enum Mode<'a> {
    /// It may be of any family.
    Open,
    /// Every line from here on is a puzzle, a title or an invalid record.
    Lines,
    Document(Box<dyn Document + 'a>),
    Ended,
}

/// What the scanner finds next in the input.
pub(super) enum Scanned {
    Record(Box<Record>),
    Error(ReadError),
    /// Text for people, which has been passed.
    Title(Line),
    /// Something has been passed or settled that is no record.
    Other,
    End,
}

pub(super) struct Scanner<'a> {
    context: Context<'a>,
    mode: Mode<'a>,
    precedent: Option<Precedent>,
    /// Whether the lines so far make a title likely here: one headed them, or an empty one is above.
    expects_titles: bool,
    is_after_a_gap: bool,
    /// Whether a bare 9x9 line needs no further thought.
    takes_bare_lines: bool,
    surroundings: Surroundings,
    /// If bare lines stand under a heading that is unread text, a grid that has that text.
    bare_model: Option<Grid>,
}

impl<'a> Scanner<'a> {
    pub fn new(input: impl Read + Send + 'a, request: Request) -> Self {
        let context = Context::new(Lines::new(Box::new(input)), request);
        Self {
            context,
            mode: Mode::Open,
            precedent: None,
            expects_titles: false,
            is_after_a_gap: false,
            takes_bare_lines: false,
            surroundings: Surroundings::default(),
            bare_model: None,
        }
    }

    pub fn request(&mut self) -> &mut Request {
        &mut self.context.request
    }

    pub fn lines(&mut self) -> &mut Lines<'a> {
        &mut self.context.lines
    }

    pub fn take_notes(&mut self) -> Vec<ReadNote> {
        std::mem::take(&mut self.context.notes.waiting)
    }

    pub fn take_skipped(&mut self) -> Vec<u8> {
        self.context.take_skipped()
    }

    pub fn take_row(&mut self) -> Option<TableRow> {
        self.context.row.take()
    }

    /// The next record if it is a bare 9x9 line that is at hand, in a file of such lines with no unread text.
    #[inline(always)]
    pub fn bare_line(&mut self) -> Option<Record> {
        if self.bare_model.is_some() { None } else { self.take_bare_line() }
    }

    /// The same under a heading that is unread text. This stands apart to keep the usual case fast.
    pub fn headed_line(&mut self) -> Option<Record> {
        let mut record = self.take_bare_line()?;
        if let Some(model) = &self.bare_model {
            record.grid = record.grid.presented_as(model);
        }
        Some(record)
    }

    #[inline(always)]
    fn take_bare_line(&mut self) -> Option<Record> {
        if !self.takes_bare_lines {
            return None;
        }
        let (number, grid) = self.context.lines.take_raw(line::classic)?;
        self.is_after_a_gap = false;
        Some(Record::classic(grid, number))
    }

    /// Whether the next record is known to be at hand.
    #[inline]
    pub fn is_ready(&mut self) -> bool {
        let is_line_by_line = match &self.mode {
            Mode::Document(document) => document.is_table(),
            mode => matches!(mode, Mode::Lines),
        };
        is_line_by_line && self.context.lines.has_record_at_hand()
    }

    /// Whether a list, a table or an XML file is partly read, so that no line is a fresh start.
    fn is_within_document(&mut self) -> bool {
        if let Mode::Document(document) = &mut self.mode
            && document.has_ended(&mut self.context)
        {
            self.mode = Mode::Open;
        }
        matches!(self.mode, Mode::Document(_))
    }

    pub fn scan(&mut self) -> Scanned {
        self.context.lines.release();
        let outcome = match &mut self.mode {
            Mode::Ended => return Scanned::End,
            Mode::Document(document) => match document.next(&mut self.context) {
                Some(outcome) => outcome,
                None => {
                    self.mode = Mode::Open;
                    return Scanned::Other;
                }
            },
            Mode::Open | Mode::Lines => {
                let Some(line) = self.context.lines.peek(0) else {
                    let late = self.surroundings.take_late().map(|it| it.error(Cause::LateText));
                    let error = self.context.lines.take_failure().or(late);
                    return error.map_or(Scanned::End, Scanned::Error);
                };
                match self.at_line(&line) {
                    Ok(outcome) => outcome,
                    Err(scanned) => return scanned,
                }
            }
        };
        let scanned = outcome
            .and_then(|reading| self.with_rules(reading))
            .and_then(|reading| self.accept(reading))
            .map_or_else(
                |error| Scanned::Error(self.complete(error)),
                |it| Scanned::Record(it.into()),
            );
        self.context.record_end = Some(self.context.lines.last_taken());
        self.context.lines.release();
        scanned
    }

    /// The record that starts at this line, or else what the line was passed over as.
    fn at_line(&mut self, line: &Line) -> Result<Result<Reading, ReadError>, Scanned> {
        let is_gap = line.is_empty() && line.kind() == Kind::Empty;
        let is_after_a_gap = std::mem::replace(&mut self.is_after_a_gap, is_gap);
        let bare = line.raw().try_into().ok().filter(|_| self.takes_bare_lines);
        if let Some(grid) = bare.and_then(line::classic) {
            return Ok(Ok(Reading::plain(grid, Format::Line, line.number).spanning(1)));
        }
        match self.mode {
            _ if line.is_empty() => Err(self.pass(line)),
            Mode::Lines => self.among_lines(line, is_after_a_gap),
            _ => self.detect(line),
        }
    }

    fn detect(&mut self, line: &Line) -> Result<Result<Reading, ReadError>, Scanned> {
        if let Some(section) =
            SECTIONS.into_iter().find(|name| line.text.trim().eq_ignore_ascii_case(name))
        {
            let is_inside = |line: &Line| !line.text.trim_start().starts_with('[');
            let length = self.context.lines.from(1).take_while(is_inside).count();
            self.context.notes.add(line.number, Doubt::Section(section));
            self.context.skip(1 + length);
            return Err(Scanned::Other);
        }
        if let Err(error) = rules::check_stray(&mut self.context, line) {
            return Ok(Err(error));
        }
        match families::detect(&mut self.context, line) {
            Ok(Offer::Sure(reading) | Offer::Likely(reading, _)) => return Ok(Ok(reading)),
            Err(error) => return Ok(Err(self.blame(error, line))),
            Ok(Offer::No) => return Err(self.pass(line)),
            Ok(Offer::Lines | Offer::LikelyLines(_)) => {
                (self.mode, self.expects_titles) = (Mode::Lines, self.context.title.is_some())
            }
            Ok(Offer::Document(document)) => self.mode = Mode::Document(document),
            Ok(Offer::Skip(count)) => self.context.skip(count),
        }
        Err(Scanned::Other)
    }

    fn among_lines(
        &mut self,
        line: &Line,
        is_after_a_gap: bool,
    ) -> Result<Result<Reading, ReadError>, Scanned> {
        let text = line.content().trim();
        let cells =
            self.precedent.map_or(Shape::CLASSIC.cell_count(), |precedent| precedent.side.pow(2));
        if let Some(reading) = variants::one_line(line, &self.context.request) {
            self.take_line(line);
            return Ok(reading.map_err(ReadError::recoverable));
        }
        if let Err(error) = rules::check_stray(&mut self.context, line) {
            return Ok(Err(error));
        }
        let mut reading = line::read(line, &self.context.request, self.precedent);
        // A forum post often gives a puzzle on one line, and then again as a grid.
        let side = self.precedent.map(|precedent| precedent.side);
        if reading.as_ref().ok().map(Reading::side) != side
            && line.kind() == Kind::Cells
            && !self.context.request.keeps_rows
            && let Some(grid) = families::grid_among_lines(&mut self.context, line)
            && Some(grid.side()) == side
        {
            return Ok(Ok(grid));
        }
        match line.kind() {
            // Dashes are blanks too, if there are just enough of them.
            Kind::Divider(_)
                if text.len().abs_diff(cells) > 1
                    && !(self.precedent.is_none() && reading.is_ok()) =>
            {
                return Err(self.pass(line));
            }
            Kind::Cells if text.is_empty() => return Err(self.pass(line)),
            Kind::Prose
                if reading.as_ref().is_ok_and(|reading| reading.side() > 3)
                    || line::is_result_word(line) => {}
            Kind::Prose if self.expects_titles || is_after_a_gap || is_heading(text) => {
                let is_remark = text.contains(':') || text.ends_with('.');
                if !self.expects_titles && !is_after_a_gap && !is_remark {
                    self.context.notes.add(line.number, Doubt::TitleAmongPuzzles);
                }
                return Err(self.pass(line));
            }
            _ => {}
        }
        self.take_line(line);
        if let Ok(reading) = &mut reading {
            reading.remarks.extend(line::remark_beside(line, reading.side()));
            let has_solution_beside = Precedent::of(line, reading.side()).has_solution_beside;
            self.precedent = Some(Precedent {
                has_solution_beside,
                side: self.precedent.map_or(reading.side(), |precedent| precedent.side),
            });
        }
        Ok(reading.map_err(ReadError::recoverable))
    }

    fn take_line(&mut self, line: &Line) {
        self.context.lines.advance(1);
        if self.context.request.keeps_rows {
            self.context.keep_row(table::row_of(line));
        }
    }

    /// Passes a line that holds no record, with a note if it might.
    fn pass(&mut self, line: &Line) -> Scanned {
        self.context.skip(1);
        let is_comment = line.kind() == Kind::Comment;
        if could_hold_cells(&line.text) {
            self.context.notes.add(
                line.number,
                Doubt::SkippedCells(if is_comment { "comment" } else { "title" }),
            );
        }
        if is_comment || line.kind() == Kind::Prose {
            self.surroundings.pass(line);
        }
        if line.kind() != Kind::Prose {
            return Scanned::Other;
        }
        self.context.title = Some(line.number);
        Scanned::Title(line.clone())
    }

    /// A row that was taken for a title, or one too many, shows only as missing rows.
    fn blame(&self, error: ReadError, first: &Line) -> ReadError {
        match (self.context.title, error.why()) {
            (Some(title), Cause::CutOff { .. }) if title + 1 == first.number => {
                error.below_title(title)
            }
            (_, Cause::LoneRow(_) | Cause::CutOff { rows: 1, .. })
                if self.context.record_end == Some(first.number - 1) =>
            {
                first.start().error(Cause::LeftOver)
            }
            _ => error,
        }
    }

    /// Takes a reading's lines, and adds the rules around them and those that were asked for.
    fn with_rules(&mut self, mut reading: Reading) -> Result<Reading, ReadError> {
        self.context.lines.advance(std::mem::take(&mut reading.span));
        let above = self.surroundings.above();
        let is_in_a_table = matches!(&self.mode, Mode::Document(document) if document.is_table());
        let is_before_a_puzzle = self.takes_bare_lines && self.context.lines.is_before_raw_cells();
        if !is_before_a_puzzle && !self.is_within_document() {
            let last_line = self.context.lines.last_taken();
            if let Some(state) =
                progress::state_below(&mut self.context, reading.record.grid.shape())?
            {
                reading = reading.with_progress(Some(state));
            }
            rules::attach(&mut self.context, &mut reading)?;
            // A row that is written back must hold its whole puzzle.
            if self.context.request.keeps_rows && self.context.lines.last_taken() > last_line {
                return Err(
                    Place { line: last_line + 1, column: 1 }.error(Cause::NoTable("--append"))
                );
            }
            let next = self.context.lines.last_taken() + 1;
            let below = lines_below(&mut self.context, matches!(self.mode, Mode::Lines));
            let is_silent = |line: &Line| rules::is_switched_off(line, &reading);
            let remarks = self.surroundings.below(&below, next, is_silent);
            reading.remarks.extend(remarks);
        }
        if !is_in_a_table {
            let comments =
                self.context.lines.taken().filter_map(|it| rules::remark_in_comment(it, &reading));
            reading.remarks.extend(comments.collect::<Vec<Remark>>());
        }
        let place = Place { line: reading.record.line, column: 1 };
        let Record { grid, style, inferred, .. } = &reading.record;
        let Context { lines, record_end, .. } = &mut self.context;
        if inferred.shape && misreading::is_missing_data(grid, lines.taken().map(|it| &it.text)) {
            let cause = Cause::Expected("a puzzle, found a sign for missing data");
            return Err(place.error(cause).recoverable());
        }
        let has_company = || {
            !style.format().is_one_line()
                && (record_end.is_some() || lines.peek_filled(0).is_some())
        };
        if let Some(cause) =
            inferred.shape.then(|| misreading::objection(grid, has_company)).flatten()
        {
            let is_one_of_many = cause == Cause::Overlapping && !matches!(self.mode, Mode::Open);
            let error = place.error(cause);
            return Err(if is_one_of_many { error.recoverable() } else { error });
        }
        let counts_from_zero = style.symbols.starts_at_zero() && !reading.has_symbols_line;
        for rule in &self.context.request.rules {
            if counts_from_zero && !rule.kind.ignores_a_shift() {
                return Err(place
                    .error(Cause::Expected("values that count from 1, in a puzzle with rules")));
            }
            reading
                .record
                .grid
                .add_rule(rule.clone())
                .map_err(|error| place.error(error.into()))?;
        }
        self.apply_remarks(above, &mut reading).map_err(|error| {
            let error = place.error(error.into());
            if is_in_a_table { error.recoverable() } else { error }
        })?;
        if !reading.record.grid.has_unread() {
            reading.doubts.extend(misreading::gap_in(reading.record.grid.further_rules()));
        }
        Ok(reading)
    }

    /// Applies what stands above a puzzle, what its document says, and what stands beside it.
    fn apply_remarks(
        &mut self,
        above: Vec<Remark>,
        reading: &mut Reading,
    ) -> Result<(), RuleError> {
        self.bare_model = None;
        if !above.is_empty() && matches!(self.mode, Mode::Lines) {
            let mut model = Grid::empty(Shape::CLASSIC);
            self.bare_model = Remark::apply_all(&above, &mut model).ok().map(|()| model);
        }
        let mut remarks = above;
        remarks.extend(self.context.remarks.iter().cloned());
        remarks.append(&mut reading.remarks);
        if remarks.is_empty() {
            Ok(())
        } else {
            Remark::apply_all(&remarks, &mut reading.record.grid)
        }
    }

    fn accept(&mut self, reading: Reading) -> Result<Record, ReadError> {
        let (side, Reading { mut record, doubts, .. }) = (reading.side(), reading);
        record.grid.set_spelling(record.style.with_format(Format::Rules).spelling());
        let Context { notes, request, row, .. } = &mut self.context;
        let is_table = matches!(&self.mode, Mode::Document(document) if document.is_table());
        let place = Place { line: record.line, column: 1 };
        if request.column.is_some() && !is_table {
            return Err(place.error(Cause::NoTable(request.column_flag())));
        }
        if request.keeps_rows && row.is_none() {
            return Err(place.error(Cause::NoTable("--append")));
        }
        // Like a rule that was missed, a wrong guess seldom leaves exactly one solution.
        let guesses = doubts.iter().filter(|doubt| doubt.is_about_the_puzzle());
        let unread = guesses.map(|guess| format!("{GUESSED}: {guess}")).collect();
        record.grid.complete_caption(Caption { unread, ..Caption::default() });
        doubts.into_iter().for_each(|doubt| notes.add(record.line, doubt));
        let before = self.precedent.get_or_insert(Precedent { side, has_solution_beside: false });
        let from = std::mem::replace(&mut before.side, side);
        if from != side && (record.inferred.shape || record.style.format() == Format::Line) {
            notes.add(record.line, Doubt::SizeChange { from, to: side });
        }
        self.takes_bare_lines = matches!(self.mode, Mode::Lines)
            && record.grid.shape() == Shape::CLASSIC
            && matches!(request.options.symbols, None | Some(Symbols::Standard))
            && record.grid.rule_of(RuleKind::Regions).is_none()
            && !self.surroundings.has_statement()
            && !request.keeps_rows
            && request.rules.is_empty();
        Ok(record)
    }

    /// Completes an error, and ends the reading unless the error is confined to its record.
    fn complete(&mut self, error: ReadError) -> ReadError {
        let lines = &mut self.context.lines;
        // Where the text itself broke off, that is the cause of whatever seems to be missing.
        let is_at_end = !error.is_recoverable()
            && (error.line() >= lines.end().line || matches!(error.why(), Cause::Unclosed(..)));
        let error = is_at_end.then(|| lines.take_failure()).flatten().unwrap_or(error);
        if !error.is_recoverable() {
            (self.mode, self.takes_bare_lines) = (Mode::Ended, false);
        }
        lines.illustrate(error)
    }
}
