//! Grids of rows: bare, spaced, framed or delimited, perhaps with a header, labels or margins.
//!
//! They all take one way. A `header` or labels only add to the [`Plan`]. Then `gather` has each line
//! `cut` into a row of one `matrix`, the `margins` come off, and the matrix is checked once.
//!
//! Each way of cutting the first row suggests a side N, and is borne out if N rows follow. Where
//! blanks are only spaces several may be, and the one that leaves no row over is the reading. If
//! none is borne out, the error is that of the one that got furthest.

mod borders;
pub(super) mod cut;
mod gather;
pub(super) mod header;
pub(super) mod labelled;
mod margins;
pub(super) mod matrix;

pub(super) use gather::Plan;

use super::{Context, Offer, label};
use crate::format::Format;
use crate::format::read::cause::Cause;
use crate::format::read::error::ReadError;
use crate::format::read::glyph::Glyph;
use crate::format::read::note::Doubt;
use crate::format::read::record::{Reading, Request};
use crate::format::read::text::{Border, Kind, Line, Lines, is_bar, is_pencil_row};
use crate::grid::MAX_SIDE;
use borders::{Drawn, drawn_shape};
use cut::{Cut, delimiter_of, sole_sign};
use gather::{Gathering, Margins, is_gap};
use matrix::Matrix;

pub(super) fn offer<'a>(context: &mut Context<'a>, first: &Line) -> Result<Offer<'a>, ReadError> {
    let plan = Plan::from_flags(&context.request);
    let is_csv = plan.format == Some(Format::Csv) && first.kind() == Kind::Cells;
    let delimiter = delimiter_of(first.content()).or(is_csv.then_some(','));
    match (first.kind(), delimiter) {
        (Kind::Cells, _) if matches!(plan.format, Some(Format::Array | Format::Svg)) => {
            Err(first.start().error(Cause::Expected("a list of rows, such as [[1,0],[0,1]]")))
        }
        (Kind::Cells | Kind::Divider(_), Some(sign)) => {
            if let margin @ 1.. = margins::rows_from(first, sign, context) {
                return Ok(Offer::Skip(margin));
            }
            let plan =
                Plan { delimiter, margins: Margins::Around, format: Some(Format::Csv), ..plan };
            read(&mut context.lines, plan, &context.request).map(Offer::Sure)
        }
        (Kind::Cells, None) => read(&mut context.lines, plan, &context.request).map(Offer::Sure),
        (Kind::Divider(_), None) if sole_sign(first).is_some() => {
            let reading = read(&mut context.lines, plan, &context.request).ok();
            Ok(reading.filter(|it| it.record.line == first.number).map_or(Offer::No, Offer::Sure))
        }
        _ => Ok(Offer::No),
    }
}

/// Reads the grid that the plan points to. Its span includes the lines before it.
pub(super) fn read(
    lines: &mut Lines<'_>,
    plan: Plan,
    request: &Request,
) -> Result<Reading, ReadError> {
    let has_empty_header = has_empty_header(lines, plan.start);
    let plan = Plan { start: plan.start + if has_empty_header { 2 } else { 0 }, ..plan };
    let first = first_row(lines, plan).ok_or_else(|| lines.end().error(Cause::NoRows))?;
    let text = plan.cells_in(&first);
    if is_pencil_row(text) {
        return Err(first.start().error(Cause::PencilMarks));
    }
    let fields = plan.delimiter.map(Cut::Fields);
    let cuts = match fields {
        Some(_) => fields.as_slice(),
        None if text.contains(is_bar) => Cut::BARRED,
        None => Cut::BARE,
    };
    let mut chosen: Option<Reading> = None;
    let mut errors: Vec<((usize, bool), ReadError)> = Vec::new();
    for &cut in cuts {
        let mut matrix = Matrix::default();
        match attempt(&mut matrix, lines, &first, cut, plan, request) {
            Ok(reading)
                if cuts != Cut::BARRED
                    || plan.side.is_some()
                    || is_whole(&matrix, lines, reading.span) =>
            {
                chosen = Some(reading);
                break;
            }
            Ok(mut reading) => {
                let has_spaces = matrix.glyphs().any(|glyph| glyph == Glyph::Absent);
                reading.doubts.extend(has_spaces.then_some(Doubt::SizeOfFrame(reading.side())));
                chosen.get_or_insert(reading);
            }
            Err(error) => {
                let width = plan.side.unwrap_or(matrix.width());
                let progress = matrix.rows.iter().take_while(|row| row.width() == width).count();
                errors.push(((progress, cut == likeliest_cut(text)), error));
            }
        }
    }
    let furthest = errors.into_iter().rev().max_by_key(|(progress, _)| *progress);
    let mut reading = chosen.ok_or_else(|| furthest.expect("some cut was tried").1)?;
    reading.doubts.extend(has_empty_header.then_some(Doubt::EmptyHeader));
    Ok(reading)
}

