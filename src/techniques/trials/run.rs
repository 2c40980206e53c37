//! Taking the steps that follow from an assumption.

use std::ops::ControlFlow;

use crate::budget::{Budget, Stopped};
use crate::grid::{BLANK, ValueSet};
use crate::techniques::demands::Source;
use crate::techniques::layout::{Group, Mark};
use crate::techniques::marks::Marks;
use crate::techniques::pattern::{DeadEnd, Deduction, Trial};
use crate::techniques::rule_steps::{self, Use};
use crate::techniques::{locked, singles, subsets};

/// Within a chain, the rule of 45 is used on no more empty cells than this.
const MOST_STICKING: usize = 4;

pub(super) enum Outcome {
    Ended(DeadEnd),
    /// No step is left.
    Stalled,
    /// It has had its rounds.
    Unfinished,
}

pub(super) struct Run<'a> {
    pub state: Marks<'a>,
    pub rounds: usize,
    assumed: Mark,
    steps: Vec<Deduction>,
    /// By cell: its candidates when the demands on it were last woken.
    seen: Vec<ValueSet>,
    /// By use, then by demand: whether its cells have changed since it was last put to that use.
    is_awake: [Vec<bool>; 2],
}

impl<'a> Run<'a> {
    pub fn new(marks: &Marks<'a>) -> Self {
        let asleep = vec![false; marks.layout.demands.all().len()];
        let (assumed, steps, seen) = Default::default();
        Self {
            state: marks.clone(),
            rounds: 0,
            assumed,
            steps,
            seen,
            is_awake: [asleep.clone(), asleep],
        }
    }

    /// Starts afresh from marks in which no step of a trial can be taken.
    pub fn assume(&mut self, mark: Mark, marks: &Marks<'a>) {
        self.state.go_back_to(marks);
        self.seen.splice(.., marks.layout.cells().map(|cell| marks.values(cell)));
        self.is_awake.iter_mut().for_each(|demands| demands.fill(false));
        self.steps.clear();
        (self.assumed, self.rounds) = (mark, 0);
        self.state.place(mark);
    }

    pub fn trial(&self, end: DeadEnd) -> Trial {
        Trial { assumed: self.assumed, steps: self.steps.clone(), end }
    }

    pub fn placements(&self) -> impl Iterator<Item = Mark> {
        self.steps.iter().filter_map(|step| step.place)
    }

    /// Takes as much of a step as is still new.
    pub fn take(&mut self, mut step: Deduction) {
        step.strikes.retain(|&mark| self.state.has(mark));
        if step.place.is_some_and(|mark| self.state.has(mark)) || !step.strikes.is_empty() {
            step.apply(&mut self.state);
            self.steps.push(step);
        }
    }

    /// Goes on until the trial has had `most` rounds.
    pub fn advance(&mut self, most: usize, budget: Budget<'_>) -> Result<Outcome, Stopped> {
        loop {
            budget.check()?;
            if let Some(group) = emptied(&self.state) {
                return Ok(Outcome::Ended(DeadEnd::Emptied(group)));
            } else if self.rounds >= most {
                return Ok(Outcome::Unfinished);
            }
            self.rounds += 1;
            match self.next_steps(budget)? {
                Err(unmet) => return Ok(Outcome::Ended(unmet)),
                Ok(steps) if steps.is_empty() => return Ok(Outcome::Stalled),
                Ok(steps) => steps.into_iter().for_each(|step| self.take(step)),
            }
        }
    }

    /// The singles and the limits. Only if there are none, the steps that are harder to see.
    fn next_steps(
        &mut self,
        budget: Budget<'_>,
    ) -> Result<Result<Vec<Deduction>, DeadEnd>, Stopped> {
        self.wake();
        let mut steps = singles::all(&self.state);
        for how in [Use::Limit, Use::Claim] {
            if how == Use::Claim && !steps.is_empty() {
                return Ok(Ok(steps));
            }
            for demand in 0..self.is_awake[0].len() {
                if std::mem::take(&mut self.is_awake[how as usize][demand])
                    && self.is_in_reach(demand)
                {
                    let ways = rule_steps::ways(&self.state, demand);
                    if ways.used[0].is_empty() {
                        return Ok(Err(DeadEnd::Unmet(demand)));
                    }
                    steps.extend(rule_steps::deduce(&self.state, demand, how, &ways));
                    // A long demand can take milliseconds.
                    if ways.used.len() > 9 {
                        budget.check()?;
                    }
                }
            }
        }
        let visit = &mut |found: Deduction| {
            steps.push(found);
            ControlFlow::Continue(())
        };
        let _ = locked::each(&self.state, visit);
        let _ = locked::each_intersection(&self.state, visit);
        let _ = subsets::each_naked(2, &self.state, visit);
        let _ = subsets::each_hidden(2, &self.state, visit);
        let _ = subsets::each_naked(3, &self.state, visit);
        Ok(Ok(steps))
    }

    fn wake(&mut self) {
        for (cell, seen) in self.seen.iter_mut().enumerate() {
            if std::mem::replace(seen, self.state.values(cell)) != *seen {
                for &demand in self.state.layout.demands.on(cell) {
                    self.is_awake.iter_mut().for_each(|demands| demands[demand] = true);
                }
            }
        }
    }

    fn is_in_reach(&self, demand: usize) -> bool {
        let demand = &self.state.layout.demands.all()[demand];
        let empty = demand.cells.iter().filter(|&&cell| self.state.grid.values()[cell] == BLANK);
        matches!(demand.source, Source::Rule(_)) || empty.count() <= MOST_STICKING
    }
}

/// A cell with no value left, or a unit with no place for a value that it lacks.
pub(super) fn emptied(state: &Marks) -> Option<Group> {
    let layout = state.layout;
    let cell = layout.cells().find(|&cell| state.options(cell).is_empty()).map(Group::of_cell);
    cell.or_else(|| {
        layout.scan().find_map(|unit| {
            let held = layout
                .units
                .cells(unit)
                .iter()
                .fold(ValueSet::EMPTY, |all, &it| all | state.options(it));
            (ValueSet::all(layout.side) - held)
                .iter()
                .next()
                .map(|value| layout.places(unit, value))
        })
    })
}
