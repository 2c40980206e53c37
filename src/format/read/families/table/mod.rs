//! Tables: CSV, TSV and JSON Lines with a puzzle in each row.
//!
//! The column is chosen once, so row k gives result k, and no row's puzzle is ever taken from
//! another column.

mod columns;
mod delimited;
mod fields;
mod json_lines;
mod row;
mod top;

pub(super) use fields::Splitter;
pub use row::TableRow;

use super::{Context, Offer};
use crate::format::Format;
use crate::format::read::error::ReadError;
use crate::format::read::text::Line;
use delimited::Delimited;
use json_lines::JsonLines;
use row::{Syntax, Text};

pub(in crate::format::read) enum Table {
    Delimited(Box<Delimited>),
    JsonLines(JsonLines),
}

impl Table {
    /// The table that starts at the next line, which is `first`.
    pub fn starting(first: &Line, context: &mut Context<'_>) -> Result<Option<Self>, ReadError> {
        let allows =
            |formats: [Format; 2]| formats.into_iter().any(|it| context.request.allows(it));
        Ok(match first.text.trim_start().starts_with(['{', '[']) {
            true if allows([Format::Array, Format::Line]) => {
                JsonLines::starting(first, &context.request)?.map(Self::JsonLines)
            }
            false if allows([Format::Line, Format::Csv]) => {
                Delimited::starting(first, context)?.map(|table| Self::Delimited(Box::new(table)))
            }
            _ => None,
        })
    }

    /// The text in the next row's chosen column, whatever that holds.
    pub fn next_answer(&mut self, context: &mut Context<'_>) -> Option<Result<String, ReadError>> {
        match self {
            Self::Delimited(table) => table.next_answer(context),
            Self::JsonLines(table) => table.next_answer(context),
        }
    }
}

pub(super) fn offer<'a>(context: &mut Context<'a>, first: &Line) -> Result<Offer<'a>, ReadError> {
    Ok(match Table::starting(first, context)? {
        Some(Table::Delimited(table)) => Offer::Document(table),
        Some(Table::JsonLines(table)) => Offer::Document(Box::new(table)),
        None => Offer::No,
    })
}

/// A line of a file of one-line puzzles, as a row of a table without a header.
pub fn row_of(line: &Line) -> TableRow {
    let text = Text { bytes: line.raw().into(), ending: line.ending, ..Text::default() };
    let syntax = Syntax::Delimited(fields::delimiter_in(line));
    TableRow { above: Vec::new(), header: None, text, syntax, names: Default::default() }
}
