//! From lines to a matrix: which lines are rows, and which are the borders between them.

use itertools::Itertools;

use super::cut::{Cut, sole_sign};
use super::margins;
use super::matrix::{Matrix, Row};
use crate::format::Format;
use crate::format::read::cause::Cause;
use crate::format::read::error::ReadError;
use crate::format::read::families::label::row_label;
use crate::format::read::glyph::Glyph;
use crate::format::read::record::Request;
use crate::format::read::text::{Border, Kind, Line, Lines, is_pencil_row};
use crate::grid::{MAX_SIDE, Shape};

/// After a row of the wrong width, so many more are cut, to tell which width is the wrong one.
const ROWS_COMPARED: usize = 4;
/// Room for the largest grid, double spaced and with its margins.
const LINES_OF_A_SHEET: usize = 8 * MAX_SIDE;

/// What is known of a grid before its rows are read.
#[derive(Clone, Copy, Default)]
pub struct Plan {
    /// How many lines lie before it.
    pub start: usize,
    pub shape: Option<Shape>,
    pub side: Option<usize>,
    pub format: Option<Format>,
    /// The delimiter between its cells.
    pub delimiter: Option<char>,
    pub has_row_labels: bool,
    pub margins: Margins,
}

/// Where a spreadsheet may have empty fields that are no cells.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Margins {
    #[default]
    None,
    Right,
    Around,
}

impl Plan {
    pub fn from_flags(request: &Request) -> Self {
        let (shape, format) = (request.options.shape, request.options.format);
        Self { shape, side: shape.map(Shape::side), format, ..Self::default() }
    }

    /// The grid below a header that takes `start` lines and states the shape.
    pub fn below(start: usize, shape: Shape, format: Option<Format>) -> Self {
        Self { start, shape: Some(shape), side: Some(shape.side()), format, ..Self::default() }
    }

    /// The part of a line that holds cells.
    pub(super) fn cells_in(self, line: &Line) -> &str {
        let Some(label) = self.has_row_labels.then(|| row_label(line)).flatten() else {
            return line.content();
        };
        let rest = &line.content()[line.offset_of(label) + label.len()..];
        rest.strip_prefix([',', ';', '\t']).unwrap_or(rest)
    }
}

pub(super) fn is_gap(line: &Line) -> bool {
    line.content().trim().is_empty()
}

/// One way to cut the lines of a grid.
pub(super) struct Gathering<'a> {
    pub plan: Plan,
    pub cut: Cut<'a>,
    /// How many cells a row should have, its margins included.
    pub width: usize,
}

impl Gathering<'_> {
    /// Adds rows until there are `height`, or the text stops being rows. A line is looked at only if
    /// the grid needs it, so that a pipe gets its answer.
    pub fn fill(
        &self,
        matrix: &mut Matrix,
        height: usize,
        lines: &mut Lines<'_>,
    ) -> Result<(), ReadError> {
        let (is_sheet, mut above) = (self.plan.margins == Margins::Around, Border::None);
        let is_full = |matrix: &Matrix| match is_sheet {
            true => margins::encloses_a_grid(matrix, height),
            false => matrix.rows.len() == height,
        };
        let most = if is_sheet { LINES_OF_A_SHEET } else { usize::MAX };
        for ahead in (self.plan.start..).take(most) {
            let Some(line) = (!is_full(matrix)).then(|| lines.peek(ahead)).flatten() else { break };
            matrix.broken_off = Some(line.end());
            match line.kind() {
                Kind::Empty | Kind::Comment
                    if is_sheet && margins::ends_at_a_gap(matrix, height) =>
                {
                    break;
                }
                Kind::Comment => {}
                Kind::Empty => above = above.max(Border::Space),
                Kind::Cells if is_gap(&line) && !matches!(self.cut, Cut::Fields(_)) => {
                    above = above.max(Border::Space)
                }
                // A second divider opens the next frame, whose rows could make up for missing ones.
                Kind::Divider(_)
                    if above >= Border::Light
                        && !matrix.rows.is_empty()
                        && matches!(self.cut, Cut::Pitched { .. }) =>
                {
                    break;
                }
                Kind::Divider(strength) if !self.is_row_of_blanks(&line, height, lines) => {
                    above = above.max(strength)
                }
                kind => match self.row(&line) {
                    Ok(row) if row.width() == self.width => {
                        self.check_bars(&row, matrix).map_err(|cause| line.start().error(cause))?;
                        matrix.rows.push(Row { above: std::mem::take(&mut above), ..row });
                    }
                    _ if kind == Kind::Prose && !matrix.rows.is_empty() => {
                        matrix.broken_off = Some(line.start());
                        break;
                    }
                    _ if is_pencil_row(line.content()) => {
                        return Err(line.start().error(Cause::PencilMarks));
                    }
                    odd => {
                        let below = lines.from(ahead + 1).take(ROWS_COMPARED);
                        let below = below.filter(|line| line.kind() == Kind::Cells);
                        matrix.rows.push(odd?);
                        matrix.rows.extend(below.map_while(|line| self.row(&line).ok()));
                        break;
                    }
                },
            }
        }
        Ok(())
    }

    fn row(&self, line: &Line) -> Result<Row, ReadError> {
        self.cut.part(line, self.plan.cells_in(line))
    }

    fn check_bars(&self, row: &Row, above: &Matrix) -> Result<(), Cause> {
        if above.rows.first().is_some_and(|first| !first.bars().eq(row.bars())) {
            return Err(Cause::MovedBars);
        }
        // Where spaces are blanks, nothing else is, and the bars are evenly spread.
        let edges = [0].into_iter().chain(row.bars()).chain([row.width()]);
        let is_even = edges.tuple_windows().map(|(left, right)| right - left).all_equal();
        let has_signs = row.glyphs().any(|glyph| matches!(glyph, Glyph::Blank(_)));
        let is_misaligned = matches!(self.cut, Cut::Pitched { .. }) && (has_signs || !is_even);
        if is_misaligned { Err(Cause::Misaligned) } else { Ok(()) }
    }

    /// A line of dashes is a row if it has a row's width and no row of the grid says otherwise.
    fn is_row_of_blanks(&self, line: &Line, height: usize, lines: &mut Lines<'_>) -> bool {
        let is_wide_enough = || self.cut.row(line).is_ok_and(|row| row.width() == self.width);
        let Some(sign) = sole_sign(line).filter(|_| is_wide_enough()) else { return false };
        let near = lines.from(self.plan.start).take(height);
        let rows = near.filter(|line| line.kind() == Kind::Cells).flat_map(|line| self.row(&line));
        let glyphs = rows.flat_map(|row| row.entries).map(|entry| entry.glyph).collect_vec();
        glyphs.is_empty() || glyphs.contains(&Glyph::Blank(sign))
    }
}
