//! An automaton that reads a line of cells, and adds up the weights of its transitions to a total.
//!
//! A value stays if some accepted path reads it (Pesant, "A Regular Language Membership Constraint
//! for Finite Sequences of Variables", 2004). Explanations follow Gange, Stuckey and Szymanek, "MDD
//! Propagators with Explanation" (2011).

use std::sync::Arc;

use smallvec::SmallVec;

use super::machine::{Machine, Table, Transition};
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
        let needed = needed_totals(&self.machine, values);
        let mut reached = needed.emptied();
        reached.insert(0, 0);
        (needed, reached)
    }

    /// Whether reading this value at the `nth` place takes some path so far on to a goal.
    fn leads_on(&self, nth: usize, value: u8, reached: &Totals, needed: &Totals) -> bool {
        self.machine.transitions(nth, value).any(|Transition { from, to, weight }| {
            reached.meets(from as usize, weight as isize, needed, to as usize)
        })
    }

    fn read(&self, nth: usize, values: ValueSet, reached: &mut Totals) {
        for value in values.iter() {
            for Transition { from, to, weight } in self.machine.transitions(nth, value) {
                reached.pass_on(from as usize, to as usize, weight as isize);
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

/// For each state: the running totals from which the rest of the line, with these values, can reach a goal.
fn needed_totals(machine: &impl Machine, values: &[ValueSet]) -> Totals {
    let mut needed = machine.goals();
    for (nth, values) in values.iter().enumerate().rev() {
        for value in values.iter() {
            for Transition { from, to, weight } in machine.transitions(nth, value) {
                needed.pass_on(to as usize, from as usize, -(weight as isize));
            }
        }
    }
    needed
}

/// States of an automaton, each with a running total.
type Reached = SmallVec<[(u32, u32); 2]>;

/// An automaton that is followed one value at a time, for a search that fills its line from the start.
pub(crate) struct Walk<'a> {
    table: &'a Table,
    needed: Totals,
    /// For each number of values that have been read: what they lead to, as far as a goal can be reached from it.
    trail: Vec<Reached>,
}

impl<'a> Walk<'a> {
    /// `values` are those that each cell of the line may have.
    pub fn new(table: &'a Arc<Table>, values: &[ValueSet]) -> Self {
        let start = Reached::from_slice(&[(0, 0)]);
        Self { table, needed: needed_totals(table, values), trail: vec![start] }
    }

    /// Reads `value` at the `nth` place. Earlier places keep the values that were last read there.
    pub fn read(&mut self, nth: usize, value: u8) {
        self.trail.truncate(nth + 1);
        let mut reached = Reached::new();
        for &(state, total) in &self.trail[nth] {
            for exit in self.table.exits(state, nth, value) {
                if self.needed.contains(exit.to as usize, (total + exit.weight) as usize) {
                    reached.push((exit.to, total + exit.weight));
                }
            }
        }
        reached.sort_unstable();
        reached.dedup();
        self.trail.push(reached);
    }

    /// The states and running totals after the first `count` places.
    pub fn after(&self, count: usize) -> &[(u32, u32)] {
        &self.trail[count]
    }
}
