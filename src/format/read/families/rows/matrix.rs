//! The rows of one grid, from any layout, and the one check that they make a square.

use itertools::Itertools;

use crate::format::Format;
use crate::format::read::cause::Cause;
use crate::format::read::error::{Place, ReadError};
use crate::format::read::glyph::{Entry, Glyph};
use crate::format::read::record::{Reading, Request};
use crate::format::read::text::Border;
use crate::grid::{MAX_SIDE, Shape};

#[derive(Clone, Debug)]
pub struct Row {
    pub entries: Vec<Entry>,
    /// The border before each entry. It is empty for a row that cannot have any.
    pub borders: Vec<Border>,
    pub above: Border,
    /// Where a missing cell would stand.
    pub end: Place,
}

impl Row {
    pub fn of(entries: Vec<Entry>, end: Place) -> Self {
        Self { entries, borders: Vec::new(), above: Border::None, end }
    }

    pub fn width(&self) -> usize {
        self.entries.len()
    }

    pub fn glyphs(&self) -> impl DoubleEndedIterator<Item = Glyph> + ExactSizeIterator {
        self.entries.iter().map(|entry| entry.glyph)
    }

    /// The entries that have a bar before them, the first aside.
    pub fn bars(&self) -> impl Iterator<Item = usize> {
        self.borders.iter().positions(|&border| border >= Border::Light).filter(|&at| at > 0)
    }
}

#[derive(Default)]
pub struct Matrix {
    pub rows: Vec<Row>,
    /// Where lines of text stopped being rows. A list has its brackets, and so is never cut off.
    pub broken_off: Option<Place>,
}

impl Matrix {
    pub fn glyphs(&self) -> impl Iterator<Item = Glyph> {
        self.rows.iter().flat_map(Row::glyphs)
    }

    /// The first row's width.
    pub fn width(&self) -> usize {
        self.rows.first().map_or(0, Row::width)
    }

    /// The width that most rows have. The first row may be the odd one, and must get the blame then.
    fn usual_width(&self) -> usize {
        let likes = self.rows.iter().map(Row::width).counts();
        self.rows.iter().rev().map(Row::width).max_by_key(|width| likes[width]).unwrap_or(0)
    }

    /// Gives the width, if every row has it.
    pub fn even_width(&self, stated: Option<usize>) -> Result<usize, ReadError> {
        let expected = stated.unwrap_or_else(|| self.usual_width());
        let Some(odd) = self.rows.iter().find(|row| row.width() != expected) else {
            return Ok(expected);
        };
        // With spaces for its gaps, a samurai has six rows of two grids, and then one across three.
        let is_samurai = self.rows.iter().map(Row::width).take(7).eq([18, 18, 18, 18, 18, 18, 21]);
        let place = odd.entries.get(expected).map_or(odd.end, |surplus| surplus.place);
        Err(place.error(match is_samurai {
            true => Cause::Overlapping,
            false => Cause::RowWidth { expected, found: odd.width() },
        }))
    }

    /// Gives the side, if there are as many rows as each has cells.
    pub fn side(&self, stated: Option<usize>) -> Result<usize, ReadError> {
        let (side, rows) = (self.even_width(stated)?, self.rows.len());
        let cause = match (self.broken_off, rows) {
            _ if !(1..=MAX_SIDE).contains(&side) => Cause::NoSuchSide(side),
            _ if rows == side => return Ok(side),
            (Some(_), 1) if side.isqrt().pow(2) == side => Cause::LoneRow(side),
            (Some(_), _) => Cause::CutOff { rows, side },
            (None, found) => Cause::RowCount { expected: side, found },
        };
        let end = self.broken_off.or(self.rows.last().map(|row| row.end));
        Err(end.expect("a list without rows is not taken for a grid").error(cause))
    }

    /// `shape` is what the text or a flag states.
    pub fn read(
        &self,
        shape: Option<Shape>,
        format: Format,
        request: &Request,
    ) -> Result<Reading, ReadError> {
        self.side(shape.map(Shape::side))?;
        let entries = self.rows.iter().flat_map(|row| &row.entries).copied().collect_vec();
        Reading::of(&entries, shape, format, request)
    }
}
