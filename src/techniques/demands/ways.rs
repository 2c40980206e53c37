//! Enumerating the ways to meet a demand, by a depth-first search with memoisation.
//!
//! The search assigns the cells one by one, and each narrows the candidates of those after it. The
//! *gist* of a partial assignment is all else that matters about it, such as the sum so far. Two partial
//! assignments with the same gist, which leave the remaining cells the same candidates, have the same
//! completions, so only the first is explored. A cage of nine cells thus costs 512 visits, not 362,880.

use itertools::Itertools;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::demand::{Demand, Member, Test};
use super::reader::{Reader, mixed};
use crate::grid::ValueSet;
use crate::primitives::{Primitive, Propagator};

/// A search gives up after this many visits, and eliminates nothing. No person would try so many either.
const MOST_VISITS: usize = 30_000;

/// A large rule is searched only if its cells can be filled in at most this many ways. Until then, only its
/// propagator is asked.
const FEW_FILLINGS: usize = 300;

/// The values that each cell of a demand can have.
pub(crate) type Options = SmallVec<[ValueSet; 10]>;

/// What all the ways have in common.
#[derive(Clone)]
pub(crate) struct Ways {
    /// The values that each cell has in some way. All are empty if there is no way.
    pub used: Options,
    /// The values that every way has somewhere.
    pub needed: ValueSet,
}

pub(super) struct Search<'a> {
    demand: &'a Demand,
    /// The candidates to start from.
    options: Options,
    readers: Vec<Reader<'a>>,
    /// That of a large rule. Such a demand has no other member, and the same cells in the same order.
    propagator: Option<&'a dyn Propagator>,
    /// The partial assignment: the values of the first cells.
    values: Vec<u8>,
    /// For a sum: the least and the most that the cells from each one on can add to it.
    reach: Vec<(i32, i32)>,
    used: Options,
    /// The results of `visit` so far, by a hash of the gist and the remaining cells' candidates.
    known: FxHashMap<u128, Option<ValueSet>>,
    visits: usize,
}

impl<'a> Search<'a> {
    pub fn new(demand: &'a Demand, options: &Options) -> Self {
        let mut search = Self {
            demand,
            options: options.clone(),
            readers: Vec::new(),
            propagator: None,
            values: Vec::new(),
            reach: Vec::new(),
            used: Options::from_elem(ValueSet::EMPTY, options.len()),
            known: FxHashMap::default(),
            visits: 0,
        };
        match &demand.test {
            Test::Sum { weights, .. } => search.measure(weights),
            Test::All(members) => members.iter().for_each(|member| search.prepare(member)),
        }
        search
    }

    pub fn sum_up(mut self) -> Ways {
        let needed = self.visit(&self.options.clone()).unwrap_or_default();
        match self.visits > MOST_VISITS {
            true => Ways { used: self.options, needed: ValueSet::EMPTY },
            false => Ways { used: self.used, needed },
        }
    }

    pub fn list(mut self, most: usize) -> Option<Vec<Vec<u8>>> {
        let mut ways: Vec<Vec<u8>> = Vec::new();
        self.collect(&self.options.clone(), most, &mut ways);
        (ways.len() <= most && self.visits <= MOST_VISITS).then_some(ways)
    }

    fn measure(&mut self, weights: &[i32]) {
        self.reach = vec![(0, 0); weights.len() + 1];
        for (nth, (values, weight)) in self.options.iter().zip(weights).enumerate().rev() {
            let ends = values.iter().map(|value| weight * i32::from(value)).minmax().into_option();
            let ((least, most), later) = (ends.unwrap_or_default(), self.reach[nth + 1]);
            self.reach[nth] = (least + later.0, most + later.1);
        }
    }

    fn prepare(&mut self, Member { primitive, positions }: &'a Member) {
        match primitive {
            Primitive::Values(_, values) => {
                self.options[positions[0]] = self.options[positions[0]] & *values
            }
            Primitive::Automaton(_, table) => {
                self.readers.push(Reader::new(table, positions, &self.options))
            }
            Primitive::Other(propagator) => {
                self.propagator = Some(&**propagator);
                propagator.narrow(&self.options.clone(), &mut self.options);
                let fillings =
                    self.options.iter().fold(1, |all, values| values.len().saturating_mul(all));
                if fillings > FEW_FILLINGS {
                    self.visits = MOST_VISITS + 1;
                }
            }
            _ => {}
        }
    }

