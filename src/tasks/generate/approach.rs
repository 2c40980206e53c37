//! Meeting an order by rating, technique or clues: from a puzzle that comes close, move a given at
//! a time, or a few, and keep each change that comes no less close.

use itertools::Itertools;
use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};

use super::dig::{Site, is_not_too_bare, without};
use super::miss::{Miss, usual_rating};
use super::symmetry::Orbit;
use super::{GenerateError, Recipe, Symmetry};
use crate::budget::Budget;
use crate::grid::{BLANK, Grid, Shape, ValueSet};
use crate::solve::{are_unique, first_solution};
use crate::techniques::{Layout, Marks, Rating};

/// The work for one 9x9 puzzle, in moves among easy ones: ten seconds or so. It is counted and not
/// timed, so that a seed gives the same on every machine.
const EFFORT: usize = 60_000;
/// After this many moves that come no closer, the search starts afresh. Few clues and the highest
/// ratings take a long climb in small moves, while other ratings depend much on where it began.
const PATIENCE: usize = 100;
const PATIENCE_FOR_CLIMBS: usize = 10_000;
/// Puzzles rated above this are too rare to be come upon.
const COMMON_UP_TO: Rating = Rating(89);
/// The givens that a leap takes out.
const LEAP: usize = 3;
/// The ways to put a given back that are tried together. In a 9x9 the lanes make that cheap.
const CLASSIC_TRIALS: usize = 96;
const OTHER_TRIALS: usize = 4;
/// A move among variants costs as much as this many among easy 9x9 puzzles.
const VARIANT_MOVE: usize = 40;

pub(super) struct Approach<'a> {
    pub recipe: &'a Recipe,
    pub orbits: &'a [Orbit],
    pub site: &'a mut Site,
    pub budget: Budget<'a>,
    /// Makes a fresh puzzle at a site.
    pub dig: &'a dyn Fn(&mut Site) -> Result<(), GenerateError>,
}

