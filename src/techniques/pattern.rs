//! What a technique finds: a deduction, and the pattern that justifies it.

use std::ops::Not;

use itertools::Itertools;

use super::layout::{Group, Layout, Mark};
use super::marks::Marks;
use super::shapes::{Alternation, Colouring, FinnedFish, LinkedSets, SueDeCoq};
use super::{Rating, Technique};
use crate::grid::ValueSet;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Deduction {
    pub technique: Technique,
    pub rating: Rating,
    pub place: Option<Mark>,
    /// The candidates that it eliminates, apart from those that `place` rules out directly.
    pub strikes: Vec<Mark>,
    pub pattern: Pattern,
}

/// The reason why a deduction holds. Cells and units are given by their indices.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Pattern {
    /// This group has one member left.
    Single(Group),
    /// The members of the `bases` all lie in as many `covers`, and so use those up. That may leave
    /// a `single` group with one member.
    Confinement {
        bases: Vec<Group>,
        covers: Vec<Group>,
        single: Option<Group>,
    },
    /// Each link's second end sees the next one's first. In a ring, so does the last.
    Links {
        value: u8,
        links: Vec<StrongLink>,
        is_ring: bool,
    },
    /// Whatever the pivot holds, it or one of the pincers holds the value.
    Pivot {
        pivot: usize,
        pincers: [usize; 2],
        value: u8,
    },
    /// A cell of two values, and a set of cells with one value to spare. The cell sees all of the
    /// set's places for each of the `linked` values.
    AlmostLocked {
        pair: usize,
        set: Vec<usize>,
        linked: ValueSet,
    },
    /// Without the `extras`, these cells could be filled in two ways or in none.
    Deadly {
        cells: Vec<usize>,
        extras: Vec<Mark>,
        escape: Escape,
    },
    /// Some ways to fill the cells would leave one of the `witnesses` with no value.
    Aligned {
        cells: Vec<usize>,
        witnesses: Vec<usize>,
    },
    Chains(Argument),
    /// Each eliminated candidate sees all the remaining candidates of this group.
    Intersection(Group),
    /// The eliminated candidates appear in no way of meeting the demand with this index.
    Limit(usize),
    /// Each eliminated candidate has a value that every way of meeting the demand with this index uses,
    /// and sees all that value's possible places among the demand's cells.
    Claim(usize),
    Trial(Trial),
    Finned(FinnedFish),
    Colouring(Colouring),
    SueDeCoq(SueDeCoq),
    Alternating(Alternation),
    Sets(LinkedSets),
}

/// A placement is assumed, and ordinary steps lead from it to a dead end.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Trial {
    pub assumed: Mark,
    pub steps: Vec<Deduction>,
    pub end: DeadEnd,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum DeadEnd {
    /// This group has no member left.
    Emptied(Group),
    /// The demand with this index has no way left.
    Unmet(usize),
}

/// A unit in which a value lies in one of two ends, each a few cells.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct StrongLink {
    pub unit: usize,
    pub ends: [Vec<usize>; 2],
}

/// What follows from one of a deadly pattern's extras being true.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Escape {
    /// The extra candidates are all in one cell, which must hold one of them.
    OneCell,
    /// The extra candidates all have the same value, which one of their cells must hold.
    OneValue,
    /// The extra candidates form a naked subset of these values with these cells of the unit.
    Naked { unit: usize, cells: Vec<usize>, values: ValueSet },
    /// The cells with extra candidates form a hidden subset of these values with these cells.
    Hidden { unit: usize, cells: Vec<usize>, values: ValueSet },
    /// The extra candidates are in two cells, which are the unit's only places for this value.
    Locked { unit: usize, value: u8 },
}

