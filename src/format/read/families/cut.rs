//! Cutting one line into cells, in each of the ways that people write a row.

use itertools::Itertools;

use crate::format::read::cause::Cause;
use crate::format::read::error::{Place, ReadError};
use crate::format::read::glyph::{Entry, Glyph};
use crate::format::read::text::{Border, Columns, Line, is_bar};

const HEAVY_BARS: [char; 3] = ['┃', '║', '‖'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cut {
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
}

impl Cut {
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

#[derive(Clone, Debug, Default)]
pub(super) struct Row {
    pub entries: Vec<Entry>,
    /// The border before each entry.
    pub borders: Vec<Border>,
}

impl Row {
    pub fn cut(line: &Line, cut: Cut) -> Result<Self, ReadError> {
        let mut columns = Columns::new(line);
        let mut entry = |text: &str| Entry::of_word(text, columns.place_of(text));
        if let Cut::Fields(delimiter) = cut {
            let entries: Vec<Entry> = fields(line, delimiter).map(entry).try_collect()?;
            return Ok(Self { borders: vec![Border::None; entries.len()], entries });
        }
        let mut row = Self::default();
        let mut border = Border::None;
        // A semicolon ends the last row of an AMPL table.
        let content = line.content().trim_start().trim_end_matches([' ', '\t', ';']);
        for piece in content.split_inclusive(is_bar) {
            let bar = piece.chars().last().filter(|&last| is_bar(last));
            let segment = &piece[..piece.len() - bar.map_or(0, char::len_utf8)];
            // Nothing between two bars is one double bar, or the frame.
            if !segment.is_empty() {
                let cells =
                    cells_of(segment, cut).filter(|cells| !cells.is_empty() || segment == " ");
                for (gap, text) in
                    cells.ok_or_else(|| line.place_of(segment).error(Cause::Misaligned))?
                {
                    row.entries.push(entry(text)?);
                    row.borders.push(gap.max(std::mem::take(&mut border)));
                }
            }
            let is_heavy =
                border != Border::None || bar.is_some_and(|bar| HEAVY_BARS.contains(&bar));
            border = if is_heavy { Border::Heavy } else { Border::Light };
        }
        Ok(row)
    }

    pub fn width(&self) -> usize {
        self.entries.len()
    }

    pub fn glyphs(&self) -> impl Iterator<Item = Glyph> {
        self.entries.iter().map(|entry| entry.glyph)
    }

    /// The least side of a grid that has room for this row's symbols.
    pub fn least_side(&self) -> usize {
        self.glyphs().map(Glyph::least_side).max().unwrap_or(0)
    }

    /// The entries that have a bar before them, the first aside.
    pub fn bars(&self) -> impl Iterator<Item = usize> {
        self.borders.iter().positions(|&border| border >= Border::Light).filter(|&at| at > 0)
    }
}

/// The cells of the text between two bars, each with the gap before it.
fn cells_of(segment: &str, cut: Cut) -> Option<Vec<(Border, &str)>> {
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
        Cut::Slots | Cut::Fields(_) => vec![(Border::None, segment.trim())],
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
pub(super) fn delimiter_of(line: &Line) -> Option<char> {
    // One that only ends the line is no delimiter if another is there.
    let content = line.content().trim_end_matches(' ');
    let inner = content
        .strip_suffix(';')
        .filter(|inner| inner.contains(',') && !inner.contains(';'))
        .unwrap_or(content);
    let is_tabbed = || {
        fields(line, '\t').all(|field| {
            !field.contains(' ') && (field.len() <= 2 || Glyph::of_word(field).is_some())
        })
    };
    let is_used =
        |&delimiter: &char| inner.contains(delimiter) && (delimiter != '\t' || is_tabbed());
    [';', '\t', ','].into_iter().find(is_used).or((content.trim() == "\"\"").then_some(','))
}

/// A cell never holds a delimiter, so quotes need only be peeled off.
pub(super) fn fields(line: &Line, delimiter: char) -> impl Iterator<Item = &str> {
    line.content().split(delimiter).map(|field| field.trim_matches([' ', '\t', '"', '\'', ';']))
}

/// The error for a row of the wrong width, at its first surplus cell or else at its `end`.
pub(super) fn wrong_width(entries: &[Entry], expected: usize, end: Place) -> ReadError {
    let place = entries.get(expected).map_or(end, |surplus| surplus.place);
    place.error(Cause::RowWidth { expected, found: entries.len() })
}

/// Of rows whose widths differ, the first that is not like most, and the width of those.
pub(super) fn odd_one_out(widths: &[usize]) -> Option<(usize, usize)> {
    let likes = |width: &usize| widths.iter().filter(|&other| other == width).count();
    let usual = *widths.iter().rev().max_by_key(|width| likes(width))?;
    Some((widths.iter().position(|&width| width != usual)?, usual))
}
