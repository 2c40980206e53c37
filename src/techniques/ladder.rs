//! The order in which the techniques are tried.

use std::ops::ControlFlow::Break;

use itertools::Itertools;

use super::Technique::{self, *};
use super::chains::{self, Power};
use super::marks::Marks;
use super::pattern::Deduction;
use super::trials::{self, Depth};
use super::{
    Rating, Scale, aligned, bug, fish, locked, rule_steps, singles, strong_links, subsets,
    unique_loops, wings,
};
use crate::budget::Budget;
use crate::grid::BLANK;

/// Which techniques may be used.
#[derive(Clone, Copy)]
pub(crate) struct Allowed {
    pub scale: Scale,
    /// Kinds of chain whose lowest rating is above this are not tried.
    pub limit: Rating,
    /// Whether a step may rest on there being only one solution.
    pub has_uniqueness: bool,
}

impl Allowed {
    pub const ALL: Self =
        Self { scale: Scale::Current, limit: Rating::BEYOND, has_uniqueness: true };

    pub fn up_to(self, limit: Rating) -> Self {
        Self { limit: self.limit.min(limit), ..self }
    }

    pub(super) fn rules_out(self, technique: Technique) -> bool {
        !self.has_uniqueness && matches!(technique, UniqueRectangle | UniqueLoop | Bug)
    }
}

enum Rung {
    Pattern(fn(&Marks) -> Option<Deduction>),
    /// A pattern that the classic scale lacks.
    Newer(fn(&Marks) -> Option<Deduction>),
    /// A pattern that is skipped once the puzzle's rating has reached this technique's, because that
    /// technique then makes the same progress at no cost.
    Until(Technique, fn(&Marks) -> Option<Deduction>),
    /// Chains of the classic kind. Where rules make demands, trials take the place of all but static ones.
    Chains(Power),
    Trials(Depth),
}

/// Each rung comes with the easiest technique that it finds. The steps from a variant's rules have no
/// rung: each is tried before the first rung whose technique is rated as high.
///
/// The first rung that finds a step wins, even if a later one would find a step with a lower rating.
/// For example, a long static chain is taken before a short Nishio.
const LADDER: &[(Technique, Rung)] = &[
    (FullHouse, Rung::Until(NakedSingle, singles::full_house)),
    (HiddenSingle, Rung::Until(NakedSingle, singles::hidden)),
    (DirectPointing, Rung::Until(Claiming, locked::direct)),
    (DirectHiddenPair, Rung::Until(HiddenPair, |marks| subsets::direct_hidden(2, marks))),
    (NakedSingle, Rung::Until(NakedSingle, singles::naked)),
    (DirectHiddenTriple, Rung::Until(HiddenTriple, |marks| subsets::direct_hidden(3, marks))),
    (Pointing, Rung::Pattern(|marks| locked::each(marks, &mut Break).break_value())),
    (Intersection, Rung::Pattern(|it| locked::each_intersection(it, &mut Break).break_value())),
    (NakedPair, Rung::Pattern(|marks| subsets::each_naked(2, marks, &mut Break).break_value())),
    (XWing, Rung::Pattern(|marks| fish::each(2, marks, &mut Break).break_value())),
    (HiddenPair, Rung::Pattern(|marks| subsets::each_hidden(2, marks, &mut Break).break_value())),
    (NakedTriple, Rung::Pattern(|marks| subsets::each_naked(3, marks, &mut Break).break_value())),
    (Swordfish, Rung::Pattern(|marks| fish::each(3, marks, &mut Break).break_value())),
    (HiddenTriple, Rung::Pattern(|marks| subsets::each_hidden(3, marks, &mut Break).break_value())),
    (Skyscraper, Rung::Newer(|marks| strong_links::find(2, marks))),
    (XyWing, Rung::Pattern(|marks| wings::with_pivot(2, marks).next())),
    (XyzWing, Rung::Pattern(|marks| wings::with_pivot(3, marks).next())),
    (UniqueRectangle, Rung::Pattern(unique_loops::find)),
    (NakedQuad, Rung::Pattern(|marks| subsets::each_naked(4, marks, &mut Break).break_value())),
    (Jellyfish, Rung::Pattern(|marks| fish::each(4, marks, &mut Break).break_value())),
    (HiddenQuad, Rung::Pattern(|marks| subsets::each_hidden(4, marks, &mut Break).break_value())),
    (ThreeStrongLinks, Rung::Newer(|marks| strong_links::find(3, marks))),
    (WxyzWing, Rung::Newer(|marks| wings::best_with_set(3, marks))),
    (Bug, Rung::Pattern(bug::find)),
    (VwxyzWing, Rung::Newer(|marks| wings::best_with_set(4, marks))),
    (AlignedPairExclusion, Rung::Pattern(|it| aligned::each(2, it, &mut Break).break_value())),
    (RuleChain, Rung::Trials(Depth::Rounds(3))),
    (XCycle, Rung::Chains(Power::Static)),
    (RuleChain, Rung::Trials(Depth::Rounds(usize::MAX))),
    (NestedRuleChain, Rung::Trials(Depth::Nested)),
    (AlignedTripleExclusion, Rung::Pattern(|it| aligned::each(3, it, &mut Break).break_value())),
    (Nishio, Rung::Chains(Power::Nishio)),
    (CellForcingChains, Rung::Chains(Power::Multiple)),
    (DynamicChains, Rung::Chains(Power::Dynamic(0))),
    (NestedChains, Rung::Chains(Power::Dynamic(1))),
    (NestedChains, Rung::Chains(Power::Dynamic(2))),
    (NestedChains, Rung::Chains(Power::Dynamic(3))),
    (NestedChains, Rung::Chains(Power::Dynamic(4))),
    (NestedChains, Rung::Chains(Power::Dynamic(5))),
];

