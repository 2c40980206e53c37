//! How far a puzzle is from what was ordered.

use std::ops::ControlFlow;

use super::{Difficulty, Recipe, Symmetry};
use crate::budget::Budget;
use crate::grid::{Grid, Kind};
use crate::solve::Disagreement;
use crate::tasks::lesson::Lesson;
use crate::tasks::path::Path;
use crate::techniques::{Allowed, Deduction, Rating, Technique};

/// How a puzzle misses the order. Each kind is further off than those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Miss {
    None,
    /// It uses the technique, and has this many cells left to fill when it first gets too hard.
    Overshoots(usize),
    /// By this many tenths, and one more for a technique or difficulty that is lacking.
    TooEasy(usize),
    /// With this many cells left to fill when it first gets too hard.
    TooHard(usize),
    TooManyClues(usize),
    /// No clue of this kind could be placed, or for cages, one was left with a single cell.
    NoPlaceFor(Kind),
}

impl Recipe {
    /// How a proper puzzle misses, and the work that it took to say.
    pub(super) fn judge(
        &self,
        start: &Grid,
        solution: &Grid,
        budget: Budget<'_>,
    ) -> Result<(Miss, usize), Disagreement> {
        let Recipe { rating, technique, clues, difficulty, .. } = *self;
        if let Some(excess @ 1..) =
            clues.map(|(_, most)| start.filled().count().saturating_sub(most))
        {
            return Ok((Miss::TooManyClues(excess), 0));
        }
        let is_lesser =
            |wanted: Difficulty| Difficulty::of(start, budget).is_ok_and(|own| own < wanted);
        let lacks_difficulty = usize::from(difficulty.is_some_and(is_lesser));
        let lacking = |short: usize| if short == 0 { Miss::None } else { Miss::TooEasy(short) };
        let (low, limit) = match (rating, technique) {
            (None, None) => return Ok((lacking(lacks_difficulty), 0)),
            (Some(range), _) => range,
            (None, Some(technique)) if technique.is_for_hints() => {
                return self.judge_by_hints(technique, start, solution, budget);
            }
            (None, Some(technique)) => (technique.rating(), technique.rating()),
        };
        let rank = |technique: Technique| (technique.rating(), technique as u8);
        let is_too_hard = |step: &Deduction| {
            step.rating > limit
                && (rating.is_some()
                    || technique.is_some_and(|wanted| rank(step.technique) > rank(wanted)))
        };
        let (mut left, mut work) = (start.blank_count(), 0);
        let (mut was_stopped, mut is_rated_by_it) = (false, false);
        let path =
            Path { allowed: Allowed::ALL.up_to(limit), ..Path::new(start, solution, budget) };
        let rated = path.rate(|step| {
            was_stopped = is_too_hard(step);
            left -= usize::from(step.place.is_some() && !was_stopped && left > 1);
            work += work_for(step.rating);
            is_rated_by_it |= Some(step.technique) == technique;
            !was_stopped
        })?;
        let is_too_hard = was_stopped || rated.rating == Rating::BEYOND || rated.is_lower_bound;
        let short = usize::from(low.0.saturating_sub(rated.rating.0));
        let mut uses = |technique: Technique| {
            // The rating is much quicker than the hints, and shows which puzzles are worth a look.
            let is_worth_a_look = is_rated_by_it || technique.is_for_hints() || rating.is_some();
            if technique.is_for_ratings() || !is_worth_a_look {
                return Ok(is_rated_by_it);
            }
            let taught = Taught::of(technique, rated.rating.max(limit), start, solution, budget)?;
            work += taught.work;
            Ok::<bool, Disagreement>(taught.is_used)
        };
        // A rare technique turns up among puzzles that are too hard as well, and those can be eased.
        let miss = match technique {
            // A killer is made harder step by step, and must learn of it as soon as it goes too far.
            Some(_) if is_too_hard && self.is_all_cages() => Miss::TooHard(left),
            Some(technique) if short > 0 || !uses(technique)? => Miss::TooEasy(
                1 + short.max(usual_rating(technique).0.saturating_sub(rated.rating.0).into()),
            ),
            Some(_) if is_too_hard => Miss::Overshoots(left),
            None if is_too_hard => Miss::TooHard(left),
            _ => lacking(short + lacks_difficulty),
        };
        Ok((miss, work))
    }

