//! A grid with its candidates, some of them brought out. Shapes tell their roles apart, and colour
//! only adds to that.

mod svg;
mod text;

use itertools::Itertools;

use super::Drawing;
use crate::grid::Candidate;

pub(crate) struct Diagram<'a> {
    pub drawing: Drawing<'a>,
    pub candidates: Vec<(Candidate, Role)>,
    /// The cells that are shaded in a picture.
    pub shaded: Vec<usize>,
    /// Drawn in a picture.
    pub arrows: Vec<Arrow>,
    /// What each badge stands for, if the pattern has several parts.
    pub key: Vec<(Badge, String)>,
}

/// The shape around the candidates of one part of a pattern.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Badge {
    Ring,
    Diamond,
    Triangle,
    /// A line above and a line below.
    Bars,
}

impl Badge {
    pub const ALL: [Self; 4] = [Self::Ring, Self::Diamond, Self::Triangle, Self::Bars];

    fn name(self) -> &'static str {
        ["Rings", "Diamonds", "Triangles", "Bars"][self as usize]
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Plain,
    Pattern(Badge),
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

impl<'a> Diagram<'a> {
    /// A diagram with no candidates.
    pub fn bare(drawing: Drawing<'a>, shaded: Vec<usize>) -> Self {
        Self { drawing, candidates: Vec::new(), shaded, arrows: Vec::new(), key: Vec::new() }
    }

    /// The key of a picture, as in "Rings: the pivot. Diamonds: the pincers."
    pub fn key_in_words(&self) -> String {
        self.key.iter().map(|(badge, part)| format!("{}: {part}.", badge.name())).join(" ")
    }

    /// The rows and columns in which a cell's candidates stand.
    fn slots(&self) -> (usize, usize) {
        let side = self.drawing.grid.shape().side();
        let columns = (side - 1).isqrt() + 1;
        (side.div_ceil(columns), columns)
    }
}
