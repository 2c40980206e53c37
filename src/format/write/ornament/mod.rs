//! A variant's rules as setters draw them, in strokes and labels. Lengths are in cells.

mod outline;
mod rules;

use itertools::Itertools;

use crate::grid::{Grid, Kind, Reach, Spot};

pub(super) type Point = (f64, f64);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Colour(pub [u8; 3]);

impl Colour {
    pub const BLACK: Self = Self([0; 3]);
    const WHITE: Self = Self([255; 3]);
    const GREY: Self = Self([140; 3]);
    const PALE: Self = Self([205; 3]);
    const SHADE: Self = Self([228; 3]);
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pen {
    /// A stroke with this pen that stays at one point is a disc.
    Round,
    /// It ends where its last point is.
    Flat,
    Dashed,
}

pub(super) const DASH: f64 = 0.07;

pub(super) struct Stroke {
    pub points: Vec<Point>,
    pub width: f64,
    pub colour: Colour,
    pub pen: Pen,
}

/// A text around its middle.
pub(super) struct Label {
    pub text: String,
    pub middle: Point,
    pub size: f64,
}

#[derive(Default)]
pub(super) struct Ornaments {
    /// What lies below the grid's lines, and what lies above them.
    pub below: Vec<Stroke>,
    pub above: Vec<Stroke>,
    pub labels: Vec<Label>,
    /// The room that they need on each side of the grid, and further down for the legend.
    pub margin: f64,
    pub foot: f64,
}

/// The legend's size, as a share of the grid's side.
const LEGEND: f64 = 0.034;
const LEGEND_LETTERS: usize = 52;

impl Ornaments {
    pub fn of(puzzle: &Grid, shown: &Grid) -> Self {
        let mut ornaments = Self::default();
        let rules = puzzle.further_rules();
        // Shading goes first, so that it hides no line.
        for rule in rules.iter().sorted_by_key(|rule| rules::depth(rule.kind)) {
            ornaments.draw(rule, puzzle);
        }
        ornaments.draw_marks(puzzle, shown);
        if rules.iter().any(|rule| matches!(rule.kind.reach(), Reach::Outside | Reach::Slant)) {
            ornaments.margin = 0.9;
        }
        let side = puzzle.shape().side() as f64;
        let kinds = rules
            .iter()
            .map(|rule| rule.kind)
            .filter(|kind| ![Kind::Regions, Kind::Cage].contains(kind))
            .unique();
        let legend = kinds.map(rules::legend).join(", ");
        for text in
            super::wrapped(&legend, LEGEND_LETTERS).into_iter().filter(|line| !line.is_empty())
        {
            ornaments.foot += 1.35 * LEGEND * side;
            let middle =
                (side / 2.0, side + ornaments.margin + ornaments.foot - 0.3 * LEGEND * side);
            ornaments.labels.push(Label { text, middle, size: LEGEND * side });
        }
        ornaments
    }

    /// An empty cell's candidates, each in its own place.
    fn draw_marks(&mut self, puzzle: &Grid, shown: &Grid) {
        let (shape, side) = (puzzle.shape(), puzzle.shape().side());
        let across = (side - 1).isqrt() + 1;
        let spacing = 0.8 / across as f64;
        for (cell, marks) in puzzle.marks().iter().enumerate() {
            let (x, y) = middle(Spot::of(cell, shape));
            for value in marks.iter().filter(|_| shown.values()[cell] == 0 && marks.len() < side) {
                let (row, column) =
                    (usize::from(value - 1) / across, usize::from(value - 1) % across);
                let at = |start: f64, nth: usize| start - 0.4 + (nth as f64 + 0.5) * spacing;
                self.label(
                    value,
                    (at(x, column), at(y, row)),
                    if side > 9 { 0.75 } else { 0.95 } * spacing,
                );
            }
        }
    }

    fn label(&mut self, text: impl ToString, middle: Point, size: f64) {
        let text = text.to_string();
        self.labels.extend((!text.is_empty()).then_some(Label { text, middle, size }));
    }
}

fn middle(spot: Spot) -> Point {
    (f64::from(spot.column) - 0.5, f64::from(spot.row) - 0.5)
}

fn round(points: impl IntoIterator<Item = Point>, width: f64, colour: Colour) -> Stroke {
    let mut points = points.into_iter().collect_vec();
    points.extend((points.len() == 1).then(|| points[0]));
    Stroke { points, width, colour, pen: Pen::Round }
}

/// A disc or a pill with an outline.
fn ringed(points: &[Point], width: f64, [line, fill]: [Colour; 2]) -> [Stroke; 2] {
    let thickness = if line == Colour::BLACK { 0.05 } else { 0.1 };
    [
        round(points.iter().copied(), width, line),
        round(points.iter().copied(), width - thickness, fill),
    ]
}

fn square((x, y): Point, width: f64, colour: Colour) -> Stroke {
    Stroke {
        points: vec![(x - width / 2.0, y), (x + width / 2.0, y)],
        width,
        colour,
        pen: Pen::Flat,
    }
}

/// The two barbs of an arrow that comes from a point and ends at its tip.
fn head(from: Point, tip: Point, length: f64, colour: Colour) -> Stroke {
    let angle = (from.1 - tip.1).atan2(from.0 - tip.0);
    let barb =
        |turn: f64| (tip.0 + length * (angle + turn).cos(), tip.1 + length * (angle + turn).sin());
    round([barb(-0.65), tip, barb(0.65)], 0.045, colour)
}

/// The point that lies this share of the way from one to another.
fn towards(from: Point, to: Point, share: f64) -> Point {
    (from.0 + (to.0 - from.0) * share, from.1 + (to.1 - from.1) * share)
}
