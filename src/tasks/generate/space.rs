//! The room that clues take up in the picture, which keeps them clear of each other and spread over the grid.

use std::collections::HashSet;

use itertools::Itertools;

use super::sketch::ClueShape;
use crate::grid::{Grid, Kind, Reach, Rule, Spot};

/// A point of the picture, in half cells. The centres of cells have even coordinates, and edges and corners lie
/// between them.
type Point = (i32, i32);

/// A clue together with its images under the symmetry. They are placed and removed as one.
#[derive(Clone)]
pub(super) struct Clue {
    pub rules: Vec<Rule>,
    /// The points that it takes up, which no other clue may.
    points: Vec<Point>,
}

impl Clue {
    /// It is `None` if the rules are not clear of each other.
    pub fn of(rules: Vec<Rule>) -> Option<Self> {
        let points = rules.iter().flat_map(footprint).collect_vec();
        points.iter().all_unique().then_some(Self { rules, points })
    }

    pub fn kind(&self) -> Kind {
        self.rules[0].kind
    }

    /// The number of places that each of its rules names.
    pub fn length(&self) -> usize {
        self.rules[0].spots.len()
    }
}

/// What is taken of a grid's picture.
pub(super) struct Space {
    taken: HashSet<Point>,
    /// How many cells' worth the clues fill, not counting the frame's own.
    filled: usize,
    cell_count: usize,
}

impl Space {
    /// The space that a frame's rules and these further clues leave.
    pub fn around<'a>(frame: &Grid, clues: impl IntoIterator<Item = &'a Clue>) -> Self {
        let taken = frame.further_rules().iter().flat_map(footprint).collect();
        let mut space = Self { taken, filled: 0, cell_count: frame.shape().cell_count() };
        clues.into_iter().for_each(|clue| space.take(clue));
        space
    }

    pub fn has_room_for(&self, clue: &Clue) -> bool {
        clue.points.iter().all(|point| !self.taken.contains(point))
    }

    pub fn take(&mut self, clue: &Clue) {
        self.taken.extend(&clue.points);
        self.filled += clue.rules.iter().map(bulk).sum::<usize>();
    }

    pub fn percent_filled(&self) -> usize {
        100 * self.filled / self.cell_count
    }

    /// How far a clue's points are on average from the nearest that is taken, in hundredths of a half cell.
    pub fn distance_to(&self, clue: &Clue) -> u32 {
        let nearest = |point: &Point| {
            self.taken.iter().map(|it| it.0.abs_diff(point.0) + it.1.abs_diff(point.1)).min()
        };
        100 * clue.points.iter().filter_map(nearest).sum::<u32>() / clue.points.len() as u32
    }
}

/// The points that a rule takes up.
fn footprint(rule: &Rule) -> Vec<Point> {
    let centres = rule.spots.iter().map(centre).collect_vec();
    match ClueShape::of(rule.kind) {
        _ if matches!(rule.kind.reach(), Reach::Whole | Reach::Stated) => Vec::new(),
        ClueShape::Edge => joints(&rule.spots).collect(),
        ClueShape::Corner => {
            let (first, last) = centres.into_iter().minmax().into_option().unwrap_or_default();
            vec![between(first, last)]
        }
        ClueShape::Outside => centres,
        // Two slanted arrows that met at their tips would be hard to read.
        ClueShape::Slant => joints(&rule.spots).chain([centres[0]]).collect(),
        ClueShape::Line if rule.kind == Kind::Pill => {
            let (pill, shaft) = rule.bulb_and_shaft();
            joints(pill).chain(joints(&shaft)).chain(centres).collect()
        }
        ClueShape::Line => joints(&rule.spots).chain(centres).collect(),
        ClueShape::Region => with_edges(&centres).collect(),
        ClueShape::Twins => centres.chunks(centres.len() / 2).flat_map(with_edges).collect(),
        ClueShape::Cell | ClueShape::Scatter | ClueShape::Cage => centres,
    }
}

fn centre(spot: &Spot) -> Point {
    (2 * i32::from(spot.row), 2 * i32::from(spot.column))
}

fn between(one: Point, other: Point) -> Point {
    ((one.0 + other.0) / 2, (one.1 + other.1) / 2)
}

/// The points between each place and the next.
fn joints(spots: &[Spot]) -> impl Iterator<Item = Point> {
    spots.iter().map(centre).tuple_windows().map(|(one, other)| between(one, other))
}

/// A shaded area takes up its edges too, since two that shared an edge would look like one.
fn with_edges(centres: &[Point]) -> impl Iterator<Item = Point> {
    let around = centres.iter().cartesian_product([(0, 0), (0, 1), (1, 0), (0, -1), (-1, 0)]);
    around.map(|(centre, (down, right))| (centre.0 + down, centre.1 + right)).unique()
}

/// How many cells' worth of the picture a rule fills.
fn bulk(rule: &Rule) -> usize {
    match ClueShape::of(rule.kind) {
        // A rank is about every row and column, so a few are as much as a solver can keep in mind.
        _ if rule.kind == Kind::FullRank => 8,
        ClueShape::Edge | ClueShape::Outside | ClueShape::Slant => 1,
        // A mark in a single cell needs some space around it, and so does shading.
        ClueShape::Cell | ClueShape::Corner => 2,
        ClueShape::Region | ClueShape::Twins => 3 * rule.spots.len() / 2,
        ClueShape::Line | ClueShape::Cage | ClueShape::Scatter => rule.spots.len(),
    }
}
