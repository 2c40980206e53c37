//! Grids with labels on their columns, their rows or both, as R, pandas and books write them.
//!
//! A row or column that counts up may also be a puzzle's own. So it is taken for labels only if
//! exactly one whole grid is left without it. The labels are then blanked out, and the rest is
//! read as rows.

use itertools::Itertools;

use super::cut::{delimiter_of, fields};
use super::label::{LEAST_SIDE, Label, counting};
use super::rows::{self, Known};
use super::{Context, Offer};
use crate::format::Format;
use crate::format::read::cause::Cause;
use crate::format::read::error::ReadError;
use crate::format::read::glyph::Glyph;
use crate::format::read::record::{Inferred, Reading, Request};
use crate::format::read::text::{Kind, Line, Lines, is_bar};
use crate::grid::MAX_SIDE;

pub(super) fn offer<'a>(context: &mut Context<'a>, first: &Line) -> Result<Offer<'a>, ReadError> {
    if matches!(first.kind(), Kind::Divider(_))
        || matches!(context.request.options.format, Some(Format::Array | Format::Svg))
    {
        return Ok(Offer::No);
    }
    let Context { lines, request, .. } = context;
    let reading = match ColumnLabels::of(first).filter(|header| header.first().is_first()) {
        Some(header) => under(&header, lines, request)?,
        None => None,
    };
    let reading = reading.or_else(|| beside_row_labels(first, lines, request));
    let Some(reading) = reading else { return Ok(Offer::No) };
    // Without its labels the text is no whole grid, or none of the stated size.
    let Inferred { column_labels, row_labels, .. } = reading.record.inferred;
    let is_sure = !row_labels
        || (request.options.shape.is_some() && (column_labels || first.text.starts_with('0')));
    Ok(if is_sure { Offer::Sure(reading) } else { Offer::Likely(reading, Cause::LabelsOrGivens) })
}

/// A line of labels, perhaps after a word in the corner.
struct ColumnLabels<'a> {
    line: &'a Line,
    labels: Vec<&'a str>,
    has_corner: bool,
}

impl<'a> ColumnLabels<'a> {
    fn of(line: &'a Line) -> Option<Self> {
        let content = line.content();
        // R's `[,1]` holds a comma, AMPL ends the line with `:=`, and pandas with `\` where it wraps.
        let delimiters: &[char] = if content.contains("[,") { &[] } else { delimiters_in(line) };
        let separates =
            |sign: char| sign.is_whitespace() || is_bar(sign) || delimiters.contains(&sign);
        let words =
            content.split(separates).filter(|word| !["", ":=", "\\", "\"\""].contains(word));
        let words: Vec<&str> = words.take(MAX_SIDE + 3).collect();
        let is_name = |word: &&str| Glyph::of_word(word).is_none();
        let mut corners =
            (0..words.len().min(3)).take_while(|&corner| corner == 0 || is_name(&words[0]));
        let corner = corners.find(|&corner| counting(&words[corner..]).is_some())?;
        let has_corner =
            corner > 0 || content[..line.offset_of(words[0])].contains([',', ';', '\t']);
        Some(Self { line, labels: words[corner..].to_vec(), has_corner })
    }

    fn first(&self) -> Label<'a> {
        Label::of(self.labels[0]).expect("they are labels")
    }

    fn is_right_of_row_labels(&self, lines: &mut Lines<'_>) -> bool {
        let label_end = |row: Line| row_label(&row).map(|label| row.offset_of(label) + label.len());
        lines
            .peek(1)
            .and_then(label_end)
            .is_some_and(|end| end <= self.line.offset_of(self.labels[0]))
    }

    /// The row with a dot under each label that has only spaces under it. `None` unless each of its
    /// words is a value that lines up with a label.
    fn filled_in(&self, row: &Line) -> Option<Line> {
        let span =
            |line: &Line, word: &str| line.offset_of(word)..line.offset_of(word) + word.len();
        let mut words = row.text.split_whitespace().peekable();
        let mut text = format!("{:1$}", row.content(), self.line.text.len());
        for label in self.labels.iter().map(|label| span(self.line, label)) {
            let lines_up = |word: &&str| {
                let is_value = Glyph::of_word(word).is_some_and(|glyph| !glyph.looks_blank());
                is_value
                    && (span(row, word).end == label.end
                        || (span(row, word).start == label.start && word.len() <= label.len()))
            };
            if words.next_if(lines_up).is_none() {
                text.get(label.end - 1..label.end).filter(|&under| under == " ")?;
                text.replace_range(label.end - 1..label.end, ".");
            }
        }
        words.next().is_none().then(|| row.rewritten(text))
    }
}

