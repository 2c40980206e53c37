//! Looking for a model that is no solution.
//!
//! Each constraint has two halves, and all must follow from the formula. Those that it states
//! follow by propagation. Those that a minimal encoding leaves out follow by counting, which would
//! cost a SAT solver a pigeonhole proof. varisat is asked about the rest.

use itertools::Itertools;
use satoku_encodings::{Cnf, Literal};

use super::propagation::Propagator;
use super::rules::Rules;
use crate::budget::{Budget, Stopped};
use crate::grid::Grid;
use crate::oracle::Sat;

/// What is known to follow, of one constraint.
#[derive(Clone, Copy, PartialEq)]
struct Halves {
    at_least_one: bool,
    at_most_one: bool,
}

const BOTH: Halves = Halves { at_least_one: true, at_most_one: true };

/// A grid that the formula wrongly allows, and the rule that it breaks.
pub(super) fn broken_rule(
    cnf: &Cnf,
    rules: &Rules,
    propagator: &mut Propagator,
    budget: Budget<'_>,
) -> Result<Option<(Grid, String)>, Stopped> {
    let stated =
        |members: &Vec<Literal>| budget.check().map(|()| propagated_halves(members, propagator));
    let stated: Vec<Halves> = rules.constraints.iter().map(stated).try_collect()?;
    let known = with_counting(stated.clone(), rules);

    let mut sat = Sat::within(budget);
    let mut last_variable = cnf.variables() as Literal;
    let mut fresh = || {
        last_variable += 1;
        last_variable
    };
    // Each literal here can be true only in a model that breaks a rule.
    let mut breaches: Vec<Literal> =
        rules.givens().filter(|&given| !propagator.holds(given)).map(|given| -given).collect();
    for (members, (stated, known)) in rules.constraints.iter().zip(stated.iter().zip(&known)) {
        if known.at_least_one {
            sat.add(members);
        } else {
            let has_none = fresh();
            members.iter().for_each(|member| sat.add(&[-has_none, -member]));
            breaches.push(has_none);
        }
        if !known.at_most_one {
            // `has_two` must imply that at least two members are true. That is so exactly when,
            // whichever member is left out, one of the others is still true.
            let has_two = fresh();
            for left_out in members {
                let others = members.iter().copied().filter(|member| member != left_out);
                sat.add(&others.chain([-has_two]).collect::<Vec<Literal>>());
            }
            breaches.push(has_two);
        } else if !stated.at_most_one {
            members.iter().tuple_combinations().for_each(|(one, other)| sat.add(&[-one, -other]));
        }
    }
    if breaches.is_empty() {
        return Ok(None);
    }
    sat.add(&breaches);
    cnf.clauses().for_each(|clause| sat.add(clause));
    if !sat.allows([])? {
        return Ok(None);
    }
    let is_true = sat.model();
    let rule = rules.broken_by(&is_true).expect("a breach breaks a rule");
    Ok(Some((rules.grid_of(&is_true), rule)))
}

fn propagated_halves(members: &[Literal], propagator: &mut Propagator) -> Halves {
    let at_least_one = propagator.refutes(members.iter().map(|member| -member));
    let at_most_one = members.iter().enumerate().all(|(nth, &member)| {
        let excludes_the_rest = |propagator: &mut Propagator| {
            members[nth + 1..].iter().all(|&other| propagator.refutes([other]))
        };
        propagator.assuming([member], excludes_the_rest).unwrap_or(true)
    });
    Halves { at_least_one, at_most_one }
}

/// If k constraints need a placement each, and k others have room for one each of the same
/// placements, then all have exactly one.
fn with_counting(mut known: Vec<Halves>, rules: &Rules) -> Vec<Halves> {
    let pairs = rules.double_partitions();
    loop {
        let before = known.clone();
        for (needy, roomy) in pairs.iter().flat_map(|[one, other]| [(one, other), (other, one)]) {
            if needy.iter().all(|&constraint| known[constraint].at_least_one)
                && roomy.iter().all(|&constraint| known[constraint].at_most_one)
            {
                needy.iter().chain(roomy).for_each(|&constraint| known[constraint] = BOTH);
            }
        }
        if known == before {
            return known;
        }
    }
}
