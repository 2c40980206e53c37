//! What a grid has beyond its givens: further rules, and struck candidates.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use itertools::Itertools;

use super::rule::{EDGES, Kind, Reach, Rule, RuleError, Spot, SpotSet, pairs_apart};
use super::{BLANK, Grid, ValueSet};

/// Bounds the work and the memory that one puzzle can ask for.
const MOST_RULES: usize = 5000;
/// The same for its general rules together, in the units of `Rule::size`.
const MOST_OPERATIONS: usize = 1_000_000;

/// A grid has one only if it has a further rule or a struck candidate.
#[derive(Clone, Default)]
pub(super) struct Variant {
    rules: Vec<Rule>,
    /// For each rule: the general rules that it stands for, unless it stands for itself.
    meanings: Vec<Option<Arc<[Rule]>>>,
    operations: usize,
    /// The values that each cell may take; empty if none is struck.
    marks: Vec<ValueSet>,
    /// How many rules were added, including those that were merged into `marks` or into an earlier
    /// rule. It does not change what the puzzle is, so comparisons leave it out.
    added: usize,
}

impl PartialEq for Variant {
    fn eq(&self, other: &Self) -> bool {
        self.rules == other.rules && self.marks == other.marks
    }
}

impl Eq for Variant {}

impl Hash for Variant {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.rules, &self.marks).hash(state);
    }
}

impl Grid {
    /// Whether the puzzle has rules beyond the classic ones, or struck candidates.
    #[inline]
    pub fn is_variant(&self) -> bool {
        self.variant().is_some()
    }

    /// Adds a rule, unless it does not fit the grid, or 5,000 have been added already. A `given` puts
    /// its value in its cells. A solution has its values alone, and no rules.
    pub fn add_rule(&mut self, rule: Rule) -> Result<(), RuleError> {
        if self.variant().is_some_and(|variant| variant.added >= MOST_RULES) {
            return Err(RuleError::new(0, format!("a puzzle has at most {MOST_RULES} rules")));
        }
        self.restate_rule(rule)?;
        if self.is_variant() {
            self.variant_mut().added += 1;
        }
        Ok(())
    }

    /// Adds one of the [`rules`](Self::rules) of a puzzle that was within the limit. It is not counted
    /// again, since that list has a rule for each cell's marks, and so may be longer than the limit.
    pub(crate) fn restate_rule(&mut self, rule: Rule) -> Result<(), RuleError> {
        rule.check_fit(self.shape)?;
        if rule.kind == Kind::Candidates {
            let values = rule.numbers.iter().map(|&value| value as u8).collect();
            rule.cells(self.shape).into_iter().for_each(|cell| self.confine(cell, values));
            return Ok(());
        }
        if rule.kind == Kind::Given {
            rule.cells(self.shape)
                .into_iter()
                .for_each(|cell| self.give(cell, rule.numbers[0] as u8));
            return Ok(());
        }
        let meaning: Option<Arc<[Rule]>> = rule.meaning(self.shape)?.map(Into::into);
        let counted = meaning
            .as_deref()
            .unwrap_or(std::slice::from_ref(&rule))
            .iter()
            .filter(|_| rule.kind.is_passed_as_text());
        let earlier = self.variant().map_or(0, |variant| variant.operations);
        let operations = counted.map(|it| it.size(self.shape)).fold(earlier, usize::saturating_add);
        if operations > MOST_OPERATIONS {
            let cause =
                format!("a puzzle's general rules may come to {MOST_OPERATIONS} operations in all");
            return Err(RuleError::new(0, cause));
        }
        let Variant { rules, meanings, operations: so_far, .. } = self.variant_mut();
        // A minimum says nothing about a neighbour that is a minimum too, so all the minimums must be
        // one rule, and likewise the maximums. A rule for the whole grid is only needed once.
        let is_single =
            matches!(rule.kind, Kind::Minimum | Kind::Maximum) || rule.kind.reach() == Reach::Whole;
        match is_single
            .then(|| rules.iter_mut().find(|earlier| earlier.kind == rule.kind))
            .flatten()
        {
            Some(earlier) if earlier.numbers != rule.numbers => {
                return Err(RuleError::new(0, "the grid has its regions already"));
            }
            Some(earlier) => {
                let mut seen = SpotSet::default();
                earlier.spots.extend(rule.spots);
                earlier.spots.retain(|&spot| seen.insert(spot));
            }
            None => {
                rules.push(rule);
                meanings.push(meaning);
                *so_far = operations;
            }
        }
        Ok(())
    }

    /// A cell that has another given already keeps it, and is left with no value at all.
    fn give(&mut self, cell: usize, value: u8) {
        match self.values[cell] {
            BLANK => self.set_at(cell, value),
            given if given != value => self.confine(cell, ValueSet::only(value)),
            _ => {}
        }
    }

