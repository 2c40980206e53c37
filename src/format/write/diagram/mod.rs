//! A grid with its candidates, some of them brought out. Shapes tell their roles apart, and colour
//! only adds to that.

mod svg;
mod text;

use super::Drawing;
use crate::grid::Candidate;

pub(crate) struct Diagram<'a> {
    pub drawing: Drawing<'a>,
    pub candidates: Vec<(Candidate, Role)>,
    /// The cells that are shaded in a picture.
    pub shaded: Vec<usize>,
    /// Drawn in a picture.
    pub arrows: Vec<Arrow>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Plain,
    Pattern,
    Struck,
    Placed,
    /// Time ran out before it was known to be possible.
    Undecided,
}

/// A link of a chain.
pub(crate) struct Arrow {
    pub ends: [Candidate; 2],
    pub is_placing: bool,
}

impl Diagram<'_> {
    /// The rows and columns in which a cell's candidates stand.
    fn slots(&self) -> (usize, usize) {
        let side = self.drawing.grid.shape().side();
        let columns = (side - 1).isqrt() + 1;
        (side.div_ceil(columns), columns)
    }
}
