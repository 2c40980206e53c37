//! Finned and sashimi fish.
//!
//! A *finned fish* would be an X-Wing, a Swordfish or a Jellyfish, but for some further places of the value in
//! its base lines: the *fins*. Either a fin holds the value, or the fish is true. So the value is struck from
//! the cells that the fish would strike and that also see every fin.
//!
//! The fish is *sashimi* if, without its fins, one of its base lines has just one place left.

use std::ops::ControlFlow;

use itertools::Itertools;

use super::Technique::{self, *};
use super::confinement::tight_choices;
use super::layout::Kind;
use super::marks::Marks;
use super::pattern::{Deduction, Pattern};
use super::shapes::FinnedFish;
use crate::grid::bits;

/// The most lines, besides the covers, that the fins may lie in. With 3x3 blocks no cell sees fins in more.
const MOST_FIN_LINES: usize = 2;

/// For two, three and four lines: the finned fish and the sashimi one.
const TECHNIQUES: [[Technique; 2]; 3] = [
    [FinnedXWing, SashimiXWing],
    [FinnedSwordfish, SashimiSwordfish],
    [FinnedJellyfish, SashimiJellyfish],
];

/// One value's places, along either the rows or the columns.
struct Lines<'a> {
    marks: &'a Marks<'a>,
    value: u8,
    /// The first base line and the first cover line, as units.
    first: [usize; 2],
    /// For each base line, a bit mask of the cover lines in which it has a place.
    places: Vec<u32>,
}

pub(super) fn all(size: usize, marks: &Marks) -> Vec<Deduction> {
    let (layout, mut found) = (marks.layout, Vec::new());
    let directions = [[Kind::Row, Kind::Column], [Kind::Column, Kind::Row]];
    for (kinds, value) in directions.into_iter().cartesian_product(layout.values()) {
        let first = kinds.map(|kind| layout.units_of(kind).start);
        let places = layout.units_of(kinds[0]).map(|line| marks.places(line, value)).collect();
        let lines = Lines { marks, value, first, places };
        for fin_lines in 1..=MOST_FIN_LINES {
            let _ = tight_choices(&lines.places, (size, size + fin_lines, 0), &mut |bases, met| {
                for spared in bits(met).combinations(fin_lines) {
                    let covers = spared.into_iter().fold(met, |covers, line| covers & !(1 << line));
                    found.extend(lines.fish(bases, covers));
                }
                ControlFlow::<()>::Continue(())
            });
        }
    }
    found
}

impl Lines<'_> {
    /// The fish on these lines, which are bit masks, if it strikes anything.
    fn fish(&self, bases: u32, covers: u32) -> Option<Deduction> {
        let (layout, value) = (self.marks.layout, self.value);
        let fewest_covered =
            bits(bases).map(|base| (self.places[base] & covers).count_ones()).min()?;
        if fewest_covered == 0 {
            return None;
        }
        let cells_in = |lines: u32, crossing: u32| {
            bits(lines).flat_map(move |line| {
                let cells = layout.units.cells(self.first[0] + line);
                bits(self.places[line] & crossing).map(|position| cells[position])
            })
        };
        let fins = cells_in(bases, !covers).collect_vec();
        let other_lines = !bases & u32::MAX >> (32 - layout.side);
        let strikes = cells_in(other_lines, covers)
            .filter(|&cell| fins.iter().all(|&fin| layout.sees(cell, fin)))
            .map(|cell| layout.mark(cell, value));
        let technique =
            TECHNIQUES[bases.count_ones() as usize - 2][usize::from(fewest_covered == 1)];
        let units = |lines: u32, first: usize| bits(lines).map(|line| first + line).collect();
        Deduction::striking(technique, strikes, || {
            let (bases, covers) = (units(bases, self.first[0]), units(covers, self.first[1]));
            Pattern::Finned(FinnedFish { value, bases, covers, fins: fins.clone() })
        })
    }
}
