//! Chains that pass through rules.
//!
//! A *trial* assumes a placement, and takes the steps that follow from it in *rounds*: all that can be
//! taken at once, and then all that those allow. If it comes to a dead end, the candidate is struck. The
//! chain is the steps that the dead end needs. Of the trials that end in the fewest rounds, the one with
//! the shortest chain is taken.
//!
//! In a *nested* trial, whole trials may be steps.

mod run;
mod trim;

use itertools::Itertools;

use super::layout::Mark;
use super::marks::Marks;
use super::pattern::{Deduction, Pattern, Trial};
use super::{Rating, Technique};
use crate::budget::{Budget, Stopped};
use run::{Outcome, Run};
pub(crate) use trim::causes_in;
use trim::{Care, trimmed};

/// A chain gains this many tenths for each of these lengths that it exceeds.
const LENGTHS: [usize; 12] = [2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 128];
const PER_LENGTH: usize = 2;
/// The shortest chains are trimmed with care, to choose among them.
const FINALISTS: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Depth {
    /// Trials of up to this many rounds.
    Rounds(usize),
    Nested,
}

/// The best chain; or, of those that take the fewest rounds, all that are rated at most `free`.
pub(super) fn find(
    marks: &Marks,
    depth: Depth,
    free: Rating,
    budget: Budget<'_>,
) -> Result<Vec<Deduction>, Stopped> {
    let Depth::Rounds(most) = depth else { return Ok(Vec::from_iter(nested(marks, budget)?)) };
    let trials = quickest(marks, most, budget)?;
    let roughly =
        trials.iter().map(|trial| (concluding(trimmed(trial, marks, Care::Rough)), trial));
    let by_length = roughly.sorted_by_key(|(found, _)| length(found)).collect_vec();
    if by_length.first().is_some_and(|(found, _)| found.rating <= free) {
        return Ok(by_length
            .into_iter()
            .map(|(found, _)| found)
            .filter(|it| it.rating <= free)
            .collect());
    }
    let finalists = by_length
        .iter()
        .take(FINALISTS)
        .map(|(_, it)| concluding(trimmed(it, marks, Care::Thorough)));
    Ok(Vec::from_iter(finalists.min_by_key(length)))
}

/// The trials that come to a dead end in the fewest rounds, if that is at most `most`.
fn quickest(marks: &Marks, mut most: usize, budget: Budget<'_>) -> Result<Vec<Trial>, Stopped> {
    let (mut run, mut found) = (Run::new(marks), Vec::new());
    let mut is_harmless: Vec<bool> = vec![false; marks.layout.mark_count()];
    for mark in likeliest_first(marks) {
        if is_harmless[mark.index()] {
            continue;
        }
        run.assume(mark, marks);
        match run.advance(most, budget)? {
            Outcome::Ended(end) => {
                if std::mem::replace(&mut most, run.rounds) > run.rounds {
                    found.clear();
                }
                found.push(run.trial(end));
            }
            // This trial found no contradiction. Assuming any value that it placed would lead to a
            // subset of its consequences, so those values need no trials of their own.
            Outcome::Stalled => {
                run.placements().for_each(|placed| is_harmless[placed.index()] = true)
            }
            Outcome::Unfinished => {}
        }
    }
    Ok(found)
}

/// An assumption in a cell of few values tends to have consequences soon.
fn likeliest_first(marks: &Marks) -> Vec<Mark> {
    marks.all().sorted_by_key(|&mark| marks.choices(mark)).collect()
}

/// The first nested trial that comes to a dead end. To look for the shortest would take far longer.
fn nested(marks: &Marks, budget: Budget<'_>) -> Result<Option<Deduction>, Stopped> {
    let mut run = Run::new(marks);
    // The more a trial settles by itself, the less its inner trials have to do.
    let mut left: Vec<(usize, Mark)> = Vec::new();
    for mark in marks.all() {
        run.assume(mark, marks);
        run.advance(usize::MAX, budget)?;
        left.push((run.state.all().count(), mark));
    }
    for (_, mark) in left.into_iter().sorted() {
        run.assume(mark, marks);
        loop {
            if let Outcome::Ended(end) = run.advance(usize::MAX, budget)? {
                return Ok(Some(concluding(trimmed(&run.trial(end), marks, Care::Thorough))));
            }
            let state = run.state.clone();
            let inner = quickest(&state, usize::MAX, budget)?;
            if inner.is_empty() {
                break;
            }
            inner
                .iter()
                .for_each(|trial| run.take(concluding(trimmed(trial, &state, Care::Rough))));
        }
    }
    Ok(None)
}

fn concluding(trial: Trial) -> Deduction {
    let is_nested = trial.steps.iter().any(|step| matches!(step.pattern, Pattern::Trial(_)));
    let (technique, per_length) = match is_nested {
        true => (Technique::NestedRuleChain, 1),
        false => (Technique::RuleChain, PER_LENGTH),
    };
    let (rating, strikes) = (technique.rating(), vec![trial.assumed]);
    let found =
        Deduction { technique, rating, place: None, strikes, pattern: Pattern::Trial(trial) };
    let exceeded = LENGTHS.iter().filter(|&&it| length(&found) > it).count();
    found.harder_by(per_length * exceeded)
}

/// The steps in a chain, with those of its inner chains and its dead end.
fn length(found: &Deduction) -> usize {
    match &found.pattern {
        Pattern::Trial(trial) => 1 + trial.steps.iter().map(length).sum::<usize>(),
        _ => 1,
    }
}
