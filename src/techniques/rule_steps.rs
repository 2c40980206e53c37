//! Steps from one demand of a rule, or of the rule of 45.
//!
//! A *limit* strikes the values that no way to meet the demand has, or fills its last empty cell. A *claim* finds a value that every
//! way has, and strikes it from the cells that see all its places. Both are rated by the demand's empty
//! cells, which a person must keep in mind at once.

use itertools::Itertools;
use smallvec::SmallVec;

use super::demands::{Options, Source, Ways};
use super::layout::{Group, Mark};
use super::marks::Marks;
use super::pattern::{Deduction, Pattern};
use super::{Rating, Technique};
use crate::budget::{Budget, Stopped};
use crate::grid::{BLANK, Candidate, ValueSet};

/// Each empty cell after the first adds this many tenths, up to the ninth.
const PER_CELL: usize = 2;
const COUNTED_CELLS: usize = 9;
/// The most empty cells in a step by the rule of 45.
const MOST_STICKING: usize = 6;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Use {
    Limit,
    Claim,
}

/// The easiest step that is rated above `low` and at most `high`; or all those rated at most `free`.
pub(super) fn find(
    marks: &Marks,
    [low, high]: [Rating; 2],
    free: Rating,
    budget: Budget<'_>,
) -> Result<Vec<Deduction>, Stopped> {
    let uses = (0..marks.layout.demands.all().len()).cartesian_product([Use::Limit, Use::Claim]);
    let rated = uses.filter_map(|(demand, how)| Some((grade(marks, demand, how)?.1, demand, how)));
    let mut found: Vec<Deduction> = Vec::new();
    for (rating, demand, how) in
        rated.filter(|&(rating, ..)| low < rating && rating <= high).sorted()
    {
        if rating > free && !found.is_empty() {
            break;
        }
        budget.check()?;
        found.extend(deduce(marks, demand, how, &ways(marks, demand)));
    }
    Ok(found)
}

/// The technique and the rating of a step from a demand, unless the demand is of no use.
pub(super) fn grade(marks: &Marks, demand: usize, how: Use) -> Option<(Technique, Rating)> {
    let demand = &marks.layout.demands.all()[demand];
    let empty = demand.cells.iter().filter(|&&cell| marks.grid.values()[cell] == BLANK).count();
    let (technique, cells) = match (&demand.source, how) {
        _ if empty == 0 => return None,
        (Source::Rule(_), Use::Limit) => (Technique::RuleLimit, empty),
        (Source::Rule(_), Use::Claim) => (Technique::RuleClaiming, empty.saturating_sub(1).max(1)),
        (Source::Area { .. }, _) if empty > MOST_STICKING => return None,
        (Source::Area { units, .. }, _) => {
            let technique =
                if units.len() == 1 { Technique::RuleOf45 } else { Technique::WideRuleOf45 };
            (technique, empty + usize::from(how == Use::Claim))
        }
    };
    Some((
        technique,
        Rating(technique.rating().0 + (PER_CELL * (cells.min(COUNTED_CELLS) - 1)) as u8),
    ))
}

pub(super) fn options(marks: &Marks, demand: usize) -> Options {
    marks.layout.demands.all()[demand].cells.iter().map(|&cell| marks.options(cell)).collect()
}

pub(super) fn ways(marks: &Marks, demand: usize) -> Ways {
    marks.layout.demands.ways(demand, options(marks, demand))
}

