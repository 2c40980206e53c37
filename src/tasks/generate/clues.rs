//! Placing clues that a solution keeps, as a setter would: spread over the grid, and clear of each other.
//!
//! No rule has code of its own here. Places are sketched at random from the rule's shape, and the rule's plain check
//! says which of them the solution keeps, and with which number.

use std::collections::HashSet;

use itertools::Itertools;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, RngExt};

use super::Symmetry;
use super::sketch::{ClueShape, lengthened, sketches};
use crate::budget::Budget;
use crate::grid::{Grid, Kind, Numbers, Reach, Rule, Spot};
use crate::tasks::shuffle::shuffled;

/// For each cell of the grid and each kind, this many sketches are drawn. A symmetry needs many more, as the
/// solution must keep each image of a clue too.
const SKETCHES_PER_CELL: usize = 25;
const MORE_FOR_A_SYMMETRY: usize = 6;
/// How often the longest lines are lengthened by a cell, and in how many ways each time.
const LENGTHENINGS: usize = 4;
/// A clue must rule out one of this many other grids, or it would say nothing.
const DECOYS: usize = 12;
/// Clues take up at most this share of the cells, in percent.
const MOST_COVERED: usize = 70;
/// Each clue is the one that is furthest from the others among this many that fit.
const SHORTLIST: usize = 5;

/// A clue together with its images under the symmetry. They are placed and removed as one.
pub(super) type Clue = Vec<Rule>;

/// A point of the picture, in half cells. The centres of cells have even coordinates, and edges and corners lie
/// between them.
type Point = (i32, i32);

pub(super) struct Placer<'a> {
    /// The puzzle so far, whose clues the new ones keep clear of.
    frame: &'a Grid,
    solution: &'a Grid,
    symmetry: Symmetry,
    decoys: Vec<Grid>,
    budget: Budget<'a>,
}

impl<'a> Placer<'a> {
    pub fn new(
        frame: &'a Grid,
        solution: &'a Grid,
        symmetry: Symmetry,
        random: &mut impl Rng,
        budget: Budget<'a>,
    ) -> Self {
        let decoys = (0..DECOYS).map(|_| shuffled(solution, random)).collect();
        Self { frame, solution, symmetry, decoys, budget }
    }

    /// Clues of these kinds in turn, for as long as there is room. If there is none for some kind, that is the error.
    pub fn place(&self, kinds: &[Kind], random: &mut impl Rng) -> Result<Vec<Clue>, Kind> {
        let mut pools = kinds.iter().map(|&kind| (kind, self.pool(kind, random))).collect_vec();
        // The kind with the fewest places chooses first.
        pools.sort_by_key(|(_, pool)| pool.len());
        let mut taken: HashSet<Point> =
            self.frame.further_rules().iter().flat_map(footprint).collect();
        let (mut placed, mut covered) = (Vec::<Clue>::new(), 0);
        let room = self.frame.shape().cell_count() * MOST_COVERED / 100;
        for round in 0.. {
            let before = placed.len();
            for (kind, pool) in &mut pools {
                pool.retain(|(_, points)| points.iter().all(|point| !taken.contains(point)));
                let best =
                    pool.iter().take(SHORTLIST).max_by_key(|(_, points)| distance(points, &taken));
                match best {
                    Some((clue, points)) if round == 0 || covered < room => {
                        taken.extend(points);
                        covered += clue.iter().map(bulk).sum::<usize>();
                        placed.push(clue.clone());
                    }
                    None if round == 0 => return Err(*kind),
                    _ => {}
                }
            }
            if placed.len() == before {
                break;
            }
        }
        Ok(placed)
    }

