//! Patterns of two or three strong links on one value.
//!
//! A *strong link* is a unit where the value lies in one of two *ends*. An end is a cell or, in a
//! *grouped* link, several where a block meets a line. Links form a path when an end of each shares
//! a unit with an end of the next. Not both of those can hold the value, so one of the path's two
//! outer ends does, and it is struck from the cells that see both.
//!
//! Two links are a *Skyscraper* in parallel lines, a *Two-String Kite* in a row and a column, and a
//! *Turbot Fish* if one is in a block. A grouped link in a block makes an *Empty Rectangle*.

use std::cmp::Reverse;

use itertools::Itertools;

use super::Technique;
use super::layout::{Kind, Mark, UnitSet};
use super::marks::Marks;
use super::pattern::{Deduction, Pattern, StrongLink};
use crate::grid::bits;

/// A link in one of its two directions.
struct Directed {
    link: StrongLink,
    /// For each end, the units that hold all of it.
    units: [UnitSet; 2],
    cells: CellSet,
    /// Whether the grid is so large that cells share bits.
    shares_bits: bool,
    /// For each end, the value's places that see all of it.
    seen: [CellSet; 2],
}

/// A set of cells as a bit mask. In a large grid several cells map to one bit, so masks that do not
/// overlap prove two sets disjoint, but masks that overlap prove nothing.
type CellSet = u128;

fn cell_set(cells: impl IntoIterator<Item = usize>) -> CellSet {
    cells.into_iter().fold(0, |set, cell| set | 1 << (cell % CellSet::BITS as usize))
}

/// The easiest path of two links or three, and of those the one that strikes most.
pub(super) fn find(length: usize, marks: &Marks) -> Option<Deduction> {
    all(length, marks).into_iter().min_by_key(|found| (found.rating, Reverse(found.strikes.len())))
}

/// Every path of two links, or of three, that strikes something.
pub(super) fn all(length: usize, marks: &Marks) -> Vec<Deduction> {
    let mut found: Vec<Deduction> = Vec::new();
    for value in marks.layout.values() {
        let mut links = links_on(value, marks);
        // Two cells of a block that share a line are that line's link too. Among three links the
        // scale rates a block's lower, but does not count these as such.
        links.retain(|it| length == 2 || !is_in_a_block_and_a_line(it, marks));
        let starts: Vec<UnitSet> = links.iter().map(|link| link.units[0]).collect();
        let followers = |from: &Directed| {
            let meeting = (0..starts.len()).filter(|&to| from.units[1] & starts[to] != 0);
            meeting.filter(|&to| are_apart(from, &links[to])).collect_vec()
        };
        let followers = links.iter().map(followers).collect_vec();
        let mut visit = |path: &[&Directed]| found.extend(deduce(path, value, marks));
        for (first, seconds) in links.iter().zip(&followers) {
            // The search finds each path twice, once from each end, and keeps only one of the two.
            let can_end = |last: &&Directed| {
                first.link.unit < last.link.unit
                    && (first.seen[0] & last.seen[1] != 0 || first.units[0] & last.units[1] != 0)
                    && are_apart(first, last)
            };
            for &second in seconds {
                let lasts = if length == 2 { &[second] } else { &followers[second][..] };
                for last in lasts.iter().map(|&last| &links[last]).filter(can_end) {
                    visit(&[first, &links[second], last][..length]);
                }
            }
        }
    }
    found
}

fn links_on(value: u8, marks: &Marks) -> Vec<Directed> {
    let layout = marks.layout;
    let (mut links, shares_bits) = (Vec::new(), layout.cells().len() > CellSet::BITS as usize);
    for unit in layout.scan() {
        for [first, second] in splits(unit, marks.places(unit, value), marks) {
            let cells = layout.units.cells(unit);
            let ends =
                [first, second].map(|end| bits(end).map(|position| cells[position]).collect_vec());
            let [near, far] = ends.each_ref().map(|end| layout.shared_units(end.iter().copied()));
            let [near_seen, far_seen] = ends.each_ref().map(|end| {
                cell_set(marks.seen_by_all(end, value).map(|mark| layout.candidate(mark).cell))
            });
            let cells = cell_set(ends.iter().flatten().copied());
            let back = StrongLink { unit, ends: [ends[1].clone(), ends[0].clone()] };
            links.extend([
                Directed {
                    link: StrongLink { unit, ends },
                    units: [near, far],
                    cells,
                    shares_bits,
                    seen: [near_seen, far_seen],
                },
                Directed {
                    link: back,
                    units: [far, near],
                    cells,
                    shares_bits,
                    seen: [far_seen, near_seen],
                },
            ]);
        }
    }
    links
}

