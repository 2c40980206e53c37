//! Why each pattern holds.

use itertools::Itertools;

use super::{Voice, capitalised, list};
use crate::grid::ValueSet;
use crate::techniques::Technique;
use crate::techniques::layout::{Group, Home, Mark};
use crate::techniques::pattern::{Deduction, Escape, Pattern, StrongLink};

impl Voice<'_> {
    pub(super) fn pattern(&self, deduction: &Deduction) -> String {
        match &deduction.pattern {
            Pattern::Single(group) => self.single(*group, deduction.technique),
            Pattern::Confinement { bases, covers, single } => {
                let then = single.map_or(String::new(), |group| {
                    format!(" That leaves one place for {}.", self.places(&[group]))
                });
                format!("{}.{then}", capitalised(&self.confinement(bases, covers)))
            }
            Pattern::Links { value, links, is_ring } => self.links(*value, links, *is_ring),
            Pattern::Pivot { pivot, pincers, value } => self.pivot(*pivot, *pincers, *value),
            Pattern::AlmostLocked { pair, set, linked } => self.almost_locked(*pair, set, *linked),
            Pattern::Deadly { cells, extras, escape } => {
                let is_loop = deduction.technique != Technique::Bug;
                self.deadly(cells, extras, is_loop) + &self.escape(escape, extras)
            }
            Pattern::Aligned { cells, witnesses } => {
                let each =
                    deduction.strikes.iter().map(|&mark| self.aligned(mark, cells, witnesses));
                let seen = list(witnesses.iter().map(|&cell| self.with_values(cell)), "and");
                format!("{} each see {seen}. {}", self.cells(cells, "and"), each.format(" "))
            }
            Pattern::Chains(argument) => self.argument(argument, deduction),
            Pattern::Intersection(group) => {
                format!(
                    "{}, and so in no cell that sees them all, in a unit or by a rule.",
                    capitalised(&self.intersection(*group))
                )
            }
            Pattern::Limit(demand) => self.limit(*demand, deduction),
            Pattern::Claim(demand) => self.claim(*demand, deduction),
            Pattern::Trial(trial) => self.trial(trial).join("\n"),
            Pattern::Finned(fish) => self.finned_fish(fish),
            Pattern::Colouring(colouring) => self.colouring(colouring),
            Pattern::SueDeCoq(pattern) => self.sue_de_coq(pattern),
            Pattern::Alternating(chain) if deduction.technique == Technique::WWing => {
                self.w_wing(chain)
            }
            Pattern::Alternating(chain) => self.alternation(chain),
            Pattern::Sets(linked) => self.linked_sets(linked, deduction),
        }
    }

    fn single(&self, group: Group, technique: Technique) -> String {
        match self.marks.layout.home(group) {
            Home::Cell(cell) => {
                format!("All values but one are ruled out for {}.", self.cell(cell))
            }
            Home::Place(unit, _) if technique == Technique::FullHouse => {
                format!(
                    "Only one cell of {} is empty, and only one value is missing.",
                    self.unit(unit)
                )
            }
            Home::Place(..) => format!("One place is left for {}.", self.places(&[group])),
        }
    }

    pub(super) fn intersection(&self, group: Group) -> String {
        let (cells, values): (Vec<String>, Vec<String>) =
            self.marks.members(group).map(|it| self.parts(it)).unzip();
        format!("in {}, {} is in {}", self.home(group), values[0], list(cells, "or"))
    }

    /// It names no candidates but the groups', so it holds within a chain too.
    pub(super) fn confinement(&self, bases: &[Group], covers: &[Group]) -> String {
        let homes = |groups: &[Group]| self.homes(groups);
        match [bases[0], covers[0]].map(|group| self.marks.layout.home(group)) {
            [Home::Cell(_), _] => {
                format!("{} can only hold {}, and use those up", homes(bases), self.places(covers))
            }
            [_, Home::Cell(_)] => format!(
                "the only places for {} are {}, which can then hold nothing else",
                self.places(bases),
                homes(covers)
            ),
            _ => format!(
                "every place for {} lies in {}, which can then have it nowhere else",
                self.places(bases),
                homes(covers)
            ),
        }
    }

    /// As in "3 and 5 in row 1", or "3 in row 1 and row 5".
    pub(super) fn places(&self, groups: &[Group]) -> String {
        let mut values = ValueSet::EMPTY;
        for &group in groups {
            if let Home::Place(_, value) = self.marks.layout.home(group) {
                values |= ValueSet::only(value);
            }
        }
        format!("{} in {}", self.values(values, "and"), self.homes(groups))
    }

    fn links(&self, value: u8, links: &[StrongLink], is_ring: bool) -> String {
        let value = (self.spell)(value);
        let end = |cells: &[usize]| cells.iter().map(|&cell| self.cell(cell)).join("/");
        let mut choices = links.iter().map(|StrongLink { unit, ends }| {
            format!("in {} it is in {} or {}", self.unit(*unit), end(&ends[0]), end(&ends[1]))
        });
        let joints =
            links.iter().circular_tuple_windows().take(links.len() - usize::from(!is_ring));
        let joints =
            joints.map(|(from, to)| format!("{} sees {}", end(&from.ends[1]), end(&to.ends[0])));
        let outcome = match is_ring {
            true => format!("That closes a ring, so each such pair has {value} on one side"),
            false => {
                let (first, last) = (&links[0].ends[0], &links[links.len() - 1].ends[1]);
                format!("That leaves {value} in {} or in {}", end(first), end(last))
            }
        };
        format!(
            "Look at {value}: {}. But {}. {outcome}, and none in a cell that sees both.",
            choices.join("; "),
            list(joints, "and")
        )
    }

    fn pivot(&self, pivot: usize, pincers: [usize; 2], value: u8) -> String {
        let cases = pincers.map(|pincer| {
            let shared = self.values(self.marks.values(pincer) - ValueSet::only(value), "or");
            format!(
                "if it is {shared}, the pincer {} is {}",
                self.with_values(pincer),
                (self.spell)(value)
            )
        });
        let holders = if self.marks.values(pivot).contains(value) { "all three" } else { "both" };
        format!(
            "The pivot {} is {}: {}. A cell that sees {holders} of these {}s cannot be one too.",
            self.cell(pivot),
            self.values(self.marks.values(pivot), "or"),
            cases.join("; "),
            (self.spell)(value)
        )
    }

    fn almost_locked(&self, pair: usize, set: &[usize], linked: ValueSet) -> String {
        let values = self.marks.values_in(set);
        let outcome = match (self.marks.values(pair) - linked).single().map(self.spell) {
            Some(other) => format!(
                "If it is not {other}, they need all their other values. Either way one of these \
                 cells is {other}, and no cell that sees each {other} among them can be"
            ),
            None => "Whichever it is, they need all their other values. Each value is then in \
                     these cells, and in none that sees all its places among them"
                .into(),
        };
        format!(
            "{} see each other, and hold all but one of {}. {} sees each of their places for {}. {outcome}.",
            self.cells(set, "and"),
            self.values(values, "and"),
            self.with_values(pair),
            self.values(linked, "and"),
        )
    }

    fn deadly(&self, cells: &[usize], extras: &[Mark], is_loop: bool) -> String {
        let needed = list(extras.iter().map(|&mark| self.is(mark)), "or");
        match is_loop {
            true => format!(
                "If {} all held {}, those values could change places and give a second solution. \
                 The puzzle has only one, so {needed}.",
                self.cells(cells, "and"),
                self.values(self.marks.values(cells[0]), "or")
            ),
            false => format!(
                "Unless {needed}, each empty cell has two values and each value two places in a \
                 unit. Taking the other value everywhere would then give a second solution, and \
                 the puzzle has only one."
            ),
        }
    }

    fn escape(&self, escape: &Escape, extras: &[Mark]) -> String {
        let holders =
            extras.iter().map(|&mark| self.marks.layout.candidate(mark).cell).dedup().collect_vec();
        match escape {
            Escape::OneCell => String::new(),
            Escape::OneValue => " No cell that sees all of those can have that value too.".into(),
            Escape::Naked { unit, cells, values } => format!(
                " That cell and {} use up {} in {}.",
                self.cells(cells, "and"),
                self.values(*values, "and"),
                self.unit(*unit)
            ),
            Escape::Hidden { unit, cells, values } => format!(
                " Then {} hold at most one of {}, and {} needs {} for the rest of those.",
                self.cells(&holders, "and"),
                self.values(*values, "and"),
                self.unit(*unit),
                self.cells(cells, "and"),
            ),
            Escape::Locked { unit, value } => format!(
                " The other of {} must be the {} of {}, which has no further place.",
                self.cells(&holders, "and"),
                (self.spell)(*value),
                self.unit(*unit)
            ),
        }
    }

    /// Why each way to fill the other cells fails, if this mark is placed.
    fn aligned(&self, mark: Mark, cells: &[usize], witnesses: &[usize]) -> String {
        let layout = self.marks.layout;
        let others = cells.iter().filter(|&&cell| cell != layout.candidate(mark).cell);
        let choices = others.map(|&cell| self.marks.members(Group::of_cell(cell)).collect_vec());
        let mut failures = choices.multi_cartesian_product().filter_map(|way| {
            let all = way.iter().copied().chain([mark]).collect_vec();
            if all.iter().tuple_combinations().any(|(&one, &other)| layout.are_rivals(one, other)) {
                return None;
            }
            let taken = all.iter().fold(ValueSet::EMPTY, |taken, &mark| {
                taken | ValueSet::only(layout.candidate(mark).value)
            });
            let emptied =
                witnesses.iter().find(|&&cell| (self.marks.values(cell) - taken).is_empty())?;
            let way = way
                .iter()
                .map(|&mark| self.parts(mark))
                .map(|(cell, value)| format!("{value} in {cell}"));
            Some(format!("{} empties {}", list(way, "with"), self.cell(*emptied)))
        });
        format!(
            "If {}, each choice that repeats no value fails: {}.",
            self.is(mark),
            failures.join("; ")
        )
    }

    pub(super) fn with_values(&self, cell: usize) -> String {
        self.with_all_values(&[cell])
    }
}
