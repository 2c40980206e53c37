//! Meeting an order by rating, technique or clues: from a puzzle that comes close, move a given at
//! a time, or a few, and keep each change that comes no less close.

use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};

use super::dig::{Site, dig, is_not_too_bare, without};
use super::symmetry::Orbit;
use super::{Difficulty, GenerateError, Recipe, Symmetry};
use crate::budget::Budget;
use crate::grid::{BLANK, Grid, Shape, ValueSet};
use crate::solve::{Disagreement, are_unique, first_solution};
use crate::tasks::path::Path;
use crate::techniques::{Deduction, Marks, Rating, Technique};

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

/// How a puzzle misses the order. Each kind is further off than those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Miss {
    None,
    /// It uses the technique, and has this many cells left to fill when it first gets too hard.
    Overshoots(usize),
    /// By this many tenths, and one more for a technique or difficulty that is lacking.
    TooEasy(usize),
    /// With this many cells left to fill when it first gets too hard.
    TooHard(usize),
    TooManyClues(usize),
}

pub(super) struct Approach<'a> {
    pub recipe: &'a Recipe,
    pub orbits: &'a [Orbit],
    pub site: &'a mut Site,
    pub budget: Budget<'a>,
}

impl Approach<'_> {
    /// Leaves a puzzle that meets the order at the site.
    pub fn search(&mut self) -> Result<(), GenerateError> {
        let cells = self.recipe.shape.cell_count();
        let effort = (EFFORT * 81 / cells.max(81) * 81 / cells.max(81)).max(cells);
        let (mut spent, mut closest) = (0, Miss::TooManyClues(usize::MAX));
        while spent < effort {
            dig(&mut [&mut *self.site], self.recipe, self.orbits, self.budget);
            let (mut miss, _) = self.judge(&self.site.puzzle, &self.site.solution)?;
            let (mut best, mut fruitless) = (miss, 0);
            while miss != Miss::None && spent < effort && fruitless < self.patience(miss) {
                fruitless += 1;
                self.budget.check().or(Err(GenerateError::OutOfTime))?;
                spent += if self.recipe.shape == Shape::CLASSIC { 1 } else { 2 };
                let Some((puzzle, solution)) = self.neighbour(miss) else { continue };
                let (new_miss, work) = self.judge(&puzzle, &solution)?;
                spent += work;
                // The summits are narrow, so a climb may step a tenth below its best.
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
        Err(GenerateError::Unmet(self.shortfall(closest)))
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

    /// How a proper puzzle misses, and the work that it took to say.
    fn judge(&self, start: &Grid, solution: &Grid) -> Result<(Miss, usize), Disagreement> {
        let Recipe { rating, technique, clues, difficulty, .. } = *self.recipe;
        if let Some(excess @ 1..) =
            clues.map(|(_, most)| start.filled().count().saturating_sub(most))
        {
            return Ok((Miss::TooManyClues(excess), 0));
        }
        let is_lesser =
            |wanted: Difficulty| Difficulty::of(start, self.budget).is_ok_and(|own| own < wanted);
        let lacks_difficulty = usize::from(difficulty.is_some_and(is_lesser));
        let lacking = |short: usize| if short == 0 { Miss::None } else { Miss::TooEasy(short) };
        let (low, limit) = match (rating, technique) {
            (None, None) => return Ok((lacking(lacks_difficulty), 0)),
            (Some(range), _) => range,
            (None, Some(technique)) => (technique.rating(), technique.rating()),
        };
        let is_too_hard = |step: &Deduction| {
            step.rating > limit
                && (rating.is_some()
                    || technique.is_some_and(|wanted| step.technique as u8 > wanted as u8))
        };
        let (mut left, mut work) = (start.blank_count(), 0);
        let mut was_stopped = false;
        let path = Path { limit, ..Path::new(start, solution, self.budget) };
        let rated = path.rate(|step| {
            was_stopped = is_too_hard(step);
            left -= usize::from(step.place.is_some() && !was_stopped && left > 1);
            work += work_for(step.rating);
            !was_stopped
        })?;
        let is_too_hard = was_stopped || rated.rating == Rating::BEYOND || rated.is_lower_bound;
        let short = usize::from(low.0.saturating_sub(rated.rating.0));
        // A rare technique turns up among puzzles that are too hard as well, and those can be eased.
        let miss = match technique {
            Some(technique) if short > 0 || !path.uses(technique)? => Miss::TooEasy(
                1 + short.max(usual_rating(technique).0.saturating_sub(rated.rating.0).into()),
            ),
            Some(_) if is_too_hard => Miss::Overshoots(left),
            None if is_too_hard => Miss::TooHard(left),
            _ => lacking(short + lacks_difficulty),
        };
        Ok((miss, work))
    }

    /// A proper puzzle near the site's, with its solution.
    fn neighbour(&mut self, miss: Miss) -> Option<(Grid, Grid)> {
        let is_climb = self.is_climb(miss);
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
        let (marks, can_explore) = (
            Marks::new(&lesser),
            lesser.shape() == Shape::CLASSIC && self.recipe.symmetry == Symmetry::None,
        );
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
        let count = if lesser.shape() == Shape::CLASSIC { CLASSIC_TRIALS } else { OTHER_TRIALS };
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
    fn thinned(&mut self, mut puzzle: Grid) -> Grid {
        let mut given: Vec<&Orbit> =
            self.orbits.iter().filter(|orbit| puzzle.values()[orbit[0]] != BLANK).collect();
        given.shuffle(&mut self.site.random);
        loop {
            let trials: Vec<Grid> = given.iter().map(|orbit| without(&puzzle, orbit)).collect();
            let spare: Vec<usize> = self.proper_among(&trials).collect();
            let [first, rest @ ..] = &spare[..] else { return puzzle };
            (puzzle, given) =
                (trials[*first].clone(), rest.iter().map(|&index| given[index]).collect());
        }
    }

    /// The indices of the trials that are proper, and not too bare.
    fn proper_among(&self, trials: &[Grid]) -> impl Iterator<Item = usize> {
        let unique = are_unique(&trials.iter().collect::<Vec<&Grid>>(), self.budget);
        (0..trials.len()).filter(move |&index| {
            unique[index] && is_not_too_bare(&trials[index], self.recipe, self.budget)
        })
    }

    fn shortfall(&self, closest: Miss) -> String {
        let Recipe { technique, clues, .. } = *self.recipe;
        match (closest, technique) {
            (Miss::TooManyClues(excess), _) => {
                format!(
                    "the closest that was found had {} clues",
                    clues.unwrap_or_default().1 + excess
                )
            }
            (Miss::TooHard(_) | Miss::Overshoots(_), _) => {
                "all that were found were too hard".into()
            }
            (_, Some(technique)) => {
                format!("none that was found was hard enough and needed {technique}")
            }
            (_, None) => "all that were found were too easy".into(),
        }
    }
}

/// Roughly what finding a step costs, in moves.
fn work_for(rating: Rating) -> usize {
    let costs = [(Technique::DynamicChains, 2), (Technique::XCycle, 1)];
    costs
        .into_iter()
        .find(|(technique, _)| rating >= technique.rating())
        .map_or(0, |(_, work)| work)
}

/// The rating to head for, to meet a technique. Long dynamic chains overlap with short nested ones.
fn usual_rating(technique: Technique) -> Rating {
    if technique == Technique::NestedChains { Rating(94) } else { technique.rating() }
}
