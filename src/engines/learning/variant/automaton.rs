//! An automaton that reads a line of cells, and adds up the weights of its transitions to a total.
//!
//! A value stays if some accepted path reads it (Pesant, "A Regular Language Membership Constraint
//! for Finite Sequences of Variables", 2004). Explanations follow Gange, Stuckey and Szymanek, "MDD
//! Propagators with Explanation" (2011).

use super::machine::{Machine, Transition};
use super::propagator::Propagator;
use super::totals::Totals;
use crate::grid::ValueSet;

/// The work of passing one word of totals along one transition, forwards and backwards.
const WORK_PER_WORD: usize = 8;

pub(super) struct Automaton<M> {
    cells: Vec<usize>,
    machine: M,
}

impl<M: Machine + 'static> Automaton<M> {
    pub fn reading(cells: &[usize], machine: M) -> Box<dyn Propagator> {
        Box::new(Self { cells: cells.to_vec(), machine })
    }
}

impl<M: Machine> Automaton<M> {
    /// Returns two sets of running totals for each state. `needed` has those from which the rest of
    /// the line can reach a goal. `reached` has those of the paths so far: only 0, at the start.
    fn needed_and_reached(&self, values: &[ValueSet]) -> (Totals, Totals) {
        let mut needed = self.machine.goals();
        let mut reached = needed.emptied();
        reached.insert(0, 0);
        for (nth, values) in values.iter().enumerate().rev() {
            for value in values.iter() {
                for Transition { from, to, weight } in self.machine.transitions(nth, value) {
                    needed.pass_on(to.into(), from.into(), -(weight as isize));
                }
            }
        }
        (needed, reached)
    }

    /// Whether reading this value at the `nth` place takes some path so far on to a goal.
    fn leads_on(&self, nth: usize, value: u8, reached: &Totals, needed: &Totals) -> bool {
        self.machine.transitions(nth, value).any(|Transition { from, to, weight }| {
            reached.meets(from.into(), weight as isize, needed, to.into())
        })
    }

    fn read(&self, nth: usize, values: ValueSet, reached: &mut Totals) {
        for value in values.iter() {
            for Transition { from, to, weight } in self.machine.transitions(nth, value) {
                reached.pass_on(from.into(), to.into(), weight as isize);
            }
        }
    }
}

impl<M: Machine> Propagator for Automaton<M> {
    fn cells(&self) -> &[usize] {
        &self.cells
    }

    fn work(&self) -> usize {
        WORK_PER_WORD * self.machine.transition_count() * self.machine.goals().width()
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
