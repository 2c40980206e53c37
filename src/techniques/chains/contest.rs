//! Rating chains by their length, and choosing among them.

use crate::techniques::pattern::{Argument, Deduction, Pattern, Statement};
use crate::techniques::{Rating, Technique};

/// A chain's rating rises by a tenth for each of these that its length, less two, exceeds.
fn thresholds() -> impl Iterator<Item = usize> {
    (2..24).flat_map(|power| [1 << power, 3 << (power - 1)])
}

/// Between chains of one rating and length, the earliest of these wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Precedence {
    EitherWay,
    OneValue,
    Pairs,
    Mixed,
    Cell,
    Unit,
    Contradiction,
}

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub base: Rating,
    pub length: usize,
    pub precedence: Precedence,
}

impl Entry {
    fn tenths(self) -> usize {
        thresholds().take_while(|threshold| self.length > threshold + 2).count()
    }

    /// The scale adds its tenths as floating-point numbers, and their rounding decides some ties.
    fn rank(self) -> (u64, usize, Precedence) {
        let added: f64 = std::iter::repeat_n(0.1, self.tenths()).sum();
        ((f64::from(self.base.0) / 10.0 + added).to_bits(), self.length, self.precedence)
    }

    fn rating(self) -> Rating {
        Rating(self.base.0 + self.tenths() as u8)
    }
}

pub(super) struct Contest {
    free: Rating,
    /// Those rated at most `free`.
    all_free: Vec<Deduction>,
    best: Option<(Entry, Deduction)>,
}

impl Contest {
    pub fn new(free: Rating) -> Self {
        Self { free, all_free: Vec::new(), best: None }
    }

    /// No chain of this base that is longer can be a winner.
    pub fn longest(&self, base: Rating) -> usize {
        let within = |rating: Rating| {
            let tenths = rating.0.checked_sub(base.0);
            tenths.map_or(0, |tenths| {
                thresholds().nth(tenths.into()).map_or(usize::MAX, |most| most + 2)
            })
        };
        match &self.best {
            _ if !self.all_free.is_empty() => within(self.free),
            Some((best, _)) if best.base == base => best.length,
            Some((best, _)) => within(best.rating()),
            None => usize::MAX,
        }
    }

    /// Whether a free deduction already comes to this.
    pub fn has(&self, statement: Statement) -> bool {
        self.all_free.iter().any(|found| match statement.is_placement() {
            true => found.place == Some(statement.mark()),
            false => found.strikes.contains(&statement.mark()),
        })
    }

    /// `make` is called only for an entry that is a winner so far.
    pub fn enter(&mut self, entry: Entry, make: impl FnOnce() -> Deduction) {
        let rating = entry.rating();
        if rating <= self.free {
            self.all_free.push(Deduction { rating, ..make() });
        } else if self.all_free.is_empty()
            && self.best.as_ref().is_none_or(|(best, _)| entry.rank() < best.rank())
        {
            self.best = Some((entry, Deduction { rating, ..make() }));
        }
    }

    pub fn winners(self) -> Vec<Deduction> {
        match self.best {
            Some((_, best)) if self.all_free.is_empty() => vec![best],
            _ => self.all_free,
        }
    }
}

pub(super) fn concluding(
    technique: Technique,
    statement: Statement,
    argument: Argument,
) -> Deduction {
    let (mark, is_placement) = (statement.mark(), statement.is_placement());
    Deduction {
        technique,
        rating: technique.rating(),
        place: is_placement.then_some(mark),
        strikes: if is_placement { Vec::new() } else { vec![mark] },
        pattern: Pattern::Chains(argument),
    }
}
