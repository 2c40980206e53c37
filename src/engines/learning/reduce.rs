//! Forgetting learnt clauses, which bounds both memory and the time that propagation takes.

use std::cmp::Reverse;

use super::clauses::{ClauseInfo, Clauses};
use super::trail::{Trail, Truth};

/// Clauses of at most this glue are kept for good.
const CORE_GLUE: u16 = 2;

/// Keeps the core, and the half of the rest that is shortest for how much it is used. The trail must
/// be at level 0 and propagated, so that no clause is a reason that analysis will read.
pub(super) fn reduce(clauses: &mut Clauses, trail: &Trail) {
    let infos = &clauses.infos;
    let mut ranked: Vec<usize> =
        (0..infos.len()).filter(|&index| infos[index].glue > CORE_GLUE).collect();
    let length_per_use =
        |info: ClauseInfo| (u32::from(info.length) << 8) / (u32::from(info.uses) + 1);
    ranked.sort_by_cached_key(|&index| (length_per_use(infos[index]), Reverse(index)));
    let mut is_kept: Vec<bool> = vec![true; infos.len()];
    ranked[ranked.len() / 2..].iter().for_each(|&index| is_kept[index] = false);

    clauses.retain(|index, literals| {
        is_kept[index] && literals.iter().all(|&literal| trail.truth(literal) != Truth::True)
    });
}
