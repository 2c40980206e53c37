//! Placing clues as a setter would: spread over the grid, and clear of each other.
//!
//! No rule has code of its own here. Places are sketched at random from the rule's shape. A random solution keeps few
//! long lines or large areas, so those *lead*: they are drawn first, and the solution is changed to one that keeps
//! them. The space that is left is then filled with clues that the solution keeps as it is. The rule's plain check
//! says which those are, and with which number.

use std::cmp::Reverse;

use itertools::Itertools;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, RngExt};

use super::Symmetry;
use super::sketch::{ClueShape, images, sketches};
use super::space::{Clue, Space};
use crate::budget::Budget;
use crate::engines::learning::Search;
use crate::grid::{Grid, Kind, Numbers, Rule, Spot};
use crate::tasks::shuffle::shuffled;

/// Leading clues fill at most this share of the grid, and all clues together the next, in percent.
const MOST_FOR_LEADS: usize = 45;
const MOST_FILLED: usize = 65;
/// For each row of the grid, this many leading clues are tried.
const LEADS_PER_ROW: usize = 4;
/// The search for a solution that keeps a leading clue is given up after this many conflicts.
const CONFLICTS: u64 = 300;
/// For each cell of the grid and each kind, this many sketches are drawn to fill the grid from. A symmetry needs many
/// more, as the solution must keep each image of a clue too.
const SKETCHES_PER_CELL: usize = 25;
const MORE_FOR_A_SYMMETRY: usize = 6;
/// A clue must rule out one of this many other grids, or it would say nothing.
const DECOYS: usize = 12;
/// Each clue is the one that is furthest from the others among this many that fit.
const SHORTLIST: usize = 5;

pub(super) struct Placer<'a> {
    /// The puzzle so far, whose clues the new ones keep clear of.
    pub frame: Grid,
    pub solution: Grid,
    pub clues: Vec<Clue>,
    symmetry: Symmetry,
    decoys: Vec<Grid>,
    budget: Budget<'a>,
}

/// The clues of one kind that are still to be had.
struct Supply {
    kind: Kind,
    /// Places that have not been looked at. The last is next.
    sketches: Vec<Vec<Spot>>,
    /// Clues that the solution keeps.
    shortlist: Vec<Clue>,
}

impl<'a> Placer<'a> {
    pub fn new(
        frame: Grid,
        solution: Grid,
        symmetry: Symmetry,
        random: &mut impl Rng,
        budget: Budget<'a>,
    ) -> Self {
        let decoys = (0..DECOYS).map(|_| shuffled(&solution, random)).collect();
        Self { frame, solution, clues: Vec::new(), symmetry, decoys, budget }
    }

    /// Draws large clues of those kinds that have any, in turn, and changes the solution to one that keeps them.
    pub fn lead(&mut self, kinds: &[Kind], random: &mut impl Rng) {
        let side = self.frame.shape().side();
        let leading = kinds.iter().filter(|&&kind| leading_numbers(kind, side).is_some());
        let (mut puzzle, mut space) = (self.frame.clone(), Space::around(&self.frame, []));
        let searching = Budget { conflicts: Some(CONFLICTS), ..self.budget };
        for _ in (0..LEADS_PER_ROW * side).take_while(|_| self.budget.check().is_ok()) {
            let wanting = leading.clone().filter(|&&kind| self.takes_more(kind)).collect_vec();
            let fewest = wanting.into_iter().min_set_by_key(|&&kind| self.count_of(kind));
            let Some(&&kind) = fewest.choose(random) else { break };
            if space.percent_filled() >= MOST_FOR_LEADS {
                break;
            }
            let Some(clue) = self.leading_clue(kind, &space, random) else { continue };
            let mut trial = puzzle.clone();
            if clue.rules.iter().try_for_each(|rule| trial.restate_rule(rule.clone())).is_ok()
                && let Ok(Some(found)) =
                    Search::new(&trial, random.random()).next_solution(searching)
            {
                (puzzle, self.solution) = (trial, found);
                space.take(&clue);
                self.clues.push(clue);
            }
        }
    }

    /// A large clue in a free part of the grid. It may well have no solution.
    fn leading_clue(&self, kind: Kind, space: &Space, random: &mut impl Rng) -> Option<Clue> {
        let shape = self.frame.shape();
        let numbers = leading_numbers(kind, shape.side())?;
        let mut sketched = || {
            let lengths = sketches(kind, &self.frame, random);
            // The shortest are left for filling.
            let spots = lengths.get(lengths.len().min(2).saturating_sub(1)..)?.choose(random)?;
            let each = images(kind, spots.clone(), self.symmetry, shape).into_iter();
            Clue::of(each.map(|spots| Rule::new(kind, numbers.clone(), spots)).collect())
        };
        let fitting = (0..shape.cell_count())
            .filter_map(|_| sketched())
            .filter(|clue| space.has_room_for(clue) && self.is_telling(clue));
        fitting.take(SHORTLIST).max_by_key(|clue| space.distance_to(clue))
    }

    /// Adds clues of these kinds in turn, for as long as there is room. If some kind is left with none, that is the
    /// error.
    pub fn fill(&mut self, kinds: &[Kind], random: &mut impl Rng) -> Result<(), Kind> {
        let mut space = Space::around(&self.frame, &self.clues);
        let mut supplies = kinds.iter().map(|&kind| self.supply(kind, random)).collect_vec();
        // A kind that has no clue yet chooses first, and among those the one with the fewest places.
        supplies.sort_by_key(|supply| (self.count_of(supply.kind), supply.sketches.len()));
        while !supplies.is_empty() {
            supplies.retain_mut(|supply| {
                let has_room = space.percent_filled() < MOST_FILLED && self.takes_more(supply.kind);
                let is_wanted = has_room || self.count_of(supply.kind) == 0;
                let next = is_wanted.then(|| self.best_of(supply, &space, random)).flatten();
                next.inspect(|clue| space.take(clue)).map(|clue| self.clues.push(clue)).is_some()
            });
        }
        kinds.iter().find(|&&kind| self.count_of(kind) == 0).map_or(Ok(()), |&kind| Err(kind))
    }

