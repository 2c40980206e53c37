//! The parts of the patterns that hints know by name, and that the rating scale lacks.
//!
//! Several of them prove *certainties*. A certainty is a set of candidates of which at least one is true,
//! so any candidate that is a rival of them all can be eliminated. Cells and units are given by their indices.

use std::sync::Arc;

use itertools::Itertools;

use super::layout::{Group, Layout, Mark};
use super::marks::Marks;
use crate::grid::ValueSet;

/// What the words call the colours of a colouring. A picture paints a pattern's parts in this order too.
pub(crate) const COLOURS: [&str; 4] = ["blue", "orange", "purple", "green"];

/// Apart from the `fins`, a value's places in the `bases` all lie in as many `covers`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct FinnedFish {
    pub value: u8,
    pub bases: Vec<usize>,
    pub covers: Vec<usize>,
    pub fins: Vec<usize>,
}

/// Places of one value, coloured so that each colour holds the value in all its cells or in none.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Colouring {
    pub value: u8,
    /// The cells of two colours, or of four. The first two are opposite, and so are the other two.
    pub colours: Vec<Vec<usize>>,
    /// The units whose two places have opposite colours.
    pub units: Vec<usize>,
    /// Pairs of cells that see each other. The first of each pair has the first colour.
    pub clashes: Vec<[usize; 2]>,
    pub outcome: Coloured,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Coloured {
    /// One of the colours with these indices holds the value.
    Trap([usize; 2]),
    /// The first colour does not hold it.
    Wrap,
}

/// Cells where a line meets a block, and further cells of each, with as many values as cells in all.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SueDeCoq {
    pub crossing: Vec<usize>,
    /// The line and the block, each with its further cells.
    pub arms: [(usize, Vec<usize>); 2],
}

/// A strong link: at least one of its two ends is true. An end is one candidate, or a group of candidates of
/// one value, which is true if any of them is.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Inference {
    pub ends: [Vec<Mark>; 2],
    pub within: Within,
}

/// Why the ends of a strong link cannot both be false.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Within {
    /// They are the only two candidates of this cell.
    Cell(usize),
    /// They are all of a value's places in this unit.
    Unit(usize),
    /// They are all the places of two values in this almost locked set.
    Set(Arc<[usize]>),
}

/// Strong links in a row. Each link's second end and the next link's first cannot both be true. In a loop,
/// the first link follows the last.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Alternation {
    pub links: Vec<Inference>,
    pub is_loop: bool,
}

/// Almost locked sets in a row. Each set and the next cannot both hold their value in `commons`. Two sets that
/// are doubly linked have two such values.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct LinkedSets {
    pub sets: Vec<Arc<[usize]>>,
    pub commons: Vec<u8>,
}

impl SueDeCoq {
    pub fn cells(&self) -> Vec<usize> {
        [&self.crossing[..], &self.arms[0].1, &self.arms[1].1].concat()
    }

    /// Each of its values is somewhere in its cells.
    pub fn certainties(&self, marks: &Marks) -> Vec<Vec<Mark>> {
        let cells = self.cells();
        marks.values_in(&cells).iter().map(|value| marks.places_in(&cells, value)).collect()
    }
}

impl Within {
    /// The cell or the set. A unit has none.
    pub fn cells(&self) -> &[usize] {
        match self {
            Self::Cell(cell) => std::slice::from_ref(cell),
            Self::Unit(_) => &[],
            Self::Set(cells) => cells,
        }
    }
}

impl Inference {
    pub fn bases(&self, layout: &Layout) -> Vec<Group> {
        match &self.within {
            Within::Unit(unit) => vec![layout.places(*unit, self.values(layout)[0])],
            within => within.cells().iter().copied().map(Group::of_cell).collect(),
        }
    }

    /// The value of each end.
    pub fn values(&self, layout: &Layout) -> [u8; 2] {
        self.ends.each_ref().map(|end| layout.candidate(end[0]).value)
    }

    pub fn is_grouped(&self) -> bool {
        self.ends.iter().any(|end| end.len() > 1)
    }
}

impl Alternation {
    /// A chain proves one of its two outer ends. A loop proves one side of each weak link, and locks the
    /// other values of each set into that set.
    pub fn certainties(&self, marks: &Marks) -> Vec<Vec<Mark>> {
        let across =
            |(from, to): (&Inference, &Inference)| [&to.ends[0][..], &from.ends[1]].concat();
        let weak_links = self.links.iter().circular_tuple_windows();
        if !self.is_loop {
            return weak_links.last().map(across).into_iter().collect();
        }
        let mut certainties = weak_links.map(across).collect_vec();
        for link in &self.links {
            if let Within::Set(cells) = &link.within {
                let locked =
                    marks.values_in(cells) - link.values(marks.layout).into_iter().collect();
                certainties.extend(locked.iter().map(|value| marks.places_in(cells, value)));
            }
        }
        certainties
    }
}

impl LinkedSets {
    pub fn is_doubly_linked(&self) -> bool {
        self.commons.len() == self.sets.len()
    }

    pub fn certainties(&self, marks: &Marks) -> Vec<Vec<Mark>> {
        let (first, last) = (&self.sets[0], &self.sets[self.sets.len() - 1]);
        let outer_commons: ValueSet =
            [self.commons[0], self.commons[self.commons.len() - 1]].into_iter().collect();
        let in_either = |value: u8| marks.places_in(&[&first[..], last].concat(), value);
        if !self.is_doubly_linked() {
            let shared = marks.values_in(first) & marks.values_in(last);
            return (shared - outer_commons).iter().map(in_either).collect();
        }
        let locked = self.sets.iter().flat_map(|set| {
            (marks.values_in(set) - outer_commons).iter().map(|value| marks.places_in(set, value))
        });
        outer_commons.iter().map(in_either).chain(locked).collect()
    }
}

/// What the words and the picture call the set with this index: A, B, C and so on.
pub(crate) fn name_of_set(index: usize) -> char {
    char::from(b'A' + index as u8)
}
