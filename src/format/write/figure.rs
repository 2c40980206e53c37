//! A grid as lines and symbols, which SVG and PDF both draw. Lengths are in cells, from the top left.

use super::Drawing;
use super::ornament::{Medium, Ornaments};
use crate::format::Style;
use crate::grid::{BLANK, Cell, Kind};

/// A symbol's middle lies this share of its size above its baseline.
pub(super) const MIDDLE: f64 = 0.36;

pub(super) struct Figure {
    pub side: usize,
    /// The thin lines, then the thick ones.
    pub rulings: [Ruling; 2],
    pub font_size: f64,
    pub entries: Vec<Entry>,
    pub ornaments: Ornaments,
}

pub(super) struct Ruling {
    /// The heights of the lines across.
    pub across: Vec<usize>,
    pub down: Vec<usize>,
    pub width: f64,
    pub is_faint: bool,
}

impl Ruling {
    pub fn colour(&self) -> &'static str {
        if self.is_faint { "#888" } else { "black" }
    }
}

pub(super) struct Entry {
    pub centre: f64,
    pub baseline: f64,
    pub text: String,
    pub is_filled_in: bool,
}

impl Figure {
    pub fn new(style: Style, drawing: Drawing<'_>) -> Self {
        Self::on(Medium::Picture, style, drawing)
    }

    /// A figure with no legend, as a book sets the rules in type of its own.
    pub fn for_a_book(style: Style, drawing: Drawing<'_>) -> Self {
        Self::on(Medium::Page, style, drawing)
    }

    pub fn for_a_board(style: Style, drawing: Drawing<'_>) -> Self {
        Self::on(Medium::Board, style, drawing)
    }

    fn on(medium: fn(Style) -> Medium, style: Style, drawing: Drawing<'_>) -> Self {
        let (shape, spellings) = (drawing.grid.shape(), style.spellings(drawing.grid, ""));
        let font_size = if spellings.iter().any(|text| text.len() > 1) { 0.55 } else { 0.68 };
        let every = |spacing: usize| (0..=shape.side()).step_by(spacing).collect();
        // A jigsaw's regions are among its ornaments.
        let (band, stack) = match drawing.rules().rule_of(Kind::Regions) {
            Some(_) => (shape.side(), shape.side()),
            None => (shape.block_rows(), shape.block_columns()),
        };
        let ornaments = Ornaments::of(drawing, medium(style));
        // A cage's sum or a dot needs some of the cell's room.
        let font_size =
            if drawing.rules().further_rules().is_empty() { font_size } else { 0.85 * font_size };
        let rulings = [
            Ruling { across: every(1), down: every(1), width: 0.02, is_faint: true },
            Ruling { across: every(band), down: every(stack), width: 0.07, is_faint: false },
        ];
        let entry = |(index, &value): (usize, &u8)| {
            let Cell { row, column } = shape.cell_at(index);
            (value != BLANK).then(|| Entry {
                centre: column as f64 + 0.5,
                baseline: row as f64 + 0.5 + MIDDLE * font_size,
                text: spellings[usize::from(value)].clone(),
                is_filled_in: drawing.is_filled_in(index),
            })
        };
        let entries = drawing.grid.values().iter().enumerate().filter_map(entry).collect();
        Self { side: shape.side(), rulings, font_size, entries, ornaments }
    }

    /// The side of the square that holds it all, and where in that the grid starts.
    pub fn frame(&self) -> (f64, (f64, f64)) {
        let Ornaments { margin, foot, .. } = self.ornaments;
        (self.side as f64 + 2.0 * margin + foot, (margin + foot / 2.0, margin))
    }
}
