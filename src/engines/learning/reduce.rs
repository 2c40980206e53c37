//! Forgetting learnt clauses, which bounds both memory and the time that propagation takes.

use std::cmp::Reverse;

use super::clauses::Clauses;
use super::literal::Lit;
use super::trail::{Trail, Truth};
use crate::grid::ClauseName;

/// Clauses of at most this glue are kept for good.
const CORE_GLUE: u16 = 2;

/// Keeps the core and the shorter half of the rest. The trail must be at level 0 and propagated,
/// so that no clause is a reason that analysis will read.
pub(super) fn reduce(
    clauses: &mut Clauses,
    trail: &Trail,
    mut on_forget: impl FnMut(ClauseName, &[Lit]),
) {
    let infos = &clauses.infos;
    let mut ranked: Vec<usize> =
        (0..infos.len()).filter(|&index| infos[index].glue > CORE_GLUE).collect();
    ranked.sort_by_key(|&index| (infos[index].length, Reverse(index)));
    let mut is_kept: Vec<bool> = vec![true; infos.len()];
    ranked[ranked.len() / 2..].iter().for_each(|&index| is_kept[index] = false);

    clauses.retain(|index, name, literals| {
        let keep =
            is_kept[index] && literals.iter().all(|&literal| trail.truth(literal) != Truth::True);
        if !keep {
            on_forget(name, literals);
        }
        keep
    });
}
