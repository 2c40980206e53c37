//! Every instance of every pattern in one position.
//!
//! The ladder stops at the first step that it finds, which is all that a rating needs. A hint chooses among
//! many steps, and a learner may ask to see them all.

use std::ops::ControlFlow;

use itertools::Itertools;

use super::Technique::{self, *};
use super::alternating::graph::Graph;
use super::confinement::Visitor;
use super::ladder::Allowed;
use super::marks::Marks;
use super::pattern::{Deduction, Pattern};
use super::rule_steps::Waiting;
use super::{
    aligned, almost_locked, alternating, bug, colouring, finned_fish, fish, locked, singles,
    strong_links, subsets, sue_de_coq, unique_loops, w_wing, wings,
};
use crate::budget::{Budget, Stopped};

/// The patterns fall into three tiers, which people learn in this order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tier {
    /// Locked candidates, small subsets and fish, and the steps from a variant's rules.
    Basic,
    /// The other patterns of a fixed shape.
    Named,
    /// Patterns of any length or size.
    Long,
}

/// A search for all the instances of one pattern, or of a few related ones.
struct Family {
    tier: Tier,
    /// The easiest technique that it finds.
    easiest: Technique,
    find: fn(&Marks) -> Vec<Deduction>,
}

const fn family(tier: Tier, easiest: Technique, find: fn(&Marks) -> Vec<Deduction>) -> Family {
    Family { tier, easiest, find }
}

const FAMILIES: &[Family] = &[
    family(Tier::Basic, Pointing, |marks| visited(|visit| locked::each(marks, visit))),
    family(Tier::Basic, Intersection, |it| visited(|visit| locked::each_intersection(it, visit))),
    family(Tier::Basic, NakedPair, |it| visited(|visit| subsets::each_of_both(2, it, visit))),
    family(Tier::Basic, XWing, |marks| visited(|visit| fish::each(2, marks, visit))),
    family(Tier::Basic, NakedTriple, |it| visited(|visit| subsets::each_of_both(3, it, visit))),
    family(Tier::Basic, Swordfish, |marks| visited(|visit| fish::each(3, marks, visit))),
    family(Tier::Named, Skyscraper, |marks| strong_links::all(2, marks)),
    family(Tier::Named, FinnedXWing, |marks| finned_fish::all(2, marks)),
    family(Tier::Named, XyWing, |marks| wings::with_pivot(2, marks).collect()),
    family(Tier::Named, XyzWing, |marks| wings::with_pivot(3, marks).collect()),
    family(Tier::Named, WWing, w_wing::all),
    family(Tier::Named, UniqueRectangle, unique_loops::all),
    family(Tier::Named, SimpleColouring, colouring::all),
    family(Tier::Named, FinnedSwordfish, |marks| finned_fish::all(3, marks)),
    family(Tier::Named, NakedQuad, |it| visited(|visit| subsets::each_of_both(4, it, visit))),
    family(Tier::Named, Jellyfish, |marks| visited(|visit| fish::each(4, marks, visit))),
    family(Tier::Named, ThreeStrongLinks, |marks| strong_links::all(3, marks)),
    family(Tier::Named, WxyzWing, |marks| wings::with_set(3, marks)),
    family(Tier::Named, Bug, |marks| Vec::from_iter(bug::find(marks))),
    family(Tier::Named, SueDeCoq, sue_de_coq::all),
    family(Tier::Named, FinnedJellyfish, |marks| finned_fish::all(4, marks)),
    family(Tier::Long, VwxyzWing, |marks| wings::with_set(4, marks)),
    family(Tier::Long, AlignedPairExclusion, |it| visited(|visit| aligned::each(2, it, visit))),
];

/// All the deductions that a search passes to its visitor.
fn visited(search: impl FnOnce(Visitor<'_>) -> ControlFlow<Deduction>) -> Vec<Deduction> {
    let mut found: Vec<Deduction> = Vec::new();
    let _ = search(&mut |deduction| {
        found.push(deduction);
        ControlFlow::Continue(())
    });
    found
}

/// The steps of one tier that are allowed, and rated no higher than the limit.
pub(super) fn steps_of(
    tier: Tier,
    marks: &Marks,
    allowed: Allowed,
    budget: Budget<'_>,
) -> Result<Vec<Deduction>, Stopped> {
    let (level, mut found) = (allowed.limit, Vec::new());
    if tier == Tier::Basic {
        let from_rules = Waiting::new(marks).take_up_to(level, level, budget);
        found = from_rules.or(Err(Stopped))?;
    }
    let is_wanted = |it: &&Family| {
        it.tier == tier && it.easiest.rating() <= level && !allowed.rules_out(it.easiest)
    };
    for family in FAMILIES.iter().filter(is_wanted) {
        budget.check()?;
        found.extend((family.find)(marks).into_iter().filter(|step| step.rating <= level));
    }
    if tier == Tier::Long && AlsXz.rating() <= level {
        let graph = Graph::new(marks);
        found.extend(almost_locked::all(&graph, level, budget)?);
        found.extend(alternating::all(&graph, level, budget)?);
    }
    // Cells that share a row and a block are found as a set in each.
    Ok(found.into_iter().unique().collect())
}

/// Every step that can be taken, short of the forcing chains, with the easiest first.
pub(crate) fn every_step(
    marks: &Marks,
    allowed: Allowed,
    budget: Budget<'_>,
) -> Result<Vec<Deduction>, Stopped> {
    let mut found = singles::in_every_group(marks);
    for tier in [Tier::Basic, Tier::Named, Tier::Long] {
        found.extend(steps_of(tier, marks, allowed, budget)?);
    }
    found.sort_by_cached_key(|step| (step.rating, step.pattern.bases(marks.layout).len()));
    Ok(found)
}

/// Finds a step's pattern again among other candidates, with all the strikes that it gives there. Chains are not
/// looked for.
pub(super) fn again(step: &Deduction, marks: &Marks) -> Option<Deduction> {
    if step.rating > VwxyzWing.rating() || matches!(step.pattern, Pattern::Sets(_)) {
        return None;
    }
    let likely = FAMILIES.iter().rev().filter(|family| family.easiest.rating() <= step.rating);
    likely.flat_map(|family| (family.find)(marks)).find(|found| found.pattern == step.pattern)
}
