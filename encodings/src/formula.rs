//! A puzzle's clauses, family by family.

use std::collections::BTreeMap;

use crate::clauses::Clauses;
use crate::equation::Premises;
use crate::puzzle::placements;
use crate::variables::Variables;
use crate::writer::Writer;
use crate::{
    Constraint, EncodeError, Family, Interrupted, Literal, Options, Placement, Puzzle, Size,
    Variable, variant,
};

const NEVER_INTERRUPTED: &str = "work that always goes on is never interrupted";

/// A puzzle with a choice of encoding. Clauses are made on demand.
///
/// ```
/// use satoku_encodings::{Formula, Options, Puzzle};
///
/// let formula = Formula::new(Puzzle::new(3, 3, &[0; 81])?, Options::default())?;
/// let mut clauses = 0;
/// formula.for_each_clause(|_| clauses += 1);
/// assert_eq!(clauses, 11_988);
/// # Ok::<(), satoku_encodings::EncodeError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Formula {
    puzzle: Puzzle,
    options: Options,
    variables: Variables,
    excluded: Vec<Vec<u8>>,
}

impl Formula {
    /// The formula whose models are the puzzle's solutions.
    pub fn new(puzzle: Puzzle, options: Options) -> Result<Self, EncodeError> {
        let variables = Variables::new(&puzzle, options)?;
        Ok(Self { puzzle, options, variables, excluded: Vec::new() })
    }

    /// Forbids a full grid, given as its cells in reading order.
    pub fn exclude(&mut self, solution: &[u8]) -> Result<(), EncodeError> {
        let (block_rows, block_columns) = self.puzzle.blocks();
        Puzzle::new(block_rows, block_columns, solution)?;
        if solution.contains(&0) {
            return Err(EncodeError::IncompleteExclusion);
        }
        self.excluded.push(solution.to_vec());
        Ok(())
    }

    /// The puzzle that is encoded.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The forbidden grids.
    pub fn excluded(&self) -> impl Iterator<Item = &[u8]> {
        self.excluded.iter().map(Vec::as_slice)
    }

    pub(crate) fn options(&self) -> Options {
        self.options
    }

    pub(crate) fn placement_numbers(&self) -> impl Iterator<Item = Literal> {
        self.variables.numbers()
    }

    pub(crate) fn placement_variables(&self) -> usize {
        self.variables.highest() as usize
    }

    /// What stands for a placement, or `None` if it lies outside the grid.
    #[inline]
    pub fn variable(&self, placement: Placement) -> Option<Variable> {
        self.variables.get(placement)
    }

    /// The grid that an assignment spells out. A cell without exactly one value is left at 0.
    pub fn cells_of(&self, is_true: impl Fn(Literal) -> bool) -> Vec<u8> {
        let holds = |placement: &Placement| match self.variables.of(*placement) {
            Variable::Numbered(number) => is_true(number),
            Variable::Settled(truth) => truth,
        };
        let value_of = |cell: usize| {
            let mut held = self.puzzle.placements_of(Constraint::Cell(cell)).filter(holds);
            match (held.next(), held.next()) {
                (Some(only), None) => only.value,
                _ => 0,
            }
        };
        (0..self.puzzle.cells().len()).map(value_of).collect()
    }

    /// Makes each clause in turn.
    pub fn for_each_clause(&self, receive: impl FnMut(&[Literal])) {
        self.for_each_clause_while(|| true, receive).expect(NEVER_INTERRUPTED);
    }

    /// As [`for_each_clause`](Self::for_each_clause), but stops once `goes_on` returns false. That
    /// is asked many times a second, even where the work makes no clauses. The clauses
    /// that were received until then are the first ones of the whole formula.
    ///
    /// ```
    /// use satoku_encodings::{Formula, Options, Puzzle};
    ///
    /// let formula = Formula::new(Puzzle::new(3, 3, &[0; 81])?, Options::default())?;
    /// assert!(formula.for_each_clause_while(|| true, |_| {}).is_ok());
    /// assert!(formula.for_each_clause_while(|| false, |_| {}).is_err());
    /// # Ok::<(), satoku_encodings::EncodeError>(())
    /// ```
    pub fn for_each_clause_while(
        &self,
        goes_on: impl Fn() -> bool,
        mut receive: impl FnMut(&[Literal]),
    ) -> Result<(), Interrupted> {
        self.encode(&mut Clauses::new(self.variables.highest(), &goes_on, &mut receive), |_, _| {})
    }

