//! Steps that follow from a single demand, which comes from a variant's rule or from the rule of 45.
//!
//! There are two kinds. Take a cage of two cells that add up to 4, which must hold 1 and 3:
//!
//! - A *limit* eliminates the candidates that appear in no way of meeting the demand: here, all but
//!   1 and 3 in the two cells. If only one cell is empty and one value fits, it places that value.
//! - A *claim* finds the values that every way uses, and eliminates each from the cells that see all its
//!   possible places: here, 1 and 3 go from each cell that sees both cells of the cage.
//!
//! Both are rated by the number of the demand's empty cells, which a person must keep in mind at once.

use itertools::Itertools;
use smallvec::SmallVec;

use super::demands::{Options, Source, Ways};
use super::layout::{Group, Mark};
use super::marks::Marks;
use super::pattern::{Deduction, Pattern};
use super::{Rating, Technique};
use crate::budget::Budget;
use crate::grid::{BLANK, Candidate, ValueSet};

/// Each empty cell after the first adds this many tenths to the rating, up to `COUNTED_CELLS`.
const PER_CELL: usize = 2;
const COUNTED_CELLS: usize = 9;
/// The most empty cells in a step by the rule of 45.
const MOST_STICKING: usize = 6;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Use {
    Limit,
    Claim,
}

/// The uses of a puzzle's demands that have not been tried yet in one position.
pub(super) struct Waiting<'a> {
    marks: &'a Marks<'a>,
    /// The easiest comes last. They are rated when the first is asked for.
    uses: Option<Vec<(Rating, usize, Use)>>,
}

impl<'a> Waiting<'a> {
    pub fn new(marks: &'a Marks<'a>) -> Self {
        Self { marks, uses: None }
    }

    /// Tries the uses that are rated at most `high`. Returns all their steps that are rated at most
    /// `free`, or if there are none, the easiest one alone. If the budget runs out, the error is the
    /// rating that the search had reached.
    pub fn take_up_to(
        &mut self,
        high: Rating,
        free: Rating,
        budget: Budget<'_>,
    ) -> Result<Vec<Deduction>, Rating> {
        let marks = self.marks;
        let uses = self.uses.get_or_insert_with(|| {
            let demands = 0..marks.layout.demands.all().len();
            let rated = demands
                .cartesian_product([Use::Limit, Use::Claim])
                .filter_map(|(demand, how)| Some((grade(marks, demand, how)?.1, demand, how)));
            rated.sorted_unstable().rev().collect()
        });
        let mut found: Vec<Deduction> = Vec::new();
        while let Some((rating, demand, how)) =
            uses.pop_if(|(rating, ..)| *rating <= if found.is_empty() { high } else { free })
        {
            budget.check().or(Err(rating))?;
            found.extend(deduce(marks, demand, how, &ways(marks, demand)));
        }
        Ok(found)
    }
}

/// The technique and the rating that a step from this demand would have. Returns `None` if the
/// demand has no empty cell, or too many for the rule of 45.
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
        Use::Claim => {
            let claimed = |value: u8| {
                marks.seen_by_all(&places(cells, ways, value), value).collect::<Vec<Mark>>()
            };
            Deduction::striking(technique, ways.needed.iter().flat_map(claimed), || {
                Pattern::Claim(demand)
            })
        }
    };
    found.map(|found| Deduction { rating, ..found })
}

/// The cells that hold `value` in at least one way of meeting the demand.
pub(super) fn places(cells: &[usize], ways: &Ways, value: u8) -> SmallVec<[usize; 10]> {
    cells
        .iter()
        .zip(&ways.used)
        .filter(|(_, used)| used.contains(value))
        .map(|(&cell, _)| cell)
        .collect()
}

/// Returns the earlier eliminations that the deduction `found` depends on.
///
/// `earlier` and `now` are two states of the same grid, and `found` holds in `now`. Of the
/// candidates that were eliminated between the two, this returns those that `found` needs to be
/// gone. A hint uses them to decide which earlier steps it must show.
///
/// For a step from a rule, [`Deduction::leans_on`] returns every elimination in the rule's cells.
/// This function is slower but more precise, as it puts candidates back to see if the step survives.
pub(super) fn really_leans_on(found: &Deduction, earlier: &Marks, now: &Marks) -> Vec<Mark> {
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
        Pattern::Claim(demand) => needed_for(demand, earlier, now, |ways| {
            strikes().all(|Candidate { cell, value }| {
                let places = places(&layout.demands.all()[demand].cells, ways, value);
                ways.needed.contains(value) && places.iter().all(|&place| layout.sees(cell, place))
            })
        }),
        _ => found.leans_on(earlier, now),
    }
}

/// Returns the eliminations in a demand's cells, made between `earlier` and `now`, that `holds`
/// depends on.
///
/// The eliminated candidates are put back, first a whole cell at a time and then one by one. A
/// candidate stays if `holds` is still true of the demand's ways, and is returned otherwise.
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

/// Works a limit or a claim out again in `marks`, with every elimination that it allows there.
pub(super) fn again(found: &Deduction, marks: &Marks) -> Option<Deduction> {
    let (demand, how) = match found.pattern {
        Pattern::Limit(demand) => (demand, Use::Limit),
        Pattern::Claim(demand) => (demand, Use::Claim),
        _ => return None,
    };
    deduce(marks, demand, how, &ways(marks, demand))
}
