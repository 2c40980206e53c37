//! Dynamic chains that call on other techniques whenever they stall.
//!
//! | level | may use, besides locked candidates, pairs and X-Wings from level 1 on |
//! |---|---|
//! | 2 | static chains |
//! | 3 | those, and a static chain from each member of a group |
//! | 4 | dynamic chains |
//! | 5 | those, and chains of level 2 |
//!
//! All the strikes of the first technique that has any are taken. Few of them end up in a proof, so
//! an inner chain is only worked out when its length is asked for.

use std::ops::ControlFlow;

use itertools::Itertools;

use super::closure::{Reach, refuted};
use super::contest::concluding;
use super::trace::{Cause, Route, Trace, Tracer};
use crate::budget::{Budget, Stopped};
use crate::techniques::confinement::Visitor;
use crate::techniques::layout::{Group, Mark};
use crate::techniques::marks::Marks;
use crate::techniques::pattern::{Argument, Because, Deduction, Form, Link, Statement};
use crate::techniques::{Technique, fish, locked, subsets};

/// A trace, with the inner deductions that it made.
pub(super) struct Branch {
    pub trace: Trace,
    inners: Vec<Inner>,
}

struct Inner {
    /// How many nodes the trace had when it stalled.
    stall: usize,
    lead: Lead,
    worked: Option<Worked>,
}

/// How an inner strike can be shown.
enum Lead {
    Pattern(Deduction),
    Static(Mark),
    Multiple(Mark, Vec<Group>),
    Dynamic(Mark, u8),
}

struct Worked {
    deduction: Deduction,
    length: usize,
    /// The strikes of the trace that it needs.
    parents: Vec<u16>,
}

impl Branch {
    pub fn new(
        tracer: &mut Tracer<'_>,
        assumption: Statement,
        level: u8,
        budget: Budget<'_>,
    ) -> Result<Self, Stopped> {
        let mut inners: Vec<Inner> = Vec::new();
        tracer.assume(assumption, usize::MAX);
        while level > 0 && tracer.trace.contradiction.is_none() {
            budget.check()?;
            let stall = tracer.trace.nodes.len();
            for lead in leads(&tracer.state, level, budget)? {
                match &lead {
                    Lead::Pattern(found) => {
                        found.strikes.iter().for_each(|&mark| tracer.add_inner(mark, inners.len()))
                    }
                    Lead::Static(mark) | Lead::Multiple(mark, _) | Lead::Dynamic(mark, _) => {
                        tracer.add_inner(*mark, inners.len())
                    }
                }
                inners.push(Inner { stall, lead, worked: None });
            }
            if tracer.trace.nodes.len() == stall {
                break;
            }
            tracer.follow(usize::MAX);
        }
        Ok(Self { trace: tracer.copy(), inners })
    }

    /// The lengths of the chains to these nodes, added up, and of each inner chain in them. It
    /// gives up once that is above `longest`.
    pub fn length(&mut self, ends: &[usize], longest: usize, marks: &Marks) -> Option<usize> {
        let mut is_counted: Vec<bool> = vec![false; self.inners.len()];
        let mut length: usize = 0;
        for &end in ends {
            self.walk_back(&[end], marks, |_, inner| {
                length += 1;
                if let Some((index, worked)) = inner
                    && !std::mem::replace(&mut is_counted[index], true)
                {
                    length += worked.length;
                }
                length <= longest
            })?;
        }
        Some(length)
    }

    /// All that these nodes follow from, in order.
    pub fn links(&mut self, ends: &[usize], marks: &Marks) -> Vec<Link> {
        let mut needed: Vec<(usize, Option<Deduction>)> = Vec::new();
        self.walk_back(ends, marks, |node, inner| {
            needed.push((node, inner.map(|(_, worked)| worked.deduction.clone())));
            true
        });
        needed.sort_by_key(|&(node, _)| node);
        let link = |(node, inner): (usize, Option<Deduction>)| {
            let statement = self.trace.nodes[node].statement;
            let only_this =
                |inner| Box::new(Deduction { strikes: vec![statement.mark()], ..inner });
            self.trace
                .link(node)
                .or_else(|| Some(Link { statement, because: Because::Inner(only_this(inner?)) }))
        };
        needed.into_iter().filter_map(link).collect()
    }

    /// Visits each node that the ends follow from, once, while `goes_on` says so.
    fn walk_back(
        &mut self,
        ends: &[usize],
        marks: &Marks,
        mut goes_on: impl FnMut(usize, Option<(usize, &Worked)>) -> bool,
    ) -> Option<()> {
        let mut is_seen: Vec<bool> = vec![false; self.trace.nodes.len()];
        let mut pending: Vec<u16> = Vec::with_capacity(64);
        pending.extend(ends.iter().map(|&end| end as u16));
        while let Some(node) = pending.pop().map(usize::from) {
            if std::mem::replace(&mut is_seen[node], true) {
                continue;
            }
            let inner = match self.trace.nodes[node].cause {
                Cause::Inner(index) => {
                    Some((index as usize, self.inners[index as usize].work_out(&self.trace, marks)))
                }
                _ => None,
            };
            pending.extend(inner.map_or(self.trace.parents(node), |(_, worked)| &worked.parents));
            goes_on(node, inner).then_some(())?;
        }
        Some(())
    }
}

