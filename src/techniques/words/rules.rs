//! What a rule asks, in its own terms.

use itertools::Itertools;

use super::{Voice, list};
use crate::grid::{BLANK, Kind, Reach, Rule};
use crate::primitives::Primitive;
use crate::techniques::demands::{Demand, Member, Source, Test};

/// The most cells of a rule that are named, and the most characters of it that are quoted.
const MOST_NAMED: usize = 12;
const LONGEST_QUOTED: usize = 200;

impl Voice<'_> {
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
            Source::Area { units, .. } => return self.units(units),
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

    pub(super) fn demand(&self, demand: usize) -> &Demand {
        &self.marks.layout.demands.all()[demand]
    }

    pub(super) fn rule(&self, rule: usize) -> &Rule {
        &self.marks.layout.demands.rules[rule]
    }

    /// What the demand asks, with the values of its filled cells.
    pub(super) fn clause(&self, index: usize) -> String {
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
            (Kind::Cage, Test::Sum { .. }) => format!("{origin} adds up to {number}"),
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
            (Kind::Thermo, _) => format!("values rise along the thermometer {along}"),
            (Kind::SlowThermo, _) => {
                format!("values never fall along the slow thermometer {along}")
            }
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
    pub(super) fn equation(&self, cells: &[usize], test: &Test) -> String {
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
    pub(super) fn filled(&self, cell: usize) -> String {
        match self.marks.grid.values()[cell] {
            BLANK => self.cell(cell),
            _ => format!("{} ({})", self.cell(cell), self.values(self.marks.options(cell), "")),
        }
    }
}

fn noun(kind: Kind) -> String {
    match kind {
        Kind::Thermo => "thermometer".into(),
        Kind::SlowThermo => "slow thermometer".into(),
        Kind::Lunchbox
        | Kind::SumLine
        | Kind::CountingCircles
        | Kind::GlobalEntropy
        | Kind::Arrow
        | Kind::Pill
        | Kind::DoubleArrow
        | Kind::Clone => kind.to_string(),
        _ if matches!(kind.reach(), Reach::Line(_) | Reach::Set) => format!("{kind} line"),
        _ => format!("{kind} clue"),
    }
}