    /// Every clue of a kind that turned up, with its footprint. They are in a random order that favours long ones.
    fn pool(&self, kind: Kind, random: &mut impl Rng) -> Vec<(Clue, Vec<Point>)> {
        let more = if self.symmetry == Symmetry::None { 1 } else { MORE_FOR_A_SYMMETRY };
        let count = SKETCHES_PER_CELL * more * self.frame.shape().cell_count();
        let drawn =
            (0..count).flat_map(|_| sketches(kind, self.solution, random)).unique().collect_vec();
        let mut pool = self.clues_among(kind, drawn, random);
        // Few random lines are long and kept too, so the longest that are kept are tried with further cells.
        for _ in (0..LENGTHENINGS).filter(|_| ClueShape::of(kind) == ClueShape::Line) {
            let lines = pool.iter().map(|(clue, _)| &clue[0].spots);
            let longest =
                lines.k_largest_by_key(self.frame.shape().cell_count(), |spots| spots.len());
            let tries = longest.flat_map(|spots| std::iter::repeat_n(spots, LENGTHENINGS));
            let longer = tries.map(|spots| lengthened(kind, spots, self.solution, random)).unique();
            let longer = longer
                .filter(|spots| pool.iter().all(|(clue, _)| clue[0].spots != *spots))
                .collect();
            pool.extend(self.clues_among(kind, longer, random));
        }
        pool.shuffle(random);
        if matches!(ClueShape::of(kind), ClueShape::Line | ClueShape::Twins | ClueShape::Scatter) {
            pool.sort_by_cached_key(|(clue, _)| {
                random.random_range(0..12_usize).saturating_sub(clue[0].spots.len().pow(2) / 5)
            });
        }
        pool
    }

    /// The clues that some sketches give. Almost any sketch gives one with some number, which takes long to find,
    /// so of such kinds a few of each size will do.
    fn clues_among(
        &self,
        kind: Kind,
        sketches: Vec<Vec<Spot>>,
        random: &mut impl Rng,
    ) -> Vec<(Clue, Vec<Point>)> {
        let is_searched = kind.numbers() == Numbers::One && ClueShape::of(kind) == ClueShape::Line;
        let mut clues: Vec<(Clue, Vec<Point>)> = Vec::new();
        for spots in sketches.into_iter().take_while(|_| self.budget.check().is_ok()) {
            let as_long =
                || clues.iter().filter(|(clue, _)| clue[0].spots.len() == spots.len()).count();
            if !is_searched || as_long() < 3 * self.frame.shape().side() {
                clues.extend(
                    self.clue(kind, spots, random).filter(|(clue, _)| self.is_telling(&clue[0])),
                );
            }
        }
        clues
    }

    /// The clue at these places and at their images, if the solution keeps them all and they are clear of each other.
    fn clue(
        &self,
        kind: Kind,
        spots: Vec<Spot>,
        random: &mut impl Rng,
    ) -> Option<(Clue, Vec<Point>)> {
        let shape = self.frame.shape();
        // A sandwich reads the same from both ends, and setters write it above or to the left.
        let is_opposite = kind == Kind::Sandwich && spots[0].row != 0 && spots[0].column != 0;
        if is_opposite && self.symmetry == Symmetry::None {
            return None;
        }
        let image = |spots: &Vec<Spot>| {
            Some(spots.iter().map(|&it| self.symmetry.image_of(it, shape)).collect())
        };
        let images = std::iter::successors(Some(spots), image).take(4);
        let mut clue: Clue = Vec::new();
        for mut spots in images.unique_by(|spots| spots.iter().copied().sorted().collect_vec()) {
            let rule = self.kept(kind, &spots, random).or_else(|| {
                spots.reverse();
                let may_turn = !clue.is_empty() && kind != Kind::Pill;
                may_turn.then(|| self.kept(kind, &spots, random))?
            })?;
            clue.push(rule);
        }
        let points = clue.iter().flat_map(footprint).collect_vec();
        points.iter().all_unique().then_some((clue, points))
    }

