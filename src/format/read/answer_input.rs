//! The input that holds answers: its lines, and if it is a table, the field of each row.

use std::io::Read;

use itertools::Itertools;

use super::cause::Cause;
use super::error::ReadError;
use super::families::table::{Table, TableRow};
use super::families::variants::{fpuzzles, link};
use super::families::{Context, json};
use super::record::{ReadOptions, Request, Wanted};
use super::text::{Kind, Line, Lines};
use crate::grid::Grid;

/// How many titles, comments and empty lines may stand above a table's header.
const MOST_ABOVE_A_TABLE: usize = 8;

/// No puzzle packs to so few characters.
const SHORTEST_LINK: usize = 40;

enum Container {
    Unknown,
    Stream,
    Table(Table),
    /// A table that cannot be read on, until its error has been given.
    Broken(Option<ReadError>),
}

pub(crate) struct AnswerInput<'a> {
    context: Context<'a>,
    container: Container,
}

impl<'a> AnswerInput<'a> {
    pub fn new(input: impl Read + Send + 'a) -> Self {
        let request = Request::new(ReadOptions::default(), Wanted::Solution);
        let context = Context::new(Lines::new(Box::new(input)), request);
        Self { context, container: Container::Unknown }
    }

    pub fn choose_column(&mut self, column: &str) {
        self.context.request.column = Some(column.into());
    }

    pub fn keep_rows(&mut self) {
        self.context.request.keeps_rows = true;
    }

    pub fn take_row(&mut self) -> Option<TableRow> {
        self.context.row.take()
    }

    pub fn lines(&mut self) -> &mut Lines<'a> {
        &mut self.context.lines
    }

    pub fn is_table(&mut self) -> bool {
        if matches!(self.container, Container::Unknown) {
            self.container = self.detect().unwrap_or_else(|error| self.broken(error));
        }
        !matches!(self.container, Container::Stream)
    }

    /// The text of the next row's answer. An error ends the table, unless it is recoverable.
    pub fn next_field(&mut self) -> Option<Result<String, ReadError>> {
        match &mut self.container {
            Container::Table(table) => match table.next_answer(&mut self.context)? {
                Err(error) if !error.is_recoverable() => {
                    self.container = self.broken(error);
                    self.next_field()
                }
                field => {
                    self.context.record_end = Some(self.context.lines.last_taken());
                    Some(field)
                }
            },
            Container::Broken(error) => error.take().map(Err),
            Container::Unknown | Container::Stream => None,
        }
    }

    fn broken(&self, error: ReadError) -> Container {
        Container::Broken(Some(self.context.lines.illustrate(error)))
    }

    fn detect(&mut self) -> Result<Container, ReadError> {
        let (context, mut passed, mut has_title) = (&mut self.context, 0, false);
        while let Some(line) = context.lines.peek(0).filter(|_| passed < MOST_ABOVE_A_TABLE) {
            // Below a title, a line of JSON or a lone word is more likely part of one answer.
            let could_be_a_header =
                !has_title || (line.text.contains([',', ';', '\t']) && !line.text.contains('{'));
            if context.request.column.is_none()
                && solution_in_fpuzzles(&mut context.lines).is_some()
            {
                break;
            }
            if !line.is_empty()
                && could_be_a_header
                && let Some(table) = Table::starting(&line, context)?
            {
                return Ok(Container::Table(table));
            }
            if line.kind() == Kind::Cells && line.text.contains(char::is_alphanumeric) {
                break;
            }
            has_title |= !line.is_empty();
            context.skip(1);
            passed += 1;
        }
        context.lines.rewind(passed);
        match (&context.request.column, context.lines.peek(0)) {
            (Some(_), Some(first)) => Err(first.start().error(Cause::NoTable("--answer-column"))),
            _ => Ok(Container::Stream),
        }
    }
}

/// The values of the f-puzzles JSON or the link that starts at the next line, and the lines that it takes.
/// These need the puzzle's reader, as the one has words between each cell and the next, and the other is packed.
pub(crate) fn solution_in_fpuzzles(lines: &mut Lines<'_>) -> Option<(Grid, usize)> {
    let (first, request) = (lines.peek(0)?, Request::new(ReadOptions::default(), Wanted::Solution));
    let text = first.original().trim_start_matches('\u{feff}').trim();
    if !text.starts_with('{') {
        let text = Some(text).filter(|text| text.contains("N4Ig"))?;
        let is_long = |word: &&str| word.len() > SHORTEST_LINK && word.contains("N4Ig");
        let address = text.split([' ', '(', ')', '<', '>', '"']).find(is_long)?;
        let line = Line::new(first.number, address.into(), "");
        return Some((link::read(&line, &request)?.ok()?.record.grid, 1));
    }
    // An object on several lines ends with a brace that is set in as far as its first.
    let indent = |line: &Line| line.text.len() - line.text.trim_start().len();
    let span = match text.ends_with('}') {
        true => 1,
        false => 2 + lines.from(1).position(|line| indent(&line) <= indent(&first))?,
    };
    let json = lines.from(0).take(span).map(|line| line.original().to_owned()).join("\n");
    let json =
        Some(json.trim_start_matches('\u{feff}')).filter(|json| json.contains("\"size\""))?;
    Some((fpuzzles::read(&json::parse(json, first.start())?, &request).ok()?.record.grid, span))
}
