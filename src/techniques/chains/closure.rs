//! Which placements chains can refute, for all of them at once.
//!
//! Each candidate holds two sets of *sources*, as bits: the assumed placements that place it, and
//! those that strike it. The sets flow through the groups until they stop growing. That finds no
//! chain, but tells where one is worth looking for.

use fearless_simd::{Level, dispatch, prelude::*, u32x8};

use crate::grid::bits;
use crate::techniques::layout::{Group, Mark};
use crate::techniques::marks::Marks;

const SOURCES_AT_ONCE: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reach {
    Static,
    Dynamic,
    /// Dynamic, and never from one value to another.
    OneValue,
}

#[derive(Default)]
pub(super) struct Refuted {
    /// The placements that lead to a contradiction; if static, to being struck themselves.
    pub marks: Vec<Mark>,
    /// If static: the placements that strike all of a group of three or more.
    pub by_group: Vec<(Mark, Group)>,
}

pub(super) fn refuted(marks: &Marks, reach: Reach) -> Refuted {
    let web = Web::new(marks, reach);
    let mut refuted = Refuted::default();
    for first in (0..web.marks.len()).step_by(SOURCES_AT_ONCE) {
        dispatch!(Level::new(), simd => web.follow(simd, first, reach, &mut refuted));
    }
    refuted
}

/// The open candidates by index, and the groups that offer a choice among them.
struct Web {
    marks: Vec<Mark>,
    /// Each with where its members end. Those of one size lie together, which makes the loops
    /// over them predictable.
    groups: Vec<(Group, usize)>,
    members: Vec<u16>,
    /// Each candidate with each of its rivals that shares no group with it.
    rivals: Vec<[u16; 2]>,
}

#[derive(Clone, Copy)]
struct Sources<S: Simd> {
    placing: u32x8<S>,
    striking: u32x8<S>,
}

impl Web {
    fn new(marks: &Marks, reach: Reach) -> Self {
        let layout = marks.layout;
        let open = layout.cells().filter(|&cell| marks.values(cell).len() > 1);
        let open: Vec<Mark> = open.flat_map(|cell| marks.members(Group::of_cell(cell))).collect();
        let mut index_of: Vec<u16> = vec![0; layout.mark_count()];
        (0..).zip(&open).for_each(|(index, mark)| index_of[mark.index()] = index);

        let skipped = if reach == Reach::OneValue { layout.cells().len() } else { 0 };
        let mut by_size: Vec<Vec<Group>> =
            (0..=layout.side).map(|_| Vec::with_capacity(128)).collect();
        for group in marks
            .groups()
            .skip(skipped)
            .filter(|&group| marks.open(group) & marks.open(group).wrapping_sub(1) != 0)
        {
            by_size[marks.open(group).count_ones() as usize].push(group);
        }
        let mut members: Vec<u16> = Vec::with_capacity(4 * open.len());
        let mut groups: Vec<(Group, usize)> = Vec::with_capacity(4 * layout.cells().len());
        for group in by_size.into_iter().flatten() {
            marks.members(group).for_each(|mark| members.push(index_of[mark.index()]));
            groups.push((group, members.len()));
        }
        let mut rivals: Vec<[u16; 2]> = Vec::new();
        for &mark in open.iter().filter(|_| layout.sees_further) {
            let others =
                layout.further_rivals(mark).filter(|&it| marks.has(it) && marks.choices(it) > 1);
            rivals.extend(others.map(|other| [mark, other].map(|it| index_of[it.index()])));
        }
        Self { marks: open, groups, members, rivals }
    }

    #[inline(always)]
    fn lists(&self) -> impl Iterator<Item = (Group, &[u16])> {
        let mut start: usize = 0;
        self.groups.iter().map(move |&(group, end)| {
            (group, &self.members[std::mem::replace(&mut start, end)..end])
        })
    }

    /// Follows the sources from `first` on, as many as fit.
    #[inline(always)]
    fn follow<S: Simd>(&self, simd: S, first: usize, reach: Reach, refuted: &mut Refuted) {
        let none = u32x8::splat(simd, 0);
        let sources = &self.marks[first..self.marks.len().min(first + SOURCES_AT_ONCE)];
        let mut all = vec![Sources { placing: none, striking: none }; self.marks.len()];
        for (source, own) in all[first..][..sources.len()].iter_mut().enumerate() {
            own.placing[source / 32] = 1 << (source % 32);
        }
        let mut failed = none;
        loop {
            let mut grown = none;
            for (_, members) in self.lists() {
                grown |= flow(members, &mut all, reach, &mut failed);
            }
            for [one, other] in self.rivals.iter().map(|pair| pair.map(usize::from)) {
                let new = all[one].placing & !all[other].striking;
                all[other].striking |= new;
                grown |= new;
            }
            if (grown & !failed).simd_eq(0).all_true() {
                break;
            }
        }
        if reach == Reach::Static {
            for (source, own) in all[first..][..sources.len()].iter().enumerate() {
                failed[source / 32] |= own.striking[source / 32] & 1 << (source % 32);
            }
            for (group, members) in self.lists().filter(|(_, members)| members.len() > 2) {
                let mut emptying = !none;
                for &member in members {
                    emptying &= all[usize::from(member)].striking;
                }
                if !emptying.simd_eq(0).all_true() {
                    refuted
                        .by_group
                        .extend(listed(emptying.into(), sources).map(|mark| (mark, group)));
                }
            }
        }
        refuted.marks.extend(listed(failed.into(), sources));
    }
}

/// Passes the sets on within one group, and returns the sources that reached something new.
#[inline(always)]
fn flow<S: Simd>(
    members: &[u16],
    all: &mut [Sources<S>],
    reach: Reach,
    failed: &mut u32x8<S>,
) -> u32x8<S> {
    let none = u32x8::splat(failed.simd, 0);
    let (mut placing_any, mut placing_two, mut grown) = (none, none, none);
    for &member in members {
        let placing = all[usize::from(member)].placing;
        placing_two |= placing_any & placing;
        placing_any |= placing;
    }
    let (mut sparing_any, mut sparing_two) = (none, none);
    for &member in members {
        let own = &mut all[usize::from(member)];
        let striking = own.striking | placing_two | placing_any & !own.placing;
        grown |= striking ^ own.striking;
        own.striking = striking;
        sparing_two |= sparing_any & !striking;
        sparing_any |= !striking;
    }
    if reach != Reach::Static {
        *failed |= !sparing_any;
    } else if members.len() > 2 {
        return grown;
    }
    for &member in members {
        let own = &mut all[usize::from(member)];
        let placing = own.placing | !sparing_any | !sparing_two & !own.striking;
        grown |= placing ^ own.placing;
        own.placing = placing;
    }
    grown
}

fn listed(set: [u32; 8], sources: &[Mark]) -> impl Iterator<Item = Mark> {
    let indices = (0..8).flat_map(move |word| bits(set[word]).map(move |bit| 32 * word + bit));
    indices.filter_map(|index| sources.get(index).copied())
}
