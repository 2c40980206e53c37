//! The states and transitions of an automaton, apart from the cells that it reads.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Arc;

use super::super::lists::Lists;
use super::totals::Totals;

/// Reading a value leads from one state to another, and adds a weight to the running total.
#[derive(Clone, Copy)]
pub(super) struct Transition {
    pub from: u16,
    pub to: u16,
    pub weight: u32,
}

/// Each place in the line has states of its own. State 0 is the start.
pub(super) trait Machine: Send + Sync {
    /// The transitions that read this value at the `nth` place of the line.
    fn transitions(&self, nth: usize, value: u8) -> impl Iterator<Item = Transition>;

    fn transition_count(&self) -> usize;

    /// For each state: the totals with which a path may end there.
    fn goals(&self) -> Totals;
}

/// A machine whose transitions are listed. A list can take hundreds of kilobytes, so all the rules
/// that need the same one share it.
pub(super) struct Table {
    side: usize,
    /// A list for each place in the line, and within that for each value.
    transitions: Lists<Transition>,
    goals: Totals,
}

impl Table {
    /// `next` takes a state, a place in the line and the value there, to a state and a weight. A path
    /// must end in a state that `accepts` passes, and its weights must add up to `total`.
    pub fn new<S: Copy + Eq + Hash>(
        length: usize,
        side: usize,
        start: S,
        next: impl Fn(S, usize, usize) -> Option<(S, usize)>,
        (accepts, total): (impl Fn(S) -> bool, usize),
    ) -> Self {
        let mut states: Vec<S> = vec![start];
        let mut layer = 0..1;
        let mut transitions: Lists<Transition> = Lists::new();
        let mut heaviest_path: usize = 0;
        for nth in 0..length {
            let (mut numbers, mut heaviest): (HashMap<S, usize>, usize) = (HashMap::new(), 0);
            for value in 1..=side {
                transitions.push(layer.clone().filter_map(|from| {
                    let (state, weight) = next(states[from], nth, value)?;
                    let to = *numbers.entry(state).or_insert_with(|| {
                        states.push(state);
                        states.len() - 1
                    });
                    heaviest = heaviest.max(weight);
                    Some(Transition { from: from as u16, to: to as u16, weight: weight as u32 })
                }));
            }
            heaviest_path += heaviest;
            layer = layer.end..states.len();
        }
        assert!(u16::try_from(states.len()).is_ok(), "a line has a few thousand states at most");
        let is_in_reach = total <= heaviest_path;
        let mut goals = Totals::none(states.len(), if is_in_reach { total } else { 0 });
        let ends = layer.filter(|&last| is_in_reach && accepts(states[last]));
        ends.for_each(|last| goals.insert(last, total));
        Self { side, transitions, goals }
    }
}

impl Machine for Arc<Table> {
    #[inline]
    fn transitions(&self, nth: usize, value: u8) -> impl Iterator<Item = Transition> {
        self.transitions.get(nth * self.side + usize::from(value) - 1).iter().copied()
    }

    fn transition_count(&self) -> usize {
        self.transitions.item_count()
    }

    fn goals(&self) -> Totals {
        self.goals.clone()
    }
}
