//! Anyone's DIMACS file, taken as an encoding of a puzzle.

use std::collections::HashMap;
use std::io::BufRead;

use itertools::{Itertools, iproduct};

use super::Decoded;
use super::read::Comments;
use crate::words::{Lines, Word};
use crate::{
    EncodeError, Formula, LinearNumbering, Literal, Model, Numbering, Options, ParseError,
    Placement, Puzzle, Size, Variable,
};

/// These bound the memory that a file takes, far above what a 32x32 grid needs.
const MAX_VARIABLE: u32 = 1 << 24;
const MAX_LITERALS: usize = 1 << 26;
/// Row 1, column 1, value 1.
const FIRST_RCV: u32 = 111;

/// A formula from any encoder. Whatever its file's numbering, placements are numbered densely
/// here, and helper variables follow them.
///
/// ```
/// use satoku_encodings::{Cnf, Numbering, Puzzle};
///
/// let cnf = Cnf::read("p cnf 111 1\n111 0\n".as_bytes(), Puzzle::new(1, 1, &[0])?, None)?;
/// assert_eq!(cnf.numbering(), Numbering::Rcv);
/// assert!(cnf.clauses().eq([[1]]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Cnf {
    /// The puzzle's dense formula, which gives placements their numbers.
    dense: Formula,
    numbering: Numbering,
    /// The file's numbering, if it is none of those that have a name.
    linear: Option<LinearNumbering>,
    is_numbering_known: bool,
    file: File,
    /// What the file has for each of our variables.
    origins: Vec<Variable>,
}

#[derive(Clone, Debug, Default)]
struct File {
    stated: Size,
    found: Size,
    literals: Vec<Literal>,
    /// For each clause, where its literals end and its line.
    ends: Vec<(usize, Option<usize>)>,
}

impl Cnf {
    /// Reads a file. Without a `numbering`, it takes the one in satoku's own comments, or else
    /// the [linear one](LinearNumbering) that fits the clauses best.
    pub fn read(
        input: impl BufRead,
        puzzle: Puzzle,
        numbering: Option<Numbering>,
    ) -> Result<Self, ParseError> {
        let (file, own) = File::read(input)?;
        let side = puzzle.side();
        let is_in_force = |own: &Formula| {
            own.puzzle().side() == side
                && numbering.is_none_or(|numbering| numbering == own.options().numbering)
        };
        if let Some(own) = own.filter(is_in_force) {
            return Self::laid_out_as(&own, file, puzzle);
        }
        let named = |linear: LinearNumbering| match linear {
            _ if linear == LinearNumbering::dense(side) => Some(Numbering::Dense),
            LinearNumbering::RCV => Some(Numbering::Rcv),
            _ => None,
        };
        let usual = if side <= 9 && file.looks_rcv() {
            LinearNumbering::RCV
        } else {
            LinearNumbering::dense(side)
        };
        // The clauses of further rules would look like nonsense under any numbering.
        let can_infer = numbering.is_none() && puzzle.stated_rules().is_empty();
        let inferred = if can_infer {
            LinearNumbering::infer(file.clauses(), &puzzle, usual)
        } else {
            Some(usual)
        };
        let linear = inferred.unwrap_or(usual);
        let cnf = match numbering.or(named(linear)) {
            Some(numbering) => Self::laid_out_as(&formula_of(&puzzle, numbering)?, file, puzzle)?,
            None => Self::numbered_by(linear, file, puzzle)?,
        };
        Ok(Self { is_numbering_known: inferred.is_some(), ..cnf })
    }

    /// Reads a file whose numbering is known.
    pub fn read_numbered(
        input: impl BufRead,
        puzzle: Puzzle,
        numbering: LinearNumbering,
    ) -> Result<Self, ParseError> {
        Self::numbered_by(numbering, File::read(input)?.0, puzzle)
    }