pub(super) fn deduce(marks: &Marks, demand: usize, how: Use, ways: &Ways) -> Option<Deduction> {
    let cells = &marks.layout.demands.all()[demand].cells;
    let (technique, rating) = grade(marks, demand, how)?;
    let empty =
        cells.iter().zip(&ways.used).filter(|&(&cell, _)| marks.grid.values()[cell] == BLANK);
    let last = empty
        .exactly_one()
        .ok()
        .and_then(|(&cell, used)| Some(marks.layout.mark(cell, used.single()?)));
    let found = match how {
        Use::Limit if last.is_some() => {
            last.map(|mark| Deduction::placing(technique, mark, Pattern::Limit(demand)))
        }
        Use::Limit => {
            let unused =
                |(&cell, &used): (&usize, &ValueSet)| marks.among(cell, marks.values(cell) - used);
            Deduction::striking(technique, cells.iter().zip(&ways.used).flat_map(unused), || {
                Pattern::Limit(demand)
            })
        }
        Use::Claim => ways.needed.iter().find_map(|value| {
            let places = places(cells, ways, value);
            Deduction::striking(technique, marks.seen_by_all(&places, value), || Pattern::Claim {
                demand,
                value,
            })
        }),
    };
    found.map(|found| Deduction { rating, ..found })
}

/// The cells that have a value in some way.
pub(super) fn places(cells: &[usize], ways: &Ways, value: u8) -> SmallVec<[usize; 10]> {
    cells
        .iter()
        .zip(&ways.used)
        .filter(|(_, used)| used.contains(value))
        .map(|(&cell, _)| cell)
        .collect()
}

/// The marks that have gone between `earlier` and `now`, and had to for a deduction to hold. For a rule's
/// step this is worked out mark by mark, and so costs more than [`Deduction::leans_on`].
pub(crate) fn really_leans_on(found: &Deduction, earlier: &Marks, now: &Marks) -> Vec<Mark> {
    let layout = now.layout;
    let strikes = || found.strikes.iter().map(|&mark| layout.candidate(mark));
    match found.pattern {
        Pattern::Limit(demand) => {
            let cells = &layout.demands.all()[demand].cells;
            let is_used =
                |ways: &Ways, Candidate { cell, value }| places(cells, ways, value).contains(&cell);
            let others = found.place.into_iter().flat_map(|placed| {
                earlier
                    .members(Group::of_cell(layout.candidate(placed).cell))
                    .filter(move |&it| it != placed)
            });
            let unused = strikes().chain(others.map(|mark| layout.candidate(mark))).collect_vec();
            needed_for(demand, earlier, now, |ways| !unused.iter().any(|&it| is_used(ways, it)))
        }
        Pattern::Claim { demand, value } => needed_for(demand, earlier, now, |ways| {
            let places = places(&layout.demands.all()[demand].cells, ways, value);
            ways.needed.contains(value)
                && strikes().all(|it| places.iter().all(|&place| layout.sees(it.cell, place)))
        }),
        _ => found.leans_on(earlier, now),
    }
}

/// Gives each cell of a demand its earlier options back, as far as something still `holds` of the ways.
/// Returns the marks that had to stay away.
pub(super) fn needed_for(
    demand: usize,
    earlier: &Marks,
    now: &Marks,
    holds: impl Fn(&Ways) -> bool,
) -> Vec<Mark> {
    let (layout, mut loosened) = (now.layout, options(now, demand));
    let cells = &layout.demands.all()[demand].cells;
    let mut can_have = |cell: usize, values: ValueSet| {
        let mut trial = loosened.clone();
        cells.iter().positions(|&it| it == cell).for_each(|nth| trial[nth] |= values);
        let can = holds(&layout.demands.ways(demand, trial.clone()));
        if can {
            loosened = trial;
        }
        can
    };
    let gone = |cell: usize| earlier.options(cell) - now.options(cell);
    let tight = cells
        .iter()
        .copied()
        .unique()
        .filter(|&cell| !gone(cell).is_empty() && !can_have(cell, gone(cell)));
    let mut needed: Vec<Mark> = Vec::new();
    for cell in tight.collect_vec() {
        let values = gone(cell).iter().filter(|&value| !can_have(cell, ValueSet::only(value)));
        needed.extend(values.map(|value| layout.mark(cell, value)));
    }
    needed
}

/// A limit with all the strikes that it has in these marks, or `None` for any other deduction.
pub(crate) fn whole_limit(found: &Deduction, marks: &Marks) -> Option<Deduction> {
    let Pattern::Limit(demand) = found.pattern else { return None };
    deduce(marks, demand, Use::Limit, &ways(marks, demand))
}