/// Lines with their labels blanked out.
#[derive(Default)]
struct Body {
    /// The rows, and the dividers and gaps between them.
    lines: Vec<Line>,
    /// The rows alone.
    unlabelled: Vec<Line>,
    rows: usize,
    /// How far ahead the last row ends.
    end: usize,
    /// A row that follows directly, and does not start another labelled grid.
    stray: Option<Line>,
}

impl Body {
    /// The rows from `start` on for as long as their labels count up, or else `count` rows without labels.
    fn gather(lines: &mut Lines<'_>, start: usize, count: Option<usize>) -> Self {
        let mut body = Self { end: start, ..Self::default() };
        let mut first: Option<String> = None;
        let mut is_apart = false;
        for (ahead, line) in (start..start + 4 * MAX_SIDE).zip(lines.from(start)) {
            if matches!(line.kind(), Kind::Empty | Kind::Comment)
                || (matches!(line.kind(), Kind::Divider(_)) && delimiter_of(&line).is_none())
            {
                is_apart |= line.kind() == Kind::Empty;
                if is_apart && count == Some(body.rows) {
                    break;
                }
                body.lines.push(line);
                continue;
            }
            if is_column_types(&line) {
                continue;
            }
            let word = row_label(&line);
            let label = word.and_then(Label::of);
            let is_next = |label: Label<'_>| match first.as_deref().and_then(Label::of) {
                Some(first) => label.follows(first, body.rows),
                None => label.is_first(),
            };
            match (count, word) {
                (Some(rows), _) if body.rows < rows && line.kind() != Kind::Prose => {
                    body.lines.push(line.clone())
                }
                (None, Some(word)) if label.is_some_and(is_next) => {
                    first.get_or_insert_with(|| word.into());
                    body.unlabelled.push(without_label(&line, word));
                    body.lines.extend(body.unlabelled.last().cloned());
                }
                _ => {
                    let starts_again = ColumnLabels::of(&line)
                        .is_some_and(|header| header.labels.len() >= LEAST_SIDE)
                        || (body.rows > 0 && word.is_some() && word == first.as_deref());
                    let is_stray = !is_apart && line.kind() != Kind::Prose && !starts_again;
                    body.stray = is_stray.then_some(line);
                    break;
                }
            }
            (body.rows, body.end, is_apart) = (body.rows + 1, ahead + 1, false);
        }
        body
    }

    fn read(&self, first: &Line, side: usize, request: &Request) -> Result<Reading, ReadError> {
        let delimiter =
            self.lines.iter().find(|line| line.kind() == Kind::Cells).and_then(delimiter_of);
        let known = Known { side: Some(side), delimiter, ..Known::from_flags(request) };
        let rows = self.lines.iter().filter(|line| line.kind() == Kind::Cells);
        let is_even = self.lines.first().is_some_and(|row| row.number > first.number)
            && rows.map(|row| delimiter.map(|sign| fields(row, sign).count())).all_equal();
        let view = &mut |at: usize| {
            Some(without_trailing_fields(self.lines.get(at)?, delimiter.filter(|_| is_even), side))
        };
        Ok(rows::read(view, first.end(), known, request)?.spanning(self.end))
    }
}

fn under(
    header: &ColumnLabels<'_>,
    lines: &mut Lines<'_>,
    request: &Request,
) -> Result<Option<Reading>, ReadError> {
    if header.labels.len() < LEAST_SIDE {
        return Ok(None);
    }
    let mut body = Body::gather(lines, 1, None);
    let side = join_wrapped(header, &mut body, lines);
    if !fits(side, request) {
        return Ok(None);
    }
    let is_unmistakable =
        header.first().is_unmistakable() || (header.has_corner && header.first().number == 0);
    let labelled = match &body.stray {
        Some(stray) if body.rows < side => Err(stray.start().error(Cause::MissingLabel)),
        Some(stray)
            if delimiter_of(stray)
                .is_none_or(|sign| fields(stray, sign).any(|field| !field.is_empty())) =>
        {
            Err(stray.start().error(Cause::RowCount { expected: side, found: body.rows + 1 }))
        }
        _ if body.rows != side => {
            Err(header.line.start().error(Cause::RowCount { expected: side, found: body.rows }))
        }
        _ => body.read(header.line, side, request).or_else(|error| {
            let rows: Option<Vec<Line>> =
                body.unlabelled.iter().map(|row| header.filled_in(row)).collect();
            let filled = rows.map(|lines| Body { lines, end: body.end, ..Body::default() });
            filled.and_then(|filled| filled.read(header.line, side, request).ok()).ok_or(error)
        }),
    };
    let mut reading = match labelled {
        Ok(mut reading) => {
            reading.record.inferred.row_labels = true;
            reading
        }
        Err(error) if header.has_corner => {
            return if is_unmistakable && body.rows > 1 { Err(error) } else { Ok(None) };
        }
        Err(error) if body.rows + 1 >= side && header.is_right_of_row_labels(lines) => {
            return Err(error);
        }
        Err(error) => match without_row_labels(header, side, lines, request)? {
            Some(reading) => reading,
            None if is_unmistakable && body.rows >= LEAST_SIDE => return Err(error),
            None => return Ok(None),
        },
    };
    reading.record.inferred.column_labels = true;
    Ok(Some(reading))
}

