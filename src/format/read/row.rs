//! Cutting one line into cells, in each of the ways that people write a row.

use itertools::Itertools;

use super::entry::{Entry, Glyph, not_a_cell};
use super::error::{Place, ReadError};
use super::lines::Line;

const LIGHT_BARS: &str = "|!¦│┆┊╎";
const HEAVY_BARS: &str = "┃║‖";

pub(super) fn is_bar(character: char) -> bool {
    LIGHT_BARS.contains(character) || HEAVY_BARS.contains(character)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cut {
    /// Spaces and bars separate cells: `5 12 . | 7`.
    Words,
    /// Each character is a cell: `53. .7.`.
    Characters,
    /// There is a bar on each side of each cell, which may be empty: `| 5 |   |`.
    Slots,
    /// Cells sit at fixed places between bars, and may be spaces: `| 5   3 |`.
    Pitched { first: usize, pitch: usize },
}

impl Cut {
    /// In order of preference.
    pub const ALL: [Self; 7] = [
        Self::Words,
        Self::Slots,
        Self::Characters,
        Self::Pitched { first: 1, pitch: 2 },
        Self::Pitched { first: 1, pitch: 3 },
        Self::Pitched { first: 0, pitch: 2 },
        Self::Pitched { first: 0, pitch: 1 },
    ];

    pub fn needs_bars(self) -> bool {
        matches!(self, Self::Slots | Self::Pitched { .. })
    }
}

/// How strongly a gap between cells or rows is drawn. Block borders are the strongest drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Border {
    #[default]
    None,
    Space,
    Light,
    Heavy,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Row {
    pub entries: Vec<Entry>,
    /// The border before each entry.
    pub borders: Vec<Border>,
}

impl Row {
    pub fn cut(line: &Line, cut: Cut) -> Result<Self, ReadError> {
        let mut row = Self::default();
        let content = line.content().trim_matches([' ', '\t']);
        let mut border = Border::None;
        let mut columns = Columns::new(line);
        for piece in content.split_inclusive(is_bar) {
            let bar = piece.chars().last().filter(|&last| is_bar(last));
            let segment = &piece[..piece.len() - bar.map_or(0, char::len_utf8)];
            // Nothing between two bars is one double bar, or the frame.
            if !segment.is_empty() {
                for (gap, text) in cells_of(segment, cut).ok_or_else(|| {
                    line.place_of(segment).error("the cells between these bars do not line up")
                })? {
                    let place = columns.place_of(text);
                    let glyph =
                        Glyph::of_word(text).ok_or_else(|| place.error(not_a_cell(text)))?;
                    row.entries.push(Entry { glyph, place });
                    row.borders.push(gap.max(std::mem::take(&mut border)));
                }
            }
            let is_heavy =
                border != Border::None || bar.is_some_and(|bar| HEAVY_BARS.contains(bar));
            border = if is_heavy { Border::Heavy } else { Border::Light };
        }
        Ok(row)
    }

    pub fn width(&self) -> usize {
        self.entries.len()
    }

    /// The least side of a grid that has room for this row's symbols.
    pub fn least_side(&self) -> usize {
        self.entries.iter().map(|entry| entry.glyph.least_side()).max().unwrap_or(0)
    }
}

/// The cells of the text between two bars, each with the gap before it.
fn cells_of(segment: &str, cut: Cut) -> Option<Vec<(Border, &str)>> {
    let characters = || segment.split_inclusive(|_| true);
    let gap = |is_wide: bool| if is_wide { Border::Space } else { Border::None };
    Some(match cut {
        Cut::Words => {
            let parts = std::iter::once("-").chain(segment.split([' ', '\t'])).tuple_windows();
            parts
                .filter(|(_, word): &(&str, &str)| !word.is_empty())
                .map(|(before, word)| (gap(before.is_empty()), word))
                .collect()
        }
        Cut::Characters => {
            let pairs = std::iter::once("-").chain(characters()).tuple_windows();
            let cells = pairs.filter(|(_, text): &(&str, &str)| !text.trim().is_empty());
            cells.map(|(before, text)| (gap(before.trim().is_empty()), text)).collect()
        }
        Cut::Slots => vec![(Border::None, segment.trim())],
        Cut::Pitched { first, pitch } => {
            let mut cells: Vec<(Border, &str)> = Vec::new();
            for (position, text) in characters().enumerate() {
                match position % pitch == first {
                    true => cells.push((Border::None, text.trim())),
                    false if text == " " => {}
                    false => return None,
                }
            }
            cells
        }
    })
}

/// Finds the places of slices from left to right, in one pass over the line.
pub(super) struct Columns<'a> {
    line: &'a Line,
    offset: usize,
    column: usize,
}

impl<'a> Columns<'a> {
    pub fn new(line: &'a Line) -> Self {
        Self { line, offset: 0, column: 1 }
    }

    /// Starts from a byte offset whose column is known.
    pub fn resuming(line: &'a Line, (offset, column): (usize, usize)) -> Self {
        Self { line, offset, column }
    }

    pub fn place_of(&mut self, part: &str) -> Place {
        let offset = self.line.offset_of(part);
        self.column += self.line.text[self.offset..offset].chars().count();
        self.offset = offset;
        Place { line: self.line.number, column: self.column }
    }
}

/// The size of the groups that the strongest borders divide a row or a column into, if they are
/// regular. `borders[i]` comes before item i.
pub(super) fn period(borders: &[Border]) -> Option<usize> {
    let strongest = *borders.get(1..)?.iter().max()?;
    let is_edge = |at: usize| borders[at] == strongest;
    let period = (1..borders.len()).find(|&at| is_edge(at))?;
    let is_regular = borders.len().is_multiple_of(period)
        && (1..borders.len()).all(|at| is_edge(at) == at.is_multiple_of(period));
    // A border at every gap draws cells, not blocks, unless it is heavy.
    (is_regular && (period > 1 || strongest == Border::Heavy)).then_some(period)
}
