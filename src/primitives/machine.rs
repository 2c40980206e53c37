//! The states and transitions of an automaton, apart from the cells that it reads.

use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::totals::Totals;

/// Reading a value leads from one state to another, and adds a weight to the running total.
#[derive(Clone, Copy)]
pub(super) struct Transition {
    pub from: u32,
    pub to: u32,
    pub weight: u32,
}

/// A transition without a weight, and the value that it reads.
pub(crate) struct Passage {
    pub from: u32,
    pub value: u8,
    pub to: u32,
}

/// Each place in the line has states of its own. State 0 is the start.
pub(super) trait Machine: Send + Sync + UnwindSafe + RefUnwindSafe {
    /// The transitions that read this value at the `nth` place of the line.
    fn transitions(&self, nth: usize, value: u8) -> impl Iterator<Item = Transition>;

    fn transition_count(&self) -> usize;

    /// For each state: the totals with which a path may end there.
    fn goals(&self) -> Totals;
}

/// A machine whose transitions are listed. A list can take hundreds of kilobytes, so all the rules
/// that need the same one share it.
pub(crate) struct Table {
    side: usize,
    /// A list for each place in the line, and within that for each value. Each is sorted by `from`.
    transitions: Vec<Vec<Transition>>,
    goals: Totals,
}

/// A way out of a state: the value that it reads, the state that it leads to, and its weight.
type Exit = (usize, u32, u32);

/// The number of the state in which every accepted path ends.
const END: u32 = 1;

impl Table {
    /// `next` takes a state, a place in the line and the value there, to any number of states, each with
    /// a weight. A path must end in a state that `accepts` passes, and its weights must add up to `total`.
    pub(super) fn new<S: Clone + Eq + Hash, Next: IntoIterator<Item = (S, usize)>>(
        length: usize,
        side: usize,
        start: S,
        mut next: impl FnMut(S, usize, usize) -> Next,
        (accepts, total): (impl Fn(S) -> bool, usize),
    ) -> Self {
        let mut states: Vec<S> = vec![start];
        // For each place in the line: the exits of each of its states.
        let mut layers: Vec<Vec<Vec<Exit>>> = Vec::new();
        for nth in 0..length {
            let mut numbers: FxHashMap<S, u32> = FxHashMap::default();
            let mut layer: Vec<Vec<Exit>> = Vec::new();
            for state in std::mem::take(&mut states) {
                let mut exits: Vec<Exit> = Vec::new();
                for value in 1..=side {
                    for (target, weight) in next(state.clone(), nth, value) {
                        let to = *numbers.entry(target).or_insert_with_key(|target| {
                            states.push(target.clone());
                            states.len() as u32 - 1
                        });
                        exits.push((value, to, weight as u32));
                    }
                }
                layer.push(exits);
            }
            layers.push(layer);
        }
        let ends = states.into_iter().map(|last| accepts(last).then_some(END));
        Self::merged(layers, ends.collect(), side, total)
    }

    /// Goes back along the line. It drops the states that lead to no end, and merges those that have the
    /// same exits. `renamed` always has the new number of each state of the place after the one in hand.
    fn merged(
        layers: Vec<Vec<Vec<Exit>>>,
        mut renamed: Vec<Option<u32>>,
        side: usize,
        total: usize,
    ) -> Self {
        let mut transitions: Vec<Vec<Transition>> = vec![Vec::new(); layers.len() * side];
        let (mut highest_state, mut heaviest_path): (u32, usize) = (END, 0);
        for (nth, layer) in layers.into_iter().enumerate().rev() {
            heaviest_path += layer.iter().flatten().map(|exit| exit.2).max().unwrap_or(0) as usize;
            let mut numbers: FxHashMap<Vec<Exit>, u32> = FxHashMap::default();
            let mut add_state = |exits: &Vec<Exit>| {
                highest_state += 1;
                let from = if nth == 0 { 0 } else { highest_state };
                for &(value, to, weight) in exits {
                    transitions[nth * side + value - 1].push(Transition { from, to, weight });
                }
                from
            };
            let rename = |exits: Vec<Exit>| {
                let live = |(value, to, weight): Exit| Some((value, renamed[to as usize]?, weight));
                let exits =
                    exits.into_iter().filter_map(live).sorted_unstable().dedup().collect_vec();
                (!exits.is_empty())
                    .then(|| *numbers.entry(exits).or_insert_with_key(&mut add_state))
            };
            renamed = layer.into_iter().map(rename).collect();
        }
        let mut goals = Totals::none(highest_state as usize + 1, total.min(heaviest_path));
        if total <= heaviest_path {
            goals.insert(END as usize, total);
        }
        Self { side, transitions, goals }
    }

    /// The transitions at each place of the line. `None` if it has weights, if a value can lead from one state
    /// to several, or if some place has no state or more than `most_states`.
    pub fn layers(&self, most_states: usize) -> Option<Vec<Vec<Passage>>> {
        let is_plain = |list: &Vec<Transition>| {
            list.iter().all(|it| it.weight == 0)
                && list.iter().tuple_windows().all(|(a, b)| a.from != b.from)
        };
        (self.goals.contains(END as usize, 0) && self.transitions.iter().all(is_plain))
            .then_some(())?;
        let layer = |lists: &[Vec<Transition>]| {
            let passages = (1..).zip(lists).flat_map(|(value, list)| {
                list.iter().map(move |&Transition { from, to, .. }| Passage { from, value, to })
            });
            let states = passages.clone().map(|it| it.to).unique().count();
            (1..=most_states).contains(&states).then(|| passages.collect())
        };
        self.transitions.chunks(self.side).map(layer).collect()
    }

    /// The transitions out of one state that read this value at the `nth` place of the line.
    pub(super) fn exits(
        &self,
        state: u32,
        nth: usize,
        value: u8,
    ) -> impl Iterator<Item = &Transition> {
        let all = self.reading(nth, value);
        let first = all.partition_point(|transition| transition.from < state);
        all[first..].iter().take_while(move |transition| transition.from == state)
    }

    #[inline]
    fn reading(&self, nth: usize, value: u8) -> &[Transition] {
        &self.transitions[nth * self.side + usize::from(value) - 1]
    }
}

impl Machine for Arc<Table> {
    #[inline]
    fn transitions(&self, nth: usize, value: u8) -> impl Iterator<Item = Transition> {
        self.reading(nth, value).iter().copied()
    }

    fn transition_count(&self) -> usize {
        self.transitions.iter().map(Vec::len).sum()
    }

    fn goals(&self) -> Totals {
        self.goals.clone()
    }
}
