//! How far a puzzle is from what was ordered.

use super::{Difficulty, Recipe};
use crate::budget::Budget;
use crate::grid::Grid;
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
            (None, Some(technique)) => (technique.rating(), technique.rating()),
        };
        let rank = |technique: Technique| (technique.rating(), technique as u8);
        let is_too_hard = |step: &Deduction| {
            step.rating > limit
                && (rating.is_some()
                    || technique.is_some_and(|wanted| rank(step.technique) > rank(wanted)))
        };
        let (mut left, mut work) = (start.blank_count(), 0);
        let mut was_stopped = false;
        let allowed = Allowed::ALL.up_to(limit);
        let path = Path { allowed, ..Path::new(start, solution, budget) };
        let lesson = || Lesson { allowed, ..Lesson::new(start, solution, budget) };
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
            // A killer is made harder step by step, and must learn of it as soon as it goes too far.
            Some(_) if is_too_hard && self.is_killer => Miss::TooHard(left),
            Some(technique) if short > 0 || !lesson().uses(technique)? => Miss::TooEasy(
                1 + short.max(usual_rating(technique).0.saturating_sub(rated.rating.0).into()),
            ),
            Some(_) if is_too_hard => Miss::Overshoots(left),
            None if is_too_hard => Miss::TooHard(left),
            _ => lacking(short + lacks_difficulty),
        };
        Ok((miss, work))
    }

    /// Why an order was given up, when this was the closest miss.
    pub(super) fn shortfall(&self, closest: Miss) -> String {
        let Recipe { technique, clues, .. } = *self;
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
pub(super) fn usual_rating(technique: Technique) -> Rating {
    if technique == Technique::NestedChains { Rating(94) } else { technique.rating() }
}
