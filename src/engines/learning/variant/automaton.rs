//! An automaton that reads a line of cells, and adds up the weights of its steps to a total.
//!
//! A value stays if some accepted path reads it (Pesant, "A Regular Language Membership Constraint
//! for Finite Sequences of Variables", 2004). Explanations follow Gange, Stuckey and Szymanek, "MDD
//! Propagators with Explanation" (2011).

use std::collections::HashMap;
use std::hash::Hash;

use super::propagator::Propagator;
use super::totals::Totals;
use crate::grid::ValueSet;

pub(super) struct Automaton {
    cells: Vec<usize>,
    /// For each cell, and each of its values from 1, the steps that read it. State 0 is the start.
    steps: Vec<Vec<Vec<Step>>>,
    /// The total, at each state in which a path may end.
    goals: Totals,
}

#[derive(Clone, Copy)]
struct Step {
    from: usize,
    to: usize,
    weight: usize,
}

impl Automaton {
    /// `step` takes a state, a cell's place in the line and its value, to a state and a weight.
    pub fn new<S: Copy + Eq + Hash>(
        cells: &[usize],
        side: usize,
        start: S,
        step: impl Fn(S, usize, usize) -> Option<(S, usize)>,
        goal: (impl Fn(S) -> bool, usize),
    ) -> Self {
        let mut states: Vec<S> = vec![start];
        let mut layer = 0..1;
        let mut steps: Vec<Vec<Vec<Step>>> = vec![vec![Vec::new(); side]; cells.len()];
        for (nth, by_value) in steps.iter_mut().enumerate() {
            let mut numbers: HashMap<S, usize> = HashMap::new();
            for (value, from) in itertools::iproduct!(1..=side, layer.clone()) {
                let Some((next, weight)) = step(states[from], nth, value) else { continue };
                let to = *numbers.entry(next).or_insert_with(|| {
                    states.push(next);
                    states.len() - 1
                });
                by_value[value - 1].push(Step { from, to, weight });
            }
            layer = layer.end..states.len();
        }
        let (accepts, total) = goal;
        let heaviest =
            |by_value: &Vec<Vec<Step>>| by_value.iter().flatten().map(|it| it.weight).max();
        let is_in_reach = total <= steps.iter().filter_map(heaviest).sum();
        let mut goals = Totals::none(states.len(), if is_in_reach { total } else { 0 });
        let ends = layer.filter(|&last| is_in_reach && accepts(states[last]));
        ends.for_each(|last| goals.insert(last, total));
        Self { cells: cells.to_vec(), steps, goals }
    }

    fn steps(&self, nth: usize, value: u8) -> &[Step] {
        &self.steps[nth][usize::from(value) - 1]
    }

    /// The totals from which the rest of the line can reach a goal, and those before its start.
    fn needed_and_reached(&self, values: &[ValueSet]) -> (Totals, Totals) {
        let mut needed = self.goals.clone();
        for (nth, values) in values.iter().enumerate().rev() {
            for step in values.iter().flat_map(|value| self.steps(nth, value)) {
                needed.pass_on(step.to, step.from, -(step.weight as isize));
            }
        }
        let mut reached = self.goals.emptied();
        reached.insert(0, 0);
        (needed, reached)
    }

    fn leads_on(&self, nth: usize, value: u8, reached: &Totals, needed: &Totals) -> bool {
        let mut steps = self.steps(nth, value).iter();
        steps.any(|step| reached.meets(step.from, step.weight as isize, needed, step.to))
    }

    fn read(&self, nth: usize, values: ValueSet, reached: &mut Totals) {
        for step in values.iter().flat_map(|value| self.steps(nth, value)) {
            reached.pass_on(step.from, step.to, step.weight as isize);
        }
    }
}

impl Propagator for Automaton {
    fn cells(&self) -> &[usize] {
        &self.cells
    }

    fn narrow(&self, values: &[ValueSet], kept: &mut [ValueSet]) {
        let (needed, mut reached) = self.needed_and_reached(values);
        for (nth, (values, kept)) in values.iter().zip(kept).enumerate() {
            *kept = values.iter().filter(|&it| self.leads_on(nth, it, &reached, &needed)).collect();
            self.read(nth, *kept, &mut reached);
        }
    }

    fn blame(&self, values: &[ValueSet], struck: &mut [ValueSet]) {
        let (needed, mut reached) = self.needed_and_reached(values);
        for (nth, (&values, struck)) in values.iter().zip(struck).enumerate() {
            let blamed =
                struck.iter().filter(|&it| self.leads_on(nth, it, &reached, &needed)).collect();
            self.read(nth, values | (*struck - blamed), &mut reached);
            *struck = blamed;
        }
    }
}
