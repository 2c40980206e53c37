//! What external solvers print: the SAT competition's `s` and `v` lines, or a bare list of literals.

use std::io::BufRead;

use crate::words::{Lines, Word};
use crate::{Literal, ParseError};

/// An external solver's claim, not yet checked.
///
/// ```
/// use satoku_encodings::SolverOutput;
///
/// let output = SolverOutput::read("c a comment\ns UNSATISFIABLE\n".as_bytes(), 729)?;
/// assert!(matches!(output, SolverOutput::Unsatisfiable));
/// # Ok::<(), satoku_encodings::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SolverOutput {
    /// It found this model.
    Satisfiable(Model),
    /// It claims that there is none.
    Unsatisfiable,
    /// It gave up.
    Unknown,
}

/// Truth values for the variables. A solver may leave out those that do not matter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Model {
    values: Vec<Option<bool>>,
    last_line: usize,
    followers: usize,
}

impl Model {
    /// How many further models the solver printed after this one.
    pub fn followers(&self) -> usize {
        self.followers
    }

    pub(crate) fn satisfies(&self, literal: Literal) -> bool {
        self.value_of(literal) == Some(literal > 0)
    }

    /// Whether a clause holds. It is an error if that hangs on a variable without a value.
    pub(crate) fn check(&self, clause: &[Literal]) -> Result<bool, ParseError> {
        let holds = clause.iter().any(|&literal| self.satisfies(literal));
        match clause.iter().find(|&&literal| !holds && self.value_of(literal).is_none()) {
            None => Ok(holds),
            Some(literal) => Err(ParseError {
                line: self.last_line,
                column: 1,
                cause: format!(
                    "variable {} has no value: the model is cut off or from another formula",
                    literal.abs()
                ),
            }),
        }
    }

    fn value_of(&self, literal: Literal) -> Option<bool> {
        *self.values.get(literal.unsigned_abs() as usize - 1)?
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Status {
    Satisfiable,
    Unsatisfiable,
    Unknown,
}

impl Status {
    fn stated_by(words: &[&str]) -> Option<Self> {
        match words {
            ["s", "SATISFIABLE"] | ["SAT" | "SATISFIABLE" | "sat"] => Some(Self::Satisfiable),
            ["s", "UNSATISFIABLE"]
            | ["s", "SOLUTIONS", "0"]
            | ["UNSAT" | "UNSATISFIABLE" | "unsat"] => Some(Self::Unsatisfiable),
            ["s" | "c", "UNKNOWN"]
            | ["s", "INDETERMINATE"]
            | ["INDET" | "INDETERMINATE" | "unknown"] => Some(Self::Unknown),
            _ => None,
        }
    }
}

impl SolverOutput {
    /// Reads a solver's output for a formula with this many variables. Of several models, it
    /// takes the first.
    pub fn read(input: impl BufRead, variables: usize) -> Result<Self, ParseError> {
        let mut lines = Lines::new(input);
        let mut status: Option<Status> = None;
        let mut model = PartialModel { values: vec![None; variables], ..PartialModel::default() };
        while lines.advance()? {
            let start: Vec<&str> = lines.words().take(3).map(|word| word.text).collect();
            let is_list = |first: &str| first.trim_matches(LIST_SIGNS).parse::<i64>().is_ok();
            match (Status::stated_by(&start), &start[..]) {
                // An enumerator goes on until no model is left.
                (Some(stated), _) if model.is_closed => {
                    model.followers += usize::from(stated == Status::Satisfiable);
                }
                (Some(stated), _) if status.is_some_and(|earlier| earlier != stated) => {
                    return Err(lines.error("a second verdict that differs from the first"));
                }
                (Some(stated), _) => status = Some(stated),
                _ if model.followers > 0 => {}
                (_, ["p", "cnf", ..]) => return Err(lines.error("this is a formula, and no model")),
                (_, ["v", ..]) => model.add_line(&lines, 1)?,
                (_, [first, ..]) if is_list(first) => match status {
                    Some(Status::Satisfiable) => model.add_line(&lines, 0)?,
                    None if lines.words().all(|word| is_list(word.text)) => {
                        model.add_line(&lines, 0)?
                    }
                    _ => {}
                },
                _ => {}
            }
        }
        match status.or((!model.is_empty()).then_some(Status::Satisfiable)) {
            None => Err(lines.error("no verdict: expected a line such as `s SATISFIABLE`")),
            Some(Status::Unknown) => Ok(Self::Unknown),
            Some(Status::Unsatisfiable) => Ok(Self::Unsatisfiable),
            Some(Status::Satisfiable) => {
                model.complete().map(Self::Satisfiable).map_err(|cause| lines.error(cause))
            }
        }
    }
}

/// What stands around the literals in a list as Python prints it.
const LIST_SIGNS: [char; 3] = ['[', ',', ']'];

#[derive(Default)]
struct PartialModel {
    values: Vec<Option<bool>>,
    is_closed: bool,
    /// Whether its last line has no end, so that its last literal may lack digits.
    is_broken_off: bool,
    last_line: usize,
    followers: usize,
}

impl PartialModel {
    fn is_empty(&self) -> bool {
        self.values.iter().all(Option::is_none)
    }

    fn add_line(&mut self, lines: &Lines<impl BufRead>, skipped: usize) -> Result<(), ParseError> {
        for mut word in lines.words().skip(skipped) {
            let closes = word.text.ends_with(']');
            word.text = word.text.trim_matches(LIST_SIGNS);
            self.add(word)?;
            self.is_closed |= closes;
        }
        (self.last_line, self.is_broken_off) = (lines.number(), !lines.is_whole());
        Ok(())
    }

    fn add(&mut self, word: Word<'_>) -> Result<(), ParseError> {
        let literal: Literal = word.parse("a literal")?;
        if self.is_closed {
            return Err(word.error("the model goes on after its closing 0"));
        }
        let Some(index) = (literal.unsigned_abs() as usize).checked_sub(1) else {
            self.is_closed = true;
            return Ok(());
        };
        let variables = self.values.len();
        let value = self.values.get_mut(index).ok_or_else(|| {
            word.error(format!(
                "the formula has only {variables} variables: this model is from another"
            ))
        })?;
        match value.replace(literal > 0) {
            Some(earlier) if earlier != (literal > 0) => {
                Err(word.error("the variable is both true and false"))
            }
            _ => Ok(()),
        }
    }

    fn complete(mut self) -> Result<Model, String> {
        if !self.is_closed && self.is_empty() {
            return Err("satisfiable, but no model follows (minisat writes it only to a result \
                        file: `minisat FORMULA RESULT`)"
                .into());
        }
        if !self.is_closed && self.is_broken_off {
            return Err("the model is cut off: its closing 0 is missing".into());
        }
        // Some solvers list the true literals alone.
        if !self.values.contains(&Some(false)) {
            self.values.iter_mut().for_each(|value| *value = value.or(Some(false)));
        }
        Ok(Model { values: self.values, last_line: self.last_line, followers: self.followers })
    }
}
