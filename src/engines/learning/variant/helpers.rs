//! Helper variables for the set of values that some cells hold.
//!
//! A clause about the set holds for every order of its values, so far fewer need to be learnt.

use itertools::Itertools;

use super::super::literal::Var;
use super::builder::Builder;
use super::glossary::Presence;
use super::model::{Choice, Model};
use super::stretch::Stretch;
use crate::budget::{Meter, Stopped};
use crate::grid::ValueSet;

/// `point` skips a cell that has more than this many of a set's cells out of its sight.
const MOST_UNSEEN: usize = 3;
/// In a grid with a larger side, the clauses of `point` cost more time than they save.
const POINTING_UP_TO: usize = 16;

/// Some cells, and each value's presence in them.
type Holding<'a> = (&'a [usize], Vec<Presence>);

impl Builder<'_> {
    /// Adds as many of the model's choices as there is room for, and returns the others.
    pub fn add_choices<'a>(
        &mut self,
        model: &'a Model,
        meter: &Meter<'_>,
    ) -> Result<Vec<&'a Choice>, Stopped> {
        let (holdings, left_out): (Vec<Holding<'_>>, Vec<&Choice>) =
            model.choices.iter().map(|choice| self.hold(choice).ok_or(choice)).partition_result();
        if self.side <= POINTING_UP_TO {
            for holding in &holdings {
                meter.spend(self.side.pow(2) * model.distinct.len())?;
                self.point(holding, model);
            }
        }
        for unit in model.full_sets() {
            meter.spend(self.side.pow(2) * holdings.len())?;
            self.share_out(unit, &holdings);
        }
        Ok(left_out)
    }

    fn hold<'a>(
        &mut self,
        choice @ Choice { cells, sets, subtotal, .. }: &'a Choice,
    ) -> Option<Holding<'a>> {
        let (chosen, presences) = self.choose(sets, 0)?;
        self.glossary.iter_mut().for_each(|it| it.define_choice(choice, &chosen, &presences));
        for (value, presence) in (1..).zip(&presences) {
            self.plan.groups.push([self.places(cells, value), vec![presence.lacking]].concat());
        }
        if let Some(subtotal) = *subtotal {
            let sum = |set: &ValueSet| set.iter().map(usize::from).sum::<usize>();
            let by_sum = sets.chunk_by(|one, other| sum(one) == sum(other));
            let mut rest: &[Var] = &chosen;
            for (value, alike) in (1..).zip(by_sum) {
                let (var, own) = (self.var(subtotal, value)?, rest.split_off(..alike.len())?);
                let others = chosen.iter().filter(|other| !own.contains(other));
                self.plan.oppose(others.map(|&other| (var, other)));
                self.imply(var, own.iter().copied());
            }
        }
        Some((cells, presences))
    }

    /// A variable for each set, and each value's presence in the one that is placed. `None` if
    /// those, and as many more as `further`, find no room.
    fn choose(&mut self, sets: &[ValueSet], further: usize) -> Option<(Vec<Var>, Vec<Presence>)> {
        self.plan.has_room(sets.len() + 2 * self.side + further, 8 * self.side).then_some(())?;
        let chosen = self.plan.choice_of_sets(sets.len());
        let values = 1..=self.side as u8;
        let presence = |value: u8| self.presence(&chosen, |nth| sets[nth].contains(value));
        let presences = values.map(presence).collect();
        Some((chosen, presences))
    }

    /// Whether the one of these that is placed passes a test.
    fn presence(&mut self, choice: &[Var], passes: impl Fn(usize) -> bool) -> Presence {
        let pair = self.plan.choice(2);
        let presence = Presence { held: pair[0], lacking: pair[1] };
        for (otherwise, is_passed) in [(presence.lacking, true), (presence.held, false)] {
            let members =
                (0..choice.len()).filter(|&nth| passes(nth) == is_passed).map(|nth| choice[nth]);
            self.plan.groups.push(members.chain([otherwise]).collect());
        }
        presence
    }

    /// Adds clauses for each outside cell that must differ from most of a holding's `cells`. If it has
    /// a value, then the holding lacks that value, or has it in one of the `unseen` cells.
    fn point(&mut self, (cells, presences): &Holding<'_>, model: &Model) {
        for cell in (0..self.side * self.side).filter(|cell| !cells.contains(cell)) {
            let unseen =
                cells.iter().copied().filter(|&own| !model.differ(own, cell)).collect_vec();
            let shares_a_unit =
                || model.full_sets().any(|unit| unit.contains(&cell) && lies_in(cells, unit));
            if unseen.len() + 2 > cells.len()
                || unseen.len() > MOST_UNSEEN
                || (unseen.is_empty() && shares_a_unit())
            {
                continue;
            }
            for (value, presence) in (1..).zip(presences) {
                if let Some(var) = self.var(cell, value) {
                    self.imply(
                        var,
                        self.places(&unseen, value).into_iter().chain([presence.lacking]),
                    );
                }
            }
        }
    }

    /// In a unit, a value is in one of the sets that lie inside it, or in one of the other cells.
    fn share_out(&mut self, unit: &[usize], holdings: &[Holding<'_>]) {
        let inside = holdings.iter().filter(|(cells, _)| lies_in(cells, unit)).collect_vec();
        let mut waiting = inside.clone();
        while let Some(first) = waiting.pop().filter(|_| self.plan.has_room(0, self.side)) {
            let (mut rest, mut shares): (Vec<usize>, Vec<&[Presence]>) =
                (unit.to_vec(), Vec::new());
            for (cells, presences) in [first].iter().chain(&inside) {
                if lies_in(cells, &rest) {
                    rest.retain(|cell| !cells.contains(cell));
                    waiting.retain(|(other, _)| other != cells);
                    shares.push(presences);
                }
            }
            for (nth, value) in (1..=self.side as u8).enumerate() {
                let held = shares.iter().map(|presences| presences[nth].held);
                self.plan.groups.push(held.chain(self.places(&rest, value)).collect());
            }
        }
    }

    /// States a stretch by helpers alone, and says whether there was room for them.
    pub fn add_stretch(&mut self, stretch @ Stretch { line, extents, sets }: &Stretch<'_>) -> bool {
        let Some((chosen, presences)) = self.choose(sets, extents.len() + 2 * line.len()) else {
            return false;
        };
        let extent_vars = self.plan.choice(extents.len());
        for (&var, extent) in extent_vars.iter().zip(extents) {
            for &(cell, values) in &extent.demands {
                let (fitting, barred): (Vec<u8>, Vec<u8>) =
                    self.variables[cell].1.iter().partition(|&value| values.contains(value));
                let barred =
                    barred.into_iter().filter_map(|value| self.var(cell, value)).collect_vec();
                self.plan.oppose(barred.into_iter().map(|other| (var, other)));
                let fitting =
                    fitting.into_iter().filter_map(|value| self.var(cell, value)).collect_vec();
                self.imply(var, fitting);
            }
        }
        for length in sets.iter().map(|set| set.len()).unique() {
            let as_long = extent_vars
                .iter()
                .zip(extents)
                .filter(|(_, it)| it.cells.len() == length)
                .map(|(&var, _)| var);
            let others =
                chosen.iter().zip(sets).filter(|(_, set)| set.len() != length).map(|(&var, _)| var);
            self.plan.groups.push(as_long.chain(others).collect());
        }
        let covering =
            |nth: usize| self.presence(&extent_vars, |it| extents[it].cells.contains(&nth));
        let insides = (0..line.len()).map(covering).collect_vec();
        if let Some(glossary) = &mut self.glossary {
            glossary.define_stretch(stretch, (&extent_vars, &insides), (&chosen, &presences));
        }
        for (&cell, inside) in line.iter().zip(insides) {
            for (value, presence) in (1..).zip(&presences) {
                let Some(var) = self.var(cell, value) else { continue };
                self.clauses.push(
                    [var.struck(), inside.lacking.placed(), presence.held.placed()].into_iter(),
                );
                self.clauses.push(
                    [var.struck(), inside.held.placed(), presence.lacking.placed()].into_iter(),
                );
            }
        }
        true
    }
}

fn lies_in(cells: &[usize], area: &[usize]) -> bool {
    cells.iter().all(|cell| area.contains(cell))
}
