//! Cutting an exploration down to the steps that one placement needs.

use std::cmp::Reverse;

use itertools::Itertools;

use super::effort::effort;
use crate::techniques::Technique;
use crate::techniques::layout::Mark;
use crate::techniques::marks::Marks;
use crate::techniques::pattern::Deduction;
use crate::techniques::rule_steps::really_leans_on;

/// Of the placements that come up at once, only this many are compared: those of the least effort.
const MOST_COMPARED: usize = 24;

/// Steps that can all be taken from the same candidates.
pub(super) struct Round<'a> {
    pub before: Marks<'a>,
    pub steps: Vec<Deduction>,
}

/// A step that is to be told.
pub(super) struct Kept<'r, 'a> {
    pub step: &'r Deduction,
    /// The candidates among which it was found.
    pub found_in: &'r Marks<'a>,
    /// The candidates that earlier steps must strike for it to hold.
    pub needs: Vec<Mark>,
}

/// The steps to the placement in the last round that takes the least effort in all, in their order. A step
/// that strikes `besides` is among them, whether the placement needs it or not.
pub(super) fn to_the_easiest_placement<'r, 'a>(
    rounds: &'r [Round<'a>],
    besides: Option<Mark>,
) -> Vec<Kept<'r, 'a>> {
    let (last, earlier) = rounds.split_last().expect("the placements are a round");
    let placements =
        last.steps.iter().k_smallest_by_key(MOST_COMPARED, |step| effort(step, &last.before));
    let ways = placements.map(|placement| {
        let needs = really_leans_on(placement, &rounds[0].before, &last.before);
        needed_by(Kept { step: placement, found_in: &last.before, needs }, besides, earlier)
    });
    let in_all =
        |way: &Vec<Kept>| way.iter().map(|kept| effort(kept.step, kept.found_in)).sum::<usize>();
    ways.min_by_key(in_all).expect("a round has a step")
}

/// Goes back through the rounds. From each it keeps steps until they make all the strikes of that round that a
/// step which is already kept relies on.
fn needed_by<'r, 'a>(
    placement: Kept<'r, 'a>,
    besides: Option<Mark>,
    rounds: &'r [Round<'a>],
) -> Vec<Kept<'r, 'a>> {
    let mut needed: Vec<Mark> = placement.needs.iter().copied().chain(besides).collect();
    let mut kept: Vec<Kept> = vec![placement];
    for Round { before, steps } in rounds.iter().rev() {
        let mut due = needed.extract_if(.., |mark| before.has(*mark)).unique().collect_vec();
        while !due.is_empty() {
            let useful = |step: &Deduction| {
                step.strikes.iter().copied().filter(|it| due.contains(it)).collect_vec()
            };
            let yield_of = |step: &&Deduction| match useful(step).len() {
                0 => Reverse(0),
                strikes => Reverse(1 + 100_000 * strikes / effort(step, before)),
            };
            let step = steps.iter().min_by_key(yield_of).expect("a round has a step");
            let part = Deduction { strikes: useful(step), ..step.clone() };
            assert!(
                !part.strikes.is_empty(),
                "a candidate went in a round that does not strike it"
            );
            due.retain(|mark| !part.strikes.contains(mark));
            let needs = really_leans_on(&part, &rounds[0].before, before);
            needed.extend(&needs);
            kept.push(Kept { step, found_in: before, needs });
        }
    }
    kept.reverse();
    kept
}

/// For an exploration that reached no placement: up to this many steps of each round, from the least effort.
pub(super) fn to_at_most<'r, 'a>(most: usize, rounds: &'r [Round<'a>]) -> Vec<Kept<'r, 'a>> {
    let in_order = |Round { before, steps }: &'r Round<'a>| {
        let steps = steps.iter().sorted_by_key(|step| effort(step, before)).take(most);
        steps.map(move |step| Kept {
            step,
            found_in: before,
            needs: really_leans_on(step, &rounds[0].before, before),
        })
    };
    rounds.iter().flat_map(in_order).collect()
}

/// If the way has a chain and no named pattern, though one came up: a candidate that the easiest such pattern
/// strikes. A player should not be sent to a chain past a pattern that they could have seen.
pub(super) fn overlooked(rounds: &[Round<'_>], way: &[Kept<'_, '_>]) -> Option<Mark> {
    let chains = Technique::XCycle.rating();
    let is_named = |step: &Deduction| {
        (Technique::Skyscraper.rating()..chains).contains(&step.rating)
            && !step.technique.is_for_variants()
    };
    if way.iter().any(|kept| is_named(kept.step))
        || way.iter().all(|kept| kept.step.rating < chains)
    {
        return None;
    }
    let mut before_the_chains =
        rounds.iter().take_while(|round| round.steps.iter().all(|it| it.rating < chains));
    let easiest_in = |Round { before, steps }: &Round<'_>| {
        let named = steps.iter().filter(|step| is_named(step));
        named.min_by_key(|step| effort(step, before))?.strikes.first().copied()
    };
    before_the_chains.find_map(easiest_in)
}
