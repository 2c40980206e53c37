//! Grids with labels on their columns, their rows or both, as R, pandas and books write them.
//!
//! A row or column that counts up may also be a puzzle's own. So it is taken for labels only if
//! exactly one whole grid is left without it.

use std::ops::Range;

use itertools::Itertools;

use super::cut::{Cut, delimiter_of, is_empty_row};
use super::gather::{Gathering, Margins, Plan};
use super::matrix::Matrix;
use crate::format::Format;
use crate::format::read::cause::Cause;
use crate::format::read::error::ReadError;
use crate::format::read::families::label::{LEAST_SIDE, Label, counting, ends_a_label, row_label};
use crate::format::read::families::{Context, Offer};
use crate::format::read::glyph::Glyph;
use crate::format::read::record::{Inferred, Reading, Request};
use crate::format::read::text::{Kind, Line, Lines};
use crate::grid::MAX_SIDE;

pub fn offer<'a>(context: &mut Context<'a>, first: &Line) -> Result<Offer<'a>, ReadError> {
    let Context { lines, request, .. } = context;
    if matches!(first.kind(), Kind::Divider(_))
        || matches!(request.options.format, Some(Format::Array | Format::Svg))
    {
        return Ok(Offer::No);
    }
    let header = ColumnLabels::of(first).filter(|header| header.first.is_first());
    let reading = header.map(|header| under(&header, lines, request)).transpose()?.flatten();
    let Some(reading) = reading.or_else(|| beside_row_labels(lines, request)) else {
        return Ok(Offer::No);
    };
    // Without its labels the text is no whole grid, or none of the stated size.
    let Inferred { column_labels, row_labels, .. } = reading.record.inferred;
    let is_sure = !row_labels
        || (request.options.shape.is_some() && (column_labels || first.text.starts_with('0')));
    Ok(if is_sure { Offer::Sure(reading) } else { Offer::Likely(reading, Cause::LabelsOrGivens) })
}

/// A line of labels, perhaps after a word in the corner.
struct ColumnLabels<'a> {
    line: &'a Line,
    first: Label<'a>,
    /// The bytes of the line that each label takes.
    spans: Vec<Range<usize>>,
    has_corner: bool,
}

impl<'a> ColumnLabels<'a> {
    fn of(line: &'a Line) -> Option<Self> {
        // R's `[,1]` holds a comma, AMPL ends the line with `:=`, and pandas with `\` where it wraps.
        let (content, ends) = (line.content(), ends_a_label(line));
        let is_from_r = content.contains("[,");
        let words = content.split(|sign: char| ends(sign) && !(is_from_r && sign == ','));
        let words = words.filter(|word| !["", ":=", "\\", "\"\""].contains(word));
        let words: Vec<&str> = words.take(MAX_SIDE + 3).collect();
        let (corner, first) = (0..words.len().min(3))
            .take_while(|&corner| corner == 0 || Glyph::of_word(words[0]).is_none())
            .find_map(|corner| Some((corner, counting(&words[corner..])?)))?;
        let has_corner =
            corner > 0 || content[..line.offset_of(words[0])].contains([',', ';', '\t']);
        let span = |word: &&str| line.offset_of(word)..line.offset_of(word) + word.len();
        Some(Self { line, first, spans: words[corner..].iter().map(span).collect(), has_corner })
    }

    fn is_right_of_row_labels(&self, lines: &mut Lines<'_>) -> bool {
        let label_end = |row: Line| row_label(&row).map(|label| row.offset_of(label) + label.len());
        lines.peek(1).and_then(label_end).is_some_and(|end| end <= self.spans[0].start)
    }
}

/// The rows from some line on, for as long as their labels count up.
struct Body {
    /// How far ahead it starts and ends.
    start: usize,
    end: usize,
    rows: usize,
    /// The first row.
    first: Option<Line>,
}