/// The budget ran out while looking for a step, which is known to be at least this hard.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Unfinished(pub Technique, pub Rating);

/// The best deduction of the first technique that has any; none if the grid is beyond them all.
///
/// Singles and chains that are rated at most `free` are given all at once instead. They cannot
/// raise a rating that is already as high, and need not be searched for one by one.
pub(crate) fn easiest(
    marks: &Marks,
    allowed @ Allowed { scale, limit, .. }: Allowed,
    free: Rating,
    budget: Budget<'_>,
) -> Result<Vec<Deduction>, Unfinished> {
    if free >= NakedSingle.rating()
        && let singles = singles::all(marks)
        && !singles.is_empty()
    {
        return Ok(singles);
    }
    let has_demands = marks.layout.has_demands();
    let mut waiting = rule_steps::Waiting::new(marks);
    for (technique, rung) in LADDER {
        // No step from a rule is easier than the direct patterns, and most steps are found before it.
        if has_demands && technique.rating() >= RuleLimit.rating() {
            let found = waiting.take_up_to(technique.rating().max(free), free, budget);
            let found = found.map_err(|rating| Unfinished(RuleLimit, rating))?;
            if !found.is_empty() {
                return Ok(found);
            }
        }
        let found: Vec<Deduction> = match *rung {
            _ if allowed.rules_out(*technique) => continue,
            Rung::Newer(_) if scale == Scale::Classic => continue,
            Rung::Until(technique, _) if free >= technique.rating() => continue,
            Rung::Pattern(find) | Rung::Newer(find) | Rung::Until(_, find) => {
                find(marks).into_iter().collect()
            }
            Rung::Trials(_) if !has_demands => continue,
            Rung::Trials(_) if technique.rating() > limit => break,
            Rung::Trials(depth) => trials::find(marks, depth, free, budget)
                .or(Err(Unfinished(*technique, technique.rating())))?,
            Rung::Chains(power)
                if power.rating() > limit || has_demands && power != Power::Static =>
            {
                break;
            }
            Rung::Chains(power) => chains::find(marks, power, free, budget)
                .or(Err(Unfinished(power.technique(), power.rating())))?,
        };
        if !found.is_empty() {
            return Ok(found);
        }
    }
    Ok(Vec::new())
}

/// Takes steps that are rated at most `allowed.limit` until `cells` are filled, and says whether they got that far.
/// That is quicker to tell than a rating.
pub(crate) fn fill_cells(
    marks: &mut Marks<'_>,
    cells: &[usize],
    allowed: Allowed,
    budget: Budget<'_>,
) -> bool {
    while cells.iter().any(|&cell| marks.grid.values()[cell] == BLANK) {
        // Steps from rules with many empty cells take long to find, so those are not looked for all at once. Chains
        // are, as one search finds many.
        let without_chains = (allowed.up_to(Rating(XCycle.rating().0 - 1)), RuleClaiming.rating());
        let stages = [without_chains, (allowed, allowed.limit)].into_iter();
        let steps = stages.dedup_by(|one, other| one.0.limit == other.0.limit).find_map(
            |(allowed, free)| {
                let mut steps = easiest(marks, allowed, free.min(allowed.limit), budget).ok()?;
                steps.retain(|step| step.rating <= allowed.limit);
                (!steps.is_empty()).then_some(steps)
            },
        );
        let Some(steps) = steps else { return false };
        steps.iter().for_each(|step| step.apply(marks));
    }
    true
}

/// What each classic technique finds by itself, with chains up to a rating.
#[cfg(test)]
pub(super) fn by_every_rung(marks: &Marks, limit: Rating) -> Vec<Deduction> {
    let find = |(_, rung): &(Technique, Rung)| match *rung {
        Rung::Pattern(find) | Rung::Newer(find) | Rung::Until(_, find) => find(marks),
        Rung::Trials(_) => None,
        Rung::Chains(power) if power.rating() > limit => None,
        Rung::Chains(power) => chains::find(marks, power, Rating(0), Budget::default()).ok()?.pop(),
    };
    LADDER.iter().filter_map(find).collect()
}
