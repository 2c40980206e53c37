//! Deciding which family the next record is in.

use super::error::ReadError;
use super::grid;
use super::header::{self, Header};
use super::lines::Line;
use super::nested::{self, Nested};
use super::xml::Xml;
use super::{Draft, Found, Reader, kind, one_line, spreadsheet};
use crate::format::Format;

/// What earlier records have settled about the next one.
pub(super) enum Mode {
    /// It may be of any family.
    Open,
    /// Every line from here on is a puzzle, or an invalid record.
    OneLine,
    Nested(Nested),
    Xml(Xml),
    Ended,
}

impl Reader<'_> {
    pub(super) fn next_draft(&mut self) -> Result<Option<Draft>, ReadError> {
        let mut title: Option<usize> = None;
        loop {
            match &mut self.mode {
                Mode::Xml(xml) => return xml.next(&mut self.lines, self.options.shape),
                Mode::Nested(nested) => {
                    match nested.next(&mut self.lines, self.options.shape, self.wanted)? {
                        Some(draft) => return Ok(Some(draft)),
                        None => self.mode = Mode::Open,
                    }
                }
                _ => {}
            }
            self.lines.release();
            let Some(line) = self.lines.peek(0) else { return Ok(None) };
            if let filler @ 1.. = self.filler_from(&line) {
                self.lines.advance(filler);
            } else if matches!(self.mode, Mode::OneLine)
                && (self.has_records || !kind::is_title(&line))
            {
                self.lines.advance(1);
                return one_line::read(&line, self.options.shape, self.wanted).map(Some);
            } else if let Some(mode) = self.mode_started_by(&line) {
                self.mode = mode;
            } else if kind::is_title(&line) {
                title = Some(line.number);
                self.lines.advance(1);
            } else if let Some((draft, span)) =
                self.read_rows(&line).map_err(|error| blame_title(error, title, &line))?
            {
                self.lines.advance(span);
                return Ok(Some(draft));
            }
        }
    }

    fn mode_started_by(&self, line: &Line) -> Option<Mode> {
        let allows = |format: Format| self.options.format.is_none_or(|stated| stated == format);
        if matches!(self.mode, Mode::OneLine) {
            None
        } else if self.options.format.is_none() && line.content().trim_start().starts_with('<') {
            Some(Mode::Xml(Xml::new()))
        } else if allows(Format::Array) && nested::starts_in(line) {
            Some(Mode::Nested(Nested::new(line.start())))
        } else if allows(Format::Line) && one_line::is_too_long_for_a_row(line) {
            Some(Mode::OneLine)
        } else {
            None
        }
    }

    /// Reads a record that starts like a row. `None` means that the mode or the place has changed.
    fn read_rows(&mut self, first: &Line) -> Result<Option<Found>, ReadError> {
        let (format, shape) = (self.options.format, self.options.shape);
        if matches!(format, Some(Format::Array | Format::Svg)) {
            return Err(first.start().error("expected a list of rows, such as [[1,0],[0,1]]"));
        }
        if matches!(format, None | Some(Format::Blocks)) {
            match header::read(&mut self.lines, first, format.is_some())? {
                Header::Absent => {}
                Header::Title(span) => {
                    self.lines.advance(span);
                    return Ok(None);
                }
                Header::Shape(stated, span) => {
                    let (draft, span) = grid::read(&mut self.lines, span, shape.or(Some(stated)))?;
                    return Ok(Some((Draft { format: Format::Blocks, ..draft }, span)));
                }
            }
        }
        if self.take_labels(first)? {
            return Ok(None);
        }
        if let Some(delimiter) =
            spreadsheet::delimiter_of(first).or((format == Some(Format::Csv)).then_some(','))
        {
            if format.is_none() && self.is_small_puzzle_among_fields(first) {
                self.mode = Mode::OneLine;
                return Ok(None);
            }
            return spreadsheet::read(&mut self.lines, first, delimiter, shape).map(Some);
        }
        if format.is_none() && self.starts_one_line_file(first)? {
            self.mode = Mode::OneLine;
            return Ok(None);
        }
        let (draft, span) = grid::read(&mut self.lines, 0, shape)?;
        Ok(Some((Draft { format: format.unwrap_or(draft.format), ..draft }, span)))
    }

    fn is_small_puzzle_among_fields(&self, line: &Line) -> bool {
        let is_row = spreadsheet::delimiter_of(line)
            .is_some_and(|delimiter| spreadsheet::entries(line, delimiter).is_ok());
        !is_row
            && one_line::read(line, self.options.shape, self.wanted)
                .is_ok_and(|draft| draft.entries.len() >= 16)
    }

    /// A line of 1, 4, 9, 16 or 25 cells may be a small puzzle, or a row of a larger one.
    fn starts_one_line_file(&mut self, first: &Line) -> Result<bool, ReadError> {
        let (shape, symbols) = (self.options.shape, self.options.symbols);
        let as_line =
            one_line::read(first, shape, self.wanted).and_then(|draft| draft.finish(symbols));
        let words = first.content().split_whitespace();
        let is_one_word = |record: &super::Record| {
            words.clone().any(|word| word.len() == record.grid.shape().cell_count())
        };
        let Some(small) = as_line.ok().filter(is_one_word) else {
            // A damaged first line does not make the rest of a one-line file unreadable.
            let is_long = |line: &Line| {
                one_line::is_too_long_for_a_row(line)
                    && one_line::read(line, shape, self.wanted).is_ok()
            };
            let has_wrong_length = words.clone().count() == 1
                && shape.is_some_and(|shape| first.content().trim().len() > shape.side() + 1);
            return Ok(has_wrong_length
                || self.lines.peek_filled(1).is_some_and(|(_, line)| is_long(&line)));
        };
        let side = small.grid.shape().side();
        if side == 1 {
            return Ok(words.count() == 1 && !first.text.ends_with(' '));
        }
        let repeats_a_value =
            !itertools::Itertools::all_unique(&mut small.grid.filled().map(|given| given.value));
        let is_sound = small.grid.clash().is_none();
        if shape.is_some() || words.count() > 1 || (repeats_a_value && is_sound && side > 3) {
            return Ok(true);
        }
        let large =
            grid::read(&mut self.lines, 0, None).and_then(|(draft, _)| draft.finish(symbols));
        let next_is_small = self.lines.peek_filled(1).is_none_or(|(_, line)| {
            one_line::read(&line, Some(small.grid.shape()), self.wanted)
                .and_then(|draft| draft.finish(symbols))
                .is_ok()
        });
        match large {
            // Latin squares of side 2, 3 and 5 are too rare to doubt a whole grid for.
            Err(_) => Ok(if side == 4 { next_is_small } else { self.lines.peek_filled(1).is_none() }),
            Ok(large) if side != 4 || large.grid.filled().any(|given| given.value > 4) => Ok(false),
            Ok(large) if large.grid.clash().is_some() => Ok(true),
            Ok(_) => Err(first.start().error(
                "this could be sixteen 4x4 puzzles or one 16x16: say which with --from line or --from rows",
            )),
        }
    }
}

/// A row that was taken for a title shows only as a missing row, so the error says so.
fn blame_title(error: ReadError, title: Option<usize>, first: &Line) -> ReadError {
    match title {
        Some(number) if number + 1 == first.number && error.to_string().contains("cut off") => {
            error.adding(&format!("line {number} was taken for a title"))
        }
        _ => error,
    }
}