impl Approach<'_> {
    /// Leaves a puzzle that meets the order at the site.
    pub fn search(&mut self) -> Result<(), GenerateError> {
        let cells = self.recipe.shape.cell_count();
        let effort = (EFFORT * 81 / cells.max(81) * 81 / cells.max(81)).max(cells);
        let (mut spent, mut closest) = (0, Miss::TooManyClues(usize::MAX));
        while spent < effort {
            (self.dig)(self.site)?;
            let (mut miss, _) =
                self.recipe.judge(&self.site.puzzle, &self.site.solution, self.budget)?;
            let (mut best, mut fruitless) = (miss, 0);
            while miss != Miss::None && spent < effort && fruitless < self.patience(miss) {
                fruitless += 1;
                self.budget.check().or(Err(GenerateError::OutOfTime))?;
                spent += match self.site.puzzle.is_variant() {
                    true => VARIANT_MOVE,
                    false => {
                        if self.is_in_lanes() {
                            1
                        } else {
                            2
                        }
                    }
                };
                let Some((puzzle, solution)) = self.neighbour(miss) else { continue };
                let (new_miss, work) = self.recipe.judge(&puzzle, &solution, self.budget)?;
                spent += work;
                // Few puzzles have a high rating, and the changes between them often lower it. So
                // a climb also accepts a puzzle that rates up to 0.1 below the best so far.
                let is_near_best = matches!((new_miss, best), (Miss::TooEasy(new), Miss::TooEasy(best)) if new <= best + 1);
                if new_miss <= miss || is_near_best && self.is_climb(best) {
                    fruitless = if new_miss < best { 0 } else { fruitless };
                    (self.site.puzzle, self.site.solution, miss) = (puzzle, solution, new_miss);
                    best = best.min(miss);
                }
            }
            self.budget.check().or(Err(GenerateError::OutOfTime))?;
            closest = closest.min(best);
            if miss == Miss::None {
                return Ok(());
            }
        }
        Err(GenerateError::Unmet(self.recipe.shortfall(closest)))
    }

    fn is_in_lanes(&self) -> bool {
        self.recipe.shape == Shape::CLASSIC && !self.site.puzzle.is_variant()
    }

    fn is_climb(&self, miss: Miss) -> bool {
        let aim =
            self.recipe.rating.map(|(low, _)| low).max(self.recipe.technique.map(usual_rating));
        match miss {
            Miss::TooManyClues(_) => true,
            Miss::TooEasy(short) => aim > Some(COMMON_UP_TO) && short < 10,
            _ => false,
        }
    }

    fn patience(&self, miss: Miss) -> usize {
        if self.is_climb(miss) { PATIENCE_FOR_CLIMBS } else { PATIENCE }
    }

    /// A proper puzzle near the site's, with its solution.
    fn neighbour(&mut self, miss: Miss) -> Option<(Grid, Grid)> {
        let (is_climb, is_in_lanes) = (self.is_climb(miss), self.is_in_lanes());
        let Site { random, puzzle, solution, .. } = &mut *self.site;
        let is_given = |orbit: &&Orbit| puzzle.values()[orbit[0]] != BLANK;
        let (given, blank): (Vec<&Orbit>, Vec<&Orbit>) = self.orbits.iter().partition(is_given);
        let has_room = self.recipe.clues.is_none_or(|(_, most)| puzzle.filled().count() < most);
        if matches!(miss, Miss::TooHard(_) | Miss::Overshoots(_))
            && has_room
            && random.random_ratio(3, 4)
        {
            let mut fuller = puzzle.clone();
            blank
                .choose(random)?
                .iter()
                .for_each(|&cell| fuller.set_at(cell, solution.values()[cell]));
            return Some((fuller, solution.clone()));
        }
        if matches!(miss, Miss::TooEasy(_))
            && self.recipe.clues.is_none()
            && !is_climb
            && random.random_ratio(3, 4)
        {
            return self.leap(given, blank);
        }
        let lesser = without(puzzle, given.choose(random)?);
        let layout = Layout::of(&lesser);
        let (marks, can_explore) =
            (Marks::new(&layout, &lesser), is_in_lanes && self.recipe.symmetry == Symmetry::None);
        let trial = |nth: usize| {
            let mut trial = lesser.clone();
            for &cell in *blank.choose(random)? {
                // Half of the trials keep the solution, which is likelier to work and explores less.
                let values = if is_climb && can_explore || nth.is_multiple_of(2) {
                    marks.values(cell)
                } else {
                    ValueSet::only(solution.values()[cell])
                };
                trial.set_at(cell, values.iter().choose(random)?);
            }
            Some(trial)
        };
        let count = if is_in_lanes { CLASSIC_TRIALS } else { OTHER_TRIALS };
        let trials: Vec<Grid> = (0..count).filter_map(trial).chain([lesser.clone()]).collect();
        let proper = self.proper_among(&trials).next()?;
        let thinned = self.thinned(trials[proper].clone());
        let solution = first_solution(&thinned, self.budget)?;
        Some((thinned, solution))
    }

    /// Takes a few givens out, and puts in those of some solution of the rest until it is the only one.
    fn leap<'a>(
        &mut self,
        given: Vec<&'a Orbit>,
        mut blank: Vec<&'a Orbit>,
    ) -> Option<(Grid, Grid)> {
        let mut puzzle = self.site.puzzle.clone();
        for &orbit in given.sample(&mut self.site.random, LEAP) {
            puzzle = without(&puzzle, orbit);
            blank.push(orbit);
        }
        let solution = first_solution(&puzzle, self.budget)?;
        blank.shuffle(&mut self.site.random);
        for orbit in blank {
            orbit.iter().for_each(|&cell| puzzle.set_at(cell, solution.values()[cell]));
            if self.proper_among(std::slice::from_ref(&puzzle)).next().is_some() {
                return Some((self.thinned(puzzle), solution));
            }
        }
        None
    }

    /// The proper puzzle without the givens that it can spare.
    pub fn thinned(&mut self, mut puzzle: Grid) -> Grid {
        let mut given: Vec<&Orbit> =
            self.orbits.iter().filter(|orbit| puzzle.values()[orbit[0]] != BLANK).collect();
        given.shuffle(&mut self.site.random);
        loop {
            let trials: Vec<Grid> = given.iter().map(|orbit| without(&puzzle, orbit)).collect();
            let mut spare = self.proper_among(&trials);
            let Some(first) = spare.next() else { return puzzle };
            // The lanes have tried the later givens already, and one that is needed stays so.
            given = match self.is_in_lanes() {
                true => spare.map(|index| given[index]).collect(),
                false => given.split_off(first + 1),
            };
            puzzle = trials[first].clone();
        }
    }

    /// The indices of the trials that are proper, and not too bare. The lanes try all at once. Any other
    /// trial is a search of its own, so it waits until it is asked for.
    pub fn proper_among(&self, trials: &[Grid]) -> impl Iterator<Item = usize> {
        let batches = trials.chunks(if self.is_in_lanes() { trials.len().max(1) } else { 1 });
        let unique = batches.flat_map(|batch| are_unique(&Vec::from_iter(batch), self.budget));
        unique.zip(trials).positions(|(is_unique, trial)| {
            is_unique && is_not_too_bare(trial, self.recipe, self.budget)
        })
    }
}
