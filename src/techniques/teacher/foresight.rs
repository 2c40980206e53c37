//! Looking one step ahead, to choose among the hard steps that are open.

use itertools::Itertools;

use super::effort::effort;
use crate::budget::{Budget, Stopped};
use crate::techniques::catalogue::{self, Tier};
use crate::techniques::ladder::Allowed;
use crate::techniques::marks::Marks;
use crate::techniques::pattern::Deduction;
use crate::techniques::singles;

/// Only this many steps are followed up: those of the least effort.
const MOST_TRIED: usize = 60;
/// To fill a cell at all is worth as much as to remove this many candidates. With less, a long step that opens
/// up the puzzle is preferred to a short one that fills a single cell.
const WORTH_OF_A_CELL: usize = 20;

/// Of the steps after which basic ones fill a cell, the one with the least effort for the candidates that go.
pub(super) fn best<'s>(
    steps: &'s [Deduction],
    marks: &Marks,
    allowed: Allowed,
    budget: Budget<'_>,
) -> Result<Option<&'s Deduction>, Stopped> {
    if steps.len() == 1 {
        return Ok(steps.first());
    }
    let by_effort =
        steps.iter().map(|step| (effort(step, marks), step)).sorted_by_key(|(effort, _)| *effort);
    let mut tried: Vec<&Deduction> = Vec::new();
    let mut best: Option<(usize, usize, &Deduction)> = None;
    for (effort, step) in by_effort {
        let does_no_more = |easier: &&Deduction| {
            step.place.is_none_or(|mark| easier.place == Some(mark))
                && step.strikes.iter().all(|mark| easier.strikes.contains(mark))
        };
        if tried.len() == MOST_TRIED || tried.iter().any(does_no_more) {
            continue;
        }
        tried.push(step);
        let after = followed_up(step, marks, allowed, budget)?;
        let worth = WORTH_OF_A_CELL + marks.all().count() - after.all().count();
        let is_better =
            |(other_effort, other_worth, _)| effort * other_worth < other_effort * worth;
        if after.grid != marks.grid && best.is_none_or(is_better) {
            best = Some((effort, worth, step));
        }
    }
    Ok(best.map(|(.., step)| step))
}

/// The candidates after a step, and after all the basic steps that follow from it.
fn followed_up<'a>(
    step: &Deduction,
    marks: &Marks<'a>,
    allowed: Allowed,
    budget: Budget<'_>,
) -> Result<Marks<'a>, Stopped> {
    let (mut marks, mut steps) = (marks.clone(), vec![step.clone()]);
    while !steps.is_empty() {
        steps.iter().for_each(|step| step.apply(&mut marks));
        steps = singles::all(&marks);
        if steps.is_empty() && !marks.is_full() {
            steps = catalogue::steps_of(Tier::Basic, &marks, allowed, budget)?;
        }
    }
    Ok(marks)
}
