//! Choosing the way to the next cell, as a teacher would.
//!
//! The teacher first *explores*. It takes steps in *rounds*, each of all the steps that can be taken at once, until
//! some value can be placed. Where the basic steps run out, it looks for one harder step after which they fill a cell
//! again: a named pattern if one will do, and otherwise a chain. Then it *prunes*: it picks the placement that rests
//! on the least effort, and tells only the steps that this placement needs.
//!
//! A step must be rated no higher than the *level*. The level rises only when no step is left, and then to the rating
//! of the step that the rating scale would take. That keeps hints within the puzzle's rating.

mod effort;
mod foresight;
mod prune;
mod retell;

use super::catalogue::{self, Tier};
use super::ladder::{self, Allowed};
use super::layout::Mark;
use super::marks::Marks;
use super::pattern::{Deduction, Pattern};
use super::{Rating, Technique, singles};
use crate::budget::{Budget, Stopped};
use crate::grid::ValueSet;
use prune::Round;
use retell::Told;

/// Why the way to the next cell was not found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    /// No technique that is allowed applies.
    Stuck,
    OutOfTime,
}

impl From<Stopped> for Halt {
    fn from(_: Stopped) -> Self {
        Self::OutOfTime
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Teacher<'a> {
    pub allowed: Allowed,
    /// For each cell, the values that it has in some solution. No step can strike those, so there is no use in
    /// looking for a step once only they are left.
    pub possible: &'a [ValueSet],
    /// Whether the player keeps pencil marks. A naked single is then plain to see, and comes before the direct
    /// patterns, which the scale rates lower since they need no marks.
    pub has_marks: bool,
    pub budget: Budget<'a>,
}

impl Teacher<'_> {
    /// The steps that fill one more cell. If there is no way to one, they are the steps that could be taken
    /// before the halt.
    pub fn way_to_a_cell<'a>(&self, start: &Marks<'a>) -> (Vec<Told<'a>>, Option<Halt>) {
        let (mut told, mut now, mut level) = (Vec::new(), start.clone(), Rating::default());
        let mut overlooked: Option<Mark> = None;
        // A step that was found beside another may no longer read right after it. It is then left out, and
        // the exploration goes on from the steps that were told.
        while told.last().is_none_or(|(step, _): &Told| step.place.is_none()) {
            let mut rounds: Vec<Round> = Vec::new();
            let halt = self.explore(&now, &mut level, &mut rounds).err();
            let kept = match halt {
                None => {
                    let way = prune::to_the_easiest_placement(&rounds, None);
                    match prune::overlooked(&rounds, &way).filter(|_| told.is_empty()) {
                        Some(mark) => {
                            prune::to_the_easiest_placement(&rounds, Some(*overlooked.insert(mark)))
                        }
                        None => way,
                    }
                }
                Some(Halt::Stuck) => prune::to_at_most(usize::MAX, &rounds),
                Some(Halt::OutOfTime) => prune::to_at_most(1, &rounds),
            };
            let more = retell::in_order(&kept, &mut now);
            let is_over = halt == Some(Halt::OutOfTime) || more.is_empty();
            told.extend(more);
            if is_over {
                return (told, halt.or(Some(Halt::Stuck)));
            }
        }
        (retell::with_the_single_folded_in(tightened(told, overlooked, start)), None)
    }

    /// Adds rounds of strikes, and then one round of placements.
    fn explore<'a>(
        &self,
        start: &Marks<'a>,
        level: &mut Rating,
        rounds: &mut Vec<Round<'a>>,
    ) -> Result<(), Halt> {
        let mut marks = start.clone();
        loop {
            let mut steps = self.next_round(&marks, level)?;
            if steps.iter().any(|step| step.place.is_some()) {
                steps.retain(|step| step.place.is_some());
                rounds.push(Round { before: marks, steps });
                return Ok(());
            }
            let before = marks.clone();
            steps.iter().for_each(|step| step.apply(&mut marks));
            rounds.push(Round { before, steps });
        }
    }

    /// The steps of the easiest tier that has any. It raises the level until one has.
    fn next_round(&self, marks: &Marks, level: &mut Rating) -> Result<Vec<Deduction>, Halt> {
        if self.is_settled(marks) {
            return Err(Halt::Stuck);
        }
        loop {
            let steps = self.round_within(marks, *level)?;
            if !steps.is_empty() {
                return Ok(steps);
            }
            // Classic chains up to the level come many at a time, to choose from. A rule's chains do not,
            // as only the best one is cut down with care.
            let free = if marks.layout.has_demands() { Rating::default() } else { *level };
            let steps = ladder::easiest(marks, self.allowed, free, self.budget);
            let mut steps = steps.or(Err(Halt::OutOfTime))?;
            let is_direct = |step: &Deduction| {
                matches!(step.pattern, Pattern::Confinement { single: Some(_), .. })
            };
            if self.has_marks && steps.first().is_some_and(is_direct) {
                steps = singles::naked(marks).map_or(steps, |single| vec![single]);
            }
            let easiest = steps.first().ok_or(Halt::Stuck)?;
            let is_new_level = easiest.rating > *level;
            *level = easiest.rating.max(*level);
            if !is_new_level || easiest.place.is_some() && *level < Technique::Pointing.rating() {
                let steps = steps.into_iter().map(|step| retell::widened(step, marks)).collect();
                return Ok(self.chosen(steps, marks, *level)?);
            }
        }
    }

    /// Whether each empty cell is left with just the values that it has in some solution, and with several.
    fn is_settled(&self, marks: &Marks) -> bool {
        marks.layout.cells().all(|cell| {
            let values = marks.values(cell);
            values.is_empty() || values == self.possible[cell] && values.len() > 1
        })
    }

    /// The next round, if some pattern that is rated at most `level` gives one.
    fn round_within(&self, marks: &Marks, level: Rating) -> Result<Vec<Deduction>, Halt> {
        if level == Rating::default() {
            return Ok(Vec::new());
        }
        let basic = self.basic_steps(marks, level)?;
        if !basic.is_empty() {
            return Ok(basic);
        }
        let mut hard = self.steps_of(Tier::Named, marks, level)?;
        if hard.is_empty() {
            hard = self.steps_of(Tier::Long, marks, level)?;
            // A short chain through a rule is often plainer than a long one that avoids the rules.
            if !hard.is_empty() && marks.layout.has_demands() {
                let on_the_scale = ladder::easiest(
                    marks,
                    self.allowed.up_to(level),
                    Rating::default(),
                    self.budget,
                );
                let on_the_scale = on_the_scale.or(Err(Halt::OutOfTime))?.into_iter();
                hard.extend(
                    on_the_scale
                        .filter(|it| it.rating <= level && matches!(it.pattern, Pattern::Trial(_))),
                );
            }
        }
        Ok(self.chosen(hard, marks, level)?)
    }

    /// The singles, or if there are none, the other basic steps.
    fn basic_steps(&self, marks: &Marks, level: Rating) -> Result<Vec<Deduction>, Stopped> {
        let mut singles = singles::in_every_group(marks);
        singles.retain(|single| single.rating <= level);
        if singles.is_empty() { self.steps_of(Tier::Basic, marks, level) } else { Ok(singles) }
    }

    fn steps_of(
        &self,
        tier: Tier,
        marks: &Marks,
        level: Rating,
    ) -> Result<Vec<Deduction>, Stopped> {
        catalogue::steps_of(tier, marks, self.allowed.up_to(level), self.budget)
    }

    /// The one of these steps that best opens up the puzzle, or all of them if none fills a cell by itself.
    fn chosen(
        &self,
        steps: Vec<Deduction>,
        marks: &Marks,
        level: Rating,
    ) -> Result<Vec<Deduction>, Stopped> {
        let best = foresight::best(&steps, marks, self.allowed.up_to(level), self.budget)?.cloned();
        Ok(best.map_or(steps, |best| vec![best]))
    }
}

/// Steps often strike more than they were chosen for, which can make another step needless.
fn tightened<'a>(told: Vec<Told<'a>>, besides: Option<Mark>, start: &Marks<'a>) -> Vec<Told<'a>> {
    if told.len() <= 2 {
        return told;
    }
    let round =
        |(step, before): &Told<'a>| Round { before: before.clone(), steps: vec![step.clone()] };
    let rounds: Vec<Round> = told.iter().map(round).collect();
    let besides = besides.filter(|&mark| !told[told.len() - 1].1.has(mark));
    let kept = prune::to_the_easiest_placement(&rounds, besides);
    if kept.len() == told.len() {
        return told;
    }
    let shorter = retell::in_order(&kept, &mut start.clone());
    if shorter.last().is_some_and(|(step, _)| step.place.is_some()) { shorter } else { told }
}