/// The ways to share a unit's places between two ends. Where a row and a column cross in a block,
/// the cell at the crossing is in both.
pub(super) fn splits(unit: usize, places: u32, marks: &Marks) -> Vec<[u32; 2]> {
    let lowest = places & places.wrapping_neg();
    match places.count_ones() {
        0 | 1 => Vec::new(),
        2 => vec![[lowest, places ^ lowest]],
        _ => {
            let kinds = [Kind::Row, Kind::Column, Kind::Block];
            let crossings = kinds.into_iter().flat_map(|kind| marks.layout.crossings(unit, kind));
            let parts =
                crossings.map(|&(_, shared)| places & shared).filter(|&part| part != places);
            let pairs = parts.collect_vec().into_iter().tuple_combinations();
            pairs.filter(|(first, second)| first | second == places).map(Into::into).collect()
        }
    }
}

fn is_in_a_block_and_a_line(directed: &Directed, marks: &Marks) -> bool {
    let lines = (1 << (2 * marks.layout.side)) - 1;
    marks.layout.kind_of(directed.link.unit) == Kind::Block
        && directed.units[0] & directed.units[1] & lines != 0
}

fn are_apart(first: &Directed, second: &Directed) -> bool {
    first.cells & second.cells == 0
        || first.shares_bits
            && first.link.unit != second.link.unit
            && cells(first).all(|cell| !cells(second).contains(&cell))
}

fn cells(directed: &Directed) -> impl Iterator<Item = usize> {
    directed.link.ends.iter().flatten().copied()
}

fn deduce(path: &[&Directed], value: u8, marks: &Marks) -> Option<Deduction> {
    let (first, last) = (path[0], path[path.len() - 1]);
    let is_ring = last.units[1] & first.units[0] != 0;
    let joints =
        path.iter().circular_tuple_windows().skip(if is_ring { 0 } else { path.len() - 1 });
    let mut strikes: Vec<Mark> = Vec::new();
    for (from, to) in joints {
        let ends = [&from.link.ends[1][..], &to.link.ends[0]].concat();
        strikes.extend(marks.seen_by_all(&ends, value));
    }
    let is_outside = |mark: &Mark| {
        let cell = marks.layout.candidate(*mark).cell;
        path.iter().all(|directed| !cells(directed).contains(&cell))
    };
    strikes.retain(is_outside);
    let (technique, tenths) = classify(path, marks);
    let links = || path.iter().map(|directed| directed.link.clone()).collect();
    let pattern = || Pattern::Links { value, links: links(), is_ring };
    Some(Deduction::striking(technique, strikes, pattern)?.harder_by(tenths))
}

fn classify(path: &[&Directed], marks: &Marks) -> (Technique, usize) {
    let kind = |directed: &&Directed| marks.layout.kind_of(directed.link.unit);
    let is_grouped = |directed: &&&Directed| cells(directed).count() > 2;
    let has_block = path.iter().map(kind).contains(&Kind::Block);
    let of_two = match path.iter().filter(is_grouped).map(kind).collect_vec()[..] {
        [] if has_block => Technique::TurbotFish,
        [] if path.iter().map(kind).all_equal() => Technique::Skyscraper,
        [] => Technique::TwoStringKite,
        [Kind::Block] => Technique::EmptyRectangle,
        _ => Technique::GroupedTurbotFish,
    };
    match of_two {
        _ if path.len() == 2 => (of_two, 0),
        Technique::Skyscraper => (Technique::ThreeStrongLinks, 0),
        Technique::TurbotFish => (Technique::ThreeStrongLinks, 1),
        Technique::TwoStringKite => (Technique::ThreeStrongLinks, 2),
        _ => (Technique::ThreeStrongLinks, 3),
    }
}
