//! How hard a puzzle is for a person.

mod appraisal;

use std::ops::ControlFlow;

pub use appraisal::Appraisal;

use super::path::{Ending, Improper, Path};
use crate::grid::Grid;
use crate::solve::{Disagreement, Solver};
use crate::techniques::{Deduction, Rating, Scale, Technique, Unfinished};

/// Steps that cannot raise the rating are taken many at a time, which is several times as fast and
/// seldom changes the result. Up to this rating, that waits for the first placement, so that the
/// pearl rating is exact.
const EXACT_PEARL_UP_TO: Rating = Rating(90);

/// What the steps of a solving path come to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rated {
    /// The hardest step's rating: 0.0 for a full grid, and 20.0 where the techniques get stuck.
    pub rating: Rating,
    /// The hardest step's up to the first placement.
    pub pearl: Rating,
    /// The first step's.
    pub diamond: Rating,
    /// The technique of the first of the hardest steps, if there is one.
    pub technique: Option<Technique>,
    /// Whether time ran out, so that the ratings may be higher.
    pub is_lower_bound: bool,
    /// Whether some step is [for variants](Technique::is_for_variants), and so has a rating of our own.
    pub has_own_scale: bool,
}

impl Solver {
    /// Rates a puzzle that has exactly one solution, by solving it as a person would.
    /// [`appraise`](Self::appraise) gives the same as one result, with its words.
    ///
    /// ```
    /// use satoku::{Scale, Solver, Technique};
    ///
    /// let rated = Solver::new().rate(&"1..4..1..3..4..3".parse()?, Scale::Current)??;
    /// assert_eq!(rated.rating.to_string(), "1.2");
    /// assert_eq!(rated.technique, Some(Technique::HiddenSingle));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn rate(
        &self,
        puzzle: &Grid,
        scale: Scale,
    ) -> Result<Result<Rated, Improper>, Disagreement> {
        let budget = self.budget();
        match self.sole_solution(puzzle, budget)? {
            Ok(solution) => {
                Path { scale, ..Path::new(puzzle, &solution, budget) }.rate(|_| true).map(Ok)
            }
            Err(improper) => Ok(Err(improper)),
        }
    }
}

impl Path<'_> {
    /// Rates the steps up to and including the first of which `goes_on` says no.
    pub fn rate(&self, mut goes_on: impl FnMut(&Deduction) -> bool) -> Result<Rated, Disagreement> {
        let (mut rated, mut has_placed) = (Rated::default(), false);
        let ending = self.follow(|deduction, _| {
            rated.add(deduction.rating, Some(deduction.technique), has_placed);
            has_placed |= deduction.place.is_some();
            match goes_on(deduction) {
                true if has_placed || rated.rating > EXACT_PEARL_UP_TO => {
                    ControlFlow::Continue(rated.rating)
                }
                true => ControlFlow::Continue(Rating::default()),
                false => ControlFlow::Break(()),
            }
        })?;
        match ending {
            Ending::Done => {}
            Ending::Stuck => rated.add(Rating::BEYOND, None, has_placed),
            Ending::OutOfTime(Unfinished(technique, rating)) => {
                rated.add(rating, Some(technique), has_placed);
                rated.is_lower_bound = true;
            }
        }
        Ok(rated)
    }
}

impl Rated {
    fn add(&mut self, rating: Rating, technique: Option<Technique>, has_placed: bool) {
        self.has_own_scale |= technique.is_some_and(Technique::is_for_variants);
        if self.rating == Rating::default() {
            self.diamond = rating;
        }
        if rating > self.rating {
            (self.rating, self.technique) = (rating, technique);
        }
        if !has_placed {
            self.pearl = self.rating;
        }
    }
}
