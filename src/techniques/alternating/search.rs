//! Finding the shortest chains, by Dijkstra's algorithm from each node in turn.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::graph::{Edge, Graph, LinkKind};
use crate::budget::{Budget, Stopped};
use crate::techniques::layout::Mark;
use crate::techniques::shapes::{Alternation, Inference};

/// No chain takes more effort than twelve plain links.
const MOST_EFFORT: usize = 24;

/// The links that a chain may use.
#[derive(Clone, Copy)]
pub(in crate::techniques) struct Route {
    pub strong: &'static [LinkKind],
    /// Whether each weak link must join two places of one value, and not two values of one cell.
    pub keeps_values: bool,
}

/// For each set of candidates that some chain on the route eliminates, the shortest such chain. Each comes with
/// those candidates.
pub(in crate::techniques) fn shortest(
    graph: &Graph<'_>,
    route: Route,
    budget: Budget<'_>,
) -> Result<Vec<(Vec<Mark>, Alternation)>, Stopped> {
    let mut search = Search {
        graph,
        route,
        start: 0,
        false_after: vec![None; graph.nodes.len()],
        true_after: vec![None; graph.nodes.len()],
        queue: vec![Vec::new(); MOST_EFFORT + 1],
        is_rival_of_start: vec![false; graph.marks.layout.mark_count()],
        best: FxHashMap::default(),
    };
    for start in 0..graph.nodes.len() {
        budget.check()?;
        search.go_from(start);
    }
    let found = search.best.into_iter().map(|(strikes, (_, chain))| (strikes, chain));
    Ok(found.sorted_by(|one, other| one.0.cmp(&other.0)).collect())
}

struct Search<'a> {
    graph: &'a Graph<'a>,
    route: Route,
    /// The node that is assumed to be false.
    start: usize,
    /// For each node that follows to be false, the true node that makes it so. The start has itself.
    false_after: Vec<Option<usize>>,
    /// For each node that follows to be true, the false node that makes it so, and the link between them.
    true_after: Vec<Option<(usize, &'a Edge)>>,
    /// The strong links to follow, each with its false node, indexed by the effort of the chain that they end.
    queue: Vec<Vec<(usize, &'a Edge)>>,
    /// Indexed by the mark.
    is_rival_of_start: Vec<bool>,
    /// By the candidates that it eliminates: the shortest chain so far, after its effort.
    best: FxHashMap<Vec<Mark>, (usize, Alternation)>,
}

impl<'a> Search<'a> {
    fn go_from(&mut self, start: usize) {
        let nodes = &self.graph.nodes;
        if !nodes[start].strong.iter().any(|edge| self.route.strong.contains(&edge.kind)) {
            return;
        }
        self.start = start;
        self.false_after.fill(None);
        self.true_after.fill(None);
        nodes[start].rivals.iter().for_each(|mark| self.is_rival_of_start[mark.index()] = true);
        self.make_false(start, start, 0);
        for effort in 0..=MOST_EFFORT {
            while let Some((from, edge)) = self.queue[effort].pop() {
                if self.true_after[edge.to].is_none() {
                    self.true_after[edge.to] = Some((from, edge));
                    self.make_true(edge.to, effort);
                }
            }
        }
        nodes[start].rivals.iter().for_each(|mark| self.is_rival_of_start[mark.index()] = false);
    }

    fn make_false(&mut self, node: usize, cause: usize, effort: usize) {
        self.false_after[node] = Some(cause);
        for edge in &self.graph.nodes[node].strong {
            if self.route.strong.contains(&edge.kind)
                && self.true_after[edge.to].is_none()
                && let Some(waiting) = self.queue.get_mut(effort + edge.effort)
            {
                waiting.push((node, edge));
            }
        }
    }

    fn make_true(&mut self, node: usize, effort: usize) {
        let (nodes, mut is_loop) = (&self.graph.nodes, false);
        for &other in &nodes[node].weak {
            if !self.route.keeps_values || nodes[other].value == nodes[node].value {
                is_loop |= other == self.start;
                if self.false_after[other].is_none() {
                    self.make_false(other, node, effort);
                }
            }
        }
        // The search from the other end finds the same chain backwards.
        if node > self.start {
            self.consider(node, effort, is_loop);
        }
    }

    /// Keeps the chain that ends in this node, if none so short eliminates the same.
    fn consider(&mut self, end: usize, effort: usize, is_loop: bool) {
        let marks = self.graph.marks;
        let strikes = match is_loop {
            true => self
                .chain_to(end, true)
                .map_or(Vec::new(), |it| marks.ruled_out_by(&it.certainties(marks))),
            false => {
                let rivals = self.graph.nodes[end].rivals.iter().copied();
                rivals.filter(|mark| self.is_rival_of_start[mark.index()]).collect()
            }
        };
        if !strikes.is_empty()
            && self.best.get(&strikes).is_none_or(|&(least, _)| effort < least)
            && let Some(chain) = self.chain_to(end, is_loop)
        {
            self.best.insert(strikes, (effort, chain));
        }
    }

    /// The chain from the start to a true node, unless it is a single link or runs into itself. Some part of a chain
    /// that runs into itself is a step too, and a simpler one.
    fn chain_to(&self, end: usize, is_loop: bool) -> Option<Alternation> {
        let (nodes, mut links) = (&self.graph.nodes, Vec::<(usize, &Edge)>::new());
        let mut link = self.true_after[end]?;
        loop {
            if links.iter().any(|&later| self.overlap(link, later)) {
                return None;
            }
            links.push(link);
            if link.0 == self.start {
                break;
            }
            link = self.true_after[self.false_after[link.0]?]?;
        }
        let inference = |&(from, edge): &(usize, &Edge)| Inference {
            ends: [from, edge.to].map(|node| nodes[node].marks.clone()),
            within: edge.within.clone(),
        };
        (links.len() > 1)
            .then(|| Alternation { links: links.iter().rev().map(inference).collect(), is_loop })
    }

    /// Whether two links have a candidate in common, or lie in sets with a cell in common.
    fn overlap(&self, one: (usize, &Edge), other: (usize, &Edge)) -> bool {
        let ends = |(from, edge): (usize, &Edge)| {
            self.graph.nodes[from].marks.iter().chain(&self.graph.nodes[edge.to].marks)
        };
        let (cells, others) = (one.1.within.cells(), other.1.within.cells());
        ends(one).any(|mark| ends(other).contains(mark))
            || cells.iter().any(|it| others.contains(it))
    }
}
