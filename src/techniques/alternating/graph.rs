//! The strong and weak links of one position.

use std::ops::ControlFlow;
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::grid::bits;
use crate::techniques::confinement::tight_choices;
use crate::techniques::layout::Mark;
use crate::techniques::marks::Marks;
use crate::techniques::shapes::Within;
use crate::techniques::{strong_links, subsets};

/// The most cells of an almost locked set that is a link of a chain.
const LARGEST_LINKING_SET: usize = 4;

pub(in crate::techniques) struct Graph<'a> {
    pub marks: &'a Marks<'a>,
    pub nodes: Vec<Node>,
    /// The almost locked sets, with the cells of two candidates among them.
    pub sets: Vec<AlmostLocked>,
    by_marks: FxHashMap<Vec<Mark>, usize>,
}

/// An end of some strong link: one candidate, or several of one value.
pub(in crate::techniques) struct Node {
    pub marks: Vec<Mark>,
    pub value: u8,
    /// The candidates that are false if this node is true, in ascending order.
    pub rivals: Vec<Mark>,
    /// The nodes that are false if this one is true.
    pub weak: Vec<usize>,
    /// The nodes that are true if this one is false.
    pub strong: Vec<Edge>,
}

pub(in crate::techniques) struct Edge {
    pub to: usize,
    pub within: Within,
    pub kind: LinkKind,
    /// How hard it is to follow. A search prefers the chain with the lowest total.
    pub effort: usize,
}

/// From the plainest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::techniques) enum LinkKind {
    Cell,
    Unit,
    /// In a unit, with several places at one end.
    Grouped,
    Set,
}

pub(in crate::techniques) struct AlmostLocked {
    pub cells: Arc<[usize]>,
    /// For each of its values, the node of that value's places.
    pub nodes: Vec<usize>,
}

impl<'a> Graph<'a> {
    pub fn new(marks: &'a Marks<'a>) -> Self {
        let mut graph =
            Self { marks, nodes: Vec::new(), sets: Vec::new(), by_marks: FxHashMap::default() };
        graph.add_units();
        graph.add_sets();
        graph.add_weak_links();
        graph
    }

    fn node(&mut self, marks: Vec<Mark>) -> usize {
        *self.by_marks.entry(marks).or_insert_with_key(|marks| {
            self.nodes.push(Node {
                marks: marks.clone(),
                value: self.marks.layout.candidate(marks[0]).value,
                rivals: self.marks.rivals_of_all(marks).sorted_unstable().collect(),
                weak: Vec::new(),
                strong: Vec::new(),
            });
            self.nodes.len() - 1
        })
    }

    /// Links two nodes both ways, unless they have a link already. The plainer links are added first.
    fn link(&mut self, ends: [usize; 2], within: &Within, kind: LinkKind, effort: usize) {
        for [from, to] in [ends, [ends[1], ends[0]]] {
            let edges = &mut self.nodes[from].strong;
            if edges.iter().all(|edge| edge.to != to) {
                edges.push(Edge { to, within: within.clone(), kind, effort });
            }
        }
    }

    fn add_units(&mut self) {
        let (marks, layout) = (self.marks, self.marks.layout);
        for (unit, value) in (0..layout.units.count()).cartesian_product(layout.values()) {
            let places = marks.places(unit, value);
            for ends in strong_links::splits(unit, places, marks) {
                let mark = |position: usize| layout.mark(layout.units.cells(unit)[position], value);
                let ends = ends.map(|end| self.node(bits(end).map(mark).sorted().collect()));
                match places.count_ones() {
                    2 => self.link(ends, &Within::Unit(unit), LinkKind::Unit, 2),
                    _ => self.link(ends, &Within::Unit(unit), LinkKind::Grouped, 3),
                }
            }
        }
    }

    fn add_sets(&mut self) {
        for cells in almost_locked_sets(self.marks) {
            let values = self.marks.values_in(&cells).iter();
            let nodes =
                values.map(|value| self.node(self.marks.places_in(&cells, value))).collect_vec();
            let (within, kind, effort) = match *cells {
                [cell] => (Within::Cell(cell), LinkKind::Cell, 2),
                _ => (Within::Set(cells.clone()), LinkKind::Set, 3 + cells.len()),
            };
            if cells.len() <= LARGEST_LINKING_SET {
                for (&one, &other) in nodes.iter().tuple_combinations() {
                    self.link([one, other], &within, kind, effort);
                }
            }
            self.sets.push(AlmostLocked { cells, nodes });
        }
    }

    fn add_weak_links(&mut self) {
        let by_first_mark = self.nodes.iter().enumerate().map(|(index, it)| (it.marks[0], index));
        let by_first_mark = by_first_mark.into_group_map();
        for index in 0..self.nodes.len() {
            let rivals = &self.nodes[index].rivals;
            let likely =
                rivals.iter().filter_map(|rival| by_first_mark.get(rival)).flatten().copied();
            let is_weak = |&other: &usize| {
                self.nodes[other].marks.iter().all(|mark| rivals.binary_search(mark).is_ok())
            };
            self.nodes[index].weak = likely.filter(is_weak).collect();
        }
    }
}

/// The sets of n cells in a unit that have n + 1 values, from the smallest.
fn almost_locked_sets(marks: &Marks) -> Vec<Arc<[usize]>> {
    let layout = marks.layout;
    // Larger sets are too many to go through, and too hard to see.
    let largest = match layout.side {
        ..=9 => 5,
        10..=16 => 4,
        _ => 3,
    };
    let mut sets: Vec<Arc<[usize]>> = Vec::new();
    for (size, unit) in (1..=largest).cartesian_product(0..layout.units.count()) {
        let values = subsets::values_by_position(unit, marks);
        let _ = tight_choices(&values[..layout.side], (size, size + 1, 0), &mut |positions, _| {
            sets.push(bits(positions).map(|it| layout.units.cells(unit)[it]).sorted().collect());
            ControlFlow::<()>::Continue(())
        });
    }
    sets.into_iter().unique().collect()
}
