//! Pictures: one grid, or a printable sheet of many.

use itertools::Itertools;

use super::Drawing;
use super::figure::{Entry, Figure, MIDDLE, Ruling};
use super::ornament::{DASH, Label, Pen, Stroke};
use crate::format::Style;
use crate::format::wrap::wrap;

/// Lengths are in tenths of a millimetre. Two small tiles by three fill an A4 page inside its
/// margins.
const SHEET_WIDTH: usize = 1840;
const SMALL_TILE: usize = SHEET_WIDTH / 2;
pub(super) const MARGIN: usize = 40;
/// Larger grids take the sheet's whole width, so that a cell still has room for handwriting.
pub(super) const SMALL_UP_TO: usize = 12;
const RED: &str = "#c00";
const CAPTION_SIZE: usize = 26;
const CAPTION_LEADING: usize = 34;
/// Generous for a sans-serif face, whose letters are about half as wide as its size.
const CAPTION_LETTER: usize = 14;

/// Lays out an SVG sheet of any length without holding it: the sheet is its
/// [`opening`](Self::opening), what [`place`](Self::place) gave, and [`CLOSING`](Self::CLOSING).
///
/// ```
/// use satoku::{Sheet, Tile};
///
/// let mut sheet = Sheet::default();
/// let tiles = sheet.place(&Tile::note("one")) + &sheet.place(&Tile::note("two"));
/// let svg = sheet.opening() + &tiles + Sheet::CLOSING;
/// assert!(svg.contains(r#"width="184mm" height="92mm""#));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Sheet {
    /// Where the next tile goes, if it fits.
    left: usize,
    top: usize,
    width: usize,
    height: usize,
}

/// One picture of a [`Sheet`].
#[derive(Clone, Debug)]
pub struct Tile {
    pub(super) markup: String,
    pub(super) width: usize,
    pub(super) height: usize,
}

impl Sheet {
    /// The end of a sheet.
    pub const CLOSING: &str = "</svg>\n";

    /// A whole sheet of these tiles.
    pub fn of(tiles: &[Tile]) -> String {
        let mut sheet = Self::default();
        let markup: String = tiles.iter().map(|tile| sheet.place(tile)).collect();
        sheet.opening() + &markup + Self::CLOSING
    }

    /// The start of a sheet that is large enough for the tiles placed so far.
    pub fn opening(&self) -> String {
        let Self { width, height, .. } = self;
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{}mm\" height=\"{}mm\" \
             viewBox=\"0 0 {width} {height}\" font-family=\"sans-serif\" text-anchor=\"middle\">\n\
             <rect width=\"{width}\" height=\"{height}\" fill=\"white\"/>\n",
            width / 10,
            height / 10
        )
    }

    /// The markup that draws a tile in the next free place.
    pub fn place(&mut self, tile: &Tile) -> String {
        if self.left + tile.width > SHEET_WIDTH {
            (self.left, self.top) = (0, self.height);
        }
        let (x, y) = (self.left + MARGIN, self.top + MARGIN);
        self.left += tile.width;
        (self.width, self.height) =
            (self.width.max(self.left), self.height.max(self.top + tile.height));
        format!("<g transform=\"translate({x} {y})\">\n{}</g>\n", tile.markup)
    }
}

impl Tile {
    /// A picture of a grid.
    pub fn grid(style: Style, drawing: Drawing<'_>) -> Self {
        let figure = Figure::new(style, drawing);
        let (extent, (left, top)) = figure.frame();
        let Figure { side, rulings, font_size, entries, ornaments } = figure;
        let size = tile_size(side);
        let scale = (size - 2 * MARGIN) as f64 / extent;
        let mut tile = format!("<g font-size=\"{:.1}\">\n", font_size * scale);
        let shift =
            if left > 0.0 { format!(" translate({left:.3} {top:.3})") } else { String::new() };
        tile += &format!("<g transform=\"scale({scale:.3}){shift}\">\n");
        tile.extend(ornaments.below.iter().map(|it| stroke(it, "")));
        tile.extend(rulings.iter().map(|it| ruling(it, side, "")));
        tile.extend(ornaments.above.iter().map(|it| stroke(it, "")));
        tile += "</g>\n";
        let frame = Frame { left, top, scale };
        tile.extend(ornaments.labels.iter().map(|label| frame.label(label, "")));
        tile.extend(entries.iter().map(|entry| frame.entry(entry)));
        Self { markup: tile + "</g>\n", width: size, height: size }
    }

