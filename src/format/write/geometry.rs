//! Where a grid's cells lie in its picture.

use super::Drawing;
use super::figure::Figure;
use super::svg::{MARGIN, tile_size};
use crate::format::{Format, Style};
use crate::grid::Cell;

/// Where the cells of a [`Drawing`] lie in its SVG picture, in the units of the `viewBox`. With it
/// a front end can lay its own shapes over the picture, and find the cell under a pointer.
///
/// ```
/// use satoku::{Cell, Drawing, Grid, Shape};
///
/// let geometry = Drawing::new(&Grid::empty(Shape::CLASSIC)).geometry();
/// let middle = geometry.size / 2.0;
/// assert_eq!(geometry.cell_at(middle, middle), Some(Cell::new(4, 4)));
/// assert_eq!(geometry.cell_at(0.0, 0.0), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Geometry {
    /// The width of the picture, which is also its height above any caption.
    pub size: f64,
    /// How far the first column is from the left edge.
    pub left: f64,
    /// How far the first row is from the top.
    pub top: f64,
    /// The width and height of a cell.
    pub cell_size: f64,
    side: usize,
}

impl Drawing<'_> {
    /// Where the cells lie in the picture. That depends on the room that the rules need around it.
    pub fn geometry(self) -> Geometry {
        let figure = Figure::new(Style::new(Format::Svg), self);
        let (extent, (left, top)) = figure.frame();
        let (size, margin) = (tile_size(figure.side) as f64, MARGIN as f64);
        let cell_size = (size - 2.0 * margin) / extent;
        let (left, top) = (margin + left * cell_size, margin + top * cell_size);
        Geometry { size, left, top, cell_size, side: figure.side }
    }
}

impl Geometry {
    /// The cell that holds a point, if one does.
    pub fn cell_at(&self, x: f64, y: f64) -> Option<Cell> {
        let line = |offset: f64| {
            let cells = offset / self.cell_size;
            (0.0..self.side as f64).contains(&cells).then_some(cells as usize)
        };
        Some(Cell::new(line(y - self.top)?, line(x - self.left)?))
    }
}
