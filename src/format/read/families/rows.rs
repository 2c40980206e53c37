//! Grids of rows: bare, spaced or framed.
//!
//! Each way of cutting the first row suggests a side N, and is borne out if N rows follow. Where
//! blanks are only spaces several may be, and the one that leaves no row over is the reading. If
//! none is borne out, the error is that of the one that got furthest.

use itertools::Itertools;

use super::borders::drawn_shape;
use super::cut::{Cut, Row, odd_one_out, wrong_width};
use super::{Context, Offer, label};
use crate::format::Format;
use crate::format::read::cause::Cause;
use crate::format::read::error::{Place, ReadError};
use crate::format::read::glyph::{Entry, Glyph};
use crate::format::read::note::Doubt;
use crate::format::read::record::{Reading, Request};
use crate::format::read::text::{Border, Kind, Line, is_bar, is_pencil_row};
use crate::grid::{MAX_SIDE, Shape};

/// The line that lies so many lines on.
pub(super) type View<'a> = &'a mut dyn FnMut(usize) -> Option<Line>;

/// What is known of a grid before its rows are read.
#[derive(Clone, Copy)]
pub(super) struct Known {
    pub shape: Option<Shape>,
    pub side: Option<usize>,
    pub format: Option<Format>,
    /// The delimiter between its cells.
    pub delimiter: Option<char>,
}

impl Known {
    pub fn from_flags(request: &Request) -> Self {
        let shape = request.options.shape;
        Self {
            shape,
            side: shape.map(Shape::side),
            format: request.options.format,
            delimiter: None,
        }
    }
}

pub(super) fn offer<'a>(context: &mut Context<'a>, first: &Line) -> Result<Offer<'a>, ReadError> {
    let Context { lines, request, .. } = context;
    let mut attempt =
        || read(&mut |at| lines.peek(at), first.end(), Known::from_flags(request), request);
    match first.kind() {
        Kind::Cells if matches!(request.options.format, Some(Format::Array | Format::Svg)) => {
            Err(first.start().error(Cause::Expected("a list of rows, such as [[1,0],[0,1]]")))
        }
        Kind::Cells => attempt().map(Offer::Sure),
        Kind::Divider(_) if sole_sign(first).is_some() => {
            let own = attempt().ok().filter(|reading| reading.record.line == first.number);
            Ok(own.map_or(Offer::No, Offer::Sure))
        }
        _ => Ok(Offer::No),
    }
}

/// Reads the grid at the start of the view, which comes after the place `start`.
pub(super) fn read(
    view: View<'_>,
    start: Place,
    known: Known,
    request: &Request,
) -> Result<Reading, ReadError> {
    let skipped = markdown_header(view);
    let mut reading = best_cut(&mut |at| view(skipped + at), start, known, request)?;
    reading.span += skipped;
    reading.doubts.extend((skipped > 0).then_some(Doubt::EmptyHeader));
    Ok(reading)
}

fn best_cut(
    view: View<'_>,
    start: Place,
    known: Known,
    request: &Request,
) -> Result<Reading, ReadError> {
    let first = first_row(view).ok_or_else(|| start.error(Cause::NoRows))?;
    if is_pencil_row(first.content()) {
        return Err(first.start().error(Cause::PencilMarks));
    }
    let fields = known.delimiter.map(Cut::Fields);
    let cuts = match fields {
        Some(_) => fields.as_slice(),
        None if first.content().contains(is_bar) => Cut::BARRED,
        None => Cut::BARE,
    };
    let mut open_ended: Option<Reading> = None;
    let mut furthest: Option<((usize, bool), ReadError)> = None;
    for &cut in cuts {
        let mut attempt = Attempt { cut, rows: Vec::new(), dividers: Vec::new(), ahead: 0 };
        match attempt.read(view, &first, known, request) {
            Ok(reading)
                if cuts != Cut::BARRED || known.side.is_some() || attempt.is_whole(view) =>
            {
                return Ok(reading.spanning(attempt.ahead));
            }
            Ok(mut reading) => {
                let has_spaces =
                    attempt.rows.iter().flat_map(Row::glyphs).any(|glyph| glyph == Glyph::Absent);
                reading.doubts.extend(has_spaces.then_some(Doubt::SizeOfFrame(reading.side())));
                open_ended.get_or_insert(reading.spanning(attempt.ahead));
            }
            Err(error) => {
                let progress = (attempt.rows.len(), cut == likeliest_cut(&first));
                if furthest.as_ref().is_none_or(|(best, _)| progress > *best) {
                    furthest = Some((progress, error));
                }
            }
        }
    }
    open_ended.ok_or_else(|| furthest.expect("some cut was tried").1)
}

/// The first line that is surely a row; failing that, the first of some dividers that may be rows.
fn first_row(view: View<'_>) -> Option<Line> {
    let mut filled = (0..3 * MAX_SIDE).map_while(view).filter(|line| !is_gap(line));
    let first = filled.next()?;
    let is_divider = |line: &Line| matches!(line.kind(), Kind::Divider(_));
    if !is_divider(&first) {
        return Some(first);
    }
    Some(
        filled
            .find(|line| !is_divider(line))
            .filter(|line| line.kind() == Kind::Cells)
            .unwrap_or(first),
    )
}

