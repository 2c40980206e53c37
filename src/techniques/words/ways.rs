//! A step from a rule: what the rule asks, and the ways that this leaves.
//!
//! The pieces of a sentence that follow its premise start with their own comma or full stop.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::{Voice, capitalised, list};
use crate::grid::{BLANK, Candidate, Kind, Reach, ValueSet};
use crate::techniques::demands::{Demand, Source, Test};
use crate::techniques::layout::Group;
use crate::techniques::marks::Marks;
use crate::techniques::pattern::Deduction;
use crate::techniques::rule_steps;

/// The most ways, or combinations, that are spelled out.
const MOST_LISTED: usize = 6;
/// The most ways that are gone through for their combinations.
const MOST_SORTED: usize = 5100;

impl Voice<'_> {
    pub(super) fn limit(&self, demand: usize, deduction: &Deduction) -> String {
        format!("{}{}.", self.premise(demand), self.ways(demand, deduction))
    }

    pub(super) fn claim(&self, demand: usize, deduction: &Deduction) -> String {
        let ways = self
            .combinations(demand)
            .map_or_else(|| self.strikes_needed(deduction), |(_, words)| words);
        format!(
            "{}{ways}. That puts {}, and a value goes from the cells that see all its places.",
            self.premise(demand),
            self.claimed_places(demand, deduction)
        )
    }

    /// A claim within a chain.
    pub(super) fn claimed(&self, demand: usize, deduction: &Deduction) -> String {
        format!("{}, which needs {}", self.demanded(demand), self.claimed_places(demand, deduction))
    }

    fn kind_of(&self, demand: usize) -> Option<Kind> {
        let Source::Rule(rule) = self.demand(demand).source else { return None };
        Some(self.rule(rule).kind)
    }

    /// If the demand is a plain sum, what its empty cells must add up to.
    fn rest_of_the_sum(&self, demand: usize) -> Option<i32> {
        let Demand { cells, test: Test::Sum { weights, total }, .. } = self.demand(demand) else {
            return None;
        };
        let filled: i32 = cells.iter().map(|&cell| i32::from(self.marks.grid.values()[cell])).sum();
        weights.iter().all(|&weight| weight == 1).then_some(total - filled)
    }

    fn has_filled_cells(&self, demand: usize) -> bool {
        self.empty(demand).len() < self.demand(demand).cells.len()
    }

    fn premise(&self, demand: usize) -> String {
        let Demand { cells, source, .. } = self.demand(demand);
        capitalised(&match (source, self.rest_of_the_sum(demand)) {
            (Source::Area { units, taken }, _) => self.area_premise(demand, units, taken),
            (_, Some(rest)) if self.kind_of(demand) == Some(Kind::Cage) && cells.len() > 1 => {
                let more = if self.has_filled_cells(demand) { " more" } else { "" };
                format!("{} needs {rest}{more}", self.origin(demand))
            }
            _ => self.clause(demand),
        })
    }

    /// The demand's empty cells, each once and with its position among them all.
    fn empty(&self, demand: usize) -> Vec<(usize, usize)> {
        let cells = self.demand(demand).cells.iter().copied().enumerate();
        cells
            .filter(|&(_, cell)| self.marks.grid.values()[cell] == BLANK)
            .unique_by(|&(_, cell)| cell)
            .collect()
    }

    /// The values of the empty cells in each way, unless there are more ways than `most`.
    fn fillings(&self, demand: usize, most: usize) -> Option<Vec<Vec<u8>>> {
        let (empty, options) = (self.empty(demand), rule_steps::options(self.marks, demand));
        let ways = self.marks.layout.demands.listed(demand, &options, most)?;
        Some(ways.iter().map(|way| empty.iter().map(|&(nth, _)| way[nth]).collect()).collect())
    }

    /// If the order of the values is of no account and they come in few combinations: all their values, and words.
    fn combinations(&self, demand: usize) -> Option<(ValueSet, String)> {
        let is_a_set = |kind: Kind| kind.reach() == Reach::Set && kind != Kind::Lunchbox;
        let joint = match &self.demand(demand).test {
            Test::Sum { weights, .. } if weights.iter().all_equal() => "+",
            Test::All(_) if self.kind_of(demand).is_some_and(is_a_set) => "-",
            _ => return None,
        };
        let ways = self.fillings(demand, MOST_SORTED)?.into_iter();
        let sets =
            ways.map(|way| way.into_iter().sorted().collect_vec()).sorted().dedup().collect_vec();
        let spelt =
            list(sets.iter().map(|set| set.iter().map(|&it| (self.spell)(it)).join(joint)), "and");
        let is_said = self.kind_of(demand) == Some(Kind::Cage) && joint == "+";
        let rest = if self.has_filled_cells(demand) && !is_said { " for the rest" } else { "" };
        let words = match sets.len() {
            1 => format!(", which leaves one combination{rest}: {spelt}"),
            _ => format!(", which leaves the combinations {spelt}{rest}"),
        };
        (sets.len() <= MOST_LISTED).then(|| (sets.concat().into_iter().collect(), words))
    }

    /// The ways, in the shortest form that shows why the strikes are in none of them.
    fn ways(&self, demand: usize, deduction: &Deduction) -> String {
        let cells = self.empty(demand).into_iter().map(|(_, cell)| cell).collect_vec();
        if cells.len() == 1 {
            return String::new();
        } else if matches!(self.kind_of(demand), Some(Kind::Thermo | Kind::SlowThermo)) {
            return format!(
                ", so each cell bounds its neighbours{}",
                self.strikes_needed(deduction)
            );
        }
        let (struck, combinations) = (self.all_struck(deduction), self.combinations(demand));
        if let Some((used, words)) = &combinations
            && struck.iter().all(|it| !used.contains(it.value))
        {
            return words.clone();
        }
        let in_order = || {
            let ways = self.fillings(demand, MOST_LISTED)?;
            let each = ways
                .iter()
                .map(|way| format!("({})", way.iter().map(|&it| (self.spell)(it)).join(", ")));
            let named = cells.iter().map(|&cell| self.cell(cell)).join(", ");
            Some(format!(", which leaves {} for ({named})", list(each, "or")))
        };
        let exact = [self.missing_partners(demand, &cells, &struck), in_order()];
        exact.into_iter().flatten().min_by_key(String::len).unwrap_or_else(|| {
            combinations.map(|(_, words)| words).unwrap_or_default()
                + &self.strikes_needed(deduction)
        })
    }

    /// The candidates that a limit strikes, with the others of the cell that it fills.
    fn all_struck(&self, deduction: &Deduction) -> Vec<Candidate> {
        let layout = self.marks.layout;
        let others = deduction.place.into_iter().flat_map(|placed| {
            self.marks
                .members(Group::of_cell(layout.candidate(placed).cell))
                .filter(move |&it| it != placed)
        });
        deduction.strikes.iter().copied().chain(others).map(|mark| layout.candidate(mark)).collect()
    }

    /// For a sum of two cells: the values that the struck candidates would need in the other cell.
    fn missing_partners(
        &self,
        demand: usize,
        cells: &[usize],
        struck: &[Candidate],
    ) -> Option<String> {
        let (rest, &[one, other]) = (self.rest_of_the_sum(demand)?, cells) else { return None };
        let lacking = |cell: usize| {
            let needed =
                struck.iter().filter(|it| it.cell != cell).map(|it| rest - i32::from(it.value));
            let needed =
                needed.filter(|&value| (1..=self.marks.layout.side as i32).contains(&value));
            let lacking =
                needed.map(|value| value as u8).collect::<ValueSet>() - self.marks.values(cell);
            (!lacking.is_empty())
                .then(|| format!("{} has no {}", self.cell(cell), self.values(lacking, "or")))
        };
        let facts = list([one, other].into_iter().filter_map(lacking), "and");
        (!facts.is_empty()).then(|| format!(", and {facts}"))
    }

    /// What must be known of the cells for a step to hold, beyond what the filled cells rule out.
    fn strikes_needed(&self, deduction: &Deduction) -> String {
        let (layout, mut facts) = (self.marks.layout, Vec::<(String, Vec<usize>)>::new());
        let plain = Marks::new(layout, &self.marks.grid);
        let needed = rule_steps::really_leans_on(deduction, &plain, self.marks)
            .into_iter()
            .map(|it| layout.candidate(it));
        for (cell, struck) in &needed.chunk_by(|struck| struck.cell) {
            let (struck, left): (ValueSet, _) =
                (struck.map(|it| it.value).collect(), self.marks.values(cell));
            let (not, values) =
                if left.len() > struck.len() { ("not ", struck) } else { ("", left) };
            let fact = format!("{not}{}", self.range(values));
            match facts.iter_mut().find(|(earlier, _)| *earlier == fact) {
                Some((_, cells)) => cells.push(cell),
                None => facts.push((fact, vec![cell])),
            }
        }
        let verb = |cells: &[usize]| if cells.len() == 1 { "is" } else { "are" };
        let mut each = facts
            .iter()
            .map(|(fact, cells)| format!("{} {} {fact}", self.cells(cells, "and"), verb(cells)));
        if facts.is_empty() { String::new() } else { format!(". By now {}", each.join("; ")) }
    }

    /// As in "2 and 4 in r6c6 or r6c7", for the values that a claim strikes.
    fn claimed_places(&self, demand: usize, deduction: &Deduction) -> String {
        let (cells, ways) = (&self.demand(demand).cells, rule_steps::ways(self.marks, demand));
        let mut by_places: BTreeMap<Vec<usize>, ValueSet> = BTreeMap::new();
        for value in deduction.struck_values(self.marks.layout).iter() {
            let places = rule_steps::places(cells, &ways, value).into_iter().unique().collect();
            *by_places.entry(places).or_default() |= ValueSet::only(value);
        }
        let each = by_places.iter().map(|(places, &values)| {
            format!("{} in {}", self.values(values, "and"), self.cells(places, "or"))
        });
        list(each, "and")
    }
}