impl Body {
    fn from(start: usize, lines: &mut Lines<'_>) -> Self {
        let mut body = Self { start, end: start, rows: 0, first: None };
        let near = (start..).zip(lines.from(start)).take(4 * MAX_SIDE);
        for (ahead, line) in near.filter(|(_, line)| !is_between_rows(line)) {
            let first = body.first.as_ref().and_then(row_label).and_then(Label::of);
            let is_next = |label: Label<'_>| {
                first.map_or(label.is_first(), |it| label.follows(it, body.rows))
            };
            if !row_label(&line).and_then(Label::of).is_some_and(is_next) {
                break;
            }
            (body.rows, body.end) = (body.rows + 1, ahead + 1);
            body.first.get_or_insert(line);
        }
        body
    }

    /// A row that follows directly, and does not start another labelled grid.
    fn stray(&self, lines: &mut Lines<'_>) -> Option<Line> {
        let mut below = lines.from(self.end).take_while(|line| line.kind() != Kind::Empty);
        let line = below.find(|line| !is_between_rows(line))?;
        let first_label = self.first.as_ref().and_then(row_label);
        let starts_again = ColumnLabels::of(&line).is_some_and(|it| it.spans.len() >= LEAST_SIDE)
            || (first_label.is_some() && row_label(&line) == first_label);
        (line.kind() != Kind::Prose && !starts_again).then_some(line)
    }
}

fn is_between_rows(line: &Line) -> bool {
    let is_border =
        matches!(line.kind(), Kind::Divider(_)) && delimiter_of(line.content()).is_none();
    line.is_empty() || is_border
}

/// Reads a grid whose labels tell its side.
fn read(
    side: usize,
    plan: Plan,
    lines: &mut Lines<'_>,
    request: &Request,
) -> Result<Reading, ReadError> {
    let first = lines.from(plan.start).take(MAX_SIDE).find(|line| !is_between_rows(line));
    let delimiter = first.and_then(|line| delimiter_of(plan.cells_in(&line)));
    // Only labels on the columns show that the empty fields to their right are no cells.
    let margins =
        if delimiter.is_some() && plan.start > 0 { Margins::Right } else { Margins::None };
    let mut reading =
        super::read(lines, Plan { side: Some(side), delimiter, margins, ..plan }, request)?;
    reading.record.inferred.row_labels = plan.has_row_labels;
    reading.record.inferred.column_labels = plan.start > 0;
    Ok(reading)
}

fn under(
    header: &ColumnLabels<'_>,
    lines: &mut Lines<'_>,
    request: &Request,
) -> Result<Option<Reading>, ReadError> {
    if header.spans.len() < LEAST_SIDE {
        return Ok(None);
    }
    let start = 1 + usize::from(lines.peek(1).is_some_and(|line| is_column_types(&line)));
    let parts = parts(header, Body::from(start, lines), lines);
    let (side, (_, body)) =
        (parts.iter().map(|(spans, _)| spans.len()).sum(), &parts[parts.len() - 1]);
    if !fits(side, request) {
        return Ok(None);
    }
    let plan = Plan { start, has_row_labels: true, ..Plan::from_flags(request) };
    let miscount =
        |line: &Line, found| line.start().error(Cause::RowCount { expected: side, found });
    let labelled = match body.stray(lines) {
        Some(stray) if body.rows < side => Err(stray.start().error(Cause::MissingLabel)),
        Some(stray) if !is_empty_row(&stray) => Err(miscount(&stray, body.rows + 1)),
        _ if body.rows != side => Err(miscount(header.line, body.rows)),
        _ if parts.len() > 1 => side_by_side(&parts, plan, lines, request),
        _ => read(side, plan, lines, request)
            .or_else(|error| side_by_side(&parts, plan, lines, request).or(Err(error))),
    };
    let is_unmistakable =
        header.first.is_unmistakable() || (header.has_corner && header.first.number == 0);
    match labelled {
        Ok(reading) => Ok(Some(reading)),
        Err(error) if header.has_corner && is_unmistakable && body.rows > 1 => Err(error),
        Err(_) if header.has_corner => Ok(None),
        Err(error) if body.rows + 1 >= side && header.is_right_of_row_labels(lines) => Err(error),
        Err(error) => {
            let plan = Plan { has_row_labels: false, ..plan };
            match without_row_labels(header, side, plan, lines, request)? {
                None if is_unmistakable && body.rows >= LEAST_SIDE => Err(error),
                reading => Ok(reading),
            }
        }
    }
}

