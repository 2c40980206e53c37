//! A puzzle's picture in parts, for a board on a screen.

use super::Drawing;
use super::figure::Figure;
use super::ornament::Stroke;
use super::svg::{self, Frame};
use crate::format::Style;
use crate::grid::{Cell, Grid};

/// A puzzle's picture as SVG elements in three layers. A front end can draw a player's colours and
/// entries between them. The origin is the grid's top left corner, and there is no legend.
///
/// The elements have the colours of a print. For a dark theme, each line and shape also has its colour
/// as the CSS property `--colour`. The dots on edges, and the numbers in them, have the class `dot`:
/// black and white dots are different rules, so those must keep their colours.
///
/// ```
/// let puzzle = "1..4..1..3..4..3\ncage 5 r1c2 r1c3".parse()?;
/// let layers = satoku::Layers::of(&puzzle);
/// assert!(layers.above.contains(">5</text>"));
/// assert_eq!(layers.givens.matches("<text").count(), 6);
/// # Ok::<(), satoku::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Layers {
    /// The shading, the lines and the bulbs of rules.
    pub below: String,
    /// The grid's lines, and the cages, dots and numbers of rules.
    pub above: String,
    /// The givens, in the puzzle's own symbols.
    pub givens: String,
    /// The font size of a given.
    pub font_size: f64,
    /// The room that the clues need on each side of the grid.
    pub margin: f64,
}

/// What a result draws over the [`Layers`] of its puzzle.
///
/// Its elements have classes for a theme: `shade`, `link`, `barbs`, `candidate`, and for the shape around a
/// candidate `pattern`, `struck`, `placed` or `undecided`. The further parts of a pattern also have the class
/// `second`, `third` or `fourth`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Overlay {
    /// The shading of cells, which goes between the layers `below` and `above`.
    pub below: String,
    /// Candidates and arrows, which go on top.
    pub above: String,
    /// The cells in which it writes candidates. It leaves the lowest fifth of each for a player's own marks.
    pub cells: Vec<Cell>,
    /// What its shapes stand for, in words. It is empty if there is only one kind.
    pub key: String,
}

impl Layers {
    /// The width and height of a cell.
    pub const CELL: f64 = 100.0;

    /// The layers of a puzzle.
    pub fn of(puzzle: &Grid) -> Self {
        let style = Style::of(puzzle, crate::format::Format::Svg);
        let Figure { side, rulings, font_size, entries, ornaments } =
            Figure::for_a_board(style, Drawing::new(puzzle));
        let frame = Frame { left: 0.0, top: 0.0, scale: Self::CELL };
        let scaled =
            |markup: String| format!("<g transform=\"scale({})\">\n{markup}</g>\n", frame.scale);
        let rulings = rulings.iter().map(|it| svg::ruling(it, side, &theme(it.colour(), false)));
        let labels = ornaments
            .labels
            .iter()
            .map(|label| frame.label(label, if label.is_in_a_dot { " class=\"dot\"" } else { "" }));
        let above = rulings.chain(ornaments.above.iter().map(themed)).collect();
        let givens: String = entries.iter().map(|entry| frame.entry(entry)).collect();
        let font_size = font_size * Self::CELL;
        Self {
            below: scaled(ornaments.below.iter().map(themed).collect()),
            above: scaled(above) + &labels.collect::<String>(),
            givens: format!("<g font-size=\"{font_size:.1}\">\n{givens}</g>\n"),
            font_size,
            margin: ornaments.margin * Self::CELL,
        }
    }
}

fn themed(stroke: &Stroke) -> String {
    svg::stroke(stroke, &theme(stroke.colour, stroke.is_a_dot))
}

/// The attributes by which a theme can colour a line or a shape.
fn theme(colour: impl std::fmt::Display, is_a_dot: bool) -> String {
    if is_a_dot { " class=\"dot\"".into() } else { format!(" style=\"--colour:{colour}\"") }
}
