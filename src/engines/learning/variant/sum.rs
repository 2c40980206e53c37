//! A weighted sum: the automaton of one state, with its running totals in one word.
//!
//! Trick, "A Dynamic Programming Approach for Consistency and Propagation for Knapsack
//! Constraints" (2003).

use smallvec::SmallVec;

use super::automaton::Automaton;
use super::equation::Equation;
use super::propagator::Propagator;
use crate::grid::{MAX_SIDE, ValueSet, bits};

const MOST_CELLS: usize = 16;
/// Any weight from here on overshoots the total.
const TOO_HEAVY: usize = 63;

struct Sum {
    cells: Vec<usize>,
    /// For each cell, what each value adds.
    weights: Vec<[u8; MAX_SIDE]>,
    total: usize,
}

/// The propagator for an equation over cells that have these values left.
pub(super) fn of(equation: &Equation, allowed: &[ValueSet]) -> Box<dyn Propagator> {
    // Each term is measured from its least, or each from its greatest: whichever leaves the
    // smaller total.
    let measured = |sign: i32| {
        let least = |&(cell, weight): &(usize, i32)| {
            allowed[cell].iter().map(|value| sign * weight * i32::from(value)).min().unwrap_or(0)
        };
        let bases: Vec<i32> = equation.terms.iter().map(least).collect();
        (sign * equation.total - bases.iter().sum::<i32>(), sign, bases)
    };
    let (total, sign, bases) = measured(1).min(measured(-1));
    let weight = |nth: usize, value: usize| {
        usize::try_from(sign * equation.terms[nth].1 * value as i32 - bases[nth]).ok()
    };
    let cells = equation.cells();
    match usize::try_from(total) {
        Ok(total @ ..TOO_HEAVY) if cells.len() <= MOST_CELLS => {
            let capped = |nth, bit| weight(nth, bit + 1).unwrap_or(TOO_HEAVY).min(TOO_HEAVY) as u8;
            let weights = (0..cells.len()).map(|nth| std::array::from_fn(|bit| capped(nth, bit)));
            Box::new(Sum { weights: weights.collect(), cells, total })
        }
        total => {
            let step = |(), nth: usize, value: usize| Some(((), weight(nth, value)?));
            Box::new(Automaton::new(
                &cells,
                MAX_SIDE,
                (),
                step,
                (|()| total.is_ok(), total.unwrap_or(0)),
            ))
        }
    }
}

impl Sum {
    /// After each cell: the running totals from which the later cells can make the total.
    #[inline]
    fn needed(
        &self,
        values: &[ValueSet],
        order: impl DoubleEndedIterator<Item = usize>,
    ) -> [u64; MOST_CELLS] {
        let mut needed: [u64; MOST_CELLS] = [0; MOST_CELLS];
        let mut later: u64 = 1 << self.total;
        for nth in order.rev() {
            let weights = &self.weights[nth];
            needed[nth] = later;
            later = bits(values[nth].0).fold(0, |totals, bit| totals | later >> weights[bit]);
        }
        needed
    }
}

impl Propagator for Sum {
    fn cells(&self) -> &[usize] {
        &self.cells
    }

    fn narrow(&self, values: &[ValueSet], kept: &mut [ValueSet]) {
        let (needed, mut reached) = (self.needed(values, 0..values.len()), 1_u64);
        for (((weights, values), kept), needed) in
            self.weights.iter().zip(values).zip(kept).zip(needed)
        {
            let (mut next, mut leading): (u64, u32) = (0, 0);
            for bit in bits(values.0) {
                let totals = reached << weights[bit] & needed;
                next |= totals;
                leading |= u32::from(totals != 0) << bit;
            }
            (reached, *kept) = (next, ValueSet(leading));
        }
    }

    fn blame(&self, values: &[ValueSet], struck: &mut [ValueSet]) {
        // Cells that come first are spared most. A filled one costs one literal however much of it
        // is blamed, so those come last.
        let having = |is_filled: bool| {
            (0..values.len()).filter(move |&nth| values[nth].single().is_some() == is_filled)
        };
        let order: SmallVec<[usize; MOST_CELLS]> = having(false).chain(having(true)).collect();
        let (needed, mut reached) = (self.needed(values, order.iter().copied()), 1_u64);
        for nth in order {
            let (mut next, mut blamed): (u64, u32) = (0, 0);
            for bit in bits(values[nth].0 | struck[nth].0) {
                let totals = reached << self.weights[nth][bit];
                let leads_on = totals & needed[nth] != 0;
                next |= if leads_on { 0 } else { totals };
                blamed |= u32::from(leads_on) << bit;
            }
            (reached, struck[nth]) = (next, ValueSet(blamed));
        }
    }
}
