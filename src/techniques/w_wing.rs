//! The W-Wing.
//!
//! Two cells that share no unit have the same two candidates, x and z. Between them they see every place for x
//! in some unit, the *bridge*. If both were x, that unit would have no x. So one of them is z, and z is struck
//! from the cells that see both.

use itertools::Itertools;

use super::Technique;
use super::layout::Mark;
use super::marks::Marks;
use super::pattern::{Deduction, Pattern};
use super::shapes::{Alternation, Inference, Within};

pub(super) fn all(marks: &Marks) -> Vec<Deduction> {
    let (layout, mut found) = (marks.layout, Vec::new());
    let pairs = layout.cells().filter(|&cell| marks.values(cell).len() == 2).collect_vec();
    for wings in pairs.into_iter().tuple_combinations().map(|(one, other)| [one, other]) {
        if marks.values(wings[0]) != marks.values(wings[1]) || layout.shared_units(wings) != 0 {
            continue;
        }
        let (low, high) = marks.values(wings[0]).iter().collect_tuple().expect("it has two values");
        for (bridged, struck) in [(low, high), (high, low)] {
            let strikes = marks.seen_by_all(&wings, struck).collect_vec();
            for unit in layout.scan().filter(|_| !strikes.is_empty()) {
                let Some(bridge) = bridge(unit, bridged, wings, marks) else { continue };
                let wing = |cell: usize, values: [u8; 2]| Inference {
                    ends: values.map(|value| vec![layout.mark(cell, value)]),
                    within: Within::Cell(cell),
                };
                let links = vec![
                    wing(wings[0], [struck, bridged]),
                    bridge,
                    wing(wings[1], [bridged, struck]),
                ];
                let pattern = || Pattern::Alternating(Alternation { links, is_loop: false });
                found.extend(Deduction::striking(Technique::WWing, strikes.clone(), pattern));
            }
        }
    }
    found
}

/// The value's places in the unit as a strong link, if the first wing sees some and the second all the rest.
fn bridge(unit: usize, value: u8, wings: [usize; 2], marks: &Marks) -> Option<Inference> {
    let layout = marks.layout;
    let sees = |wing: usize, mark: &Mark| layout.sees(wings[wing], layout.candidate(*mark).cell);
    let places = || marks.members(layout.places(unit, value));
    let needs = |wing: usize| places().any(|place| !sees(1 - wing, &place));
    let is_bridge =
        places().all(|place| sees(0, &place) || sees(1, &place)) && needs(0) && needs(1);
    is_bridge.then(|| Inference {
        ends: places().partition(|place| sees(0, place)).into(),
        within: Within::Unit(unit),
    })
}
