//! Random places for a clue, from the shape of its rule alone: a cell, an edge, a corner, a line, an area, or a
//! place outside the grid. Whether the solution keeps the rule there is not looked at.

use std::ops::RangeInclusive;

use itertools::Itertools;
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use super::Symmetry;
use crate::grid::{BLANK, Grid, Kind, Offset, Reach, Shape, Spot, margins};

/// The eight directions, each 45 degrees on from the one before. Those at even indices go along a row or a column.
const COMPASS: [Offset; 8] = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];
/// How a line may turn, in steps round the compass, each with its weight. It never doubles back.
const TURNS: [(usize, u32); 5] = [(0, 5), (1, 2), (7, 2), (2, 3), (6, 3)];
/// A line's step along a row or a column is this many times as likely as a slanting one.
const STRAIGHT_OVER_SLANTING: u32 = 3;

/// What a rule is drawn as.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ClueShape {
    Cell,
    /// Cells that need not touch.
    Scatter,
    Edge,
    Corner,
    Line,
    /// A few cells that are joined by their edges.
    Cage,
    /// The same, with as many cells as a row has.
    Region,
    /// An area, and a copy of it elsewhere.
    Twins,
    Outside,
    Slant,
}

impl ClueShape {
    pub fn of(kind: Kind) -> Self {
        match (kind, kind.reach()) {
            (Kind::Clone, _) => Self::Twins,
            (Kind::CountingCircles, _) => Self::Scatter,
            (Kind::ExtraRegion, _) => Self::Region,
            (Kind::Cage, _) | (_, Reach::Bag) => Self::Cage,
            (_, Reach::Set | Reach::Line(_)) => Self::Line,
            (_, Reach::Edge) => Self::Edge,
            (_, Reach::Corner) => Self::Corner,
            (_, Reach::Outside) => Self::Outside,
            (_, Reach::Slant) => Self::Slant,
            (_, Reach::Each | Reach::Whole | Reach::Stated) => Self::Cell,
        }
    }
}

/// Some random places for a clue of this kind. The ones that come together are one line or area at each length,
/// the shortest first. `known` has the values that are settled.
pub(super) fn sketches(kind: Kind, known: &Grid, random: &mut impl Rng) -> Vec<Vec<Spot>> {
    let (shape, side) = (known.shape(), known.shape().side());
    let start = Spot::of(random.random_range(0..shape.cell_count()), shape);
    let beginnings = |spots: Vec<Spot>, lengths: RangeInclusive<usize>| {
        lengths.filter_map(|length| Some(spots.get(..length)?.to_vec())).collect_vec()
    };
    let (may_join, longest) = (may_join(kind, known), (side - side / 4).clamp(3, 8));
    match ClueShape::of(kind) {
        ClueShape::Cell => vec![vec![start]],
        ClueShape::Scatter => {
            let most = (2 * side).min(shape.cell_count());
            let cells = rand::seq::index::sample(random, shape.cell_count(), most);
            beginnings(cells.into_iter().map(|cell| Spot::of(cell, shape)).collect(), side..=most)
        }
        ClueShape::Edge => vec![vec![start, start.moved(COMPASS[2 * random.random_range(0..4)])]],
        ClueShape::Corner => {
            vec![[(0, 0), (0, 1), (1, 0), (1, 1)].map(|it| start.moved(it)).into()]
        }
        ClueShape::Line if kind == Kind::Pill => beginnings(
            line(vec![start, start.moved((0, 1))], longest + 1, may_join, random),
            4..=longest + 1,
        ),
        ClueShape::Line => beginnings(line(vec![start], longest, may_join, random), 3..=longest),
        ClueShape::Region => beginnings(area(start, side, may_join, random), side..=side),
        ClueShape::Cage => {
            let size = random.random_range(2..=4);
            beginnings(area(start, size, may_join, random), size..=size)
        }
        ClueShape::Twins => {
            let most = (2 * side / 3).clamp(2, 8);
            let shift =
                start.offset_to(Spot::of(random.random_range(0..shape.cell_count()), shape));
            let twins = |area: Vec<Spot>| {
                area.iter().copied().chain(area.iter().map(|it| it.moved(shift))).collect_vec()
            };
            let each = beginnings(area(start, most, may_join, random), most / 2..=most)
                .into_iter()
                .map(twins);
            each.filter(|spots| spots.iter().all_unique()).collect()
        }
        ClueShape::Outside => vec![vec![outside(shape, random)]],
        ClueShape::Slant => {
            let clue = outside(shape, random);
            vec![vec![clue, clue.moved(COMPASS[1 + 2 * random.random_range(0..4)])]]
        }
    }
}

