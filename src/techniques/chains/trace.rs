//! All that follows from one assumption, breadth first.
//!
//! A statement keeps the first derivation that is found for it, and placements are followed up
//! before strikes. Both are part of the scale: they decide how long a chain comes out.

use std::ops::Range;

use crate::grid::bits;
use crate::techniques::layout::{Group, Mark, Slot};
use crate::techniques::marks::Marks;
use crate::techniques::pattern::{Because, Link, Statement};

/// Which groups a chain may pass through.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Route {
    /// Units only, so that it keeps to one value.
    OneValue,
    /// Any to strike, and only cells to place.
    Pairs,
    Any,
}

impl Route {
    /// Those of a mark's slots in whose groups striking it may place another.
    #[inline]
    pub fn placing(self, slots: &[Slot; 4]) -> &[Slot] {
        match self {
            Self::OneValue => &slots[1..],
            Self::Pairs => &slots[..1],
            Self::Any => slots,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Cause {
    Assumed,
    Rival,
    Last(Group),
    /// An inner deduction, by its index. Its parents are not listed here.
    Inner(u32),
}

#[derive(Clone)]
pub(super) struct Node {
    pub statement: Statement,
    pub cause: Cause,
    /// Its chain is at least this long, and exactly so if static.
    pub depth: u16,
    parents: Range<u32>,
}

#[derive(Default)]
pub(super) struct Trace {
    pub nodes: Vec<Node>,
    parents: Vec<u16>,
    /// A statement and, later, its opposite. They end a dynamic trace.
    pub contradiction: Option<[usize; 2]>,
}

impl Trace {
    pub fn parents(&self, node: usize) -> &[u16] {
        let Range { start, end } = self.nodes[node].parents;
        &self.parents[start as usize..end as usize]
    }

    pub fn find(&self, statement: Statement) -> Option<usize> {
        self.nodes.iter().position(|node| node.statement == statement)
    }

    /// `None` for an inner deduction.
    pub fn link(&self, node: usize) -> Option<Link> {
        let because = match self.nodes[node].cause {
            Cause::Assumed => Because::Assumed,
            Cause::Rival => {
                Because::Rival(self.nodes[usize::from(self.parents(node)[0])].statement.mark())
            }
            Cause::Last(group) => Because::Last(group),
            Cause::Inner(_) => return None,
        };
        Some(Link { statement: self.nodes[node].statement, because })
    }

    /// The static chain that ends in a node.
    pub fn path(&self, end: usize) -> Vec<Link> {
        let back = std::iter::successors(Some(end), |&node| {
            Some(usize::from(*self.parents(node).first()?))
        });
        let mut links: Vec<Link> = back.filter_map(|node| self.link(node)).collect();
        links.reverse();
        links
    }
}

/// Makes traces in one grid.
pub(super) struct Tracer<'a> {
    pub marks: &'a Marks<'a>,
    /// The marks without the strikes that a dynamic trace has followed up.
    pub state: Marks<'a>,
    pub trace: Trace,
    pub route: Route,
    is_dynamic: bool,
    /// By statement: its node's index plus one, or 0.
    found: Vec<u16>,
    /// The nodes before these have been followed up, if they are of that kind.
    next_placement: usize,
    next_strike: usize,
}

impl<'a> Tracer<'a> {
    pub fn new(marks: &'a Marks<'a>, route: Route, is_dynamic: bool) -> Self {
        let found = vec![0; 2 * marks.layout.mark_count()];
        let (state, trace) = (marks.clone(), Trace::default());
        Self { marks, state, trace, route, is_dynamic, found, next_placement: 0, next_strike: 0 }
    }

    /// Starts afresh, and follows chains up to a length.
    pub fn assume(&mut self, statement: Statement, longest: usize) {
        self.trace.nodes.drain(..).for_each(|node| self.found[node.statement.index()] = 0);
        self.trace.parents.clear();
        (self.trace.contradiction, self.next_placement, self.next_strike) = (None, 0, 0);
        if self.is_dynamic {
            self.state.reset_to(self.marks);
        }
        self.push(statement, Cause::Assumed, 1, 0);
        self.follow(longest);
    }

    pub fn node_of(&self, statement: Statement) -> Option<usize> {
        usize::from(self.found[statement.index()]).checked_sub(1)
    }

    pub fn copy(&self) -> Trace {
        let Trace { nodes, parents, contradiction } = &self.trace;
        Trace { nodes: nodes.clone(), parents: parents.clone(), contradiction: *contradiction }
    }

    /// Adds the strike of an inner deduction, unless it is known.
    pub fn add_inner(&mut self, mark: Mark, inner: usize) {
        if self.node_of(Statement::struck(mark)).is_none() && self.trace.contradiction.is_none() {
            self.push(
                Statement::struck(mark),
                Cause::Inner(inner as u32),
                2,
                self.trace.parents.len(),
            );
        }
    }

    pub fn follow(&mut self, longest: usize) {
        while self.trace.contradiction.is_none() {
            let (cursor, wants_placement) = match self.next_placement < self.trace.nodes.len() {
                true => (&mut self.next_placement, true),
                false => (&mut self.next_strike, false),
            };
            let index = std::mem::replace(cursor, *cursor + 1);
            let Some(&Node { statement, depth, .. }) = self.trace.nodes.get(index) else {
                return self.next_strike = index;
            };
            if statement.is_placement() != wants_placement || usize::from(depth) >= longest {
                continue;
            }
            match wants_placement {
                true => self.strike_rivals(index, statement.mark(), depth),
                false => self.place_last_members(statement.mark()),
            }
        }
    }

    fn strike_rivals(&mut self, parent: usize, placed: Mark, depth: u16) {
        let layout = self.marks.layout;
        let own = &layout.slots(placed)[usize::from(self.route == Route::OneValue)..];
        if own.iter().any(|&slot| self.strike_others_in(slot, parent, depth))
            || !layout.sees_further
        {
            return;
        }
        let _ = layout
            .further_slots(placed)
            .iter()
            .any(|&slot| self.strike_others_in(slot, parent, depth))
            || layout
                .further_rivals(placed)
                .any(|it| self.state.has(it) && self.strike(it, parent, depth));
    }

    /// This and the next two say whether they end the trace.
    #[inline(always)]
    fn strike_others_in(&mut self, Slot { group, bit }: Slot, parent: usize, depth: u16) -> bool {
        let layout = self.marks.layout;
        bits(self.state.open(group) & !(1 << bit))
            .any(|rival| self.strike(layout.member(group, rival), parent, depth))
    }

    #[inline(always)]
    fn strike(&mut self, rival: Mark, parent: usize, depth: u16) -> bool {
        let struck = Statement::struck(rival);
        self.found[struck.index()] == 0 && {
            self.trace.parents.push(parent as u16);
            self.push(struck, Cause::Rival, depth + 1, self.trace.parents.len() - 1)
        }
    }

    /// Places the member that is left in a group without the one in this slot, if just one is.
    #[inline(always)]
    fn place_last_in(&mut self, Slot { group, bit }: Slot) -> bool {
        let (layout, rest) = (self.marks.layout, self.state.open(group) & !(1 << bit));
        if rest == 0 || rest & (rest - 1) != 0 {
            return false;
        }
        let placed = Statement::placed(layout.member(group, rest.trailing_zeros() as usize));
        if self.found[placed.index()] != 0 {
            return false;
        }
        let (first_parent, mut depth) = (self.trace.parents.len(), 0);
        for other in bits(self.marks.open(group) & !rest) {
            let parent = self.found[Statement::struck(layout.member(group, other)).index()] - 1;
            depth = depth.max(self.trace.nodes[usize::from(parent)].depth);
            self.trace.parents.push(parent);
        }
        self.push(placed, Cause::Last(group), depth + 1, first_parent)
    }

    fn place_last_members(&mut self, struck: Mark) {
        let layout = self.marks.layout;
        let further = if self.route == Route::Pairs { &[] } else { layout.further_slots(struck) };
        let has_ended =
            self.route.placing(layout.slots(struck)).iter().any(|&slot| self.place_last_in(slot))
                || further.iter().any(|&slot| self.place_last_in(slot));
        if self.is_dynamic && !has_ended {
            self.state.strike(struck);
        }
    }

    /// Says whether that ends the trace.
    #[inline]
    fn push(
        &mut self,
        statement: Statement,
        cause: Cause,
        depth: u16,
        first_parent: usize,
    ) -> bool {
        let parents = first_parent as u32..self.trace.parents.len() as u32;
        self.trace.nodes.push(Node { statement, cause, depth, parents });
        self.found[statement.index()] = self.trace.nodes.len() as u16;
        let opposite = self.node_of(!statement).filter(|_| self.is_dynamic);
        self.trace.contradiction = opposite.map(|opposite| [opposite, self.trace.nodes.len() - 1]);
        opposite.is_some()
    }
}
