//! Puzzles with further rules or with pencil marks.

pub mod fpuzzles;
mod iss;
mod killer;
mod letters;
pub mod link;
mod marks;
mod patches;
pub mod progress;
pub mod rules;
mod solo;
mod statement;

use super::{Context, Offer};
use crate::format::Format;
use crate::format::read::cause::Cause;
use crate::format::read::error::ReadError;
use crate::format::read::record::{Reading, Request};
use crate::format::read::text::{Kind, Line};

type OneLine = fn(&Line, &Request) -> Option<Result<Reading, ReadError>>;

const ONE_LINE_FORMS: [OneLine; 12] = [
    iss::line,
    iss::link,
    marks::line,
    fpuzzles::line,
    link::read,
    solo::read,
    progress::wiki_link,
    progress::hodoku_line,
    killer::pointers,
    killer::numbers,
    killer::wiki_link,
    killer::jigsaw,
];

pub(super) fn offer<'a>(context: &mut Context<'a>, first: &Line) -> Result<Offer<'a>, ReadError> {
    if let Some(reading) = fpuzzles::line(first, &context.request) {
        return Ok(Offer::Sure(reading?.spanning(1)));
    }
    if let Some(reading) = iss::text(context, first) {
        return reading.map(Offer::Sure);
    }
    if one_line(first, &context.request).is_some() {
        return Ok(Offer::Lines);
    }
    let reading = rules::start(context, first).or_else(|| marks::grid(context, first));
    let expected = match (reading, context.request.options.format) {
        (Some(reading), _) => return reading.map(Offer::Sure),
        (_, Some(Format::Iss)) => {
            "Interactive Sudoku Solver's text, which starts with a dot, or a link that holds it"
        }
        (_, Some(Format::Marks)) => "a symbol for each value of each cell, or a grid of candidates",
        (_, Some(Format::Fpuzzles)) if !first.text.contains(['{', '[']) => {
            "f-puzzles JSON, or a link that holds it"
        }
        _ => return Ok(Offer::No),
    };
    if first.kind() == Kind::Cells {
        Err(first.start().error(Cause::Expected(expected)))
    } else {
        Ok(Offer::No)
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
