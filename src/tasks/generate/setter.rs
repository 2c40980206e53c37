//! Making a puzzle with clues of any kinds, or finishing a draft.
//!
//! A solution and clues that it keeps are found together, until the grid is well filled, and every cell gets its
//! given. Then the givens that the puzzle can do without are removed, and after them such clues.

use itertools::Itertools;
use rand::seq::SliceRandom;
use rand::{Rng, RngExt};

use super::clue_kind::has_clues;
use super::clues::Placer;
use super::dig::{Site, without};
use super::full_grid::solution_of;
use super::miss::Miss;
use super::space::{Clue, Space};
use super::{GenerateError, Recipe, jigsaw, killer};
use crate::budget::Budget;
use crate::grid::{BLANK, Grid, Kind, Rule, Spot};
use crate::solve::are_unique;
use crate::techniques::{Allowed, Layout, Marks, Rating, Technique, fill_cells};

/// Makes one attempt, and leaves its puzzle at the site. `frame` has what every puzzle of the order has.
pub(super) fn attempt(
    recipe: &Recipe,
    frame: &Grid,
    site: &mut Site,
    budget: Budget<'_>,
) -> Result<Miss, GenerateError> {
    let (mut frame, mut solution) =
        (frame.clone(), solution_of(frame, site.random.random(), budget)?);
    if recipe.rule_kinds().contains(&Kind::Regions) && frame.rule_of(Kind::Regions).is_none() {
        match jigsaw::with_regions(&frame, solution, recipe.symmetry, &mut site.random, budget) {
            Some(jigsaw) => (frame, solution) = jigsaw,
            None => return Ok(Miss::NoPlaceFor(Kind::Regions)),
        }
    }
    if recipe.is_all_cages() {
        site.solution = solution;
        return killer::cage(recipe, &frame, site, budget);
    }
    let placer = Placer::new(frame, solution, recipe.symmetry, &mut site.random, budget);
    let Placer { frame, solution, clues, .. } = match placed(recipe, placer, &mut site.random) {
        Ok(placer) => placer,
        Err(kind) => return Ok(Miss::NoPlaceFor(kind)),
    };
    site.solution = solution;
    // Looking for chains after every removal takes long, so a puzzle that may need them is made as hard as it gets,
    // and eased afterwards.
    let hardest = recipe.hardest_step().filter(|&it| it < Technique::XCycle.rating());
    let setter = Setter { recipe, frame: &frame, hardest, budget };
    site.puzzle = setter.with_few_givens(&clues, site);
    site.puzzle = setter.with_few_clues(clues, site);
    setter.ease(site)
}

/// Places clues of the recipe's kinds. If one of them has no place, that is the error.
fn placed<'a>(
    recipe: &Recipe,
    mut placer: Placer<'a>,
    random: &mut impl Rng,
) -> Result<Placer<'a>, Kind> {
    let mut kinds = recipe.rule_kinds().into_iter().filter(|&kind| has_clues(kind)).collect_vec();
    placer.lead(&kinds, random);
    for negative in recipe.negative_rules() {
        kinds.retain(|kind| !negative.kind.marks().contains(kind));
        mark_every_edge(negative, &mut placer.frame, &placer.solution)?;
    }
    placer.fill(&kinds, random)?;
    Ok(placer)
}

/// Adds a negative rule, and every dot or letter that it then needs. If one of those kinds has no place, that is
/// the error.
fn mark_every_edge(negative: Rule, frame: &mut Grid, solution: &Grid) -> Result<(), Kind> {
    let shape = frame.shape();
    for &kind in negative.kind.marks() {
        // The ratios that are forbidden on a bare edge are those of the dots that a draft has.
        let numbers = match kind {
            Kind::Ratio => frame.ratios(),
            _ => vec![kind.default_number(shape.side())],
        };
        let rule = |(edge, number): ([usize; 2], u32)| {
            let stated = (number != kind.default_number(shape.side())).then_some(number);
            Rule::new(kind, stated, edge.map(|cell| Spot::of(cell, shape)))
        };
        let marks =
            frame.bare_edges(negative.kind).into_iter().cartesian_product(numbers).map(rule);
        for mark in marks.filter(|mark| solution.keeps(mark, frame)).collect_vec() {
            frame.restate_rule(mark).or(Err(kind))?;
        }
        frame.rule_of(kind).ok_or(kind)?;
    }
    let kind = negative.kind;
    frame.restate_rule(negative).or(Err(kind))
}

struct Setter<'a> {
    recipe: &'a Recipe,
    frame: &'a Grid,
    hardest: Option<Rating>,
    budget: Budget<'a>,
}

