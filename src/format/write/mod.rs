//! Writing grids.

mod booklet;
mod diagram;
mod figure;
mod fpuzzles;
mod ornament;
mod plain;
mod pretty;
mod rules;
mod svg;

pub use booklet::{Booklet, MissingCharacter, Paper};
pub(crate) use diagram::{Arrow, Diagram, Role};
pub use svg::{Sheet, Tile};

use super::{Format, Style};
use crate::grid::{BLANK, Cell, Grid, Shape};

/// A grid to write, with what a picture should bring out.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Drawing<'a> {
    /// The values.
    pub grid: &'a Grid,
    /// Values that this puzzle lacks are drawn in red, and the rules are its own.
    pub puzzle: &'a Grid,
    /// These cells are bracketed in [`Format::Pretty`].
    pub marked: &'a [Cell],
    /// Whether [`Format::Pretty`] may use terminal colours.
    pub has_colour: bool,
}

impl<'a> Drawing<'a> {
    /// A grid of givens, with no marks and no terminal colours.
    pub fn new(grid: &'a Grid) -> Self {
        Self { grid, puzzle: grid, marked: &[], has_colour: false }
    }

    /// The grid whose rules hold. A puzzle of another shape has none to lend.
    fn rules(&self) -> &'a Grid {
        if self.puzzle.shape() == self.grid.shape() { self.puzzle } else { self.grid }
    }

    fn is_filled_in(&self, index: usize) -> bool {
        self.grid.values()[index] != BLANK && self.puzzle.values().get(index) == Some(&BLANK)
    }
}

impl Style {
    /// Appends a grid to `output`, as UTF-8 that ends with a newline.
    ///
    /// ```
    /// use satoku::{Drawing, Format, Style};
    ///
    /// let mut text = Vec::new();
    /// Style::new(Format::Blocks).write(Drawing::new(&"1..4..1..3..4..3".parse()?), &mut text);
    /// assert_eq!(text, b"2 2\n1. .4\n.. 1.\n\n.3 ..\n4. .3\n");
    /// # Ok::<(), satoku::ReadError>(())
    /// ```
    #[inline]
    pub fn write(self, drawing: Drawing<'_>, output: &mut Vec<u8>) {
        let grid = drawing.grid;
        match self.format {
            Format::Line => plain::line(self, grid, output),
            Format::Blocks => output.extend(plain::blocks(self, grid).bytes()),
            Format::Spaced => output.extend(plain::spaced(self, grid).bytes()),
            Format::Rows => output.extend(plain::rows(self, grid).bytes()),
            Format::Csv => output.extend(plain::csv(self, grid).bytes()),
            Format::Array => output.extend(plain::array(self, grid).bytes()),
            Format::Pretty => output.extend(pretty::draw(self, drawing).bytes()),
            Format::Rules => output.extend(rules::write(self, drawing).bytes()),
            Format::Fpuzzles => output.extend(fpuzzles::write(drawing).bytes()),
            Format::Marks => plain::marks(grid, output),
            Format::Svg => {
                let mut sheet = Sheet::default();
                let picture = sheet.place(&Tile::grid(self, drawing));
                output.extend((sheet.opening() + &picture + Sheet::CLOSING).bytes());
            }
        }
    }

    /// How a value, from 1 to N, is written in a grid of this shape.
    pub fn spell(self, value: u8, shape: Shape) -> String {
        let text = self.symbols.spell(value.clamp(1, shape.side() as u8), shape.side());
        if self.is_lower_case { text.to_lowercase() } else { text }
    }

    /// The spelling of each cell content, from the blank up.
    fn spellings(self, grid: &Grid, blank: &str) -> Vec<String> {
        let values = (1..=grid.shape().side() as u8).map(|value| self.spell(value, grid.shape()));
        std::iter::once(blank.to_owned()).chain(values).collect()
    }
}

fn wrapped(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < width => line.extend([" ", word]),
            _ => lines.push(word.into()),
        }
    }
    lines
}
