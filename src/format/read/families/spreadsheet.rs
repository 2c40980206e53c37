//! Spreadsheet exports and pastes: delimited fields, where an empty one is a blank.
//!
//! Empty rows and columns may be margins or part of the grid. They are dropped only where one
//! square alone can be meant, and with a note unless the grid spells its own blanks out.

use std::ops::Range;

use itertools::Itertools;

use super::cut::{Cut, Row, delimiter_of, fields, odd_one_out, wrong_width};
use super::{Context, Offer, label};
use crate::format::Format;
use crate::format::read::cause::Cause;
use crate::format::read::error::ReadError;
use crate::format::read::glyph::{Entry, Glyph};
use crate::format::read::note::Doubt;
use crate::format::read::record::{Reading, Request};
use crate::format::read::text::{Kind, Line, Lines, is_pencil_row};
use crate::grid::{MAX_SIDE, Shape};

/// How many empty rows are looked at together. No grid starts with more than half of them.
const EMPTY_ROWS_AT_ONCE: usize = 2 * (MAX_SIDE + 1);

pub(super) fn offer<'a>(context: &mut Context<'a>, first: &Line) -> Result<Offer<'a>, ReadError> {
    let format = context.request.options.format;
    let delimiter = delimiter_of(first)
        .or((format == Some(Format::Csv) && first.kind() == Kind::Cells).then_some(','));
    let Some(delimiter) = delimiter.filter(|_| {
        first.kind() != Kind::Prose && !matches!(format, Some(Format::Array | Format::Svg))
    }) else {
        return Ok(Offer::No);
    };
    if is_empty_row(first)
        && let margin @ 1.. = margin_from(first, delimiter, context)
    {
        return Ok(Offer::Skip(margin));
    }
    if is_pencil_row(first.content()) {
        return Err(first.start().error(Cause::PencilMarks));
    }
    Area::gather(&mut context.lines, delimiter, context.request.options.shape)?
        .read(first, &context.request)
        .map(Offer::Sure)
}

fn is_empty_row(line: &Line) -> bool {
    delimiter_of(line).is_some_and(|delimiter| fields(line, delimiter).all(str::is_empty))
}

/// Empty rows are a grid's own if they lead to a filled one, or stand alone as a whole grid.
fn margin_from(first: &Line, delimiter: char, context: &mut Context<'_>) -> usize {
    let run = context.lines.from(0).take(EMPTY_ROWS_AT_ONCE).take_while(is_empty_row).count();
    let width = fields(first, delimiter).count();
    let follows_a_record = context.record_end.is_some_and(|end| first.number == end + 1);
    let is_row = |line: Line| delimiter_of(&line) == Some(delimiter) && line.kind() != Kind::Prose;
    let margin = match run {
        EMPTY_ROWS_AT_ONCE => run / 2,
        _ if width > 2 * MAX_SIDE => return run,
        _ if context.lines.peek(run).is_some_and(is_row) || (run == width && !follows_a_record) => {
            0
        }
        _ => run,
    };
    // A stray tab is no row. Whole rows may have been the grid's own, or a damaged empty grid.
    if margin > 0 && width >= label::LEAST_SIDE && (follows_a_record || run + 1 >= width) {
        context.notes.add(first.number, Doubt::EmptyRows);
    }
    margin
}

struct SheetRow {
    /// How far ahead it lies.
    ahead: usize,
    line: Line,
    entries: Vec<Entry>,
}

impl SheetRow {
    fn filled(&self) -> impl DoubleEndedIterator<Item = usize> {
        self.entries.iter().positions(|entry| entry.glyph != Glyph::Absent)
    }
}

/// Rows of equal width that hold a grid, and perhaps margins.
struct Area {
    rows: Vec<SheetRow>,
    width: usize,
    delimiter: char,
}

impl Area {
    /// Collects leading empty rows, and then as many as a grid can have.
    fn gather(
        lines: &mut Lines<'_>,
        delimiter: char,
        stated: Option<Shape>,
    ) -> Result<Self, ReadError> {
        let mut area = Self { rows: Vec::new(), width: 0, delimiter };
        let mut has_gaps = false;
        for ahead in 0..8 * MAX_SIDE {
            let Some(line) = lines.peek(ahead).filter(|line| line.kind() != Kind::Prose) else {
                break;
            };
            if line.is_empty() {
                // Short of a whole grid, an empty line is a gap between bands, or double spacing.
                let (rows, columns) = area.filled();
                let is_square =
                    !has_gaps && rows.len() == columns.len() && rows.len() >= label::LEAST_SIDE;
                if area.rows.len() >= stated.map_or(area.width, Shape::side) || is_square {
                    break;
                }
                has_gaps = true;
                continue;
            }
            let entries = Row::cut(&line, Cut::Fields(delimiter))?.entries;
            if ahead == 0 {
                area.width = entries.len();
            } else if entries.len() != area.width {
                return Err(area.odd_row(lines, ahead));
            }
            area.rows.push(SheetRow { ahead, line, entries });
            let (rows, columns) = area.filled();
            let side = stated.map_or(area.width, Shape::side);
            if !rows.is_empty()
                && (area.rows.len() - rows.start == side || area.is_written_out(&rows, &columns))
            {
                break;
            }
        }
        Ok(area)
    }

