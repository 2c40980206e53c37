//! Taking the chosen steps one after another, each with all the strikes that its pattern gives by then.

use super::prune::Kept;
use crate::techniques::layout::{Group, Mark};
use crate::techniques::marks::Marks;
use crate::techniques::pattern::{Deduction, Pattern};
use crate::techniques::{Technique, catalogue, rule_steps};

/// A step, with the candidates before it.
pub(crate) type Told<'a> = (Deduction, Marks<'a>);

/// Takes the steps on `now` up to the first placement, and returns those that still hold and still do something
/// when their turn comes.
pub(super) fn in_order<'a>(kept: &[Kept<'_, 'a>], now: &mut Marks<'a>) -> Vec<Told<'a>> {
    let mut told: Vec<Told> = Vec::new();
    for kept in kept {
        let Some(step) = in_its_turn(kept, now) else { continue };
        let (before, is_last) = (now.clone(), step.place.is_some());
        step.apply(now);
        told.push((step, before));
        if is_last {
            break;
        }
    }
    told
}

fn in_its_turn(Kept { step, found_in, needs }: &Kept<'_, '_>, now: &Marks) -> Option<Deduction> {
    // The words of most patterns name their candidates, so a pattern must still have them all.
    let is_whole = |base: Group| found_in.members(base).all(|mark| now.has(mark));
    match step.pattern {
        _ if needs.iter().any(|&mark| now.has(mark)) => None,
        Pattern::Limit(_) | Pattern::Claim(_) => rule_steps::again(step, now),
        Pattern::Single(_) => Some((*step).clone()),
        _ => catalogue::again(step, now).or_else(|| {
            let holds = step.pattern.bases(now.layout).into_iter().all(is_whole);
            let step = widened((*step).clone(), now);
            Some(step).filter(|step| holds && (step.place.is_some() || !step.strikes.is_empty()))
        }),
    }
}

/// A chain with all the strikes that it gives among these candidates, and no others.
pub(super) fn widened(step: Deduction, marks: &Marks) -> Deduction {
    let certainties: Vec<Vec<Mark>> = match &step.pattern {
        Pattern::Alternating(chain) => chain.certainties(marks),
        Pattern::Sets(linked) => linked.certainties(marks),
        Pattern::Chains(argument) => Vec::from_iter(argument.certainty()),
        _ => Vec::new(),
    };
    let strikes = match certainties.is_empty() {
        true => step.strikes.iter().copied().filter(|&mark| marks.has(mark)).collect(),
        false => marks.ruled_out_by(&certainties),
    };
    Deduction { strikes, ..step }
}

/// If a rule's limit has just left a cell one value, that step places the value itself, and the naked single goes.
pub(super) fn with_the_single_folded_in(mut told: Vec<Told<'_>>) -> Vec<Told<'_>> {
    if let [.., (limit, before), (single, _)] = &mut told[..]
        && let (Pattern::Limit(_), Pattern::Single(_), Some(placed)) =
            (&limit.pattern, &single.pattern, single.place)
        && limit.rating >= Technique::NakedSingle.rating()
    {
        let (layout, cell) = (before.layout, Group::of_cell(before.layout.candidate(placed).cell));
        if before.members(cell).all(|mark| mark == placed || limit.strikes.contains(&mark)) {
            limit.place = Some(placed);
            limit.strikes.retain(|&mark| !layout.are_rivals(mark, placed));
            told.pop();
        }
    }
    told
}
