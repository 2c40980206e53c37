//! A set of running totals for each state of an automaton, as bits.

const BITS: isize = u64::BITS as isize;

#[derive(Clone)]
pub(super) struct Totals {
    words: Vec<u64>,
    /// Words for each state.
    width: usize,
}

impl Totals {
    /// Empty sets, with room for the totals up to `highest`.
    pub fn none(states: usize, highest: usize) -> Self {
        let width = highest / BITS as usize + 1;
        Self { words: vec![0; states * width], width }
    }

    /// The number of words for each state.
    pub fn width(&self) -> usize {
        self.width
    }

    pub fn emptied(&self) -> Self {
        Self { words: vec![0; self.words.len()], width: self.width }
    }

    pub fn insert(&mut self, state: usize, total: usize) {
        self.words[state * self.width + total / BITS as usize] |= 1 << (total % BITS as usize);
    }

    pub fn contains(&self, state: usize, total: usize) -> bool {
        self.moved(state, -(total as isize), 0) & 1 == 1
    }

    /// Gives one state the totals of another, each with an amount added.
    #[inline]
    pub fn pass_on(&mut self, from: usize, to: usize, amount: isize) {
        for nth in 0..self.width {
            self.words[to * self.width + nth] |= self.moved(from, amount, nth);
        }
    }

    /// Whether one of a state's totals, with an amount added, is among another state's.
    #[inline]
    pub fn meets(&self, from: usize, amount: isize, others: &Self, to: usize) -> bool {
        (0..self.width)
            .any(|nth| self.moved(from, amount, nth) & others.words[to * self.width + nth] != 0)
    }

    /// One word of a state's totals, each with an amount added.
    #[inline]
    fn moved(&self, state: usize, amount: isize, nth: usize) -> u64 {
        // Most automata have no weights.
        if amount == 0 {
            return self.words[state * self.width + nth];
        }
        let words = &self.words[state * self.width..][..self.width];
        let start = nth as isize * BITS - amount;
        let word = |at: isize| u128::from(words.get(at as usize).copied().unwrap_or(0));
        let first = start.div_euclid(BITS);
        ((word(first + 1) << BITS | word(first)) >> start.rem_euclid(BITS)) as u64
    }
}
