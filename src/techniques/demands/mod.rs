//! What a puzzle's rules ask of its cells, beyond that some of them differ.
//!
//! Each part of a rule is a *demand*: a few cells, and the primitives that their values must keep. One search
//! then finds the *ways* to meet any demand, so no rule needs a technique of its own.

mod areas;
mod demand;
mod reader;
mod ways;

use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashMap;

pub(crate) use demand::{Demand, Member, Source, Test};
use ways::Search;
pub(crate) use ways::{Options, Ways};

use super::sight::Sight;
use crate::grid::{Grid, Reach, Rule};
use crate::primitives::{Primitive, Tables, Translator};

/// Bounds the memory. Rules beyond this many demands give no steps, and still bind their cells.
const MOST_DEMANDS: usize = 20_000;
/// The ways that are remembered before all are forgotten.
const MOST_REMEMBERED: usize = 400_000;

pub(crate) struct Demands {
    pub rules: Vec<Rule>,
    /// Those of the rules, and then those that the rule of 45 adds.
    all: Vec<Demand>,
    /// By cell.
    on: Vec<Vec<usize>>,
    /// Chains ask the same questions again and again.
    remembered: Mutex<FxHashMap<(usize, Options), Ways>>,
}

impl Demands {
    /// A puzzle's demands, and which of its cells must differ.
    pub fn with_sight(puzzle: &Grid) -> (Self, Sight) {
        let (rules, side) = (puzzle.further_rules().to_vec(), puzzle.shape().side());
        let (mut translator, mut tables) = (Translator::new(puzzle), Tables::new(side));
        let mut on: Vec<Vec<usize>> = vec![Vec::new(); side * side];
        let mut all: Vec<Demand> = Vec::new();
        let mut distinct: Vec<(&Rule, Vec<usize>)> = Vec::new();
        for (index, rule) in rules.iter().enumerate() {
            let mut parts = translator.parts_of(index);
            // A cage that asks nothing else still gives steps: three cells with only 1, 2 and 3 hold all three.
            let is_bare_cage =
                parts.len() == 1 && rule.kind.reach() == Reach::Set && rule.spots.len() < side;
            parts.retain_mut(|part| match &part.primitives[..] {
                [Primitive::Distinct(cells)] => {
                    distinct.push((rule, cells.clone()));
                    part.primitives.clear();
                    is_bare_cage
                }
                _ => true,
            });
            for part in parts {
                if all.len() < MOST_DEMANDS {
                    all.push(Demand::of(part, index, &mut tables));
                    continue;
                }
                // A further look at the first demand does no harm.
                for cell in part.cells {
                    if on[cell].is_empty() {
                        on[cell].push(0)
                    }
                }
            }
        }
        let sight = Sight::of(puzzle, distinct);
        all.extend(areas::remainders(&all, &sight));
        for (index, demand) in all.iter_mut().enumerate() {
            demand.learn_sight(&sight);
            demand.cells.iter().for_each(|&cell| on[cell].push(index));
        }
        (Self { rules, all, on, remembered: Mutex::default() }, sight)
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
        let search =
            |(_, options): &(usize, Options)| Search::new(&self.all[demand], options).sum_up();
        remembered.entry((demand, options)).or_insert_with_key(search).clone()
    }

    /// The ways themselves, unless there are more than `most`. The order of values in a way is its cells'.
    pub fn listed(&self, demand: usize, options: &Options, most: usize) -> Option<Vec<Vec<u8>>> {
        Search::new(&self.all[demand], options).list(most)
    }
}
