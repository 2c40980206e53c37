//! Looking for a solution that no model spells out, among more solutions than can be tried.
//!
//! Clauses that share no helper variable can be satisfied apart. So each group of clauses is tried
//! on every pattern that a solution could give to the few placements that it mentions.

use itertools::Itertools;
use satoku_encodings::{Cnf, Formula, Literal, Options};

use super::propagation::Propagator;
use super::rules::Rules;
use crate::budget::{Budget, Stopped};
use crate::grid::Grid;
use crate::oracle::Sat;

/// An at-most-one has N + 1 patterns, and a relation between two cells about N * N.
const MAX_PATTERNS: usize = 2048;

pub(super) enum Search {
    NoneIsForbidden,
    /// This solution is forbidden, as the caller will confirm.
    Suspect(Grid),
    TooEntangled,
}

type Clause = Vec<Literal>;

pub(super) fn search(
    cnf: &Cnf,
    rules: &Rules,
    propagator: &Propagator,
    budget: Budget<'_>,
) -> Result<Search, Stopped> {
    let mut solutions = Solutions::of(cnf, rules, budget);
    let forced = propagator.forced().iter().filter(|&&literal| !rules.is_helper(literal));
    let simplified = cnf
        .clauses()
        .filter(|clause| !clause.iter().any(|&literal| propagator.holds(literal)))
        .map(|clause| {
            clause.iter().copied().filter(|&literal| !propagator.holds(-literal)).collect()
        });
    let (with_helpers, plain): (Vec<Clause>, Vec<Clause>) = forced
        .map(|&literal| vec![literal])
        .chain(simplified)
        .partition(|clause| clause.iter().any(|&literal| rules.is_helper(literal)));

    for clause in plain {
        if let Some(grid) =
            solutions.with(&clause.iter().map(|literal| -literal).collect::<Clause>())?
        {
            return Ok(Search::Suspect(grid));
        }
    }
    let mut outcome = Search::NoneIsForbidden;
    for group in groups(with_helpers, rules, cnf.variables()) {
        let Some(patterns) = patterns(&group, rules) else {
            outcome = Search::TooEntangled;
            continue;
        };
        let mut group = Group::new(&group, budget);
        for pattern in patterns {
            if !group.allows(&pattern)?
                && let Some(grid) = solutions.with(&pattern)?
            {
                return Ok(Search::Suspect(grid));
            }
        }
    }
    Ok(outcome)
}

/// Finds solutions of the puzzle in which certain literals hold.
struct Solutions<'a> {
    rules: &'a Rules,
    propagator: Propagator,
    sat: Sat<'a>,
}

impl<'a> Solutions<'a> {
    fn of(cnf: &Cnf, rules: &'a Rules, budget: Budget<'a>) -> Self {
        let formula = Formula::new(cnf.puzzle().clone(), Options::default());
        let mut clauses: Vec<Clause> = Vec::new();
        formula
            .expect("the default suits every puzzle")
            .for_each_clause(|clause| clauses.push(clause.into()));
        let mut sat = Sat::assuming(budget);
        clauses.iter().for_each(|clause| sat.add(clause));
        let variables = *rules.variables().end() as usize;
        Self {
            rules,
            propagator: Propagator::new(variables, clauses.iter().map(Vec::as_slice)),
            sat,
        }
    }

    fn with(&mut self, literals: &[Literal]) -> Result<Option<Grid>, Stopped> {
        let has_rivals = matches!(*literals, [one, other] if one.min(other) > 0 && self.rules.are_rivals(one, other));
        if has_rivals || self.propagator.refutes(literals.iter().copied()) {
            return Ok(None);
        }
        Ok(self.sat.allows(literals.iter().copied())?.then(|| self.rules.grid_of(self.sat.model())))
    }
}

/// The clauses, put together wherever they share a helper.
fn groups(
    clauses: Vec<Clause>,
    rules: &Rules,
    variables: usize,
) -> impl Iterator<Item = Vec<Clause>> {
    let helpers = |clause: &Clause| -> Vec<usize> {
        let helpers = clause.iter().filter(|&&literal| rules.is_helper(literal));
        helpers.map(|literal| literal.unsigned_abs() as usize).collect()
    };
    let mut parents: Vec<usize> = (0..=variables).collect();
    for (one, other) in
        clauses.iter().flat_map(|clause| helpers(clause).into_iter().tuple_windows())
    {
        let root = root_of(one, &mut parents);
        parents[root] = root_of(other, &mut parents);
    }
    let by_root =
        clauses.into_iter().map(|clause| (root_of(helpers(&clause)[0], &mut parents), clause));
    by_root.into_group_map().into_iter().sorted_by_key(|&(root, _)| root).map(|(_, group)| group)
}

fn root_of(mut member: usize, parents: &mut [usize]) -> usize {
    while parents[member] != member {
        parents[member] = parents[parents[member]];
        member = parents[member];
    }
    member
}

/// Each way to choose among a group's placements with no two rivals, unless there are too many.
fn patterns(group: &[Clause], rules: &Rules) -> Option<impl Iterator<Item = Clause> + use<>> {
    let mentioned = group.iter().flatten().filter(|&&literal| !rules.is_helper(literal));
    let placements: Vec<Literal> =
        mentioned.map(|literal| literal.abs()).sorted().dedup().collect();
    let mut choices: Vec<Vec<Literal>> = vec![Vec::new()];
    for &next in &placements {
        let fitting =
            choices.iter().filter(|chosen| chosen.iter().all(|&one| !rules.are_rivals(one, next)));
        choices.extend(
            fitting.map(|chosen| [&chosen[..], &[next]].concat()).collect::<Vec<Vec<Literal>>>(),
        );
        if choices.len() > MAX_PATTERNS {
            return None;
        }
    }
    Some(choices.into_iter().map(move |chosen| {
        placements.iter().map(|&one| if chosen.contains(&one) { one } else { -one }).collect()
    }))
}

/// A group's clauses in a solver of their own, with its variables numbered from 1.
struct Group<'a> {
    variables: Vec<Literal>,
    sat: Sat<'a>,
}

impl<'a> Group<'a> {
    fn new(clauses: &[Clause], budget: Budget<'a>) -> Self {
        let variables =
            clauses.iter().flatten().map(|literal| literal.abs()).sorted().dedup().collect();
        let mut group = Self { variables, sat: Sat::assuming(budget) };
        clauses.iter().for_each(|clause| group.sat.add(&group.renumbered(clause)));
        group
    }

    fn allows(&mut self, pattern: &[Literal]) -> Result<bool, Stopped> {
        self.sat.allows(self.renumbered(pattern))
    }

    fn renumbered(&self, literals: &[Literal]) -> Clause {
        let number = |literal: Literal| {
            self.variables.partition_point(|&variable| variable <= literal.abs())
        };
        literals.iter().map(|&literal| number(literal) as Literal * literal.signum()).collect()
    }
}
