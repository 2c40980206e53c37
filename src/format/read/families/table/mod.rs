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

pub(super) fn offer<'a>(context: &mut Context<'a>, first: &Line) -> Result<Offer<'a>, ReadError> {
    let request = &context.request;
    if first.text.trim_start().starts_with(['{', '[']) {
        let is_allowed = request.allows(Format::Array) || request.allows(Format::Line);
        let table = if is_allowed { JsonLines::starting(first, request)? } else { None };
        return Ok(table.map_or(Offer::No, |table| Offer::Document(Box::new(table))));
    }
    let is_allowed = request.allows(Format::Line) || request.allows(Format::Csv);
    let table = if is_allowed { Delimited::starting(first, context)? } else { None };
    Ok(table.map_or(Offer::No, |table| Offer::Document(Box::new(table))))
}

/// A line of a file of one-line puzzles, as a row of a table without a header.
pub fn row_of(line: &Line) -> TableRow {
    let text = Text { bytes: line.raw().into(), ending: line.ending, ..Text::default() };
    let syntax = Syntax::Delimited(fields::delimiter_in(line));
    TableRow { above: Vec::new(), header: None, text, syntax, names: Default::default() }
}
