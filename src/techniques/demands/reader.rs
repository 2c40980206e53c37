//! An automaton of a demand, which follows a search as that assigns the demand's cells.

use std::sync::Arc;

use crate::grid::ValueSet;
use crate::primitives::{Table, Walk};

pub(super) struct Reader<'a> {
    /// The positions among the demand's cells that it reads, in its own order.
    positions: &'a [usize],
    walk: Walk<'a>,
    /// By the number of assigned cells: how far it has then got.
    stages: Vec<Stage>,
}

struct Stage {
    /// How many places it has read. It waits at the first that is not assigned.
    read: usize,
    /// A hash of its table, and of the positions that it has yet to read.
    outlook: u128,
}

impl<'a> Reader<'a> {
    /// `options` has the candidates of each of the demand's cells.
    pub fn new(table: &'a Arc<Table>, positions: &'a [usize], options: &[ValueSet]) -> Self {
        let stage = |assigned: usize| {
            let read = positions.iter().take_while(|&&nth| nth < assigned).count();
            let start = mixed(Arc::as_ptr(table).addr() as u128, read as u128);
            let outlook = positions[read..].iter().map(|&nth| nth as u128).fold(start, mixed);
            Stage { read, outlook }
        };
        let values: Vec<ValueSet> = positions.iter().map(|&nth| options[nth]).collect();
        let stages = (0..=options.len()).map(stage).collect();
        Self { positions, walk: Walk::new(table, &values), stages }
    }

    /// Reads the places that it had to wait with until the last of the `assigned` values was known.
    pub fn read_on(&mut self, assigned: &[u8]) {
        let before = self.stages[assigned.len().saturating_sub(1)].read;
        for nth in before..self.stages[assigned.len()].read {
            self.walk.read(nth, assigned[self.positions[nth]]);
        }
    }

    /// A hash of where it stands, and of what it has yet to read. It is `None` if it can no longer accept the line.
    pub fn gist(&self, assigned: &[u8]) -> Option<u128> {
        let Stage { read, outlook } = self.stages[assigned.len()];
        let states = self.walk.after(read);
        let waiting = self.positions[read..].iter().filter_map(|&nth| assigned.get(nth));
        let outlook = waiting.map(|&value| value.into()).fold(outlook, mixed);
        let numbers =
            states.iter().map(|&(state, total)| u128::from(state) << 32 | u128::from(total));
        (!states.is_empty()).then(|| numbers.fold(outlook, mixed))
    }
}

/// Adds a number to a hash. The factor is an odd number whose bits look random: those of the golden ratio.
pub(super) fn mixed(hash: u128, number: u128) -> u128 {
    const FACTOR: u128 = 0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835;
    (hash.wrapping_add(1).wrapping_mul(FACTOR).rotate_left(61) ^ number).wrapping_mul(FACTOR)
}
