//! Strokes, and the small shapes that are made of them.

use itertools::Itertools;

use crate::format::looks::Colour;
use crate::grid::Spot;

pub(in crate::format::write) type Point = (f64, f64);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::format::write) enum Pen {
    /// A stroke with this pen that stays at one point is a disc.
    Round,
    /// It ends where its last point is.
    Flat,
    /// A flat pen that must hide nothing.
    Wash,
    Dashed,
}

pub(in crate::format::write) const DASH: f64 = 0.07;

pub(in crate::format::write) struct Stroke {
    pub points: Vec<Point>,
    pub width: f64,
    pub colour: Colour,
    pub pen: Pen,
    /// Whether it is the inside of a dot, whose colour says which rule that is.
    pub is_a_dot: bool,
}

pub(super) fn middle(spot: Spot) -> Point {
    (f64::from(spot.column) - 0.5, f64::from(spot.row) - 0.5)
}

pub(super) fn round(points: impl IntoIterator<Item = Point>, width: f64, colour: Colour) -> Stroke {
    let mut points = points.into_iter().collect_vec();
    points.extend((points.len() == 1).then(|| points[0]));
    Stroke { points, width, colour, pen: Pen::Round, is_a_dot: false }
}

/// A disc or a pill with an outline.
pub(super) fn ringed(points: &[Point], width: f64, [line, fill]: [Colour; 2]) -> [Stroke; 2] {
    let thickness = if line == Colour::BLACK { 0.05 } else { 0.1 };
    [
        round(points.iter().copied(), width, line),
        round(points.iter().copied(), width - thickness, fill),
    ]
}

pub(super) fn square((x, y): Point, width: f64, colour: Colour) -> Stroke {
    Stroke {
        points: vec![(x - width / 2.0, y), (x + width / 2.0, y)],
        width,
        colour,
        pen: Pen::Flat,
        is_a_dot: false,
    }
}

/// A square on its corner, with this distance from corner to corner.
pub(super) fn diamond((x, y): Point, height: f64, colour: Colour) -> Stroke {
    let (reach, width) = (height / 4.0, height / std::f64::consts::SQRT_2);
    Stroke {
        points: vec![(x - reach, y - reach), (x + reach, y + reach)],
        width,
        colour,
        pen: Pen::Flat,
        is_a_dot: false,
    }
}

/// The two barbs of an arrow that comes from a point and ends at its tip.
pub(super) fn head(from: Point, tip: Point, length: f64, colour: Colour) -> Stroke {
    let angle = (from.1 - tip.1).atan2(from.0 - tip.0);
    let barb =
        |turn: f64| (tip.0 + length * (angle + turn).cos(), tip.1 + length * (angle + turn).sin());
    round([barb(-0.65), tip, barb(0.65)], 0.045, colour)
}

/// The point that lies this share of the way from one to another.
pub(super) fn towards(from: Point, to: Point, share: f64) -> Point {
    (from.0 + (to.0 - from.0) * share, from.1 + (to.1 - from.1) * share)
}
