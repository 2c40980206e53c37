//! Writing grids.

mod booklet;
mod diagram;
mod figure;
mod fpuzzles;
mod geometry;
mod layers;
mod link;
mod ornament;
mod plain;
mod pretty;
mod rules;
mod svg;
mod walls;
mod words;

pub use booklet::{
    Booklet, BookletError, Length, LengthError, MissingCharacter, PageLayout, Paper, PerPage,
};
pub(crate) use diagram::{Arrow, Badge, Diagram, Role};
pub use geometry::Geometry;
pub use layers::{Layers, Overlay};
pub(crate) use link::link_to;
pub use svg::{Sheet, Tile};

use super::{Format, Style, Symbols};
use crate::grid::{BLANK, Cell, Grid, LETTER_COUNT, Shape, Spelling, Unsupported, ValueSet};

/// A grid to write, with what a picture should bring out.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Drawing<'a> {
    /// The values.
    pub grid: &'a Grid,
    /// Values that this puzzle lacks are drawn in red, and the rules and the title are its own.
    pub puzzle: &'a Grid,
    /// These cells are bracketed in [`Format::Pretty`], and framed in a picture.
    pub marked: &'a [Cell],
    /// Whether [`Format::Pretty`] may use terminal colours.
    pub has_colour: bool,
    /// The candidates to show in the empty cells, in place of the puzzle's own marks.
    pub(crate) pencil: Option<&'a Pencil>,
}

/// The candidates of each cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Pencil {
    pub marks: Vec<ValueSet>,
    /// Those of the marks that may yet have to be struck.
    pub undecided: Vec<ValueSet>,
    /// Those that would leave one solution.
    pub settling: Vec<ValueSet>,
}

impl<'a> Drawing<'a> {
    /// A grid of givens, with no cell bracketed and no terminal colours.
    pub fn new(grid: &'a Grid) -> Self {
        Self { grid, puzzle: grid, marked: &[], has_colour: false, pencil: None }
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
    /// Appends a puzzle to `output`, as UTF-8 that ends with a newline. A format that would lose the
    /// puzzle's rules or pencil marks refuses it. This solves nothing, so a link gets no solution:
    /// [`Solver::export`](crate::Solver::export) gives it one, and says what a format has left out.
    ///
    /// ```
    /// use satoku::{Format, Style};
    ///
    /// let mut text = Vec::new();
    /// Style::new(Format::Blocks).write_puzzle(&"1..4..1..3..4..3".parse()?, &mut text)?;
    /// assert_eq!(text, b"2 2\n1. .4\n.. 1.\n\n.3 ..\n4. .3\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn write_puzzle(self, puzzle: &Grid, output: &mut Vec<u8>) -> Result<(), Unsupported> {
        if !self.format.states_rules_of(puzzle) {
            return Err(Unsupported::by_format(puzzle, self.format));
        }
        self.draw(Drawing::new(puzzle), output);
        Ok(())
    }

    /// Appends a drawing to `output`, with as much of it as the format can show: most show the
    /// values alone. That suits a solution. For a puzzle, [`write_puzzle`](Self::write_puzzle)
    /// refuses a format that would drop its rules.
    #[inline]
    pub fn draw(self, drawing: Drawing<'_>, output: &mut Vec<u8>) {
        let grid = drawing.grid;
        match self.format {
            Format::Line => plain::line(self, grid, output),
            Format::Blocks => output.extend(plain::blocks(self, grid).bytes()),
            Format::Spaced => output.extend(plain::spaced(self, grid).bytes()),
            Format::Rows => output.extend(plain::rows(self, grid).bytes()),
            Format::Csv => output.extend(plain::csv(self, grid).bytes()),
            Format::Array => output.extend(plain::array(self, grid).bytes()),
            Format::Pretty => output.extend(pretty::draw(self, drawing).bytes()),
            Format::Rules | Format::Iss => output.extend(rules::write(self, drawing).bytes()),
            Format::Fpuzzles => output.extend(fpuzzles::write(drawing).bytes()),
            Format::Link => output.extend(link::write(drawing).bytes()),
            Format::Words => output.extend(words::write(self, drawing).bytes()),
            Format::Marks => plain::marks(drawing, output),
            Format::Svg => output.extend(Sheet::of(&[Tile::grid(self, drawing)]).bytes()),
        }
    }

    /// How a value, from 1 to N, is written in a grid of this shape.
    pub fn spell(self, value: u8, shape: Shape) -> String {
        let text = self.symbols.spell(value.clamp(1, shape.side() as u8), shape.side());
        if self.is_lower_case { text.to_lowercase() } else { text }
    }

    /// Whether the values of a grid of this shape are written in these symbols. Some formats have
    /// symbols of their own, and above 26x26 there are too few letters.
    pub fn uses(self, symbols: Symbols, shape: Shape) -> bool {
        let side = shape.side();
        let is_alike = |value: u8| self.symbols.spell(value, side) == symbols.spell(value, side);
        (symbols != Symbols::Letters || side <= LETTER_COUNT) && (1..=side as u8).all(is_alike)
    }

    /// A grid's values on one line, in these symbols where a line can have them.
    pub(crate) fn one_line(self, grid: &Grid) -> String {
        let mut text: Vec<u8> = Vec::new();
        plain::line(self.with_format(Format::Line), grid, &mut text);
        String::from_utf8_lossy(&text).trim_end().into()
    }

    /// The spelling of each cell content, from the blank up.
    fn spellings(self, grid: &Grid, blank: &str) -> Vec<String> {
        let values = (1..=grid.shape().side() as u8).map(|value| self.spell(value, grid.shape()));
        let blank = self.blank.map_or(blank.into(), |own| char::from(own.get()).into());
        std::iter::once(blank).chain(values).collect()
    }

    /// Rules speak of numbers. If a variant is written in other symbols, this says what those are worth.
    fn on_symbols(self, puzzle: &Grid) -> Option<String> {
        let symbols = &self.spellings(puzzle, "")[1..];
        let are_numbers =
            symbols.iter().zip(1..).all(|(symbol, value)| *symbol == format!("{value}"));
        (puzzle.is_variant() && !are_numbers).then(|| {
            format!(
                "The symbols {} count as 1 to {}, in that order.",
                symbols.join(", "),
                symbols.len()
            )
        })
    }
}

impl Grid {
    /// The whole puzzle as text that parses back to it: one line if that says it all, and else the
    /// `rules` format, which also states the blocks, the symbols, the title and the author.
    ///
    /// ```
    /// let mut puzzle: satoku::Grid = "1..4..1..3..4..3".parse()?;
    /// puzzle.add_rule("diagonal".parse()?)?;
    /// assert_eq!(puzzle.to_text(), "rules 2x2\n1..4\n..1.\n.3..\n4..3\ndiagonal\n");
    /// assert_eq!(puzzle.to_text().parse(), Ok(puzzle));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_text(&self) -> String {
        // Above 9x9 a line could be taken for other symbols, and a tiny one for no puzzle at all.
        let side = self.shape().side();
        let is_usual = Shape::squarest(side) == Ok(self.shape()) && (4..=9).contains(&side);
        let is_bare = !self.is_variant()
            && self.caption().is_none()
            && self.spelling() == Spelling::default();
        match is_usual && is_bare {
            true => format!("{self}\n"),
            false => rules::write(Style::of(self, Format::Rules), Drawing::new(self)),
        }
    }
}