/// A clue's places and their images under a symmetry, each as the places of one rule.
pub(super) fn images(
    kind: Kind,
    spots: Vec<Spot>,
    symmetry: Symmetry,
    shape: Shape,
) -> Vec<Vec<Spot>> {
    let length = spots.len();
    let image =
        |spots: &Vec<Spot>| Some(spots.iter().map(|&it| symmetry.image_of(it, shape)).collect());
    let each = std::iter::successors(Some(spots), image).take(4);
    let mut each =
        each.unique_by(|spots| spots.iter().copied().sorted().collect_vec()).collect_vec();
    if kind == Kind::Pill {
        // A pill's digits are read from left to right or downwards, whichever way its arrow leaves it.
        each.iter_mut().for_each(|spots| spots[..2].sort());
    } else if ClueShape::of(kind) == ClueShape::Scatter {
        // The images join one set, of about the size that was sketched.
        let share = length.div_ceil(each.len());
        each = vec![each.iter().flat_map(|spots| &spots[..share]).copied().unique().collect()];
    }
    each
}

/// Whether a line or an area may take in a further place. The values in a set differ, so that does not grow into
/// a cell whose value it is known to have.
fn may_join(kind: Kind, known: &Grid) -> impl Fn(&[Spot], Spot) -> bool {
    let value = |spot: Spot| spot.index(known.shape()).map(|cell| known.values()[cell]);
    move |spots, new| {
        let may_repeat = kind.reach() != Reach::Set || value(new) == Some(BLANK);
        let is_apart = |&old: &Spot| old != new && (may_repeat || value(old) != value(new));
        value(new).is_some() && spots.iter().all(is_apart)
    }
}

fn outside(shape: Shape, random: &mut impl Rng) -> Spot {
    *margins(shape).concat().choose(random).expect("a grid has margins")
}

/// Goes on from the end of a line, for as long as it can without turning sharply or crossing itself.
fn line(
    mut spots: Vec<Spot>,
    longest: usize,
    may_join: impl Fn(&[Spot], Spot) -> bool,
    random: &mut impl Rng,
) -> Vec<Spot> {
    let last_step = spots.iter().tuple_windows().last().map(|(from, &to)| from.offset_to(to));
    let heading = COMPASS.iter().position(|&offset| Some(offset) == last_step);
    let mut heading = heading.unwrap_or_else(|| random.random_range(0..COMPASS.len()));
    while let Some(&end) = spots.last().filter(|_| spots.len() < longest) {
        let weight = |&(turn, weight): &(usize, u32)| {
            let (direction, offset) = ((heading + turn) % 8, COMPASS[(heading + turn) % 8]);
            let is_slanting = direction % 2 == 1;
            let is_between_own =
                [(offset.0, 0), (0, offset.1)].iter().all(|&it| spots.contains(&end.moved(it)));
            match may_join(&spots, end.moved(offset)) && !(is_slanting && is_between_own) {
                true => weight * if is_slanting { 1 } else { STRAIGHT_OVER_SLANTING },
                false => 0,
            }
        };
        let Ok(&(turn, _)) = TURNS.choose_weighted(random, weight) else { break };
        heading = (heading + turn) % 8;
        spots.push(end.moved(COMPASS[heading]));
    }
    spots
}

/// Cells that are joined by their edges, in the order in which they were added.
fn area(
    start: Spot,
    largest: usize,
    may_join: impl Fn(&[Spot], Spot) -> bool,
    random: &mut impl Rng,
) -> Vec<Spot> {
    let mut spots = vec![start];
    while spots.len() < largest {
        let around = spots
            .iter()
            .cartesian_product(COMPASS.iter().step_by(2))
            .map(|(spot, &it)| spot.moved(it));
        let Some(&new) = around.filter(|&new| may_join(&spots, new)).collect_vec().choose(random)
        else {
            break;
        };
        spots.push(new);
    }
    spots
}