    /// Explores the completions of the partial assignment, where `later` has the candidates of the
    /// remaining cells. Returns the values that every completion uses, or `None` if there is none.
    fn visit(&mut self, later: &[ValueSet]) -> Option<ValueSet> {
        self.readers.iter_mut().for_each(|reader| reader.read_on(&self.values));
        let gist = self.gist()?;
        if later.is_empty() {
            return self.passes().then_some(ValueSet::EMPTY);
        }
        // Were two keys to collide, the check of each step against the solution would show it.
        let packed =
            |four: &[ValueSet]| four.iter().fold(0, |all, it| all << 32 | u128::from(it.0));
        let key = later.chunks(4).map(packed).fold(mixed(gist, later.len() as u128), mixed);
        if let Some(&known) = self.known.get(&key) {
            return known;
        }
        self.visits += 1;
        let (nth, mut needed): (usize, Option<ValueSet>) = (self.values.len(), None);
        for value in later[0].iter() {
            let Some(rest) =
                (self.visits <= MOST_VISITS).then(|| self.after(value, later)).flatten()
            else {
                continue;
            };
            self.values.push(value);
            if let Some(theirs) = self.visit(&rest).map(|theirs| theirs | ValueSet::only(value)) {
                self.used[nth] |= ValueSet::only(value);
                needed = Some(needed.unwrap_or(theirs) & theirs);
            }
            self.values.pop();
        }
        self.known.insert(key, needed);
        needed
    }

    fn collect(&mut self, later: &[ValueSet], most: usize, ways: &mut Vec<Vec<u8>>) {
        if ways.len() > most || self.visit(later).is_none() {
            return;
        }
        let Some(first) = later.first() else {
            return ways.push(self.values.clone());
        };
        for value in first.iter() {
            let Some(rest) = self.after(value, later) else { continue };
            self.values.push(value);
            self.collect(&rest, most, ways);
            self.values.pop();
        }
    }

    /// Assigns `value` to the first cell of `later`, and returns the candidates that this leaves the
    /// other cells. Returns `None` if one of them has no candidate left.
    fn after(&self, value: u8, later: &[ValueSet]) -> Option<Options> {
        let (Demand { cells, differing, test, .. }, own) = (self.demand, self.values.len());
        let mut rest = Options::from_slice(&later[1..]);
        for (nth, options) in (own + 1..).zip(&mut rest) {
            if differing[own].unbounded_shr(nth as u32) & 1 == 1 {
                *options = *options - ValueSet::only(value);
            } else if cells[nth] == cells[own] {
                *options = *options & ValueSet::only(value);
            }
        }
        for Member { primitive, positions } in
            if let Test::All(all) = test { &all[..] } else { &[] }
        {
            let (Primitive::Relation(relation), &[first, second]) = (primitive, &positions[..])
            else {
                continue;
            };
            let Some(nth) = first.max(second).checked_sub(own + 1) else { continue };
            if first == own {
                rest[nth] = rest[nth] & relation.partners_of(value);
            } else if second == own {
                rest[nth] = relation.fitting_first(rest[nth], ValueSet::only(value));
            }
        }
        (!rest.contains(&ValueSet::EMPTY)).then_some(rest)
    }

    /// Whether a full assignment meets the demand. All but a large rule have been checked on the way.
    fn passes(&self) -> bool {
        self.propagator.is_none_or(|propagator| {
            let mut values: Options =
                self.values.iter().map(|&value| ValueSet::only(value)).collect();
            propagator.narrow(&values.clone(), &mut values);
            !values[0].is_empty()
        })
    }

    /// The gist of the partial assignment, or `None` if it can no longer pass the test.
    fn gist(&self) -> Option<u128> {
        if self.propagator.is_some() {
            return Some(self.values.iter().map(|&value| u128::from(value)).fold(0, mixed));
        }
        let Test::Sum { weights, total } = &self.demand.test else {
            // Automata that have come to the same point count once, as do those for the inner cells of a between line.
            let mut each: SmallVec<[u128; 8]> = SmallVec::new();
            for reader in &self.readers {
                each.push(reader.gist(&self.values)?);
            }
            each.sort_unstable();
            each.dedup();
            return Some(each.into_iter().fold(0, mixed));
        };
        let sum: i32 =
            self.values.iter().zip(weights).map(|(&value, weight)| i32::from(value) * weight).sum();
        let (least, most) = self.reach[self.values.len()];
        (least..=most).contains(&(total - sum)).then_some(u128::from(sum as u32))
    }
}