fn without_row_labels(
    header: &ColumnLabels<'_>,
    side: usize,
    plan: Plan,
    lines: &mut Lines<'_>,
    request: &Request,
) -> Result<Option<Reading>, ReadError> {
    let Ok(reading) = read(side, plan, lines, request) else { return Ok(None) };
    if (Body { start: plan.start, end: reading.span, rows: side, first: None })
        .stray(lines)
        .is_some()
    {
        return Ok(None);
    }
    let ends_in_a_margin = lines.peek(reading.span - 1).is_some_and(|line| is_empty_row(&line));
    if ends_in_a_margin && header.first == (Label { stem: Some(""), number: 1 }) {
        return Err(header.line.start().error(Cause::LabelsOrMargin));
    }
    Ok(Some(reading))
}

/// Where some columns' labels stand on their line, and the rows below them.
type Part = (Vec<Range<usize>>, Body);

/// R and pandas print the columns that do not fit the screen as further parts below the first.
fn parts(header: &ColumnLabels<'_>, body: Body, lines: &mut Lines<'_>) -> Vec<Part> {
    let (mut columns, rows) = (header.spans.len(), body.rows);
    let mut parts = vec![(header.spans.clone(), body)];
    while columns < rows
        && let Some((ahead, line)) = lines.peek_filled(parts[parts.len() - 1].1.end)
        && let Some(more) =
            ColumnLabels::of(&line).filter(|it| it.first.follows(header.first, columns))
        && let body = Body::from(ahead + 1, lines)
        && body.rows == rows
    {
        columns += more.spans.len();
        parts.push((more.spans, body));
    }
    parts
}

/// Reads what a console has printed, in which a blank may be only spaces under its label.
fn side_by_side(
    parts: &[Part],
    plan: Plan,
    lines: &mut Lines<'_>,
    request: &Request,
) -> Result<Reading, ReadError> {
    let mut whole = Matrix::default();
    for (spans, body) in parts {
        let mut gathered = |cut: Cut<'_>| {
            let (plan, mut part) = (Plan { start: body.start, ..plan }, Matrix::default());
            Gathering { plan, cut, width: spans.len() }.fill(&mut part, body.rows, lines)?;
            part.even_width(Some(spans.len())).map(|_| part)
        };
        let part =
            gathered(Cut::Words).or_else(|error| gathered(Cut::Under(spans)).or(Err(error)))?;
        let mut rows = part.rows.into_iter();
        whole
            .rows
            .iter_mut()
            .zip(&mut rows)
            .for_each(|(left, right)| left.entries.extend(right.entries));
        whole.rows.extend(rows);
    }
    let mut reading = whole.read(plan.shape, plan.format.unwrap_or(Format::Spaced), request)?;
    (reading.record.inferred.row_labels, reading.record.inferred.column_labels) = (true, true);
    Ok(reading.spanning(parts[parts.len() - 1].1.end))
}

fn beside_row_labels(lines: &mut Lines<'_>, request: &Request) -> Option<Reading> {
    let body = Some(Body::from(0, lines)).filter(|body| fits(body.rows, request))?;
    let plan = Plan { has_row_labels: true, ..Plan::from_flags(request) };
    body.stray(lines).is_none().then(|| read(body.rows, plan, lines, request).ok())?
}

fn fits(side: usize, request: &Request) -> bool {
    (LEAST_SIDE..=MAX_SIDE).contains(&side)
        && request.options.shape.is_none_or(|shape| shape.side() == side)
}

/// Such as `<int> <int> <int>`, under the header of a tibble.
fn is_column_types(line: &Line) -> bool {
    let is_type =
        |word: &str| word.starts_with('<') && word.ends_with('>') && Glyph::of_word(word).is_none();
    line.content().split_whitespace().all_equal_value().is_ok_and(is_type)
}
