//! Shortening a trial, by removing the steps that its contradiction does not depend on.

use itertools::Itertools;

use super::run::emptied;
use crate::grid::BLANK;
use crate::techniques::layout::Mark;
use crate::techniques::marks::Marks;
use crate::techniques::pattern::{DeadEnd, Deduction, Pattern, Trial};
use crate::techniques::rule_steps::{needed_for, really_leans_on, ways};

/// How precisely to work out which earlier eliminations a step from a rule depends on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Care {
    /// Assume that the step depends on every elimination in its cells.
    Rough,
    Thorough,
}

/// What the steps that are kept so far need of the earlier ones.
struct Needs {
    /// By mark.
    is_struck: Vec<bool>,
    /// By cell.
    is_filled: Vec<bool>,
}

impl Needs {
    /// A filled cell accounts for all its marks.
    fn add(&mut self, gone: Vec<Mark>, state: &Marks) {
        for mark in gone {
            let cell = state.layout.candidate(mark).cell;
            match state.grid.values()[cell] {
                BLANK => self.is_struck[mark.index()] = true,
                _ => self.is_filled[cell] = true,
            }
        }
    }
}

/// `start` has the marks before the assumption.
pub(super) fn trimmed(trial: &Trial, start: &Marks, care: Care) -> Trial {
    let (layout, mut state) = (start.layout, start.clone());
    state.place(trial.assumed);
    // What the assumption itself does needs no step.
    let mut states = vec![state.clone()];
    // The steps of one round are all found before any is taken, so a dead end may lie among them.
    let mut end = trial.end;
    for step in &trial.steps {
        if let Some(earlier) = emptied(&state).map(DeadEnd::Emptied).or_else(|| unmet(step, &state))
        {
            end = earlier;
            break;
        }
        step.apply(&mut state);
        states.push(state.clone());
    }
    let first = &states[0];
    let mut needs = Needs {
        is_struck: vec![false; layout.mark_count()],
        is_filled: vec![false; layout.cells().len()],
    };
    let gone = match (end, care) {
        (DeadEnd::Unmet(demand), Care::Thorough) => {
            needed_for(demand, first, &state, |ways| ways.used[0].is_empty())
        }
        (end, _) => end
            .bases(layout)
            .into_iter()
            .flat_map(|it| first.members(it))
            .filter(|&it| !state.has(it))
            .collect(),
    };
    needs.add(gone, &state);

    let mut kept: Vec<Deduction> = Vec::new();
    for (step, [before, after]) in
        trial.steps.iter().zip(states.iter().zip(&states[1..]).map(<[_; 2]>::from)).rev()
    {
        let is_needed = |mark: &Mark| needs.is_struck[mark.index()];
        let fills = |mark: Mark| {
            needs.is_filled[layout.candidate(mark).cell]
                || before.all().filter(is_needed).any(|it| !after.has(it))
        };
        if step.strikes.iter().any(is_needed) || step.place.is_some_and(fills) {
            let strikes = step.strikes.iter().copied().filter(is_needed).collect();
            let step = Deduction { strikes, ..step.clone() };
            let leans_on =
                if care == Care::Thorough { really_leans_on } else { Deduction::leans_on };
            needs.add(leans_on(&step, first, before), before);
            kept.push(step);
        }
    }
    kept.reverse();
    Trial { assumed: trial.assumed, steps: kept, end }
}

/// The demand of a step, if it has no way left.
fn unmet(step: &Deduction, state: &Marks) -> Option<DeadEnd> {
    let (Pattern::Limit(demand) | Pattern::Claim(demand)) = step.pattern else {
        return None;
    };
    ways(state, demand).used[0].is_empty().then_some(DeadEnd::Unmet(demand))
}

/// For each step of a trial, the earlier steps whose eliminations it needs, by their indices. `None` stands for the
/// assumption. `start` has the marks before that.
pub(crate) fn causes_in(trial: &Trial, start: &Marks) -> Vec<Vec<Option<usize>>> {
    let mut state = start.clone();
    state.place(trial.assumed);
    // The marks after the assumption, and after each step so far.
    let mut states: Vec<Marks> = Vec::new();
    let causes = |step: &Deduction| {
        states.push(state.clone());
        let cause = |mark: Mark| {
            states.iter().position(|it| !it.has(mark)).and_then(|nth| nth.checked_sub(1))
        };
        let causes = really_leans_on(step, start, &state).into_iter().map(cause).unique().collect();
        step.apply(&mut state);
        causes
    };
    trial.steps.iter().map(causes).collect()
}