fn leads(state: &Marks, level: u8, budget: Budget<'_>) -> Result<Vec<Lead>, Stopped> {
    let patterns: [fn(&Marks, Visitor<'_>) -> ControlFlow<Deduction>; 4] = [
        locked::each,
        |state, visit| subsets::each_hidden(2, state, visit),
        |state, visit| subsets::each_naked(2, state, visit),
        |state, visit| fish::each(2, state, visit),
    ];
    let mut leads: Vec<Lead> = Vec::new();
    for each in patterns {
        let _ = each(state, &mut |found| {
            leads.push(Lead::Pattern(found));
            ControlFlow::Continue(())
        });
        if !leads.is_empty() {
            return Ok(leads);
        }
    }
    if level == 2 || level == 3 {
        let refuted = refuted(state, Reach::Static);
        leads.extend(refuted.marks.into_iter().map(Lead::Static));
        if level == 3 && leads.is_empty() {
            let by_mark = refuted
                .by_group
                .into_iter()
                .sorted_by_key(|&(mark, _)| mark)
                .chunk_by(|&(mark, _)| mark);
            leads.extend(by_mark.into_iter().map(|(mark, pairs)| {
                Lead::Multiple(mark, pairs.map(|(_, group)| group).collect())
            }));
        }
    }
    if level >= 4 {
        leads.extend(
            refuted(state, Reach::Dynamic).marks.into_iter().map(|mark| Lead::Dynamic(mark, 0)),
        );
    }
    if level == 5 && leads.is_empty() {
        let mut tracer = Tracer::new(state, Route::Any, true);
        for mark in state.all().filter(|&mark| state.choices(mark) > 1) {
            let branch = Branch::new(&mut tracer, Statement::placed(mark), 2, budget)?;
            leads.extend(branch.trace.contradiction.map(|_| Lead::Dynamic(mark, 2)));
        }
    }
    Ok(leads)
}

impl Inner {
    fn work_out(&mut self, trace: &Trace, marks: &Marks) -> &Worked {
        self.worked.get_or_insert_with(|| {
            let (mut state, before) = (marks.clone(), &trace.nodes[..self.stall]);
            let strikes = before.iter().filter(|node| !node.statement.is_placement());
            strikes.for_each(|node| state.strike(node.statement.mark()));
            let (length, deduction) =
                self.lead.follow(&state).expect("a lead holds where it was found");
            let gone = deduction.leans_on(marks, &state).into_iter().sorted_unstable().dedup();
            let parents = gone.filter_map(|mark| Some(trace.find(Statement::struck(mark))? as u16));
            Worked { parents: parents.collect(), deduction, length }
        })
    }
}

impl Lead {
    /// The deduction, after the length of its chains.
    fn follow(&self, state: &Marks) -> Option<(usize, Deduction)> {
        let path = |tracer: &mut Tracer<'_>, from: Mark, to: Mark| {
            tracer.assume(Statement::placed(from), usize::MAX);
            Some(tracer.trace.path(tracer.node_of(Statement::struck(to))?))
        };
        let (mark, technique, form, chains, length) = match *self {
            Self::Pattern(ref found) => return Some((0, found.clone())),
            Self::Static(mark) => {
                let chain = path(&mut Tracer::new(state, Route::Any, false), mark, mark)?;
                (mark, Technique::ForcingChain, Form::Contradiction, vec![chain], None)
            }
            Self::Multiple(mark, ref groups) => {
                // A static chain holds in reverse, so one trace from the mark measures them all.
                let mut tracer = Tracer::new(state, Route::Any, false);
                tracer.assume(Statement::placed(mark), usize::MAX);
                let depth = |member: Mark| {
                    Some(tracer.trace.nodes[tracer.node_of(Statement::struck(member))?].depth)
                };
                let group = *groups
                    .iter()
                    .min_by_key(|&&group| state.members(group).filter_map(depth).sum::<u16>())?;
                let chains = state.members(group).map(|member| path(&mut tracer, member, mark));
                (
                    mark,
                    super::forcing_technique(group, state),
                    Form::Cases(group),
                    chains.collect::<Option<_>>()?,
                    None,
                )
            }
            Self::Dynamic(mark, level) => {
                let mut tracer = Tracer::new(state, Route::Any, true);
                let mut branch =
                    Branch::new(&mut tracer, Statement::placed(mark), level, Budget::default())
                        .ok()?;
                let ends = branch.trace.contradiction?;
                let (chain, length) =
                    (branch.links(&ends, state), branch.length(&ends, usize::MAX, state));
                (mark, Technique::DynamicChains, Form::Contradiction, vec![chain], length)
            }
        };
        let length = length.unwrap_or_else(|| chains.iter().map(Vec::len).sum());
        Some((length, concluding(technique, Statement::struck(mark), Argument { form, chains })))
    }
}
