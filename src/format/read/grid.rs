//! Grids of rows: bare, spaced or framed, with or without the `R C` header.
//!
//! Each way of cutting the first row suggests a side N. The first that is borne out by N rows is
//! the reading; if none is, the error is that of the one that got furthest.

use super::entry::{Entry, Glyph};
use super::error::{Place, ReadError};
use super::kind::{self, PENCIL_MARKS};
use super::lines::{Line, Lines};
use super::one_line::is_square;
use super::row::{Border, Cut, Row, is_bar, period};
use super::{Draft, Found, wrong_width};
use crate::format::Format;
use crate::grid::{MAX_SIDE, Shape};

/// What shows that a row's long words are numbers, and not groups of cells.
const SIGNS_OF_NUMBERS: [&str; 2] = ["-1", ".0"];

/// Reads the grid that starts `ahead` lines on, without taking any. `shape` is what a flag or a
/// header has stated.
pub(super) fn read(
    lines: &mut Lines<'_>,
    ahead: usize,
    shape: Option<Shape>,
) -> Result<Found, ReadError> {
    let ahead = after_markdown_header(lines, ahead).unwrap_or(ahead);
    let Some(first) = first_row(lines, ahead) else {
        return Err(lines.end().error("the input ends before the grid's first row"));
    };
    if kind::is_pencil_row(&first) {
        return Err(first.start().error(PENCIL_MARKS));
    }
    let is_framed = first.content().contains(is_bar);
    let mut furthest: Option<((usize, bool), ReadError)> = None;
    for cut in Cut::ALL.into_iter().filter(|cut| is_framed || !cut.needs_bars()) {
        let mut attempt = Attempt { cut, rows: Vec::new(), rules: Vec::new() };
        let outcome =
            attempt.side_of(&first, shape).and_then(|side| attempt.gather(lines, ahead, side));
        match outcome {
            Ok(end) => return Ok((attempt.into_draft(&first, shape)?, end)),
            Err(error) => {
                let progress = (attempt.rows.len(), cut == likeliest_cut(&first));
                if furthest.as_ref().is_none_or(|(best, _)| progress > *best) {
                    furthest = Some((progress, error));
                }
            }
        }
    }
    Err(furthest.expect("some cuts need no bars").1)
}

/// Whether the next line, which looks like a rule, is the first row of a grid.
pub(super) fn starts_with_blank_row(lines: &mut Lines<'_>, shape: Option<Shape>) -> bool {
    let number = lines.peek(0).map(|line| line.number);
    read(lines, 0, shape).is_ok_and(|(draft, _)| Some(draft.entries[0].place.line) == number)
}

/// The first line that is surely a row; failing that, the first of some rules that may be rows.
fn first_row(lines: &mut Lines<'_>, ahead: usize) -> Option<Line> {
    let window = (ahead..ahead + 3 * MAX_SIDE).map_while(|at| lines.peek(at));
    let mut filled = window.filter(|line| !line.is_empty());
    let first = filled.next()?;
    let is_row = |line: &Line| kind::rule_strength(line).is_none();
    if is_row(&first) {
        return Some(first);
    }
    Some(filled.find(is_row).filter(|line| !kind::is_title(line)).unwrap_or(first))
}

/// A Markdown table's first row is its header if a whole grid follows the rule below it.
fn after_markdown_header(lines: &mut Lines<'_>, ahead: usize) -> Option<usize> {
    let is_table_row = |line: &Line| {
        line.content().trim_start().starts_with('|') && kind::rule_strength(line).is_none()
    };
    let header = lines.peek(ahead).filter(is_table_row)?;
    let rule = lines.peek(ahead + 1).filter(|line| line.content().contains('|'))?;
    kind::rule_strength(&rule)?;
    let columns = header.content().matches('|').count() - 1;
    let body = (ahead + 2..)
        .map_while(|at| lines.peek(at).filter(is_table_row))
        .take(columns.min(MAX_SIDE));
    (body.count() == columns).then_some(ahead + 2)
}

/// The cut whose complaint about a first row is likeliest to be the right one.
fn likeliest_cut(first: &Line) -> Cut {
    let words = first.content().split_whitespace().filter(|word| !word.chars().all(is_bar));
    let (count, length) =
        words.fold((0, 0), |(count, length), word| (count + 1, length + word.len()));
    if length < 2 * count { Cut::Words } else { Cut::Characters }
}

struct Attempt {
    cut: Cut,
    rows: Vec<Row>,
    /// The border above each row.
    rules: Vec<Border>,
}

impl Attempt {
    fn side_of(&self, first: &Line, shape: Option<Shape>) -> Result<usize, ReadError> {
        let row = Row::cut(first, self.cut)?;
        let side = shape.map_or(row.width(), Shape::side);
        if !(1..=MAX_SIDE).contains(&side) {
            return Err(first
                .start()
                .error(format!("a row has from 1 to {MAX_SIDE} cells, and this has {side}")));
        }
        // `12 34` is two groups, and `| 5     |   7   |     1 |` is no row of three.
        let is_too_narrow = match self.cut {
            Cut::Words | Cut::Slots => row.least_side() > side && side < 4,
            _ => false,
        };
        let is_grouped = self.cut == Cut::Words
            && side <= 9
            && likeliest_cut(first) == Cut::Characters
            && Row::cut(first, Cut::Characters).is_ok()
            && !SIGNS_OF_NUMBERS.iter().any(|sign| first.content().contains(sign));
        if shape.is_none() && (is_too_narrow || is_grouped) {
            return Err(first
                .start()
                .error(format!("these symbols are too high for a row of {side} cells")));
        }
        Ok(side)
    }

