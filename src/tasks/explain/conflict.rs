//! The givens and rules that cannot stand together, and the single changes that would mend the puzzle.

use super::{Halt, Inquiry, Reason};
use crate::grid::{BLANK, Candidate, Cell, Grid, Kind, Rule};

/// Why a puzzle has no solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Conflict {
    /// Givens that have no solution even by themselves, under the `rules`.
    pub givens: Vec<Cell>,
    /// Those of a variant's rules that the conflict needs, other than a jigsaw's regions.
    pub rules: Vec<Rule>,
    /// Those of a jigsaw's regions that the conflict needs, each as its cells in reading order.
    pub regions: Vec<Vec<Cell>>,
    /// Whether it is known that without any one of them the rest can be completed.
    pub is_minimal: bool,
    /// The reason, where it is simple.
    pub(super) reason: Option<Reason>,
    /// The givens whose removal alone makes the whole puzzle solvable.
    pub repairs: Vec<Repair>,
    /// The rules whose removal alone does.
    pub suspect_rules: Vec<Rule>,
}

/// A given that may be a typo.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Repair {
    /// The given.
    pub cell: Cell,
    /// The values that, in its place, leave exactly one solution.
    pub values: Vec<u8>,
}

impl Conflict {
    pub(super) fn of_all(puzzle: &Grid) -> Self {
        let givens = puzzle.filled().map(|given| puzzle.shape().cell_at(given.cell)).collect();
        let rules = puzzle.rules().into_iter().filter(|rule| rule.kind != Kind::Regions).collect();
        let regions = puzzle.rule_of(Kind::Regions).map(|_| puzzle.regions()).unwrap_or_default();
        let cells =
            |region: &Vec<usize>| region.iter().map(|&it| puzzle.shape().cell_at(it)).collect();
        Self {
            givens,
            rules,
            regions: regions.iter().map(cells).collect(),
            is_minimal: false,
            reason: Reason::find(puzzle),
            repairs: Vec::new(),
            suspect_rules: Vec::new(),
        }
    }
}

