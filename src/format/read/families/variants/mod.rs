//! Puzzles with further rules or with pencil marks.

mod fields;
pub(super) mod fpuzzles;
mod killer;
mod letters;
mod link;
mod marks;
mod patches;
pub mod rules;
mod solo;

use super::{Context, Offer};
use crate::format::Format;
use crate::format::read::cause::Cause;
use crate::format::read::error::ReadError;
use crate::format::read::record::{Reading, Request};
use crate::format::read::text::Line;

type OneLine = fn(&Line, &Request) -> Option<Result<Reading, ReadError>>;

const ONE_LINE_FORMS: [OneLine; 8] = [
    marks::line,
    fpuzzles::line,
    link::read,
    solo::read,
    killer::pointers,
    killer::numbers,
    killer::wiki_link,
    killer::jigsaw,
];

pub(super) fn offer<'a>(context: &mut Context<'a>, first: &Line) -> Result<Offer<'a>, ReadError> {
    if let Some(reading) = fpuzzles::line(first, &context.request) {
        return Ok(Offer::Sure(reading?.spanning(1)));
    }
    if one_line(first, &context.request).is_some() {
        return Ok(Offer::Lines);
    }
    let reading = rules::start(context, first).or_else(|| marks::grid(context, first));
    match reading {
        None if context.request.options.format == Some(Format::Marks) && marks::is_cells(first) => {
            Err(first.start().error(Cause::Expected(
                "a symbol for each value of each cell, or a grid of candidates",
            )))
        }
        reading => Ok(reading.transpose()?.map_or(Offer::No, Offer::Sure)),
    }
}

/// The variant that a line holds whole, if it has one of these forms.
pub fn one_line(line: &Line, request: &Request) -> Option<Result<Reading, ReadError>> {
    let reading = ONE_LINE_FORMS.iter().find_map(|form| form(line, request))?;
    Some(reading.and_then(|reading| match request.options.shape {
        Some(shape) if shape.side() != reading.side() => {
            let found = reading.record.grid.values().len();
            Err(line.start().error(Cause::LineLength { side: shape.side(), found }))
        }
        _ => Ok(reading),
    }))
}