    /// The rule at these places, with the numbers that make the solution keep it, if any do.
    fn kept(&self, kind: Kind, spots: &[Spot], random: &mut impl Rng) -> Option<Rule> {
        let (shape, side) = (self.frame.shape(), self.frame.shape().side() as u32);
        let with = |numbers: Vec<u32>| Rule::new(kind, numbers, spots.iter().copied());
        let cells = with(Vec::new()).cells(shape);
        let values =
            cells.iter().map(|&cell| u32::from(self.solution.values()[cell])).collect_vec();
        let guesses: Vec<Vec<u32>> = match (kind, kind.numbers()) {
            (Kind::Pill, _) => vec![vec![2]],
            (Kind::Product, _) => vec![vec![values.iter().product()]],
            // A sum of one cell would be a given in disguise.
            (Kind::Cage | Kind::Sum | Kind::LittleKiller, _) if values.len() < 2 => Vec::new(),
            (Kind::Cage | Kind::Sum | Kind::LittleKiller, _) => vec![vec![values.iter().sum()]],
            (Kind::SumLine, _) => vec![vec![side + 1]],
            (_, Numbers::One) => {
                (0..=(side * (side + 1) / 2).max(4 * side)).map(|it| vec![it]).collect()
            }
            (Kind::Candidates, _) => {
                let others = [(); 2].map(|()| random.random_range(1..=side));
                let listed = values.iter().copied().chain(others).sorted().dedup().collect_vec();
                Vec::from_iter((listed.len() > 1).then_some(listed))
            }
            (_, Numbers::Values) => {
                let count = random.random_range(2..=4);
                vec![values.sample(random, count).copied().sorted().collect()]
            }
            _ => vec![Vec::new()],
        };
        guesses.into_iter().map(with).find(|rule| self.solution.keeps(rule, self.frame))
    }

    fn is_telling(&self, rule: &Rule) -> bool {
        self.decoys.iter().any(|decoy| !decoy.keeps(rule, self.frame))
    }
}

/// The points that a clue takes up, which no other may.
fn footprint(rule: &Rule) -> Vec<Point> {
    let centre = |spot: &Spot| (2 * i32::from(spot.row), 2 * i32::from(spot.column));
    let between = |one: Point, other: Point| ((one.0 + other.0) / 2, (one.1 + other.1) / 2);
    let centres = rule.spots.iter().map(centre).collect_vec();
    match ClueShape::of(rule.kind) {
        _ if matches!(rule.kind.reach(), Reach::Whole | Reach::Stated) => Vec::new(),
        ClueShape::Edge => vec![between(centres[0], centres[1])],
        ClueShape::Corner => {
            let (first, last) = centres.into_iter().minmax().into_option().unwrap_or_default();
            vec![between(first, last)]
        }
        ClueShape::Outside | ClueShape::Slant => vec![centres[0]],
        ClueShape::Line => {
            let joints = centres.iter().tuple_windows().map(|(&one, &other)| between(one, other));
            joints.chain(centres.iter().copied()).collect()
        }
        ClueShape::Cell | ClueShape::Scatter | ClueShape::Area | ClueShape::Twins => centres,
    }
}

/// How many cells' worth of the picture a clue fills. A mark in a single cell needs some space around it.
fn bulk(rule: &Rule) -> usize {
    match ClueShape::of(rule.kind) {
        ClueShape::Edge | ClueShape::Outside | ClueShape::Slant => 1,
        ClueShape::Cell | ClueShape::Corner => 2,
        // Several such sets at once are hard to tell apart.
        ClueShape::Scatter => 25 * rule.spots.len(),
        _ if rule.kind == Kind::ExtraRegion => 2 * rule.spots.len(),
        _ => rule.spots.len(),
    }
}

/// How far some points are on average from the nearest that is taken, in hundredths of a half cell.
fn distance(points: &[Point], taken: &HashSet<Point>) -> u32 {
    let nearest = |point: &Point| {
        taken.iter().map(|it| it.0.abs_diff(point.0) + it.1.abs_diff(point.1)).min()
    };
    100 * points.iter().filter_map(nearest).sum::<u32>() / points.len() as u32
}