fn without_row_labels(
    header: &ColumnLabels<'_>,
    side: usize,
    lines: &mut Lines<'_>,
    request: &Request,
) -> Result<Option<Reading>, ReadError> {
    let body = Body::gather(lines, 1, Some(side));
    if body.rows != side || body.stray.is_some() {
        return Ok(None);
    }
    let Ok(reading) = body.read(header.line, side, request) else { return Ok(None) };
    let ends_in_a_margin = lines.peek(body.end - 1).is_some_and(|line| {
        delimiter_of(&line).is_some_and(|sign| fields(&line, sign).all(str::is_empty))
    });
    if ends_in_a_margin && header.first() == (Label { stem: Some(""), number: 1 }) {
        return Err(header.line.start().error(Cause::LabelsOrMargin));
    }
    Ok(Some(reading))
}

/// R and pandas print the columns that do not fit the screen below the others. Gives their number.
fn join_wrapped(header: &ColumnLabels<'_>, body: &mut Body, lines: &mut Lines<'_>) -> usize {
    let mut columns = header.labels.len();
    while columns < body.rows
        && let Some((ahead, line)) = lines.peek_filled(body.end)
        && let Some(more) =
            ColumnLabels::of(&line).filter(|more| more.first().follows(header.first(), columns))
    {
        let rest = Body::gather(lines, ahead + 1, None);
        if rest.rows != body.rows {
            break;
        }
        let joined = body.unlabelled.iter().zip(&rest.unlabelled);
        let lines: Vec<Line> = joined
            .map(|(left, right)| left.rewritten(format!("{} {}", left.content(), right.content())))
            .collect();
        (*body, columns) =
            (Body { unlabelled: lines.clone(), lines, ..rest }, columns + more.labels.len());
    }
    columns
}

fn beside_row_labels(first: &Line, lines: &mut Lines<'_>, request: &Request) -> Option<Reading> {
    Label::of(row_label(first)?).filter(|label| label.is_first())?;
    let body = Body::gather(lines, 0, None);
    if body.stray.is_some() || !fits(body.rows, request) {
        return None;
    }
    let mut reading = body.read(first, body.rows, request).ok()?;
    reading.record.inferred.row_labels = true;
    Some(reading)
}

fn fits(side: usize, request: &Request) -> bool {
    (LEAST_SIDE..=MAX_SIDE).contains(&side)
        && request.options.shape.is_none_or(|shape| shape.side() == side)
}

/// The word at the start of a row, such as `3`, `"3"`, `[3,]` or `Row 3:`.
fn row_label(line: &Line) -> Option<&str> {
    let text = line.content().trim_start_matches(|sign: char| sign == ' ' || is_bar(sign));
    let has_stem = text.get(..4).is_some_and(|stem| stem.eq_ignore_ascii_case("row "));
    let from = if has_stem {
        4
    } else {
        text.find(",]").filter(|_| text.starts_with('[')).map_or(0, |at| at + 1)
    };
    let delimiters = delimiters_in(line);
    let ends = |sign: char| sign.is_whitespace() || is_bar(sign) || delimiters.contains(&sign);
    let length = text[from..].find(ends).map_or(text.len(), |length| from + length);
    (length > 0).then(|| &text[..length])
}

/// Beside semicolons or tabs, a comma is a decimal one.
fn delimiters_in(line: &Line) -> &'static [char] {
    if line.content().trim_end_matches([';', ' ']).contains([';', '\t']) {
        &[';']
    } else {
        &[',', ';']
    }
}

fn without_label(line: &Line, label: &str) -> Line {
    let end = line.offset_of(label) + label.len();
    let has_delimiter = line.text[end..].starts_with([',', ';', '\t']);
    line.blanked(0..end + usize::from(has_delimiter))
}

/// A spreadsheet may end each row with delimiters.
fn without_trailing_fields(line: &Line, delimiter: Option<char>, side: usize) -> Line {
    let end = delimiter.and_then(|sign| line.content().match_indices(sign).nth(side - 1));
    match end {
        Some((at, sign))
            if line.content()[at..].split(sign).all(|field| field.trim().is_empty()) =>
        {
            line.rewritten(line.text[..at].into())
        }
        _ => line.clone(),
    }
}

/// Such as `<int> <int> <int>`, under the header of a tibble.
fn is_column_types(line: &Line) -> bool {
    let is_type =
        |word: &str| word.starts_with('<') && word.ends_with('>') && Glyph::of_word(word).is_none();
    line.content().split_whitespace().all_equal_value().is_ok_and(is_type)
}
