//! What a puzzle's rules ask of its cells, beyond that some of them differ.
//!
//! Every rule comes down to *demands*: a few cells, and a test that their values must pass. One search
//! then finds the *ways* to meet any demand, so no rule needs a technique of its own.

mod areas;
mod demand;
mod parts;
mod ways;

use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashMap;

pub(crate) use demand::{Demand, Source, Test};
pub(crate) use ways::{Options, Ways};

use super::sight::Sight;
use crate::grid::{Grid, Rule};

/// Bounds the memory. Rules beyond this many demands give no steps, and still bind their cells.
const MOST_DEMANDS: usize = 20_000;
/// The ways that are remembered before all are forgotten.
const MOST_REMEMBERED: usize = 400_000;

pub(crate) struct Demands {
    pub rules: Vec<Rule>,
    /// Those of the rules, and then those that the rule of 45 adds.
    all: Vec<Demand>,
    side: usize,
    /// By cell.
    on: Vec<Vec<usize>>,
    /// Chains ask the same questions again and again.
    remembered: Mutex<FxHashMap<(usize, Options), Ways>>,
}

impl Demands {
    pub fn of(puzzle: &Grid, sight: &Sight) -> Self {
        let (rules, side) = (puzzle.further_rules().to_vec(), puzzle.shape().side());
        let mut on: Vec<Vec<usize>> = vec![Vec::new(); side * side];
        let mut all: Vec<Demand> = Vec::new();
        for demand in (0..rules.len()).flat_map(|rule| parts::of(rule, puzzle)) {
            if all.len() < MOST_DEMANDS {
                all.push(demand);
            } else {
                // A further look at the first demand does no harm.
                demand.cells.iter().for_each(|&cell| {
                    if on[cell].is_empty() {
                        on[cell].push(0)
                    }
                });
            }
        }
        all.extend(areas::remainders(&all, sight));
        for (index, demand) in all.iter_mut().enumerate() {
            demand.learn_sight(sight);
            demand.cells.iter().for_each(|&cell| on[cell].push(index));
        }
        Self { rules, all, side, on, remembered: Mutex::default() }
    }

    pub fn all(&self) -> &[Demand] {
        &self.all
    }

    /// The demands that a cell is in, by their indices.
    #[inline]
    pub fn on(&self, cell: usize) -> &[usize] {
        &self.on[cell]
    }

    /// What the ways to meet a demand have in common, if its cells have these options.
    pub fn ways(&self, demand: usize, options: Options) -> Ways {
        let mut remembered = self.remembered.lock().unwrap_or_else(PoisonError::into_inner);
        if remembered.len() >= MOST_REMEMBERED {
            remembered.clear();
        }
        let search = |(_, options): &(usize, Options)| self.search(demand).sum_up(options);
        remembered.entry((demand, options)).or_insert_with_key(search).clone()
    }

    /// The ways themselves, unless there are more than `most`. The order of values in a way is its cells'.
    pub fn listed(&self, demand: usize, options: &Options, most: usize) -> Option<Vec<Vec<u8>>> {
        self.search(demand).list(options, most)
    }

    fn search(&self, demand: usize) -> ways::Search<'_> {
        ways::Search::new(&self.all[demand], &self.rules, self.side)
    }
}