impl Setter<'_> {
    /// The frame with these clues, and with the values of `givens`.
    fn puzzle(&self, clues: &[Clue], givens: &Grid) -> Grid {
        let mut puzzle = self.frame.clone();
        givens.filled().for_each(|given| puzzle.set_at(given.cell, given.value));
        let in_order = clues
            .iter()
            .flat_map(|clue| &clue.rules)
            .sorted_by_key(|rule| (rule.kind, rule.spots[0]));
        in_order.for_each(|rule| {
            puzzle.restate_rule(rule.clone()).expect("the solution keeps it, so it fits")
        });
        puzzle
    }

    fn with_few_givens(&self, clues: &[Clue], site: &mut Site) -> Grid {
        let layout = Layout::of(&self.puzzle(clues, self.frame));
        let mut orbits = self.recipe.symmetry.orbits(self.frame.shape());
        // The draft's givens stay, and so do their images under the symmetry.
        orbits.retain(|orbit| orbit.iter().all(|&cell| self.frame.values()[cell] == BLANK));
        orbits.shuffle(&mut site.random);
        // A given on a clue takes the clue's work away, so those are the first to go.
        let on_clues = clues
            .iter()
            .flat_map(|clue| &clue.rules)
            .flat_map(|rule| rule.spots.iter())
            .filter_map(|it| it.index(self.frame.shape()));
        let on_clues = on_clues.collect_vec();
        orbits.sort_by_key(|orbit| !on_clues.contains(&orbit[0]));
        let (fewest, mut puzzle) =
            (site.draw_fewest_givens(self.recipe), self.puzzle(clues, &site.solution));
        for orbit in orbits.iter().take_while(|_| self.budget.check().is_ok()) {
            let trial = without(&puzzle, orbit);
            if trial.filled().count() >= fewest && self.is_fit(&trial, &layout, orbit) {
                puzzle = trial;
            }
        }
        puzzle
    }

    /// The site's puzzle without the clues that it can spare, but with one of each kind. The shortest go first, and
    /// among those the most crowded, so that the rest stay spread over the grid.
    fn with_few_clues(&self, mut untried: Vec<Clue>, site: &mut Site) -> Grid {
        let all_cells = (0..self.frame.shape().cell_count()).collect_vec();
        let mut needed: Vec<Clue> = Vec::new();
        untried.shuffle(&mut site.random);
        while self.budget.check().is_ok()
            && let Some(next) = self.next_to_go(&untried, &needed)
        {
            let clue = untried.remove(next);
            let others = [&needed[..], &untried[..]].concat();
            let trial = self.puzzle(&others, &site.puzzle);
            if others.iter().all(|other| other.kind() != clue.kind())
                || !self.is_fit(&trial, &Layout::of(&trial), &all_cells)
            {
                needed.push(clue);
            }
        }
        self.puzzle(&[needed, untried].concat(), &site.puzzle)
    }

    /// The index of the untried clue that the picture would miss least.
    fn next_to_go(&self, untried: &[Clue], needed: &[Clue]) -> Option<usize> {
        // Comparing a few is enough to thin out a crowd, and keeps this quick on a large grid.
        const COMPARED: usize = 8;
        let shortest = (0..untried.len()).min_set_by_key(|&nth| untried[nth].length());
        shortest.into_iter().take(COMPARED).min_by_key(|&nth| {
            let others = itertools::chain!(needed, &untried[..nth], &untried[nth + 1..]);
            Space::around(self.frame, others).distance_to(&untried[nth])
        })
    }

    /// Gives back givens for as long as the site's puzzle is too hard, passing over those that would make it too
    /// easy. Returns how it then misses the order.
    fn ease(&self, site: &mut Site) -> Result<Miss, GenerateError> {
        let judge = |puzzle: &Grid| self.recipe.judge(puzzle, &site.solution, self.budget);
        let mut miss = judge(&site.puzzle)?.0;
        let mut orbits = self.recipe.symmetry.orbits(self.frame.shape());
        orbits.retain(|orbit| orbit.iter().any(|&cell| site.puzzle.values()[cell] == BLANK));
        orbits.shuffle(&mut site.random);
        for orbit in orbits.iter().take_while(|_| self.budget.check().is_ok()) {
            if !matches!(miss, Miss::TooHard(_) | Miss::Overshoots(_)) {
                break;
            }
            let mut trial = site.puzzle.clone();
            orbit.iter().for_each(|&cell| trial.set_at(cell, site.solution.values()[cell]));
            match judge(&trial)?.0 {
                Miss::TooEasy(_) | Miss::TooManyClues(_) => {}
                eased => (site.puzzle, miss) = (trial, eased),
            }
        }
        Ok(miss)
    }

    /// Whether a puzzle has one solution and is no harder than was ordered, given that it would be so with `cells`
    /// filled in.
    ///
    /// Easy steps that do not assume a unique solution often fill those cells, which proves both at once. Only if
    /// they get stuck is a search needed.
    fn is_fit(&self, puzzle: &Grid, layout: &Layout, cells: &[usize]) -> bool {
        let mut marks = Marks::new(layout, puzzle);
        let easy = Technique::RuleClaiming.rating().min(self.hardest.unwrap_or(Rating::BEYOND));
        let easy = Allowed { has_uniqueness: false, ..Allowed::ALL.up_to(easy) };
        if fill_cells(&mut marks, cells, easy, self.budget) {
            return true;
        }
        are_unique(&[&marks.grid], self.budget)[0]
            && self.hardest.is_none_or(|hardest| {
                fill_cells(&mut marks, cells, Allowed::ALL.up_to(hardest), self.budget)
            })
    }
}
