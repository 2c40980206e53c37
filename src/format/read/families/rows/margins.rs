//! The margins of spreadsheet exports and pastes, in which an empty field is also a blank.
//!
//! Empty rows and columns are dropped only where one square alone can be meant, and with a note
//! unless the grid spells its own blanks out.

use std::ops::Range;

use itertools::Itertools;

use super::cut::{delimiter_of, fields, is_empty_row};
use super::matrix::{Matrix, Row};
use crate::format::read::cause::Cause;
use crate::format::read::families::Context;
use crate::format::read::families::label::LEAST_SIDE;
use crate::format::read::glyph::Glyph;
use crate::format::read::note::Doubt;
use crate::format::read::text::{Border, Kind, Line};
use crate::grid::MAX_SIDE;

/// How many empty rows are looked at together. No grid starts with more than half of them.
const EMPTY_ROWS_AT_ONCE: usize = 2 * (MAX_SIDE + 1);

/// How many rows from `first` on are a margin. Empty rows are a grid's own if they lead to a filled
/// one, or stand alone as a whole grid.
pub(super) fn rows_from(first: &Line, delimiter: char, context: &mut Context<'_>) -> usize {
    let run = context.lines.from(0).take(EMPTY_ROWS_AT_ONCE).take_while(is_empty_row).count();
    let width = fields(first.content(), delimiter).count();
    let follows_a_record = context.record_end.is_some_and(|end| first.number == end + 1);
    let is_row =
        |line: Line| delimiter_of(line.content()) == Some(delimiter) && line.kind() != Kind::Prose;
    let margin = match run {
        EMPTY_ROWS_AT_ONCE => run / 2,
        _ if run == 0 || width > 2 * MAX_SIDE => return run,
        _ if run == width && !follows_a_record => 0,
        _ if context.lines.peek(run).is_some_and(is_row) => 0,
        _ => run,
    };
    // A stray tab is no row. Whole rows may have been the grid's own, or a damaged empty grid.
    if margin > 0 && width >= LEAST_SIDE && (follows_a_record || run + 1 >= width) {
        context.notes.add(first.number, Doubt::EmptyRows);
    }
    margin
}

/// The rows and the columns from the first to the last that hold anything.
struct Filled {
    rows: Range<usize>,
    columns: Range<usize>,
    /// Whether they are a square that spells its blanks out, so that all else is margin.
    is_written_out: bool,
}

impl Filled {
    fn of(matrix: &Matrix) -> Self {
        let is_filled = |glyph: Glyph| glyph != Glyph::Absent;
        let ends = |row: &Row| {
            Some([row.glyphs().position(is_filled)?, row.glyphs().rposition(is_filled)?])
        };
        let rows = span(matrix.rows.iter().positions(|row| ends(row).is_some()));
        let columns = span(matrix.rows.iter().filter_map(ends).flatten());
        let part = || {
            matrix.rows[rows.clone()]
                .iter()
                .flat_map(|row| row.entries.get(columns.clone()))
                .flatten()
        };
        let is_written_out = rows.len() == columns.len()
            && rows.len() + 1 >= (LEAST_SIDE + 1).min(matrix.width())
            && part().all(|entry| is_filled(entry.glyph))
            && part().any(|entry| entry.glyph.looks_blank());
        Self { rows, columns, is_written_out }
    }

    fn side(&self, matrix: &Matrix) -> Result<usize, Cause> {
        let (width, height) = (matrix.width(), matrix.rows.len());
        let highest = matrix.glyphs().map(Glyph::least_side).max().unwrap_or(0);
        let is_usual = |side: usize| matches!(side, 4 | 6 | 9 | 12 | 16 | 25) && side < width;
        let inner = self.rows.len().max(self.columns.len());
        let ends_with_a_delimiter =
            is_usual(height) && height + 1 == width && self.columns.end.max(highest) <= height;
        match is_usual(inner) && highest == inner {
            _ if self.is_written_out => Ok(inner),
            true if height < width => Ok(inner),
            true if inner >= 9 => Err(Cause::MarginsOrBlanks(inner, width)),
            _ => Ok(if ends_with_a_delimiter { height } else { width }),
        }
    }
}

fn span(indices: impl Iterator<Item = usize>) -> Range<usize> {
    indices.minmax().into_option().map_or(0..0, |(first, last)| first..last + 1)
}

/// Whether no further row could belong to a grid that has at most `height`.
pub(super) fn encloses_a_grid(matrix: &Matrix, height: usize) -> bool {
    let Filled { rows, is_written_out, .. } = Filled::of(matrix);
    !rows.is_empty() && (matrix.rows.len() - rows.start == height || is_written_out)
}

/// Short of a whole grid, an empty line is a gap between bands, or double spacing.
pub(super) fn ends_at_a_gap(matrix: &Matrix, height: usize) -> bool {
    let Filled { rows, columns, .. } = Filled::of(matrix);
    let has_gaps = matrix.rows.iter().any(|row| row.above != Border::None);
    matrix.rows.len() >= height
        || (!has_gaps && rows.len() == columns.len() && rows.len() >= LEAST_SIDE)
}

/// Takes the margins off rows of one width, and gives the grid's side. If no grid fits among them,
/// they stay as they are, for the check of the square to refuse.
pub(super) fn peel(
    matrix: &mut Matrix,
    stated: Option<usize>,
) -> Result<(usize, Option<Doubt>), Cause> {
    let (filled, width) = (Filled::of(matrix), matrix.width());
    let side = stated.map_or_else(|| filled.side(matrix), Ok)?;
    let Filled { rows, columns, is_written_out } = filled;
    if width < side || columns.len() > side {
        return Ok((side, None));
    }
    // Delimiters at the end of each row are common, and a margin on the left is not.
    let left = if columns.start == 0 { Some(0) } else { window_start(&columns, side, width) };
    let corner = match matrix.rows.len() {
        height if height < side => Some((0, left.unwrap_or(0))),
        height => {
            window_start(&(rows.start..rows.end.min(rows.start + side)), side, height).zip(left)
        }
    };
    let (top, left) = corner.ok_or(Cause::Margins)?;
    matrix.rows = matrix.rows.drain(top..).take(side).collect();
    matrix.rows.iter_mut().for_each(|row| row.entries = row.entries[left..left + side].into());
    Ok((side, ((top > 0 || side < width) && !is_written_out).then_some(Doubt::Margins(side))))
}

/// Takes off the empty fields with which a spreadsheet may end each row.
pub(super) fn peel_right(matrix: &mut Matrix, side: usize) {
    let is_even = matrix.rows.iter().map(Row::width).all_equal();
    if is_even && Filled::of(matrix).columns.end <= side {
        matrix.rows.iter_mut().for_each(|row| row.entries.truncate(side));
    }
}

/// Where the only stretch of `side` that covers what is `filled` starts, within `available`.
fn window_start(filled: &Range<usize>, side: usize, available: usize) -> Option<usize> {
    let (earliest, latest) = (filled.end.saturating_sub(side), filled.start.min(available - side));
    (filled.is_empty() || earliest == latest).then_some(earliest)
}
