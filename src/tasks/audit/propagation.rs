//! Unit propagation alone. Unlike varisat, it answers at once or not at all.

use satoku_encodings::Literal;

pub(super) struct Propagator {
    clauses: Vec<Vec<Literal>>,
    /// The clauses in which each literal occurs.
    occurrences: Vec<Vec<u32>>,
    is_true: Vec<bool>,
    trail: Vec<Literal>,
    is_contradictory: bool,
}

fn index(literal: Literal) -> usize {
    2 * literal.unsigned_abs() as usize + usize::from(literal < 0)
}

impl Propagator {
    /// With all that the clauses force by themselves.
    pub fn new<'a>(variables: usize, clauses: impl Iterator<Item = &'a [Literal]>) -> Self {
        let mut propagator = Self::idle(variables, clauses);
        propagator.is_contradictory = propagator.settle().is_err();
        propagator
    }

    /// The index of the clause that fails when all these literals hold, if propagation finds one.
    pub fn first_conflict(
        variables: usize,
        clauses: &[&[Literal]],
        literals: &[Literal],
    ) -> Option<usize> {
        let mut propagator = Self::idle(variables, clauses.iter().copied());
        literals.iter().for_each(|&literal| propagator.assign(literal));
        propagator.settle().err()
    }

    fn idle<'a>(variables: usize, clauses: impl Iterator<Item = &'a [Literal]>) -> Self {
        let mut clauses: Vec<Vec<Literal>> = clauses.map(<[Literal]>::to_vec).collect();
        let mut occurrences: Vec<Vec<u32>> = vec![Vec::new(); 2 * variables + 2];
        for (clause, number) in clauses.iter_mut().zip(0..) {
            clause.sort_unstable();
            clause.dedup();
            clause.iter().for_each(|&literal| occurrences[index(literal)].push(number));
        }
        let is_true = vec![false; occurrences.len()];
        Self { clauses, occurrences, is_true, trail: Vec::new(), is_contradictory: false }
    }

    pub fn holds(&self, literal: Literal) -> bool {
        self.is_true[index(literal)]
    }

    /// What the clauses force by themselves.
    pub fn forced(&self) -> &[Literal] {
        &self.trail
    }

    /// Asks a question with some literals assumed. `None` if they lead to a conflict.
    pub fn assuming<T>(
        &mut self,
        literals: impl IntoIterator<Item = Literal>,
        ask: impl FnOnce(&mut Self) -> T,
    ) -> Option<T> {
        let start = self.trail.len();
        let is_consistent = !self.is_contradictory
            && literals.into_iter().all(|literal| {
                self.assign(literal);
                !self.holds(-literal)
            })
            && self.propagate(start).is_ok();
        let answer = is_consistent.then(|| ask(self));
        for literal in self.trail.drain(start..) {
            self.is_true[index(literal)] = false;
        }
        answer
    }

    pub fn refutes(&mut self, literals: impl IntoIterator<Item = Literal>) -> bool {
        self.assuming(literals, |_| ()).is_none()
    }

    fn assign(&mut self, literal: Literal) {
        if !std::mem::replace(&mut self.is_true[index(literal)], true) {
            self.trail.push(literal);
        }
    }

    /// The error, here and below, is the clause that fails.
    fn settle(&mut self) -> Result<(), usize> {
        (0..self.clauses.len()).try_for_each(|clause| self.visit(clause))?;
        self.propagate(0)
    }

    fn propagate(&mut self, mut next: usize) -> Result<(), usize> {
        while let Some(&literal) = self.trail.get(next) {
            for nth in 0..self.occurrences[index(-literal)].len() {
                self.visit(self.occurrences[index(-literal)][nth] as usize)?;
            }
            next += 1;
        }
        Ok(())
    }

    fn visit(&mut self, clause: usize) -> Result<(), usize> {
        let mut open = self.clauses[clause].iter().filter(|&&literal| !self.holds(-literal));
        match (open.next(), open.next()) {
            (None, _) => return Err(clause),
            (Some(&only), None) => self.assign(only),
            _ => {}
        }
        Ok(())
    }
}
