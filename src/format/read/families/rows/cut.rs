//! Cutting one line into cells, in each of the ways that people write a row.

use std::ops::Range;

use itertools::Itertools;

use super::matrix::Row;
use crate::format::read::cause::Cause;
use crate::format::read::error::ReadError;
use crate::format::read::glyph::{Entry, Glyph};
use crate::format::read::text::{Border, Columns, Line, is_bar};

const HEAVY_BARS: [char; 3] = ['┃', '║', '‖'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cut<'a> {
    /// Spaces and bars separate cells: `5 12 . | 7`.
    Words,
    /// Each character is a cell: `53. .7.`.
    Characters,
    /// There is a bar on each side of each cell, which may be empty: `| 5 |   |`.
    Slots,
    /// Between bars, a cell of `width` starts every `pitch` characters after a `margin`, and may be
    /// spaces: `| 5   3 |`.
    Pitched { margin: usize, pitch: usize, width: usize },
    /// This delimiter ends each cell, which may be empty: `5,,3`.
    Fields(char),
    /// Each value lines up with its column's label, which has these bytes of the line. Under a
    /// label that has no value there are spaces.
    Under(&'a [Range<usize>]),
}

impl Cut<'static> {
    /// In order of preference.
    pub const BARE: &[Self] = &[Self::Words, Self::Characters];
    /// In order of preference.
    pub const BARRED: &[Self] = &[
        Self::Words,
        Self::Slots,
        Self::Characters,
        Self::Pitched { margin: 1, pitch: 2, width: 1 },
        Self::Pitched { margin: 1, pitch: 3, width: 1 },
        Self::Pitched { margin: 1, pitch: 3, width: 2 },
        Self::Pitched { margin: 1, pitch: 4, width: 1 },
        Self::Pitched { margin: 0, pitch: 2, width: 1 },
        Self::Pitched { margin: 0, pitch: 1, width: 1 },
    ];
}

impl Cut<'_> {
    pub fn row(self, line: &Line) -> Result<Row, ReadError> {
        self.part(line, line.content())
    }

    /// The row in `text`, which is the line less its label and its comment.
    pub fn part(self, line: &Line, text: &str) -> Result<Row, ReadError> {
        let mut columns = Columns::new(line);
        let entry = |text: &str| Entry::of_word(text, columns.place_of(text));
        let cells: Vec<&str> = match self {
            Self::Fields(delimiter) => fields(text, delimiter).collect(),
            Self::Under(labels) => under(labels, line, text)
                .ok_or_else(|| line.place_of(text).error(Cause::Misaligned))?,
            _ => return self.between_bars(line, text),
        };
        Ok(Row::of(cells.into_iter().map(entry).try_collect()?, line.end()))
    }

    fn between_bars(self, line: &Line, text: &str) -> Result<Row, ReadError> {
        let (mut row, mut columns) = (Row::of(Vec::new(), line.end()), Columns::new(line));
        let mut border = Border::None;
        // A semicolon ends the last row of an AMPL table.
        let content = text.trim_start().trim_end_matches([' ', '\t', ';']);
        for piece in content.split_inclusive(is_bar) {
            let bar = piece.chars().last().filter(|&last| is_bar(last));
            let segment = &piece[..piece.len() - bar.map_or(0, char::len_utf8)];
            // Nothing between two bars is one double bar, or the frame.
            if !segment.is_empty() {
                let cells =
                    cells_of(segment, self).filter(|cells| !cells.is_empty() || segment == " ");
                for (gap, text) in
                    cells.ok_or_else(|| line.place_of(segment).error(Cause::Misaligned))?
                {
                    row.entries.push(Entry::of_word(text, columns.place_of(text))?);
                    row.borders.push(gap.max(std::mem::take(&mut border)));
                }
            }
            let is_heavy =
                border != Border::None || bar.is_some_and(|bar| HEAVY_BARS.contains(&bar));
            border = if is_heavy { Border::Heavy } else { Border::Light };
        }
        Ok(row)
    }
}

