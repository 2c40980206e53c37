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

/// An automaton that is followed one value at a time, for a search that fills its line from the start.
pub(crate) struct Walk<'a> {
    table: &'a Table,
    needed: Totals,
}

impl<'a> Walk<'a> {
    /// `values` are those that each cell of the line may have.
    pub fn new(table: &'a Arc<Table>, values: &[ValueSet]) -> Self {
        Self { table, needed: needed_totals(table, values) }
    }

    /// The states and running totals after these first values, from which a goal can still be reached.
    pub fn after(&self, first_values: impl Iterator<Item = u8>) -> SmallVec<[(u32, u32); 2]> {
        let mut reached = SmallVec::from_slice(&[(0, 0)]);
        for (nth, value) in first_values.enumerate() {
            for (state, total) in std::mem::take(&mut reached) {
                let exits = self.table.exits(state, nth, value);
                reached.extend(exits.map(|exit| (exit.to, total + exit.weight)));
            }
            reached
                .retain(|&mut (state, total)| self.needed.contains(state as usize, total as usize));
            reached.sort_unstable();
            reached.dedup();
        }
        reached
    }
}
