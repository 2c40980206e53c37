//! Helper variables for the states of an automaton along a long line.
//!
//! A clause about a state holds for every way to reach that state, where one about the cells before it would
//! hold for just one.

use itertools::{Itertools, iproduct};

use super::super::literal::Var;
use super::builder::Builder;
use crate::primitives::Passage;

/// The variable of each state at one place in the line, by the state's number.
pub(super) type States = Vec<(u32, Var)>;

impl Builder<'_> {
    /// States a deterministic automaton by helpers alone, and says whether there was room for them. Each
    /// of the `layers` has the transitions that read one cell of the line.
    pub fn add_states(&mut self, line: &[usize], layers: &[Vec<Passage>]) -> bool {
        let targets = |layer: &[Passage]| layer.iter().map(|it| it.to).unique().collect_vec();
        let count: usize = layers.iter().map(|layer| targets(layer).len()).sum();
        if !self.plan.has_room(count + 1, line.len() + 1) {
            return false;
        }
        let mut before: States = vec![(0, self.plan.choice(1)[0])];
        self.glossary.iter_mut().for_each(|it| it.define_start(before[0].1, line[0]));
        for (&cell, layer) in line.iter().zip(layers) {
            let states = targets(layer);
            let after: States =
                states.iter().copied().zip(self.plan.choice(states.len())).collect();
            let var_of = |states: &States, state: u32| {
                states.iter().find(|(own, _)| *own == state).map(|&(_, var)| var)
            };
            let triple = |it: &Passage| {
                Some([var_of(&before, it.from)?, self.var(cell, it.value)?, var_of(&after, it.to)?])
            };
            let triples = layer.iter().filter_map(triple).collect_vec();
            let vars = |states: &States| states.iter().map(|&(_, var)| var).collect_vec();
            let values = self.variables[cell].1.iter().filter_map(|it| self.var(cell, it));
            let choices = [vars(&before), values.collect(), vars(&after)];
            self.glossary.iter_mut().for_each(|it| it.define_states(&choices[2], &triples));
            self.allow_only(&choices, &triples);
            before = after;
        }
        true
    }

    /// States that the variables which are placed in three choices are one of the triples.
    fn allow_only(&mut self, choices: &[Vec<Var>; 3], triples: &[[Var; 3]]) {
        for (one, other, third) in [(0, 1, 2), (1, 2, 0), (2, 0, 1)] {
            let thirds =
                triples.iter().map(|it| ((it[one], it[other]), it[third])).into_group_map();
            for (&a, &b) in iproduct!(&choices[one], &choices[other]) {
                match thirds.get(&(a, b)) {
                    None => self.plan.oppose([(a, b)]),
                    Some(all) if all.len() == choices[third].len() => {}
                    Some(all) => {
                        let placed = all.iter().map(|var| var.placed());
                        self.clauses.push(placed.chain([a.struck(), b.struck()]))
                    }
                }
            }
        }
    }
}