    /// The variables and clauses of each family. They sum to the DIMACS header's counts.
    pub fn sizes(&self) -> BTreeMap<Family, Size> {
        self.sizes_while(&|| true).expect(NEVER_INTERRUPTED)
    }

    pub(crate) fn sizes_while(
        &self,
        goes_on: &dyn Fn() -> bool,
    ) -> Result<BTreeMap<Family, Size>, Interrupted> {
        let made = std::cell::Cell::new(0);
        let mut count = |_: &[Literal]| made.set(made.get() + 1);
        let mut sizes: BTreeMap<Family, Size> = BTreeMap::new();
        let mut counted_variables: Literal = 0;
        let mut clauses = Clauses::new(self.variables.highest(), goes_on, &mut count);
        self.encode(&mut clauses, |family, highest_variable| {
            let size = sizes.entry(family).or_default();
            size.clauses += made.take();
            size.variables += (highest_variable - counted_variables) as usize;
            counted_variables = highest_variable;
        })?;
        Ok(sizes)
    }

    /// Makes the clauses but for the derived sums, and gives what those could be derived from.
    pub(crate) fn encode_stated(&self, clauses: &mut Clauses<'_>) -> Premises {
        self.encode_classic(clauses, |_, _| {});
        let mut writer = self.writer(clauses);
        variant::encode(&mut writer);
        let premises = writer.premises;
        self.excluded.iter().for_each(|solution| self.encode_exclusion(solution, clauses));
        premises
    }

    pub(crate) fn writer<'a, 'b>(&'a self, clauses: &'a mut Clauses<'b>) -> Writer<'a, 'b> {
        Writer::new(&self.puzzle, &self.variables, self.options, clauses)
    }

    /// Calls `finished` after each piece, with its family and the highest variable so far.
    fn encode(
        &self,
        clauses: &mut Clauses<'_>,
        mut finished: impl FnMut(Family, Literal),
    ) -> Result<(), Interrupted> {
        self.encode_classic(clauses, &mut finished);
        if !self.puzzle.stated_rules().is_empty() {
            let mut writer = self.writer(clauses);
            variant::encode(&mut writer);
            writer.derive_sums();
            finished(Family::Rule, clauses.highest_variable());
        }
        for solution in &self.excluded {
            self.encode_exclusion(solution, clauses);
            finished(Family::Exclusion, clauses.highest_variable());
        }
        if clauses.is_interrupted() { Err(Interrupted) } else { Ok(()) }
    }

    fn encode_classic(&self, clauses: &mut Clauses<'_>, mut finished: impl FnMut(Family, Literal)) {
        for given in self.puzzle.givens() {
            if let Variable::Numbered(number) = self.variables.of(given) {
                clauses.add(&[number]);
            }
        }
        if self.options.project {
            let mut used = self.variables.numbers().peekable();
            (1..=self.variables.highest())
                .filter(|number| used.next_if_eq(number).is_none())
                .for_each(|unused| clauses.add(&[-unused]));
        }
        finished(Family::Given, clauses.highest_variable());
        for constraint in self.puzzle.constraints() {
            self.encode_constraint(constraint, clauses);
            finished(constraint.family(), clauses.highest_variable());
        }
    }

    fn encode_constraint(&self, constraint: Constraint, clauses: &mut Clauses<'_>) {
        let halves = match constraint {
            Constraint::Cell(_) => self.options.encoding.for_cells(),
            _ => self.options.encoding.for_units(),
        };
        let mut open: Vec<Literal> = Vec::with_capacity(self.puzzle.side());
        let mut givens: usize = 0;
        for placement in self.puzzle.placements_of(constraint) {
            match self.variables.of(placement) {
                Variable::Numbered(number) => open.push(number),
                Variable::Settled(truth) => givens += usize::from(truth),
            }
        }
        if givens > 1 {
            clauses.add(&[]);
        }
        if halves.at_least_one && givens == 0 {
            clauses.add(&open);
        }
        if halves.at_most_one {
            self.options.at_most_one.encode(&open, clauses);
        }
    }

    fn encode_exclusion(&self, solution: &[u8], clauses: &mut Clauses<'_>) {
        let mut differs: Vec<Literal> = Vec::new();
        for placement in placements(solution) {
            match self.variables.of(placement) {
                Variable::Numbered(number) => differs.push(-number),
                Variable::Settled(true) => {}
                Variable::Settled(false) => return,
            }
        }
        clauses.add(&differs);
    }
}
