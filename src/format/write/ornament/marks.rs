//! Drawing the candidates of the empty cells, and the frames of wrong ones.

use itertools::Itertools;

use super::canvas::{Canvas, Medium};
use super::outline::outline;
use super::stroke::{middle, ringed, round, square};
use crate::format::Style;
use crate::format::looks::Colour;
use crate::format::write::Drawing;
use crate::grid::{BLANK, Cell, Spot, ValueSet};

const SETTLING: Colour = Colour([255, 235, 90]);

impl Canvas<'_> {
    pub(super) fn draw_marks(&mut self, drawing: Drawing<'_>) {
        let (shape, side) = (self.puzzle.shape(), self.puzzle.shape().side());
        let marks = drawing.pencil.map_or(self.puzzle.marks(), |pencil| &pencil.marks);
        for (cell, &marks) in marks.iter().enumerate() {
            let says_something = drawing.pencil.is_some() || marks.len() < side;
            match self.medium {
                _ if drawing.grid.values()[cell] != BLANK || !says_something => {}
                Medium::Picture(style) | Medium::Page(style) => {
                    self.draw_in_places(cell, marks, style, drawing)
                }
                Medium::Board(style) => {
                    self.draw_in_a_row(cell, marks.iter().map(|value| style.spell(value, shape)))
                }
                Medium::SudokuPad => {
                    self.draw_in_a_row(cell, marks.iter().map(|it| it.to_string()))
                }
            }
        }
    }

    /// The rest of the cell is for the player's own marks.
    fn draw_in_a_row(&mut self, cell: usize, mut marks: impl Iterator<Item = String>) {
        let shape = self.puzzle.shape();
        let (x, y) = middle(Spot::of(cell, shape));
        let text = marks.join(if shape.side() > 9 { " " } else { "" });
        self.label(&text, (x, y + 1.0 / 3.0), (1.6 / text.len() as f64).min(0.22));
    }

    /// Frames the cells that are marked as wrong.
    pub(super) fn draw_frames(&mut self, cells: &[Cell]) {
        for spot in cells.iter().copied().map(Spot::from) {
            self.tints.push(square(middle(spot), 1.0, Colour([255, 220, 220])));
            self.above.extend(
                outline(&[spot], 0.08)
                    .into_iter()
                    .map(|side| round(side, 0.07, Colour([204, 0, 0]))),
            );
        }
    }

    /// Each value has its own place in the cell.
    fn draw_in_places(&mut self, cell: usize, marks: ValueSet, style: Style, drawing: Drawing<'_>) {
        let (shape, side) = (self.puzzle.shape(), self.puzzle.shape().side());
        let ((x, y), across) = (middle(Spot::of(cell, shape)), (side - 1).isqrt() + 1);
        // Sums, dots and borders need the rim of the cell.
        let (room, drop) =
            if self.puzzle.further_rules().is_empty() { (0.8, 0.0) } else { (0.62, 0.06) };
        let spacing = room / across as f64;
        for value in marks.iter() {
            let (row, column) = (usize::from(value - 1) / across, usize::from(value - 1) % across);
            let along = |start: f64, nth: usize| start - room / 2.0 + (nth as f64 + 0.5) * spacing;
            let at = (along(x, column), along(y + drop, row));
            if drawing.pencil.is_some_and(|pencil| pencil.settling[cell].contains(value)) {
                self.above.extend(ringed(&[at], 1.25 * spacing, [Colour::BLACK, SETTLING]));
            } else if drawing.pencil.is_some_and(|pencil| pencil.undecided[cell].contains(value)) {
                let boxes = [(1.0, Colour::GREY), (0.85, Colour::SHADE)];
                self.above.extend(boxes.map(|(share, colour)| square(at, share * spacing, colour)));
            }
            self.label(style.spell(value, shape), at, if side > 9 { 0.75 } else { 0.95 } * spacing);
        }
    }
}