    fn laid_out_as(layout: &Formula, file: File, puzzle: Puzzle) -> Result<Self, ParseError> {
        let origins =
            placements(&puzzle).filter_map(|placement| layout.variable(placement)).collect();
        Ok(Self { numbering: layout.options().numbering, ..Self::new(origins, file, &puzzle)? })
    }

    fn numbered_by(
        linear: LinearNumbering,
        file: File,
        puzzle: Puzzle,
    ) -> Result<Self, ParseError> {
        let numbers = placements(&puzzle)
            .map(|placement| linear.variable(placement, puzzle.side()))
            .collect_vec();
        if !numbers.iter().all_unique()
            || !numbers.iter().all(|number| (1..=MAX_VARIABLE.into()).contains(number))
        {
            let cause = format!(
                "the numbering {linear} does not give each value of each cell its own variable from 1"
            );
            return Err(ParseError { line: 1, column: 1, cause });
        }
        let origins =
            numbers.into_iter().map(|number| Variable::Numbered(number as Literal)).collect();
        Ok(Self { linear: Some(linear), ..Self::new(origins, file, &puzzle)? })
    }

    fn new(
        mut origins: Vec<Variable>,
        mut file: File,
        puzzle: &Puzzle,
    ) -> Result<Self, ParseError> {
        file.renumber(&mut origins);
        let (dense, numbering) = (formula_of(puzzle, Numbering::Dense)?, Numbering::Dense);
        Ok(Self { dense, numbering, linear: None, is_numbering_known: true, file, origins })
    }

    /// The puzzle that it is taken to encode.
    pub fn puzzle(&self) -> &Puzzle {
        self.dense.puzzle()
    }

    /// The file's numbering, unless it has [another](Self::linear_numbering).
    pub fn numbering(&self) -> Numbering {
        self.numbering
    }

    /// The file's numbering, if it was stated as four numbers, or found to be neither dense nor `rcv`.
    pub fn linear_numbering(&self) -> Option<LinearNumbering> {
        self.linear
    }

    /// False if no linear numbering fits the clauses. Nothing can then be said of what they mean.
    pub fn is_numbering_known(&self) -> bool {
        self.is_numbering_known
    }

    /// The number of variables here: placements and helpers.
    pub fn variables(&self) -> usize {
        self.origins.len()
    }

    /// The file's clauses, and then a unit clause for each placement that a reduced file settles.
    pub fn clauses(&self) -> impl Iterator<Item = &[Literal]> {
        self.file.clauses()
    }

    /// The line on which the clause at this index ends, if it is in the file.
    pub fn line_of(&self, clause: usize) -> Option<usize> {
        self.file.ends.get(clause)?.1
    }

    /// The sizes that the file's header states, and those that its clauses have.
    pub fn header(&self) -> (Size, Size) {
        (self.file.stated, self.file.found)
    }

    /// Holds a model for the file against its clauses, and gives the grid that it spells out.
    pub fn decode(&self, model: &Model) -> Decoded {
        let origin = |literal: Literal| self.origins[literal.unsigned_abs() as usize - 1];
        let cells = self.dense.cells_of(|variable| match origin(variable) {
            Variable::Numbered(number) => model.satisfies(number),
            Variable::Settled(truth) => truth,
        });
        let mut decoded = Decoded { cells, false_clause: None, gap: None };
        for (clause, number) in self.clauses().zip(1..=self.file.found.clauses) {
            let in_file = clause.iter().filter_map(|&literal| match origin(literal) {
                Variable::Numbered(number) => Some(number * literal.signum()),
                Variable::Settled(_) => None,
            });
            decoded.check(model, &in_file.collect::<Vec<Literal>>(), number);
        }
        decoded
    }
}

fn placements(puzzle: &Puzzle) -> impl Iterator<Item = Placement> {
    iproduct!(0..puzzle.cells().len(), puzzle.values())
        .map(|(cell, value)| Placement { cell, value })
}

fn formula_of(puzzle: &Puzzle, numbering: Numbering) -> Result<Formula, ParseError> {
    let formula = Formula::new(puzzle.clone(), Options { numbering, ..Options::default() });
    formula.map_err(|error: EncodeError| ParseError {
        line: 1,
        column: 1,
        cause: error.to_string(),
    })
}