/// Markdown needs a header. An empty one with its divider takes two lines, if a whole grid follows.
fn markdown_header(view: View<'_>) -> usize {
    let is_table_row =
        |line: &Line| line.content().trim_start().starts_with('|') && line.kind() == Kind::Cells;
    let Some(header) = view(0).filter(|line| {
        is_table_row(line) && line.content().chars().all(|sign| "| ".contains(sign))
    }) else {
        return 0;
    };
    let columns = header.content().matches('|').count() - 1;
    let has_divider = view(1).is_some_and(|line| {
        matches!(line.kind(), Kind::Divider(_)) && line.content().contains('|')
    });
    let mut body = (2..2 + columns).map(view);
    if has_divider
        && columns <= MAX_SIDE
        && body.all(|line| line.as_ref().is_some_and(is_table_row))
    {
        2
    } else {
        0
    }
}

/// The cut whose complaint about a first row is likeliest to be the right one.
fn likeliest_cut(first: &Line) -> Cut {
    let words = first
        .content()
        .split(|sign: char| sign.is_whitespace() || is_bar(sign))
        .filter(|word| !word.is_empty());
    let (count, length) =
        words.fold((0, 0), |(count, length), word| (count + 1, length + word.len()));
    let has_numbers = ["-1", ".0", "NA", "NaN", "nan", "None", "\""]
        .iter()
        .any(|sign| first.content().contains(sign));
    if length < 2 * count || has_numbers { Cut::Words } else { Cut::Characters }
}

fn is_gap(line: &Line) -> bool {
    line.content().trim().is_empty()
}

/// The sign that fills a divider, if the divider could also be a row of blanks.
pub(super) fn sole_sign(line: &Line) -> Option<char> {
    let signs = line.content().chars().filter(|&sign| !sign.is_whitespace() && !is_bar(sign));
    signs.dedup().exactly_one().ok().filter(|&sign| Glyph::of_character(sign).is_some())
}

struct Attempt {
    cut: Cut,
    rows: Vec<Row>,
    /// The border above each row.
    dividers: Vec<Border>,
    /// How many lines have been used.
    ahead: usize,
}

impl Attempt {
    fn read(
        &mut self,
        view: View<'_>,
        first: &Line,
        known: Known,
        request: &Request,
    ) -> Result<Reading, ReadError> {
        let side = known.side.map_or_else(|| self.side_shown_by(first), Ok)?;
        if let Err(error) = self.gather(view, first, side) {
            let is_width = matches!(error.why(), Cause::RowWidth { .. }) && known.side.is_none();
            return Err(is_width.then(|| self.odd_row(view)).flatten().unwrap_or(error));
        }
        let is_framed = first.content().contains(is_bar)
            || self.dividers[1..].iter().any(|&divider| divider >= Border::Light);
        let format = known.format.unwrap_or(match self.cut {
            Cut::Fields(_) => Format::Csv,
            _ if is_framed => Format::Pretty,
            Cut::Words if side > 1 || first.text.ends_with(' ') => Format::Spaced,
            _ => Format::Rows,
        });
        let drawn = known.shape.is_none().then(|| drawn_shape(&self.rows, &self.dividers));
        let drawn = drawn.transpose().map_err(|cause| first.start().error(cause))?;
        let entries: Vec<Entry> = self.rows.iter().flat_map(|row| &row.entries).copied().collect();
        let shape = known.shape.or(drawn.as_ref().and_then(|drawn| drawn.shape));
        let mut reading = Reading::of(&entries, shape, format, request)?;
        if let Cut::Fields(delimiter) = self.cut {
            reading.record.style.delimiter = delimiter as u8;
        }
        if matches!(self.cut, Cut::Pitched { .. })
            && drawn.as_ref().is_some_and(|drawn| drawn.has_stray_dividers)
        {
            reading.doubts.push(Doubt::SizeOfFrame(side));
        }
        if drawn.is_some_and(|drawn| drawn.is_doubtful) {
            reading.doubts.push(Doubt::Blocks(reading.record.grid.shape()));
        }
        if known.side.is_none() && self.cut != Cut::Characters {
            reading.doubts.extend(label::doubt(&entries, &reading));
        }
        Ok(reading)
    }

    fn side_shown_by(&self, first: &Line) -> Result<usize, ReadError> {
        let row = Row::cut(first, self.cut)?;
        // `12 34` and `1. 3. .4` are groups of cells, though each group reads as a number too.
        let is_grouped = matches!(self.cut, Cut::Words | Cut::Slots)
            && row.width() <= 9
            && likeliest_cut(first) == Cut::Characters
            && Row::cut(first, Cut::Characters).is_ok();
        match row.width() {
            _ if is_grouped => Err(first.start().error(Cause::Misaligned)),
            side @ 1..=MAX_SIDE => Ok(side),
            side => Err(first.start().error(Cause::NoSuchSide(side))),
        }
    }