    /// Sketches of a kind, in a random order that favours long lines.
    fn supply(&self, kind: Kind, random: &mut impl Rng) -> Supply {
        let more = if self.symmetry == Symmetry::None { 1 } else { MORE_FOR_A_SYMMETRY };
        let count = SKETCHES_PER_CELL * more * self.frame.shape().cell_count();
        let drawn = (0..count).flat_map(|_| sketches(kind, &self.solution, random));
        let mut sketches = drawn.unique().collect_vec();
        sketches.shuffle(random);
        if ClueShape::of(kind) == ClueShape::Line {
            sketches.sort_by_cached_key(|spots| {
                Reverse(random.random_range(0..12_usize).saturating_sub(spots.len().pow(2) / 5))
            });
        }
        Supply { kind, sketches, shortlist: Vec::new() }
    }

    /// The clue that is furthest from the others, among the next few that the supply has room for.
    fn best_of(&self, supply: &mut Supply, space: &Space, random: &mut impl Rng) -> Option<Clue> {
        supply.shortlist.retain(|clue| space.has_room_for(clue));
        while supply.shortlist.len() < SHORTLIST
            && self.budget.check().is_ok()
            && let Some(spots) = supply.sketches.pop()
        {
            supply.shortlist.extend(self.kept_clue(supply.kind, spots, space, random));
        }
        supply.shortlist.iter().max_by_key(|clue| space.distance_to(clue)).cloned()
    }

    /// The clue at these places and at their images, if it has room there and the solution keeps it.
    fn kept_clue(
        &self,
        kind: Kind,
        spots: Vec<Spot>,
        space: &Space,
        random: &mut impl Rng,
    ) -> Option<Clue> {
        // A sandwich reads the same from both ends, and setters write it above or to the left.
        let is_opposite = kind == Kind::Sandwich && spots[0].row != 0 && spots[0].column != 0;
        if is_opposite && self.symmetry == Symmetry::None {
            return None;
        }
        // The room is looked at first, as finding a number can take long.
        let numbers = leading_numbers(kind, self.frame.shape().side()).unwrap_or_default();
        let each = images(kind, spots, self.symmetry, self.frame.shape()).into_iter();
        let mut clue = Clue::of(each.map(|it| Rule::new(kind, numbers.clone(), it)).collect())
            .filter(|clue| space.has_room_for(clue))?;
        for (nth, rule) in clue.rules.iter_mut().enumerate() {
            *rule = self.kept(kind, &rule.spots, random).or_else(|| {
                let turned = rule.spots.iter().copied().rev().collect_vec();
                (nth > 0 && kind != Kind::Pill).then(|| self.kept(kind, &turned, random))?
            })?;
        }
        self.is_telling(&clue).then_some(clue)
    }

    /// The rule at these places, with the numbers that make the solution keep it, if any do.
    fn kept(&self, kind: Kind, spots: &[Spot], random: &mut impl Rng) -> Option<Rule> {
        let (shape, side) = (self.frame.shape(), self.frame.shape().side() as u32);
        let with = |numbers: Vec<u32>| Rule::new(kind, numbers, spots.iter().copied());
        let cells = with(Vec::new()).cells(shape);
        let values =
            cells.iter().map(|&cell| u32::from(self.solution.values()[cell])).collect_vec();
        let guesses: Vec<Vec<u32>> = match (kind, kind.numbers()) {
            (Kind::Pill | Kind::SumLine, _) => Vec::from_iter(leading_numbers(kind, shape.side())),
            (Kind::Product, _) => vec![vec![values.iter().product()]],
            // A sum of one cell would be a given in disguise.
            (Kind::Cage | Kind::Sum | Kind::LittleKiller, _) if values.len() < 2 => Vec::new(),
            (Kind::Cage | Kind::Sum | Kind::LittleKiller, _) => vec![vec![values.iter().sum()]],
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
        guesses.into_iter().map(with).find(|rule| self.solution.keeps(rule, &self.frame))
    }

    fn is_telling(&self, clue: &Clue) -> bool {
        self.decoys.iter().any(|decoy| !decoy.keeps(&clue.rules[0], &self.frame))
    }

    fn count_of(&self, kind: Kind) -> usize {
        self.clues.iter().filter(|clue| clue.kind() == kind).count()
    }

    /// Two scattered sets would be hard to tell apart, so a puzzle has one.
    fn takes_more(&self, kind: Kind) -> bool {
        ClueShape::of(kind) != ClueShape::Scatter || self.count_of(kind) == 0
    }
}

/// The numbers that a leading clue of this kind has. It is `None` for a kind that cannot lead, because its clues are
/// small or their numbers come from the solution.
fn leading_numbers(kind: Kind, side: usize) -> Option<Vec<u32>> {
    match (kind, ClueShape::of(kind)) {
        (Kind::Pill, _) => Some(vec![2]),
        (Kind::SumLine, _) => Some(vec![side as u32 + 1]),
        (_, ClueShape::Line | ClueShape::Region | ClueShape::Twins | ClueShape::Scatter) => {
            (kind.numbers() != Numbers::One).then(Vec::new)
        }
        _ => None,
    }
}