/// A cell for each label, unless some word is no value or lines up with none.
fn under<'a>(labels: &[Range<usize>], line: &Line, text: &'a str) -> Option<Vec<&'a str>> {
    let mut words = text.split_whitespace().peekable();
    let mut cells: Vec<&str> = Vec::new();
    for label in labels {
        let lines_up = |word: &&str| {
            let (start, is_value) =
                (line.offset_of(word), Glyph::of_word(word).is_some_and(|it| !it.looks_blank()));
            is_value
                && (start + word.len() == label.end
                    || (start == label.start && word.len() <= label.len()))
        };
        let blank = &cells.last().unwrap_or(&text)[..0];
        cells.push(words.next_if(lines_up).unwrap_or(blank));
    }
    // A comment could hide values, and their cells would then pass for blanks.
    (words.next().is_none() && line.content().len() == line.text.len()).then_some(cells)
}

/// The cells of the text between two bars, each with the gap before it.
fn cells_of<'a>(segment: &'a str, cut: Cut<'_>) -> Option<Vec<(Border, &'a str)>> {
    let gap = |is_wide: bool| if is_wide { Border::Space } else { Border::None };
    Some(match cut {
        Cut::Words => {
            let parts = std::iter::once("-").chain(segment.split([' ', '\t'])).tuple_windows();
            let words = parts.filter(|(_, word): &(&str, &str)| !word.is_empty());
            words.map(|(before, word)| (gap(before.is_empty()), word.trim_matches('"'))).collect()
        }
        Cut::Characters => {
            let pairs =
                std::iter::once("-").chain(segment.split_inclusive(|_| true)).tuple_windows();
            let cells = pairs.filter(|(_, text): &(&str, &str)| !text.trim().is_empty());
            cells.map(|(before, text)| (gap(before.trim().is_empty()), text)).collect()
        }
        Cut::Slots | Cut::Fields(_) | Cut::Under(_) => vec![(Border::None, segment.trim())],
        Cut::Pitched { margin, pitch, width } => {
            let is_in_cell = |at: usize| at >= margin && (at - margin) % pitch < width;
            if !segment.is_ascii()
                || segment.bytes().enumerate().any(|(at, byte)| byte != b' ' && !is_in_cell(at))
            {
                return None;
            }
            let starts = (margin..segment.len()).step_by(pitch);
            starts
                .map(|at| Some((Border::None, segment.get(at..at + width)?.trim())))
                .collect::<Option<_>>()?
        }
    })
}

/// The delimiter, if the line is a row of fields rather than indented or grouped text.
pub fn delimiter_of(text: &str) -> Option<char> {
    // One that only ends the line is no delimiter if another is there.
    let content = text.trim_end_matches(' ');
    let inner = content
        .strip_suffix(';')
        .filter(|inner| inner.contains(',') && !inner.contains(';'))
        .unwrap_or(content);
    let is_tabbed = || {
        fields(text, '\t').all(|field| {
            !field.contains(' ') && (field.len() <= 2 || Glyph::of_word(field).is_some())
        })
    };
    let is_used =
        |&delimiter: &char| inner.contains(delimiter) && (delimiter != '\t' || is_tabbed());
    [';', '\t', ','].into_iter().find(is_used).or((content.trim() == "\"\"").then_some(','))
}

/// A cell never holds a delimiter, so quotes need only be peeled off.
pub(super) fn fields(text: &str, delimiter: char) -> impl Iterator<Item = &str> {
    text.split(delimiter).map(|field| field.trim_matches([' ', '\t', '"', '\'', ';']))
}

/// Whether the line is a spreadsheet's row with nothing in it.
pub(super) fn is_empty_row(line: &Line) -> bool {
    let text = line.content();
    delimiter_of(text).is_some_and(|delimiter| fields(text, delimiter).all(str::is_empty))
}

/// The sign that fills a divider, if the divider could also be a row of blanks.
pub fn sole_sign(line: &Line) -> Option<char> {
    let signs = line.content().chars().filter(|&sign| !sign.is_whitespace() && !is_bar(sign));
    signs.dedup().exactly_one().ok().filter(|&sign| Glyph::of_character(sign).is_some())
}