impl File {
    /// Also gives the formula that satoku's own comments describe, if it has them.
    fn read(input: impl BufRead) -> Result<(Self, Option<Formula>), ParseError> {
        let mut lines = Lines::new(input);
        let (mut file, mut comments, mut has_header) =
            (Self::default(), Comments::default(), false);
        while lines.advance()? {
            let words: Vec<Word<'_>> = lines.words().take(5).collect();
            match words.iter().map(|word| word.text).collect::<Vec<&str>>()[..] {
                ["c", "satoku", ..] => comments.note(&lines)?,
                [] => {}
                [first, ..] if first.starts_with('c') => {}
                ["p", "cnf", _, _] if !has_header => {
                    file.stated.variables = words[2].parse("the number of variables")?;
                    file.stated.clauses = words[3].parse("the number of clauses")?;
                    if file.stated.variables > MAX_VARIABLE as usize {
                        return Err(
                            words[2].error(format!("at most {MAX_VARIABLE} variables are read"))
                        );
                    }
                    has_header = true;
                }
                _ if !has_header => {
                    return Err(words[0].unexpected("a comment or `p cnf VARIABLES CLAUSES`"));
                }
                // SATLIB's files end so.
                ["%"] => break,
                _ => lines
                    .words()
                    .take_while(|word| word.text != "c")
                    .try_for_each(|word| file.add(word, lines.number()))?,
            }
        }
        if !has_header {
            return Err(lines.error("the file ends before its `p cnf` line"));
        }
        if file.ends.last().map_or(0, |&(end, _)| end) < file.literals.len() {
            return Err(lines.error("the last clause has no closing 0"));
        }
        file.found.clauses = file.ends.len();
        Ok((file, comments.formula().ok()))
    }

    fn add(&mut self, word: Word<'_>, line: usize) -> Result<(), ParseError> {
        let literal: Literal = word.parse("a literal")?;
        if literal.unsigned_abs() > MAX_VARIABLE
            || self.literals.len() + self.ends.len() > MAX_LITERALS
        {
            return Err(word.error(format!(
                "at most {MAX_VARIABLE} variables and {MAX_LITERALS} literals are read"
            )));
        }
        self.found.variables = self.found.variables.max(literal.unsigned_abs() as usize);
        match literal {
            0 => self.ends.push((self.literals.len(), Some(line))),
            _ => self.literals.push(literal),
        }
        Ok(())
    }

    fn clauses(&self) -> impl Iterator<Item = &[Literal]> {
        let starts = [0].into_iter().chain(self.ends.iter().map(|&(end, _)| end));
        starts.zip(&self.ends).map(|(start, &(end, _))| &self.literals[start..end])
    }

    /// A number that is only fixed false is not in use.
    fn looks_rcv(&self) -> bool {
        let in_use =
            self.clauses().filter(|clause| !matches!(clause, [only] if *only < 0)).flatten();
        in_use.map(|literal| literal.unsigned_abs()).min() >= Some(FIRST_RCV)
    }

    /// Numbers the variables by their place in `origins`, to which the helpers are added.
    fn renumber(&mut self, origins: &mut Vec<Variable>) {
        let mut ours: HashMap<Literal, Literal> = HashMap::new();
        let mut settled: Vec<Literal> = Vec::new();
        for (origin, variable) in origins.iter().zip(1..) {
            match *origin {
                Variable::Numbered(number) => ours.extend([(number, variable)]),
                Variable::Settled(truth) => settled.push(if truth { variable } else { -variable }),
            }
        }
        for literal in &mut self.literals {
            let variable = *ours.entry(literal.abs()).or_insert_with(|| {
                origins.push(Variable::Numbered(literal.abs()));
                origins.len() as Literal
            });
            *literal = variable * literal.signum();
        }
        for literal in settled {
            self.literals.push(literal);
            self.ends.push((self.literals.len(), None));
        }
    }
}
