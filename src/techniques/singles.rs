//! Singles.
//!
//! A *full house* is the last empty cell of a unit. A *hidden single* is a value with one place
//! left in a unit. A *naked single* is a cell with one value left. Each is placed.

use super::Technique;
use super::layout::{Group, Home, Kind};
use super::marks::Marks;
use super::pattern::{Deduction, Pattern};

/// A hidden single is harder to see in a line than in a block, by this many tenths.
const IN_A_LINE: usize = 3;

pub(super) fn full_house(marks: &Marks) -> Option<Deduction> {
    let unit = marks.layout.scan().find(|&unit| has_one_blank(unit, marks))?;
    single_in(unit, Technique::FullHouse, marks)
}

pub(super) fn hidden(marks: &Marks) -> Option<Deduction> {
    marks.layout.scan().find_map(|unit| {
        Some(single_in(unit, Technique::HiddenSingle, marks)?.harder_by(for_its_kind(unit, marks)))
    })
}

fn has_one_blank(unit: usize, marks: &Marks) -> bool {
    marks.places_by_value(unit).iter().fold(0, |all, places| all | places).is_power_of_two()
}

/// The tenths that a hidden single gains for lying in this unit.
fn for_its_kind(unit: usize, marks: &Marks) -> usize {
    if marks.layout.kind_of(unit) == Kind::Block { 0 } else { IN_A_LINE }
}

pub(super) fn naked(marks: &Marks) -> Option<Deduction> {
    let cell = marks.layout.cells().find(|&cell| marks.values(cell).single().is_some())?;
    last_of(Group::of_cell(cell), Technique::NakedSingle, marks)
}

fn single_in(unit: usize, technique: Technique, marks: &Marks) -> Option<Deduction> {
    let index = marks.places_by_value(unit).iter().position(|places| places.is_power_of_two())?;
    last_of(marks.layout.places(unit, index as u8 + 1), technique, marks)
}

fn last_of(group: Group, technique: Technique, marks: &Marks) -> Option<Deduction> {
    Some(Deduction::placing(technique, marks.members(group).next()?, Pattern::Single(group)))
}

/// Every single there is, each cell once. Hidden singles all have their lowest rating.
pub(super) fn all(marks: &Marks) -> Vec<Deduction> {
    let mut found: Vec<Deduction> = Vec::new();
    for group in marks.groups().filter(|&group| marks.open(group).is_power_of_two()) {
        let is_cell = marks.layout.cells().contains(&group.index());
        let technique = if is_cell { Technique::NakedSingle } else { Technique::HiddenSingle };
        let place = marks.members(group).next();
        if found.iter().all(|earlier| earlier.place != place) {
            found.extend(last_of(group, technique, marks));
        }
    }
    found
}

/// Every way to see a single, with its exact rating. One cell may be the single of several groups.
pub(super) fn in_every_group(marks: &Marks) -> Vec<Deduction> {
    let single = |group: Group| match marks.layout.home(group) {
        Home::Cell(_) => last_of(group, Technique::NakedSingle, marks),
        Home::Place(unit, _) if has_one_blank(unit, marks) => {
            last_of(group, Technique::FullHouse, marks)
        }
        Home::Place(unit, _) => Some(
            last_of(group, Technique::HiddenSingle, marks)?.harder_by(for_its_kind(unit, marks)),
        ),
    };
    marks.groups().filter(|&group| marks.open(group).is_power_of_two()).filter_map(single).collect()
}