    /// The tile with a text below it.
    pub fn with_caption(mut self, caption: &str) -> Self {
        self.markup += &format!("<g font-size=\"{CAPTION_SIZE}\" text-anchor=\"start\">\n");
        let letters = (self.width - 2 * MARGIN) / CAPTION_LETTER;
        // SVG drops leading spaces, so a nested chain is indented with no-break spaces instead.
        let indented =
            |line: &str| "\u{a0}".repeat(line.len() - line.trim_start().len()) + line.trim_start();
        for line in caption.split('\n').flat_map(|line| wrap(&indented(line), letters)) {
            self.height += CAPTION_LEADING;
            let baseline = self.height - 2 * MARGIN + CAPTION_LEADING / 4;
            self.markup += &format!("<text y=\"{baseline}\">{}</text>\n", escaped(&line));
        }
        self.markup += "</g>\n";
        self
    }

    /// A short text in place of a grid.
    pub fn note(text: &str) -> Self {
        let centre = SMALL_TILE / 2 - MARGIN;
        let text = escaped(text);
        let markup =
            format!("<text x=\"{centre}\" y=\"{centre}\" font-size=\"80\">{text}</text>\n");
        Self { markup, width: SMALL_TILE, height: SMALL_TILE }
    }
}

/// The width and height of the picture of a grid with this side.
pub(super) fn tile_size(side: usize) -> usize {
    if side <= SMALL_UP_TO { SMALL_TILE } else { SHEET_WIDTH }
}

/// Where a grid lies in a picture. Text is placed by this, and not scaled with the lines, since browsers
/// draw a tiny font badly however much it is enlarged.
pub(super) struct Frame {
    /// The grid's top left corner, in cells.
    pub left: f64,
    pub top: f64,
    /// The size of a cell.
    pub scale: f64,
}

impl Frame {
    pub fn label(
        &self,
        Label { text, middle: (x, y), size, .. }: &Label,
        attributes: &str,
    ) -> String {
        let [x, y, size] =
            [self.left + x, self.top + y + MIDDLE * size, *size].map(|length| length * self.scale);
        let text = escaped(text);
        format!(
            "<text x=\"{x:.1}\" y=\"{y:.1}\" font-size=\"{size:.1}\"{attributes}>{text}</text>\n"
        )
    }

    pub fn entry(&self, Entry { centre, baseline, text, is_filled_in }: &Entry) -> String {
        let (x, y) = ((self.left + centre) * self.scale, (self.top + baseline) * self.scale);
        let colour = if *is_filled_in { RED } else { "black" };
        format!("<text x=\"{x:.1}\" y=\"{y:.1}\" fill=\"{colour}\">{text}</text>\n")
    }
}

/// In cells, as a stroke is.
pub(super) fn ruling(ruling: &Ruling, side: usize, attributes: &str) -> String {
    let across = ruling.across.iter().map(|y| format!("M0 {y}H{side}"));
    let path: String = across.chain(ruling.down.iter().map(|x| format!("M{x} 0V{side}"))).collect();
    let (colour, width) = (ruling.colour(), ruling.width);
    format!(
        "<path d=\"{path}\" stroke=\"{colour}\" stroke-width=\"{width}\" stroke-linecap=\"square\"{attributes}/>\n"
    )
}

pub(super) fn stroke(
    Stroke { points, width, colour, pen, .. }: &Stroke,
    attributes: &str,
) -> String {
    let path = points.iter().map(|(x, y)| format!("{x:.3} {y:.3}")).join("L");
    let pen = match pen {
        Pen::Round => " stroke-linecap=\"round\" stroke-linejoin=\"round\"".into(),
        Pen::Flat | Pen::Wash => String::new(),
        Pen::Dashed => format!(" stroke-dasharray=\"{DASH}\""),
    };
    format!(
        "<path d=\"M{path}\" fill=\"none\" stroke=\"{colour}\" stroke-width=\"{width:.3}\"{pen}{attributes}/>\n"
    )
}

/// The text as the content of an element. XML forbids most control characters, so they become spaces.
fn escaped(text: &str) -> String {
    quick_xml::escape::partial_escape(text.replace(char::is_control, " ")).into_owned()
}
