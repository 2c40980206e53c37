//! The layers that rules are drawn on.

use std::collections::HashSet;

use itertools::Itertools;

use super::room::{Place, Room};
use super::stroke::{Pen, Point, Stroke, middle, square};
use crate::format::Style;
use crate::format::looks::Colour;
use crate::grid::{Grid, Kind, Rule, Spot};

/// What the ornaments are for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::format::write) enum Medium {
    /// A picture of our own, with its values in this style.
    Picture(Style),
    /// The same for a puzzle in a book, which has no legend and may be printed in grey.
    Page(Style),
    /// A board on a screen, whose cells must have room for a player's marks. It has no legend.
    Board(Style),
    /// A link. It needs only what SudokuPad leaves out, and its lines must join the middles of cells.
    SudokuPad,
}

/// A text around its middle.
pub(in crate::format::write) struct Label {
    pub text: String,
    pub middle: Point,
    pub size: f64,
    pub is_in_a_dot: bool,
}

pub(super) struct Canvas<'a> {
    pub puzzle: &'a Grid,
    pub medium: Medium,
    pub room: Room,
    /// The layers, from the bottom up. The grid's own lines come between `bulbs` and `above`.
    pub tints: Vec<Stroke>,
    pub lines: Vec<Stroke>,
    pub bulbs: Vec<Stroke>,
    pub above: Vec<Stroke>,
    pub labels: Vec<Label>,
    /// The room that is needed on each side of the grid.
    pub margin: f64,
    /// How many sets of cells have been tagged.
    pub tags: usize,
    /// The bulbs that have been drawn, each as the kind of its lines and its cells.
    pub ends: HashSet<(Kind, Vec<Spot>)>,
}

/// How much has been drawn: the strokes on each layer, and the labels.
pub(super) struct Extent([usize; 4], usize);

impl<'a> Canvas<'a> {
    pub fn new(puzzle: &'a Grid, medium: Medium, room: Room) -> Self {
        let (tints, lines, bulbs, above, labels, ends) = Default::default();
        Self {
            puzzle,
            medium,
            room,
            tints,
            lines,
            bulbs,
            above,
            labels,
            margin: 0.0,
            tags: 0,
            ends,
        }
    }

    pub fn extent(&self) -> Extent {
        Extent(
            [&self.tints, &self.lines, &self.bulbs, &self.above].map(Vec::len),
            self.labels.len(),
        )
    }

    /// Tags stay, since SudokuPad has no way of its own to show which pieces belong together.
    pub fn erase_since(&mut self, Extent(lengths, labels): Extent) {
        let layers = [&mut self.tints, &mut self.lines, &mut self.bulbs, &mut self.above];
        layers.into_iter().zip(lengths).for_each(|(layer, length)| layer.truncate(length));
        let later = self.labels.split_off(labels);
        self.labels.extend(later.into_iter().filter(|it| it.text.starts_with(char::is_lowercase)));
    }

    pub fn spots(&self, cells: Vec<usize>) -> Vec<Spot> {
        cells.into_iter().map(|cell| Spot::of(cell, self.puzzle.shape())).collect()
    }

    /// Each cell of a rule once. Those of an `either` may include places outside the grid, which are left out.
    pub fn inside(&self, rule: &Rule) -> Vec<Spot> {
        self.spots(rule.cells(self.puzzle.shape()).into_iter().unique().collect())
    }

    pub fn label(&mut self, text: impl ToString, middle: Point, size: f64) {
        let text = text.to_string();
        self.labels.extend((!text.is_empty()).then_some(Label {
            text,
            middle,
            size,
            is_in_a_dot: false,
        }));
    }

    /// Colours a cell. A further colour leaves a rim of the one before.
    pub fn tint(&mut self, spot: Spot, colour: Colour) {
        let lane = self.room.take([Place::Tint(spot)]);
        let width = 1.0 - 0.8 * lane.nth as f64 / lane.count.max(3) as f64;
        self.tints.push(Stroke { pen: Pen::Wash, ..square(middle(spot), width, colour) });
    }

    pub fn next_tag(&self) -> String {
        let letter = char::from(b'a' + (self.tags % 26) as u8);
        if self.tags < 26 { letter.into() } else { format!("{letter}{}", self.tags / 26) }
    }

    /// Writes one new letter in a lower corner of each of these cells, to show that they belong together.
    pub fn tag(&mut self, spots: &[Spot]) {
        let text = self.next_tag();
        self.tags += 1;
        for &spot in spots {
            let ((x, y), lane) = (middle(spot), self.room.take([Place::Tag(spot)]));
            let left = 0.8 * lane.nth as f64 / lane.count.max(4) as f64;
            self.label(&text, (x + 0.3 - left, y + 0.27), 0.22);
        }
    }
}

/// The number that is written on a cage or a line.
pub(super) fn clue(rule: &Rule) -> String {
    format!("{}{}", rule.numbers.iter().join(""), if rule.kind == Kind::Product { "×" } else { "" })
}
