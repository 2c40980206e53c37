//! How much a step asks of its reader.

use crate::techniques::demands::Source;
use crate::techniques::layout::Group;
use crate::techniques::marks::Marks;
use crate::techniques::pattern::{Argument, Because, Deduction, Pattern};
use crate::techniques::shapes::{Inference, Within};

/// A word counts for as much as this many tenths of a rating.
const WORD: usize = 4;

/// A measure of the words that a step takes to tell, and of how highly it is rated.
pub(super) fn effort(step: &Deduction, marks: &Marks) -> usize {
    usize::from(step.rating.tenths()) + WORD * (15 + for_its_parts(&step.pattern, marks))
}

/// Roughly the words that a pattern takes beyond those of a single.
fn for_its_parts(pattern: &Pattern, marks: &Marks) -> usize {
    let open_groups = || {
        let is_open = |&group: &Group| marks.members(group).next().is_some();
        pattern.bases(marks.layout).into_iter().filter(is_open).count()
    };
    let for_a_link = |link: &Inference| match &link.within {
        Within::Set(cells) => 12 + 5 * cells.len(),
        _ => 4 + 2 * (link.ends[0].len() + link.ends[1].len()),
    };
    match pattern {
        Pattern::Single(_) => 0,
        Pattern::Confinement { .. } | Pattern::Intersection(_) => 6 + 3 * open_groups(),
        Pattern::Limit(demand) | Pattern::Claim(demand) => {
            match &marks.layout.demands.all()[*demand].source {
                Source::Rule(_) => 4 * open_groups(),
                Source::Area { taken, .. } => 8 + 2 * taken.len() + 4 * open_groups(),
            }
        }
        Pattern::Alternating(chain) => 10 + chain.links.iter().map(for_a_link).sum::<usize>(),
        Pattern::Sets(linked) => {
            10 + linked.sets.iter().map(|set| 14 + 5 * set.len()).sum::<usize>()
        }
        Pattern::Trial(trial) => {
            15 + trial
                .steps
                .iter()
                .map(|step| 10 + for_its_parts(&step.pattern, marks))
                .sum::<usize>()
        }
        Pattern::Chains(Argument { chains, .. }) => {
            let links = chains.iter().flatten().map(|link| match &link.because {
                Because::Rival(_) => 0,
                Because::Inner(inner) => 12 + for_its_parts(&inner.pattern, marks),
                Because::Assumed | Because::Last(_) => 12,
            });
            20 + links.sum::<usize>()
        }
        Pattern::Aligned { .. } | Pattern::Links { .. } => 20 + 12 * open_groups(),
        _ => 20 + 4 * open_groups(),
    }
}