    /// The further rule with this index, as the rules that the plain check and the primitives know.
    pub(crate) fn meaning_of(&self, index: usize) -> &[Rule] {
        let variant = self.variant().expect("it has that rule");
        variant.meanings[index].as_deref().unwrap_or(std::slice::from_ref(&variant.rules[index]))
    }

    /// The rules that were added, and then one for each cell that has struck candidates.
    pub fn rules(&self) -> Vec<Rule> {
        let mut rules = self.further_rules().to_vec();
        for (cell, &values) in self.marks().iter().enumerate() {
            let spot = [Spot::of(cell, self.shape)];
            match values.len() {
                // An empty list would be read as no restriction.
                0 => rules.extend([Kind::Odd, Kind::Even].map(|kind| Rule::new(kind, [], spot))),
                count if count == self.shape.side() => {}
                _ => rules.push(Rule::new(Kind::Candidates, values.iter().map(u32::from), spot)),
            }
        }
        rules
    }

    fn variant_mut(&mut self) -> &mut Variant {
        self.extras_mut().variant.get_or_insert_default()
    }

    /// The rules, less those on candidates.
    #[inline]
    pub(crate) fn further_rules(&self) -> &[Rule] {
        self.variant().map_or(&[], |variant| &variant.rules)
    }

    pub(crate) fn rule_of(&self, kind: Kind) -> Option<&Rule> {
        self.further_rules().iter().find(|rule| rule.kind == kind)
    }

    /// The values that each cell may take, or nothing if no candidate is struck.
    #[inline]
    pub(crate) fn marks(&self) -> &[ValueSet] {
        self.variant().map_or(&[], |variant| &variant.marks)
    }

    /// The values that a cell's given and its marks leave it.
    pub(crate) fn allowed(&self, cell: usize) -> ValueSet {
        let marked = self.marks().get(cell).copied().unwrap_or(ValueSet::all(self.shape.side()));
        match self.values[cell] {
            BLANK => marked,
            given => marked & ValueSet::only(given),
        }
    }

    /// Strikes a cell's candidates, but for these.
    pub(crate) fn confine(&mut self, cell: usize, values: ValueSet) {
        let all = ValueSet::all(self.shape.side());
        if values & all != all {
            let cell_count = self.shape.cell_count();
            let marks = &mut self.variant_mut().marks;
            marks.resize(cell_count, all);
            marks[cell] = marks[cell] & values;
        }
    }

    /// The same values under these rules alone, which must fit.
    pub(crate) fn under(&self, rules: impl IntoIterator<Item = Rule>) -> Self {
        let mut grid = Self::bare(self.shape, self.values.clone()).presented_as(self);
        rules
            .into_iter()
            .for_each(|rule| grid.restate_rule(rule).expect("the rule fits the shape"));
        grid
    }

    /// The block or region of each cell, from 1, or 0 for a cell that has none.
    pub(crate) fn region_labels(&self) -> Vec<u32> {
        let (units, side) = (self.shape.units(), self.shape.side());
        let block = |cell: usize| (units.around(cell)[2] - 2 * side) as u32 + 1;
        match self.rule_of(Kind::Regions) {
            Some(regions) => regions.numbers.clone(),
            None => (0..self.shape.cell_count()).map(block).collect(),
        }
    }

    /// The cells of each block or region, in reading order.
    pub(crate) fn regions(&self) -> Vec<Vec<usize>> {
        let labels = self.region_labels();
        let cells_of = |label: &u32| labels.iter().positions(|other| other == label).collect();
        labels.iter().filter(|&&label| label > 0).unique().map(cells_of).collect()
    }

    /// The edges on which a negative rule holds: those without a dot, an X or a V that exempts them.
    pub(crate) fn bare_edges(&self, negative: Kind) -> Vec<[usize; 2]> {
        let clues = self.further_rules().iter();
        let exempt: Vec<Vec<usize>> = clues
            .filter(|clue| negative.exemptions().contains(&clue.kind))
            .map(|clue| clue.cells(self.shape).into_iter().sorted().collect())
            .collect();
        pairs_apart(EDGES, self.shape).filter(|edge| exempt.iter().all(|it| it != edge)).collect()
    }

    /// The ratios that `negative-ratio` forbids: those of the puzzle's dots, or else 2.
    pub(crate) fn ratios(&self) -> Vec<u32> {
        let dots = self.further_rules().iter().filter(|rule| rule.kind == Kind::Ratio);
        let ratios: Vec<u32> = dots.map(|dot| dot.number(self.shape.side())).unique().collect();
        if ratios.is_empty() { vec![2] } else { ratios }
    }
}
