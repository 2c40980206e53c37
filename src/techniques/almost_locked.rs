//! Almost locked sets.
//!
//! An *almost locked set*, or ALS, is n cells of a unit with n + 1 values between them, such as a single cell with
//! two. It lacks exactly one of its values, so if it cannot have one, it has all the others.
//!
//! A value is a *restricted common* of two sets if all its places in one see all its places in the other. At most
//! one of the two can then have it.
//!
//! *ALS-XZ*: two sets have a restricted common x, so one of them has all its other values. Any further value z that
//! they share is in one of them, and is struck from the cells that see all its places in both.
//!
//! If they have two restricted commons, they are *doubly linked*. Each set lacks one of the two, and has all its
//! other values. Every value is then struck from the cells that see all its places in its set, or for a restricted
//! common in both sets.
//!
//! *ALS-XY-Wing* and *ALS Chain*: three sets, or more, of which each has a restricted common with the next. No set
//! uses the same value for both its neighbours. If the first set lacks z, it has its restricted common, the next set
//! lacks that and has its own, and so on. So the first or the last set has z.

use std::sync::Arc;

use itertools::Itertools;

use super::Rating;
use super::Technique::{self, *};
use super::alternating::graph::{AlmostLocked, Graph, LinkKind};
use super::alternating::search::{self, Route};
use super::marks::Marks;
use super::pattern::{Deduction, Pattern};
use super::shapes::LinkedSets;
use crate::budget::{Budget, Stopped};

const THROUGH_SETS: Route = Route { strong: &[LinkKind::Cell, LinkKind::Set], keeps_values: true };

/// Every ALS-XZ, and the shortest wing or chain for each set of strikes, as far as `level` allows them.
pub(super) fn all(
    graph: &Graph<'_>,
    level: Rating,
    budget: Budget<'_>,
) -> Result<Vec<Deduction>, Stopped> {
    let mut found = pairs(graph, budget)?;
    if AlsXyWing.rating() <= level {
        found.extend(chains(graph, budget)?);
    }
    found.retain(|step| step.rating <= level);
    Ok(found)
}

fn pairs(graph: &Graph<'_>, budget: Budget<'_>) -> Result<Vec<Deduction>, Stopped> {
    let Graph { marks, nodes, sets, .. } = graph;
    let mut sets_with: Vec<Vec<usize>> = vec![Vec::new(); nodes.len()];
    for (index, set) in sets.iter().enumerate() {
        set.nodes.iter().for_each(|&node| sets_with[node].push(index));
    }
    let mut found: Vec<Deduction> = Vec::new();
    for (index, set) in sets.iter().enumerate() {
        budget.check()?;
        // Each later set that it has a restricted common with, and that value.
        let mut partners: Vec<(usize, u8)> = Vec::new();
        for node in set.nodes.iter().map(|&node| &nodes[node]) {
            let seen = node.weak.iter().filter(|&&other| nodes[other].value == node.value);
            let later = seen.flat_map(|&other| &sets_with[other]).filter(|&&other| other > index);
            partners.extend(later.map(|&other| (other, node.value)));
        }
        partners.sort_unstable();
        for linked in partners.chunk_by(|one, other| one.0 == other.0) {
            let (other, is_double) = (&sets[linked[0].0], linked.len() == 2);
            if (is_double || share_a_rival(set, other, linked[0].1, graph))
                && are_apart(set, other, marks)
            {
                let commons = linked.iter().take(2).map(|&(_, value)| value).collect();
                let pair =
                    LinkedSets { sets: vec![set.cells.clone(), other.cells.clone()], commons };
                found.extend(deduce(
                    if is_double { DoublyLinkedAlsXz } else { AlsXz },
                    pair,
                    marks,
                ));
            }
        }
    }
    Ok(found)
}

/// Whether some candidate sees all of both sets' places for a value other than `common`.
fn share_a_rival(one: &AlmostLocked, other: &AlmostLocked, common: u8, graph: &Graph<'_>) -> bool {
    let mut pairs = one
        .nodes
        .iter()
        .cartesian_product(&other.nodes)
        .map(|(&one, &other)| (&graph.nodes[one], &graph.nodes[other]));
    pairs.any(|(one, other)| {
        one.value == other.value
            && one.value != common
            && one.rivals.iter().any(|it| other.rivals.contains(it))
    })
}

/// Two sets in one unit would be a naked subset.
fn are_apart(one: &AlmostLocked, other: &AlmostLocked, marks: &Marks) -> bool {
    marks.layout.shared_units(one.cells.iter().chain(&*other.cells).copied()) == 0
        && !one.cells.iter().any(|cell| other.cells.contains(cell))
}

fn chains(graph: &Graph<'_>, budget: Budget<'_>) -> Result<Vec<Deduction>, Stopped> {
    let marks = graph.marks;
    let chains =
        search::shortest(graph, THROUGH_SETS, budget)?.into_iter().filter_map(|(_, chain)| {
            let sets = chain.links.iter().map(|link| Arc::from(link.within.cells())).collect_vec();
            let commons =
                chain.links[1..].iter().map(|link| link.values(marks.layout)[0]).collect();
            let technique = if sets.len() == 3 { AlsXyWing } else { AlsChain };
            // With single cells alone, it is an XY-Wing or an XY-Chain.
            let is_new = sets.len() > 2 && sets.iter().any(|set: &Arc<[usize]>| set.len() > 1);
            deduce(technique, Some(LinkedSets { sets, commons }).filter(|_| is_new)?, marks)
        });
    Ok(chains.collect())
}

fn deduce(technique: Technique, sets: LinkedSets, marks: &Marks) -> Option<Deduction> {
    Deduction::striking(technique, marks.ruled_out_by(&sets.certainties(marks)), || {
        Pattern::Sets(sets)
    })
}