    /// The first row sets the width, so if that is the odd one, the second would get the blame.
    fn odd_row(&self, lines: &mut Lines<'_>, ahead: usize) -> ReadError {
        let near: Vec<Line> = lines
            .from(0)
            .take(ahead + 4)
            .enumerate()
            .take_while(|(at, line)| *at <= ahead || line.kind() == Kind::Cells)
            .map(|(_, line)| line)
            .filter(|line| !line.is_empty())
            .collect();
        let widths: Vec<usize> =
            near.iter().map(|line| fields(line, self.delimiter).count()).collect();
        let (odd, usual) = odd_one_out(&widths).expect("two of the widths differ");
        Row::cut(&near[odd], Cut::Fields(self.delimiter))
            .map_or_else(|error| error, |row| wrong_width(&row.entries, usual, near[odd].end()))
    }

    fn read(&self, first: &Line, request: &Request) -> Result<Reading, ReadError> {
        let (rows, columns) = self.filled();
        let stated = request.options.shape;
        let side = stated.map_or_else(|| self.side(&rows, &columns), |shape| Ok(shape.side()));
        let side = side.map_err(|cause| first.start().error(cause))?;
        if self.width < side || columns.len() > side {
            return Err(wrong_width(&self.rows[0].entries, side, first.end()));
        }
        if self.rows.len() < side {
            let cause = match self.rows.len() {
                1 if side.isqrt().pow(2) == side => Cause::LoneRow(side),
                rows => Cause::CutOff { rows, side },
            };
            return Err(self.rows[self.rows.len() - 1].line.end().error(cause));
        }
        let unclear = || first.start().error(Cause::Margins);
        let top =
            window_start(&(rows.start..rows.end.min(rows.start + side)), side, self.rows.len())
                .ok_or_else(unclear)?;
        // Delimiters at the end of each row are common, and a margin on the left is not.
        let left = if columns.start == 0 {
            0
        } else {
            window_start(&columns, side, self.width).ok_or_else(unclear)?
        };

        let chosen = &self.rows[top..top + side];
        let entries: Vec<Entry> =
            chosen.iter().flat_map(|row| &row.entries[left..left + side]).copied().collect();
        let mut reading = Reading::of(&entries, stated, Format::Csv, request)?;
        reading.record.style.delimiter = self.delimiter as u8;
        if (top > 0 || side < self.width) && !self.is_written_out(&rows, &columns) {
            reading.doubts.push(Doubt::Margins(side));
        }
        reading.doubts.extend(label::doubt(&entries, &reading).filter(|_| stated.is_none()));
        Ok(reading.spanning(chosen[side - 1].ahead + 1))
    }

    /// The rows and columns from the first to the last that hold anything.
    fn filled(&self) -> (Range<usize>, Range<usize>) {
        let span = |first: Option<usize>, last: Option<usize>| {
            first.zip(last).map_or(0..0, |(first, last)| first..last + 1)
        };
        let is_filled = |row: &SheetRow| row.filled().next().is_some();
        let rows =
            span(self.rows.iter().position(is_filled), self.rows.iter().rposition(is_filled));
        let left = self.rows.iter().filter_map(|row| row.filled().next()).min();
        (rows, span(left, self.rows.iter().filter_map(|row| row.filled().next_back()).max()))
    }

    /// Whether the filled part is a square that spells its blanks out, so that all else is margin.
    fn is_written_out(&self, rows: &Range<usize>, columns: &Range<usize>) -> bool {
        let part = || self.rows[rows.clone()].iter().flat_map(|row| &row.entries[columns.clone()]);
        rows.len() == columns.len()
            && rows.len() >= label::LEAST_SIDE.min(self.width - 1)
            && part().all(|entry| entry.glyph != Glyph::Absent)
            && part().any(|entry| entry.glyph.looks_blank())
    }

    fn side(&self, rows: &Range<usize>, columns: &Range<usize>) -> Result<usize, Cause> {
        let entries = self.rows.iter().flat_map(|row| &row.entries);
        let highest = entries.map(|entry| entry.glyph.least_side()).max().unwrap_or(0);
        let is_usual = |side: usize| matches!(side, 4 | 6 | 9 | 12 | 16 | 25) && side < self.width;
        let (inner, height) = (rows.len().max(columns.len()), self.rows.len());
        match is_usual(inner) && highest == inner {
            _ if self.is_written_out(rows, columns) => Ok(inner),
            true if height < self.width => Ok(inner),
            true if inner >= 9 => Err(Cause::MarginsOrBlanks(inner, self.width)),
            // Each row ends with a delimiter.
            _ if is_usual(height)
                && height + 1 == self.width
                && columns.end <= height
                && highest <= height =>
            {
                Ok(height)
            }
            _ if self.width > MAX_SIDE => Err(Cause::NoSuchSide(self.width)),
            _ => Ok(self.width),
        }
    }
}

/// Where the only stretch of `side` that covers what is `filled` starts, within `available`.
fn window_start(filled: &Range<usize>, side: usize, available: usize) -> Option<usize> {
    let (earliest, latest) = (filled.end.saturating_sub(side), filled.start.min(available - side));
    (filled.is_empty() || earliest == latest).then_some(earliest)
}