/// Reads a grid with one cut. The matrix shows how far that got.
fn attempt(
    matrix: &mut Matrix,
    lines: &mut Lines<'_>,
    first: &Line,
    cut: Cut<'_>,
    plan: Plan,
    request: &Request,
) -> Result<Reading, ReadError> {
    let at_first = |cause: Cause| first.start().error(cause);
    let width = match plan.side {
        Some(side) if plan.margins == Margins::None => side,
        _ => width_shown_by(first, cut, plan)?,
    };
    Gathering { plan, cut, width }.fill(matrix, plan.side.unwrap_or(width), lines)?;
    let (side, doubt) = match plan.margins {
        Margins::Around => {
            matrix.even_width(None)?;
            margins::peel(matrix, plan.side)
                .map(|(side, doubt)| (Some(side), doubt))
                .map_err(at_first)?
        }
        Margins::Right => {
            margins::peel_right(matrix, plan.side.unwrap_or(width));
            (plan.side, None)
        }
        Margins::None => (plan.side, None),
    };
    let side = matrix.side(side)?;

    let is_framed = plan.cells_in(first).contains(is_bar)
        || matrix.rows[1..].iter().any(|row| row.above >= Border::Light);
    let format = plan.format.unwrap_or(match cut {
        Cut::Fields(_) => Format::Csv,
        _ if is_framed => Format::Pretty,
        Cut::Words | Cut::Under(_) if side > 1 || first.text.ends_with(' ') => Format::Spaced,
        _ => Format::Rows,
    });
    // The empty lines of a spreadsheet draw no blocks.
    let drawn = match plan.shape.is_none() && plan.margins != Margins::Around {
        true => drawn_shape(&matrix.rows).map_err(at_first)?,
        false => Drawn::default(),
    };
    let mut reading = matrix.read(plan.shape.or(drawn.shape), format, request)?;
    if let Cut::Fields(delimiter) = cut {
        reading.record.style.delimiter = delimiter as u8;
    }
    let may_have_labels = plan.side.is_none() && cut != Cut::Characters;
    let doubts = [
        doubt,
        (drawn.has_stray_dividers && matches!(cut, Cut::Pitched { .. }))
            .then_some(Doubt::SizeOfFrame(side)),
        drawn.is_doubtful.then_some(Doubt::Blocks(reading.record.grid.shape())),
        may_have_labels.then(|| label::doubt(matrix.glyphs().collect(), &reading)).flatten(),
    ];
    reading.doubts.extend(doubts.into_iter().flatten());
    Ok(reading.spanning(matrix.rows[side - 1].end.line - lines.last_taken()))
}

fn width_shown_by(first: &Line, cut: Cut<'_>, plan: Plan) -> Result<usize, ReadError> {
    let text = plan.cells_in(first);
    let width = cut.part(first, text)?.width();
    // `12 34` and `1. 3. .4` are groups of cells, though each group reads as a number too.
    let is_grouped = matches!(cut, Cut::Words | Cut::Slots)
        && width <= 9
        && likeliest_cut(text) == Cut::Characters
        && Cut::Characters.part(first, text).is_ok();
    match (1..=MAX_SIDE).contains(&width) || plan.margins != Margins::None {
        _ if is_grouped => Err(first.start().error(Cause::Misaligned)),
        true => Ok(width),
        false => Err(first.start().error(Cause::NoSuchSide(width))),
    }
}

/// The first line that is surely a row; failing that, the first of some dividers that may be rows.
fn first_row(lines: &mut Lines<'_>, plan: Plan) -> Option<Line> {
    if plan.margins == Margins::Around {
        return lines.peek(plan.start);
    }
    let mut filled = lines.from(plan.start).take(3 * MAX_SIDE).filter(|line| !is_gap(line));
    let is_divider = |line: &Line| matches!(line.kind(), Kind::Divider(_));
    let first = filled.next()?;
    let below = is_divider(&first).then(|| filled.find(|line| !is_divider(line))).flatten();
    Some(below.filter(|line| line.kind() == Kind::Cells || plan.has_row_labels).unwrap_or(first))
}

/// Markdown needs a header. An empty one and its divider are no part of a whole grid that follows.
fn has_empty_header(lines: &mut Lines<'_>, start: usize) -> bool {
    let is_table_row =
        |line: &Line| line.content().trim_start().starts_with('|') && line.kind() == Kind::Cells;
    let is_empty = |line: &Line| line.content().chars().all(|sign| "| ".contains(sign));
    let is_divider =
        |line: Line| matches!(line.kind(), Kind::Divider(_)) && line.content().contains('|');
    lines.peek(start).filter(|line| is_table_row(line) && is_empty(line)).is_some_and(|header| {
        let columns = header.content().matches('|').count() - 1;
        lines.peek(start + 1).is_some_and(is_divider)
            && columns <= MAX_SIDE
            && lines.from(start + 2).take(columns).take_while(is_table_row).count() == columns
    })
}

/// The cut whose complaint about a first row is likeliest to be the right one.
fn likeliest_cut(row: &str) -> Cut<'static> {
    let words = row.split(|sign: char| sign.is_whitespace() || is_bar(sign));
    let lengths: Vec<usize> = words.map(str::len).filter(|&length| length > 0).collect();
    let has_numbers =
        ["-1", ".0", "NA", "NaN", "nan", "None", "\""].iter().any(|sign| row.contains(sign));
    let are_short = lengths.iter().sum::<usize>() < 2 * lengths.len();
    if are_short || has_numbers { Cut::Words } else { Cut::Characters }
}

/// Whether these rows, which end `span` lines on, cannot be the top of a larger grid whose blanks
/// are spaces.
fn is_whole(matrix: &Matrix, lines: &mut Lines<'_>, span: usize) -> bool {
    let is_spelled_blank = |glyph: Glyph| matches!(glyph, Glyph::Blank(_) | Glyph::Number(0));
    if matrix.glyphs().any(is_spelled_blank) || matrix.rows.len() >= 9 {
        return true;
    }
    // Two dividers in a row close one frame and open the next.
    let next = lines.from(span).take(2).find(|line| !matches!(line.kind(), Kind::Divider(_)));
    next.is_none_or(|line| line.kind() != Kind::Cells || !line.content().contains(is_bar))
}
