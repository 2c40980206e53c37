//! Spreadsheet exports and pastes: delimited fields, where an empty one is a blank.
//!
//! Empty rows and columns may be margins or part of the grid. They are dropped only where one
//! square alone can be meant.

use std::ops::Range;

use super::entry::{Entry, Glyph, not_a_cell};
use super::error::ReadError;
use super::kind::{self, PENCIL_MARKS};
use super::lines::{Line, Lines};
use super::row::Columns;
use super::{Draft, Found, wrong_width};
use crate::format::Format;
use crate::grid::{MAX_SIDE, Shape};

const DELIMITERS: [char; 3] = [';', ',', '\t'];

/// The delimiter, if the line is a row of single cells rather than indented or grouped text.
pub(super) fn delimiter_of(line: &Line) -> Option<char> {
    let content = line.content();
    let is_tabbed = || {
        fields(line, '\t').all(|field| !field.contains(' '))
            && !fields(line, '\t').any(|field| field.len() > 2 && Glyph::of_word(field).is_none())
    };
    let delimiter = DELIMITERS
        .into_iter()
        .find(|&delimiter| content.contains(delimiter) && (delimiter != '\t' || is_tabbed()));
    delimiter.or((content.trim() == "\"\"").then_some(','))
}

/// A cell never holds a delimiter, so quotes need only be peeled off.
pub(super) fn fields(line: &Line, delimiter: char) -> impl Iterator<Item = &str> {
    line.content().split(delimiter).map(|field| field.trim_matches([' ', '\t', '"', '\'']))
}

pub(super) fn entries(line: &Line, delimiter: char) -> Result<Vec<Entry>, ReadError> {
    let mut columns = Columns::new(line);
    let entry = |field: &str| {
        let place = columns.place_of(field);
        let glyph = Glyph::of_word(field).ok_or_else(|| place.error(not_a_cell(field)))?;
        Ok(Entry { glyph, place })
    };
    fields(line, delimiter).map(entry).collect()
}

pub(super) fn is_empty_row(line: &Line) -> bool {
    delimiter_of(line).is_some_and(|delimiter| fields(line, delimiter).all(str::is_empty))
}

/// Reads the grid that starts at the next line, without taking any.
pub(super) fn read(
    lines: &mut Lines<'_>,
    first: &Line,
    delimiter: char,
    stated: Option<Shape>,
) -> Result<Found, ReadError> {
    if kind::is_pencil_row(first) {
        return Err(first.start().error(PENCIL_MARKS));
    }
    let table = Table::gather(lines, delimiter, stated)?;
    let (rows, columns) = table.filled_area();
    let side = match stated {
        Some(shape) => shape.side(),
        None => table.side(&rows, &columns).map_err(|cause| first.start().error(cause))?,
    };
    if table.width < side || columns.len() > side {
        return Err(wrong_width(&table.rows[0].entries, side, first.end()));
    }
    if table.rows.len() < side {
        let last = table
            .rows
            .last()
            .and_then(|row| lines.peek(row.ahead))
            .map_or(first.end(), |line| line.end());
        return Err(last
            .error(format!("the grid is cut off after {} of its {side} rows", table.rows.len())));
    }
    let unclear = || {
        first.start().error(
            "the empty rows or columns around this grid could be margins or blanks: \
             remove the margins",
        )
    };
    let rows = rows.start..rows.end.min(rows.start + side);
    let top = window_start(&rows, side, table.rows.len()).ok_or_else(unclear)?;
    // Delimiters at the end of each row are common, and a margin on the left is not.
    let left = if columns.start == 0 {
        0
    } else {
        window_start(&columns, side, table.width).ok_or_else(unclear)?
    };

    let chosen = &table.rows[top..top + side];
    let entries: Vec<Entry> =
        chosen.iter().flat_map(|row| &row.entries[left..left + side]).copied().collect();
    let shape = stated
        .map_or_else(|| Shape::squarest(side), Ok)
        .map_err(|error| first.start().error(error.to_string()))?;
    let draft = Draft { delimiter: delimiter as u8, ..Draft::new(entries, shape, Format::Csv) };
    Ok((draft, chosen[side - 1].ahead + 1))
}