    fn gather(&mut self, view: View<'_>, first: &Line, side: usize) -> Result<(), ReadError> {
        let (mut divider, mut end) = (Border::None, first.end());
        while self.rows.len() < side {
            let cut_off = |place: Place| match self.rows.len() {
                1 if side.isqrt().pow(2) == side => place.error(Cause::LoneRow(side)),
                rows => place.error(Cause::CutOff { rows, side }),
            };
            let line = view(self.ahead).ok_or_else(|| cut_off(end))?;
            (self.ahead, end) = (self.ahead + 1, line.end());
            let is_after_a_divider = divider >= Border::Light;
            match line.kind() {
                Kind::Comment => continue,
                Kind::Empty => divider = divider.max(Border::Space),
                Kind::Cells if is_gap(&line) && !matches!(self.cut, Cut::Fields(_)) => {
                    divider = divider.max(Border::Space)
                }
                // A second divider opens the next frame, whose rows could make up for missing ones.
                Kind::Divider(_)
                    if is_after_a_divider
                        && !self.rows.is_empty()
                        && matches!(self.cut, Cut::Pitched { .. }) =>
                {
                    return Err(cut_off(line.start()));
                }
                Kind::Divider(strength) if !self.is_row_of_blanks(&line, view, side) => {
                    divider = divider.max(strength)
                }
                kind => {
                    let row = match Row::cut(&line, self.cut) {
                        Ok(row) if row.width() == side => row,
                        _ if kind == Kind::Prose && !self.rows.is_empty() => {
                            return Err(cut_off(line.start()));
                        }
                        _ if is_pencil_row(line.content()) => {
                            return Err(line.start().error(Cause::PencilMarks));
                        }
                        row => return Err(wrong_width(&row?.entries, side, line.end())),
                    };
                    self.check_bars(&row).map_err(|cause| line.start().error(cause))?;
                    self.rows.push(row);
                    self.dividers.push(std::mem::take(&mut divider));
                }
            }
        }
        Ok(())
    }

    fn check_bars(&self, row: &Row) -> Result<(), Cause> {
        if self.rows.first().is_some_and(|first| !first.bars().eq(row.bars())) {
            return Err(Cause::MovedBars);
        }
        // Where spaces are blanks, nothing else is, and the bars are evenly spread.
        let edges = [0].into_iter().chain(row.bars()).chain([row.width()]);
        let is_even = edges.tuple_windows().map(|(left, right)| right - left).all_equal();
        let has_signs = row.glyphs().any(|glyph| matches!(glyph, Glyph::Blank(_)));
        if matches!(self.cut, Cut::Pitched { .. }) && (has_signs || !is_even) {
            Err(Cause::Misaligned)
        } else {
            Ok(())
        }
    }

    /// A line of dashes is a row if it has a row's width and no row of the grid says otherwise.
    fn is_row_of_blanks(&self, line: &Line, view: View<'_>, side: usize) -> bool {
        let Some(sign) = sole_sign(line) else { return false };
        if !Row::cut(line, self.cut).is_ok_and(|row| row.width() == side) {
            return false;
        }
        let rows = (0..side).map_while(view).filter(|line| line.kind() == Kind::Cells);
        let glyphs: Vec<Glyph> = rows
            .flat_map(|line| Row::cut(&line, self.cut))
            .flat_map(|row| row.entries)
            .map(|entry| entry.glyph)
            .collect();
        glyphs.is_empty() || glyphs.contains(&Glyph::Blank(sign))
    }

    /// Whether these rows cannot be the top of a larger grid, whose blanks are spaces.
    fn is_whole(&self, view: View<'_>) -> bool {
        let is_spelled_blank = |glyph: Glyph| matches!(glyph, Glyph::Blank(_) | Glyph::Number(0));
        if self.rows.iter().flat_map(Row::glyphs).any(is_spelled_blank) || self.rows.len() >= 9 {
            return true;
        }
        // Two dividers in a row close one frame and open the next.
        let next = (self.ahead..self.ahead + 2)
            .map_while(view)
            .find(|line| !matches!(line.kind(), Kind::Divider(_)));
        next.is_none_or(|line| line.kind() != Kind::Cells || !line.content().contains(is_bar))
    }

    /// The first row sets the width, so if that is the odd one, the second would get the blame.
    fn odd_row(&mut self, view: View<'_>) -> Option<ReadError> {
        let lines = (0..self.ahead + 4).map_while(view).filter(|line| line.kind() == Kind::Cells);
        let rows: Vec<(Row, Place)> =
            lines.map_while(|line| Some((Row::cut(&line, self.cut).ok()?, line.end()))).collect();
        let (odd, usual) = odd_one_out(&rows.iter().map(|(row, _)| row.width()).collect_vec())?;
        Some(wrong_width(&rows[odd].0.entries, usual, rows[odd].1))
    }
}