    /// Collects N rows, and returns how far ahead they end.
    fn gather(
        &mut self,
        lines: &mut Lines<'_>,
        mut ahead: usize,
        side: usize,
    ) -> Result<usize, ReadError> {
        let start = ahead;
        let mut rule = Border::None;
        while self.rows.len() < side {
            let cut_off = |place: Place| {
                let rows = self.rows.len();
                let could_be_one_line = rows == 1 && self.cut == Cut::Characters && is_square(side);
                let hint = if could_be_one_line {
                    "; if this is a whole puzzle, give --from line"
                } else {
                    ""
                };
                place.error(format!("the grid is cut off after {rows} of its {side} rows{hint}"))
            };
            let Some(line) = lines.peek(ahead) else { return Err(cut_off(lines.end())) };
            ahead += 1;
            if line.is_empty() {
                rule = rule.max(if line.text.trim().is_empty() {
                    Border::Space
                } else {
                    Border::None
                });
                continue;
            }
            if let Some(strength) =
                kind::rule_strength(&line).filter(|_| !self.is_blank_row(&line, lines, start, side))
            {
                rule = rule.max(strength);
                continue;
            }
            let row = match Row::cut(&line, self.cut) {
                Ok(row) if row.width() == side => row,
                _ if !self.rows.is_empty() && kind::is_title(&line) => {
                    return Err(cut_off(line.start()));
                }
                _ if kind::is_pencil_row(&line) => return Err(line.start().error(PENCIL_MARKS)),
                Ok(row) => return Err(wrong_width(&row.entries, side, line.end())),
                Err(error) => return Err(error),
            };
            if self.rows.first().is_some_and(|first| !has_same_bars(first, &row)) {
                return Err(line
                    .start()
                    .error("this row's bars are not where the first row has them"));
            }
            self.rows.push(row);
            self.rules.push(std::mem::take(&mut rule));
        }
        Ok(ahead)
    }

    /// A line of dashes is a row if it has a row's width and no row of the grid says otherwise.
    fn is_blank_row(&self, line: &Line, lines: &mut Lines<'_>, start: usize, side: usize) -> bool {
        let Some(sign) = kind::sole_sign(line) else { return false };
        if !Row::cut(line, self.cut).is_ok_and(|row| row.width() == side) {
            return false;
        }
        let window = (start..start + side).map_while(|at| lines.peek(at));
        let rows = window.filter(|line| !line.is_empty() && kind::rule_strength(line).is_none());
        let glyphs: Vec<Glyph> = rows
            .flat_map(|line| Row::cut(&line, self.cut))
            .flat_map(|row| row.entries)
            .map(|entry| entry.glyph)
            .collect();
        glyphs.is_empty() || glyphs.contains(&Glyph::Blank(sign))
    }

    fn into_draft(self, first: &Line, stated: Option<Shape>) -> Result<Draft, ReadError> {
        let is_framed = first.content().contains(is_bar)
            || self.rules[1..].iter().any(|&rule| rule >= Border::Light);
        let format = match self.cut {
            _ if is_framed => Format::Pretty,
            Cut::Words if self.rows.len() > 1 || first.text.ends_with(' ') => Format::Spaced,
            _ => Format::Rows,
        };
        let shape = match stated {
            Some(shape) => shape,
            None => self.drawn_shape().map_err(|cause| first.start().error(cause))?,
        };
        let entries: Vec<Entry> = self.rows.into_iter().flat_map(|row| row.entries).collect();
        Ok(Draft::new(entries, shape, format))
    }

    fn drawn_shape(&self) -> Result<Shape, String> {
        let side = self.rows.len();
        // A border counts only where every row has it: aligned numbers leave wide gaps anywhere.
        let weakest = |column: usize| {
            self.rows.iter().map(|row| row.borders[column]).min().unwrap_or_default()
        };
        let borders: Vec<Border> = (0..side).map(weakest).collect();
        let shape = match (period(&self.rules), period(&borders)) {
            (Some(1), Some(1)) | (None, None) => Shape::squarest(side),
            (Some(rows), Some(columns)) if rows * columns != side => {
                return Err(format!(
                    "the borders draw blocks of {rows}x{columns}, which do not have {side} cells: state the shape with --blocks"
                ));
            }
            (Some(rows), _) => Shape::new(rows, side / rows),
            (None, Some(columns)) => Shape::new(side / columns, columns),
        };
        shape.map_err(|error| error.to_string())
    }
}

fn has_same_bars(first: &Row, row: &Row) -> bool {
    let bars = |row: &Row| {
        row.borders[1..].iter().map(|&border| border >= Border::Light).collect::<Vec<bool>>()
    };
    bars(first) == bars(row)
}