/// Where the only stretch of `side` that covers what is `filled` starts, within `available`.
fn window_start(filled: &Range<usize>, side: usize, available: usize) -> Option<usize> {
    let (earliest, latest) = (filled.end.saturating_sub(side), filled.start.min(available - side));
    (filled.is_empty() || earliest == latest).then_some(earliest)
}

struct TableRow {
    ahead: usize,
    entries: Vec<Entry>,
}

impl TableRow {
    fn filled(&self) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.entries.len()).filter(|&column| self.entries[column].glyph != Glyph::Absent)
    }
}

/// Rows of equal width.
struct Table {
    rows: Vec<TableRow>,
    width: usize,
}

impl Table {
    /// Collects leading empty rows, and then as many as a grid can have.
    fn gather(
        lines: &mut Lines<'_>,
        delimiter: char,
        stated: Option<Shape>,
    ) -> Result<Self, ReadError> {
        let mut table = Self { rows: Vec::new(), width: 0 };
        let mut ahead: usize = 0;
        while let Some(line) = lines.peek(ahead) {
            let (rows, columns) = table.filled_area();
            let enough = stated.map_or(table.width, Shape::side).max(1);
            // Short of that, an empty line is only a gap between bands, or double spacing.
            let may_end =
                table.rows.len() >= enough || (rows.len() == columns.len() && rows.len() >= 4);
            if kind::is_title(&line)
                || (line.is_empty() && may_end)
                || table.rows.len() > 4 * MAX_SIDE
            {
                break;
            }
            ahead += 1;
            if line.is_empty() {
                continue;
            }
            let entries = entries(&line, delimiter)?;
            if table.rows.is_empty() {
                table.width = entries.len();
            } else if entries.len() != table.width {
                return Err(wrong_width(&entries, table.width, line.end()));
            }
            table.rows.push(TableRow { ahead: ahead - 1, entries });
            let (rows, columns) = table.filled_area();
            let side = stated.map_or(table.width, Shape::side);
            if !rows.is_empty()
                && (table.rows.len() - rows.start == side || table.is_written_out(&rows, &columns))
            {
                break;
            }
        }
        Ok(table)
    }

    /// The rows and columns from the first to the last that hold anything.
    fn filled_area(&self) -> (Range<usize>, Range<usize>) {
        let span = |first: Option<usize>, last: Option<usize>| {
            first.zip(last).map_or(0..0, |(first, last)| first..last + 1)
        };
        let is_filled = |row: &TableRow| row.filled().next().is_some();
        let rows =
            span(self.rows.iter().position(is_filled), self.rows.iter().rposition(is_filled));
        let left = self.rows.iter().filter_map(|row| row.filled().next()).min();
        (rows, span(left, self.rows.iter().filter_map(|row| row.filled().next_back()).max()))
    }

    /// Whether the filled area is a square that spells its blanks out, so that all else is margin.
    fn is_written_out(&self, rows: &Range<usize>, columns: &Range<usize>) -> bool {
        let area = || self.rows[rows.clone()].iter().flat_map(|row| &row.entries[columns.clone()]);
        rows.len() == columns.len()
            && area().all(|entry| entry.glyph != Glyph::Absent)
            && area().any(|entry| entry.glyph.looks_blank())
    }

    fn side(&self, rows: &Range<usize>, columns: &Range<usize>) -> Result<usize, String> {
        let entries = self.rows.iter().flat_map(|row| &row.entries);
        let highest = entries.map(|entry| entry.glyph.least_side()).max().unwrap_or(0);
        let inner = rows.len().max(columns.len());
        let is_inner_a_grid =
            matches!(inner, 4 | 6 | 9 | 12 | 16 | 25) && highest == inner && inner < self.width;
        if self.is_written_out(rows, columns) || (is_inner_a_grid && self.rows.len() < self.width) {
            Ok(inner)
        } else if is_inner_a_grid && inner >= 9 {
            Err(format!(
                "this could be a {inner}x{inner} grid with margins, or {0}x{0}: state the shape with --blocks",
                self.width
            ))
        } else if self.width > MAX_SIDE {
            Err(format!("a row has at most {MAX_SIDE} cells, and this has {}", self.width))
        } else {
            Ok(self.width)
        }
    }
}
