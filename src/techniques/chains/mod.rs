//! Chains: assume that a candidate is placed, or struck, and follow what that forces.
//!
//! A placement strikes its rivals, and a group with one member left places it. In a *static* chain
//! only groups of two do that, and each link needs just the one before it. In a *dynamic* chain the
//! strikes add up, so any group can come down to one member. A *nested* chain may use other
//! techniques on the way. A chain is rated by its kind and by its *length*, the statements in it.

mod closure;
mod contest;
mod forcing;
mod linear;
mod nested;
mod trace;

use super::layout::Group;
use super::marks::Marks;
use super::pattern::Deduction;
use super::{Rating, Technique};
use crate::budget::{Budget, Stopped};
use contest::Contest;

/// Each level of nesting adds this many tenths.
const PER_LEVEL: u8 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Power {
    /// One static chain or cycle.
    Static,
    /// Dynamic chains on one value.
    Nishio,
    /// A static chain from each member of a group.
    Multiple,
    /// Dynamic chains, with this level of nesting.
    Dynamic(u8),
}

impl Power {
    /// The easiest technique of this power.
    pub fn technique(self) -> Technique {
        match self {
            Self::Static => Technique::XCycle,
            Self::Nishio => Technique::Nishio,
            Self::Multiple => Technique::CellForcingChains,
            Self::Dynamic(0) => Technique::DynamicChains,
            Self::Dynamic(_) => Technique::NestedChains,
        }
    }

    pub fn rating(self) -> Rating {
        match self {
            Self::Dynamic(level) => Rating(Technique::DynamicChains.rating().0 + PER_LEVEL * level),
            _ => self.technique().rating(),
        }
    }
}

/// All deductions rated at most `free`, or if there are none, the best.
pub(super) fn find(
    marks: &Marks,
    power: Power,
    free: Rating,
    budget: Budget<'_>,
) -> Result<Vec<Deduction>, Stopped> {
    budget.check()?;
    let mut contest = Contest::new(free);
    match power {
        Power::Static => linear::enter(&mut contest, marks, budget)?,
        _ => forcing::enter(&mut contest, marks, power, budget)?,
    }
    Ok(contest.winners())
}

/// The name for static chains from each member of a group.
fn forcing_technique(group: Group, marks: &Marks) -> Technique {
    match marks.layout.cells().contains(&group.index()) {
        true => Technique::CellForcingChains,
        false => Technique::UnitForcingChains,
    }
}

/// A quick measure of how hard chains must work, for a search for very hard puzzles. All that dynamic
/// chains refute is struck at once, again and again. Each such pass counts for more the more candidates
/// are left, and the fewer it strikes. It is `None` if one strikes nothing, so that nested chains may be
/// needed.
pub(crate) fn hardness(mut marks: Marks<'_>) -> Option<usize> {
    let mut hardness: usize = 0;
    while !marks.is_full() {
        let singles = super::singles::all(&marks);
        singles.iter().for_each(|single| single.apply(&mut marks));
        if singles.is_empty() {
            let (refuted, left) =
                (closure::refuted(&marks, closure::Reach::Dynamic).marks, marks.all().count());
            hardness += (1000 * left * left).checked_div(refuted.len())?;
            refuted.into_iter().for_each(|mark| marks.strike(mark));
        }
    }
    Some(hardness)
}
