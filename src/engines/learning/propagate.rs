//! Unit propagation: over the groups first, as they are cheap, then over the watched clauses,
//! and last by a variant's propagators.

use super::clauses::{Antecedent, Clauses, Halt, Watch};
use super::literal::Lit;
use super::problem::Problem;
use super::trail::{Trail, Truth};
use super::variant::Propagators;
use crate::budget::Meter;

/// Assigns all that is forced.
pub(super) fn propagate(
    problem: &Problem,
    clauses: &mut Clauses,
    propagators: &mut Propagators,
    trail: &mut Trail,
    meter: &Meter<'_>,
) -> Result<(), Halt> {
    loop {
        propagate_groups(problem, trail)?;
        let is_watched = |literal: Lit| !clauses.watches[(!literal).index()].is_empty();
        match trail.next_unannounced(is_watched) {
            Some(literal) => visit_watches(!literal, problem, clauses, trail)?,
            None if !propagators.is_empty() && propagators.strike(problem, trail, meter)? => {}
            None => return Ok(()),
        }
    }
}

/// Places naked and hidden singles.
#[inline]
pub(super) fn propagate_groups(problem: &Problem, trail: &mut Trail) -> Result<(), Antecedent> {
    while let Some(group) = trail.next_pending() {
        let last = trail.unstruck[usize::from(group)].last().ok_or(Antecedent::Group(group))?;
        trail.assign(problem, last.placed(), Antecedent::Group(group));
    }
    Ok(())
}

fn visit_watches(
    falsified: Lit,
    problem: &Problem,
    clauses: &mut Clauses,
    trail: &mut Trail,
) -> Result<(), Antecedent> {
    let mut watches = std::mem::take(&mut clauses.watches[falsified.index()]);
    let mut outcome: Result<(), Antecedent> = Ok(());
    let mut next: usize = 0;
    while let Some(offset) =
        watches[next..].iter().position(|watch| trail.truth(watch.blocker) != Truth::True)
    {
        let at = next + offset;
        next = at + 1;
        let clause = watches[at].clause;
        let literals = clauses.literals_mut(clause);
        let other = if literals[0] == falsified { literals[1] } else { literals[0] };
        if trail.truth(other) == Truth::True {
            watches[at].blocker = other;
            continue;
        }
        match literals[2..].iter().position(|&literal| trail.truth(literal) != Truth::False) {
            Some(offset) if trail.truth(literals[2 + offset]) == Truth::True => {
                watches[at].blocker = literals[2 + offset]
            }
            Some(offset) => {
                let replacement = std::mem::replace(&mut literals[2 + offset], falsified);
                (literals[0], literals[1]) = (other, replacement);
                clauses.watches[replacement.index()].push(Watch { clause, blocker: other });
                watches.swap_remove(at);
                next = at;
            }
            None if trail.truth(other) == Truth::Open => {
                trail.assign(problem, other, Antecedent::Clause(clause))
            }
            None => {
                outcome = Err(Antecedent::Clause(clause));
                break;
            }
        }
    }
    clauses.watches[falsified.index()] = watches;
    outcome
}
