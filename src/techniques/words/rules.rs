//! A step from a rule, in the rule's own terms.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::{Voice, capitalised, list};
use crate::grid::{BLANK, Kind, Reach, Rule, ValueSet};
use crate::primitives::Primitive;
use crate::techniques::demands::{Demand, Member, Source, Test};
use crate::techniques::marks::Marks;
use crate::techniques::pattern::Deduction;
use crate::techniques::rule_steps;

/// The most ways, or sets of values, that are spelled out.
const MOST_LISTED: usize = 6;
/// The most cells of a rule that are named, and the most characters of it that are quoted.
const MOST_NAMED: usize = 12;
const LONGEST_QUOTED: usize = 200;
/// The most ways that are gone through for their sets of values.
const MOST_SORTED: usize = 5100;

impl Voice<'_> {
    pub(super) fn limit(&self, demand: usize, deduction: &Deduction) -> String {
        format!(
            "{}{}",
            self.premise(demand),
            self.ways(demand, deduction).unwrap_or_else(|| self.strikes_needed(deduction))
        )
    }

    pub(super) fn claim(&self, demand: usize, deduction: &Deduction) -> String {
        let sets =
            self.sets(demand).map_or_else(|| self.strikes_needed(deduction), |(_, sets)| sets);
        format!(
            "{}{sets} Every way has {}, and no cell that sees them all can.",
            self.premise(demand),
            self.claimed_places(demand, deduction)
        )
    }

    /// A claim within a chain.
    pub(super) fn claimed(&self, demand: usize, deduction: &Deduction) -> String {
        format!("{}, which needs {}", self.demanded(demand), self.claimed_places(demand, deduction))
    }

    /// A demand within a chain.
    pub(super) fn demanded(&self, demand: usize) -> String {
        match self.demand(demand).source {
            Source::Rule(_) => self.clause(demand),
            Source::Area { .. } => {
                format!("{} (the rule of 45 on {})", self.clause(demand), self.origin(demand))
            }
        }
    }

    /// The rule or the units that a demand comes from.
    pub(super) fn origin(&self, demand: usize) -> String {
        let Demand { cells, source, .. } = self.demand(demand);
        let rule = match source {
            Source::Area { units, .. } => {
                return list(units.iter().map(|&unit| self.unit(unit)), "and");
            }
            Source::Rule(rule) => self.rule(*rule),
        };
        match rule.kind.reach() {
            _ if rule.kind.is_own() => format!("the rule on {}", self.area(cells)),
            Reach::Whole | Reach::Each | Reach::Edge => self.cells(cells, "and"),
            Reach::Outside | Reach::Slant => {
                format!("the {} clue at {}", rule.kind, self.cell(cells[0]))
            }
            Reach::Set | Reach::Corner | Reach::Bag | Reach::Stated => format!(
                "the {} at {}",
                rule.kind,
                rule.spots.iter().min().unwrap_or(&rule.spots[0])
            ),
            Reach::Line(_) => format!("the {} from {}", noun(rule.kind), rule.spots[0]),
        }
    }

    /// Some cells by their names, or if they are many by their number.
    fn area(&self, cells: &[usize]) -> String {
        let cells = cells.iter().copied().unique().collect_vec();
        match cells.len() {
            ..=MOST_NAMED => list(cells.iter().map(|&cell| self.filled(cell)), "and"),
            count => format!("{} and {} more cells", self.cell(cells[0]), count - 1),
        }
    }

    /// A setter's own words for a rule, or else what they typed, as far as that is short.
    fn own_words(&self, rule: &Rule) -> String {
        match rule.setters_words().unwrap_or_else(|| rule.typed()) {
            long if long.chars().count() > LONGEST_QUOTED => format!("its `{}` rule", rule.kind),
            words => format!("the rule \"{}\"", words.trim_end_matches('.')),
        }
    }

    fn demand(&self, demand: usize) -> &Demand {
        &self.marks.layout.demands.all()[demand]
    }

    fn rule(&self, rule: usize) -> &Rule {
        &self.marks.layout.demands.rules[rule]
    }

    /// What the demand is, and for the rule of 45 how it comes about.
    fn premise(&self, demand: usize) -> String {
        let Source::Area { units, taken } = &self.demand(demand).source else {
            return format!("{}.", capitalised(&self.clause(demand)));
        };
        let (layout, cells) = (self.marks.layout, &self.demand(demand).cells);
        let (verb, total) = (
            if units.len() == 1 { "adds" } else { "add" },
            units.len() * layout.side * (layout.side + 1) / 2,
        );
        let each = taken.iter().map(|&it| match self.demand(it).test {
            Test::Sum { total: total @ 1.., .. } => format!("{} ({total})", self.origin(it)),
            _ => self.origin(it),
        });
        let is_inside =
            |cell: &usize| units.iter().any(|&unit| layout.units.cells(unit).contains(cell));
        let (inside, outside): (Vec<usize>, Vec<usize>) =
            cells.iter().copied().partition(is_inside);
        let sticking =
            [(inside, "in"), (outside, "out")].into_iter().filter(|(cells, _)| !cells.is_empty());
        let sticking = sticking.map(|(cells, way)| {
            format!(
                "{} stick{} {way}",
                self.cells(&cells, "and"),
                if cells.len() == 1 { "s" } else { "" }
            )
        });
        format!(
            "{} {verb} up to {total}. Against {}, {}: {}.",
            capitalised(&self.origin(demand)),
            list(each.unique(), "and"),
            list(sticking, "and"),
            self.clause(demand)
        )
    }

    /// What the demand asks, with the values of its filled cells.
    fn clause(&self, index: usize) -> String {
        let Demand { cells, test, source, .. } = self.demand(index);
        let rule = if let Source::Rule(rule) = source { Some(self.rule(*rule)) } else { None };
        let (all, origin) =
            (list(cells.iter().map(|&cell| self.filled(cell)), "and"), self.origin(index));
        let (first, last) = (self.filled(cells[0]), self.filled(cells[cells.len() - 1]));
        let along = cells.iter().map(|&cell| self.filled(cell)).join(", ");
        let Some(rule) = rule else { return self.equation(cells, test) };
        let number = rule.number(self.marks.layout.side);
        match (rule.kind, test) {
            (Kind::Cage, Test::Sum { .. }) if cells.len() == 1 => {
                format!("{first} is a cage of {number} by itself")
            }
            (Kind::Cage, Test::Sum { .. }) => format!("the cage of {all} adds up to {number}"),
            (Kind::X | Kind::V, _) => format!("{all} add up to {number}"),
            (Kind::Sum, Test::Sum { .. }) => self.equation(cells, test),
            (kind, Test::Sum { .. }) if kind.is_own() => {
                format!("{}, by {}", self.equation(cells, test), self.own_words(rule))
            }
            (Kind::Product, _) => format!("{all} multiply to {number}"),
            (kind, _) if kind.is_own() => {
                format!("{} must keep {}", self.area(cells), self.own_words(rule))
            }
            (_, Test::Sum { .. }) => format!("{}, for {origin}", self.equation(cells, test)),
            (Kind::Odd | Kind::Even, _) => format!("{first} is {}", rule.kind),
            (Kind::Cage | Kind::ExtraRegion, _) => format!("{all} all differ"),
            (Kind::Difference, _) => format!("{all} differ by {number}"),
            (Kind::Ratio, _) => format!("one of {all} is {number} times the other"),
            (Kind::Greater | Kind::Maximum, _) => format!("{first} is higher than {last}"),
            (Kind::Minimum, _) => format!("{first} is lower than {last}"),
            (Kind::NonConsecutive, _) => format!("the neighbours {all} are not consecutive"),
            (Kind::NegativeXv, _) => format!("{all}, with no X or V, add up to neither 5 nor 10"),
            (Kind::NegativeRatio, _) => format!("{all}, with no dot, are not in a dot's ratio"),
            (Kind::Palindrome | Kind::Clone, _) => format!("{all} are equal, for {origin}"),
            (Kind::Thermo, _) => format!("values rise along {along}"),
            (Kind::SlowThermo, _) => format!("values never fall along {along}"),
            (Kind::Whispers, _) => format!("neighbours along {along} differ by at least {number}"),
            (Kind::Renban, _) => format!("{all} are consecutive values in some order"),
            (Kind::Quadruple, _) => format!(
                "{all} hold {}",
                list(rule.numbers.iter().map(|&it| (self.spell)(it as u8)), "and")
            ),
            (Kind::Between | Kind::Lockout, _) if cells.len() > 2 => {
                let inner =
                    list(cells[1..cells.len() - 1].iter().map(|&cell| self.filled(cell)), "and");
                match rule.kind {
                    Kind::Between => {
                        format!("{inner} must lie strictly between {first} and {last}")
                    }
                    _ => format!(
                        "{first} and {last} differ by at least {number}, with {inner} outside their range"
                    ),
                }
            }
            (Kind::Sandwich, _) => {
                let [low, high] = [1, self.marks.layout.side as u8].map(self.spell);
                format!(
                    "from {first} to {last}, the values between the {low} and the {high} add up to {number}"
                )
            }
            (Kind::XSum, _) => format!(
                "from {first} towards {last}, the first X values add up to {number}, where X is the first"
            ),
            (Kind::Skyscraper, _) => format!(
                "from {first} to {last}, just {number} of the values are higher than all before them"
            ),
            (kind, Test::All(members)) if kind.is_indexer() => {
                let linked = members.iter().find_map(|Member { primitive, .. }| {
                    let Primitive::Relation(relation) = primitive else { return None };
                    relation
                        .partners
                        .iter()
                        .zip(1..)
                        .find_map(|(others, own)| Some([own, others.single()?]))
                });
                let [own, other] = linked.unwrap_or([1; 2]).map(self.spell);
                format!("the indexer {first} is {own} exactly if {last} is {other}")
            }
            (kind, _) => {
                let along = if cells.len() > MOST_NAMED { self.area(cells) } else { along };
                let meaning = kind.meaning_in(self.marks.layout.side);
                let stated = rule.numbers.iter().map(|number| format!(" of {number}")).join("");
                format!(
                    "{along} keep the {}{stated} ({})",
                    noun(kind),
                    meaning.trim_end_matches('.').to_lowercase()
                )
            }
        }
    }

    /// As in "r1c1 + r1c2 = r2c5 + 3".
    fn equation(&self, cells: &[usize], test: &Test) -> String {
        let Test::Sum { weights, total } = test else { return String::new() };
        let side = |sign: i32| {
            let terms = cells.iter().zip(weights).filter(|(_, weight)| weight.signum() == sign);
            let terms = terms.map(|(&cell, weight)| match weight.abs() {
                1 => self.filled(cell),
                times => format!("{times} × {}", self.filled(cell)),
            });
            let text =
                terms.chain((total.signum() == -sign).then(|| total.abs().to_string())).join(" + ");
            if text.is_empty() { "0".into() } else { text }
        };
        format!("{} = {}", side(1), side(-1))
    }

    /// A cell's name, with its value if it is filled.
    fn filled(&self, cell: usize) -> String {
        match self.marks.grid.values()[cell] {
            BLANK => self.cell(cell),
            _ => format!("{} ({})", self.cell(cell), self.values(self.marks.options(cell), "")),
        }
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

    /// If the order of the values is of no account and they come in few sets: all their values, and words.
    fn sets(&self, demand: usize) -> Option<(ValueSet, String)> {
        let (joint, order) = match self.demand(demand) {
            Demand { test: Test::Sum { weights, .. }, .. } if weights.iter().all_equal() => {
                ("+", "")
            }
            Demand { test: Test::All(_), source: Source::Rule(rule), .. }
                if self.rule(*rule).kind.reach() == Reach::Set
                    && self.rule(*rule).kind != Kind::Lunchbox =>
            {
                ("-", ", in any order")
            }
            _ => return None,
        };
        let rest = if self.empty(demand).len() < self.demand(demand).cells.len() {
            " for the rest"
        } else {
            ""
        };
        let sorted = self
            .fillings(demand, MOST_SORTED)?
            .into_iter()
            .map(|way| way.into_iter().sorted().collect_vec());
        let sets = sorted.sorted().dedup().collect_vec();
        let words =
            list(sets.iter().map(|set| set.iter().map(|&it| (self.spell)(it)).join(joint)), "or");
        (sets.len() <= MOST_LISTED).then(|| {
            (sets.concat().into_iter().collect(), format!(" That leaves {words}{rest}{order}."))
        })
    }

    /// The ways, in the shortest form that shows why the strikes are in none of them.
    fn ways(&self, demand: usize, deduction: &Deduction) -> Option<String> {
        let cells = self.empty(demand).into_iter().map(|(_, cell)| self.cell(cell)).collect_vec();
        if cells.len() == 1 {
            return Some(String::new());
        }
        let struck = deduction.struck_values(self.marks.layout);
        match (self.sets(demand), self.fillings(demand, MOST_LISTED)) {
            (Some((used, sets)), _) if (used & struck).is_empty() => Some(sets),
            (_, Some(ways)) => {
                let each = ways
                    .iter()
                    .map(|way| format!("({})", way.iter().map(|&it| (self.spell)(it)).join(", ")));
                Some(format!(" For ({}) that leaves {}.", cells.join(", "), list(each, "or")))
            }
            (sets, None) => sets.map(|(_, sets)| sets + &self.strikes_needed(deduction)),
        }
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
            let fact = format!("{not}{}", self.values(values, "or"));
            match facts.iter_mut().find(|(earlier, _)| *earlier == fact) {
                Some((_, cells)) => cells.push(cell),
                None => facts.push((fact, vec![cell])),
            }
        }
        let verb = |cells: &[usize]| if cells.len() == 1 { "is" } else { "are" };
        let mut each = facts
            .iter()
            .map(|(fact, cells)| format!("{} {} {fact}", self.cells(cells, "and"), verb(cells)));
        if facts.is_empty() { String::new() } else { format!(" By now {}.", each.join("; ")) }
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

fn noun(kind: Kind) -> String {
    match kind {
        Kind::Thermo
        | Kind::Lunchbox
        | Kind::SumLine
        | Kind::CountingCircles
        | Kind::GlobalEntropy
        | Kind::SlowThermo
        | Kind::Arrow
        | Kind::Pill
        | Kind::DoubleArrow
        | Kind::Clone => kind.to_string(),
        _ if matches!(kind.reach(), Reach::Line(_) | Reach::Set) => format!("{kind} line"),
        _ => format!("{kind} clue"),
    }
}