/// One claim in a chain: either that a candidate is true, or that it is false.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Statement(u16);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Argument {
    pub form: Form,
    /// Each starts with its assumption, and ends with its conclusion.
    pub chains: Vec<Vec<Link>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Form {
    /// The one chain ends in the opposite of an earlier statement.
    Contradiction,
    /// The one chain comes back to its assumption, and holds in reverse too.
    Cycle,
    /// A mark leads to the same, whether it is placed or struck.
    EitherWay,
    /// Each member of this group leads to the same.
    Cases(Group),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Link {
    pub statement: Statement,
    pub because: Because,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Because {
    Assumed,
    /// This rival is placed.
    Rival(Mark),
    /// The rest of this group is struck.
    Last(Group),
    /// This deduction holds, given the strikes so far.
    Inner(Box<Deduction>),
}

impl Statement {
    pub fn placed(mark: Mark) -> Self {
        Self(mark.0 << 1)
    }

    pub fn struck(mark: Mark) -> Self {
        !Self::placed(mark)
    }

    pub fn mark(self) -> Mark {
        Mark(self.0 >> 1)
    }

    pub fn is_placement(self) -> bool {
        self.0 & 1 == 0
    }

    pub fn index(self) -> usize {
        self.0.into()
    }
}

impl Not for Statement {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

impl Deduction {
    pub(super) fn placing(technique: Technique, mark: Mark, pattern: Pattern) -> Self {
        let rating = technique.rating();
        Self { technique, rating, place: Some(mark), strikes: Vec::new(), pattern }
    }

    /// A deduction that eliminates these candidates, or `None` if there are none.
    pub(super) fn striking(
        technique: Technique,
        strikes: impl IntoIterator<Item = Mark>,
        pattern: impl FnOnce() -> Pattern,
    ) -> Option<Self> {
        let mut strikes: Vec<Mark> = strikes.into_iter().collect();
        strikes.sort_unstable();
        strikes.dedup();
        let rating = technique.rating();
        (!strikes.is_empty()).then(|| Self {
            technique,
            rating,
            place: None,
            strikes,
            pattern: pattern(),
        })
    }

    pub(super) fn harder_by(self, tenths: usize) -> Self {
        Self { rating: Rating(self.rating.0 + tenths as u8), ..self }
    }

    /// If it is a chain, the candidate from which that starts.
    pub fn start(&self) -> Option<Mark> {
        match &self.pattern {
            Pattern::Chains(argument) => Some(argument.chains[0][0].statement.mark()),
            Pattern::Trial(trial) => Some(trial.assumed),
            Pattern::Alternating(chain) if self.technique != Technique::WWing => {
                Some(chain.links[0].ends[0][0])
            }
            _ => None,
        }
    }

    /// The values of the candidates that it eliminates.
    pub fn struck_values(&self, layout: &Layout) -> ValueSet {
        self.strikes.iter().map(|&mark| layout.candidate(mark).value).collect()
    }

    pub fn apply(&self, marks: &mut Marks) {
        self.strikes.iter().for_each(|&mark| marks.strike(mark));
        self.place.into_iter().for_each(|mark| marks.place(mark));
    }

    /// Of the candidates that were eliminated between the states `earlier` and `now`, returns those
    /// that this deduction needs to be gone. For a step from a rule and for a trial, the result is
    /// an overestimate: it has every candidate that was eliminated from the step's cells.
    pub fn leans_on(&self, earlier: &Marks, now: &Marks) -> Vec<Mark> {
        let covers: &[Group] = match &self.pattern {
            Pattern::Confinement { covers, .. } => covers,
            _ => &[],
        };
        let members =
            self.pattern.bases(now.layout).into_iter().flat_map(|base| earlier.members(base));
        members.filter(|&mark| !now.has(mark) && !now.layout.is_in_any(mark, covers)).collect()
    }
}

impl Argument {
    /// If each of several cases ends by striking a rival of some placement: those placements, one of which is true.
    pub fn certainty(&self) -> Option<Vec<Mark>> {
        let last_placement = |chain: &Vec<Link>| match chain.last()?.because {
            Because::Rival(placed) => Some(placed),
            _ => None,
        };
        let placements: Vec<Mark> =
            self.chains.iter().map(last_placement).collect::<Option<_>>()?;
        (self.chains.len() > 1).then(|| placements.into_iter().unique().collect())
    }
}

impl DeadEnd {
    pub fn bases(self, layout: &Layout) -> Vec<Group> {
        match self {
            Self::Emptied(group) => vec![group],
            Self::Unmet(demand) => {
                layout.demands.all()[demand].cells.iter().copied().map(Group::of_cell).collect()
            }
        }
    }
}

impl Pattern {
    /// The groups whose remaining candidates the pattern relies on. If one of them had another
    /// candidate, the pattern might not hold.
    pub fn bases(&self, layout: &Layout) -> Vec<Group> {
        let of_cells = |cells: &[&[usize]]| -> Vec<Group> {
            cells.concat().into_iter().map(Group::of_cell).collect()
        };
        match self {
            Self::Single(group) | Self::Intersection(group) => vec![*group],
            Self::Limit(demand) | Self::Claim(demand) => DeadEnd::Unmet(*demand).bases(layout),
            Self::Trial(Trial { steps, end, .. }) => steps
                .iter()
                .flat_map(|step| step.pattern.bases(layout))
                .chain(end.bases(layout))
                .collect(),
            Self::Confinement { bases, single, .. } => {
                bases.iter().chain(single).copied().collect()
            }
            Self::Links { value, links, .. } => {
                links.iter().map(|link| layout.places(link.unit, *value)).collect()
            }
            Self::Finned(FinnedFish { value, bases: units, .. })
            | Self::Colouring(Colouring { value, units, .. }) => {
                units.iter().map(|&unit| layout.places(unit, *value)).collect()
            }
            Self::SueDeCoq(pattern) => of_cells(&[&pattern.cells()]),
            Self::Alternating(chain) => {
                chain.links.iter().flat_map(|it| it.bases(layout)).collect()
            }
            Self::Sets(linked) => of_cells(&[&linked.sets.concat()]),
            Self::Pivot { pivot, pincers, .. } => of_cells(&[&[*pivot], pincers]),
            Self::AlmostLocked { pair, set, .. } => of_cells(&[&[*pair], set]),
            Self::Aligned { cells, witnesses } => of_cells(&[cells, witnesses]),
            Self::Deadly { cells, escape, .. } => {
                let mut bases = of_cells(&[cells]);
                match escape {
                    Escape::OneCell | Escape::OneValue => {}
                    Escape::Naked { cells, .. } => bases.extend(of_cells(&[cells])),
                    Escape::Hidden { unit, values, .. } => {
                        bases.extend(values.iter().map(|value| layout.places(*unit, value)))
                    }
                    Escape::Locked { unit, value } => bases.push(layout.places(*unit, *value)),
                }
                bases
            }
            Self::Chains(Argument { form, chains }) => {
                let mut bases =
                    if let Form::Cases(group) = form { vec![*group] } else { Vec::new() };
                for link in chains.iter().flatten() {
                    match &link.because {
                        Because::Last(group) => bases.push(*group),
                        Because::Inner(inner) => bases.extend(inner.pattern.bases(layout)),
                        Because::Assumed | Because::Rival(_) => {}
                    }
                }
                bases
            }
        }
    }
}