    /// How a puzzle misses an order for a technique that only hints use. Its rating may be far higher than that
    /// technique's, so it is the hints that must have no harder step.
    fn judge_by_hints(
        &self,
        technique: Technique,
        start: &Grid,
        solution: &Grid,
        budget: Budget<'_>,
    ) -> Result<(Miss, usize), Disagreement> {
        let path = Path {
            allowed: Allowed::ALL.up_to(Rating::default()),
            ..Path::new(start, solution, budget)
        };
        let rated = path.rate(|step| step.rating < technique.rating())?;
        if let short @ 1.. = technique.rating().0.saturating_sub(rated.rating.0) {
            return Ok((Miss::TooEasy(1 + usize::from(short)), 0));
        }
        let taught = Taught::of(technique, technique.rating(), start, solution, budget)?;
        let miss = match (taught.is_used, taught.left) {
            (true, 0) => Miss::None,
            (true, left) => Miss::Overshoots(left),
            (false, _) => Miss::TooEasy(1),
        };
        Ok((miss, taught.work))
    }

    /// Why an order was given up, when this was the closest miss.
    pub(super) fn shortfall(&self, closest: Miss) -> String {
        let Recipe { technique, clues, .. } = *self;
        match (closest, technique) {
            (Miss::NoPlaceFor(kind), _) => {
                let advice =
                    if self.symmetry == Symmetry::None { "" } else { " with that symmetry" };
                format!("no solution that was tried had room for `{kind}`{advice}")
            }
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

/// What a puzzle's hints come to, up to their first step that is too hard.
struct Taught {
    /// Whether some step is of the technique that is wanted.
    is_used: bool,
    /// The cells that are still empty.
    left: usize,
    work: usize,
}

impl Taught {
    fn of(
        wanted: Technique,
        hardest: Rating,
        start: &Grid,
        solution: &Grid,
        budget: Budget<'_>,
    ) -> Result<Self, Disagreement> {
        // The scale's chains must be within reach, as their ratings decide which steps a hint may take.
        let allowed = Allowed::ALL.up_to(hardest.max(Technique::DynamicChains.rating()));
        let mut taught = Self { is_used: false, left: start.blank_count(), work: 0 };
        Lesson { allowed, ..Lesson::new(start, solution, budget) }.follow(|step, _| {
            taught.work += WORK_FOR_A_HINT * work_for(step.rating)
                + usize::from(step.rating > Technique::HiddenTriple.rating());
            if step.rating > hardest && step.technique != wanted {
                return ControlFlow::Break(());
            }
            taught.is_used |= step.technique == wanted;
            taught.left -= usize::from(step.place.is_some());
            ControlFlow::Continue(())
        })?;
        Ok(taught)
    }
}

/// A chain in a hint costs this many times as much as one in a rating, since it is chosen among many.
const WORK_FOR_A_HINT: usize = 5;

/// Roughly what finding a step costs, in moves.
fn work_for(rating: Rating) -> usize {
    let costs = [(Technique::DynamicChains, 2), (Technique::XCycle, 1)];
    costs
        .into_iter()
        .find(|(technique, _)| rating >= technique.rating())
        .map_or(0, |(_, work)| work)
}

/// The rating to head for, to meet a technique. Long dynamic chains overlap with short nested ones.
pub(super) fn usual_rating(technique: Technique) -> Rating {
    if technique == Technique::NestedChains { Rating(94) } else { technique.rating() }
}