impl Inquiry<'_> {
    /// Drops rules, and then givens, while the rest stay unsolvable.
    pub(super) fn narrow(&self, puzzle: &Grid, conflict: &mut Conflict) -> Result<(), Halt> {
        let mut is_conflict = |part: Grid| {
            let is_conflict = !self.is_solvable(&part)?;
            if is_conflict {
                *conflict = Conflict::of_all(&part);
            }
            Ok(is_conflict)
        };
        // A dot cannot be dropped while a negative rule ("there are no other dots") remains. Once that rule
        // is gone it can, so the rules are then tried a second time.
        let mut rules = puzzle.rules();
        let has_negatives = rules.iter().any(|rule| !rule.kind.exemptions().is_empty());
        for _ in 0..=usize::from(has_negatives) {
            let (loose, fixed): (Vec<Rule>, Vec<Rule>) =
                rules.iter().cloned().partition(|rule| can_go(rule, &rules));
            let with = |some: &[Rule]| [&fixed, some].concat();
            rules = with(&narrowed(loose, |some| is_conflict(puzzle.under(with(some))))?);
        }

        let frame = Grid::empty(puzzle.shape()).under(rules.clone());
        let mut try_keeping = |givens: &[Candidate]| {
            let mut part = frame.clone();
            givens.iter().for_each(|given| part.set_at(given.cell, given.value));
            is_conflict(part)
        };
        let mut kept: Vec<Candidate> = puzzle.filled().collect();
        // A simple reason makes a better explanation than whichever conflict is met first.
        if let Some(reason) = Reason::find(puzzle) {
            let involved: Vec<Candidate> = kept
                .iter()
                .copied()
                .filter(|&given| reason.involves(given, puzzle.shape()))
                .collect();
            if try_keeping(&involved)? {
                kept = involved;
            }
        }
        narrowed(kept, try_keeping)?;
        conflict.is_minimal =
            rules.iter().all(|rule| rule.kind == Kind::Regions || can_go(rule, &rules));
        Ok(())
    }

    /// A given whose removal mends the puzzle is in every conflict, so only these need trying.
    pub(super) fn find_repairs(&self, puzzle: &Grid, conflict: &mut Conflict) -> Result<(), Halt> {
        let shape = puzzle.shape();
        for index in conflict.givens.iter().filter_map(|&cell| shape.index_of(cell)) {
            if !self.is_solvable(&puzzle.with(index, BLANK))? {
                continue;
            }
            let mut values: Vec<u8> = Vec::new();
            for value in 1..=shape.side() as u8 {
                let changed = puzzle.with(index, value);
                if changed.clash().is_none() && self.is_proper(&changed)? {
                    values.push(value);
                }
            }
            conflict.repairs.push(Repair { cell: shape.cell_at(index), values });
        }
        let all = puzzle.rules();
        for rule in conflict.rules.iter().filter(|rule| can_go(rule, &all)) {
            if self
                .is_solvable(&puzzle.under(all.iter().filter(|&other| other != rule).cloned()))?
            {
                conflict.suspect_rules.push(rule.clone());
            }
        }
        Ok(())
    }

    /// Drops a jigsaw's regions while the conflict's givens and rules stay unsolvable. Cells without a region
    /// have only their row and their column. A rule that is about regions would change with them, so with
    /// such a rule they all stay.
    pub(super) fn narrow_regions(
        &self,
        puzzle: &Grid,
        conflict: &mut Conflict,
    ) -> Result<(), Halt> {
        let is_about_regions = |rule: &Rule| {
            rule.has_any(&|it| {
                matches!(it.kind, Kind::Disjoint | Kind::RegionSum | Kind::BoxIndexer)
            })
        };
        if conflict.rules.iter().any(is_about_regions) {
            return Ok(());
        }
        let shape = puzzle.shape();
        let mut frame = Grid::empty(shape);
        for index in conflict.givens.iter().filter_map(|&cell| shape.index_of(cell)) {
            frame.set_at(index, puzzle.values()[index]);
        }
        let (mut kept, givens) = (conflict.regions.clone(), conflict.givens.clone());
        let mut try_keeping = |regions: &[Vec<Cell>]| {
            let label = |cell: Cell| regions.iter().position(|region| region.contains(&cell));
            let labels = (0..shape.cell_count()).map(|index| label(shape.cell_at(index)));
            let rule =
                Rule::new(Kind::Regions, labels.map(|it| it.map_or(0, |nth| nth as u32 + 1)), []);
            let is_conflict =
                !self.is_solvable(&frame.under(conflict.rules.iter().cloned().chain([rule])))?;
            if is_conflict {
                conflict.regions = regions.to_vec();
            }
            Ok(is_conflict)
        };
        // A region that holds some of the givens is easier to see the fault in than another that would do.
        let holds_givens = |region: &&Vec<Cell>| region.iter().any(|cell| givens.contains(cell));
        let involved: Vec<Vec<Cell>> = kept.iter().filter(holds_givens).cloned().collect();
        if !kept.is_empty() && try_keeping(&involved)? {
            kept = involved;
        }
        narrowed(kept, try_keeping).map(drop)
    }
}

/// Whether dropping a rule only allows more. Dropping regions would bring the blocks back, and
/// dropping a dot would put its edge under a negative rule.
fn can_go(rule: &Rule, rules: &[Rule]) -> bool {
    rule.kind != Kind::Regions
        && rules.iter().all(|other| !other.kind.exemptions().contains(&rule.kind))
}

/// Drops items for as long as `will_do` accepts the rest. It tries to drop half of them at once, then a
/// quarter, and so on down to single items.
fn narrowed<T: Clone>(
    mut kept: Vec<T>,
    mut will_do: impl FnMut(&[T]) -> Result<bool, Halt>,
) -> Result<Vec<T>, Halt> {
    let mut run = kept.len().max(2);
    while run > 1 {
        run = run.div_ceil(2);
        let mut start: usize = 0;
        while start < kept.len() {
            let rest = [&kept[..start], &kept[kept.len().min(start + run)..]].concat();
            if will_do(&rest)? {
                kept = rest;
            } else {
                start += run;
            }
        }
    }
    Ok(kept)
}
